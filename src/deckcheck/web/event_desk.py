"""What the page's Event side asks for."""

import base64
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from deckcheck.api.common import Store
from deckcheck.api.judging import judge
from deckcheck.api.sampling import sample
from deckcheck.api.tournaments import CheckedEvent, check_event, resolving
from deckcheck.decklist import Report
from deckcheck.events.decisions import SET_VERDICTS
from deckcheck.events.letters import letter
from deckcheck.events.resolving import Resolving
from deckcheck.legality.house import NAMES_FILE
from deckcheck.messages import Voice
from deckcheck.model import InputError, refuse, say
from deckcheck.text import parted_cards
from deckcheck.web.blocks import View, marked_lines
from deckcheck.web.event_folder import EVENT_FILE, EventFolder, as_files, event_file_among, zipped
from deckcheck.web.links import Terms, fragment_of, public_rules, qr_code

_LISTED_OPTIONS = ("ban", "player_column", "list_column")


def _decoded(files: Mapping[str, str]) -> dict[str, bytes]:
    return {name: base64.b64decode(data) for name, data in files.items()}


class EventDesk:
    """Files come and go in base 64. Each change answers with the whole view, which holds the files to keep."""

    def __init__(self, store: Store, folder: Path, site_rules: str, voice: Voice) -> None:
        self._store = store
        self._voice = voice
        self._folder = EventFolder(folder, site_rules, voice("judge.file-head"))
        self._checked: CheckedEvent | None = None
        self._dialogue: Resolving[CheckedEvent] | None = None

    def _event(self) -> CheckedEvent:
        if not self._checked:
            if lacking := self._folder.lacking:
                raise refuse("web.files-lacking", names=lacking)
            if "lists" not in self._folder.options:
                raise refuse("web.no-lists")
            self._checked, self._dialogue = check_event(Path(self._folder.path.name), db=self._store), None
        return self._checked

    def _changed(self) -> View:
        self._checked = None
        return self.view()

    def restore(self, files: Mapping[str, str]) -> View:
        self._folder.restore(_decoded(files))
        return self._changed()

    def take(self, files: Mapping[str, str], purpose: str = "", may_replace: bool = False) -> View:
        """A file that would spoil a sound event is refused. Another event is opened only if it `may_replace` this one."""
        folder, brought = self._folder, as_files(_decoded(files))
        if not may_replace and event_file_among(brought) and folder.has_work:
            return self.view() | {"wouldReplace": True}
        before, was_sound = folder.files, self.view()["event"] is not None
        self._checked = None
        try:
            folder.take(brought, purpose)
            if was_sound and not folder.lacking:
                self._event()
        except InputError as error:
            folder.restore(before)
            raise InputError(*error.phrases, say("web.unchanged")) from None
        return self.view()

    def drop(self, key: str) -> View:
        self._folder.drop(key)
        return self._changed()

    def forget(self, answer: str) -> View:
        for each in self._folder.answers():
            if self._voice.word(each.phrase) == answer:
                each.forget()
        return self._changed()

    def sample(self) -> View:
        self._folder.take({"sample-form.csv": sample("event-form").text.encode()}, "lists")
        return self._changed()

    def set(self, options: Mapping[str, Any]) -> View:
        values = {
            key: parted_cards(each) if key in _LISTED_OPTIONS else each for key, each in options.items()
        }
        self._folder.set(values)
        return self._changed()

    def view(self) -> View:
        voice, options = self._voice, self._folder.options
        view: View = {
            "files": {name: base64.b64encode(data).decode() for name, data in self._folder.files.items()},
            "options": {
                key: ", ".join(each) if isinstance(each, list) else each for key, each in options.items()
            },
            "source": [
                name for name in self._folder.files if name != EVENT_FILE and not name.endswith(NAMES_FILE)
            ],
            "hasRules": not str(options.get("rules", NAMES_FILE)).endswith(NAMES_FILE),
            "notes": [],
            "faults": [],
            "event": None,
        }
        if options and "lists" not in options:
            return view | {"notes": [voice("web.no-lists")]}
        if name := self._folder.absent_names_file:
            view["notes"] = [voice("web.names-file", name=name)]
        try:
            event = self._event() if options else None
        except InputError as error:
            return view | {"faults": list(map(voice.word, error.phrases))}
        return view | {"event": event and self._overview(event)}

    def _overview(self, event: CheckedEvent) -> View:
        voice = self._voice
        self._dialogue = self._dialogue or resolving(event, voice)
        return {
            "preamble": list(map(voice.word, event.preamble)),
            "totals": [[verdict, voice(f"deck.{verdict}"), n] for verdict, n in event.counts.items() if n],
            "verdicts": [[verdict, voice(f"deck.{verdict}")] for verdict in SET_VERDICTS],
            "entries": [
                {
                    "label": e.label,
                    "verdict": e.verdict,
                    "word": voice(f"deck.{e.verdict}"),
                    "tags": voice.word(e.tags),
                }
                for e in event.problems_first
            ],
            "question": self._question(self._dialogue),
            "outcome": self._dialogue.outcome,
            "answers": list(dict.fromkeys(voice.word(each.phrase) for each in self._folder.answers())),
            "canUndo": self._dialogue.place[0] > 1,
        }

    def _question(self, dialogue: Resolving[CheckedEvent]) -> View | None:
        if not dialogue.question:
            return None
        (number, known), names, proposed = dialogue.place, dialogue.names, dialogue.proposal
        lines = [
            {"number": each.number, "text": each.text, "reading": "", "mark": "doubt" * each.is_marked}
            for each in ([] if names else dialogue.lines)
        ]
        return {
            "place": f"{number} / {known}",
            "text": dialogue.question,
            "player": "" if names else dialogue.player,
            "lines": lines,
            "others": [] if names else dialogue.quotes[1:6],
            "names": names,
            "proposal": proposed or "",
            "choices": [] if proposed and len(dialogue.choices) == 1 else dialogue.choices,
            "example": dialogue.example,
        }

    def reply(
        self, how: str, to: View | None, choice: int = 0, text: str = "", but: Sequence[int] = ()
    ) -> View:
        """A reply counts only for the question that it was given `to`."""
        dialogue = self._dialogue
        if not dialogue or self._question(dialogue) != to:
            return self.view()
        match how:
            case "accept":
                dialogue.accept(but)
            case "choose":
                dialogue.choose(choice)
            case "answer":
                dialogue.answer(text)
            case _:
                {
                    "ignore": dialogue.ignore,
                    "skip": dialogue.skip,
                    "split": dialogue.split,
                    "undo": dialogue.undo,
                }[how]()
        self._checked = dialogue.results
        return self.view()

    def player(self, label: str) -> View:
        event, voice = self._event(), self._voice
        entry = event.player(label)
        report, rules = entry.report, voice("deck.rules", rules=event.rules.description)
        return {
            "facts": [
                entry.time,
                voice("event.receipt-sum", n=report.size, hash=entry.hash) if report and entry.hash else "",
            ],
            "problems": [
                {
                    "severity": each.severity,
                    "where": voice("event.lines", lines=each.lines[:12]) if each.lines else "",
                    "text": voice.word(each.phrase),
                }
                for each in entry.notable[:50]
            ],
            "notes": list(map(voice.word, entry.notes)),
            "lines": marked_lines(report, voice) if report else [],
            "text": _typed(report, voice) if report else "",
            "message": "" if entry.verdict == "dropped" else letter(entry, rules, Voice(voice.lang)),
            "isDeck": entry.is_deck,
            "isLate": any(flag.code in ("late", "late-resubmission") for flag in entry.flags),
            "hasSent": bool(entry.submissions),
            "hasDecisions": bool(entry.decisions or entry.lapsed),
        }

    def decide(self, label: str, decision: Mapping[str, Any]) -> View:
        self._checked, self._dialogue = (
            judge(self._event(), label, lang=self._voice.lang, **decision).event,
            None,
        )
        return self.view()

    def sheets(self, label: str = "") -> str:
        event, lang = self._event(), self._voice.lang
        return event.sheet(label, lang=lang).html if label else event.files(lang)["report.html"].decode()

    def public_page(self, names: bool) -> str:
        return self._event().publish(names=names, lang=self._voice.lang).html

    def event_file(self) -> str:
        return self._folder.event_file_alone()

    def everything(self) -> str:
        event, voice = self._event(), Voice(self._voice.lang)
        outputs = event.files(voice.lang) | {
            "results.json": json.dumps(event.to_json(voice), ensure_ascii=False).encode()
        }
        files = self._folder.files | {f"results/{name}": data for name, data in outputs.items()}
        return base64.b64encode(zipped(files)).decode()

    def link(self, page: str) -> View:
        """For players. It carries the house rules, and nothing about anyone's list."""
        options = self._folder.options
        values = {
            key: options[key] for key in ("game", "name", "ban", "max_copies", "strict") if key in options
        }
        if "lists" in options:
            values["game"] = self._event().rules.game.id
        terms = Terms.of(values | {"rules": public_rules(self._folder.rules_text)})
        judge = terms.judge(self._store)  # which refuses a ban that fits no card
        if judge.rules.changes_anything and not judge.game:
            raise refuse("web.link-needs-game")
        address = f"{page}#d={fragment_of('', terms)}"
        return {"address": address, "qr": qr_code(address)}


def _typed(report: Report, voice: Voice) -> str:
    """The list for the judge to edit. A card from the form's own box is one of its lines."""
    lines = {line.number: line.typed for line in report.lines}
    for line in report.lines:
        if line.is_own_box and report.game.set_aside:
            kind = report.game.label(report.game.set_aside[0])
            lines[line.number] = f"{voice.word(kind)}: {line.typed.partition(': ')[2]}"
    return "\n".join(lines.values())
