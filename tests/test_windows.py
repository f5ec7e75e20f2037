"""What Windows and PowerShell do differently. Some of these run only there, or under `make windows-test`."""

import locale
import os
import shutil
import subprocess
from pathlib import Path
from unittest.mock import patch

import pytest
import typer
from support import SEVENTEEN, TWENTY

from deckcheck import InputError
from deckcheck.cli import cards, decks
from deckcheck.cli.file_names import with_files_expanded

on_windows = pytest.mark.skipif(os.name != "nt", reason="needs Windows")


def expanded(*args):
    return list(with_files_expanded(args, typer.main.get_command(decks.APPS["validate"]).params))


def test_only_files_that_do_not_exist_are_wildcards(cli):
    for name in ("deck1.txt", "deck[1].txt", "my lists/a.txt", "abc"):
        cli.write(name, "")
    assert expanded("*.txt", "--rules", "ab?") == ["deck1.txt", "deck[1].txt", "--rules", "abc"]
    for args in (
        ["deck[1].txt"],
        ["deck[0-9].txt"],
        ["--ban", "???"],
        ["%OS%"],
        ["--out", "*.txt"],
        ["*.csv"],
    ):
        assert expanded(*args) == args
    add = typer.main.get_command(cards.APPS["cards"]).commands["add"]
    assert list(with_files_expanded(["--name", "???"], add.params)) == ["--name", "???"]


def test_a_completed_folder_as_powershell_passes_it(cli):
    assert expanded('my lists"') == ["my lists"]
    with pytest.raises(InputError, match="Delete that backslash"):
        expanded('my lists" --out results')


@pytest.mark.parametrize("code_page", ["cp932", "cp437", "cp850", "cp1252"])
def test_a_sheet_that_powershell_garbled_is_refused_as_such(cli, code_page):
    sheet = cli("cards", "export", "--all", "-g", "toloveru").raw
    file = cli.write("x.csv", sheet.decode(code_page, "replace").encode("utf-16"))
    result = cli("cards", "import", file, "-g", "toloveru")
    assert result.status == 2 and "--out" in result.err


def test_japanese_that_a_pipe_turned_into_question_marks(cli):
    lost = "ギア: ガルダイーグル\n6 ブースト\n5 体当たり".encode("ascii", "replace").decode()
    assert "question marks" in cli("validate", "-", "-g", "crushgear", stdin=lost).out
    assert cli("validate", "-", stdin=f"Hello??\n{TWENTY}Is it legal???").status == 0


def install(cli, policy, profile):
    answer = f"{policy}\r\n{str(profile).encode().hex('-').upper()}\r\n".encode()
    with (
        patch("shellingham.detect_shell", return_value=("powershell", "")),
        patch("subprocess.run", return_value=subprocess.CompletedProcess([], 0, answer)) as run,
    ):
        result = cli("--install-completion")
    assert not any("Set-" in word for call in run.call_args_list for word in call.args[0])
    return result


@pytest.mark.parametrize("encoding", ["utf-16", "cp932", "utf-8-sig"])
def test_completion_joins_a_japanese_profile_once(cli, encoding):
    profile = cli.folder / cli.write("ドキュメント/profile.ps1", "# 設定\r\n".encode(encoding))
    assert [install(cli, "RemoteSigned", profile).status for _ in range(2)] == [0, 0]
    text = profile.read_text(encoding)
    assert text.startswith("# 設定\n") and text.count("Register-ArgumentCompleter") == 1


def test_completion_leaves_a_strict_policy_alone(cli):
    result = install(cli, "Restricted", cli.folder / "profile.ps1")
    assert result.status == 2 and "Restricted" in result.err and not Path("profile.ps1").exists()


def test_completion_in_an_unknown_shell_is_no_verdict(cli):
    with patch("shellingham.detect_shell", return_value=("cmd", "")):
        assert [cli(f"--{verb}-completion").status for verb in ("install", "show")] == [2, 2]


def exe(*args):
    return subprocess.run([shutil.which("deckcheck.exe"), *args], capture_output=True, check=False)


@pytest.mark.skipif("WINEPREFIX" not in os.environ or os.name != "nt", reason="is about `make windows-test`")
def test_wine_plays_japanese_windows(cli, monkeypatch):
    monkeypatch.delenv("DECKCHECK_LANG")
    assert locale.getencoding() == "cp932"
    assert "見つかりません" in exe("fmt", "absent.txt").stderr.decode("cp932")


@on_windows
def test_arguments_arrive_as_typed(cli):
    named, other = (Path(cli.write(name, TWENTY)) for name in ("deck[1].txt", "deck1.txt"))
    assert exe("fmt", named, "--write").returncode == 0
    assert other.read_text() == TWENTY != named.read_text()
    assert b"2 legal" in exe("validate", "*.txt").stdout
    cli.write("abc", "")
    for number, name in enumerate(["???x", "%OS%", "~"], 1):
        exe("cards", "add", "-g", "toloveru", "--number", f"C00{number}", "--name", "A", "--text", name)
        assert cli("show", f"C00{number}", "--json").json["text"] == name


@on_windows
def test_a_device_is_no_file_to_write(cli):
    for call in (("sample", "toloveru-rush"), ("validate", cli.write("deck.txt", SEVENTEEN))):
        result = cli(*call, "--out", "nul")
        assert result.status == 2 and "a device" in result.err


@on_windows
def test_a_file_that_is_open_elsewhere(cli):
    with open(cli.write("deck.txt", TWENTY)):
        result = cli("fmt", "deck.txt", "--write")
    assert result.status == 2 and "open in another program" in result.err


@on_windows
def test_a_sheet_in_a_pipe_comes_with_advice(cli):
    assert b"--out" in exe("cards", "export", "--all", "-g", "toloveru").stderr


@on_windows
def test_the_console_is_asked_to_show_colours(monkeypatch):
    from deckcheck.cli.streams import shows_colours

    monkeypatch.delenv("NO_COLOR", raising=False)
    with (
        patch("sys.stdout"),
        patch("msvcrt.get_osfhandle", return_value=7),
        patch("ctypes.windll") as windows,
    ):
        windows.kernel32.SetConsoleMode.side_effect = [1, 0]
        assert [shows_colours(), shows_colours()] == [True, False]
    assert windows.kernel32.SetConsoleMode.call_args.args[1] & 4
