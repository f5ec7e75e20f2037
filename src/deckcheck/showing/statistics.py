"""What a deck is made of."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from deckcheck.model import MAIN, say
from deckcheck.showing import Surface

if TYPE_CHECKING:
    from deckcheck import DeckStats


def show_stats(surface: Surface, result: "DeckStats") -> None:
    label = result.report.game.label
    if sizes := result.report.zone_sizes:
        sizes = {MAIN: result.report.size} | sizes
        _chart(surface, say("deck.col-zone"), {result.report.game.zone_label(z): n for z, n in sizes.items()})
    _chart(surface, say("deck.col-kind"), {label(kind or "?"): n for kind, n in result.kinds.items()})
    if result.curve_stat:
        _chart(surface, label(result.curve_stat), dict(result.curve.items()))
    for name, copies in result.choices.items():
        _chart(surface, label(name), {label(value): n for value, n in copies.items()})
    _show_spreads(surface, result)
    if result.no_play is not None:
        key = "build.no-cheap-card" if result.first_turn_cost else "build.no-play"
        stat = label(result.curve_stat or "")
        surface.say(key, chance=float(result.no_play), stat=stat, most=result.first_turn_cost)
    if result.without_stats:
        surface.say("build.without-stats", cards=result.without_stats, path=result.report.source)


def _chart(surface: Surface, header: object, copies: Mapping[object, int]) -> None:
    most = max(30, *copies.values())
    rows = [(name, n, surface.bar(n / most)) for name, n in copies.items()]
    surface.table([header, say("deck.col-count"), ""], rows, right=[1])
    surface.line()


def _show_spreads(surface: Surface, result: "DeckStats") -> None:
    rows = [
        (
            result.report.game.label(name),
            each.cards,
            each.least,
            f"{each.median:g}",
            f"{each.mean:.1f}",
            each.most,
        )
        for name, each in result.spreads.items()
    ]
    headers = [say(f"build.col-{name}") for name in ("stat", "cards", "least", "median", "mean", "most")]
    surface.table(headers, rows, right=range(1, 6))
    if rows:
        surface.line()
