"""A scenario for each practice card that has an effect."""

import pytest
from scenes import FILLER, PRACTICE, SCRAP, Crush, Love, gear, setting

from deckcheck.engine import PICK, Outcome
from deckcheck.games import effect_words
from deckcheck.games.crushgear import notation as gear_notation
from deckcheck.games.crushgear.board import TYPES
from deckcheck.games.toloveru import notation as love_notation
from deckcheck.games.toloveru.rules import ATTACK, DOKI, USE
from deckcheck.messages import Voice

ONE = [FILLER]
PLATES = [setting(f"Plate{n}", "motor") for n in range(4)]


def next_turn(scene):
    return scene.end_turn().end_turn()


def ram(fp=2, **more):
    """Head-on at the edge, against a gear of FP 2 unless another is given."""
    return Crush("b1N", "b3S", more.pop("mine", gear("dash", fp)), **more).drive("b3N")


RUNG_OUT = Outcome(0, "ring-out")
SCENARIOS = {
    "C902": (lambda: Love("C902", hand=ONE, deck="C901 C905").use("C902").names("hand"), ["C905"]),
    "C903": (lambda: [Love("C903 C905").stats(n)[0] for n in ("C903", "C905")], [1000, 1000]),
    "C904": (
        lambda: (
            [len(Love(f, life=(n, 1)).offered(USE)) for f, n in (("C904 C905", 1), ("C904 C905 C910", 600))]
            + [Love("C904 C905 C910", life=(500, 1)).use("C904").game.outcome]
        ),
        [0, 0, Outcome(0, "effect")],
    ),
    "C906": (
        lambda: ((s := Love("C906", hand="C948 C908").use("C906")).names("field"), s.game.life[0]),
        (["C948"], 2500),
    ),
    "C907": (lambda: Love("C907", "C908 C948").use("C907").names("hand", 1), ["C948"]),
    "C909": (
        lambda: Love("C909", "C908 C948", hand=ONE).use("C909").pick("C908").names("discard", 1),
        ["C908"],
    ),
    "C911": (lambda: next_turn(Love("C911")).use("C911").game.life[0], 3200),
    "C912": (lambda: Love(foe="C912", field="C901").passes().use("C912").stats("C912", 1)[1], 1500),
    "C913": (lambda: [Love("C913 C901").stats(n)[1] for n in ("C913", "C901")], [1700, 1000]),
    "C915": (
        lambda: (
            len(next_turn(Love("C915")).use("C915").names("hand")),
            next_turn(Love("C915", hand=ONE * 2)).offered(USE),
        ),
        (2, []),
    ),
    "C916": (lambda: next_turn(Love("C916")).game.life[0], 3300),
    "C918": (lambda: Love("C918", hand=ONE).use("C918").attack("C918").game.life[1], 1400),
    "C919": (lambda: Love("C919", "C901 C905 C948").use("C919").names("field", 1), ["C948"]),
    "C921": (lambda: Love("C901", "C921", foe_hand=ONE).passes().use("C921").battle().offered(ATTACK), []),
    "C922": (lambda: Love("C901 C905", "C922").battle().offered_cards(ATTACK), ["C905"]),
    "C924": (lambda: Love("C924", deck="C901 C927 C929").use("C924").offered_cards(PICK), ["C927", "C929"]),
    "C925": (lambda: [Love("C925 C929").stats(n)[0] for n in ("C925", "C929")], [1000, 900]),
    "C926": (
        lambda: Love("C926", "C948 C908", hand=ONE * 2).use("C926").end_turn().names("field"),
        ["C926", "C948"],
    ),
    "C928": (lambda: [Love(field).stats("C928")[0] for field in ("C928", "C928 C924")], [1100, 1500]),
    "C930": (
        lambda: [
            PRACTICE["T901"] in s.game.view(0).visible()
            for s in (Love("C930", foe_card="T901"), Love("C930", foe_card="T901").use("C930"))
        ],
        [False, True],
    ),
    "C931": (lambda: Love("C931", hand="C933 C910").use("C931").names("field"), ["C933"]),
    "C932": (lambda: Love("C932").use("C932").doki("C932").game.life[1], 2400),
    "C934": (lambda: Love("C934").use("C934").stats("C934")[:2], (1400, 1200)),
    "C935": (lambda: Love("C935", "C901").use("C935").stats("C901", 1)[1], 500),
    "C936": (lambda: Love("C936", hand=ONE, foe_hand="C901").use("C936").names("discard", 1), ["C901"]),
    "C937": (lambda: Love("C937 C901").use("C937").stats("C901")[0], 900),
    "C939": (lambda: Love("C939", hand=ONE).use("C939").game.life[0], 3500),
    "C940": (lambda: Love("C940", discard="C948 C901").use("C940").names("field"), ["C940", "C901"]),
    "C941": (
        lambda: next_turn(Love("C941", discard="C908 C948")).use("C941").names("hand"),
        ["Filler", "C948"],
    ),
    "C942": (lambda: Love("C942", "C901").use("C942").attack("C901").names("field", 1), ["C901"]),
    "C943": (lambda: Love("C901", "C943").passes().use("C943").end_turn().stats("C901")[0], 400),
    "C944": (lambda: Love("C944", hand=ONE).use("C944").game.life[1], 2700),
    "C945": (lambda: Love("C945").use("C945").game.life[1], 2800),
    "C946": (lambda: next_turn(Love("C946 C901").use("C946")).stats("C901")[:2], (1100, 1100)),
    "C949": (lambda: Love("C949", hand=ONE, foe_card="T901").use("C949").names("discard", 1), ["T901"]),
    "C950": (
        lambda: ((s := Love("C950").use("C950").attack("C950")).game.life[1], s.names("discard")),
        (1900, ["C950"]),
    ),
    "C951": (lambda: Love(hand="C951").summon("C951").names("hand"), ["Filler"]),
    "C952": (
        lambda: Love("C908", "C952", foe_deck="C948 C901").attack("C908", "C952").names("field", 1),
        ["C901"],
    ),
    "C953": (lambda: Love("C953", hand="C948").summon("C948", "C953").game.life[1], 2700),
    "C954": (lambda: Love("C954", foe_hand="C901").attack("C954").names("discard", 1), ["C901"]),
    "C955": (lambda: Love("C905", "C955").attack("C905", "C955").game.life, [2800, 3000]),
    "C956": (lambda: Love("C956", "C901").attack("C956", "C901").game.life[1], 2100),
    "C957": (lambda: Love("C957").doki("C957").choose(1).names("hand"), ["Filler"]),
    "C958": (lambda: Love("C958", discard="C901").use("C958").choose(1).names("hand"), ["C901"]),
    "C959": (lambda: Love("C959", "C908").rigged((1, 2)).use("C959").names("discard", 1), ["C908"]),
    "C960": (lambda: Love("C960", hand=ONE).rigged((3, 6)).use("C960").game.life[1], 2600),
    "C961": (lambda: Love("C961 C905 C901").stats("C961").atk, 700),
    "C962": (
        lambda: Love("C962", deck="C901 C905 C910 C914").use("C962").pick("C905").names("deck"),
        ["C914", "C901", "C910"],
    ),
    "C963": (
        lambda: next_turn(Love("C963", deck="C901 C905 C910")).use("C963").names("hand"),
        ["C901", "C905"],
    ),
    "C964": (
        lambda: Love("C964", deck="C901 C905 C910").use("C964").pick("C901").pick("C910").names("deck"),
        ["C905", "C910", "C901"],
    ),
    "C965": (lambda: Love("C965").attack("C965").attack("C965").game.life[1], 200),
    "C966": (lambda: Love("C908", "C966").attack("C908", "C966").names("field", 1), ["C966"]),
    "C967": (lambda: Love("C967", hand="C908").summon("C908", "C967").names("field"), ["C908"]),
    "C968": (lambda: Love("C910", "C968").battle().offered(DOKI), []),
    "C969": (
        lambda: Love("C969 C901", "C922", hand=ONE).use("C969").battle().offered_cards(ATTACK),
        ["C901", "C969"],
    ),
    "T910": (lambda: Love("C948", foe_card="T910").attack("C948").use().game.life, [2300, 3000]),
    "S916": (lambda: Crush(row="S916").drive("b2W").choose(1).poses[0], "a2W"),
    "S917": (lambda: len(ram(1, row="S917").names("hand")), 2),
    "A914": (lambda: ram(hand="A914").play("A914").powers, (3, 2)),
    "A915": (lambda: Crush("c1N", "b1N", hand="A904 A915").play("A904").play("A915").powers, (5, 1)),
    "A916": (lambda: ram(9, foe_hand=["A916", SCRAP]).play("A916").drive("a3S~W").lives, (2, 2)),
    "A917": (lambda: Crush(hand="A917", discard="S906").play("A917").endings(), ["a1W", "b2W", "c3N"]),
    "A918": (lambda: ram(4, hand="A918", foe_row="S901").play("A918").lives, (2, 1)),
    "A919": (lambda: ram(hand="A919", discard=[SCRAP]).play("A919").powers, (4, 2)),
    "PC901": (lambda: list(map(len, Love("PC901").use("PC901").game.hand)), [1, 1]),
    "PC902": (
        lambda: ((s := Love("C901", "PC902").passes().use("PC902")).game.life[1], s.names("hand", 1)),
        (3500, ["PC902"]),
    ),
    "T901": (
        lambda: ((s := Love("C908", foe_card="T901").attack("C908").use()).game.life[1], s.names("hand")),
        (3000, ["C908"]),
    ),
    "T902": (
        lambda: [Love("C901 C948", "C905", hand=ONE, card="T902").use().names("field", n) for n in (0, 1)],
        [["C948"], []],
    ),
    "T903": (lambda: Love("C901 C905", card="T903").use().attack("C901").attack("C905").game.life[1], 900),
    "T904": (lambda: Love("C901 C905", foe_card="T904").passes().use().battle().offered(ATTACK), []),
    "T905": (lambda: Love("C901", deck="C908 C948", card="T905").use().names("field"), ["C948"]),
    "T906": (lambda: Love(foe="C908", card="T906").use().attack("C908").game.life[1], 900),
    "T907": (
        lambda: Love("C901", foe_card="T907", life=(9, 500)).attack("C901").use().game.outcome,
        Outcome(None, "effect"),
    ),
    "T908": (lambda: ((s := Love(card="T908").use()).game.life[0], s.names("hand")), (3800, ["Filler"])),
    "T909": (lambda: Love("C901", foe_card="T909").attack("C901").use().game.life, [2700, 2800]),
    "G903": (lambda: ram(6, theirs="G903", foe_row=PLATES).lives, (2, 3)),
    "G905": (lambda: ram(mine="G905").game.outcome, RUNG_OUT),
    "G906": (lambda: ram(theirs="G906").lives, (1, 1)),
    "S903": (lambda: ram(3, row="S903").game.outcome, RUNG_OUT),
    "S904": (lambda: ram(5, foe_row="S904").lives, (2, 0)),
    "S909": (lambda: Crush(hand="S909").equip("S909").names("hand"), ["Scrap"]),
    "S910": (lambda: ram(row="S910", foe_row="S910").lives, (3, 2)),
    "S911": (lambda: [ram(row="S911", down=down).lives for down in ((), [SCRAP])], [(1, 1), (2, 1)]),
    "S912": (lambda: ram(3, row="S912").lives, (3, 0)),
    "S914": (lambda: ram(row="S914", foe_row="S914").lives, (2, 3)),
    "S915": (lambda: Crush(hand="S915", discard="S901 S904").equip("S915").names("row"), ["S915", "S904"]),
    "A901": (lambda: Crush("b1N", "b3S", hand="A901").play("A901").lives, (2, 1)),
    "A902": (lambda: Crush("b2N", hand="A902").play("A902").endings(), ["b1E", "b1W"]),
    "A903": (lambda: Crush(hand="A903").play("A903").poses[0], "b2N"),
    "A904": (lambda: Crush("c1N", "b1N", hand="A904").play("A904").lives, (2, 1)),
    "A905": (lambda: Crush(hand="A905", discard="S901").play("A905").drive("c1W").names("row"), ["S901"]),
    "A906": (
        lambda: ((s := Crush(hand="A906").play("A906")).poses[0], TYPES[s.drive("b2E").game.type[0]]),
        ("b1W", "spin"),
    ),
    "A907": (lambda: ram(hand=["A907", SCRAP]).play("A907").game.outcome, RUNG_OUT),
    "A908": (lambda: ram(hand="A908").play("A908").lives, (1, 0)),
    "A909": (lambda: ram(hand="A909").play("A909").game.outcome, RUNG_OUT),
    "A910": (lambda: ram(3, hand="A910", foe_row="S901").play("A910").lives, (2, 1)),
    "A911": (lambda: ram(6, foe_hand="A911", foe_row=PLATES).play("A911").lives, (2, 3)),
    "A912": (lambda: ram(foe_hand="A912").play("A912").lives, (0, 2)),
    "A913": (lambda: ram(hand="A913").play("A913").lives, (1, 0)),
}
WITH_EFFECT = [card for card in PRACTICE.values() if card.effect]


@pytest.mark.parametrize("card", WITH_EFFECT, ids=lambda card: card.number)
def test_scenario(card):
    scenario, expected = SCENARIOS[card.number]
    assert scenario() == expected


@pytest.mark.parametrize("card", WITH_EFFECT, ids=lambda card: card.number)
def test_text_agrees_with_the_effect(card):
    assert (card.text, card.text_en) == tuple(Voice(lang).word(effect_words(card)) for lang in ("ja", "en"))


@pytest.mark.parametrize("notation", [love_notation, gear_notation])
def test_every_timing_is_used(notation):
    cards = [card for card in WITH_EFFECT if card.game == notation.VOCABULARY.game.id]
    timings = {(kind, timing) for kind, each in notation.VOCABULARY.timings.items() for timing in each}
    assert {(card.kind, card.stats["timing"]) for card in cards} == timings


@pytest.mark.parametrize("level", [1, 2, 3])
def test_characters_without_an_effect_have_higher_stats(level):
    sums = {True: [], False: []}
    for card in PRACTICE.values():
        if card.stat("level") == level:
            sums[bool(card.effect)].append(card.stat("atk") + card.stat("def"))
    assert min(sums[False]) > max(sums[True])
