"""Which table is a form's export, and which of its columns is which."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from deckcheck.decklist.grammar.vocabulary import words
from deckcheck.decklist.intake.text import is_count_header
from deckcheck.decklist.words import Words
from deckcheck.events.intake.name_columns import (
    AS_SENT,
    EMAIL,
    SAMPLE_ROWS,
    by_header,
    halves,
    holds_names,
    is_a_handle,
    is_for_showing,
    is_private,
    may_ask_for_consent,
    stem,
)
from deckcheck.events.intake.times import read_time
from deckcheck.events.options import Options
from deckcheck.files import Document, Table
from deckcheck.messages.hints import hint
from deckcheck.model import Game, InputError, refuse
from deckcheck.text import fold, tidy

NO_COLUMN = "none"

# Matched against folded headers, in which katakana is hiragana.
_TIME = re.compile("timestamp|たいむすたんぷ|日時|時刻|submitted|completiontime|^(?:time|date|日付)$")
_EDITED = re.compile("lastmodified|lastupdated|lastedited|最終(?:変更|更新)")
_LIST = re.compile("deck|でっき|list|りすと|れしぴ")
_NOT_LIST = re.compile("name|名$|名[をは]|名前|たいとる|title")
_SPECIAL = re.compile("trouble|とらぶる|(?<!crush)gear|(?<!くらっしゅ)ぎあ")
_PART = re.compile("character|きゃら|setting|せってぃんぐ|action|あくしょん")
# The columns that a quiz adds for each question, in Google's and Microsoft's exports.
_MARKING = re.compile(
    r".*\[(?:score|feedback|スコア|得点|点数|フィードバック)\]|(?:points|feedback|点数|ポイント|フィードバック) - .*",
    re.IGNORECASE | re.DOTALL,
)
_WITH_THE_DECK = re.compile(r"main|メイン|[&+、と]|\b(?:and|with|including)\b|含|込", re.IGNORECASE)
_COUNTED_LINE = re.compile(r"^[1-9][0-9]?[x×枚]? ?[^\s0-9:/.-]|[x×] ?[1-9][0-9]?$|[1-9]枚$", re.MULTILINE)
_CARD_LINE = re.compile(r"[0-9０-９].*\n.*[0-9０-９]|\n.*\n.*\n.*\n")


def find_table(document: Document, options: Options, *, is_alone: bool) -> Table | None:
    """Where a table `is_alone`, the columns that the organizer names are enough to make it a form."""
    wanted = [fold(name) for name in (*options.player_column, *options.list_column) if name]
    is_vouched_for = is_alone and bool(wanted)

    def score(cells: list[str]) -> int:
        keys = [fold(cell[:200]) for cell in cells[:200]]
        has_times = any(map(_TIME.search, keys))
        signs = has_times + any(_LIST.search(key) and not _NOT_LIST.search(key) for key in keys)
        signs += bool(by_header(cells[:200]))
        signs += sum(len(name) > 2 and any(name in key for key in keys) for name in wanted)
        is_data = any(map(read_time, cells[:3])) or any(cell.count("\n") > 4 for cell in cells)
        is_one_list = not has_times and any(map(is_count_header, cells[:50]))
        is_form = is_vouched_for or (not is_one_list and signs > 1) or (is_alone and has_times)
        return signs if is_form and len(cells) > 1 and not is_data else 0

    return document.table(score) or (document.table(lambda cells: len(cells) > 1) if is_vouched_for else None)


def options_for(table: Table, every: Sequence[Table], options: Options) -> Options:
    """Without the columns that only the event's other forms have."""

    def is_here(name: str) -> bool:
        holders = [each for each in every if _called(name, each.header.cells)]
        return name.lower() in (NO_COLUMN, AS_SENT) or not holders or any(each is table for each in holders)

    chosen: dict[str, Any] = {
        option: tuple(filter(is_here, value)) if isinstance(value, tuple) else value if is_here(value) else ""
        for option, value in options.given.items()
        if option.endswith("_column")
    }
    return replace(options, **chosen)


