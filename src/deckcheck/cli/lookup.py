"""search and show."""

from collections.abc import Sequence
from typing import Annotated

from deckcheck.cli.console import Console
from deckcheck.cli.options import GameOption, argument, commands, option
from deckcheck.decklist.wording import set_label
from deckcheck.files import SHEET_LIMIT, read_text
from deckcheck.legality import find_game
from deckcheck.model import Card, Game, InputError, located, refuse, say
from deckcheck.model.columns import COLUMNS
from deckcheck.search.filters import value_of
from deckcheck.search.query import Searcher, meant
from deckcheck.search.ranking import Hit
from deckcheck.text import split_lines


def searcher_for(console: Console, game: str | None) -> Searcher:
    catalogue = console.catalogue
    games = [find_game(catalogue.games, game).id] if game else list(catalogue.games)
    return Searcher([catalogue.shelf(each) for each in games])


def card_json(card: Card) -> dict[str, object]:
    brief = {"game": card.game, "number": card.number or None, "name": card.name, "kind": card.kind}
    return brief | {"set": card.set, "name_en": card.name_en or None, "stats": dict(card.stats)}


def _hits_json(hits: Sequence[Hit]) -> list[dict[str, object]]:
    return [card_json(hit.card) | {"score": round(hit.score, 1)} for hit in hits]


def _stat_line(console: Console, game: Game, card: Card) -> str:
    word = console.voice.word
    return "  ".join(
        f"{word(game.label(name))} {value}" if isinstance(value, int) else word(game.label(value))
        for name in dict.fromkeys([*game.stats, *card.stats])
        if (value := card.stats.get(name, "")) != "" and name not in ("effect_name", "timing")
    )


def show_cards(console: Console, cards: Sequence[Card]) -> None:
    games = console.catalogue.games
    several = len({card.game for card in cards}) > 1
    headers = [say(f"deck.col-{name}") for name in ("game", "number", "name", "kind", "stats", "set")]
    rows = [
        (
            game.title,
            card.number,
            card.label,
            game.label(card.kind),
            _stat_line(console, game, card),
            set_label(card),
        )
        for card in cards
        for game in [games[card.game]]
    ]
    console.table(headers[not several :], [row[not several :] for row in rows])


def search(
    console: Console,
    query: Annotated[list[str] | None, argument("query", "QUERY...")] = None,
    game: GameOption = None,
    limit: Annotated[int, option("limit", metavar="N", min=0)] = 20,
    sort: Annotated[str, option("sort", metavar="FIELD")] = "",
    queries: Annotated[str | None, option("queries", metavar="FILE")] = None,
) -> int:
    if bool(query) == bool(queries) and not (sort and not query):
        raise refuse("cards.no-query")
    searcher = searcher_for(console, game)
    order = [word.strip() for word in sort.split(",") if word.strip()]

    def answer(text: str) -> tuple[list[Hit], int]:
        hits = searcher.search(text, order) if text.strip() or not queries else []
        shown = hits[: limit or None]
        console.json({"query": text, "results": _hits_json(shown), "total": len(hits)})
        return shown, len(hits)

    if not queries:
        text = " ".join(query or ())
        hits, total = answer(text)
        show_cards(console, [hit.card for hit in hits])
        if not hits:
            console.say("cards.nothing-found", query=text)
        elif total > len(hits):
            console.say("cards.more-found", n=total - len(hits))
        return 0
    status = 0
    with located(queries):
        lines = split_lines(read_text(queries, SHEET_LIMIT))
    for text in map(str.strip, lines):
        try:
            cards = [hit.card for hit in answer(text)[0]]
            console.say("cards.answer", query=text, cards=cards or say("cards.nothing"))
        except InputError as error:
            status = 2
            console.json(
                {"query": text, "results": [], "error": error.code, "message": console.voice.explain(error)}
            )
            console.say("cards.answer", query=text, cards=error.phrases[0])
    return status


def show(
    console: Console, card: Annotated[list[str], argument("card", "CARD")], game: GameOption = None
) -> int:
    text = " ".join(card)
    hits = searcher_for(console, game).search(text, text=False)
    if not hits:
        raise refuse("cards.nothing-found", query=text)
    found = meant(hits) or hits
    if len(found) == 1 and not found[0].is_guess:
        show_whole(console, found[0].card)
        return 0
    console.json({"query": text, "results": _hits_json(found[:20]), "total": len(found)})
    console.say("cards.candidates", query=text)
    show_cards(console, [hit.card for hit in found[:20]])
    if len(found) > 20:
        console.say("deck.more-lines", n=len(found) - 20)
    return 3


def show_whole(console: Console, card: Card) -> None:
    from deckcheck.games import effect_words

    does = effect_words(card)
    game = console.catalogue.games[card.game]
    console.json(
        {column: value_of(card, column) or None for column in COLUMNS}
        | card_json(card)
        | {"aliases": card.aliases, "does": console.voice.word(does) if does else None}
    )
    rows: list[tuple[object, object]] = [(say("deck.col-game"), game.title)]
    shown = {"kind": game.label(card.kind), "set": set_label(card), "aliases": card.aliases}
    plain = ("text", "text_en", "flavor", "effect")
    for column in (
        *(c for c in COLUMNS if c not in plain),
        *dict.fromkeys([*game.stats, *card.stats]),
        *plain,
    ):
        value = shown.get(column, value_of(card, column))
        if value not in ("", ()) and not (does and value == console.voice.word(does)):
            name = say(f"cards.col-{column}") if column in COLUMNS else game.label(column)
            rows.append(
                (name, game.label(value) if column in game.stats and isinstance(value, str) else value)
            )
    if does:
        rows.append((say("cards.col-does"), does))
    console.details(rows)


APPS = commands(search=search, show=show)
