"""Refuses the formats that knngui does not read, each by its name and with what to do."""

import re

from knngui.files.tables.formats.rows import Rows, spread
from knngui.table.errors import FileError

NUMPY = (
    "It holds NumPy arrays (.npy or .npz). Save them as one CSV table, with "
    'numpy.savetxt("table.csv", numpy.column_stack([X, y]), delimiter=",").'
)
_MATLAB = "It is a MATLAB file (.mat). In MATLAB, save the table as CSV with writematrix."
_R = "It is an R data file (.rda or .rds). In R, load it and save the table with write.csv."
_LIBSVM = (
    "It is in LIBSVM's format, with cells such as 1:0.5. Load it with scikit-learn's "
    "load_svmlight_file, and save it as CSV."
)
_OTHER_PACKING = rb"BZh\d1AY&SY|\xfd7zXZ\x00|7z\xbc\xaf|Rar!\x1a|.{257}ustar[ \x00]"
_BY_FIRST_BYTES = {
    rb"\x93NUMPY": NUMPY,
    rb"MATLAB \d\.\d MAT-file": _MATLAB,
    rb"RD[XAB][23]\n|X\n\x00\x00\x00": _R,
    rb"PAR1\x15": "It is a Parquet file. Load it with pandas, and save it with to_csv.",
    _OTHER_PACKING: "It is a .tar, .bz2, .xz, .7z or .rar file. Unpack it, and open the table.",
}
_LIBSVM_LINE = re.compile(r"[-+\d.,eE]+(\s+qid:\d+)?(?P<pairs>(\s+\d+:[-+\d.eE]+)*+)")


def refuse_foreign_bytes(content: bytes, name: str) -> None:
    """Refuse a file whose first bytes show a format that is not read."""
    if name.lower().endswith((".rda", ".rdata", ".rds")) and re.match(_OTHER_PACKING, content):
        raise FileError(_R)  # R may pack its files with bzip2 or xz.
    for start, refusal in _BY_FIRST_BYTES.items():
        if re.match(start, content, re.DOTALL):
            raise FileError(refusal)


def refuse_libsvm(lines: Rows) -> None:
    """Refuse lines such as "+1 1:0.5 3:2", which would pass for a table with spaces."""
    sample = [lines.written(at).partition("#")[0].strip() for at in spread(len(lines), 20)]
    matches = [_LIBSVM_LINE.fullmatch(line) for line in sample if line]
    # A row of zeros is written as its label alone.
    if all(matches) and any(match and match["pairs"] for match in matches):
        raise FileError(_LIBSVM)
