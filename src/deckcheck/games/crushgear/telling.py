"""A Crush Gear view and its choices, in words, with the board drawn."""

from collections.abc import Sequence

from deckcheck.engine import PICK, Action
from deckcheck.games import effect_words
from deckcheck.games.crushgear.arena import NO_ATTACK, NO_CARD
from deckcheck.games.crushgear.board import (
    FRONT,
    NO_ENTRY,
    POSE,
    TYPES,
    direction_words,
    heading_of,
    part_of,
    pose_words,
)
from deckcheck.games.crushgear.clash import added, powers
from deckcheck.games.crushgear.faces import EQUIP, PLAY
from deckcheck.games.crushgear.notation import VOCABULARY
from deckcheck.games.crushgear.rules import DRIVE, DRIVE_OUT, FACE, PLACING, QUIET_TURNS, Rules
from deckcheck.games.duel import BLANK
from deckcheck.messages import Voice
from deckcheck.model import Card, Phrase, say

_GAME = VOCABULARY.game
_ARROWS = "^>v<"  # plain ASCII, since consoles disagree on the width of real arrows


def _summary(card: Card) -> Phrase:
    parts: list[object] = [
        _GAME.label(str(card.stats[n])) for n in ("slot", "type", "timing") if n in card.stats
    ]
    parts += [f"{name.upper()}{card.stat(name):+}" for name in ("fp", "sp") if card.stat(name)]
    return say("play.card-summary", card=card, parts=parts, does=effect_words(card) or "")


def _move(view: Rules, ending: int) -> Phrase:
    seat, part = view.to_move, part_of(ending)
    marks = (
        []
        if part in (FRONT, NO_ENTRY)
        else [say("play.entering", heading=direction_words(heading_of(ending)))]
    )
    if (ending & POSE) >> 2 == view.pose[1 - seat] >> 2 and part != NO_ENTRY:
        attack, defence = powers(*view.strengths(seat), ending, view.pose[1 - seat])
        marks.append(say("play.will-attack", attack=attack, defence=defence))
    return say("play.drive", pose=pose_words(ending & POSE), marks=marks)


def describe(view: Rules, action: Action) -> Phrase:
    kind, subject, _ = action
    if kind == PICK:
        verb = view.job[0][view.job[4]].verb if view.job else "discard"
        return (
            _move(view, subject)
            if verb == "move"
            else say(f"play.pick-{verb}", card=_summary(view.card(subject)))
        )
    if kind in (EQUIP, PLAY):
        return say("play.equip" if kind == EQUIP else "play.play", card=_summary(view.card(subject)))
    if kind == FACE:
        return say("play.face", pose=pose_words(subject))
    if kind == DRIVE:
        return _move(view, subject)
    return say("play.drive-out" if kind == DRIVE_OUT else "play.use-nothing")


def board(view: Rules, seat: int) -> list[str]:
    """A is the gear of `seat` and B the other."""
    cells: list[list[str]] = [[] for _ in range(9)]
    for letter, side in zip("AB", (seat, 1 - seat), strict=True):
        placed = view.phase != PLACING or (side == view.first and view.to_move != side)
        cells[view.pose[side] >> 2].append(letter + (_ARROWS[view.pose[side] & 3] if placed else ""))
    rule = "  +" + "-------+" * 3
    lines = [rule]
    for row in (2, 1, 0):
        lines += [f"{row + 1} |" + "".join(f"{' '.join(cells[row * 3 + at]):^7}|" for at in range(3)), rule]
    return [*lines, "      a       b       c"]


def _side(view: Rules, side: int, letter: str, name: Phrase, voice: Voice) -> list[str]:
    gear, kit = view.lineup.gears[side], view.kit[side]
    strength = view.faces[gear].strength
    for card in kit.working:
        strength = added(strength, view.faces[card].strength)
    row: list[object] = [say("play.face-down")] if view.face_down[side] != NO_CARD else []
    for at, card in enumerate(view.row[side]):
        works = card in kit.working and card not in view.row[side][:at]
        row.append(
            view.card(card) if works else say("play.idle", card=view.card(card) if card != BLANK else "-")
        )
    gear_type = _GAME.label(TYPES[view.type[side]])
    return [
        voice(
            "play.gear",
            letter=letter,
            who=name,
            card=view.card(gear),
            type=gear_type,
            fp=strength[0],
            sp=strength[1],
        ),
        "    "
        + voice(
            "play.gear-cards", life=view.life(side), hand=len(view.hand[side]), deck=len(view.deck[side])
        ),
        "    " + voice("play.row", cards=row or say("play.none")),
    ]


def picture(view: Rules, seat: int, names: Sequence[Phrase], voice: Voice) -> list[str]:
    lines = [*_side(view, 1 - seat, "B", names[1 - seat], voice), *board(view, seat)]
    lines += _side(view, seat, "A", names[seat], voice)
    if view.entry != NO_ATTACK:
        attack, defence = powers(*view.strengths(view.player), view.entry, view.pose[1 - view.player])
        lines.append(voice("play.attack-now", who=names[view.player], attack=attack, defence=defence))
    elif view.quiet:
        lines.append(voice("play.quiet", n=view.quiet, most=QUIET_TURNS))
    hand = [f"    {voice.word(_summary(view.card(card)))}".rstrip() for card in sorted(view.hand[seat])]
    return [*lines, voice("play.hand"), *hand] if hand else lines
