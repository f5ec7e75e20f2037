from deckcheck.engine import Rulebook
from deckcheck.games.crushgear.advice import advice
from deckcheck.games.crushgear.rules import Setup
from deckcheck.games.crushgear.telling import board, describe, narrate, picture

RULEBOOK = Rulebook(
    setup=Setup,
    needs={"gear": ("type", "fp", "sp"), "setting": ("slot",), "action": ()},
    playable=lambda card: (
        card.kind == "setting" or (card.stats.get("timing") == "move" and bool(card.effect))
    ),
    advice=advice,
    describe=describe,
    picture=picture,
    narrate=narrate,
    board=board,
)
