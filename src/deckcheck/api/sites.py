"""The page that checks decks, as a folder for any host."""

import os
from dataclasses import dataclass
from http.server import ThreadingHTTPServer
from pathlib import Path

from deckcheck.api.arguments import Language, checked
from deckcheck.api.common import Db, Source, Store, opened, other_file
from deckcheck.api.links import LONGEST_LINK, public_rules
from deckcheck.bundling import runtime
from deckcheck.bundling.bundle import public_catalogue
from deckcheck.bundling.page import page_files
from deckcheck.bundling.serving import loopback_server
from deckcheck.decklist import Judge
from deckcheck.events.output.keeping import require_not_private
from deckcheck.files import write_files
from deckcheck.legality import RulesFile
from deckcheck.legality.house import Additions
from deckcheck.messages import Voice
from deckcheck.model import refuse
from deckcheck.model.failures import writing
from deckcheck.model.records import JsonFields
from deckcheck.printing import CHECKER_MARK, MARK


@dataclass(frozen=True)
class Site:
    folder: Path
    size: int  # in bytes
    offline: bool

    def json_fields(self) -> JsonFields:
        return {
            "folder": self.folder,
            "bytes": self.size,
            "offline": self.offline,
            "pyodide": runtime.VERSION,
        }

    def server(self) -> ThreadingHTTPServer:
        """It listens on loopback only."""
        return loopback_server(self.folder)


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
    offline = offline or pyodide is not None
    files = page_files(data, runtime.found(folder, pyodide) if offline else None, LONGEST_LINK, Voice(lang))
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


def _require_own(folder: Path, files: dict[str, bytes]) -> None:
    """Files of these names are replaced only in a folder that holds this page."""
    with writing(folder):
        index = folder / "index.html"
        is_ours = index.is_file() and MARK in (page := index.read_bytes()) and CHECKER_MARK in page
    if not is_ours and (
        taken := [name for name in files if "/" not in name and os.path.lexists(folder / name)]
    ):
        raise refuse("event.not-ours", path=str(folder / taken[0]))
