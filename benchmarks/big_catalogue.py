"""Start-up with 13,801 cards loaded, and import at ten times that. Usage: big_catalogue.py DATA_FOLDER"""

import shutil
import sys
from pathlib import Path

from harness import BARE_TYPER, DECKCHECK, DECKS, cost, read_tsv, scratch, side_by_side, target
from search_quality import load

rows = read_tsv(Path(sys.argv[1]).resolve() / "ygo_names.tsv")
with scratch():
    shutil.copy("catalogue.db", "practice.db")
    imports = {}
    for times in (10, 1):
        shutil.copy("practice.db", "catalogue.db")
        copies = [
            {k: v if k == "kind" or not n else f"{v}{n}" for k, v in row.items()}
            for n in range(times)
            for row in rows
        ]
        load(
            [
                row | {"number": f"{row['number']}/{at}"} if at >= len(rows) else row
                for at, row in enumerate(copies)
            ],
            Path("cards.tsv"),
        )
        imports[times] = cost([*DECKCHECK, "cards", "import", "cards.tsv", "--game", "ygo"], [0])
        print(f"  import of {len(copies):,}: {imports[times].seconds:.1f} s, {imports[times].mb:.0f} MB")
    target("import time, ten times the cards", imports[10].seconds / imports[1].seconds, most=11)
    target("import memory, ten times the cards", imports[10].mb / imports[1].mb, most=11)
    deck = DECKS / "toloveru-numbers.txt"
    costs = side_by_side(
        {
            "bare typer": BARE_TYPER,
            "search with a typo": [*DECKCHECK, "search", "blue eyes whte dragon"],
            "search in Japanese": [*DECKCHECK, "search", "青眼の白竜だ"],
            "search for a sloppy number": [*DECKCHECK, "search", "info jp44"],
            "validate, practice set only": [*DECKCHECK, "validate", deck, "--db", "practice.db"],
            "validate, cards loaded": [*DECKCHECK, "validate", deck],
        },
        rounds=15,
    )
    bare, *searches, before, after = costs.values()
    search = max(searches)
    target("slowest search / bare typer", search.seconds / bare.seconds, most=2.3)
    target("search, MB", max(each.mb for each in searches), most=150)
    target("validate, after / before (5% allowed for noise)", after.seconds / before.seconds, most=1.05)
