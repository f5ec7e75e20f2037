"""play."""

from typing import Annotated

import deckcheck
from deckcheck import File, InputError, LiveGame
from deckcheck.cli.console import Console
from deckcheck.cli.options import GameOption, argument, commands
from deckcheck.cli.playtests import (
    AllowOption,
    DeckArgument,
    DummyOption,
    FirstOption,
    IterationsOption,
    OpponentBotOption,
    SecondOption,
    SeedOption,
    needing_a_deck,
)
from deckcheck.model import refuse
from deckcheck.showing.cards import card_details
from deckcheck.text import tidy, whole_number

_WORDS = {
    "undo": ("u", "undo", "戻す", "もどす", "待った"),
    "hint": ("h", "hint", "ヒント"),
    "card": ("c", "card", "t", "text", "カード"),
    "board": ("b", "board", "盤面"),
    "quit": ("q", "quit", "exit", "終了"),
}


@needing_a_deck
def play(
    console: Console,
    file: DeckArgument,
    other: Annotated[str | None, argument("opponent", "[OTHER]")] = None,
    opponent_bot: OpponentBotOption = "greedy",
    iterations: IterationsOption = None,
    first: FirstOption = False,
    second: SecondOption = False,
    dummy: DummyOption = None,
    seed: SeedOption = None,
    game: GameOption = None,
    allow_illegal: AllowOption = False,
) -> None:
    if console.as_json or "-" in (file, other):
        raise refuse("play.needs-person")
    live = deckcheck.play(
        File(file), File(other) if other else None, opponent_bot=opponent_bot, iterations=iterations, first=first,
        second=second, dummy=dummy, seed=seed, game=game, allow_illegal=allow_illegal, lang=console.lang,
        db=console.catalogue,
    )  # fmt: skip
    console.lines(live.caveats.notes)
    console.say("sim.seed", seed=live.seed)
    console.say("play.keys")
    while True:
        for line in live.news:
            console.line(line)
        if live.ending:
            console.line(f"\n{live.ending}")
            return
        _show_table(console, live)
        if not _take_turn(console, live):
            console.say("play.left")
            return


def _show_table(console: Console, live: LiveGame) -> None:
    choices = [f"{number:3}. {choice}".rstrip() for number, choice in enumerate(live.choices, 1)]
    console.line("\n".join(["", *live.picture, "", *choices]))


def _take_turn(console: Console, live: LiveGame) -> bool:
    """Answers what is typed until the game changes. False if the person leaves."""
    choices = live.choices
    while True:
        answer = console.ask(console.voice("play.prompt", n=len(choices)))
        word, _, rest = tidy("q" if answer is None else answer).partition(" ")
        number = None if rest else whole_number(word.rstrip("."))
        if number and 1 <= number <= len(choices):
            live.choose(number - 1)
            return True
        match next((name for name, words in _WORDS.items() if word.lower() in words), None):
            case "quit":
                return False
            case "undo":
                try:
                    live.undo()
                except InputError as error:
                    console.lines(error.phrases)
                else:
                    console.say("play.undone")
                    return True
            case "hint":
                best, reason = live.advice()
                console.say("play.hint", n=best + 1, choice=choices[best])
                console.line(f"  {reason}")
            case "card":
                _show_cards(console, live, rest.strip())
            case "board":
                _show_table(console, live)
            case _:
                console.say("play.help", n=len(choices))


def _show_cards(console: Console, live: LiveGame, query: str) -> None:
    if not query:
        console.line("\n".join(live.card_texts()))
        return
    found = live.find_cards(query)
    for card in found:
        console.details(card_details(card, console.voice))
        console.line()
    if not found:
        console.say("play.no-such-card", name=query)


APPS = commands(play=play)
