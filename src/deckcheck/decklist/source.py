"""A file or cell as numbered lines. A spreadsheet's rows are rewritten as the lines they mean."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass

from deckcheck.files import DECK_LIMIT, Document, Row, Table, plain_cell, too_large
from deckcheck.model import refuse
from deckcheck.model.columns import column_named, header_key
from deckcheck.text import fold, tidy, whole_number
from deckcheck.text.patterns import lazy

LONGEST_LINE = 10_000

# What a table knows about a line. Decoded text never holds a NUL, so no typed line starts like these.
ABOVE_TABLE = "\0a"  # a title or note, unless it is a field or gives a card
KIND_CELL = "\0k"  # a heading if it is one, else nothing
LONE_CELL = "\0c"  # a heading, field or comment if it is one, else a card whose count is blank
OWN_COLUMN = "\0o"  # the trouble or gear card from a form's column, which no title has to precede

_COUNT_HEADERS = frozenset(
    map(fold, ("count", "qty", "quantity", "copies", "amount", "枚数", "枚", "数", "数量", "個数", "投入枚数", "採用枚数"))
)  # fmt: skip
_ONLY_LINKS = lazy(r"(?:\s*+https?://\S++)++\s*", re.IGNORECASE)
_LIKE_A_CARD = lazy(r"(?:[0-9]+ )?[A-Za-z]{1,2}-?[0-9]{1,3}\b.*")
_SPARES = frozenset(map(fold, ("sideboard", "side", "maybeboard", "サイド", "サイドボード", "予備", "候補")))


@dataclass(frozen=True)
class ListText:
    shown: dict[int, str]  # as typed, by line number
    lines: list[tuple[int, str]]  # what is read
    table: bool = False

    @classmethod
    def of(cls, data: bytes | str) -> "ListText":
        if len(data) > DECK_LIMIT:
            raise too_large(DECK_LIMIT)
        if isinstance(data, str) and "\0" in data:
            raise refuse("file.binary")
        document = Document(data, 10 * DECK_LIMIT)
        may_be_table = document.sheets or re.search("[,\t;|]", document.text)
        if table := document.table(_header_score) if may_be_table else None:
            rows = [*table.above, table.header, *table.rows]
            shown = {row.line: " | ".join(row.cells) for row in rows}
            text = cls(shown, list(_table_lines(table)), table=True)
        else:
            shown = dict(enumerate(document.lines(), 1))
            text = cls(shown, list(shown.items()), table=bool(document.sheets))
        for number, line in shown.items():
            if len(line) > LONGEST_LINE and len(line.strip()) > LONGEST_LINE:
                raise refuse("deck.long-line", line=number, most=LONGEST_LINE)
        if "://" in document.text and _ONLY_LINKS.fullmatch(document.text):
            raise refuse("file.link")
        return text

    @property
    def stamp(self) -> str:
        """Tells one submission from another, however each was saved."""
        words = " ".join(tidy(line) for line in self.shown.values()).split()
        return hashlib.sha256(" ".join(words).encode(errors="replace")).hexdigest()[:8]


def deck_column(header: str) -> str | None:
    return "count" if header_key(header) in _COUNT_HEADERS else column_named(header)


def _header_score(cells: list[str]) -> int:
    found = {deck_column(cell) for cell in cells[:50]} & {"count", "number", "name", "name_en"}
    return len(found) if len(found) > 1 or ("number" in found and len(cells) > 1) else 0


def _columns(table: Table) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, header in enumerate(table.header.cells):
        column = deck_column(header)
        cells = [tidy(row.cell(at)) for row in table.rows if row.cell(at)]
        if column == "number" and len(cells) > 1 and cells == [str(n + 1) for n in range(len(cells))]:
            continue  # a "No." column that only numbers the rows
        if column in ("count", "number", "name") and column in columns:
            raise refuse("deck.column-twice", first=table.header.cells[columns[column]], second=header)
        if column:
            columns.setdefault(column, at)
    return columns


def _table_lines(table: Table) -> Iterator[tuple[int, str]]:
    for row in table.above:
        yield row.line, ABOVE_TABLE + _joined(row)
    columns = _columns(table)
    others = [at for at in range(len(table.header.cells)) if at not in columns.values()]
    for row in table.rows:
        cells = {column: " ".join(plain_cell(row.cell(at)).split()) for column, at in columns.items()}
        card = f"{cells.get('number', '')} {cells.get('name') or cells.get('name_en', '')}".strip()
        count = whole_number(tidy(cells.get("count", "")).lower().strip("x×*枚 "))
        if row.cells == table.header.cells:
            continue
        if row.is_total or not card:
            yield row.line, _joined(row)
            continue
        if any(fold(cell) in _SPARES for cell in row.cells):
            card += " (sideboard)"
        unheaded = [cell for at, cell in enumerate(row.cells) if cell and not table.header.cell(at)]
        if len(unheaded) > 1 or any(_LIKE_A_CARD.fullmatch(tidy(cell)) for cell in unheaded):
            yield row.line, f"?枚 {' '.join(unheaded)}"  # perhaps a second table beside this one
        if cells.get("kind"):
            yield row.line, KIND_CELL + cells["kind"]
        if count is not None and count >= 0 and not any(row.cells[len(table.header.cells) :]):
            yield row.line, f"{count}枚 {card}"
        elif sum(map(bool, row.cells)) == 1 and "count" in columns:
            yield row.line, LONE_CELL + card
        elif "count" in columns or any(tidy(row.cell(at)).isdigit() for at in others):
            yield row.line, f"?枚 {card}"
        else:
            yield row.line, f"1枚 {card}"


def _joined(row: Row) -> str:
    cells = [" ".join(cell.split()) for cell in row.cells if cell]
    return (": " if len(cells) == 2 and not cells[0][0].isdigit() else " ").join(cells)
