"""Delimited text as rows."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from deckcheck.files.limits import ROW_LIMIT, SHEET_LIMIT
from deckcheck.model import refuse

HEADER_SEARCH = 30  # a header may stand below this many rows of title and notes

csv.field_size_limit(SHEET_LIMIT)


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    line: int  # as a text editor shows it
    cells: list[str]
    uncomputed: tuple[int, ...] = ()  # the columns of formulas that were saved without their results

    @property
    def is_total(self) -> bool:
        return any(
            cell.lower().rstrip(":：") in ("total", "sum", "合計", "計", "総計") for cell in self.cells[:3]
        )

    def glance(self, column: int) -> str:
        """For telling what a column holds. Only `cell` gives what is to be used."""
        return self.cells[column] if column < len(self.cells) else ""

    def cell(self, column: int | None) -> str:
        if column in self.uncomputed:
            raise refuse("file.uncomputed", cell=f"{column_letter(column or 0)}{self.number}")
        return "" if column is None or column >= len(self.cells) else self.cells[column]

    @property
    def all_cells(self) -> list[str]:
        """For a reader that uses every column. It can do without a total."""
        return self.cells if not self.uncomputed or self.is_total else [self.cell(self.uncomputed[0])]


def column_letter(column: int) -> str:
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _lines(text: str) -> Iterator[str]:
    """One at a time, since a copy of the text would take as much memory again."""
    return (
        line[1] + "\n" * bool(line[2]) for line in re.finditer(r"(?!\Z)([^\r\n]*)(\r\r\n|\r\n?|\n|)", text)
    )


def _rows(text: str, delimiter: str, *, strict: bool = False, quoted: bool = True) -> Iterator[Row]:
    reader = csv.reader(
        _lines(text),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    line = 1
    try:
        for number, raw in enumerate(reader, 1):
            cells = list(map(str.strip, raw))
            if any(cells):
                yield Row(number, line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise csv.Error(line) from None


def first_rows(text: str, delimiter: str) -> list[Row]:
    return list(islice(_rows(text[:100_000], delimiter), HEADER_SEARCH))


def all_rows(text: str, delimiter: str, most_cells: int) -> list[Row]:
    if text.count(delimiter) + max(text.count("\n"), text.count("\r")) > most_cells:
        raise refuse("file.too-many-cells", most=most_cells)
    most = ROW_LIMIT + HEADER_SEARCH + 1
    try:
        return list(islice(_rows(text, delimiter, strict=True), most))
    except csv.Error as error:
        # Programs that write TSV often quote nothing, so a cell may simply start with a quote mark.
        rows = list(islice(_rows(text, delimiter, quoted=delimiter != "\t"), most))
        broken = next((row for row in rows if row.line == error.args[0]), None)
        if delimiter != "\t" and (
            broken is None or any("\n" in c for c in broken.cells) or broken is rows[-1]
        ):
            raise refuse("file.open-quote", line=error.args[0]) from None
        return rows
