"""What an effect does, in words."""

from collections.abc import Sequence
from itertools import pairwise

from deckcheck.effects import keywords as kw
from deckcheck.effects.filters import KIND, NAME, Criterion, Filter
from deckcheck.effects.sameness import is_a_repeat, reads_as_a_cost
from deckcheck.effects.steps import (
    AT_END,
    CHOOSE,
    IF,
    LARGEST,
    MAY,
    Amount,
    Condition,
    Quantity,
    Step,
    Steps,
    Trigger,
)
from deckcheck.effects.vocabulary import SIGNED, Vocabulary
from deckcheck.messages import has_wording
from deckcheck.model import Phrase, say

# The endings of a verb's further templates, for its usual zone, for another player, for "all" and with its words.
VARIANTS = ("-usual", "-usual-other", "-all-other", "-all", "-other", "-words")
_SIGNS = {"<=": "at-most", ">=": "at-least", "<": "under", ">": "over", ":": "exactly", "!=": "not"}


def _said(area: str, word: str, /, **values: object) -> Phrase:
    return say(f"effect.{area}-{word.replace(' ', '-')}", **values)


def describe(steps: Steps, vocabulary: Vocabulary, *, standing: bool = False) -> Phrase:
    """A standing effect is always on, so it has no duration."""
    return say("effect.sentences", all=Wording(vocabulary).sentences(steps, standing))


