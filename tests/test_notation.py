import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenes import FILLER, PRACTICE, SCRAP, action, character, made, setting, trouble

from deckcheck.deal import Deck
from deckcheck.games import effect_of, effect_words
from deckcheck.messages import Voice
from deckcheck.model import InputError
from deckcheck.simulation.narration import replay
from deckcheck.simulation.runs import Pairing


@pytest.mark.parametrize(
    ("card", "said"),
    [
        (trouble("heal 100; dray 2"), 'part 2 ("dray 2"): "dray" does not fit here. Did you mean "draw"'),
        (trouble("draw two"), "whole number"),
        (trouble("atk 500 all my"), "with its sign"),
        (trouble("destroy 1 enemey"), 'Did you mean "enemy"'),
        (trouble("destroy 1 enemy sex:femal"), 'Did you mean "female"'),
        (trouble("destroy 1 enemy levle<=2"), 'Did you mean "level:"'),
        (trouble("destroy"), "ends too early"),
        (trouble("destroy self"), "no character"),
        (trouble("destroy it"), "earlier part"),
        (trouble("negate"), "needs an attack"),
        (trouble("draw 1; cost discard 1"), "costs before"),
        (trouble("if life<=5"), "Nothing follows"),
        (trouble("cost destroy 1 enemy; win"), "your own cards"),
        (trouble("win", "auto"), "needs a timing"),
        (trouble("__import__('os').system('x')"), "does not fit"),
        (character("X", effect="draw 1", timing="auto"), "always on"),
        (action("power +1", "move"), "needs a move"),
        (action("move foward", "move"), 'Did you mean "forward"'),
        (setting("X", effect="if attacking; draw 1", timing="equip"), "needs an attack"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_refused_with_its_place_and_a_suggestion(card, said):
    with pytest.raises(InputError) as caught:
        effect_of(card)
    assert said in str(caught.value)


def test_width_case_spacing_and_language_are_free():
    plain = effect_words(trouble("if my life<=1000; atk +1000 all my sex:female level<=2 this turn"))
    assert (
        effect_words(trouble("IF life ≦ 1,000\nＡＴＫ　＋１０００ all my this turn 性別:♀ Level <= 2;"))
        == plain
    )


def test_import_refuses_and_show_explains(cli):
    sheet = "number,name,timing,effect\nT001,見本,自分のメインフェイズ,{}"
    refused = cli("cards", "import", cli.write("c.csv", sheet.format("damge 300")), "--game", "toloveru")
    assert "row 2, column D (effect)" in refused.err and '"damage"' in refused.err
    cli("cards", "import", cli.write("c.csv", sheet.format("damage 300")), "--game", "toloveru")
    assert "Deal 300 damage to the opponent." in cli("show", "T001").out
    assert "相手に300ダメージを与える。" in cli("show", "T001", "--lang", "ja").out


def phrases(*parts):
    return st.tuples(*(st.sampled_from(part.split(",")) for part in parts)).map(" ".join)


WHO, LASTS = ",me,opponent,both", ",this turn,until next turn,permanently"
TARGET = "self,it,attacker,defender,1 my,2 enemy,all any other,1 any level:1,all my sex!=male,all enemy"
LOVE = st.one_of(
    phrases(",,at end", "draw 1,discard 1,discard all,damage 700,heal 100,discard trouble", WHO),
    phrases(",,at end", "atk +300,def -900,doki2 +100,control,forbid", TARGET, LASTS),
    phrases(",at end,cost", "destroy,return", TARGET),
    phrases(
        ",at end",
        "search 2,recover all,summon 2 from hand,summon 1 from deck,summon 3 from discard",
        ",level:1",
    ),
    phrases(
        "negate,look at trouble,cost life 100,cost discard 1,if my turn,if enemy field>=1,if discard>0 level:1,if deck!=3"
    ),
)
CRUSH = st.one_of(
    phrases("draw 2,discard 1,discard all,damage 1,remove 1,remove all", WHO),
    phrases("power +2,fp -1,sp +1,type spin,type dash", WHO, LASTS),
    phrases("add damage 2,prevent 1,push,resist", LASTS),
    phrases("move", "back,rotate,slide-left,turn", ",forward,rotate-right"),
    phrases(
        "recover 2,cost remove 1,cost discard 1,if attacking,if enemy type:spin,if settings>=1 slot:weapon,if life<3"
    ),
)


def accepted(game, kinds_and_timings, clauses, **stats):
    cards = []
    for at, (kind, timing) in enumerate(kinds_and_timings):
        card = made(game, kind, f"X{at}", "; ".join(clauses), timing=timing, **stats)
        try:
            effect_of(card)
        except InputError:
            continue
        assert all(Voice(lang).word(effect_words(card)) for lang in ("en", "ja"))
        cards.append(card)
    return cards


def plays_to_the_end(deck):
    for index, bots in enumerate([("random", "greedy"), ("greedy", "random")]):
        assert replay(Pairing(deck, deck, 1, bots), index, ["A", "B"], Voice("ja")).reason
    assert replay(Pairing(deck, None, 1), 0, ["A", "B"], Voice()).result


@given(st.lists(LOVE, min_size=1, max_size=3))
def test_any_accepted_toloveru_effect_can_be_worded_and_played(clauses):
    timings = [("character", each) for each in ("both-main", "draw-phase", "auto")] + [
        ("trouble", "opponent-battle")
    ]
    cards = accepted("toloveru", timings, clauses, level=1, atk=600, **{"def": 500})
    pile = [
        *(card for card in cards if card.kind == "character"),
        PRACTICE["C910"],
        PRACTICE["C948"],
        FILLER,
    ] * 4
    plays_to_the_end(Deck("toloveru", tuple(pile), tuple(card for card in cards if card.kind == "trouble")))


@given(st.lists(CRUSH, min_size=1, max_size=3))
def test_any_accepted_crush_gear_effect_can_be_worded_and_played(clauses):
    timings = [("action", "move"), ("action", "battle"), ("setting", "auto"), ("setting", "equip")]
    pile = [*accepted("crushgear", timings, clauses, slot="wheel"), PRACTICE["S901"], SCRAP] * 4
    plays_to_the_end(Deck("crushgear", tuple(pile), (PRACTICE["G904"],)))
