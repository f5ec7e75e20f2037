"""The Crush Gear turn: draw, move, attack and the penalty."""

from collections.abc import Sequence
from random import Random
from typing import ClassVar, Self

from deckcheck.deal import TOSS_STREAM, Deck, deal
from deckcheck.effects import keywords as kw
from deckcheck.effects.pending import Attack, Pending
from deckcheck.engine import PASS, PASSES, PICK, Action, Event
from deckcheck.games.crushgear import battle, board, terms
from deckcheck.games.crushgear.arena import NOT_MOVED, Arena
from deckcheck.games.crushgear.board import EAST, NORTH, SOUTH, WEST, pose_at
from deckcheck.games.crushgear.faces import ATTACK, DEFENCE, MOVE, Face, Kit, face_down, is_face_down
from deckcheck.games.crushgear.notation import VOCABULARY, compile_effect
from deckcheck.games.duel import Duel
from deckcheck.games.lineup import BLANK, DISCARDED, TURN_ENDS, TURN_STARTS, Lineup
from deckcheck.games.table import SEATS, Seeds, without
from deckcheck.games.verbs import can_begin
from deckcheck.model import Card, refuse

# Where a player decides. PLANNING is the one choice of the move step, and DRIVING the type move after a setting.
PLACING, PLANNING, DRIVING = "placing", "planning", "driving"
DEFENDING, STRIKING, PENALTY = "defending", "striking", "penalty"
# Where the game goes on by itself, once the effects that wait have resolved.
MOVED, DECLARED, DEFENDED, STRUCK, OVER, END = "moved", "declared", "defended", "struck", "over", "end"

# The kinds of action. Their subjects are a card, a card, a pose and an ending.
EQUIP, PLAY, FACE, DRIVE, DRIVE_OUT = range(PICK + 1, PICK + 6)
QUIET_TURNS = 3

_STARTS = (
    [(FACE, pose_at("c1", facing), 0) for facing in (NORTH, WEST)],
    [(FACE, pose_at("a3", facing), 0) for facing in (SOUTH, EAST)],
)
_AFTER_CARD = {PLANNING: MOVED, DEFENDING: DEFENDED, STRIKING: STRUCK}
_HIDDEN = face_down(BLANK)


def _drives_to(endings: Sequence[int]) -> list[Action]:
    return [(DRIVE, ending, 0) for ending in endings] or [(DRIVE_OUT, 0, 0)]


_USUAL_DRIVES = [list(map(_drives_to, by_pose)) for by_pose in board.TYPE_MOVES]


