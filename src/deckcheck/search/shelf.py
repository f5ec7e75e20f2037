"""One game's cards, and all the games there are."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Protocol

from deckcheck.model import Card, Game
from deckcheck.search.exact import Contents, ExactIndex, StoredKeys, search_keys

if TYPE_CHECKING:
    from deckcheck.search.ranking import Ranker


def contents_of(cards: Sequence[Card], keys: StoredKeys, owned: Iterable[Card]) -> Contents:
    """`owned` are the collection's records. One that names nothing counts only while its card is here."""
    records = {card.id: card for card in owned}
    if records:
        cards = [
            replace(card, owned=found.owned) if (found := records.pop(card.id, None)) else card
            for card in cards
        ]
    return Contents(cards, keys, [card for card in records.values() if card.ref])


class Shelf(ExactIndex):
    """Exact look-up, and ranked look-up whose code is loaded only when a name is not found."""

    @classmethod
    def of(cls, game: Game, cards: Sequence[Card], owned: Iterable[Card] = ()) -> "Shelf":
        rows = list(map(search_keys, cards))
        keys = StoredKeys(*([row[at] for row in rows] for at in range(len(StoredKeys._fields))))
        return cls(game, partial(contents_of, cards, keys, owned))

    @property
    def uncatalogued(self) -> Sequence[Card]:
        return self.contents.uncatalogued

    @cached_property
    def collection(self) -> list[Card]:
        return sorted([*(card for card in self.cards if card.owned), *self.uncatalogued], key=self.game.order)

    @cached_property
    def ranker(self) -> "Ranker":
        from deckcheck.search.ranking import Ranker

        return Ranker(self)


class Shelves(Protocol):
    """All the games there are, with each one's cards loaded only when asked for."""

    @property
    def games(self) -> Mapping[str, Game]: ...

    def shelf(self, game: str) -> Shelf: ...

    def lazy_shelf(self, game: str) -> Shelf:
        """The same shelf, which may load its cards later, and so serves only while the catalogue is open."""

    def games_with(self, ids: Iterable[str]) -> set[str]:
        """The games that hold a card with one of these ids, without loading any shelf."""
