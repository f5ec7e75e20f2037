"""A list's lines in context: the section that each is in, its title, its ordinals, and rulings on it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from deckcheck.decklist.classifier import DECK, LEVEL, OUTSIDE, SLOT, Classifier, Role, Shape
from deckcheck.decklist.counts import Reading
from deckcheck.decklist.mentions import Mention, MentionReader
from deckcheck.decklist.source import ABOVE_TABLE, KIND_CELL, LONE_CELL, OWN_COLUMN, ListText
from deckcheck.legality import Rulings
from deckcheck.model import Card, Doubt, Game, Problem, refuse
from deckcheck.text import fold, tidy
from deckcheck.text.patterns import lazy

_DECK_NAME = lazy(r"(?:デッキ|ビート|コントロール|速攻|[型軸]|\b(?:deck|rush|aggro|control))$", re.IGNORECASE)
MOST_LINES = 5000

_YEARS = range(1990, 2100)


@dataclass(slots=True, eq=False)
class Item:
    """One card that a line mentions, and what became of it."""

    line: int
    mention: Mention
    section: str
    inline: bool = False  # as in `Gear: X`
    maybe_slot: bool = False  # under a ギア that may be the card or the slot
    card: Card | None = None  # set when it counts
    repeats: bool = False  # the card that a `Gear: X` line already gave
    problem: Problem | None = None
    entry: Doubt | None = None  # set when it may count


@dataclass(slots=True, eq=False)
class Line:
    number: int
    text: str
    shape: Shape
    section: str = ""
    items: list[Item] = field(default_factory=list)
    ruled: bool = False

    @property
    def role(self) -> Role:
        return self.shape.role


def line_key(text: str) -> str:
    return "".join(tidy(text).casefold().split())


def classify(text: ListText, classifier: Classifier) -> list[Line]:
    lines = []
    for number, raw in text.lines:
        mark, raw = (raw[:2], raw[2:]) if raw.startswith("\0") else ("", raw)
        shape = classifier.classify(raw)
        if mark == KIND_CELL:
            if shape.role is not Role.HEADING:
                continue
            # A kind column never means the slot.
            shape = Shape(Role.HEADING, shape.word)
        elif mark == LONE_CELL and shape.role is Role.CARD:
            shape = classifier.classify(raw := f"?枚 {raw}")
        elif mark == ABOVE_TABLE and shape.role is Role.CARD:
            shape = replace(shape, word=ABOVE_TABLE)
        elif mark == OWN_COLUMN:
            shape = replace(shape, own_column=True)
        if shape.role is not Role.BLANK:
            lines.append(Line(number, raw, shape))
    if (
        len(lines) > MOST_LINES
        and len({line.text for line in lines if line.role is not Role.COMMENT}) > MOST_LINES
    ):
        raise refuse("deck.too-many-lines", most=MOST_LINES)
    return lines


def fields(lines: Sequence[Line]) -> dict[str, str]:
    return {line.shape.word: line.shape.text for line in reversed(lines) if line.role is Role.FIELD}


def apply_rulings(
    lines: list[Line], text: ListText, rulings: Rulings, classifier: Classifier, reader: MentionReader
) -> list[Line]:
    """The lines with each that was ruled on replaced by what it was ruled to mean."""
    by_line = {line_key(key): meaning for key, meaning in rulings.meanings.items()}
    by_name = {fold(key): meaning for key, meaning in rulings.meanings.items()}
    result = []
    for line in lines:
        shape = line.shape
        mentions = reader.read(shape.text) if shape.text and shape.role is not Role.FIELD else ()
        keys = (f"line{line.number}", line_key(text.shown.get(line.number, "")), line_key(shape.text))
        meaning = next((by_line[key] for key in keys if key and key in by_line), None)
        if meaning is None and len(mentions) == 1 and (mentions[0].name or mentions[0].numbered):
            numbered = mentions[0].numbered
            meaning = by_name.get(fold(numbered.number if numbered else mentions[0].name))
        from_kind_cell = shape.role is Role.HEADING and not shape.whole and not shape.comment
        if meaning is None or from_kind_cell:
            result.append(line)
            continue
        for new in meaning:
            ruled = classifier.classify(new)
            if ruled.text and len(meaning) == len(mentions) == 1 and not reader.read(ruled.text)[0].counted:
                ruled = replace(ruled, text=f"{mentions[0].count}枚 {ruled.text}", whole="")
            if ruled.role is Role.CARD and shape.role is Role.HEADING and shape.text:
                ruled = replace(shape, text=ruled.text, whole="")
            result.append(Line(line.number, new, replace(ruled, ordinal=shape.ordinal), ruled=True))
        if not meaning:
            result.append(
                Line(line.number, line.text, Shape(Role.COMMENT, ordinal=shape.ordinal), ruled=True)
            )
    return result


def lay_out(lines: Sequence[Line], reader: MentionReader) -> list[Line]:
    """Fresh lines, each with its section and the cards that it mentions."""
    game = reader.shelf.game
    laid = [Line(line.number, line.text, _shape(line, reader), ruled=line.ruled) for line in lines]
    _find_title(laid, reader)
    slots = any(line.shape.word == SLOT for line in laid)
    section, maybe_slot = "", False
    for line in laid:
        shape = line.shape
        under, unsure = section, maybe_slot
        if shape.role is Role.HEADING and shape.word != LEVEL:
            under = slot_kind(game) if shape.word == SLOT else shape.word
            unsure = shape.also_slot and (section == slot_kind(game) or (slots and section == DECK))
            if section == OUTSIDE and shape.word == SLOT:
                under = OUTSIDE
            if not shape.text or under not in game.set_aside:
                section, maybe_slot = under, unsure
            elif not unsure:
                section, maybe_slot = DECK, False  # the lines after `Gear: X` are deck cards
        elif shape.word == OUTSIDE and not any(each.named for each in _mentions(shape, reader)):
            under = OUTSIDE
        line.section = under
        if shape.text and shape.role in (Role.CARD, Role.HEADING):
            inline = shape.role is Role.HEADING
            line.items = [Item(line.number, each, under, inline, unsure) for each in _mentions(shape, reader)]
    _check_ordinals(laid)
    _check_blank_cells(laid)
    return laid


def slot_kind(game: Game) -> str:
    stat = game.stats.get(game.subheadings)
    return stat.kinds[0] if stat and stat.kinds else DECK


def _shape(line: Line, reader: MentionReader) -> Shape:
    """The line's shape, unless all of it is a catalogued name that only looks like something else."""
    shape = line.shape
    if not shape.whole or (shape.role is Role.CARD and not shape.comment):
        return shape
    whole = reader.read(shape.whole)[0]
    if shape.role is Role.CARD:
        is_name = whole.named and whole.name.endswith(tidy(shape.comment).split()[0])
        return replace(shape, text=shape.whole, comment="") if is_name else shape
    if not whole.named or whole.numbered or whole.fault:
        return shape
    if shape.role is Role.HEADING and not shape.text:
        if not any(tidy(name).casefold() in shape.whole.casefold() for c in whole.named for name in c.names):
            return shape
        if not shape.whole[0].isalnum():
            return shape
        return Shape(Role.CARD, text=shape.whole, comment=shape.comment, fault="heading-or-card")
    return Shape(Role.CARD, text=shape.whole, comment=shape.comment)


