"""A scenario for each part of the notation that the rules' own tests do not show."""

import re
from pathlib import Path

import pytest
from scenes import (
    FILLER,
    PRACTICE,
    SCRAP,
    Crush,
    Love,
    action,
    automatic,
    character,
    gear,
    made,
    setting,
    trouble,
)

from deckcheck.effects.steps import walk
from deckcheck.engine import PASS, PICK, Outcome
from deckcheck.games import effect_of
from deckcheck.games.crushgear import notation as gear_notation
from deckcheck.games.crushgear.rules import EQUIP, PLAY
from deckcheck.games.toloveru import notation as love_notation
from deckcheck.games.toloveru.battle import ATTACK, DOKI
from deckcheck.games.toloveru.faces import SUMMON
from deckcheck.games.toloveru.rules import USE

A, B, C = (character(name) for name in "ABC")
GIRL, BOY = character("Girl", sex="female", doki2=300), character("Boy", 800, 300, sex="male")
TWO, THREE = character("Two", 1200, 900, level=2), character("Three", 2000, 1500, level=3)
HEADS, TAILS = (1, 2), (0, 2)
PLATES = [setting(f"Plate{n}", "motor") for n in range(4)]


def user(effect, timing="own-main", **more):
    return character("X", effect=effect, timing=timing, **more)


def used(effect, field=(), foe=(), **more):
    return Love([user(effect), *field], foe, **more).use("X")


def answered(effect, field=(TWO,), foe=(), target=None, **more):
    scene = Love(field, foe, foe_card=[trouble(effect, "opponent-battle")], **more)
    return scene.attack(field[0].name, target).use()


# ToLOVEる: triggers. Each heals 1, so life tells how often it went off.


def summoned_by(how, listener):
    if how == "normal":
        return Love(hand=[listener]).summon("X")
    if how == "tribute":
        return Love([A], hand=[automatic(listener.effect, level=2)]).summon("X", "A")
    return Love(hand=[listener], card=[trouble("summon 1 from hand")]).use()


@pytest.mark.parametrize(
    ("effect", "times"),
    [
        ("when summoned: heal 1", [1, 1, 1]),
        ("when normal summoned: heal 1", [1, 1, 0]),
        ("when tribute summoned: heal 1", [0, 1, 0]),
        ("when special summoned: heal 1", [0, 0, 1]),
    ],
)
def test_summon_triggers(effect, times):
    lives = [summoned_by(how, automatic(effect)).game.life[0] for how in ("normal", "tribute", "special")]
    assert [life - 3000 for life in lives] == times


@pytest.mark.parametrize(
    ("effect", "times"),
    [
        ("when destroyed: heal 1", [1, 1, 0, 0, 0]),
        ("when destroyed in battle: heal 1", [1, 0, 0, 0, 0]),
        ("when destroyed by effect: heal 1", [0, 1, 0, 0, 0]),
        ("when tributed: heal 1", [0, 0, 1, 0, 0]),
        ("when goes to discard: heal 1", [1, 1, 1, 1, 0]),
        ("when leaves: heal 1", [1, 1, 1, 1, 1]),
    ],
)
def test_leaving_triggers(effect, times):
    field = [automatic(effect)]
    scenes = [
        Love(field, [A]).attack("X", "A"),
        Love(field, card=[trouble("destroy all my")]).use(),
        Love(field, hand=[TWO]).summon("Two", "X"),
        Love(field, card=[trouble("send all my")]).use(),
        Love(field, card=[trouble("return all my")]).use(),
    ]
    assert [scene.game.life[0] - 3000 for scene in scenes] == times


@pytest.mark.parametrize(
    ("effect", "times"),
    [
        ("when attacks: heal 1", [1, 1, 1, 0]),
        ("when attacks directly: heal 1", [0, 1, 0, 0]),
        ("when doki attacks: heal 1", [0, 0, 1, 0]),
        ("when attacked: heal 1", [0, 0, 0, 1]),
        ("when battles: heal 1", [1, 0, 0, 1]),
        ("when wins: heal 1", [1, 0, 0, 1]),
        ("when deals damage: heal 1 per done", [400, 900, 100, 400]),
        ("when deals direct damage: heal 1", [0, 1, 0, 0]),
        ("when deals doki damage: heal 1", [0, 0, 1, 0]),
        ("when attacks: if direct; heal 1; otherwise if doki; heal 2", [0, 1, 2, 0]),
        ("when battles: if attacking; heal 1; otherwise if defending; heal 2", [1, 0, 0, 2]),
    ],
)
def test_battle_triggers(effect, times):
    field = [automatic(effect, "X", 900, 900, doki2=100)]
    attacks = [Love(field, [A]).attack("X", "A"), Love(field).attack("X"), Love(field, [A]).doki("X")]
    lives = [scene.game.life[0] for scene in attacks] + [Love([A], field).attack("A", "X").game.life[1]]
    assert [life - 3000 for life in lives] == times


