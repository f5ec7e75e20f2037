"""report.html: one self-contained page."""

import io
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from deckcheck.decklist import Report
from deckcheck.decklist.report import GENERAL_CODES
from deckcheck.events.entries import EventResults
from deckcheck.messages import Voice
from deckcheck.text import printable, shorten

_MOST_PLAYED = 20
_MOST_LINES = 300


def _marked_lines(report: Report) -> list[tuple[int, str, str]]:
    """Each line of the list with the severity of its worst problem."""
    marks = {
        number: problem.severity
        for problem in reversed(report.problems)
        if problem.code not in GENERAL_CODES
        for number in problem.lines
    }
    lines = [
        (n, printable(shorten(text, 200)), marks.get(n, ""))
        for n, text in report.shown.items()
        if text.strip()
    ]
    return lines[:_MOST_LINES]


def render(results: EventResults, voice: Voice) -> bytes:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string(Path(__file__).with_name("report.html.j2").read_text(encoding="utf-8"))
    page = io.BytesIO()
    template.stream(
        results=results,
        entries=results.problems_first,
        game=results.rules.game,
        played=results.most_played(_MOST_PLAYED),
        decks=len(results.in_time),
        lang=voice.lang,
        say=voice,
        word=voice.word,
        marked_lines=_marked_lines,
    ).dump(page, encoding="utf-8")
    return page.getvalue()
