"""Crush Gear's own verbs: how each is written, and what it does to the table."""

from collections.abc import Sequence
from typing import Any

from deckcheck.effects import keywords as kw
from deckcheck.effects.keywords import word
from deckcheck.effects.pending import Pending
from deckcheck.effects.sense import AN_ATTACK, AN_OPEN_ATTACK
from deckcheck.effects.steps import Step
from deckcheck.effects.vocabulary import PLAIN, PORTION, SIGNED, Takes, Use, Verb
from deckcheck.games.crushgear import battle, terms
from deckcheck.games.crushgear.arena import NOT_MOVED, Arena
from deckcheck.games.crushgear.board import (
    NO_ENTRY,
    OFF,
    TYPES,
    endings,
    heading_of,
    opposite,
    part_of,
)
from deckcheck.games.crushgear.faces import face_down
from deckcheck.games.reading import Change, seat_of
from deckcheck.games.verbs import (
    Taken,
    can_give,
    card_verb,
    change_rule,
    holder,
    player_rule,
    players,
    selected,
    to_discard,
)

TYPE_WORDS = (word("neutral", "ニュートラル"), word("spin", "スピン"), word("dash", "ダッシュ"))
_STEP_WORDS = (
    word("forward", "直進"),
    word("back", "後退"),
    word("slide", "スライド"),
    word("slide-left", "左スライド"),
    word("slide-right", "右スライド"),
    word("turn", "回頭直進"),
    word("turn-left", "左回頭直進"),
    word("turn-right", "右回頭直進"),
    word("rotate", "回頭"),
    word("rotate-left", "左回頭"),
    word("rotate-right", "右回頭"),
    word("any", "どれか"),
)
_MOST_STEPS = 8

# Moves


def _endings(game: Arena, step: Step, effect: Pending) -> Sequence[int]:
    seat = seat_of(step.who, effect.seat)
    return endings((step.words,) if step.words else game.type_routes(seat))[game.pose[seat]]


def _move(game: Arena, step: Step, effect: Pending, ending: int) -> None:
    game.drive(seat_of(step.who, effect.seat), ending, step.words)


def _type_move_endings(game: Arena, step: Step, effect: Pending) -> Sequence[int]:
    """A gear that has no type move left drives out, as it does without a card."""
    return _endings(game, step, effect) or (OFF,)


def _type_move(game: Arena, step: Step, effect: Pending, ending: int) -> None:
    if ending == OFF:
        game.leave_field(effect.seat, "drove-out")
    else:
        _move(game, step, effect, ending)


def _knock_back(game: Arena, step: Step, effect: Pending, seat: int) -> None:
    is_resisted = game.strength(seat, game.modifiers()).resist > 0
    if game.entry != NOT_MOVED and part_of(game.entry) != NO_ENTRY and not is_resisted:
        heading, is_attacker = heading_of(game.entry), seat == game.player
        battle.force(
            game, seat, opposite(heading) if is_attacker else heading, "bounced" if is_attacker else "pushed"
        )


_ROUTE = Takes(who=kw.ME, words=_STEP_WORDS, most_words=_MOST_STEPS)
_MOVES: tuple[Verb[Any], ...] = (
    Verb(word("move", "移動"), "effect.do-move", _ROUTE, Use.MOVE, _endings, _move),
    Verb(
        word("type move", "タイプ移動"),
        "effect.do-type-move",
        Takes(),
        Use.MOVE,
        _type_move_endings,
        _type_move,
    ),
    Verb(
        word("knock back", "弾き飛ばす"),
        "effect.do-knock-back",
        Takes(who=kw.OPPONENT),
        Use.OTHER,
        players,
        _knock_back,
        needs=AN_ATTACK,
    ),
    player_rule(terms.ALSO_MOVE, "移動追加", "effect.do-also-move", Use.OTHER, _ROUTE),
)

# Strength and rules


def _retype(game: Arena, step: Step, effect: Pending, seat: int) -> None:
    change = Change(seat, terms.TYPE, TYPES.index(step.words[0]), game.expiry(step.duration), effect.source)
    game.change(change, step, effect.seat, adds_up=False)
    game.refit(seat)


def _negate_setting(game: Arena, step: Step, effect: Pending, card: int) -> None:
    change_rule(game, step, effect, card)
    game.refit(game.faces[card].owner)


def _not_yet_picked(game: Arena, step: Step, effect: Pending) -> list[int]:
    return [card for card in dict.fromkeys(selected(game, step, effect)) if card not in effect.picked]


def _negate_action(game: Arena, step: Step, effect: Pending, seat: int) -> None:
    """Ends what the other player's action cards have changed or set for this turn. What they did at once stays done."""

    def is_theirs(source: int, last_turn: int) -> bool:
        face = game.faces[source]
        return face.owner != seat and face.card.kind == "action" and last_turn <= game.turn

    game.changes = tuple(each for each in game.changes if not is_theirs(each.source, each.last_turn))
    game.watches = tuple(each for each in game.watches if not is_theirs(each.effect.source, each.last_turn))
    game.refit(seat)
    game.refit(1 - seat)
    game.note("negated-action", seat)


def _itself(game: Arena, step: Step, effect: Pending) -> Sequence[int]:
    return (effect.source,)


