"""`validate` with 35,492 Magic cards loaded, and import beside a release's. Usage: big_game.py DATA_FOLDER RELEASE_FOLDER

RELEASE_FOLDER is a checkout of the release to compare with. It is run with this environment's libraries.
"""

import compileall
import shutil
import statistics
import sys
from pathlib import Path

from harness import BARE_TYPER, DECKCHECK, DECKS, cost, output, scratch, side_by_side, target

# Rules that the first release takes too. Only with `trust_headings` did it take cards without a number.
SHEETS = {
    "magic/cards.tsv": 'kinds = ["Card", "Basic"]\ntrust_headings = true',
    "yugioh/cards.tsv": 'kinds = ["Monster", "Spell", "Trap", "Extra"]',
    "pokemon_cards.tsv": 'kinds = ["Pokémon", "Trainer", "Basic Energy", "Special Energy"]',
    "ygo_names.tsv": 'kinds = ["Monster", "Spell", "Trap"]',
}


def without_lookalikes(sheet: Path) -> Path:
    """The release refuses names that differ only in their marks, and names that are only marks."""
    header, *rows = sheet.read_text(encoding="utf-8").splitlines()
    kept = {"".join(filter(str.isalnum, row.split("\t")[0])).lower(): row for row in rows}
    Path("sheet.tsv").write_text(
        "\n".join([header, *(row for key, row in kept.items() if key)]), encoding="utf-8"
    )
    return Path("sheet.tsv")


def import_seconds(source: Path, sheet: Path) -> float:
    command = [shutil.which("env") or "env", f"PYTHONPATH={source}", sys.executable, "-m", "deckcheck"]
    for path in Path().glob("catalogue.db*"):
        path.unlink()
    cost([*command, "games", "add", "game.toml"], [0])
    return cost([*command, "cards", "import", sheet, "--game", "g"], [0]).seconds


def main(data: Path, release: Path) -> None:
    output("games", "add", "magic")
    print(output("cards", "import", data / "magic" / "cards.tsv", "--game", "magic").splitlines()[-1])
    decks = sorted((data / "magic" / "decks").iterdir())[::50]
    commands = {deck.name: [*DECKCHECK, "validate", deck] for deck in decks}
    bare, *costs = side_by_side({"bare typer": BARE_TYPER, **commands}, rounds=7, statuses=[0]).values()
    target("slowest validate / bare typer", max(costs).seconds / bare.seconds, most=2.5)
    compileall.compile_dir(release / "src", quiet=1)
    sources = release / "src", DECKS.parents[1] / "src"
    for name, rules in SHEETS.items():
        Path("game.toml").write_text(f'id = "g"\nname = "G"\n{rules}\n', encoding="utf-8")
        sheet = without_lookalikes(data / name) if "trust_headings" in rules else data / name
        runs = [[import_seconds(source, sheet) for source in sources] for _ in range(3)]
        old, new = map(statistics.median, zip(*runs, strict=True))
        target(f"{name}, import {old:.1f} s / {new:.1f} s", old / new, least=3)


if __name__ == "__main__":
    folders = [Path(each).resolve() for each in sys.argv[1:3]]
    with scratch():
        main(*folders)
