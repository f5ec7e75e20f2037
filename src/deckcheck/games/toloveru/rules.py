"""The ToLOVEる turn: phases, summons, priority and battle."""

from collections.abc import Sequence

from deckcheck.deal import TOSS_STREAM, Deck, deal
from deckcheck.engine import PASS, Action, Event
from deckcheck.games.duel import BLANK
from deckcheck.games.toloveru.effects import Effects
from deckcheck.games.toloveru.faces import (
    DRAW_PHASE,
    NO_DOKI2,
    OPPONENT_BATTLE,
    OPPONENT_MAIN,
    OWN_MAIN,
    SUMMON,
    Faces,
)
from deckcheck.games.toloveru.notation import VOCABULARY
from deckcheck.games.toloveru.playmat import ATK, BORROWED, CARD, DEF, DOKI2, NO_CARD, START_LIFE
from deckcheck.model import Card

# REPLY follows an effect of the turn player, and LAST_REPLY a pass.
TOSS, DRAW, MAIN, REPLY, LAST_REPLY, BATTLE, TROUBLE, END = range(8)
# (SUMMON, card, places tributed as bits), (USE, piece or TROUBLE_CARD, 0), (ATTACK, piece, target or DIRECT),
# (DOKI, piece, 0), (SEAT, who goes first, 0)
USE, ATTACK, DOKI, SEAT = range(SUMMON + 1, SUMMON + 5)
TROUBLE_CARD = DIRECT = 0
EFFECT_LIMIT = 100

_WINDOWS = {DRAW: DRAW_PHASE, REPLY: OPPONENT_MAIN, LAST_REPLY: OPPONENT_MAIN, TROUBLE: OPPONENT_BATTLE}


