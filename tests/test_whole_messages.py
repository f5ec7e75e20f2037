"""Messages as players send them: what must be read, and what must be a doubt."""

import random
import sys

import pytest
from support import PLAIN_NAMES, REAL_GEAR, ROOT, SEVENTEEN, TWENTY, codes, counts

import deckcheck

sys.path.append(str(ROOT / "benchmarks"))
import verdicts as benchmark

PLAYSETS = ["C011", "C012", "C013", "C014", "C015", "C006"]
REST = "C016 ×1\nT009 ×1\n"


@pytest.mark.parametrize(
    "text",
    [
        f"お世話になっております。\n{TWENTY}よろしくお願いします！\n090-0000-0000",
        f"「第3回サンプル杯 提出分」\n\n{TWENTY}[スタンプ]",
        "".join(f"21:04\tサンプル\t{line}\n" for line in TWENTY.splitlines()),
        "Sample — Today at 8:42 PM\n" + "".join(f"> {line}\n" for line in TWENTY.splitlines()),
        "[b]My deck[/b]\n[list]\n" + "".join(f"[*]{line}\n" for line in TWENTY.splitlines()) + "[/list]",
        "【3枚】\n" + "\n".join(PLAYSETS) + "\n【1枚】\nC016\nT009",
        "【3枚】" + " ".join(PLAYSETS) + "\n" + REST,
        "3枚ずつ：" + ", ".join(PLAYSETS) + "\n" + REST,
        "C011〜C015 各3枚\nC006 ×3\n" + REST,
        "".join(f"{card}\n3枚\n" for card in PLAYSETS) + "C016\n1枚\nT009\n1枚",
        "".join(f"{card} ララ……3\n" for card in PLAYSETS) + REST,
        "".join(f"{card}-3枚\n" for card in PLAYSETS) + REST,
        "| Qty | Card | Rarity |\n|---|---|---|\n"
        + "".join(f"| {line[0]} | {line[2:]} | R |\n" for line in TWENTY.splitlines()),
        TWENTY.replace("1 T009", "とらぶる: 009"),
        SEVENTEEN.replace("1 T009\n", "3 C006\n-キャラ(19)-\n\n1 T009\n-とらぶる(1)-"),
    ],
    ids=range(15),
)
def test_a_list_in_a_message_is_read(check, text):
    report = check(text, game="toloveru")
    assert (report.verdict, report.hash) == ("legal", check(TWENTY).hash)


@pytest.mark.parametrize(
    "text",
    [
        REAL_GEAR + "よろしくお願いします",
        REAL_GEAR + "Thanks!\n— Sample Sam",
        "Gear: ガルダイーグル\n超電磁モーター3\nワイドタイヤ3\n必殺の突撃3\nブースト2",
        "ギア ガルダイーグル\nセッティング 超電磁モーター3、ワイドタイヤ3\nアクション 必殺の突撃3、ブースト2",
    ],
    ids=range(4),
)
def test_a_crush_gear_list_needs_no_catalogue(check, text):
    report = check(text, game="crushgear")
    assert (report.verdict, report.hash) == ("legal", check(REAL_GEAR).hash)


@pytest.mark.parametrize(
    "text",
    [
        "Three-ofs: " + ", ".join(PLAYSETS) + "\n" + REST,
        "、".join(PLAYSETS) + "は3積み\n" + REST,
        "".join(f"カード番号：{card}\n枚数：3\n" for card in PLAYSETS) + REST,
        "今回は" + "、".join(f"{card}×3" for card in PLAYSETS) + "、C016×1で、とらぶるはT009です。",
        "Hope that you are well. My list for the 18th is 3 C011, 3 C012, 3\n"
        "C013, 3 C014, 3 C015, 3 C006 and 1 C016, with T009 as my trouble card.",
        "".join(f"カード名{n}\n{card}\n枚数\n3\n" for n, card in enumerate(PLAYSETS, 1)) + REST,
        "番号\t" + "\t".join(PLAYSETS) + "\tC016\tT009\n枚数" + "\t3" * 6 + "\t1\t1",
        f"{TWENTY}キャラ19＋とらぶる1。スリーブは2重です。",
        f"{TWENTY}C006が好きです",
        f"{TWENTY}初手にC011があればキープ。中盤はC012で時間を稼ぎます。",
    ],
    ids=range(10),
)
def test_cards_or_counts_in_other_words_get_no_verdict(check, text):
    assert check(text, game="toloveru").verdict == "review"


