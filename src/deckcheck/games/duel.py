"""What both games are built on: two players' cards, and an effect that can stop for a choice."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from deckcheck.deal import Deck
from deckcheck.effects import Step
from deckcheck.effects.steps import COMPARE
from deckcheck.engine import PICK, Action, Event, Outcome
from deckcheck.model import Card

BLANK = 0  # a hidden card in a view, and the dummy's cards
FOR_GOOD = 10**6  # as the turn on which something expires

Pile = tuple[int, ...]
Steps = tuple[Step, ...]
# An effect that waits for a choice: its steps, user, source, last targets, place, and picks so far.
Job = tuple[Steps, int, int, Pile, int, Pile]

_TURNS = {"": 0, "this turn": 0, "until next turn": 1, "permanently": FOR_GOOD}


def without(pile: Pile, card: int) -> Pile:
    at = pile.index(card)
    return pile[:at] + pile[at + 1 :]


def seats_of(step: Step, seat: int) -> tuple[int, ...]:
    return (seat, 1 - seat) if step.who == "both" else (seat ^ (step.who == "opponent"),)


def gate_of(steps: Steps) -> Steps:
    """The conditions and costs that must be met to use an effect."""
    return steps[: next((at for at, step in enumerate(steps) if step.verb != "if" and not step.cost), 0)]


class Numbering:
    """In an engine a card is a small number. The players never share one, so it tells its owner too."""

    def __init__(self, decks: Sequence[Deck]) -> None:
        self.cards = [Card(decks[0].game, "", "", "?", "", catalogued=False)]
        self.owners = [1]
        self.piles: list[Pile] = []
        self.asides: list[Pile] = []
        for seat, deck in enumerate(decks):
            distinct = sorted(dict.fromkeys(deck.cards), key=lambda card: card.id)
            numbers = {card: len(self.cards) + at for at, card in enumerate(distinct)}
            self.cards += distinct
            self.owners += [seat] * len(distinct)
            self.piles.append(tuple(numbers[card] for card in deck.pile))
            self.asides.append(tuple(numbers[card] for card in deck.aside))

    def bind(self, steps: Steps, kind: str, choices: Iterable[str]) -> Steps:
        """The steps with their filters worked out, and a choice for both players as one for each."""
        bound = []
        for step in steps:
            any_card = step.verb == "if" and not step.filters
            passing = frozenset(
                number
                for number, card in enumerate(self.cards)
                if any_card or (card.kind == kind and all(test.passes(card) for test in step.filters))
            )
            chosen = step.verb in choices
            step = replace(step, cards=passing, count=step.amount if chosen else step.count)
            if chosen and step.who == "both":
                bound += [replace(step, who="me", joint=True), replace(step, who="opponent")]
            else:
                bound.append(step)
        return tuple(bound)

    def unseen(self, seat: int, seen: Iterable[int], rng: Random) -> list[int]:
        """The rest of a player's list, in fresh order. Sorted first, so that no true order can leak."""
        cards = sorted(self.piles[seat])
        for card in seen:
            if card in cards:
                cards.remove(card)
        rng.shuffle(cards)
        return cards


class Duel:
    """Zones are tuples in two-item lists, so that a copy is shallow."""

    __slots__ = (
        "deck",
        "discard",
        "first",
        "hand",
        "job",
        "log",
        "outcome",
        "phase",
        "player",
        "to_move",
        "turn",
    )

    deck: list[Pile]
    hand: list[Pile]
    discard: list[Pile]
    first: int
    player: int
    to_move: int
    turn: int
    phase: int
    job: Job | None
    outcome: Outcome | None
    log: list[Event] | None

    def __eq__(self, other: object) -> bool:
        names = [name for cls in type(self).__mro__[:-1] for name in vars(cls)["__slots__"] if name != "log"]
        return type(other) is type(self) and all(
            getattr(self, name) == getattr(other, name) for name in names
        )

    def card(self, number: int) -> Card:
        raise NotImplementedError

    def hand_of(self, seat: int) -> list[Card]:
        return list(map(self.card, self.hand[seat]))

    def opening_hand(self, seat: int, size: int) -> list[Card]:
        return list(map(self.card, (self.hand[seat] + self.deck[seat])[:size]))

    def discards_of(self, seat: int) -> list[Card]:
        return [self.card(card) for card in self.discard[seat] if card != BLANK]

    def note(self, key: str, seat: int, secret: bool = False, /, **values: object) -> None:
        """Callers on a hot path test `log` first, so that nothing is built for a game that is not told."""
        if self.log is not None:
            self.log.append(Event(key, seat, values, secret))

    def lose(self, first_lost: bool, second_lost: bool, reason: str) -> None:
        if first_lost or second_lost:
            self.outcome = Outcome(None if first_lost and second_lost else int(first_lost), reason)

    def expiry(self, step: Step) -> int:
        return self.turn + _TURNS[step.duration]

    def holds(self, step: Step, seat: int) -> bool:
        seat ^= step.who == "opponent"
        subject, sign = step.words[:2]
        if subject == "hand":
            value = len(self.hand[seat])
        elif subject == "deck":
            value = len(self.deck[seat])
        elif subject == "discard":
            value = sum(card in step.cards for card in self.discard[seat])
        else:
            value = self.measure(step, seat)
        return COMPARE[sign](value, step.amount) if sign and len(step.words) == 2 else bool(value)

    def run(
        self, steps: Steps, seat: int, source: int = 0, it: Pile = (), at: int = 0, picked: Pile = ()
    ) -> None:
        """Resolves steps until they end, or until one needs a choice among two or more."""
        self.job = None
        while at < len(steps) and self.outcome is None:
            step = steps[at]
            if step.verb == "if":
                if not self.holds(step, seat):
                    break
            elif step.count and not step.later:
                options = self.options(step, seat, source, picked) if len(picked) < step.count else ()
                if len(options) > 1:
                    self.job = (steps, seat, source, it, at, picked)
                    self.to_move = seat ^ (step.verb == "discard" and step.who == "opponent")
                    return
                if options:
                    picked += (self.pick(step, seat, options[0]),)
                    continue
                it, picked = self.after_picks(step, seat, picked, it), ()
            else:
                it = self.do(step, seat, source, it)
            at += 1
        if self.outcome is None:
            self.resume()

    def pick_actions(self, job: Job) -> list[Action]:
        steps, seat, source, _, at, picked = job
        return [(PICK, option, 0) for option in self.options(steps[at], seat, source, picked)]

    def apply_pick(self, job: Job, option: int) -> None:
        steps, seat, source, it, at, picked = job
        self.run(steps, seat, source, it, at, (*picked, self.pick(steps[at], seat, option)))

    def measure(self, step: Step, seat: int) -> int:
        """The value that one of the game's own conditions is about."""
        raise NotImplementedError

    def options(self, step: Step, seat: int, source: int, picked: Pile) -> Sequence[int]:
        raise NotImplementedError

    def pick(self, step: Step, seat: int, option: int) -> int:
        """Does the step to one chosen thing, and returns what `it` then means."""
        raise NotImplementedError

    def after_picks(self, step: Step, seat: int, picked: Pile, it: Pile) -> Pile:
        raise NotImplementedError

    def do(self, step: Step, seat: int, source: int, it: Pile) -> Pile:
        """Does a step that needs no choice, and returns what `it` then means."""
        raise NotImplementedError

    def resume(self) -> None:
        """Carries on with the turn after an effect."""
        raise NotImplementedError
