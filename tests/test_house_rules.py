import pytest
from support import PRACTICE_SEVENTEEN, REAL_GEAR, SEVENTEEN, TWENTY, codes, counts

from deckcheck.model import InputError


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ('banned = ["c-6"]', ["banned"]),
        ('banned = ["Ｔ００９"]', ["banned"]),
        ('banned = ["PC006"]', []),
        ("[limits]\nc6 = 2", ["copy-limit"]),
        ("[limits]\nT009 = 0", ["copy-limit"]),
        ("[size]\nmin = 30", ["deck-size"]),
        ("[size]\nmin\u3000=\xa030", ["deck-size"]),
        ("strict = true", ["unknown-card"] * 8),
        ('sets = ["practice"]', ["unknown-card"] * 8),
    ],
)
def test_rules_bind_every_card_and_spelling(check, rules, expected):
    assert codes(check(TWENTY, rules=rules)) == expected


def test_a_limit_may_be_raised(check):
    assert check(TWENTY + "1 C006", rules="[limits]\nC006 = 4").verdict == "legal"


def test_pool(cli):
    cli("cards", "add", "--game", "toloveru", "--number", "C001", "--name", "見本", "--set", "core")
    deck, rules = cli.write("d", PRACTICE_SEVENTEEN + "3 C001"), cli.write("r", 'sets = ["Core"]')
    problems = cli("validate", deck, "--rules", rules, "--json").json["problems"]
    assert [each["code"] for each in problems if each["severity"] == "error"] == ["not-in-pool"] * 7


def test_crush_gear_bans_by_name(check):
    report = check(REAL_GEAR, bans=["ｶﾞﾙﾀﾞ ｲｰｸﾞﾙ"])
    assert codes(report) == ["banned", *["unconfirmed-card"] * 4]
    assert codes(check("1 Garuda Eagle\n11 A901", bans=["ガルダイーグル"])) == ["banned"]
    names = [each.card.name for each in report.cards]
    confirmed = f'banned = ["鎧輝"]\nconfirmed = {names}'
    assert check(REAL_GEAR, rules=confirmed).verdict == "legal"


def test_a_ban_that_may_have_missed_is_a_doubt(check):
    assert codes(check(SEVENTEEN + "3 C006 ペケ", bans=["ペケ"])) == ["unconfirmed-card"]
    assert codes(check("1 G901\n11 A901", bans=["Garuda Eagel"])) == ["unconfirmed-card"]


def test_aliases_and_rulings(check):
    assert counts(check(SEVENTEEN + "ララちゃん×3", rules='[aliases]\n"ララちゃん" = "C040"'))["C040"] == 3
    deck = f"Player: サンプル　１号\n{SEVENTEEN}3 ララ\n2 春菜\nよろしく"
    rules = '[rulings."サンプル1号"]\n"ララ" = "C023"\n"2 春菜" = ["C001", "C002"]\n"line 11" = "ignore"'
    report = check(deck, rules=rules)
    assert (report.verdict, report.ruled_lines) == ("legal", [9, 10, 11])
    assert counts(report).items() >= {"C023": 3, "C001": 1, "C002": 1}.items()
    assert check(deck.replace("１号", "２号"), rules=rules).verdict == "review"


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ('baned = ["C006"]\nstrict = "yes"', ['Did you mean "banned"', "strict: This must be true or false"]),
        ('banned = ["ララ"]', ["several cards"]),
        ('banned = ["Zastim"]', ["no known card"]),
        ("[size]\nminimum = 3", ["size.minimum"]),
        ("[size]\nmin = 50", ["size.min"]),
        ('sets = ["core"]', ['"core"']),
        ("[limits]\nC001 = -1", ["limits.C001"]),
        ("[limits]\nC001 = 1\nc1 = 2", ["twice"]),
        ('game = "crushgear"', ["--game"]),
    ],
)
def test_faults_in_the_rules_are_errors(check, rules, said):
    with pytest.raises(InputError) as caught:
        check(TWENTY, game="toloveru", rules=rules)
    assert [part for part in said if part not in str(caught.value)] == []


def test_output_names_the_rules(cli):
    rules = cli.write("r.toml", 'name = "冬の大会"\r\nbanned = ["C006"]'.encode("cp932"))
    call = ("validate", cli.write("d", TWENTY), "--rules", rules, "--ban", "t9")
    assert "冬の大会 (banned: C006, T009)" in cli(*call).out
    assert "冬の大会" in cli(*call, "--json").json["rules"]


def test_rulings_stamped_for_another_list_are_not_applied(check):
    deck = f"Player: Sample A\n{SEVENTEEN}3 ララ"
    rules = f'[rulings."Sample A"]\n_list = "{check(deck).stamp}"\n"ララ" = "C023"'
    assert check(deck.replace("\n", "\r\n") + "\n\n", rules=rules).verdict == "legal"
    changed = check(deck.replace("C011", "C010"), rules=rules)
    assert (changed.verdict, changed.ruled_lines) == ("review", [])
