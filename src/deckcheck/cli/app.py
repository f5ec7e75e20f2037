"""The `deckcheck` command. Each command's module is imported only when it is called."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Annotated, Any

import typer

from deckcheck import __version__
from deckcheck.cli.console import Console, Settings
from deckcheck.cli.options import add_command, argument, new_app, new_group
from deckcheck.cli.streams import OutputLost, watched_streams
from deckcheck.cli.usage import Group, explain, language_in
from deckcheck.model.failures import why

# Each job's commands in the order of `--help`, with their modules.
JOBS = {
    "lists": {"validate": "decks", "fmt": "decks", "diff": "decks", "sample": "decks"},
    "events": {"event": "event", "judge": "judge", "site": "site"},
    "cards": {"search": "lookup", "show": "lookup", "cards": "cards", "games": "own_games"},
    "building": {"deck": "deck"},
    "playtests": {
        "draw": "dealing", "odds": "dealing", "goldfish": "goldfish", "match": "match", "play": "play",
        "tune": "tune",
    },
    "help": {"help": "app"},
}  # fmt: skip
COMMANDS = {name: module for commands in JOBS.values() for name, module in commands.items()}


class _Top(Group):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        for parameter in self.params:
            if parameter.name in ("install_completion", "show_completion"):
                parameter.callback = _completion
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in COMMANDS and cmd_name not in self.commands:
            app = import_module(f"deckcheck.cli.{COMMANDS[cmd_name]}").APPS[cmd_name]
            self.add_command(typer.main.get_command(app), cmd_name)
        return self.commands.get(cmd_name)

    def sections(self) -> dict[str, dict[str, str]]:
        return {f"job-{job}": {name: f"about-{name}" for name in names} for job, names in JOBS.items()}


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"deckcheck {__version__}")
        raise typer.Exit


def show_help(
    console: Console, words: Annotated[list[str] | None, argument("command", "[COMMAND]")] = None
) -> int:
    return run([*(words or ()), "--help", "--lang", console.lang])


def _completion(ctx: Any, parameter: Any, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        from deckcheck.cli import completion

        handler = completion.install if parameter.name == "install_completion" else completion.show
        handler(Console(ctx.obj))
        raise typer.Exit


_Version = Annotated[bool, typer.Option("--version", callback=_print_version, is_eager=True, help="version")]

APPS = {"help": add_command(new_app("help"), "help", show_help)}
app = new_group("deckcheck", _Top, add_completion=True, version=_Version)


def run(args: Sequence[str] | None = None) -> int:
    # Given its arguments, typer leaves them as they were typed.
    args = sys.argv[1:] if args is None else args
    settings = Settings(language_in(args))
    with watched_streams():
        try:
            status = _status(args, settings)
            sys.stdout.flush()
        except OutputLost as lost:
            with suppress(OutputLost):
                Console(settings).note("file.output-lost", why=why(lost.error))
            return 2
    return status


def _status(args: Sequence[str], settings: Settings) -> int:
    try:
        return app(args=args, prog_name="deckcheck", standalone_mode=False, obj=settings) or 0
    except typer.TyperException as error:
        print(explain(error, Console(settings).voice), file=sys.stderr)
    except (typer.Abort, KeyboardInterrupt):
        print(file=sys.stderr)
        Console(settings).note("deck.interrupted")
        return 130
    except OutputLost:
        raise
    except Exception as error:
        Console(settings).fail(error)
    return 2
