"""The prompts of `event --resolve`."""

import re

from deckcheck import CheckedEvent, InputError, Resolving
from deckcheck.cli.console import Console
from deckcheck.model import say
from deckcheck.text import tidy, whole_number

_MOST_QUOTES = 5
# These leave the question open. Any other refusal, such as a failure to save, ends the command.
_ASK_AGAIN = ("event.not-settled", "event.nothing-to-undo", "event.no-proposal", "event.no-such-choice")


def ask_all(console: Console, dialogue: Resolving[CheckedEvent]) -> None:
    while dialogue.question:
        _show_question(console, dialogue)
        while True:
            typed = console.ask(">")
            if typed is None or tidy(typed).lower() == "q":
                return
            if _take(console, dialogue, typed):
                break
        for line in dialogue.outcome:
            console.note("event.result", text=line)


def _show_question(console: Console, dialogue: Resolving[CheckedEvent]) -> None:
    (number, known), quotes = dialogue.place, dialogue.quotes
    console.note("event.asking", place=say("event.question", n=number, of=known), problem=dialogue.question)
    if names := dialogue.names:
        for number, name in enumerate(names, 1):
            console.note("event.choice", n=number, text=name)
        console.note("event.names-keys", accept=dialogue.proposal)
        return
    console.note("event.list-of", player=dialogue.player)
    for line in dialogue.lines:
        console.note(
            "event.marked-line" if line.is_marked else "event.plain-line", n=line.number, text=line.text
        )
    for quote in quotes[1:_MOST_QUOTES]:
        console.note("event.also", quote=quote)
    if len(quotes) > _MOST_QUOTES:
        console.note("deck.more-lines", n=len(quotes) - _MOST_QUOTES)
    if dialogue.proposal:
        console.note("event.choice", n="y", text=dialogue.proposal)
    for number, choice in enumerate(dialogue.choices, 1):
        if not dialogue.proposal or len(dialogue.choices) > 1:
            console.note("event.choice", n=number, text=choice)
    console.note(
        "event.keys", example=dialogue.example, each=say("event.key-each") if len(quotes) > 1 else ""
    )


def _take(console: Console, dialogue: Resolving[CheckedEvent], typed: str) -> bool:
    """Whether what was typed moved the dialogue on."""
    word = tidy(typed).lower()
    number = whole_number(word)
    try:
        if word in ("", "s"):
            dialogue.skip()
        elif word in ("y", "yes", "ok", "はい"):
            dialogue.accept()
        elif word == "u":
            dialogue.undo()
        elif word == "p" and len(dialogue.quotes) > 1:
            dialogue.split()
        elif dialogue.names and re.fullmatch(r"(?:[0-9]{1,5}[ ,、]*)+", word):
            dialogue.accept(but=[int(each) - 1 for each in re.findall("[0-9]+", word)])
        elif dialogue.names or (number is not None and not 1 <= number <= len(dialogue.choices)):
            console.note("event.no-such-choice")
            return False
        elif number:
            dialogue.choose(number - 1)
        elif word in ("i", "ignore", "無視"):
            dialogue.ignore()
        else:
            dialogue.answer(typed)
    except InputError as error:
        cause = error.phrases[0]
        if cause.key not in _ASK_AGAIN:
            raise
        console.note(cause.key, **cause.values)
        return False
    return True
