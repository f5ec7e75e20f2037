"""Lines that the organizer, or an accepted proposal, has given another meaning."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from deckcheck.decklist.lines import Line, Role, Shape
from deckcheck.decklist.shapes import ShapeReader
from deckcheck.legality import Rulings
from deckcheck.text import fold, tidy


def line_key(text: str) -> str:
    return "".join(tidy(text).casefold().split())


def apply_rulings(
    lines: Sequence[Line], shown: Mapping[int, str], rulings: Rulings, shapes: ShapeReader
) -> list[Line]:
    """A ruling names its line by number, by its text, or by the one card on it."""
    by_line = {line_key(key): meaning for key, meaning in rulings.meanings.items()}
    by_card = {fold(key): meaning for key, meaning in rulings.meanings.items()}
    result = []
    for line in lines:
        mentions = line.shape.mentions
        texts = [shown.get(line.number, ""), line.shape.text]
        if len(mentions) == 1:
            texts += [line.shape.text.partition(":")[2], f"{mentions[0].copies}枚 {mentions[0].ref}"]
        keys = [f"line{line.number}", *map(line_key, texts)]
        meaning = next((by_line[key] for key in keys if key and key in by_line), None)
        if meaning is None and len(mentions) == 1 and mentions[0].ref:
            meaning = by_card.get(fold(mentions[0].ref))
        result += [line] if meaning is None else _ruled(line, meaning, shapes)
    return result


def _ruled(line: Line, meaning: Sequence[str], shapes: ShapeReader) -> list[Line]:
    old = line.shape
    lines: list[Line] = []
    for text in map(tidy, meaning):
        shape = shapes.read(text)
        if len(shape.mentions) == len(old.mentions) == 1:
            # A card without a count or a kind keeps the line's.
            (new,), (was,) = shape.mentions, old.mentions
            count = new.count or (was.count if len(meaning) == 1 and not was.fault else None)
            heading = new.heading or (was.heading if len(meaning) == 1 or old.heading else None)
            shape = replace(
                shape,
                mentions=(replace(new, count=count, heading=heading),),
                heading=shape.heading or old.heading,
            )
        shape = replace(shape, ordinal=old.ordinal)
        lines.append(
            replace(
                line,
                text=text,
                shape=shape,
                role=shape.role,
                is_ruled=True,
                is_quoted=False,
                after_gap=line.after_gap and not lines,
                items=[],
                asides=[],
            )
        )
    ignored = Shape(Role.COMMENT, ordinal=old.ordinal)
    return lines or [replace(line, shape=ignored, role=Role.COMMENT, is_ruled=True)]