@pytest.mark.parametrize(
    "text",
    [
        "ギアはガルダイーグルで、超電磁モーター×3、ワイドタイヤ×3、必殺の突撃×3、ブースト×2です。",
        "G ガルダイーグル\nS 超電磁モーター x3\nS ワイドタイヤ x3\nA 必殺の突撃 x3\nA ブースト x2",
        REAL_GEAR.replace("[Gear]\nガルダイーグル", "《ガルダイーグル》←ギアカード") + "計11枚＋ギア1枚",
        REAL_GEAR.replace("3 ワイドタイヤ", "3 ワイドタイヤ\n　→安定感重視"),
        REAL_GEAR + "\nBad matchup is Shooting Phantom, but few people here play it.",
        "サンプル／ガルダイーグル／超電磁モーター×3・ワイドタイヤ×3／必殺の突撃×3・ブースト×2",
        "21:10 ギアはガルダイーグル\n21:11 超電磁モーター3、ワイドタイヤ3、必殺の突撃3、ブースト2",
    ],
    ids=range(7),
)
def test_names_in_other_words_get_no_verdict(check, text):
    assert check(text, game="crushgear").verdict == "review"


@pytest.mark.parametrize(
    "name",
    [
        "二枚刃",
        "タイプ2モーター",
        "パーツはがし",
        "起き上がり",
        "投げっぱなし",
        "Rise Again",
        "Pack Hunt",
        "All-Round Wheel",
    ],
)
def test_a_name_is_never_cut(check, name):
    report = check(REAL_GEAR.replace("2 ブースト", f"{name} ×2"))
    assert report.verdict == "review" or counts(report)[name] == 2


@pytest.mark.parametrize(
    ("after", "code"),
    [
        ("やっぱりC012を1枚C020に変更", "change-of-mind"),
        ("※C013は抜いてC040にします", "change-of-mind"),
        ("OUT C011 1\nIN C034 1", "unread-line"),
        ("actually make that 2", "change-of-mind"),
        ("no C011 this time", "unread-line"),
        ("C040 なし", "unread-line"),
        ("T009 -> T002", "change-of-mind"),
        ("Ignore this list, I'll send another", "change-of-mind"),
        ("just pulled the foil of that one\nadd it pls, not taking anything out", "unread-line"),
        ("hmm. take one off the 11 and put it on the 16", "unread-line"),
        ("Might be 2, the deck is at home", "undecided"),
        ("C006を2枚に", "unread-line"),
        ("C016はそのままで、C006を1枚に", "unread-line"),
        ("とらぶるはT009かT010で迷ってます", "undecided"),
        ("\nC011 2枚", "two-lists"),
        ("\n" + "".join(f"> {line}\n" for line in TWENTY.replace("C006", "C007").splitlines()), "two-lists"),
        ("\nとらぶるカード: T010", "disagreement"),
    ],
    ids=range(17),
)
def test_second_thoughts_are_a_doubt(check, after, code):
    report = check(TWENTY + after)
    assert (report.verdict, code in codes(report), report.hash) == ("review", True, None)


