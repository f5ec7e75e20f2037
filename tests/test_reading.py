"""Lists as people type them."""

import pytest
from support import PRACTICE_SEVENTEEN, REAL_GEAR, SEVENTEEN, TWENTY, codes, counts, xlsx

import deckcheck
from deckcheck.text import fold

THREE_BY_NUMBER = [
    "3 C006", "3x C006", "3 x C006", "3 : C006", "3枚 C006", "C006 x3", "C006×3", "C006 *3", "C006 3",
    "C006　３枚", "3 C006 ララ", "C006 ララ ×3", "ララ3(C006)", "3 ララ [C006]", "3,C006,ララ", "3 c6",
    "3 C-006", "3 Cー006", "3 No.C006", "3 C006  # why", "Ｃ００６　ｘ３", "3xC006", "C006x3", "x3 C006",
    "C006 (3)", "C006: 3", "C006 - 3", "C006\t3", "C006,ララ,3", "・C006 ララ 3枚", "C006 ララ Lv2 ×3",
    "3 C006 ララ Lv2", "C006 x3 ララ", "C006 三枚", "3 C006 ララ ATK 1000", "\ufeff3 C\u200b006", "C006 3 ララ",
    "C006\nC006\nc6", "2 C006\n0 C007\n1 C006", "1. C006\n2. C006 x2", "C006ララ×3", "3 C006 // note",
    "C006「ララ」3枚", "3 C006 ※お気に入り", "three C006",
    "C006 ララ <3>", "3 C006 ララ (1000/800)", "3 copies of C006", "C006 ✕ 3",
    "① C006 ×2\n② C006", "| 3 | C006 | ララ |", "3C006", "C006 ララ（３枚）", "C006が3枚です。",
    "C006 ララ 3積み", "C006 3まい",
]  # fmt: skip
THREE_BY_NAME = [
    "3 《ペケ》", "《ペケ》× 3", "「ペケ」3枚", "・ペケ ×3", "- 3x Peke", "3 ペケ  # why it is here", "ﾍﾟｹ 3",
    "ぺけ3", "3ペケ", "PEKE x3", "3 “Peke”", "3 ヘ\u309aケ", "ペケ (3)", "3 C946 ペケ", "《ペケ》3", "Peke: 3",
]  # fmt: skip


@pytest.mark.parametrize("line", THREE_BY_NUMBER)
def test_three_copies_by_number(check, line):
    report = check(SEVENTEEN + line)
    assert (report.verdict, counts(report).get("C006"), report.hash) == ("legal", 3, check(TWENTY).hash)


@pytest.mark.parametrize("line", THREE_BY_NAME)
def test_three_copies_by_name(check, line):
    report = check(PRACTICE_SEVENTEEN + line)
    assert (report.verdict, counts(report).get("C946")) == ("legal", 3)


@pytest.mark.parametrize(
    "line",
    [
        "-3 C006", "C006 x-3", "2.5 C006", "C006 1.5", "2-3 C006", "C006 2〜3枚", "C006 ?", "C006 x", "3 C006 x2",
        "1 C006 3", "C001-C003", "3 C006 ※あとで替える", "C001 3 C006", "C006 ③", "C006 ララ3", "3. C006",
        "C006を入れるか迷っています", "3 ララー", "3 C0066", "C006 ララ 1000", "3 \x1b[31mC006", "C001/C002 x3",
        "3 C006 プロモ", "½ C006", "+3 C006", "2 C006 (P)", "2 PR-C006", "1 C006 ララ（予備）",
        "1 C006 # 候補", "> 1 C006", "C006 2→3", "T022→T023",
        "C044 枚", "Room C204", "2026-01-22T09:15", "C006 2026", "*2 C006", "#REF!,C006", "C006 #N/A", "#8 C006 x1",
    ],
)  # fmt: skip
def test_doubtful_line_is_reviewed_without_false_errors(check, line):
    report = check(SEVENTEEN + "2 C020\n" + line)
    assert (report.verdict, report.hash) == ("review", None)
    assert [problem.lines for problem in report.problems if problem.severity == "doubt"] == [(9,)]


@pytest.mark.parametrize(
    "line", ["2 C001、1 C006", "C001x2 C006x1", "2 C001 1 C006", "C001 C001 C006", "2 C001 ララ, 1 C006 ペケ"]
)
def test_several_numbers_on_a_line_are_several_cards(check, line):
    found = counts(check(SEVENTEEN + line))
    assert (found["C001"], found["C006"]) == (2, 1)


def test_a_level_is_not_a_count(check):
    assert counts(check(SEVENTEEN + "C006 ララ Lv2\nC007 レベル 3"))["C006"] == 1


