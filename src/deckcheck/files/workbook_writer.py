"""Rows as an xlsx file."""

import io
import re
from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import Any, NamedTuple

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from deckcheck.files.saving import plain_cell

# What XML cannot hold, and an underscore that would be read as the start of such an escape.
_TO_ESCAPE = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_GUIDED_ROWS = 1000
_LONGEST_LIST = 255  # Excel's own limit, in characters


class Column(NamedTuple):
    width: int
    choices: Sequence[str] = ()  # of a drop-down list; other words may still be typed
    is_text: bool = False  # so that Excel makes no date of `1-1`, and no formula of `+1`


class Worksheet(NamedTuple):
    title: str
    rows: Iterable[Sequence[str | int]]
    columns: Sequence[Column] = ()


def xlsx_bytes(sheets: Iterable[Worksheet]) -> bytes:
    """openpyxl drafts each sheet in a temporary file, so this may raise `OSError`."""
    book = openpyxl.Workbook(write_only=True)
    for title, rows, columns in sheets:
        with closing(book.create_sheet(title)) as sheet:
            _lay_out(sheet, columns)
            for row in rows:
                sheet.append([_cell(sheet, value) for value in row])
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _lay_out(sheet: Any, columns: Sequence[Column]) -> None:
    if columns:
        sheet.freeze_panes = "C2"
    for at, column in enumerate(columns, 1):
        letter, listed = get_column_letter(at), ",".join(column.choices)
        sheet.column_dimensions[letter].width = column.width
        if column.is_text:
            sheet.column_dimensions[letter].number_format = "@"
        if 0 < len(listed) <= _LONGEST_LIST and '"' not in listed:
            cells = f"{letter}2:{letter}{_GUIDED_ROWS}"
            sheet.data_validations.append(
                DataValidation("list", f'"{listed}"', allow_blank=True, sqref=cells)
            )


def _cell(sheet: Any, value: str | int) -> object:
    if isinstance(value, int) or not value:
        return None if value == "" else value
    value = value if plain_cell(value) == value else f"'{value}"
    text = WriteOnlyCell(sheet, _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value))
    text.data_type = "s"  # never a formula
    return text
