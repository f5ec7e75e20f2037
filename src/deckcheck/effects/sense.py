"""Whether steps that can be read also make sense where they stand."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from deckcheck.effects import keywords as kw
from deckcheck.effects.clauses import mistake
from deckcheck.effects.parser import parse
from deckcheck.effects.steps import AT_END, IF, MAY, WHEN, Step, Steps
from deckcheck.effects.vocabulary import Use, Vocabulary
from deckcheck.model import Card, Phrase, refuse, say

AUTO = "auto"
# What earlier steps, the timing or a trigger may have given a step to work with.
AN_ATTACK, AN_OPEN_ATTACK, A_ROLL, A_TOSS, A_COUNT = "attack", "open attack", "roll", "toss", "count"

_MOST_ROLLS = 10
_OPPOSITES = ({"heads", "tails"}, {"odd", "even"})
_LACKING = {
    kw.IT: "effect.no-it",
    kw.CARD: "effect.no-card",
    kw.THEM: "effect.no-them",
    kw.SELF: "effect.no-self",
    kw.OWN: "effect.no-own",
    AN_ATTACK: "effect.only-in-battle",
    AN_OPEN_ATTACK: "effect.only-before-result",
    A_ROLL: "effect.no-roll",
    A_TOSS: "effect.no-toss",
    A_COUNT: "effect.no-count",
}
_NEEDED_BY_TARGET = dict.fromkeys((kw.ATTACKER, kw.DEFENDER, kw.FOE), AN_ATTACK)


class Setting(NamedTuple):
    """What a game adds to the checks."""

    given: frozenset[str]  # at the start of this card's effect
    given_by_trigger: Callable[[Step], frozenset[str]]


def compiled(card: Card, vocabulary: Vocabulary, setting: Setting) -> Steps:
    """The card's effect, checked against its kind and timing."""
    timing, timings = str(card.stats.get("timing", "")), vocabulary.timings[card.kind]
    steps = parse(card.effect, vocabulary, timing == AUTO)
    if (steps or timing) and timing not in timings:
        raise refuse("effect.needs-timing", all=[vocabulary.game.term(each) for each in timings])
    faults = _Check(vocabulary, setting).faults(steps, setting.given, standing=timing == AUTO, opening=True)
    for step, cause in faults:
        raise mistake(step.place, cause)
    return steps


class _Check:
    def __init__(self, vocabulary: Vocabulary, setting: Setting) -> None:
        self.vocabulary = vocabulary
        self.setting = setting

    def faults(
        self, steps: Steps, given: frozenset[str], *, standing: bool, opening: bool, nested: bool = False
    ) -> Iterator[tuple[Step, Phrase]]:
        """`opening` says whether costs may still come."""
        paid = False
        for step in steps:
            name = step.verb.name
            if cause := self._misplaced(step, opening=opening, paid=paid) or self._lacking(step, given):
                yield step, cause
            if standing and (cause := self._not_standing(step, nested)):
                yield step, cause
            if inner := _contradiction(step):
                yield inner, say("effect.never-holds")
            for at, branch in enumerate(step.branches):
                is_gate = name == IF and opening and len(steps) == 1 and not step.branches[1]
                yield from self.faults(
                    branch,
                    self._given_within(step, given),
                    standing=standing and name == IF,
                    opening=is_gate or (name not in (IF, AT_END) and (name != MAY or not at)),
                    nested=True,
                )
            paid, opening = step.cost, opening and step.cost
            given |= _gives(step)

    def _given_within(self, step: Step, given: frozenset[str]) -> frozenset[str]:
        if step.verb.name == WHEN:
            return (given - {AN_ATTACK, AN_OPEN_ATTACK, kw.THEM}) | self.setting.given_by_trigger(step)
        return given - {AN_OPEN_ATTACK, kw.THEM} if step.verb.name == AT_END else given

    def _misplaced(self, step: Step, *, opening: bool, paid: bool) -> Phrase | None:
        if step.cost and not opening:
            return say("effect.cost-first")
        if step.verb.name == IF and paid:
            return say("effect.if-first")
        if step.cost and (step.who not in ("", kw.ME) or step.target not in ("", kw.SELF)):
            return say("effect.cost-own")
        if (step.by == kw.OPPONENT and step.cost) or (
            step.by and step.by != kw.CHANCE and step.zone in (kw.DECK, kw.TOP)
        ):
            return say("effect.no-chooser")
        if step.verb.by_chance and step.count and step.count.number > _MOST_ROLLS:
            return say("effect.too-many-rolls", most=_MOST_ROLLS)
        return None

    def _lacking(self, step: Step, given: frozenset[str]) -> Phrase | None:
        if step.verb.takes.target:
            given |= {kw.OWN}
        needs = [step.verb.needs, step.target, kw.THEM * (step.zone == kw.THEM)]
        needs += [need for each in step.quantities for need in (each.measure.needs, each.target)]
        if step.trigger and not step.trigger.who:
            needs.append(kw.SELF)
        lacking = (_NEEDED_BY_TARGET.get(need, need) for need in needs if need)
        return next((say(_LACKING[need]) for need in lacking if need not in given), None)

    def _not_standing(self, step: Step, nested: bool) -> Phrase | None:
        if step.verb.name == WHEN:
            return say("effect.condition-in-trigger") if nested or step.duration else None
        if step.verb.name in (IF, AT_END):
            return None
        if step.verb.standing and not (step.duration or step.chooses or step.extreme):
            return None
        return say("effect.not-standing")


def _contradiction(step: Step) -> Step | None:
    """`if heads; A; if tails; B` would never do B, since a condition covers all that follows it."""
    outer = {each.quantity.measure.name for each in step.conditions if not each.sign and not each.negated}
    for inner in step.branches[0] if outer else ():
        if inner.verb.by_chance:
            return None
        names = {
            each.quantity.measure.name for each in inner.conditions if not each.sign and not each.negated
        }
        if any(pair <= outer | names and not pair <= outer for pair in _OPPOSITES):
            return inner
    return None


def _gives(step: Step) -> frozenset[str]:
    """What later steps may refer to. A branch that may not be taken counts too, and then gives nothing."""
    verb, gives = step.verb, set()
    if step.zone:
        gives |= {kw.CARD, A_COUNT}
    elif verb.takes.target:
        gives |= {kw.IT, A_COUNT}
    if verb.use == Use.BRING:
        gives.add(kw.IT)
    if verb.gives:
        gives.update(verb.gives)
    if verb.name != WHEN:
        gives.update(each for branch in step.branches for inner in branch for each in _gives(inner))
    return frozenset(gives)
