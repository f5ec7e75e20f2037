"""Rows under a header, in a spreadsheet or pasted into a message, as typed lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from deckcheck.decklist.envelope import Opened
from deckcheck.decklist.headings import SPARES
from deckcheck.decklist.lines import Count, Form, Heading, Mention, Role, Shape, SourceLine
from deckcheck.decklist.shapes import ShapeReader
from deckcheck.decklist.tokens import counts_in
from deckcheck.decklist.words import words
from deckcheck.model import MAIN, refuse
from deckcheck.model.columns import header_key, is_owned_header
from deckcheck.text import tidy, whole_number

_DELIMITERS = "\t|,;/ "
_PURPOSES = ("count", "kind", "zone", "card")


@lru_cache(maxsize=2000)
def _purpose(header: str) -> str:
    key = header_key(header) or header.strip()
    return next((purpose for purpose in _PURPOSES if key in words(f"column_{purpose}").keys), "")


def _cells(line: Opened, delimiter: str) -> list[str]:
    if line.source.cells and not delimiter:
        return [tidy(cell) for cell in line.source.cells]
    # Tidying takes the tab of an empty first cell away.
    indent = "\t" * (len(line.source.text) - len(line.source.text.lstrip("\t"))) if delimiter == "\t" else ""
    cells = (indent + line.text.removeprefix("|").removesuffix("|")).split(delimiter.strip(" ") or None)
    return [cell.strip().strip('"') for cell in cells]


@dataclass(frozen=True)
class _Header:
    delimiter: str  # empty where the file's own cells are used
    cells: list[str]
    places: dict[str, list[int]]  # by purpose
    boxes: dict[int, Heading]  # of a form's export: the columns that hold the cards of a kind


class ColumnReader:
    def __init__(self, shapes: ShapeReader) -> None:
        self._shapes = shapes
        self._header_in = lru_cache(maxsize=50_000)(self._find_header)

    def shapes(self, lines: Sequence[Opened]) -> Iterator[Shape]:
        header = None
        for at, line in enumerate(lines):
            if line.is_envelope:
                yield Shape(Role.ENVELOPE, line.text)
                continue
            shape = self._shapes.read(line.text)
            if shape.role is Role.BLANK or shape.comment == line.text:
                yield shape
            elif not any(each.is_identified for each in shape.mentions) and (
                found := self._header_in(line.text, line.source.cells)
            ):
                header = _without_row_numbers(found, lines[at + 1 : at + 41]) if found.places else found
                yield Shape(Role.COLUMNS, line.text)
            else:
                yield (self._row(header, line, shape) if header else None) or shape

    def _find_header(self, text: str, cells: tuple[str, ...]) -> _Header | None:
        if (
            len(text) > 400 or "。" in text or re.search(r"\([^()]*,", text)
        ):  # "Cards (number, name)" only describes its lines
            return None
        splits = [("", [tidy(cell) for cell in cells])] if cells else []
        splits += [
            (mark, _cells(Opened(SourceLine(0, text), text), mark)) for mark in _DELIMITERS if mark in text
        ]
        for delimiter, headers in splits:
            purposes = [_purpose(header) for header in headers]
            places = {each: [at for at, found in enumerate(purposes) if found == each] for each in _PURPOSES}
            places["count"] = places["count"] or [
                at for at, each in enumerate(headers) if is_owned_header(each)
            ]
            boxes = {
                at: found
                for at, header in enumerate(headers)
                if (found := self._shapes.headings.find(header))
            }
            has_count = bool(places["count"]) or (len(places["card"]) > 1 and delimiter != " ") or bool(cells)
            if places["card"] and has_count and len(headers) > 1 and not any(map(counts_in, headers)):
                if delimiter != " " or (":" not in text and 2 * sum(map(bool, purposes)) >= len(purposes)):
                    return _Header(delimiter, headers, places, {})
            elif (
                delimiter in ("\t", "|")
                and len(headers) > 2
                and len({each.kind for each in boxes.values()}) > 1
                and not any(map(counts_in, headers))
            ):
                return _Header(delimiter, headers, {}, boxes)
        return None

    def _row(self, header: _Header, line: Opened, shape: Shape) -> Shape | None:
        """None for a line that is no row of this table."""
        if header.boxes:  # whose time stamp is a cell, and no envelope
            line = line._replace(text=tidy(line.source.text))
        cells = _cells(line, header.delimiter)
        if header.delimiter == " " or (sum(map(bool, cells)) < 2 and len(cells) < len(header.cells)):
            is_lone_name = (
                line.source.cells
                and header.places.get("count")
                and shape.role is Role.CARD
                and not line.after_gap
            )
            if (
                is_lone_name
                and len(shape.mentions) == 1
                and not shape.mentions[0].count
                and shape.mentions[0].is_identified
            ):
                return replace(shape, mentions=(replace(shape.mentions[0], fault="bad-count"),))
            return None
        if header.boxes:
            return self._form_row(header, line, cells)
        cells += [""] * (len(header.cells) - len(cells))
        finder = self._shapes.finder
        has_card = any(finder.named(cells[at]) or finder.numbers(cells[at]) for at in header.places["card"])
        if shape.role in (Role.TOTAL, Role.FIELD, Role.HEADING) and not has_card:
            return None
        blocks = _side_by_side(header)
        mentions = [mention for block in blocks if (mention := self._mention(header, block, cells))]
        used = {at for block in blocks for places in block.values() for at in places}
        others = " ".join(cell for at, cell in enumerate(cells) if at not in used and not _is_figure(cell))
        if not mentions or (
            shape.role is Role.CHATTER and not any(each.count or each.is_identified for each in mentions)
        ):
            return None
        headings = self._shapes.headings
        is_elsewhere = any(cells[at] and not headings.find(cells[at]) for at in header.places["zone"])
        zones = [heading for heading in map(headings.find, cells) if heading and heading.zone != MAIN]
        if is_elsewhere or zones:
            mentions = [replace(mention, heading=zones[-1] if zones else SPARES) for mention in mentions]
        elif not header.places["count"] and any(
            cell.isdigit()
            for at, cell in enumerate(cells)
            if at not in used and at not in header.places.get("row", ())
        ):
            mentions = [replace(mention, fault="bad-count") for mention in mentions]  # it may be the count
        elif (
            any(cells[len(header.cells) :])
            and header.delimiter in ("", ",")
            and any(map(_is_figure, cells[len(header.cells) :]))
        ):
            mentions = [
                replace(mention, fault="bad-count") for mention in mentions
            ]  # a comma has split a cell
        mentions[-1] = replace(mentions[-1], remark=f"{mentions[-1].remark} {others}".strip())
        return Shape(Role.CARD, line.text, tuple(mentions), is_row=True)

    def _mention(self, header: _Header, block: dict[str, list[int]], cells: list[str]) -> Mention | None:
        text = " ".join(filter(None, (cells[at] for at in block["card"])))
        if not text:
            return None
        finder = self._shapes.finder
        heading = next((self._shapes.headings.find(cells[at]) for at in block["kind"]), None)
        shape = self._shapes.read(f"1枚 {text}")
        shape = (self._shapes.with_letters(f"1枚 {text}", heading.kind) if heading else None) or shape
        is_read = (
            len(shape.mentions) == 1
            and not shape.mentions[0].fault
            and (shape.mentions[0].is_identified or shape.mentions[0].heading)
        )
        numbers = finder.numbers(text)
        mention = shape.mentions[0] if is_read else Mention(text, named=finder.named(text))
        if not is_read and len(numbers) == 1:
            label = f"{text[: numbers[0].start]} {text[numbers[0].end :]}".strip()
            mention = Mention(label, numbered=numbers[0].card, named=finder.named(label) if label else ())
        count = _count(cells[block["count"][0]]) if block["count"] else Count(1)
        return replace(
            mention,
            count=count,
            heading=mention.heading or heading,
            fault="" if count else "bad-count",
            in_prose=False,
            is_stray=False,
        )

    def _form_row(self, header: _Header, line: Opened, cells: list[str]) -> Shape:
        shapes = [
            self._shapes.read(f"{header.cells[at]}: {cell}")
            for at, cell in enumerate(cells)
            if at in header.boxes
        ]
        others = [cell for at, cell in enumerate(cells) if at not in header.boxes and cell]
        mentions = tuple(mention for shape in shapes for mention in shape.mentions)
        asides = (*(aside for shape in shapes for aside in shape.asides), *others)
        return Shape(Role.CARD if mentions else Role.CHATTER, line.text, mentions, asides=asides)


def _is_figure(cell: str) -> bool:
    return bool(cell) and not any(map(str.isalpha, cell))


def _count(cell: str) -> Count | None:
    number = whole_number(cell)
    if number is not None:
        return Count(number) if number >= 0 else None
    counts = counts_in(cell)
    is_whole_cell = len(counts) == 1 and counts[0].text == cell
    count = counts[0].count if is_whole_cell else None
    return Count(count.value) if count and count.form is not Form.ODD else None


def _without_row_numbers(header: _Header, rows: Sequence[Opened]) -> _Header:
    """A column that only numbers the rows is no card's number."""
    cells = [
        row
        for line in rows
        if len(row := _cells(line, header.delimiter)) >= 2 and re.search(r"\w", line.text)
    ]
    numbering = []
    for at in range(len(header.cells)):
        values = [row[at] for row in cells if at < len(row) and row[at].isdecimal()]
        is_run = len(values) > 1 and [int(value) for value in values] == list(range(1, len(values) + 1))
        if (
            is_run
            and not values[0].startswith("00")
            and (at not in header.places["count"] or len(header.places["count"]) > 1)
        ):
            numbering.append(at)
    places = {
        purpose: [at for at in found if at not in numbering] for purpose, found in header.places.items()
    }
    counts = places["count"]
    if len(counts) > 1 and len(places["card"]) % len(counts):
        raise refuse("deck.column-twice", first=header.cells[counts[0]], second=header.cells[counts[1]])
    return replace(header, places={**places, "row": numbering}) if places["card"] else header


def _side_by_side(header: _Header) -> list[dict[str, list[int]]]:
    """The columns of each card in a row: one block, or several where the headers repeat."""
    first_used = min(at for purpose in _PURPOSES for at in header.places[purpose])
    starts = [
        at for at, cell in enumerate(header.cells) if cell == header.cells[first_used] and at >= first_used
    ]
    return [
        {purpose: [at for at in header.places[purpose] if start <= at < end] for purpose in _PURPOSES}
        for start, end in zip(starts, [*starts[1:], len(header.cells)], strict=True)
    ]
