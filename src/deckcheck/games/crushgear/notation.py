"""Crush Gear's notation: what its effects can read and wait for, and which timing may use what."""

from collections.abc import Callable
from functools import partial

from deckcheck.effects import keywords as kw
from deckcheck.effects.clauses import mistake
from deckcheck.effects.keywords import word
from deckcheck.effects.pending import Pending
from deckcheck.effects.sense import A_COUNT, AN_ATTACK, AN_OPEN_ATTACK, AUTO, Setting, compiled
from deckcheck.effects.steps import Quantity, Step, Steps, walk
from deckcheck.effects.vocabulary import Measure, Use, Vocabulary
from deckcheck.games.crushgear import terms
from deckcheck.games.crushgear.arena import NOT_MOVED, Arena
from deckcheck.games.crushgear.board import NO_ENTRY, cell_of, part_hit, part_of
from deckcheck.games.crushgear.clash import Strength
from deckcheck.games.crushgear.faces import ATTACK, DEFENCE, MOVE
from deckcheck.games.crushgear.verbs import TYPE_WORDS, VERBS
from deckcheck.games.lineup import LOST
from deckcheck.games.measures import SHARED_HAPPENINGS, happening, shared_measures
from deckcheck.games.verbs import SHARED_VERBS
from deckcheck.legality import bundled_games
from deckcheck.model import Card, say

_PARTS = (word("front", "フロント"), word("side", "サイド"), word("rear", "リア"))
_PLACES = (word("corner", "角"), word("edge", "辺"), word("centre|center", "中央"))
_PLACE_OF_CELL = (0, 1, 0, 1, 2, 1, 0, 1, 0)
_NONE = -1


def _settings(game: Arena, quantity: Quantity, effect: Pending, seat: int) -> int:
    passing, row = game.lineup.passing[quantity.filter], game.face_up(seat)
    count = sum([card in passing and game.faces[card].is_setting for card in row])
    return count - (quantity.other and effect.source in row and effect.source in passing)


def _gear_fits(game: Arena, quantity: Quantity, effect: Pending, seat: int) -> int:
    return game.gear(seat) in game.lineup.passing[quantity.filter]


def _part(game: Arena, seat: int) -> int:
    """The part of this gear that met the other in this turn's attack."""
    if game.entry == NOT_MOVED:
        return NO_ENTRY
    return part_of(game.entry) if seat == game.player else part_hit(game.pose[seat], game.entry)


def _side_that_met(role: int | None, game: Arena, quantity: Quantity, effect: Pending, seat: int) -> int:
    """Of this seat's gear, or of the attacker's (0) or the defender's (1)."""
    part = _part(game, seat if role is None else (game.player + role) % 2)
    return _NONE if part == NO_ENTRY or not (game.attack or effect.attack) else part


def _strength(
    read: Callable[[Strength, int], int], game: Arena, quantity: Quantity, effect: Pending, seat: int
) -> int:
    modifiers = game.changes if effect.always_on else game.modifiers(of_power_only=True)
    return max(0, read(game.strength(seat, modifiers), _part(game, seat)))


def _role(english: str, japanese: str, attacks: bool) -> Measure[Arena]:
    def read(game: Arena, quantity: Quantity, effect: Pending, seat: int) -> int:
        return (game.player == seat) == attacks

    return Measure(word(english, japanese), f"effect.of-{english}", read, is_flag=True, needs=AN_ATTACK)


