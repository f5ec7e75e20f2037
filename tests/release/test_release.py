"""The two promises: programs written against a release keep working, and what it stored opens whole.

A file under `0001/` changes only to correct a wrong result, and the commit says why.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from release.pinning import arguments, breaches, comparable, lay_out, options_in, sessions

import deckcheck

RELEASE = Path(__file__).with_name("0001")
OPTIONS = json.loads((RELEASE / "options.json").read_text("utf-8"))


def recorded_sessions():
    answers = map(json.loads, (RELEASE / "answers.jsonl").read_text("utf-8").splitlines())
    return [[next(answers) for _ in session] for session in sessions(RELEASE)]


@pytest.fixture
def released(cli):
    """The command line, on the catalogue and files that the release wrote."""
    lay_out(RELEASE, cli.folder)
    return cli


@pytest.mark.parametrize("session", recorded_sessions(), ids=lambda session: session[0]["call"][:12])
def test_commands_answer_as_the_release_did(released, session):
    for pinned in session:
        call = pinned["call"]
        result = released(*arguments(call))
        assert result.status == pinned["status"], call
        assert list(breaches(comparable(call, pinned["printed"]), comparable(call, result.lines))) == [], call


@pytest.mark.parametrize("command", OPTIONS)
def test_every_released_option_is_still_offered(cli, command):
    assert set(OPTIONS[command]) <= set(options_in(cli(*command.split(), "--help").out))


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


def test_the_catalogue_and_its_backup_open_whole(released):
    now, before = own_rows("catalogue.db"), own_rows("catalogue.db.undo")
    assert (len(now[0]), now[2], before[2]) == (11, [("crushgear", "g908")], [])
    assert released("games", "list").status == 0
    assert own_rows("catalogue.db") == now
    assert released("cards", "undo").status == 0
    assert own_rows("catalogue.db") == before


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
