"""What lies on a ToLOVEる table, and what can happen to it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from deckcheck.effects.keywords import NEWCOMER
from deckcheck.effects.pending import Pending
from deckcheck.effects.steps import Step
from deckcheck.engine import Action
from deckcheck.games.duel import Duel
from deckcheck.games.lineup import BLANK, SERIAL, TAKES_DAMAGE, Pile
from deckcheck.games.reading import Change, total
from deckcheck.games.table import without
from deckcheck.games.toloveru import terms
from deckcheck.games.toloveru.faces import FIELD_LIMIT, NO_DOKI2, Cast, Face, Stats
from deckcheck.model import Card

START_LIFE = 3000
NO_CARD = -1
DIRECT = 0  # as the target of an attack


class Character(NamedTuple):
    """A piece as events name it."""

    id: int
    card: Card
    seat: int  # whose field it is on


class Playmat(Duel):
    __slots__ = (
        "announced",
        "attacked",
        "auras",
        "field",
        "life",
        "newcomer",
        "peeked",
        "serial",
        "summons",
        "trouble",
    )

    lineup: Cast
    faces: dict[int, Face]
    life: list[int]
    field: list[Pile]
    trouble: list[int]
    peeked: tuple[int, ...]  # seats that have seen the other's trouble card
    auras: Pile  # the pieces that have an effect that is always on
    serial: int
    summons: int  # in this turn, without special ones
    newcomer: int  # the character of this turn's summon, or the card whose summon is being weighed
    announced: Action | None  # the summon that the other player may interrupt
    attacked: Pile  # a piece for each attack of this turn

    def copy(self) -> Self:
        new = Duel.copy(self)
        new.life, new.field, new.trouble = self.life[:], self.field[:], self.trouble[:]
        new.peeked, new.auras, new.serial = self.peeked, self.auras, self.serial
        new.newcomer = self.newcomer
        new.summons, new.announced, new.attacked = self.summons, self.announced, self.attacked
        return new

    def side_of(self, piece: int) -> int:
        return 0 if piece in self.field[0] else 1

    def is_on_field(self, piece: int) -> bool:
        return piece in self.field[0] or piece in self.field[1]

    def character(self, piece: int) -> Character:
        return Character(piece // SERIAL, self.card(piece), self.side_of(piece))

    def named(self, target: str, effect: Pending) -> Pile:
        if target == NEWCOMER:
            return (self.newcomer,) if self.newcomer else ()
        return Duel.named(self, target, effect)

    def shown_as(self, subject: int, step: Step) -> dict[str, object]:
        if step.verb.takes.target:
            return {"character": self.character(subject)}
        return {"card": self.card(subject)} if step.verb.takes.filter else {"player": subject}

    def cards_of(self, seat: int) -> list[Card]:
        pieces = [piece for field in self.field for piece in field if self.faces[piece].owner == seat]
        trouble = [self.trouble[seat]] if self.trouble[seat] != NO_CARD else []
        return list(
            map(self.card, (*self.deck[seat], *self.hand[seat], *self.discard[seat], *pieces, *trouble))
        )

    def visible(self) -> list[Card]:
        piles = (*self.hand, *self.field, *self.discard, self.trouble)
        return list(dict.fromkeys(self.card(card) for pile in piles for card in pile if card > BLANK))

    def has_room(self, seat: int, card: int) -> bool:
        """Whether one more character, of this card's name, may stand on the seat's field."""
        name, field = self.faces[card].name, self.field[seat]
        for piece in field:
            if self.faces[piece].name == name:
                return False
        return len(field) < FIELD_LIMIT

    # What is in force

    def modifiers(self) -> tuple[Change, ...]:
        if not self.auras:
            return self.changes
        found = self.changes + self._made_by(self.auras)
        if terms.NEGATED in self.lineup.mentions:
            # A negation that is itself negated no longer counts.
            for _ in range(2):
                found = self.changes + self._made_by(self._not_negated(self.auras, found))
        return found

    def _made_by(self, sources: Sequence[int]) -> tuple[Change, ...]:
        found: tuple[Change, ...] = ()
        for source in sources:
            effect = Pending((), self.side_of(source), source, always_on=True)
            found += self.always_on(self.faces[source].aura, effect)
        return found

    def in_play(self, seat: int) -> Sequence[int]:
        field = self.field[seat]
        return self._not_negated(field, self.modifiers()) if terms.NEGATED in self.lineup.mentions else field

    def _not_negated(self, pieces: Pile, modifiers: tuple[Change, ...]) -> Pile:
        return tuple(piece for piece in pieces if not total(modifiers, piece, terms.NEGATED))

    def stats(self, piece: int, modifiers: tuple[Change, ...]) -> Stats:
        for change in modifiers:
            if change.subject == piece:
                return self._changed_stats(piece, modifiers)
        return self.faces[piece].stats

    def _changed_stats(self, piece: int, modifiers: tuple[Change, ...]) -> Stats:
        atk, defence, doki2, may_attack = self.faces[piece].stats
        has_doki2, doki2 = doki2 != NO_DOKI2, max(0, doki2)
        for subject, rule, amount, _, _ in modifiers:
            if subject != piece:
                continue
            if rule == terms.ATK:
                atk += amount
            elif rule == terms.DEF:
                defence += amount
            elif rule == terms.DOKI2:
                doki2 += amount
            elif rule == terms.NO_ATTACK:
                may_attack = False
            elif rule == terms.GAINS_DOKI2:
                has_doki2 = True
        return Stats(max(0, atk), max(0, defence), max(0, doki2) if has_doki2 else NO_DOKI2, may_attack)

    # Life

    def hurt(self, seat: int, amount: int, kind: str) -> int:
        """Returns the damage that was not prevented."""
        dealt, mentions = amount, self.lineup.mentions
        if terms.HALVE in mentions and self._shield(seat, terms.HALVE, kind):
            dealt //= 2
        if terms.PREVENT in mentions:
            dealt = max(0, dealt - self._shield(seat, terms.PREVENT, kind))
        life = self.life[seat] = self.life[seat] - dealt if dealt < self.life[seat] else 0
        if self.log is not None:
            self.note("damaged", seat, n=dealt, prevented=amount - dealt, kind=kind, life=life)
        if not life:
            self.fall(seat, "life")
        elif dealt and self.lineup.has_triggers:
            self.set_off(TAKES_DAMAGE, seat, amount=dealt)
        return dealt

    def _shield(self, seat: int, rule: str, kind: str) -> int:
        return self.degree(seat, rule) + self.degree(seat, f"{rule} {kind}")

    # Characters

    def enter(self, seat: int, card: int) -> int:
        self.serial += SERIAL
        piece = self.serial + card
        face = self.faces[piece] = self.faces[card]
        self.field[seat] += (piece,)
        if face.aura:
            self.auras += (piece,)
        return piece

    def leave_field(self, piece: int, event: str, happenings: Sequence[str] = ()) -> None:
        """Only takes it off the field. Triggers are set off first, so that its own are among them."""
        seat = 0 if piece in self.field[0] else 1
        if self.log is not None:
            self.note(event, seat, character=self.character(piece), owner=self.faces[piece].owner)
        if self.lineup.has_triggers:
            for happening in (*happenings, terms.LEAVES):
                self.set_off(happening, seat, piece)
        self.field[seat] = without(self.field[seat], piece)
        if piece in self.auras:
            self.auras = without(self.auras, piece)

    def send_to_discard(self, piece: int, event: str, *happenings: str) -> None:
        self.leave_field(
            piece, event, (*happenings, terms.GOES_TO_DISCARD) if self.lineup.has_triggers else ()
        )
        face = self.faces[piece]
        self.discard[face.owner] += (face.number,)

    def change_sides(self, piece: int, seat: int) -> None:
        if self.log is not None:
            self.note("took-control", seat, character=self.character(piece))
        self.field[1 - seat] = without(self.field[1 - seat], piece)
        self.field[seat] += (piece,)

    def controller(self, piece: int, changes: Sequence[Change]) -> int:
        """The latest control effect decides, and with none the owner does."""
        seats = [each.amount for each in changes if each.subject == piece and each.rule == terms.CONTROL]
        return seats[-1] if seats else self.faces[piece].owner

    def expire(self, last_turn: int) -> None:
        before = self.changes
        Duel.expire(self, last_turn)
        if self.changes:
            self.changes = tuple(
                [each for each in self.changes if each.subject < SERIAL or self.is_on_field(each.subject)]
            )
        if terms.CONTROL in self.lineup.mentions or terms.GIVE in self.lineup.mentions:
            self._give_back(before, last_turn)

    def _give_back(self, before: Sequence[Change], last_turn: int) -> None:
        lent = [each.subject for each in before if each.rule == terms.CONTROL and each.last_turn <= last_turn]
        for piece in filter(self.is_on_field, dict.fromkeys(lent)):
            seat = self.controller(piece, self.changes)
            if seat != self.side_of(piece) and self.has_room(seat, piece):
                self.change_sides(piece, seat)
            elif seat != self.side_of(piece):
                self.send_to_discard(piece, "sent")

    def spend_trouble(self, seat: int) -> None:
        self.discard[seat] += (self.trouble[seat],)
        self.trouble[seat] = NO_CARD
        self.peeked = tuple(each for each in self.peeked if each == seat)

    @property
    def pieces(self) -> Pile:
        return self.field[0] + self.field[1]
