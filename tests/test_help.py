"""Help and usage errors, in both languages."""

import re

import pytest
from release.pinning import options_in
from support import DECKS
from wcwidth import wcswidth

from deckcheck.cli.app import COMMANDS

VERBS = {
    "cards": "list template import export add own edit remove restore undo",
    "games": "list add remove",
    "deck": "add remove stats build print",
}
CALLS = ["", *COMMANDS, *(f"{name} {verb}" for name, verbs in VERBS.items() for verb in verbs.split())]
# What is typed in Latin letters in any language, and so is no sign of English prose.
ENGLISH = re.compile(
    r"\b(?:[Uu]sage|[Oo]ptions?|Show|[Mm]issing|[Ii]nvalid|[Nn]o such|the|an?|is|FILE|CARD|DECK)\b(?!-)"
)


def prose(page):
    """A help page without its examples and the commands' and options' own names."""
    return re.sub(r"(?m)^  [a-z-]\S* |^使い方: [a-z ]+", "", page.partition("\n例:")[0])


@pytest.mark.parametrize("call", CALLS)
def test_help_is_wholly_japanese_and_fits_the_terminal(cli, monkeypatch, call):
    monkeypatch.setenv("COLUMNS", "80")
    page = cli("--lang", "ja", "help", *call.split()).out
    assert page == cli(*call.split(), "--help", "--lang", "ja").out
    assert page.startswith(f"使い方: deckcheck {call}") and not ENGLISH.findall(prose(page))
    assert max(map(wcswidth, page.partition("\n例:")[0].split("\n"))) <= 80
    assert {"--lang", "--db", "--json", "--help"} <= set(options_in(page))


def test_commands_are_grouped_by_job(cli):
    page = cli("help").out
    assert re.search(r"Run a tournament:\n  event ", page) and re.search(r"Test a deck:\n  draw ", page)
    assert re.findall(r"(?m)^  ([a-z]+)  ", page) == list(COMMANDS)
    alone = cli("--lang", "ja")
    assert (alone.status, "大会を運営する:" in alone.out) == (0, True)
    assert (cli().status, "Run a tournament" in cli().err) == (2, True)


@pytest.mark.parametrize(
    ("args", "english", "japanese"),
    [
        (["valdate"], 'Did you mean "validate"', "「validate」ではありませんか"),
        (["help", "cards", "imprt"], 'Did you mean "import"', "「import」ではありませんか"),
        (["validate"], "FILE... is missing", "「ファイル...」を指定してください"),
        (["odds", "d"], "--want", "「--want \"[数] カード\"」を指定してください"),
        (["validate", "d", "--rule", "r"], "Did you mean --rules", "候補: --rules"),
        (["validate", "d", "-z"], "no option -z", "-z というオプションはありません"),
        (["validate", "d", "--game"], "--game needs a value", "--game の後に値を書いてください"),
        (["validate", "d", "--strict=1"], "takes no value", "値を付けられません"),
        (["fmt", "my", "deck"], "more than the command takes: deck", "余分な引数があります: deck"),
        (["goldfish", "d", "-n", "many"], "--games takes a whole number", "整数を指定してください"),
        (["goldfish", "d", "-n", "0"], "from 1 to 1,000,000,000, not 0", "1,000,000,000"),
        (["search", "kind:x"], "character", "キャラ"),
        (["search", "lvel:1"], 'Did you mean "level"', "「レベル」ではありませんか"),
        (["cards", "add", "-g", "crushgear", "--name", "x", "--kind", "y"], "gear, setting", "使えるのは ギア、"),
        (["cards", "template"], "toloveru, crushgear", "ToLOVEる、クラッシュギア"),
        (["goldfish", DECKS / "toloveru-numbers.txt"], "C006: level, atk, def", "C006: レベル、ATK、DEF"),
    ],
)  # fmt: skip
def test_usage_errors_speak_the_language(cli, args, english, japanese):
    en, ja = cli(*args), cli("--lang", "ja", *args)
    assert (en.status, ja.status, en.out, ja.out) == (2, 2, "", "")
    assert english in en.err and japanese in ja.err and not ENGLISH.findall(ja.err)


def test_shared_options_may_come_before_the_command(cli):
    assert "ペケ" in cli("--lang", "ja", "search", "peke").out
    assert "Peke" in cli("--lang=ja", "search", "peke", "--lang", "en").out
    cli("--db", "other.db", "cards", "add", "-g", "toloveru", "--number", "C001", "--name", "見本")
    listed = cli("--json", "cards", "--db", "other.db", "list").lines
    assert (listed[0]["number"], listed[1]["set"]) == ("C001", "practice")
    assert cli("cards", "list", "--own", "--json").lines == []
    assert cli("--lang", "fr", "games", "list", "--json").json["error"] == "bad-lang"


def test_completions_are_described_in_words(cli):
    env = {"_DECKCHECK_COMPLETE": "complete_zsh", "_TYPER_COMPLETE_ARGS": "deckcheck val"}
    assert "Check deck lists" in cli.process(**env).out
