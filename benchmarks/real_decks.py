"""Verdicts on 188 retail Pokémon decks, as an added game. Usage: real_decks.py DATA_FOLDER"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

from harness import output, read_tsv, scratch, target

RULES = """
id = "pokemon"
name = "Pokémon theme decks"
kinds = ["Pokémon", "Trainer", "Basic Energy", "Special Energy"]
size = { min = 60, max = 60 }
copies = [{ per = "name", max = 4, except_kinds = ["Basic Energy"] }]
"""
EXPECTED = Counter({"legal": 177, "illegal deck-size": 2, "illegal copy-limit": 5, "review unknown-card": 4})

data = Path(sys.argv[1]).resolve()
with scratch():
    Path("pokemon.toml").write_text(RULES, encoding="utf-8")
    output("games", "add", "pokemon.toml")
    print(output("cards", "import", data / "pokemon_cards.tsv", "--game", "pokemon").splitlines()[-1])
    decks = defaultdict(list)
    for row in read_tsv(data / "pokemon_decks.tsv"):
        decks[row["deck"]].append(row)
    for form in ("{count} {number}", "{count} {name} ({number})"):
        for name, rows in decks.items():
            Path(name).write_text("\n".join(form.format(**row) for row in rows), encoding="utf-8")
        reports = map(json.loads, output("validate", "--json", *decks).splitlines())
        found = Counter(
            " ".join([r["verdict"], *sorted({p["code"] for p in r["problems"]})]) for r in reports
        )
        print(f"  lines as {form}: {dict(found)}")
        if "name" not in form:
            target("decks with the expected verdict and cause", (found & EXPECTED).total(), least=188)
