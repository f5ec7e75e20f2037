"""The cards that the user owns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckcheck.api.arguments import checked
from deckcheck.api.common import Db, opened
from deckcheck.api.deck_sources import DeckSource, read_deck
from deckcheck.api.playable import DeckError
from deckcheck.decklist import Judge, Report
from deckcheck.decklist.writing.changes import CountChange
from deckcheck.decklist.writing.explaining import Explanation
from deckcheck.legality import find_game
from deckcheck.model import Card, Game, Problem, refuse, say
from deckcheck.model.records import JsonFields
from deckcheck.search import Shelf


@dataclass(frozen=True)
class Collection:
    game: Game
    cards: Sequence[Card]  # each with its `owned`
    changes: Sequence[CountChange]
    set_aside: Sequence[tuple[int, str]]  # the list's lines with words that gave no card

    @property
    def copies(self) -> int:
        return sum(card.owned for card in self.cards)

    def json_fields(self) -> JsonFields:
        return {
            "game": self.game.id,
            "cards": len(self.cards),
            "copies": self.copies,
            "changes": self.changes,
            "set_aside": [number for number, _ in self.set_aside],
        }


def collection(shelf: Shelf) -> dict[Card, int]:
    """For work that cannot start without one."""
    if not shelf.collection:
        raise refuse("cards.no-collection", game=shelf.game.title)
    return {card: card.owned for card in shelf.collection}


def unsure_cards(report: Report) -> list[Problem]:
    """The doubts about lines and cards. The others are about the cards as one deck, which a collection is not."""
    refused = {line.number for line in report.lines if line.unclear}
    of_lines = [each for each in report.unread if refused.intersection(each.lines)]
    of_cards = [item.problem for line in report.lines for item in line.items if item.problem]
    unowned = {line.number for line in report.lines if line.shape.has_blank_count}
    return [each for each in (*of_lines, *of_cards) if not (each.lines and unowned.issuperset(each.lines))]


@checked
def own_cards(cards: DeckSource, *, add: bool = False, game: str | None = None, db: Db = None) -> Collection:
    """A list of cards and counts becomes one game's collection, or with `add` joins it."""
    with opened(db) as store:
        report = read_deck(Judge(store, game=game), cards)
        if unsure := unsure_cards(report):
            raise DeckError(report, unsure, say("sim.mend-pool", path=report.source), is_pool=True)
        with store.changing() as (current, editor):
            shelf = current.shelf(find_game(current.games, report.game.id).id)
            old = {card.id: card for card in shelf.collection}
            new = {key: card if add else replace(card, owned=0) for key, card in old.items()}
            for each in report.cards:
                had = new.get(each.card.id)
                card = (
                    replace(each.card, kind=each.card.kind or had.kind, name=each.card.name or had.name)
                    if had
                    else each.card
                )
                new[card.id] = replace(card, owned=each.count + (had.owned if had else 0))
            editor.own([card for key, card in new.items() if _differs(old.get(key), card)])
    after = sorted(new.values(), key=report.game.order)
    changes = [CountChange(card, old[card.id].owned if card.id in old else 0, card.owned) for card in after]
    return Collection(
        report.game,
        [card for card in after if card.owned],
        [change for change in changes if change.old != change.new],
        [(line.number, line.text) for line in Explanation(report).set_aside if not line.cards],
    )


def _differs(old: Card | None, new: Card) -> bool:
    return not old or (old.owned, old.kind, old.name) != (new.owned, new.kind, new.name)
