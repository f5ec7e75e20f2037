"""The share of card texts that an import reads as they are printed. Usage: printed_texts.py [TEXTS.tsv] [--show]

`--show` gives each reading under its text, for a reader to judge whether it says the same.
"""

import sys
from pathlib import Path

from harness import read_tsv, target

import deckcheck
from deckcheck.messages import Voice

files = [Path(each) for each in sys.argv[1:] if each != "--show"]
rows, voice, read = (
    read_tsv(files[0] if files else Path(__file__).with_name("printed-texts.tsv")),
    Voice("ja"),
    0,
)
for at, row in enumerate(rows, 1):
    game = row.pop("game")
    number = {"character": "C001", "trouble": "T001"}.get(row["kind"], "")
    try:
        result = deckcheck.add_card({"number": number, "name": "X", **row}, game=game, db=deckcheck.Library())
        words = [f"read: {voice.word(each.does)}" for each in result.effects_read]
        words += [f"not read: {each.error.message('ja')}" for each in result.effects_unread]
        read += len(result.effects_read)
    except deckcheck.InputError as error:
        words = [f"refused: {error.message('ja')}"]
    if "--show" in sys.argv:
        print(f"{at}. {game} {row['kind']} ({row['timing']}) {row['text']}", *words, sep="\n    ")
target(f"texts read, % of {len(rows)}", 100 * read / len(rows), least=75)
