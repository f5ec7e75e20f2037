"""Reads a whole message for one game: takes off the envelope, finds the layout, and places the cards."""

import re
from collections.abc import Sequence
from dataclasses import replace

from deckcheck.decklist.columns import ColumnReader
from deckcheck.decklist.counting import (
    choose_count_column,
    doubt_blank_cells,
    doubt_ordinals,
    find_bare_ordinals,
    find_footers,
    find_numbered_headings,
    give_counts,
)
from deckcheck.decklist.envelope import Opened, open_envelope
from deckcheck.decklist.finder import CardFinder
from deckcheck.decklist.form_fields import take_field_values
from deckcheck.decklist.headings import DECK, Headings
from deckcheck.decklist.lines import Item, Line, Role, Shape
from deckcheck.decklist.prose import SPOKEN_OF
from deckcheck.decklist.ruled import apply_rulings
from deckcheck.decklist.sections import Sections, add_letters, spell_out_initials
from deckcheck.decklist.shapes import ShapeReader
from deckcheck.decklist.source import ListText
from deckcheck.decklist.words import words
from deckcheck.legality import HouseRules, Rulings
from deckcheck.model import refuse
from deckcheck.search import Shelf
from deckcheck.text import tidy

MOST_LINES = 5000

_LONGEST_TITLE = 60
_FEWEST_CARD_LINES = 4


class MessageReader:
    def __init__(self, shelf: Shelf, rules: HouseRules, practice: bool) -> None:
        self.finder = CardFinder(shelf, rules, practice)
        self.shapes = ShapeReader(self.finder, Headings(shelf.game))
        self._columns = ColumnReader(self.shapes)

    def lines(self, text: ListText, rulings: Rulings | None = None) -> list[Line]:
        """Each line that holds anything, judged on its own."""
        if len(text.lines) > MOST_LINES:
            distinct = {line.text for line in text.lines if not line.text.lstrip().startswith(("#", "//"))}
            if len(distinct) > MOST_LINES:
                raise refuse("deck.too-many-lines", most=MOST_LINES)
        lines = self._exported(text) if text.is_xml or self.finder.game.formats else None
        lines = lines or self._typed(text)
        return apply_rulings(lines, text.shown, rulings, self.shapes) if rulings else lines

    def _exported(self, text: ListText) -> list[Line] | None:
        """A list that a program wrote has no envelope, and its numbers are no dates or telephone numbers."""
        from deckcheck.decklist.exported import shape_of

        lines: list[Line] = []
        after_gap = False
        for source in text.lines:
            if plain := tidy(source.text):
                shape = (
                    shape_of(source.entry, plain, self.finder) if source.entry else self.shapes.read(plain)
                )
                assert shape, "an element is always a card's line"
                lines.append(Line(source.number, source.text, plain, shape, shape.role, after_gap))
            after_gap = not plain
        return lines if is_exported(lines) and not any(source.cells for source in text.lines) else None

    def _typed(self, text: ListText) -> list[Line]:
        opened = self._unsilenced(open_envelope(tuple(text.lines)))
        lines: list[Line] = []
        after_rule = False
        for each, shape in zip(opened, self._columns.shapes(opened), strict=True):
            if shape.role is Role.BLANK and not each.struck:
                after_rule = after_rule or not (lines and lines[-1].role is Role.COLUMNS)
                continue
            shape = self._in_envelope(each, shape)
            source = each.source
            lines.append(
                Line(
                    source.number, source.text, each.text, shape, shape.role, each.after_gap or after_rule,
                    each.is_quoted, each.is_signature, each.is_stamped, source.is_own_box, each.struck,
                )
            )  # fmt: skip
            after_rule = False
        return lines

    def _unsilenced(self, lines: Sequence[Opened]) -> Sequence[Opened]:
        """A `#` silences a line. But a list that stands wholly in `## headings`, or as `#C001`, is no comment."""
        marked = {
            at: found
            for at, line in enumerate(lines[:500])
            if (found := re.fullmatch(r"(?:##+ |#(?=[A-Za-z]+[0-9]))(.+)", line.text))
        }
        if len(marked) < _FEWEST_CARD_LINES:
            return lines

        def counts_a_card(text: str) -> bool:
            return any(each.count and not each.in_prose for each in self.shapes.read(text).mentions)

        cards = {at: found[1] for at, found in marked.items() if counts_a_card(found[1])}
        if len(cards) < _FEWEST_CARD_LINES or sum(counts_a_card(line.text) for line in lines[:500]) > 1:
            return lines
        return [line._replace(text=cards[at]) if at in cards else line for at, line in enumerate(lines)]

    def _in_envelope(self, line: Opened, shape: Shape) -> Shape:
        """What the envelope tells of the line."""
        if shape.role is Role.BLANK:
            return Shape(Role.CHATTER)
        if (
            line.is_question
            and shape.role not in (Role.HEADING, Role.COUNT)
            and not any(each.is_identified for each in shape.mentions)
        ):
            heading = self.shapes.asked_for(line.text)
            return (
                Shape(Role.HEADING, line.text, heading=heading)
                if heading
                else Shape(Role.FIELD, field="note")
            )
        return replace(shape, is_decorated=True) if line.is_emphasized else shape

    def lay_out(self, lines: Sequence[Line]) -> None:
        """Judges the lines together, and gives each its items."""
        if is_exported(lines):
            _take_as_given(lines)
        else:
            self._weigh(lines)
        Sections(lines, self.shapes).assign()
        if self.finder.game.zones:
            from deckcheck.decklist.zones import place_in_zones

            place_in_zones(lines, self.finder.game)

    def _weigh(self, lines: Sequence[Line]) -> None:
        game, shapes = self.finder.game, self.shapes
        if game.series:
            add_letters(lines, shapes)
        if game.trust_headings:
            spell_out_initials(lines, shapes)
        take_field_values(lines)
        choose_count_column(lines, min(game.most, 60))
        find_bare_ordinals(lines)
        find_numbered_headings(lines)
        find_footers(lines)
        doubt_ordinals(lines)
        doubt_blank_cells(lines)
        give_counts(lines, shapes.sentences)
        _find_cards(lines, shapes)
        _find_title(lines)


