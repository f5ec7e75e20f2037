"""The organizer settles an event's doubts, one question at a time."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from deckcheck.events.entries import Entry, EventResults
from deckcheck.events.rules_edits import Edit, RulesText
from deckcheck.events.rulings import Answer, Question, edits_for, questions
from deckcheck.legality import RulesFile
from deckcheck.messages import Voice
from deckcheck.model import InputError, Problem, refuse, say
from deckcheck.search import Shelf
from deckcheck.search.uncatalogued import uncatalogued_card
from deckcheck.text import shorten

R = TypeVar("R", bound=EventResults)

# Doubts that an answer may bring up about its own line, and that are asked next.
_NEW_MATTERS = ("unconfirmed-card", "stated-total", "ambiguous-gear")


class _Step(NamedTuple):
    """A question that was left behind, with all that going back to it takes."""

    question: Question
    edits: Sequence[Edit] | None  # None if it was not answered
    raised: int  # the questions that came to the front in its place


class Resolving(Generic[R]):
    """Offers `choices` for each `question` until that is None. The answers gather in the text `rules`."""

    def __init__(
        self,
        results: R,
        rules: RulesText,
        recheck: Callable[[RulesFile, Entry | None], R],  # under other rules: the event, or one entry alone
        shelf: Shelf,
        voice: Voice,
    ) -> None:
        self._checked = rules.text, results
        self._rules = rules
        self._recheck = recheck
        self._shelf = shelf
        self._voice = voice
        self._waiting: deque[Question] = deque()
        self._earlier: list[_Step] = []
        self._refill()
        if self._waiting:
            rules.require_writable()

    @property
    def rules(self) -> str:
        return self._rules.text

    @property
    def answers(self) -> int:
        return sum(step.edits is not None for step in self._earlier)

    @property
    def results(self) -> R:
        """The event under the answers so far, and under whatever else was saved in the rules file."""
        self._rules.refresh()
        if self._checked[0] != self.rules:
            self._checked = self.rules, self._recheck(self._rules.whole(), None)
        return self._checked[1]

    @property
    def place(self) -> tuple[int, int]:
        """This question's number, and how many are known so far."""
        return len(self._earlier) + 1, len(self._earlier) + len(self._waiting)

    @property
    def question(self) -> str | None:
        return self._voice.word(self._current().cases[0].problem.phrase) if self._waiting else None

    @property
    def quotes(self) -> list[str]:
        """Each line that the question is about, with its player."""
        return [
            self._voice(
                "event.where",
                player=case.entry.label,
                quote=say("deck.quote", n=case.line, text=shorten(case.report.shown[case.line].strip())),
            )
            for question in islice(self._waiting, 1)
            for case in question.cases
        ]

    @property
    def choices(self) -> list[str]:
        return [self._voice.word(words) for each in islice(self._waiting, 1) for words, _ in each.choices()]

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
        self._move_on(None)

    def split(self) -> None:
        """Asks the question for each player who wrote the name."""
        self._move_on(None, self._current().one_by_one())

    def undo(self) -> None:
        """Goes back one question, and takes its answer out of the rules."""
        if not self._earlier:
            raise refuse("event.nothing-to-undo")
        question, edits, raised = self._earlier[-1]
        self._rules.refresh()
        self._rules.change([edit.reversed() for edit in reversed(edits or ())])
        self._earlier.pop()
        for _ in range(raised):
            self._waiting.popleft()
        self._waiting.appendleft(question)

    def _current(self) -> Question:
        if not self._waiting:
            raise refuse("call.finished")
        return self._waiting[0]

    def _settle(self, answer: Answer) -> None:
        question = self._current()
        case = question.cases[0]
        try:
            self._rules.refresh()
            edits = edits_for(self._rules, question, answer)
            (entry,) = self._recheck(self._rules.trial(edits, case.entry.label), case.entry).entries
        except InputError as error:
            raise refuse("event.not-settled", cause=error.phrases[0]) from None
        for problem in entry.problems:
            if (not entry.is_deck and problem.severity == "error") or _is_left(case.problem, problem):
                raise refuse("event.not-settled", cause=problem.phrase)
        self._rules.change(edits)
        self._move_on(edits)

    def _move_on(self, edits: Sequence[Edit] | None, next_questions: Sequence[Question] = ()) -> None:
        self._earlier.append(_Step(self._current(), edits, len(next_questions)))
        self._waiting.popleft()
        self._waiting.extendleft(reversed(next_questions))
        if not self._waiting:
            self._refill()
            self._earlier[-1] = self._earlier[-1]._replace(raised=len(self._waiting))

    def _refill(self) -> None:
        """An answer can raise a new question, such as whether a ruled-in card is banned."""
        asked = {step.question.key for step in self._earlier}
        self._waiting.extend(each for each in questions(self.results.entries) if each.key not in asked)


def _is_left(asked: Problem, found: Problem) -> bool:
    """Whether the line that was asked about is still in doubt."""
    is_new_matter = found.code in _NEW_MATTERS and found.code != asked.code
    return (
        found.severity == "doubt"
        and (asked.cause_line or asked.lines[0]) in found.lines
        and not is_new_matter
    )
