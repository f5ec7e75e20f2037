"""The one reader behind deck lists, card sheets, rosters and form exports."""

from collections.abc import Callable
from dataclasses import dataclass

from deckcheck.files.reading import ROW_LIMIT, SHEET_LIMIT
from deckcheck.files.rows import HEADER_SEARCH, Row, all_rows, first_rows
from deckcheck.files.sniffing import decode, is_zip
from deckcheck.model import refuse
from deckcheck.text import split_lines

__all__ = ["Document", "Row", "Table"]

# How much a row looks like the header that the caller wants; 0 for not at all.
HeaderScore = Callable[[list[str]], int]


@dataclass(frozen=True)
class Table:
    sheet: str
    above: list[Row]
    header: Row
    rows: list[Row]


class Document:
    """A file's content: text, or the sheets of a workbook."""

    def __init__(self, data: bytes | str, unpacked_limit: int = SHEET_LIMIT) -> None:
        self.text = ""
        self.sheets: dict[str, list[Row]] = {}
        if isinstance(data, str):
            self.text = data.removeprefix("\ufeff")
        elif is_zip(data):
            self.sheets = _workbook(data, unpacked_limit)
        else:
            self.text = decode(data)

    def lines(self) -> list[str]:
        """The text's lines, or the rows of the only sheet with tabs between their cells."""
        if not self.sheets:
            return split_lines(self.text)
        if len(self.sheets) > 1:
            raise refuse("file.several-sheets", sheets=list(self.sheets))
        (rows,) = self.sheets.values()
        lines: list[str] = []
        for row in rows:
            lines += [""] * (row.number - 1 - len(lines))
            lines += split_lines("\t".join(row.cells))
        return lines

    def tables(self, score: HeaderScore) -> list[Table]:
        """Every table with a header that scores: one a sheet, or the text under its best delimiter."""
        sheets = self.sheets
        if not sheets:
            head = self.text[:10_000]
            delimiters = [mark for mark in ",\t;|" if mark in head] or [","]
            best, delimiter = max(
                ((_header(first_rows(self.text, mark), score)[0], mark) for mark in delimiters),
                key=lambda found: found[0],
            )
            sheets = {"": all_rows(self.text, delimiter)} if best else {}
        tables = []
        for title, rows in sheets.items():
            best, at = _header(rows, score)
            if best:
                above = [row for row in rows[:at] if not row.cells[0].lower().startswith("sep=")]
                tables.append(Table(title, above, rows[at], rows[at + 1 :]))
        if sum(len(table.rows) for table in tables) > ROW_LIMIT:
            raise refuse("file.too-many-rows", most=ROW_LIMIT)
        return tables

    def table(self, score: HeaderScore) -> Table | None:
        """The only table; several are refused, since taking one would drop the others."""
        tables = self.tables(score)
        if len(tables) > 1:
            raise refuse("file.several-sheets", sheets=[table.sheet for table in tables])
        return tables[0] if tables else None


def _header(rows: list[Row], score: HeaderScore) -> tuple[int, int]:
    scores = [score(row.cells) for row in rows[:HEADER_SEARCH]] or [0]
    return max(scores), scores.index(max(scores))


def _workbook(data: bytes, limit: int) -> dict[str, list[Row]]:
    from deckcheck.files.archives import contents, open_zip

    kind = contents(open_zip(data, limit))
    if kind != "xlsx":
        raise refuse({"word": "file.word", "office": "file.other-office", "zip": "file.archive"}[kind])
    from deckcheck.files.workbooks import read_sheets

    sheets = read_sheets(data)
    if not sheets:
        raise refuse("file.empty")
    return sheets
