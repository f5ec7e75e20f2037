"""What is proposed for a message that the grammar refuses."""

import pytest

import deckcheck

NUMBERS = "C001 x3\nC002 x3\nC003 x3\nC004 x3\nC005 x3\nC006 x3\nC012 x3\nT009 x1\n"
NUMBERED = {"C001": 3, "C002": 3, "C003": 3, "C004": 3, "C005": 3, "C006": 3, "C012": 3, "T009": 1}
ROW = {"C001": 3, "C002": 3, "C003": 3, "T009": 1}


def check(text: str, game: str) -> deckcheck.Report:
    return deckcheck.validate(text.encode(), game=game, db=deckcheck.Library())


def cards(reading: deckcheck.Report | deckcheck.Proposal | None) -> dict[str, int]:
    assert reading
    return {each.card.ref: each.count for each in reading.cards}


def likeliest(text: str, game: str) -> dict[str, int]:
    """The grammar may learn to read one of these messages, and then its cards must be the same."""
    report = check(text, game)
    return cards(report.proposed if report.verdict == "review" else report)


@pytest.mark.parametrize(
    ("text", "deck"),
    [
        ("I'm on three each of C001, C002 and C003, with T009 as my trouble card.", ROW),
        ("C001、C002、C003は3枚で、とらぶるはT009です。", ROW),
        ("Threes: C001, C002, C003\nand T009 for trouble", ROW),
        ("C001~C003を各3枚、とらぶるはT009です。", ROW),
        ("All of these are 3-ofs:\nC001\nC002\nC003\nand a single T009", ROW),
        ("locked in for #SampleCup C001 x3 | C002 x3 | C003 x3 | T009 x1", ROW),
        ("# C001 x3\n# C002 x3\n# C003 x3\n# T009 x1", ROW),
        (NUMBERS + "C046 ×2（もしかしたらC047に変えるかも）", NUMBERED | {"C046": 2}),
        (NUMBERS + "I might add C047 later.", NUMBERED),
        (NUMBERS + "I'm not playing C047 this time.", NUMBERED),
        (NUMBERS + "\nSideboard: 2 C050, 2 C051\nSee you at 3!", NUMBERED),
        (NUMBERS + "\nSample Sam\nRoom C204", NUMBERED),
        (NUMBERS + "やっぱりC012は2枚にします", NUMBERED | {"C012": 2}),
        (NUMBERS + "C012を1枚抜いてC020を入れます", NUMBERED | {"C012": 2, "C020": 1}),
        (NUMBERS + "Oops, add 2 C020.", NUMBERED | {"C020": 2}),
        (NUMBERS + "C020 2→3", NUMBERED | {"C020": 3}),
    ],
)
def test_cards_by_number(text: str, deck: dict[str, int]) -> None:
    assert likeliest(text, "toloveru") == deck


@pytest.mark.parametrize(
    ("text", "deck"),
    [
        (
            "見本です。ギアはテストホーク、二枚刃 ×2、タイプ2モーター×4、見本返し×5でお願いします。",
            {"テストホーク": 1, "二枚刃": 2, "タイプ2モーター": 4, "見本返し": 5},
        ),
        (
            "My gear is Paper Crane, and I have 360 Spin x2, Hit and Run x4, Tin Wheel x5. Thanks, Sample Sam",
            {"Paper Crane": 1, "360 Spin": 2, "Hit and Run": 4, "Tin Wheel": 5},
        ),
        (
            "Gear: Paper Crane\nTin Wheel x5\nNudge x5\nSample Sam",
            {"Paper Crane": 1, "Tin Wheel": 5, "Nudge": 5},
        ),
        (
            "locked in for #SampleCup Gear: Paper Crane | Tin Wheel ×3 | Cork Motor ×4 | Nudge ×4",
            {"Paper Crane": 1, "Tin Wheel": 3, "Cork Motor": 4, "Nudge": 4},
        ),
        (
            "ギア：テストホーク\n紙ホイール、木モーター、見本返しを各4枚です。",
            {"テストホーク": 1, "紙ホイール": 4, "木モーター": 4, "見本返し": 4},
        ),
    ],
)
def test_cards_by_name(text: str, deck: dict[str, int]) -> None:
    assert likeliest(text, "crushgear") == deck


def test_a_swap_names_its_line() -> None:
    proposal = check(NUMBERS + "Actually, swap one C012 for C020.", "toloveru").proposed
    assert cards(proposal) == NUMBERED | {"C012": 2, "C020": 1}
    assert proposal and proposal.changed_by == {(7, "C012"): 9}


@pytest.mark.parametrize(
    ("later", "copies"), [("\nOh and C012 x1", [4, 1]), ("\nSorry, typo.\nC012 x2", [2, 5])]
)
def test_a_card_given_again_has_both_readings(later: str, copies: list[int]) -> None:
    assert [cards(each)["C012"] for each in check(NUMBERS + later, "toloveru").proposals] == copies


@pytest.mark.parametrize("choice", ["T009かT010で迷ってます", "Trouble is T009 or T010, not sure yet"])
def test_an_open_choice_has_no_proposal(choice: str) -> None:
    assert not check(NUMBERS.replace("T009 x1", choice), "toloveru").proposals
