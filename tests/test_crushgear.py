"""The rules of Crush Gear and our rulings, a scenario each."""

import pytest
from scenes import PRACTICE, SCRAP, Crush, action, ending_name, gear, positions, setting

from deckcheck.deal import Deck, streams
from deckcheck.engine import Outcome
from deckcheck.games import rulebook
from deckcheck.games.crushgear.board import TYPE_MOVES, TYPES
from deckcheck.games.crushgear.rules import DRIVE, DRIVE_OUT, EQUIP, PLAY
from deckcheck.simulation.runs import Pairing, Runner

PLATES = [setting(f"Plate{n}") for n in range(4)]


def head_on(fp=2, **more):
    """A dash gear on b1 that is about to hit the front of a gear of FP 2 on b3."""
    return Crush("b1N", "b3S", gear("dash", fp), **more)


def test_set_up():
    deck = Deck("crushgear", (SCRAP,) * 11, (gear(),))
    game = rulebook("crushgear").setup(deck, deck).start(streams(1, 0), 1)
    for seat, facings in ((1, ["c1N", "c1W"]), (0, ["a3S", "a3E"])):
        assert (game.to_move, [ending_name(each[1]) for each in game.actions()]) == (seat, facings)
        game.apply(game.actions()[0])
    assert [(len(game.hand[seat]), len(game.deck[seat]), game.life(seat)) for seat in (1, 0)] == [
        (4, 6, 2),
        (3, 7, 2),
    ]


@pytest.mark.parametrize(
    ("start", "neutral", "dash", "spin"),
    [
        ("c1N", "a1W b2W", "a1W b2W c3N", "a1W b2N b2N~W b2W~N c1E"),
        ("c1E", "c3N", "c3N", "b2N~W c1S c3N"),
        ("b2N", "a3W c3E", "a3W c3E", "a1W~S a3N a3N~W a3W~N b2E b2W c1E~S c3N c3N~E c3E~N"),
        ("b1S", "", "", "a2W~N b1E b1W c2E~N"),
    ],
)
def test_type_moves(start, neutral, dash, spin):
    for name, expected in (("neutral", neutral), ("dash", dash), ("spin", spin)):
        assert Crush(start, mine=gear(name)).endings() == sorted(expected.split())


def test_move_counts():
    counts = {name: sum(map(len, moves)) for name, moves in zip(TYPES, TYPE_MOVES, strict=True)}
    assert counts == {"neutral": 56, "dash": 68, "spin": 200}


def test_driving_out_is_offered_only_when_no_type_move_stays():
    assert Crush().offered(DRIVE_OUT) == []
    scene = Crush("b1S", hand=[action("move forward back", "move"), action("move back", "move")])
    assert scene.offered_cards(PLAY) == ["move back"]
    assert scene.do(DRIVE_OUT, 0, 0).game.outcome == Outcome(1, "drove-out")


def test_an_empty_deck_skips_the_draw():
    scene = Crush(foe_deck=()).drive("b2W")
    assert (scene.game.outcome, len(scene.game.hand[1])) == (None, 1)
    assert len(Crush().drive("b2W").game.hand[1]) == 2


def test_exactly_one_of_setting_card_or_plain_move():
    hand = [*PLATES[:2], action("move forward", "move"), action("power +1", "attack")]
    scene = Crush(hand=hand)
    assert scene.offered_cards(PLAY) == ["move forward"]
    assert {each[0] for each in scene.equip("Plate0").game.actions()} == {DRIVE}
    scene = Crush(hand=hand).play("move forward")
    assert (scene.poses[0], scene.game.player) == ("c2N", 1)


def test_passing_through_is_no_attack_and_gears_share_a_cell():
    assert Crush("b1N", "b2S", gear("dash")).drive("b3N").lives == (2, 2)
    assert head_on().drive("b3N").poses == ("b3N", "b3S")


def test_a_setting_works_before_the_move():
    assert "c3N" in Crush(hand=[setting("Dash", type="dash")]).equip("Dash").endings()
    assert head_on(hand=[setting("Blade", fp=1)]).equip("Blade").drive("b3N").lives == (3, 1)


def test_only_the_oldest_of_a_slot_works_and_the_next_takes_over():
    scene = head_on(1, row=[setting("Old"), setting("New", fp=5)], down=()).drive("b3N")
    assert (scene.names("row"), scene.game.strength(0, ()).fp) == (["New"], 6)


