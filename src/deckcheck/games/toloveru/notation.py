"""ToLOVEる's notation: what its effects can read and wait for, and which timing may use what."""

from functools import partial
from typing import Any

from deckcheck.effects import keywords as kw
from deckcheck.effects.clauses import mistake
from deckcheck.effects.keywords import word
from deckcheck.effects.pending import Pending
from deckcheck.effects.sense import A_COUNT, AN_ATTACK, AN_OPEN_ATTACK, AUTO, Setting, compiled
from deckcheck.effects.steps import Quantity, Step, Steps, walk
from deckcheck.effects.vocabulary import Measure, Vocabulary
from deckcheck.games.measures import SHARED_HAPPENINGS, happening, shared_measures
from deckcheck.games.toloveru import terms
from deckcheck.games.toloveru.faces import OPPONENT_BATTLE
from deckcheck.games.toloveru.playmat import DIRECT, NO_CARD, Playmat
from deckcheck.games.toloveru.verbs import VERBS, stat_of
from deckcheck.games.verbs import SHARED_VERBS
from deckcheck.legality import bundled_games
from deckcheck.model import Card, say


def _characters(game: Playmat, quantity: Quantity, effect: Pending, seat: int) -> int:
    faces, passing = game.faces, game.lineup.passing[quantity.filter]
    left_out = effect.source if quantity.other else 0
    return sum([faces[piece].number in passing and piece != left_out for piece in game.field[seat]])


def _stat(stat: str, game: Playmat, quantity: Quantity, effect: Pending, piece: int) -> int:
    return stat_of(game, stat, piece, effect)


def _in_battle(roles: tuple[str, ...], game: Playmat, quantity: Quantity, effect: Pending, seat: int) -> int:
    return any(effect.source in game.named(role, effect) for role in roles)


def _is_direct(game: Playmat, quantity: Quantity, effect: Pending, seat: int) -> int:
    attack = effect.attack or game.attack
    return bool(attack and attack.defender == DIRECT and not attack.doki)


def _is_doki(game: Playmat, quantity: Quantity, effect: Pending, seat: int) -> int:
    attack = effect.attack or game.attack
    return bool(attack and attack.doki)


def _of_card(english: str, japanese: str) -> Measure[Playmat]:
    return Measure(
        word(english, japanese),
        f"effect.of-{english}",
        partial(_stat, english),
        of_player=False,
        of_card=True,
    )


def _of_attack(english: str, japanese: str, says: str, read: Any) -> Measure[Playmat]:
    return Measure(word(english, japanese), says, read, of_player=False, is_flag=True, needs=AN_ATTACK)


_MEASURES: tuple[Measure[Playmat], ...] = (
    Measure(word("life", "ライフ"), "effect.of-life", lambda game, _, __, seat: game.life[seat]),
    Measure(word("field", "フィールド|場|キャラ"), "effect.of-field", _characters, counts="character"),
    Measure(
        word("trouble", "とらぶるカード|とらぶる"), "effect.of-trouble",
        lambda game, _, __, seat: game.trouble[seat] != NO_CARD, is_flag=True,
    ),
    _of_card("atk", "ATK|攻撃力"),
    _of_card("def", "DEF|防御力"),
    _of_card("doki2", "DOKI2"),
    _of_card("level", "レベル"),
    _of_attack("attacking", "攻撃側", "effect.of-self-attacking", partial(_in_battle, (kw.ATTACKER,))),
    _of_attack("defending", "防御側", "effect.of-self-defending", partial(_in_battle, (kw.DEFENDER,))),
    _of_attack("battling", "戦闘中", "effect.of-battling", partial(_in_battle, (kw.ATTACKER, kw.DEFENDER))),
    _of_attack("direct", "ダイレクトアタック", "effect.of-direct", _is_direct),
    _of_attack("doki", "ドキドキ攻撃", "effect.of-doki", _is_doki),
)  # fmt: skip

