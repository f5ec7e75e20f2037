import pytest
from scenes import FILLER, SCRAP, Crush, Love, action, character, gear, setting, trouble

from deckcheck.engine import PASS
from deckcheck.games.crushgear.board import TYPE_MOVES, pose_of

WALL = character("Wall", 0, 1000)
SMALL, BIG = character("Small", 500), character("Big", 1100)


@pytest.mark.parametrize(
    "scene",
    [
        lambda: Love([BIG, SMALL], [WALL], life=(9, 600)),
        lambda: Love([character("Even", 1000), SMALL], [WALL], life=(9, 500)),
        lambda: Love([character("Doki", 2000, doki2=300)], [character("Prize", 3000, 1900)], life=(9, 300)),
        lambda: Love(
            [character("X", effect="cost discard 1; damage 100")], [WALL], hand=[SMALL], life=(9, 100)
        ),
        lambda: Love(
            [SMALL],
            [WALL],
            hand=[character("X", 0, 0, effect="cost life 2900; destroy 1 enemy"), BIG],
            life=(3000, 500),
        ),
        lambda: Love(
            [character("X", 0, effect="summon 1 from deck")],
            deck=[character("Fat", 100, 9000), BIG],
            life=(9, 1100),
        ),
        lambda: Love(
            [character(n, 0, effect="cost life 1000; atk +100 self") for n in "XY"], life=(3000, 200)
        ),
        lambda: Love(card=[trouble("cost life 2999; win")]),
    ],
)
def test_takes_a_toloveru_win(scene):
    assert scene().bot_plays_the_turn().game.outcome.winner == 0


def test_tributes_only_for_gain():
    for atk, field in ((400, ["Big"]), (2000, ["Two"])):
        assert Love([BIG], hand=[character("Two", atk, level=2)]).bot_plays_the_turn().names("field") == field


def test_makes_no_needless_suicide_attack():
    assert Love([SMALL], [WALL]).battle().bot() == PASS


def test_uses_good_effects_and_leaves_bad_ones():
    field = [character("Good", 0, effect="damage 200"), character("Bad", 0, effect="damage 200 me")]
    assert Love(field, [WALL]).bot_plays_the_turn().game.life == [3000, 2800]
    assert Love(deck=[FILLER], card=[trouble("draw 2")]).bot() == PASS


def test_answers_a_fatal_attack():
    scene = Love([BIG], foe_card=[trouble("negate", "opponent-battle")], life=(3000, 100)).attack("Big")
    assert scene.bot_plays_the_turn().game.outcome is None


@pytest.mark.parametrize(
    "more",
    [
        {"mine": gear("dash", 5)},
        {"mine": gear("dash", 3), "hand": [action("power +2", "attack")]},
        {"mine": gear("neutral", 5), "hand": [setting("Dash", type="dash")]},
        {"mine": gear("neutral", 5), "hand": [action("move forward forward", "move")]},
        {"hand": [action("move rotate; damage 3", "move")]},
    ],
)
def test_takes_a_crush_gear_win(more):
    assert Crush("b1N", "b3S", **more).bot_plays_the_turn().game.outcome.winner == 0


def test_never_strands_its_gear_by_choice():
    checked = 0
    for kind, name in enumerate(("neutral", "spin", "dash")):
        for start in (f"{column}{row}{facing}" for column in "abc" for row in "123" for facing in "NESW"):
            scene = Crush(start, "b2N" if start[:2] != "b2" else "a1S", gear(name, 1, 1), gear(fp=1))
            if any(TYPE_MOVES[kind][pose_of(each)] for each in TYPE_MOVES[kind][scene.game.pose[0]]):
                checked += 1
                assert (
                    TYPE_MOVES[kind][scene.bot_plays_the_turn().game.pose[0]]
                    or scene.game.outcome.winner == 0
                )
    assert checked > 80


def test_never_spends_its_last_card():
    for card in (setting("Blade", fp=9), action("power +9", "attack")):
        assert Crush("b1N", "b3S", gear("dash"), hand=[card], deck=()).bot_plays_the_turn().names("hand") == [
            card.name
        ]
    assert (
        Crush("b1N", "b3S", gear("dash"), hand=[setting("Blade", fp=9), SCRAP], deck=())
        .bot_plays_the_turn()
        .game.outcome
    )
