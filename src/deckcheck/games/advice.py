"""What a good player would say of a deck, in any game that has an engine."""

from collections.abc import Callable, Iterator

from deckcheck.deal import Deck
from deckcheck.effects.filters import Filter
from deckcheck.effects.keywords import DECK, OPPONENT
from deckcheck.effects.steps import walk
from deckcheck.effects.vocabulary import Use
from deckcheck.games import effect_of
from deckcheck.model import Card, Problem, say


def warning(code: str, ref: str | None = None, /, **values: object) -> Problem:
    return Problem(code, "warning", say(f"build.{code}", **values), card=ref)


def searches_without_target(
    deck: Deck, passes: Callable[[Filter, Card], bool] = Filter.passes
) -> Iterator[Problem]:
    """Cards that fetch or bring in a card of a sort that the rest of the deck does not hold."""
    for card in dict.fromkeys(card for card in deck.cards if card.effect):
        others = list(deck.pile)
        if card in others:
            others.remove(card)
        for step in walk(effect_of(card)):
            takes_own = step.verb.use in (Use.FETCH, Use.BRING) and step.who != OPPONENT and not step.target
            # Only from the deck can it not be the card itself that is taken.
            among = others if step.zone == DECK else deck.pile
            if takes_own and not any(passes(step.filter, other) for other in among):
                yield warning("no-target", card.ref, card=card)
                break
