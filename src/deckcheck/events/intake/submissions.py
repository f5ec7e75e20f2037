"""One list as it was handed in."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from deckcheck.decklist import ListText
from deckcheck.files import File
from deckcheck.model import InputError, Phrase, refuse
from deckcheck.text import shorten

LINE_LIMIT = 400_000  # in all the lists of an event
_CHARACTERS_A_LINE = 30  # a longer line may hold many cards, and counts as several
_LINES_A_LIST = 1  # for what a list costs besides its lines

HIDDEN_EMAIL = "(e-mail)"
_EMAIL = re.compile(
    r"[a-zA-Z0-9._%+ａ-ｚＡ-Ｚ０-９．-]{1,64}[@＠][\w-]{1,63}(?:[.．][a-zA-Z0-9ａ-ｚＡ-Ｚ-]{1,63})+"
)


def without_emails(text: str) -> str:
    return _EMAIL.sub(HIDDEN_EMAIL, text) if "@" in text or "＠" in text else text


def shown_name(name: str) -> str:
    return shorten(without_emails(name), 100)


@dataclass(frozen=True, eq=False)
class Form:
    name: str  # of its file
    headers: Sequence[str]
    columns: Mapping[str, list[str]]  # by purpose, the headers that were taken
    consent_headers: Sequence[str]  # of questions that may be about publishing


@dataclass(slots=True, eq=False)
class Submission:
    name: str
    source: str  # the file, or the form's row number
    text: ListText | InputError
    form: Form | None = None
    email: str = ""
    time: str = ""
    special: str = ""  # the trouble or gear card, if the form asks for it apart
    strays: Sequence[str] = ()  # headers of unused columns in which this row seems to hold cards
    remarks: Sequence[str] = ()  # the cells of such columns that speak of a change
    change_lines: Sequence[int] = ()  # where a change was put under the list that it changes
    public_name: str = ""  # empty unless it may be published

    @property
    def stamp(self) -> str:
        """Without its time, which a form writes differently in each kind of export."""
        return f"{self.text.stamp if isinstance(self.text, ListText) else self.text.code} {self.special}"


class Intake(NamedTuple):
    sources: tuple[File, ...]
    forms: Sequence[Form]
    submissions: Sequence[Submission]
    notes: Sequence[Phrase]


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
    whole = "".join(text.shown.values())
    if "@" not in whole and "＠" not in whole:
        return text
    shown = {number: without_emails(line) for number, line in text.shown.items()}
    lines = [
        line._replace(text=without_emails(line.text), cells=tuple(map(without_emails, line.cells)))
        for line in text.lines
    ]
    return replace(text, shown=shown, lines=lines)
