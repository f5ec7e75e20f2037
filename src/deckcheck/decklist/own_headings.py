"""Headings of the player's own, which only the cards below them tell from cards."""

from collections.abc import Sequence
from dataclasses import replace

from deckcheck.decklist.headings import MINOR
from deckcheck.decklist.lines import Line, Mention, Role
from deckcheck.decklist.prose import speaks_of_change
from deckcheck.decklist.shapes import ShapeReader
from deckcheck.decklist.style import Style, is_bare
from deckcheck.decklist.tokens import counts_in

_MOST_BELOW = 60


class OwnHeadings:
    """`《主力》12枚` over twelve cards is a heading. `モーター ×2` over none is a card."""

    def __init__(self, lines: Sequence[Line], shapes: ShapeReader, style: Style) -> None:
        self._lines = lines
        self._style = style
        self._finder = shapes.finder
        self._game = shapes.game
        # Unknown names that each open a paragraph.
        self._openers = sum(
            line.after_gap and is_bare(line) and not line.shape.mentions[0].is_identified
            for line in lines[:-1]
        )

    def find(self) -> None:
        for at, line in enumerate(self._lines):
            shape = line.shape
            if line.role is Role.CHATTER and shape.is_decorated and (stated := self._stated_over(at)):
                line.role = Role.HEADING
                line.shape = replace(shape, heading=shape.heading or MINOR, stated=stated, asides=())
            if len(shape.mentions) != 1 or line.is_ruled or shape.is_row:
                continue
            (mention,) = shape.mentions
            if mention.is_identified or mention.fault:
                continue
            if line.role is not Role.HEADING:
                if self._heads_cards(at, mention):
                    stated, asides = mention.copies if mention.count else None, (mention.name, mention.remark)
                    line.role = Role.HEADING
                    line.shape = replace(line.shape, mentions=(), heading=MINOR, stated=stated, asides=asides)
            elif self._is_a_card(at, mention):
                line.role, line.shape = Role.CARD, replace(line.shape, heading=None, stated=None)
            else:
                line.shape = replace(line.shape, mentions=())

    def _is_a_card(self, at: int, mention: Mention) -> bool:
        """Of a heading's word with a count, such as `モーター ×2`."""
        line, below, style = self._lines[at], self._cards_below(at), self._style
        if line.shape.is_decorated or not mention.count or mention.count.style != style.count_style:
            return False
        may_head_gear = bool(line.shape.heading and line.shape.heading.may_be_slot) and mention.copies == 1
        if may_head_gear and below and self._finder.famous_kind(below[0].name):
            return False
        is_subtotal = _adds_up(mention, below) and (line.after_gap or self._has_heading_styled_like(line))
        return style.cards_in_style > 1 and not is_subtotal

    def _heads_cards(self, at: int, mention: Mention) -> bool:
        """Of a name that no catalogue knows."""
        line, below = self._lines[at], self._cards_below(at)
        is_card = mention.heading or self._finder.famous_kind(mention.name) or self._follows_heading(at)
        if is_card or mention.in_prose or not below:
            return False
        is_marked_out = line.shape.is_decorated and self._lines[at + 1].text[:1] != line.text[0]
        if not mention.count:
            opens_a_group = (line.after_gap and self._openers > 1) or self._is_indented(at + 1)
            return is_marked_out or (self._style.is_told and opens_a_group)
        differs = all(not each.count or each.count.style != mention.count.style for each in below)
        is_unlike_a_card = self._style.is_told and (differs or mention.copies > 3)
        return _adds_up(mention, below) and (is_marked_out or is_unlike_a_card)

    def _is_indented(self, at: int) -> bool:
        return self._lines[at].typed[:1].isspace() and not self._lines[at - 1].typed[:1].isspace()

    def _stated_over(self, at: int) -> int | None:
        counts = [token.count.value for token in counts_in(self._lines[at].text) if token.count]
        is_sum = len(counts) == 1 and counts[0] == sum(mention.copies for mention in self._cards_below(at))
        return counts[0] if is_sum and not speaks_of_change(self._lines[at].text) else None

    def _has_heading_styled_like(self, line: Line) -> bool:
        return any(
            other is not line
            and other.role is Role.HEADING
            and other.shape.stated is not None
            and not other.shape.mentions
            for other in self._lines[:200]
        )

    def _follows_heading(self, at: int) -> bool:
        heading = (
            self._lines[at - 1].shape.heading if at and self._lines[at - 1].role is Role.HEADING else None
        )
        return bool(heading and heading.kind in self._game.set_aside)

    def _cards_below(self, at: int) -> list[Mention]:
        below: list[Mention] = []
        for line in self._lines[at + 1 : at + _MOST_BELOW]:
            is_new_heading = line.shape.is_decorated and line.text[0] == self._lines[at].text[0]
            is_unnumbered = self._style.is_told and not any(
                mention.is_identified for mention in line.shape.mentions
            )
            if line.role is not Role.CARD or (below and (line.after_gap or is_new_heading)) or is_unnumbered:
                break
            below += line.shape.mentions
        return below


def _adds_up(mention: Mention, below: Sequence[Mention]) -> bool:
    """Whether its count is that of the copies, or of the cards, below it."""
    if not mention.count or not below or (len(below) == 1 and not below[0].count):
        return False
    return mention.copies in (sum(each.copies for each in below), len(below))
