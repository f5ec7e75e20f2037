"""Reading one step: its verb, then its arguments in any order."""

import re
from dataclasses import replace
from typing import Any

from deckcheck.effects import keywords as kw
from deckcheck.effects.clauses import Clause
from deckcheck.effects.filters import Criterion, Filter
from deckcheck.effects.keywords import Word
from deckcheck.effects.quantities import QuantityReader, game_word
from deckcheck.effects.steps import ALL, NO_AMOUNT, ONE, Amount, Quantity, Step
from deckcheck.effects.vocabulary import PORTION, SIGNED, Use, Verb, Vocabulary
from deckcheck.model import InputError, Label

_SIGN = re.compile(r"[+-](?![0-9])")
_LONGEST_FREE_ORDER = 100  # characters


def read_step(clause: Clause, vocabulary: Vocabulary, *, cost: bool, openers: list[Word]) -> Step:
    """Japanese may also put the verb later, as in `相手のキャラ1体を破壊する`."""
    verbs = [each for each in vocabulary.verbs if each.use != Use.BRANCH and (each.payable or not cost)]
    text = clause.rest
    tries = [(verb, text[length:]) for verb, start, length in _mentions(text, verbs) if start == 0]
    tries = tries[:1]
    if not text.isascii() and len(text) <= _LONGEST_FREE_ORDER:
        tries += [
            (verb, f"{text[:start]} {text[start + length :]}")
            for verb, start, length in _mentions(text, verbs)
            if start
        ]
    mistakes = []
    for verb, arguments in tries:
        try:
            return _StepReader(Clause(arguments, clause.place), vocabulary, verb, cost).read()
        except InputError as error:
            mistakes.append(error)
    raise mistakes[0] if mistakes else clause.expected([*(verb.word for verb in verbs), *openers])


def _mentions(text: str, verbs: list[Verb[Any]]) -> list[tuple[Verb[Any], int, int]]:
    """Each verb that the text holds, with where it starts and its length. The longest come first."""
    lowered = text.lower()
    found = [
        (verb, match.start(), len(match[0]))
        for verb in verbs
        for spelling in (*verb.word.english, *verb.word.japanese)
        if spelling.lower() in lowered
        for match in re.finditer(rf"(?<![a-z]){re.escape(spelling)}(?![a-z])|{_kana(spelling)}", text, re.I)
    ]
    return sorted(found, key=lambda each: (-each[2], -each[1]))


def _kana(spelling: str) -> str:
    """A pattern for a Japanese spelling, which needs no space around it."""
    return "(?!)" if spelling.isascii() else re.escape(spelling)


