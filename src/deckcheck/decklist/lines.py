"""The typed lines that pass between the reader's steps."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from deckcheck.model import MAIN, Card, Doubt, Problem

SPARE = "(spare)"  # the zone of cards that stand outside all that the game has


class Role(StrEnum):
    """What a line turned out to be. The values are those of `--explain --json`."""

    CARD = "card"
    HEADING = "heading"
    COUNT = "count"  # for the card above it, or for a group
    TOTAL = "total"
    FIELD = "field"
    TITLE = "title"
    COLUMNS = "columns"
    COMMENT = "comment"
    ENVELOPE = "envelope"
    CHATTER = "chatter"
    BLANK = "blank"  # also rules and borders


class Form(Enum):
    """How surely digits are a count."""

    MARKED = auto()  # ×3, 3枚
    BARE = auto()  # 3, set off from the name
    SPELT = auto()  # three
    GLUED = auto()  # run into the name, which may itself end in a digit
    ODD = auto()  # signed, fractional, a range or a question mark


class Count(NamedTuple):
    value: int
    form: Form = Form.MARKED
    leads: bool = False  # it stands before its card
    each: bool = False  # it is for each of several cards

    @property
    def style(self) -> tuple[bool, bool]:
        """What the lines of one layout have in common."""
        return self.form is Form.MARKED, self.leads


class Heading(NamedTuple):
    """What a heading, label or tag says of its cards."""

    kind: str = ""  # empty for any kind that the deck's size counts
    zone: str = MAIN
    is_slot: bool = False
    may_be_slot: bool = False  # the word names both a kind and a slot
    among_parts: bool = False  # it follows cards that fill slots
    is_minor: bool = False  # a level, or a heading of the player's own: it leaves the section as it is
    is_listed_again: bool = False  # its cards may also stand under their zone's own heading


@dataclass(frozen=True, slots=True)
class Mention:
    """One card as a line gives it."""

    name: str
    count: Count | None = None
    numbered: Card | None = None  # the card whose number it gives
    named: tuple[Card, ...] = ()  # the cards that bear the name that it gives
    heading: Heading | None = None  # what its own line says of it, as in `Gear: X` or `X (gear)`
    rivals: tuple[Count, ...] = ()  # where several numbers could be the count, all of them in order
    remark: str = ""
    fault: str = ""  # why it cannot be read, as the key of a message
    in_prose: bool = False  # a sentence stands around it
    sentence: str = ""
    is_stray: bool = False  # a countless word among counted cards, which may be no card

    @property
    def copies(self) -> int:
        return self.count.value if self.count else 1

    @property
    def cards(self) -> tuple[Card, ...]:
        return (self.numbered,) if self.numbered else self.named

    @property
    def is_identified(self) -> bool:
        """Whether the catalogue or the game's numbering knows it, so that it is surely a card."""
        return bool(self.named or (self.numbered and self.numbered.kind))

    @property
    def ref(self) -> str:
        """What to write in a list to mean it."""
        return self.numbered.number if self.numbered else self.name


class Entry(NamedTuple):
    """A line of another program's deck file."""

    role: Role
    zone: str = ""  # of a heading, or of a card whose own line tells it
    copies: int = 1
    numbers: tuple[str, ...] = ()  # the ways in which a catalogue may hold it, the likeliest first
    names: tuple[str, ...] = ()  # likewise; of a field, the deck's name
    is_unmistakable: bool = False  # it is a card's line even if no catalogued card fits it
    is_subheading: bool = False
    is_listed_again: bool = False


class SourceLine(NamedTuple):
    number: int
    text: str
    cells: tuple[str, ...] = ()  # if the file is a table
    is_own_box: bool = False  # the trouble or gear card from a form's own column
    entry: Entry | None = None  # if the file is XML


@dataclass(frozen=True, slots=True)
class Shape:
    """A line, judged on its own."""

    role: Role
    text: str = ""  # without its bullet and comment; of a field, the value
    mentions: tuple[Mention, ...] = ()
    heading: Heading | None = None  # for the lines that follow
    stated: int | None = None  # the number of cards that a heading or total gives
    count: Count | None = None  # of a COUNT line
    field: str = ""
    asides: tuple[str, ...] = ()  # the sentences and scraps that gave no card
    comment: str = ""
    bullet: str = ""
    ordinal: int | None = None
    is_decorated: bool = False  # bracketed, bold or ending in a colon, as headings are
    is_row: bool = False  # of a table with a header
    is_exported: bool = False  # it is in another program's format


class Belief(Enum):
    SURE = auto()
    LIKELY = auto()  # it counts, but is a doubt if the deck would be legal without it
    UNLIKELY = auto()  # it does not count, but is a doubt if the deck would be legal with it


@dataclass(slots=True, eq=False)
class Item:
    """One mention in its place in the list, and what became of it."""

    line: int
    mention: Mention
    section: Heading | None = None
    belief: Belief = Belief.SURE
    is_ruled: bool = False
    is_under_heading: bool = False  # the player, and not only the layout, said what it is
    card: Card | None = None  # set when it counts
    repeats: bool = False  # another line gives the same copies, as `Gear: X` does
    problem: Problem | None = None
    doubt: Doubt | None = None  # set when it may count

    @property
    def zone(self) -> str:
        return self.section.zone if self.section else MAIN

    @property
    def kind(self) -> str:
        """As its card or else its heading says; empty if neither does."""
        cards = self.mention.cards
        return (cards[0].kind if cards else "") or (self.section.kind if self.section else "")


@dataclass(slots=True, eq=False)
class Line:
    number: int
    typed: str
    text: str  # tidy, and without the envelope
    shape: Shape
    role: Role
    after_gap: bool = False  # a blank line, a rule or a new message comes before it
    is_quoted: bool = False
    is_signature: bool = False
    is_stamped: bool = False  # it starts a chat message
    is_own_box: bool = False
    struck: str = ""  # text that was crossed out
    is_ruled: bool = False
    section: Heading | None = None
    items: list[Item] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)  # all of its text that was set aside
