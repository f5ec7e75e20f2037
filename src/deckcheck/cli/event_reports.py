"""An event, and one of its players, on the terminal."""

from deckcheck import CheckedEvent, DeckCheck, Entry, Report
from deckcheck.cli.console import Console
from deckcheck.cli.reports import show_cards_of, show_problems
from deckcheck.decklist.writing.wording import proposal_lines, would_be
from deckcheck.model import say
from deckcheck.text import shorten


def show_event(console: Console, results: CheckedEvent) -> None:
    """Each problem in full, and then one line a player."""
    console.lines(results.preamble)
    entries = results.problems_first
    for entry in entries:
        if any(problem.code != "missing" for problem in entry.notable):
            console.line()
            show_entry(console, entry)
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
    console.line()
    console.table([say(f"event.col-{name}") for name in columns], rows, right=[2])
    console.line()
    counts = [
        say("deck.total-of", n=n, verdict=say(f"deck.{name}")) for name, n in results.counts.items() if n
    ]
    console.say("event.totals", n=len(entries), counts=counts)


def show_entry(console: Console, entry: Entry) -> None:
    heading = console.voice("deck.verdict", source=entry.label, verdict=say(f"deck.{entry.verdict}"))
    console.line(console.paint(heading, entry.verdict))
    show_problems(console, entry.report or Report("", ()), entry.notable)
    if entry.report and entry.proposed:
        console.lines([would_be(entry.proposed)])
        for line in proposal_lines(entry.report.proposals, console.voice):
            console.line(line)
    console.lines(entry.notes)


def show_player(console: Console, entry: Entry) -> None:
    if report := entry.report:
        console.say("judge.their-list", player=entry.label, time=entry.time or "-")
        for number, text in report.shown.items():
            if text.strip():
                console.line("    " + console.voice("deck.quote", n=number, text=shorten(text.strip(), 200)))
        console.line()
    if report and report.rules:
        show_cards_of(console, report)
        if report.hash:
            console.say("event.receipt-sum", n=report.size, hash=report.hash)
    show_entry(console, entry)


def show_deck_check(console: Console, check: DeckCheck) -> None:
    show_entry(console, check.entry)
    console.line()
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
    console.table(headers, rows, right=[1, 2])
    show_problems(console, check.found, check.found.uncounted)
    key = {True: "judge.deck-same", False: "judge.deck-differs", None: "judge.deck-in-doubt"}[check.same]
    console.say(key, n=len(rows))
