"""Effect text to steps. A mistake is refused with its place and a suggestion."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from deckcheck.effects.steps import ALL, Criterion, Step, Verb, Vocabulary
from deckcheck.model import InputError, Phrase, say
from deckcheck.search import hint
from deckcheck.text import tidy, whole_number

DURATIONS = ("this turn", "until next turn", "permanently")
PLAYERS = ("me", "opponent", "both")
SIDES = {"my": "me", "enemy": "opponent", "any": "both"}
NAMED_TARGETS = ("self", "it", "attacker", "defender")

_MOST_CLAUSES = 20
_WORD = re.compile(r'(?:[^\s"]*"[^"]*")+\S*|\S+')
_SIGN = re.compile(r"\s*(<=|>=|!=|[<>:=])\s*")


def mistake(number: int, clause: str, cause: Phrase) -> InputError:
    return InputError(say("effect.at", n=number, clause=clause, cause=cause))


def clauses(text: str) -> list[str]:
    return [clause.strip() for clause in re.split("[;\n]", tidy(text)) if clause.strip()]


@lru_cache(maxsize=4096)
def parse(text: str, vocabulary: Vocabulary) -> tuple[Step, ...]:
    steps: list[Step] = []
    for number, clause in enumerate(clauses(text), 1):
        reader = _Clause(number, clause, vocabulary)
        step = reader.step()
        acted = any(each.verb != "if" and not each.cost for each in steps)
        if number > _MOST_CLAUSES:
            raise reader.fail("too-long", most=_MOST_CLAUSES)
        if step.cost and acted:
            raise reader.fail("cost-first")
        if step.verb == "if" and not acted and any(each.cost for each in steps):
            raise reader.fail("if-first")
        if step.target == "it" and not any(each.target or each.verb == "summon" for each in steps):
            raise reader.fail("no-it")
        steps.append(step)
    if steps and (steps[-1].verb == "if" or steps[-1].cost):
        raise reader.fail("nothing-follows")
    return tuple(steps)


class _Clause:
    def __init__(self, number: int, text: str, vocabulary: Vocabulary) -> None:
        self.number = number
        self.text = text
        self.vocabulary = vocabulary
        self.words: list[str] = _WORD.findall(_SIGN.sub(r"\1", text.replace("≦", "<=").replace("≧", ">=")))

    def fail(self, key: str, **values: object) -> InputError:
        return mistake(self.number, self.text, say(f"effect.{key}", **values))

    def expected(self, choices: Iterable[str]) -> InputError:
        if not self.words:
            return self.fail("ends-early", all=list(choices))
        return self.fail("unknown-word", word=self.words[0], hint=hint(self.words[0], choices))

    def take(self, choices: Iterable[str]) -> str:
        """Consumes the longest of the choices that comes next, if any does."""
        for choice in sorted(choices, key=len, reverse=True):
            size = choice.count(" ") + 1
            if " ".join(self.words[:size]).lower() == choice:
                del self.words[:size]
                return choice
        return ""

    def require(self, choices: Iterable[str]) -> str:
        found = self.take(choices)
        if not found:
            raise self.expected(choices)
        return found

    def amount(self, kind: str) -> int:
        if kind == "cards" and self.take(["all"]):
            return ALL
        word = self.words.pop(0) if self.words else ""
        value = whole_number(word)
        signed = word.startswith(("+", "-"))
        if not value or signed != (kind == "signed") or abs(value) > 99_999:
            raise self.fail("signed-number" if kind == "signed" else "number", word=word)
        return value

    def step(self) -> Step:
        verbs = self.vocabulary.verbs
        prefixes = ["if", "cost", *(["at end"] if self.vocabulary.end_phase else [])]
        prefix = self.take(prefixes)
        if prefix == "if":
            return self._finished(self._condition(), [])
        allowed = [name for name, verb in verbs.items() if verb.cost or prefix != "cost"]
        name = self.take(allowed)
        if not name:
            raise self.expected(allowed if prefix else [*allowed, *prefixes])
        verb = verbs[name]
        found: dict[str, Any] = {"who": verb.who, "cost": prefix == "cost", "later": prefix == "at end"}
        if verb.amount:
            found["amount"] = self.amount(verb.amount)
        if verb.words:
            words = [self.require(verb.words)]
            while verb.many and self.words and len(words) < 8:
                words.append(self.require(verb.words))
            found["words"] = tuple(words)
        if verb.target:
            found |= self._target()
        return self._options(Step(name, **found), verb)

    def _target(self) -> dict[str, Any]:
        if named := self.take(NAMED_TARGETS):
            return {"target": named}
        if not self.words or not (self.words[0].isdigit() or self.words[0].lower() == "all"):
            raise self.expected([*NAMED_TARGETS, "all", "1"])
        count = self.amount("cards")
        chosen = {"target": "all"} if count == ALL else {"target": "some", "count": count}
        return chosen | {"who": SIDES[self.require(SIDES)], "other": bool(self.take(["other"]))}

    def _options(self, step: Step, verb: Verb) -> Step:
        """The player, filters and duration, in any order."""
        may_filter = verb.filters or step.target in ("some", "all")
        players = PLAYERS if verb.who and not step.cost else ()
        durations = DURATIONS if verb.duration else ()
        while self.words:
            if who := self.take(players):
                step, players = replace(step, who=who), ()
            elif duration := self.take(durations):
                step, durations = replace(step, duration=duration), ()
            elif may_filter and _SIGN.search(self.words[0]):
                step = replace(step, filters=(*step.filters, self._filter(self.vocabulary.filters)))
            else:
                break
        if step.cost and step.target and step.target != "self" and step.who != "me":
            raise self.fail("cost-own")
        filters = [f"{field}:" for field in self.vocabulary.filters] if may_filter else []
        return self._finished(step, [*players, *durations, *filters])

    def _finished(self, step: Step, still_allowed: list[str]) -> Step:
        if self.words:
            raise self.expected([*still_allowed, ";"])
        return step

    def _filter(self, fields: Iterable[str]) -> Criterion:
        game = self.vocabulary.game
        word, sign, value = [*_SIGN.split(self.words[0], maxsplit=1), "", ""][:3]
        field = word.lower() if word.lower() in fields else game.choose(word, fields)
        if not field or not sign:
            self.words[0] = word
            raise self.fail("no-comparison", word=word) if field else self.expected(fields)
        self.words.pop(0)
        sign, stat = sign.replace("=", ":") if sign == "=" else sign, game.stats.get(field)
        if field != "name" and not (stat and stat.values):
            number = whole_number(value)
            if number is None:
                raise self.fail("number", word=value)
            return Criterion(field, sign, number=number)
        values = [each.strip('"') for each in value.split("|")]
        if sign not in (":", "!=") or not all(values):
            raise self.fail("no-value", word=field)
        for at, each in enumerate(values if stat else ()):
            choices = stat.values if stat else ()
            values[at] = game.choose(each, choices) or ""
            if not values[at]:
                raise self.fail("unknown-word", word=each, hint=hint(each, choices))
        return Criterion(field, sign, tuple(values))

    def _condition(self) -> Step:
        vocabulary = self.vocabulary
        who = SIDES[self.take(["my", "enemy"]) or "my"]
        if state := self.take(vocabulary.states):
            return Step("if", who=who, words=(state, ""))
        if not self.words or not _SIGN.search(self.words[0]):
            raise self.expected(
                [*vocabulary.states, *(f"{each}>=1" for each in vocabulary.quantities if each != "type")]
            )
        test = self._filter(vocabulary.quantities)
        filters = []
        while self.words and test.field in ("field", "settings", "discard"):
            filters.append(self._filter(vocabulary.filters))
        return Step(
            "if", test.number, who, filters=tuple(filters), words=(test.field, test.sign, *test.values)
        )
