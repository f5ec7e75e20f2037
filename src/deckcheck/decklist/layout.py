"""Finds the list inside a message: which lines are cards, by the shape that most of them share."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from deckcheck.decklist.beliefs import Beliefs, Place
from deckcheck.decklist.headings import MINOR
from deckcheck.decklist.lines import Belief, Form, Line, Role
from deckcheck.decklist.own_headings import OwnHeadings
from deckcheck.decklist.shapes import ShapeReader
from deckcheck.decklist.style import Style
from deckcheck.text.patterns import lazy

_LIKE_A_NUMBER = lazy("[A-Z]{1,2}[0-9]{3}")
_FRAMES = (Role.HEADING, Role.COUNT, Role.COLUMNS)


class Layout:
    """Turns each line's mentions into items, or sets its text aside."""

    def __init__(self, lines: Sequence[Line], shapes: ShapeReader) -> None:
        self._lines = lines
        self._finder = shapes.finder
        self._style = Style(lines, shapes)
        OwnHeadings(lines, shapes, self._style).find()
        self._beliefs = Beliefs(lines, shapes, self._style)

    def find_cards(self) -> None:
        for before, block in self._blocks():
            anchors = [self._is_anchor(line, block, before) for line in block]
            first, last = (
                (anchors.index(True), len(anchors) - anchors[::-1].index(True) - 1)
                if any(anchors)
                else (len(block), -1)
            )
            is_headed = bool(
                before and (before.role in _FRAMES or (before.role is Role.CHATTER and before.shape.heading))
            )
            is_headed = is_headed and not (
                before and before.shape.heading == MINOR and before.shape.asides and not any(anchors)
            )
            for at, line in enumerate(block):
                place = Place(is_headed, at == 0, at > first, at < last, block)
                self._take(line, place, anchors[at])
        for line in self._lines:
            if line.role is not Role.CARD and not line.is_ruled and not line.asides:
                line.asides = list(line.shape.asides)

    def _blocks(self) -> Iterator[tuple[Line | None, list[Line]]]:
        """Each run of card lines, with the line before it."""
        lines = [line for line in self._lines if line.role is not Role.COMMENT]
        pairs = [
            (a, b)
            for a, b in pairwise(lines)
            if a.role is b.role is Role.CARD and not b.shape.mentions[0].in_prose
        ]
        is_double_spaced = len(pairs) > 3 and all(b.after_gap for _, b in pairs)
        before: Line | None = None
        block: list[Line] = []
        previous = None
        for line in lines:
            is_count_below = (
                line.role is Role.COUNT
                and bool(block)
                and block[-1].shape.mentions[0].count is not None
                and not line.shape.is_decorated
                and not line.after_gap
                and not (line.shape.count and line.shape.count.each)
            )
            if is_count_below:
                continue
            if block and (line.role is not Role.CARD or (line.after_gap and not is_double_spaced)):
                yield before, block
                block = []
            if line.role is Role.CARD:
                before = before if block else previous
                block.append(line)
            previous = line
        if block:
            yield before, block

    def _is_anchor(self, line: Line, block: Sequence[Line], before: Line | None) -> bool:
        """Whether the line is surely one of the list."""
        mentions = line.shape.mentions
        if line.is_ruled or line.shape.is_row or self._style.is_run(mentions):
            return True
        plain = [mention for mention in mentions if not mention.in_prose]
        if any(mention.is_identified or (mention.heading and mention.heading.kind) for mention in plain):
            return True
        if any(mention.count and _LIKE_A_NUMBER.fullmatch(mention.name) for mention in plain):
            return True  # perhaps another game's
        if self._style.is_told:
            return False
        has_company = (
            len(block) > 1
            or sum(bool(each.count) for each in plain) > 1
            or bool(before and before.role in _FRAMES)
        )
        return any(
            self._finder.famous_kind(mention.name)
            or (
                mention.count
                and (mention.count.form is Form.MARKED or (self._style.fits(mention) and has_company))
            )
            for mention in plain
        )

    def _take(self, line: Line, place: Place, is_anchor: bool) -> None:
        asides = list(line.shape.asides)
        is_run = self._style.is_run(line.shape.mentions)
        for sentence, group in groupby(line.shape.mentions, lambda mention: mention.sentence):
            mentions = list(group)
            judged = [
                self._beliefs.judge(line, mention, mentions, place, is_anchor, is_run) for mention in mentions
            ]
            line.items += [self._beliefs.item(line, *each) for each in judged if each]
            is_taken = [bool(each and each[1] is not Belief.UNLIKELY) for each in judged]
            if not any(is_taken):
                asides = [aside for aside in asides if aside not in sentence] + [sentence or line.shape.text]
            else:
                asides += [
                    mention.ref for mention, taken in zip(mentions, is_taken, strict=True) if not taken
                ]
        line.asides = [] if line.is_ruled else asides
        if all(item.belief is Belief.UNLIKELY for item in line.items):
            line.role = Role.CHATTER
