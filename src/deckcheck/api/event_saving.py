"""Writing an event's source and options to its event file."""

import os
from dataclasses import replace
from pathlib import Path

from deckcheck.api.common import opened
from deckcheck.api.event_inputs import Inputs
from deckcheck.events.event_file import EventFile
from deckcheck.events.toml_text import Edit, TomlText
from deckcheck.files import UNNAMED, File
from deckcheck.legality import RulesFile
from deckcheck.legality.house import NAMES_FILE
from deckcheck.messages import Voice
from deckcheck.model import InputError, located, refuse
from deckcheck.text import printable


def saved(inputs: Inputs, path: str | Path | None, out: str | Path | None, voice: Voice) -> Inputs:
    file = File(str(path), may_be_new=True) if path else File("cup.toml", "")
    if not file.name.lower().endswith(".toml"):
        raise refuse("judge.not-toml-name", path=file.name)
    if earlier := _text_of(file):
        inputs = _over(inputs, file, earlier)
    folder, options, rules_file = Path(file.name).parent, inputs.options, inputs.rules_file
    if path and UNNAMED in (options.lists, options.rules, options.roster):
        raise refuse("judge.cannot-save-input")
    if not rules_file:
        names = os.path.normpath(folder / f"{inputs.game.id}{NAMES_FILE}")
        rules_file = File(names, None if path else "", may_be_new=True)
    name = options.name or (inputs.rules.own_name if inputs.rules_file else Path(file.name).stem)
    options = replace(
        options, name=printable(name), game=inputs.game.id, rules=rules_file.name, out=str(out or options.out)
    )
    text = TomlText(earlier or inputs.event_text or voice("judge.file-head") + "\n", None)
    old, new = dict(text.values.get("event", {})), options.as_saved(folder)
    text.change(
        [
            Edit(("event", key), old.get(key), new.get(key))
            for key in new | old
            if old.get(key) != new.get(key)
        ]
    )
    rules = RulesFile.load(rules_file, inputs.rules.more._replace(name=options.name))
    result = replace(inputs, options=options, rules=rules, rules_file=rules_file, event=file).with_event(
        text.text
    )
    if path:
        with located(file.name):
            was = file.read(len(text.text) * 8 + 10_000)
        file.rewrite(text.text, was)
    return result


def _over(inputs: Inputs, file: File, text: str) -> Inputs:
    """With the saved event's options wherever none was given."""
    options = inputs.options
    if options.over(EventFile.parse(text, file.name).options) == options:
        return inputs
    with opened(inputs.db) as store:
        merged = Inputs.read(store, options, inputs.sources, file, text)
    return replace(merged, db=inputs.db)


def _text_of(file: File) -> str:
    """Of an earlier event file under that name. Any other file is left as it is."""
    try:
        text = file.text()
        if text:
            EventFile.parse(text, file.name)
    except InputError:
        raise refuse("file.exists", path=file.name) from None
    return text
