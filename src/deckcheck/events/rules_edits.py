"""A rules file that answers are written into, while its owner may be editing it too."""

import tomllib
from collections.abc import Mapping, MutableMapping, Sequence
from typing import Any, NamedTuple

import tomlkit

from deckcheck.files import DECK_LIMIT, File
from deckcheck.legality import RulesFile, player_key
from deckcheck.legality.toml_reader import plain_toml
from deckcheck.model import located


class Edit(NamedTuple):
    """One value's change, where None is no value. A tuple holds the items that join or leave a list."""

    keys: tuple[str, ...]
    old: Any
    new: Any

    def reversed(self) -> "Edit":
        return Edit(self.keys, self.new, self.old)


class RulesText:
    """The text, kept parsed between answers. A file on disk is read again before each, and saved after it."""

    def __init__(self, rules: RulesFile, file: File | None) -> None:
        self._options = rules
        self._file = file if file and file.is_on_disk else None
        self._saved: bytes | str | None = None  # as the file was last seen
        self._take(rules.text)

    def _take(self, text: str) -> None:
        self._spellings = {key: each.player for key, each in self._options.with_text(text).rulings.items()}
        self.text = text
        self.values: dict[str, Any] = tomllib.loads(plain_toml(text))
        self._document = tomlkit.parse(plain_toml(text))

    def require_writable(self) -> None:
        if self._file:
            self._file.require_writable(replace=True)

    def refresh(self) -> None:
        if self._file:
            with located(self._file.name):
                content = self._file.read(DECK_LIMIT)
                text = self.text if content == self._saved else self._file.decoded(content)
            if text != self.text:
                self._take(text)
            self._saved = content

    def whole(self) -> RulesFile:
        return self._options.with_text(self.text)

    def name_of(self, label: str) -> str:
        """The player as the file spells them."""
        return self._spellings.get(player_key(label), label)

    def trial(self, edits: Sequence[Edit], label: str) -> RulesFile:
        """The rules as the edits would make them for one player, so that an answer's cost does not grow."""
        rulings, name = self.values.get("rulings", {}), self.name_of(label)
        values = {key: _copied(value) for key, value in self.values.items() if key != "rulings"}
        values["rulings"] = {name: dict(rulings.get(name, {}))}
        for edit in edits:
            _apply(values, edit)
        return self._options.with_values(values)

    def change(self, edits: Sequence[Edit]) -> None:
        """If it cannot be saved, nothing has changed."""
        if not edits:
            return
        before = self.text
        for edit in edits:
            _apply(self.values, edit)
            _apply(self._document, edit)
        self.text = tomlkit.dumps(self._document)
        if self._file and self._saved is not None:
            try:
                self._saved = self._file.rewrite(self.text, self._saved)
            except BaseException:
                self._take(before)
                raise


def _copied(value: object) -> object:
    return value.copy() if isinstance(value, dict | list) else value


def _apply(table: MutableMapping[str, Any], edit: Edit) -> None:
    """A value that someone else has changed since is theirs, and stays. A table that becomes empty goes."""
    key, *deeper = edit.keys
    if deeper:
        if key not in table:
            is_text = type(table) is not dict
            table[key] = tomlkit.table(is_super_table=len(deeper) > 1) if is_text else {}
        _apply(table[key], edit._replace(keys=tuple(deeper)))
    elif isinstance(edit.new or edit.old, tuple):
        names = table.setdefault(key, [])
        names.extend(edit.new or ())
        for name in set(edit.old or ()) & set(names):
            names.remove(name)
    elif table.get(key) == edit.old and edit.new is not None:
        table[key] = edit.new
    elif table.get(key) == edit.old:
        table.pop(key, None)
    if isinstance(left := table.get(key), Mapping | list) and not left and edit.new is None:
        del table[key]