_POWER, _DAMAGE, _FORCE = Takes(SIGNED, kw.ME), Takes(PLAIN, kw.ME), Takes(PORTION, kw.ME)
_RULES: tuple[Verb[Any], ...] = (
    player_rule(terms.POWER, "パワー", "effect.do-power", Use.STRIKE, _POWER),
    player_rule(terms.FP, "FP", "effect.do-fp", Use.STRIKE, _POWER),
    player_rule(terms.SP, "SP", "effect.do-sp", Use.STRIKE, _POWER),
    player_rule(terms.ADD_DAMAGE, "追加ダメージ", "effect.do-add-damage", Use.STRIKE, _DAMAGE),
    player_rule(terms.PREVENT, "軽減|ダメージ軽減", "effect.do-prevent", Use.STRIKE, _FORCE),
    player_rule(terms.REDUCE, "全ダメージ軽減", "effect.do-reduce", Use.STRIKE, _FORCE),
    player_rule(terms.PUSH, "押し出し", "effect.do-push", Use.STRIKE, _FORCE),
    player_rule(terms.RESIST, "踏ん張り|強制移動しない", "effect.do-resist", Use.STRIKE, _FORCE),
    player_rule(terms.PUSH_FURTHER, "押し出し延長", "effect.do-push-further", Use.OTHER, _DAMAGE),
    player_rule(
        terms.NO_ACTION, "アクション使用不可", "effect.do-forbid-action", Use.GUARD, Takes(who=kw.OPPONENT)
    ),
    player_rule(terms.NO_SETTING, "装備不可", "effect.do-forbid-setting", Use.GUARD, Takes(who=kw.OPPONENT)),
    Verb(
        word(terms.NOT_EQUIPPED, "装備できない"),
        "effect.do-cannot-be-equipped",
        Takes(),
        Use.GUARD,
        _itself,
        change_rule,
        standing=True,
    ),
    player_rule(
        terms.SAFE_FROM_PENALTY,
        "ペナルティ無効",
        "effect.do-protect-from-penalty",
        Use.OTHER,
        Takes(who=kw.ME),
    ),
    player_rule(
        terms.SAFE_FROM_RING_OUT,
        "場外に出ない",
        "effect.do-protect-from-ring-out",
        Use.OTHER,
        Takes(who=kw.ME),
    ),
    Verb(
        word(terms.TYPE, "タイプ|タイプ変更"),
        "effect.do-type",
        Takes(who=kw.ME, words=TYPE_WORDS, duration=True),
        Use.OTHER,
        players,
        _retype,
    ),
    Verb(
        word(terms.NEGATED, "セッティング無効"),
        "effect.do-negate-setting",
        Takes(who=kw.OPPONENT, zones=(kw.SETTINGS,), duration=True),
        Use.OTHER,
        _not_yet_picked,
        _negate_setting,
        owner_chooses=False,
    ),
    Verb(
        word("negate action", "アクション無効"),
        "effect.do-negate-action",
        Takes(),
        Use.GUARD,
        players,
        _negate_action,
        needs=AN_OPEN_ATTACK,
    ),
)

# Cards and damage


def _settings(game: Arena, step: Step, effect: Pending) -> list[int]:
    return [card for card in selected(game, step, effect) if game.faces[card].is_setting and game.fits(card)]


def _equip(game: Arena, step: Step, effect: Pending, card: int) -> None:
    taken = Taken(game, step, effect, card, face_up=True)
    if taken.zone == kw.HAND:
        game.equip(taken.owner, card)
    else:
        works = game.add_setting(taken.owner, card)
        game.note("equipped", taken.owner, card=game.card(card), zone=taken.zone, works=works)


def _lay_face_down(game: Arena, step: Step, effect: Pending, card: int) -> int:
    """A card that is in the row already keeps its place."""
    seat = holder(game, step, effect, card)
    place = (
        game.row[seat].index(card)
        if card in game.row[seat] and step.zone in (kw.SETTINGS, kw.LYING)
        else len(game.row[seat])
    )
    taken = Taken(game, step, effect, card, face_up=False)
    game.row[seat] = (*game.row[seat][:place], face_down(card), *game.row[seat][place:])
    return taken.noted(game, "laid-face-down")


def _draw(game: Arena, step: Step, effect: Pending, seat: int) -> None:
    effect.seen = 0 if seat == effect.seen_of else effect.seen
    game.draw(seat, game.amount(step.amount, effect))


def _damage(game: Arena, step: Step, effect: Pending, seat: int) -> None:
    if amount := game.amount(step.amount, effect):
        game.hurt(seat, amount, "effect")


_ELSEWHERE = (kw.HAND, kw.DECK, kw.DISCARD, kw.TOP, kw.THEM, kw.SETTINGS)
_CARDS: tuple[Verb[Any], ...] = (
    Verb(word("draw", "ドロー|引く"), "effect.do-draw", Takes(PLAIN, kw.ME), Use.DRAW, players, _draw),
    Verb(
        word("damage", "ダメージ"), "effect.do-damage", Takes(PLAIN, kw.OPPONENT), Use.HARM, players, _damage
    ),
    card_verb(
        "remove",
        "外す|破棄",
        "effect.do-remove",
        Use.CLEAR,
        kw.SETTINGS,
        to_discard,
        unless_from=_ELSEWHERE,
        payable=can_give,
        owner_chooses=False,
    ),
    card_verb(
        "recover",
        "回収",
        "effect.do-refit",
        Use.BRING,
        kw.DISCARD,
        _equip,
        unless_from=_ELSEWHERE,
        subjects=_settings,
        ordered=True,
    ),
    card_verb(
        "equip",
        "装備|配置",
        "effect.do-equip",
        Use.BRING,
        kw.HAND,
        _equip,
        unless_from=[kw.SETTINGS],
        subjects=_settings,
        ordered=True,
    ),
    card_verb("face down", "裏向き", "effect.do-face-down", Use.HEAL, kw.TOP, _lay_face_down, any_kind=True),
)

VERBS = (*_MOVES, *_RULES, *_CARDS)
