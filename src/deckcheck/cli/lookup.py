"""search and show."""

from collections.abc import Sequence
from typing import Annotated

import deckcheck
from deckcheck import Card, File, Found, WholeCard
from deckcheck.cli.console import Console
from deckcheck.cli.options import GameOption, argument, commands, option, with_out
from deckcheck.decklist.writing.wording import set_label
from deckcheck.model import Game, refuse, say
from deckcheck.model.columns import COLUMNS
from deckcheck.showing.cards import stat_line

_LONG_COLUMNS = ("text", "text_en", "flavor", "effect")


def show_cards(console: Console, cards: Sequence[Card]) -> None:
    def row(card: Card, game: Game) -> tuple[object, ...]:
        stats = stat_line(console.voice, game, card)
        return (
            game.title,
            card.number,
            card.label,
            game.label(card.kind),
            stats,
            set_label(card),
            card.owned or "",
        )

    start = 0 if len({card.game for card in cards}) > 1 else 1  # one game needs no column
    end = None if any(card.owned for card in cards) else -1
    headers = [
        say(f"deck.col-{name}") for name in ("game", "number", "name", "kind", "stats", "set", "owned")
    ]
    console.table(
        headers[start:end], [row(card, console.catalogue.games[card.game])[start:end] for card in cards]
    )


def search(
    console: Console,
    query: Annotated[list[str] | None, argument("query", "QUERY...")] = None,
    game: GameOption = None,
    limit: Annotated[int, option("limit", metavar="N")] = 20,
    sort: Annotated[str, option("sort", metavar="FIELD")] = "",
    queries: Annotated[str | None, option("queries", metavar="FILE")] = None,
) -> int:
    if (query and queries) or not (query or queries or sort):
        raise refuse("cards.no-query")
    db = console.catalogue
    if queries:
        status = 0
        for found in deckcheck.search_all(File(queries), game=game, limit=limit, sort=[sort], db=db):
            console.json(found)
            answer = found.error.phrases[0] if found.error else found.cards or say("cards.nothing")
            console.say("cards.answer", query=found.query, cards=answer)
            status = 2 if found.error else status
        return status
    found = deckcheck.search_cards(" ".join(query or ()), game=game, limit=limit, sort=[sort], db=db)
    console.json(found)
    show_cards(console, found.cards)
    if not found.hits:
        console.say("cards.nothing-found", query=found.query)
    elif found.total > len(found.hits):
        console.say("cards.more-found", n=found.total - len(found.hits))
    return 0


def show(
    console: Console, card: Annotated[list[str], argument("card", "CARD")], game: GameOption = None
) -> int:
    found = deckcheck.show_card(" ".join(card), game=game, db=console.catalogue)
    console.json(found)
    if not isinstance(found, Found):
        show_whole(console, found)
        return 0
    console.say("cards.candidates", query=found.query)
    show_cards(console, found.cards)
    if found.total > len(found.hits):
        console.say("deck.more-lines", n=found.total - len(found.hits))
    return 3


def show_whole(console: Console, whole: WholeCard) -> None:
    card, game, does = whole.card, whole.game, whole.does
    rows: list[tuple[object, object]] = [(say("deck.col-game"), game.title)]
    worded = {"kind": game.label(card.kind), "set": set_label(card), "aliases": card.aliases}
    short = [column for column in COLUMNS if column not in _LONG_COLUMNS]
    for column in dict.fromkeys([*short, *game.stats, *card.stats, *_LONG_COLUMNS]):
        value = worded.get(column, whole.value(column))
        if value not in ("", ()) and not (does and value == console.voice.word(does)):
            name = say(f"cards.col-{column}") if column in COLUMNS else game.label(column)
            rows.append(
                (name, game.label(value) if column in game.stats and isinstance(value, str) else value)
            )
    if does:
        rows.append((say("cards.col-does"), does))
    if card.owned:
        rows.append((say("deck.col-owned"), card.owned))
    console.details(rows)


APPS = commands(search=with_out(search), show=with_out(show))
