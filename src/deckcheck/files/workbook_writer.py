"""Rows as an xlsx file."""

import io
import re
from collections.abc import Iterable, Sequence
from contextlib import closing

import openpyxl
from openpyxl.cell import WriteOnlyCell

from deckcheck.files.saving import plain_cell

# What XML cannot hold, and an underscore that would be read as the start of such an escape.
_TO_ESCAPE = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def xlsx_bytes(rows: Iterable[Sequence[str | int]]) -> bytes:
    """openpyxl drafts the sheet in a temporary file, so this may raise `OSError`."""
    book = openpyxl.Workbook(write_only=True)

    def cell(value: str | int) -> object:
        if isinstance(value, int) or not value:
            return None if value == "" else value
        value = value if plain_cell(value) == value else f"'{value}"
        text = WriteOnlyCell(sheet, _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value))
        text.data_type = "s"  # never a formula
        return text

    with closing(book.create_sheet("cards")) as sheet:
        for row in rows:
            sheet.append([cell(value) for value in row])
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()
