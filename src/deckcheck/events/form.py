"""A form's export: which column is which, and a submission for each row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from deckcheck.decklist import ListText
from deckcheck.decklist.grammar.vocabulary import words
from deckcheck.events.name_columns import EMAIL, SAMPLE_ROWS, by_header, halves, holds_names, is_for_showing
from deckcheck.events.submissions import EventSize, Intake, Submission, list_text, without_emails
from deckcheck.events.times import read_time
from deckcheck.files import Document, Row, Table
from deckcheck.model import InputError, refuse, say
from deckcheck.search import hint
from deckcheck.text import fold, tidy

NO_COLUMN = "none"

# Matched against folded headers, in which katakana is hiragana.
_TIME = re.compile("timestamp|たいむすたんぷ|日時|時刻|submitted|completiontime|^(?:time|date|日付)$")
_LIST = re.compile("deck|でっき|list|りすと|れしぴ")
_NOT_LIST = re.compile("name|名$|名[をは]|名前|たいとる|title")
_SPECIAL = re.compile("trouble|とらぶる|(?<!crush)gear|(?<!くらっしゅ)ぎあ")
_PART = re.compile("character|きゃら|setting|せってぃんぐ|action|あくしょん")
# The columns that a quiz adds for each question, in Google's and Microsoft's exports.
_MARKING = re.compile(
    r".*\[(?:score|feedback|スコア|得点|点数|フィードバック)\]|(?:points|feedback|点数|ポイント|フィードバック) - .*",
    re.IGNORECASE | re.DOTALL,
)
_MORE_CARDS = re.compile("promo|ぷろも|続き|つづき|continued|sideboard|さいど")
_COUNTED_CARD = re.compile(
    r"^(?:[1-9] ?[x×枚]? ?[a-z]{1,2}-?[0-9]{3}\b.*|[a-z]{1,2}-?[0-9]{3}.*[x×] ?[1-9])$",
    re.IGNORECASE | re.MULTILINE,
)
_CARD_LINE = re.compile(r"[0-9０-９].*\n.*[0-9０-９]|\n.*\n.*\n.*\n")


@dataclass(frozen=True)
class ColumnChoices:
    """The organizer's own word on the columns: each a header, part of one, a letter or a number."""

    players: Sequence[str] = ()
    lists: Sequence[str] = ()
    time: str | None = None
    email: str | None = None
    special: str | None = None


def find_table(document: Document, choices: ColumnChoices) -> Table | None:
    wanted = [fold(name) for name in (*choices.players, *choices.lists) if name]

    def score(cells: list[str]) -> int:
        keys = [fold(cell[:200]) for cell in cells[:200]]
        signs = [
            any(map(_TIME.search, keys)),
            any(_LIST.search(key) and not _NOT_LIST.search(key) for key in keys),
            bool(by_header(cells[:200])),
            *(len(name) > 2 and any(name in key for key in keys) for name in wanted),
        ]
        is_data = any(map(read_time, cells[:3])) or any(cell.count("\n") > 4 for cell in cells)
        return sum(signs) if len(cells) > 1 and not is_data and (sum(signs) > 1 or signs[0] or wanted) else 0

    table = document.table(score)
    return table or (document.table(lambda cells: len(cells) > 1) if wanted else None)