class _StepReader:
    def __init__(self, clause: Clause, vocabulary: Vocabulary, verb: Verb[Any], cost: bool) -> None:
        self.clause, self.vocabulary, self.verb, self.takes = clause, vocabulary, verb, verb.takes
        self.reader = QuantityReader(clause, vocabulary)
        self.step = Step(verb, cost=cost, place=clause.place)
        self.criteria: tuple[Criterion, ...] = ()
        self.selects = self.takes.target or bool(self.takes.zones)

    def read(self) -> Step:
        readers = (
            self._word, self._duration, self._chooser, self._zone, self._filter, self._number, self._derived,
            self._scale, self._named, self._who, self._narrowing,
        )  # fmt: skip
        while any(reader() for reader in readers):
            pass
        if not self.clause.is_read:
            raise self._stray()
        return self._completed()

    def _set(self, **values: Any) -> bool:
        self.step = replace(self.step, **values)
        return True

    def _word(self) -> bool:
        words = self.step.words
        found = len(words) < self.takes.most_words and self.clause.take(self.takes.words)
        return bool(found) and self._set(words=(*words, found))

    def _duration(self) -> bool:
        found = self.takes.duration and not self.step.duration and self.clause.take(kw.DURATIONS)
        return bool(found) and self._set(duration=found)

    def _chooser(self) -> bool:
        found = self._may_be_chosen and not self.step.by and self.clause.take(kw.CHOOSERS)
        return bool(found) and self._set(by=found)

    @property
    def _may_be_chosen(self) -> bool:
        return self.selects or self.verb.use == Use.MOVE

    @property
    def _zones(self) -> list[Word]:
        zones = set(self.takes.zones) & set(self.vocabulary.zones)
        return [each for each in kw.ZONES if each.meaning in zones]

    def _zone(self) -> bool:
        if self.step.zone:
            return False
        if kw.THEM in self.takes.zones and self.step.count is None and self.clause.has(kw.REST):
            return self._set(zone=kw.THEM, count=Amount(ALL))
        # 手札を1枚捨てる
        bare = [each._replace(english=(), japanese=(each.japanese[0][:-2],)) for each in self._zones]
        found = self.clause.take([*self._zones, *bare])
        return bool(found) and self._set(zone=found)

    def _filter(self) -> bool:
        found = self.reader.criteria() if self.selects or self.takes.filter else ()
        self.criteria += found
        return bool(found)

    @property
    def _lacks_amount(self) -> bool:
        return bool(self.takes.amount) and self.step.amount is NO_AMOUNT

    @property
    def _lacks_count(self) -> bool:
        return (self.selects or self.verb.by_chance) and self.step.count is None and not self.step.target

    def _number(self) -> bool:
        clause, start = self.clause, self.clause.at
        if self._lacks_count and not self.verb.by_chance and clause.has(kw.EVERY):
            return self._set(count=Amount(ALL))
        if self._lacks_amount and self.takes.amount == PORTION and clause.has(kw.EVERY):
            return self._set(amount=Amount(ALL))
        if not (self._lacks_amount or self._lacks_count) or not (number := clause.number()):
            return False
        value, signed = number
        is_count = clause.rest.startswith(("体", "枚")) or (self.takes.amount == SIGNED and not signed)
        if self._lacks_amount and not (is_count and self._lacks_count):
            if signed != (self.takes.amount == SIGNED) or not (value or self.verb.name == "set"):
                clause.at = start
                raise self._bad_number()
            return self._set(amount=Amount(value))
        if signed or not value:
            clause.at = start
            raise clause.fail("effect.number", word=clause.next_word)
        return self._set(count=Amount(value))

    def _bad_number(self) -> InputError:
        word = self.clause.next_word
        if self.takes.amount == SIGNED:
            return self.clause.fail("effect.signed-number")
        return self.clause.fail("effect.number", word=word) if word else self.clause.fail("effect.no-number")

    def _derived(self) -> bool:
        """A quantity in the place of a number, as in `damage attacker's atk` and `draw done`."""
        clause, start = self.clause, self.clause.at
        if not (self._lacks_amount or self._lacks_count):
            return False
        sign = clause.match(_SIGN) if self._lacks_amount and self.takes.amount == SIGNED else None
        half = clause.has(kw.HALF)
        unsigned = self._lacks_amount and self.takes.amount == SIGNED and not sign
        quantity = None if unsigned else self.reader.quantity()
        if quantity and self._is_zone(quantity):
            quantity = None
        if not quantity:
            clause.at = start
            return False
        amount = Amount(-1 if sign and sign[0] == "-" else 1, quantity, half)
        return self._set(amount=amount) if self._lacks_amount else self._set(count=amount)

    def _is_zone(self, quantity: Quantity) -> bool:
        """In `相手の手札を1枚捨てる` the hand is where the card comes from, and not how many."""
        return bool(self.takes.zones) and quantity.measure.of_player and not self.clause.text.isascii()

    def _scale(self) -> bool:
        field = "amount" if self.takes.amount else "count"
        amount: Amount | None = getattr(self.step, field)
        clause = self.clause
        if amount is None or amount is NO_AMOUNT or self.verb.by_chance or self.verb.use == Use.MOVE:
            return False
        if not amount.per and clause.has(kw.PER):
            return self._set(**{field: replace(amount, per=self.reader.required_quantity())})
        if amount.per and not amount.half and clause.has(kw.HALF):
            return self._set(**{field: replace(amount, half=True)})
        if amount.per and clause.has(kw.MOST):
            most = clause.number()
            if not most or not most[0]:
                raise clause.fail("effect.number", word=clause.next_word)
            return self._set(**{field: replace(amount, most=abs(most[0]))})
        return False

    @property
    def _names(self) -> list[Word]:
        if self.takes.zones:
            return [*self.vocabulary.targets[:2], kw.THAT_CARD]
        if self.takes.filter:
            return list(self.vocabulary.targets[:1])
        return list(self.vocabulary.targets) if self.takes.target else []

    def _named(self) -> bool:
        found = not self.step.target and self.step.count is None and self.clause.take(self._names)
        return bool(found) and self._set(target=found)

    @property
    def _whos(self) -> tuple[Word, ...]:
        if self.takes.target:
            return kw.SIDES
        return kw.PLAYERS if self.takes.who else ()

    def _who(self) -> bool:
        found = not self.step.who and not self.step.target and self.clause.take(self._whos)
        return bool(found) and self._set(who=found)

    def _narrowing(self) -> bool:
        clause, step = self.clause, self.step
        if self.selects and not step.up_to and clause.has(kw.UP_TO):
            return self._set(up_to=True)
        if self.takes.target and not step.other and clause.has(kw.OTHER):
            return self._set(other=True)
        if self.takes.target and not step.extreme and (extreme := clause.take(kw.EXTREMES)):
            stats = [each.word for each in self.vocabulary.measures if each.of_card and not each.is_flag]
            if not (stat := clause.take(stats)):
                raise clause.expected(stats)
            return self._set(extreme=(extreme, stat))
        return False

    def _stray(self) -> InputError:
        """Offers what is still missing, or else what may still follow."""
        clause, step, takes = self.clause, self.step, self.takes
        fields = [game_word(self.vocabulary.game, field) for field in self.vocabulary.filters]
        if (self.selects or takes.filter) and (field := clause.sees(fields)):
            return clause.fail("effect.no-comparison", word=game_word(self.vocabulary.game, field).label)
        if missing := self._missing():
            return missing
        choices: list[Word | Label | str] = []
        choices += takes.words if len(step.words) < takes.most_words else ()
        choices += self._whos if not step.who and not step.target else ()
        choices += self._zones if not step.zone and len(self._zones) > 1 else ()
        choices += kw.DURATIONS if takes.duration and not step.duration else ()
        choices += [kw.PER] if takes.amount and not step.amount.per else []
        if (self.selects and not step.target) or takes.filter:
            choices += [*self.reader.filter_hints, *([kw.OTHER] * takes.target), *kw.CHOOSERS[: self.selects]]
        return clause.expected([*choices, ";"])

    def _missing(self) -> InputError | None:
        clause, step, takes = self.clause, self.step, self.takes
        if len(step.words) < takes.least_words and takes.words:
            return clause.expected(takes.words)
        if self._lacks_amount and takes.amount != PORTION:
            return self._bad_number()
        if self.selects and self._lacks_count:
            return clause.expected([*self._names, kw.EVERY, "1"]) if takes.target else self._bad_number()
        if takes.target and not step.target and not step.who:
            return clause.expected(kw.SIDES)
        return None

    def _completed(self) -> Step:
        """With the usual value for all that was left unsaid."""
        if missing := self._missing():
            raise missing
        step, takes = self.step, self.takes
        if step.amount is NO_AMOUNT:
            self._set(amount=Amount(ALL) if takes.amount else ONE)
        if takes.zones and step.target:
            self._set(zone=step.zone or kw.LYING, count=Amount(ALL))
        elif takes.zones:
            self._set(zone=step.zone or takes.zones[0])
        if step.count is None and (self.verb.by_chance or self.verb.use == Use.MOVE):
            self._set(count=ONE)
        is_given = step.target or self.step.zone in (kw.TOP, kw.THEM)
        of_any_kind = self.verb.use != Use.BRING and (takes.any_kind or is_given or not takes.zones)
        if self.criteria or not of_any_kind:
            self._set(filter=Filter(self.criteria, "" if of_any_kind else self.vocabulary.kind))
        return replace(self.step, who=step.who or takes.who)
