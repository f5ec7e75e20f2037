"""The best order of attacks on a given field. Pure, so that its answers can be kept."""

from functools import lru_cache

# ATK, DEF, DOKI2 (negative for none), whether it may attack, and what it is worth to its side.
Fighter = tuple[int, int, int, bool, int]
# The attacker's place and its target's.
Move = tuple[int, int]
# The most value, and the first move towards it; the most damage, and the first move towards that.
Plan = tuple[int, Move | None, int, Move | None]

DIRECTLY, BY_DOKI = -1, -2


@lru_cache(maxsize=2048)
def plan(attackers: tuple[Fighter, ...], defenders: tuple[Fighter, ...]) -> Plan:
    """An attack into a greater DEF only ever loses, so it is never planned."""
    best_value = best_damage = 0
    value_move = damage_move = None
    for place, (atk, _, doki2, free, worth) in enumerate(attackers):
        if not free:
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
            later_value, _, later_damage, _ = plan(others, left)
            if gain + later_value > best_value:
                best_value, value_move = gain + later_value, (place, target)
            if damage + later_damage > best_damage:
                best_damage, damage_move = damage + later_damage, (place, target)
        if not defenders:
            break  # with nothing in the way, the order makes no difference
    return best_value, value_move, best_damage, damage_move
