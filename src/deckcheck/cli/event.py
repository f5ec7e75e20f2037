"""event."""

import os
import sys
from typing import Annotated, Any

import deckcheck
from deckcheck import CheckedEvent, File
from deckcheck.cli.console import Console
from deckcheck.cli.event_options import Doubts, FormColumns, HouseRules, OnePlayer, Publishing, Saving
from deckcheck.cli.event_outputs import publish_page, write_results, write_sheet
from deckcheck.cli.options import argument, commands, with_sections
from deckcheck.cli.status import exit_status
from deckcheck.model import refuse
from deckcheck.showing.events import show_deck_check, show_event, show_player


@with_sections
def event(
    console: Console,
    paths: Annotated[list[str], argument("event-path", "LISTS...")],
    *,
    house: HouseRules,
    saving: Saving,
    doubts: Doubts,
    one: OnePlayer,
    public: Publishing,
    columns: FormColumns,
) -> int:
    _require_sense(paths, saving, doubts, one, public)
    options = house._asdict() | columns._asdict() | public._asdict() | {"emails": saving.emails}
    is_bare = not any((*options.values(), *saving, *doubts, *one, console.as_json))
    del options["publish"]
    checked = _check(console, paths, saving.save, options)
    if is_bare and _may_offer_setting_up(paths, checked):
        return _set_up(console, paths, checked)
    if saving.save:
        out = None if one.player else saving.out
        checked = checked.save(saving.save, out=out, publish=public.publish, lang=console.given_lang)
    if doubts.resolve:
        checked = _resolve(console, checked, for_publishing=bool(public.publish or checked.options.publish))
    status = 0
    if one.player:
        status = _one_player(console, checked, one.player, one.against, saving.out)
    elif saving.out or not public.publish:
        status = _all_players(console, checked, saving.out or checked.options.out)
    if public.publish:
        console.json(publish_page(console, checked, public.publish))
    elif checked.options.publish and not one.player:
        publish_page(console, checked, checked.options.publish)
    if doubts.keep_names:
        console.say("judge.names-kept", n=checked.keep_names(doubts.keep_names), path=doubts.keep_names)
    if saving.save:
        _tell_saved(console, checked, saving.save)
    return status


def _require_sense(
    paths: list[str], saving: Saving, doubts: Doubts, one: OnePlayer, public: Publishing
) -> None:
    if one.against and not one.player:
        raise refuse("judge.needs-option", given="--against", needed="--player")
    has_file = saving.save or any(map(_is_event_file, paths))
    for name, value in public._asdict().items():
        if value and not (public.publish or has_file):
            raise refuse("judge.needs-option", given="--" + name.replace("_", "-"), needed="--publish")
    if doubts.resolve and "-" in paths:
        raise refuse("event.resolve-needs-file")


def _is_event_file(path: str) -> bool:
    return path.lower().endswith(".toml")


def _check(console: Console, paths: list[str], save: str | None, options: dict[str, Any]) -> CheckedEvent:
    """Lists that are saved over an event are read with its options, such as its columns."""
    is_saved_over = (
        save
        and _is_event_file(save)
        and os.path.isfile(save)
        and "[event]" in File(save, may_be_new=True).text()
    )
    earlier = [save] if save and is_saved_over and not any(map(_is_event_file, paths)) else []
    with console.progress("event.unit-lists") as progress:
        files = [File(path) for path in (*earlier, *paths)]
        return deckcheck.check_event(files, progress=progress, db=console.catalogue, **options)


def _may_offer_setting_up(paths: list[str], checked: CheckedEvent) -> bool:
    is_at_a_terminal = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    return bool(is_at_a_terminal) and not checked.event_file and "-" not in paths


def _set_up(console: Console, paths: list[str], checked: CheckedEvent) -> int:
    from deckcheck.cli.event_setup import set_up

    status = _all_players(console, checked, None)
    if answered := set_up(console, paths, checked):
        saved = answered.event.save(answered.file, out=answered.out, lang=console.given_lang)
        status = _all_players(console, saved, answered.out)
        _tell_saved(console, saved, answered.file)
    return status


def _resolve(console: Console, checked: CheckedEvent, *, for_publishing: bool) -> CheckedEvent:
    from deckcheck.cli.resolving import ask_all

    if not checked.event.file:
        raise refuse("event.resolve-needs-file")
    dialogue = checked.resolve(console.lang, for_publishing=for_publishing)
    ask_all(console, dialogue)
    console.note("event.resolved", n=dialogue.answers, path=checked.event.file.file.name)
    return dialogue.results


def _all_players(console: Console, checked: CheckedEvent, out: str | None) -> int:
    console.json(checked)
    if not console.as_json:
        show_event(console, checked)
    if out:
        write_results(console, checked, out)
    return exit_status(entry.verdict for entry in checked.entries)


def _one_player(
    console: Console, checked: CheckedEvent, name: str, against: str | None, out: str | None
) -> int:
    entry = checked.player(name)
    status = exit_status([entry.verdict])
    if against:
        check = checked.compare(name, File(against))
        console.json(check)
        show_deck_check(console, check)
        status = {True: status, False: 1, None: 3}[check.same]
    else:
        console.json(entry)
        show_player(console, entry)
    if out:
        write_sheet(console, checked, name, out)
    return status


def _tell_saved(console: Console, checked: CheckedEvent, path: str) -> None:
    console.lines(checked.saved_changes)
    console.say("judge.saved", path=path)


APPS = commands(event=event)
