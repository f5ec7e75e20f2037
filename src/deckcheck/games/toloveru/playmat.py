"""What lies on a ToLOVEる table, and what each seat can see of it."""

from random import Random
from typing import Self

from deckcheck.effects import Step
from deckcheck.games.duel import BLANK, Duel, Pile, Steps
from deckcheck.games.toloveru.faces import FIELD_LIMIT, NO_DOKI2, Face, Faces, Stats
from deckcheck.model import Card

START_LIFE = 3000
NO_CARD = -1

# A character on the field is a "piece": its card's number under a serial number,
# so that one that leaves and returns is a new one.
CARD, SERIAL = 0xFFFF, 0x10000

# What can change about a piece. The first three are places in `Stats`.
ATK, DEF, DOKI2, FORBIDDEN, BORROWED = range(5)
CHANGES = {"atk": ATK, "def": DEF, "doki2": DOKI2, "forbid": FORBIDDEN}
# The piece, what changes, by how much (or back to whom), and the last turn of it.
Change = tuple[int, int, int, int]
# An effect that waits for the end phase: its steps, user, source and targets.
Later = tuple[Steps, int, int, Pile]


class Playmat(Duel):
    __slots__ = (
        "attack",
        "attacked",
        "auras",
        "changes",
        "effects_used",
        "faces",
        "field",
        "later",
        "life",
        "lineup",
        "peeked",
        "seeds",
        "serial",
        "shown",
        "summoned",
        "trouble",
        "used",
    )  # fmt: skip

    lineup: Faces
    faces: list[Face]
    life: list[int]
    field: list[Pile]
    trouble: list[int]
    shown: list[Pile]  # cards in hand that both players have seen
    peeked: tuple[int, ...]  # seats that have seen the other's trouble card
    seeds: tuple[int, ...]  # for each deck's next shuffle; none in a view, whose decks have no order
    auras: Pile  # the pieces whose automatic effects change stats
    serial: int
    summoned: bool
    used: Pile
    attacked: Pile
    effects_used: int
    changes: tuple[Change, ...]
    later: tuple[Later, ...]
    attack: tuple[int, int, int] | None  # the action that a trouble card is answering

    def copy(self) -> Self:
        new = object.__new__(type(self))
        new.lineup, new.faces, new.log = self.lineup, self.faces, None
        new.deck, new.hand, new.discard = self.deck[:], self.hand[:], self.discard[:]
        new.life, new.field, new.trouble = self.life[:], self.field[:], self.trouble[:]
        new.shown, new.peeked, new.seeds = self.shown[:], self.peeked, self.seeds
        new.first, new.player, new.to_move = self.first, self.player, self.to_move
        new.turn, new.phase, new.job = self.turn, self.phase, self.job
        new.outcome, new.serial, new.summoned = self.outcome, self.serial, self.summoned
        new.used, new.attacked, new.effects_used = self.used, self.attacked, self.effects_used
        new.auras = self.auras
        new.changes, new.later, new.attack = self.changes, self.later, self.attack
        return new

    def view(self, seat: int) -> Self:
        view, other = self.copy(), 1 - seat
        shown = self.shown[other]
        view.seeds = ()
        view.deck[seat] = tuple(sorted(self.deck[seat]))
        view.deck[other] = (BLANK,) * len(self.deck[other])
        view.hand[other] = shown + (BLANK,) * (len(self.hand[other]) - len(shown))
        if self.trouble[other] != NO_CARD and seat not in self.peeked:
            view.trouble[other] = BLANK
        return view

    def sample(self, seat: int, rng: Random) -> Self:
        game, other, numbering = self.copy(), 1 - seat, self.lineup.numbering
        game.seeds = (rng.getrandbits(64), rng.getrandbits(64))
        game.deck[seat] = tuple(rng.sample(self.deck[seat], len(self.deck[seat])))
        if other < len(numbering.piles):
            shown = self.shown[other]
            seen = [*shown, *self.discard[other], *(piece & CARD for field in self.field for piece in field)]
            unseen, hidden = numbering.unseen(other, seen, rng), len(self.hand[other]) - len(shown)
            game.hand[other], game.deck[other] = shown + tuple(unseen[:hidden]), tuple(unseen[hidden:])
            if self.trouble[other] == BLANK:
                game.trouble[other] = numbering.asides[other][0]
        return game

    def card(self, number: int) -> Card:
        return self.faces[number & CARD].card

    def visible(self) -> list[Card]:
        piles = (*self.hand, *self.field, *self.discard, self.trouble)
        return list(dict.fromkeys(self.card(card) for pile in piles for card in pile if card > BLANK))

    def has_room(self, seat: int, card: int) -> bool:
        """Whether one more character, of this card's name, may stand on the seat's field."""
        faces, field = self.faces, self.field[seat]
        name = faces[card].name
        for piece in field:
            if faces[piece & CARD].name == name:
                return False
        return len(field) < FIELD_LIMIT

    def matching(self, step: Step, seat: int, source: int) -> list[int]:
        who, cards = step.who, step.cards
        pieces = (
            self.field[seat] + self.field[1 - seat]
            if who == "both"
            else self.field[seat ^ (who == "opponent")]
        )
        left_out = source if step.other else 0
        return [piece for piece in pieces if piece & CARD in cards and piece != left_out]

    def modifiers(self) -> tuple[Change, ...]:
        """The changes in force, with those that automatic effects make just now."""
        changes = self.changes
        for source in self.auras:
            seat = 0 if source in self.field[0] else 1
            for step in self.faces[source & CARD].aura:
                if step.verb != "if":
                    what = CHANGES[step.verb]
                    for piece in self.matching(step, seat, source) if step.target == "all" else (source,):
                        changes += ((piece, what, step.amount, 0),)
                elif not self.holds(step, seat):
                    break
        return changes

    def stats(self, piece: int, modifiers: tuple[Change, ...]) -> Stats:
        printed = atk, defence, doki2, free = self.faces[piece & CARD].stats
        if not modifiers:
            return printed
        for changed, what, amount, _ in modifiers:
            if changed == piece:
                if what == ATK:
                    atk += amount
                elif what == DEF:
                    defence += amount
                elif what == DOKI2:
                    doki2 += amount
                elif what == FORBIDDEN:
                    free = False
        doki2 = NO_DOKI2 if printed[DOKI2] == NO_DOKI2 else doki2 if doki2 > 0 else 0
        return (atk if atk > 0 else 0, defence if defence > 0 else 0, doki2, free)

    def measure(self, step: Step, seat: int) -> int:
        subject = step.words[0]
        if subject == "field":
            return sum(piece & CARD in step.cards for piece in self.field[seat])
        return self.life[seat] if subject == "life" else self.player == seat
