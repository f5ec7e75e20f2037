"""Setting cards aside, shuffling and dealing: one way for the engines, `draw` and `odds`."""

import struct
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from hashlib import shake_128
from typing import Any, TypeVar

from deckcheck.model import MAIN, Card, Counted, Game

T = TypeVar("T")

# The random streams of one game. Each deck and each bot has its own.
DECK_STREAMS, BOT_STREAMS, TOSS_STREAM = (0, 1), (2, 3), 4


@dataclass(frozen=True)
class Deck:
    game: str
    pile: tuple[Card, ...]  # what is shuffled
    aside: tuple[Card, ...]  # the trouble or gear card

    @classmethod
    def of(cls, game: Game, cards: Iterable[Counted]) -> "Deck":
        """Of the main zone. It is in the game's own order, so that a seed deals the same whatever the list's order."""
        copies = [
            each.card
            for each in sorted(cards, key=lambda each: game.order(each.card))
            if each.zone == MAIN
            for _ in range(each.count)
        ]
        pile = tuple(card for card in copies if card.kind not in game.set_aside)
        return cls(game.id, pile, tuple(card for card in copies if card.kind in game.set_aside))

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.aside + self.pile


def streams(seed: int, index: int) -> tuple[int, ...]:
    """The seeds of game number `index`. They come from a hash, so no Python version or process changes them."""
    return struct.unpack("<5Q", shake_128(b"%d/%d" % (seed, index)).digest(40))


def shuffled(cards: Sequence[T], seed: int) -> tuple[T, ...]:
    """Sorted by a random key for each place, so the order depends only on the seed and the number of cards."""
    keys = _unpacker(len(cards))(shake_128(b"%d" % seed).digest(4 * len(cards)))
    return tuple(sorted(cards, key=partial(next, iter(keys))))


@cache
def _unpacker(count: int) -> Callable[[bytes], tuple[Any, ...]]:
    return struct.Struct(f"<{count}I").unpack


def deal(game: Game, pile: Sequence[T], seed: int) -> tuple[tuple[T, ...], tuple[T, ...], tuple[T, ...]]:
    """The face-down cards, the opening hand, and the deck with its top card first."""
    cards, dealt = shuffled(pile, seed), game.face_down + game.hand
    return cards[: game.face_down], cards[game.face_down : dealt], cards[dealt:]
