"""What the page's Event side asks for."""

import base64
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from deckcheck import CheckedEvent, Resolving
from deckcheck.api.common import Store
from deckcheck.api.judging import SET_VERDICTS
from deckcheck.api.kept_events import KeptEvent
from deckcheck.api.links import fragment_of
from deckcheck.messages import Voice
from deckcheck.model import InputError, Phrase
from deckcheck.web.blocks import View
from deckcheck.web.event_views import player_view, qr_code, question_view

_REPLIES = ("take", "accept", "choose", "answer", "ignore", "skip", "split", "undo")


def _decoded(files: Mapping[str, str]) -> dict[str, bytes]:
    return {name: base64.b64decode(data) for name, data in files.items()}


class EventDesk:
    """Files come and go in base 64. Each change answers with the whole view, which holds the files to keep."""

    def __init__(self, store: Store, folder: Path, site_rules: str, voice: Voice) -> None:
        self._voice = voice
        self._event = KeptEvent(store, folder, site_rules, voice)
        self._dialogue: Resolving[CheckedEvent] | None = None
        self._is_for_publishing = False

    def _changed(self, notes: Sequence[Phrase] = ()) -> View:
        self._dialogue = None
        return self.view(notes)

    def restore(self, files: Mapping[str, str]) -> View:
        self._event.restore(_decoded(files))
        return self._changed()

    def take(self, files: Mapping[str, str], purpose: str = "", may_replace: bool = False) -> View:
        taken = self._event.take(_decoded(files), purpose, may_replace=may_replace)
        if taken.would_replace:
            return self.view() | {"wouldReplace": True}
        return self._changed(taken.notes) | ({"isAnother": True} if taken.is_another else {})

    def paste(self, player: str, text: str) -> View:
        return self._changed(self._event.paste(player, text))

    def drop(self, name: str) -> View:
        self._event.drop(name)
        return self._changed()

    def forget(self, answer: str) -> View:
        self._event.forget(answer)
        return self._changed()

    def sample(self) -> View:
        return self._changed(self._event.add_sample())

    def set(self, options: Mapping[str, Any]) -> View:
        self._event.change_settings(options)
        return self._changed()

    def decide(self, label: str, decision: Mapping[str, Any]) -> View:
        self._event.decide(label, decision)
        return self._changed()

    def ask_about_names(self) -> View:
        """About those that the public page would leave out."""
        self._is_for_publishing = True
        return self._changed()

    def view(self, notes: Sequence[Phrase] = ()) -> View:
        voice, event = self._voice, self._event
        view: View = {
            "files": {name: base64.b64encode(data).decode() for name, data in event.files.items()},
            "options": event.settings,
            "source": [each.name for each in event.options.files],
            "notes": list(map(voice.word, (*notes, *event.notes))),
            "faults": [],
            "event": None,
        }
        try:
            return view | {"event": self._overview(event.checked)} if event.options.lists else view
        except InputError as error:
            return view | {"faults": list(map(voice.word, error.phrases))}

    def _overview(self, event: CheckedEvent) -> View:
        voice = self._voice
        if not self._dialogue:
            self._dialogue = event.resolving(voice, for_publishing=self._is_for_publishing)
        entries = [
            {
                "label": each.label,
                "verdict": each.verdict,
                "word": voice(f"deck.{each.verdict}"),
                "tags": voice.word(each.tags),
            }
            for each in event.problems_first
        ]
        headers = dict.fromkeys(header for form in event.forms for header in form.headers if header)
        return {
            "preamble": list(map(voice.word, event.preamble)),
            "totals": [[verdict, voice(f"deck.{verdict}"), n] for verdict, n in event.counts.items() if n],
            "verdicts": [[verdict, voice(f"deck.{verdict}")] for verdict in SET_VERDICTS],
            "entries": entries,
            "question": question_view(self._dialogue),
            "outcome": self._dialogue.outcome,
            "answers": self._event.answers,
            "canUndo": self._dialogue.can_undo,
            "hasNames": bool(self._event.names),
            "headers": list(headers),
            "withheld": len(event.unvouched_names),
        }

    def reply(self, how: str, to: View | None, **args: Any) -> View:
        """A reply counts only for the question that it was given `to`."""
        dialogue = self._dialogue
        if not dialogue or question_view(dialogue) != to:
            return self.view()
        if how == "everyone":
            dialogue.for_everyone = not dialogue.for_everyone
        elif how in _REPLIES:
            getattr(dialogue, how)(**args)
        self._event.known = dialogue.results
        return self.view()

    def player(self, label: str) -> View:
        event = self._event.checked
        return player_view(event, event.player(label), self._voice)

    def sheets(self, label: str = "") -> str:
        event, lang = self._event.checked, self._voice.lang
        return event.sheet(label, lang=lang).html if label else event.files(lang)["report.html"].decode()

    def public_page(self) -> View:
        page = self._event.publish()
        return {"html": page.html, "notes": list(map(self._voice.word, page.notes))}

    def event_file(self) -> str:
        return self._event.event_file

    def names_file(self) -> str:
        return self._event.names_file()

    def everything(self) -> str:
        return base64.b64encode(self._event.zipped()).decode()

    def link(self, page: str) -> View:
        address = f"{page}#d={fragment_of('', self._event.terms_for_players())}"
        return {"address": address, "qr": qr_code(address)}
