"""What each Crush Gear card comes to, summed up from its verbs for the greedy bot."""

from dataclasses import dataclass
from functools import lru_cache

from deckcheck.games.crushgear.board import TYPES
from deckcheck.games.crushgear.clash import BOOSTS, NO_STRENGTH, Strength, added, boost
from deckcheck.games.crushgear.faces import NO_TYPE, Face, Faces
from deckcheck.games.duel import Steps, seats_of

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
    for step in steps:
        seats, amount = seats_of(step, 0), min(step.amount, 11)
        mine, theirs = 0 in seats, 1 in seats
        if step.verb in BOOSTS:
            gain = boost(step.verb, step.amount)
            gist.mine = added(gist.mine, gain) if mine else gist.mine
            gist.theirs = added(gist.theirs, gain) if theirs else gist.theirs
            gist.lasting += 15 * sum(gain) * (mine - theirs) * (step.duration == "permanently")
        elif step.verb == "damage":
            gist.recoil, gist.damage = gist.recoil + step.amount * mine, gist.damage + step.amount * theirs
        elif step.verb == "remove":
            gist.recoil, gist.removes = gist.recoil + amount * mine, gist.removes + amount * theirs
        elif step.verb == "recover":
            gist.recovers += amount
        elif step.verb == "discard":
            gist.cards, gist.their_cards = gist.cards + amount * mine, gist.their_cards + amount * theirs
        elif step.verb == "draw":
            gist.lasting += 10 * amount * (mine - theirs)
        elif step.verb == "type" and mine and step.duration == "permanently":
            gist.type = TYPES.index(step.words[0])
    return gist


def _gist(face: Face) -> Gist:
    gist = _sum_up(face.steps)
    gist.cards += 1
    if face.moves:
        gist.after_move = _sum_up(face.steps[[step.verb for step in face.steps].index("move") :])
    if face.setting:
        gist.lasting += 15 * (sum(face.strength) + bool(face.auto))
        gist.worth = LIFE // 2 + gist.lasting
    elif face.steps:
        punch = sum(gist.mine) - sum(gist.theirs) + 3 * (gist.damage + gist.removes + gist.recovers)
        gist.worth = CARD + min(40, 5 * punch) + 10 * bool(face.moves)
    return gist


@lru_cache(maxsize=8)
def gists(lineup: Faces) -> list[Gist]:
    return [_gist(face) for face in lineup.faces]
