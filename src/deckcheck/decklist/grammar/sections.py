"""The heading that each card stands under, and so which of them is the gear card."""

from collections.abc import Sequence

from deckcheck.decklist.grammar.shapes import ShapeReader
from deckcheck.decklist.lines import DECK, SPARE, Heading, Item, Line, Role, Unclear
from deckcheck.model import Game


def follow_headings(lines: Sequence[Line], game: Game) -> None:
    """A heading holds until the next. The special card's holds until a gap, and its label for its own line alone."""
    section: Heading | None = None
    has_cards = False
    for line in lines:
        heading = line.shape.heading
        if heading and line.role is Role.HEADING and not heading.is_minor:
            section, has_cards = section if heading.is_slot and _is_spare(section) else heading, False
        elif section and section.kind in game.set_aside and has_cards and (line.after_gap or heading):
            section = DECK
        line.section = section
        is_among_spares = _is_spare(section) and not line.is_ruled and not line.is_own_box
        for item in line.items:
            item.section = section if is_among_spares else item.mention.heading or section
            has_cards = True
        if heading and line.items and not _is_spare(section):
            section = _after_label(heading, section, game)


def _is_spare(section: Heading | None) -> bool:
    return section is not None and section.zone == SPARE


def _after_label(label: Heading, section: Heading | None, game: Game) -> Heading | None:
    if label.kind not in game.set_aside:
        return label
    may_be_among_parts = label.may_be_slot and section and section.kind != label.kind
    return section if may_be_among_parts else None


def find_gear(lines: Sequence[Line], shapes: ShapeReader) -> None:
    """Where no catalogue tells a card's kind, the gear card is the one that a heading, a label or its fame tells."""
    finder, headings = shapes.finder, shapes.headings
    unknown = [
        (line, item) for line in lines for item in line.items if not any(c.kind for c in item.mention.cards)
    ]
    may_be_parts = _tell_kind_from_slot(lines, shapes)
    for line, item in unknown:
        is_filed = item.mention.heading or line.is_ruled or (line.section and item.mention.count)
        kind = finder.famous_kind(item.mention.name)
        if kind and not is_filed and item.zone != SPARE and item not in may_be_parts:
            item.section = Heading(kind)
    _end_gear_heading(lines, shapes)
    gears = {
        item for line in lines for item in line.items if item.kind in finder.game.set_aside
    } - may_be_parts
    for item in may_be_parts:
        if gears and not finder.famous_kind(item.mention.name):
            item.section = headings.slot
    for line, item in unknown:
        item.section = item.section or DECK
        may_be_slot = len(gears) > 1 or (line.shape.heading and line.shape.heading.may_be_slot)
        if item in gears and may_be_slot and headings.names_a_part(item.mention.name):
            line.refuse(Unclear.HEADING_OR_CARD)


def _tell_kind_from_slot(lines: Sequence[Line], shapes: ShapeReader) -> set[Item]:
    """`Gear` is the kind unless it follows parts. Gives the cards for which it may still be the slot."""
    may_be_parts, follows_parts = set[Item](), False
    cards = [(line, item) for line in lines for item in line.items]
    for line, item in cards:
        if item.section and item.section.may_be_slot:
            is_famous = item.mention.heading and shapes.finder.famous_kind(item.mention.name)
            if follows_parts and not is_famous:
                may_be_parts.add(item)
            else:
                item.section = Heading(item.section.kind)
        elif not line.shape.is_row or (item.section and item.section.is_slot):
            follows_parts = item.kind == shapes.headings.slot.kind
    return may_be_parts


def _end_gear_heading(lines: Sequence[Line], shapes: ShapeReader) -> None:
    """Counted cards below a countless gear card are the deck's, although no heading says so."""
    gear: Item | None = None
    for line in lines:
        if line.shape.heading or not line.section or line.section.kind not in shapes.finder.game.set_aside:
            gear = None
            continue
        for item in line.items:
            gear = gear or item
            if item.mention.count and not gear.mention.count and not shapes.forms.is_special(item.mention):
                item.section = item.mention.heading or DECK