def _called(name: str, headers: Sequence[str]) -> list[int]:
    """The columns that a header, a letter, a number or part of a header may mean."""
    keys = [fold(header[:200]) for header in headers]
    found = [at for at, key in enumerate(keys) if key == fold(name)]
    if not found and re.fullmatch("[0-9]{1,3}|[A-Za-z]", name):
        place = int(name) - 1 if name.isdigit() else ord(name.upper()) - ord("A")
        found = [place] if 0 <= place < len(keys) else []
    found = found or [at for at, key in enumerate(keys) if fold(name) in key]
    return [at for at in found if not _MARKING.fullmatch(tidy(headers[at]))] or found


class Columns:
    """Each purpose takes its columns in turn, the organizer's own choices first."""

    def __init__(self, table: Table, options: Options, games: Sequence[Game]) -> None:
        self.headers = table.header.cells
        self.rows = [row for row in table.rows if row.cells != self.headers]
        self.keys = [fold(header[:200]) for header in self.headers]
        self.taken = {at for at, header in enumerate(self.headers) if _MARKING.fullmatch(tidy(header))}
        time, email, special = map(
            self._named, (options.time_column, options.email_column, options.card_column)
        )
        players = [at for name in options.player_column for at in self._named(name) or ()]
        lists = [at for name in options.list_column for at in self._named(name) or ()]

        self.edited = self._one(None, self._like(_EDITED)[:1] if time is None else [])
        self.time = self._one(time, self._times())
        self.email = self._one(email, [at for at in self._like(EMAIL) if self._share(at, "@|＠")][:1])
        self.zones = self._zones(games, lists)
        self.taken.update(self.zones)
        main = [at for at in lists if at not in self.zones] or self._lists()
        self.lists = [*main, *self.zones]
        self.taken.update(self.lists)
        self.players = players or self._players()
        self.taken.update(self.players)
        self._for_showing = [
            at
            for at in (*self._free, *self.players)
            if is_for_showing(self.headers[at], (row.glance(at) for row in self.rows[:SAMPLE_ROWS]))
        ]
        others = (self.headers[at] for at in self._free if at not in self._for_showing)
        self.consent = list(filter(may_ask_for_consent, others))
        self.public = self._public(options.public_column)
        self.taken.update(self.public)
        specials = self._like(_SPECIAL)
        answered = [at for at in specials if self._share(at, ".")]
        self.special = self._one(special, answered or specials, "--card-column")
        self.comments = self._free
        # Once the organizer has named the list's columns, the others are known not to be part of it.
        self.unused = [] if lists else self._free

    @property
    def by_purpose(self) -> dict[str, list[str]]:
        places: dict[str, Sequence[int | None]] = {
            "player": self.players,
            "list": self.lists,
            "time": [self.time, self.edited],
            "email": [self.email],
            "special": [self.special],
            "public": self.public,
        }
        return {name: [self.headers[at] for at in ats if at is not None] for name, ats in places.items()}

    def heading(self, at: int) -> str:
        """Under which that column's part of a list stands."""
        kind = _PART.search(self.keys[at])
        return self.zones.get(at) or (kind[0] if kind else "Deck")

    def _zones(self, games: Sequence[Game], chosen: Sequence[int]) -> dict[int, str]:
        """The columns that are named for a zone beside the deck, each with that zone's heading."""
        zones = [Words(name, *game.zones[name].headings) for game in games for name in game.other_zones]
        found: dict[int, str] = {}
        for at in chosen or self._free:
            header = tidy(stem(self.headers[at]))
            # In a game without zones, a sideboard is read only if the organizer takes it for part of the list.
            for zone in [*zones, words("spare")] if len(chosen) > 1 else zones:
                word = None if _WITH_THE_DECK.search(header) else zone.regex.search(header)
                if word and (chosen or zone.fill(header) or self._share(at, _COUNTED_LINE)):
                    found.setdefault(at, word[0])
        return found

    def _public(self, choice: str) -> list[int]:
        """The columns whose names may be published: those that were chosen, or that are plainly for that."""
        own = [self.headers[at] for at in self.players]
        if choice.lower() == AS_SENT and not any(map(is_private, own)):
            return self.players
        if choice and choice.lower() != AS_SENT:
            return self._named(choice) or []
        if self.consent:  # which some may have refused
            return []
        return self._for_showing[:1] or (self.players if all(map(is_a_handle, own)) else [])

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

    def _named(self, name: str) -> list[int] | None:
        """None if the organizer did not say."""
        if not name or name.lower() == NO_COLUMN:
            return [] if name else None
        if len(found := _called(name, self.headers)) != 1:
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
