"""One list as it was handed in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from deckcheck.decklist import ListText
from deckcheck.model import InputError, refuse

LINE_LIMIT = 400_000  # in all the lists of an event
_CHARACTERS_A_LINE = 30  # a longer line may hold many cards, and counts as several
_LINES_A_LIST = 1  # for what a list costs besides its lines

HIDDEN_EMAIL = "(e-mail)"
_EMAIL = re.compile(
    r"[a-zA-Z0-9._%+ａ-ｚＡ-Ｚ０-９．-]{1,64}[@＠][\w-]{1,63}(?:[.．][a-zA-Z0-9ａ-ｚＡ-Ｚ-]{1,63})+"
)


def without_emails(text: str) -> str:
    return _EMAIL.sub(HIDDEN_EMAIL, text) if "@" in text or "＠" in text else text


@dataclass(slots=True, eq=False)
class Submission:
    name: str
    source: str  # the file, or the form's row number
    text: ListText | InputError
    email: str = ""
    time: str = ""
    special: str = ""  # the trouble or gear card, if the form asks for it apart
    strays: Sequence[str] = ()  # headers of unused columns in which this row seems to hold cards
    remarks: Sequence[str] = ()  # the cells of such columns that speak of a change
    change_lines: Sequence[int] = ()  # where a change was put under the list that it changes
    public_name: str = ""  # from a column that asks for the name to show


@dataclass
class Intake:
    submissions: list[Submission]
    is_form: bool = False
    columns: dict[str, list[str]] = field(default_factory=dict)  # by purpose: the headers that were taken


class EventSize:
    """Refuses an event as soon as its lists, which are all kept in memory, are too many."""

    def __init__(self) -> None:
        self._lines = 0

    def counted(self, text: ListText | InputError) -> ListText | InputError:
        lines = text.shown.values() if isinstance(text, ListText) else ()
        self._lines += _LINES_A_LIST + sum(1 + len(line) // _CHARACTERS_A_LINE for line in lines)
        if self._lines > LINE_LIMIT:
            raise refuse("event.too-many-lines", most=LINE_LIMIT)
        return text


def list_text(data: bytes | str) -> ListText | InputError:
    """The list with any e-mail address blanked, so that no quoted line can show one; or why it is unreadable."""
    try:
        text = ListText.of(data)
    except InputError as error:
        return error.with_traceback(None)
    if not any("@" in line or "＠" in line for line in text.shown.values()):
        return text
    shown = {number: without_emails(line) for number, line in text.shown.items()}
    lines = [
        line._replace(text=without_emails(line.text), cells=tuple(map(without_emails, line.cells)))
        for line in text.lines
    ]
    return replace(text, shown=shown, lines=lines)
