"""Tidy lists with one twist, which must not get a verdict, and plain ones that must."""

import pytest
from support import SEVENTEEN, TWENTY, counts

GEAR = "ギア：ガルダイーグル\n"
NINE = GEAR + "パワーモーター×3\nスパイクタイヤ×3\nダッシュ×3\n"
ELEVEN = NINE + "カウンター×2\n"
TEN_NAMES = (
    "パワーモーター\nスパイクタイヤ\nダッシュ\nカウンター\nガード\nスピン\nチャージ\nブースト\n突進\n回避\n"
)
ROWS = "".join(f"{line[2:]},{line[0]},{{more}}\n" for line in TWENTY.splitlines())


@pytest.mark.parametrize(
    "after",
    [
        "Alt: T010 x1", "Want: C008 x3", "求 C008 3枚", "Buy 3 C008", "C008 x3 (弟用)", "C008 x3 購入予定",
        "MVP: C011 x3", "うち C011 1枚 キラ", "ごめん C016 3枚", "C016は3枚", "*C016 x3", "C016 x3*", "C016 x3 sorry",
        "-C016 x1", "- C016 x1",
        "\n## Wishlist\n3 C008", "# 予備案\n3 C008", "# 3枚\nC008", "C008 // 3枚", "~T010 x1~", "（C008 1枚）",
        "C008 Lala Part 2", "\nC101 東ホール\nC102 西ホール",
        "※C016は部室のを借りる予定です", "(C016 借り物)", "C016 部室のもの\n1 C017",
        "C008 三", "C008 3人", "C008 ●●●", "C008 Lala #4", "\nC204", "\nあとモモも", "PS: Momo too", "[Message clipped]",
        "\nすみません、今のは古いリストでした", "一番下は消してください", "The rest tomorrow",
    ],
)  # fmt: skip
def test_a_line_under_a_list_that_may_be_no_card_of_it(check, after):
    assert check(TWENTY + after).verdict == "review"


@pytest.mark.parametrize(
    "text",
    [
        "対戦相手のデッキ\n" + TWENTY,
        "".join(f"☑ {line}\n" for line in TWENTY.splitlines()) + "☐ 1 T010",
        "番号,所持数,使用数\n" + ROWS.format(more=1) + "C020,4",
        "Card,Qty,Use\n" + ROWS.format(more="TRUE") + "T010,1,FALSE",
        "Card,Qty,Player\n" + ROWS.format(more="Sample A") + "C020,3,Sample B",
        GEAR + "■攻撃系 6枚\nダッシュ×3\nスピン×3\n■防御系 5枚\nガード×5",
        GEAR + "6 Attacks\n3 Dash\n3 Spin\n5 Defenses\n5 Guard",
        GEAR + "■攻撃\n" + TEN_NAMES + "■防御\nガード",
        GEAR + "No.1 パワーモーター×6\nNo.2 ダッシュ×5",
        GEAR + "1 ダッシュ\n2 ガード\n3 スピン\n4 回避",
        GEAR + "".join(f"- {name}\n" for name in TEN_NAMES.split()) + "\n-Sample",
        GEAR + "Power Motor: 3\nDash: 6\nGuard: 2\n\nGuests: 1",
        "Week 3\n\n" + GEAR + "Power Motor 3\nDash 6\nGuard 2",
        "".join(f"{line[2:]} {line[0]}人\n" for line in TWENTY.splitlines()),
        ELEVEN + "\nドリンク×1",
        ELEVEN + "12 Oak Road",
        ELEVEN + "\nガードも",
        *(
            ELEVEN.replace("ガルダイーグル", gear)
            for gear in ("未記入", "Pending", "Dino X2", "鎧輝か轟月", "鎧輝使用")
        ),
        *(
            NINE + last
            for last in ("他2枚", "自由枠×2", "ガードLv2\nスピンLv1", "カウンター最大2枚", "スピンかガード×2")
        ),
    ],
    ids=lambda text: "",
)
def test_a_list_that_a_careful_judge_would_look_at_twice(check, text):
    assert check(text, game="crushgear" if "ギア" in text else "toloveru").verdict == "review"


@pytest.mark.parametrize(
    "name",
    ["バーニング・スラッシュ", "致命打", "時計", "バッテリーパック", "最後の一撃", "Hi-Speed Motor", "Ring Out",
     "Battery Pack", "Iron Will", "Finish Line", "One Shot", "Total Defense"],
)  # fmt: skip
def test_a_counted_name_may_hold_a_common_word(check, name):
    report = check(f"{NINE}{name}×2", game="crushgear")
    assert (report.verdict, counts(report).get(name)) == ("legal", 2)


@pytest.mark.parametrize(
    "line",
    ["C006 沙姫様 ×3", "3 C006 Haruna at the Beach", "C006 3枚、", "C006、3枚", "C006 3個", "C006 qty 3", "C006 ×3 (SR)",
     "(1) C006 x3", "1: C006 x3", "C006【3枚】", "◦ C006 x3", "C006 ララ パワー 4 ×3"],
)  # fmt: skip
def test_further_plain_forms(check, line):
    assert check(SEVENTEEN + line).hash == check(TWENTY).hash
