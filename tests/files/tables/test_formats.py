"""From a file's bytes to rows of text cells under a header."""

import bz2
import datetime
import gzip
import io
import zipfile

import numpy as np
import openpyxl
import pytest

from knngui.files.source import detected_encoding
from knngui.files.tables.formats.grid import Declared
from knngui.files.tables.layout.cells import pasted_cells, read_cells
from knngui.table.errors import FileError
from tests.memory import with_peak_bytes

CSV = b"x,y,label\n1,2,a\n3,4,b\n"
ROWS = [["1", "2", "a"], ["3", "4", "b"]]


@pytest.fixture
def read(tmp_path):
    def cells_of(content, name="table", guide=None):
        (tmp_path / name).write_bytes(content)
        return read_cells(tmp_path / name, guide=guide)

    return cells_of


class Guide:
    """Stands for a training table to which every row of a test file looks like data."""

    def __init__(self, encoding=""):
        self.encoding = encoding

    def heads(self, row):
        return False if row[0][:1].isdigit() or not row[0] else None

    def is_one_column(self, lines, separator):
        return False


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def written_by(save):
    content = io.BytesIO()
    save(content)
    return content.getvalue()


def book_of(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def with_password_flag(content):
    flags = content.index(b"PK\x01\x02") + 8
    return content[:flags] + b"\x01" + content[flags + 1 :]


def test_packed_tables(read):
    assert list(read(gzip.compress(CSV)).rows) == ROWS
    cells = read(zipped({"data/t.csv": CSV, "__MACOSX/._t.csv": b"\0", "README.txt": b"Hello"}))
    assert (list(cells.rows), cells.notes) == (ROWS, ('Read "t.csv", of 2 packed files.',))
    book = written_by(book_of([["x", "y", "label"], *ROWS]).save)
    assert list(read(zipped({"t.xlsx": book})).rows) == ROWS


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"t.csv": data})])
def test_the_limit_counts_what_is_unpacked(read, monkeypatch, pack):
    monkeypatch.setattr("knngui.files.tables.formats.packed.MAX_BYTES", 10**6)
    with pytest.raises(FileError, match=r"Unpacked.*1 MB"):
        read(pack(CSV * 10**5))


