"""Rows under a header whose card column is known, in a spreadsheet or pasted into a message."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from deckcheck.decklist.grammar.shapes import ShapeReader
from deckcheck.decklist.grammar.vocabulary import SIGNED, value_of, words
from deckcheck.decklist.intake.envelope import Opened
from deckcheck.decklist.lines import SPARES, Count, Heading, Mention, Role, Shape, Unclear
from deckcheck.model import MAIN
from deckcheck.model.columns import header_key, is_owned_header
from deckcheck.text import fold, tidy, whole_number

_DELIMITERS = "\t|,; "
_PURPOSES = ("count", "kind", "zone", "card")
_LONGEST_HEADER = 400


class Header(NamedTuple):
    delimiter: str  # empty where the file's own cells are used
    purposes: list[str]  # of each column; empty for one that is not read


@lru_cache(maxsize=5000)
def _purpose(header: str) -> str:
    key = header_key(header) or header
    return next((purpose for purpose in _PURPOSES if key in words(f"column_{purpose}").keys), "")


def _cells(line: Opened, delimiter: str) -> list[str]:
    if not delimiter:
        return [tidy(cell) for cell in line.source.cells]
    # Tidying takes the tab of an empty first cell away.
    indent = re.match("\t*" if delimiter == "\t" else "", line.source.text)
    text = (indent[0] if indent else "") + line.text.removeprefix("|").removesuffix("|")
    return [cell.strip().strip('"') for cell in text.split(delimiter.strip(" ") or None)]


@lru_cache(maxsize=5000)
def _may_be_a_header(text: str) -> bool:
    return len(text) <= _LONGEST_HEADER and any(key in fold(text) for key in words("column_card").keys)


def header_of(line: Opened, shapes: ShapeReader) -> Header | None:
    if not line.source.cells and not _may_be_a_header(line.text):
        return None
    marks = [mark for mark in _DELIMITERS if mark in line.text]
    for delimiter in ["", *marks] if line.source.cells else marks:
        cells = _cells(line, delimiter)
        purposes = list(map(_purpose, cells))
        if "card" not in purposes:
            continue
        if "count" not in purposes:
            purposes = [_purpose(cell) or ("count" if is_owned_header(cell) else "") for cell in cells]
        others = [cell for purpose, cell in zip(purposes, cells, strict=True) if not purpose]
        is_table = purposes.count("count") == 1 or ("count" not in purposes and not delimiter)
        if is_table and not any(_may_choose_rows(cell, shapes) for cell in others):
            return Header(delimiter, purposes)
    return None


def _may_choose_rows(header: str, shapes: ShapeReader) -> bool:
    is_doubtful = words("column_doubtful").within(header) and not is_owned_header(header)
    return is_doubtful or bool(shapes.inert.sign_in(re.sub(r"(?<=[A-Za-z])[0-9]", "", header)))


def row_of(line: Opened, header: Header, shapes: ShapeReader) -> Shape | None:
    """None for a line that is no row of this table."""
    cells = _cells(line, header.delimiter)
    alone = shapes.read(line.text)
    is_cut_short = len(cells) < 2 and not (line.source.cells and alone.mentions and alone.mentions[0].cards)
    is_a_total = alone.role is Role.TOTAL and words("total").within(line.text)
    if header.delimiter == " " or is_cut_short or is_a_total or alone.role in (Role.BLANK, Role.COMMENT):
        return None
    columns: dict[str, list[str]] = {purpose: [] for purpose in ("", *_PURPOSES)}
    for purpose, cell in zip(header.purposes, cells, strict=False):
        columns[purpose] += [cell] if cell else []
    mention = _card(columns["card"], shapes)
    remarks = [cell for cell in columns[""] if any(map(str.isalpha, cell)) and not shapes.headings.find(cell)]
    if not mention or any(cells[len(header.purposes) :]) or any(map(shapes.inert.sign_in, remarks)):
        may_give_cards = alone.unclear or alone.mentions
        return (
            Shape(Role.CHATTER, line.text, is_row=True, unclear=Unclear.NO_FORM) if may_give_cards else None
        )
    # Without a count's column, any other figure may be the count.
    is_single = "count" not in header.purposes and not any(cell.isdigit() for cell in columns[""])
    count = Count(1) if is_single else _count("".join(columns["count"]))
    mention = replace(
        mention,
        count=count,
        heading=_heading(columns, shapes) or mention.heading,
        remark=" ".join(filter(None, [mention.remark, *remarks])),
        unclear=None if count else Unclear.BAD_COUNT,
    )
    return Shape(
        Role.CARD,
        line.text,
        (mention,),
        is_row=True,
        has_blank_count="count" in header.purposes and not columns["count"],
    )


def _card(cells: list[str], shapes: ShapeReader) -> Mention | None:
    """A cell of a few digits beside a name only numbers the row."""
    texts = [cell for cell in cells if not re.fullmatch("[1-9][0-9]?", cell)] or cells
    for text in dict.fromkeys([" ".join(cells), " ".join(texts), " | ".join(texts)]):
        mention = shapes.forms.card(f"1枚 {text}")
        # Several cells make one card only where a number or the catalogue shows that they do.
        if mention and not mention.unclear and mention.copies == 1 and (mention.cards or [text] == texts):
            return mention
    return None


def _heading(columns: dict[str, list[str]], shapes: ShapeReader) -> Heading | None:
    """Any cell may put the row in another zone, and a zone that is not known is outside the deck."""
    find = shapes.headings.find
    zones = [find(cell) or SPARES for cell in columns["zone"]] + [*map(find, columns[""] + columns["kind"])]
    kinds = [heading for heading in map(find, columns["kind"] + columns[""]) if heading and heading.kind]
    return next((zone for zone in zones if zone and zone.zone != MAIN), kinds[0] if kinds else None)


def _count(cell: str) -> Count | None:
    number = value_of(cell) if re.fullmatch(SIGNED, cell) else whole_number(cell)
    return None if number is None or number < 0 or cell.startswith("+") else Count(number)