@pytest.mark.parametrize(
    "text",
    [
        SEVENTEEN + "C006 枚",
        SEVENTEEN + "C006",
        TWENTY + "パックで当たったのでこれも1枚追加してください",
        TWENTY + "追伸 C011の片割れが洗濯されました。",
        REAL_GEAR + "The motor belongs to my flatmate.",
        "Raging Bull | Bull Horn*3 | Grip Wheels*2 | Gore*3 | Hold Ground*2 | lets gooo",
        "Gear: Gaiki\nDrill, Drill, Drill, Ram, Ram, Ram, Spin, Spin, Spin, Dodge\nSample Sam",
        "".join(f"{mark}: T00{n}, 3 each {' '.join(PLAYSETS)} C02{n}\n" for n, mark in enumerate("AB", 1)),
    ],
    ids=range(8),
)
def test_what_may_change_the_verdict_is_a_doubt(check, text):
    assert check(text).verdict == "review"


def test_digits_that_start_a_name_are_no_count(check):
    report = check(REAL_GEAR.replace("2 ブースト", "2x 4WD Chassis"))
    assert (report.verdict, counts(report)["4WD Chassis"]) == ("legal", 2)


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("toloveru", "[写真]\nとらぶるはT009です"),
        ("crushgear", "[写真]\nデッキこれです！11枚＋ギア"),
        ("crushgear", "https://example.com/deck"),
    ],
)
def test_a_picture_or_link_is_no_list(game, text):
    assert deckcheck.validate(text, game=game).verdict == "unreadable"


def test_counts_given_twice_after_a_label_get_an_answer(check):
    assert check(REAL_GEAR + "Action cards: two (2) Stomp; two (2) Headbutt.", game="crushgear").rules


def test_practice_cards_stay_out_of_a_real_list(cli):
    deck = cli.write("d.txt", SEVENTEEN + "ララ 3")
    for options in ([], ["--ban", "ペケ"], ["--json"]):
        out = cli("validate", deck, *options).out
        assert "unknown-card" in out or "ララ" in out
        assert "C9" not in out and "practice" not in out
    refused = cli("validate", deck, "--ban", "ララ")
    assert refused.status == 2 and "C9" not in refused.err


def test_real_names_in_a_sentence_are_not_taken_for_practice_cards(check):
    text = "So the gear is Raging Bull and then it's three Spike Wheels one Power Motor seven Body Slam okay"
    report = check(text, game="crushgear").likeliest
    assert (report.verdict, report.practice) == ("legal", False)


def test_a_name_keeps_a_first_letter_that_could_be_a_particle(check):
    report = check("ギア: 鎧輝\nアクション: ダッシュ×5、ブロック×5、とどめの一撃", game="crushgear")
    assert counts(report.likeliest)["とどめの一撃"] == 1


def test_a_card_that_a_sentence_names_without_a_count_is_not_lost(check):
    text = "Gear: Gaiki. I have five Horn Blade, three Grip Wheels, two Rush and a card called Last Stand."
    assert check(text, game="crushgear").verdict == "review"


@pytest.mark.parametrize("title", ["Deck tech: Storm Griffin", "Deck tech: Griffin (my gear since 2003)"])
def test_a_title_may_name_the_gear_card(check, title):
    text = f"{title}\n\nGale Cutter x3\nRev Motor x3\nTailwind x3\nRing Out x2"
    assert check(text, game="crushgear").verdict == "review"


def test_names_alone_make_no_practice_list_in_a_real_event(cli):
    cards = deckcheck.validate(deckcheck.sample("crushgear-spin").text, db=deckcheck.Library()).cards
    names = f"Gear: {cards[0].card.name}\n" + "".join(
        f"{each.card.name} x{each.count}\n" for each in cards[1:]
    )

    def sets(*lists):
        rows = "".join(f'Sample {at},"{text}"\n' for at, text in enumerate(lists))
        first = cli("event", cli.write("f.csv", "Name,Deck\n" + rows), "--json").json["entries"][0]
        return first["verdict"], {card["set"] for card in first["cards"]}

    assert sets(names, names) == ("legal", {"practice"})
    assert sets(names, REAL_GEAR) == ("legal", {None})