_ON_DECLARING = (
    happening(f"{terms.ATTACKS}|attacking", "攻撃時|攻撃した時"),
    happening(terms.ATTACKS_DIRECTLY, "ダイレクトアタック時"),
    happening(terms.DOKI_ATTACKS, "ドキドキ攻撃時"),
    happening(f"{terms.ATTACKED}|is attacked", "被攻撃時|攻撃された時"),
    happening(terms.BATTLES, "戦闘時"),
)
_AFTER_BATTLE = (
    happening(f"{terms.WINS}|wins a battle", "戦闘勝利時|勝利時"),
    happening(terms.DESTROYED_IN_BATTLE, "戦闘破壊時|戦闘で破壊された時"),
    happening(terms.DEALS_DAMAGE, "与ダメージ時|ダメージを与えた時"),
    happening(terms.DEALS_DIRECT_DAMAGE, "ダイレクトアタックでダメージを与えた時"),
    happening(terms.DEALS_DOKI_DAMAGE, "ドキドキ攻撃でダメージを与えた時"),
)
_OTHERS = (
    happening(terms.SUMMONED, "召喚時|召喚された時|登場時"),
    happening(terms.NORMAL_SUMMONED, "通常召喚時"),
    happening(terms.TRIBUTE_SUMMONED, "イケニエ召喚時|イケニエ召喚された時"),
    happening(terms.SPECIAL_SUMMONED, "特殊召喚時|特殊召喚された時"),
    happening(terms.DESTROYED, "破壊時|破壊された時"),
    happening(terms.DESTROYED_BY_EFFECT, "効果破壊時|効果で破壊された時"),
    happening(terms.TRIBUTED, "イケニエ時|イケニエにされた時"),
    happening(terms.GOES_TO_DISCARD, "捨て札になった時"),
    happening(terms.LEAVES, "離れた時|フィールドを離れた時"),
    happening(terms.HEALS, "回復時", of_player=True),
    happening(terms.USES_TROUBLE, "とらぶる使用時", of_player=True),
)

VOCABULARY = Vocabulary(
    bundled_games()["toloveru"],
    verbs=(*VERBS, *SHARED_VERBS),
    measures=(*_MEASURES, *shared_measures("character")),
    happenings=(*_OTHERS, *_ON_DECLARING, *_AFTER_BATTLE, *SHARED_HAPPENINGS),
    filters=("name", "sex", "level", "atk", "def", "doki2", "kind"),
    kind="character",
    zones=(kw.HAND, kw.DECK, kw.DISCARD, kw.TOP, kw.THEM),
    targets=kw.CHARACTERS,
    timings={
        "character": ("own-main", "opponent-main", "both-main", "draw-phase", AUTO),
        "trouble": ("own-main", "opponent-main", "both-main", OPPONENT_BATTLE),
    },
)


def _given_by(step: Step) -> frozenset[str]:
    assert step.trigger
    what = step.trigger.happening
    given = {A_COUNT} if what.of_player else {A_COUNT, kw.IT, kw.CARD}
    if what in _ON_DECLARING:
        given |= {AN_ATTACK, AN_OPEN_ATTACK}
    return frozenset(given | {AN_ATTACK} if what in _AFTER_BATTLE else given)


def compile_effect(card: Card) -> Steps:
    timing = card.stats.get("timing")
    given = {kw.SELF, kw.NEWCOMER} if card.kind == "character" else {kw.NEWCOMER}
    if timing in (OPPONENT_BATTLE, AUTO):
        given |= {AN_ATTACK} if timing == AUTO else {AN_ATTACK, AN_OPEN_ATTACK}
    steps = compiled(card, VOCABULARY, Setting(frozenset(given), _given_by))
    for step in walk(steps):
        if step.verb.name == terms.PAY_LIFE and not step.cost:
            raise mistake(step.place, say("effect.life-is-cost"))
        tests = step.filter.criteria
        is_label = bool(tests) and all(
            each.values and each.sign == ":" and each.field != "kind" for each in tests
        )
        if step.verb.name == terms.COUNT_AS and not (timing == AUTO and step in steps and is_label):
            raise mistake(step.place, say("effect.count-as-what"))
    return steps
