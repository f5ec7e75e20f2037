from collections import Counter

from hypothesis import assume, given
from hypothesis import strategies as st
from support import codes, counts

from deckcheck.decklist import Judge, ListText
from deckcheck.decklist.lines import Role
from deckcheck.decklist.writing.rewriting import rewrite
from deckcheck.messages import Voice
from deckcheck.model import InputError
from deckcheck.text import tidy

PIECES = [
    "C006", "T009", "PC1", "C901", "G901", "A901", "ペケ", "ララ", "ターボ", "Gear", "Deck", "Sideboard", "ギア",
    "セッティング",
    "モーター", "Total", "Name", "3", "1", "20", "x", "×", "枚", ":", ",", "\t", " ", " ", "-", ".", "(", ")", "【", "】",
    "#", "※", "②", "Lv2", "\x1b", "、", '"',
]  # fmt: skip
messy_line = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)
any_line = messy_line | st.text(
    st.characters(codec="utf-8", exclude_categories=["Cc", "Zl", "Zp"]), max_size=12
)
games = st.sampled_from(["toloveru", "crushgear"])
NUMBERS = [f"C{n:03}" for n in range(1, 15)] + ["C901", "C946", "PC001", "PC901", "T009", "T901", "PT001"]
decks = st.dictionaries(st.sampled_from(NUMBERS), st.sampled_from([1, 1, 2, 3, 3, 3, 4]), min_size=1)
FORMS = ["{n} {c}", "{n}x {c}", "{c}×{n}", "{c}　{n}枚", "・{c} x{n}", "{n},{c},label", "{n} {c} # note"]


@given(st.lists(any_line, max_size=12), games)
def test_no_line_is_dropped(check, lines, game):
    report = check("\n".join(["1 C901", "1 G901", *lines]), game=game)
    if report.verdict == "unreadable":
        assert report.problems[0].code == "count-limit"
        return
    reported = {n for problem in report.problems for n in problem.lines}
    counted = {n for each in report.cards for n in each.lines}
    read = {line.number: line for line in report.lines}
    for number, text in enumerate(lines, 3):
        if number not in read:
            assert not any(char.isalnum() and char != "ー" for char in tidy(text))
        elif read[number].role is Role.CARD and number not in reported | counted:
            assert [item.mention.copies for item in read[number].items] == [0]


@given(st.binary(max_size=200))
def test_any_bytes_get_an_answer(check, data):
    try:
        problems = check(data).problems
        phrases = [problem.phrase for problem in problems]
    except InputError as error:
        phrases = error.phrases
    assert phrases and all(Voice("ja").word(phrase) for phrase in phrases)


@given(decks, st.randoms(use_true_random=False))
def test_order_and_spelling_change_nothing(check, deck, random):
    assume(sum(deck.values()) < 38)  # or it may be two lists in a row
    lines = []
    for number, count in deck.items():
        first = random.randint(0, count)
        for part in (first, count - first):
            spelt = random.choice(
                [number, number.lower(), number.replace("00", "-"), number.replace("PC", "CP")]
            )
            wide = "".join(chr(ord(char) + 0xFEE0) for char in spelt)
            lines.append(random.choice(FORMS).format(n=part, c=random.choice([spelt, wide])))
    random.shuffle(lines)
    plain = check("\n".join(f"{count} {number}" for number, count in deck.items()))
    messy = check("\n".join(lines))
    assert (messy.verdict, messy.hash, codes(messy), counts(messy)) == (
        plain.verdict,
        plain.hash,
        codes(plain),
        deck,
    )


@given(decks)
def test_toloveru_checker_agrees_with_a_naive_one(check, deck):
    assume(list(deck.values()) != [1, 2, 3, 4])  # these may number the lines
    expected = ["deck-size"] * (not 20 <= sum(deck.values()) <= 40)
    expected += ["kind-count"] * (sum(n for number, n in deck.items() if "T" in number) != 1)
    for number, n in deck.items():
        expected += ["promo-limit"] * (n > 1) if number[0] == "P" else ["copy-limit"] * (n > 3)
    assert codes(check("\n".join(f"{n} {number}" for number, n in deck.items()))) == sorted(expected)


@given(st.lists(st.sampled_from(["G901", "S901", "S902", "A901", "A902", "A903"]), min_size=9, max_size=14))
def test_crushgear_checker_agrees_with_a_naive_one(check, cards):
    gears = cards.count("G901")
    expected = ["deck-size"] * (len(cards) - gears != 11) + ["kind-count"] * (gears != 1)
    assert codes(check("\n".join(cards))) == expected


@given(
    st.lists(messy_line | st.sampled_from(["2 C001", "3 ターボ", "[Actions]", "1 A901 # why"]), max_size=10),
    games,
)
def test_fmt_reads_back_and_keeps_comments(catalogue, lines, game):
    judge = Judge(catalogue, game=game)
    report = judge.check(ListText.of("\n".join([*lines, "1 C901", "1 G901"])))
    if report.rules:
        text, _ = rewrite(report, judge, Voice())
        again = judge.check(ListText.of(text))
        assert (again.verdict, again.hash, counts(again)) == (report.verdict, report.hash, counts(report))
        comments = Counter(
            tidy(line.shape.comment).strip("# ")
            for line in report.lines
            if line.shape.text or line.role is not Role.HEADING
        )
        assert all(tidy(text).count(comment) >= n for comment, n in comments.items() if comment)
