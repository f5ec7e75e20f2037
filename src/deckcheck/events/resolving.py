"""The organizer settles an event's doubts, one question at a time."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from deckcheck.decklist.grammar.clean import mention_line
from deckcheck.decklist.grammar.message import Grammar
from deckcheck.decklist.lines import Count, Mention, Role
from deckcheck.events.answers import Answers
from deckcheck.events.entries import Entry, EventResults
from deckcheck.events.rulings import Answer, Question, edits_for, questions
from deckcheck.events.toml_text import Edit
from deckcheck.legality import HouseRules, RulesFile
from deckcheck.messages import Voice
from deckcheck.model import Card, InputError, Problem, refuse, say
from deckcheck.search import Shelf
from deckcheck.search.uncatalogued import uncatalogued_card
from deckcheck.text import fold, shorten, tidy

R = TypeVar("R", bound=EventResults)

_MOST_TRIED = 5  # of the players who wrote one name
_MOST_LINES = 80  # on either side of a doubt
# Doubts that an answer may bring up about its own line, and that are asked next.
_NEW_MATTERS = ("unconfirmed-card", "stated-total", "ambiguous-gear")


class _Step(NamedTuple):
    """A question that was left behind, with all that going back to it takes."""

    question: Question
    edits: Sequence[Edit] | None  # None if it was not answered
    raised: int  # the questions that came to the front in its place


class ListLine(NamedTuple):
    number: int
    text: str
    is_marked: bool


class Resolving(Generic[R]):
    """Offers `choices` for each `question` until that is None. The answers gather in `rules` and `event_file`."""

    def __init__(
        self,
        results: R,
        answers: Answers,
        check_all: Callable[[], R],
        check_some: Callable[[RulesFile, Sequence[Entry]], Sequence[Entry]],
        shelf: Shelf,
        voice: Voice,
    ) -> None:
        self._checked = answers.texts, results
        self._answers = answers
        self._check_all = check_all
        self._check_some = check_some
        self._shelf = shelf
        self._shapes = Grammar(shelf, HouseRules(shelf.game), practice=True).shapes
        self._voice = voice
        self._waiting: deque[Question] = deque()
        self._earlier: list[_Step] = []
        self._writers: dict[str, list[Entry]] = {}  # by folded name, the players who wrote it
        self.outcome: list[str] = []  # of the last answer: its players' verdicts, and any name that it taught
        self._refill()
        if self._waiting:
            answers.require_writable()

    @property
    def rules(self) -> str:
        return self._answers.texts[0]

    @property
    def event_file(self) -> str | None:
        return self._answers.texts[1]

    @property
    def answers(self) -> int:
        return sum(step.edits is not None for step in self._earlier)

    @property
    def results(self) -> R:
        """The event under the answers so far, and under whatever else was saved in the rules file."""
        self._answers.refresh()
        if self._checked[0] != self._answers.texts:
            self._checked = self._answers.texts, self._check_all()
        return self._checked[1]

    @property
    def place(self) -> tuple[int, int]:
        """This question's number, and how many are known so far."""
        return len(self._earlier) + 1, len(self._earlier) + len(self._waiting)

    @property
    def question(self) -> str | None:
        if not self._waiting:
            return None
        question = self._current()
        return self._voice.word(say("event.names") if question.parts else question.cases[0].problem.phrase)

    @property
    def player(self) -> str:
        """Whose list the question is about, or the first of them."""
        return self._current().cases[0].entry.label

    @property
    def lines(self) -> list[ListLine]:
        """That player's whole list. Of a very long one, only the part around the doubt."""
        case = self._current().cases[0]
        marked = case.marked_lines
        return [
            ListLine(number, shorten(text.strip(), 200), number in marked)
            for number, text in case.report.shown.items()
            if text.strip() and abs(number - case.line) <= _MOST_LINES
        ]

    @property
    def names(self) -> list[str]:
        """Where the question is about many names at once, each of them. Those close to a banned name come first."""
        names = []
        for each in self._current().parts if self._waiting else ():
            kind = self._shelf.game.label(each.kind) if each.kind else say("event.any-kind")
            name = say("event.name-of", name=each.name, kind=kind, n=len({case.entry for case in each.cases}))
            names.append(
                self._voice.word(say("event.name-near", name=name, other=each.near) if each.near else name)
            )
        return names

    @property
    def proposal(self) -> str | None:
        """What `accept` would take, with the verdict that it gives."""
        question = self._current()
        if not (proposal := question.proposal()):
            return None
        if question.parts:
            return self._voice.word(proposal[0])
        try:
            entry = self._tried(question, proposal[1])[1][0]
        except InputError:
            return None
        return self._voice("event.proposal", what=proposal[0], verdict=say(f"deck.{entry.verdict}"))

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
        if self._current().parts:
            self.accept()
        else:
            self._settle(answers[index])

    def accept(self, but: Sequence[int] = ()) -> None:
        """Takes the proposal. Of many `names`, those at the places `but` and the marked ones are asked about next."""
        question = self._current()
        if not (proposal := question.proposal()):
            raise refuse("event.no-proposal")
        if any(at not in range(len(question.parts)) for at in but):
            raise refuse("event.no-such-choice")
        apart = [each for at, each in enumerate(question.parts) if each.near or at in but]
        rest = [each for at, each in enumerate(question.parts) if not each.near and at not in but]
        self._settle(Answer(confirm=rest) if question.parts else proposal[1], apart)

    def answer(self, text: str) -> None:
        """Answers with a card, or with the lines that are meant, as in `2 C023; 1 C040`."""
        question, shelf, game = self._about_a_line(), self._shelf, self._shelf.game
        text = self._with_its_card(question, text)
        cards = shelf.numbered(text) or [card for card in [game.numbered(text)] if card]
        is_plain_name = not re.search("[0-9０-９;；]", text) and not shelf.named(text)
        if not cards and game.trust_headings and is_plain_name:
            cards = [uncatalogued_card(game, text)]
        if len(cards) == 1 and question.cases[0].item:
            self._settle(question.as_card(cards[0]))
        else:
            self._settle(Answer(self._card_lines(text)))

    def _with_its_card(self, question: Question, text: str) -> str:
        """A count alone is for the card in question."""
        case, shape = question.cases[0], self._shapes.read(tidy(text))
        if shape.role is not Role.COUNT or self._shelf.numbered(text):
            return text
        numbers = self._shapes.finder.numbers(tidy(case.report.shown[case.line]))
        cards = [item.mention for item in case.items] or [Mention("", numbered=each.card) for each in numbers]
        if len(cards) != 1:
            raise refuse("event.not-settled", cause=say("event.count-of-what"))
        return mention_line(self._shelf.game, replace(cards[0], count=Count(shape.count), heading=None), None)

    def _card_lines(self, text: str) -> list[str]:
        """Only `ignore` may leave a line without cards."""
        lines = [line.strip() for line in re.split("[;；]", text) if line.strip()]
        if not any(self._shapes.read(tidy(line)).role in (Role.CARD, Role.HEADING) for line in lines):
            raise refuse("event.not-settled", cause=say("event.no-card-typed", example=self.example))
        return lines

    def ignore(self) -> None:
        """Rules that the line means nothing."""
        self._about_a_line()
        self._settle(Answer([]))

    def skip(self) -> None:
        self._move_on(None)

    def split(self) -> None:
        """Asks the question for each player who wrote the name, or for each of many names."""
        self._move_on(None, self._current().one_by_one())

    def undo(self) -> None:
        """Goes back one question, and takes its answer out of the rules."""
        if not self._earlier:
            raise refuse("event.nothing-to-undo")
        question, edits, raised = self._earlier[-1]
        self.outcome = []
        self._answers.refresh()
        self._answers.change([edit.reversed() for edit in reversed(edits or ())])
        self._earlier.pop()
        for _ in range(raised):
            self._waiting.popleft()
        self._waiting.appendleft(question)

    def _about_a_line(self) -> Question:
        if self._current().parts:
            raise refuse("event.no-such-choice")
        return self._current()

    def _current(self) -> Question:
        if not self._waiting:
            raise refuse("call.finished")
        return self._waiting[0]

    def _tried(self, question: Question, answer: Answer) -> tuple[list[Edit], Sequence[Entry]]:
        """The answer's edits, and the entries that they give the question's players."""
        players = list(dict.fromkeys(case.entry for case in question.cases))
        try:
            self._answers.refresh()
            edits = edits_for(self._answers, question, answer)
            if answer.alias and self._changes_others(question, edits):
                edits = edits_for(self._answers, question, answer, for_good=False)
            entries = self._checked_under(edits, players[:_MOST_TRIED])
        except InputError as error:
            raise refuse("event.not-settled", cause=error.phrases[0]) from None
        for problem in () if question.parts or answer.is_whole else entries[0].problems:
            is_unreadable = not entries[0].is_deck and problem.severity == "error"
            if is_unreadable or _is_left(question.cases[0].problem, problem):
                raise refuse("event.not-settled", cause=problem.phrase)
        return edits, entries

    def _checked_under(self, edits: Sequence[Edit], players: Sequence[Entry]) -> Sequence[Entry]:
        return self._check_some(self._answers.trial(edits, [each.label for each in players]), players)

    def _changes_others(self, question: Question, edits: Sequence[Edit]) -> bool:
        """Whether an alias would be untrue of a list that was not asked about, in which that name means more."""
        asked = {(case.entry, case.line) for case in question.cases}
        name = fold(question.name)
        return any(
            item.card and not _is_card(item.card, edits[0].new)
            for entry in self._writers.get(name, ())
            for line in (entry.report.lines if entry.report else ())
            for item in line.items
            if (entry, line.number) not in asked and fold(item.mention.name) == name
        )

    def _settle(self, answer: Answer, next_questions: Sequence[Question] = ()) -> None:
        edits, entries = self._tried(self._current(), answer)
        self._answers.change(edits)
        self._move_on(edits, next_questions)
        aliases = [edit for edit in edits if edit.keys[0] == "aliases"]
        said = [say("event.now-an-alias", name=edit.keys[1], card=edit.new) for edit in aliases]
        said += [
            say("event.outcome", player=each.label, verdict=say(f"deck.{each.verdict}")) for each in entries
        ]
        self.outcome = list(map(self._voice.word, said))

    def _move_on(self, edits: Sequence[Edit] | None, next_questions: Sequence[Question] = ()) -> None:
        self.outcome = []
        self._earlier.append(_Step(self._current(), edits, len(next_questions)))
        self._waiting.popleft()
        self._waiting.extendleft(reversed(next_questions))
        if not self._waiting:
            self._refill()
            self._earlier[-1] = self._earlier[-1]._replace(raised=len(self._waiting))

    def _refill(self) -> None:
        """An answer can raise a new question, such as whether a ruled-in card is banned."""
        asked = {each.key for step in self._earlier for each in (step.question, *step.question.parts)}
        entries, self._writers = self.results.entries, {}
        self._waiting.extend(questions(entries, asked))
        for entry in entries if self._waiting else ():
            lines = entry.report.lines if entry.report else ()
            for name in {fold(item.mention.name) for line in lines for item in line.items}:
                self._writers.setdefault(name, []).append(entry)


def _is_card(card: Card, ref: str) -> bool:
    return fold(card.ref) == fold(ref)


def _is_left(asked: Problem, found: Problem) -> bool:
    """Whether the line that was asked about is still in doubt."""
    is_new_matter = found.code in _NEW_MATTERS and found.code != asked.code
    return found.severity == "doubt" and asked.lines[0] in found.lines and not is_new_matter
