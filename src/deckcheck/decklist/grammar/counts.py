"""Counts that only the other lines can vouch for: ordinals, counts on a line of their own, and bare digits."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from deckcheck.decklist.grammar.shapes import ShapeReader
from deckcheck.decklist.grammar.vocabulary import words
from deckcheck.decklist.lines import Count, Item, Line, Mark, Mention, Role, Unclear

_LONGEST_RUN = 4  # counts that go up from 1 beyond this, or up to it and no further, rather number the lines


def check_ordinals(lines: Sequence[Line]) -> None:
    """Lines are numbered in sequence, from 1 or from where the last numbered line left off."""
    cards = [line for line in lines if line.items]
    last = run = counted = 0
    for line in lines:
        if (ordinal := line.shape.ordinal) is not None:
            if ordinal not in (1, last + 1):
                line.refuse(Unclear.ORDINAL_OR_COUNT)
            last = ordinal
        if line.items:
            count = line.items[0].mention.count
            is_bare = count is not None and count.mark is Mark.SPACE and count.leads
            run = count.value if count and is_bare and count.value in (1, run + 1) else 0
            counted += count is not None
            is_a_run = run == counted and (run > _LONGEST_RUN or (run == _LONGEST_RUN and line is cards[-1]))
            if is_a_run or _is_numbered_one(line):
                line.refuse(Unclear.ORDINAL_OR_COUNT)


def _is_numbered_one(line: Line) -> bool:
    """`No.1` is rather the first line than an uncatalogued card's number."""
    card = line.items[0].mention.numbered
    return bool(card and not card.kind and card.number.upper() == "NO.1")


def _is_countless(line: Line) -> bool:
    return bool(line.items) and not any(item.mention.count for item in line.items)


@lru_cache(maxsize=1000)
def _with_count(mention: Mention, copies: int) -> Mention:
    return replace(mention, count=Count(copies))


def _give(count: Line, items: Sequence[Item]) -> None:
    for item in items:
        item.mention = _with_count(item.mention, count.shape.count)
    if not items:
        count.refuse(Unclear.SHARED_COUNT)


def give_counts(lines: Sequence[Line], shapes: ShapeReader) -> None:
    """A count on a line of its own is for the card above it, for the group below it, or for all the cards."""
    counts = [at for at, line in enumerate(lines) if line.role is Role.COUNT]
    if not counts:
        return
    set_aside = shapes.finder.game.set_aside
    plain = [at for at in counts if not lines[at].shape.is_for_each]
    follow_their_cards = all(
        at and len(lines[at - 1].items) == 1 and _is_countless(lines[at - 1]) for at in plain
    )
    for at in counts:
        line = lines[at]
        if words("all").within(line.text):
            items = [item for each in lines for item in each.items if not _is_special(item, shapes)]
            _give(line, items if len(counts) == 1 and not any(item.mention.count for item in items) else [])
        elif follow_their_cards and not line.shape.is_for_each:
            _give(line, lines[at - 1].items)
        else:
            _give(line, _group_below(lines, at, shapes))
    # One more card without a count would let every count be for the card below it.
    for line in lines if plain and follow_their_cards else ():
        is_a_known_card = _is_countless(line) and line.items[0].mention.cards
        if is_a_known_card and not line.shape.heading and line.items[0].kind not in set_aside:
            line.refuse(Unclear.SHARED_COUNT)


def _is_special(item: Item, shapes: ShapeReader) -> bool:
    kind = item.kind
    return kind in shapes.finder.game.set_aside or (
        not item.mention.cards and shapes.forms.is_special(item.mention)
    )


def _group_below(lines: Sequence[Line], at: int, shapes: ShapeReader) -> list[Item]:
    """A group ends at a gap or at any other line. Countless cards just beyond it might belong to it, and are refused."""
    group: list[Item] = []
    for line in (lines[below] for below in range(at + 1, len(lines))):
        if not _is_countless(line) or line.shape.heading:
            break
        is_special = any(_is_special(item, shapes) for item in line.items)
        if (is_special and lines[at].shape.count > 1) or (line.after_gap and group and not is_special):
            line.refuse(Unclear.SHARED_COUNT)
        group += line.items
    return group


def check_style(lines: Sequence[Line], shapes: ShapeReader) -> None:
    """Beside a name that no catalogue knows, bare digits are a count only if the list writes its counts so."""
    mentions = [each for shape in {line.shape for line in lines} for each in shape.mentions]
    if not any(_may_be_of_its_name(each, shapes) for each in mentions):
        return
    typed = [item for line in lines if not line.is_ruled and not line.shape.is_row for item in line.items]
    counted = [(item, item.mention.count) for item in typed if item.mention.count]
    bare = [(item, count) for item, count in counted if _may_be_of_its_name(item.mention, shapes)]
    if not bare:
        return
    # A sign after the name would set its digits off, so only leading counts may mix their marks.
    styles = Counter((count.leads, count.leads or count.mark is Mark.SIGN) for _, count in counted)
    ((style, shared),) = styles.most_common(1)
    for item, count in bare:
        is_in_style = style == (count.leads, count.leads) and (shared > 1 or count.mark is Mark.SPACE)
        if not is_in_style and not (count.value == 1 and shapes.finder.famous_kind(item.mention.name)):
            item.mention = replace(item.mention, unclear=Unclear.DIGIT_OR_COUNT)


def _may_be_of_its_name(mention: Mention, shapes: ShapeReader) -> bool:
    """Whether its count is bare digits that could be part of its name, or of the label beside its number."""
    count = mention.count
    if not count or count.mark is Mark.SIGN or mention.named:
        return False
    if not mention.numbered:
        return True
    may_be_its_label = mention.name and not count.leads and not mention.numbered.catalogued
    return bool(may_be_its_label) and not shapes.finder.shelf.named(mention.name, practice=True)
