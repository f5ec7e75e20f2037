"""An xlsx file's sheets as rows of text.

The XML is streamed here, by its elements' local names, since no library both keeps within the memory limit and reads
all that people save. openpyxl's read-only mode builds a row before it can be counted, so a file of 83 kB took it past
500 MB, and it reads nothing from Strict Open XML. python-calamine gives a formula without its result as an empty cell,
and the page's runtime does not bring it. Only dates are left to openpyxl.
"""

import datetime
import posixpath
import re
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from xml.parsers import expat

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601

from deckcheck.files.limits import COLUMN_LIMIT, MB, ROW_LIMIT, SHEETS_LIMIT, Allowance
from deckcheck.files.rows import HEADER_SEARCH, Row
from deckcheck.model import refuse

Attributes = Mapping[str, str]

_LAST_ROW, _LAST_COLUMN = 2**20, 2**14  # Excel's own
_DEEPEST = 50
_MOST_LISTED = 200_000  # sheets, parts or styles
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
# Built into Japanese Excel, which writes only their numbers.
_JAPANESE_DATES = dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy/m/d h:mm")
_BROKEN = (expat.ExpatError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, LookupError, ValueError)


def read_sheets(archive: zipfile.ZipFile, allowance: Allowance) -> dict[str, list[Row]]:
    """The visible sheets that hold anything."""
    try:
        return _Workbook(archive, allowance).sheets()
    except _BROKEN:
        raise refuse("file.broken-xlsx") from None


class _Tally:
    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._cells = self._characters = 0

    def add(self, cell: str) -> None:
        self._cells += 1
        self._characters += len(cell)
        if self._cells > self._allowance.cells:
            raise refuse("file.too-many-cells", most=self._allowance.cells)
        if self._characters > self._allowance.characters:
            raise refuse("file.too-much-text", most=self._allowance.characters)


class _Part:
    """One XML file of the workbook. It gathers the text of `v` and `t` elements, without furigana."""

    def __init__(self) -> None:
        self.open: list[str] = []
        self._pieces: list[str] = []

    def started(self, name: str, attributes: Attributes) -> None: ...

    def ended(self, name: str) -> None: ...

    def taken_text(self) -> str:
        text, self._pieces = "".join(self._pieces), []
        return text

    def parser(self) -> expat.XMLParserType:
        def start(tag: str, attributes: Attributes) -> None:
            self.open.append(tag.rpartition(":")[2])
            if len(self.open) > _DEEPEST:
                raise ValueError(tag)
            self.started(self.open[-1], attributes)

        def text(piece: str) -> None:
            if self.open[-1] in ("v", "t") and "rPh" not in self.open:
                self._pieces.append(piece)

        def doctype(*_: object) -> None:
            raise ValueError("a workbook defines no entities")

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = start, text
        parser.EndElementHandler = lambda tag: self.ended(self.open.pop())
        parser.StartDoctypeDeclHandler = doctype
        return parser


class _Listing(_Part):
    """The attributes of the elements at some places, such as `sheets/sheet`."""

    def __init__(self, *places: str) -> None:
        super().__init__()
        self.found: dict[str, list[Attributes]] = {place: [] for place in places}

    def started(self, name: str, attributes: Attributes) -> None:
        if (found := self.found.get("/".join(self.open[-2:]))) is not None:
            found.append({key.rpartition(":")[2]: value for key, value in attributes.items()})
            if len(found) > _MOST_LISTED:
                raise ValueError(name)


def _unescaped(text: str) -> str:
    if "_x" not in text:
        return text.strip()
    units = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)  # an emoji is escaped as two
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass").strip()


