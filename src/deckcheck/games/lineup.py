"""Both players' cards as an engine needs them, compiled once for any number of games."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from deckcheck.deal import Deck
from deckcheck.effects.filters import ANY_CARD, Criterion, Filter
from deckcheck.effects.keywords import BOTH, THIS_BATTLE
from deckcheck.effects.sense import AUTO
from deckcheck.effects.steps import AT_END, WHEN, Step, Steps, Trigger, gate_of, pruned, walk
from deckcheck.effects.vocabulary import Vocabulary
from deckcheck.model import Card

Pile = tuple[int, ...]

BLANK = 0  # a hidden card in a view, and the dummy's cards
# A card is a small number. A character on the field is a piece: its card's number plus a serial number,
# so that one that leaves and returns is a new one.
SERIAL = 0x10000
TURN_STARTS, TURN_ENDS, DISCARDED, TAKES_DAMAGE = "turn starts", "turn ends", "discarded", "takes damage"
LOST = "lost"


def card_of(piece: int) -> int:
    return piece % SERIAL


class Face:
    """One card of one player, with its effect parted by how it works."""

    def __init__(self, number: int, owner: int, card: Card, steps: Steps, vocabulary: Vocabulary) -> None:
        self.number, self.owner, self.card, self.effect = number, owner, card, steps
        automatic = steps if card.stats.get("timing") == AUTO else ()
        self.gate = gate_of(() if automatic else steps)
        self.steps = self.gate.steps  # what a player uses
        self.is_gated = bool(self.gate.conditions or self.gate.costs)
        self.standing = pruned(automatic, lambda step: () if step.branches else (step,))
        self.triggers = tuple(step for step in automatic if step.trigger)
        if at_end := pruned(automatic, lambda step: step.branches[0] if step.verb.name == AT_END else ()):
            every_turn = Trigger(vocabulary.happening[TURN_ENDS], BOTH)
            self.triggers += (Step(vocabulary.verb[WHEN], trigger=every_turn, branches=(at_end,)),)
        self.counts_as: tuple[Criterion, ...] = ()

    def passes(self, test: Filter) -> bool:
        return test.passes(self.card, self.counts_as) and not (self.number == BLANK and test.criteria)


F = TypeVar("F", bound=Face, covariant=True)
T = TypeVar("T")


class ByCard(dict[int, T]):
    """What is known of each card, which a piece finds too."""

    def __missing__(self, piece: int) -> T:
        face = self[piece] = self[card_of(piece)]
        return face


class Lineup(Generic[F]):
    """The players never share a card's number, so it tells the owner too."""

    def __init__(self, decks: Sequence[Deck], dummy: bool, face: Callable[[int, int, Card], F]) -> None:
        self.dummy = dummy  # the second player is the goldfish dummy
        self.all = [face(BLANK, 1, Card(decks[0].game, "", "", "?", "", catalogued=False))]
        self.piles: list[Pile] = []
        self.asides: list[Pile] = []
        for seat, deck in enumerate(decks):
            distinct = sorted(dict.fromkeys(deck.cards), key=lambda card: card.id)
            numbers = {card: len(self.all) + at for at, card in enumerate(distinct)}
            self.all += [face(number, seat, card) for card, number in numbers.items()]
            self.piles.append(tuple(numbers[card] for card in deck.pile))
            self.asides.append(tuple(numbers[card] for card in deck.aside))
        # Each card of a list, with how many like it come before.
        lists = [pile + aside for pile, aside in zip(self.piles, self.asides, strict=True)]
        self.copies = [
            [(card, copy) for card, n in Counter(cards).items() for copy in range(n)] for cards in lists
        ]
        self.faces = dict(enumerate(self.all))  # a game adds each piece as it enters
        # What no card mentions is never looked for.
        steps = [step for each in self.all for step in walk((*each.effect, *each.triggers))]
        self.mentions = frozenset(name for step in steps for name in (step.verb.name, step.rule))
        self.listens = frozenset(step.trigger.happening.name for step in steps if step.trigger)
        self.has_triggers = bool(self.listens - {TURN_ENDS})  # other than what cards do in every end phase
        self.has_battle_durations = any(step.duration == THIS_BATTLE for step in steps)
        tests = {ANY_CARD, *(test for step in steps for test in step.filters)}
        self.passing = {
            test: frozenset(each.number for each in self.all if each.passes(test)) for test in tests
        }
