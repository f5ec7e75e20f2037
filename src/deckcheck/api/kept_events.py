"""An event whose files the program keeps itself, as the page does, and all that an organizer does to it."""

import json
from codecs import BOM_UTF8
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from deckcheck.api.common import Store, to_json
from deckcheck.api.judging import judge
from deckcheck.api.links import Terms, public_rules
from deckcheck.api.sampling import sample
from deckcheck.api.tournaments import CheckedEvent, Entry, Published
from deckcheck.decklist import Judge
from deckcheck.events.event import Event
from deckcheck.events.intake.columns import NO_COLUMN
from deckcheck.events.intake.sources import read_sources
from deckcheck.events.options import Options
from deckcheck.events.output.letters import letter
from deckcheck.events.packed import RESULTS
from deckcheck.events.review.answers import saved_answers
from deckcheck.events.workspace import Workspace, beside_others, unpacked, zipped
from deckcheck.files import File, csv_bytes
from deckcheck.messages import Voice
from deckcheck.model import InputError, Phrase, refuse, say
from deckcheck.text import parted_cards

_PASTED = "pasted-messages.csv"  # a form without times, in which a player's last row counts


class Taken(NamedTuple):
    notes: Sequence[Phrase]
    is_another: bool = False  # another event has opened in place of this one
    would_replace: bool = False  # nothing was taken, since another event opens only if the organizer agrees


