"""Checking all the lists of an event, and all that is then done with them."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from deckcheck.api.arguments import Language, Positive, checked
from deckcheck.api.common import Db, Meter, Progress, Source, opened, other_file
from deckcheck.api.deck_sources import DeckSource, read_deck
from deckcheck.decklist import Report
from deckcheck.decklist.writing.changes import CountChange, changes
from deckcheck.events.event import Event
from deckcheck.events.event_file import EventFile
from deckcheck.events.judging.entries import Entry
from deckcheck.events.judging.results import EventResults
from deckcheck.events.options import INPUTS, Options
from deckcheck.events.packed import packed_event, with_files
from deckcheck.files import SHEET_LIMIT, UNNAMED, File
from deckcheck.messages import Voice
from deckcheck.model import Phrase, located, refuse, say
from deckcheck.model.records import JsonFields

if TYPE_CHECKING:
    from deckcheck.events.output.folder import Written
    from deckcheck.events.review.resolving import Resolving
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

    def json_fields(self) -> JsonFields:
        return self.entry.json_fields() | {
            "same": self.same,
            "differences": self.changes,
            "unread": self.found.uncounted,
        }


@dataclass(frozen=True)
class Published:
    html: str
    file: Path | None
    decks: int
    unmatched: Sequence[str] = ()  # names in the standings that are no player's
    name_columns: Sequence[str] = ()  # the headers of the forms' columns whose names it shows
    withheld: Sequence[str] = ()  # the uncatalogued cards' names that it leaves out
    notes: Sequence[Phrase] = ()  # all of that in words, for the organizer
    kept: Path | None = None  # the copy of an edited page that it replaced

    def json_fields(self) -> JsonFields:
        return {
            "file": self.file,
            "decks": self.decks,
            "unmatched": self.unmatched,
            "name_columns": self.name_columns,
            "withheld": self.withheld,
        }


@dataclass
class CheckedEvent(EventResults):
    """Where a method takes `lang`, the event file's is the default, and else English."""

    event: Event = field(repr=False)
    saved_changes: Sequence[Phrase] = ()  # what `save` changed in an earlier event file
    written: "Written | None" = None  # by `check_event` with `out`

    @classmethod
    def of(cls, event: Event, results: EventResults | None = None) -> "CheckedEvent":
        found = results or event.check()
        return cls(**{each.name: getattr(found, each.name) for each in fields(EventResults)}, event=event)

    @property
    def event_file(self) -> str | None:
        """Its text, if the event has one."""
        return self.event.file.text if self.event.file else None

    @property
    def options(self) -> Options:
        """Those in force."""
        return self.event.options

    def _voice(self, lang: str | None) -> Voice:
        return Voice(lang or self.options.lang or "en")

    @checked
    def files(self, lang: Language | None = None) -> dict[str, bytes]:
        """The table, the page and the players' messages and receipts, by the names that `write` gives them."""
        from deckcheck.events.output.results import output_files

        return output_files(self, self._voice(lang))

    @checked
    def write(self, folder: str | Path, lang: Language | None = None) -> "Written":
        """Writes `files` in a folder. One that was edited since it was written is kept as a copy."""
        from deckcheck.events.output.folder import write_outputs

        name = Path(self.event.file.file.name).name if self.event.file else ""
        return write_outputs(Path(folder), self, name, self._voice(lang))

    @checked
    def save(
        self,
        path: str | Path | None = None,
        *,
        out: str | Path | None = None,
        publish: str | Path | None = None,
        lang: Language | None = None,
    ) -> "CheckedEvent":
        """The event with an event file, which without a `path` is only in memory.

        Over an earlier file, only the options that were given change, and lists and bans add up.
        """
        from deckcheck.events.output.keeping import require_no_page_above, require_not_private

        if path:
            require_no_page_above(Path(path).parent)
        if publish:
            require_not_private(
                Path(publish), [*self.event.private_paths, *(str(each) for each in (path, out) if each)]
            )
        outputs = Options.among({"out": out, "publish": publish, "lang": lang})
        event, edits = self.event.saved(
            str(path) if path else None, outputs, self._voice(lang)("judge.file-head")
        )
        is_the_same = event.intake is self.event.intake and event.rules.name == self.event.rules.name
        saved = CheckedEvent.of(event, self if is_the_same else None)
        return replace(saved, saved_changes=list(map(_option_change, edits)))

    @checked
    def resolve(self, lang: Language = "en", *, for_publishing: bool = False) -> "Resolving[CheckedEvent]":
        """Starts settling the doubts. Each answer is saved at once if the event file is on disk.

        `for_publishing` also asks about the cards' names that the public page would leave out.
        """
        return self.resolving(Voice(lang), for_publishing=for_publishing)

    def resolving(self, voice: Voice, *, for_publishing: bool) -> "Resolving[CheckedEvent]":
        from deckcheck.events.review.resolving import Resolving

        if not self.event.file and self.options.rules and self.options.rules.is_on_disk:
            raise refuse("event.resolve-needs-file")
        self.event.require_unpacked()
        event = (
            self.event if self.event.file else self.event.saved(None, Options(), voice("judge.file-head"))[0]
        )
        return Resolving(event, self, CheckedEvent.of, voice, for_publishing=for_publishing)

    @checked
    def keep_names(self, path: str | Path) -> int:
        """Copies the event's aliases and confirmed names into a rules file for later events. Returns how many."""
        from deckcheck.events.output.keeping import require_no_page_above
        from deckcheck.events.review.answers import keep_names

        require_no_page_above(Path(path).parent)
        names = self.event.file.names if self.event.file else {}
        keep_names(names, self.event.game, File(str(path), may_be_new=True))
        return len(names.get("aliases", ())) + len(names.get("confirmed", ()))

    @checked
    def compare(self, player: str, deck: DeckSource) -> DeckCheck:
        """Compares a player's list with what was typed from their physical deck."""
        entry = self.player(player)
        if not entry.report or not entry.is_deck:
            raise refuse("judge.no-list", player=entry.label)
        with self.event.judge() as judge:
            found = read_deck(judge, deck)
        return DeckCheck(entry, found, changes(entry.report, found))

    @checked
    def sheet(self, player: str, *, out: str | Path | None = None, lang: Language | None = None) -> Published:
        """One player's check sheet. `out` is its file, or a folder for it."""
        from deckcheck.events.output.keeping import require_not_public, write_page
        from deckcheck.events.output.report import player_sheet
        from deckcheck.events.output.results import file_stem

        entry = self.player(player)
        if not entry.is_deck:
            raise refuse("judge.no-list", player=entry.label)
        page = player_sheet(entry, self._voice(lang))
        if not out:
            return Published(page.decode(), None, 1)
        path = Path(out)
        if path.suffix.lower() not in (".html", ".htm"):
            path /= f"sheet {file_stem(entry.label)}.html"
        require_not_public(path.parent)
        return Published(
            page.decode(), path, 1, kept=write_page(path, page, f"sheet {entry.label}", path.parent)
        )

    @checked
    def publish(
        self,
        folder: str | Path | None = None,
        *,
        standings: Source | None = None,
        names: bool = True,
        lang: Language | None = None,
    ) -> Published:
        """The public page, written as `index.html` if a folder is given."""
        from deckcheck.events.intake.standings import read_standings
        from deckcheck.events.output.keeping import PUBLIC_PAGE, require_not_private, write_page
        from deckcheck.events.output.publishing import PublicPage

        table = other_file(standings) if standings else self.options.standings
        page = PublicPage(
            self, read_standings(table) if table else None, with_names=names and not self.options.no_names
        )
        html, path, kept = page.render(self._voice(lang)), None, None
        if folder:
            private = self.event.private_paths
            require_not_private(Path(folder), private)
            path = Path(folder, PUBLIC_PAGE)
            # An earlier page may show what is now left out, so its copy goes among the private files.
            kept = write_page(
                path, html, f"decks of {self.name}", Path(private[0]).parent if private else Path()
            )
        withheld = list(page.withheld.values())
        return Published(
            html.decode(),
            path,
            len(page.entries),
            page.unmatched,
            page.name_columns,
            withheld,
            list(page.notes()),
            kept,
        )