def test_no_count_is_stated_while_a_line_is_in_doubt(cli):
    out = cli("--lang", "ja", "validate", cli.write("d.txt", "3 C011\n3 C012\n3 C013\nララ 3枚")).out
    assert "デッキの枚数が足りません" in out and "暫定12枚" in out and "入れてください" not in out
    out = cli("--lang", "ja", "validate", cli.write("d.txt", TWENTY.replace("T009", "C020"))).out
    assert "とらぶるカードの記載がありません" in out and "照合コード" in out


@pytest.mark.parametrize(
    "batch", sorted((ROOT / "benchmarks" / "messages").glob("*.jsonl")), ids=lambda path: path.stem
)
def test_no_kept_message_gets_a_wrong_verdict(batch):
    results = benchmark.results_of(batch)
    assert [each.case["id"] for each in results if each.is_wrong] == []
    plain = [each for each in results if each.case["plain"]]
    assert sum(each.is_decided or each.is_well_proposed for each in plain) > 0.7 * len(plain)


PARTS = [*PLAIN_NAMES, "Counter"]
LINE_FORMS = [
    "{n} {c}",
    "{n}x {c}",
    "{c} ×{n}",
    "・{c}　{n}枚",
    "- {c} x{n}",
    "{c} ({n})",
    "{c} …… {n}",
    "{c}\n{n}枚",
    "| {c} | {n} |",
]
OPENINGS = [
    "",
    "こんにちは、サンプルです。\n",
    "Hi all, here is my list.\n\n",
    "件名：デッキ提出\nお名前：サンプル\n",
    "Sample — Today at 8:42 PM\n",
]
CLOSINGS = [
    "",
    "よろしくお願いします！",
    "\nThanks!\nSample",
    "\n-- \nSample Sam\n090-0000-0000",
    "\n以上です。\n[スタンプ]",
]
MARGINS = ["", "", "> ", "21:04\tサンプル\t", "[21:04] Sample: "]
SECOND_THOUGHTS = [
    "やっぱり{c}を1枚減らします", "※{c}は抜きます", "{c} なし", "{c}は入れるか迷ってます", "すみません、{c}は使いません",
    "no {c} this time", "actually, drop one {c}", "OUT {c} 1",
    "{c}→別のカード", "{c}を4枚に", "Sorry, please remove {c}", "not sure about {c} yet",
]  # fmt: skip


def random_deck(rng):
    """The game, its special card's line, the other cards, and all the counts."""
    if rng.random() < 0.5:
        cards = {f"C{n:03}": rng.choice([2, 3, 3]) for n in rng.sample(range(1, 61), 10)}
        return "toloveru", rng.choice(["とらぶるカード：T009", "Trouble: T009"]), cards, {**cards, "T009": 1}
    cards = dict(zip(rng.sample(PARTS, 5), rng.sample([3, 3, 2, 2, 1], 5), strict=True))
    return "crushgear", rng.choice(["ギアカード：雷神丸", "Gear: 雷神丸"]), cards, {**cards, "雷神丸": 1}


def message(rng, special, cards, after=""):
    form, margin = rng.choice(LINE_FORMS), rng.choice(MARGINS)
    lines = "\n".join([special, *(form.format(c=card, n=n) for card, n in cards.items())]).splitlines()
    body = "".join(f"{margin}{line}\n" for line in lines)
    return rng.choice(OPENINGS) + body + (f"{after}\n" if after else "") + rng.choice(CLOSINGS)


@pytest.mark.parametrize("seed", range(4))
def test_a_deck_reads_back_from_any_layout_and_envelope(check, seed):
    rng = random.Random(seed)
    for _ in range(60):
        game, special, cards, deck = random_deck(rng)
        text = message(rng, special, cards)
        report = check(text, game=game)
        assert (report.verdict, counts(report)) == ("legal", deck), text


@pytest.mark.parametrize("seed", range(4))
def test_a_correction_is_never_anything_but_a_doubt(check, seed):
    rng = random.Random(seed)
    for _ in range(60):
        game, special, cards, _ = random_deck(rng)
        text = message(rng, special, cards, rng.choice(SECOND_THOUGHTS).format(c=rng.choice(list(cards))))
        assert check(text, game=game).verdict == "review", text