def test_a_trigger_may_watch_other_characters_and_the_players():
    watcher = automatic("when my other sex:female summoned: atk +100 it permanently")
    assert Love([watcher], hand=[GIRL]).summon("Girl").stats("Girl").atk == 600
    assert Love([watcher], hand=[BOY]).summon("Boy").stats("Boy").atk == 800
    assert Love(foe=[automatic("when enemy summoned: damage 100")], hand=[A]).summon("A").game.life[0] == 2900
    assert used("heal 5", [automatic("when heals: damage done", "Y")]).game.life == [3005, 2995]
    assert used("damage 5", foe=[automatic("when takes damage: draw 1")]).names("hand", 1) == ["Filler"]
    assert (
        Love(foe=[automatic("when enemy uses trouble: damage 7")], card=[trouble("heal 1")])
        .use()
        .game.life[0]
        == 2994
    )
    scene = Love([automatic("when turn starts: heal 1; when enemy turn ends: heal 10")])
    assert [scene.end_turn().game.life[0] for _ in range(2)] == [3000, 3011]


def test_a_card_notices_being_discarded():
    card = automatic("when discarded: summon self", "Y")
    assert used("discard 1", hand=[card]).names("field") == ["X", "Y"]
    assert used("discard 1", [automatic("when discarded: heal 1", "Y")], hand=[A]).game.life[0] == 3000


def test_a_trigger_waits_for_the_whole_effect_and_the_turn_players_go_first():
    mine, theirs = (automatic("when destroyed: heal 1", name) for name in "MT")
    scene = Love([mine], [theirs], card=[trouble("destroy all enemy; destroy all my; heal 5")]).use()
    assert [(each.seat, each.values["n"]) for each in scene.game.log if each.type == "healed"] == [
        (0, 5),
        (0, 1),
        (1, 1),
    ]


def test_attack_triggers_resolve_before_a_trouble_card_may_answer():
    scene = Love(
        [automatic("when attacks: atk +500 self this battle")],
        foe_card=[trouble("heal 1", "opponent-battle")],
    )
    assert (scene.attack("X").game.to_move, scene.stats("X").atk) == (1, 1000)
    assert (scene.passes().game.life[1], scene.stats("X").atk) == (2000, 500)


def test_a_trigger_is_not_limited_to_once_a_turn_unless_it_says_so_but_counts_towards_the_100():
    for once, life in (("", 3002), ("once", 3001)):
        field = [automatic(f"when my attacks {once}: heal 1"), A]
        assert Love(field).attack("X").attack("A").game.life[0] == life
    assert used("heal 1", [automatic("when heals: heal 1", "Y")]).game.life[0] == 3100


def test_an_effect_may_set_a_trigger_for_the_turn():
    scene = Love([A, B], card=[trouble("when my deals damage: heal 1")]).use().attack("A").attack("B")
    assert scene.game.life[0] == 3002
    assert scene.end_turn().attack("A").game.life[0] == 3002


# ToLOVEる: choice and chance


def test_one_of_several():
    effect = "choose recover 1; or heal 500"
    assert used(effect, discard=[A]).choose(1).names("hand") == ["A"]
    assert used(effect, discard=[A]).choose(2).game.life[0] == 3500
    assert used(effect).game.life[0] == 3500  # nothing to recover, so nothing to ask
    assert used("opponent choose damage 1; or heal 1").game.to_move == 1


def test_an_optional_step_with_its_cost_and_what_happens_otherwise():
    effect = "(may cost discard 1; damage 500; otherwise heal 1); heal 10"
    assert used(effect, hand=[A]).choose(1).game.life == [3010, 2500]
    assert used(effect, hand=[A]).choose(2).game.life == used(effect).game.life == [3011, 3000]


