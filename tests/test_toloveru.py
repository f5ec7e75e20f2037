"""The rules of ToLOVEる and our rulings, a scenario each."""

import pytest
from scenes import FILLER, Love, character, positions, trouble

from deckcheck.deal import Deck, streams
from deckcheck.engine import PASS, PICK, Outcome
from deckcheck.games import rulebook
from deckcheck.games.toloveru.faces import SUMMON
from deckcheck.games.toloveru.rules import ATTACK, BATTLE, DOKI, DRAW, MAIN, SEAT, USE
from deckcheck.simulation.runs import Pairing, total

A, B, C, D = (character(name) for name in "ABCD")
TWO, THREE = character("Two", 1200, 900, level=2), character("Three", 2000, 1500, level=3)


def test_set_up_and_the_toss():
    deck = Deck("toloveru", (A,) * 19, (trouble("draw 1"),))
    setup = rulebook("toloveru").setup(deck, deck)
    assert {setup.start(streams(seed, 0), None).to_move for seed in range(20)} == {0, 1}
    game = setup.start(streams(1, 0), None)
    winner = game.to_move
    assert (game.hand, game.actions()) == ([(), ()], [(SEAT, winner, 0), (SEAT, 1 - winner, 0)])
    game.apply((SEAT, 1 - winner, 0))
    assert (game.player, game.life, game.card(game.trouble[0]).kind) == (1 - winner, [3000, 3000], "trouble")
    assert [(len(game.hand[seat]), len(game.deck[seat])) for seat in (1 - winner, winner)] == [
        (6, 13),
        (5, 14),
    ]


def test_only_the_first_turn_has_no_battle():
    assert Love([A], turn=1).passes().game.turn == 2
    assert Love(hand=[A], turn=2).summon("A").attack("A").game.life == [3000, 2500]


def test_no_hand_limit():
    assert len(Love(hand=[FILLER] * 12).end_turn().end_turn().game.hand[0]) == 13


def test_one_summon_a_turn_and_any_number_of_special_ones():
    caller = character("Caller", effect="summon 2 from hand")
    scene = Love(hand=[caller, B, THREE, D]).summon("Caller")
    assert scene.offered(SUMMON) == []
    assert scene.use("Caller").pick("Three").pick("B").names("field") == ["Caller", "Three", "B"]


def test_tributes():
    assert Love(hand=[A, TWO, THREE]).offered_cards(SUMMON) == ["A"]
    assert Love([B], hand=[TWO, THREE]).offered_cards(SUMMON) == ["Two"]
    scene = Love([A, B, C], hand=[THREE]).summon("Three", "A", "C")
    assert (scene.names("field"), scene.names("discard")) == (["B", "Three"], ["A", "C"])


def test_a_full_field_can_only_tribute_summon():
    assert Love([A, B, C], hand=[D, TWO]).offered_cards(SUMMON) == ["Two"]


def test_one_of_a_name_unless_it_is_the_tribute():
    again, bigger = character("A", number="A1"), character("A", level=2, number="A2")
    scene = Love([A, B], [B], hand=[again, bigger])
    assert scene.offered(SUMMON) == [(SUMMON, scene.number[0, bigger], 0b01)]
    assert Love(foe=[A], hand=[again]).offered_cards(SUMMON) == ["A1"]


def test_the_part_of_an_effect_that_would_break_a_limit_does_nothing():
    for effect in ("summon 1 from hand; damage 100", "control 1 enemy; damage 100"):
        for field in ([B, C], [A]):
            scene = Love([character("X", effect=effect), *field], [A], hand=[A]).use("X")
            assert (len(scene.names("field")), scene.game.life[1]) == (1 + len(field), 2900)


