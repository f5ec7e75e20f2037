"""Invented cards for the games whose rules come with deckcheck."""

import deckcheck


def _sheet(header, *rows):
    return "\n".join([header, *rows])


SHEETS = {
    "magic": _sheet(
        "name,kind", "Plot,Basic", "Bog Land,Card", "Bogland,Card", "Heat,Card", "Dawn // Dusk,Card", "___,Card",
        '"Ada, 2nd of 3",Card', "Relentless Rats,Card", "Seven Dwarves,Card", "Salt & Pépper,Card",
        *(f"Spell {letter},Card" for letter in "ABCDEFGH"),
    ),
    "yugioh": _sheet(
        "number,name,kind", "999,Twin,Monster", "1000,Twin,Effect Monster",
        *(f"{10000100 + n},Beast {n},Monster" for n in range(25)),
        *(f"{20000100 + n},Fusion {n},Link Monster" for n in range(8)),
    ),
    "onepiece": _sheet(
        "number,name,kind,colors,cost,types", "XX01-001,Captain,Leader,赤/緑,,", "OP12-001,Mentor,Leader,Red,5,",
        "XX01-050,Sailor,Character,Blue,1,", "XX01-051,Giant,Character,Green/Red,7,East Blue/Giants",
        "OP01-075,Drone,Character,Red,1,", "XX01-052,Ghost,Character,,1,",
    ),
    "pokemon": _sheet(
        "number,name,kind,subtypes", "sv1-1,Sprout,Pokémon,Basic", "sv2-7,Sprout,Pokémon,Basic",
        "sv1-2,Tree,Pokémon,Stage 1", "sv1-80,Guide,Trainer,Supporter", "xx9-81,Guide,Trainer,Supporter",
        "sv1-90,Key,Trainer,Item|ACE SPEC", "sv1-91,Lock,Trainer,ACE SPEC", "sve-1,Basic Grass Energy,Basic Energy,",
    ),
    "weiss": _sheet(
        "number,name,kind,title", "BB/W1-001,Guest,CH,B", "AB/W1-001,Both,CH,A/B",
        *(f"AA/W1-{n:03},Hero {n},{'CX' if n > 11 else 'CH'},A" for n in range(1, 15)),
    ),
}  # fmt: skip

MAGIC = "4 Heat\n56 Plot\n"
YDK = (
    "#created by a sample\n#main\n"
    + "".join(f"{10000100 + n}\n" * 2 for n in range(20))
    + "#extra\n20000100\n!side\n"
)
PIRATES = "1xXX01-001\n46xOP01-075\n4xXX01-051\n"
POKEMON = "Pokémon: 1\n4 Sprout SVI 1\n\nTrainer: 1\n3 Guide SVI 80\n\nEnergy: 1\n53 Basic {G} Energy SVE 1\n"
POKEMON += "\nTotal Cards: 60\n"
WEISS = "".join(f"4 Hero {n}\n" for n in range(2, 14)) + "2 Both\n"


def add_to(db):
    for game, sheet in SHEETS.items():
        deckcheck.add_game(game, db=db)
        deckcheck.import_cards(sheet.encode(), game=game, db=db)
    return db
