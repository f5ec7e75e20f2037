from deckcheck.engine import Rulebook
from deckcheck.games.toloveru.advice import advice
from deckcheck.games.toloveru.rules import Setup
from deckcheck.games.toloveru.telling import describe, narrate, picture

RULEBOOK = Rulebook(
    setup=Setup,
    needs={"character": ("level", "atk", "def"), "trouble": ()},
    playable=lambda card: card.stat("level") == 1,
    advice=advice,
    describe=describe,
    picture=picture,
    narrate=narrate,
)
