"""A report's problems and proposals as lines of plain text, for the terminal, the page and messages to players."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from deckcheck.decklist.grammar.clean import card_line
from deckcheck.decklist.verdict.report import GENERAL_CODES, Proposal, Report
from deckcheck.decklist.writing.changes import changes
from deckcheck.messages import Voice
from deckcheck.model import MAIN, OWN_SET, Card, Counted, Phrase, Problem, say
from deckcheck.text import display_width, fold, printable, shorten

_MOST_PROBLEMS = 200
_MOST_QUOTES = 12
_LONGEST_QUOTE = 300  # a whole list may stand in one sentence


class ProposedRow(NamedTuple):
    """One card of a proposal, and the words that it rests on."""

    card: str
    origin: str


def set_label(card: Card) -> Phrase | str:
    if card.practice:
        return say("deck.set-practice")
    if card.set == OWN_SET:
        return say("deck.set-own")
    return card.set if card.catalogued else say("deck.set-none")


def reading_notes(report: Report) -> Iterator[Phrase]:
    """What was assumed in reading the list."""
    if title := report.title:
        yield say("deck.title", n=title.number, text=shorten(title.typed.strip()))
    if report.ruled_lines:
        yield say("deck.ruled", lines=report.ruled_lines)


def own_proposal(report: Report, problem: Problem) -> Phrase | None:
    """What one doubt proposes, where no reading of the whole list is shown."""
    if problem.proposal is None or report.proposed:
        return None
    lines = list(map(shorten, problem.proposal))
    return say("deck.propose", lines=lines) if lines else say("deck.propose-nothing")


def problem_lines(
    report: Report,
    problems: Sequence[Problem],
    voice: Voice,
    marker: Callable[[str], str],
) -> Iterator[str]:
    for problem in problems[:_MOST_PROBLEMS]:
        yield marker(problem.severity) + voice.word(problem.phrase)
        quoted = () if problem.code in GENERAL_CODES else problem.lines
        for number in quoted[:_MOST_QUOTES]:
            yield "    " + voice.word(_quote(report, number))
        if len(quoted) > _MOST_QUOTES:
            yield "    " + voice("deck.more-lines", n=len(quoted) - _MOST_QUOTES)
        if proposed := own_proposal(report, problem):
            yield "    " + voice.word(proposed)
    if len(problems) > _MOST_PROBLEMS:
        yield voice("deck.more-lines", n=len(problems) - _MOST_PROBLEMS)


def _quote(report: Report, number: int) -> Phrase:
    return say("deck.quote", n=number, text=shorten(report.shown.get(number, "").strip(), _LONGEST_QUOTE))


def would_be(proposal: Proposal) -> Phrase:
    return say(f"deck.would-be-{proposal.verdict}", n=proposal.size)


def proposed_rows(proposal: Proposal, voice: Voice) -> list[ProposedRow]:
    """A line that was rewritten is quoted beside the first card that comes from it."""
    report, rows = proposal.report, []
    changed_by = {(line, fold(card)): by for (line, card), by in proposal.changed_by.items()}
    unquoted = set(proposal.edits)
    for each in report.cards:
        first, *others = each.lines
        origin = say("deck.from-lines", lines=each.lines)
        if by := changed_by.get((first, fold(each.card.ref))):
            origin = say("deck.from-changed", lines=each.lines, by=by)
        elif first in unquoted and not others:
            unquoted.remove(first)
            origin = say("deck.from-words", quote=_quote(report, first))
        rows.append(ProposedRow(placed_card(report, each, voice), voice.word(origin)))
    unsure = [item for line in report.lines for item in line.items if item.problem and not item.card]
    return rows + [
        ProposedRow(
            f"{item.mention.copies} {item.mention.ref} ?", voice("deck.from-lines", lines=[item.line])
        )
        for item in unsure
    ]


def placed_card(report: Report, counted: Counted, voice: Voice) -> str:
    """With its zone, or with its kind where only the list can tell that it is the gear card."""
    game, line = report.game, card_line(report.game, counted, voice)
    if counted.zone != MAIN:
        return voice("deck.in-zone", card=line, zone=game.zone_label(counted.zone))
    is_apart = counted.card.kind in game.outside_size
    return voice("deck.in-zone", card=line, zone=game.label(counted.card.kind)) if is_apart else line


def proposal_notes(proposal: Proposal) -> Iterator[Phrase]:
    """The lines that it counts no card for, and what would still be wrong."""
    used = set(proposal.changed_by.values())
    skipped = [number for number, lines in proposal.edits.items() if not lines and number not in used]
    for number in skipped[:_MOST_QUOTES]:
        yield say("deck.skipped", quote=_quote(proposal.report, number))
    if skipped[_MOST_QUOTES:]:
        yield say("deck.more-lines", n=len(skipped) - _MOST_QUOTES)
    for problem in proposal.report.problems[:_MOST_QUOTES]:
        if problem.severity == "error":
            yield say("deck.would-break", problem=problem.phrase)


def other_reading(first: Proposal, other: Proposal) -> Phrase:
    differences = [change.phrase for change in changes(first.report, other.report)]
    return say("deck.other-reading", changes=differences, verdict=say(f"deck.{other.verdict}"), n=other.size)


def proposal_lines(proposals: Sequence[Proposal], voice: Voice) -> Iterator[str]:
    """The first reading whole, and how each other one differs. They stand under `would_be`."""
    first, *others = proposals
    rows = [ProposedRow(*map(printable, row)) for row in proposed_rows(first, voice)]
    width = max(display_width(row.card) for row in rows)
    for row in rows:
        yield f"    {row.card}{' ' * (width - display_width(row.card))}   {row.origin}"
    for note in (*proposal_notes(first), *(other_reading(first, other) for other in others)):
        yield "    " + voice.word(note)
