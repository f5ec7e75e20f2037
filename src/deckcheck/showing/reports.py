"""A deck's report."""

from collections import Counter
from collections.abc import Sequence

from deckcheck.decklist import Report
from deckcheck.decklist.writing.changes import CountChange
from deckcheck.decklist.writing.explaining import Explanation
from deckcheck.model import Phrase, Problem, say
from deckcheck.showing import Surface
from deckcheck.showing.cards import set_label
from deckcheck.showing.problems import problem_lines, reading_notes
from deckcheck.showing.proposals import ShownProposal, would_be

_MOST_ROWS = 300


def show_problems(surface: Surface, report: Report | None, problems: Sequence[Problem]) -> None:
    def marker(severity: str) -> str:
        if not (report and report.rules) and severity == "error":
            return "    "  # no rule is broken by what cannot be read
        return surface.paint(surface.voice(f"deck.{severity}"), severity) + ": "

    for line in problem_lines(report, problems, surface.voice, marker):
        surface.line(line)


def zones_and_sizes(report: Report) -> list[Phrase]:
    sizes = report.zone_sizes.items()
    return [say("deck.zone-and-size", zone=report.game.zone_label(zone), n=n) for zone, n in sizes]


def show_verdict(surface: Surface, report: Report) -> None:
    key = "deck.verdict" if not report.rules else "deck.verdict-hash" if report.hash else "deck.verdict-size"
    verdict = say(f"deck.{report.verdict}")
    zones = zones_and_sizes(report) if report.hash else []
    values = {
        "source": report.source,
        "verdict": verdict,
        "n": report.likeliest.size,
        "hash": report.hash,
        "zones": zones,
    }
    text = surface.voice("deck.verdict-zones" if zones else key, **values)
    surface.line(surface.paint(text, report.verdict))


def show_explanation(surface: Surface, explanation: Explanation) -> None:
    for line in explanation.lines:
        surface.say("deck.quote", n=line.number, text=line.text)
        surface.line(
            "    " + surface.paint(surface.voice.word(line.summary), "doubt" if line.in_doubt else "warning")
        )
    if explanation.lines:
        surface.line()


def show_report(surface: Surface, report: Report) -> None:
    if not report.rules:
        show_verdict(surface, report)
        for problem in report.problems:
            surface.line("    " + surface.voice.word(problem.phrase))
        return
    if name := report.fields.get("name"):
        surface.say("deck.name", name=name)
    surface.lines(reading_notes(report))
    surface.say("deck.rules", rules=report.rules.description)
    surface.line()
    if report.proposed:
        show_problems(surface, report, report.problems)
        _show_review(surface, report)
    else:
        show_cards_of(surface, report)
        show_problems(surface, report, report.problems)
        show_verdict(surface, report)


def _show_review(surface: Surface, report: Report) -> None:
    review = surface.voice(
        "deck.verdict-proposed", source=report.source, would_be=would_be(report.proposals[0])
    )
    surface.line(surface.paint(review, report.verdict))
    for line in ShownProposal.of(report, surface.voice).lines:
        surface.line(line)
    surface.say("deck.take-it")


def show_cards_of(surface: Surface, report: Report) -> None:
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
    surface.table(headers, rows[:_MOST_ROWS], right=[0])
    if len(rows) > _MOST_ROWS:
        surface.say("deck.more-lines", n=len(rows) - _MOST_ROWS)
    surface.line()


def show_changes(surface: Surface, changes: Sequence[CountChange]) -> None:
    surface.table(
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
