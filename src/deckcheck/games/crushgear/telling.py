"""A Crush Gear view, its choices and its events, in words, with the board drawn."""

from collections.abc import Mapping, Sequence
from typing import Any

from deckcheck.effects import keywords as kw
from deckcheck.effects.vocabulary import Use
from deckcheck.engine import PICK, Action, Event
from deckcheck.games import telling
from deckcheck.games.blanks import has_unplayed_text
from deckcheck.games.crushgear import terms
from deckcheck.games.crushgear.board import (
    DIRECTIONS,
    FRONT,
    NO_ENTRY,
    OFF,
    TYPES,
    Pose,
    cell_of,
    facing_of,
    heading_of,
    named,
    part_of,
)
from deckcheck.games.crushgear.clash import powers
from deckcheck.games.crushgear.faces import is_face_down
from deckcheck.games.crushgear.notation import VOCABULARY
from deckcheck.games.crushgear.rules import DRIVE, DRIVE_OUT, EQUIP, FACE, PLAY, QUIET_TURNS, Rules
from deckcheck.games.lineup import BLANK
from deckcheck.messages import Voice
from deckcheck.model import Card, Phrase, say

_GAME = VOCABULARY.game
_ARROWS = "^>v<"  # plain ASCII, since consoles disagree on the width of real arrows


def _pose_words(pose: Pose) -> Phrase:
    return say("play.pose", cell=pose.cell, facing=say(f"play.{pose.facing}"))


def _summary(card: Card) -> Phrase:
    parts: list[object] = [
        _GAME.label(str(card.stats[n])) for n in ("slot", "type", "timing") if n in card.stats
    ]
    parts += [f"{name.upper()}{card.stat(name):+}" for name in ("fp", "sp") if card.stat(name)]
    return say("play.card-summary", card=card, parts=parts or _GAME.label(card.kind), does=telling.does(card))


def _move(view: Rules, ending: int, *, is_own: bool = True) -> Phrase:
    if ending == OFF:
        return say("play.drive-out")
    other, marks = view.pose[1 - view.player], []
    if part_of(ending) not in (FRONT, NO_ENTRY):
        marks.append(say("play.entering", heading=say(f"play.{DIRECTIONS[heading_of(ending)]}")))
    elif part_of(ending) == FRONT and heading_of(ending) != facing_of(ending):
        marks.append(say("play.entering-front", heading=say(f"play.{DIRECTIONS[heading_of(ending)]}")))
    if is_own and view.to_move == view.player and view.attack is None and cell_of(ending) == cell_of(other):
        attack, defence = powers(*view.strengths(), ending, other)
        marks.append(say("play.will-attack", attack=attack, defence=defence))
    return say("play.drive" if is_own else "play.drive-theirs", pose=_pose_words(named(ending)), marks=marks)


def describe(view: Rules, action: Action) -> Phrase:
    kind, subject, _ = action
    step = view.pending.step if view.pending else None
    if step and step.verb.use == Use.MOVE:
        return _move(view, subject, is_own=(step.who or kw.ME) == step.chooser)
    if view.pending:
        return telling.describe_pick(view.pending, action, VOCABULARY, lambda card: _summary(view.card(card)))
    if kind in (PICK, EQUIP, PLAY):
        key = {PICK: "play.pick-discard", EQUIP: "play.equip", PLAY: "play.play"}[kind]
        return say(key, card=_summary(view.card(subject)))
    if kind == FACE:
        return say("play.face", pose=_pose_words(named(subject)))
    if kind == DRIVE:
        return _move(view, subject)
    return say("play.drive-out" if kind == DRIVE_OUT else "play.use-nothing")


def board(view: Rules, seat: int) -> list[str]:
    """A is the gear of `seat` and B the other."""
    cells: list[list[str]] = [[] for _ in range(9)]
    for letter, side in zip("AB", (seat, 1 - seat), strict=True):
        if view.pose[side] != OFF:
            cells[cell_of(view.pose[side])].append(letter + _ARROWS[facing_of(view.pose[side])])
    rule = "  +" + "-------+" * 3
    lines = [rule]
    for row in (2, 1, 0):
        lines += [f"{row + 1} |" + "".join(f"{' '.join(cells[row * 3 + at]):^7}|" for at in range(3)), rule]
    return [*lines, "      a       b       c"]