@pytest.mark.parametrize(
    "line",
    [
        "Characters (19)", "キャラ19", "◆ キャラカード(19枚)", "【とらぶる】", "Deck", "Name: X", "Player: X",
        "Game: ToLOVEる", "デッキ名：速攻", "【デッキ名】速攻", "使用者: サンプル", "Total: 20", "計:20枚", "合計 20",
        "# c", "// c", "※ c", "-----", "```", "```text", "＝＝＝", "20 cards", "19 Characters", "■レベル1", "Lv2 (20枚)",
        "Deck (20)", "枚数 カード番号 カード名", "Sideboard: none\nDeck", "キャラ（7種19枚）", "Deck: 速攻",
    ],
)  # fmt: skip
def test_other_lines_are_understood(check, line):
    report = check(f"{line}\n{TWENTY}")
    assert (report.verdict, report.size, codes(report, "warning")) == ("legal", 20, ["uncatalogued"])
    assert not report.title


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("ララ・サタリン", "ﾗﾗ ｻﾀﾘﾝ"),
        ("a〜b", "A~B"),
        ("Pokémon", "POKEMON"),
        ("It’s", "it's"),
        ("ギア", "ぎあ"),
    ],
)
def test_folding_joins(a, b):
    assert fold(a) == fold(b)


@pytest.mark.parametrize(("a", "b"), [("ギア", "キア"), ("ララ②", "ララ2"), ("ビール", "ビル"), ("a♂", "a♀")])
def test_folding_keeps_apart(a, b):
    assert fold(a) != fold(b)


@pytest.mark.parametrize(
    "name",
    ["轟月(ごうげつ)", "轟月《ごうげつ》", "轟月ごうげつ", "轟ごう月げつ", "Gōgetsu", "gogetsu", "ゴウゲツ"],
)
def test_furigana_and_macrons(check, name):
    assert counts(check(f"Set: practice\n{name}\n11 A901")) == {"G904": 1, "A901": 11}


@pytest.mark.parametrize("number", ["PC001", "CP001", "P001", "p-1"])
def test_a_promo_is_one_card_however_written(check, number):
    report = check(f"{TWENTY}1 PC001\n1 {number}\n3 C001")
    assert (codes(report), counts(report)["PC001"]) == (["promo-limit"], 2)


def test_title_is_shown(check):
    for title in ("ララ速攻", "Winter Cup 2026", "2026/11/26 大会用"):
        report = check(f"{title}\n{TWENTY}")
        assert (report.verdict, report.title.text) == ("legal", title)


@pytest.mark.parametrize("rest", [TWENTY.replace("T009", "C020"), SEVENTEEN + "2 C006"])
def test_title_may_be_the_missing_card(check, rest):
    assert codes(check("大ピンチ\n" + rest)) == ["unread-line"]


def test_first_line_near_a_name_or_number_is_no_title(check):
    assert codes(check(f"Zastim\n{PRACTICE_SEVENTEEN}3 C946")) == ["unknown-card"]
    assert codes(check(f"T2 rush\n{TWENTY}")) == ["unread-line"]


@pytest.mark.parametrize(
    "text",
    [
        TWENTY + "Total: 21",
        SEVENTEEN + "2 C006\nTotal: 20",
        SEVENTEEN + "Total: 18",
        "キャラ(19)\n" + SEVENTEEN.replace("1 T009", "とらぶる(1)\nT009"),
        TWENTY.replace("T009", "C020") + "とらぶる(1)",
        REAL_GEAR + "合計 13",
    ],
)
def test_a_stated_count_that_disagrees_is_a_doubt(check, text):
    report = check(text)
    assert (report.verdict, set(codes(report, "doubt"))) == ("review", {"stated-total"})


@pytest.mark.parametrize("total", ["11", "12", "12枚(ギア込み)"])
def test_total_may_count_the_gear_or_not(check, total):
    assert codes(check(f"{REAL_GEAR}Total: {total}"), "warning") == ["uncatalogued"]


def test_card_given_as_a_field_counts_once(check):
    report = check("とらぶる: T009\n" + TWENTY)
    assert (report.verdict, report.size) == ("legal", 20)
    assert "listed-twice" in codes(report, "warning")
    assert check("Gear: 鎧輝\n6 ブースト\n5 ワイドタイヤ\n1 鎧輝").verdict == "legal"


@pytest.mark.parametrize(
    "heading",
    [
        "Sideboard",
        "サイド",
        "【予備】",
        "// Sideboard",
        "# 候補",
        "SB:",
        "※以下は予備です",
        "# Sideboard cards",
        "サイド案",
    ],
)
def test_sideboard_is_not_counted(check, heading):
    report = check(f"{TWENTY}{heading}\n2 C006")
    assert (codes(report), report.size, counts(report)["C006"]) == (["outside-deck"], 20, 3)


