"""The Crush Gear turn: draw, move, attack and the penalty."""

from collections.abc import Sequence

from deckcheck.deal import TOSS_STREAM, Deck, deal
from deckcheck.engine import PASS, PICK, Action, Event
from deckcheck.games.crushgear.arena import NO_ATTACK, NO_CARD
from deckcheck.games.crushgear.board import (
    EAST,
    NORTH,
    OFF,
    SOUTH,
    TYPE_MOVES,
    WEST,
    heading_of,
    pose_of,
    shifted,
)
from deckcheck.games.crushgear.clash import clash, powers
from deckcheck.games.crushgear.effects import Effects
from deckcheck.games.crushgear.faces import ATTACK, DEFENCE, EQUIP, PLAY, Faces
from deckcheck.games.crushgear.notation import VOCABULARY
from deckcheck.games.duel import BLANK, without
from deckcheck.model import Card, refuse

# PLANNING is the one choice of the move step; DRIVING is the type move that follows a setting.
PLACING, PLANNING, DRIVING, DEFENDING, STRIKING, PENALTY = range(6)
# (FACE, pose, 0), (EQUIP, card, 0), (PLAY, card, 0), (DRIVE, ending, 0), (DRIVE_OUT, 0, 0)
FACE, DRIVE, DRIVE_OUT = range(PLAY + 1, PLAY + 4)
QUIET_TURNS = 3

_STARTS = (
    [(FACE, pose_of("c1", facing), 0) for facing in (NORTH, WEST)],
    [(FACE, pose_of("a3", facing), 0) for facing in (SOUTH, EAST)],
)
_DRIVES: list[list[list[Action]]] = [
    [[(DRIVE, ending, 0) for ending in endings] or [(DRIVE_OUT, 0, 0)] for endings in by_pose]
    for by_pose in TYPE_MOVES
]


