"""Whichever write fails, the user's data is as before or as after."""

import builtins
import errno
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
from support import DECKS, SEVENTEEN, TWENTY, form

import deckcheck
from deckcheck import File, InputError, Library
from deckcheck.api.tuning import Tuner

NOON = "2026/11/26 12:00:00"
GAME = 'id = "orchard"\nname = "Orchard"\nkinds = ["Tree"]\n'
DOUBTFUL = TWENTY + "-1 C050"


class Faults:
    """Counts each write, rename, deletion and commit, and fails one. After a `kill`, all later ones fail too."""

    def __init__(self, failing=None, kill=False):
        self.failing, self.kill, self.seen = failing, kill, []
        self.errno = Random(failing).choice([errno.ENOSPC, errno.EIO, errno.EACCES])

    def step(self, what):
        self.seen.append(what)
        if self.failing is not None and (len(self.seen) == self.failing + 1 or self.is_dead):
            if not what.startswith("sql"):
                raise OSError(self.errno, "injected")
            error = sqlite3.OperationalError("injected")
            error.sqlite_errorname = "SQLITE_FULL"
            raise error

    @property
    def is_dead(self):
        return self.kill and len(self.seen) > self.failing

    def before(self, what, function):
        def call(*args, **kwargs):
            self.step(what)
            return function(*args, **kwargs)

        return call

    @contextmanager
    def injected(self):
        faults, real_open, real_connect = self, open, sqlite3.connect

        def opened(file, mode="r", *args, **kwargs):
            found = real_open(file, mode, *args, **kwargs)
            if "w" in mode:
                try:
                    faults.step("write")
                except OSError:
                    found.close()  # which leaves an empty file
                    raise
            return found

        class Cursor(sqlite3.Cursor):
            def execute(self, sql, *values):
                if sql.startswith(("INSERT", "DELETE")):
                    faults.step("sql write")
                return super().execute(sql, *values)

            executemany = faults.before("sql write", sqlite3.Cursor.executemany)

        class Connection(sqlite3.Connection):
            commit = faults.before("sql commit", sqlite3.Connection.commit)
            backup = faults.before("sql backup", sqlite3.Connection.backup)

            def cursor(self):
                return super().cursor(Cursor)

        with (
            patch.object(builtins, "open", opened),
            patch("os.replace", self.before("rename", os.replace)),
            patch("os.fsync", self.before("sync", os.fsync)),
            patch("pathlib.Path.unlink", self.before("delete", Path.unlink)),
            patch(
                "sqlite3.connect", lambda *args, **kwargs: real_connect(*args, factory=Connection, **kwargs)
            ),
        ):
            yield


def stored():
    cards = [(card.game, card.number, card.name, card.owned) for card in deckcheck.list_cards()]
    return cards, [each.game.id for each in deckcheck.list_games()]


def data(known):
    """The files, the cards, and the cards that an undo gives. Stamps inside files do not count."""
    paths = [path for path in Path().rglob("*") if path.is_file() and not path.name.endswith(".tmp")]
    files = {
        str(path): path.suffix in (".xlsx", ".bin")
        or re.sub(rb'time = .*|"version": .*', b"", path.read_bytes())
        for path in paths
        if "catalogue.db" not in path.name
    }
    catalogue = tuple(path.read_bytes() for path in sorted(Path().glob("catalogue.db*")))
    if catalogue not in known:
        now = stored()
        deckcheck.undo()
        known[catalogue] = now, stored()
    return files, known[catalogue]


