"""The checker and the rules files, directly: a rule is reported only if no reading of a doubt keeps it."""

from fractions import Fraction

import pytest
from scenes import PRACTICE
from support import TWENTY

from deckcheck.legality import HouseRules, bundled_games, check
from deckcheck.legality.game_file import parse_game
from deckcheck.messages import Voice
from deckcheck.model import NO_LIMIT, Card, CopyRule, Counted, CountRule, Doubt, InputError, Series
from deckcheck.simulation.odds import Want, chances

TOLOVERU, CRUSHGEAR = (HouseRules(game) for game in bundled_games().values())
GEAR, ACTION = frozenset(["gear"]), frozenset(["action"])


def gear_deck(gears, actions):
    cards = [
        (Card("crushgear", "g", "", "G", "gear"), gears),
        (Card("crushgear", "a", "", "A", "action"), actions),
    ]
    return [Counted(card, count, (line,)) for line, (card, count) in enumerate(cards, 1) if count]


def numbered(**copies):
    return [
        Counted(TOLOVERU.game.numbered(number), n, (line,))
        for line, (number, n) in enumerate(copies.items(), 1)
    ]


@pytest.mark.parametrize(
    ("gears", "actions", "doubts", "expected"),
    [
        (1, 10, [Doubt(9, 0, 1)], []),
        (0, 11, [Doubt(9, 0, 1)], []),
        (0, 10, [Doubt(9, 0, 1)], ["deck-size"]),  # one line cannot be both the gear and the eleventh card
        (0, 10, [Doubt(9, 0, 2)], []),
        (0, 10, [Doubt(8, 1, 1, kinds=GEAR), Doubt(9, 0, 1)], []),
        (1, 10, [Doubt(9, 0, 1, kinds=GEAR)], ["deck-size"]),
        (0, 11, [Doubt(9, 0, 1, kinds=ACTION)], ["kind-count"]),
        (0, 11, [Doubt(9, 1, 1)], []),
        (0, 11, [Doubt(9, 2, 2)], ["deck-size"]),
        (1, 11, [Doubt(9, 1, 1, kinds=GEAR)], ["kind-count"]),
        (1, 12, [Doubt(9, -1, 0, kinds=ACTION)], []),
    ],
)
def test_size_and_kinds_under_every_reading(gears, actions, doubts, expected):
    assert [problem.code for problem in check(CRUSHGEAR, gear_deck(gears, actions), doubts)] == expected


@pytest.mark.parametrize(
    ("rules", "cards", "doubts", "said"),
    [
        (CRUSHGEAR, gear_deck(1, 10), [], "exactly 11: the gear card is not one of the 11, so add 1 card."),
        (CRUSHGEAR, gear_deck(1, 9), [], "has 9 cards and must have exactly 11: add 2 cards."),
        (CRUSHGEAR, gear_deck(1, 13), [], "exactly 11: remove 2 cards."),
        (CRUSHGEAR, gear_deck(1, 13), [Doubt(9, 0, 1)], "the deck has too many cards"),
        (CRUSHGEAR, gear_deck(3, 11), [], "gear cards is 3 and must be exactly 1: remove 2 cards."),
        (CRUSHGEAR, gear_deck(2, 11), [Doubt(9, 0, 1)], "there are too many gear cards"),
        (TOLOVERU, numbered(C001=40, T001=1), [], "20 to 40: the trouble card counts too, so remove 1 card."),
    ],
)
def test_the_advice_fits_the_fault(rules, cards, doubts, said):
    assert said in Voice().word(check(rules, cards, doubts)[0].phrase)


@pytest.mark.parametrize(("copies", "is_over"), [(4, False), (5, True)])
def test_a_name_of_two_cards_is_over_the_limit_only_if_both_cannot_hold_it(copies, is_over):
    options = tuple(each.card for each in numbered(C001=1, C002=1))
    doubt = Doubt(9, copies, copies, copies, "Lala", frozenset(["character"]), options)
    found = [each for each in check(TOLOVERU, numbered(C001=2), [doubt]) if each.code == "copy-limit"]
    assert [(each.lines, each.card, each.candidates) for each in found] == [
        ((1, 9), "Lala", options)
    ] * is_over


def test_a_doubt_is_banned_only_if_it_is_surely_a_banned_card():
    one, two = (each.card for each in numbered(C001=1, C002=1))
    rules = HouseRules(TOLOVERU.game, banned={one.id: one})

    def banned(least, *options):
        found = check(rules, [], [Doubt(9, least, 1, 1, "Lala", None, options)])
        return [(each.lines, each.card) for each in found if each.code == "banned"]

    assert (banned(1, one), banned(0, one), banned(1, one, two)) == ([((9,), "Lala")], [], [])


def test_a_house_maximum_binds(check):
    report = check(TWENTY + "1 C020", game="toloveru", rules="[size]\nmax = 20")
    assert (report.verdict, report.game.least, report.game.most) == ("illegal", 20, 20)


GAME = """id = "orchard"
name = "Orchard"
kinds = ["Tree", "Soil"]
hand = 2
face_down = 1
set_aside = ["Soil"]
size = { min = 4, except_kinds = ["Soil"] }
copies = [{ per = "name", max = 2, except_kinds = ["Soil"] }, { max = 1, promo = true }]
count = [{ kind = "Tree", min = 3 }]
numbers = { digits = 2, series = [{ prefix = "PT", also = ["TP"], kind = "Tree", promo = true }] }
famous = { Soil = ["Loam"] }
stats = { height = { min = 1, max = 9, kinds = ["Tree"] }, bark = { values = ["rough"] } }
"""


def test_every_key_of_a_games_file_is_read():
    game = parse_game(GAME)
    assert (game.least, game.most, game.hand, game.face_down) == (4, NO_LIMIT, 2, 1)
    assert (game.outside_size, game.set_aside, game.famous) == (("Soil",), ("Soil",), {"Soil": ("Loam",)})
    assert game.copies == (CopyRule("name", 2, ("Soil",), False), CopyRule("number", 1, (), True))
    assert game.counts == (CountRule("Tree", 3, NO_LIMIT),)
    assert game.series == (Series("PT", "Tree", ("TP",), True),) and game.numbered("tp1").number == "PT01"
    assert [stat.type for stat in game.stats.values()] == ["number", "choice"]


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ('"orchard"', '"Or chard"', "id"),
        ('"Orchard"', '" "', "name"),
        ("digits = 2", "digits = 10", "digits"),
        ('prefix = "PT"', 'prefix = "p1"', "prefix"),
        ("famous = { Soil", "famous = { Rock", "Rock"),
        ("height =", "number =", "number"),
    ],
)
def test_a_fault_in_a_games_file_names_its_key(old, new, key):
    with pytest.raises(InputError, match=key):
        parse_game(GAME.replace(old, new))


def test_odds_cover_the_turns_asked_for_and_stop_at_the_face_down_card():
    wanted, *others = list(PRACTICE.values())[:5]
    found = chances(parse_game(GAME), [wanted, *others], [[[Want("", 1, frozenset([wanted]))]]], 3)
    assert found == [Fraction(2, 5), Fraction(3, 5), Fraction(4, 5), Fraction(4, 5)]
