"""The invented cards that come with the program."""

import csv

from deckcheck.bundled import SEEDS
from deckcheck.model import PRACTICE, Card, Game
from deckcheck.text import exact_number


def practice_cards(game: Game) -> list[Card]:
    """The seed sheet is trusted; a test holds it to everything that `cards import` checks."""
    path = SEEDS / "cards" / f"{game.id}.csv"
    if not path.is_file():
        return []
    with path.open(encoding="utf-8", newline="") as sheet:
        return [_card(game, row) for row in csv.DictReader(sheet)]


def _card(game: Game, row: dict[str, str]) -> Card:
    cells = {name: row.pop(name) for name in game.stats}
    stats = {
        name: int(cell) if game.stats[name].type == "number" else cell for name, cell in cells.items() if cell
    }
    aliases = tuple(filter(None, row.pop("aliases").split("|")))
    card_id = exact_number(row["number"])
    return Card(game.id, card_id, **row, aliases=aliases, set=PRACTICE, stats=stats, catalogued=True, owned=0)
