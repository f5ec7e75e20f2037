"""cards import, export, template, remove, restore and undo; add and edit are in `typing_in`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from deckcheck.catalogue import Catalogue
from deckcheck.catalogue.records import WHOLE_SET
from deckcheck.cli.collection import one_card, save, show_plan, writing
from deckcheck.cli.console import Console
from deckcheck.cli.decks import readable
from deckcheck.cli.lookup import card_json
from deckcheck.cli.options import GameOption, argument, group, option
from deckcheck.cli.typing_in import add, edit
from deckcheck.decklist import Judge
from deckcheck.files import SHEET_LIMIT, Document, read_bytes, write_file
from deckcheck.legality import bundled_games, find_game
from deckcheck.model import PRACTICE, Card, Game, located, refuse
from deckcheck.search import hint
from deckcheck.sheets.exporting import sheet_bytes
from deckcheck.sheets.importing import Plan, find_tables, plan_tables
from deckcheck.text import fold

SheetArgument = Annotated[Path | None, argument("sheet-out", "[FILE]")]
OutOption = Annotated[Path | None, option("sheet-out", "--out", "-o", metavar="FILE")]
ForceOption = Annotated[bool, option("force")]


def _game(console: Console, name: str | None) -> Game:
    if not name:
        raise refuse("cards.which-game", games=list(console.catalogue.games))
    return find_game(console.catalogue.games, name)


def import_cards(
    console: Console,
    file: Annotated[str, argument("sheet", "FILE")],
    game: GameOption = None,
    set_name: Annotated[str, option("import-set", "--set", metavar="NAME")] = "",
    dry_run: Annotated[bool, option("dry-run")] = False,
) -> None:
    chosen = _game(console, game)
    with located(file):
        tables = find_tables(Document(read_bytes(file, SHEET_LIMIT)), chosen)
    rows = sum(len(table.rows) for table in tables)

    def planned(catalogue: Catalogue) -> Plan:
        shelf = catalogue.shelf(find_game(catalogue.games, chosen.id).id)
        plan = Plan(shelf, catalogue.own_ids(chosen.id), set_name.strip())
        with console.progress(rows, "cards.unit-checked") as step:
            plan_tables(plan, tables, chosen.id not in bundled_games(), step)
        tables.clear()
        return plan

    if dry_run:
        plan = planned(console.catalogue)
    else:
        with writing(console) as writer:
            plan = planned(writer.catalogue)
            save(console, writer, plan)
    show_plan(console, plan, dry_run)


def _write_sheet(console: Console, game: Game, cards: Sequence[Card], out: Path | None, force: bool) -> None:
    data = sheet_bytes(game, cards, console.voice.lang, out.suffix if out else ".csv")
    answer: dict[str, object] = {"game": game.id, "cards": len(cards), "file": str(out) if out else None}
    if out:
        write_file(out, data, replace=force)
        console.say("cards.wrote", n=len(cards), path=str(out))
    elif console.as_json or sys.stdout.isatty():
        answer["text"] = text = data.decode("utf-8-sig")
        console.file_text(text)
    else:
        console.file_bytes(data)
    console.json(answer)


def export(
    console: Console,
    file: SheetArgument = None,
    game: GameOption = None,
    set_name: Annotated[str, option("export-set", "--set", metavar="NAME")] = "",
    everything: Annotated[bool, option("all")] = False,
    out: OutOption = None,
    force: ForceOption = False,
) -> None:
    catalogue = console.catalogue
    owning = [each for each in catalogue.games if catalogue.own_ids(each)]
    chosen = _game(console, game or (owning[0] if len(owning) == 1 else None))
    cards, own = catalogue.shelf(chosen.id).cards, catalogue.own_ids(chosen.id)
    if set_name:
        cards = _in_set(cards, set_name)
    elif not everything:
        cards = [card for card in cards if card.id in own]
    if not cards:
        console.note("cards.none-own")
    _write_sheet(console, chosen, cards, file or out, force)


def template(
    console: Console,
    file: SheetArgument = None,
    game: GameOption = None,
    deck: Annotated[str | None, option("from", metavar="DECK")] = None,
    out: OutOption = None,
    force: ForceOption = False,
) -> None:
    if not deck:
        _write_sheet(console, _game(console, game), [], file or out, force)
        return
    report = readable(Judge(console.catalogue, game=game).check_file(deck))
    cards = [each.card for each in report.cards if not each.card.catalogued]
    left_out = [item.line for line in report.lines for item in line.items if item.entry]
    _write_sheet(console, report.game, cards, file or out, force)
    if left_out:
        console.note("cards.left-out", lines=left_out[:50])


def _in_set(cards: Sequence[Card], name: str) -> list[Card]:
    found = [card for card in cards if fold(card.set) == fold(name)]
    if not found:
        raise refuse("cards.no-set", name=name, hint=hint(name, sorted({card.set for card in cards})))
    return found


def remove(
    console: Console,
    cards: Annotated[list[str] | None, argument("cards", "[CARD]...")] = None,
    set_name: Annotated[str, option("remove-set", "--set", metavar="NAME")] = "",
    game: GameOption = None,
) -> None:
    if bool(cards) == bool(set_name):
        raise refuse("cards.remove-what")
    with writing(console) as writer:
        catalogue = writer.catalogue
        games = [find_game(catalogue.games, game).id] if game else list(catalogue.games)
        if set_name:
            gone = _in_set([card for each in games for card in catalogue.shelf(each).cards], set_name)
        else:
            gone = list(dict.fromkeys(one_card(catalogue, games, name) for name in cards or ()))
        for each in games:
            mine = [card for card in gone if card.game == each]
            writer.delete(each, catalogue.own_ids(each) & {card.id for card in mine})
            practice = [card.id for card in mine if card.practice]
            writer.hide(each, [WHOLE_SET] if practice and set_name else practice)
    console.json({"removed": len(gone), "cards": [card_json(card) for card in gone]})
    console.say("cards.removed", n=len(gone), cards=gone[:5], more="..." * (len(gone) > 5))
    console.say("cards.can-restore" if any(card.practice for card in gone) else "cards.can-undo")


def restore(console: Console, game: GameOption = None) -> None:
    with writing(console) as writer:
        catalogue = writer.catalogue
        before = sum(catalogue.card_counts().values())
        for each in catalogue.games_with_hidden():
            if not game or find_game(catalogue.games, game).id == each:
                writer.unhide(each)
        restored = sum(catalogue.card_counts().values()) - before
    console.json({"restored": restored, "set": PRACTICE})
    console.say("cards.restored", n=restored)


def undo(console: Console) -> None:
    with writing(console) as writer:
        writer.undo()
        cards = sum(writer.catalogue.card_counts().values())
    console.json({"undone": True, "cards": cards})
    console.say("cards.undone", n=cards)


APPS = group(
    "cards",
    {
        "template": template, "import": import_cards, "export": export, "add": add, "edit": edit,
        "remove": remove, "restore": restore, "undo": undo,
    },
    open_ended=(add, edit),
)  # fmt: skip