def test_a_coin():
    effect = "coin; if heads; destroy 1 enemy; otherwise damage 500 me"
    won, lost = (Love([user(effect)], [A]).rigged(side).use("X") for side in (HEADS, TAILS))
    assert (won.names("field", 1), won.game.life[0], lost.names("field", 1), lost.game.life[0]) == (
        [],
        3000,
        ["A"],
        2500,
    )
    assert (
        Love([user("coin 3; damage 100 per heads")]).rigged(HEADS, TAILS, HEADS).use("X").game.life[1] == 2800
    )
    assert Love([user("coin; if tails; damage 1")]).rigged(TAILS).use("X").game.life[1] == 2999


def test_a_die():
    effect = "die; damage 100 per roll; (if odd; heal 1); if even; heal 2"
    assert [Love([user(effect)]).rigged((pips - 1, 6)).use("X").game.life for pips in (1, 6)] == [
        [3001, 2900],
        [3002, 2400],
    ]


def test_a_random_discard_is_nobodys_choice():
    scenes = [
        Love([user("discard 1 opponent at random")], foe_hand=[A, B]).rigged((at, 2)).use("X")
        for at in (0, 1)
    ]
    assert [scene.names("discard", 1) for scene in scenes] == [["A"], ["B"]]


def test_chance_is_fair_and_a_view_cannot_foresee_it():
    scene = Love([user("die; damage roll")])
    view = scene.game.view(0)
    view.apply((USE, scene.piece("X", 0), 0))
    assert view.awaits_chance and [each[1] for each in view.actions()] == [1, 2, 3, 4, 5, 6]
    rolls = [scene.game.by_chance(range(6)) for _ in range(3000)]
    assert all(430 < rolls.count(pips) < 570 for pips in range(6))


def test_who_chooses():
    scene = used("discard 1 opponent by me", foe_hand=[A, B])
    assert (scene.game.to_move, len(scene.game.view(0).visible())) == (0, 3)
    assert used("destroy 1 enemy by opponent", foe=[A, B]).game.to_move == 1
    assert used("look 2; take 1 by opponent", deck=[A, B]).game.view(1).actions() == [
        (PICK, 1, 0),
        (PICK, 2, 0),
    ]
    assert used("look at hand", foe_hand=[A]).game.view(0).hand_of(1) == [A]


def test_up_to_and_that_many():
    scene = used("discard up to 3; draw done", hand=[A, B, C]).pick("A").pick("B").passes()
    assert scene.names("hand") == ["C", "Filler", "Filler"]


# ToLOVEる: amounts


def test_counted_and_derived_amounts():
    counted = automatic("atk +200 self per my field sex:female max 300")
    others = [[], [GIRL], [GIRL, character("Other", sex="female")]]
    assert [Love([counted, *each]).stats("X").atk for each in others] == [500, 700, 800]
    assert answered("negate; damage half attacker's atk").game.life == [2400, 3000]
    assert used("atk -half own atk all enemy", foe=[A, TWO]).stats("Two", 1).atk == 600
    assert used("cost send 1 my other; heal its def; heal its level", [TWO]).game.life[0] == 3902
    assert used("target 1 enemy; damage its doki2", foe=[GIRL]).game.life[1] == 2700
    assert used("damage 10 per enemy hand; heal 1 per deck", foe_hand=[A, B]).game.life == [3009, 2980]


def test_conditions_compare_quantities_and_test_characters():
    behind = "if my life<enemy life; heal 1"
    assert [len(Love([user(behind)], life=(life, 10)).offered(USE)) for life in (9, 10)] == [1, 0]
    assert [
        len(Love([user("if not enemy trouble; heal 1")], foe_card=card).offered(USE)) for card in ((), "T901")
    ] == [1, 0]
    fighter = automatic("if battling; if foe sex:male; atk +500 self")
    assert [Love([fighter], [foe]).attack("X", foe.name).game.life[1] for foe in (BOY, GIRL)] == [2300, 3000]
    assert used("destroy 1 enemy lowest atk", foe=[TWO, A, THREE]).names("discard", 1) == ["A"]


