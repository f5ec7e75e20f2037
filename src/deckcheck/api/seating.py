"""Who plays a game and who starts it."""

from deckcheck.api.common import Store
from deckcheck.api.lookup import one_card
from deckcheck.api.playable import lacking, seed_or_new
from deckcheck.bots.players import BOTS, DUMMY, ITERATIONS
from deckcheck.deal import Deck
from deckcheck.messages.hints import hint
from deckcheck.model import Card, refuse
from deckcheck.simulation.runs import Pairing

USUAL_TURNS = 40  # of the player, in a goldfish game


def bot_named(name: str) -> str:
    if name not in BOTS:
        raise refuse("sim.no-bot", name=name, hint=hint(name, BOTS))
    return name


def starter(first: bool, second: bool) -> int | None:
    """The seat that starts, or None to leave it open."""
    if first and second:
        raise refuse("sim.one-seat")
    if first:
        return 0
    return 1 if second else None


def dummy_card(store: Store, deck: Deck, name: str | None) -> Card | None:
    if not name:
        return None
    game = store.games[deck.game]
    card = one_card(store, [game], name)
    if card.kind not in game.outside_size or lacking(card):
        raise refuse("sim.bad-dummy", card=card)
    return card


def goldfish_pairing(
    store: Store,
    deck: Deck,
    dummy: str | None,
    bot: str,
    first: int | None,
    turns: int,
    iterations: int | None,
    seed: int | None,
) -> Pairing:
    other, bots = dummy_card(store, deck, dummy), (bot_named(bot), DUMMY)
    return Pairing(deck, other, seed_or_new(seed), bots, first, turns, iterations or ITERATIONS)
