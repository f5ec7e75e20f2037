"""What each Crush Gear verb does to the table."""

from collections.abc import Sequence

from deckcheck.effects import ALL, Step
from deckcheck.games.crushgear.arena import NO_CARD, Arena
from deckcheck.games.crushgear.board import NO_ENTRY, POSE, TYPES, card_moves, part_of, pose_words
from deckcheck.games.crushgear.clash import BOOSTS, boost
from deckcheck.games.crushgear.faces import Face
from deckcheck.games.crushgear.notation import VOCABULARY
from deckcheck.games.duel import BLANK, Pile, seats_of, without


class Effects(Arena):
    __slots__ = ()

    def draw(self, seat: int, count: int) -> None:
        if deck := self.deck[seat]:
            self.hand[seat] += deck[:count]
            self.deck[seat] = deck[count:]
            if self.log is not None:
                self.note(
                    "drew", seat, True, cards=[self.card(card) for card in deck[:count]], n=len(deck[:count])
                )

    def check_cards(self) -> None:
        hand, deck = self.hand, self.deck
        if not (hand[0] and hand[1]):
            self.lose(not (hand[0] or deck[0]), not (hand[1] or deck[1] or self.lineup.dummy), "no-cards")

    def pay(self, seat: int, damage: int) -> bool:
        """Pays damage with the row, oldest first, and says whether all of it was paid."""
        if self.log is not None:
            self.note("damaged", seat, n=damage, life=max(0, self.life(seat) - damage))
        row = self.row[seat]
        if (card := self.face_down[seat]) != NO_CARD:
            self.face_down[seat], row, damage = NO_CARD, (card, *row), damage - 1
            if self.log is not None and card != BLANK:
                self.note("turned-up", seat, card=self.card(card))
        paid = damage <= len(row)
        self.discard[seat] += row[:damage]
        self.row[seat] = row[damage:]
        if self.log is not None and (lost := [self.card(card) for card in row[:damage] if card != BLANK]):
            self.note("lost-settings", seat, cards=lost)
        self.refit(seat)
        return paid

    def hurt(self, first: int, second: int) -> None:
        first_paid, second_paid = not first or self.pay(0, first), not second or self.pay(1, second)
        if not (first_paid and second_paid):
            self.lose(not first_paid, not second_paid, "damage")

    def drive(self, seat: int, ending: int) -> None:
        pose = self.pose[seat] = ending & POSE
        if pose >> 2 == self.pose[1 - seat] >> 2 and part_of(ending) != NO_ENTRY:
            self.entry = ending
        if self.log is not None:
            self.note_pose("moved", seat)

    def note_pose(self, event: str, seat: int) -> None:
        if self.log is not None:
            self.note(event, seat, pose=pose_words(self.pose[seat]))

    def can_use(self, face: Face, seat: int, *, in_hand: bool = True) -> bool:
        """Whether the conditions hold and all the costs together can be paid in full."""
        cards, row = int(in_hand), self.row[seat]
        for step in face.gate:
            amount = step.amount if step.amount != ALL else 1
            if step.verb == "if":
                if not self.holds(step, seat):
                    return False
            elif step.verb == "discard":
                cards += amount
            else:
                given = [card for card in row if card in step.cards][:amount]
                if len(given) < amount:
                    return False
                for card in given:
                    row = without(row, card)
        return cards <= len(self.hand[seat])

    def options(self, step: Step, seat: int, source: int, picked: Pile) -> Sequence[int]:
        verb, whose = step.verb, seat ^ (step.who == "opponent")
        if verb == "move":
            return card_moves(step.words)[self.pose[seat]]
        if verb == "discard":
            return sorted(set(self.hand[whose]))
        return sorted(step.cards.intersection(self.row[whose] if verb == "remove" else self.discard[whose]))

    def pick(self, step: Step, seat: int, option: int) -> int:
        verb = step.verb
        seat ^= step.who == "opponent"
        if verb == "move":
            self.drive(seat, option)
            return option
        if verb == "recover":
            self.discard[seat] = without(self.discard[seat], option)
            self.equip(seat, option)
        else:
            zone = self.hand if verb == "discard" else self.row
            zone[seat] = without(zone[seat], option)
            self.discard[seat] += (option,)
            if verb == "remove":
                self.refit(seat)
        if self.log is not None:
            event = {"recover": "recovered", "discard": "discarded", "remove": "lost-settings"}[verb]
            self.note(event, seat, card=self.card(option), cards=[self.card(option)])
        return option

    def after_picks(self, step: Step, seat: int, picked: Pile, it: Pile) -> Pile:
        if step.verb == "discard" and not step.joint:
            self.check_cards()
        return it

    def do(self, step: Step, seat: int, source: int, it: Pile) -> Pile:
        verb, seats = step.verb, seats_of(step, seat)
        if verb == "damage":
            self.hurt(step.amount * (0 in seats), step.amount * (1 in seats))
            return it
        for each in seats:
            if verb in BOOSTS:
                self.boosts += ((each, boost(verb, step.amount), self.expiry(step)),)
            elif verb == "draw":
                self.draw(each, step.amount)
            else:
                self.retypes += ((each, TYPES.index(step.words[0]), self.expiry(step)),)
                self.refit(each)
                self.note("retyped", each, type=VOCABULARY.game.label(step.words[0]))
        return it
