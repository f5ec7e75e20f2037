"""Gives each card of a sentence the count that belongs to it. Both are known by their places among its tokens."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from deckcheck.decklist.proposer.spots import Sentence, Spot
from deckcheck.decklist.proposer.tokens import Sort

_LARGEST_COUNT = 12  # a larger number is the deck's size, or no count at all
_PERFECT_FIT = 12
_REACH = 4  # of a count that a comma parts from its card, in tokens
_PARTICLE_THEN_COUNT = re.compile(r"[^\d、]{0,12}[はがもを←] ?[0-9]")


class _Pair(NamedTuple):
    card: int
    amount: int


class Pairing:
    def __init__(self, sentence: Sentence, spots: Mapping[int, Spot]) -> None:
        self._sentence = sentence
        self._tokens = sentence.tokens
        self._spots = spots
        self._amounts = {
            at: token.amount
            for at, token in enumerate(self._tokens)
            if token.amount and token.amount.value <= _LARGEST_COUNT and not self._is_withdrawn(at)
        }
        self._given: set[int] = set()

    def give_counts(self) -> None:
        """In a clause, all counts stand on the same side of their cards: the side that fits best."""
        pairs: list[_Pair] = []
        for clause in self._clauses():
            trailing, leading = self._pairs(clause, leads=False), self._pairs(clause, leads=True)
            pairs += max(trailing, leading, key=lambda side: sum(map(self._fit, side)))
        for pair in pairs:
            self._give(pair.amount, [pair.card])
        for at in sorted(self._amounts.keys() - self._given):
            self._give(at, self._row_for(at) if self._is_shared(at) else self._card_nearby(at))
        for pair in pairs:
            self._give(pair.amount, self._rest_of_row(pair))
        self._sentence.loose = [amount for at, amount in self._amounts.items() if at not in self._given]

    def _is_withdrawn(self, at: int) -> bool:
        """As the 2 of `2→3` is."""
        return [token.sort for token in self._tokens[at + 1 : at + 3]] == [Sort.ARROW, Sort.COUNT]

    def _is_shared(self, at: int) -> bool:
        """`各3枚`, or `3 copies: A, B`."""
        is_a_label = at == 0 and [token.sort for token in self._tokens[1:2]] == [Sort.COLON]
        heads_a_row = is_a_label and len(self._amounts) == 1 and len(self._spots) > 1
        return self._amounts[at].is_for_each or heads_a_row

    def _clauses(self) -> Iterator[list[int]]:
        places = range(len(self._tokens))
        for _, clause in groupby(places, lambda at: self._tokens[at].sort is Sort.COMMA):
            yield [at for at in clause if at in self._spots or at in self._amounts]

    def _pairs(self, clause: Sequence[int], *, leads: bool) -> list[_Pair]:
        pairs = [_Pair(right, left) if leads else _Pair(left, right) for left, right in pairwise(clause)]
        pairs = [pair for pair in pairs if pair.card in self._spots and pair.amount in self._amounts]
        return [pair for pair in pairs if not self._is_shared(pair.amount) and self._fit(pair) > 0]

    def _fit(self, pair: _Pair) -> int:
        """How well the count suits the card. At nought or less it is not that card's."""
        spot, amount, leads = self._spots[pair.card], self._amounts[pair.amount], pair.amount < pair.card
        between = [token.sort for token in self._tokens[min(pair) + 1 : max(pair)]]
        faces_away = amount.faces_back != amount.faces_forward and amount.faces_back == leads
        is_a_labels_count = not leads and self._tokens[pair.amount - 1].heading not in (None, spot.label)
        penalties = (
            (2, Sort.COLON in between or Sort.ARROW in between),
            (4, faces_away and min(pair) > 0),
            (8, spot.is_special and amount.value > 1),
            (9, is_a_labels_count),
            (_PERFECT_FIT, amount.may_be_a_total and bool(between)),
        )
        return (
            _PERFECT_FIT - 2 * between.count(Sort.WORD) - sum(cost for cost, applies in penalties if applies)
        )

    def _card_nearby(self, count: int) -> list[int]:
        """`C006, Lala, 3`, or `3, Lala, C006`."""
        row = self._countless(count, -1 if count else 1)
        nearest = [card for card in row[:1] if abs(count - card) <= _REACH]
        return [] if self._amounts[count].may_be_a_total else nearest

    def _row_for(self, count: int) -> list[int]:
        """The cards that share the count. One unknown name is no row: the count is then for other lines."""
        behind, ahead = self._countless(count, -1), self._countless(count, 1)
        has_a_colon = self._sentence.text[self._tokens[count].end :].lstrip().startswith(":")
        is_just_ahead = bool(ahead) and ahead[0] <= count + 2 and not self._amounts[count].faces_back
        row = ahead if ahead and (has_a_colon or is_just_ahead or not behind) else behind
        return row if len(row) > 1 or all(self._spots[card].mention.cards for card in row) else []

    def _rest_of_row(self, pair: _Pair) -> list[int]:
        """`three copies of C001, C002 and C003` and `C001、C002は3枚` give one count to a row of known cards."""
        spot = self._spots[pair.card]
        if spot.is_special or not spot.mention.cards:
            return []
        if spot.count_leads:
            row = self._countless(pair.card, 1)
            return row if len(row) > 1 or not spot.before.isascii() else []
        return self._countless(pair.card, -1) if _PARTICLE_THEN_COUNT.match(spot.after) else []

    def _countless(self, start: int, step: int) -> list[int]:
        """The cards in a row on one side of a token, up to a count or the special card."""
        row: list[int] = []
        for at in range(start + step, len(self._tokens) if step > 0 else -1, step):
            spot = self._spots.get(at)
            if at in self._amounts or (spot and (spot.amount or (spot.is_special and row))):
                break
            if spot and not spot.is_special:
                row.append(at)
        return row

    def _give(self, count: int, cards: Sequence[int]) -> None:
        for card in cards:
            self._spots[card].amount, self._spots[card].count_leads = self._amounts[count], count < card
            self._given.add(count)
