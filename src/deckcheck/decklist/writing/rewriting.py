"""A list in one clean form that reads back as the same deck."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from deckcheck.decklist.grammar.clean import UNHEADED, card_line, heading, practice_line, section_of
from deckcheck.decklist.intake.text import ListText
from deckcheck.decklist.lines import SPARE, Heading, Line, Role
from deckcheck.decklist.verdict.judge import Judge
from deckcheck.decklist.verdict.report import Report
from deckcheck.messages import Voice
from deckcheck.model import MAIN, refuse
from deckcheck.text import fold


def rewrite(report: Report, judge: Judge, voice: Voice) -> tuple[str, bool]:
    """The clean text, and whether it is sorted. Lines stay in place where moving them would change the reading."""
    for is_sorted in (False,) if report.unread else (True, False):
        lines = _Sorter(report, voice).lines() if is_sorted else in_place(report, voice)
        text = "\n".join(lines).strip("\n") + "\n"
        if _meaning(judge.check_ruled(ListText.of(text), "", None, report.game)) == _meaning(report):
            return text, is_sorted
    raise refuse("deck.cannot-rewrite")


def _meaning(report: Report) -> object:
    cards = {(each.card.id, each.card.kind, each.zone): each.count for each in report.cards}
    codes = Counter(problem.code for problem in report.problems if problem.severity != "warning")
    return report.verdict, report.size, cards, codes


def in_place(report: Report, voice: Voice) -> Iterator[str]:
    """The lines as they were typed. A ruled one becomes a comment above its meaning."""
    accepted: dict[int, list[str]] = defaultdict(list)
    for line in report.lines:
        if line.is_ruled:
            accepted[line.number] += [line.text] if line.role is not Role.COMMENT else []
    typed = {line.number: line.typed for line in report.lines}
    for number, shown in report.shown.items():
        text = typed.get(number, shown).strip()
        yield from [voice("deck.was", text=text), *accepted[number]] if number in accepted else [text]


class _Sorter:
    """Puts the cards under their headings. All other text is kept, as comments unless it is in doubt."""

    def __init__(self, report: Report, voice: Voice) -> None:
        self._report = report
        self._voice = voice
        self._cards = {each.card.id: each.card for each in report.cards}
        self._doubted = set(report.doubtful_lines)
        self._top: list[str] = []
        self._waiting: list[str] = []  # comments that go with the next card
        self._copies = Counter[tuple[str, str, str]]()  # by card id, kind and zone
        self._above: dict[str, list[str]] = defaultdict(list)  # by card id: the comments above its lines
        self._beside: dict[str, list[str]] = defaultdict(list)
        self._kept: dict[str, list[str]] = defaultdict(list)  # by section: lines that are not surely cards
        self._replaced: set[int] = set()
        self._has_begun = False
        for line in report.lines:
            self._take(line)

    def _section_name(self, section: Heading | None) -> str:
        return section_of(self._report.game, section.kind, section.zone) if section else UNHEADED

    def _take(self, line: Line) -> None:
        shape, items = line.shape, line.items
        if line.is_ruled and line.number not in self._replaced:
            self._replaced.add(line.number)
            self._comment(self._voice("deck.was", text=line.typed.strip()))
        if line.role is Role.FIELD and shape.is_exported:
            self._top += [*self._release(), f"{self._voice('deck.field-name')}: {shape.text}"]
        elif line.role is Role.TITLE or (line.role is Role.FIELD and shape.text and shape.text != line.text):
            self._top += [*self._release(), line.text]
        elif items and all(
            item.card or item.repeats or not (item.problem or item.mention.copies) for item in items
        ):
            self._take_cards(line)
        elif items or line.number in self._doubted:
            self._kept[
                self._section_name(items[0].section if self._report.game.zones and items else line.section)
            ] += [*self._release(), line.text]
            self._has_begun = True
        else:
            self._take_words(line)

    def _take_cards(self, line: Line) -> None:
        counted = [(item.card, item.mention, item.zone) for item in line.items if item.card]
        if not counted:
            self._comment(line.shape.comment)
        for at, (card, mention, zone) in enumerate(counted):
            self._copies[card.id, card.kind, zone] += mention.copies
            self._above[card.id] += self._release()
            own_names = map(fold, self._cards[card.id].names)
            says_more = mention.numbered and not any(fold(mention.name) in name for name in own_names)
            remarks = [mention.name if says_more else "", "" if line.shape.comment else mention.remark]
            self._beside[card.id] += [f"# {remark}" for remark in remarks if remark]
            self._beside[card.id] += [line.shape.comment] if line.shape.comment and at == 0 else []
        self._has_begun = True

    def _take_words(self, line: Line) -> None:
        shape = line.shape
        is_subheading = line.role is Role.HEADING and bool(
            shape.heading and (shape.heading.is_slot or shape.heading.is_minor)
        )
        self._has_begun = self._has_begun or line.role is Role.HEADING
        if line.role is Role.HEADING and shape.comment == line.text:
            # As a comment of its own it would open its section again wherever it lands.
            return
        if line.role is Role.HEADING and shape.comment:
            self._comment(self._voice("deck.kept-heading", text=shape.comment))
        elif (
            line.role in (Role.CHATTER, Role.ENVELOPE, Role.FIELD)
            or is_subheading
            or (line.role is Role.TOTAL and re.search(r"[。、,!]", line.text))
        ):
            self._comment(f"# {line.typed.strip()}")
        else:
            self._comment(shape.comment)

    def _comment(self, text: str) -> None:
        if text:
            (self._waiting if self._has_begun else self._top).append(text)

    def _release(self) -> list[str]:
        waiting, self._waiting = self._waiting, []
        return waiting

    def lines(self) -> list[str]:
        report, voice = self._report, self._voice
        lines = list(self._top)
        if "game" not in report.fields:
            lines.append(f"{voice('deck.field-game')}: {report.game.id}")
        if report.practice and "set" not in report.fields:
            lines.append(practice_line(voice))
        lines += self._kept[UNHEADED]
        for section in (*report.game.kinds, MAIN, *report.game.other_zones, SPARE):
            body = [*self._card_lines(section), *self._kept[section]]
            if body:
                lines += ["", heading(report.game, section, voice), *body]
        return [*lines, "", *self._waiting] if self._waiting else lines

    def _card_lines(self, section: str) -> Iterator[str]:
        for each in self._report.cards:
            card = each.card
            copies = sum(self._copies[card.id, kind, each.zone] for kind in {card.kind, ""})
            if copies and section_of(self._report.game, card.kind, each.zone) == section:
                yield from self._above.pop(card.id, [])
                yield "  ".join(
                    [
                        card_line(self._report.game, replace(each, count=copies), self._voice),
                        *self._beside.pop(card.id, []),
                    ]
                )
