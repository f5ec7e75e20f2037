"""Exit status 1 means "illegal" and nothing else, and a failure names its true cause."""

import errno
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock, patch

import pytest
from support import COMMAND, SEVENTEEN, TWENTY, form

from deckcheck.cli import main

LONG = "a" * 300


@pytest.fixture(autouse=True)
def files(cli):
    cli.write("deck.txt", TWENTY)
    cli.write("form.csv", form(["2026/11/26 12:00:00", "", "A", TWENTY + "-1 C050"]))
    cli("sample", "toloveru-rush", "--out", "rush.txt")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('"$@" validate deck.txt >/dev/full', "the disk is full"),
        ('"$@" --help >/dev/full', "the disk is full"),
        ('"$@" validate deck.txt >&-', "has closed"),
        ('ulimit -f 8; PYTHONUNBUFFERED=1 "$@" cards export --all -g toloveru >x.csv', "no file this large"),
        ('ulimit -f 8; "$@" cards export --all -g toloveru x.xlsx', "no file this large"),
        ('"$@" validate deck.txt --db ~nobody-at-all/x.db', "home folder"),
        (
            "printf 'number,name\\nC001,A' | \"$@\" cards import - -g toloveru --set $'a\\xff'",
            "cannot be stored",
        ),
        ('"$@" sample toloveru-rush --out /dev/null', "a device"),
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_failures_of_the_system(line, cause):
    done = subprocess.run(["bash", "-c", line, "-", *COMMAND], capture_output=True, text=True, check=False)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1) and cause in done.stderr, done.stderr


def test_a_reader_that_stops_early_is_no_verdict():
    call = [*COMMAND, "validate", *["deck.txt"] * 500]
    with subprocess.Popen(call, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert b"has closed" in process.stderr.read()
    assert process.returncode == 2


@pytest.mark.parametrize(
    "command",
    [
        f"event form.csv --out {LONG}",
        f"event form.csv --keep-names {LONG}",
        f"tune rush.txt --out {LONG}",
        "fmt deck.txt --out deck.txt/x",
    ],
    ids=range(4),
)
def test_a_name_that_cannot_be_written_does_not_blame_excel(cli, command):
    result = cli(*command.split())
    assert result.status == 2 and "cannot be written" in result.err and "Excel" not in result.err


def test_a_folder_that_cannot_be_entered(cli):
    cli.write("lists/A.txt", TWENTY)
    denied, scandir = PermissionError(errno.EACCES, "", "lists"), os.scandir
    with patch("os.scandir", lambda path: Mock(side_effect=denied)() if path == "lists" else scandir(path)):
        result = cli("event", "lists")
    assert result.status == 2 and "no permission" in result.err


@pytest.mark.parametrize(("error", "code"), [(KeyError("x"), "unforeseen"), (MemoryError(), "out-of-memory")])
def test_an_unforeseen_error_is_no_verdict(cli, monkeypatch, error, code):
    monkeypatch.delenv("DECKCHECK_TRACEBACK")
    with patch("deckcheck.decklist.Judge.check", side_effect=error):
        result = cli("validate", "deck.txt", "--json")
    assert (result.status, result.json["error"]) == (2, code)


def test_ctrl_c_during_start_up():
    with (
        patch("gc.freeze"),
        patch("gc.set_threshold"),
        pytest.raises(SystemExit) as stopped,
        patch("builtins.__import__", side_effect=KeyboardInterrupt),
    ):
        main()
    assert stopped.value.code == 130


@pytest.mark.parametrize(
    "command",
    [
        "validate deck.txt", "fmt deck.txt", "diff deck.txt rush.txt", "search ペケ", "show C946", "cards list",
        "games list", "draw rush.txt --seed 1", "odds rush.txt --want C917", "validate deck.txt --json",
        "goldfish rush.txt -n 2 --seed 1", "match rush.txt rush.txt -n 2 --seed 1",
    ],
)  # fmt: skip
def test_out_holds_what_would_be_printed(cli, command):
    call = [*command.split(), "--lang", "ja"]
    printed = cli(*call)
    assert cli(*call, "--out", "x").status == printed.status == 0 and Path("x").read_bytes() == printed.raw
    assert (cli(*call, "--out", "x").status, cli(*call, "--out", "x", "--force").status) == (2, 0)


def test_out_keeps_the_verdict_and_makes_no_file_for_a_refusal(cli):
    assert cli("validate", cli.write("short.txt", SEVENTEEN), "--out", "x").status == 1
    assert cli("fmt", "absent.txt", "--out", "y").status == 2 and not Path("y").exists()