OLE = b"\xd0\xcf\x11\xe0" + bytes(60)
REFUSED = {
    "LIBSVM": b"+1 1:0.5 3:1\n-1\n-1 2:1e-3 # a remark\n",
    r"\.npz.*savetxt": written_by(lambda file: np.savez(file, X=np.eye(2), y=np.ones(2))),
    r"\.npy": written_by(lambda file: np.save(file, np.eye(2))),
    "MATLAB.*writematrix": b"MATLAB 5.0 MAT-file, Platform: posix" + bytes(99),
    r"R data.*write\.csv": gzip.compress(b"RDX3\nX\n" + bytes(20)),
    r"\.bz2.*Unpack": bz2.compress(CSV),
    '"a.csv" and "b.csv"': zipped({"a.csv": CSV, "b.csv": CSV}),
    "holds no table": zipped({}),
    "another packed": zipped({"t.csv.gz": gzip.compress(CSV)}),
    "cut short": gzip.compress(CSV)[:-9],
    "zip file has a password": with_password_flag(zipped({"t.csv": CSV})),
    "workbook has a password": OLE + "EncryptedPackage".encode("utf-16-le"),
    "has a password": OLE + b"\x09\x08\x10\x00\x00\x06\x05\x00" + bytes(12) + b"\x2f\x00",
    "a password": zipped({"mimetype": "", "META-INF/manifest.xml": "<m:encryption-data/>"}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_format(read, cause):
    with pytest.raises(FileError, match=cause):
        read(REFUSED[cause])


def test_an_r_file_that_is_packed_with_bzip2(read):
    with pytest.raises(FileError, match="R data"):
        read(bz2.compress(b"RDX3\nX\n"), "birds.RData")


def many_digits(header, words):
    points = np.random.default_rng(0).uniform(0, 99, (60, 2))
    rows = [f"{x:.1f},{y:.2f},{words[at % 2]}" for at, (x, y) in enumerate(points)]
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    ("encoding", "header", "words"),
    [
        ("cp1252", "edad,peso,clase", ["niño", "niña"]),
        ("cp1252", "temperature °C,wind,sky", ["sun", "rain"]),
        ("cp1251", "рост,вес,класс", ["кошка", "собака"]),
        ("cp932", "身長,体重,種類", ["ねこ", "いぬ"]),
        ("utf-16", "आयु,भार,वर्ग", ["शहर", "शरद"]),
        ("utf-16-le", "edad,peso,clase", ["niño", "niña"]),
    ],
)
def test_a_few_words_among_many_digits(read, encoding, header, words):
    cells = read(many_digits(header, words).encode(encoding))
    assert (",".join(cells.header), [cells.rows[0][2], cells.rows[1][2]]) == (header, words)


@pytest.mark.parametrize("encoding", ["cp1250", "utf-8", "utf-16"])
def test_a_test_file_is_unicode_or_has_its_training_file_s_code_page(read, encoding):
    cells = read("x,y,label\n1,2,nińo\n".encode(encoding), guide=Guide("cp1250"))
    assert cells.rows[0][2] == "nińo"


ARFF = r"""@relation r % a remark
@attribute 'it\'s' numeric
@attribute size {1, 2, 10%}
@attribute seen date
@attribute class {'a, \'b\' % c', "d"} % {e}
@data
"""


def test_arff_keeps_its_declarations_and_splits_as_weka_does():
    rows = "1\t2\t?\td % remark\n2, 10%, '2020-01-02', 'a, \\'b\\' % c'\n{0 3, 3 d}, {2}\n"
    cells = pasted_cells(ARFF + rows)
    assert cells.header == ("it's", "size", "seen", "class")
    assert cells.declared == (
        Declared("number"),
        Declared("word", ("1", "2", "10%")),
        Declared("date"),
        Declared("word", ("a, 'b' % c", "d"), "last"),
    )
    assert list(cells.rows) == [
        ["1", "2", "?", "d"],
        ["2", "10%", "2020-01-02", "a, 'b' % c"],
        ["3", "1", "?", "d"],
    ]
    assert "weights" in cells.notes[0]


def test_a_sparse_file_past_the_limit_is_refused_before_its_rows_are_read():
    attributes = "".join(f"@attribute a{at} real\n" for at in range(9_000))
    with pytest.raises(FileError, match="80,000,000 cells"):
        pasted_cells(f"@relation r\n{attributes}@data\n" + "{broken\n" * 9_000)


def test_merged_hidden_and_dated_cells(read):
    day = datetime.datetime(2020, 1, 31)
    rows = [["cat", 1, 2, day], [None, 3, 4, day.replace(hour=9)], ["dog", 5, 6, day]]
    book = book_of([["kind", "x", "y", "seen"], *rows])
    book.active.merge_cells("A2:A3")
    book.active.row_dimensions[4].hidden = book.active.row_dimensions[9].hidden = True
    book.active.column_dimensions["C"].hidden = book.active.column_dimensions["H"].hidden = True
    cells = read(written_by(book.save))
    assert list(cells.rows) == [
        ["cat", "1", "2", "2020-01-31"],
        ["cat", "3", "4", "2020-01-31 09:00:00"],
        ["dog", "5", "6", "2020-01-31"],
    ]
    assert cells.notes == (
        "Also read the sheet's hidden row 4.",
        "Also read the sheet's hidden column C.",
    )


def test_merged_and_hidden_cells_of_an_open_document(read):
    one = '<table:table-cell office:value-type="float" office:value="1"/>'
    cat = (
        '<table:table-cell table:number-rows-spanned="2" office:value-type="string">'
        "<text:p>cat</text:p></table:table-cell>"
    )
    xml = (
        f'<table:table table:name="Data"><table:table-row>{one}{one}{cat}</table:table-row>'
        f'<table:table-row table:visibility="filter">{one}{one}<table:covered-table-cell/>'
        "</table:table-row></table:table>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    cells = read(zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": xml}))
    assert list(cells.rows) == [["1", "1", "cat"]] * 2
    assert cells.notes == ("Also read the sheet's hidden row 2.",)


