"""Where the organizer's answers are kept: what is learnt for good in the rules file, and the rest with the event."""

from collections.abc import Mapping, Sequence
from typing import Any

from deckcheck.events.event_file import RULES_KEYS
from deckcheck.events.toml_text import Edit, TomlText, apply
from deckcheck.files import File
from deckcheck.legality import RulesFile, player_key
from deckcheck.legality.house import overlaid


class Answers:
    """Without an event file, the rulings go to the rules file too. A ban list takes nothing."""

    def __init__(self, options: RulesFile, file: File | None, event: TomlText | None) -> None:
        self._options = options
        self._rules = TomlText("", None) if options.ban_list else TomlText(options.text, file)
        self._for_good = event if event and options.ban_list else self._rules
        self._for_now = event or self._rules
        self._event = event
        self._learn_spellings()

    def _learn_spellings(self) -> None:
        tables = [each.values.get("rulings", {}) for each in (self._rules, self._for_now)]
        self._spellings: list[dict[str, str]] = [
            {player_key(name): name for name in table} for table in tables
        ]

    @property
    def texts(self) -> tuple[str, str | None]:
        """Of the rules file and of the event file."""
        rules = self._options.text if self._options.ban_list else self._rules.text
        return rules, self._event.text if self._event else None

    def require_writable(self) -> None:
        for each in (self._for_good, self._for_now):
            each.require_writable()

    def refresh(self) -> None:
        changed = [each for each in dict.fromkeys([self._rules, self._for_now]) if each.refresh()]
        if changed:
            self.whole()  # which refuses a file that is no longer sound
            self._learn_spellings()

    def learnt(self, key: str) -> Any:
        return self._for_good.values.get(key, {})

    def name_of(self, label: str) -> str:
        """The player as the file spells them."""
        return self._spellings[1].get(player_key(label), label)

    def saved_rulings(self, label: str) -> Mapping[str, object]:
        """Those in the file that new ones go to."""
        found: Mapping[str, object] = self._for_now.values.get("rulings", {}).get(self.name_of(label), {})
        return found

    def rulings(self, label: str) -> Mapping[str, object]:
        earlier = self._rules.values.get("rulings", {}).get(self._spellings[0].get(player_key(label)), {})
        return self.saved_rulings(label) or earlier

    def _of_event(self, keys: Sequence[str]) -> dict[str, object]:
        values = self._event.values if self._event else {}
        return {key: values[key] for key in keys if key in values}

    def whole(self) -> RulesFile:
        return self._options.with_text(self.texts[0], self._of_event(RULES_KEYS))

    def trial(self, edits: Sequence[Edit], labels: Sequence[str]) -> RulesFile:
        """The rules as the edits would make them for some players, so that an answer's cost does not grow."""
        own = {key: value for key, value in self._rules.values.items() if key != "rulings"}
        values = overlaid(own, self._of_event([key for key in RULES_KEYS if key != "rulings"]))
        values = {key: each.copy() if isinstance(each, dict | list) else each for key, each in values.items()}
        changed = {edit.keys[1] for edit in edits if edit.keys[0] == "rulings"}
        values["rulings"] = {
            name: dict(self.saved_rulings(name) if name in changed else self.rulings(name))
            for name in map(self.name_of, labels)
        }
        for edit in edits:
            apply(values, edit)
        return self._options.with_values(values)

    def change(self, edits: Sequence[Edit]) -> None:
        """If either file cannot be saved, neither has changed."""
        if self._for_good is self._for_now:
            self._for_good.change(edits)
            return
        lasting = [edit for edit in edits if edit.keys[0] != "rulings"]
        self._for_good.change(lasting)
        try:
            self._for_now.change([edit for edit in edits if edit.keys[0] == "rulings"])
        except BaseException:
            self._for_good.change([edit.reversed() for edit in reversed(lasting)])
            raise
