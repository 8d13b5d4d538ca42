"""Finds in a workbook's XML what its cells' values do not show: hidden rows, and the like."""

import re
import zipfile
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.parsers import expat

_HIDDEN = rb"""(?=[^>]*\bhidden=["'](?:1|true))"""
_HIDDEN_ROW = re.compile(rb"<(?:\w+:)?row" + _HIDDEN + rb"""[^>]*\sr=["'](\d+)""")
_HIDDEN_COLUMNS = re.compile(
    rb"<(?:\w+:)?col" + _HIDDEN + rb"""(?=[^>]*\smin=["'](\d+))[^>]*\smax=["'](\d+)"""
)
_FORMULA = re.compile(
    rb"""<c r="(?P<column>[A-Z]+)(?P<row>\d+)"(?P<attributes>[^>]*)>\s*"""
    rb"<f\b[^>]*?(?:/>|>[^<]*</f>)\s*(?:<v[^>]*>(?P<value>[^<]*))?"
)
_ODS_MARKS = re.compile(rb"rows-spanned|table:visibility")


@dataclass
class Markup:
    """What is special in one sheet. Rows and columns count from 1."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[tuple[range, int]] = field(default_factory=list)
    """The rows and the first column of each merged cell."""
    unsaved: list[tuple[int, int]] = field(default_factory=list)
    """The row and the column of each formula that has no saved value."""


def read_markup(archive: zipfile.ZipFile, sheet: str) -> Markup:
    """The markup of a sheet in an .xlsx or .ods file. Merged cells are found only in the latter."""
    if "xl/workbook.xml" in archive.namelist():
        return _xlsx_markup(archive, sheet)
    reader = _OdsReader(sheet)
    if "content.xml" in archive.namelist():
        xml = archive.read("content.xml")
        if _ODS_MARKS.search(xml):
            parser = expat.ParserCreate()
            parser.StartElementHandler = reader.start
            parser.Parse(xml, True)
    return reader.markup


def column_number(letters: bytes) -> int:
    """The number of a column: 1 for A, and 27 for AA."""
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


def column_letters(number: int) -> str:
    """The letters of a column: A for 1, and AA for 27."""
    letters = ""
    while number:
        number, place = divmod(number - 1, 26)
        letters = chr(ord("A") + place) + letters
    return letters


def _xlsx_markup(archive: zipfile.ZipFile, sheet: str) -> Markup:
    book = archive.read("xl/workbook.xml")
    xml = archive.read(_part_of_sheet(archive, book, sheet))
    markup = Markup()
    if b"hidden=" in xml:
        markup.hidden_rows = [range(int(row), int(row) + 1) for row in _HIDDEN_ROW.findall(xml)]
        spans = _HIDDEN_COLUMNS.findall(xml)
        markup.hidden_columns = [range(int(first), int(last) + 1) for first, last in spans]
    formulas = list(_FORMULA.finditer(xml)) if b"</f>" in xml else []
    # XlsxWriter saves 0 for every formula, and asks the spreadsheet to work them all out.
    stand_ins = b'fullCalcOnLoad="1"' in book and all(each["value"] == b"0" for each in formulas)
    for formula in formulas:
        gives_text = b't="str"' in formula["attributes"]  # Its value may be the empty text.
        if stand_ins or not (formula["value"] or gives_text):
            markup.unsaved.append((int(formula["row"]), column_number(formula["column"])))
    return markup


def _part_of_sheet(archive: zipfile.ZipFile, book: bytes, sheet: str) -> str:
    """The name of the packed file that holds a sheet."""
    sheets = ElementTree.fromstring(book).iterfind(".//{*}sheet")
    entry = next(each for each in sheets if each.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    path = target[1:] if target.startswith("/") else f"xl/{target}"
    return next(name for name in archive.namelist() if name.lower() == path.lower())


class _OdsReader:
    """Counts the rows and columns of an .ods sheet, whose elements do not give their places."""

    def __init__(self, sheet: str) -> None:
        self.markup = Markup()
        self._sheet, self._inside = sheet, False
        self._rows = self._columns = self._cells = range(1)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        """Take note of one element."""
        if tag == "table:table":
            self._inside = attributes.get("table:name") == self._sheet
        if not self._inside:
            return
        hidden = attributes.get("table:visibility", "visible") != "visible"
        across = int(attributes.get("table:number-columns-repeated", 1))
        if tag == "table:table-column":
            self._columns = _following(self._columns, across)
            if hidden:
                self.markup.hidden_columns.append(self._columns)
        elif tag == "table:table-row":
            down = int(attributes.get("table:number-rows-repeated", 1))
            self._rows, self._cells = _following(self._rows, down), range(1)
            if hidden:
                self.markup.hidden_rows.append(self._rows)
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self._cells = _following(self._cells, across)
            if height := int(attributes.get("table:number-rows-spanned", 0)):
                top = self._rows.start
                self.markup.merged.append((range(top, top + height), self._cells.start))


def _following(previous: range, count: int) -> range:
    return range(previous.stop, previous.stop + count)
