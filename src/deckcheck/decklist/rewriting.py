"""A list in one clean form that reads back as the same deck."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from deckcheck.decklist.judge import Judge
from deckcheck.decklist.lines import SPARE, Belief, Heading, Line, Role
from deckcheck.decklist.report import Report
from deckcheck.decklist.source import ListText
from deckcheck.messages import Voice
from deckcheck.model import MAIN, Counted, Game, refuse
from deckcheck.text import fold

_UNHEADED = ""  # the section of lines above every heading


def card_line(counted: Counted, voice: Voice) -> str:
    card = counted.card
    name = " ".join(getattr(card.label, voice.lang).split())
    if card.number:
        return f"{counted.count} {card.number} {name}".strip()
    # The marker keeps a name that starts or ends with a digit from being read as the count.
    return f"{counted.count}{'x' if any(map(str.isdigit, card.name)) else ''} {card.name}"


def heading(game: Game, section: str, voice: Voice) -> str:
    """The section is a kind or a zone."""
    if section in game.zones:
        return voice("deck.zone-heading", zone=game.zone_label(section))
    if section == SPARE:
        return voice("deck.heading-spare" if game.other_zones else "deck.heading-outside")
    if section in (MAIN, _UNHEADED):
        return voice("deck.heading-deck")
    word = voice.word(game.label(section))
    return voice("deck.heading", kind=word[:1].upper() + word[1:]) if game.words else f"[{section}]"


def section_of(game: Game, kind: str, zone: str) -> str:
    """A game with zones is written by zones, and any other by kinds."""
    return zone if game.other_zones or zone == SPARE else kind or MAIN


def write_deck(game: Game, cards: Iterable[Counted], voice: Voice, top: Sequence[str] = ()) -> str:
    """The text of a deck that has no doubts and no comments."""
    lines, section = [*top, f"{voice('deck.field-game')}: {game.id}"], None
    for counted in sorted(cards, key=lambda each: (game.zone_order(each.zone), game.order(each.card))):
        if section_of(game, counted.card.kind, counted.zone) != section:
            section = section_of(game, counted.card.kind, counted.zone)
            lines += ["", heading(game, section, voice)]
        lines.append(card_line(counted, voice))
    return "\n".join(lines) + "\n"


def rewrite(report: Report, judge: Judge, voice: Voice) -> tuple[str, bool]:
    """The clean text, and whether it is sorted. Lines stay in place where moving them would change the reading."""
    for is_sorted, lines in ((True, _Sorter(report, voice).lines()), (False, in_place(report, voice))):
        text = "\n".join(lines).strip("\n") + "\n"
        if _meaning(judge.check(ListText.of(text))) == _meaning(report):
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
        self._miscounting = {n for each in report.problems if each.code == "stated-total" for n in each.lines}
        self._doubted = set(report.doubtful_lines)
        self._top: list[str] = []
        self._bottom: list[str] = []
        self._waiting: list[str] = []  # comments that go with the next card
        self._copies = Counter[tuple[str, str, str]]()  # by card id, kind and zone
        self._above: dict[str, list[str]] = defaultdict(list)  # by card id: the comments above its lines
        self._beside: dict[str, list[str]] = defaultdict(list)
        self._kept: dict[str, list[str]] = defaultdict(list)  # by section: lines that are not surely cards
        self._headings: dict[str, str] = {}  # by section: those whose stated count is wrong
        self._replaced: set[int] = set()
        self._has_begun = False
        for line in report.lines:
            self._take(line)

    def _section_name(self, section: Heading | None) -> str:
        return section_of(self._report.game, section.kind, section.zone) if section else _UNHEADED

    def _take(self, line: Line) -> None:
        shape, items = line.shape, [item for item in line.items if item.belief is not Belief.UNLIKELY]
        if line.is_ruled and line.number not in self._replaced:
            self._replaced.add(line.number)
            self._comment(self._voice("deck.was", text=line.typed.strip()))
        if line.role is Role.FIELD and shape.is_exported:
            self._top += [*self._release(), f"{self._voice('deck.field-name')}: {shape.text}"]
        elif line.role is Role.TITLE or (line.role is Role.FIELD and shape.text and shape.text != line.text):
            self._top += [*self._release(), line.text]
        elif line.number in self._miscounting and line.role is Role.TOTAL:
            self._bottom.append(line.text)
        elif (
            line.number in self._miscounting
            and line.role is Role.HEADING
            and line.section
            and not line.section.is_slot
        ):
            self._headings[self._section_name(line.section)] = line.text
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
        if line.asides or line.struck or any(mention.in_prose for _, mention, _ in counted):
            self._waiting.append(f"# {line.typed.strip()}")
        elif not counted:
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
        elif line.role in (Role.CHATTER, Role.ENVELOPE, Role.FIELD) or is_subheading:
            self._comment(f"# {line.typed.strip()}")
        elif line.role is not Role.COMMENT and line.asides:
            self._comment(self._voice("deck.was", text=line.typed.strip()))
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
            lines.append(f"{voice('deck.field-set')}: practice")
        lines += self._kept[_UNHEADED]
        for section in (*report.game.kinds, MAIN, *report.game.other_zones, SPARE):
            body = [*self._card_lines(section), *self._kept[section]]
            if body or section in self._headings:
                lines += ["", self._headings.get(section) or heading(report.game, section, voice), *body]
        ending = [*self._bottom, *self._waiting]
        return [*lines, "", *ending] if ending else lines

    def _card_lines(self, section: str) -> Iterator[str]:
        for each in self._report.cards:
            card = each.card
            copies = sum(self._copies[card.id, kind, each.zone] for kind in {card.kind, ""})
            if copies and section_of(self._report.game, card.kind, each.zone) == section:
                yield from self._above.pop(card.id, [])
                yield "  ".join(
                    [card_line(replace(each, count=copies), self._voice), *self._beside.pop(card.id, [])]
                )
