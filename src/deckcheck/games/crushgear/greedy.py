"""The greedy Crush Gear bot: the best sum of this turn's attack and the safety of where it stops."""

from collections.abc import Sequence
from functools import lru_cache

from deckcheck.effects.pending import Pending
from deckcheck.engine import PASS, Action
from deckcheck.games.crushgear.board import (
    NO_ENTRY,
    OFF,
    TYPE_MOVES,
    cell_of,
    heading_of,
    opposite,
    part_of,
    pose_of,
    shifted,
)
from deckcheck.games.crushgear.clash import Strength, clash
from deckcheck.games.crushgear.faces import ATTACK, MOVE, NO_TYPE
from deckcheck.games.crushgear.gist import CARD, LIFE, Gist, added, gists
from deckcheck.games.crushgear.rules import (
    DEFENDING,
    DRIVE,
    EQUIP,
    PENALTY,
    PLACING,
    PLAY,
    QUIET_TURNS,
    STRIKING,
    Rules,
)

WON = 100_000
_STRANDED = WON // 4  # no type move next turn
_EXPOSED = 600  # the other gear could win next turn
_NOTHING = Gist()


def _entries(endings: Sequence[int]) -> list[tuple[int, ...]]:
    return [tuple(ending for ending in endings if cell_of(ending) == cell) for cell in range(9)]


# By type, pose and cell: the type moves that end there.
_REACH = [[_entries(endings) for endings in by_pose] for by_pose in TYPE_MOVES]
# By type and pose: points for the room to move on.
_ROOM = [[3 * len(endings) if endings else -_STRANDED for endings in by_pose] for by_pose in TYPE_MOVES]


@lru_cache(maxsize=2048)
def _danger(attacker: Strength, defender: Strength, endings: tuple[int, ...], pose: int, life: int) -> int:
    worst = 0
    for ending in endings:
        (recoil, _, _), (damage, _, pushed) = clash(attacker, defender, ending, pose)
        fatal = damage > life or (pushed and shifted(pose, heading_of(ending)) == OFF)
        worst = max(worst, _EXPOSED if fatal else 80 * (damage - recoil))
    return worst


def _strengths(view: Rules, attacker: int) -> tuple[Strength, Strength]:
    player, view.player = view.player, attacker
    found = view.strengths()
    view.player = player
    return found


def greedy(view: Rules, actions: Sequence[Action]) -> Action:
    seat = view.to_move
    if view.phase == PLACING:
        return actions[0]  # the two facings mirror each other
    bot = _Look(view, seat)
    if view.pending:
        return bot.pick(view.pending, actions)
    if view.phase == PENALTY:
        return bot.least_needed(actions)
    if view.phase in (DEFENDING, STRIKING):
        return max(reversed(actions), key=bot.battle_card)
    best, choice = -2 * WON, actions[-1]
    for action in reversed(actions):
        kind, subject, _ = action
        if kind == DRIVE:
            score = bot.ending(subject, view.type[seat], _NOTHING, 0)
        elif kind == EQUIP:
            score = bot.setting(subject)
        elif kind == PLAY:
            score = bot.move_card(subject)
        else:
            score = -WON
        if score > best:
            best, choice = score, action
    return choice


