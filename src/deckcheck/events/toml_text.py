"""A TOML file that is written into while its owner may be editing it too."""

import json
import tomllib
from collections.abc import Mapping, MutableMapping, Sequence
from typing import Any, NamedTuple

import tomlkit

from deckcheck.files import DECK_LIMIT, File, too_large
from deckcheck.legality.toml_reader import Section, plain_toml
from deckcheck.model import located

# These hold a table for each player. Writing them all out anew for each answer would make the time grow as a square.
_BY_PLAYER = "rulings"
_OPTIONS = "event"  # the table that makes a file an event file, even while it is empty


class Edit(NamedTuple):
    """One value's change, where None is no value. A tuple holds the items that join or leave a list."""

    keys: tuple[str, ...]
    old: Any
    new: Any

    def reversed(self) -> "Edit":
        return Edit(self.keys, self.new, self.old)


class TomlText:
    """The text, kept parsed between changes. A file on disk is read again before each, and saved after it."""

    def __init__(self, text: str, file: File | None) -> None:
        self._file = file if file and file.is_on_disk else None
        self._saved: bytes | str | None = None  # as the file was last seen
        self._take(text)

    def _take(self, text: str) -> None:
        with located(self._file.name if self._file else ""):
            self.values: dict[str, Any] = dict(Section.parse(text).values)
        self.text = self._head = text
        self._document: tomlkit.TOMLDocument | None = None  # of the head, once that is changed
        self._added: dict[str, str] = {}  # by player, the text of a table that stands after the head
        self._can_add = _is_toml(plain_toml(text) + f'[{_BY_PLAYER}."\\u0000"]')

    def require_writable(self) -> None:
        if self._file:
            self._file.require_writable(replace=True)

    def refresh(self) -> bool:
        """Whether someone else has changed the file."""
        if not self._file:
            return False
        with located(self._file.name):
            content = self._file.read(DECK_LIMIT)
            text = self.text if content == self._saved else self._file.decoded(content)
        if is_changed := text != self.text:
            self._take(text)
        self._saved = content
        return is_changed

    def change(self, edits: Sequence[Edit]) -> None:
        """If it cannot be saved, nothing has changed."""
        if not edits:
            return
        before, head_edits = self.text, []
        for edit in edits:
            is_added = self._is_added(edit)
            apply(self.values, edit)
            if is_added:
                player = edit.keys[1]
                self._added[player] = _table(player, self.values.get(_BY_PLAYER, {}).get(player, {}))
            else:
                head_edits.append(edit)
        if head_edits:
            self._document = self._document or tomlkit.parse(plain_toml(self._head))
            for edit in head_edits:
                apply(self._document, edit)
            self._head = tomlkit.dumps(self._document)
        self.text = self._head + "".join(self._added.values())
        try:
            if len(self.text.encode(errors="replace")) > DECK_LIMIT:
                raise too_large(DECK_LIMIT)
            if self._file and self._saved is not None:
                self._saved = self._file.rewrite(self.text, self._saved)
        except BaseException:
            self._take(before)
            raise

    def _is_added(self, edit: Edit) -> bool:
        if edit.keys[0] != _BY_PLAYER or not self._can_add:
            return False
        return edit.keys[1] in self._added or edit.keys[1] not in self.values.get(_BY_PLAYER, {})


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except ValueError:
        return False
    return True


def _quoted(value: object) -> str:
    """A text, or a list of them, is the same in JSON and in TOML, but for one control code."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _table(player: str, values: Mapping[str, object]) -> str:
    rows = [
        f"{key if key.isascii() and key.isidentifier() else _quoted(key)} = {_quoted(value)}\n"
        for key, value in values.items()
    ]
    return f"\n[{_BY_PLAYER}.{_quoted(player)}]\n{''.join(rows)}" if rows else ""


def apply(table: MutableMapping[str, Any], edit: Edit) -> None:
    """A value that someone else has changed since is theirs, and stays. A table that becomes empty goes."""
    key, *deeper = edit.keys
    if deeper:
        if key not in table:
            is_text = type(table) is not dict
            has_tables = len(deeper) > 1 or isinstance(edit.new, dict)
            table[key] = tomlkit.table(is_super_table=has_tables) if is_text else {}
        apply(table[key], edit._replace(keys=tuple(deeper)))
    elif isinstance(edit.new or edit.old, tuple):
        names = table.setdefault(key, [])
        names.extend(edit.new or ())
        for name in set(edit.old or ()) & set(names):
            names.remove(name)
    elif table.get(key) == edit.old and edit.new is not None:
        table[key] = edit.new
    elif table.get(key) == edit.old:
        table.pop(key, None)
    is_empty = isinstance(left := table.get(key), Mapping | list) and not left
    if is_empty and edit.new is None and key != _OPTIONS:
        del table[key]
