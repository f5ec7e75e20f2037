"""deck add and deck remove."""

from pathlib import Path

import pytest
from support import REAL_GEAR, SEVENTEEN, TWENTY, counts, xlsx

import deckcheck


def edited(cli, text, verb, *cards):
    result = cli("deck", verb, cli.write("deck.txt", text), *cards)
    assert result.status == 0, result.err + result.out
    return Path("deck.txt").read_bytes()


@pytest.mark.parametrize(
    ("before", "call", "after"),
    [
        ("# mine\n2 C001  # the ace\n1 T009\n", ["add", "C001"], "# mine\n3 C001  # the ace\n1 T009\n"),
        ("2 C001  # the ace\n1 T009", ["remove", "2 C001"], "# the ace\n1 T009"),
        ("C002 ×2\nC001 ×2\n\nT009 ×1\n", ["add", "3", "c5"], "C002 ×2\nC001 ×2\nC005 ×3\n\nT009 ×1\n"),
        ("Ｃ００１　２枚\nＣ００２　２枚\n", ["add", "C001"], "Ｃ００１　３枚\nＣ００２　２枚\n"),
        ("C001\nC002\n", ["add", "C002 x2"], "C001\nC002 x3\n"),
        ("C003 x3\n", ["remove", "C003"], "C003 x2\n"),
        ("C001×3、C002×2、C003×1\n", ["remove", "2 C002"], "C001×3、C003×1\n"),
        ("2 C001\n1 C002\n1 C001\n", ["remove", "2 C001"], "1 C001\n1 C002\n"),
        ("3 C001\n2 C002\n合計5枚\n", ["add", "C002"], "3 C001\n3 C002\n合計6枚\n"),
        ("number,name,count\nC001,Sample,3\n", ["add", "2 C002"], "number,name,count\nC001,Sample,3\nC002,,2\n"),
        ("こんにちは！\n3 C001\n以上です\n", ["add", "C002"], "こんにちは！\n3 C001\n1 C002\n以上です\n"),
        (REAL_GEAR, ["remove", "ブースト"], REAL_GEAR.replace("2 ブースト", "1 ブースト")),
        (REAL_GEAR, ["add", "setting: 見本の爪"], REAL_GEAR.replace("タイヤ\n", "タイヤ\n1 見本の爪\n")),
        ("[Actions]\n2 A901 Full Throttle\n", ["add", "action: 謎の技"], "[Actions]\n2 A901 Full Throttle\n1 謎の技\n"),
    ],
)  # fmt: skip
def test_only_the_count_changes(cli, before, call, after):
    assert edited(cli, before, *call).decode() == after


@pytest.mark.parametrize("encoding", ["cp932", "utf-8-sig", "utf-16", "euc-jp"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_the_encoding_and_line_ends_stay(cli, encoding, end):
    text = "# わたしのデッキです\n3 C905 ララ\n".replace("\n", end)
    after = edited(cli, text.encode(encoding), "add", "2 C917")
    assert after == f"{text}2 C917 金色の闇{end}".encode(encoding)


def test_a_name_that_the_encoding_lacks_is_refused(cli):
    saved = REAL_GEAR.encode("cp932")
    result = cli("deck", "add", cli.write("d", saved), "action: 𠮷の一撃")
    assert (result.status, Path("d").read_bytes()) == (2, saved) and "UTF-8" in result.err


def test_the_change_and_the_new_verdict_are_printed(cli):
    result = cli("deck", "add", cli.write("d", SEVENTEEN), "3 C006")
    assert "+3  C006" in result.out and "d: legal (20 cards" in result.out
    answer = cli("deck", "remove", "d", "C006", "--json").json
    assert (answer["verdict"], answer["changes"][0]["new"]) == ("illegal", 2)


def test_a_new_file_is_made(cli):
    assert cli("deck", "add", "new.txt", "3 C917", "Peke", "T901").status == 0
    assert counts(deckcheck.validate(Path("new.txt"))) == {"C917": 3, "C946": 1, "T901": 1}
    assert cli("deck", "remove", "absent.txt", "C917").status == 2
    assert cli("deck", "remove", "new.txt", "3 C917", "ペケ", "T901").status == 0
    assert cli("deck", "add", "new.txt", "C001").status == 0


def test_an_unclear_name_gets_candidates_and_changes_nothing(cli):
    deck = cli.write("d", "3 C901\n2 C918\n")
    result = cli("deck", "add", deck, "C902", "ヤミ", "--json")
    assert (result.status, Path(deck).read_text()) == (3, "3 C901\n2 C918\n")
    assert {"C917", "C918"} <= {card["number"] for card in result.json["candidates"][0]["results"]}
    assert cli("deck", "add", deck, "Pekee").status == 3
    assert edited(cli, "3 C901\n2 C918\n", "remove", "ヤミ") == b"3 C901\n1 C918\n"


def test_a_real_list_is_offered_no_invented_card(cli):
    result = cli("deck", "add", cli.write("d", TWENTY), "ララ")
    assert result.status == 2 and "C90" not in result.out + result.err


@pytest.mark.parametrize(
    ("content", "call", "said"),
    [
        (TWENTY, ["remove", "C011", "4 C006"], "only 3"),
        (TWENTY, ["remove", "C050"], "no card"),
        (TWENTY, ["add", "0 C050"], "not a card and a count"),
        (REAL_GEAR, ["add", "謎の技"], "say its kind"),
        (xlsx([["C001", 3]]), ["add", "C001"], "workbook"),
    ],
    ids=range(5),
)
def test_a_refusal_changes_nothing(cli, content, call, said):
    before = Path(cli.write("d", content)).read_bytes()
    result = cli("deck", call[0], "d", *call[1:])
    assert (result.status, Path("d").read_bytes()) == (2, before) and said in result.err
