"""A form's answers, where each stands on the line after its label."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from deckcheck.decklist.lines import Form, Line, Role
from deckcheck.decklist.words import words


def take_field_values(lines: Sequence[Line]) -> None:
    """A form's label on a line of its own has its answer on the next. So has a closing, as in `Best,`."""
    for label, line in pairwise(lines):
        is_open_field = label.role is Role.FIELD and not label.shape.text and not label.is_ruled
        is_closing = words("closings").fill(label.text) and not line.after_gap
        mentions = line.shape.mentions
        if (
            label.shape.is_decorated
            and words("total").fill(label.text)
            and line.role is Role.COUNT
            and line.shape.count
        ):
            label.role, line.role = Role.FIELD, Role.TOTAL
            label.shape, line.shape = (
                replace(label.shape, mentions=()),
                replace(line.shape, stated=line.shape.count.value),
            )
        elif (
            (is_open_field or is_closing)
            and line.role in (Role.CARD, Role.CHATTER, Role.COUNT)
            and not line.is_ruled
        ):
            is_list = any(
                each.is_identified or each.heading or (each.count and each.count.form is Form.MARKED)
                for each in mentions
            )
            if not is_list and not line.shape.heading:
                line.role = Role.FIELD if is_open_field else Role.CHATTER
                line.shape = replace(
                    line.shape,
                    mentions=(),
                    field=label.shape.field,
                    asides=(line.shape.text,),
                    is_decorated=False,
                )
