"""Bans and limits, each laid over those that came before it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from deckcheck.model import Card, Game, name_id
from deckcheck.search import Shelf
from deckcheck.search.uncatalogued import uncatalogued_card
from deckcheck.text import fold


def name_group(card: Card) -> str:
    """What the cards of one name have in common. A card without a number is alone with its exact name."""
    is_exact = not card.number and card.id != name_id(card.name)
    return f"name {card.id if is_exact else fold(card.name)}"


def limits_names(game: Game) -> bool:
    return any(rule.per == "name" for rule in game.copies)


@dataclass
class Restrictions:
    banned: dict[str, Card] = field(default_factory=dict)  # by id
    limits: dict[str, tuple[Card, int]] = field(default_factory=dict)  # by id
    name_limits: dict[str, int] = field(default_factory=dict)  # by name group, for all its cards together

    @classmethod
    def of_game(cls, shelf: Shelf) -> "Restrictions":
        """Those of the game's own file. A card that the catalogue lacks is no error, since cards come later."""
        found, game = cls(), shelf.game
        for ref, most in game.limits.items():
            numbered = shelf.numbered(ref) or list(filter(None, [game.numbered(ref)]))
            cards = numbered or shelf.named(ref) or [uncatalogued_card(game, ref)] * game.trust_headings
            if most:
                found.limit(cards, most, by_name=not numbered and limits_names(game))
            else:
                found.ban(cards)
        return found

    def ban(self, cards: Sequence[Card]) -> None:
        self.banned |= {card.id: card for card in cards}

    def unban(self, cards: Sequence[Card]) -> None:
        for card in cards:
            self.banned.pop(card.id, None)

    def limit(self, cards: Sequence[Card], most: int, *, by_name: bool) -> None:
        self.limits |= {card.id: (card, most) for card in cards}
        self.name_limits |= {name_group(card): most for card in cards if by_name}
