"""What each ToLOVEる verb does to the table."""

from collections.abc import Sequence
from dataclasses import replace

from deckcheck.deal import shuffled, streams
from deckcheck.effects import ALL, Step
from deckcheck.engine import Outcome
from deckcheck.games.duel import BLANK, FOR_GOOD, Pile, seats_of, without
from deckcheck.games.toloveru.faces import Face
from deckcheck.games.toloveru.playmat import BORROWED, CARD, CHANGES, NO_CARD, SERIAL, Playmat


class Effects(Playmat):
    __slots__ = ()

    def draw(self, seat: int, count: int) -> bool:
        """Draws what it can, and says whether that was all."""
        deck = self.deck[seat]
        if seat and self.lineup.dummy:
            self.hand[seat] += (BLANK,) * count
            return True
        self.hand[seat] += deck[:count]
        self.deck[seat] = deck[count:]
        if self.log is not None and deck:
            self.note(
                "drew", seat, True, cards=[self.card(card) for card in deck[:count]], n=len(deck[:count])
            )
        return len(deck) >= count

    def hurt(self, seats: Sequence[int], amount: int, event: str = "damaged") -> None:
        life = self.life
        for seat in seats:
            life[seat] = life[seat] - amount if life[seat] > amount else 0
            if self.log is not None:
                self.note(event, seat, n=amount, life=life[seat])
        if not (life[0] and life[1]):
            self.lose(not life[0], not life[1], "life")

    def leave_hand(self, seat: int, card: int) -> None:
        hand = self.hand[seat]
        at = hand.index(card)
        self.hand[seat] = hand[:at] + hand[at + 1 :]
        if card in self.shown[seat]:
            self.shown[seat] = without(self.shown[seat], card)

    def show_to_hand(self, seat: int, card: int) -> None:
        self.hand[seat] += (card,)
        self.shown[seat] += (card,)

    def enter(self, seat: int, card: int) -> int:
        self.serial += SERIAL
        piece = self.serial | card
        self.field[seat] += (piece,)
        if self.faces[card].aura:
            self.auras += (piece,)
        return piece

    def leave_field(self, piece: int, event: str = "destroyed") -> None:
        """To its owner's hand if `returned`, or else to its owner's discards."""
        seat, card = 0 if piece in self.field[0] else 1, piece & CARD
        owner = self.faces[card].owner
        self.field[seat] = without(self.field[seat], piece)
        if piece in self.auras:
            self.auras = without(self.auras, piece)
        if event == "returned":
            self.show_to_hand(owner, card)
        else:
            self.discard[owner] += (card,)
        if self.log is not None:
            self.note(event, seat, card=self.card(card))

    def change_sides(self, piece: int, seat: int) -> None:
        self.field[1 - seat] = without(self.field[1 - seat], piece)
        self.field[seat] += (piece,)
        self.note("took-control", seat, card=self.card(piece))

    def can_use(self, face: Face, seat: int, source: int) -> bool:
        """Whether the conditions hold and all the costs together can be paid in full."""
        cards = life = 0
        given: list[int] = []
        for step in face.gate:
            verb = step.verb
            if verb == "if":
                if not self.holds(step, seat):
                    return False
            elif verb == "discard":
                cards += step.amount if step.amount != ALL else 1
            elif verb == "life":
                life += step.amount
            else:
                pieces = [source] if step.target == "self" else self.matching(step, seat, source)
                pieces = [piece for piece in pieces if piece not in given]
                if len(pieces) < (step.count or 1):
                    return False
                given += pieces[: step.count or None]
        return cards <= len(self.hand[seat]) and life < self.life[seat]

    def zone(self, step: Step) -> list[Pile]:
        """Where the step takes its cards from."""
        if step.verb == "summon":
            return {"from hand": self.hand, "from deck": self.deck, "from discard": self.discard}[
                step.words[0]
            ]
        return self.deck if step.verb == "search" else self.discard

    def options(self, step: Step, seat: int, source: int, picked: Pile) -> Sequence[int]:
        verb = step.verb
        if step.target:
            pieces = [piece for piece in self.matching(step, seat, source) if piece not in picked]
            return [piece for piece in pieces if self._can_take(seat, piece)] if verb == "control" else pieces
        if verb == "discard":
            return sorted(set(self.hand[seat ^ (step.who == "opponent")]))
        cards = sorted(step.cards.intersection(self.zone(step)[seat]))
        return [card for card in cards if self.has_room(seat, card)] if verb == "summon" else cards

    def _can_take(self, seat: int, piece: int) -> bool:
        return piece in self.field[1 - seat] and self.has_room(seat, piece & CARD)

    def pick(self, step: Step, seat: int, option: int) -> int:
        if step.target:
            self._affect(step, seat, option)
            return option
        if step.verb == "discard":
            seat ^= step.who == "opponent"
            self.leave_hand(seat, option)
            self.discard[seat] += (option,)
            if self.log is not None and option != BLANK:
                self.note("discarded", seat, card=self.card(option))
            return option
        zone = self.zone(step)
        if zone is self.hand:
            self.leave_hand(seat, option)
        else:
            zone[seat] = without(zone[seat], option)
        if self.log is not None:
            self.note("special-summoned" if step.verb == "summon" else "took", seat, card=self.card(option))
        if step.verb == "summon":
            return self.enter(seat, option)
        self.show_to_hand(seat, option)
        return option

    def after_picks(self, step: Step, seat: int, picked: Pile, it: Pile) -> Pile:
        if self.seeds and (step.verb == "search" or step.words == ("from deck",)):
            seed = streams(self.seeds[seat], 0)[0]
            self.seeds = (self.seeds[0], seed) if seat else (seed, self.seeds[1])
            self.deck[seat] = shuffled(self.deck[seat], seed)
        return picked if step.target or step.verb == "summon" else it

    def _affect(self, step: Step, seat: int, piece: int) -> None:
        verb = step.verb
        if verb in CHANGES:
            self.changes += ((piece, CHANGES[verb], step.amount, self.expiry(step)),)
            if self.log is not None:
                event = "forbade" if verb == "forbid" else "changed"
                self.note(event, seat, card=self.card(piece), stat=verb.upper(), n=step.amount)
        elif verb != "control":
            self.leave_field(piece, "returned" if verb == "return" else "destroyed")
        elif self._can_take(seat, piece):
            self.change_sides(piece, seat)
            lent = [change for change in self.changes if change[:2] == (piece, BORROWED)]
            self.changes = tuple(change for change in self.changes if change not in lent)
            # Taking back one's own character ends the loan.
            if not lent and self.expiry(step) < FOR_GOOD:
                self.changes += ((piece, BORROWED, 1 - seat, self.expiry(step)),)

    def _targets(self, step: Step, seat: int, source: int, it: Pile) -> Pile:
        if step.target == "all":
            return tuple(self.matching(step, seat, source))
        if step.target in ("self", "it"):
            return (source,) if step.target == "self" else it
        return (self.attack[1 if step.target == "attacker" else 2],) if self.attack else ()

    def do(self, step: Step, seat: int, source: int, it: Pile) -> Pile:
        verb = step.verb
        if step.later:
            if step.target in ("attacker", "defender"):
                step, it = replace(step, target="it"), self._targets(step, seat, source, it)
            self.later += (((replace(step, later=False),), seat, source, it),)
        elif step.target:
            it = self._targets(step, seat, source, it)
            for piece in it:
                if piece in self.field[0] or piece in self.field[1]:
                    self._affect(step, seat, piece)
        elif verb in ("damage", "life"):
            self.hurt(seats_of(step, seat), step.amount, "paid" if step.cost else "damaged")
        elif verb == "heal":
            for each in seats_of(step, seat):
                self.life[each] += step.amount
                self.note("healed", each, n=step.amount, life=self.life[each])
        elif verb == "draw":
            failed = [each for each in seats_of(step, seat) if not self.draw(each, step.amount)]
            self.lose(0 in failed, 1 in failed, "deck-out")
        else:
            self._do_rare(step, seat)
        return it

    def _do_rare(self, step: Step, seat: int) -> None:
        verb = step.verb
        if verb == "negate" and self.attack:
            self.attack = (0, *self.attack[1:])
        elif verb == "look at trouble" and self.trouble[1 - seat] != NO_CARD:
            self.peeked = tuple(sorted({*self.peeked, seat}))
            self.note("looked", seat, True, card=self.card(self.trouble[1 - seat]))
        elif verb == "discard trouble":
            for each in seats_of(step, seat):
                if self.trouble[each] != NO_CARD:
                    self.note("discarded", each, card=self.card(self.trouble[each]))
                    self.spend_trouble(each)
        elif verb in ("win", "draw game"):
            self.outcome = Outcome(seat if verb == "win" else None, "effect")

    def spend_trouble(self, seat: int) -> None:
        self.discard[seat] += (self.trouble[seat],)
        self.trouble[seat] = NO_CARD
