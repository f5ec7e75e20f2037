"""A deck's report on the terminal."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from deckcheck import Report
from deckcheck.cli.console import Console
from deckcheck.decklist.writing.wording import (
    problem_lines,
    proposal_lines,
    reading_notes,
    set_label,
    would_be,
)
from deckcheck.model import Phrase, Problem, say

if TYPE_CHECKING:
    from deckcheck import Explanation
    from deckcheck.decklist.writing.changes import CountChange

_MOST_ROWS = 300
_STATUS = {"legal": 0, "illegal": 1, "unreadable": 2, "review": 3, "missing": 3, "late": 3, "dropped": 0}


def exit_status(verdicts: Iterable[str]) -> int:
    found = {_STATUS[verdict] for verdict in verdicts}
    return next((status for status in (2, 1, 3) if status in found), 0)


def show_problems(console: Console, report: Report, problems: Sequence[Problem]) -> None:
    def marker(severity: str) -> str:
        if not report.rules and severity == "error":
            return "    "  # no rule is broken by what cannot be read
        return console.paint(console.voice(f"deck.{severity}"), severity) + ": "

    for line in problem_lines(report, problems, console.voice, marker):
        console.line(line)


def show_verdict(console: Console, report: Report) -> None:
    key = "deck.verdict" if not report.rules else "deck.verdict-hash" if report.hash else "deck.verdict-size"
    verdict = say(f"deck.{report.verdict}")
    sizes = report.zone_sizes if report.hash else {}
    zones = [say("deck.zone-and-size", zone=report.game.zone_label(zone), n=n) for zone, n in sizes.items()]
    values = {
        "source": report.source,
        "verdict": verdict,
        "n": report.likeliest.size,
        "hash": report.hash,
        "zones": zones,
    }
    text = console.voice("deck.verdict-zones" if zones else key, **values)
    console.line(console.paint(text, report.verdict))


def show_explanation(console: Console, explanation: "Explanation") -> None:
    for line in explanation.lines:
        console.say("deck.quote", n=line.number, text=line.text)
        console.line(
            "    " + console.paint(console.voice.word(line.summary), "doubt" if line.in_doubt else "warning")
        )
    if explanation.lines:
        console.line()


def show_report(console: Console, report: Report) -> None:
    if not report.rules:
        show_verdict(console, report)
        for problem in report.problems:
            console.line("    " + console.voice.word(problem.phrase))
        return
    if name := report.fields.get("name"):
        console.say("deck.name", name=name)
    for note in reading_notes(report):
        console.line(console.voice.word(note))
    console.say("deck.rules", rules=report.rules.description)
    console.line()
    if not report.proposed:
        show_cards_of(console, report)
    show_problems(console, report, report.problems)
    if report.proposed:
        _show_review(console, report)
    else:
        show_verdict(console, report)


def _show_review(console: Console, report: Report) -> None:
    review = console.voice(
        "deck.verdict-proposed", source=report.source, would_be=would_be(report.proposals[0])
    )
    console.line(console.paint(review, report.verdict))
    for line in proposal_lines(report.proposals, console.voice):
        console.line(line)
    console.say("deck.take-it")


def show_cards_of(console: Console, report: Report) -> None:
    game = report.game
    rows: list[Sequence[object]] = [
        (each.count, each.card.number, each.card.label, game.label(each.card.kind), set_label(each.card))
        for each in report.cards
    ]
    doubts = [item.doubt for line in report.lines for item in line.items if item.doubt and item.doubt.likely]
    rows += [(doubt.likely, "?", doubt.name, "?", say("deck.in-doubt")) for doubt in doubts]
    headers = [say(f"deck.col-{name}") for name in ("count", "number", "name", "kind", "set")]
    if game.other_zones:
        zones = [each.zone for each in report.cards] + [doubt.zone for doubt in doubts]
        rows = [(*row, game.zone_label(zone)) for row, zone in zip(rows, zones, strict=True)]
        headers.append(say("deck.col-zone"))
    console.table(headers, rows[:_MOST_ROWS], right=[0])
    if len(rows) > _MOST_ROWS:
        console.say("deck.more-lines", n=len(rows) - _MOST_ROWS)
    console.line()


def show_changes(console: Console, changes: Sequence["CountChange"]) -> None:
    console.table(
        [say(f"deck.col-{name}") for name in ("change", "number", "name", "old", "new")],
        [
            (
                f"{each.new - each.old:+}",
                each.card.number,
                each.with_zone(each.card.label),
                each.old,
                each.new,
            )
            for each in changes
        ],
        right=[0, 3, 4],
    )


def totals(verdicts: Sequence[str]) -> Phrase:
    counts = [say("deck.total-of", n=n, verdict=say(f"deck.{v}")) for v, n in Counter(verdicts).most_common()]
    return say("deck.totals", n=len(verdicts), counts=counts)
