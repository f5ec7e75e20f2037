"""The organizer settles an event's doubts, one question at a time."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from deckcheck.events.entries import Entry, EventResults
from deckcheck.events.rulings import Answer, Question, answered, questions
from deckcheck.messages import Voice
from deckcheck.model import InputError, Problem, refuse, say
from deckcheck.search import Shelf
from deckcheck.search.uncatalogued import uncatalogued_card
from deckcheck.text import shorten

R = TypeVar("R", bound=EventResults)

# Doubts that an answer may bring up about its own line, and that are asked next.
_NEW_MATTERS = ("unconfirmed-card", "stated-total", "ambiguous-gear")


@dataclass(frozen=True)
class _Position:
    rules: str
    waiting: tuple[Question, ...] = ()
    asked: frozenset[object] = frozenset()  # the keys of questions that were answered or skipped
    answers: int = 0


class Resolving(Generic[R]):
    """Offers `choices` for each `question` until that is None. The answers gather in the text `rules`."""

    def __init__(
        self,
        results: R,
        rules: str,
        recheck: Callable[[str, Entry | None], R],  # under other rules: the event, or one entry alone
        save: Callable[[str], None] | None,
        shelf: Shelf,
        voice: Voice,
    ) -> None:
        self._checked = rules, results
        self._recheck = recheck
        self._save = save
        self._shelf = shelf
        self._voice = voice
        self._earlier: list[_Position] = []
        self._now = _Position(rules)
        self._refill()

    @property
    def rules(self) -> str:
        return self._now.rules

    @property
    def answers(self) -> int:
        return self._now.answers

    @property
    def results(self) -> R:
        """The event under the answers so far."""
        if self._checked[0] != self.rules:
            self._checked = self.rules, self._recheck(self.rules, None)
        return self._checked[1]

    @property
    def place(self) -> tuple[int, int]:
        """This question's number, and how many are known so far."""
        return len(self._now.asked) + 1, len(self._now.asked) + len(self._now.waiting)

    @property
    def question(self) -> str | None:
        return self._voice.word(self._current().cases[0].problem.phrase) if self._now.waiting else None

    @property
    def quotes(self) -> list[str]:
        """Each line that the question is about, with its player."""
        return [
            self._voice(
                "event.where",
                player=case.entry.label,
                quote=say("deck.quote", n=case.line, text=shorten(case.report.shown[case.line].strip())),
            )
            for question in self._now.waiting[:1]
            for case in question.cases
        ]

    @property
    def choices(self) -> list[str]:
        return [self._voice.word(words) for each in self._now.waiting[:1] for words, _ in each.choices()]

    @property
    def example(self) -> str:
        """A typed answer, as one would write it for this game."""
        return self._voice("event.example-numbers" if self._shelf.game.series else "event.example-names")

    def choose(self, index: int) -> None:
        """Answers with `choices[index]`. An answer that does not settle the doubt raises `InputError`."""
        answers = [answer for _, answer in self._current().choices()]
        if index not in range(len(answers)):
            raise refuse("call.no-such-choice", n=index, of=len(answers))
        self._settle(answers[index])

    def answer(self, text: str) -> None:
        """Answers with a card, or with the lines that are meant, as in `2 C023; 1 C040`."""
        question, shelf, game = self._current(), self._shelf, self._shelf.game
        cards = shelf.numbered(text) or [card for card in [game.numbered(text)] if card]
        is_plain_name = not re.search("[0-9０-９;；]", text) and not shelf.named(text)
        if not cards and game.trust_headings and is_plain_name:
            cards = [uncatalogued_card(game, text)]
        if len(cards) == 1 and question.cases[0].item:
            self._settle(question.as_card(cards[0]))
        else:
            self._settle(Answer([line.strip() for line in re.split("[;；]", text) if line.strip()]))

    def ignore(self) -> None:
        """Rules that the line means nothing."""
        self._settle(Answer([]))

    def skip(self) -> None:
        self._move_on(self._now)

    def split(self) -> None:
        """Asks the question for each player who wrote the name."""
        self._move_on(self._now, *self._current().one_by_one())

    def undo(self) -> None:
        """Goes back one question, and takes its answer out of the rules."""
        if not self._earlier:
            raise refuse("event.nothing-to-undo")
        if self._save and self._earlier[-1].rules != self.rules:
            self._save(self._earlier[-1].rules)
        self._now = self._earlier.pop()

    def _current(self) -> Question:
        if not self._now.waiting:
            raise refuse("call.finished")
        return self._now.waiting[0]

    def _settle(self, answer: Answer) -> None:
        question = self._current()
        case = question.cases[0]
        try:
            rules = answered(self.rules, question, answer)
            (entry,) = self._recheck(rules, case.entry).entries
        except InputError as error:
            raise refuse("event.not-settled", cause=error.phrases[0]) from None
        for problem in entry.problems:
            if (not entry.is_deck and problem.severity == "error") or _is_left(case.problem, problem):
                raise refuse("event.not-settled", cause=problem.phrase)
        if self._save:
            self._save(rules)
        self._move_on(replace(self._now, rules=rules, answers=self.answers + 1))

    def _move_on(self, position: _Position, *next_questions: Question) -> None:
        asked = position.asked | {self._current().key}
        self._earlier.append(self._now)
        self._now = replace(position, waiting=(*next_questions, *position.waiting[1:]), asked=asked)
        self._refill()

    def _refill(self) -> None:
        """An answer can raise a new question, such as whether a ruled-in card is banned."""
        if not self._now.waiting:
            new = tuple(each for each in questions(self.results.entries) if each.key not in self._now.asked)
            self._now = replace(self._now, waiting=new)


def _is_left(asked: Problem, found: Problem) -> bool:
    """Whether the line that was asked about is still in doubt."""
    is_new_matter = found.code in _NEW_MATTERS and found.code != asked.code
    return (
        found.severity == "doubt"
        and (asked.cause_line or asked.lines[0]) in found.lines
        and not is_new_matter
    )
