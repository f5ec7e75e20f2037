"""An event, and one of its players."""

from typing import TYPE_CHECKING

from deckcheck.model import say
from deckcheck.showing import Surface
from deckcheck.showing.problems import marked_lines
from deckcheck.showing.proposals import ShownProposal
from deckcheck.showing.reports import show_cards_of, show_problems

if TYPE_CHECKING:
    from deckcheck import CheckedEvent, DeckCheck, Entry


def show_event(surface: Surface, results: "CheckedEvent") -> None:
    """Each problem in full, and then one line a player."""
    surface.lines(results.preamble)
    entries = results.problems_first
    for entry in entries:
        if any(problem.code != "missing" for problem in entry.notable):
            surface.line()
            show_entry(surface, entry)
    columns = ["player", "verdict", "size", "deck-code", "problems"]
    if any(entry.email for entry in entries):
        columns.append("email")
    rows = [
        (
            entry.label,
            say(f"deck.{entry.verdict}"),
            f"{entry.report.likeliest.size}{'' if entry.hash else '?'}"
            if entry.report and entry.is_deck
            else "",
            entry.hash or "",
            entry.tags,
            entry.email,
        )[: len(columns)]
        for entry in entries
    ]
    surface.line()
    surface.table([say(f"event.col-{name}") for name in columns], rows, right=[2])
    surface.line()
    counts = [
        say("deck.total-of", n=n, verdict=say(f"deck.{name}")) for name, n in results.counts.items() if n
    ]
    surface.say("event.totals", n=len(entries), counts=counts)


def show_entry(surface: Surface, entry: "Entry") -> None:
    heading = surface.voice("deck.verdict", source=entry.label, verdict=say(f"deck.{entry.verdict}"))
    surface.line(surface.paint(heading, entry.verdict))
    show_problems(surface, entry.report, entry.notable)
    if entry.report and entry.proposed:
        proposal = ShownProposal.of(entry.report, surface.voice)
        for line in (proposal.would_be, *proposal.lines):
            surface.line(line)
    surface.lines(entry.notes)


def show_player(surface: Surface, entry: "Entry") -> None:
    if report := entry.report:
        surface.say("judge.their-list", player=entry.label, time=entry.time or "-")
        for line in marked_lines(report, surface.voice):
            surface.line("    " + surface.voice("deck.quote", n=line.number, text=line.text))
        surface.line()
    if report and report.rules:
        show_cards_of(surface, report)
        if report.hash:
            surface.say("event.receipt-sum", n=report.size, hash=report.hash)
    show_entry(surface, entry)


def show_deck_check(surface: Surface, check: "DeckCheck") -> None:
    show_entry(surface, check.entry)
    surface.line()
    rows = [
        (
            each.with_zone(each.card),
            each.old,
            each.new,
            say("judge.more" if each.new > each.old else "judge.fewer", n=abs(each.new - each.old)),
        )
        for each in check.changes
    ]
    headers = [say(f"judge.col-{name}") for name in ("card", "listed", "found", "difference")]
    surface.table(headers, rows, right=[1, 2])
    show_problems(surface, check.found, check.found.uncounted)
    key = {True: "judge.deck-same", False: "judge.deck-differs", None: "judge.deck-in-doubt"}[check.same]
    surface.say(key, n=len(rows))
