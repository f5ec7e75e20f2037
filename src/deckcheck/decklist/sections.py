"""The heading that each card stands under, and so which of them is the gear card."""

from collections.abc import Sequence
from dataclasses import replace

from deckcheck.decklist.headings import DECK
from deckcheck.decklist.lines import SPARE, Belief, Heading, Item, Line, Role
from deckcheck.decklist.shapes import ShapeReader
from deckcheck.text.patterns import lazy

_INITIAL = lazy(
    r"(?P<count>[0-9]+[枚x]? )?[\[(【]?(?P<initial>[A-Z])(?:\([0-9]+枚?\))?[\])】:\s]\s*(?P<card>.+)"
)


def add_letters(lines: Sequence[Line], shapes: ShapeReader) -> None:
    """Reads `009` as `T009` under a heading that tells the series."""
    kind = ""
    for line in lines:
        heading = line.shape.heading
        own_kind = heading.kind if heading else kind
        if line.role is Role.HEADING and heading and not heading.is_minor:
            kind = heading.kind
        if (
            own_kind
            and "0" in line.text
            and line.role in (Role.CARD, Role.CHATTER, Role.COUNT)
            and not any(each.is_identified for each in line.shape.mentions)
        ):
            shape = shapes.with_letters(line.text, own_kind)
            if shape and shape.mentions and not shape.mentions[0].in_prose:
                line.shape, line.role = shape, shape.role


def spell_out_initials(lines: Sequence[Line], shapes: ShapeReader) -> None:
    """Reads `G 鎧輝` and `S 3 ドリル`, where most lines start with the initial of a kind."""
    initials = {kind[0].upper(): kind for kind in shapes.game.kinds}
    tagged = [
        (line, found)
        for line in lines
        if (found := _INITIAL.fullmatch(line.text)) and found["initial"] in initials
    ]
    used = {found["initial"] for _, found in tagged}
    if (len(tagged) > 3 and len(used) > 1) or used == initials.keys():
        for line, found in tagged:
            line.shape = shapes.read(
                f"{initials[found['initial']]} card: {found['count'] or ''}{found['card']}"
            )
            line.role = line.shape.role


class Sections:
    def __init__(self, lines: Sequence[Line], shapes: ShapeReader) -> None:
        self._lines = lines
        self._game = shapes.game
        self._finder = shapes.finder
        self._headings = shapes.headings
        self._standing: set[Item] = set()  # those under a heading on a line of its own

    def assign(self) -> None:
        self._follow_headings()
        if self._game.trust_headings:
            items = [
                item
                for line in self._lines
                for item in line.items
                if item.zone != SPARE and not item.mention.named
            ]
            self._tell_gear_from_slot(items)
            self._recognize_famous(items)
            if sum(item.belief is not Belief.UNLIKELY for item in items) > 1 or any(
                line.shape.heading for line in self._lines
            ):
                for item in items:
                    item.section = item.section or DECK

    def _follow_headings(self) -> None:
        section, is_standing, held = None, False, 0
        apart = self._game.set_aside
        for at, line in enumerate(self._lines):
            heading = line.shape.heading
            if heading and line.role is not Role.CARD and line.role is not Role.FIELD:
                after_parts = bool(section and section.kind == self._headings.slot_kind)
                if not heading.is_minor and not (heading.is_slot and section and section.zone == SPARE):
                    section, is_standing, held = (
                        heading._replace(among_parts=after_parts),
                        line.role is Role.HEADING,
                        0,
                    )
                elif heading.is_minor and section and section.kind in apart and held:
                    section = DECK
            elif section and section.kind in apart and held and line.items and self._leaves_gear(at):
                section, is_standing = DECK, False
            line.section = section
            for item in line.items:
                own = item.mention.heading
                after_parts = bool(section and section.kind == self._headings.slot_kind)
                item.section = (
                    own._replace(among_parts=after_parts)
                    if own
                    else DECK
                    if heading and line.role is Role.CARD and heading.kind in apart
                    else section
                )
                item.is_under_heading = item.section is not None
                if is_standing and not own:
                    self._standing.add(item)
                held += item.belief is not Belief.UNLIKELY
            if heading and line.role is Role.CARD and line.items and not heading.is_minor:
                # The lines after `Gear: X` are deck cards, and after `Actions: X` more actions.
                keeps_section = heading.may_be_slot and section and section.kind == self._headings.slot_kind
                section, is_standing = (
                    section if keeps_section else DECK if heading.kind in apart else heading,
                    False,
                )

    def _leaves_gear(self, at: int) -> bool:
        """Whether a further line under the gear's heading is already one of the deck."""
        line, above = self._lines[at], self._lines[at - 1]
        mention = line.items[0].mention
        if (
            self._finder.famous_kind(mention.name)
            or mention.is_identified
            or (line.section and line.section.among_parts)
        ):
            return False
        differs = bool(mention.count) and not any(item.mention.count for item in above.items)
        return (
            line.after_gap
            or differs
            or (self._headings.ends_in_slot(mention.name) and not self._has_slots())
            or not (mention.count or self._is_short_section(at))
            or len(line.items) > 2
        )

    def _is_short_section(self, at: int) -> bool:
        following = self._lines[at + 1 : at + 2]
        return not following or following[0].after_gap or not following[0].items

    def _has_slots(self) -> bool:
        headings = [line.shape.heading for line in self._lines] + [
            item.mention.heading for line in self._lines for item in line.items
        ]
        return any(heading and heading.is_slot for heading in headings)

    def _tell_gear_from_slot(self, items: Sequence[Item]) -> None:
        """In Crush Gear one word names both the gear card and the slot for its cogs."""
        unsure = [item for item in items if item.section and item.section.may_be_slot]
        if not unsure:
            return
        has_slots, slot = self._has_slots(), Heading(self._headings.slot_kind, is_slot=True)
        first = next((item for item in items if item.belief is not Belief.UNLIKELY), None)

        def is_gear(item: Item) -> bool:
            if not item.section or item.section.kind not in self._game.outside_size:
                return bool(self._finder.famous_kind(item.mention.name))
            if not item.section.may_be_slot:
                return True
            if self._finder.famous_kind(item.mention.name):
                return not (item.section.among_parts and item in self._standing)
            is_among_parts = item.section.among_parts or (has_slots and item is not first)
            return not is_among_parts and not (
                self._headings.ends_in_slot(item.mention.name) and len(unsure) > 1
            )

        has_gear = any(map(is_gear, items)) or any(
            card.kind in self._game.outside_size
            for line in self._lines
            for item in line.items
            for card in item.mention.named
        )
        for item in unsure:
            assert item.section
            is_part = self._headings.ends_in_slot(item.mention.name)
            if is_gear(item) and not (is_part and has_slots):
                item.section = Heading(item.section.kind)
            elif has_gear or is_part:
                item.section = slot

    def _recognize_famous(self, items: Sequence[Item]) -> None:
        """A well-known gear is the gear card, unless it is counted under another heading, among names that tell nothing."""
        has_gear = any(item.section and item.section.kind in self._game.outside_size for item in items)
        has_parts = any(self._headings.ends_in_slot(item.mention.name) for item in items)
        for item in items:
            kind = self._finder.famous_kind(item.mention.name)
            is_filed_otherwise = item in self._standing and item.mention.count and not (has_gear or has_parts)
            if (
                kind
                and not is_filed_otherwise
                and not item.is_ruled
                and not (item.section and item.section.kind == kind)
            ):
                item.section = Heading(kind)
                item.mention = replace(item.mention, heading=item.mention.heading and item.section)