class Wording:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.game = vocabulary.game

    def sentences(self, steps: Steps, standing: bool = False) -> list[Phrase]:
        """Steps that each stand by themselves. They are worded so that they read back as the same."""
        found = []
        for before, step in zip((None, *steps), steps, strict=False):
            if before and not before.cost and reads_as_a_cost(before):
                found.append(say("effect.then"))
            found += self._sentences_of(step, standing, before)
        return found

    def _sentences_of(self, step: Step, standing: bool, before: Step | None) -> list[Phrase]:
        name, by = step.verb.name, "-other" * (step.by == kw.OPPONENT)
        if not step.branches:
            what = self.deed(step, standing)
            return [say("effect.plain", what=say("effect.as-cost", what=what) if step.cost else what)]
        taken = [branch for branch in step.branches if branch]
        first, *others = (
            self._branch(step, branch, standing and name == IF, is_last=at == len(taken) and name != CHOOSE)
            for at, branch in enumerate(taken, 1)
        )
        if name == CHOOSE:
            numbered = [
                say("effect.alternative", n=at, all=each) for at, each in enumerate((first, *others), 1)
            ]
            return [say(step.verb.says + by), *numbered]
        if step.trigger:
            lasting = "" if standing else _said("lasts", step.duration or kw.THIS_TURN)
            return [say(step.verb.says, what=self._trigger(step.trigger), duration=lasting), *first]
        key = "effect.at-every-end" if standing and name == AT_END else step.verb.says + by
        opening = self._conditions(step.conditions) or [say(key)]
        if before and name == IF and is_a_repeat(before, taken[0][0]):
            opening.append(say("effect.also"))
        otherwise = say("effect.if-not-so" if name == MAY else "effect.otherwise")
        return [*opening, *first, *([otherwise, *others[0]] if others else [])]

    def _branch(self, owner: Step, steps: Steps, standing: bool, *, is_last: bool) -> list[Phrase]:
        """A sentence ends a branch unless a word joins the next to it. Where no word will do, there are brackets."""
        is_simple = not any(step.branches for step in (steps[:-1] if is_last else steps))
        link = "also" if standing else "then"
        if owner.verb.name == MAY and len(steps) > 1:
            link, is_simple = "if-so", is_simple and len(steps) == 2 and steps[0].cost
        if not is_simple:
            return [say("effect.bracketed", all=self.sentences(steps, standing))]
        found = self._sentences_of(steps[0], standing, None)
        for before, step in pairwise(steps):
            found += [say(f"effect.{link}"), *self._sentences_of(step, standing, before)]
        return found

    def deed(
        self, step: Step, standing: bool = False, subject: object = None, whose: object = None
    ) -> Phrase:
        """One step without a full stop. `subject` and `whose` name whom it was really done to."""
        verb, amount = step.verb, step.count if step.zone and step.count else step.amount
        is_for_other = step.who not in ("", kw.ME) and not step.takes_known_cards
        endings = {
            "-usual" + "-other" * is_for_other: self._is_usual(step),
            "-all-other": step.amount.is_all and is_for_other,
            "-all": step.amount.is_all,
            "-other": is_for_other,
            "-words": bool(step.words),
        }
        variants = [verb.says + ending for ending, applies in endings.items() if applies]
        key = next(filter(has_wording, variants), verb.says)
        timed = verb.takes.duration and not standing
        what = say(
            key,
            n=self._figure(step.amount, signed=verb.takes.amount == SIGNED),
            times=step.count.number if step.count else 1,
            cards=self._number_of_cards(amount),
            selection=self._selection(step) if step.zone else "",
            subject=subject or self._subject(step),
            whose=whose or _said("whose", step.who or kw.ME),
            which=self.which(step.filter),
            words=[self._word(word) for word in step.words],
            duration=_said("lasts", step.duration or kw.THIS_TURN) if timed else "",
        )
        if step.by and step.chooses:
            what = _said("by", step.by, what=what)
        derived = next((each for each in (step.amount, step.count) if each and each.per), None)
        return say("effect.with-x", what=what, x=self._derived(derived)) if derived else what

    def _is_usual(self, step: Step) -> bool:
        takes, narrowed = step.verb.takes, step.filter
        is_narrower = (
            step.target or step.up_to or narrowed.names_a_kind or (takes.any_kind and narrowed.criteria)
        )
        return (step.zone,) == takes.zones[:1] and not is_narrower

    def _word(self, word: str) -> object:
        return _said("word", word) if has_wording(_said("word", word).key) else self.game.label(word)

    def _figure(self, amount: Amount, *, signed: bool) -> object:
        if amount.is_all and not signed:
            return say("effect.all")
        sign = "-" if amount.number < 0 else "+" * signed
        return f"{sign}{'X' if amount.per else abs(amount.number)}"

    def _number_of_cards(self, amount: Amount) -> Phrase:
        if amount.is_all:
            return say("effect.every-card")
        return say("effect.x-cards") if amount.per else say("deck.cards", n=amount.number)

    def _derived(self, amount: Amount) -> Phrase:
        assert amount.per
        what = self._quantity(amount.per)
        if abs(amount.number) != 1:
            what = say("effect.times", n=abs(amount.number), what=what)
        if amount.half:
            what = say("effect.half", what=what)
        return what if amount.most == LARGEST else say("effect.capped", what=what, n=amount.most)

    def _selection(self, step: Step) -> Phrase:
        assert step.count
        if step.target:
            return _said("card", step.target)
        count, kind = step.count, step.filter.only_kind
        number = (
            say("effect.all")
            if count.is_all
            else say("effect.number-of", n="X" if count.per else count.number)
        )
        if step.up_to:
            number = say("effect.any-number") if count.is_all else say("effect.up-to", what=number)
        if step.zone == kw.THEM:
            key = "effect.the-rest" if count.is_all and not step.up_to else "effect.of-those"
            return say(key, number=number, which=self.which(step.filter))
        noun = self.game.label(kind) if kind else say("effect.noun-card")
        others = Filter(tuple(each for each in step.filter.criteria if not (kind and each.field == KIND)))
        return say(
            "effect.selection",
            number=number,
            noun=noun if count.number == 1 and not count.per else say("effect.nouns", noun=noun),
            which=self.which(others),
            zone=_said("from", step.zone, whose=_said("whose", step.who)),
        )

    def _subject(self, step: Step) -> Phrase:
        if step.verb.takes.filter and not step.target:
            return say("effect.your-cards")
        if not step.verb.takes.target:
            return _said("target", step.target) if step.target else _said("player", step.who or kw.ME)
        if step.count is None:
            return _said("target", step.target)
        tests = self._tests(step.filter)
        if step.extreme:
            tests.append(_said("extreme", step.extreme[0], stat=self.game.label(step.extreme[1])))
        number = self._figure(step.count, signed=False)
        subject = _said(
            "all" if step.count.is_all else "some",
            step.who,
            n=number,
            other=say("effect.other") if step.other else "",
            which=say("effect.which", all=tests) if tests else "",
        )
        return say("effect.up-to", what=subject) if step.up_to else subject

    def which(self, filter: Filter) -> Phrase | str:
        return say("effect.which", all=self._tests(filter)) if filter.criteria else ""

    def _tests(self, filter: Filter) -> list[Phrase]:
        return [self._test(each) for each in filter.criteria]

    def _test(self, test: Criterion) -> Phrase:
        one_of = "effect.filter-is" if test.sign == ":" else "effect.filter-is-not"
        if test.values:
            return say(one_of, values=[self._value(test, value) for value in test.values])
        compared = (
            say(one_of, values=test.spans) if test.spans else _said("sign", _SIGNS[test.sign], n=test.number)
        )
        return say("effect.filter-number", field=self.game.label(test.field), test=compared)

    def _value(self, test: Criterion, value: str) -> object:
        if test.field == NAME:
            return say("effect.name-whole" if test.is_whole else "effect.name", name=value)
        return self.game.label(value) if test.field else self._word(value)

    def _quantity(self, quantity: Quantity) -> Phrase:
        return say(
            quantity.measure.says,
            whose=_said("whose", quantity.who),
            subject=_said("target", quantity.target) if quantity.target else "",
            other=say("effect.other") if quantity.other else "",
            which=self.which(quantity.filter),
            tests=self._tests(quantity.filter),
        )

    def _conditions(self, conditions: Sequence[Condition]) -> list[Phrase]:
        last = len(conditions) - 1
        return [
            say(f"effect.{'and' if at else 'if'}{'' if at == last else '-more'}", what=self._condition(each))
            for at, each in enumerate(conditions)
        ]

    def _condition(self, condition: Condition) -> Phrase:
        quantity, than = condition.quantity, condition.than
        what = self._quantity(quantity)
        if condition.values:
            what = say(
                "effect.is", what=what, test=self._test(Criterion("", condition.sign, condition.values))
            )
        elif condition.sign and than.per:
            what = _said("than", _SIGNS[condition.sign], what=what, other=self._quantity(than.per))
        elif condition.sign:
            what = say("effect.is", what=what, test=_said("sign", _SIGNS[condition.sign], n=than.number))
        elif has_wording(key := f"{quantity.measure.says}-any"):
            what = say(key)
        return say("effect.negated", what=what) if condition.negated else what

    def _trigger(self, trigger: Trigger) -> Phrase:
        if trigger.happening.of_player:
            subject = _said("player", trigger.who)
        elif trigger.who:
            other = say("effect.other") if trigger.other else ""
            subject = _said(f"one-{self.game.id}", trigger.who, other=other, which=self.which(trigger.filter))
        else:
            subject = _said("self", self.game.id)
        what = say(trigger.happening.says, subject=subject, whose=_said("whose", trigger.who or kw.ME))
        return say("effect.once", what=what) if trigger.once else what
