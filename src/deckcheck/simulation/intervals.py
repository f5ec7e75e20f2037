"""95% intervals."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from deckcheck.simulation.runs import Totals

Z = 1.959964


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def share(count: float, n: float) -> Estimate:
    """Wilson's interval, which holds up near 0 and 1."""
    if not n:
        return Estimate(0, 0, 1)
    p, pull = count / n, Z * Z / n
    centre, half = (
        (p + pull / 2) / (1 + pull),
        Z * sqrt(max(0, p * (1 - p)) / n + pull / (4 * n)) / (1 + pull),
    )
    return Estimate(p, max(0.0, centre - half), min(1.0, centre + half))


def mean(values: Sequence[float]) -> Estimate:
    n = len(values)
    centre = sum(values) / n
    half = Z * sqrt(sum((value - centre) ** 2 for value in values) / max(1, n - 1) / n)
    return Estimate(centre, centre - half, centre + half)


def win_rate(totals: Totals) -> Estimate:
    """A draw counts as half. The two games of a deal are alike, so they count as fewer than two."""
    games, deals = totals.count(), totals.deals.total()
    p = totals.points() / games
    spread = sum(n * (points / 2 - p) ** 2 for points, n in totals.deals.items()) / max(1, deals - 1)
    worth = min(games, deals * p * (1 - p) / spread) if spread and deals > 1 else games
    return share(p * worth, worth)._replace(value=p)


def first_player_rate(totals: Totals) -> Estimate:
    """The share of points that went to whoever started."""
    return share(totals.points(True) + totals.count(first=False) - totals.points(False), totals.count())
