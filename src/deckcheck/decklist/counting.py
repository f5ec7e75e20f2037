"""Counts that only the list's layout can settle: in a column, on the next line, or over a group."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from deckcheck.decklist.lines import Count, Form, Line, Mention, Role
from deckcheck.decklist.sentences import SentenceReader
from deckcheck.text import tidy

_LONGEST_GROUP = 200
_FEWEST_ALIKE = 3  # lines that make a layout


def _remention(line: Line, *mentions: Mention) -> None:
    line.shape = replace(line.shape, mentions=mentions)


def choose_count_column(lines: Sequence[Line], most_copies: int) -> None:
    """Where several lines hold the same run of numbers, the count is the only one that behaves like a count."""
    alike: dict[tuple[bool, ...], list[tuple[Line, Mention]]] = {}
    for line in lines:
        for mention in line.shape.mentions:
            if mention.rivals and mention.fault == "bad-count":
                alike.setdefault(tuple(count.leads for count in mention.rivals), []).append((line, mention))
    for rows in alike.values():
        if len({mention.ref for _, mention in rows}) < _FEWEST_ALIKE:
            continue
        columns = list(zip(*(mention.rivals for _, mention in rows), strict=True))
        fitting = [column for column in columns if _may_be_counts(column, most_copies, len(columns))]
        marked = [column for column in fitting if all(count.form is Form.MARKED for count in column)]
        if len(chosen := marked or fitting) == 1:
            for (line, mention), count in zip(rows, chosen[0], strict=True):
                counted = replace(mention, count=count, rivals=(), fault="")
                _remention(line, *(counted if each is mention else each for each in line.shape.mentions))


def _may_be_counts(column: Sequence[Count], most_copies: int, columns: int) -> bool:
    values = [count.value for count in column]
    numbers_the_rows = (
        columns > 1 and len(set(values)) == len(values) and values == sorted(values) and max(values) > 3
    )
    return not numbers_the_rows and all(
        count.form is not Form.ODD and count.value <= most_copies for count in column
    )


def give_counts(lines: Sequence[Line], sentences: SentenceReader) -> None:
    """Gives each line that is only a count to its cards. One that finds none is left as chatter."""
    places = [at for at, line in enumerate(lines) if line.role is Role.COUNT]
    if not places:
        return
    follows_card = [at for at in places if _takes_next_line(lines, at)]
    counted = {at - 1 for at in follows_card}
    uncounted = [
        line
        for at, line in enumerate(lines[places[0] : places[-1] + 2], places[0])
        if at not in counted
        and any(sentences.needs_count(mention) and mention.is_identified for mention in line.shape.mentions)
    ]
    plain = [at for at in places if not _is_each(lines[at])]
    alternates = (
        follows_card
        and len(follows_card) >= 0.8 * len(plain)
        and not uncounted
        and not _heads_cards(lines, plain, counted)
    )
    for at in places:
        line, count = lines[at], lines[at].shape.count
        assert count
        if alternates and at in follows_card:
            (mention,) = lines[at - 1].shape.mentions
            is_odd = count.form is Form.ODD
            _remention(
                lines[at - 1],
                replace(mention, count=count._replace(form=Form.MARKED), fault="bad-count" if is_odd else ""),
            )
        elif not _give_to_group(lines, at, sentences):
            line.role, line.shape = Role.CHATTER, replace(line.shape, asides=(line.text,))


def _is_each(line: Line) -> bool:
    return bool(line.shape.count and line.shape.count.each)


def _takes_next_line(lines: Sequence[Line], at: int) -> bool:
    mentions = lines[at - 1].shape.mentions if at else ()
    bullet = lines[at].shape.bullet
    if (
        bullet
        and ord(bullet[0]) > 0x2600
        and lines[at].text[-1].isdigit()
        and "×" not in lines[at].text
        and bullet[0] != "・"
    ):
        return False  # `👍 3` counts reactions
    return (
        len(mentions) == 1
        and not mentions[0].count
        and not _is_each(lines[at])
        and not lines[at].text.endswith(":")
    )


def _heads_cards(lines: Sequence[Line], places: Sequence[int], counted: set[int]) -> bool:
    """Whether count lines stand over several bare names, and so head groups."""
    return any(
        at + 1 not in counted
        and lines[at + 1].role is Role.CARD
        and not lines[at + 1].after_gap
        and not lines[at + 1].shape.mentions[0].count
        and not lines[at + 1].shape.heading
        for at in places[:-1]
    )


def _give_to_group(lines: Sequence[Line], at: int, sentences: SentenceReader) -> bool:
    line = lines[at]
    count = line.shape.count
    assert count
    if count.form is not Form.MARKED and not line.shape.is_decorated:
        return False
    is_for_all = count.each and not line.shape.is_decorated and not line.shape.heading
    below = list(_group(lines[at + 1 : at + _LONGEST_GROUP], is_for_all))
    above = (
        list(_group(lines[max(0, at - _LONGEST_GROUP) : at][::-1], True, upwards=True)) if count.each else []
    )
    groups = [
        [each for each in group if any(map(sentences.needs_count, each.shape.mentions))]
        for group in (below, above)
    ]
    # A signature under 「全部3枚ずつ」 is not the group that is meant.
    group = (
        max(groups, key=lambda found: sum(len(each.shape.mentions) for each in found))
        if len(groups[0]) < 2
        else groups[0]
    )
    if any(mention.is_identified for member in group for mention in member.shape.mentions):
        group = [
            member
            for member in group
            if any(mention.is_identified or mention.numbered for mention in member.shape.mentions)
            or member is not group[-1]
        ]
    elif len(group) > 2 and group[-1].shape.bullet != group[-2].shape.bullet:
        group = group[:-1]  # `- Sam`
    for member in group:
        mentions = [
            sentences.given(mention, count)
            if sentences.needs_count(mention) and not (mention.in_prose or mention.is_stray)
            else mention
            for mention in member.shape.mentions
        ]
        _remention(member, *mentions)
    if count.value > 1 and not count.each:  # 【2枚】 over the card that a deck has one of
        for member in below:
            if (
                not member.shape.heading
                and not member.after_gap
                and member not in group
                and member is not below[-1]
            ):
                _remention(
                    member,
                    *(
                        m if m.count else replace(m, fault="shared-count", rivals=(count,))
                        for m in member.shape.mentions
                    ),
                )
    return bool(group)


def _group(lines: Sequence[Line], is_for_all: bool, upwards: bool = False) -> Iterator[Line]:
    """The card lines up to the next count, gap or heading. A count for all reaches over headings too."""
    started, gap_above = False, False
    for line in lines:
        is_parted = started and (gap_above if upwards else line.after_gap)
        gap_above = line.after_gap
        if line.role is Role.COUNT or (line.role is Role.HEADING and started and not is_for_all):
            return
        if line.role is Role.HEADING or (line.shape.heading and is_for_all):
            started, is_parted = False, False
        if is_parted and not any(mention.is_identified for mention in line.shape.mentions):
            return
        if line.role is Role.CARD:
            started = True
            yield line


def find_bare_ordinals(lines: Sequence[Line]) -> None:
    """`1 A`, `2 B`, `3 C` and so on, past any likely count, number the lines."""
    leading = [
        (line, count.value)
        for line in lines
        if len(line.shape.mentions) == 1
        and (count := line.shape.mentions[0].count)
        and count.leads
        and count.form is not Form.MARKED
    ]
    values = [value for _, value in leading]
    is_numbering = (
        len(values) > 5
        and max(values) > 5
        and all(now in (1, before + 1) for before, now in pairwise([0, *values]))
    )
    for line, value in leading if is_numbering else ():
        line.shape = replace(
            line.shape, mentions=(replace(line.shape.mentions[0], count=None),), ordinal=value
        )


def find_numbered_headings(lines: Sequence[Line]) -> None:
    """`1 Gear`, `2 Settings`, `3 Actions` state no counts."""
    headings = [line for line in lines if line.role is Role.HEADING and line.text[0].isdigit()]
    if len(headings) > 2 and [line.shape.stated for line in headings] == list(range(1, len(headings) + 1)):
        for line in headings:
            line.shape = replace(line.shape, stated=None, mentions=())


def doubt_ordinals(lines: Sequence[Line]) -> None:
    """`1.` `2.` `3.` number the lines. Out of sequence they may be counts."""
    numbered = [line for line in lines if line.shape.ordinal is not None and line.role is not Role.COUNT]
    ordinals = list({line.number: line.shape.ordinal or 0 for line in numbered}.values())
    only_rises = len(ordinals) > 5 and all(now > before for before, now in pairwise(ordinals))
    if only_rises or all(now in (1, before + 1) for before, now in pairwise([0, *ordinals])):
        return
    for line in numbered:
        ordinal = line.shape.ordinal or 0
        if ordinal != 1:
            doubted = (
                mention
                if mention.count or mention.fault
                else replace(mention, fault="ordinal-or-count", rivals=(Count(ordinal),))
                for mention in line.shape.mentions
            )
            _remention(line, *doubted)


def doubt_blank_cells(lines: Sequence[Line]) -> None:
    """In rows without a header, an empty cell where other rows have their count is in doubt."""

    def cells(line: Line) -> Iterator[tuple[tuple[str, int, int], str]]:
        for mark in ",\t;":
            row = line.typed.split(mark)
            for at, cell in enumerate(row if len(row) > 1 else ()):
                yield (mark, len(row), at), tidy(cell)

    countless = [line for line in lines if len(line.shape.mentions) == 1 and not line.shape.mentions[0].count]
    blanks = {line: {at for at, cell in cells(line) if not cell} for line in countless}
    if any(blanks.values()):
        counts = Counter(at for line in lines for at, cell in cells(line) if cell.isdigit())
        for line, places in blanks.items():
            if places & counts.keys():
                _remention(line, replace(line.shape.mentions[0], fault="bad-count"))


def find_footers(lines: Sequence[Line]) -> None:
    """Some shops' sites put each heading under its cards, as `-アクション(4)-`."""
    blocks: dict[Line, list[Line]] = {}
    above: list[Line] = []
    for line in lines:
        above = [] if line.after_gap else above
        if line.role is Role.HEADING:
            blocks[line] = above
        above = [*above, line] if line.role is Role.CARD and len(above) < _LONGEST_GROUP else []
    are_footers = len(blocks) > 1 and all(
        footer.shape.stated == sum(mention.copies for line in block for mention in line.shape.mentions) > 0
        for footer, block in blocks.items()
    )
    for footer, block in blocks.items() if are_footers else ():
        for line in block:
            _remention(line, *(replace(each, heading=footer.shape.heading) for each in line.shape.mentions))
        footer.role, footer.shape = Role.TOTAL, replace(footer.shape, heading=None, mentions=())
