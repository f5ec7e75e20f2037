"""Confirming readings, and how far an answer reaches."""

import re
from pathlib import Path

import pytest
from support import PRACTICE_SEVENTEEN, REAL_GEAR, SEVENTEEN, TWENTY, counts, form

import deckcheck
from deckcheck import InputError, Library

NOON = "2026/11/26 12:00:00"
CHANGED = TWENTY + "C006を1枚抜いてC020を1枚入れます"
NAMED = SEVENTEEN + "3 ララ"


def export(*decks):
    return form(*([NOON, "", f"P{n}", deck] for n, deck in enumerate(decks)))


def dialogue_on(*decks, **options):
    return deckcheck.check_event(export(*decks).encode(), db=Library(), **options).resolve()


def verdicts(event):
    return [each.verdict for each in event.entries]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_one_reply_takes_a_screen_of_readings_but_for_those_held_back(cli, lang):
    cli.write("f.csv", export(*[CHANGED] * 12, NAMED))
    said = cli(
        "event", "f.csv", "--save", "cup.toml", "--resolve", "--lang", lang, stdin="２、3\ni\n\ny\nq\n"
    ).err
    assert "[1-10/13]" in said and "[11-12/13]" in said
    assert re.search(r"\[\[C006を1枚.*=  1 C020", said) and re.search("=> P0: .*2 C006.*1 C020", said)
    found = deckcheck.check_event(Path("cup.toml")).entries
    assert [each.verdict for each in found[:4]] == ["legal", "legal", "review", "legal"]
    assert ["C020" in counts(each.report) for each in found] == [True, False, False, *[True] * 9, False]


def test_a_screen_is_taken_back_whole():
    dialogue = dialogue_on(CHANGED, CHANGED)
    blank = dialogue.event_file
    dialogue.take([0, 1])
    assert (verdicts(dialogue.results), dialogue.question) == (["legal"] * 2, None)
    dialogue.undo()
    assert (dialogue.event_file, len(dialogue.readings)) == (blank, 2)


def test_what_only_the_player_can_tell_is_not_on_that_screen():
    dialogue = dialogue_on(SEVENTEEN + "3 C021 or C022", CHANGED, NAMED, PRACTICE_SEVENTEEN + "3 Pekee")
    assert "P0" not in [each.title for each in dialogue.readings] and dialogue.readings[0].title == "P1"


def test_the_doubtful_words_are_marked():
    (line,) = (each for each in dialogue_on(PRACTICE_SEVENTEEN + "3 Pekee").lines if each.is_marked)
    assert (line.text, line.doubtful, line.cards) == ("3 Pekee", "Pekee", ["3 C946 Peke"])


def test_an_answer_holds_for_its_player_unless_it_is_given_for_everyone():
    dialogue = dialogue_on(NAMED, NAMED, NAMED)
    dialogue.answer("C006")
    assert (
        verdicts(dialogue.results) == ["legal", "review", "review"] and "aliases" not in dialogue.event_file
    )
    dialogue.undo()
    dialogue.for_everyone = True
    with pytest.raises(InputError, match="one card"):
        dialogue.answer("2 C006; 1 C007")
    dialogue.answer("C006")
    assert verdicts(dialogue.results) == ["legal"] * 3 and len(dialogue.outcome) == 4


def test_an_answer_reaches_a_later_event_only_by_keeping_the_names(cli):
    for name in ("one", "two"):
        cli("event", cli.write(f"{name}.csv", export(NAMED)), "--save", f"{name}.toml")
    before = {path.name for path in Path().iterdir()}
    assert cli("event", "one.toml", "--resolve", stdin="e\nC006\n").status == 0
    assert (cli("event", "two.toml").status, {path.name for path in Path().iterdir()}) == (3, before)
    cli("event", "one.toml", "--keep-names", cli.write("shop.toml", '# ours\nbanned = ["C040"]\n'))
    assert cli("event", "two.toml", "--rules", "shop.toml").status == 0
    assert "# ours" in (kept := Path("shop.toml").read_text("utf-8")) and "P0" not in kept


def test_answers_need_an_event_file(cli):
    cli.write("f.csv", export(NAMED))
    rules = cli.write("r.toml", "# mine\n")
    assert "--save" in cli("event", "f.csv", "--rules", rules, "--resolve", stdin="C006\n").err
    with pytest.raises(InputError, match="event file"):
        deckcheck.check_event("f.csv", rules=rules).resolve()


@pytest.mark.parametrize("typed", ["x0", "0 C006", "[Deck]", "thanks", "C006 or C007", "3 C006 maybe 2", ";"])
def test_an_unclear_answer_is_asked_again(typed):
    dialogue = dialogue_on(NAMED)
    with pytest.raises(InputError, match="does not settle"):
        dialogue.answer(typed)
    assert dialogue.answers == 0


@pytest.mark.parametrize("typed", ["n", "no", "いいえ", "0", "z"])
def test_a_stray_key_is_no_crush_gear_card(cli, typed):
    cli.write("f.csv", export(REAL_GEAR.replace("2 ブースト", "ブースト2")))
    result = cli("event", "f.csv", "--save", "cup.toml", "--resolve", stdin=typed + "\n")
    assert (result.status, "no such choice" in result.err) == (3, True)


def test_a_card_for_one_name_leaves_the_others_on_its_line():
    dialogue = dialogue_on(PRACTICE_SEVENTEEN + "2 ザスティン, 1 C946")
    dialogue.answer("C948")
    found = counts(dialogue.results.entries[0].report)
    assert (found["C948"], found["C946"]) == (2, 1)


def test_a_bare_number_is_a_count_where_no_choice_bears_one(cli):
    cli(
        "event",
        cli.write("f.csv", export(SEVENTEEN + "C006 x3 or 4")),
        "--save",
        "cup.toml",
        "--resolve",
        stdin="4\n",
    )
    assert counts(deckcheck.check_event(Path("cup.toml")).entries[0].report)["C006"] == 4
