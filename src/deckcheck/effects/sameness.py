"""When two effects are the same, and two things that sentences leave to be understood."""

from deckcheck.effects import keywords as kw
from deckcheck.effects.filters import KIND, Filter
from deckcheck.effects.steps import Amount, Condition, Quantity, Step, Steps, Trigger


def signature(steps: Steps) -> object:
    """Equal for two ways to write one effect, such as `search 1` and `take 1 kind:character from deck`."""
    return tuple(map(_step, steps))


def _step(step: Step) -> object:
    verb = step.verb
    is_timed = verb.takes.duration or step.trigger
    return (
        (verb.act, verb.finish) if step.zone else verb,
        _amount(step.amount),
        _amount(step.count),
        "" if step.takes_known_cards else step.who,
        step.target,
        *(
            ()
            if step.target and not step.zone
            else (step.up_to, step.other, step.extreme, _filter(step.filter))
        ),
        step.zone,
        step.chooser if step.chooses else "",
        step.words,
        (step.duration or kw.THIS_TURN) if is_timed else "",
        step.cost,
        tuple(map(_condition, step.conditions)),
        _trigger(step.trigger),
        tuple(map(signature, step.branches)),
    )


def _amount(amount: Amount | None) -> object:
    return amount and (amount.number, _quantity(amount.per), amount.half, amount.most)


def _quantity(quantity: Quantity | None) -> object:
    return quantity and (
        quantity.measure,
        quantity.who,
        quantity.target,
        quantity.other,
        _filter(quantity.filter),
    )


def _condition(each: Condition) -> object:
    return _quantity(each.quantity), each.sign, _amount(each.than), each.values, each.negated


def _trigger(trigger: Trigger | None) -> object:
    return trigger and (trigger.happening, trigger.who, trigger.other, trigger.once, _filter(trigger.filter))


def _filter(test: Filter) -> object:
    others = frozenset(each for each in test.criteria if not (each.field == KIND and test.only_kind))
    return test.only_kind, others


def reads_as_a_cost(step: Step) -> bool:
    """A card that begins by giving up something of one's own means that as its price, unless it goes on with "then"."""
    is_fixed = step.target == kw.SELF or bool(
        step.count and not (step.count.is_all or step.up_to or step.target)
    )
    return bool(step.verb.payable) and step.who in ("", kw.ME) and step.zone != kw.THEM and is_fixed


def is_a_repeat(before: Step, step: Step) -> bool:
    """After `power +2`, a conditional `power +4` must say whether it is more or instead."""
    return bool(step.verb.takes.amount) and (before.verb, before.who, before.target) == (
        step.verb,
        step.who,
        step.target,
    )
