"""The library does all that the commands do, from bytes and in memory, and agrees with them."""

import inspect
import json
import re
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest
from support import DECKS, PRACTICE_SEVENTEEN, ROOT, SEVENTEEN, TWENTY, form

import deckcheck
from deckcheck import File, InputError, Library

RUSH, DOKI, SPIN = (
    DECKS / f"{name}.txt" for name in ("toloveru-rush", "toloveru-dokidoki", "crushgear-spin")
)
FORM, RULES = (ROOT / "seeds" / "event" / name for name in ("event-form.csv", "event-rules.toml"))
SHEET = "number,name,level,atk,def\nC001,見本,1,500,500\nC901,差し替え,1,100,100\n"
ORCHARD = 'id = "orchard"\nname = "Orchard"\nkinds = ["Tree"]\n'
NOON = "2026/11/26 12:00:00"


def in_memory(path):
    return File(str(path), path.read_bytes())


def candidates_of(name, db):
    with pytest.raises(deckcheck.WhichCard) as raised:
        deckcheck.show_card(name, db=db)
    return raised.value


AGREEMENTS = [
    (["validate", RUSH, "--ban", "C905"], lambda db: deckcheck.validate(in_memory(RUSH), ban="C905", db=db)),
    (["fmt", SPIN], lambda db: deckcheck.fmt(in_memory(SPIN), lang="ja", db=db)),
    (["diff", RUSH, DOKI], lambda db: deckcheck.diff(RUSH, in_memory(DOKI), db=db)),
    (["sample", "toloveru-rush"], lambda db: deckcheck.sample("toloveru-rush")),
    (["search", "level:1", "--limit", 0], lambda db: deckcheck.search_cards("level:1", limit=0, db=db)),
    (
        ["search", "lala", "--sort", "atk:desc"],
        lambda db: deckcheck.search_cards("lala", sort="atk:desc", db=db),
    ),
    (["show", "C909"], lambda db: deckcheck.show_card("C909", db=db)),
    (
        ["show", "lala"],
        lambda db: candidates_of("lala", db),
    ),
    (["draw", SPIN, "--seed", 1], lambda db: deckcheck.draw(SPIN.read_bytes(), seed=1, db=db)),
    (
        ["odds", RUSH, "--want", "2 C917", "--turns", 2],
        lambda db: deckcheck.odds(RUSH.read_text("utf-8"), wants=["2 C917"], turns=2, db=db),
    ),
    (
        ["goldfish", RUSH, "-n", 20, "--seed", 1, "--bot", "greedy"],
        lambda db: deckcheck.goldfish(RUSH.read_bytes(), games=20, seed=1, bot="greedy", db=db),
    ),
    (
        ["goldfish", SPIN, "--seed", 1, "--replay", 2],
        lambda db: deckcheck.replay(SPIN, number=2, seed=1, db=db),
    ),
    (
        ["match", RUSH, DOKI, "--seed", 1, "--replay", 2],
        lambda db: deckcheck.replay(RUSH, DOKI, number=2, seed=1, db=db),
    ),
    (
        ["match", RUSH, DOKI, "-n", 10, "--seed", 1],
        lambda db: deckcheck.match(RUSH, DOKI, games=10, seed=1, db=db),
    ),
    (
        ["tune", RUSH, "--against", RUSH, "--pool", DOKI, "-n", 100, "--seed", 1, "--out", "cli.txt"],
        lambda db: deckcheck.tune(RUSH, against=[RUSH], pool=DOKI, games=100, seed=1, lang="ja", db=db),
    ),
    (
        ["event", FORM, "--rules", RULES, "--deadline", "2026-11-26 13:00"],
        lambda db: deckcheck.check_event(
            FORM.read_bytes(), rules=RULES.read_bytes(), deadline=datetime(2026, 11, 26, 13), db=db
        ),
    ),
]


@pytest.mark.parametrize(("command", "call"), AGREEMENTS, ids=[command[0] for command, _ in AGREEMENTS])
def test_a_call_in_memory_gives_what_its_command_prints(cli, quick_bots, command, call):
    assert deckcheck.to_json(call(Library()), "ja") == cli(*command, "--json", "--lang", "ja").json


def test_a_limit_of_zero_means_all(cli):
    assert (
        len(deckcheck.find_cards("kind:character", limit=0))
        == cli("search", "kind:character", "--json").json["total"]
        > 20
    )


