"""Changes a card's count in a list, and as little else as can be.

A list may be written in any way, so each change is proposed in several forms, the least first. The reader has
the last word: the first form that reads back as the wanted deck is taken.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from deckcheck.decklist.grammar.clean import card_line, heading
from deckcheck.decklist.intake.text import ListText
from deckcheck.decklist.lines import Heading, Line, Role
from deckcheck.decklist.verdict.judge import Judge
from deckcheck.decklist.verdict.report import Report
from deckcheck.decklist.writing.changes import Place, counts_in
from deckcheck.files import csv_bytes
from deckcheck.messages import Voice
from deckcheck.model import MAIN, Card, Counted, Game, InputError, refuse
from deckcheck.text import fold, tidy

_DIGITS = re.compile(r"(?<![\d,.])\d+(?!\d)|(?<=[,.])\d+(?!\d)")
_WIDE_DIGITS = str.maketrans("0123456789", "０１２３４５６７８９")
_PIECE = re.compile(r"[^,、，;/／]+[,、，;/／]?\s*")
_COMMENT = re.compile(r"\s+(?:#|//|＃).*")
_ONLY_MARKS = re.compile(r"[\W_xX枚]*")
_MOST_TRIES = 60  # forms of one change


class Edit(NamedTuple):
    """The lines from `start` up to `stop`, counted from 0, give way to new ones."""

    start: int
    stop: int
    lines: Sequence[str]

    @classmethod
    def of_line(cls, number: int, *lines: str) -> "Edit":
        return cls(number - 1, number, lines)


def _with_number(text: str, digits: re.Match[str], number: int) -> str:
    written = str(number) if digits[0].isascii() else str(number).translate(_WIDE_DIGITS)
    return text[: digits.start()] + written + text[digits.end() :]


def _places_of(number: int, text: str) -> list[re.Match[str]]:
    return [found for found in _DIGITS.finditer(text) if tidy(found[0]).lstrip("0") == str(number)]


def _copies_on(line: Line, card: Card, zone: str) -> int:
    held = (item for item in line.items if item.card and Place(item.card.id, item.zone) == (card.id, zone))
    return sum(item.mention.copies for item in held)


def _is_one_copy(line: Line) -> bool:
    """In a `.ydk` file, each copy has a line of its own."""
    return line.shape.is_exported and line.text.isdigit()


def _miscounting(report: Report) -> list[Line]:
    numbers = {number for each in report.problems if each.code == "stated-total" for number in each.lines}
    return [line for line in report.lines if line.number in numbers]


def _doubts(report: Report) -> Counter[str]:
    return Counter(each.code for each in report.uncounted if each.code != "stated-total")


class ListEditor:
    """Holds a list's lines, each with its own line end. `can_save` tells what the file's encoding can hold."""

    def __init__(
        self,
        lines: Sequence[str],
        judge: Judge,
        game: Game,
        voice: Voice,
        can_save: Callable[[str], bool],
    ) -> None:
        self.lines = list(lines)
        self._judge = judge
        self._game = game
        self._voice = voice
        self._can_save = can_save
        self._zone = MAIN  # of the change in hand
        self.report = self._read(self.lines)

    def change(self, card: Card, zone: str, by: int) -> None:
        self._zone = zone
        while by:
            holding = [line for line in self.report.lines if _copies_on(line, card, zone)]
            step = max(by, -_copies_on(holding[-1], card, zone)) if holding else by
            edits = self._recounted(holding[-1], card, step) if holding else self._inserted(card, step)
            miscounting = [line.text for line in _miscounting(self.report)]
            self._take(edits, card, step)
            self._mend_totals(miscounting, step)
            by -= step

    def _read(self, lines: Sequence[str]) -> Report:
        try:
            return self._judge.check_ruled(ListText.of("".join(lines).encode()), "", None, self._game)
        except InputError as error:
            return Report.unreadable("", error)

    def _text(self, number: int) -> str:
        return self.lines[number - 1].splitlines()[0] if number <= len(self.lines) else ""

    def _edited(self, edit: Edit) -> list[str]:
        """The new lines end as the others do, and a list without a last line end still has none."""
        ends = [line[len(line.rstrip("\r\n")) :] for line in self.lines]
        end, is_open = next(filter(None, ends), "\n"), bool(ends) and not ends[-1]
        whole = [*self.lines[:-1], self.lines[-1] + end] if is_open else self.lines
        lines = [*whole[: edit.start], *(text + end for text in edit.lines), *whole[edit.stop :]]
        return [*lines[:-1], lines[-1].rstrip("\r\n")] if is_open and lines else lines

    def _reads_as(self, edit: Edit, card: Card, by: int) -> Report | None:
        wanted = counts_in(self.report)
        wanted[Place(card.id, self._zone)] += by
        report = self._read(self._edited(edit))
        has_its_kind = all(each.card.kind == card.kind for each in report.cards if each.card.id == card.id)
        return report if counts_in(report) == +wanted and has_its_kind else None

    def _take(self, edits: Iterable[Edit], card: Card, by: int) -> None:
        """A changed deck may itself raise a doubt, so a form that does is taken only if all do."""
        fitting, unsaved = [], False
        for _, edit in zip(range(_MOST_TRIES), edits, strict=False):
            if not self._can_save("".join(edit.lines)):
                unsaved = True
            elif report := self._reads_as(edit, card, by):
                fitting.append((edit, report))
                if _doubts(report) <= _doubts(self.report):
                    del fitting[:-1]
                    break
        if not fitting:
            raise refuse("build.cannot-encode" if unsaved else "build.cannot-edit", card=card)
        edit, self.report = fitting[0]
        self.lines = self._edited(edit)

    def _mend_totals(self, miscounted_before: Sequence[str], by: int) -> None:
        """A stated count that was right stays right. It is of cards, or now and then of lines."""
        for line in _miscounting(self.report):
            text = self._text(line.number)
            edits = (
                Edit.of_line(line.number, _with_number(text, digits, int(digits[0]) + step))
                for step in (by, 1 if by > 0 else -1)
                for digits in _DIGITS.finditer(text)
                if line.text not in miscounted_before and len(digits[0]) < 5
            )
            for lines in map(self._edited, edits):
                report = self._read(lines)
                is_mended = len(_miscounting(report)) < len(_miscounting(self.report))
                if is_mended and counts_in(report) == counts_in(self.report):
                    self.lines, self.report = lines, report
                    break

    def _recounted(self, line: Line, card: Card, by: int) -> Iterator[Edit]:
        text, old, last = self._text(line.number), _copies_on(line, card, self._zone), self._last_of(line)
        is_alone = len(line.items) == 1
        if by > 0 and _is_one_copy(line):
            yield Edit(line.number, line.number, [card.ref] * by)
        if old + by:
            for number in range(line.number, last + 1):
                for digits in _places_of(old, self._text(number)):
                    yield Edit.of_line(number, _with_number(self._text(number), digits, old + by))
            if is_alone and not line.items[0].mention.count:
                yield from (Edit.of_line(line.number, new) for new in _with_count(text, old + by))
        elif is_alone:
            comment = _COMMENT.search(text) if line.shape.comment else None
            yield Edit(line.number - 1, last, [comment[0].strip()] if comment else [])
        else:
            for piece in _PIECE.finditer(text):
                rest = text[: piece.start()] + text[piece.end() :]
                yield Edit.of_line(
                    line.number, rest if piece.end() < len(text) else rest.rstrip(" ,、，;/／")
                )
        counts = Counter[Card]({card: by})
        for item in line.items:
            if item.card:
                counts[item.card] += item.mention.copies
        was = self._voice("deck.was", text="") + text.strip()
        for is_headed in (False, True):
            yield Edit(line.number - 1, last, [was, *self._plain_lines(+counts, is_headed)])

    def _plain_lines(self, counts: Counter[Card], is_headed: bool) -> Iterator[str]:
        for card, count in counts.items():
            if is_headed:
                yield heading(self._game, card.kind, self._voice)
            yield self._plain_line(card, count)

    def _plain_line(self, card: Card, count: int) -> str:
        line = card_line(self._game, Counted(card, count), self._voice)
        return line if self._can_save(line) else f"{count} {card.ref}"

    def _last_of(self, line: Line) -> int:
        """The line's number, or that of its count where this stands below it."""
        below = next((each for each in self.report.lines if each.number > line.number), None)
        return below.number if below and below.role is Role.COUNT else line.number

    def _inserted(self, card: Card, count: int) -> Iterator[Edit]:
        """After the last card of its kind, or else under a heading for it, or else at the end."""
        lines, plain = self.report.lines, self._plain_line(card, count)
        with_cards = [line for line in lines if any(item.card for item in line.items)]
        if self._game.other_zones:
            yield from self._inserted_in_zone(card, count, with_cards)
            return
        alike = [each for each in with_cards if any(i.card and i.kind == card.kind for i in each.items)]
        headings = [
            line
            for line in lines
            if line.role is Role.HEADING and line.section and line.section.zone == MAIN and line.section.kind
        ]
        own_headings = [line for line in headings if line.section and line.section.kind == card.kind]
        end = self._last_of(with_cards[-1]) if with_cards else len(self.lines)
        places = [self._last_of(line) for line in alike[-1:]] + [line.number for line in own_headings[-1:]]
        forms = [
            *(new for line in (alike or with_cards)[-1:] for new in self._like(line, card, count)),
            plain,
        ]
        for place in places + ([end] if with_cards and not headings else []):
            yield from (Edit(place, place, [form]) for form in forms)
        for place in (end, len(self.lines)):
            head = heading(self._game, card.kind, self._voice)
            yield from (Edit(place, place, ["", head, form]) for form in forms)
            yield from (Edit(place, place, [form]) for form in forms)

    def _inserted_in_zone(self, card: Card, count: int, with_cards: Sequence[Line]) -> Iterator[Edit]:
        there = [line for line in with_cards if line.items[0].zone == self._zone]
        headings = [line for line in self.report.lines if line.shape.heading == Heading(zone=self._zone)]
        forms = [[new] for line in there[-1:] for new in self._like(line, card, count)]
        forms += [[self._plain_line(card, count)]]
        if any(map(_is_one_copy, with_cards)):
            forms = [[card.ref] * count]
        for line in (there or headings)[-1:]:
            yield from (Edit(self._last_of(line), self._last_of(line), form) for form in forms)
        head, end = heading(self._game, self._zone, self._voice), len(self.lines)
        yield from (Edit(end, end, ["", head, *form]) for form in forms)

    def _like(self, line: Line, card: Card, count: int) -> Iterator[str]:
        """The card's line, written as another card's is."""
        item = line.items[0]
        if len(line.items) > 1 or not (other := item.card):
            return
        text = _COMMENT.sub("", self._text(line.number))
        number = {other.number: card.number} if other.number else {}
        name = card.name_en if card.name_en and item.mention.name.isascii() else card.name
        words = number | {item.mention.name: name if other.number or item.mention.numbered else card.ref}
        if line.shape.is_exported and not item.mention.name and other.name in text:
            return  # the rest of its line tells of the other card's printing
        if not item.mention.numbered and not line.shape.is_row:
            words = {item.mention.name: f"{card.number} {name}".strip()}
        for digits in _places_of(item.mention.copies, text):
            probe = Edit.of_line(line.number, _with_number(text, digits, item.mention.copies + 1))
            if not self._reads_as(probe, other, 1):
                continue
            before, after = text[: digits.start()], text[digits.end() :]
            written = _with_number(text, digits, count)[digits.start() :].removesuffix(after)
            if line.shape.is_row:
                yield _row_like(f"{before}\0{after}", written, words | self._kind_words(other, card))
            elif new := _line_like(f"{before}\0{after}", words):
                new = new.replace("\0", written).rstrip()
                yield new if card.number else re.sub(r"(?<=\S) {2,}", " ", new)

    def _kind_words(self, old: Card, new: Card) -> dict[str, str]:
        return dict(zip(self._game.label(old.kind), self._game.label(new.kind), strict=True))


def _with_count(text: str, count: int) -> Iterator[str]:
    """A line that gave no count, with one."""
    comment = _COMMENT.search(text)
    end = comment.start() if comment else len(text.rstrip())
    yield f"{text[:end]} x{count}{text[end:]}"
    yield f"{count}x {text}"


def _line_like(text: str, words: dict[str, str]) -> str | None:
    """None if the line says more than the card's number, name and count."""
    olds = re.compile("|".join(map(re.escape, sorted(filter(None, words), key=len, reverse=True))))
    return olds.sub(lambda old: words[old[0]], text) if _ONLY_MARKS.fullmatch(olds.sub("", text)) else None


def _row_like(text: str, count: str, words: dict[str, str]) -> str:
    """A table's row. The cells that tell more of the other card stay empty."""
    mark = next((mark for mark in "\t|;," if mark in text), ",")
    new = {fold(old): word for old, word in words.items() if old}
    cells = [
        cell.strip().replace("\0", count) if "\0" in cell else new.get(fold(cell), "")
        for cell in next(csv.reader([text], delimiter=mark))
    ]
    return csv_bytes([cells], mark).decode("utf-8-sig").rstrip("\r\n")