class Rules(Effects):
    __slots__ = ()

    def actions(self) -> Sequence[Action]:
        if self.job:
            return self.pick_actions(self.job)
        phase, seat = self.phase, self.to_move
        if phase == PLANNING:
            faces, pose = self.faces, self.pose[seat]
            actions: list[Action] = []
            for card in sorted(set(self.hand[seat])):
                face = faces[card]
                if not face.gate or face.setting or self.can_use(face, seat):
                    actions += face.plans[pose]
            actions += _DRIVES[self.type[seat]][pose]
            return actions
        if phase == DRIVING:
            return _DRIVES[self.type[seat]][self.pose[seat]]
        if phase == PENALTY:
            return [(PICK, card, 0) for card in sorted(set(self.hand[seat]))]
        if phase == PLACING:
            return _STARTS[seat != self.first]
        actions = self.playable(seat, DEFENCE if phase == DEFENDING else ATTACK)
        actions.append(PASS)
        return actions

    def playable(self, seat: int, timing: int) -> list[Action]:
        found: list[Action] = []
        faces = self.faces
        for card in self.hand[seat]:
            face = faces[card]
            if (
                face.timing & timing
                and (not face.gate or self.can_use(face, seat))
                and (PLAY, card, 0) not in found
            ):
                found.append((PLAY, card, 0))
        return found

    def apply(self, action: Action) -> None:
        kind, subject, _ = action
        seat = self.to_move
        if kind == DRIVE:
            self.drive(seat, subject)
            self._after_move()
        elif kind == PICK:
            if self.job:
                self.apply_pick(self.job, subject)
            else:
                self._discard_for_penalty(seat, subject)
        elif EQUIP <= kind <= PLAY:
            self._play(seat, subject)
        elif kind == FACE:
            self.pose[seat] = subject
            if self.log is not None:
                self.note_pose("placed", seat)
            if seat == self.first:
                self.to_move = 1 - seat
            else:
                self._begin()
        elif kind == DRIVE_OUT:
            self.note("drove-out", seat)
            self.lose(seat == 0, seat == 1, "drove-out")
        else:
            self.resume()

    def _begin(self) -> None:
        """The gears are placed before the hands are drawn."""
        for seat in (0, 1):
            self.draw(seat, VOCABULARY.game.hand)
        self.check_cards()
        self._start_turn(self.first)

    def _start_turn(self, seat: int) -> None:
        if self.boosts:
            self.boosts = tuple([each for each in self.boosts if each[2] > self.turn])
        if self.retypes:
            self.retypes = tuple([each for each in self.retypes if each[2] > self.turn])
            self.refit(0)
            self.refit(1)
        self.turn += 1
        self.player = self.to_move = seat
        self.phase, self.entry = PLANNING, NO_ATTACK
        if self.log is not None:
            self.note("turn", seat, n=(self.turn + 1) // 2)
            self.draw(seat, 1)
        elif deck := self.deck[seat]:  # `draw`, without the cost of a call
            self.hand[seat] += (deck[0],)
            self.deck[seat] = deck[1:]

    def _play(self, seat: int, card: int) -> None:
        face = self.faces[card]
        hand = self.hand[seat] = without(self.hand[seat], card)
        if self.log is not None:
            self.note("equipped" if face.setting else "played", seat, card=face.card)
        steps = face.steps
        if face.setting:
            self.phase = DRIVING
            if not self.equip(seat, card) or (face.gate and not self.can_use(face, seat, in_hand=False)):
                steps = ()
        else:
            self.discard[seat] += (card,)
        if not hand:
            self.check_cards()  # before the card takes effect
        if steps and self.outcome is None:
            # The conditions were judged while the card was still in the hand.
            self.run(steps, seat, card, at=sum([step.verb == "if" for step in face.gate]) if face.gate else 0)

    def resume(self) -> None:
        phase, seat = self.phase, self.player
        self.to_move = seat
        if phase == PLANNING:
            self._after_move()
        elif phase == DEFENDING:
            self._strike()
        elif phase == STRIKING:
            self._resolve_attack()

    def _after_move(self) -> None:
        seat = self.player
        if self.entry != NO_ATTACK:
            self.quiet = 0
            if self.log is not None:
                self.note("rammed", seat)
            if self.playable(1 - seat, DEFENCE):
                self.phase, self.to_move = DEFENDING, 1 - seat
            else:
                self._strike()
        elif self.quiet + 1 < QUIET_TURNS:
            self.quiet += 1
            self._start_turn(1 - seat)
        else:
            self.quiet, self.phase = 0, PENALTY
            if self.log is not None:
                self.note("penalty", seat)
            if not self.hand[seat]:
                self._discard_for_penalty(seat, NO_CARD)

    def _discard_for_penalty(self, seat: int, card: int) -> None:
        """The turn player first. Losses are checked after both discards, and again after both damages."""
        if card != NO_CARD:
            self.hand[seat] = without(self.hand[seat], card)
            self.discard[seat] += (card,)
            if self.log is not None:
                self.note("discarded", seat, card=self.card(card))
        if seat == self.player and self.hand[1 - seat]:
            self.to_move = 1 - seat
            return
        self.check_cards()
        if self.outcome is None:
            self.hurt(1, 1)
        if self.outcome is None:
            self._start_turn(1 - self.player)

    def _strike(self) -> None:
        if self.playable(self.player, ATTACK):
            self.phase = STRIKING
        else:
            self._resolve_attack()

    def _resolve_attack(self) -> None:
        seat, other, pose = self.player, 1 - self.player, self.pose
        attacker, defender = self.strengths(seat)
        recoil, damage, bounced, pushed = clash(attacker, defender, self.entry, pose[other])
        if self.log is not None:
            attack, defence = powers(attacker, defender, self.entry, pose[other])
            self.note("powers", seat, attack=attack, defence=defence)
        heading = heading_of(self.entry)
        if bounced:
            pose[seat] = shifted(pose[seat], heading ^ 2)
            self.note_pose("bounced", seat)
        if pushed:
            if shifted(pose[other], heading) == OFF:
                self.note("rung-out", other)
                self.lose(other == 0, other == 1, "ring-out")
                return
            pose[other] = shifted(pose[other], heading)
            self.note_pose("pushed", other)
        self.hurt(damage if seat else recoil, recoil if seat else damage)
        if self.outcome is None:
            self._start_turn(other)


class Setup:
    def __init__(self, deck: Deck, other: Deck | Card | None) -> None:
        if not deck.aside or (isinstance(other, Deck) and not other.aside):
            raise refuse("sim.no-gear")
        dummy = Deck(deck.game, (), (other if isinstance(other, Card) else deck.aside[0],))
        self.lineup = Faces([deck, other if isinstance(other, Deck) else dummy], not isinstance(other, Deck))

    def start(self, seeds: Sequence[int], first: int | None, log: list[Event] | None = None) -> Rules:
        game, lineup = Rules(), self.lineup
        game.lineup, game.faces, game.log = lineup, lineup.faces, log
        game.deck, game.face_down = [(), ()], [BLANK, BLANK]
        for seat in (0,) if lineup.dummy else (0, 1):
            face_down, hand, rest = deal(VOCABULARY.game, lineup.numbering.piles[seat], seeds[seat])
            game.face_down[seat], game.deck[seat] = face_down[0] if face_down else NO_CARD, hand + rest
        game.hand, game.row, game.discard = [(), ()], [(), ()], [(), ()]
        game.kit = lineup.bare[:]
        game.type = [game.kit[0].type, game.kit[1].type]
        game.first = game.player = game.to_move = seeds[TOSS_STREAM] & 1 if first is None else first
        game.pose = [_STARTS[game.first][0][1], _STARTS[1 - game.first][0][1]]
        game.boosts = game.retypes = ()
        game.job = game.outcome = None
        game.turn = game.quiet = 0
        game.phase, game.entry = PLACING, NO_ATTACK
        return game