def test_a_library_changes_as_a_catalogue_does(cli):
    steps = [
        lambda db: deckcheck.import_cards(SHEET.encode("cp932"), game="toloveru", set="core", db=db),
        lambda db: deckcheck.add_card(
            {"number": "C002", "カード名": "見本2", "level": 2}, game="toloveru", db=db
        ),
        lambda db: deckcheck.edit_card("見本", {"number": "C003", "atk": ""}, db=db),
        lambda db: deckcheck.import_cards("number,name\nC002,見本2", game="toloveru", db=db),  # no change
        lambda db: deckcheck.undo(db=db),
        lambda db: deckcheck.undo(db=db),
        lambda db: deckcheck.remove_cards(["G901", "C901"], db=db),
        lambda db: deckcheck.remove_cards(set="practice", game="toloveru", db=db),
        lambda db: deckcheck.restore_cards(game="crushgear", db=db),
        lambda db: deckcheck.add_game(ORCHARD, db=db),
        lambda db: deckcheck.import_cards(b"number,name,height\nO1,Apple,3", game="orchard", db=db),
        lambda db: deckcheck.validate("2 O1", db=db),
        lambda db: deckcheck.export_cards(game="orchard", db=db),
        lambda db: deckcheck.remove_game("orchard", db=db),
        lambda db: deckcheck.undo(db=db),
    ]
    library = Library()
    for step in steps:
        assert deckcheck.to_json(step(library)) == deckcheck.to_json(step(None))
        assert deckcheck.list_cards(db=library) == deckcheck.list_cards()
        assert [each.cards for each in deckcheck.list_games(db=library)] == [
            each.cards for each in deckcheck.list_games()
        ]
    assert [card.number for card in deckcheck.list_cards(own=True, db=library)] == ["C002", "C003", "O1"]


def test_a_refused_change_leaves_the_library_and_its_undo():
    library = Library()
    with pytest.raises(InputError, match="nothing to undo"):
        deckcheck.undo(db=library)
    deckcheck.import_cards(SHEET, game="toloveru", db=library)
    with pytest.raises(InputError, match="row 3"):
        deckcheck.import_cards("number,name\nC005,良い\nX,悪い", game="toloveru", db=library)
    assert len(deckcheck.list_cards(own=True, db=library)) == 2
    deckcheck.undo(db=library)
    assert deckcheck.list_cards(own=True, db=library) == []


IN_A_BROWSER = """
import sys
for name in ("typer", "sqlmodel", "sqlalchemy", "alembic", "multiprocessing", "subprocess", "platformdirs", "tqdm"):
    sys.modules[name] = None
import deckcheck as d
[getattr(d, name) for name in d.__all__]
db = d.Library()
rush, form = d.sample("toloveru-rush").text, d.sample("event-form").text.encode()
d.import_cards(b"number,name\\nC001,Sample", game="toloveru", db=db)
results = [
    d.validate(rush, db=db), d.fmt(rush, db=db), d.search_cards("lala", db=db), d.odds(rush, ["C917"], db=db),
    d.goldfish(rush, games=4, db=db), d.match(rush, rush, games=4, db=db), d.tune(rush, pool="1 C946", games=100, db=db),
    d.export_cards(format="xlsx", db=db), d.check_event(form, db=db),
]
print(len([d.to_json(each) for each in results]), sorted(results[-1].files())[-2:], len(d.play(rush, db=db).choices) > 1)
"""


