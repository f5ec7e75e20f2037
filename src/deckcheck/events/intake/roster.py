"""The players who signed up: names one a line, or a table with or without a header."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deckcheck.events.intake.name_columns import by_header, halves, holds_names, is_name, stem
from deckcheck.files import SHEET_LIMIT, Document, File, Row, Table
from deckcheck.legality import player_key
from deckcheck.model import located, refuse
from deckcheck.text import tidy

_HEADER = re.compile(
    r"(?:(?:full|your|player'?s?|nick|handle|first|last|given|family|sur|user) ?)?names?|players?|handle"
    r"|お?名前|氏名|姓|名|ニックネーム|ハンドル(?:ネーム)?|(?:プレ[イー]ヤー|選手|参加者)(?:名|氏名|ネーム)?|(?:エントリー|登録)名",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^\s*(?:\d{1,4}[.．)）:：]|[・•*-] |・)\s*")
_COLUMNS_TRIED = 8


class _Reading(NamedTuple):
    columns: Sequence[int]
    joiner: str = " "

    def names(self, rows: Iterable[Row]) -> Iterator[str]:
        for row in rows:
            name = self.joiner.join(filter(None, map(row.cell, self.columns)))
            yield " ".join(name.split())


def read_roster(file: File, handed_in: Iterable[str]) -> list[str]:
    """Of the columns that may hold the names, those that fit most lists are taken. A name given twice is one player."""
    known = set(map(player_key, handed_in)) - {""}
    with located(file.name):
        document = Document(file.read(SHEET_LIMIT))
        table = document.table(_header_score)
        rows, readings = _under_header(table) if table else _without_header(document.rows())
        found = [_distinct(reading.names(rows)) for reading in readings]
        if not any(found):
            columns = [table.header.cells[at] for at in by_header(table.header.cells)[0]] if table else []
            raise refuse("event.roster-column-empty" if table else "event.roster-empty", columns=columns)
    return list(max(filter(None, found), key=lambda names: len(names.keys() & known)).values())


def _distinct(names: Iterable[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name in names:
        found.setdefault(player_key(name), name)
    found.pop("", None)
    return found


def _header_score(cells: list[str]) -> int:
    """ "Sample Player 1" is a name although it holds a header's word, so a question counts only among others."""
    columns = {at for group in by_header(cells[:200]) for at in group}
    is_header = any(_HEADER.fullmatch(tidy(stem(cells[at]))) for at in columns)
    is_form = bool(columns) and any(
        re.fullmatch("timestamp|タイムスタンプ", cell, re.IGNORECASE) for cell in cells[:3]
    )
    return len(cells) if is_header or is_form else 0


def _under_header(table: Table) -> tuple[list[Row], list[_Reading]]:
    headers = table.header.cells
    rows = [row for row in table.rows if row.cells != headers]
    columns = list(dict.fromkeys(at for group in by_header(headers) for at in group))
    pair = halves(headers, columns)
    singles = sorted((at for at in columns if at not in pair), key=lambda at: not holds_names(rows, at))
    joined = [_Reading(pair), _Reading(pair[::-1])] if pair else []
    return rows, [
        *(_Reading([at]) for at in singles[:_COLUMNS_TRIED]),
        *joined,
        *(_Reading([at]) for at in pair),
    ]


def _without_header(rows: list[Row]) -> tuple[list[Row], list[_Reading]]:
    """Seat numbers and addresses are dropped row by row, since only some rows may have them."""
    kept = []
    for row in rows:
        cells = [_BULLET.sub("", cell) for cell in row.all_cells]
        if len(cells) == 1:
            cells = [each.strip(' "') for each in cells[0].split(",")]
        if not tidy(row.cells[0]).startswith(("#", "※")):
            kept.append(Row(row.number, row.line, list(filter(is_name, cells)) if len(cells) > 1 else cells))
    columns = range(min(_COLUMNS_TRIED, max((len(row.cells) for row in kept), default=0)))
    whole = [_Reading(columns, ", "), _Reading(columns), _Reading(columns[::-1])]
    return kept, [whole[0], *(_Reading([at]) for at in columns), *whole[1:]]