@pytest.mark.parametrize(
    ("defence", "life", "mine", "theirs"),
    [(300, [3000, 2800], ["A"], []), (800, [2700, 3000], [], ["T"]), (500, [3000, 3000], [], [])],
)
def test_the_three_battle_results(defence, life, mine, theirs):
    scene = Love([A], [character("T", 9000, defence)]).attack("A", "T")
    assert (scene.game.life, scene.names("field"), scene.names("field", 1)) == (life, mine, theirs)
    assert len(scene.game.discard[0] + scene.game.discard[1]) == 2 - len(mine + theirs)


def test_each_character_may_attack_once_and_directly_only_on_an_empty_field():
    scene = Love([TWO, B], [C]).battle()
    assert PASS in scene.game.actions() and all(target for _, _, target in scene.offered(ATTACK))
    scene.attack("Two", "C")
    assert scene.offered(ATTACK) == [(ATTACK, scene.piece("B", 0), 0)]


def test_doki_doki_attack():
    scene = Love([character("Doki", doki2=300), B], [THREE]).battle()
    assert scene.offered_cards(DOKI) == ["Doki"]
    assert (scene.doki("Doki").game.life, scene.offered_cards(ATTACK)) == ([3000, 2700], ["B"])
    assert Love([character("X", effect="doki2 +300 self")]).use("X").battle().offered(DOKI) == []


def test_an_effect_is_used_once_in_each_turn():
    scene = Love([character("X", effect="damage 100", timing="both-main")]).use("X")
    assert scene.offered(USE) == []
    scene.end_turn().passes().use("X")
    assert scene.game.life[1] == 2800


def test_timings():
    field = [character(t, effect="heal 1", timing=t) for t in ("own-main", "opponent-main", "both-main")]
    scene = Love(field, field)
    assert scene.offered_cards(USE) == ["both-main", "own-main"]
    assert scene.passes().offered_cards(USE) == ["both-main", "opponent-main"]


def test_priority_alternates_and_two_passes_end_the_main_phase():
    field = [character(name, effect="heal 1", timing="both-main") for name in "XYZ"]
    scene, movers = Love(field[:2], field, hand=[A]), []
    for step in (
        lambda: scene.summon("A").passes(),
        lambda: scene.use("X"),
        lambda: scene.use("X"),
        scene.passes,
    ):
        movers.append(step().game.to_move)
    assert movers == [0, 1, 0, 1]
    assert (scene.use("Y").game.phase, scene.game.to_move) == (MAIN, 0)
    assert scene.passes().passes().game.phase == BATTLE


def test_the_other_player_may_interrupt_the_summon_without_knowing_the_card():
    def announced(card):
        foe = [character("X", effect="return 1 enemy", timing="opponent-main")]
        return Love([B], foe, hand=[A, TWO]).summon(*card)

    scene = announced(["Two", "B"])
    assert (scene.game.to_move, scene.names("field")) == (1, ["B"])
    assert scene.game.view(1).announced == announced(["A"]).game.view(1).announced
    assert (scene.use("X").game.to_move, scene.offered_cards(SUMMON)) == (0, ["A", "B"])
    assert announced(["Two", "B"]).passes().names("field") == ["Two"]


def test_a_direct_attack_lands_although_a_blocker_has_arrived():
    scene = Love([A], foe_hand=[B], foe_card=[trouble("summon 1 from hand", "opponent-battle")])
    assert (scene.attack("A").use().names("field", 1)[:1], scene.game.life[1]) == (["B"], 2500)


def test_the_latest_control_effect_decides_and_then_the_one_before():
    take_back = character("X", effect="control 1 enemy", timing="opponent-main")
    scene = (
        Love(foe=[A, take_back], card=[trouble("control 1 enemy until next turn")]).use().pick("A").use("X")
    )
    assert [scene.names("field"), scene.end_turn().names("field"), scene.end_turn().names("field")] == [
        [],
        ["A"],
        [],
    ]
    scene = Love(foe=[A], card=[trouble("control 1 enemy permanently; control it")]).use()
    assert scene.end_turn().names("field") == ["A"]


