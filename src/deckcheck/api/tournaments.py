"""Checking all the lists of an event, and all that is then done with them."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from deckcheck.api.arguments import Language, Positive, checked
from deckcheck.api.common import Db, Progress, Source, Store, opened, other_file, read_deck
from deckcheck.api.event_inputs import Inputs, Sources
from deckcheck.decklist import Judge, Report
from deckcheck.decklist.verdict.report import problem_json
from deckcheck.decklist.writing.changes import CountChange, changes
from deckcheck.events.decisions import Decision
from deckcheck.events.entries import Entry, EventResults
from deckcheck.events.event_file import Options, event_text
from deckcheck.events.outputs import MANIFEST, PUBLIC_PAGE, file_stem, output_files, write_outputs
from deckcheck.files import DECK_LIMIT, File
from deckcheck.legality import RulesFile
from deckcheck.messages import Voice
from deckcheck.model import refuse
from deckcheck.model.failures import reading

if TYPE_CHECKING:
    from deckcheck.events.resolving import Resolving
    from deckcheck.events.toml_text import Edit

__all__ = ["Entry"]


@dataclass(frozen=True)
class DeckCheck:
    """A registered list beside what the judge found in the physical deck."""

    entry: Entry
    found: Report
    changes: Sequence[CountChange]  # `old` is the list's count, and `new` the deck's

    @property
    def same(self) -> bool | None:
        """None while either has lines in doubt."""
        return not self.changes if self.entry.hash and self.found.hash else None

    def to_json(self, voice: Voice) -> dict[str, object]:
        return self.entry.to_json(voice) | {
            "same": self.same,
            "differences": [change.to_json() for change in self.changes],
            "unread": [problem_json(each, voice) for each in self.found.uncounted],
        }


@dataclass(frozen=True)
class Published:
    html: str
    file: Path | None
    decks: int
    unmatched: Sequence[str]  # names in the standings that are no player's
    name_columns: Sequence[str] = ()  # the headers of the form's columns whose names it shows

    def to_json(self, voice: Voice) -> dict[str, object]:
        return {"file": self.file and str(self.file), "decks": self.decks, "unmatched": list(self.unmatched)}


@dataclass
class CheckedEvent(EventResults):
    _inputs: Inputs

    @classmethod
    def of(cls, inputs: Inputs, progress: Progress | None = None) -> "CheckedEvent":
        return cls(**vars(inputs.check(progress)), _inputs=inputs)

    @property
    def event_file(self) -> str | None:
        """Its text, if the event has one."""
        return self._inputs.event_text

    @property
    def out(self) -> str | None:
        """The folder for the outputs, as the event file remembers it."""
        return self._inputs.options.out or None

    @property
    def decisions(self) -> Sequence[Decision]:
        return self._inputs.decisions

    @property
    def db(self) -> Db:
        return self._inputs.db

    def judge_on(self, store: Store) -> Judge:
        """What reads a list under the event's rules."""
        return Judge(store, self._inputs.rules, self.rules.game.id)

    @checked
    def files(self, lang: Language = "en") -> dict[str, bytes]:
        """The table, the page and the players' messages and receipts, by the names that `write` gives them."""
        return output_files(self, Voice(lang))

    @checked
    def write(self, folder: str | Path, lang: Language = "en") -> int:
        """Writes `files` in a folder, replacing only what it wrote before. Returns the number of messages."""
        return write_outputs(Path(folder), self, Voice(lang))

    @checked
    def save(
        self, path: str | Path | None = None, *, out: str | Path | None = None, lang: Language = "en"
    ) -> "CheckedEvent":
        """The event with an event file, which without a `path` is only in memory. All that it held stays.

        Only the options that were given change, and bans add up.
        """
        from deckcheck.api.event_saving import saved

        return CheckedEvent.of(saved(self._inputs, path, out, Voice(lang)))

    def changed(self, edits: Sequence["Edit"]) -> "CheckedEvent":
        """The event once its event file is edited."""
        from deckcheck.events.toml_text import TomlText

        text = TomlText(self.event_file or "", self._inputs.event)
        text.refresh()
        text.change(edits)
        return CheckedEvent.of(self._inputs.with_event(text.text))

    @checked
    def resolve(self, lang: Language = "en") -> "Resolving[CheckedEvent]":
        """Starts settling the doubts. Each answer is saved at once, if the file that it belongs in is on disk."""
        return resolving(self, Voice(lang))

    @checked
    def compare(self, player: str, deck: Source) -> DeckCheck:
        """Compares a player's list with what was typed from their physical deck."""
        entry = self.player(player)
        if not entry.report or not entry.is_deck:
            raise refuse("judge.no-list", player=entry.label)
        with opened(self.db) as store:
            found = read_deck(self.judge_on(store), deck)
        return DeckCheck(entry, found, changes(entry.report, found))

    @checked
    def sheet(self, player: str, *, out: str | Path | None = None, lang: Language = "en") -> Published:
        """One player's check sheet. `out` is its file, or a folder for it."""
        from deckcheck.events.page import player_sheet

        entry = self.player(player)
        if not entry.is_deck:
            raise refuse("judge.no-list", player=entry.label)
        path = Path(out) if out else None
        if path and path.suffix.lower() not in (".html", ".htm"):
            path /= f"sheet {file_stem(entry.label)}.html"
        return _written(player_sheet(entry, Voice(lang)), path, 1, ())

    @checked
    def publish(
        self,
        folder: str | Path | None = None,
        *,
        standings: Source | None = None,
        names: bool = True,
        lang: Language = "en",
    ) -> Published:
        """The public page, written as `index.html` if a folder is given."""
        from deckcheck.events.publishing import PublicPage
        from deckcheck.events.standings import read_standings

        page = PublicPage(
            self,
            read_standings(other_file(standings)) if standings else None,
            with_names=names and not self._inputs.options.no_names,
        )
        if folder and os.path.lexists(Path(folder, MANIFEST)):
            raise refuse("public.private-folder", path=str(folder))
        path = Path(folder, PUBLIC_PAGE) if folder else None
        published = _written(page.render(Voice(lang)), path, len(page.entries), page.unmatched)
        return replace(published, name_columns=page.name_columns)


