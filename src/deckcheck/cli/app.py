"""The `deckcheck` command. Each command's module is imported only when it is called."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from deckcheck import __version__
from deckcheck.cli.console import Console, help_text, prepare_streams
from deckcheck.cli.options import new_app
from deckcheck.text import printable

# Command to module, in the order of `--help`.
COMMANDS = {
    "validate": "decks", "fmt": "decks", "diff": "decks", "sample": "decks", "event": "event",
    "search": "lookup", "show": "lookup", "cards": "cards", "games": "own_games",
    "draw": "dealing", "odds": "dealing", "goldfish": "goldfish", "match": "match", "play": "play",
    "tune": "tune",
}  # fmt: skip


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # For an unknown name all are loaded, so that typer can suggest the nearest.
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            if name not in self.commands:
                app = import_module(f"deckcheck.cli.{COMMANDS[name]}").APPS[name]
                self.add_command(typer.main.get_command(app), name)
        return self.commands.get(cmd_name)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"deckcheck {__version__}")
        raise typer.Exit


app = new_app("deckcheck", cls=_Commands, add_completion=True, no_args_is_help=True)


@app.callback()
def _top(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help=help_text("version"))
    ] = False,
) -> None:
    pass


def run(args: Sequence[str] | None = None) -> int:
    prepare_streams()
    try:
        status = app(args=args, prog_name="deckcheck", standalone_mode=False)
        sys.stdout.flush()
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        for line in error.format_message().splitlines():
            print(printable(line), file=sys.stderr)
        if context and type(error).__name__ != "NoArgsIsHelpError":
            print(help_text("see-help").format(command=context.command_path), file=sys.stderr)
        return 2
    except (typer.Abort, KeyboardInterrupt):
        print(file=sys.stderr)
        Console().note("deck.interrupted")
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    return status or 0