class _Look:
    """One decision's view of the table, in points for one seat."""

    __slots__ = ("cards", "gists", "other", "pose", "reach", "seat", "threat", "view")

    def __init__(self, view: Rules, seat: int) -> None:
        self.view, self.seat, self.other = view, seat, 1 - seat
        self.gists = gists(view.lineup)
        self.cards = len(view.hand[seat]) + len(view.deck[seat])
        self.pose = view.pose[1 - seat]
        self.reach = _REACH[view.type[1 - seat]][self.pose]
        self.threat = _strengths(view, 1 - seat)

    def spent(self, gist: Gist) -> int:
        """Points for a card's effect outside the attack, less its price. The last card is never spent."""
        view, left = self.view, self.cards - gist.cards
        if left < 1 or (gist.recoil and gist.recoil > view.life(self.seat)):
            return -2 * WON
        score = (
            gist.lasting
            - CARD * (gist.cards - gist.their_cards)
            - (LIFE if left < 2 else 0)
            - LIFE * gist.recoil
        )
        if gist.recovers:
            score += LIFE * min(
                gist.recovers, sum(view.faces[card].is_setting for card in view.discard[self.seat])
            )
        if gist.damage or gist.removes or gist.their_cards:
            harm = self.harm(gist)
            emptied = (
                not view.lineup.dummy
                and not view.deck[self.other]
                and gist.their_cards >= len(view.hand[self.other])
            )
            score += WON if emptied or harm > view.life(self.other) else LIFE * harm
        return score

    def harm(self, gist: Gist) -> int:
        view = self.view
        removable = (
            sum(view.faces[card].is_setting for card in view.face_up(self.other)) if gist.removes else 0
        )
        return gist.damage + min(gist.removes, removable)

    def setting(self, card: int) -> int:
        view, seat, gist = self.view, self.seat, self.gists[card]
        before = view.row[seat], view.kit[seat], view.type[seat], view.changes, self.threat
        if not view.add_setting(seat, card):
            gist = self.gists[0]
        self.threat = _strengths(view, self.other)
        gear_type = view.type[seat]
        endings = TYPE_MOVES[gear_type][view.pose[seat]]
        best = max([self.ending(ending, gear_type, gist, card) for ending in endings], default=-WON)
        score = best + LIFE + self.spent(gist)
        view.row[seat], view.kit[seat], view.type[seat], view.changes, self.threat = before
        return score

    def move_card(self, card: int) -> int:
        view, gist = self.view, self.gists[card]
        gear_type = view.type[self.seat] if gist.type == NO_TYPE else gist.type
        endings = view.faces[card].endings[view.pose[self.seat]]
        return self.spent(gist) - 15 + max([self.ending(ending, gear_type, gist, card) for ending in endings])

    def ending(self, ending: int, gear_type: int, gist: Gist, played: int) -> int:
        """Points for stopping here, with the gear of this type next turn."""
        view, pose = self.view, pose_of(ending)
        if pose >> 2 == self.pose >> 2 and part_of(ending) != NO_ENTRY:
            return self.attack(ending, gear_type, gist)
        score = _ROOM[gear_type][pose]
        if score < 0 and self.can_escape(pose, played):
            score = -LIFE // 2
        penalty = view.quiet + 1 == QUIET_TURNS
        if entries := self.reach[pose >> 2]:
            score -= _danger(*self.threat, entries, pose, view.life(self.seat) - penalty)
        return score + self.penalty(gist) if penalty else score

    def can_escape(self, pose: int, played: int) -> bool:
        """Whether a movement card would get a stranded gear away, even after a penalty."""
        view = self.view
        faces = view.faces
        return self.cards > 3 and any(
            card != played
            and MOVE in faces[card].timings
            and not faces[card].is_gated
            and faces[card].endings[pose]
            for card in view.hand[self.seat]
        )

    def penalty(self, gist: Gist) -> int:
        view, other = self.view, self.other
        emptied = not view.lineup.dummy and len(view.hand[other]) == 1 and not view.deck[other]
        for lost, won in (
            (self.cards - gist.cards == 1, emptied),
            (not view.life(self.seat), not view.life(other)),
        ):
            if lost or won:
                return WON * (won - lost)
        return 0

    def attack(self, ending: int, gear_type: int, gist: Gist) -> int:
        view = self.view
        mine, theirs = _strengths(view, self.seat)
        if gist is not _NOTHING:
            mine, theirs = added(mine, gist.mine), added(theirs, gist.theirs)
        harm = self.harm(gist)
        best = self.result(mine, theirs, ending, gear_type, harm)
        for _, card, _ in view.playable(self.seat, ATTACK) if best < WON else ():
            extra = self.gists[card]
            if (
                self.cards - gist.cards > extra.cards
                and len(view.hand[self.seat]) - gist.cards >= extra.cards
            ):
                strengths = added(mine, extra.mine), added(theirs, extra.theirs)
                best = max(
                    best,
                    self.spent(extra) + self.result(*strengths, ending, gear_type, harm + self.harm(extra)),
                )
        return best

    def result(self, attacker: Strength, defender: Strength, ending: int, gear_type: int, harm: int) -> int:
        """Points for an attack's result, for this seat on either side of it."""
        view, seat = self.view, self.seat
        player = view.player
        poses = [pose_of(ending), view.pose[1 - player]]
        (recoil, _, bounced), (damage, _, pushed) = clash(attacker, defender, ending, poses[1])
        sign = 1 if player == seat else -1
        if pushed:
            poses[1] = shifted(poses[1], heading_of(ending))
            if poses[1] == OFF:
                return sign * WON
        if bounced:
            poses[0] = shifted(poses[0], opposite(heading_of(ending)))
        taken, dealt = (recoil, damage) if player == seat else (damage, recoil)
        lost, won = taken > view.life(seat), dealt + harm > view.life(self.other)
        if lost or won:
            return WON * (won - lost)
        mine, theirs = poses if player == seat else poses[::-1]
        score = LIFE * (dealt - taken) + _ROOM[gear_type][mine]
        return score + 3 * LIFE if _ROOM[view.type[self.other]][theirs] < 0 else score

    def battle_card(self, action: Action) -> int:
        view, gist = self.view, _NOTHING if action == PASS else self.gists[action[1]]
        attacker, defender = view.strengths()
        gains = (gist.mine, gist.theirs) if view.player == self.seat else (gist.theirs, gist.mine)
        strengths = added(attacker, gains[0]), added(defender, gains[1])
        return self.spent(gist) + self.result(*strengths, view.entry, view.type[self.seat], self.harm(gist))

    def pick(self, effect: Pending, actions: Sequence[Action]) -> Action:
        view, source, step = self.view, effect.source, effect.step
        assert step
        if step.verb.name == "move":
            gist = self.gists[source].after_move or _NOTHING
            gear_type = view.type[self.seat] if gist.type == NO_TYPE else gist.type
            return max(actions, key=lambda action: self.ending(action[1], gear_type, gist, source))
        if step.verb.name == "recover" or (step.verb.name == "remove" and step.who == "opponent"):
            working = view.kit[self.other].cards
            return max(
                actions, key=lambda action: self.gists[action[1]].worth + LIFE * (action[1] in working)
            )
        return self.least_needed(actions)

    def least_needed(self, actions: Sequence[Action]) -> Action:
        view = self.view
        pose = view.pose[self.seat]
        stranded = _ROOM[view.type[self.seat]][pose] < 0

        def worth(action: Action) -> int:
            face = view.faces[action[1]]
            return WON if stranded and face.endings and face.endings[pose] else self.gists[action[1]].worth

        return min(actions, key=worth)
