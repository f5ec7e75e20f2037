"""What lies on a Crush Gear table, and what each seat can see of it."""

from random import Random
from typing import Self

from deckcheck.effects import Step
from deckcheck.games.crushgear.board import TYPES
from deckcheck.games.crushgear.clash import Strength, added, boost
from deckcheck.games.crushgear.faces import NO_TYPE, Face, Faces, Kit
from deckcheck.games.duel import BLANK, Duel, Pile, seats_of
from deckcheck.model import Card

NO_CARD = NO_ATTACK = -1

# Whose gear, what it gains or becomes, and the last turn of it.
Boost = tuple[int, Strength, int]
Retype = tuple[int, int, int]


class Arena(Duel):
    __slots__ = (
        "boosts",
        "entry",
        "face_down",
        "faces",
        "kit",
        "lineup",
        "pose",
        "quiet",
        "retypes",
        "row",
        "type",
    )

    lineup: Faces
    faces: list[Face]
    pose: list[int]
    face_down: list[int]  # the leftmost card of the row, until damage turns it up
    row: list[Pile]  # the face-up cards, oldest first
    kit: list[Kit]
    type: list[int]
    boosts: tuple[Boost, ...]
    retypes: tuple[Retype, ...]
    quiet: int  # turns since the last attack or penalty
    entry: int  # the ending of this turn's move, once it has met the other gear

    def copy(self) -> Self:
        new = object.__new__(self.__class__)
        new.lineup, new.faces, new.log = self.lineup, self.faces, None
        new.deck, new.hand, new.discard = self.deck[:], self.hand[:], self.discard[:]
        new.pose, new.face_down, new.row = self.pose[:], self.face_down[:], self.row[:]
        new.kit, new.type, new.boosts = self.kit[:], self.type[:], self.boosts
        new.retypes, new.quiet, new.entry = self.retypes, self.quiet, self.entry
        new.first, new.player, new.to_move = self.first, self.player, self.to_move
        new.turn, new.phase = self.turn, self.phase
        new.job, new.outcome = self.job, self.outcome
        return new

    def view(self, seat: int) -> Self:
        view, deck, face_down = self.copy(), self.deck, self.face_down
        view.deck = [(BLANK,) * len(deck[0]), (BLANK,) * len(deck[1])]
        view.face_down = [
            BLANK if face_down[0] > 0 else face_down[0],
            BLANK if face_down[1] > 0 else face_down[1],
        ]
        view.hand[1 - seat] = (BLANK,) * len(self.hand[1 - seat])
        return view

    def sample(self, seat: int, rng: Random) -> Self:
        game = self.copy()
        for each in (0,) if self.lineup.dummy else (0, 1):
            unseen = self.lineup.numbering.unseen(
                each, self.hand[each] + self.row[each] + self.discard[each], rng
            )
            if self.face_down[each] == BLANK:
                game.face_down[each] = unseen.pop()
            size = len(self.deck[each])
            game.deck[each] = tuple(unseen[:size])
            if each != seat:
                game.hand[each] = tuple(unseen[size:])
        return game

    def card(self, number: int) -> Card:
        return self.faces[number].card

    def visible(self) -> list[Card]:
        piles = (*self.hand, self.lineup.gears, *self.row, *self.discard)
        return list(dict.fromkeys(self.card(card) for pile in piles for card in pile if card != BLANK))

    def life(self, seat: int) -> int:
        """The damage that the gear can still pay."""
        return len(self.row[seat]) + (2 if self.face_down[seat] != NO_CARD else 0)

    def refit(self, seat: int) -> None:
        kit = self.lineup.bare[seat]
        for card in self.row[seat]:
            kit = kit[card]
        self.kit[seat], self.type[seat] = kit, kit.type
        if self.retypes:
            for whose, gear_type, _ in self.retypes:
                if whose == seat:
                    self.type[seat] = gear_type

    def equip(self, seat: int, card: int) -> bool:
        """Puts a setting at the right of the row, and says whether it works."""
        before = self.kit[seat]
        self.row[seat] += (card,)
        kit = self.kit[seat] = before[card]
        if self.faces[card].type != NO_TYPE and kit is not before:
            self.type[seat] = kit.type  # the newest decides, over an effect too
            self.retypes = tuple([each for each in self.retypes if each[0] != seat])
        return kit is not before

    def strengths(self, attacker: int) -> tuple[Strength, Strength]:
        """The attacker's and the defender's strength, were this seat to attack now."""
        mine, theirs = self.kit[attacker], self.kit[1 - attacker]
        if not (self.boosts or mine.autos or theirs.autos):
            return mine.strength[1], theirs.strength[0]
        found = {attacker: mine.strength[1], 1 - attacker: theirs.strength[0]}
        for seat, gain, _ in self.boosts:
            found[seat] = added(found[seat], gain)
        player, self.player = self.player, attacker
        for seat in (0, 1):
            for steps in self.kit[seat].autos:
                for step in steps:
                    if step.verb != "if":
                        for each in seats_of(step, seat):
                            found[each] = added(found[each], boost(step.verb, step.amount))
                    elif not self.holds(step, seat):
                        break
        self.player = player
        return found[attacker], found[1 - attacker]

    def measure(self, step: Step, seat: int) -> int:
        subject = step.words[0]
        if subject == "life":
            return self.life(seat)
        if subject == "settings":
            return sum(card in step.cards and self.faces[card].setting for card in self.row[seat])
        if subject == "type":
            return (TYPES[self.type[seat]] in step.words[2:]) == (step.words[1] == ":")
        return (self.player == seat) == (subject == "attacking")
