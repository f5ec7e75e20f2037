"""Help and usage errors in the user's language, since typer's own are English.

A command's or option's `help` is only the name of its entry in help.toml, and is worded when it is shown.
"""

import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from deckcheck.cli.console import Console
from deckcheck.messages import LANGUAGES, Phrase, Voice, say, templates
from deckcheck.messages.hints import hint
from deckcheck.text import display_width, printable

_WIDEST_PAGE, _WIDEST_TERM = 110, 28
# Options that typer adds itself.
_TYPERS_OWN = {
    "help": "help",
    "install_completion": "install-completion",
    "show_completion": "show-completion",
}
# Where a line may break: after a space, or around a Japanese character, but never before a closing mark.
_BREAKABLE = r"[「（]*(?:[!-~]+|.)[、。）」ー]* *"


class UsageError(typer.TyperException):
    def __init__(self, phrase: Phrase, ctx: Any) -> None:
        super().__init__(phrase.key)
        self.phrase = phrase
        self.ctx = ctx


def language_in(args: Sequence[str]) -> str | None:
    """Help and usage errors come before the options are all parsed, so `--lang` is looked for by hand."""
    given = re.findall(rf"(?:^|\0)--lang[\0=]({'|'.join(LANGUAGES)})(?=\0|$)", "\0".join(args))
    return given[-1] if given else None


def explain(error: typer.TyperException, voice: Voice) -> str:
    context = getattr(error, "ctx", None)
    if type(error).__name__ == "NoArgsIsHelpError":
        return error.message
    cause = voice.word(_cause(error, voice))
    return f"{cause}\n{voice('usage.see-help', command=context.command_path)}" if context else cause


def _cause(error: Any, voice: Voice) -> Phrase | str:
    """Typer does not export its errors' classes, so they are told by name."""
    match type(error).__name__:
        case "UsageError" if isinstance(error, UsageError):
            return error.phrase
        case "NoSuchOption" if error.possibilities:
            longer = [each for each in error.possibilities if each.startswith(error.option_name)]
            return say(
                "usage.no-option-near", option=error.option_name, near=sorted(longer or error.possibilities)
            )
        case "NoSuchOption":
            return say("usage.no-option", option=error.option_name)
        case "BadOptionUsage":
            key = "usage.takes-no-value" if "not take" in error.message else "usage.needs-value"
            return say(key, option=error.option_name)
        case "MissingParameter":
            return say("usage.missing", what=_term(error.param, voice), about=_about(error.param, voice))
        case "BadParameter" if error.param:
            return say("usage.not-a-number", option=error.param.opts[-1])
    return printable(error.format_message())


def _wrapped(text: str, width: int) -> list[str]:
    lines = [""]
    for piece in re.findall(_BREAKABLE, text):
        if lines[-1] and display_width(lines[-1] + piece.rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def _help(name: str, voice: Voice) -> str:
    return templates("help")[name][LANGUAGES.index(voice.lang)]


def _summary(name: str, voice: Voice) -> str:
    return _help(name, voice).split("\n")[0]


def _about(parameter: Any, voice: Voice) -> str:
    return _help(_TYPERS_OWN.get(parameter.name, parameter.help), voice)


def _placeholders(metavar: str, voice: Voice) -> str:
    return re.sub("[A-Z]+", lambda word: voice(f"usage.{word[0]}"), metavar)


def _term(parameter: Any, voice: Voice) -> str:
    value = _placeholders(parameter.metavar or "", voice)
    return value if isinstance(parameter, TyperArgument) else f"{', '.join(parameter.opts)} {value}".strip()


def _section(title: str, rows: Mapping[str, str], term_width: int, page_width: int) -> Iterator[str]:
    yield from ("", f"{title}:")
    indent = " " * (term_width + 4)
    for term, about in rows.items():
        first, *rest = _wrapped(about, max(20, page_width - len(indent)))
        if display_width(term) > term_width:
            yield from (f"  {term}", indent + first)
        else:
            yield f"  {term}{' ' * (term_width - display_width(term))}  {first}"
        yield from (indent + line for line in rest)


def _page(command: Any, ctx: Any, commands: Mapping[str, Mapping[str, str]]) -> str:
    """An `about-` entry is a summary, then after a blank line its examples."""
    voice, width = Console(ctx.obj).voice, min(_WIDEST_PAGE, shutil.get_terminal_size().columns - 2)
    arguments = [each for each in command.get_params(ctx) if isinstance(each, TyperArgument)]
    options = [each for each in command.get_params(ctx) if each not in arguments]
    pieces = ["COMMAND"] if commands else [each.metavar for each in arguments]
    summary, _, examples = _help(command.help, voice).partition("\n\n")
    call = _placeholders(" ".join([*pieces, "[OPTIONS]"]), voice)
    lines = [voice("usage.usage", command=ctx.command_path, call=call), ""]
    lines += [f"  {line}" for sentence in summary.split("\n") for line in _wrapped(sentence, width - 2)]
    name_width = max((len(name) for names in commands.values() for name in names), default=0)
    for title, names in commands.items():
        rows = {name: _summary(about, voice) for name, about in names.items()}
        lines += _section(voice(f"usage.{title}"), rows, name_width, width)
    sections = {"arguments": arguments}
    for each in options:
        sections.setdefault(each.rich_help_panel or "options", []).append(each)
    for title, parameters in sections.items():
        if rows := {_term(each, voice): _about(each, voice) for each in parameters}:
            lines += _section(
                voice(f"usage.{title}"), rows, min(_WIDEST_TERM, max(map(display_width, rows))), width
            )
    return "\n".join(
        [*lines, "", f"{voice('usage.examples')}:", *(f"  {each}" for each in examples.split("\n"))]
    )


def _worded(items: Iterable[Any]) -> list[Any]:
    """Shell completions, with their descriptions in words."""
    voice, items = Console().voice, list(items)
    for item in items:
        if item.help in templates("help"):
            item.help = _summary(item.help, voice)
    return items


class Command(TyperCommand):
    allow_extra_args = True  # so that they are refused here, in the user's language

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if os.name == "nt" and not ctx.resilient_parsing:
            from deckcheck.cli.file_names import with_files_expanded

            args = list(with_files_expanded(args, self.params))
        try:
            extra = super().parse_args(ctx, args)
        except typer.TyperException as error:
            error.__dict__["ctx"] = ctx  # which some of typer's errors lack
            raise
        if extra and not ctx.resilient_parsing:
            raise UsageError(say("usage.extra", words=extra), ctx)
        return extra

    def get_help(self, ctx: Any) -> str:
        return _page(self, ctx, {})

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        return _worded(super().shell_complete(ctx, incomplete))


class Group(TyperGroup):
    def sections(self) -> dict[str, dict[str, str]]:
        """Under each heading, the commands with the names of their help."""
        return {"commands": {name: str(command.help) for name, command in self.commands.items()}}

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if not self.get_command(ctx, args[0]) and not ctx.resilient_parsing:
            raise UsageError(
                say("usage.no-command", name=args[0], hint=hint(args[0], self.list_commands(ctx))), ctx
            )
        return super().resolve_command(ctx, args)

    def get_help(self, ctx: Any) -> str:
        return _page(self, ctx, self.sections())

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        return _worded(super().shell_complete(ctx, incomplete))
