"""A doubt's proposal, `fmt --accept`, and the account of how a list was read."""

import pytest
from support import PRACTICE_SEVENTEEN, REAL_GEAR, TWENTY, counts

import deckcheck
from deckcheck.text import tidy

CHANGED = TWENTY + "やっぱりC012を1枚C020に変更します\n"


@pytest.mark.parametrize(
    ("text", "now"),
    [
        (CHANGED, {"C012": 2, "C020": 1}),
        (TWENTY + "※C013は抜いてC040にします", {"C013": None, "C040": 3}),
        (TWENTY + "2 C020\nactually make that 1", {"C020": 1}),
        (PRACTICE_SEVENTEEN + "3 Pekee", {"C946": 3}),
        (REAL_GEAR.replace("2 ブースト", "ブースト2"), {"ブースト": 2}),
        (TWENTY + "C016→C040", {"C016": None, "C040": 1}),
        (TWENTY + "2 C020\nC016はそのままで、C006を2枚にしてください", {"C016": 1, "C006": 2}),
        (TWENTY + "2 C020\nC011とC012を1枚ずつ減らします", {"C011": 2, "C012": 2}),
        (TWENTY + "Sideboard\n2 C020", {"C020": None}),
        (TWENTY + "C046 ×2（もしかしたらC047に変えるかも）", {"C046": 2, "C047": None}),
    ],
    ids=range(10),
)
def test_accepting_the_proposal_gives_a_legal_deck_and_loses_no_text(check, text, now):
    result = deckcheck.fmt(text, accept=True, db=deckcheck.Library())
    report = check(result.text)
    assert (report.verdict, report.size >= 11, result.kept_lines) == ("legal", True, [])
    assert {card: counts(report).get(card) for card in now} == now
    assert result.accepted and all(
        f"# was: {tidy(each.old)}" in tidy(result.text) for each in result.accepted
    )


def event_of(text):
    return deckcheck.check_event(f'Name,Deck\nSample,"{text}"\n'.encode(), db=deckcheck.Library())


def test_a_review_shows_the_whole_reading_its_verdict_and_its_words(cli):
    out = cli("validate", cli.write("d.txt", CHANGED)).out
    assert "d.txt: needs review. As read below, it would be legal (20 cards).\n" in out
    assert "    2 C012   from line 2, changed by line 9\n" in out
    assert "    1 C020   from line 9: やっぱりC012を1枚C020に変更します\n" in out
    files = event_of(CHANGED).files(lang="ja")
    for name in ("messages/Sample.txt", "report.html"):
        assert (
            "適正です（20枚）" in files[name].decode() and "2行目から（9行目で変更）" in files[name].decode()
        )


def test_the_json_has_the_proposal_only_for_a_review(cli, check):
    report = cli("validate", cli.write("d.txt", CHANGED), "--json").json
    proposed = report["proposed"]
    assert (report["verdict"], proposed["verdict"], proposed["size"]) == ("review", "legal", 20)
    assert {card["number"]: card["count"] for card in proposed["cards"]} == counts(check(proposed["text"]))
    assert report["problems"][0]["proposal"] == ["2 C012", "1 C020"]
    assert deckcheck.to_json(event_of(CHANGED))["entries"][0]["proposed"] == proposed
    for text in (TWENTY, TWENTY + "4 C001", TWENTY.replace("1 T009", "T009かT010で迷ってます"), "hello"):
        assert cli("validate", cli.write("d.txt", text), "--json").json["proposed"] is None


def test_a_proposal_is_never_applied_unasked(cli, check):
    deck = cli.write("d.txt", CHANGED)
    plain = cli("fmt", deck)
    assert plain.out == CHANGED and "--accept" in plain.err
    assert "Changed: 3 C012 => 2 C012" in cli("fmt", deck, "--accept").err


def test_one_key_takes_a_whole_message_in_an_event():
    dialogue = event_of("Hi! I have 2 dice.\n" + CHANGED + "T009 is my favourite").resolve()
    assert [line.number for line in dialogue.lines if line.is_marked] == [1, 10, 11]
    dialogue.accept()
    (entry,) = dialogue.results.entries
    assert (entry.verdict, counts(entry.report)["C020"], dialogue.question) == ("legal", 1, None)


def test_a_correction_that_may_be_an_addition_offers_both(cli):
    text = TWENTY + "\nC016 2枚"
    assert "It may also mean -1 C016" in cli("validate", cli.write("d.txt", text)).out
    for choice, copies in enumerate((3, 2)):
        dialogue = event_of(text).resolve()
        dialogue.choose(choice)
        assert counts(dialogue.results.entries[0].report)["C016"] == copies


def test_control_codes_are_spelt_out_in_a_pipe_too(cli):
    assert "\x1b" not in cli("fmt", cli.write("d.txt", TWENTY + "3 C001 \x1b[2J")).out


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
