"""Replays as data, and the prose that is made from them."""

import json
from random import Random

import pytest
from referee import Referee
from scenes import Crush, Love, character, gear, random_deck
from support import DECKS

from deckcheck import Replay, to_json
from deckcheck.games import WITH_ENGINE
from deckcheck.messages import Voice
from deckcheck.model import say
from deckcheck.simulation.narration import tell
from deckcheck.simulation.runs import Pairing

NAMES = [say("play.you"), say("play.opponent")]


def replay_json(game, seed):
    rng = Random(seed)
    pairing = Pairing(
        random_deck(game, rng), random_deck(game, rng), seed, ("random", ("greedy", "random")[seed % 2])
    )
    return json.loads(json.dumps(to_json(Replay(pairing, 1, NAMES))))


@pytest.mark.parametrize("game", WITH_ENGINE)
def test_another_program_can_referee_a_game_from_its_events(game):
    for seed in range(80):
        replay = replay_json(game, seed)
        Referee(replay)
        assert {"wins": 0, "losses": 1, "draws": None}[replay["result"]] == replay["events"][-1]["winner"]


@pytest.mark.parametrize("game", WITH_ENGINE)
def test_the_referee_notices_a_missing_event(game):
    replay = replay_json(game, 1)
    replay["events"].remove(next(each for each in replay["events"] if each["type"] == "drew"))
    with pytest.raises((AssertionError, ValueError)):
        Referee(replay)


@pytest.mark.parametrize("deck", ["toloveru-rush", "crushgear-dash"])
def test_events_are_the_same_in_every_language(cli, deck):
    call = ("goldfish", DECKS / f"{deck}.txt", "--seed", 1, "--replay", 1, "--json", "--lang")
    english, japanese = cli(*call, "en").json, cli(*call, "ja").json
    assert (english["events"], english["decks"]) == (japanese["events"], japanese["decks"])
    assert english["log"] != japanese["log"] and english["decks"][1]["dummy"]
    assert all({"type", "turn", "seat"} <= event.keys() for event in english["events"])


def told(scene):
    return "\n".join(tell(scene.book, scene.game.log, NAMES, Voice()))


def test_the_prose_says_whose_card_and_whose_number():
    text = told(Love("C917", "C917").attack("C917", "C917"))
    assert "Your C917 Golden Darkness had ATK 1000, and Opponent's C917 Golden Darkness had DEF 500." in text
    assert "Opponent's life: 2500" in text
    text = told(Crush("b1N", "b3S", gear("dash"), row="S901").drive("b3N"))
    assert "Your power was 3 (front 2, +1 by S901 Wedge Blade), and Opponent's power was 2 (front 2)." in text


def test_nothing_untrue_or_idle_is_told():
    survivor = Crush("b1N", "b3S", gear("dash", 4)).drive("b3N")
    assert "life 0" not in told(survivor) and "will lose at the next damage" in told(survivor)
    assert "DOKI2" not in told(Love([character("X", effect="doki2 +300 self")]).use("X"))
    rung_out = Crush("b1N", "b3S", gear("dash", 5)).drive("b3N")
    assert "B" not in "".join(rung_out.book.board(rung_out.game, 0))
