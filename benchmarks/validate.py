"""Start-up and batch speed of `validate`."""

import random
from pathlib import Path

from harness import BARE_TYPER, DECKCHECK, DECKS, scratch, side_by_side, target
from lists import toloveru_list

with scratch():
    rng = random.Random(1)
    files = [Path(f"{n}.txt") for n in range(1000)]
    for file in files:
        file.write_text(toloveru_list(rng), encoding="utf-8")
    costs = side_by_side(
        {
            "bare typer": BARE_TYPER,
            "one deck": [*DECKCHECK, "validate", DECKS / "toloveru-rush.txt"],
            "one file, JSON": [*DECKCHECK, "validate", "--json", files[0]],
            "1,000 files, JSON": [*DECKCHECK, "validate", "--json", *files],
        },
        rounds=31,
    )
    target("one deck / bare typer", costs["one deck"].seconds / costs["bare typer"].seconds, most=1.7)
    target("one deck, MB", costs["one deck"].mb, most=60)
    target("1,000 files / one", costs["1,000 files, JSON"].seconds / costs["one file, JSON"].seconds, most=4)
