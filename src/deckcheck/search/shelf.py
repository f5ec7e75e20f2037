"""One game's cards, and all the games there are."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from deckcheck.model import Card, Game
from deckcheck.search.exact import ExactIndex, name_keys, sound_keys

if TYPE_CHECKING:
    from deckcheck.search.ranking import Ranker


class Shelf(ExactIndex):
    """Exact look-up, and ranked look-up whose code is loaded only when a name is not found."""

    @classmethod
    def of(cls, game: Game, cards: Sequence[Card]) -> "Shelf":
        return cls(game, cards, [name_keys(card) for card in cards], [sound_keys(card) for card in cards])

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
