"""The answer for one list."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from deckcheck.decklist.grammar.clean import mention_line, placed, practice_line, write_deck
from deckcheck.decklist.intake.text import stamp_of
from deckcheck.decklist.lines import Line, Role
from deckcheck.legality import HouseRules
from deckcheck.messages import Voice
from deckcheck.model import MAIN, Counted, Edits, Game, InputError, Problem, Verdict
from deckcheck.model.records import JsonFields
from deckcheck.text import loose_number


@dataclass(frozen=True)
class Report:
    source: str
    problems: Sequence[Problem]
    rules: HouseRules | None = None  # None for input that is no deck list
    cards: Sequence[Counted] = ()
    size: int = 0
    unread: Sequence[Problem] = ()  # the doubts about words that may mean anything
    proposals: Sequence["Proposal"] = ()  # the likeliest first
    shown: Mapping[int, str] = field(default_factory=dict)
    lines: Sequence[Line] = ()
    fields: Mapping[str, str] = field(default_factory=dict)
    practice: bool = False
    practice_by_names: bool = False  # no number or field says so
    is_table: bool = False

    @classmethod
    def unreadable(cls, source: str, error: InputError, shown: Mapping[int, str] | None = None) -> "Report":
        return cls(source, [Problem(error.code, "error", each) for each in error.phrases], shown=shown or {})

    @property
    def game(self) -> Game:
        if not self.rules:
            raise InputError(*(problem.phrase for problem in self.problems))
        return self.rules.game

    @property
    def typed_text(self) -> str:
        """The list as it was sent, with each line at its number."""
        return "".join(
            f"{self.shown.get(number, '')}\n" for number in range(1, max(self.shown, default=0) + 1)
        )

    @property
    def stamp(self) -> str:
        return stamp_of(self.shown)

    @property
    def in_doubt(self) -> bool:
        return any(problem.severity == "doubt" for problem in self.problems)

    @cached_property
    def verdict(self) -> Verdict:
        if not self.rules:
            return "unreadable"
        if any(problem.severity == "error" for problem in self.problems):
            return "illegal"
        return "review" if self.in_doubt else "legal"

    @property
    def proposed(self) -> "Proposal | None":
        """The reading that a review offers first."""
        return self.proposals[0] if self.proposals and self.verdict == "review" else None

    @property
    def likeliest(self) -> "Report":
        """The report on the list as it is proposed, or else this one."""
        return self.proposals[0].report if self.proposals else self

    @property
    def title(self) -> Line | None:
        """The first line, where it was taken as the deck's title."""
        return next((line for line in self.lines if line.role is Role.TITLE), None)

    @property
    def ruled_lines(self) -> list[int]:
        return sorted({line.number for line in self.lines if line.is_ruled})

    @property
    def uncounted(self) -> list[Problem]:
        """The problems that keep cards from being counted."""
        return [each for each in self.problems if each.severity == "doubt" or each.code == "wrong-game"]

    @property
    def doubtful_lines(self) -> list[int]:
        return sorted({number for problem in self.uncounted for number in problem.lines})

    @property
    def is_settled(self) -> bool:
        """Whether every line is understood, so that `size` is a fact."""
        return not self.in_doubt and not any(item.doubt for line in self.lines for item in line.items)

    @property
    def zone_sizes(self) -> dict[str, int]:
        """Of the zones beside the deck that hold cards."""
        sizes = {zone: sum(e.count for e in self.cards if e.zone == zone) for zone in self.game.other_zones}
        return {zone: size for zone, size in sizes.items() if size}

    @cached_property
    def hash(self) -> str | None:
        if not self.rules or not self.is_settled:
            return None
        counts: dict[str, int] = {}
        for each in self.cards:
            card = each.card
            # Where the numbering is unknown, so is the right way to write a number.
            key = loose_number(card.number) if card.number and self.game.trust_headings else card.id
            key = key if each.zone == MAIN else f"{each.zone}\t{key}"
            counts[key] = counts.get(key, 0) + each.count
        text = "\n".join([self.game.id, *(f"{key}\t{counts[key]}" for key in sorted(counts))])
        code = base64.b32encode(hashlib.sha256(text.encode(errors="replace")).digest()).decode().lower()
        return f"{code[:4]}-{code[4:8]}"

    def clean_text(self, voice: Voice) -> str:
        """The cards alone. A name that is in doubt stands above the others."""
        top = [practice_line(voice)] if self.practice else []
        unsure = [item for line in self.lines for item in line.items if item.problem and not item.card]
        top += [mention_line(self.game, placed(item), None) for item in unsure]
        return write_deck(self.game, self.cards, voice, top)

    def json_fields(self) -> JsonFields:
        title = self.title
        return {
            "source": self.source,
            "game": self.rules.game.id if self.rules else None,
            "verdict": self.verdict,
            "size": self.size,
            "hash": self.hash,
            "rules": self.rules.description if self.rules else None,
            "name": self.fields.get("name"),
            "title": title.typed.strip() if title else None,
            "unchecked": self.rules.game.unchecked if self.rules else [],
            "ruled_lines": self.ruled_lines,
            "cards": self.cards,
            "problems": self.problems,
            "proposed": self.proposed,
            "also_proposed": self.proposals[1:] if self.proposed else [],
        }


@dataclass(frozen=True)
class Proposal:
    """A whole reading of a list in doubt, which counts only once somebody takes it."""

    report: Report  # on the message with the edits made
    edits: Edits
    changed_by: Mapping[tuple[int, str], int]  # by a line and a card on it, the line that changed its count

    @property
    def verdict(self) -> Verdict:
        return self.report.verdict

    @property
    def size(self) -> int:
        return self.report.size

    @property
    def cards(self) -> Sequence[Counted]:
        return self.report.cards

    @property
    def text(self) -> str:
        return self.report.clean_text(Voice())

    def json_fields(self) -> JsonFields:
        return {
            "verdict": self.verdict,
            "size": self.size,
            "cards": self.cards,
            "text": self.report.clean_text,
            "problems": self.report.problems,
        }