class Rules(Arena):
    __slots__ = ()

    def actions(self) -> Sequence[Action]:
        if self.pending:
            return self.picks(self.pending)
        phase, seat = self.phase, self.to_move
        if phase == PLANNING:
            return self._plans(seat) + self.drives(seat)
        if phase == DRIVING:
            return self.drives(seat)
        if phase == PENALTY:
            return [(PICK, card, 0) for card in sorted(set(self.hand[seat]))]
        if phase == PLACING:
            return _STARTS[0 if seat == self.first else 1]
        return [*self.playable(seat, DEFENCE if phase == DEFENDING else ATTACK), PASS]

    def drives(self, seat: int) -> list[Action]:
        if terms.ALSO_MOVE in self.lineup.mentions:
            return _drives_to(board.endings(self.type_routes(seat))[self.pose[seat]])
        return _USUAL_DRIVES[self.type[seat]][self.pose[seat]]

    def _plans(self, seat: int) -> list[Action]:
        actions: list[Action] = []
        pose = self.pose[seat]
        may_equip = terms.NO_SETTING not in self.lineup.mentions or not self.degree(seat, terms.NO_SETTING)
        for card in sorted(set(self.hand[seat])):
            face = self.faces[card]
            if face.is_setting:
                if may_equip and (not face.standing or self.fits(card)):
                    actions.append((EQUIP, card, 0))
            elif MOVE in face.timings:
                # A card whose first move would cross the field line is not offered.
                can_move = face.endings[pose] if face.endings else self._can_move(seat, face)
                if can_move and self._can_play(seat, face):
                    actions.append((PLAY, card, 0))
        return actions

    def _can_move(self, seat: int, face: Face) -> bool:
        return face.first_move is None or can_begin(self, face.first_move, Pending((), seat, face.number))

    def playable(self, seat: int, timing: str) -> list[Action]:
        found: list[Action] = []
        for card in self.hand[seat]:
            face = self.faces[card]
            if timing in face.timings and (PLAY, card, 0) not in found and self._can_play(seat, face):
                found.append((PLAY, card, 0))
        return found

    def _can_play(self, seat: int, face: Face) -> bool:
        """Its conditions are judged while it is in the hand, but it cannot pay for itself."""
        if terms.NO_ACTION in self.lineup.mentions and self.degree(seat, terms.NO_ACTION):
            return False
        if not face.is_gated:
            return True
        effect, hand = Pending((), seat, face.number), self.hand[seat]
        if not self.all_hold(face.gate.conditions, effect):
            return False
        self.hand[seat] = without(hand, face.number)
        is_payable = self.can_pay(face.gate.costs, effect)
        self.hand[seat] = hand
        return is_payable

    def apply(self, action: Action) -> None:
        kind, subject, _ = action
        seat = self.to_move
        if self.pending:
            self.pick(self.pending, action)
        elif kind == DRIVE:
            self.drive(seat, subject)
            self.phase = MOVED
            if self.lineup.has_triggers:
                self.set_off(terms.MOVED, seat)
        elif kind == EQUIP:
            self._equip(seat, subject)
        elif kind == PLAY:
            self._play(seat, subject)
        elif kind == PICK:
            self._discard_for_penalty(seat, subject)
        elif kind == FACE:
            self._place(seat, subject)
        elif kind == DRIVE_OUT:
            self.leave_field(seat, "drove-out")
            self.check_losses()
        elif kind == PASSES:
            self.note("passed", seat, phase=self.phase)
            self.phase, self.to_move = _AFTER_CARD[self.phase], self.player
        else:
            raise ValueError(f"no such action: {action}")
        # What a discard sets off waits until the penalty is over.
        if self.phase in self.STAGES or (self.queue and self.phase != PENALTY):
            self.play_on()

    def _place(self, seat: int, pose: int) -> None:
        """The gears are placed before the hands are drawn."""
        self.pose[seat], self.to_move = pose, 1 - seat
        if self.log is not None:
            self.note("placed", seat, pose=board.named(pose))
        if seat != self.first:
            for each in SEATS:
                self.draw(each, VOCABULARY.game.hand)
                self.set_off(terms.GAME_STARTS, each)
            self.check_losses()
            self.start_turn(self.first)

    def start_turn(self, seat: int) -> None:
        self.turn += 1
        self.player = self.to_move = seat
        self.phase, self.entry = PLANNING, NOT_MOVED
        self.used, self.effects_used = (), 0
        if self.log is not None:
            self.note("turn", seat, n=(self.turn + 1) // 2)
            self.note("phase", seat, phase="draw")
        self.draw(seat, 1)
        if self.log is not None:
            self.note("phase", seat, phase="move")
        if self.lineup.has_triggers:
            self.set_off(TURN_STARTS, seat)

    def _equip(self, seat: int, card: int) -> None:
        self.leave_hand(seat, card)
        self.equip(seat, card)
        self.phase = DRIVING
        if not self.hand[seat]:
            self.check_losses()

    def _play(self, seat: int, card: int) -> None:
        """A player who spends the last card loses before it takes effect."""
        self.leave_hand(seat, card)
        self.discard[seat] += (card,)
        if self.log is not None:
            self.note("played", seat, card=self.card(card))
        if not self.hand[seat]:
            self.check_losses()
        self.phase = _AFTER_CARD[self.phase]
        self.set_off(terms.PLAYS_ACTION, seat)
        self.resolve(Pending(self.faces[card].steps, seat, card, attack=self.attack))

    # The stages

    def _after_move(self) -> None:
        seat = self.player
        if self.entry != NOT_MOVED and self.gears_meet():
            self.quiet, self.attack, self.phase = 0, Attack(seat, 1 - seat), DECLARED
            if self.log is not None:
                self.note("phase", seat, phase="attack")
                self.note("attacked", seat, cell=board.named(self.entry).cell)
            self.set_off(terms.ATTACKS, seat)
            self.set_off(terms.ATTACKED, 1 - seat)
        elif self.quiet + 1 < QUIET_TURNS:
            self.quiet += 1
            self._end_phase()
        else:
            self.quiet = 0
            if self.log is not None:
                self.note("penalty", seat)
            self._ask_for_penalty((seat, 1 - seat))

    def _ask_for_penalty(self, seats: Sequence[int]) -> None:
        """The turn player first. Losses are checked after both discards, and again after both damages."""
        liable = self._liable() if terms.SAFE_FROM_PENALTY in self.lineup.mentions else SEATS
        for seat in seats:
            if seat in liable and self.hand[seat]:
                self.phase, self.to_move = PENALTY, seat
                return
        self.check_losses()
        self.phase, self.to_move = OVER, self.player
        if self.outcome is None:
            for seat in liable:
                if self.lineup.has_triggers:
                    self.set_off(terms.PENALTY, seat)
                self.hurt(seat, 1, "penalty")
            self.check_losses()

    def _liable(self) -> Sequence[int]:
        return [seat for seat in SEATS if not self.degree(seat, terms.SAFE_FROM_PENALTY)]

    def _discard_for_penalty(self, seat: int, card: int) -> None:
        self.leave_hand(seat, card)
        self.add_to_discard(seat, card)
        if self.log is not None:
            self.note("discarded", seat, card=self.card(card), owner=seat, zone=kw.HAND, seen_by=[*SEATS])
        if self.lineup.has_triggers:
            self.set_off(DISCARDED, seat, card)
        self._ask_for_penalty((1 - seat,) if seat == self.player else ())

    def _after_declaring(self) -> None:
        if battle.goes_ahead(self) and self.playable(1 - self.player, DEFENCE):
            self.phase, self.to_move = DEFENDING, 1 - self.player
        else:
            self._after_defence()

    def _after_defence(self) -> None:
        if self.playable(self.player, ATTACK) and battle.goes_ahead(self):
            self.phase = STRIKING
        else:
            self._result()

    def _result(self) -> None:
        self.settle_attack(battle.fight if battle.goes_ahead(self) else None)
        self.phase = OVER

    def _end_phase(self) -> None:
        if self.later or self.lineup.listens:
            self.phase = END
            self.end_phase_effects()
            self.set_off(TURN_ENDS, self.player)
        else:
            self.end_turn()

    STAGES: ClassVar = {
        MOVED: _after_move,
        DECLARED: _after_declaring,
        DEFENDED: _after_defence,
        STRUCK: _result,
        OVER: _end_phase,
        END: Duel.end_turn,
    }

    # What a seat knows

    def view(self, seat: int) -> Self:
        """Nobody knows a face-down card, and so a player knows what their deck holds only while searching it."""
        view, other = self.copy(), 1 - seat
        view.seeds = None
        view.deck[seat] = self.deck_seen_by(seat, seat, knows_contents=self._is_searching(seat))
        view.deck[other] = self.deck_seen_by(seat, other, knows_contents=False)
        view.row = [tuple([_HIDDEN if is_face_down(card) else card for card in row]) for row in self.row]
        view.hand[other] = self.hand_seen_by_other(other)
        return view

    def _is_searching(self, seat: int) -> bool:
        step = self.pending.step if self.pending else None
        return bool(step and step.zone == kw.DECK and self.to_move == seat)

    def sample(self, seat: int, rng: Random) -> Self:
        game = self.copy()
        for owner in SEATS[:1] if self.lineup.dummy else SEATS:
            seen = (
                *self.hand[owner],
                *self.row[owner],
                *self.discard[owner],
                *self.deck[owner],
                self.gear(owner),
            )
            unseen = self.unseen(owner, seen, rng)
            game.row[owner] = tuple(
                [face_down(unseen.pop()) if card == _HIDDEN else card for card in self.row[owner]]
            )
            unplaced, others = self.unplaced(seat, owner), iter(unseen)
            game.deck[owner] = self.deck_with(
                seat, owner, others if BLANK in unplaced else rng.sample(unplaced, len(unplaced))
            )
            game.hand[owner] = tuple([next(others) if card == BLANK else card for card in self.hand[owner]])
        game.seeds = Seeds.drawn(rng)
        return game


def _face(number: int, owner: int, card: Card) -> Face:
    return Face(number, owner, card, compile_effect(card) if card.effect else (), VOCABULARY)


class Setup:
    """The goldfish dummy is a second player with a gear and nothing else."""

    def __init__(self, deck: Deck, other: Deck | Card | None) -> None:
        if not deck.aside or (isinstance(other, Deck) and not other.aside):
            raise refuse("sim.no-gear")
        dummy = Deck(deck.game, (), (other if isinstance(other, Card) else deck.aside[0],))
        self.lineup = Lineup(
            [deck, other if isinstance(other, Deck) else dummy], not isinstance(other, Deck), _face
        )
        self.bare = [Kit(self.lineup.faces, aside[:1]) for aside in self.lineup.asides]

    def start(self, seeds: Sequence[int], first: int | None, log: list[Event] | None = None) -> Rules:
        game, lineup = Rules(), self.lineup
        game.clear(lineup, seeds, log)
        game.deck, game.row = [(), ()], [(_HIDDEN,), (_HIDDEN,)]
        game.bare, game.kit, game.type = self.bare, self.bare[:], [kit.type for kit in self.bare]
        for seat, pile in enumerate(lineup.piles):
            down, hand, rest = (
                deal(VOCABULARY.game, pile, seeds[seat]) if pile else ((BLANK,) * lineup.dummy, (), ())
            )
            game.row[seat], game.deck[seat] = tuple(map(face_down, down)), hand + rest
            if log is not None:
                cards, laid = list(map(game.card, hand + rest)), list(map(game.card, down))
                game.note(
                    "set-up", seat, True, cards=cards, aside=[game.card(game.gear(seat))], face_down=laid
                )
        game.first = game.player = game.to_move = seeds[TOSS_STREAM] & 1 if first is None else first
        game.pose = [board.OFF, board.OFF]
        game.quiet, game.phase, game.entry = 0, PLACING, NOT_MOVED
        return game
