"""games list, add and remove."""

from typing import Annotated

from deckcheck.cli.collection import writing
from deckcheck.cli.console import Console
from deckcheck.cli.options import argument, group
from deckcheck.files import read_text
from deckcheck.legality import bundled_games, find_game, parse_game
from deckcheck.model import located, refuse, say


def list_games(console: Console) -> None:
    catalogue = console.catalogue
    counts = catalogue.card_counts()
    rows = []
    for game in catalogue.games.values():
        built_in, cards = game.id in bundled_games(), counts.get(game.id, 0)
        console.json(
            {"id": game.id, "name": game.name, "kinds": game.kinds, "cards": cards, "built_in": built_in}
        )
        rows.append((game.id, game.title, cards, say("cards.built-in" if built_in else "cards.own-game")))
    console.table(["id", say("deck.col-game"), say("cards.col-cards"), ""], rows, right=[2])


def add(console: Console, file: Annotated[str, argument("game-file", "FILE")]) -> None:
    with located(file):
        text = read_text(file)
        game = parse_game(text)
        if any(other.is_called(game.id) for other in bundled_games().values()):
            raise refuse("cards.built-in-game", game=game.id)
    with writing(console) as writer:
        earlier = writer.catalogue.added_rules.get(game.id)
        cards = writer.catalogue.shelf(game.id).cards if earlier else []
        if lost := sorted({card.kind for card in cards} - set(game.kinds)):
            raise refuse("cards.kinds-in-use", kinds=lost)
        if earlier != text:
            writer.put_game(game.id, text)
    console.json({"id": game.id, "name": game.name, "replaced": earlier is not None})
    console.say("cards.game-replaced" if earlier else "cards.game-added", name=game.title, id=game.id)


def remove(console: Console, game: Annotated[str, argument("game-id", "ID")]) -> None:
    with writing(console) as writer:
        found = find_game(writer.catalogue.games, game)
        if found.id in bundled_games():
            raise refuse("cards.built-in-game", game=found.id)
        cards = writer.catalogue.card_counts().get(found.id, 0)
        writer.delete_game(found.id)
    console.json({"id": found.id, "removed": cards})
    console.say("cards.game-removed", name=found.title, n=cards)
    console.say("cards.can-undo")


APPS = group("games", {"list": list_games, "add": add, "remove": remove})
