"""A good deck from a pool, by the cross-entropy method.

Each round draws decks by the chance of each copy, plays them all on the same deals, and moves the chances towards the
best decks. The tuner's swaps only find the nearest better deck, so this gives it a good place to start.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log
from random import Random
from typing import NamedTuple

from deckcheck.deal import Deck
from deckcheck.legality import HouseRules
from deckcheck.legality.assembling import assemble
from deckcheck.model import Card, Counted, Game
from deckcheck.simulation.runs import Pairing
from deckcheck.simulation.tuning import play_decks
from deckcheck.simulation.workers import Workers

_ROUNDS, _MOST_DECKS, _FEWEST_GAMES = 10, 80, 12
_BEST_SHARE, _STEP = 0.2, 0.6
_LEAST_CHANCE = 0.003
_PLAYSET = 3  # further copies of one card start out ever less likely
_FIRST_GAME = 5 * 10**8  # apart from the tuner's


class Copy(NamedTuple):
    card: Card
    nth: int  # from 0


def deck_of(game: Game, cards: Counter[Card]) -> Deck:
    return Deck.of(game, (Counted(card, count) for card, count in cards.items()))


def copies_in(game: Game, pool: Mapping[Card, int], start: Counter[Card]) -> list[Copy]:
    """Those that `start` leaves, a playset of each card before any further ones."""
    copies = [
        Copy(card, nth)
        for card, most in pool.items()
        for nth in range(start[card], min(most, 1 if card.kind in game.set_aside else max(1, game.least)))
    ]
    return sorted(copies, key=lambda copy: copy.nth // _PLAYSET)


@dataclass
class Builder:
    pairings: Sequence[Pairing]
    rules: HouseRules
    start: Counter[Card]  # in every deck
    copies: Sequence[Copy]  # from which a legal deck can be made
    budget: int  # games
    workers: Workers
    seed: int

    def best(self) -> Deck:
        rng, games = Random(self.seed), self.budget // (_ROUNDS + 1)
        size = max(2, min(_MOST_DECKS, games // _FEWEST_GAMES // len(self.pairings)))
        usual = min(0.5, self.rules.game.least / max(1, sum(copy.nth < _PLAYSET for copy in self.copies)))
        chances = {copy: usual / 4 ** max(0, copy.nth + 1 - _PLAYSET) for copy in self.copies}
        best: list[Deck] = []
        for number in range(_ROUNDS):
            drawn = list(dict.fromkeys(self._drawn(chances, rng) for _ in range(size)))
            best = self._ranked(drawn, number, games)[: max(1, int(len(drawn) * _BEST_SHARE))]
            held = Counter(
                Copy(card, nth)
                for deck in best
                for card, n in Counter(deck.cards).items()
                for nth in range(n)
            )
            chances = {copy: old + _STEP * (held[copy] / len(best) - old) for copy, old in chances.items()}
        likeliest = self._assembled(sorted(chances, key=lambda copy: -chances[copy]))
        return self._ranked(list(dict.fromkeys([likeliest, *best])), _ROUNDS, games)[0]

    def _drawn(self, chances: Mapping[Copy, float], rng: Random) -> Deck:
        def odds(chance: float) -> float:
            chance = min(1 - _LEAST_CHANCE, max(_LEAST_CHANCE**2, chance))
            return log(chance / (1 - chance))

        keys = {copy: odds(rng.random()) - odds(chance) for copy, chance in chances.items()}
        return self._assembled(sorted(keys, key=keys.__getitem__))

    def _assembled(self, copies: Sequence[Copy]) -> Deck:
        return deck_of(self.rules.game, assemble(self.rules, self.start, [copy.card for copy in copies]))

    def _ranked(self, decks: Sequence[Deck], round: int, games: int) -> list[Deck]:
        if len(decks) == 1:
            return list(decks)
        each, first = max(1, games // len(decks) // len(self.pairings) // 2) * 2, _FIRST_GAME + round * 10**7
        scores = play_decks(self.workers, self.pairings, decks, range(first, first + each))
        totals = dict(zip(decks, map(sum, scores), strict=True))
        return sorted(decks, key=lambda deck: -totals[deck])
