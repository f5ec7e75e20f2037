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

    @property
    def interval(self) -> tuple[float, float]:
        return self.low, self.high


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


def _student(freedom: int) -> float:
    """The 97.5% point. From 3 degrees of freedom on, Fisher's series gives it to a tenth of a percent."""
    if freedom < 3:
        return (12.706, 4.303)[freedom - 1]
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))


def mean(values: Sequence[float]) -> Estimate:
    """With Student's t, which is wider for few values."""
    n = len(values)
    centre = sum(values) / n
    half = _student(max(1, n - 1)) * sqrt(sum((value - centre) ** 2 for value in values) / max(1, n - 1) / n)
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
