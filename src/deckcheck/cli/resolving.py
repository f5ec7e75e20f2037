"""The screens of `event --resolve`."""

import re
import shutil
import sys
from collections.abc import Callable, Sequence

from tabulate import tabulate

from deckcheck import CheckedEvent, InputError, Reading, Resolving
from deckcheck.cli.console import Console
from deckcheck.model import say
from deckcheck.text import tidy, whole_number

Dialogue = Resolving[CheckedEvent]

_MOST_QUOTES = 5
_YES, _NO, _IGNORE = ("y", "yes", "ok", "はい"), ("n", "no", "いいえ"), ("i", "ignore", "無視")
# These leave the question open. Any other refusal, such as a failure to save, ends the command.
_ASK_AGAIN = ("event.not-settled", "event.nothing-to-undo", "event.no-proposal", "event.no-such-choice")


def ask_all(console: Console, dialogue: Dialogue) -> None:
    while dialogue.question:
        reply = _show_screen(console, dialogue)
        while True:
            typed = console.ask(">")
            if typed is None or tidy(typed).lower() == "q":
                return
            if _is_taken(console, dialogue, reply, typed):
                break
        for line in dialogue.outcome:
            _print(f"  => {line}")


def _print(text: str = "") -> None:
    print(text, file=sys.stderr)


def _is_taken(
    console: Console, dialogue: Dialogue, reply: Callable[[Dialogue, str], None], typed: str
) -> bool:
    try:
        if tidy(typed).lower() == "u":
            dialogue.undo()
        else:
            reply(dialogue, tidy(typed))
    except InputError as error:
        cause = error.phrases[0]
        if cause.key not in _ASK_AGAIN:
            raise
        console.note(cause.key, **cause.values)
        return False
    return True


def _show_screen(console: Console, dialogue: Dialogue) -> Callable[[Dialogue, str], None]:
    """Returns what takes the reply to that screen."""
    (number, known), readings = dialogue.place, dialogue.readings
    _print()
    if len(readings) > 1:
        console.note("event.readings", first=number, last=number + len(readings) - 1, of=known)
        for place, reading in enumerate(readings, 1):
            _show_reading(f"{place}. {reading.title}", reading)
        _print()
        console.note("event.readings-keys", n=len(readings))
        return _reply_to_readings
    _print(f"[{number}/{known}] {dialogue.question}")
    if dialogue.names:
        _show_numbered(dialogue.names)
        console.note("event.names-keys", accept=dialogue.proposal)
        return _reply_to_names
    _show_question(console, dialogue)
    return _reply_to_question


def _show_numbered(texts: Sequence[str]) -> None:
    for number, text in enumerate(texts, 1):
        _print(f"  {number}. {text}")


def _show_reading(title: str, reading: Reading) -> None:
    """The message on the left, with its doubtful words in brackets, and the cards on the right."""
    width = max(20, (shutil.get_terminal_size().columns - 14) // 2)
    rows = [
        (
            f"{'>' if line.is_marked else '|'} {line.number:>3}",
            line.text.replace(line.doubtful, f"[[{line.doubtful}]]", 1) if line.is_marked else line.text,
            "=" if line.cards else "",
            "\n".join(line.cards),
        )
        for line in reading.lines
    ]
    _print(f"\n{title}")
    for note in reading.notes:
        _print(f"  {note}")
    table = (
        tabulate(rows, tablefmt="plain", disable_numparse=True, maxcolwidths=[None, width, None, width])
        if rows
        else ""
    )
    for line in table.splitlines():
        _print(f"  {line}".rstrip())


def _show_question(console: Console, dialogue: Dialogue) -> None:
    for reading in dialogue.lists:
        _show_reading(reading.title, reading)
    _print()
    others = dialogue.quotes[1:]
    for quote in others[:_MOST_QUOTES]:
        console.note("event.also", quote=quote)
    if others[_MOST_QUOTES:]:
        console.note("deck.more-lines", n=len(others) - _MOST_QUOTES)
    if dialogue.for_everyone:
        console.note("event.for-everyone", name=dialogue.name)
    if dialogue.proposal:
        _print(f"  y. {dialogue.proposal}")
    for number, choice in enumerate(dialogue.choices, 1):
        if choice != dialogue.proposal:
            _print(f"  {number}. {choice}")
    if dialogue.line:
        everyone = (
            say("event.key-everyone", name=dialogue.name)
            if dialogue.name and not dialogue.for_everyone
            else ""
        )
        console.note("event.line-keys", n=dialogue.line, example=dialogue.example, everyone=everyone)
    console.note("event.keys")


def _places(word: str) -> list[int]:
    """Of the numbers that were typed, counted from 0."""
    if not re.fullmatch(r"(?:[0-9]{1,5}(?:[ ,、]+|$))+", word):
        raise InputError(say("event.no-such-choice"))
    return [int(each) - 1 for each in re.findall("[0-9]+", word)]


def _reply_to_readings(dialogue: Dialogue, typed: str) -> None:
    word, shown = typed.lower(), range(len(dialogue.readings))
    if word in ("", "s"):
        dialogue.skip(len(shown))
    elif word in ("p", *_NO):
        dialogue.split()
    else:
        held = [] if word in _YES else _places(word)
        dialogue.take([at for at in shown if at not in held], held)


def _reply_to_names(dialogue: Dialogue, typed: str) -> None:
    word = typed.lower()
    if word in ("", "s"):
        dialogue.skip()
    elif word in ("p", *_NO):
        dialogue.split()
    else:
        dialogue.accept(but=[] if word in _YES else _places(word))


def _reply_to_question(dialogue: Dialogue, typed: str) -> None:
    word, number = typed.lower(), whole_number(typed)
    has_numbered_choices = dialogue.choices not in ([], [dialogue.proposal])
    if word in ("", "s"):
        dialogue.skip()
    elif word in _YES:
        dialogue.accept()
    elif word in _IGNORE:
        dialogue.ignore()
    elif word == "e" and dialogue.name:
        dialogue.for_everyone = not dialogue.for_everyone
        dialogue.outcome = []
    elif number and dialogue.line and not has_numbered_choices:
        dialogue.answer(f"x{number}")
    elif number is not None and 1 <= number <= len(dialogue.choices):
        dialogue.choose(number - 1)
    elif number is not None or word in _NO or (len(word) == 1 and word.isascii()):
        raise InputError(say("event.no-such-choice"))
    else:
        dialogue.answer(typed)
