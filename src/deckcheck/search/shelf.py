"""One game's cards, and all the games there are."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from deckcheck.model import Card, Game
from deckcheck.search.exact import ExactIndex, StoredKeys, name_keys, plain_keys, sound_keys

if TYPE_CHECKING:
    from deckcheck.search.ranking import Ranker


class Shelf(ExactIndex):
    """Exact look-up, and ranked look-up whose code is loaded only when a name is not found."""

    def __init__(
        self, game: Game, cards: Sequence[Card], keys: StoredKeys, owned: Iterable[Card] = ()
    ) -> None:
        """`owned` are the collection's records. One that names nothing counts only while its card is here."""
        records = {card.id: card for card in owned}
        if records:
            cards = [
                replace(card, owned=found.owned) if (found := records.pop(card.id, None)) else card
                for card in cards
            ]
        super().__init__(game, cards, keys)
        self.uncatalogued = [card for card in records.values() if card.ref]  # owned all the same

    @classmethod
    def of(cls, game: Game, cards: Sequence[Card], owned: Iterable[Card] = ()) -> "Shelf":
        keys = StoredKeys(*(list(map(key, cards)) for key in (name_keys, sound_keys, plain_keys)))
        return cls(game, cards, keys, owned)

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

    def games_with(self, ids: Iterable[str]) -> set[str]:
        """The games that hold a card with one of these ids, without loading any shelf."""
