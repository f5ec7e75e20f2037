"""What passes between the proposer's steps."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from deckcheck.decklist.lines import Heading, Mention
from deckcheck.decklist.proposer.counts import Amount
from deckcheck.decklist.proposer.passages import Passage
from deckcheck.decklist.proposer.tokens import Token
from deckcheck.text import fold


@dataclass(slots=True, eq=False)
class Sentence:
    passage: Passage
    text: str
    tokens: Sequence[Token] = ()  # none where the grammar has read the line
    spots: list["Spot"] = field(default_factory=list)
    loose: list[Amount] = field(default_factory=list)  # counts that found no card here
    heading: Heading | None = None  # its last label, which may head what follows
    other_words: int = 0  # those that are no name, count or label
    speaks_of_special: bool = False  # it has the gear or trouble card's label

    @property
    def ends_with_a_count(self) -> bool:
        return bool(self.tokens and self.tokens[-1].amount)


@dataclass(eq=False)
class Spot:
    """A card, or words that may be one, where the message speaks of it."""

    sentence: Sentence
    mention: Mention
    before: str = ""  # the rest of its sentence
    after: str = ""
    amount: Amount | None = None
    count_leads: bool = False
    label: Heading | None = None  # in its own sentence
    section: Heading | None = None  # from a line above
    is_headed_as_special: bool = False
    is_special: bool = False  # the gear or trouble card: by its kind or heading, until `choose` settles it

    @property
    def line(self) -> int:
        return self.sentence.passage.line.number

    @property
    def paragraph(self) -> int:
        return self.sentence.passage.paragraph

    @property
    def neighbours(self) -> list["Spot"]:
        return [spot for spot in self.sentence.spots if spot is not self]

    @property
    def is_alone(self) -> bool:
        """Its line holds no other card, and no words."""
        sentence = self.sentence
        return (
            len(sentence.spots) == 1 and not sentence.other_words and sentence.text == sentence.passage.text
        )

    @property
    def copies(self) -> int:
        return self.amount.value if self.amount else 1

    @property
    def heading(self) -> Heading | None:
        return self.label or self.section

    @cached_property
    def key(self) -> str:
        """The same for every spot of one card."""
        cards = self.mention.cards
        return cards[0].id if len(cards) == 1 else fold(self.mention.name.partition("(")[0]).removesuffix("s")
