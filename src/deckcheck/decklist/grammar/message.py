"""A whole message. Every line gets its role and its cards, or is refused."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from deckcheck.decklist.grammar import block, counts, sections, styles
from deckcheck.decklist.grammar.exported import is_exported, shape_of
from deckcheck.decklist.grammar.finder import CardFinder
from deckcheck.decklist.grammar.rulings import apply_rulings
from deckcheck.decklist.grammar.shapes import ShapeReader
from deckcheck.decklist.grammar.tables import Header, header_of, row_of
from deckcheck.decklist.grammar.zones import place_in_zones
from deckcheck.decklist.intake.envelope import Opened, open_envelope
from deckcheck.decklist.intake.text import ListText
from deckcheck.decklist.lines import Item, Line, Role, Shape, Unclear
from deckcheck.legality import HouseRules, Rulings
from deckcheck.model import refuse
from deckcheck.search import Shelf

MOST_LINES = 5000
_MOST_REFUSED = 300  # after so many lines the text is no deck list, and the rest is refused unread
_UNREAD = Shape(Role.CHATTER, unclear=Unclear.NO_FORM)


class Grammar:
    """For one game under one set of rules."""

    def __init__(self, shelf: Shelf, rules: HouseRules, practice: bool) -> None:
        self.finder = CardFinder(shelf, rules, practice)
        self.shapes = ShapeReader(self.finder)

    def lines(self, text: ListText, rulings: Rulings | None = None) -> list[Line]:
        """Each line that holds anything, read on its own."""
        if len(text.lines) > MOST_LINES:
            distinct = {line.text for line in text.lines if not line.text.lstrip().startswith(("#", "//"))}
            if len(distinct) > MOST_LINES:
                raise refuse("deck.too-many-lines", most=MOST_LINES)
        lines: list[Line] = []
        after_gap, last = False, 0
        for opened, shape in self._shapes_of(text):
            source = opened.source
            after_gap = after_gap or source.is_own_box or (source.number > last + 1 and not source.entry)
            last = source.number
            if shape.role is not Role.BLANK:
                lines.append(
                    Line(
                        source.number, source.text, opened.text, shape, shape.role, after_gap, opened.post,
                        opened.speaker, opened.is_quoted, source.is_own_box, unclear=shape.unclear,
                    )
                )  # fmt: skip
            after_gap = shape.role is Role.BLANK or source.is_own_box
        self._fill_fields(lines)
        return apply_rulings(lines, text.shown, rulings, self.shapes) if rulings else lines

    def _shapes_of(self, text: ListText) -> Iterator[tuple[Opened, Shape]]:
        """A table's header holds for the lines below it, and a kind's heading gives bare digits their letter."""
        shapes, kind, refused = self.shapes, "", 0
        header: Header | None = None
        for line in open_envelope(text.lines, lambda speaker: not shapes.inert.sign_in(speaker)):
            if line.source.entry:
                shape = shape_of(line.source.entry, line.text, self.finder)
                assert shape, "an element is always a card's line"
            elif line.is_envelope:
                shape = Shape(Role.ENVELOPE, line.text)
            elif refused > _MOST_REFUSED and line.text:
                shape = _UNREAD
            else:
                shape = (header and row_of(line, header, shapes)) or shapes.read(line.text)
            is_of_a_known_card = shape.mentions and shape.mentions[0].cards
            if shape.role is Role.HEADING and shape.heading and not shape.heading.is_minor:
                kind = shape.heading.kind
            if not is_of_a_known_card and shape.role is not Role.COMMENT and shape is not _UNREAD:
                if found := header_of(line, shapes):
                    header, shape = found, Shape(Role.COLUMNS, line.text)
                elif kind and shape.unclear and not shape.is_row:
                    lettered = shapes.read(self.finder.with_letters(line.text, kind))
                    shape = lettered if lettered.mentions else shape
                refused += shape.unclear is not None
            yield line, shape

    def _fill_fields(self, lines: Sequence[Line]) -> None:
        """A form's label on a line of its own has its answer on the next."""
        for label, line in pairwise(lines):
            field = label.shape.field if label.role is Role.FIELD and not label.shape.text else ""
            if not field or line.after_gap or line.role not in (Role.CARD, Role.CHATTER):
                continue
            is_a_card = any(each.count or each.cards or each.heading for each in line.shape.mentions)
            if not is_a_card and not self.finder.famous.within(line.text):
                line.role, line.unclear = Role.FIELD, self.shapes.sign_in_field(field, line.text)
                line.shape = replace(line.shape, role=Role.FIELD, text=line.text, mentions=(), field=field)

    def read_together(self, lines: Sequence[Line]) -> None:
        """Gives each line its items, and refuses those that the other lines do not vouch for."""
        game, shapes = self.finder.game, self.shapes
        for line in lines:
            line.items = [Item(line.number, mention) for mention in line.shape.mentions]
        sections.follow_headings(lines, game)
        if not is_exported(lines):
            counts.give_counts(lines, shapes)
            block.tell_names_from_words(lines, shapes)
            counts.check_ordinals(lines)
            counts.check_style(lines, shapes)
            styles.check_bullets(lines, game)
            styles.check_labels(lines, game)
            styles.check_last_card(lines, game)
            block.check_block(lines)
            block.check_slots(lines)
            block.check_comments(lines)
            block.find_title(lines)
            block.check_words(lines, shapes)
        if game.trust_headings:
            sections.find_gear(lines, shapes)
        if game.zones:
            place_in_zones(lines, game)


def fields(lines: Sequence[Line]) -> dict[str, str]:
    return {
        line.shape.field: line.shape.text
        for line in reversed(lines)
        if line.role is Role.FIELD and line.shape.text
    }
