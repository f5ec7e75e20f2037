"""The files of the page's event. They lie in a folder just as the command line would have them."""

import io
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from deckcheck.events.event_file import RULES_KEYS, EventFile, event_text
from deckcheck.events.toml_text import Edit, TomlText
from deckcheck.files import SHEET_LIMIT, File, is_zip
from deckcheck.files.archives import open_zip
from deckcheck.legality.house import NAMES_FILE, overlaid
from deckcheck.legality.lflist import is_lflist
from deckcheck.legality.toml_reader import Section
from deckcheck.model import refuse

EVENT_FILE = "cup.toml"
_PATHS = ("lists", "rules", "roster")


def _base_name(path: object) -> str:
    return (
        re.sub(r"[\0-\x1f]", "_", re.split(r"[/\\]", str(path).rstrip("/\\"))[-1])[-200:].lstrip(".-")
        or "file"
    )


class EventFolder:
    def __init__(self, folder: Path, site_rules: str, head: str) -> None:
        self._folder = folder
        self._site_rules = site_rules
        self._head = head
        self.path = folder / EVENT_FILE
        folder.mkdir(exist_ok=True)

    @property
    def files(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in sorted(self._folder.iterdir())}

    def restore(self, files: Mapping[str, bytes]) -> None:
        for path in list(self._folder.iterdir()):
            path.unlink()
        for name, data in files.items():
            (self._folder / _base_name(name)).write_bytes(data)

    @property
    def options(self) -> dict[str, object]:
        return dict(self._text().values.get("event", {})) if self.path.exists() else {}

    @property
    def lacking(self) -> list[str]:
        """The files that the event file names, and that were not brought with it."""
        names = [str(self.options.get(key, "")) for key in _PATHS]
        return [
            name
            for name in names
            if name and not name.endswith(NAMES_FILE) and not (self._folder / name).exists()
        ]

    def _text(self) -> TomlText:
        file = File(str(self.path))
        text = TomlText(file.text(), file)
        text.refresh()
        return text

    def set(self, options: Mapping[str, object]) -> None:
        """An empty value takes the option out."""
        if not self.path.exists():
            rules = (
                "lflist.conf"
                if is_lflist(self._site_rules)
                else "rules.toml"
                if self._site_rules
                else f"cup{NAMES_FILE}"
            )
            self.path.write_text(f'{self._head}\n\n[event]\nrules = "{rules}"\n', "utf-8")
            if self._site_rules:
                (self._folder / rules).write_text(self._site_rules, "utf-8")
        old = self.options
        edits = [Edit(("event", key), old.get(key), value or None) for key, value in options.items()]
        self._text().change([edit for edit in edits if edit.old != edit.new])

    def take(self, files: Mapping[str, bytes], purpose: str) -> None:
        """Without a `purpose`, each file is told by its name and content."""
        files = {
            _base_name(name): data for dropped in files.items() for name, data in _opened(*dropped).items()
        }
        for name, data in list(files.items()):
            if not purpose and name.endswith(".toml") and (text := event_text(File("dropped", data))):
                self._open(text, name)
                del files[name]
        for name, data in files.items():
            named = next((key for key in _PATHS if self.options.get(key) == name), "")
            is_rules = name.lower().endswith((".toml", ".conf"))
            key = purpose or named or ("rules" if is_rules else "lists")
            if name == EVENT_FILE:
                name = f"{key}.toml"
            old = str(self.options.get(key, ""))
            self.set({key: name})
            if old not in map(self.options.get, _PATHS) and old:
                (self._folder / old).unlink(missing_ok=True)
            (self._folder / name).write_bytes(data)

    def _open(self, text: str, name: str) -> None:
        EventFile.parse(text, name)
        before = self.options
        self.path.write_text(text, "utf-8")
        paths = {key: _base_name(value) for key, value in self.options.items() if key in _PATHS}
        if not (self._folder / paths["lists"]).exists() and before.get("lists"):
            paths["lists"] = str(before["lists"])  # an export that was dropped first, under whatever name
        self.set(paths)
        self.restore(
            {name: data for name, data in self.files.items() if name in (EVENT_FILE, *paths.values())}
        )

    @property
    def rules_text(self) -> str:
        path = self._folder / str(self.options.get("rules", ""))
        return File(str(path), may_be_new=True).text() if path.is_file() else ""

    def event_file_alone(self) -> str:
        """With the names that were learnt, so that it gives the same verdicts without the rules file that holds them."""
        import tomlkit

        text, rules = self._text(), self.rules_text
        values = {} if is_lflist(rules) else Section.parse(rules).values
        learnt = {key: values[key] for key in RULES_KEYS if key in values and key != "rulings"}
        if not learnt:
            return text.text
        merged = overlaid(learnt, text.values)
        merged |= {key: list(dict.fromkeys(each)) for key, each in merged.items() if isinstance(each, list)}
        return f"{self._head}\n{tomlkit.dumps(merged)}"


def _opened(name: str, data: bytes) -> dict[str, bytes]:
    """The zip that the page itself gives is opened again as its files."""
    if not is_zip(data):
        return {name: data}
    archive = open_zip(data, SHEET_LIMIT)
    if EVENT_FILE not in archive.namelist():
        return {name: data}
    try:
        return {each: archive.read(each) for each in archive.namelist() if "/" not in each}
    except (zipfile.BadZipFile, RuntimeError, NotImplementedError):
        raise refuse("file.archive") from None


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()