def test_a_character_that_returns_is_new_and_a_turn_has_at_most_100_effects():
    scene = Love([character("X", effect="cost return self; summon 1 from hand; heal 1")])
    while scene.offered(USE):
        scene.use("X")
    assert scene.game.life[0] == 3100


def test_automatic_effects_last_while_the_character_stays():
    scene = Love([character("X", effect="atk +100 all my", timing="auto"), A], hand=[TWO])
    assert (scene.offered(USE), scene.stats("A")[0]) == ([], 600)
    assert scene.summon("Two", "X").stats("A")[0] == 500


@pytest.mark.parametrize("timing", ["own-main", "opponent-main", "both-main", "opponent-battle"])
def test_trouble_card_timings(timing):
    card, chances = [trouble("heal 1", timing)], []
    scene = Love([A], card=card, foe_card=card)
    while scene.game.turn == 3:
        if (USE, 0, 0) in scene.game.actions():
            chances.append((scene.game.to_move, bool(scene.game.attack)))
        scene.do(*(scene.offered(ATTACK) or [PASS])[0])
    main = {"own-main": [(0, False)], "opponent-main": [(1, False)], "both-main": [(0, False), (1, False)]}
    assert chances == main.get(timing, [(1, True)])


def test_a_used_trouble_card_is_a_public_discard():
    scene = Love(card=[trouble("heal 1")]).use()
    assert (scene.offered(USE), [card.kind for card in scene.game.view(1).discards_of(0)]) == (
        [],
        ["trouble"],
    )


@pytest.mark.parametrize("effect", ["negate", "destroy attacker", "return defender", "control attacker"])
def test_an_answered_attack_is_spent_with_no_result(effect):
    scene = Love([TWO, B], [A], foe_card=[trouble(effect, "opponent-battle")]).attack("Two", "A").use()
    assert (scene.game.life, scene.offered_cards(ATTACK), scene.names("discard", 1)) == (
        [3000, 3000],
        ["B"],
        ["Trouble"],
    )


def test_doki_doki_attacks_can_be_answered_too():
    scene = Love([character("X", doki2=300)], foe_card=[trouble("negate", "opponent-battle")])
    assert scene.doki("X").use().game.life == [3000, 3000]


def test_draw_phase_effects_come_after_the_draw():
    scene = Love(foe=[character("X", effect="if hand>=1; heal 1", timing="draw-phase")]).end_turn()
    assert scene.game.phase == DRAW
    assert (scene.use("X").game.phase, scene.offered(USE)) == (MAIN, [])


def test_end_phase_order():
    late = "at end damage 3000"
    scene = Love([character("X", effect=late)], [character("Y", effect=late, timing="opponent-main")])
    assert scene.passes().use("Y").use("X").end_turn().game.outcome == Outcome(0, "life")
    scene = (
        Love([character("X", effect="control 1 enemy; at end destroy all my other")], [A]).use("X").end_turn()
    )
    assert scene.names("discard", 1) == ["A"]


def test_durations():
    effect = "atk +1 self; atk +10 self until next turn; atk +100 self permanently"
    scene = Love([character("X", 0, effect=effect)]).use("X")
    assert [scene.stats("X")[0], scene.end_turn().stats("X")[0], scene.end_turn().stats("X")[0]] == [
        111,
        110,
        100,
    ]


@pytest.mark.parametrize(
    ("effect", "outcome"),
    [
        ("damage 5000", Outcome(0, "life")), ("damage 3000 both", Outcome(None, "life")),
        ("draw 10", Outcome(1, "deck-out")), ("draw 10 both", Outcome(None, "deck-out")), ("draw 9", None),
        ("win", Outcome(0, "effect")), ("draw game", Outcome(None, "effect")),
    ],
)  # fmt: skip
def test_ways_to_end(effect, outcome):
    game = Love(card=[trouble(effect)]).use().game
    assert (game.outcome, min(game.life) >= 0) == (outcome, True)


