"""What all commands share: `--lang`, `--json` and `--db`, before or after the name, and how a refusal ends."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from copy import copy
from typing import Annotated, Any, get_args

import typer

from deckcheck import File
from deckcheck.cli.console import Console, Settings
from deckcheck.cli.usage import Command, Group
from deckcheck.messages import LANGUAGES
from deckcheck.model import refuse

# Takes the `Console` and the command's options, and gives the exit status.
Handler = Callable[..., int | None]


def option(name: str, *flags: str, metavar: str | None = None) -> Any:
    """An option whose help is the entry `name` of help.toml, and whose flag is `--name` unless given."""
    return typer.Option(*(flags or [f"--{name}"]), help=name, metavar=metavar)


def argument(name: str, metavar: str) -> Any:
    return typer.Argument(help=name, metavar=metavar)


GameOption = Annotated[str | None, option("game", "--game", "-g", metavar="GAME")]
RulesOption = Annotated[str | None, option("rules", metavar="FILE")]
BanOption = Annotated[list[str] | None, option("ban", metavar="CARD")]
StrictOption = Annotated[bool, option("strict")]
OwnedOption = Annotated[bool, option("owned")]
ForceOption = Annotated[bool, option("force")]
OutOption = Annotated[str | None, option("out", "--out", "-o", metavar="FILE")]


def _keyword(name: str, annotation: Any, default: Any = inspect.Parameter.empty) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


_SHARED = [
    _keyword("as_json", Annotated[bool, option("json")], False),
    _keyword("lang", Annotated[str | None, option("lang", metavar="en|ja")], None),
    _keyword("db", Annotated[str | None, option("db", metavar="FILE")], None),
    _keyword("ctx", typer.Context),
]


def _with_parameters(function: Handler, parameters: Sequence[inspect.Parameter]) -> Handler:
    function.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    function.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return function


def _take(settings: Settings, as_json: bool, lang: str | None, db: str | None) -> None:
    settings.as_json |= as_json
    settings.db = db or settings.db
    if lang not in (None, *LANGUAGES):
        settings.bad_lang = lang


def _run(settings: Settings, handler: Handler, **given: object) -> None:
    if settings.bad_lang is not None:
        raise refuse("deck.bad-lang", lang=settings.bad_lang)
    with closing(Console(settings)) as console:
        try:
            status = handler(console, **given)
        except KeyboardInterrupt:
            raise typer.Abort from None
    raise typer.Exit(status or 0)


def with_out(handler: Handler) -> Handler:
    """Adds `--out` to a command that only prints, since PowerShell's `>` garbles Japanese."""

    def run(console: Console, *, out: str | None, force: bool, **given: object) -> int | None:
        with console.printing_to(File(out), replace=force) if out else nullcontext():
            return handler(console, **given)

    out = Annotated[str | None, option("save-output", "--out", "-o", metavar="FILE")]
    own = inspect.signature(handler).parameters.values()
    return _with_parameters(run, [*own, _keyword("out", out, None), _keyword("force", ForceOption, False)])


def with_sections(handler: Handler) -> Handler:
    """Each keyword of the handler is a named tuple of options, which have a section of the help to themselves."""
    parameters = inspect.signature(handler).parameters.values()
    sections = {each.name: each.annotation for each in parameters if each.kind is each.KEYWORD_ONLY}

    def run(console: Console, **given: object) -> int | None:
        parts = {name: kind(*map(given.pop, kind._fields)) for name, kind in sections.items()}
        return handler(console, **given, **parts)

    options = []
    for name, kind in sections.items():
        for field, annotation in kind.__annotations__.items():
            wanted, info = get_args(annotation)
            info = copy(info)
            info.rich_help_panel = f"options-{name}"
            options.append(_keyword(field, Annotated[wanted, info], kind._field_defaults[field]))
    return _with_parameters(run, [*(each for each in parameters if each.name not in sections), *options])


def new_app(name: str, add_completion: bool = False, **settings: Any) -> typer.Typer:
    return typer.Typer(
        name=name,
        help=f"about-{name}",
        context_settings={"help_option_names": ["--help", "-h"]},
        add_completion=add_completion,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        **settings,
    )


def new_group(name: str, cls: type[Group] = Group, add_completion: bool = False, **flags: Any) -> typer.Typer:
    """Commands under one name. With the shared options alone, it shows its help."""

    def call(*, ctx: typer.Context, as_json: bool, lang: str | None, db: str | None, **_: object) -> None:
        _take(ctx.obj, as_json, lang, db)
        if not ctx.invoked_subcommand:
            _run(ctx.obj, lambda console: print(ctx.get_help()))

    app = new_app(name, add_completion, cls=cls, no_args_is_help=True)
    own = [_keyword(flag, annotation, False) for flag, annotation in flags.items()]
    app.callback(invoke_without_command=True)(_with_parameters(call, [*own, *_SHARED]))
    return app


def add_command(
    app: typer.Typer, name: str, handler: Handler, about: str = "", **context: bool
) -> typer.Typer:
    def call(*, ctx: typer.Context, as_json: bool, lang: str | None, db: str | None, **given: object) -> None:
        _take(ctx.obj, as_json, lang, db)
        _run(ctx.obj, handler, **given)

    own = list(inspect.signature(handler).parameters.values())[1:]
    settings = {"help_option_names": ["--help", "-h"], **context}
    register = app.command(name, cls=Command, help=f"about-{about or name}", context_settings=settings)
    register(_with_parameters(call, [*own, *_SHARED]))
    return app


def commands(**handlers: Handler) -> dict[str, typer.Typer]:
    return {name: add_command(new_app(name), name, handler) for name, handler in handlers.items()}


def group(
    name: str, handlers: dict[str, Handler], open_ended: Sequence[Handler] = ()
) -> dict[str, typer.Typer]:
    """The open-ended commands get unknown options as arguments."""
    app = new_group(name)
    for verb, handler in handlers.items():
        add_command(app, verb, handler, f"{name}-{verb}", ignore_unknown_options=handler in open_ended)
    return {name: app}
