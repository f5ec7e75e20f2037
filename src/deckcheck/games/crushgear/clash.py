"""The sum of one attack."""

from functools import lru_cache
from typing import NamedTuple

from deckcheck.effects.steps import ALL
from deckcheck.games.crushgear.board import FRONT, NO_ENTRY, SIDE, part_hit, part_of

PUSHING_DAMAGE = 3


class Strength(NamedTuple):
    fp: int = 0
    sp: int = 0
    power: int = 0  # on every side
    add_damage: int = 0
    prevent: int = 0
    push: int = 0  # how much less damage forces the other gear to move
    resist: int = 0  # how much more it takes to force this one

    def on(self, part: int) -> int:
        base = self.fp if part == FRONT else self.sp if part == SIDE else 0
        return max(0, base + self.power)


class Blow(NamedTuple):
    """What one gear suffers."""

    damage: int
    prevented: int
    is_forced: bool


_UNHURT = Blow(0, 0, False)


def powers(attacker: Strength, defender: Strength, ending: int, pose: int) -> tuple[int, int]:
    """Both powers when a move with this ending hits a gear in this pose."""
    return attacker.on(part_of(ending)), defender.on(part_hit(pose, ending))


@lru_cache(maxsize=4096)
def clash(attacker: Strength, defender: Strength, ending: int, pose: int) -> tuple[Blow, Blow]:
    """For the attacker and for the defender. A move that entered no cell forces nobody."""
    attack, defence = powers(attacker, defender, ending, pose)
    can_force = part_of(ending) != NO_ENTRY
    return (
        _blow(defence - attack, defender, attacker, can_force) if attack <= defence else _UNHURT,
        _blow(attack - defence, attacker, defender, can_force) if attack >= defence else _UNHURT,
    )


def _blow(margin: int, winner: Strength, loser: Strength, can_force: bool) -> Blow:
    """A tie does 1 damage."""
    dealt = max(1, margin) + winner.add_damage
    damage = 0 if loser.prevent >= ALL else max(0, dealt - loser.prevent)
    enough = max(1, PUSHING_DAMAGE - winner.push) + loser.resist
    return Blow(damage, dealt - damage, can_force and damage >= enough and loser.resist < ALL)
