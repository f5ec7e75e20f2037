"""What each Crush Gear card comes to, summed up from its verbs for the greedy bot."""

from dataclasses import dataclass
from functools import lru_cache

from deckcheck.effects.steps import Steps, walk
from deckcheck.games.crushgear.board import TYPES
from deckcheck.games.crushgear.clash import Strength
from deckcheck.games.crushgear.faces import NO_TYPE, Face
from deckcheck.games.lineup import Lineup
from deckcheck.games.reading import seats_of

NO_STRENGTH = Strength()
BOOSTS = ("fp", "sp", "power", "add damage", "prevent", "push", "resist")


def added(a: Strength, b: Strength) -> Strength:
    return Strength(*(x + y for x, y in zip(a, b, strict=True)))


def size(strength: Strength) -> int:
    fp, sp, power, more, prevent, push, resist = strength
    return fp + sp + 3 * power + more + prevent + bool(push) + bool(resist)


LIFE = 100  # points for one damage
CARD = 25  # and for a card in hand


@dataclass(slots=True)
class Gist:
    mine: Strength = NO_STRENGTH  # added for this turn's attack
    theirs: Strength = NO_STRENGTH
    damage: int = 0  # dealt at once
    recoil: int = 0
    removes: int = 0
    recovers: int = 0
    cards: int = 0  # that leave the hand, itself included
    their_cards: int = 0
    type: int = NO_TYPE  # for the turns to come
    lasting: int = 0  # points for what outlasts the turn
    worth: int = 0  # points for keeping it in hand
    after_move: "Gist | None" = None  # what is still to come when its move is chosen


def _sum_up(steps: Steps) -> Gist:
    gist = Gist()
    for step in walk(steps):
        number = (step.count or step.amount).number
        seats, amount = seats_of(step.who, 0), min(number, 11)
        mine, theirs = 0 in seats, 1 in seats
        if step.verb.name in BOOSTS:
            gain = Strength(*(number * (each == step.verb.name) for each in BOOSTS))
            gist.mine = added(gist.mine, gain) if mine else gist.mine
            gist.theirs = added(gist.theirs, gain) if theirs else gist.theirs
            gist.lasting += 15 * size(gain) * (mine - theirs) * (step.duration == "permanently")
        elif step.verb.name == "damage":
            gist.recoil, gist.damage = gist.recoil + number * mine, gist.damage + number * theirs
        elif step.verb.name == "remove":
            gist.recoil, gist.removes = gist.recoil + amount * mine, gist.removes + amount * theirs
        elif step.verb.name == "recover":
            gist.recovers += amount
        elif step.verb.name == "discard":
            gist.cards, gist.their_cards = gist.cards + amount * mine, gist.their_cards + amount * theirs
        elif step.verb.name == "draw":
            gist.lasting += 10 * amount * (mine - theirs)
        elif step.verb.name == "type" and mine and step.duration == "permanently":
            gist.type = TYPES.index(step.words[0])
    return gist


def _gist(face: Face) -> Gist:
    gist = _sum_up(face.steps)
    gist.cards += 1
    if face.first_move:
        gist.after_move = _sum_up(face.steps[face.steps.index(face.first_move) :])
    if face.is_setting:
        gist.lasting += 15 * (face.fp + face.sp + bool(face.standing))
        gist.worth = LIFE // 2 + gist.lasting
    elif face.steps:
        punch = size(gist.mine) - size(gist.theirs) + 3 * (gist.damage + gist.removes + gist.recovers)
        gist.worth = CARD + min(40, 5 * punch) + 10 * bool(face.first_move)
    return gist


@lru_cache(maxsize=8)
def gists(lineup: Lineup[Face]) -> list[Gist]:
    return [_gist(face) for face in lineup.all]
