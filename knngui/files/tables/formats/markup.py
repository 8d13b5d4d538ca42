"""Finds in a workbook's XML what its cells' values do not show: hidden rows, and the like.

An .xlsx (Excel) or .ods (LibreOffice) file is a zip archive of XML files. *Markup* here means a
sheet's hidden rows and columns, its merged cells, and its *unsaved* formulas. Those have no result
in the file, as when a program wrote the file and no spreadsheet has opened it yet.
"""

import re
import zipfile
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.parsers import expat

_HIDDEN = rb"""(?=[^>]*\bhidden=["'](?:1|true))"""
"""A look ahead for hidden="1" or hidden="true" in the rest of a tag."""
_HIDDEN_ROW = re.compile(rb"<(?:\w+:)?row" + _HIDDEN + rb"""[^>]*\sr=["'](\d+)""")
"""A tag such as <row r="7" hidden="1">. The group is the row's number."""
_HIDDEN_COLUMNS = re.compile(
    rb"<(?:\w+:)?col" + _HIDDEN + rb"""(?=[^>]*\smin=["'](\d+))[^>]*\smax=["'](\d+)"""
)
"""A tag such as <col min="2" max="4" hidden="1"/>. The groups are the first and last column."""
_FORMULA = re.compile(
    rb"""<c r="(?P<column>[A-Z]+)(?P<row>\d+)"(?P<attributes>[^>]*)>\s*"""
    rb"<f\b[^>]*?(?:/>|>[^<]*</f>)\s*(?:<v[^>]*>(?P<value>[^<]*))?"
)
"""A cell with a formula, and any value that is saved with it: <c r="B3"><f>A3*2</f><v>8</v>."""
_ODS_MARKS = re.compile(rb"rows-spanned|table:visibility")
"""A sign of merged or hidden cells in an .ods file, as in table:visibility="collapse"."""


@dataclass
class Markup:
    """The hidden, merged and unsaved cells of one sheet. Rows and columns count from 1."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[tuple[range, int]] = field(default_factory=list)
    """The rows and the first column of each merged cell."""
    unsaved: list[tuple[int, int]] = field(default_factory=list)
    """The row and the column of each formula that has no saved value."""


def read_markup(archive: zipfile.ZipFile, sheet: str) -> Markup:
    """Read the markup of a sheet in an .xlsx or .ods file. Merged cells are found only in .ods."""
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
    """Return the number of a spreadsheet's column: 1 for A, and 27 for AA."""
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


def column_letters(number: int) -> str:
    """Return the letters of a spreadsheet's column: A for 1, and AA for 27."""
    letters = ""
    while number:
        number, place = divmod(number - 1, 26)
        letters = chr(ord("A") + place) + letters
    return letters


def _xlsx_markup(archive: zipfile.ZipFile, sheet: str) -> Markup:
    """Find the hidden rows and columns, and the unsaved formulas, of an .xlsx sheet."""
    book = archive.read("xl/workbook.xml")
    xml = archive.read(_part_of_sheet(archive, book, sheet))
    markup = Markup()
    if b"hidden=" in xml:
        markup.hidden_rows = [range(int(row), int(row) + 1) for row in _HIDDEN_ROW.findall(xml)]
        spans = _HIDDEN_COLUMNS.findall(xml)
        markup.hidden_columns = [range(int(first), int(last) + 1) for first, last in spans]
    formulas = list(_FORMULA.finditer(xml)) if b"</f>" in xml else []
    # The library XlsxWriter saves 0 as the result of every formula, and sets fullCalcOnLoad to ask
    # the spreadsheet to work them all out. Such zeros are not real results.
    values_are_false = b'fullCalcOnLoad="1"' in book and all(
        cell["value"] == b"0" for cell in formulas
    )
    for formula in formulas:
        gives_text = b't="str"' in formula["attributes"]  # Its value may be the empty text.
        if values_are_false or not (formula["value"] or gives_text):
            markup.unsaved.append((int(formula["row"]), column_number(formula["column"])))
    return markup


def _part_of_sheet(archive: zipfile.ZipFile, book: bytes, sheet: str) -> str:
    """Return the name of the packed file that holds a sheet, such as xl/worksheets/sheet1.xml.

    The workbook gives each sheet the id of a link, and a second file says where each link leads.
    """
    # XML puts a namespace in braces before each name. "{*}" and "}id" accept any namespace.
    sheets = ElementTree.fromstring(book).iterfind(".//{*}sheet")
    entry = next(element for element in sheets if element.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(element.attrib["Target"] for element in links if element.get("Id") == link)
    path = target[1:] if target.startswith("/") else f"xl/{target}"
    return next(name for name in archive.namelist() if name.lower() == path.lower())


class _OdsReader:
    """A collector of the markup of one .ods sheet, to which an XML parser hands each element.

    The elements do not give their places, so the rows and columns are counted.
    """

    def __init__(self, sheet: str) -> None:
        self.markup = Markup()
        self._sheet = sheet
        self._inside = False
        # What the latest element of each kind covers. range(1) makes the first one start at 1.
        self._rows = self._columns = self._cells = range(1)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        """Count one XML element, and record it if it is hidden or merged."""
        if tag == "table:table":
            self._inside = attributes.get("table:name") == self._sheet
        if not self._inside:
            return
        hidden = attributes.get("table:visibility", "visible") != "visible"
        # One element may stand for several equal columns, rows or cells.
        across = int(attributes.get("table:number-columns-repeated", 1))
        if tag == "table:table-column":
            self._columns = _following(self._columns, across)
            if hidden:
                self.markup.hidden_columns.append(self._columns)
        elif tag == "table:table-row":
            down = int(attributes.get("table:number-rows-repeated", 1))
            self._rows = _following(self._rows, down)
            self._cells = range(1)
            if hidden:
                self.markup.hidden_rows.append(self._rows)
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self._cells = _following(self._cells, across)
            if height := int(attributes.get("table:number-rows-spanned", 0)):
                top = self._rows.start
                self.markup.merged.append((range(top, top + height), self._cells.start))


def _following(previous: range, count: int) -> range:
    """Return the `count` numbers that come straight after a range."""
    return range(previous.stop, previous.stop + count)
