"""Which question comes next: first the lists that can be taken at a glance, then the others, and last the names."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from deckcheck.events.judging.results import EventResults
from deckcheck.events.review.doubts import LineDoubt, WhichList, question_about
from deckcheck.events.review.names import Names, names_in
from deckcheck.events.toml_text import Edit

Question = LineDoubt | WhichList | Names

_READINGS_A_SCREEN = 10


class Step(NamedTuple):
    """One reply, with all that taking it back needs."""

    answered: Sequence[Question] = ()
    skipped: Sequence[Question] = ()
    held: Sequence[str] = ()  # the players and names that are to be asked about next, each alone
    edits: Sequence[Edit] = ()


class Agenda:
    def __init__(self, results: EventResults, *, for_publishing: bool) -> None:
        self.steps: list[Step] = []
        self.waiting: list[Question] = []
        self._for_publishing = for_publishing
        self._question_about = cache(question_about)
        self._passed: set[object] = set()  # the keys of what is not to be asked about again
        self._held: dict[str, None] = {}
        self.line_up(results)

    def add(self, step: Step, results: EventResults) -> None:
        self.steps.append(step)
        self._note(step)
        self.line_up(results)

    def remove_last(self, results: EventResults) -> None:
        self.steps.pop()
        self._passed, self._held = set(), {}
        for step in self.steps:
            self._note(step)
        self.line_up(results)

    def _note(self, step: Step) -> None:
        self._passed |= {each.key for each in step.answered if not isinstance(each, Names)}
        self._passed |= {topic for each in step.skipped for topic in each.topics}
        self._held = dict.fromkeys(step.held) | self._held

    def line_up(self, results: EventResults) -> None:
        lists = {
            question.entry.label: question
            for question in map(self._question_about, results.entries)
            if question and self._is_due(question)
        }
        first = [lists.pop(label) for label in self._held if label in lists]
        others = sorted(lists.values(), key=lambda each: not each.is_plain)
        # Answers about lines may bring in more names, so the names wait for them.
        self.waiting = [*first, *others] or self._about_names(results)

    def _is_due(self, question: LineDoubt | WhichList) -> bool:
        return question.key not in self._passed and self._passed.isdisjoint(question.topics)

    def _about_names(self, results: EventResults) -> list[Question]:
        unpublished = results.unvouched_names if self._for_publishing else {}
        names = [
            each for each in names_in(results.entries, unpublished) if any(map(self._is_due, each.doubts))
        ]
        together = [each for each in names if each.text not in self._held and len(names) > 1]
        alone = [next(filter(self._is_due, each.doubts)) for each in names if each not in together]
        return [*alone, *([Names(together)] if together else [])]

    @property
    def plain(self) -> list[LineDoubt]:
        """The next questions, as far as each has one reading and was not held back."""
        doubts = []
        for each in self.waiting[:_READINGS_A_SCREEN]:
            if not isinstance(each, LineDoubt) or not each.is_plain or each.entry.label in self._held:
                break
            doubts.append(each)
        return doubts
