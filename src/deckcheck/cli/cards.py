"""The `cards` commands."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

import deckcheck
from deckcheck import CardForm, File, Imported, InputError, Sheet
from deckcheck.cli.console import Console
from deckcheck.cli.options import ForceOption, GameOption, argument, group, option, with_out
from deckcheck.cli.playtests import needing_a_deck
from deckcheck.model import refuse
from deckcheck.model.columns import column_named
from deckcheck.showing.cards import show_cards
from deckcheck.showing.own_cards import MOST_LISTED, show_collection, show_imported

SheetArgument = Annotated[str | None, argument("sheet-out", "[FILE]")]
OutOption = Annotated[str | None, option("sheet-out", "--out", "-o", metavar="FILE")]
ColumnsArgument = Annotated[list[str] | None, argument("columns", "[--COLUMN VALUE]...")]

_CLEAR = "-"


def list_cards(
    console: Console,
    game: GameOption = None,
    set_name: Annotated[str, option("list-set", "--set", metavar="NAME")] = "",
    own: Annotated[bool, option("own")] = False,
    owned: Annotated[bool, option("list-owned", "--owned")] = False,
) -> None:
    cards = deckcheck.list_cards(game=game, set=set_name, own=own, owned=owned, db=console.catalogue)
    console.json(*cards)
    show_cards(console, cards, console.catalogue.games)
    console.line()
    if owned:
        console.say("cards.collection", n=len(cards), copies=sum(card.owned for card in cards))
    else:
        console.say("cards.listed", n=len(cards), own=sum(not card.practice for card in cards))


def own(
    console: Console,
    file: Annotated[str, argument("owned-list", "FILE")],
    add: Annotated[bool, option("add")] = False,
    game: GameOption = None,
) -> None:
    result = deckcheck.own_cards(File(file), add=add, game=game, db=console.catalogue)
    console.json(result)
    show_collection(console, result)


def import_cards(
    console: Console,
    file: Annotated[str, argument("sheet", "FILE")],
    game: GameOption = None,
    set_name: Annotated[str, option("import-set", "--set", metavar="NAME")] = "",
    column: Annotated[list[str] | None, option("column", metavar="HEADER=COLUMN")] = None,
    dry_run: Annotated[bool, option("dry-run")] = False,
) -> None:
    with console.progress("cards.unit-steps") as progress:
        result = deckcheck.import_cards(
            File(file),
            game=game,
            set=set_name,
            column=column or (),
            dry_run=dry_run,
            progress=progress,
            db=console.catalogue,
        )
    _report(console, result)


def _report(console: Console, result: Imported) -> None:
    console.json(result)
    show_imported(console, result)


def _show_sheet(console: Console, sheet: Sheet) -> None:
    console.json(sheet)
    if sheet.file:
        console.say("cards.wrote", n=len(sheet.cards), path=str(sheet.file))
    elif console.as_json or sys.stdout.isatty():
        console.file_text(sheet.text or "")
    else:
        console.file_bytes(sheet.data)
    if sheet.uncatalogued:
        console.note("cards.not-exported", cards=sheet.uncatalogued[:MOST_LISTED])
    if sheet.left_out:
        console.note("cards.left-out", lines=sheet.left_out[:50])


def export(
    console: Console,
    file: SheetArgument = None,
    game: GameOption = None,
    set_name: Annotated[str, option("export-set", "--set", metavar="NAME")] = "",
    everything: Annotated[bool, option("all")] = False,
    deck: Annotated[str | None, option("export-deck", "--deck", metavar="DECK")] = None,
    out: OutOption = None,
    force: ForceOption = False,
) -> None:
    sheet = deckcheck.export_cards(
        game=game,
        set=set_name,
        all=everything,
        deck=File(deck) if deck else None,
        out=file or out,
        force=force,
        lang=console.lang,
        db=console.catalogue,
    )
    if not sheet.cards and not deck:
        console.note("cards.none-own")
    _show_sheet(console, sheet)


def template(
    console: Console,
    file: SheetArgument = None,
    game: GameOption = None,
    deck: Annotated[str | None, option("from", metavar="DECK")] = None,
    out: OutOption = None,
    force: ForceOption = False,
) -> None:
    source = File(deck) if deck else None
    sheet = deckcheck.card_template(
        source, game=game, out=file or out, force=force, lang=console.lang, db=console.catalogue
    )
    _show_sheet(console, sheet)


def _cells(words: Sequence[str]) -> dict[str, str]:
    """`--atk 500`, `--atk=500` or `atk=500`."""
    cells: dict[str, str] = {}
    rest = iter(words)
    for word in rest:
        name, equals, attached = word.lstrip("-").partition("=")
        value = attached if equals else next(rest, None)
        if value is None:
            raise refuse("cards.no-value", name=word)
        cells[name] = f"{cells[name]}|{value}" if name in cells and column_named(name) == "aliases" else value
    return cells


def _fill_in(console: Console, form: CardForm) -> None:
    voice = console.voice
    while blank := form.blank:
        if blank.fault:
            console.note("cards.at", at=blank.label, cause=blank.fault)
        choices = f" ({voice.format_field(blank.choices, 'slash')})" if blank.choices else ""
        now = f" [{voice.word(blank.now)}]" if blank.now else ""
        answer = console.ask(f"{voice.word(blank.label)}{choices}{now}:")
        if answer is None:
            raise refuse("cards.input-ended")
        try:
            form.answer("" if answer == _CLEAR else answer or blank.now)
        except InputError as error:
            console.note("cards.again", cause=error.phrases[0])


def add(console: Console, columns: ColumnsArgument = None, game: GameOption = None) -> None:
    db = console.catalogue
    if not game and not columns:
        game = console.ask(
            console.voice("cards.ask-game", games=[each.typed_name for each in db.games.values()])
        )
        if game is None:
            raise typer.Abort
    form = deckcheck.card_form(cells=_cells(columns or ()), game=game, db=db)
    if "name" not in form.cells:
        console.note("cards.add-help")
        _fill_in(console, form)
    _report(console, deckcheck.add_card(form.cells, game=game, db=db))


def edit(
    console: Console,
    card: Annotated[str, argument("card", "CARD")],
    columns: ColumnsArgument = None,
    game: GameOption = None,
) -> None:
    form = deckcheck.card_form(card, cells=_cells(columns or ()), game=game, db=console.catalogue)
    if not form.cells:
        console.note("cards.edit-help")
        _fill_in(console, form)
    _report(console, deckcheck.edit_card(card, form.cells, game=game, db=console.catalogue))


def remove(
    console: Console,
    cards: Annotated[list[str] | None, argument("cards", "[CARD]...")] = None,
    set_name: Annotated[str, option("remove-set", "--set", metavar="NAME")] = "",
    game: GameOption = None,
) -> None:
    result = deckcheck.remove_cards(cards or (), set=set_name, game=game, db=console.catalogue)
    console.json(result)
    gone = result.cards
    console.say("cards.removed", n=len(gone), cards=gone[:5], more="..." if len(gone) > 5 else "")
    console.say("cards.can-restore" if any(card.practice for card in gone) else "cards.can-undo")


def restore(console: Console, game: GameOption = None) -> None:
    result = deckcheck.restore_cards(game=game, db=console.catalogue)
    console.json(result)
    console.say("cards.restored", n=result.count)


def undo(console: Console) -> None:
    result = deckcheck.undo(db=console.catalogue)
    console.json(result)
    console.say("cards.undone", n=result.cards)


APPS = group(
    "cards",
    {
        "list": with_out(list_cards), "template": template, "import": import_cards, "export": export, "add": add,
        "own": needing_a_deck(own), "edit": edit, "remove": remove, "restore": restore, "undo": undo,
    },
    open_ended=(add, edit),
)  # fmt: skip
