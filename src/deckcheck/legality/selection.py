"""The cards that a rule means, said in the search's filters."""

from functools import lru_cache

from deckcheck.model import MAIN, Card, Filters, Game
from deckcheck.search import Shelf
from deckcheck.search.filters import Fields, Filter


@lru_cache(maxsize=256)
def read_filters(game: Game, text: str) -> list[Filter]:
    """Without any cards, since a game is added before its cards are."""
    return Fields([Shelf.of(game, [])]).read(text)


def fits(game: Game, filters: Filters, card: Card) -> bool:
    return any(all(each.test(card) for each in read_filters(game, text)) for text in filters)


def stats_in(game: Game, filters: Filters) -> set[str]:
    return {each.field for text in filters for each in read_filters(game, text)} & game.stats.keys()


def may_hold(game: Game, zone: str, card: Card) -> bool:
    only = game.zones[zone].only if zone in game.zones else ()
    return not only or not card.kind or fits(game, only, card)


def home_of(game: Game, card: Card) -> str:
    """The zone in which a card is played: the deck, unless it may not stand there."""
    return next((zone for zone in (MAIN, *game.zones) if may_hold(game, zone, card)), MAIN)
