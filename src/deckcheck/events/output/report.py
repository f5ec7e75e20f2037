"""report.html: one self-contained page."""

from html import escape
from pathlib import Path

from markupsafe import Markup

from deckcheck.decklist import Report
from deckcheck.decklist.verdict.report import GENERAL_CODES
from deckcheck.decklist.writing.explaining import Explanation
from deckcheck.decklist.writing.wording import own_proposal, proposal_lines, would_be
from deckcheck.events.judging.entries import Entry
from deckcheck.events.judging.results import EventResults
from deckcheck.messages import Voice
from deckcheck.printing import check_sheet, render_page
from deckcheck.text import printable, shorten

_MOST_PLAYED = 20
_MOST_LINES = 300


def _marked_lines(report: Report, voice: Voice) -> Markup:
    """The list as it was sent. Of a very long one, the plain card lines past the limit are left out.

    The rows are made here, since a template would take a sixth of a large event's time on them.
    """
    marks = {
        number: problem.severity
        for problem in reversed(report.problems)
        if problem.code not in GENERAL_CODES
        for number in problem.lines
    }
    readings = {line.number: line.summary for line in Explanation(report).set_aside}
    lines = [(number, text) for number, text in report.shown.items() if text.strip()]
    rows = []
    for at, (number, text) in enumerate(lines):
        mark = f' class="{marks[number]}"' if number in marks else ""
        if number in readings:
            shown = f"{escape(printable(text))} <small>{escape(voice.word(readings[number]))}</small>"
        elif at < _MOST_LINES:
            shown = escape(printable(shorten(text, 200)))
        else:
            continue
        rows.append(f"<li{mark}><span>{number}</span><span>{shown}</span></li>")
    return Markup("\n".join(rows))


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
        marked_lines=lambda report: _marked_lines(report, voice),
    )
