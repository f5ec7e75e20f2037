"""The games that have an engine. Each is imported only when it is asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

from deckcheck.effects import Step, describe
from deckcheck.legality import bundled_games
from deckcheck.model import Card, Phrase, refuse

if TYPE_CHECKING:
    from deckcheck.engine import Rulebook

WITH_ENGINE = ("toloveru", "crushgear")


def rulebook(game: str) -> "Rulebook":
    if game not in WITH_ENGINE:
        raise refuse("sim.no-engine", game=game)
    book: Rulebook = import_module(f"deckcheck.games.{game}.rulebook").RULEBOOK
    return book


def effect_of(card: Card) -> tuple[Step, ...]:
    """The card's effect, checked against its kind and timing. An added game's effects are only text."""
    if card.game not in WITH_ENGINE:
        return ()
    steps: tuple[Step, ...] = import_module(f"deckcheck.games.{card.game}.notation").compile_effect(card)
    return steps


def effect_words(card: Card) -> Phrase | None:
    steps = effect_of(card)
    return (
        describe(steps, bundled_games()[card.game], standing=card.stats.get("timing") == "auto")
        if steps
        else None
    )