def test_stats_can_be_set_and_swapped():
    assert used("set atk 0 1 enemy", foe=[TWO]).stats("Two", 1)[:2] == (0, 900)
    assert used("swap 1 enemy", foe=[TWO]).stats("Two", 1)[:2] == (900, 1200)
    assert used("set doki2 400 self").doki("X").game.life[1] == 2600


# ToLOVEる: the deck


def test_look_take_one_and_put_the_rest_at_the_bottom():
    scene = used("look 3; take 1; put on bottom rest", deck=[A, B, C, TWO])
    assert scene.offered_cards(PICK) == ["A", "B", "C"]
    assert (scene.pick("B").names("hand"), scene.names("deck")) == (["B"], ["Two", "A", "C"])
    assert not any(card.id for card in scene.game.view(1).cards_of(0) if card.name != "X")


def test_a_player_remembers_what_they_put_on_top_until_a_shuffle():
    scene = used("look 2; put on top rest", deck=[B, C, A, FILLER], card=[trouble("shuffle")]).pick("B")
    assert (
        [scene.game.card(card).name for card in scene.game.view(0).deck[0][:2]]
        == scene.names("deck")[:2]
        == ["C", "B"]
    )
    view = scene.use().game.view(0)
    assert list(view.deck[0]) == sorted(view.deck[0])


def test_reveal_and_mill():
    effect = "reveal 1; if card sex:female; take card; otherwise mill 1"
    assert used(effect, deck=[GIRL, A]).game.view(1).hand_of(0) == [GIRL]
    assert used(effect, deck=[BOY, A]).names("discard") == ["Boy"]
    assert used("reveal 3; damage 100 per them sex:female", deck=[GIRL, A, GIRL, GIRL]).game.life[1] == 2800
    assert used("mill 2 opponent", foe_deck=[A, B, C]).names("deck", 1) == ["C"]


def test_cards_go_back_to_the_deck():
    assert used("return 1 enemy to top", foe=[A]).names("deck", 1)[0] == "A"
    assert used("return 1 enemy to bottom", foe=[A]).names("deck", 1)[-1] == "A"
    assert "A" in used("return 1 enemy to deck", foe=[A]).names("deck", 1)
    scene = used("shuffle in all from hand; draw done", hand=[A, B])
    assert (len(scene.names("hand")), len(scene.names("deck"))) == (2, 9)
    assert used("set trouble", discard="T901").game.trouble[0] > 0


# ToLOVEる: standing rules


def test_a_second_attack():
    scene = Love([automatic("extra attack self")]).attack("X").attack("X")
    assert (scene.game.life[1], scene.game.turn) == (2000, 4)


def test_no_destruction_in_battle_still_lets_the_damage_through():
    scene = Love([TWO], [automatic("protect from battle self")]).attack("Two", "X")
    assert (scene.names("field", 1), scene.game.life[1]) == (["X"], 2300)


def test_other_protections():
    assert used("destroy all enemy", foe=[automatic("protect from effects self"), A]).names("field", 1) == [
        "X"
    ]
    assert used("return 1 enemy", foe=[automatic("protect from targeting self"), A]).names("hand", 1) == ["A"]
    scene = Love([A], [automatic("protect from attacks all my other"), B]).battle()
    assert scene.offered(ATTACK) == [(ATTACK, scene.piece("A", 0), scene.piece("X", 1))]


def test_tributes_can_be_doubled_forbidden_or_spared():
    assert Love([automatic("double tribute self")], hand=[THREE]).summon("Three", "X").names("field") == [
        "Three"
    ]
    assert Love([automatic("forbid tribute self")], hand=[TWO]).offered(SUMMON) == []
    assert Love([automatic("fewer tributes 1 level:2")], hand=[TWO]).summon("Two").names("field") == [
        "X",
        "Two",
    ]
    eager = automatic("if my field>=1 sex:male; fewer tributes self", level=3)
    assert [len(Love([other], hand=[eager]).offered(SUMMON)) for other in (GIRL, BOY)] == [0, 2]


def test_attacks_can_be_forbidden_allowed_or_forced():
    assert Love([GIRL], [automatic("forbid doki all enemy")]).battle().offered(DOKI) == []
    assert Love([automatic("forbid direct self")]).battle().offered(ATTACK) == []
    assert Love([automatic("direct attack self")], [THREE]).attack("X").game.life[1] == 2500
    assert PASS not in Love([automatic("must attack self")], [THREE]).battle().game.actions()
    assert answered("negate; skip battle", [TWO, A]).game.actions() == [PASS]
    assert answered("redirect 1 my", foe=[A, THREE], target="A").names("discard") == ["Two"]


