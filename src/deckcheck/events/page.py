"""report.html: one self-contained page."""

from pathlib import Path
from typing import NamedTuple

from deckcheck.decklist import Report
from deckcheck.decklist.verdict.report import GENERAL_CODES
from deckcheck.decklist.writing.explaining import Explanation
from deckcheck.decklist.writing.wording import own_proposal, proposal_lines, would_be
from deckcheck.events.entries import Entry, EventResults
from deckcheck.messages import Voice
from deckcheck.model import Phrase
from deckcheck.printing import check_sheet, render_page
from deckcheck.text import printable, shorten

_MOST_PLAYED = 20
_MOST_LINES = 300


class _Shown(NamedTuple):
    number: int
    text: str
    mark: str  # the severity of its worst problem
    reading: Phrase | None  # given where any of its text was set aside


def _marked_lines(report: Report) -> list[_Shown]:
    """The list as it was sent. Of a very long one, the plain card lines past the limit are left out."""
    marks = {
        number: problem.severity
        for problem in reversed(report.problems)
        if problem.code not in GENERAL_CODES
        for number in problem.lines
    }
    readings = {line.number: line.summary for line in Explanation(report).set_aside}
    lines = [(number, text) for number, text in report.shown.items() if text.strip()]
    return [
        _Shown(n, printable(text if n in readings else shorten(text, 200)), marks.get(n, ""), readings.get(n))
        for at, (n, text) in enumerate(lines)
        if at < _MOST_LINES or n in readings
    ]


def player_sheet(entry: Entry, voice: Voice) -> bytes:
    assert entry.report
    return check_sheet(entry.report, entry.label, voice, entry.verdict, entry.judges_notes)


def render(results: EventResults, voice: Voice) -> bytes:
    return render_page(
        Path(__file__).with_name("report.html.j2"),
        voice,
        results=results,
        entries=results.problems_first,
        game=results.rules.game,
        played=results.most_played(_MOST_PLAYED),
        decks=len(results.legal_decks),
        sheets={entry: number for number, entry in enumerate(results.in_table_order, 1)},
        own_proposal=own_proposal,
        would_be=would_be,
        proposal_lines=lambda report: proposal_lines(report.proposals, voice),
        marked_lines=_marked_lines,
    )
