"""What effects can read in both games, and the happenings that both have."""

from collections.abc import Callable
from typing import Any

from deckcheck.effects import keywords as kw
from deckcheck.effects.keywords import word
from deckcheck.effects.pending import Pending
from deckcheck.effects.quantities import FITS
from deckcheck.effects.sense import A_COUNT, A_ROLL, A_TOSS
from deckcheck.effects.steps import Quantity
from deckcheck.effects.vocabulary import Happening, Measure
from deckcheck.games.duel import Duel
from deckcheck.games.lineup import DISCARDED, TAKES_DAMAGE, TURN_ENDS, TURN_STARTS


def cards_in(zone: str) -> Callable[[Duel, Quantity, Pending, int], int]:
    def count(game: Duel, quantity: Quantity, effect: Pending, seat: int) -> int:
        cards, passing = game.cards_in(zone, seat, effect), game.lineup.passing[quantity.filter]
        return sum([card in passing for card in cards]) if quantity.filter.criteria else len(cards)

    return count


def _fits(game: Duel, quantity: Quantity, effect: Pending, subject: int) -> int:
    return game.faces[subject].number in game.lineup.passing[quantity.filter]


def _of_effect(
    english: str, japanese: str, needs: str, read: Callable[[Pending], int], **more: Any
) -> Measure[Duel]:
    spelt = word(english, japanese)
    says = f"effect.of-{spelt.meaning}"
    return Measure(
        spelt, says, lambda game, quantity, effect, seat: read(effect), of_player=False, needs=needs, **more
    )


def shared_measures(kind: str) -> tuple[Measure[Any], ...]:
    """`kind` is what a filter counts unless it names a kind."""
    return (
        Measure(word("hand", "手札"), "effect.of-hand", cards_in(kw.HAND), counts=kind),
        Measure(
            word("deck", "デッキ|山札"), "effect.of-deck", lambda game, _, __, seat: len(game.deck[seat])
        ),
        Measure(word("discard|discards", "捨て札"), "effect.of-discard", cards_in(kw.DISCARD), counts=kind),
        Measure(
            word("them", "その中"),
            "effect.of-them",
            cards_in(kw.THEM),
            of_player=False,
            counts="",
            needs=kw.THEM,
        ),
        Measure(
            word("turn", "ターン"),
            "effect.of-turn",
            lambda game, _, __, seat: game.player == seat,
            is_flag=True,
        ),
        Measure(word(FITS, ""), "effect.of-fits", _fits, of_player=False, of_card=True, is_flag=True),
        _of_effect("done", "その数|その枚数", A_COUNT, lambda effect: effect.done),
        _of_effect("heads", "表", A_TOSS, lambda effect: effect.roll),
        _of_effect("tails", "裏", A_TOSS, lambda effect: not effect.roll, is_flag=True),
        _of_effect("roll", "出目", A_ROLL, lambda effect: effect.roll),
        _of_effect("odd", "奇数", A_ROLL, lambda effect: effect.roll % 2, is_flag=True),
        _of_effect("even", "偶数", A_ROLL, lambda effect: 1 - effect.roll % 2, is_flag=True),
    )


def happening(english: str, japanese: str, *, of_player: bool = False, area: str = "when") -> Happening:
    spelt = word(english, japanese)
    return Happening(spelt, f"effect.{area}-{spelt.meaning.replace(' ', '-')}", of_player)


SHARED_HAPPENINGS = (
    happening(TURN_STARTS, "ターン開始時|ドローフェイズ時", of_player=True),
    happening(TURN_ENDS, "エンドフェイズ時|ターンの終わり", of_player=True),
    happening(TAKES_DAMAGE, "被ダメージ時|ダメージを受けた時", of_player=True),
    happening(DISCARDED, "捨てられた時"),
)