class Rules(Effects):
    __slots__ = ()

    def actions(self) -> Sequence[Action]:
        if self.job:
            return self.pick_actions(self.job)
        phase, seat = self.phase, self.to_move
        if phase == MAIN:
            actions = self.usable(seat, OWN_MAIN)
            if not self.summoned:
                self._add_summons(seat, actions)
        elif phase == BATTLE:
            actions = self._attacks(seat)
        elif phase == TOSS:
            return [(SEAT, seat, 0), (SEAT, 1 - seat, 0)]
        else:
            actions = self.usable(seat, _WINDOWS[phase])
        actions.append(PASS)
        return actions

    def usable(self, seat: int, timing: int) -> list[Action]:
        found: list[Action] = []
        if self.effects_used < EFFECT_LIMIT:
            faces = self.faces
            for piece in self.field[seat]:
                face = faces[piece & CARD]
                if (
                    face.timing & timing
                    and piece not in self.used
                    and (not face.gate or self.can_use(face, seat, piece))
                ):
                    found.append((USE, piece, 0))
            trouble = self.trouble[seat]
            if (
                trouble > 0
                and faces[trouble].timing & timing
                and (not faces[trouble].gate or self.can_use(faces[trouble], seat, TROUBLE_CARD))
            ):
                found.append((USE, TROUBLE_CARD, 0))
        return found

    def _add_summons(self, seat: int, actions: list[Action]) -> None:
        faces, field = self.faces, self.field[seat]
        size, places = 0, {}
        for piece in field:
            size += 1
            places[faces[piece & CARD].name] = size
        for card in dict.fromkeys(self.hand[seat]):
            face = faces[card]
            actions += face.summons[size][places[face.name] if face.name in places else 0]

    def _attacks(self, seat: int) -> list[Action]:
        actions: list[Action] = []
        modifiers = self.modifiers() if self.auras else self.changes
        targets = self.field[1 - seat] or (DIRECT,)
        for piece in self.field[seat]:
            if piece not in self.attacked:
                _, _, doki2, free = (
                    self.stats(piece, modifiers) if modifiers else self.faces[piece & CARD].stats
                )
                if free:
                    for target in targets:
                        actions.append((ATTACK, piece, target))
                    if doki2 != NO_DOKI2:
                        actions.append((DOKI, piece, 0))
        return actions

    def apply(self, action: Action) -> None:
        kind, subject, detail = action
        if self.job:
            self.apply_pick(self.job, subject)
        elif not kind:
            self._pass()
        elif kind == SUMMON:
            self._summon(subject, detail)
        elif kind == USE:
            self._use(subject)
        elif kind == SEAT:
            self.note("chose-first" if subject == self.to_move else "chose-second", self.to_move)
            self.begin(subject)
        else:
            self._declare(action)

    def begin(self, first: int) -> None:
        """Seats are chosen before the hands are drawn."""
        self.first = first
        for seat in (0, 1):
            self.draw(seat, VOCABULARY.game.hand)
        self._start_turn(first)

    def _start_turn(self, seat: int) -> None:
        self.turn += 1
        self.player = self.to_move = seat
        self.summoned = False
        self.used = self.attacked = ()
        self.effects_used = 0
        if self.log is not None:
            self.note("turn", seat, n=(self.turn + 1) // 2)
        if self.log is None and (deck := self.deck[seat]) and deck[0]:  # `draw`, without the cost of a call
            self.hand[seat] += (deck[0],)
            self.deck[seat] = deck[1:]
        elif not self.draw(seat, 1):
            self.lose(seat == 0, seat == 1, "deck-out")
        self.phase = DRAW if self.lineup.has_draw_effects and self.usable(seat, DRAW_PHASE) else MAIN

    def _summon(self, card: int, places: int) -> None:
        seat = self.player
        if places:
            for place, piece in enumerate(self.field[seat]):
                if places >> place & 1:
                    self.leave_field(piece, "tributed")
        self.leave_hand(seat, card)
        self.enter(seat, card)
        self.summoned = True
        if self.log is not None:
            self.note("summoned", seat, card=self.card(card))

    def _use(self, source: int) -> None:
        seat = self.to_move
        face = self.faces[source & CARD if source else self.trouble[seat]]
        self.effects_used += 1
        if self.log is not None:
            self.note("used" if source else "used-trouble", seat, card=face.card)
        if source:
            self.used += (source,)
        else:
            self.spend_trouble(seat)
        self.run(face.steps, seat, source)

    def resume(self) -> None:
        phase, seat = self.phase, self.player
        self.to_move = seat
        if phase == MAIN:
            if self.lineup.has_replies and self.usable(1 - seat, OPPONENT_MAIN):
                self.phase, self.to_move = REPLY, 1 - seat
        elif phase == TROUBLE:
            self._resolve_attack()
        elif phase == END:
            self._end_effects()
        elif phase != DRAW or not self.usable(seat, DRAW_PHASE):
            self.phase = MAIN

    def _pass(self) -> None:
        phase, seat = self.phase, self.player
        self.to_move = seat
        if phase == MAIN and self.lineup.has_replies and self.usable(1 - seat, OPPONENT_MAIN):
            self.phase, self.to_move = LAST_REPLY, 1 - seat
        elif (phase == MAIN or phase == LAST_REPLY) and self.turn > 1 and self.field[seat]:
            self.phase = BATTLE
        elif phase == DRAW or phase == REPLY:
            self.phase = MAIN
        elif phase == TROUBLE:
            self._resolve_attack()
        else:
            self._end_phase()

    def _declare(self, action: Action) -> None:
        kind, piece, target = self.attack = action
        seat = self.player
        self.attacked += (piece,)
        if self.log is not None:
            event = "doki-attacked" if kind == DOKI else "attacked" if target else "attacked-directly"
            self.note(event, seat, card=self.card(piece), target=self.card(target))
        trouble = self.trouble[1 - seat]
        if (
            trouble > 0
            and self.faces[trouble].timing & OPPONENT_BATTLE
            and self.usable(1 - seat, OPPONENT_BATTLE)
        ):
            self.phase, self.to_move = TROUBLE, 1 - seat
        else:
            self._resolve_attack()

    def _resolve_attack(self) -> None:
        kind, piece, target = self.attack or PASS
        seat, self.attack, self.phase = self.player, None, BATTLE
        if not kind or piece not in self.field[seat] or (target and target not in self.field[1 - seat]):
            self.note("attack-spent", seat)
        else:
            modifiers = self.modifiers() if self.auras else self.changes
            stats = self.stats(piece, modifiers) if modifiers else self.faces[piece & CARD].stats
            margin = stats[DOKI2 if kind == DOKI else ATK]
            if target:
                margin -= self.stats(target, modifiers)[DEF]
                if margin >= 0:
                    self.leave_field(target)
                if margin <= 0:
                    self.leave_field(piece)
            if margin:
                self.hurt((1 - seat if margin > 0 else seat,), abs(margin))
        for each in self.field[seat]:
            if each not in self.attacked:
                return
        if self.outcome is None:
            self._end_phase()

    def _end_phase(self) -> None:
        self.phase = END
        if self.lineup.has_end_effects:
            for seat in (0, 1):
                for piece in self.field[seat]:
                    if steps := self.faces[piece & CARD].at_end:
                        self.later += ((steps, seat, piece, ()),)
        if self.later or self.changes:
            self._end_effects()
        else:
            self._start_turn(1 - self.player)

    def _end_effects(self) -> None:
        """The turn player's effects first, then the other's, and then what lasted for this turn ends."""
        while self.later:
            at = next((at for at, each in enumerate(self.later) if each[1] == self.player), 0)
            steps, seat, source, it = self.later[at]
            self.later = self.later[:at] + self.later[at + 1 :]
            # An automatic effect goes with its character; a delayed one does not.
            if steps is not self.faces[source & CARD].at_end or source in self.field[seat]:
                self.run(steps, seat, source, it)
                return
        if self.changes:
            self._expire()
        self._start_turn(1 - self.player)

    def _expire(self) -> None:
        over = [change for change in self.changes if change[3] <= self.turn]
        pieces = self.field[0] + self.field[1]
        self.changes = tuple(
            [change for change in self.changes if change[3] > self.turn and change[0] in pieces]
        )
        for piece, what, seat, _ in over:
            if what == BORROWED and piece in self.field[1 - seat]:
                if self.has_room(seat, piece & CARD):
                    self.change_sides(piece, seat)
                else:
                    self.leave_field(piece)


class Setup:
    def __init__(self, deck: Deck, other: Deck | Card | None) -> None:
        self.lineup = Faces([deck, other] if isinstance(other, Deck) else [deck])

    def start(self, seeds: Sequence[int], first: int | None, log: list[Event] | None = None) -> Rules:
        game, numbering = Rules(), self.lineup.numbering
        game.lineup, game.faces, game.log = self.lineup, self.lineup.faces, log
        game.deck, game.trouble = [(BLANK,) * VOCABULARY.game.least] * 2, [NO_CARD, NO_CARD]
        for seat, pile in enumerate(numbering.piles):
            _, hand, rest = deal(VOCABULARY.game, pile, seeds[seat])
            game.deck[seat] = hand + rest
            game.trouble[seat] = numbering.asides[seat][0] if numbering.asides[seat] else NO_CARD
        game.hand, game.field, game.discard, game.shown = [(), ()], [(), ()], [(), ()], [(), ()]
        game.life, game.seeds = [START_LIFE, START_LIFE], (seeds[0], seeds[1])
        game.auras = game.used = game.attacked = game.peeked = game.changes = game.later = ()
        game.job = game.outcome = game.attack = None
        game.turn = game.serial = game.effects_used = 0
        game.summoned, game.phase = False, TOSS
        game.first = game.player = game.to_move = seeds[TOSS_STREAM] & 1
        if first is not None:
            game.begin(first)
        return game
