"""An event's final standings, as a table or as names in order."""

import re
from itertools import count
from typing import NamedTuple

from deckcheck.events.intake.name_columns import by_header
from deckcheck.events.intake.submissions import shown_name
from deckcheck.files import SHEET_LIMIT, Document, File, Row
from deckcheck.model import NO_LIMIT, located, refuse
from deckcheck.text import fold, tidy, whole_number

# Matched against folded headers. No other column is read, since one may hold what is private.
_RANK = re.compile(
    "(?:final)?(?:rank(?:ing)?|place(?:ment)?|placing|pos(?:ition)?|standing)|(?:最終)?順位|位"
)
_SCORE = re.compile(
    "(?:match)?(?:points|pts)|score|record|wins?|loss(?:es)?|draws?|wld?|勝ち?点|得点|ぽいんと|戦績|成績|勝敗|勝ち?数?|負け?数?|敗数?|引き?分け?"
)
_FIGURES = re.compile(r"[0-9][0-9 ./勝敗分点-]{0,15}")
_RANKED_LINE = re.compile(
    r"(?:([0-9]{1,5})(?:st|nd|rd|th)?(?:[.):]|位|(?=\s))|(準?優勝|失格|DQ(?![a-z])))[\s:]*(.+)"
)
_DISQUALIFIED = re.compile("dq|dsq|disqualified|失格")
_SAYS_DISQUALIFIED = re.compile(r"\b(?:dq|dsq|disqualified)\b|失格", re.IGNORECASE)
_HEADING = re.compile(
    "(?:top|best|とっぷ|べすと)[0-9]+|(?:final|最終|大会)?(?:standings?|results?|ranking|順位表?|結果|成績)"
)
_TITLES = {"優勝": 1, "準優勝": 2}


class Standing(NamedTuple):
    rank: int | None
    name: str
    scores: tuple[str, ...] = ()
    is_disqualified: bool = False


class Standings(NamedTuple):
    rows: list[Standing]
    headers: list[str]  # of the scores
    is_by_order: bool = False  # no line gives a rank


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
            if rank is None and len(headers) > 1:
                raise refuse("event.no-rank-column", headers=headers[:20])
            rows = [
                _standing(str(place) if rank is None else row.cell(rank), row.cell(name))._replace(
                    scores=tuple(_score(row, at) for at in scores)
                )
                for place, row in enumerate(table.rows, 1)
            ]
            rows, is_by_order = list(map(_unless_disqualified, rows, table.rows)), rank is None
        else:
            headers, scores = [], []
            lines = [row for row in document.rows() if not _HEADING.fullmatch(fold("".join(row.cells)))]
            rows = [_unless_disqualified(_with_its_rank(row), row) for row in lines]
            if is_by_order := not any(each.rank for each in rows):
                places = count(1)
                rows = [each if each.is_disqualified else each._replace(rank=next(places)) for each in rows]
        if not (
            rows := [row._replace(name=shown_name(" ".join(row.name.split()))) for row in rows if row.name]
        ):
            raise refuse("event.no-standings")
    rows.sort(key=lambda row: row.rank or NO_LIMIT)
    return Standings(rows, [headers[at] for at in scores], is_by_order)


def _is_a_header(cell: str) -> bool:
    return not re.search(r"^\d|\d$", cell)  # unlike "1" or "Player 1"


def _rank(cell: str) -> int | None:
    return _TITLES.get(cell) or whole_number(
        re.sub("^[T=]-?|(?:st|nd|rd|th|位|[.])?(?:T|=|タイ)?$", "", tidy(cell))
    )


def _score(row: Row, at: int) -> str:
    return cell if _FIGURES.fullmatch(cell := tidy(row.cell(at))) else ""


def _standing(rank: str, name: str) -> Standing:
    return Standing(_rank(rank), name, is_disqualified=bool(_DISQUALIFIED.fullmatch(fold(rank))))


def _unless_disqualified(standing: Standing, row: Row) -> Standing:
    """Any other cell may say so, such as a status beside the rank that the player had."""
    is_said = any(
        _SAYS_DISQUALIFIED.search(tidy(cell)) for cell in row.cells if tidy(cell) != tidy(standing.name)
    )
    return standing._replace(rank=None, is_disqualified=True) if is_said else standing


def _with_its_rank(row: Row) -> Standing:
    first, *others = [cell for cell in row.cells if cell]
    if others and ((standing := _standing(first, others[0])).rank or standing.is_disqualified):
        return standing
    found = _RANKED_LINE.fullmatch(tidy(first))
    return _standing(found[1] or found[2], found[3]) if found else Standing(None, first)
