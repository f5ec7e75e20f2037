"""Lines that the organizer, or an accepted proposal, has given another meaning."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from deckcheck.decklist.grammar.shapes import ShapeReader
from deckcheck.decklist.grammar.vocabulary import SIGNED
from deckcheck.decklist.lines import Line, Role, Shape, Unclear
from deckcheck.legality import Rulings
from deckcheck.model import Edits
from deckcheck.text import fold, tidy


def line_key(text: str) -> str:
    return "".join(tidy(text).casefold().split())


def with_edits(rulings: Rulings | None, edits: Edits) -> Rulings:
    meanings = {f"line {number}": lines for number, lines in edits.items()}
    return Rulings("", "", {**(rulings.meanings if rulings else {}), **meanings})


def apply_rulings(
    lines: Sequence[Line], shown: Mapping[int, str], rulings: Rulings, shapes: ShapeReader
) -> list[Line]:
    """A ruling names its line by number, by its text, or by the one card on it."""
    by_line = {line_key(key): meaning for key, meaning in rulings.meanings.items()}
    by_card = {fold(key): meaning for key, meaning in rulings.meanings.items()}
    result = []
    for line in lines:
        mentions = line.shape.mentions
        texts = [shown.get(line.number, ""), line.shape.text, line.shape.text.partition(":")[2]]
        texts += [f"{each.copies}枚 {each.ref}" for each in mentions if len(mentions) == 1]
        keys = [f"line{line.number}", *map(line_key, texts)]
        meaning = next((by_line[key] for key in keys if key and key in by_line), None)
        if meaning is None and len(mentions) == 1:
            meaning = by_card.get(fold(mentions[0].ref))
        result += [line] if meaning is None else _ruled(line, meaning, shapes)
    return result


def _ruled(line: Line, meaning: Sequence[str], shapes: ShapeReader) -> list[Line]:
    lines: list[Line] = []
    for text in map(tidy, meaning):
        shape = _in_place_of(line.shape, shapes.read(text), len(meaning) == 1, shapes)
        if shape.role is Role.CHATTER:  # whoever rules on a line means cards by it
            shape = replace(shape, unclear=shape.unclear or Unclear.NO_FORM)
        after_gap = line.after_gap and not lines
        lines.append(
            replace(
                line, text=text, shape=shape, role=shape.role, after_gap=after_gap, is_ruled=True,
                unclear=shape.unclear, items=[],
            )
        )  # fmt: skip
    ignored = Shape(Role.COMMENT, ordinal=line.shape.ordinal)
    return lines or [replace(line, shape=ignored, role=Role.COMMENT, is_ruled=True, unclear=None)]


def _in_place_of(old: Shape, new: Shape, is_alone: bool, shapes: ShapeReader) -> Shape:
    """A card without a count or a kind keeps the line's. If the line's count is not known, it needs its own."""
    new = replace(new, ordinal=old.ordinal)
    if len(new.mentions) != 1:
        return new
    (mention,) = new.mentions
    was = old.mentions[0] if len(old.mentions) == 1 and is_alone else None
    count = mention.count or (was.count if was and not was.unclear else None)
    heading = mention.heading or (was and was.heading) or old.heading
    mention = replace(mention, count=count, heading=heading)
    has_lost_its_count = (
        is_alone and not count and not old.mentions and re.search(rf"{SIGNED}|\b[2-9]\b", old.text)
    )
    if has_lost_its_count and not shapes.forms.is_special(mention):
        mention = replace(mention, unclear=Unclear.BAD_COUNT)
    return replace(new, mentions=(mention,), heading=new.heading or old.heading)
