"""The best order of attacks on a given field, by stats alone. It is pure, so that its answers can be kept."""

from functools import lru_cache
from typing import NamedTuple

DIRECTLY, BY_DOKI = -1, -2


class Fighter(NamedTuple):
    atk: int
    defence: int
    doki2: int  # negative for none
    may_attack: bool
    worth: int  # to its side


class Move(NamedTuple):
    attacker: int  # by its place on the field
    target: int


class Plan(NamedTuple):
    value: int  # the most to be gained
    value_move: Move | None  # the first move towards that
    damage: int  # the most to be dealt
    damage_move: Move | None


@lru_cache(maxsize=2048)
def plan(attackers: tuple[Fighter, ...], defenders: tuple[Fighter, ...]) -> Plan:
    """An attack into a greater DEF only ever loses, so it is never planned."""
    best_value = best_damage = 0
    value_move = damage_move = None
    for place, (atk, _, doki2, may_attack, worth) in enumerate(attackers):
        if not may_attack:
            continue
        others = attackers[:place] + attackers[place + 1 :]
        moves = [(BY_DOKI, doki2, doki2, defenders)] if doki2 > 0 else []
        if not defenders:
            moves.append((DIRECTLY, atk, atk, defenders))
        for target, (_, defence, _, _, prize) in enumerate(defenders):
            if atk >= defence:
                gain = atk - defence + prize - (worth if atk == defence else 0)
                moves.append((target, gain, atk - defence, defenders[:target] + defenders[target + 1 :]))
        for target, gain, damage, left in moves:
            later = plan(others, left)
            if gain + later.value > best_value:
                best_value, value_move = gain + later.value, Move(place, target)
            if damage + later.damage > best_damage:
                best_damage, damage_move = damage + later.damage, Move(place, target)
        if not defenders:
            break  # with nothing in the way, the order makes no difference
    return Plan(best_value, value_move, best_damage, damage_move)