def test_nothing_needs_the_command_line_a_file_or_a_second_process(tmp_path):
    done = subprocess.run([sys.executable, "-c", IN_A_BROWSER], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("9 ['report.html', 'results.csv'] True\n", "")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: deckcheck.validate(42), "deck must be a text or bytes or a Path"),
        (lambda: deckcheck.validate(TWENTY, ban=[6]), "ban must be a list, each a text, not [6]"),
        (lambda: deckcheck.validate(TWENTY, db=3), "db must be"),
        (lambda: deckcheck.validate_all(None, strict="yes"), "strict must be True or False"),
        (lambda: deckcheck.find_cards("a", limit=-1), "limit must be a whole number from 0, not -1"),
        (
            lambda: deckcheck.goldfish(RUSH, games=0),
            "games must be a whole number from 1 to 1,000,000,000, not 0",
        ),
        (lambda: deckcheck.goldfish(RUSH, games=True), "games must be"),
        (lambda: deckcheck.goldfish(RUSH, turns=1001, seed="1"), "from 1 to 1,000, not 1001.\nseed must be"),
        (lambda: deckcheck.goldfish(RUSH, bot="gredy"), 'Did you mean "greedy"'),
        (lambda: deckcheck.goldfish(RUSH, gmes=3), "unexpected keyword argument 'gmes'"),
        (lambda: deckcheck.goldfish(RUSH, first=True, second=True), "not both"),
        (lambda: deckcheck.goldfish(str(RUSH)), "To read the file, give Path("),
        (lambda: deckcheck.match(RUSH, DOKI, games=-2), "games must be"),
        (lambda: deckcheck.match(RUSH, DECKS), "use match_all"),
        (lambda: deckcheck.tune(RUSH, games=99), "from 100"),
        (lambda: deckcheck.odds(RUSH, []), "asks for nothing"),
        (lambda: deckcheck.check_event(FORM, deadline="soon"), "is not a time"),
        (lambda: deckcheck.check_event(b"hello"), "no form export"),
        (lambda: deckcheck.to_json("legal"), "a result of a deckcheck call"),
        (lambda: deckcheck.to_json(deckcheck.validate(TWENTY), lang="fr"), "lang must be en or ja"),
        (lambda: deckcheck.play(RUSH).choose(99), "no choice 99"),
        (lambda: deckcheck.add_card({"name": 1.5}, game="toloveru"), "cells must be"),
    ],
)
def test_a_wrong_argument_is_named(cli, call, said):
    with pytest.raises(InputError) as caught:
        call()
    assert said in str(caught.value)
    assert caught.value.args == (str(caught.value),)
    assert not caught.value.message("ja").isascii()


def test_a_deck_that_cannot_be_played_carries_its_report(cli):
    with pytest.raises(deckcheck.DeckError, match="add 3 cards") as caught:
        deckcheck.goldfish(PRACTICE_SEVENTEEN)
    assert (caught.value.code, caught.value.report.verdict) == ("deck-size", "illegal")
    assert deckcheck.to_json(caught.value) == cli("goldfish", "-", "--json", stdin=PRACTICE_SEVENTEEN).json


def test_progress_counts_up_to_its_total_and_can_stop_the_work():
    seen, db = [], Library()
    deckcheck.goldfish(RUSH, games=450, bot="greedy", progress=lambda *step: seen.append(step), db=db)
    assert seen == [(200, 450), (400, 450), (450, 450)]

    def stop(done, total):
        if done == total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        deckcheck.import_cards(SHEET, game="toloveru", progress=stop, db=db)
    assert deckcheck.list_cards(own=True, db=db) == []


def test_tune_writes_only_when_told_where(cli, quick_bots):
    deck = "3 C909\n3 C913\n3 C908\n3 C905\n3 C910\n3 C914\n1 C920\n1 T901"
    tuned = deckcheck.tune(deck, games=1500, seed=1)
    assert tuned.improved and tuned.after < tuned.before
    assert deckcheck.validate(tuned.text).verdict == "legal"
    assert (tuned.file, list(Path().glob("*.txt"))) == (None, [])


def test_a_live_game_is_played_and_taken_back():
    game = deckcheck.play(RUSH, DOKI, seed=2, first=True, iterations=4, db=Library())
    start = game.picture, game.choices
    game.choose(game.hint())
    assert game.news and (game.picture, game.choices) != start
    game.undo()
    assert (game.picture, game.choices, game.news, game.ending) == (*start, [], None)
    while game.choices:
        game.choose(0)
    assert game.is_over and "won" in game.ending


def test_doubts_are_settled_in_memory_and_taken_back():
    decks = {"A": PRACTICE_SEVENTEEN + "3 Pekee", "B": PRACTICE_SEVENTEEN + "3 ザスティン"}
    export = form(*([NOON, "", name, deck] for name, deck in decks.items())).encode()
    dialogue = deckcheck.check_event(export, db=Library()).resolve()
    assert (dialogue.place, dialogue.choices[0]) == ((1, 2), "It is C946 Peke")
    dialogue.choose(0)
    with pytest.raises(InputError, match="does not settle"):
        dialogue.answer("ララ")
    dialogue.answer("C948")
    assert (dialogue.question, dialogue.results.counts["legal"]) == (None, 2)
    rules = dialogue.rules
    dialogue.undo()
    assert (dialogue.answers, dialogue.results.counts["legal"], dialogue.quotes) == (
        1,
        1,
        ["B, line 8: 3 ザスティン"],
    )
    assert deckcheck.check_event(export, rules=rules, db=Library()).counts["legal"] == 2