class _Strings(_Part):
    def __init__(self, tally: _Tally) -> None:
        super().__init__()
        self.texts: list[str] = []
        self._tally = tally

    def ended(self, name: str) -> None:
        if name == "si":
            self.texts.append(_unescaped(self.taken_text()))
            self._tally.add(self.texts[-1])


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile, allowance: Allowance) -> None:
        self._archive, self._allowance, self._bytes_read = archive, allowance, 0
        self.tally = _Tally(allowance)
        book = self._listed("xl/workbook.xml", "sheets/sheet", "workbook/workbookPr")
        self._sheets = book["sheets/sheet"]
        if len(self._sheets) > SHEETS_LIMIT:
            raise refuse("file.too-many-sheets", most=SHEETS_LIMIT)
        is_mac = any(each.get("date1904") in ("1", "true") for each in book["workbook/workbookPr"])
        self._epoch = MAC_EPOCH if is_mac else WINDOWS_EPOCH
        (links,) = self._listed("xl/_rels/workbook.xml.rels", "Relationships/Relationship").values()
        self._paths = {
            each["Id"]: posixpath.normpath(posixpath.join("/xl", each["Target"]))[1:] for each in links
        }
        by_type = {each["Type"].rpartition("/")[2]: self._paths[each["Id"]] for each in links}
        self._strings = _Strings(_Tally(allowance))
        self._parse(by_type.get("sharedStrings", "xl/sharedStrings.xml"), self._strings, is_optional=True)
        self._date_styles = self._read_date_styles(by_type.get("styles", "xl/styles.xml"))

    def _parse(self, path: str, part: _Part, *, is_optional: bool = False) -> None:
        if is_optional and path not in self._archive.namelist():
            return
        # Counted at each reading, since many sheets may name one part.
        self._bytes_read += self._archive.getinfo(path).file_size
        if self._bytes_read > self._allowance.unpacked:
            raise refuse("file.unpacks-too-large", mb=self._allowance.unpacked // MB)
        parser, fed = part.parser(), 0
        with self._archive.open(path) as file:
            while chunk := file.read(MB // 4):
                parser.Parse(chunk)
                fed += len(chunk)
                if fed - parser.CurrentByteIndex > MB:
                    raise ValueError("a tag without end")
        parser.Parse(b"", True)

    def _listed(self, path: str, *places: str) -> dict[str, list[Attributes]]:
        listing = _Listing(*places)
        self._parse(path, listing, is_optional=True)
        return listing.found

    def _read_date_styles(self, path: str) -> dict[str, bool]:
        """For each style that shows a number as a time, whether that is a length of time."""
        own, styles = self._listed(path, "numFmts/numFmt", "cellXfs/xf").values()
        codes = (
            BUILTIN_FORMATS
            | _JAPANESE_DATES
            | {int(each["numFmtId"]): each["formatCode"][:255] for each in own}
        )
        dates = {number: is_timedelta_format(code) for number, code in codes.items() if is_date_format(code)}
        formats = (int(style.get("numFmtId", 0)) for style in styles)
        return {str(at): dates[number] for at, number in enumerate(formats) if number in dates}

    def sheets(self) -> dict[str, list[Row]]:
        sheets = {}
        for each in self._sheets:
            if each.get("state", "visible") == "visible" and each.get("id"):
                sheet = _Sheet(self)
                self._parse(self._paths[each["id"]], sheet)
                if sheet.rows:
                    sheets[each["name"]] = sheet.rows
        return sheets

    def shown(self, stored: str, cell: Attributes) -> str:
        kind = cell.get("t", "n")
        if not stored or kind not in ("s", "b", "n", "d"):
            return _unescaped(stored)
        if kind == "s":
            return self._strings.texts[int(stored)]
        if kind == "b":
            return str(bool(int(stored)))
        value = from_ISO8601(stored) if kind == "d" else self._number(stored, cell.get("s", "0"))
        return str(int(value) if isinstance(value, float) and value.is_integer() else value)

    def _number(self, stored: str, style: str) -> float | datetime.datetime | str:
        number = int(stored) if stored.lstrip("-").isdecimal() else float(stored)
        if style not in self._date_styles:
            return number
        try:
            return str(from_excel(number, self._epoch, timedelta=self._date_styles[style]))
        except (OverflowError, ValueError):
            return "#VALUE!"


@dataclass
class _OpenRow:
    number: int
    column: int = 0  # of the cell being read, from 1
    cells: list[str] = field(default_factory=list)
    uncomputed: list[int] = field(default_factory=list)


class _Sheet(_Part):
    def __init__(self, book: _Workbook) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._book = book
        self._row = _OpenRow(0)
        self._cell: Attributes = {}
        self._lacks_result = False

    def started(self, name: str, attributes: Attributes) -> None:
        if name == "c":
            self._cell, self._lacks_result = attributes, False
            letters = attributes.get("r", "").rstrip("0123456789")
            self._row.column = column_index_from_string(letters) if letters else self._row.column + 1
            if self._row.column > _LAST_COLUMN:
                raise refuse("file.too-many-columns", row=self._row.number, most=COLUMN_LIMIT)
        elif name == "f":
            self._lacks_result = True
        elif name == "v" and self._cell.get("t") == "str":  # whose result may be an empty text
            self._lacks_result = False
        elif name == "row":
            self._row = _OpenRow(int(float(attributes.get("r", self._row.number + 1))))
            if self._row.number > _LAST_ROW or len(self.rows) > ROW_LIMIT + HEADER_SEARCH:
                raise refuse("file.too-many-rows", most=ROW_LIMIT)

    def ended(self, name: str) -> None:
        row = self._row
        if name == "c":
            stored = self.taken_text()
            self._put(self._book.shown(stored, self._cell), is_uncomputed=self._lacks_result and not stored)
        elif name == "row" and row.cells:
            self.rows.append(Row(row.number, row.number, row.cells, tuple(row.uncomputed)))

    def _put(self, text: str, *, is_uncomputed: bool) -> None:
        row, tally = self._row, self._book.tally
        tally.add(text)
        if not text and not is_uncomputed:
            return
        if row.column > COLUMN_LIMIT:
            raise refuse("file.too-many-columns", row=row.number, most=COLUMN_LIMIT)
        while len(row.cells) < row.column:
            row.cells.append("")
            if len(row.cells) < row.column:
                tally.add("")
        row.cells[row.column - 1] = text
        if is_uncomputed:
            row.uncomputed.append(row.column - 1)