class _Columns:
    def __init__(self, table: Table, choices: ColumnChoices) -> None:
        self.headers = table.header.cells
        self.rows = [row for row in table.rows if row.cells != self.headers]
        self.keys = [fold(header[:200]) for header in self.headers]
        self.taken = {at for at, header in enumerate(self.headers) if _MARKING.fullmatch(tidy(header))}
        given = {name: self._named(getattr(choices, name)) for name in ("time", "email", "special")}
        players = [at for name in choices.players for at in self._named(name) or ()]
        lists = [at for name in choices.lists for at in self._named(name) or ()]
        self.time = self._one(given["time"], self._times())
        self.email = self._one(
            given["email"], [at for at in self._like(EMAIL) if self._share(at, "@|＠")][:1]
        )
        self.lists = lists or self._lists()
        self.taken.update(self.lists)
        self.players = players or self._players()
        self.taken.update(self.players)
        self.public = self._one(None, [at for at in self._free if is_for_showing(self.headers[at])][:1])
        specials = self._like(_SPECIAL)
        answered = [at for at in specials if self._share(at, ".")]
        self.special = self._one(given["special"], answered or specials, "--card-column")
        # Once the organizer has named the list's columns, the others are known not to be part of it.
        self._comments = self._free
        self.unused = [] if lists else self._free

    def _players(self) -> list[int]:
        """One column, or the family and given names. A form's own column for the name is often empty."""
        groups = [[at for at in group if at not in self.taken] for group in by_header(self.headers)]
        groups = [group for group in groups if group]
        with_names = ([at for at in group if holds_names(self.rows, at)] for group in groups)
        filled = ([at for at in group if self._share(at, ".")] for group in groups)
        found = next(filter(None, [*with_names, *filled]), [])
        if not found:
            others = [at for at in self._free if self._may_be_players(at)]
            if others and groups:
                raise self._which_players([*groups[0], *others])
            found = groups[0] if groups else []
        if (pair := halves(self.headers, self._free)) and set(found) <= set(pair):
            return pair
        if len(found) != 1:
            raise self._which_players(found)
        return found

    def _may_be_players(self, at: int) -> bool:
        """Names differ from row to row, unlike the answers to a choice."""
        cells = [row.glance(at) for row in self.rows[:SAMPLE_ROWS]]
        is_cards = _SPECIAL.search(self.keys[at])
        return holds_names(self.rows, at) and 2 * len(set(cells)) > len(cells) and not is_cards

    def _which_players(self, found: Sequence[int]) -> InputError:
        columns = [self.headers[at] for at in found] or self.headers
        return refuse("event.which-column", option="--player-column", columns=columns)

    def stray_cards(self, row: Row) -> list[str]:
        """The unused columns in which this row seems to hold cards."""
        return [
            self.headers[at]
            for at in self.unused
            if _COUNTED_CARD.search(cell := tidy(row.glance(at)[:2000]))
            or (_MORE_CARDS.search(self.keys[at]) and re.search("[0-9]", cell))
        ]

    def remarks(self, row: Row) -> list[str]:
        cells = (row.glance(at)[:2000] for at in self._comments)
        return [
            without_emails(cell) for cell in cells if cell and words("change", "removal").within(tidy(cell))
        ]

    def _named(self, name: str | None) -> list[int] | None:
        if name is None or name.lower() == NO_COLUMN:
            return None if name is None else []
        found = [at for at, key in enumerate(self.keys) if key == fold(name)]
        if not found and re.fullmatch("[0-9]{1,3}|[A-Za-z]", name):
            found = [
                at
                for at in [int(name) - 1 if name.isdigit() else ord(name.upper()) - ord("A")]
                if 0 <= at < len(self.keys)
            ]
        found = found or [at for at, key in enumerate(self.keys) if fold(name) in key]
        found = [at for at in found if not _MARKING.fullmatch(tidy(self.headers[at]))] or found
        if len(found) != 1:
            raise refuse("event.no-such-column", name=name, hint=hint(name, self.headers))
        self.taken.update(found)
        return found

    @property
    def _free(self) -> list[int]:
        return [at for at in range(len(self.keys)) if at not in self.taken]

    def _like(self, pattern: re.Pattern[str]) -> list[int]:
        return [at for at in self._free if pattern.search(self.keys[at])]

    def _share(self, at: int, pattern: str | re.Pattern[str]) -> float:
        cells = [row.glance(at)[:2000] for row in self.rows[:SAMPLE_ROWS]]
        return sum(bool(re.search(pattern, cell)) for cell in cells) / max(1, len(cells))

    def _one(self, given: list[int] | None, found: list[int], option: str = "") -> int | None:
        found = found if given is None else given
        if len(found) > 1:
            raise refuse("event.which-column", option=option, columns=[self.headers[at] for at in found])
        self.taken.update(found)
        return found[0] if found else None

    def _times(self) -> list[int]:
        """The first time column, but a form's end time rather than its start time."""
        found = [at for at in self._like(_TIME) if not re.search("start|開始", self.keys[at])]
        timed = [at for at in found if any(read_time(row.glance(at)) for row in self.rows[:SAMPLE_ROWS])]
        return (timed or found)[:1] or [
            at for at in [0] if at not in self.taken and self.rows and read_time(self.rows[0].glance(0))
        ]

    def _lists(self) -> list[int]:
        shares = {at: self._share(at, _CARD_LINE) for at in self._free}
        named = [at for at in self._like(_LIST) if not _NOT_LIST.search(self.keys[at])]
        parts = [at for at in self._like(_PART) if shares[at]]
        if len(parts) > 1 and not any(shares[at] for at in named if at not in parts):
            return parts
        full = [at for at, share in shares.items() if share >= 0.3]
        found = [at for at in named if at in full] or full or [at for at in named if shares[at]] or named
        if len(found) != 1:
            columns = [self.headers[at] for at in found] or self.headers
            raise refuse("event.which-column", option="--list-column", columns=columns)
        return found

    def text(self, cells: Sequence[str]) -> ListText | InputError:
        """One cell is the list. Several are its parts, each under its question as a heading."""
        if not any(cells):
            return InputError(say("event.empty-list"))
        if len(cells) == 1:
            return list_text(cells[0])
        parts = [_PART.search(self.keys[at]) for at in self.lists]
        return list_text(
            "\n".join(
                f"[{word[0] if word else 'Deck'}]\n{cell}" for word, cell in zip(parts, cells, strict=True)
            )
        )


def read_form(table: Table, choices: ColumnChoices) -> Intake:
    columns, size = _Columns(table, choices), EventSize()
    submissions = [
        Submission(
            " ".join(word for at in columns.players for word in row.cell(at).split()),
            str(row.number),
            size.counted(columns.text([row.cell(at) for at in columns.lists])),
            row.cell(columns.email),
            row.cell(columns.time),
            " ".join(row.cell(columns.special).split()),
            columns.stray_cards(row),
            columns.remarks(row),
            public_name=without_emails(" ".join(row.cell(columns.public).split())),
        )
        for row in columns.rows
    ]
    single = {name: [getattr(columns, name)] for name in ("time", "email", "special")}
    places = {"player": [*columns.players], "list": [*columns.lists], **single}
    places |= {} if columns.public is None else {"public": [columns.public]}
    return Intake(
        submissions,
        True,
        {name: [columns.headers[at] for at in ats if at is not None] for name, ats in places.items()},
    )