def test_the_newest_type_decides():
    row = [
        setting("A", "wheel", type="spin"),
        setting("B", "motor", type="dash"),
        setting("C", "wheel", type="neutral"),
    ]
    assert TYPES[Crush(row=row).game.type[0]] == "dash"


def test_a_recovered_setting_goes_face_up_at_the_right():
    scene = Crush(
        hand=[action("move forward; recover 1", "move")], row=PLATES[:1], discard=[PLATES[1], SCRAP]
    )
    assert scene.play("move forward; recover 1").names("row") == ["Plate0", "Plate1"]


def test_the_face_down_card_is_unseen_until_damage_turns_it_up():
    scene = head_on(down=[setting("Blade", fp=4)], row=[setting("Later", fp=1)], theirs=gear(fp=4))
    assert "Blade" not in {card.name for seat in (0, 1) for card in scene.game.view(seat).visible()}
    assert (scene.drive("b3N").names("row"), scene.game.strength(0, ()).fp) == (["Blade", "Later"], 6)
    scene = head_on(1, down=[action("power +9", "battle")]).drive("b3N")
    assert (scene.lives, scene.game.strength(0, ()).fp) == ((1, 2), 1)


def test_a_fresh_gear_survives_two_damage_and_loses_at_three():
    scene = head_on(4).drive("b3N")
    assert (scene.game.outcome, scene.lives) == (None, (2, 0))
    assert Crush("b1N", "b3S", gear("dash", 0), gear(fp=3)).drive("b3N").game.outcome == Outcome(1, "damage")


def test_damage_is_paid_oldest_first():
    scene = head_on(4, foe_row=PLATES, foe_down=()).drive("b3N")
    assert (scene.names("row", 1), scene.names("discard", 1)) == (["Plate2", "Plate3"], ["Plate0", "Plate1"])


@pytest.mark.parametrize(("facing", "defence"), [("S", 7), ("E", 5), ("W", 5), ("N", 0)])
@pytest.mark.parametrize(
    ("start", "steps", "attack"),
    [("b1N", "forward", 3), ("b1E", "slide-left", 2), ("b1S", "back", 0), ("b1N", "forward rotate-left", 3)],
)
def test_power_by_the_sides_that_meet(facing, defence, start, steps, attack):
    card = action(f"move {steps}", "move")
    assert Crush(start, f"b2{facing}", gear(fp=3, sp=2), gear(fp=7, sp=5), [card]).play(card.name).powers == (
        attack,
        defence,
    )


def test_a_move_that_enters_no_cell_attacks_with_no_base_power_and_pushes_nobody():
    card = action("move rotate-left; fp +5; power +3", "move")
    scene = Crush("b2N", "b2S", hand=[card], foe_row=PLATES).play(card.name)
    assert (scene.powers, scene.lives, scene.poses, scene.game.quiet) == ((3, 0), (2, 3), ("b2W", "b2S"), 0)


def test_an_effects_type_ends_when_a_working_setting_with_a_type_is_added():
    card = action("move forward; type spin permanently; recover 1", "move")
    for row, expected in (([], "dash"), ([setting("Old")], "spin")):
        scene = Crush(hand=[card], row=row, discard=[setting("Dash", type="dash")]).play(card.name)
        assert TYPES[scene.game.type[0]] == expected


@pytest.mark.parametrize(
    ("bonus", "expected"), [("fp +2", (0, 2)), ("power +2", (2, 2)), ("power -9 both", (0, 0))]
)
def test_bonuses(bonus, expected):
    card = action(f"move back; {bonus}", "move")
    assert Crush("b1S", "b2S", hand=[card]).play(card.name).powers == expected


def test_one_action_card_each_and_the_defender_first():
    cards = [action("power +1", "battle"), action("power +2", "battle"), action("power +7", "attack")]
    scene = head_on(hand=cards, foe_hand=cards).drive("b3N")
    assert (scene.game.to_move, scene.offered_cards(PLAY)) == (1, ["power +1", "power +2"])
    assert (scene.play("power +2").game.to_move, len(scene.offered(PLAY))) == (0, 3)
    assert (scene.play("power +1").powers, scene.game.turn, scene.game.changes) == ((3, 4), 4, ())


