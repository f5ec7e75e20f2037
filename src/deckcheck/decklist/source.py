"""A file or a form's cell as numbered lines."""

import hashlib
import re
from dataclasses import dataclass

from deckcheck.decklist.lines import SourceLine
from deckcheck.files import DECK_LIMIT, FOR_A_LIST, Document, Table, plain_cell, too_large
from deckcheck.model import refuse
from deckcheck.model.columns import column_named, header_key
from deckcheck.text import fold, tidy
from deckcheck.text.patterns import lazy

LONGEST_LINE = 10_000

# These headers make a file a table, whose lines are shown cell by cell. A stamp is taken from the lines as they
# are shown, so stored rulings would lapse if this set changed. `columns` knows many more headers.
_COUNT_HEADERS = frozenset(
    map(fold, ("count", "qty", "quantity", "copies", "amount", "枚数", "枚", "数", "数量", "個数", "投入枚数", "採用枚数"))
)  # fmt: skip
_ONLY_LINKS = lazy(r"(?:\s*+https?://\S++)++\s*", re.IGNORECASE)


@dataclass(frozen=True)
class ListText:
    shown: dict[int, str]  # as typed, by line number
    lines: list[SourceLine]
    is_table: bool = False

    @classmethod
    def of(cls, data: bytes | str) -> "ListText":
        if len(data) > DECK_LIMIT:
            raise too_large(DECK_LIMIT)
        if isinstance(data, str) and "\0" in data:
            raise refuse("file.binary")
        document = Document(data, FOR_A_LIST)
        may_be_table = document.sheets or re.search("[,\t;|]", document.text)
        if table := document.table(_header_score) if may_be_table else None:
            text = cls._of_table(table, [] if document.sheets else document.lines())
        else:
            shown = dict(enumerate(document.lines(), 1))
            text = cls(shown, [SourceLine(*line) for line in shown.items()], bool(document.sheets))
        for number, line in text.shown.items():
            if len(line) > LONGEST_LINE and len(line.strip()) > LONGEST_LINE:
                raise refuse("deck.long-line", line=number, most=LONGEST_LINE)
        if "://" in document.text and _ONLY_LINKS.fullmatch(document.text):
            raise refuse("file.link")
        return text

    @classmethod
    def _of_table(cls, table: Table, typed: list[str]) -> "ListText":
        """A message may hold a table between its sentences, so each row keeps its text beside its cells."""
        rows = [*table.above, table.header, *table.rows]
        lines = []
        for row in rows:
            cells = tuple(" ".join(plain_cell(cell).split()) for cell in row.all_cells)
            is_as_typed = row.line <= len(typed) and '"' not in typed[row.line - 1] and row.cells[-1]
            text = typed[row.line - 1] if is_as_typed else "\t".join(filter(None, cells))
            lines.append(SourceLine(row.line, text, cells))
        return cls({row.line: " | ".join(row.cells) for row in rows}, lines, is_table=True)

    @property
    def stamp(self) -> str:
        """Tells one submission from another, however each was saved."""
        words = " ".join(tidy(line) for line in self.shown.values()).split()
        return hashlib.sha256(" ".join(words).encode(errors="replace")).hexdigest()[:8]


def _header_score(cells: list[str]) -> int:
    columns = {"count" if header_key(cell) in _COUNT_HEADERS else column_named(cell) for cell in cells[:50]}
    found = columns & {"count", "number", "name", "name_en"}
    return len(found) if len(found) > 1 or ("number" in found and len(cells) > 1) else 0