def is_exported(lines: Sequence[Line]) -> bool:
    """Whether a program wrote the whole list, so that no line needs weighing against the others."""
    if not any(line.shape.is_exported and line.role is Role.CARD for line in lines):
        return False
    decks = sum(line.role is Role.HEADING and line.shape.heading == DECK for line in lines)
    return decks < 2 and all(line.shape.is_exported or _says_no_more(line.shape) for line in lines)


def _says_no_more(shape: Shape) -> bool:
    if shape.role is Role.FIELD:
        return shape.field != "note" and bool(shape.text)
    return shape.role in (Role.HEADING, Role.TOTAL, Role.COMMENT) and not shape.asides and not shape.mentions


def _take_as_given(lines: Sequence[Line]) -> None:
    for line in lines:
        line.items = [Item(line.number, mention, is_ruled=line.is_ruled) for mention in line.shape.mentions]
        line.asides = [] if line.is_ruled else list(line.shape.asides)


def fields(lines: Sequence[Line]) -> dict[str, str]:
    return {
        line.shape.field: line.shape.text
        for line in reversed(lines)
        if line.role is Role.FIELD and line.shape.text
    }


def _find_cards(lines: Sequence[Line], shapes: ShapeReader) -> None:
    """Most lists hold only numbers and counts. Weighing their lines would cost a quarter of a large event's time."""
    if all(map(_is_plain, lines)):
        _take_as_given(lines)
    else:
        from deckcheck.decklist.layout import Layout

        Layout(lines, shapes).find_cards()


def _is_plain(line: Line) -> bool:
    if line.role is not Role.CARD:
        return line.role not in (Role.CHATTER, Role.COUNT) and not line.shape.mentions
    is_counted = all(
        each.numbered and each.is_identified and each.count and not each.in_prose
        for each in line.shape.mentions
    )
    return is_counted and not line.shape.asides and not SPOKEN_OF.search(line.text)


def _find_title(lines: Sequence[Line]) -> None:
    """The first words, unless they are a greeting or the deck has a name of its own."""
    for line in lines:
        if (
            line.role in (Role.COMMENT, Role.ENVELOPE)
            or (line.role is Role.FIELD and line.shape.field != "name")
            or line.is_own_box
        ):
            continue
        is_sentence = (
            words("greetings", "trailers").within(line.text)
            or "。" in line.text
            or line.text.endswith((".", ","))
        )
        if (
            line.role is Role.CHATTER
            and not is_sentence
            and 0 < len(line.text) <= _LONGEST_TITLE
            and not line.is_ruled
        ):
            line.role = Role.TITLE
        return
