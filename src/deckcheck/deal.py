"""Setting cards aside, shuffling and dealing: one way for the engines, `draw` and `odds`."""

import struct
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import shake_128
from itertools import count
from operator import mod
from typing import TypeVar

from deckcheck.model import Card, Counted, Game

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
        """In the game's own order, so that a seed deals the same whatever the list's order."""
        copies = [
            each.card
            for each in sorted(cards, key=lambda each: game.order(each.card))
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
    """Fisher-Yates. The order depends only on the seed and the number of cards."""
    pile = list(cards)
    rolls = struct.unpack(f"<{len(pile)}I", shake_128(b"%d" % seed).digest(4 * len(pile)))
    for top, other in enumerate(map(mod, rolls, count(1))):
        pile[top], pile[other] = pile[other], pile[top]
    return tuple(pile)


def deal(game: Game, pile: Sequence[T], seed: int) -> tuple[tuple[T, ...], tuple[T, ...], tuple[T, ...]]:
    """The face-down cards, the opening hand, and the deck with its top card first."""
    cards, dealt = shuffled(pile, seed), game.face_down + game.hand
    return cards[: game.face_down], cards[game.face_down : dealt], cards[dealt:]