def test_a_tie_hurts_both():
    assert head_on().drive("b3N").lives == (1, 1)
    assert head_on(down=(), foe_down=()).drive("b3N").game.outcome == Outcome(None, "damage")


def test_three_damage_pushes_or_bounces_without_turning():
    pushed = Crush("c1N", "b2N", gear(fp=4), foe_row=PLATES).drive("b2W")
    assert (pushed.poses, pushed.lives, pushed.game.player) == (("b2W", "a2N"), (2, 3), 1)
    bounced = Crush("c1N", "b2E", theirs=gear(fp=5), row=PLATES).drive("b2W")
    assert (bounced.poses, bounced.lives) == (("c2W", "b2E"), (3, 2))


def test_a_ring_out_comes_before_the_damage():
    scene = head_on(5, foe_row=PLATES).drive("b3N")
    assert (scene.game.outcome, scene.lives) == (Outcome(0, "ring-out"), (2, 6))


@pytest.mark.parametrize(
    ("fp", "mine", "theirs", "out"),
    [
        (4, "add damage 1", "draw 1", True),
        (5, "draw 1", "prevent 1", False),
        (3, "damage 3", "draw 1", False),
    ],
)
def test_only_final_attack_damage_pushes(fp, mine, theirs, out):
    scene = head_on(fp, hand=[action(mine, "attack")], foe_hand=[action(theirs, "defence")], foe_row=PLATES)
    assert bool(scene.drive("b3N").play(theirs).play(mine).game.outcome) == out


def test_the_penalty_comes_every_third_quiet_turn_of_either_player():
    scene = Crush("c1N", "a3S", hand=[SCRAP, PLATES[0]]).drive("a1W").drive("c3E").drive("a3N")
    assert scene.pick("Plate0").pick("Scrap").lives == (1, 1)
    assert (scene.names("discard"), scene.names("discard", 1), scene.game.quiet) == (["Plate0"], ["Scrap"], 0)
    assert head_on(quiet=2).drive("b3N").game.quiet == 0
    assert Crush(hand=(), quiet=2).drive("a1W").penalty().lives == (1, 1)


def test_the_last_card_loses_before_it_takes_effect():
    card = action("move forward; damage 9", "move")
    assert Crush(hand=[card], deck=()).play(card.name).game.outcome == Outcome(1, "no-cards")
    assert Crush(hand=PLATES[:1], deck=()).offered(EQUIP)


def test_penalty_losses_are_checked_after_both_discards_and_before_the_damage():
    assert Crush(deck=(), foe_deck=(), quiet=2).drive("a1W").penalty().game.outcome == Outcome(
        None, "no-cards"
    )
    assert Crush(deck=(), foe_down=(), quiet=2).drive("a1W").penalty().game.outcome == Outcome(1, "no-cards")
    assert Crush(down=(), foe_down=(), quiet=2).drive("a1W").penalty().game.outcome == Outcome(None, "damage")


def test_a_type_change_lasts_as_stated():
    card = action("move forward; type spin opponent until next turn", "move")
    scene = Crush(hand=[card]).play(card.name)
    assert TYPES[scene.game.type[1]] == "spin"
    assert TYPES[scene.drive("b2S").game.type[1]] == "neutral"


def test_the_dummy():
    deck = Deck("crushgear", (SCRAP,) * 11, (gear("spin"),))
    for card, name in ((None, "Gear"), (PRACTICE["G902"], "ガルダフェニックス")):
        game = Runner(Pairing(deck, card, 1)).start(0)[0]
        assert (game.card(game.gear(1)).name, game.life(1)) == (name, 2)
    for _ in range(2):
        game.apply(game.actions()[0])
    game.quiet = 2
    for _ in range(2):
        game.apply(game.actions()[0])
    assert (game.hand[1], game.outcome, game.life(1)) == ((), None, 1)


def test_limits_hold_in_random_play():
    reasons = set()
    for state, _ in positions("crushgear", 100):
        assert state.quiet < 3 and (
            state.outcome or not state.turn or all(0 <= pose < 36 for pose in state.pose)
        )
        reasons.add(state.outcome and state.outcome.reason)
    assert reasons >= {"damage", "ring-out", "drove-out"}
