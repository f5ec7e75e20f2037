"""A doubt's proposal, `fmt --accept`, and the account of how a list was read."""

import pytest
from support import PRACTICE_SEVENTEEN, REAL_GEAR, TWENTY, counts

import deckcheck
from deckcheck.text import tidy

CHANGED = TWENTY + "やっぱりC012を1枚C020に変更します\n"


@pytest.mark.parametrize(
    ("text", "proposal", "now"),
    [
        (CHANGED, ["2 C012", "1 C020"], {"C012": 2, "C020": 1}),
        (TWENTY + "※C013は抜いてC040にします", ["0 C013", "3 C040"], {"C013": None, "C040": 3}),
        (TWENTY + "2 C020\nactually make that 1", ["1 C020"], {"C020": 1}),
        (PRACTICE_SEVENTEEN + "3 Pekee", None, {}),
        (REAL_GEAR.replace("2 ブースト", "ブースト2"), ["ブースト ×2"], {"ブースト": 2}),
        (TWENTY + "C016→C040", ["0 C016", "1 C040"], {"C016": None, "C040": 1}),
        (TWENTY + "2 C020\nC016はそのままで、C006を2枚にしてください", ["2 C006"], {"C016": 1, "C006": 2}),
        (TWENTY + "2 C020\nC011とC012を1枚ずつ減らします", ["2 C011", "2 C012"], {"C011": 2, "C012": 2}),
        (TWENTY + "Sideboard\n2 C020", [], {"C020": None}),
    ],
    ids=range(9),
)
def test_accepting_the_proposal_gives_a_legal_deck_and_loses_no_text(check, text, proposal, now):
    (doubt,) = (problem for problem in check(text).problems if problem.severity == "doubt")
    if proposal is not None:
        assert [line for line in doubt.proposal if not line.startswith("#")] == proposal
    result = deckcheck.fmt(text, accept=True, db=deckcheck.Library())
    report = check(result.text)
    assert (report.verdict, report.size >= 11, result.kept_lines) == ("legal", True, [])
    assert {card: counts(report).get(card) for card in now} == now
    assert result.accepted and all(f"# was: {each.old}" in result.text for each in result.accepted)


def test_a_proposal_is_shown_everywhere_and_never_applied_unasked(cli, check):
    deck = cli.write("d.txt", CHANGED)
    assert "Is this what is meant? 2 C012, 1 C020" in cli("validate", deck).out
    assert cli("validate", deck, "--json").json["problems"][0]["proposal"] == ["2 C012", "1 C020"]
    plain = cli("fmt", deck)
    assert check(plain.out).verdict == "review" and "--accept" in plain.err
    assert "Changed: 3 C012 => 2 C012 / 1 C020" in cli("fmt", deck, "--accept").err
    event = deckcheck.check_event(f'Name,Deck\nSample,"{CHANGED}"\n'.encode(), db=deckcheck.Library())
    assert (
        "次の内容でよろしいですか？ 2 C012、1 C020" in event.files(lang="ja")["messages/Sample.txt"].decode()
    )


def test_one_key_accepts_a_proposal_in_an_event():
    event = deckcheck.check_event(f'Name,Deck\nSample,"{CHANGED}"\n'.encode(), db=deckcheck.Library())
    dialogue = event.resolve()
    assert dialogue.choices == ["It means: 2 C012 / 1 C020"]
    dialogue.choose(0)
    (entry,) = dialogue.results.entries
    assert (entry.verdict, counts(entry.report)["C020"], dialogue.question) == ("legal", 1, None)


@pytest.mark.parametrize(
    "text",
    [
        TWENTY.replace("3 C006", "~~3 C005~~ 3 C006"),
        "20枚ぴったりです！\n" + TWENTY.replace("3 C006", "2 C006"),
        "鎧輝で、デッキは前回と同じです。モーターを1枚替えます。",
    ],
)
def test_accepting_never_fails_and_keeps_what_was_typed(text):
    result = deckcheck.fmt(
        text, accept=True, game="toloveru" if "C0" in text else "crushgear", db=deckcheck.Library()
    )
    assert all(tidy(line) in result.text for line in text.splitlines())


def test_two_doubts_on_one_line_are_both_accepted(check):
    text = PRACTICE_SEVENTEEN + "C946 ザスティン ×2、C906 ペケ ×1"
    assert [problem.lines for problem in check(text).uncounted] == [(8,), (8,)]
    assert check(deckcheck.fmt(text, accept=True, db=deckcheck.Library()).text).verdict == "legal"


MESSAGE = (
    "こんにちは、サンプルです。\n\n21:04\tサンプル\t【キャラ】\n"
    + TWENTY.replace("3 C006", "C006 ×3 ※お気に入り")
    + "<b>よろしく！"
)


def test_explain_gives_each_line_its_role_and_cards(cli):
    lines = cli("validate", cli.write("d.txt", MESSAGE), "--explain", "--json").json["lines"]
    assert [(line["line"], line["role"]) for line in lines if line["role"] != "card"] == [
        (1, "chatter"),
        (3, "heading"),
        (12, "chatter"),
    ]
    assert sum(card["count"] for line in lines for card in line["cards"]) == 20
    assert lines[0]["set_aside"] == ["こんにちは、サンプルです。"] and "※お気に入り" in lines[-2]["set_aside"]
    out = cli("validate", cli.write("d.txt", MESSAGE), "--explain", "--lang", "ja").out
    assert (
        "1行目: こんにちは、サンプルです。\n    文章（数えていません）" in out and "カード: C011 3枚" in out
    )


def test_the_event_report_marks_what_was_set_aside():
    event = deckcheck.check_event(f'Name,Deck\nSample,"{MESSAGE}"\n'.encode(), db=deckcheck.Library())
    page = event.files()["report.html"].decode()
    assert (
        "こんにちは、サンプルです。 <small>words, set aside</small>" in page and "&lt;b&gt;よろしく" in page
    )


def test_fmt_keeps_the_words_around_a_list_as_comments(check):
    text = deckcheck.fmt(MESSAGE, db=deckcheck.Library()).text
    assert check(text).hash == check(TWENTY).hash
    assert all(words in text for words in ("# こんにちは、サンプルです。", "※お気に入り", "よろしく！"))
