"""Effect text to steps: the clauses in order, and the branches that some of them open."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from deckcheck.effects import keywords as kw
from deckcheck.effects.arguments import read_step
from deckcheck.effects.clauses import CLOSE, OPEN, Clause, mistake, pieces
from deckcheck.effects.keywords import Word
from deckcheck.effects.quantities import QuantityReader
from deckcheck.effects.steps import AT_END, CHOOSE, IF, MAY, ONE, WHEN, Condition, Place, Step, Steps
from deckcheck.effects.vocabulary import Vocabulary
from deckcheck.model import InputError, say

_MOST_CLAUSES = 20
_LONGEST_CLAUSE = 2000  # characters
_DEEPEST = 25  # branches within branches


@lru_cache(maxsize=4096)
def parse(text: str, vocabulary: Vocabulary, automatic: bool = False) -> Steps:
    """In an automatic effect, each `when` starts an ability of its own."""
    return _Parser(text, vocabulary, automatic).effect()


class _Parser:
    def __init__(self, text: str, vocabulary: Vocabulary, automatic: bool) -> None:
        self.pieces = pieces(text)
        self.vocabulary = vocabulary
        self.automatic = automatic
        self.place = Place(1, text[:100])
        self.depth = 0

    def fail(self, key: str, /, **values: object) -> InputError:
        return mistake(self.place, say(key, **values))

    def word(self, name: str) -> Word:
        return self.vocabulary.verb[name].word

    @property
    def clause(self) -> Clause | None:
        """The clause to read next, unless a bracket or the end comes first."""
        while self.pieces and isinstance(first := self.pieces[0], Clause):
            self.place = first.place
            if not first.is_read or not first.at:
                return first
            del self.pieces[0]
        return None

    def effect(self) -> Steps:
        for piece in self.pieces:
            if isinstance(piece, Clause) and (
                piece.place.number > _MOST_CLAUSES or len(piece.text) > _LONGEST_CLAUSE
            ):
                raise piece.fail("effect.too-long", most=_MOST_CLAUSES)
        steps = self.sequence() if self.pieces else ()
        self._expect_end()
        if self.pieces:
            raise self.fail("effect.brackets")
        return steps

    def _expect_end(self) -> None:
        if clause := self.clause:
            raise self.fail("effect.stray-or" if clause.sees([kw.OR]) else "effect.stray-otherwise")

    def sequence(self, *, ends_at_trigger: bool = False) -> Steps:
        """Steps up to the end, a closing bracket, `or` or `otherwise`."""
        self.depth += 1
        if self.depth > _DEEPEST:
            raise self.fail("effect.too-long", most=_MOST_CLAUSES)
        steps: list[Step] = []
        while (clause := self.clause) or self.pieces[:1] == [OPEN]:
            if clause and (
                clause.sees([kw.OR, kw.OTHERWISE])
                or (steps and ends_at_trigger and self._sees_trigger(clause))
            ):
                break
            steps += self.part()
        if not steps and clause and not clause.at:
            self._expect_end()
        if all(step.cost for step in steps):
            raise self.fail("effect.nothing-follows")
        self.depth -= 1
        return tuple(steps)

    def _sees_trigger(self, clause: Clause) -> bool:
        start = clause.at
        found = clause.has(self.word(WHEN)) or QuantityReader(clause, self.vocabulary).trigger(
            announced=False
        )
        clause.at = start
        return bool(found)

    def part(self) -> Steps:
        clause = self.clause
        if clause is None:
            return self._bracketed()
        reader, place = QuantityReader(clause, self.vocabulary), clause.place
        if trigger := reader.trigger(announced=clause.has(self.word(WHEN))):
            duration = clause.take(kw.DURATIONS)
            reader.skip_colon()
            body = self.sequence(ends_at_trigger=True)
            return (self._opening(WHEN, place, trigger=trigger, duration=duration, branches=(body,)),)
        if conditions := tuple(self._conditions()):
            return (self._opening(IF, place, conditions=conditions, branches=self._two_ways()),)
        if clause.has(self.word(AT_END)):
            reader.skip_colon()
            return (self._opening(AT_END, place, branches=(self._delayed(),)),)
        start = clause.at
        by = clause.take(kw.PLAYERS[1:2])
        if name := clause.take([self.word(MAY), self.word(CHOOSE)]):
            reader.skip_colon()
            branches = self._two_ways() if name == MAY else self._alternatives()
            return (self._opening(name, place, by=by, count=ONE, branches=branches),)
        clause.at = start
        return (self._step(clause),)

    def _opening(self, name: str, place: Place, **values: object) -> Step:
        return replace(Step(self.vocabulary.verb[name], place=place), **values)  # type: ignore[arg-type]

    def _bracketed(self) -> Steps:
        if self.pieces[:1] != [OPEN]:
            raise self.fail("effect.nothing-follows")
        del self.pieces[0]
        steps = self.sequence()
        self._expect_end()
        if self.pieces[:1] != [CLOSE]:
            raise self.fail("effect.brackets")
        del self.pieces[0]
        return steps

    def _delayed(self) -> Steps:
        """One step, or several in brackets."""
        clause = self.clause
        return (self._step(clause),) if clause else self._bracketed()

    def _conditions(self) -> Iterator[Condition]:
        """Conditions in a row must all hold."""
        while (clause := self.clause) and (condition := self._condition(clause)):
            yield condition

    def _condition(self, clause: Clause) -> Condition | None:
        reader, start = QuantityReader(clause, self.vocabulary), clause.at
        if clause.has(self.word(IF)):
            reader.skip_colon()
            condition = reader.condition()
            if not clause.has(kw.THEN) and not clause.is_read:
                counted = condition.quantity.measure.counts is not None
                raise clause.expected([*(reader.filter_hints if counted else ()), ";"])
            return condition
        if any(ending in clause.rest for ending in kw.THEN.japanese):  # 表なら
            try:
                condition = reader.condition()
                if clause.has(kw.THEN):
                    return condition
            except InputError:
                pass  # the ending is part of a name, or the step's own error will say more
        clause.at = start
        return None

    def _two_ways(self) -> tuple[Steps, Steps]:
        taken = self.sequence(ends_at_trigger=self.automatic)
        clause = self.clause
        if not clause or not clause.has(kw.OTHERWISE):
            return taken, ()
        QuantityReader(clause, self.vocabulary).skip_colon()
        return taken, self.sequence(ends_at_trigger=self.automatic)

    def _alternatives(self) -> tuple[Steps, ...]:
        branches = [self.sequence(ends_at_trigger=self.automatic)]
        while (clause := self.clause) and clause.has(kw.OR):
            QuantityReader(clause, self.vocabulary).skip_colon()
            branches.append(self.sequence(ends_at_trigger=self.automatic))
        if len(branches) < 2:
            raise self.fail("effect.one-alternative")
        return tuple(branches)

    def _step(self, clause: Clause) -> Step:
        cost = clause.has(kw.COST)
        QuantityReader(clause, self.vocabulary).skip_colon()
        openers = [] if cost else [kw.COST, *map(self.word, (IF, MAY, CHOOSE, WHEN, AT_END))]
        step = read_step(clause, self.vocabulary, cost=cost, openers=openers)
        clause.at = len(clause.text)
        return step
