"""event and judge."""

import sys
from typing import Annotated, Any

import deckcheck
from deckcheck import CheckedEvent, File
from deckcheck.cli.console import Console
from deckcheck.cli.event_reports import show_deck_check, show_entry, show_event, show_player
from deckcheck.cli.options import BanOption, GameOption, RulesOption, StrictOption, argument, commands, option
from deckcheck.cli.reports import exit_status
from deckcheck.model import refuse

_Texts = list[str] | None


def event(
    console: Console,
    path: Annotated[str, argument("event-path", "LISTS")],
    name: Annotated[str | None, option("event-name", "--name", metavar="NAME")] = None,
    game: GameOption = None,
    rules: RulesOption = None,
    ban: BanOption = None,
    max_copies: Annotated[int | None, option("max-copies", metavar="N")] = None,
    strict: StrictOption = False,
    roster: Annotated[str | None, option("roster", metavar="FILE")] = None,
    deadline: Annotated[str | None, option("deadline", metavar="TIME")] = None,
    out: Annotated[str | None, option("event-out", "--out", "-o", metavar="FOLDER")] = None,
    save: Annotated[str | None, option("event-save", "--save", metavar="FILE")] = None,
    resolve: Annotated[bool, option("resolve")] = False,
    player: Annotated[str | None, option("one-player", "--player", metavar="NAME")] = None,
    against: Annotated[str | None, option("physical-deck", "--against", metavar="FILE")] = None,
    publish: Annotated[str | None, option("publish", metavar="FOLDER")] = None,
    standings: Annotated[str | None, option("standings", metavar="FILE")] = None,
    no_names: Annotated[bool, option("no-names", "--no-names")] = False,
    emails: Annotated[bool, option("emails")] = False,
    player_column: Annotated[_Texts, option("player-column", metavar="COLUMN")] = None,
    list_column: Annotated[_Texts, option("list-column", metavar="COLUMN")] = None,
    time_column: Annotated[str | None, option("time-column", metavar="COLUMN")] = None,
    email_column: Annotated[str | None, option("email-column", metavar="COLUMN")] = None,
    card_column: Annotated[str | None, option("card-column", metavar="COLUMN")] = None,
    date_order: Annotated[str | None, option("date-order", metavar="mdy|dmy")] = None,
    timezone: Annotated[str | None, option("timezone", metavar="+09:00")] = None,
) -> int:
    if against and not player:
        raise refuse("judge.needs-option", given="--against", needed="--player")
    if (standings or (no_names and not save)) and not publish:
        raise refuse(
            "judge.needs-option", given="--standings" if standings else "--no-names", needed="--publish"
        )
    is_saved = bool(save) or path.lower().endswith(".toml")
    if resolve and (not (rules or is_saved) or "-" in (rules, path, roster)):
        raise refuse("event.resolve-needs-rules")
    options: dict[str, Any] = {
        "name": name, "game": game, "rules": File(rules, may_be_new=resolve) if rules else None, "ban": ban or (),
        "max_copies": max_copies, "strict": strict, "roster": roster, "deadline": deadline, "emails": emails,
        "no_names": no_names,
        "player_column": player_column or (), "list_column": list_column or (), "time_column": time_column,
        "email_column": email_column, "card_column": card_column, "date_order": date_order, "timezone": timezone,
    }  # fmt: skip
    with console.progress("event.unit-lists") as progress:
        results = deckcheck.check_event(File(path), progress=progress, db=console.catalogue, **options)
    is_bare = not any(
        (*options.values(), is_saved, out, resolve, player, publish, console.as_json, path == "-")
    )
    if is_bare and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from deckcheck.cli.event_setup import set_up

        show_event(console, results)
        if not (answered := set_up(console, path, results)):
            return exit_status(entry.verdict for entry in results.entries)
        results, save, out = answered
    if save:
        results = results.save(save, out=None if player else out, lang=console.lang)
    if resolve:
        from deckcheck.cli.resolving import ask_all

        dialogue = results.resolve(console.lang)
        ask_all(console, dialogue)
        console.note("event.resolved", n=dialogue.answers, path=save or (path if is_saved else rules))
        results = dialogue.results
    if player:
        status = _one_player(console, results, player, against, out)
    elif publish and not out:
        status = 0
    else:
        status = _all_players(console, results, out or results.out)
    if publish:
        _publish(console, results, publish, standings)
    if save:
        console.say("judge.saved", path=save)
    return status


def _all_players(console: Console, results: CheckedEvent, out: str | None) -> int:
    messages = results.write(out, console.lang) if out else 0
    console.json(results)
    if not console.as_json:
        show_event(console, results)
    if out:
        console.say("event.wrote", n=messages, receipts=results.counts["legal"], path=out)
    return exit_status(entry.verdict for entry in results.entries)


def _one_player(
    console: Console, results: CheckedEvent, name: str, against: str | None, out: str | None
) -> int:
    entry = results.player(name)
    status = exit_status([entry.verdict])
    sheet = results.sheet(name, out=out, lang=console.lang) if out else None
    if against:
        check = results.compare(name, File(against))
        console.json(check)
        show_deck_check(console, check)
        status = {True: status, False: 1, None: 3}[check.same]
    else:
        console.json(entry)
        show_player(console, entry)
    if sheet:
        console.say("build.wrote-sheet", path=str(sheet.file))
    return status


def _publish(console: Console, results: CheckedEvent, folder: str, standings: str | None) -> None:
    page = results.publish(folder, standings=standings, lang=console.lang)
    console.json(page)
    console.say("public.wrote", path=str(page.file), n=page.decks)
    if page.name_columns:
        console.say("public.names-from", headers=page.name_columns)
    if left_out := [
        each.label for each in results.entries if each.verdict != "dropped" and not each.is_public
    ]:
        console.note("public.left-out", players=left_out[:20], n=len(left_out))
    if page.unmatched:
        console.note("public.unmatched", names=page.unmatched[:20])


def judge(
    console: Console,
    file: Annotated[str, argument("event-file", "FILE")],
    player: Annotated[str, argument("judged-player", "NAME")],
    deck: Annotated[str | None, option("judge-list", "--list", metavar="FILE")] = None,
    add: Annotated[_Texts, option("judge-add", "--add", metavar='"[N] CARD"')] = None,
    remove: Annotated[_Texts, option("judge-remove", "--remove", metavar='"[N] CARD"')] = None,
    accept_late: Annotated[bool, option("accept-late")] = False,
    drop: Annotated[bool, option("drop")] = False,
    same_as: Annotated[str | None, option("same-as", metavar="NAME")] = None,
    verdict: Annotated[str | None, option("set-verdict", "--verdict", metavar="legal|illegal|review")] = None,
    clear: Annotated[bool, option("clear")] = False,
    reason: Annotated[str, option("reason", metavar="TEXT")] = "",
) -> None:
    result = deckcheck.judge(
        File(file), player, list=File(deck) if deck else None, add=add or (), remove=remove or (),
        accept_late=accept_late, drop=drop, same_as=same_as, verdict=verdict, clear=clear, reason=reason,
        lang=console.lang, db=console.catalogue,
    )  # fmt: skip
    console.json(result)
    show_entry(console, result.entry)
    console.say("judge.cleared" if clear else "judge.recorded", path=file)
    if out := result.event.out:
        messages = result.event.write(out, console.lang)
        console.say("event.wrote", n=messages, receipts=result.event.counts["legal"], path=out)


APPS = commands(event=event, judge=judge)
