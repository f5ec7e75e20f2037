"""Installing tab completion. For PowerShell, typer's installer loosens the execution policy and misreads paths."""

import codecs
import os
import subprocess
from pathlib import Path

import shellingham  # type: ignore[import-untyped]
from typer import _completion_shared as completion

from deckcheck import File
from deckcheck.cli.console import Console
from deckcheck.model import refuse
from deckcheck.model.failures import writing

_POWERSHELLS = ("powershell", "pwsh")
_SHELLS = ("bash", "zsh", "fish", *_POWERSHELLS)
# The path comes as hexadecimal digits, which no code page can garble.
_ASK = "Get-ExecutionPolicy; [BitConverter]::ToString([Text.Encoding]::UTF8.GetBytes($PROFILE))"
_MARK = "Register-ArgumentCompleter -Native -CommandName deckcheck"
_WIDE = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def _shell() -> str:
    try:
        name = str(shellingham.detect_shell()[0])
    except shellingham.ShellDetectionFailure:
        name = ""
    if name not in _SHELLS:
        raise refuse("usage.no-completion", shells=_SHELLS)
    return name


def _script(shell: str) -> str:
    return completion.get_completion_script(
        prog_name="deckcheck", complete_var="_DECKCHECK_COMPLETE", shell=shell
    )


def show(console: Console) -> None:
    print(_script(_shell()))


def install(console: Console) -> None:
    shell = _shell()
    with writing(shell):
        path = _add_to_profile(shell) if shell in _POWERSHELLS else completion.install(shell, "deckcheck")[1]
    console.say("usage.completion-installed", path=str(path))


def _add_to_profile(shell: str) -> Path:
    answer = subprocess.run([shell, "-NoProfile", "-Command", _ASK], capture_output=True, check=False)
    words = answer.stdout.decode("ascii", "replace").split()
    if answer.returncode or len(words) != 2:
        raise refuse("usage.no-profile")
    policy, digits = words
    if policy in ("Restricted", "AllSigned"):  # under which a profile would only fail at every start
        raise refuse("usage.profile-not-run", policy=policy)
    path = Path(bytes.fromhex(digits.replace("-", "")).decode())
    old = path.read_bytes() if path.exists() else b""
    # The script is ASCII, so only UTF-16 needs other bytes.
    encoding = _WIDE.get(old[:2], "ascii")
    if _MARK.encode(encoding) not in old:
        script = f"\n{_script(shell)}\n".replace("\n", os.linesep)
        File(str(path)).write(old + script.encode(encoding), replace=True)
    return path