def _endurance(life: int) -> Phrase:
    return say("play.can-take", n=life) if life else say("play.can-take-none")


def _side(view: Rules, side: int, letter: str, name: Phrase, voice: Voice) -> list[str]:
    strength, row = view.strength(side, view.modifiers()), []
    for at, card in enumerate(view.row[side]):
        if is_face_down(card):
            row.append(say("play.face-down"))
        elif card in view.kit[side].cards and card not in view.row[side][:at]:
            row.append(
                say(
                    "play.unplayed" if has_unplayed_text(view.card(card)) else "play.just",
                    card=view.card(card),
                )
            )
        else:
            row.append(say("play.idle", card=view.card(card) if card != BLANK else say("play.blank-card")))
    gear = view.card(view.gear(side))
    return [
        voice(
            "play.gear",
            letter=letter,
            who=name,
            card=say("play.unplayed", card=gear) if has_unplayed_text(gear) else gear,
            type=_GAME.label(TYPES[view.type[side]]),
            fp=strength.fp,
            sp=strength.sp,
            power=say("play.power-bonus", n=strength.power) if strength.power else "",
        ),
        "    "
        + voice(
            "play.gear-cards",
            life=_endurance(view.life(side)),
            hand=len(view.hand[side]),
            deck=len(view.deck[side]),
        ),
        "    " + voice("play.row", cards=row or say("play.none")),
    ]


def picture(view: Rules, seat: int, names: Sequence[Phrase], voice: Voice) -> list[str]:
    lines = [*_side(view, 1 - seat, "B", names[1 - seat], voice), *board(view, seat)]
    lines += _side(view, seat, "A", names[seat], voice)
    if view.attack:
        attack, defence = powers(*view.strengths(), view.entry, view.pose[1 - view.player])
        lines.append(voice("play.attack-now", who=names[view.player], attack=attack, defence=defence))
    elif view.quiet:
        lines.append(voice("play.quiet", n=view.quiet, most=QUIET_TURNS))
    hand = [f"    {voice.word(_summary(view.card(card)))}".rstrip() for card in sorted(view.hand[seat])]
    return [*lines, voice("play.hand"), *hand] if hand else lines


def _power(side: Mapping[str, Any], name: Phrase) -> Phrase:
    parts = [say(f"play.base-{side['side']}", n=side["base"])]
    parts += [say("play.modifier", n=each["amount"], source=each["source"]) for each in side["modifiers"]]
    return say("play.power", whose=telling.whose(name), n=side["power"], parts=parts)


def narrate(event: Event, names: Sequence[Phrase], hidden: bool) -> Phrase | None:
    values, key = event.values, event.type
    more: dict[str, object] = {
        name: _pose_words(value) for name, value in values.items() if isinstance(value, Pose)
    }
    if event.type == "changed" and values["rule"] == terms.TYPE:
        return say(
            "play.retyped", whose=telling.whose(names[values["player"]]), type=_GAME.label(values["new_type"])
        )
    if event.type == "changed" and values["rule"] == terms.NEGATED:
        return say("play.negated-setting", card=telling.owned(values["card"], names[values["owner"]]))
    if event.type == "moved":
        more["path"] = [say(f"effect.word-{each['step']}") for each in values["path"]]
    elif event.type == "attacked":
        key = "rammed"
    elif event.type == "battle":
        key = "powers"
        more = {
            "attack": _power(values["attacker"], names[event.seat]),
            "defence": _power(values["defender"], names[1 - event.seat]),
        }
    elif event.type == "damaged":
        key = "gear-damaged" + "-less" * bool(values["prevented"])
        more["left"] = _endurance(values["life"]) if values["paid"] else say("play.cannot-pay")
    elif event.type == "equipped":
        key += "" if values["works"] else "-idle"
    elif event.type == "left-field":
        key = values["reason"]
    return telling.narrate(event, names, VOCABULARY, key=key, hidden=hidden, **more)
