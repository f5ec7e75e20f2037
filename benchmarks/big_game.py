"""`validate` with 35,492 Magic cards loaded. Usage: big_game.py DATA_FOLDER"""

import sys
from pathlib import Path

from harness import BARE_TYPER, DECKCHECK, output, scratch, side_by_side, target


def main(data: Path) -> None:
    output("games", "add", "magic")
    print(output("cards", "import", data / "magic" / "cards.tsv", "--game", "magic").splitlines()[-1])
    decks = sorted((data / "magic" / "decks").iterdir())[::50]
    commands = {deck.name: [*DECKCHECK, "validate", deck] for deck in decks}
    bare, *costs = side_by_side({"bare typer": BARE_TYPER, **commands}, rounds=7, statuses=[0]).values()
    target("slowest validate / bare typer", max(costs).seconds / bare.seconds, most=2.5)


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    with scratch():
        main(folder)
