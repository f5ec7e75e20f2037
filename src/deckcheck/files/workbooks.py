"""xlsx files as rows of text."""

import datetime
import io
import warnings
from collections.abc import Iterable, Iterator, Sequence

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils.escape import unescape

from deckcheck.files.reading import ROW_LIMIT
from deckcheck.files.rows import HEADER_SEARCH, Row
from deckcheck.files.writing import plain_cell
from deckcheck.model import InputError, refuse

COLUMN_LIMIT = 500


def read_sheets(data: bytes) -> dict[str, list[Row]]:
    """The visible sheets that hold anything."""
    sheets = {}
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    # The size that a sheet states may be wrong, or huge.
                    sheet.reset_dimensions()
                    sheets[sheet.title] = list(_rows(sheet.iter_rows(values_only=True)))
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever its parsers raise
        raise refuse("file.broken-xlsx") from None
    return {title: rows for title, rows in sheets.items() if rows}


def _rows(rows: Iterable[Sequence[object]]) -> Iterator[Row]:
    found = 0
    for number, values in enumerate(rows, 1):
        if len(values) > COLUMN_LIMIT and any(values[COLUMN_LIMIT:]):
            raise refuse("file.too-many-columns", row=number, most=COLUMN_LIMIT)
        cells = [_text(value) for value in values[:COLUMN_LIMIT]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            found += 1
            yield Row(number, number, cells)
        if found > ROW_LIMIT + HEADER_SEARCH or number > 2**20:
            raise refuse("file.too-many-rows", most=ROW_LIMIT)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ")
    return "" if value is None else unescape(str(value)).strip()


def xlsx_bytes(rows: Iterable[Sequence[str | int]]) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("cards")

    def cell(value: str | int) -> object:
        if isinstance(value, int) or not value:
            return None if value == "" else value
        value = value if plain_cell(value) == value else f"'{value}"
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(lambda m: f"_x{ord(m[0]):04X}_", value))
        text.data_type = "s"  # never a formula
        return text

    for row in rows:
        sheet.append([cell(value) for value in row])
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()