def test_name_of_several_cards(check):
    report = check(PRACTICE_SEVENTEEN + "6 ララ")
    assert (codes(report), report.size) == (["ambiguous-card"], 23)
    assert {"C905", "PC901"} <= {card.number for card in report.problems[0].candidates}
    assert "copy-limit" in codes(check(PRACTICE_SEVENTEEN + "17 ララ"))
    assert "kind-count" in codes(check(PRACTICE_SEVENTEEN.replace("T901", "C901") + "3 春菜"))


def test_name_beside_a_number(check):
    assert codes(check(PRACTICE_SEVENTEEN + "3 C946 ザスティン")) == ["name-mismatch"]
    assert codes(check(PRACTICE_SEVENTEEN + "3 C946 favourite")) == []
    assert codes(check(SEVENTEEN + "3 C006 ペケ")) == []


def test_name_that_labels_another_number(check):
    report = check("Set: practice\n" + PRACTICE_SEVENTEEN + "2 C006 ペケ\n1 ペケ")
    assert codes(report) == ["ambiguous-card"]
    assert {card.number for card in report.problems[0].candidates} == {"C006", "C946"}


def test_invented_cards_never_stand_in(check):
    report = check(SEVENTEEN + "3 ペケ")
    assert (codes(report), report.problems[0].candidates) == (["unknown-card"], ())
    real = check(REAL_GEAR)
    assert real.verdict == "legal"
    assert not any(each.card.catalogued for each in real.cards)


def test_typo_is_only_a_suggestion(check):
    report = check(PRACTICE_SEVENTEEN.replace("1 T901", "Suden Tumble") + "3 Peke")
    assert (codes(report), [card.number for card in report.problems[0].candidates]) == (
        ["unknown-card"],
        ["T901"],
    )
    assert "T901" not in counts(report)


def test_illegal_whatever_the_doubt_means(check):
    assert codes(check("4 C001\n1 T009\n3 ララ")) == ["copy-limit", "deck-size", "unknown-card"]
    assert "deck-size" in codes(check("10 A901\n1 Garuda Eagel"))


def test_other_games_cards(check):
    assert codes(check(TWENTY + "1 G901")) == ["wrong-game"]
    assert check(TWENTY, game="crushgear").verdict == "illegal"
    assert codes(check("Game: crushgear\n" + TWENTY, game="toloveru")) == ["wrong-game"]


@pytest.mark.parametrize(
    "line",
    [
        "ブースト2",
        "ターボ",
        "Turbo 2",
        "昼食の注文:1個",
        "2 Spare Tire",
        "モーター ×2",
        "1 C006",
    ],
)
def test_not_all_text_under_a_heading_is_a_card(check, line):
    report = check(REAL_GEAR + line)
    assert (report.verdict, [p.lines for p in report.problems if p.severity == "doubt"]) == ("review", [(9,)])


@pytest.mark.parametrize("line", ["甲×1 乙×1", "1 甲の舞 1 乙の舞", "アクション: 甲、乙"])
def test_two_uncatalogued_cards_on_a_line_are_both_counted(check, line):
    report = check(REAL_GEAR.replace("2 ブースト", line))
    assert (report.verdict, report.size, len(report.cards)) == ("legal", 11, 6)


def test_what_stands_as_the_gear(check):
    assert [check(f"Gear: {name}\n11 Blade").verdict for name in ("X", "未定", "甲、乙")] == [
        "legal",
        "review",
        "review",
    ]


@pytest.mark.parametrize("last", ["3,C006,,1,C007", "3,C006,予備"])
def test_other_cells_of_a_table_are_not_dropped(check, last):
    rows = "".join(f"{n},{card}\n" for n, card in ROWS if card != "C006")
    assert check(f"枚数,番号,備考,,\n{rows}{last}").verdict == "review"


def test_a_level_column_is_not_the_count(check):
    assert "copy-limit" not in codes(check("カード番号,レベル\nC001,3\nC001,3\nT009,"))


def test_lists_without_counts_or_with_trailing_ones(check):
    names = "\n".join("パーツ" + letter for letter in "あいうえおきくけこさし")
    assert check(f"{names}\nギア: 鎧輝".replace("パーツあ", "Deck\nパーツあ")).verdict == "legal"
    assert check(f"ギア: 鎧輝\n{names}").verdict == "review"  # the last name may be a signature
    assert check("【ギア】鎧輝\nセッティング:\nターボ 5\nニトロ 6").verdict == "legal"
    assert check("Gear: G-01 鎧輝\n5 S-02 ターボ\nNo.12 ニトロ x6").verdict == "legal"