class KeptEvent:
    """A change returns what the organizer should be told of it."""

    def __init__(self, store: Store, folder: Path, site_rules: str, voice: Voice) -> None:
        self._store = store
        self._voice = voice
        self._folder = Workspace(folder, site_rules, voice("judge.file-head"))
        self.known: CheckedEvent | None = None  # the results, until something changes

    @property
    def checked(self) -> CheckedEvent:
        if not self.known:
            if lacking := self._folder.lacking:
                raise refuse("web.files-lacking", names=lacking)
            if not self.options.lists:
                raise refuse("web.no-lists")
            self.known = CheckedEvent.of(
                Event.open(Options(), self._folder.file, lambda: nullcontext(self._store))
            )
        return self.known

    @property
    def options(self) -> Options:
        return self._folder.options

    @property
    def files(self) -> dict[str, bytes]:
        return self._folder.files

    @property
    def event_file(self) -> str:
        return file.text if (file := self._folder.file) else ""

    @property
    def names(self) -> Mapping[str, Any]:
        """The aliases and confirmed names."""
        return file.names if (file := self._folder.file) else {}

    @property
    def notes(self) -> list[Phrase]:
        """What it still waits for."""
        options, notes = self.options, []
        if self._folder.file and not options.lists:
            notes.append(say("web.no-lists"))
        if options.rules and options.rules.may_be_new and options.rules.name not in self.files:
            notes.append(say("web.names-file", name=options.rules.name))
        return notes

    # Its files

    def restore(self, files: Mapping[str, bytes]) -> None:
        self.known = None
        self._folder.restore(files)

    def take(self, files: Mapping[str, bytes], purpose: str, *, may_replace: bool) -> Taken:
        """Files add to the event, unless they cannot be read. Another event opens only if it `may_replace` this one."""
        folder, before = self._folder, self.files
        try:
            opened, brought = unpacked(files)
            if opened and folder.file and not may_replace:
                return Taken([], would_replace=True)
            was_sound, self.known = not opened and self._is_sound, None
            if opened:
                folder.open(opened)
            notes = self._put(brought, purpose)
            if was_sound and not any(folder.purpose_of(name) == "lists" for name in brought):
                self.known = self.checked  # which refuses rules or a roster that spoil the event
        except InputError as error:
            self.restore(before)
            raise InputError(*error.phrases, say("web.unchanged")) from None
        return Taken(notes, is_another=bool(opened))

    @property
    def _is_sound(self) -> bool:
        try:
            return self.checked is not None
        except InputError:
            return False

    def _put(self, files: Mapping[str, bytes], purpose: str) -> list[Phrase]:
        folder, by_option = self._folder, dict[str, dict[str, bytes]]()
        for name, data in files.items():
            by_option.setdefault(purpose or folder.purpose_of(name), {})[name] = data
        lists = by_option.pop("lists", {})
        for option, group in by_option.items():
            if len(group) > 1:
                raise refuse("web.one-at-a-time", names=list(group))
            folder.put(option, *group.popitem())
        return self._add_lists(lists) if lists else []

    def _add_lists(self, files: Mapping[str, bytes]) -> list[Phrase]:
        """They are read without the other settings, so that a fault in those cannot hide a wrong file."""
        folder, before = self._folder, self._folder.files
        files = dict(beside_others(name, data, before) for name, data in files.items())
        folder.stop_awaiting(files)
        folder.add_lists(files)
        new, options = [File(name) for name in files], folder.options
        earlier = [each for each in options.lists if each.name in before and each not in new]
        reader = Judge(self._store, None, options.game or None)
        columns = Options(player_column=options.player_column, list_column=options.list_column)
        try:
            in_force = read_sources(earlier, new, columns, reader).sources
        except InputError:
            in_force = (*earlier, *new)
            _require_lists(new, reader)
        folder.set(lists=tuple(each for each in options.lists if each in in_force or each.name not in before))
        replaced = [each.name for each in earlier if each not in in_force]
        return [say("web.replaced", names=replaced)] if replaced else []

    def paste(self, player: str, text: str) -> list[Phrase]:
        if not player.strip() or not text.strip():
            raise refuse("web.paste-both")
        self.known = None
        earlier = self.files.get(_PASTED) or csv_bytes([["Name", "Deck list"]])
        self._folder.add_lists({_PASTED: earlier + csv_bytes([[player, text]]).removeprefix(BOM_UTF8)})
        return [say("web.pasted", player=player)]

    def add_sample(self) -> list[Phrase]:
        self.known = None
        return self._add_lists({"sample-form.csv": sample("event-form").text.encode()})

    def drop(self, name: str) -> None:
        """Takes one of the event's files out."""
        purpose, self.known = self._folder.purpose_of(name), None
        rest = tuple(each for each in self.options.lists if each.name != name)
        self._folder.set(**{purpose: rest if purpose == "lists" else None})

    # Its settings and answers

    @property
    def settings(self) -> dict[str, Any]:
        """As a form shows them: an option that takes several values has them in one text."""
        written = file.event_table if (file := self._folder.file) else {}
        settings = {key: ", ".join(each) if isinstance(each, list) else each for key, each in written.items()}
        return settings | ({"public_column": NO_COLUMN} if self.options.no_names else {})

    def change_settings(self, settings: Mapping[str, Any]) -> None:
        is_listed = {name: empty == () for name, empty in vars(Options()).items()}
        values = {
            key: tuple(dict.fromkeys(parted_cards(each))) if is_listed[key] else each
            for key, each in settings.items()
        }
        if "public_column" in values:
            values["no_names"] = values["public_column"] == NO_COLUMN
            values["public_column"] = "" if values["no_names"] else values["public_column"]
        self.known = None
        self._folder.set(**values)

    @property
    def answers(self) -> list[str]:
        saved = saved_answers(file.answers) if (file := self._folder.file) else ()
        return list(dict.fromkeys(self._voice.word(each.phrase) for each in saved))

    def forget(self, answer: str) -> None:
        """One of `answers`."""
        self.known = None
        if file := self._folder.file:
            chosen = (each for each in saved_answers(file.answers) if self._voice.word(each.phrase) == answer)
            file.edited([edit for each in chosen for edit in each.removal])

    def decide(self, player: str, decision: Mapping[str, Any]) -> None:
        self.known = judge(self.checked, player, lang=self._voice.lang, **decision).event

    # What comes of it

    def publish(self) -> Published:
        if (standings := self.options.standings) and standings.name not in self.files:
            raise refuse("web.files-lacking", names=[standings.name])
        return self.checked.publish(lang=self._voice.lang)

    def names_file(self) -> str:
        """`names`, as a rules file for later events."""
        return tomlkit.dumps({"game": self.checked.rules.game.id, **self.names})

    def zipped(self) -> bytes:
        """Its own files and all its outputs."""
        event, lang = self.checked, self._voice.lang
        outputs = event.files(lang) | {
            "results.json": json.dumps(to_json(event, lang), ensure_ascii=False).encode()
        }
        return zipped(self.files | {RESULTS + name: data for name, data in outputs.items()})

    def terms_for_players(self) -> Terms:
        """The house rules and the names that the organizer confirmed, and nothing of any list."""
        options = self.options
        terms = Terms(
            game=self.checked.rules.game.id if options.lists else options.game,
            rules=public_rules(options.rules.text()) if options.rules else "",
            name=options.name,
            ban=options.ban,
            max_copies=options.max_copies,
            strict=options.strict,
            names=tomlkit.dumps(self.names),
        )
        reader = terms.judge(self._store)  # which refuses a ban that fits no card
        if reader.rules.changes_anything and not reader.game:
            raise refuse("web.link-needs-game")
        return terms


def message_to(entry: Entry, event: CheckedEvent, lang: str) -> str:
    voice = Voice(lang)
    return (
        ""
        if entry.verdict == "dropped"
        else letter(entry, voice("deck.rules", rules=event.rules.description), voice)
    )


def _require_lists(files: Sequence[File], reader: Judge) -> None:
    """A form whose columns are unclear may be added, since the settings can name them."""
    try:
        read_sources((), files, Options(), reader)
    except InputError as error:
        if error.code != "which-column":
            raise
