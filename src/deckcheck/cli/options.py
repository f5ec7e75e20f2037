"""What all commands share: their help, `--lang`, `--json`, `--db`, and how a refusal ends."""

import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperOption

from deckcheck.cli.console import Console, help_text
from deckcheck.messages import LANGUAGES
from deckcheck.model import InputError, refuse

Command = Callable[..., int | None]


def option(name: str, *flags: str, metavar: str | None = None, **settings: Any) -> Any:
    """An option whose help is the entry `name` of help.toml, and whose flag is `--name` unless given."""
    flags = flags or (f"--{name}",)
    return typer.Option(*flags, help=help_text(name), metavar=metavar, show_default=False, **settings)


def argument(name: str, metavar: str) -> Any:
    return typer.Argument(help=help_text(name), metavar=metavar, show_default=False)


GameOption = Annotated[str | None, option("game", "--game", "-g", metavar="G")]
RulesOption = Annotated[str | None, option("rules", metavar="FILE")]
BanOption = Annotated[list[str] | None, option("ban", metavar="CARD")]
StrictOption = Annotated[bool, option("strict")]
OutOption = Annotated[Path | None, option("out", "--out", "-o", metavar="FILE")]

_SHARED = [
    inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
    for name, default, annotation in (
        ("as_json", False, Annotated[bool, option("json")]),
        ("lang", None, Annotated[str | None, option("lang", metavar="en|ja")]),
        ("db", None, Annotated[Path | None, option("db", metavar="PATH")]),
    )
]


class _Command(TyperCommand):
    """Help without Python's type names, which mean nothing to players."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(str(each.metavar) for each in self.params if isinstance(each, TyperArgument)), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        arguments = [(each.metavar, each.help) for each in self.params if isinstance(each, TyperArgument)]
        options = [
            (" ".join([", ".join(each.opts), each.metavar or ""]).strip(), each.help)
            for each in self.params
            if isinstance(each, TyperOption)
        ]
        for title, rows in (("arguments", arguments), ("options", options)):
            if rows:
                with formatter.section(help_text(title)):
                    formatter.write_dl(rows)


def _help(name: str) -> dict[str, Any]:
    """An entry of help.toml is a summary, then after a blank line its examples."""
    summary, _, examples = help_text(f"about-{name}").partition("\n\n")
    # \b keeps the examples' lines as they are.
    epilog = f"\b\n{help_text('examples')}\n  " + examples.strip().replace("\n", "\n  ") if examples else None
    return {"help": summary, "short_help": summary.split("\n")[0], "epilog": epilog}


def new_app(name: str, **settings: Any) -> typer.Typer:
    plain: dict[str, Any] = {
        "add_completion": False,
        "rich_markup_mode": None,
        "pretty_exceptions_enable": False,
    }
    context = {"help_option_names": ["--help", "-h"], "max_content_width": 110}
    return typer.Typer(name=name, context_settings=context, **(plain | _help(name) | settings))


def add_command(
    app: typer.Typer, name: str, function: Command, about: str | None = None, **context: bool
) -> typer.Typer:
    """Registers a function whose first parameter is the `Console`, and whose result is the exit status."""

    def call(*, as_json: bool, lang: str | None, db: Path | None, **given: object) -> None:
        console = Console(lang if lang in LANGUAGES else None, as_json, db.expanduser() if db else None)
        try:
            if lang not in (None, *LANGUAGES):
                raise refuse("deck.bad-lang", lang=lang)
            status = function(console, **given)
        except InputError as error:
            console.fail(error)
            status = 2
        except KeyboardInterrupt:
            raise typer.Abort from None
        raise typer.Exit(status or 0)

    parameters = [*list(inspect.signature(function).parameters.values())[1:], *_SHARED]
    call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    app.command(name, cls=_Command, context_settings=context, **_help(about or name))(call)
    return app


def commands(**functions: Command) -> dict[str, typer.Typer]:
    return {name: add_command(new_app(name), name, function) for name, function in functions.items()}


def group(
    name: str, functions: dict[str, Command], open_ended: Sequence[Command] = ()
) -> dict[str, typer.Typer]:
    """Commands under one name. The open-ended ones get unknown options as arguments."""
    app = new_app(name, no_args_is_help=True)
    for verb, function in functions.items():
        add_command(app, verb, function, f"{name}-{verb}", ignore_unknown_options=function in open_ended)
    return {name: app}
