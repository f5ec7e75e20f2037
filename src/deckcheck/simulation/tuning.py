"""Swaps that make a deck better, found on one set of seeds and confirmed on another.

A swap keeps every other card in its place, so two decks get the same deals and differ only by the swap.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple, TypeVar

from deckcheck.deal import Deck
from deckcheck.legality import HouseRules, check
from deckcheck.model import Card, Counted
from deckcheck.simulation.intervals import Estimate, mean
from deckcheck.simulation.runs import Pairing, scores
from deckcheck.simulation.workers import Workers, batches

T = TypeVar("T")

GOLDFISH_TURNS = 15  # a game not won by then counts as won on the next
_FRESH = 10**9  # games from this index on are kept for the confirmation
_CUTS, _SHORTLIST, _PLAYSET = 4, 4, 3
# Shares of the budget of games.
_FOR_CUTS, _FOR_NEWCOMERS, _FOR_SWAPS, _FOR_ASIDE, _FOR_PROOF = 0.1, 0.28, 0.34, 0.08, 0.2


class Advice(NamedTuple):
    deck: Deck  # the original, unless the gain was confirmed
    before: float | None  # mean scores on the fresh seeds; None if no swap came that far
    after: float | None
    gain: Estimate | None
    games: int

    @property
    def confirmed(self) -> bool:
        return bool(self.gain and self.gain.low > 0)


@dataclass
class Tuner:
    pairings: Sequence[Pairing]  # the deck against each opponent, or against the dummy
    rules: HouseRules
    owned: Mapping[Card, int]  # the cards that may come in, with the most copies of each
    keep: frozenset[str]
    budget: int  # games in all
    workers: Workers

    def __post_init__(self) -> None:
        self.original = self.pairings[0].deck
        self._faults = self._faults_of(self.original)
        self._next = 0

    def advise(self) -> Advice:
        deck = self._tune_aside(self._tune_pile(self.original))
        if Counter(deck.cards) == Counter(self.original.cards):
            return Advice(self.original, None, None, None, 0)
        self._next = _FRESH
        before, after = self._play([self.original, deck], self.budget * _FOR_PROOF / 2)
        gain = _gain(before, after)
        chosen = deck if gain.low > 0 else self.original
        return Advice(chosen, mean(before).value, mean(after).value, gain, len(before))

    def _faults_of(self, deck: Deck) -> Counter[tuple[str, str | None]]:
        counted = [Counted(card, n) for card, n in Counter(deck.cards).items()]
        return Counter((problem.code, problem.card) for problem in check(self.rules, counted))

    def _swapped(self, deck: Deck, out: Card, new: Card, copies: int) -> Deck | None:
        """The deck with some copies replaced in place, if the player owns them and it breaks no new rule."""
        if out == new or deck.cards.count(out) < copies or deck.cards.count(new) + copies > self.owned[new]:
            return None
        changed = _replaced(deck, out, new, copies)
        faults = self._faults_of(changed)
        return None if faults - self._faults or any(ref == new.ref for _, ref in faults) else changed

    def _play(self, decks: Sequence[Deck], games: float) -> list[list[float]]:
        """Each deck's scores in the same games, which no earlier call has used."""
        each = max(2, int(games / len(self.pairings) / 2)) * 2
        start, self._next = self._next, self._next + each
        tasks = [
            t for d in decks for p in self.pairings for t in batches(replace(p, deck=d), start, start + each)
        ]
        found = list(chain.from_iterable(self.workers.map(scores, tasks)))
        size = len(found) // len(decks)
        return [found[at : at + size] for at in range(0, len(found), size)]

    def _best(self, decks: Mapping[T, Deck], games: float, wanted: int) -> list[T]:
        """Sequential halving: the best few, with most games spent on those that stay in the running."""
        alive, sums = list(decks), dict.fromkeys(decks, 0.0)
        rounds = max(1, (len(alive) // wanted).bit_length() - 1)
        for _ in range(rounds if len(alive) > 1 else 0):
            for key, found in zip(
                alive, self._play([decks[key] for key in alive], games / rounds / len(alive)), strict=True
            ):
                sums[key] += sum(found)
            alive = sorted(alive, key=lambda key: -sums[key])[: max(wanted, len(alive) // 2)]
        return alive[:wanted]

    def _improved(self, deck: Deck, rivals: Sequence[Deck], games: float, *, lenient: bool = False) -> Deck:
        """The best rival if it clearly beats the deck. Against a card that does nothing, it need only be no worse."""
        if not rivals:
            return deck
        (best,) = self._best(dict(enumerate(rivals)), games * 0.6, 1)
        gain = _gain(*self._play([deck, rivals[best]], games * 0.2))
        return (
            rivals[best]
            if gain.value > (gain.high - gain.value) / 2 or (lenient and gain.value >= 0)
            else deck
        )

    def _most_copies(self, deck: Deck, out: Card, new: Card) -> Deck | None:
        swaps = (self._swapped(deck, out, new, copies) for copies in range(deck.cards.count(out), 0, -1))
        return next(filter(None, swaps), None)

    def _tune_pile(self, deck: Deck) -> Deck:
        newcomers = [card for card in self.owned if card.kind not in self.rules.game.set_aside]
        outs = [card for card in dict.fromkeys(deck.pile) if card.id not in self.keep]
        outs = [out for out in outs if any(self._swapped(deck, out, new, 1) for new in newcomers)]
        if not outs:
            return deck
        losses = self._losses(deck, outs)
        dead = [out for out in outs if losses[out] <= 0]
        outs = sorted(outs, key=losses.__getitem__)[: min(2 * _CUTS, max(_CUTS, len(dead)))]
        # Each newcomer is tried in the places of the cards that are missed least.
        trials = {new: trial for new in newcomers if (trial := self._with_playset(deck, outs, new))}
        shortlist = self._best(trials, self.budget * _FOR_NEWCOMERS, _SHORTLIST + 2)
        for out in outs:
            rivals = [
                self._filled(deck, out, shortlist),
                *(self._most_copies(deck, out, new) for new in shortlist),
            ]
            rivals += [] if out in dead else [self._swapped(deck, out, shortlist[0], 1)]
            distinct = list(dict.fromkeys(filter(None, rivals)))
            deck = self._improved(deck, distinct, self.budget * _FOR_SWAPS / len(outs), lenient=out in dead)
        return deck

    def _with_playset(self, deck: Deck, outs: Sequence[Card], new: Card) -> Deck | None:
        trial = deck
        for out in [card for card in outs for _ in range(deck.pile.count(card))][:_PLAYSET]:
            trial = self._swapped(trial, out, new, 1) or trial
        return (
            trial
            if trial is not deck
            else next(filter(None, (self._swapped(deck, out, new, 1) for out in outs)), None)
        )

    def _filled(self, deck: Deck, out: Card, shortlist: Sequence[Card]) -> Deck | None:
        """Every copy replaced, from the top of the shortlist down."""
        filled = deck
        for new in shortlist:
            filled = self._most_copies(filled, out, new) or filled
        return filled if filled is not deck else None

    def _losses(self, deck: Deck, outs: Sequence[Card]) -> dict[Card, float]:
        """What the deck loses, a copy, when the card is made a blank."""
        blank = Card(deck.game, "", "", "", "", catalogued=False)
        decks = [deck, *(_replaced(deck, out, blank, deck.pile.count(out)) for out in outs)]
        whole, *rest = map(sum, self._play(decks, self.budget * _FOR_CUTS / len(decks)))
        return {out: (whole - score) / deck.pile.count(out) for out, score in zip(outs, rest, strict=True)}

    def _tune_aside(self, deck: Deck) -> Deck:
        outs = [card for card in deck.aside if card.id not in self.keep]
        rivals = [
            self._swapped(deck, out, new, 1) for out in outs for new in self.owned if new.kind == out.kind
        ]
        return self._improved(deck, list(filter(None, rivals)), self.budget * _FOR_ASIDE)


def _replaced(deck: Deck, out: Card, new: Card, copies: int) -> Deck:
    cards = list(deck.cards)
    for _ in range(copies):
        cards[cards.index(out)] = new
    return Deck(deck.game, tuple(cards[len(deck.aside) :]), tuple(cards[: len(deck.aside)]))


def _gain(before: Sequence[float], after: Sequence[float]) -> Estimate:
    """Taken over pairs of games, since a match plays each deal from both seats."""
    gaps = [new - old for old, new in zip(before, after, strict=True)]
    return mean([(a + b) / 2 for a, b in zip(gaps[::2], gaps[1::2], strict=True)])
