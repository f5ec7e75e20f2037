"""An event's final standings, as a table or as names in order."""

import re
from typing import NamedTuple

from deckcheck.events.name_columns import by_header
from deckcheck.events.players import shown_name
from deckcheck.files import SHEET_LIMIT, Document, File, Row
from deckcheck.model import located, refuse
from deckcheck.text import fold, tidy, whole_number

# Matched against folded headers. No other column is read, since one may hold what is private.
_RANK = re.compile("rank|place|pos|position|standing|#|no|(?:最終)?順位?|位")
_SCORE = re.compile(
    "(?:match)?(?:points|pts)|score|record|wins?|loss(?:es)?|draws?|wld?|勝ち?点|得点|ぽいんと|戦績|成績|勝敗|勝ち?数?|負け?数?|敗数?|引き?分け?"
)
_FIGURES = re.compile(r"[0-9][0-9 ./勝敗分点-]{0,15}")
_RANKED_LINE = re.compile(r"(?:([0-9]{1,5})(?:st|nd|rd|th)?(?:[.):]|位|(?=\s))|(準?優勝))[\s:]*(.+)")
_TITLES = {"優勝": 1, "準優勝": 2}


class Standing(NamedTuple):
    rank: int
    name: str
    scores: tuple[str, ...] = ()


class Standings(NamedTuple):
    rows: list[Standing]
    headers: list[str]  # of the scores


def read_standings(file: File) -> Standings:
    with located(file.name):
        document = Document(file.read(SHEET_LIMIT))
        table = document.table(lambda cells: bool(by_header(cells[:200])) and all(map(_is_a_header, cells)))
        if table:
            headers = table.header.cells
            keys = list(map(fold, headers))
            rank = next((at for at, key in enumerate(keys) if _RANK.fullmatch(key)), None)
            scores = [at for at, key in enumerate(keys) if _SCORE.fullmatch(key)]
            name = by_header(headers)[0][0]
            rows = [
                Standing(
                    _rank(row.cell(rank)) or place, row.cell(name), tuple(_score(row, at) for at in scores)
                )
                for place, row in enumerate(table.rows, 1)
            ]
        else:
            headers, scores = [], []
            rows = [_unheaded(row, place) for place, row in enumerate(document.rows(), 1)]
        if not (
            rows := [row._replace(name=shown_name(" ".join(row.name.split()))) for row in rows if row.name]
        ):
            raise refuse("event.no-standings")
    return Standings(sorted(rows, key=lambda row: row.rank), [headers[at] for at in scores])


def _is_a_header(cell: str) -> bool:
    return not re.search(r"^\d|\d$", cell)  # unlike "1" or "Player 1"


def _rank(cell: str) -> int | None:
    return _TITLES.get(cell) or whole_number(re.sub("(?:st|nd|rd|th|位|[.])$", "", tidy(cell)))


def _score(row: Row, at: int) -> str:
    return cell if _FIGURES.fullmatch(cell := tidy(row.cell(at))) else ""


def _unheaded(row: Row, place: int) -> Standing:
    cells = [cell for cell in row.cells if cell]
    if len(cells) > 1 and (rank := _rank(cells[0])):
        return Standing(rank, cells[1])
    found = _RANKED_LINE.fullmatch(tidy(cells[0]))
    return Standing(_rank(found[1] or found[2]) or place, found[3]) if found else Standing(place, cells[0])
