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
"""The first bytes of a .bz2, .xz, .7z, .rar and .tar file, in this order: "BZh91AY&SY" is one."""
_BY_FIRST_BYTES = {
    rb"\x93NUMPY": NUMPY,
    rb"MATLAB \d\.\d MAT-file": _MATLAB,
    rb"RD[XAB][23]\n|X\n\x00\x00\x00": _R,
    rb"PAR1\x15": "It is a Parquet file. Load it with pandas, and save it with to_csv.",
    _OTHER_PACKING: "It is a .tar, .bz2, .xz, .7z or .rar file. Unpack it, and open the table.",
}
"""The message for each pattern of a file's first bytes, such as "MATLAB 5.0 MAT-file" or "RDX3"."""
_LIBSVM_LINE = re.compile(r"[-+\d.,eE]+(\s+qid:\d+)?(?P<pairs>(\s+\d+:[-+\d.eE]+)*+)")
"""A label, perhaps a query's id, and pairs of an index and a value: "+1 qid:7 1:0.5 3:2"."""


def refuse_foreign_bytes(content: bytes, name: str) -> None:
    """Refuse a file whose first bytes show a format that is not read."""
    if name.lower().endswith((".rda", ".rdata", ".rds")) and re.match(_OTHER_PACKING, content):
        raise FileError(_R)  # R may pack its files with bzip2 or xz.
    for start, refusal in _BY_FIRST_BYTES.items():
        if re.match(start, content, re.DOTALL):
            raise FileError(refusal)


def refuse_libsvm(lines: Rows) -> None:
    """Refuse lines such as "+1 1:0.5 3:2", which would pass for a table with spaces.

    LIBSVM is a machine-learning library. Each line of its files has a label, and then pairs of a
    feature's index and its value. Only a sample of the lines is looked at.
    """
    indices = spread(len(lines), most=20)
    sample = [lines.written(index).partition("#")[0].strip() for index in indices]  # No comments.
    matches = [_LIBSVM_LINE.fullmatch(line) for line in sample if line]
    # A row of zeros is written as its label alone. So not every line has pairs, but one must.
    if all(matches) and any(match and match["pairs"] for match in matches):
        raise FileError(_LIBSVM)
