"""The readings and nicknames of the series' characters and gears, which the practice cards bear."""

from collections.abc import Sequence
from functools import cache

from deckcheck.model import Game
from deckcheck.practice import practice_cards
from deckcheck.search.exact import ExactIndex, StoredKeys, search_keys
from deckcheck.text import fold


@cache
def _known(game: Game) -> dict[str, Sequence[str]]:
    """By each name of a character, the search keys of all its names."""
    cards = [card for card in practice_cards(game) if card.kind in ("character", "gear")]
    return {fold(name): search_keys(card) for card in reversed(cards) for name in card.names}


def with_known_names(shelf: ExactIndex) -> StoredKeys:
    """For a search, the user's own 結城美柑 is also みかん. A deck list is read by the names that the user gave alone."""
    if all(card.practice for card in shelf.cards) or not (known := _known(shelf.game)):
        return shelf.keys
    keys = [list(each) for each in shelf.keys]
    for at, card in enumerate(shelf.cards):
        for own, more in zip(keys, () if card.practice else known.get(fold(card.name), ()), strict=False):
            own[at] = "\t".join(dict.fromkeys(filter(None, f"{own[at]}\t{more}".split("\t"))))
    return StoredKeys(*keys)
