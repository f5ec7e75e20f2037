"""The static folder."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, ClassVar

from deckcheck.api.arguments import Language, checked
from deckcheck.api.common import Db, Source, Store, opened, other_file
from deckcheck.decklist import Judge
from deckcheck.events.output.keeping import require_not_private
from deckcheck.files import DECK_LIMIT, SHEET_LIMIT, write_files
from deckcheck.legality import RulesFile
from deckcheck.legality.house import Additions
from deckcheck.messages import LANGUAGES, Voice, templates
from deckcheck.model import refuse
from deckcheck.model.failures import writing
from deckcheck.printing import CHECKER_MARK, MARK, render_page
from deckcheck.web import runtime
from deckcheck.web.bundle import library_licences, packed, program_files, public_catalogue
from deckcheck.web.links import LONGEST_LINK, public_rules

_HERE = Path(__file__).parent


class _Handler(SimpleHTTPRequestHandler):
    # Windows' registry may give scripts a type that browsers refuse.
    extensions_map: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm", ".css": "text/css",
        ".svg": "image/svg+xml", ".html": "text/html; charset=utf-8", ".txt": "text/plain; charset=utf-8",
    }  # fmt: skip

    def handle(self) -> None:
        with suppress(ConnectionError):  # A browser drops its downloads when a tab is closed or reloaded.
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass


@dataclass(frozen=True)
class Site:
    folder: Path
    size: int  # in bytes
    offline: bool

    def to_json(self, voice: Voice) -> dict[str, object]:
        return {
            "folder": str(self.folder),
            "bytes": self.size,
            "offline": self.offline,
            "pyodide": runtime.VERSION,
        }

    def server(self) -> ThreadingHTTPServer:
        """On loopback, and on the same port each time if that is free, since a browser keeps its work by port."""
        handler = partial(_Handler, directory=str(self.folder.resolve()))
        try:
            return ThreadingHTTPServer(("127.0.0.1", 8417), handler)
        except OSError:
            return ThreadingHTTPServer(("127.0.0.1", 0), handler)


@checked
def site(
    folder: str | Path,
    *,
    rules: Source | None = None,
    offline: bool = False,
    pyodide: str | Path | None = None,
    lang: Language = "en",
    db: Db = None,
) -> Site:
    """Writes the page, with the catalogue's games and cards. `pyodide` is a folder with the runtime, for `offline`."""
    folder = Path(folder)
    with opened(db) as store:
        data = {"catalogue.db": public_catalogue(store), "rules.txt": _rules_text(store, rules).encode()}
    program = program_files()
    files = {path.name: path.read_bytes() for path in sorted((_HERE / "static").iterdir())}
    if offline := offline or pyodide is not None:
        found = _runtime(folder, pyodide)
        files |= {runtime.FOLDER + name: content for name, content in found.items()}
        program |= runtime.precompiled(found, packed(program | data))
    files |= {"python.bin": packed(program | data), "licences.txt": _licences().encode()}
    base = runtime.FOLDER if offline else runtime.CDN
    files["index.html"] = _index(base, Voice(lang))
    kept = {
        "own": [name for name in files if "/" not in name],
        "runtime": [base + name for name in runtime.FILES],
    }
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    files["offline.js"] = (
        f"const SITE = {json.dumps(kept | {'version': version})};\n".encode() + files["offline.js"]
    )
    _require_own(folder, files)
    require_not_private(folder)
    write_files([(folder / name, content) for name, content in files.items()])
    return Site(folder, sum(map(len, files.values())), offline)


def _rules_text(store: Store, rules: Source | None) -> str:
    if rules is None:
        return ""
    loaded = RulesFile.load(other_file(rules), Additions())
    Judge(store, loaded)  # which refuses a card or game that the rules name wrongly
    return public_rules(loaded.text)


def _runtime(folder: Path, given: str | Path | None) -> dict[str, bytes]:
    if given is None:
        return runtime.from_folder(folder / runtime.FOLDER) or runtime.from_npm()
    for place in (Path(given), Path(given, "package"), Path(given, "pyodide")):
        if found := runtime.from_folder(place):
            return found
    raise refuse("web.not-the-runtime", path=str(given), version=runtime.VERSION)


def _require_own(folder: Path, files: dict[str, bytes]) -> None:
    """Files of these names are replaced only in a folder that holds this page."""
    with writing(folder):
        index = folder / "index.html"
        is_ours = index.is_file() and MARK in (page := index.read_bytes()) and CHECKER_MARK in page
    if not is_ours and (
        taken := [name for name in files if "/" not in name and os.path.lexists(folder / name)]
    ):
        raise refuse("event.not-ours", path=str(folder / taken[0]))


def _index(base: str, voice: Voice) -> bytes:
    words = {
        lang: {key: texts[at] for key, texts in templates("page").items()}
        for at, lang in enumerate(LANGUAGES)
    }
    limits = {"deck": DECK_LIMIT, "file": SHEET_LIMIT, "link": LONGEST_LINK}
    config = {"runtime": base, "words": words, "limits": limits}
    return render_page(_HERE / "index.html.j2", voice, config=config)


def _licences() -> str:
    parts = [(_HERE / "notices.txt").read_text("utf-8").format(version=runtime.VERSION)]
    return "\n\n".join([*parts, *(f"{'=' * 80}\n{name}\n\n{text}" for name, text in library_licences())])
