"""report.html: one self-contained page."""

from html import escape
from pathlib import Path

from markupsafe import Markup

from deckcheck.decklist import Report
from deckcheck.events.judging.entries import Entry
from deckcheck.events.judging.results import EventResults
from deckcheck.messages import Voice
from deckcheck.printing import check_sheet, render_page
from deckcheck.showing.problems import marked_lines, shown_problems
from deckcheck.showing.proposals import ShownProposal

_MOST_PLAYED = 20


def _list_items(report: Report, voice: Voice) -> Markup:
    """Made here, since a template would take a sixth of a large event's time on them."""
    items = []
    for number, text, reading, mark in marked_lines(report, voice):
        style = f' class="{mark}"' if mark else ""
        beside = f" <small>{escape(reading)}</small>" if reading else ""
        items.append(f"<li{style}><span>{number}</span><span>{escape(text)}{beside}</span></li>")
    return Markup("\n".join(items))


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
        problems_of=lambda entry: shown_problems(entry.report, entry.notable, voice),
        proposal_of=lambda report: ShownProposal.of(report, voice),
        list_items=lambda report: _list_items(report, voice),
    )
