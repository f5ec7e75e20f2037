"""search and show."""

from typing import Annotated

import deckcheck
from deckcheck import File
from deckcheck.api.lookup import NoOneCard
from deckcheck.cli.console import Console
from deckcheck.cli.options import GameOption, argument, commands, option, with_out
from deckcheck.model import refuse, say
from deckcheck.showing.cards import card_details, show_cards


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
    show_cards(console, found.cards, console.catalogue.games)
    if not found.hits:
        console.say("cards.nothing-found", query=found.query)
    elif found.total > len(found.hits):
        console.say("cards.more-found", n=found.total - len(found.hits))
    return 0


def show(
    console: Console, card: Annotated[list[str], argument("card", "CARD")], game: GameOption = None
) -> int:
    try:
        whole = deckcheck.show_card(" ".join(card), game=game, db=console.catalogue)
    except NoOneCard as error:
        found = error.found
        console.json(error)
        console.say("cards.candidates", query=found.query)
        show_cards(console, found.cards, console.catalogue.games)
        if found.total > len(found.hits):
            console.say("deck.more-lines", n=found.total - len(found.hits))
        return 3
    console.json(whole)
    console.details(card_details(whole, console.voice))
    return 0


APPS = commands(search=with_out(search), show=with_out(show))