def test_formulas_with_no_saved_value(read):
    book = book_of([["x", "y", "label"], [1, "=A2*2", "a"], [2, "=A3*2", "b"]])
    with pytest.raises(FileError, match=r"Column B .* formulas with no saved value"):
        read(written_by(book.save))
    cells = read(written_by(book_of([["x", "y", "label"], *ROWS, ["=SUM(A2:A3)"]]).save))
    assert list(cells.rows) == ROWS
    assert "empty cells: A4." in cells.notes[0]


@pytest.mark.parametrize("guide", [None, Guide()])
@pytest.mark.parametrize(
    "rows",
    [
        ["1.0,2.0,0", "3.0,4.0,1", "5.0,1.0,1"],
        [f"{170 + at},{60 + at},{at % 3}" for at in range(6)],
        [f"{at % 4},{at % 5},{at % 2}" for at in range(12)],
    ],
)
def test_pandas_numbered_header(read, rows, guide):
    cells = read("\n".join(["0,1,2", *rows]).encode(), guide=guide)
    assert (cells.header, len(cells)) == (("0", "1", "2"), len(rows))


@pytest.mark.parametrize("guide", [None, Guide()])
def test_pandas_numbered_header_with_an_index(guide):
    cells = pasted_cells(",0,1,2\n0,3,1,0\n1,4,7,2\n", guide)
    assert (cells.header, len(cells), cells.declared[0].role) == (("", "0", "1", "2"), 2, "id")


@pytest.mark.parametrize("above", ["", "a,b,c\n"])
def test_a_typed_row_that_counts_up_and_fits_is_data(above):
    assert len(pasted_cells(above + "0,1,2\n1.5,2,1\n3,0.5,2\n2.5,1.5,1\n1,3,2\n4,2.5,1\n")) == 6


@pytest.mark.parametrize("header", ["", "rank,a,b\n"])
def test_ids_that_start_with_a_hash_are_no_comments(header):
    cells = pasted_cells(f"{header}#1,1.5,2\n# a remark\n#2,2.5,3\n#3,4,5\n")
    assert [row[0] for row in cells.rows] == ["#1", "#2", "#3"]


def test_only_some_ids_start_with_a_hash():
    assert len(pasted_cells("rank,a\n#1,1.5\n#2,2.5\n3,4\n4,1\n5,2\n")) == 5


def test_a_stray_control_among_many_digits_is_not_binary(read):
    assert len(read(b"1.5,2.5,0\n" * 200 + b"1,2,\x001\n")) == 201


def test_a_pasted_point_that_counts_up_joins_its_table():
    assert len(pasted_cells("0,1\n" + "2.5,3.5\n" * 6, Guide())) == 7


def test_short_chinese_words_among_digits_are_not_taken_for_korean():
    rows = [f"{row % 9}.5,{row % 7}.1,{'男女'[row // 10]}" for row in range(20)]
    assert detected_encoding("\n".join(["身高,体重,性别", *rows]).encode("gbk")) == "gb18030"


def test_guessing_the_encoding_of_many_short_rows_needs_little_memory():
    content = b"1,2,a\n" * 500_000
    detected_encoding(CSV)  # The library's own tables are loaded first, and are not counted.
    encoding, peak = with_peak_bytes(lambda: detected_encoding(content))
    assert content.decode(encoding) == content.decode("ascii")
    assert peak < 10 * len(content)