def test_a_negated_character_has_no_effect_of_any_kind():
    foe = [automatic("atk +100 self; when destroyed: heal 1", "Y"), user("heal 1", "opponent-main")]
    scene = Love([TWO], foe, card=[trouble("negate effect all enemy")]).use()
    assert (scene.stats("Y", 1).atk, scene.game.to_move) == (500, 0)
    assert scene.attack("Two", "Y").game.life[1] == 2300


def test_a_rule_may_depend_on_who_attacks_whom_and_on_who_is_summoned():
    scene = Love([automatic("if foe sex:female; forbid self")], [GIRL, BOY]).battle()
    assert scene.offered(ATTACK) == [(ATTACK, scene.piece("X", 0), scene.piece("Boy", 1))]
    hand = [THREE, character("Other", level=3)]
    assert Love([automatic("if newcomer name:Three; double tribute self")], hand=hand).offered_cards(
        SUMMON
    ) == ["Three"]
    scene = Love([B], hand=[A], foe_card=[trouble("if newcomer level:1; return newcomer", "opponent-main")])
    assert scene.summon("A").passes().use().names("hand") == ["A"]


def test_rules_for_a_player():
    assert used("skip draw until next turn").end_turn().names("hand", 1) == []
    assert Love([user("win")], [automatic("forbid effect all enemy")]).offered(USE) == []
    assert used("extra summon", hand=[A, B]).summon("A").summon("B").names("field") == ["X", "A", "B"]
    assert Love(foe=[automatic("forbid summon")], hand=[A]).offered(SUMMON) == []
    assert used("summon 1 from hand", foe=[automatic("forbid special summon")], hand=[A]).names("field") == [
        "X"
    ]
    assert Love(foe=[automatic("forbid trouble")], card=[trouble("win")]).offered(USE) == []
    assert Love([GIRL], [automatic("prevent 100 doki")]).doki("Girl").game.life[1] == 2800
    assert Love([TWO], [automatic("halve; prevent all effect")]).attack("Two", "X").game.life[1] == 2650


def test_a_character_may_count_as_another_name_or_sex():
    twin = automatic("count as name:ララ sex:female", "Y", sex="male")
    assert used("atk +100 all my name:ララ sex:female", [twin]).stats("Y").atk == 600


def test_a_character_can_be_given_away():
    assert used("give self permanently").end_turn().names("field", 1) == ["X"]


# Crush Gear


def ram(fp=2, effect="", **more):
    """Head-on, away from the edge, against a gear of FP 2 and SP 1."""
    card = action("move forward", "move")
    hand = [card, *more.pop("hand", ())]
    return Crush("b1N", more.pop("foe_at", "b2S"), gear(fp=fp, effect=effect), hand=hand, **more).play(
        card.name
    )


def struck(effect, fp=2, **more):
    return ram(fp, hand=[action(effect, "attack")], **more).play(effect)


def defended(effect, fp=2, **more):
    return ram(fp, foe_hand=[action(effect, "defence")], **more).play(effect)


def moved(effect, at="b2N", **more):
    return Crush(at, hand=[action(effect, "move"), *more.pop("hand", ())], **more).play(effect)


@pytest.mark.parametrize(
    ("happening", "times"),
    [
        ("attacks", [1, 1, 1, 1]), ("wins", [0, 0, 1, 1]), ("loses", [1, 0, 0, 0]), ("ties", [0, 1, 0, 0]),
        ("deals damage", [0, 1, 1, 1]), ("takes damage", [1, 1, 0, 0]), ("pushes", [0, 0, 0, 1]),
        ("enemy pushed", [0, 0, 0, 1]), ("enemy attacked", [1, 1, 1, 1]), ("plays action", [1, 1, 1, 1]),
    ],
)  # fmt: skip
def test_attack_triggers(happening, times):
    scenes = [ram(fp, f"when {happening}: draw 1", foe_row=PLATES) for fp in (1, 2, 3, 5)]
    assert [len(scene.names("hand")) for scene in scenes] == times