def _option_change(edit: "Edit") -> Phrase:
    key = (
        "judge.option-set"
        if edit.old is None
        else "judge.option-gone"
        if edit.new is None
        else "judge.option-changed"
    )
    old, new = ("true" if each is True else each for each in (edit.old, edit.new))
    return say(key, option=edit.keys[-1], old=old, new=new)


@checked
def check_event(
    form: Source | Iterable[Source],
    *,
    name: str | None = None,
    game: str | None = None,
    rules: Source | None = None,
    ban: Iterable[str] = (),
    max_copies: Positive | None = None,
    strict: bool = False,
    roster: Source | None = None,
    deadline: str | datetime | None = None,
    date_order: str | None = None,
    timezone: str | None = None,
    player_column: Iterable[str] = (),
    list_column: Iterable[str] = (),
    time_column: str | None = None,
    email_column: str | None = None,
    card_column: str | None = None,
    out: str | Path | None = None,
    emails: bool = False,
    standings: Source | None = None,
    public_column: str | None = None,
    no_names: bool = False,
    lists: Source | None = None,
    progress: Progress | None = None,
    lang: Language | None = None,
    db: Db = None,
) -> CheckedEvent:
    """Checks any mix of forms' exports, folders, zips and single lists, with or without an event file.

    What is given here replaces what the event file says, but sources and bans add up. `lists` stands in for all
    the sources that the file names. With `out`, the outputs are written in `lang`.
    """
    given = dict(locals())
    if deadline == "":
        raise refuse("event.bad-deadline", text="")
    file, sources = _parted(list(map(other_file, [form] if isinstance(form, Source) else form)))
    if file and lists:
        file = replace(file, options=replace(file.options, lists=()))
    given |= {key: other_file(given[key]) for key in INPUTS if given[key]}
    given["lists"] = [*sources, *([other_file(lists)] if lists else [])]
    event = Event.open(Options.among(given), file, partial(opened, db))
    result = CheckedEvent.of(event, event.check(Meter(progress, len(event.intake.submissions)).step))
    return replace(result, written=result.write(out, lang)) if out else result


def _parted(files: Sequence[File]) -> tuple[EventFile | None, list[File]]:
    """The event file, if one is among them, and the sources of lists."""
    events, sources = [], []
    for file in files:
        is_a_pipe = os.path.exists(file.name) and not os.path.isfile(file.name) and not file.is_folder
        if file.content is None and (is_a_pipe or file.name == UNNAMED):  # which can be read only once
            with located(file.name):
                file = File(file.name, file.read(SHEET_LIMIT))
        if event := EventFile.read(file):
            events.append(event)
        elif packed := packed_event(file):
            events.append(packed[0] if file.is_folder else with_files(*packed))
        else:
            sources.append(file)
    if len({os.path.realpath(each.file.name) for each in events}) > 1:
        raise refuse("event.several-events", names=[each.file.name for each in events])
    return next(iter(events), None), sources
