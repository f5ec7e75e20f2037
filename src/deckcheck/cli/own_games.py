"""games list, add and remove."""

from typing import Annotated

import deckcheck
from deckcheck import File
from deckcheck.cli.console import Console
from deckcheck.cli.options import argument, group, with_out
from deckcheck.model import say


def list_games(console: Console) -> None:
    games = deckcheck.list_games(db=console.catalogue)
    console.json(*games)
    rows = [
        (
            each.game.id,
            each.game.title,
            each.cards,
            say("cards.built-in" if each.built_in else "cards.own-game"),
        )
        for each in games
    ]
    console.table(["id", say("deck.col-game"), say("cards.col-cards"), ""], rows, right=[2])


def add(console: Console, file: Annotated[str, argument("game-file", "FILE")]) -> None:
    result = deckcheck.add_game(File(file), db=console.catalogue)
    console.json(result)
    key = "cards.game-replaced" if result.replaced else "cards.game-added"
    console.say(key, name=result.game.title, id=result.game.id)
    if result.game.unchecked:
        console.lines([result.game.unchecked_words])


def remove(console: Console, game: Annotated[str, argument("game-id", "GAME")]) -> None:
    result = deckcheck.remove_game(game, db=console.catalogue)
    console.json(result)
    console.say("cards.game-removed", name=result.game.title, n=result.cards)
    console.say("cards.can-undo")


APPS = group("games", {"list": with_out(list_games), "add": add, "remove": remove})