def _written(page: bytes, path: Path | None, decks: int, unmatched: Sequence[str]) -> Published:
    """A page replaces only one that deckcheck wrote for an event."""
    from deckcheck.printing import CHECKER_MARK, MARK

    if path and os.path.isfile(path):
        with reading(), path.open("rb") as file:
            old = file.read(DECK_LIMIT)
            if MARK not in old or CHECKER_MARK in old:
                raise refuse("event.not-ours", path=str(path))
    if path:
        File(str(path)).write(page, replace=True)
    return Published(page.decode(), path, decks, unmatched)


@checked
def check_event(
    form: Source,
    *,
    name: str | None = None,
    game: str | None = None,
    rules: Source | None = None,
    ban: Iterable[str] = (),
    max_copies: Positive | None = None,
    strict: bool = False,
    roster: Source | None = None,
    deadline: str | datetime | None = None,
    lists: Source | None = None,
    out: str | Path | None = None,
    emails: bool = False,
    no_names: bool = False,
    player_column: Iterable[str] = (),
    list_column: Iterable[str] = (),
    time_column: str | None = None,
    email_column: str | None = None,
    card_column: str | None = None,
    date_order: str | None = None,
    timezone: str | None = None,
    progress: Progress | None = None,
    lang: Language = "en",
    db: Db = None,
) -> CheckedEvent:
    """Checks a form's export, a zip or folder of lists, or an event file. With `out`, writes the outputs in `lang`.

    What is given here replaces what an event file says, and `lists` its export. Bans add up.
    """
    file = other_file(form)
    text = event_text(file)
    if deadline == "":
        raise refuse("event.bad-deadline", text="")
    options = Options(
        name=name or "", game=game or "", ban=tuple(ban), max_copies=max_copies or 0, strict=strict, emails=emails,
        deadline=deadline.isoformat() if isinstance(deadline, datetime) else deadline or "",
        player_column=tuple(player_column), list_column=tuple(list_column), time_column=time_column or "",
        email_column=email_column or "", card_column=card_column or "", date_order=date_order or "",
        timezone=timezone or "", no_names=no_names,
    )  # fmt: skip
    given = (
        other_file(source) if source else None
        for source in (lists or (file if text is None else None), rules, roster)
    )
    with opened(db) as store:
        inputs = Inputs.read(store, options, Sources(*given), file if text is not None else None, text)
        event = CheckedEvent.of(inputs, progress)
    event._inputs = replace(inputs, db=db)  # the store that was opened here is closed by now
    if out:
        event.write(out, lang)
    return event


def resolving(event: CheckedEvent, voice: Voice) -> "Resolving[CheckedEvent]":
    from deckcheck.events.answers import Answers
    from deckcheck.events.resolving import Resolving
    from deckcheck.events.toml_text import TomlText

    inputs = event._inputs
    if inputs.rules.ban_list and inputs.event_text is None:
        raise refuse("rules.ban-list-unwritable")
    with opened(inputs.db) as store:
        shelf = store.shelf(inputs.game.id)
    text = None if inputs.event_text is None else TomlText(inputs.event_text, inputs.event)
    answers = Answers(inputs.rules, inputs.rules_file, text)

    def whole() -> CheckedEvent:
        return CheckedEvent.of(replace(inputs.with_event(answers.texts[1]), rules=answers.whole()))

    def some(rules: RulesFile, entries: Sequence[Entry]) -> Sequence[Entry]:
        return inputs.only(entries, rules).check().entries

    return Resolving(event, answers, whole, some, shelf, voice)