def test_an_events_files_are_those_that_are_written(cli):
    event = deckcheck.check_event(form([NOON, "", "A", SEVENTEEN]).encode(), out="out", lang="ja")
    files = event.files("ja")
    assert sorted(files) == ["messages/A.txt", "report.html", "results.csv"]
    assert {name: Path("out", name).read_bytes() for name in files} == files


def test_a_card_form_asks_only_what_fits_the_kind():
    asking, asked = deckcheck.card_form(cells={"number": "T001"}, game="toloveru", db=Library()), []
    while blank := asking.blank:
        asked.append(blank.column)
        asking.answer("見本" if blank.column == "name" else "")
    assert "timing" in asked and not {"kind", "level", "number"} & set(asked)
    asking.undo()
    assert asking.blank.column == asked[-1]


def test_every_export_is_typed_and_documented():
    page = (ROOT / "docs" / "library.md").read_text("utf-8")
    for name in set(deckcheck.__all__) - {"__version__"}:
        exported = getattr(deckcheck, name)
        assert f"`{name}" in page, name
        if inspect.isfunction(exported):
            signature = inspect.signature(exported)
            assert exported.__doc__ and signature.return_annotation is not signature.empty, name


def test_results_are_plain_json(cli):
    for _, call in AGREEMENTS[:9]:
        printed = deckcheck.to_json(call(None))
        assert json.loads(json.dumps(printed)) == printed


TAKING_A_DECK = {
    "validate": lambda deck, db: deckcheck.validate(deck, db=db).hash,
    "validate with a ban": lambda deck, db: deckcheck.validate(deck, ban="C917", db=db).verdict,
    "fmt": lambda deck, db: deckcheck.validate(deckcheck.fmt(deck, db=db).text, db=db).hash,
    "diff": lambda deck, db: deckcheck.diff(deck, DOKI, db=db).changes,
    "add_to_deck": lambda deck, db: deckcheck.add_to_deck(deck, "C946", db=db).report.hash,
    "deck_stats": lambda deck, db: deckcheck.deck_stats(deck, db=db).curve,
    "print_deck": lambda deck, db: deckcheck.print_deck(deck, proxies=True, db=db).proxies,
    "card_template": lambda deck, db: deckcheck.card_template(deck, db=db).cards,
    "own_cards": lambda deck, db: deckcheck.own_cards(deck, db=db).copies,
    "draw": lambda deck, db: deckcheck.draw(deck, seed=1, db=db).hand,
    "odds": lambda deck, db: deckcheck.odds(deck, "C917", db=db).by_turn,
    "goldfish": lambda deck, db: deckcheck.goldfish(
        deck, games=2, seed=1, bot="greedy", db=db
    ).wins_by_turn(),
    "match": lambda deck, db: deckcheck.match(deck, deck, games=2, seed=1, db=db).record,
    "replay": lambda deck, db: deckcheck.replay(deck, seed=1, bot="greedy", db=db).lines(),
    "play": lambda deck, db: deckcheck.play(deck, seed=1, db=db).picture,
}


@pytest.mark.parametrize("call", TAKING_A_DECK)
def test_a_checked_deck_does_for_its_list_and_keeps_its_aliases(call):
    library, text = deckcheck.Library(), RUSH.read_text("utf-8")
    nicknamed = re.sub(r"C917.*", "Nightfall", text)
    assert deckcheck.validate(nicknamed, db=library).verdict == "review"
    report = deckcheck.validate(
        nicknamed, rules='game = "toloveru"\naliases = { Nightfall = "C917" }', db=library
    )
    assert TAKING_A_DECK[call](report, library) == TAKING_A_DECK[call](text, library)


def test_a_checked_deck_keeps_its_verdict_and_its_house_rules(cli):
    with pytest.raises(deckcheck.DeckError, match="banned"):
        deckcheck.draw(deckcheck.validate(RUSH, ban="C917"))
    with pytest.raises(deckcheck.DeckError):
        deckcheck.draw(deckcheck.validate("3 C905\n3 Pekee"), allow_illegal=True)
    with pytest.raises(deckcheck.InputError):
        deckcheck.fmt(deckcheck.validate(b"%PDF-1.4"))