def test_close_to_a_catalogued_name_is_in_doubt(check):
    report = check("[Gear]\nG901\n[Deck]\n5 A901\n4 A902\n2 Wedge Blad")
    assert (codes(report), report.problems[0].candidates[0].number) == (["unknown-card"], "S901")


def test_twelve_cards_and_no_gear(check):
    for heading in ("Deck", "Gear"):
        assert codes(check(f"Game: crushgear\n{heading}\n1 鎧輝\n6 ターボ\n5 ニトロ")) == ["ambiguous-gear"]
    assert codes(check("Game: crushgear\nDeck\n6 ターボ\n5 ニトロ")) == ["kind-count"]


def test_gear_is_also_a_slot(check):
    parts = "セッティング\nモーター\n5 ターボ\nギア\n1 高速歯車\nアクション\n5 ニトロ\n"
    assert check("ギアカード\n鎧輝\n" + parts).verdict == "legal"
    assert check("Gear: 鎧輝\nモーター: 10 ターボ\nギア: 高速歯車").verdict == "legal"
    assert codes(check("セッティング\n11 ターボ\nギア\n1 鎧輝")) == ["ambiguous-heading"]


def test_kind_comes_from_the_catalogue(check):
    assert check("[Actions]\n1 G901\n[Gear]\n11 A901").verdict == "legal"


def test_strict_doubts_each_uncatalogued_card(check):
    assert codes(check(TWENTY, strict=True)) == ["unknown-card"] * 8


ROWS = [(n, f"C0{number}") for n, number in ((3, 11), (3, 12), (3, 13), (3, 14), (3, 15), (1, 16), (3, "06"))]
ROWS.append((1, "T009"))


@pytest.mark.parametrize(
    "table",
    [
        "count,number\n" + "".join(f"{n},{card}\n" for n, card in ROWS),
        "私のデッキ\n\nカード名\tカード番号\t枚数\n"
        + "".join(f"名前\t{card}\t{n}枚\n" for n, card in ROWS)
        + "合計\t\t20",
        "sep=;\nNo.;Card number;Qty\n"
        + "".join(f'{at};"{c}";{n}.0\n;;\n' for at, (n, c) in enumerate(ROWS, 1)),
        xlsx([["題"], [], ["枚数", "カード番号"], *ROWS]),
        xlsx(ROWS),
    ],
    ids=range(5),
)
def test_tables(check, table):
    report = check(table)
    assert (report.verdict, report.hash) == ("legal", check(TWENTY).hash)


@pytest.mark.parametrize("header", ["枚数,番号\n", ""])
def test_blank_count_cell_is_in_doubt(check, header):
    rows = "".join(f"{'' if card == 'C006' else n},{card}\n" for n, card in ROWS)
    assert codes(check(header + rows)) == ["unread-line"]


def test_kind_column_is_a_heading(check):
    table = "種類,カード名,枚数\nセッティング,ターボ,6\nギア,鎧輝,1\nアクション,ニトロ 2,5\n"
    assert counts(check(table)) == {"鎧輝": 1, "ターボ": 6, "ニトロ 2": 5}


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "euc_jp"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(check, encoding, newline):
    assert counts(check(REAL_GEAR.replace("\n", newline).encode(encoding))) == counts(check(REAL_GEAR))


def test_windows_only_characters(check):
    assert check(f"使用者: 髙橋①\n{TWENTY}".encode("cp932")).fields["player"] == "髙橋①"
    western = check(f"Name: Zoé’s deck\n{SEVENTEEN}C006 ×3".encode("cp1252"))
    assert (western.verdict, western.fields["name"]) == ("legal", "Zoé’s deck")


def test_a_catalogued_number_that_looks_like_a_count():
    library = deckcheck.Library()
    deckcheck.add_game(b'id = "g"\nname = "G"\nkinds = ["card"]', db=library)
    deckcheck.import_cards(b"number,name\nX1,Apple\nX2,Pear\nX3,Loam", game="g", db=library)
    report = deckcheck.validate("2 X1\n1 X3 Loam\nPear X3", game="g", db=library)
    assert (report.verdict, counts(report)) == ("legal", {"X1": 2, "X2": 3, "X3": 1})


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp"])
@pytest.mark.parametrize(
    "text", ["# わたしのデッキです\n3 C905 ララ", "C018 3枚、C020 3枚", "Ｃ００３　３\nＣ００６　３"]
)
def test_a_list_of_few_different_characters_is_still_japanese(check, text, encoding):
    assert check(text.encode(encoding)).shown == check(text).shown
