"""A message as the organizer is shown it: each line beside the cards that it gives."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.decklist import Proposal, Report
from deckcheck.events.review.doubts import is_about_a_new_name
from deckcheck.messages import Voice
from deckcheck.model import Phrase, Problem, say
from deckcheck.showing.proposals import placed_card, would_be
from deckcheck.text import fold, printable, shorten

_MOST_LINES = 150  # on either side of the first doubt
_LONGEST_LINE = 2000
_MOST_FAULTS = 5


class ListLine(NamedTuple):
    number: int
    text: str
    doubtful: str  # the part of the text that is in doubt, if any
    cards: Sequence[str]

    @property
    def is_marked(self) -> bool:
        return bool(self.doubtful)


class Reading(NamedTuple):
    title: str  # the player, or where the list came from
    lines: Sequence[ListLine]
    notes: Sequence[str]  # the verdict that it gives, and what would be wrong


def reading_of(
    title: Phrase | str, report: Report, doubts: Sequence[Problem], proposal: Proposal | None, voice: Voice
) -> Reading:
    """With the proposal's cards, or else with those that are sure."""
    cards, first = (
        _cards_by_line(report, proposal, voice),
        min((n for each in doubts for n in each.lines), default=0),
    )
    words = {number: each.card or "" for each in reversed(doubts) for number in each.lines}
    if proposal:  # a line that gave no sure card, and now gives one, is the proposal's guess too
        sure = {
            line.number
            for line in report.lines
            if any(item.card and item.mention.count for item in line.items)
        }
        words = (
            dict.fromkeys((n for n, lines in proposal.edits.items() if lines and n not in sure), "") | words
        )
    lines = []
    for number, typed in report.shown.items():
        if (text := printable(shorten(" ".join(typed.split()), _LONGEST_LINE))) and abs(
            number - first
        ) <= _MOST_LINES:
            doubtful = (
                ""
                if number not in words
                else words[number]
                if words[number] and words[number] in text
                else text
            )
            nothing = [voice("event.no-card")] if proposal and (doubtful or number in proposal.edits) else []
            lines.append(ListLine(number, text, doubtful, cards.get(number, nothing)))
    if not proposal:
        return Reading(voice.word(title), lines, [])
    left = [each for each in proposal.report.problems if each.severity != "warning"]
    faults = [each.phrase for each in left if not is_about_a_new_name(each)]
    notes = [would_be(proposal), *(say("deck.would-break", problem=each) for each in faults[:_MOST_FAULTS])]
    if len(faults) < len(left):
        notes.append(say("event.names-come-later"))
    return Reading(voice.word(title), lines, list(map(voice.word, notes)))


def _cards_by_line(report: Report, proposal: Proposal | None, voice: Voice) -> dict[int, list[str]]:
    read = proposal.report if proposal else report
    changed_by = (
        {(line, fold(card)): by for (line, card), by in proposal.changed_by.items()} if proposal else {}
    )
    cards: dict[int, list[str]] = {}
    for each in read.cards:
        first, *others = each.lines
        card = printable(placed_card(read, each, voice))
        if by := changed_by.get((first, fold(each.card.ref))):
            card = voice("event.as-changed", card=card, by=by)
        cards.setdefault(first, []).append(card)
        for number in others:
            cards.setdefault(number, []).append(voice("event.counted-above", card=each.card.ref, n=first))
    for item in (
        item for line in read.lines for item in line.items if proposal and item.problem and not item.card
    ):
        cards.setdefault(item.line, []).append(printable(f"{item.mention.copies} {item.mention.ref} ?"))
    for (line, _), by in changed_by.items():
        cards.setdefault(by, [voice("event.changes-line", n=line)])
    return cards