def test_the_draw_that_cannot_be_made_loses():
    assert Love(foe_deck=()).end_turn().game.outcome == Outcome(0, "deck-out")


def test_stats_stop_at_zero_and_have_no_ceiling():
    scene = Love([character("X", effect="atk -900 self; heal 9000")]).use("X")
    assert (scene.stats("X")[0], scene.game.life[0]) == (0, 12000)


def test_a_search_shows_the_card_and_shuffles():
    deck = [character(f"N{n}") for n in range(12)]
    scene = Love([character("X", effect="search 1")], deck=deck).use("X").pick("N0")
    assert [card.name for card in scene.game.view(1).hand_of(0)] == ["N0"]
    rest = [card.name for card in deck[1:]]
    assert scene.names("deck") != rest and sorted(scene.names("deck")) == sorted(rest)


def test_a_shuffle_is_fair_to_cards_with_several_copies():
    scene, tops = Love(deck=[A, A, B, C]), []
    scene.game.leave_deck(0, scene.number[0, A])
    for _ in range(1500):
        scene.game.shuffle(0)
        tops.append(scene.names("deck")[0])
    assert all(430 < tops.count(name) < 570 for name in "ABC")


def test_cards_leave_to_their_owner():
    scene = Love(foe=[A], hand=[TWO], card=[trouble("control 1 enemy")]).use().summon("Two", "A")
    assert (scene.names("discard"), scene.names("discard", 1)) == (["Trouble"], ["A"])


def test_a_character_that_changes_sides_keeps_its_used_effect():
    user = character("X", effect="heal 1", timing="both-main")
    scene = Love(foe=[user], card=[trouble("control 1 enemy")]).passes().use("X").use()
    assert (scene.names("field"), scene.offered(USE)) == (["X"], [])
    assert scene.end_turn().names("field", 1) == ["X"]


def test_a_borrowed_character_that_cannot_come_back_is_discarded():
    refill = [trouble("summon 1 from hand", "opponent-main")]
    scene = (
        Love(foe=[A], foe_hand=[A], card=[trouble("control 1 enemy")], foe_card=refill).use().use().end_turn()
    )
    assert (scene.names("field", 1), scene.names("discard", 1)) == (["A"], ["Trouble", "A"])


def test_costs_are_paid_in_full_and_never_with_the_last_life():
    for effect, hand in (
        ("cost discard 2; win", [A]),
        ("cost life 3000; win", []),
        ("cost destroy 1 my; win", []),
    ):
        assert Love(hand=hand, card=[trouble(effect)]).offered(USE) == []


def test_the_discarding_player_chooses():
    scene = Love(foe_hand=[A, B], card=[trouble("discard 1 opponent")]).use()
    assert (scene.game.to_move, scene.offered_cards(PICK)) == (1, ["A", "B"])


@pytest.mark.parametrize(
    ("pile", "wins", "lengths"),
    [
        ([character(name, 1000) for name in "ABCDEFG" * 3], {(True, 3): 50, (False, 2): 50}, {3: 50, 2: 50}),
        (
            [character("A", 1000, number=n) for n in "ABCDEFG" * 3],
            {(True, 4): 50, (False, 3): 50},
            {4: 50, 3: 50},
        ),
        ([TWO] * 19, {}, {15: 100}),
    ],
)
def test_goldfish_table(pile, wins, lengths):
    totals = total(Pairing(Deck("toloveru", tuple(pile), (trouble(""),)), None, 1), range(100))
    assert (+totals.win_turns, totals.lengths) == (wins, lengths)
    assert totals.endings == {("wins", "life") if wins else ("losses", "deck-out"): 100}


def test_limits_hold_in_random_play():
    reasons = set()
    for state, _ in positions("toloveru", 100):
        assert all(
            len({state.card(piece).name for piece in field}) == len(field) <= 3 for field in state.field
        )
        assert min(state.life) >= 0
        reasons.add(state.outcome and state.outcome.reason)
    assert reasons >= {"life", "effect"}
