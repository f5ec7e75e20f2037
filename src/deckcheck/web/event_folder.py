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
from deckcheck.web.learnt import Learnt, learnt_in

EVENT_FILE = "cup.toml"
_OWN_NAMES = f"cup{NAMES_FILE}"
_TABLES = (".csv", ".tsv", ".xlsx", ".zip")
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
    def absent_names_file(self) -> str:
        """The command line's, which exists only if a doubt was answered there."""
        name = str(self.options.get("rules", ""))
        return name if name.endswith(NAMES_FILE) and name != _OWN_NAMES and not self.rules_text else ""

    @property
    def lacking(self) -> list[str]:
        """The files that the event file names, and that were not brought with it."""
        names = [str(self.options.get(key, "")) for key in _PATHS]
        return [
            name
            for name in names
            if name and not name.endswith(NAMES_FILE) and not (self._folder / name).exists()
        ]

    def _text(self, name: str = EVENT_FILE) -> TomlText:
        file = File(str(self._folder / name))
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
                else _OWN_NAMES
            )
            self.path.write_text(f'{self._head}\n\n[event]\nrules = "{rules}"\n', "utf-8")
            if self._site_rules:
                (self._folder / rules).write_text(self._site_rules, "utf-8")
        old = self.options
        edits = [Edit(("event", key), old.get(key), value or None) for key, value in options.items()]
        self._text().change([edit for edit in edits if edit.old != edit.new])

    def take(self, files: Mapping[str, bytes], purpose: str) -> None:
        """Without a `purpose`, each file is told by its name and content."""
        files = dict(files)
        if opened := "" if purpose else event_file_among(files):
            self._open(File(opened, files.pop(opened)).text(), opened)
        by_key: dict[str, dict[str, bytes]] = {}
        for name, data in files.items():
            named = next((key for key in _PATHS if self.options.get(key) == name), "")
            is_rules = name.lower().endswith((".toml", ".conf"))
            by_key.setdefault(purpose or named or ("rules" if is_rules else "lists"), {})[name] = data
        for key, group in by_key.items():
            name, data = _as_one(key, group)
            if key == "rules" and not opened:
                self._keep_answers()
            self._replace(key, f"{key}.toml" if name == EVENT_FILE else name, data)

    def drop(self, key: str) -> None:
        """The roster or the rules file."""
        if key == "rules":
            self._keep_answers()
        self._replace(key, _OWN_NAMES if key == "rules" else "", None)

    def _replace(self, key: str, name: str, data: bytes | None) -> None:
        old = str(self.options.get(key, ""))
        self.set({key: name})
        if old and old not in map(self.options.get, _PATHS):
            (self._folder / old).unlink(missing_ok=True)
        if data is not None:
            (self._folder / name).write_bytes(data)

    def _keep_answers(self) -> None:
        """They stand in the rules file, which is about to go."""
        if self.path.exists():
            self.path.write_text(self.event_file_alone(), "utf-8")

    @property
    def has_work(self) -> bool:
        """Whether there is more to lose than a choice of files."""
        return self.path.exists() and bool(
            self.options.keys() - _PATHS or self._text().values.keys() - {"event"} or self.answers()
        )

    def answers(self) -> list[Learnt]:
        texts = [self._text()]
        if (rules := self.rules_text) and not is_lflist(rules):
            texts.append(self._text(str(self.options["rules"])))
        return [each for text in texts for each in learnt_in(text)]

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


def as_files(dropped: Mapping[str, bytes]) -> dict[str, bytes]:
    return {_base_name(name): data for each in dropped.items() for name, data in _opened(*each).items()}


def event_file_among(files: Mapping[str, bytes]) -> str:
    found = (
        name for name, data in files.items() if name.endswith(".toml") and event_text(File("dropped", data))
    )
    return next(found, "")


def _as_one(key: str, files: Mapping[str, bytes]) -> tuple[str, bytes]:
    """Several players' lists become a zip."""
    if len(files) == 1:
        return next(iter(files.items()))
    if key != "lists" or any(name.lower().endswith(_TABLES) for name in files):
        raise refuse("web.one-at-a-time", names=list(files))
    return "lists.zip", zipped(files)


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
