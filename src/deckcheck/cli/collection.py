"""What the commands that change the catalogue share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from deckcheck.catalogue import Catalogue
from deckcheck.cli.console import Console
from deckcheck.model import Card, refuse, say
from deckcheck.search.query import Searcher
from deckcheck.sheets.importing import Plan

if TYPE_CHECKING:
    from deckcheck.catalogue.writer import Writer

_MOST_LISTED = 40


def writing(console: Console) -> AbstractContextManager["Writer"]:
    from deckcheck.catalogue import writer

    return writer.writing(console.db)


def one_card(catalogue: Catalogue, games: Sequence[str], name: str) -> Card:
    """The card with exactly this number or name. A change is never made to a guess."""
    shelves = [catalogue.shelf(game) for game in games]
    found = [card for shelf in shelves for card in shelf.numbered(name)]
    found = found or [card for shelf in shelves for card in shelf.named(name)]
    found = [card for card in found if not card.practice] or found
    if len(found) > 1:
        raise refuse("cards.which-card", name=name, cards=found[:12])
    if not found:
        near = [hit.card for hit in Searcher(shelves).search(name, text=False)[:3]]
        raise refuse("rules.unknown-card-near" if near else "rules.unknown-card", name=name, cards=near)
    return found[0]


def _counting(cards: Sequence[Card], step: Callable[[int], object]) -> Iterator[Card]:
    for card in cards:
        step(1)
        yield card


def save(console: Console, writer: "Writer", plan: Plan) -> None:
    if cards := plan.cards:
        writer.delete(plan.game.id, plan.replaced_ids)
        with console.progress(len(cards), "cards.unit-saved") as step:
            writer.put(_counting(cards, step))


def show_plan(console: Console, plan: Plan, dry_run: bool = False) -> None:
    counts = {"added": len(plan.added), "changed": len(plan.changed), "unchanged": plan.unchanged}
    if console.as_json:
        changes = [
            {"card": each.new.ref, "columns": {name: [old, new] for name, old, new in each.columns}}
            for each in plan.changed
        ]
        details = {"added_cards": [card.ref for card in plan.added], "changes": changes}
        console.json(
            {"game": plan.game.id, **counts, "dry_run": dry_run, "ignored_columns": plan.ignored, **details}
        )
    for card in plan.added[:_MOST_LISTED]:
        console.say("cards.added", card=card)
    for each in plan.changed[:_MOST_LISTED]:
        columns = [
            say("cards.change", name=n, old=str(old) or "-", new=str(new) or "-")
            for n, old, new in each.columns
        ]
        console.say("cards.changed", card=each.new, columns=columns)
    if unlisted := sum(max(0, len(cards) - _MOST_LISTED) for cards in (plan.added, plan.changed)):
        console.say("deck.more-lines", n=unlisted)
    if plan.ignored:
        console.say("cards.ignored", columns=plan.ignored)
    console.say("cards.would" if dry_run else "cards.done", **counts)
