"""A proposed reading of a list in doubt."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckcheck.decklist.grammar.clean import card_line
from deckcheck.decklist.verdict.report import Proposal, Report
from deckcheck.decklist.writing.changes import changes
from deckcheck.messages import Voice
from deckcheck.model import MAIN, Counted, Phrase, say
from deckcheck.showing.problems import MOST_QUOTES, quote
from deckcheck.text import display_width, fold, printable


class ProposedRow(NamedTuple):
    """One card of a proposal, and the words that it rests on."""

    card: str
    origin: str


def would_be(proposal: Proposal) -> Phrase:
    return say(f"deck.would-be-{proposal.verdict}", n=proposal.size)


def _rows(proposal: Proposal, voice: Voice) -> list[ProposedRow]:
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
            origin = say("deck.from-words", quote=quote(report, first))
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


def _notes(proposal: Proposal) -> Iterator[Phrase]:
    """The lines that it counts no card for, and what would still be wrong."""
    used = set(proposal.changed_by.values())
    skipped = [number for number, lines in proposal.edits.items() if not lines and number not in used]
    for number in skipped[:MOST_QUOTES]:
        yield say("deck.skipped", quote=quote(proposal.report, number))
    if skipped[MOST_QUOTES:]:
        yield say("deck.more-lines", n=len(skipped) - MOST_QUOTES)
    for problem in proposal.report.problems[:MOST_QUOTES]:
        if problem.severity == "error":
            yield say("deck.would-break", problem=problem.phrase)


def other_reading(first: Proposal, other: Proposal) -> Phrase:
    differences = [change.phrase for change in changes(first.report, other.report)]
    return say("deck.other-reading", changes=differences, verdict=say(f"deck.{other.verdict}"), n=other.size)


class ShownProposal(NamedTuple):
    """The first reading whole, and how each other one differs."""

    would_be: str
    rows: Sequence[ProposedRow]
    notes: Sequence[str]
    others: Sequence[str]

    @classmethod
    def of(cls, report: Report, voice: Voice) -> "ShownProposal":
        first, *others = report.proposals
        return cls(
            voice.word(would_be(first)),
            [ProposedRow(*map(printable, row)) for row in _rows(first, voice)],
            list(map(voice.word, _notes(first))),
            [voice.word(other_reading(first, other)) for other in others],
        )

    @property
    def lines(self) -> list[str]:
        """As plain text, to stand under `would_be`."""
        width = max(display_width(row.card) for row in self.rows)
        rows = [f"{row.card}{' ' * (width - display_width(row.card))}   {row.origin}" for row in self.rows]
        return [f"    {line}" for line in (*rows, *self.notes, *self.others)]
