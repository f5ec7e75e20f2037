"""What the page's Event side asks for."""

import base64
import json
from codecs import BOM_UTF8
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import tomlkit

from deckcheck.api.common import Store
from deckcheck.api.judging import judge
from deckcheck.api.sampling import sample
from deckcheck.api.tournaments import CheckedEvent
from deckcheck.decklist import Judge
from deckcheck.events.event import Event
from deckcheck.events.intake.columns import NO_COLUMN
from deckcheck.events.intake.sources import read_sources
from deckcheck.events.judging.decisions import SET_VERDICTS
from deckcheck.events.options import Options
from deckcheck.events.packed import RESULTS
from deckcheck.events.review.resolving import Resolving
from deckcheck.files import File, csv_bytes
from deckcheck.messages import Voice
from deckcheck.model import InputError, Phrase, refuse, say
from deckcheck.text import parted_cards
from deckcheck.web.blocks import View
from deckcheck.web.event_folder import EventFolder, beside_others, unpacked, zipped
from deckcheck.web.event_views import player_view, question_view, saved_answers
from deckcheck.web.links import Terms, fragment_of, public_rules, qr_code

_PASTED = "pasted-messages.csv"  # a form without times, in which a player's last row counts


def _decoded(files: Mapping[str, str]) -> dict[str, bytes]:
    return {name: base64.b64decode(data) for name, data in files.items()}


def _require_lists(files: Sequence[File], reader: Judge) -> None:
    """A form whose columns are unclear may be added, since the settings can name them."""
    try:
        read_sources((), files, Options(), reader)
    except InputError as error:
        if error.code != "which-column":
            raise


