"""cards add and cards edit: one card from options or from answers to prompts."""

from collections.abc import Sequence
from typing import Annotated

import typer

from deckcheck.cli.collection import one_card, save, show_plan, writing
from deckcheck.cli.console import Console
from deckcheck.cli.options import GameOption, argument
from deckcheck.legality import find_game
from deckcheck.model import Card, Game, InputError, refuse, say
from deckcheck.search import Shelf, hint
from deckcheck.search.filters import value_of
from deckcheck.sheets.cells import Faults, column_for, read_cell, read_cells
from deckcheck.sheets.exporting import columns_of, header
from deckcheck.sheets.importing import Plan

ColumnsArgument = Annotated[list[str] | None, argument("columns", "[--COLUMN VALUE]...")]

_NOT_ASKED = ("romaji", "text_en", "flavor")
_CLEAR = "-"


def _given(shelf: Shelf, words: Sequence[str]) -> dict[str, str]:
    """`--atk 500`, `--atk=500` or `atk=500`, for any column of the game."""
    known = columns_of(shelf.game, shelf.cards)
    cells: dict[str, str] = {}
    rest = iter(words)
    for word in rest:
        name, equals, value = word.lstrip("-").partition("=")
        column = name if name in known else column_for(shelf.game, name)
        if not column:
            raise refuse("cards.unknown-column", name=name, hint=hint(name, known))
        found = value if equals else next(rest, None)
        if found is None:
            raise refuse("cards.no-value", name=word)
        cells[column] = f"{cells[column]}|{found}" if column == "aliases" and column in cells else found
    return cells


def _ask(console: Console, game: Game, column: str, now: str = "") -> str:
    """One cell, asked for until it is well-formed."""
    voice = console.voice
    values = game.kinds if column == "kind" else game.stats[column].values if column in game.stats else ()
    prompt = voice.word(header(game, column, voice.lang))
    prompt += f" ({voice.format_field([game.label(value) for value in values], 'slash')})" if values else ""
    prompt += f" [{voice.word(now)}]" if now else ""
    while True:
        answer = console.ask(prompt + ":")
        if answer is None:
            raise refuse("cards.input-ended")
        answer = "" if answer == _CLEAR else answer or now
        try:
            read_cell(game, column, answer)
        except InputError as error:
            console.note("cards.again", cause=error.phrases[0])
        else:
            return answer


def _prompted(console: Console, shelf: Shelf, given: dict[str, str], base: Card | None) -> dict[str, str]:
    game, cells = shelf.game, dict(given)
    console.note("cards.edit-help" if base else "cards.add-help")
    for column in columns_of(game):
        formed = game.numbered(cells.get("number", ""))
        kind = formed.kind if formed else read_cells(game, cells)[0].get("kind")
        kinds = game.stats[column].kinds if column in game.stats else ()
        skipped = column in _NOT_ASKED or (column == "kind" and formed) or (kinds and kind not in kinds)
        if column not in cells and not skipped:
            cells[column] = _ask(console, game, column, str(value_of(base, column)) if base else "")
    # What only the whole card shows to be wrong is asked again, so that nothing typed is lost.
    while faults := Plan(shelf, set()).take(cells, base=base):
        column, cause = faults[0]
        console.note("cards.at", at=header(game, column, console.voice.lang), cause=cause)
        cells[column] = _ask(console, game, column)
    return cells


def _refusal(faults: Faults) -> InputError:
    return InputError(*(say("cards.at", at=column, cause=cause) for column, cause in faults))


def _store(console: Console, game: Game, cells: dict[str, str], editing: str | None) -> None:
    with writing(console) as writer:
        catalogue = writer.catalogue
        shelf, own = catalogue.shelf(find_game(catalogue.games, game.id).id), catalogue.own_ids(game.id)
        base = one_card(catalogue, [game.id], editing) if editing else None
        plan = Plan(shelf, own)
        if faults := plan.take(cells, base=base):
            raise _refusal(faults)
        clash = [card for card in plan.cards if card.id in own and not (base and base.id == card.id)]
        if clash or (not base and not plan.added):
            raise refuse(
                "cards.exists",
                card=shelf.by_id[clash[0].id] if clash else cells.get("number") or cells["name"],
            )
        save(console, writer, plan)
    show_plan(console, plan)


def add(console: Console, columns: ColumnsArgument = None, game: GameOption = None) -> None:
    games = console.catalogue.games
    if not game and columns:
        raise refuse("cards.which-game", games=list(games))
    name = game or console.ask(console.voice("cards.ask-game", games=list(games)))
    if name is None:
        raise typer.Abort
    shelf = console.catalogue.shelf(find_game(games, name).id)
    cells = _given(shelf, columns or ())
    _store(console, shelf.game, cells if "name" in cells else _prompted(console, shelf, cells, None), None)


def edit(
    console: Console,
    card: Annotated[str, argument("card", "CARD")],
    columns: ColumnsArgument = None,
    game: GameOption = None,
) -> None:
    catalogue = console.catalogue
    base = one_card(catalogue, [find_game(catalogue.games, game).id] if game else list(catalogue.games), card)
    shelf = catalogue.shelf(base.game)
    _store(console, shelf.game, _given(shelf, columns or ()) or _prompted(console, shelf, {}, base), card)