def test_a_setting_may_fit_only_some_gears():
    part = setting("Part", effect="if type!=dash; cannot be equipped", timing="auto")
    assert [len(Crush(mine=gear(each), hand=[part]).offered(EQUIP)) for each in ("spin", "dash")] == [0, 1]


def test_other_triggers():
    assert (
        ram(1, row=[setting("Part", effect="when loses: remove self", timing="auto")]).names("discard")[-1]
        == "Part"
    )
    brittle = setting("Part", effect="when lost to damage: damage 1", timing="auto")
    assert ram(1, row=[brittle], down=()).lives == (0, 1)
    assert moved("move forward; remove 1", row=[brittle]).lives == (2, 2)
    part = setting("Part", effect="when equipped: draw 1; when lost: draw 2", timing="auto")
    assert len(Crush(hand=[part]).equip("Part").names("hand")) == 1
    assert len(ram(1, row=[part], down=()).names("hand")) == 2
    scene = Crush(mine=gear(effect="when penalty: draw 2"), quiet=2).drive("a1W").penalty()
    assert len(scene.names("hand")) == 2
    scene = Crush(mine=gear(effect="when game starts: damage 1"))
    scene.game.set_off("game starts", 0)
    scene.game.play_on()
    assert scene.lives == (2, 1)


def test_a_card_that_waits_for_the_win_acts_after_the_damage():
    effect = "when wins: remove 1 opponent"
    assert struck(effect, 3, foe_row=PLATES[:2]).pick("Plate1").names("row", 1) == ["Scrap", "Plate0"]
    assert struck(effect, 1, foe_row=PLATES[:2]).names("row", 1) == ["Plate0", "Plate1"]


def test_conditions_on_the_gear_and_where_it_is():
    effect = "if gear name:ガルダイーグル; power +4; otherwise power +2"
    card = action(effect, "attack")
    powers = [
        Crush("c1N", "b2E", each, hand=[card], foe_row=PLATES).drive("b2W").play(effect).powers[0]
        for each in (PRACTICE["G901"], gear(fp=3))
    ]
    assert powers == [7, 5]
    assert ram(effect="if cell:centre; power +1").powers == (3, 2)


def test_conditions_on_the_sides_that_met():
    card = action("if entry:side; power +3", "attack")
    assert ram(hand=[card]).game.turn == 4  # it could not be played
    assert moved("move slide-left", "c2N", foe_at="b2N", hand=[card]).play(card.name).powers == (4, 1)
    assert ram(foe_at="b2N", theirs=gear(effect="if hit:rear; power +my sp")).powers == (2, 1)
    assert ram(effect="if my side:front; power +enemy fp").powers == (4, 2)


def test_amounts():
    effect = "power +1 per my discard max 3"
    assert [struck(effect, discard=[SCRAP] * n, foe_row=PLATES).powers[0] for n in (0, 5)] == [4, 5]
    assert ram(effect="if my power=enemy power; prevent").lives == (2, 1)


def test_a_negated_attack_has_no_result_and_the_defender_may_move():
    scene = defended("negate; move slide", 9).drive("a2S~W")
    assert (scene.lives, scene.poses, scene.game.quiet, scene.game.player) == ((2, 2), ("b2N", "a2S"), 0, 1)
    assert defended("move back", 9).lives == (2, 2)
    assert defended("move rotate-left").powers == (2, 1)


def test_an_extra_move_after_the_type_move():
    wheels = setting("Wheels", effect="when moved: may move forward", timing="auto")
    scene = Crush("c1N", "a2N", row=[wheels]).drive("b2W")
    assert (scene.choose(1).poses[0], scene.powers) == ("a2W", (2, 1))
    assert Crush("c1N", row=[wheels]).drive("b2W").choose(2).poses[0] == "b2W"
    assert Crush("c1N", row=[wheels]).drive("a1W").game.player == 1  # it would cross the line


def test_a_type_move_from_a_card_uses_the_type_of_that_moment():
    scene = moved("recover 1; type move", "c1N", discard=[setting("Dash", type="dash")])
    assert scene.endings() == ["a1W", "b2W", "c3N"]
    assert moved("type move", "b1S").game.outcome == Outcome(1, "drove-out")