class EventDesk:
    """Files come and go in base 64. Each change answers with the whole view, which holds the files to keep."""

    def __init__(self, store: Store, folder: Path, site_rules: str, voice: Voice) -> None:
        self._store = store
        self._voice = voice
        self._folder = EventFolder(folder, site_rules, voice("judge.file-head"))
        self._checked: CheckedEvent | None = None
        self._dialogue: Resolving[CheckedEvent] | None = None
        self._is_for_publishing = False

    def _event(self) -> CheckedEvent:
        if not self._checked:
            if lacking := self._folder.lacking:
                raise refuse("web.files-lacking", names=lacking)
            if not self._folder.options.lists:
                raise refuse("web.no-lists")
            event = Event.open(Options(), self._folder.file, lambda: nullcontext(self._store))
            self._checked, self._dialogue = CheckedEvent.of(event), None
        return self._checked

    def _changed(self, *notes: Phrase) -> View:
        self._checked = None
        return self.view(notes)

    def restore(self, files: Mapping[str, str]) -> View:
        self._folder.restore(_decoded(files))
        return self._changed()

    def take(self, files: Mapping[str, str], purpose: str = "", may_replace: bool = False) -> View:
        """Files add to the event, unless they cannot be read. Another event opens only if it `may_replace` this one."""
        folder = self._folder
        try:
            opened, brought = unpacked(_decoded(files))
        except InputError as error:
            raise InputError(*error.phrases, say("web.unchanged")) from None
        if opened and folder.file and not may_replace:
            return self.view() | {"wouldReplace": True}
        before, was_sound = folder.files, not opened and self.view()["event"] is not None
        self._checked = None
        try:
            if opened:
                folder.open(opened)
            notes = self._put(brought, purpose)
            if was_sound and not any(folder.purpose_of(name) == "lists" for name in brought):
                self._event()
        except InputError as error:
            folder.restore(before)
            raise InputError(*error.phrases, say("web.unchanged")) from None
        return self.view(notes) | ({"isAnother": True} if opened else {})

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
            _require_lists(
                new,
                reader,
            )
        folder.set(lists=tuple(each for each in options.lists if each in in_force or each.name not in before))
        replaced = [each.name for each in earlier if each not in in_force]
        return [say("web.replaced", names=replaced)] if replaced else []

    def paste(self, player: str, text: str) -> View:
        if not player.strip() or not text.strip():
            raise refuse("web.paste-both")
        earlier = self._folder.files.get(_PASTED) or csv_bytes([["Name", "Deck list"]])
        self._folder.add_lists({_PASTED: earlier + csv_bytes([[player, text]]).removeprefix(BOM_UTF8)})
        return self._changed(say("web.pasted", player=player))

    def drop(self, name: str) -> View:
        """Takes one of the event's files out."""
        options, purpose = self._folder.options, self._folder.purpose_of(name)
        rest = tuple(each for each in options.lists if each.name != name)
        self._folder.set(**{purpose: rest if purpose == "lists" else None})
        return self._changed()

    def forget(self, answer: str) -> View:
        if file := self._folder.file:
            chosen = (each for each in saved_answers(file.answers) if self._voice.word(each.phrase) == answer)
            file.edited([edit for each in chosen for edit in each.removal])
        return self._changed()

    def sample(self) -> View:
        return self._changed(*self._add_lists({"sample-form.csv": sample("event-form").text.encode()}))

    def set(self, options: Mapping[str, Any]) -> View:
        """An option that takes several values has them in one text."""
        is_listed = {name: empty == () for name, empty in vars(Options()).items()}
        values = {
            key: tuple(dict.fromkeys(parted_cards(each))) if is_listed[key] else each
            for key, each in options.items()
        }
        if "public_column" in values:
            values["no_names"] = values["public_column"] == NO_COLUMN
            values["public_column"] = "" if values["no_names"] else values["public_column"]
        self._folder.set(**values)
        return self._changed()

    def view(self, notes: Sequence[Phrase] = ()) -> View:
        voice, file, options, files = self._voice, self._folder.file, self._folder.options, self._folder.files
        written = file.event_table if file else {}
        settings = {key: ", ".join(each) if isinstance(each, list) else each for key, each in written.items()}
        if options.no_names:
            settings["public_column"] = NO_COLUMN
        if file and not options.lists:
            notes = [*notes, say("web.no-lists")]
        if options.rules and options.rules.may_be_new and options.rules.name not in files:
            notes = [*notes, say("web.names-file", name=options.rules.name)]
        view: View = {
            "files": {name: base64.b64encode(data).decode() for name, data in files.items()},
            "options": settings,
            "source": [each.name for each in options.files],
            "notes": list(map(voice.word, notes)),
            "faults": [],
            "event": None,
        }
        try:
            return view | {"event": self._overview(self._event())} if options.lists else view
        except InputError as error:
            return view | {"faults": list(map(voice.word, error.phrases))}

    def _overview(self, event: CheckedEvent) -> View:
        voice, file = self._voice, event.event.file
        assert file
        dialogue = self._dialogue = self._dialogue or event.resolving(
            voice, for_publishing=self._is_for_publishing
        )
        entries = [
            {
                "label": e.label,
                "verdict": e.verdict,
                "word": voice(f"deck.{e.verdict}"),
                "tags": voice.word(e.tags),
            }
            for e in event.problems_first
        ]
        return {
            "preamble": list(map(voice.word, event.preamble)),
            "totals": [[verdict, voice(f"deck.{verdict}"), n] for verdict, n in event.counts.items() if n],
            "verdicts": [[verdict, voice(f"deck.{verdict}")] for verdict in SET_VERDICTS],
            "entries": entries,
            "question": question_view(dialogue),
            "outcome": dialogue.outcome,
            "answers": list(dict.fromkeys(voice.word(each.phrase) for each in saved_answers(file.answers))),
            "canUndo": dialogue.can_undo,
            "hasNames": bool(file.names),
            "headers": list(
                dict.fromkeys(filter(None, (header for form in event.forms for header in form.headers)))
            ),
            "withheld": len(event.unvouched_names),
        }

    def reply(self, how: str, to: View | None, **args: Any) -> View:
        """A reply counts only for the question that it was given `to`."""
        dialogue = self._dialogue
        if not dialogue or question_view(dialogue) != to:
            return self.view()
        if how == "everyone":
            dialogue.for_everyone = not dialogue.for_everyone
        elif how in ("take", "accept", "choose", "answer", "ignore", "skip", "split", "undo"):
            getattr(dialogue, how)(**args)
        self._checked = dialogue.results
        return self.view()

    def ask_about_names(self) -> View:
        """About those that the public page would leave out."""
        self._is_for_publishing, self._dialogue = True, None
        return self.view()

    def player(self, label: str) -> View:
        event = self._event()
        return player_view(event, event.player(label), self._voice)

    def decide(self, label: str, decision: Mapping[str, Any]) -> View:
        judged = judge(self._event(), label, lang=self._voice.lang, **decision)
        self._checked, self._dialogue = judged.event, None
        return self.view()

    def sheets(self, label: str = "") -> str:
        event, lang = self._event(), self._voice.lang
        return event.sheet(label, lang=lang).html if label else event.files(lang)["report.html"].decode()

    def public_page(self) -> View:
        standings = self._folder.options.standings
        if standings and standings.name not in self._folder.files:
            raise refuse("web.files-lacking", names=[standings.name])
        page = self._event().publish(lang=self._voice.lang)
        return {"html": page.html, "notes": list(map(self._voice.word, page.notes))}

    def event_file(self) -> str:
        return file.text if (file := self._folder.file) else ""

    def names_file(self) -> str:
        """The aliases and confirmed names, as a rules file for later events."""
        file = self._folder.file
        return tomlkit.dumps({"game": self._event().rules.game.id, **(file.names if file else {})})

    def everything(self) -> str:
        event, voice = self._event(), Voice(self._voice.lang)
        outputs = event.files(voice.lang) | {
            "results.json": json.dumps(event.to_json(voice), ensure_ascii=False).encode()
        }
        files = self._folder.files | {RESULTS + name: data for name, data in outputs.items()}
        return base64.b64encode(zipped(files)).decode()

    def link(self, page: str) -> View:
        """For players. It carries the house rules and the names that the organizer confirmed, and nothing of any list."""
        file, options = self._folder.file, self._folder.options
        terms = Terms(
            game=self._event().rules.game.id if options.lists else options.game,
            rules=public_rules(options.rules.text()) if options.rules else "",
            name=options.name,
            ban=options.ban,
            max_copies=options.max_copies,
            strict=options.strict,
            names=tomlkit.dumps(file.names) if file else "",
        )
        reader = terms.judge(self._store)  # which refuses a ban that fits no card
        if reader.rules.changes_anything and not reader.game:
            raise refuse("web.link-needs-game")
        address = f"{page}#d={fragment_of('', terms)}"
        return {"address": address, "qr": qr_code(address)}
