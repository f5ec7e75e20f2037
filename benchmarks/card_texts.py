"""The share of printed card texts that the notation can say. Usage: card_texts.py [--show]

card-texts.tsv gives each text with the effect that was written for it at the first try. The effect is empty where no
faithful one was found, and `(columns)` where a setting's columns say it all. `--show` words each effect, to be compared
with its text.
"""

import sys
from pathlib import Path

from harness import read_tsv, scratch, target

from deckcheck import Card, InputError
from deckcheck.games import effect_words
from deckcheck.messages import Voice


def wording(row: dict[str, str]) -> str:
    """Empty for a text that could not be written."""
    if row["effect"] in ("", "(columns)"):
        return row["effect"]
    card = Card(row["game"], "x", "", "x", row["kind"], effect=row["effect"], stats={"timing": row["timing"]})
    try:
        return Voice("ja").word(effect_words(card))
    except InputError as error:
        print(f"  refused: {row['effect']}: {error}")
        return ""


rows = read_tsv(Path(__file__).with_name("card-texts.tsv"))
with scratch():
    worded = [wording(row) for row in rows]
    for row, words in zip(rows, worded, strict=True) if "--show" in sys.argv else ():
        print(f"{row['text']}\n  {words or '-'}")
    target(f"texts written, % of {len(rows)}", 100 * sum(map(bool, worded)) / len(rows), least=90)