def _mentions(shape: Shape, reader: MentionReader) -> tuple[Mention, ...]:
    if shape.fault:
        return (Mention(Reading(None, shape.text), fault=shape.fault),)
    return reader.read(shape.text)


def _find_title(lines: list[Line], reader: MentionReader) -> None:
    first = True
    for line in lines:
        shape = line.shape
        if shape.role is Role.COMMENT or (shape.role is Role.FIELD and shape.word != "name"):
            continue
        if shape.own_column and _has_counts_or_headings(lines, reader):
            continue
        named_deck = shape.role is Role.HEADING and shape.word == DECK and shape.text
        above = shape.word == ABOVE_TABLE
        candidate = above or (first and (shape.role is Role.CARD or named_deck))
        if candidate and not line.ruled and not shape.fault and not shape.ordinal:
            mention = reader.read(shape.text)[0]
            if first and _is_title(mention, reader, above):
                line.shape = replace(shape, role=Role.TITLE)
            elif above and not mention.cards:
                line.shape = Shape(Role.COMMENT, comment=f"# {line.text}")
            elif mention.numbered and mention.name and not mention.counted:
                _doubt_sloppy_start(line, mention.numbered, mention.name)
        first = False


def _has_counts_or_headings(lines: list[Line], reader: MentionReader) -> bool:
    """In a list of bare names, the first is a card like the rest."""
    shapes = [line.shape for line in lines if not line.shape.own_column]
    return any(
        s.role is Role.HEADING or (s.role is Role.CARD and _mentions(s, reader)[0].counted) for s in shapes
    )


def _is_title(mention: Mention, reader: MentionReader, above_table: bool) -> bool:
    if mention.cards or above_table:
        return not mention.cards
    if mention.fault:
        return bool(re.search(r"(?<![0-9])20[0-9]{2}[/.-][0-9]", mention.name))
    if mention.counted and not (mention.reading.bare and mention.count in _YEARS):
        return False
    return "://" not in mention.name and not reader.close(mention.name)


def _doubt_sloppy_start(line: Line, card: Card, label: str) -> None:
    """A title such as "T2 rush" or "C006 デッキ" holds what would be a card on any other line."""
    sloppy = not card.catalogued and card.number[-3:] not in line.shape.text
    if sloppy or _DECK_NAME.search(label):
        line.shape = replace(line.shape, fault="title-or-card")


def _check_ordinals(lines: list[Line]) -> None:
    """`1.` `2.` `3.` number the lines. Out of sequence they may be counts."""
    numbered = [line for line in lines if line.shape.ordinal is not None]
    ordinals = {line.number: line.shape.ordinal or 0 for line in numbered}
    values = list(ordinals.values())
    if all(now in (1, before + 1) for before, now in zip([0, *values], values, strict=False)):
        return
    for line in numbered:
        for item in line.items:
            if not item.mention.counted and not item.mention.fault and line.shape.ordinal != 1:
                item.mention = replace(item.mention, fault="ordinal-or-count")


def _check_blank_cells(lines: list[Line]) -> None:
    """In rows without a header, an empty cell where other rows have their count is in doubt."""

    def cells(line: Line) -> Iterator[tuple[tuple[str, int, int], str]]:
        for mark in ",\t;":
            row = line.text.split(mark)
            for at, cell in enumerate(row if len(row) > 1 else ()):
                yield (mark, len(row), at), tidy(cell)

    countless = [line for line in lines if len(line.items) == 1 and not line.items[0].mention.counted]
    blanks = {line: {at for at, cell in cells(line) if not cell} for line in countless}
    if any(blanks.values()):
        counts = {at for line in lines for at, cell in cells(line) if cell.isdigit()}
        for line, places in blanks.items():
            if places & counts:
                line.items[0].mention = replace(line.items[0].mention, fault="bad-count")
