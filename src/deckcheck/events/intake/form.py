"""A form's export, as a submission for each row."""

import re
from collections.abc import Sequence

from deckcheck.decklist import ListText
from deckcheck.decklist.grammar.vocabulary import words
from deckcheck.events.intake.columns import Columns
from deckcheck.events.intake.submissions import (
    EventSize,
    Form,
    Submission,
    list_text,
    shown_name,
    without_emails,
)
from deckcheck.events.intake.times import is_surely_before
from deckcheck.events.options import Options
from deckcheck.files import Row, Table
from deckcheck.model import Game, InputError, refuse
from deckcheck.text import tidy

_MORE_CARDS = re.compile("promo|ぷろも|続き|つづき|continued|sideboard|さいど")
_COUNTED_CARD = re.compile(
    r"^(?:[1-9] ?[x×枚]? ?[a-z]{1,2}-?[0-9]{3}\b.*|[a-z]{1,2}-?[0-9]{3}.*[x×] ?[1-9])$",
    re.IGNORECASE | re.MULTILINE,
)


def read_form(
    name: str, table: Table, options: Options, games: Sequence[Game], size: EventSize
) -> tuple[Form, list[Submission]]:
    """`games` are those that the event may be for, after whose zones a column may be named."""
    columns = Columns(table, options, games)
    form = Form(name, columns.headers, columns.by_purpose, columns.consent)
    return form, [
        Submission(
            _joined(row, columns.players),
            str(row.number),
            size.counted(_list(row, columns)),
            form,
            email=row.cell(columns.email),
            time=_time(row, columns),
            special=" ".join(row.cell(columns.special).split()),
            strays=_stray_cards(row, columns),
            remarks=_remarks(row, columns),
            public_name=shown_name(_joined(row, columns.public)),
        )
        for row in columns.rows
    ]


def _joined(row: Row, columns: Sequence[int]) -> str:
    return " ".join(word for at in columns for word in row.cell(at).split())


def _list(row: Row, columns: Columns) -> ListText | InputError:
    """One cell is the list. Several are its parts, each under its question as a heading."""
    parts = {at: row.cell(at) for at in columns.lists if row.cell(at) or at not in columns.zones}
    if not any(parts.values()):
        return refuse("event.empty-list")
    if len(parts) == 1 and not parts.keys() & columns.zones.keys():
        return list_text(*parts.values())
    return list_text("\n".join(f"[{columns.heading(at)}]\n{cell}" for at, cell in parts.items()))


def _time(row: Row, columns: Columns) -> str:
    """An answer that was edited counts from its edit, since the export holds only the edited list."""
    sent, edited = row.cell(columns.time), row.cell(columns.edited)
    return edited if edited and not is_surely_before(edited, sent) else sent


def _stray_cards(row: Row, columns: Columns) -> list[str]:
    """The unused columns in which this row seems to hold cards."""
    return [
        columns.headers[at]
        for at in columns.unused
        if _COUNTED_CARD.search(cell := tidy(row.glance(at)[:2000]))
        or (_MORE_CARDS.search(columns.keys[at]) and re.search("[0-9]", cell))
    ]


def _remarks(row: Row, columns: Columns) -> list[str]:
    cells = (row.glance(at)[:2000] for at in columns.comments)
    return [without_emails(cell) for cell in cells if cell and words("change", "removal").within(tidy(cell))]
