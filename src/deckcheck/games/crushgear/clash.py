"""The sum of one attack. The engine and the bot share it."""

from functools import cache

from deckcheck.games.crushgear.board import heading_of, part_hit, part_of

# A gear's strength in an attack. The first three are its power by the part that meets the other gear.
FRONT_POWER, SIDE_POWER, REAR_POWER, EXTRA, PREVENT, PUSH, RESIST = range(7)
Strength = tuple[int, ...]
NO_STRENGTH: Strength = (0,) * 7
BOOSTS = {
    "power": (FRONT_POWER, SIDE_POWER, REAR_POWER),
    "fp": (FRONT_POWER,),
    "sp": (SIDE_POWER,),
    "add damage": (EXTRA,),
    "prevent": (PREVENT,),
    "push": (PUSH,),
    "resist": (RESIST,),
}
PUSHING_DAMAGE = 3


@cache
def boost(verb: str, amount: int) -> Strength:
    return tuple((amount or 1) * (place in BOOSTS[verb]) for place in range(7))


def added(a: Strength, b: Strength) -> Strength:
    return (a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4], a[5] + b[5], a[6] + b[6])


def powers(attacker: Strength, defender: Strength, ending: int, pose: int) -> tuple[int, int]:
    """Both powers when a move with this ending hits a gear in this pose."""
    attack, defence = attacker[part_of(ending)], defender[part_hit(pose, heading_of(ending))]
    return (attack if attack > 0 else 0, defence if defence > 0 else 0)


def clash(attacker: Strength, defender: Strength, ending: int, pose: int) -> tuple[int, int, bool, bool]:
    """The damage to the attacker and to the defender, and whether each is forced to move."""
    attack, defence = powers(attacker, defender, ending, pose)
    recoil = damage = 0
    if attack >= defence:
        damage = max(0, (attack - defence or 1) + attacker[EXTRA] - defender[PREVENT])
    if attack <= defence:
        recoil = max(0, (defence - attack or 1) + defender[EXTRA] - attacker[PREVENT])
    bounced = recoil >= (1 if defender[PUSH] else PUSHING_DAMAGE) and not attacker[RESIST]
    pushed = damage >= (1 if attacker[PUSH] else PUSHING_DAMAGE) and not defender[RESIST]
    return recoil, damage, bounced, pushed