def test_other_moves():
    assert "b2N" in Crush(mine=gear(effect="also move forward slide")).drive("b2N~W").poses
    assert len(moved("move any").endings()) == 5
    assert moved("move forward; move rotate-left opponent").poses == ("b3N", "a3E")
    assert struck("when ties: knock back").poses == ("b2N", "b3S")


def test_forced_moves_can_be_made_easier_harder_and_longer():
    assert ram(4, "push 1", foe_row=PLATES).poses[1] == "b3S"
    assert ram(5, theirs=gear(effect="resist 1"), foe_row=PLATES).poses[1] == "b2S"
    assert ram(5, "push further 1", foe_row=PLATES).game.outcome == Outcome(0, "ring-out")
    safe = gear(effect="protect from ring-out")
    assert ram(5, "push further 1", theirs=safe, foe_row=PLATES).poses[1] == "b3S"


def test_cards_can_be_forbidden_or_negated():
    guard = action("power +2", "defence")
    assert ram(effect="if attacking; forbid action", foe_hand=[guard]).game.turn == 4
    assert Crush(theirs=gear(effect="forbid setting"), hand=PLATES).offered(EQUIP) == []
    scene = ram(hand=[action("negate action", "attack")], foe_hand=[guard]).play(guard.name)
    assert scene.play("negate action").powers == (2, 2)
    scene = struck("negate setting 1", foe_row=[setting("Blade", fp=2)])
    assert (scene.powers, scene.game.strength(1, ()).fp) == ((2, 2), 4)
    scene = Crush(mine=gear(effect="protect from penalty"), quiet=2).drive("a1W").penalty()
    assert (scene.lives, scene.names("hand")) == ((2, 1), ["Scrap"])


def test_the_row_can_gain_cards_from_other_zones():
    assert moved("move forward; face down 1").lives[0] == 4
    assert moved("move forward; face down 1 from settings", row=PLATES[:1]).lives[0] == 4
    assert moved("move forward; equip 1", hand=PLATES[:1]).names("row") == ["Plate0"]
    scene = moved("move forward; search 1", deck=[SCRAP, *PLATES[:2]])
    assert scene.game.view(0).actions() == scene.game.actions() and scene.pick("Plate1").names("hand") == [
        "Plate1"
    ]
    assert moved("move forward; take 1 from discard timing:attack", discard="A907 S901").names("hand") == [
        "A907"
    ]


def test_a_cost_cannot_be_paid_with_the_card_itself():
    assert Crush(hand=[action("cost discard 1; move forward", "move")]).offered(PLAY) == []


@pytest.mark.parametrize("notation", [love_notation, gear_notation])
def test_every_part_has_a_scenario_or_a_practice_card(notation):
    vocabulary = notation.VOCABULARY
    files = [Path(__file__), Path(__file__).with_name(f"test_{vocabulary.game.id}.py")]
    scenarios = "".join(file.read_text("utf-8") for file in files)
    shown = {step.verb.name for card in PRACTICE.values() if card.effect for step in walk(effect_of(card))}
    parts = {*vocabulary.verb, *vocabulary.measure, *vocabulary.happening} - shown - {"fits"}
    assert [name for name in parts if not re.search(rf"[\"; ]{name}\b", scenarios)] == []


def test_a_gears_printed_type_is_not_what_a_setting_made_it():
    def front_power(gears_type, condition):
        part = made(
            "crushgear",
            "setting",
            "Spinner",
            f"if {condition}:spin; fp +1",
            slot="wheel",
            type="spin",
            timing="auto",
        )
        game = Crush(mine=gear(gears_type), row=[part]).game
        return game.strength(0, game.modifiers()).fp - game.kit[0].printed.fp

    assert [
        front_power("dash", "type"),
        front_power("dash", "printed type"),
        front_power("spin", "printed type"),
    ] == [1, 0, 1]


@pytest.mark.parametrize(
    ("effect", "lost"), [("reduce 1", 1), ("prevent 1", 2), ("if attacking; reduce 1", 2)]
)
def test_only_reduce_lessens_damage_between_attacks(effect, lost):
    game = Crush(mine=gear(effect=effect), row=PLATES).game
    before = game.life(0)
    game.hurt(0, 2, "effect")
    assert before - game.life(0) == lost


def test_reduce_lessens_an_attacks_damage_as_prevent_does():
    assert ram(effect="reduce").lives == ram(effect="prevent").lives != ram().lives