COMMANDS = [
    "cards import sheet.csv -g toloveru",
    "cards add -g toloveru --number C005 --name Five",
    "cards edit C002 --name Other",
    "cards remove C002 C902",
    "cards restore",
    "cards undo",
    "cards own slow.txt",
    "deck add deck.txt C050",
    "deck add new.txt C050",
    "deck remove deck.txt C006",
    "deck build -g orchard --seed 1 --out old.csv --force",
    "deck print deck.txt --out old.csv --force",
    "games add new.toml",
    "games remove orchard",
    "cards export old.csv -g toloveru --force",
    "cards export new.xlsx -g toloveru",
    "cards template new.csv -g toloveru",
    "fmt deck.txt --write",
    "validate deck.txt --out old.csv --force",
    "sample toloveru-rush --out new.txt",
    "tune slow.txt --pool pool.txt -n 2000 --seed 1 --jobs 1",
    "event second.csv --out results",
    "event cup.toml --keep-names names.toml",
    "event first.csv --save new-cup.toml",
    "event first.csv --publish site",
    "event cup.toml --resolve",
    "judge cup.toml B --drop",
    "site page --rules rules.toml",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_write_fails_in_turn(cli, quick_bots, tmp_path_factory, monkeypatch, command):
    files = {
        "sheet.csv": "number,name\nC002,Two\nC003,Three", "deck.txt": TWENTY, "old.csv": "old",
        "game.toml": GAME, "new.toml": GAME.replace("orchard", "garden"), "rules.toml": "# mine\n",
        "first.csv": form([NOON, "", "A", DOUBTFUL], [NOON, "", "B", SEVENTEEN]),
        "second.csv": form([NOON, "", "A", SEVENTEEN], [NOON, "", "C", SEVENTEEN]),
        "slow.txt": "3 C901\n3 C902\n3 C910\n3 C911\n3 C915\n3 C944\n1 C920\n1 T904", "pool.txt": "3 C948\n3 C917\n3 C947",
    }  # fmt: skip
    for name, text in files.items():
        cli.write(name, text)
    for earlier in (
        "games add game.toml",
        "cards add -g orchard --number X1 --name Apple",
        "cards add -g toloveru --number C002 --name 2",
        "cards remove C901",
    ):
        cli(*earlier.split() + ["--game", "toloveru"] * ("remove" in earlier))
    if command.startswith("site"):
        # These are slow to make each time, and write nothing in the user's folders.
        monkeypatch.setattr("deckcheck.bundling.page.program_files", dict)
        monkeypatch.setattr("deckcheck.bundling.page.library_licences", list)
        monkeypatch.setattr("deckcheck.api.sites.public_catalogue", lambda store: b"")
    if "tune" in command:
        cli("cards", "restore")
        advice, propose = [], Tuner.propose

        def propose_once(tuner):
            advice[:] = advice or [propose(tuner)]
            return advice[0]

        monkeypatch.setattr(Tuner, "propose", propose_once)
    cli("event", "first.csv", "--out", "results")
    cli("event", "first.csv", "--save", "cup.toml")
    start = shutil.copytree(cli.folder, tmp_path_factory.mktemp("start") / "files")

    known = {}  # by the bytes of the catalogue's files, what they hold

    def after(faults):
        for path in cli.folder.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.copytree(start, cli.folder, dirs_exist_ok=True)
        if not faults:
            return None, data(known)
        with faults.injected():
            status = cli(*command.split(), stdin="i\n").status
        return status, data(known)

    (_, before), (usual, done) = after(None), after(counted := Faults())
    assert before != done and "rename" in counted.seen
    for failing, what in enumerate(counted.seen):
        status, found = after(Faults(failing))
        assert (status, found) in [(2, before), (usual, done)], (failing, what)
    # Where the output is many files, a kill may leave some old and some new; the next run replaces them all.
    is_many = "results" in command or command.startswith("site")
    for failing, what in enumerate(() if is_many else counted.seen):
        assert after(Faults(failing, kill=True))[1] in (before, done), (failing, what)


def test_the_next_write_clears_what_a_killed_one_left(cli):
    gone = subprocess.Popen([sys.executable, "-c", ""])
    gone.wait()
    left = [f".deckcheck-{gone.pid}-0.tmp", f".deckcheck-{gone.pid}.tmp", "catalogue.db.undo-draft-0a1b2c3d"]
    kept = [f".deckcheck-{os.getpid()}-999999.tmp", "catalogue.db.undo-mine"]
    for name in (*left, *kept):
        cli.write(name, "x")
    cli("sample", "toloveru-rush", "--out", "deck.txt")
    cli("cards", "remove", "C901", "-g", "toloveru")
    assert [name for name in (*left, *kept) if Path(name).exists()] == kept


def test_a_read_only_file_is_not_replaced(cli):
    path = Path(cli.write("deck.txt", TWENTY))
    path.chmod(0o444)
    result = cli("fmt", path, "--write")
    assert (result.status, path.read_text()) == (2, TWENTY) and "read-only" in result.err
    path.chmod(0o644)


def test_a_file_that_changed_since_it_was_read_is_kept(cli):
    file = File(cli.write("deck.txt", "theirs"))
    with pytest.raises(InputError, match="changed by another program"):
        file.rewrite("ours", was=b"older")
    assert Path("deck.txt").read_text() == "theirs"


def test_an_edit_during_resolving_survives_answers_and_their_undoing(cli):
    cli.write("f.csv", form([NOON, "", "A", DOUBTFUL], [NOON, "", "B", DOUBTFUL]))
    file = Path(cli.write("cup.toml", '[event]\nlists = "f.csv"\n'))
    dialogue = deckcheck.check_event(file, db=Library()).resolve()
    file.write_bytes(edited := b'[event]\nlists = "f.csv"\nban = ["C006"] # saved meanwhile\n')
    dialogue.ignore()
    file.write_bytes(b"# and later\n" + file.read_bytes())
    dialogue.undo()
    assert file.read_bytes().strip() == b"# and later\n" + edited.strip()
    assert [card.number for card in dialogue.results.rules.banned.values()] == ["C006"]
    file.write_bytes(b"half = ")
    with pytest.raises(InputError, match="does not settle"):
        dialogue.ignore()
    assert file.read_bytes() == b"half = "


@pytest.mark.parametrize("name", ["_x0041_", "ab\uffff", "_x005F_x0041_", "x005F_"])
def test_any_text_survives_a_workbook(name):
    first, second = Library(), Library()
    deckcheck.import_cards(
        f"number,name,kind,text\nZ1,Z,action,{name}\n".encode(), game="crushgear", db=first
    )
    deckcheck.import_cards(deckcheck.export_cards(format="xlsx", db=first).data, game="crushgear", db=second)
    assert [card.text for card in deckcheck.list_cards(own=True, db=second)] == [name]


@pytest.mark.parametrize(
    "command",
    ["validate deck.txt", "cards remove C901 -g toloveru", "cards undo", "search peke --db deck.txt"],
)
@pytest.mark.parametrize("catalogue_is", ["current", "absent", "outdated"])
def test_every_connection_is_closed(cli, command, catalogue_is):
    shutil.copy(DECKS / "toloveru-rush.txt", "deck.txt")
    cli("cards", "remove", "C930", "-g", "toloveru")
    if catalogue_is == "absent":
        Path("catalogue.db").unlink()
    elif catalogue_is == "outdated":
        (old := sqlite3.connect("catalogue.db")).executescript("DELETE FROM meta")
        old.close()
    made, connect = [], sqlite3.connect
    with patch("sqlite3.connect", lambda *args, **kwargs: made.append(connect(*args, **kwargs)) or made[-1]):
        cli(*command.split())
    assert made
    for connection in made:
        with pytest.raises(sqlite3.ProgrammingError, match="closed"):
            connection.execute("SELECT 1")


def test_keys_that_an_older_jaconv_stored_are_rebuilt(cli):
    cli("cards", "add", "-g", "crushgear", "--name", "ワープモーター", "--kind", "action")
    (old := sqlite3.connect("catalogue.db")).executescript(
        "UPDATE meta SET value = '1' WHERE key = 'keys'; UPDATE card SET name_keys = 'waーpu', sound_keys = 'waーpu'"
    )
    old.close()
    assert "ワープモーター" in cli("show", "waapumootaa").out
