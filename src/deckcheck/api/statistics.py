"""What a deck is made of, by the stats that its game declares."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from statistics import fmean, median
from typing import NamedTuple

from deckcheck.api.arguments import checked
from deckcheck.api.common import Db, opened
from deckcheck.api.deck_sources import DeckSource, read_deck
from deckcheck.api.playable import dealt_deck, lacking
from deckcheck.deal import Deck
from deckcheck.decklist import Judge, Report
from deckcheck.games import WITH_ENGINE, rulebook
from deckcheck.model import Card, Game, Problem, Stat, values_in
from deckcheck.model.records import JsonFields
from deckcheck.text import fold

_CURVE_WORDS = ("level", "レベル", "lv", "cost", "コスト", "mana value", "mana cost", "mana", "cmc", "mv")
_MOST_CHOICES, _LONGEST_CHOICE = 12, 20  # of a stat that is not declared


class Spread(NamedTuple):
    cards: int
    least: int
    median: float
    mean: float
    most: int


@dataclass(frozen=True)
class DeckStats:
    """All but `kinds` and `choices` count only the cards that are shuffled. None counts a side deck."""

    report: Report
    deck: Deck
    kinds: Mapping[str, int]
    curve_stat: str | None  # the level or cost
    curve: Mapping[int, int]
    spreads: Mapping[str, Spread]  # of the other numbers
    choices: Mapping[str, Mapping[str, int]]  # by stat, the copies of each value
    no_play: Fraction | None  # None if it cannot be known
    first_turn_cost: int | None  # in a game without an engine, what `no_play` takes a play to cost at most
    warnings: Sequence[Problem]
    without_stats: Sequence[Card]

    def json_fields(self) -> JsonFields:
        return {
            "source": self.report.source,
            "game": self.deck.game,
            "verdict": self.report.verdict,
            "size": self.report.size,
            "zones": self.report.zone_sizes,
            "kinds": self.kinds,
            "curve_stat": self.curve_stat,
            "curve": self.curve,
            "spreads": self.spreads,
            "choices": self.choices,
            "no_play": self.no_play,
            "warnings": self.warnings,
            "without_stats": self.without_stats,
        }


@checked
def deck_stats(deck: DeckSource, *, game: str | None = None, db: Db = None) -> DeckStats:
    """The deck need not be legal or complete, but none of its lines may be in doubt."""
    with opened(db) as store:
        report = read_deck(Judge(store, game=game), deck)
    cards, rules = dealt_deck(report, allow_illegal=True), report.game
    has_engine, stats = rules.id in WITH_ENGINE, rules.stats or _stats_of(cards.pile)
    unknown = [
        card for card in dict.fromkeys(cards.pile) if not card.catalogued or (has_engine and lacking(card))
    ]
    numbers = {
        name: values
        for name, stat in stats.items()
        if stat.type == "number" and (values := _numbers(cards.pile, name))
    }
    curve_stat = next(
        (name for word in _CURVE_WORDS for name in numbers if fold(word) in rules.keys(name)), None
    )
    cost = max(1, stats[curve_stat].least or 1) if curve_stat and not has_engine else None
    curve = Counter(numbers.pop(curve_stat) if curve_stat else ())
    plays = None
    if has_engine and not unknown:
        plays = sum(map(rulebook(rules.id).playable, cards.pile))
    elif cost and not unknown:
        plays = sum(copies for value, copies in curve.items() if value <= cost)
    kinds = Counter(card.kind for card in sorted(cards.cards, key=rules.order))
    return DeckStats(
        report=report,
        deck=cards,
        kinds=kinds,
        curve_stat=curve_stat,
        curve=_with_gaps(curve, stats[curve_stat]) if curve_stat else {},
        spreads={name: Spread(len(n), min(n), median(n), fmean(n), max(n)) for name, n in numbers.items()},
        choices=_choices(cards.cards, stats),
        no_play=None if plays is None else _chance_of_none(rules, len(cards.pile), plays),
        first_turn_cost=cost,
        warnings=list(rulebook(rules.id).advice(cards)) if has_engine and not unknown else [],
        without_stats=unknown,
    )


def _numbers(cards: Sequence[Card], name: str) -> list[int]:
    return [value for card in cards if isinstance(value := card.stats.get(name), int)]


def _stats_of(cards: Sequence[Card]) -> dict[str, Stat]:
    """For a game that declares none, and so takes any column as a stat."""
    stats = {}
    for name in dict.fromkeys(name for card in cards for name in card.stats):
        values = sorted({str(card.stats[name]) for card in cards if name in card.stats})
        if _numbers(cards, name):
            stats[name] = Stat("number")
        elif len(values) <= _MOST_CHOICES and max(map(len, values)) <= _LONGEST_CHOICE:
            stats[name] = Stat("choice", tuple(values))
    return stats


def _with_gaps(curve: Counter[int], stat: Stat) -> dict[int, int]:
    """A level that no card has is part of the picture, unless the values lie far apart."""
    values = [*curve, *(bound for bound in (stat.least, stat.most) if bound is not None)]
    spans = (range(min(each), max(each) + 1) for each in (values, curve))
    shown = next((span for span in spans if len(span) <= _MOST_CHOICES + 1), sorted(curve))
    return {value: curve[value] for value in shown}


def _choices(cards: Sequence[Card], stats: Mapping[str, Stat]) -> dict[str, dict[str, int]]:
    choices = {}
    for name, stat in stats.items():
        values = [card.stats.get(name, "") for card in cards]
        copies = Counter([part for each in values for part in values_in(each)] if stat.several else values)
        shown = stat.values or [str(v) for v, _ in copies.most_common(_MOST_CHOICES) if stat.several]
        if found := {value: copies[value] for value in shown if copies[value]}:
            choices[name] = found
    return choices


def _chance_of_none(game: Game, pile: int, plays: int) -> Fraction | None:
    if not game.hand or pile < game.hand + game.face_down:
        return None
    return Fraction(comb(pile - plays, game.hand), comb(pile, game.hand))
