"""The two promises: programs written against a release keep working, and what it stored opens whole.

A file in a release's folder changes only to correct a wrong result, and the commit says why.
"""

import json
import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from release.pinning import arguments, breaches, comparable, lay_out, options_in, sessions

import deckcheck

RELEASES = sorted(Path(__file__).parent.glob("[0-9][0-9][0-9][0-9]"))
FIRST, SECOND = RELEASES[:2]


def recorded_sessions():
    for release in RELEASES:
        answers = map(json.loads, (release / "answers.jsonl").read_text("utf-8").splitlines())
        for calls in sessions(release):
            yield pytest.param(release, [next(answers) for _ in calls], id=f"{release.name}-{calls[0][:12]}")


def recorded_options():
    for release in RELEASES:
        for command, flags in json.loads((release / "options.json").read_text("utf-8")).items():
            yield pytest.param(command, flags, id=f"{release.name}-{command}")


@pytest.fixture
def released(cli, release):
    """The command line, on the catalogue and files that the release wrote."""
    lay_out(release, cli.folder)
    return cli


@pytest.mark.parametrize(("release", "session"), list(recorded_sessions()))
def test_commands_answer_as_the_release_did(released, session):
    for pinned in session:
        call = pinned["call"]
        result = released(*arguments(call))
        assert result.status == pinned["status"], call
        assert list(breaches(comparable(call, pinned["printed"]), comparable(call, result.lines))) == [], call


@pytest.mark.parametrize(("command", "flags"), list(recorded_options()))
def test_every_released_option_is_still_offered(cli, command, flags):
    assert set(flags) <= set(options_in(cli(*command.split(), "--help").out))


def own_rows(path):
    with closing(sqlite3.connect(path)) as db:
        return [
            db.execute(query).fetchall()
            for query in (
                'SELECT game, id, number, name, kind, name_en, reading, romaji, aliases, "set", text, text_en,'
                " flavor, effect, stats FROM card WHERE NOT bundled ORDER BY game, id",
                "SELECT id, rules FROM game",
                "SELECT game, id FROM hidden",
            )
        ]


@pytest.mark.parametrize("release", [FIRST], ids=["0001"])
def test_the_catalogue_and_its_backup_open_whole(released):
    now, before = own_rows("catalogue.db"), own_rows("catalogue.db.undo")
    assert (len(now[0]), now[2], before[2]) == (11, [("crushgear", "g908")], [])
    assert released("games", "list").status == 0
    assert own_rows("catalogue.db") == now
    assert released("cards", "undo").status == 0
    assert own_rows("catalogue.db") == before


def collection(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(
            "SELECT game, id, copies, number, name, kind FROM owned ORDER BY game, id"
        ).fetchall()


@pytest.mark.parametrize("release", [SECOND], ids=["0002"])
def test_the_collection_and_its_backup_open_whole(released):
    now, before = ((own_rows(path), collection(path)) for path in ("catalogue.db", "catalogue.db.undo"))
    assert (len(now[0][0]), len(now[1]), len(before[1])) == (13, 23, 22)
    assert released("games", "list").status == 0
    assert (own_rows("catalogue.db"), collection("catalogue.db")) == now
    assert released("cards", "undo").status == 0
    assert (own_rows("catalogue.db"), collection("catalogue.db")) == before


@pytest.mark.parametrize("release", [SECOND], ids=["0002"])
@pytest.mark.parametrize(
    ("player", "decision"),
    [
        ("Sample I", "--list desk.txt --reason 'Corrected at the desk'"),
        ("Sample J", "--remove '2 C040' --add '2 C041'"),
        ("Sample K", "--accept-late --reason 'The form was down'"),
        ("Sample El", "--same-as 'Sample L'"),
        ("Sample M", "--verdict legal --reason 'Counted at the desk'"),
        ("Sample N", "--drop"),
    ],
    ids=["list", "change", "accept-late", "same-as", "verdict", "drop"],
)
def test_a_decision_made_again_gives_the_releases_entry_but_for_its_time(released, player, decision):
    answers = map(json.loads, (SECOND / "answers.jsonl").read_text("utf-8").splitlines())
    (event,) = next(each["printed"] for each in answers if each["call"] == "event cup.toml")
    (pinned,) = (each for each in event["entries"] if player in [d["player"] for d in each["decisions"]])
    del pinned["decisions"][0]["time"]
    assert released("judge", "cup.toml", player, "--clear", "--json").json["decisions"] == []
    entry = released("judge", "cup.toml", player, *shlex.split(decision), "--json").json
    assert list(breaches(pinned, entry)) == []


@pytest.mark.parametrize("release", [FIRST], ids=["0001"])
def test_the_exported_functions_keep_working(released):
    db = str(released.folder / "catalogue.db")
    report = deckcheck.validate(
        Path("own.txt"), game="toloveru", rules=None, ban=["C014"], strict=False, db=db
    )
    assert isinstance(report, deckcheck.Report)
    assert (report.source, report.verdict, report.size, report.game.id) == (
        "own.txt",
        "illegal",
        20,
        "toloveru",
    )
    assert (report.title.number, report.title.text, report.in_doubt) == (1, "速攻デッキ", False)
    assert (report.cards[0].card.number, report.cards[0].count, report.cards[0].lines) == ("C001", 3, (2,))
    problem = report.problems[0]
    assert isinstance(problem, deckcheck.Problem)
    assert (problem.code, problem.severity, problem.lines, problem.card) == ("banned", "error", (6,), "C014")
    assert deckcheck.to_json(report=report, lang="ja")["hash"] == report.hash
    assert deckcheck.validate(deck=Path("numbers.txt").read_bytes(), rules="house.toml").verdict == "illegal"
    assert deckcheck.validate(Path("nothing.txt")).verdict == deckcheck.validate(b"").verdict == "unreadable"
    (card,) = deckcheck.find_cards(query="見本の後輩", game="toloveru", limit=1, db=db)
    assert isinstance(card, deckcheck.Card)
    assert (card.number, card.name_en, card.set, card.stats["atk"]) == ("C002", "Sample Junior", "core", 1400)
    with pytest.raises(deckcheck.InputError, match="chess") as caught:
        deckcheck.validate("3 C001", game="chess")
    assert caught.value.code == "unknown-game"


@pytest.mark.parametrize(
    ("new", "kept"),
    [
        ({"size": 20, "message": "Reworded.", "results": ["C002", "C951", "C001"], "added": 1}, True),
        ({"size": 21, "message": "Said.", "results": ["C001", "C002"]}, False),
        ({"size": 20.0, "message": "Said.", "results": ["C001", "C002"]}, False),
        ({"size": 20, "results": ["C001", "C002"]}, False),
        ({"size": 20, "message": None, "results": ["C001", "C002"]}, False),
        ({"size": 20, "message": "Said.", "results": ["C001"]}, False),
        ({"size": 20, "message": "Said.", "results": ["C001", "C002", "C003"]}, False),
    ],
)
def test_what_counts_as_a_break(new, kept):
    old = {"size": 20, "message": "Said.", "results": ["C001", "C002"]}
    assert (list(breaches(old, new)) == []) == kept


def test_a_proposal_may_change_but_its_key_stays():
    assert list(breaches({"proposal": None}, {"proposal": ["3 C001"]})) == []
    assert list(breaches({"proposal": ["3 C001"]}, {"proposal": None})) == []
    assert list(breaches({"proposal": None}, {})) == [".proposal is gone"]
