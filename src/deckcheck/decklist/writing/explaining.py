"""How a list was read: each line with its role, its cards and the text that was set aside."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from deckcheck.decklist.lines import Line, Role
from deckcheck.decklist.verdict.report import Report
from deckcheck.model import MAIN, Counted, Game, Phrase, say
from deckcheck.model.records import JsonFields

_WHOLLY_SET_ASIDE = (Role.CHATTER, Role.ENVELOPE, Role.COMMENT, Role.TITLE, Role.FIELD)


@dataclass(frozen=True)
class ReadLine:
    number: int
    text: str  # as it was typed
    role: Role
    cards: Sequence[Counted]
    set_aside: Sequence[str]
    in_doubt: bool
    game: Game

    def _named(self, counted: Counted) -> object:
        if counted.zone == MAIN:
            return counted.card
        return say("deck.in-zone", card=counted.card, zone=self.game.zone_label(counted.zone))

    @property
    def reading(self) -> list[Phrase]:
        """Its cards, and on a line that has some, the words that gave none."""
        parts = [say("deck.read-card", n=each.count, card=self._named(each)) for each in self.cards]
        if self.role not in _WHOLLY_SET_ASIDE:
            parts += [say("deck.read-aside", text=text) for text in self.set_aside]
        return [*parts, say("deck.in-doubt")] if self.in_doubt else parts

    @property
    def summary(self) -> Phrase:
        role = say(f"deck.role-{self.role}")
        return say("deck.read-as", role=role, parts=self.reading) if self.reading else role

    def json_fields(self) -> JsonFields:
        return {
            "line": self.number,
            "text": self.text,
            "role": self.role,
            "cards": self.cards,
            "set_aside": self.set_aside,
            "in_doubt": self.in_doubt,
        }


@dataclass(frozen=True)
class Explanation:
    """A report line by line. Its JSON is the report's, with `lines` added."""

    report: Report

    @cached_property
    def lines(self) -> list[ReadLine]:
        """Every line that is not empty. A list that is unreadable has none."""
        return self._read(self.report.shown)

    @property
    def set_aside(self) -> list[ReadLine]:
        """The lines with text that gave no card."""
        numbers = dict.fromkeys(
            line.number
            for line in self.report.lines
            if line.role in _WHOLLY_SET_ASIDE
            or line.shape.comment
            or any(item.mention.remark for item in line.items)
        )
        return [line for line in self._read(numbers) if line.set_aside] if numbers else []

    def _read(self, numbers: Iterable[int]) -> list[ReadLine]:
        report, doubted = self.report, set(self.report.doubtful_lines)
        by_number: dict[int, list[Line]] = defaultdict(list)  # a ruling can make several lines of one
        for line in report.lines:
            by_number[line.number].append(line)
        return [
            _read(number, text, by_number[number], number in doubted, report.game)
            for number in numbers
            if report.rules and (text := report.shown[number].strip())
        ]

    def json_fields(self) -> JsonFields:
        return {**self.report.json_fields(), "lines": self.lines}


def _read(number: int, text: str, lines: Sequence[Line], in_doubt: bool, game: Game) -> ReadLine:
    items = [item for line in lines for item in line.items]
    cards = [Counted(item.card, item.mention.copies, (number,), item.zone) for item in items if item.card]
    role = Role.CARD if cards else lines[0].role if lines else Role.BLANK
    if role in _WHOLLY_SET_ASIDE:
        return ReadLine(number, text, role, cards, [text], in_doubt, game)
    return ReadLine(number, text, role, cards, _scraps(lines), in_doubt, game)


def _scraps(lines: Sequence[Line]) -> list[str]:
    """The words that gave no card, on a line that gave something."""
    scraps = [line.shape.comment for line in lines if line.shape.comment]
    remarks = [
        item.mention.remark for line in lines for item in line.items if item.card and item.mention.remark
    ]
    return list(
        dict.fromkeys([*scraps, *(each for each in remarks if not any(each in scrap for scrap in scraps))])
    )