_MEASURES: tuple[Measure[Arena], ...] = (
    Measure(word("life", "ライフ"), "effect.of-life", lambda game, _, __, seat: game.life(seat)),
    Measure(word("settings", "セッティング"), "effect.of-settings", _settings, counts="setting"),
    Measure(word("type", "タイプ"), "effect.of-type", lambda game, _, __, seat: game.type[seat], values=TYPE_WORDS),
    Measure(
        word("printed type", "もともとのタイプ"), "effect.of-printed-type", lambda game, _, __, seat: game.bare[seat].type,
        values=TYPE_WORDS,
    ),
    Measure(word("gear", "ギア"), "effect.of-gear", _gear_fits, counts="gear", is_flag=True),
    Measure(
        word("cell", "マス"), "effect.of-cell", lambda game, _, __, seat: _PLACE_OF_CELL[cell_of(game.pose[seat])],
        values=_PLACES,
    ),
    Measure(word("fp", "FP"), "effect.of-fp", partial(_strength, lambda strength, part: strength.fp)),
    Measure(word("sp", "SP"), "effect.of-sp", partial(_strength, lambda strength, part: strength.sp)),
    Measure(word("power", "パワー"), "effect.of-power", partial(_strength, Strength.on), needs=AN_ATTACK),
    Measure(word("side", "接触面"), "effect.of-side", partial(_side_that_met, None), values=_PARTS, needs=AN_ATTACK),
    Measure(word("entry", "進入"), "effect.of-entry", partial(_side_that_met, 0), False, values=_PARTS, needs=AN_ATTACK),
    Measure(word("hit", "被弾"), "effect.of-hit", partial(_side_that_met, 1), False, values=_PARTS, needs=AN_ATTACK),
    _role("attacking", "攻撃側", True),
    _role("defending", "防御側", False),
)  # fmt: skip

_to_gear = partial(happening, of_player=True, area="when-gear")
_ON_DECLARING = (
    _to_gear(terms.ATTACKS, "攻撃時"),
    _to_gear(f"{terms.ATTACKED}|is attacked", "被攻撃時|防御時"),
)
_AFTER_ATTACK = (
    _to_gear(terms.WINS, "勝利時|勝った時"),
    _to_gear(terms.LOSES, "敗北時|負けた時"),
    _to_gear(terms.TIES, "引き分け時"),
    _to_gear(terms.DEALS_DAMAGE, "与ダメージ時|ダメージを与えた時"),
    _to_gear(terms.PUSHES, "強制移動させた時"),
    _to_gear(terms.PUSHED, "強制移動させられた時"),
)
_OTHERS = (
    _to_gear(terms.GAME_STARTS, "ゲーム開始時"),
    _to_gear(terms.MOVED, "タイプ移動後"),
    _to_gear(terms.PLAYS_ACTION, "アクション使用時"),
    _to_gear(terms.PENALTY, "ペナルティ時"),
    happening(terms.EQUIPPED, "装備時|配置時"),
    happening(terms.LOST_TO_DAMAGE, "ダメージで捨て札になった時"),
    happening(LOST, "破棄時|捨て札になった時"),
)

VOCABULARY = Vocabulary(
    bundled_games()["crushgear"],
    verbs=(*VERBS, *SHARED_VERBS),
    measures=(*_MEASURES, *shared_measures("setting")),
    happenings=(*_ON_DECLARING, *_AFTER_ATTACK, *_OTHERS, *SHARED_HAPPENINGS),
    filters=("name", "slot", "kind", "timing"),
    kind="setting",
    zones=(kw.HAND, kw.DECK, kw.DISCARD, kw.TOP, kw.THEM, kw.SETTINGS),
    targets=kw.CHARACTERS[:1],
    timings={"gear": (AUTO,), "setting": (AUTO, "equip"), "action": (MOVE, ATTACK, DEFENCE, "battle")},
)


def _given_by(step: Step) -> frozenset[str]:
    assert step.trigger
    what = step.trigger.happening
    given = {A_COUNT} if what.of_player else {A_COUNT, kw.CARD}
    if what in _ON_DECLARING:
        given |= {AN_ATTACK, AN_OPEN_ATTACK}
    return frozenset(given | {AN_ATTACK} if what in _AFTER_ATTACK else given)


def compile_effect(card: Card) -> Steps:
    timing = card.stats.get("timing")
    given = {kw.SELF}
    if timing not in (MOVE, "equip"):
        given |= {AN_ATTACK} if timing == AUTO else {AN_ATTACK, AN_OPEN_ATTACK}
    steps = compiled(card, VOCABULARY, Setting(frozenset(given), _given_by))
    if steps and timing == MOVE and not any(step.verb.use == Use.MOVE for step in walk(steps)):
        raise mistake(steps[-1].place, say("effect.no-move"))
    return steps
