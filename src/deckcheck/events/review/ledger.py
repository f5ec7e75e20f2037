"""The event under the answers so far. Each answer is tried, and then saved in the event file."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcheck.events.event import Event
from deckcheck.events.event_file import EventFile
from deckcheck.events.judging.checking import has_real_lists, rulings_for
from deckcheck.events.judging.entries import Entry
from deckcheck.events.judging.results import EventResults
from deckcheck.events.review import answers
from deckcheck.events.review.agenda import Question
from deckcheck.events.review.doubts import Answer, LineDoubt, WhichList
from deckcheck.events.review.typed import unsettled
from deckcheck.events.toml_text import Edit
from deckcheck.legality import Rulings, player_key
from deckcheck.model import Card, InputError, say
from deckcheck.text import fold

# Doubts that an answer may bring up about its own line, and that are asked next.
_NEW_MATTERS = ("unconfirmed-card", "stated-total", "ambiguous-gear")


class Reply(NamedTuple):
    question: Question
    answer: Answer


class Ledger:
    """An answer about one list checks only that list again, so that its cost does not grow with the event."""

    def __init__(self, event: Event, results: EventResults) -> None:
        assert event.file
        self.text = event.file.writer()
        self._file = event.file.file
        self._start_from(event, results)
        if self.text.text != event.file.text:
            self._check_all()

    def _start_from(self, event: Event, results: EventResults) -> None:
        self.event, self.results = event, results
        self._rulings = dict(event.rules.rulings)
        self._is_real = has_real_lists(results.entries)

    def saved_event(self) -> Event:
        return self.event.under(EventFile.parse(self._file, self.text.text))

    def _check_all(self) -> None:
        event = self.saved_event()
        self._start_from(event, event.check())

    def catch_up(self) -> bool:
        """Takes in what somebody else has saved meanwhile, and says whether there was any."""
        rules = self.event.options.rules
        is_changed = self.text.refresh() or bool(rules and rules.text() != self.event.rules.text)
        if is_changed:
            self._check_all()
        return is_changed

    def record(self, replies: Sequence[Reply]) -> list[Edit]:
        rulings, entries = self._tried(replies)
        edits = [edit for each in rulings.values() for edit in answers.ruling_edits(self.text.values, each)]
        if further := [edit for each in replies for edit in self._further_edits(each)]:
            return self._save_for_all([*edits, *further])
        self.text.change(edits)
        self._rulings |= rulings
        self.results = replace(
            self.results, entries=[entries.get(each.label, each) for each in self.results.entries]
        )
        if has_real_lists(self.results.entries) != self._is_real:
            self._check_all()
        return edits

    def record_alias(self, doubt: LineDoubt, card: Card) -> list[Edit]:
        self._tried([Reply(doubt, doubt.as_card(card))])
        if other := next(self._with_another_card(doubt.name, card), None):
            raise unsettled(say("event.alias-conflict", name=doubt.name, player=other.label))
        return self._save_for_all(answers.name_edits(self.text.values, "aliases", {doubt.name: card.ref}))

    def take_back(self, edits: Sequence[Edit]) -> None:
        self.text.refresh()
        self.text.change([edit.reversed() for edit in reversed(edits)])
        self._check_all()

    def _save_for_all(self, edits: list[Edit]) -> list[Edit]:
        self.text.change(edits)
        try:
            self._check_all()
        except InputError as error:
            self.take_back(edits)
            raise unsettled(error.phrases[0]) from None
        return edits

    def _tried(self, replies: Sequence[Reply]) -> tuple[dict[str, Rulings], dict[str, Entry]]:
        """The rulings that the answers make, and by label the entries under them."""
        asked = [
            (doubt, answer) for doubt, answer in replies if isinstance(doubt, LineDoubt) and answer.lines
        ]
        rulings, entries = {}, {}
        for doubt, answer in asked:
            new = answers.ruled(
                rulings_for(doubt.entry, self._rulings), doubt.entry, doubt.report, answer.lines
            )
            rulings[player_key(new.player)] = new
        with self.event.checker(rulings) as checker:
            checker.among_real_lists = self._is_real
            for doubt, answer in asked:
                entry = entries[doubt.entry.label] = checker.entry(doubt.entry.sender)
                if not answer.is_whole and not answer.confirm:
                    _require_settled(doubt, entry)
        return rulings, entries

    def _further_edits(self, reply: Reply) -> list[Edit]:
        question, answer = reply
        if isinstance(question, WhichList) and answer.counts:
            return answers.choosing_edits(question.entry, answer.counts)
        has_open_kinds = self.event.game.trust_headings
        names = answer.confirm if has_open_kinds else dict.fromkeys(answer.confirm, "")
        return answers.confirming_edits(self.text.values, names)

    def _with_another_card(self, name: str, card: Card) -> Iterator[Entry]:
        """The players in whose lists the name surely stands for another card."""
        for entry in self.results.entries:
            items = [item for line in (entry.report.lines if entry.report else ()) for item in line.items]
            meant = {
                fold(each.card.ref) for each in items if each.card and fold(each.mention.name) == fold(name)
            }
            if meant - {fold(card.ref), fold(name)}:
                yield entry


def _require_settled(doubt: LineDoubt, entry: Entry) -> None:
    """The line that was asked about may no longer be in doubt, unless for another card or a new reason."""
    asked = doubt.problem
    neighbours = {(each.code, each.card) for each in doubt.report.problems if each.card != asked.card}
    for found in entry.problems:
        matter = found.code, found.card
        is_another = matter in neighbours or (
            found.code in _NEW_MATTERS and matter != (asked.code, asked.card)
        )
        is_left = found.severity == "doubt" and doubt.line in found.lines and not is_another
        if is_left or (not entry.is_deck and found.severity == "error"):
            raise unsettled(found.phrase)
