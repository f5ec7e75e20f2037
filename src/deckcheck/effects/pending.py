"""An effect that is under way, or waits its turn."""

from dataclasses import dataclass

from deckcheck.effects.steps import Step, Steps

Pile = tuple[int, ...]


@dataclass(slots=True, unsafe_hash=True)
class Attack:
    """One character's attack, which is replaced and never changed. In Crush Gear the two are the gears' seats."""

    attacker: int
    defender: int
    doki: bool = False
    negated: bool = False


@dataclass(slots=True)
class Pending:
    """Games share the records that wait, so one is copied before it runs on."""

    rest: Steps  # those after the step under way
    seat: int  # its user
    source: int  # the character or card that has it
    it: Pile = ()  # the characters of the last step that had any
    attack: Attack | None = None  # the one that it answers, which may be over by now
    done: int = 0  # how many things the last step affected, or the damage that set it off
    cards: Pile = ()  # those of the last step that moved or revealed any
    roll: int = 0  # what the dice showed, or how many coins came up heads
    seen: int = 0  # cards at the top of a deck that were looked at and still lie there
    seen_of: int = 0  # whose deck that is
    revealed: bool = False  # both players saw them
    step: Step | None = None
    wanted: int = 0  # choices that the step asks for
    picked: Pile = ()
    set_off_by: Step | None = None  # its trigger, until it starts
    always_on: bool = False  # then the stats that it reads leave out other such effects

    def copy(self) -> "Pending":
        return Pending(
            self.rest, self.seat, self.source, self.it, self.attack, self.done, self.cards, self.roll, self.seen,
            self.seen_of, self.revealed, self.step, self.wanted, self.picked, self.set_off_by,
        )  # fmt: skip

    def going_on_with(self, steps: Steps) -> "Pending":
        """A later part of the same effect."""
        return Pending(steps, self.seat, self.source, self.it, self.attack, self.done, self.cards, self.roll)

    @property
    def key(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self.__slots__)
