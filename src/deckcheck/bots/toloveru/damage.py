"""The most damage that one step can add. `reach` sums it for one turn, and `racing` for a race to the end."""

from collections.abc import Callable

from deckcheck.effects import keywords as kw
from deckcheck.effects.steps import Amount, Step
from deckcheck.effects.vocabulary import Use
from deckcheck.games.toloveru.faces import FIELD_LIMIT

ANYTHING = 10**9

Bound = Callable[[Amount], int]  # the most that an amount can come to


def at_most(amount: Amount) -> int:
    """Whatever it is counted by."""
    return amount.most if amount.per and amount.number > 0 else max(0, amount.number)


def times(step: Step, most: Bound = at_most) -> int:
    """For how many characters."""
    return min(FIELD_LIMIT, most(step.count)) if step.count else 1


def burn(step: Step, most: Bound = at_most) -> int:
    """Without an attack. A verb whose worth is not known may do anything."""
    use = step.verb.use
    if use == Use.WIN or (use == Use.OTHER and not step.cost):
        return ANYTHING
    return most(step.amount) if use == Use.HARM and step.who != kw.ME else 0


def boost(step: Step, most: Bound = at_most) -> int:
    """To the turn's attacks."""
    return most(step.amount) * times(step, most) if step.verb.use == Use.STRIKE else 0
