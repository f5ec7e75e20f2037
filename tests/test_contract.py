"""What every engine promises, checked by seeded random play. Nothing here knows one game from another."""

import json
from collections import Counter
from random import Random

import pytest
from scenes import positions

from deckcheck import to_json
from deckcheck.bots import playbook
from deckcheck.bots.players import make_bot
from deckcheck.engine import Seat, play
from deckcheck.games import WITH_ENGINE, rulebook
from deckcheck.messages import Voice
from deckcheck.model import say
from deckcheck.simulation.narration import tell

pytestmark = pytest.mark.parametrize("game", WITH_ENGINE)
SEATS = (0, 1)
NAMES = [say("play.you"), say("play.opponent")]


def all_cards(state):
    return [Counter(state.cards_of(seat)) for seat in SEATS]


def test_games_end_and_each_player_keeps_their_own_cards(game):
    for state, decks in positions(game, 150):
        assert all_cards(state) == [Counter(deck.cards) for deck in decks]
        assert state.outcome or 0 < len(state.actions()) == len(set(state.actions()))
        assert not state.awaits_chance


def test_a_copy_is_equal_and_independent(game):
    for state, _ in positions(game, 15):
        before, other = state.copy(), state.copy()
        for _ in range(3):
            if other.outcome is None:
                other.apply(other.actions()[0])
        assert state == before and (state.outcome or other != before)


def test_hidden_cards_and_chance_change_neither_the_view_nor_a_bots_choice(game):
    book, differed = playbook(game), 0
    for at, (state, _) in enumerate(positions(game, 25)):
        for seat in SEATS if state.outcome is None else ():
            twin = state.view(seat).sample(seat, Random(at))
            differed += twin.hand_of(1 - seat) != state.hand_of(1 - seat)
            assert twin.view(seat) == state.view(seat) and all_cards(twin) == all_cards(state)
            if seat == state.to_move and len(actions := state.actions()) > 1:
                assert twin.actions() == actions
                for name in ("greedy", "search") if at % 150 == 0 else ("greedy",):
                    first, second = (
                        make_bot(name, book, 1, 4)(Seat(each, seat), actions) for each in (state, twin)
                    )
                    assert first == second and first in actions
    assert differed > 100


def test_a_view_shows_no_card_that_its_seat_was_not_told_of(game):
    book, voice = rulebook(game), Voice()
    for state, decks in positions(game, 10):
        view = state.view(0)
        told = "".join(tell(book, state.log, NAMES, voice, seat=0))
        theirs = {card for card in view.cards_of(1) if card.id and card not in decks[1].aside}
        assert all(card.number in told for card in theirs) and view.log is None


def test_everything_can_be_put_into_words_and_into_json(game):
    book = rulebook(game)
    for at, (state, _) in enumerate(positions(game, 40)):
        voice, view = Voice(("en", "ja")[at % 2]), state.view(state.to_move)
        if state.outcome:
            assert all(list(tell(book, state.log, NAMES, voice, seat)) for seat in (*SEATS, None))
            events = json.loads(json.dumps(list(map(to_json, state.log))))
            assert (events[-1]["type"], events[-1]["winner"]) == ("ended", state.outcome.winner)
        else:
            choices = [voice.word(book.describe(view, action)) for action in state.actions()]
            assert len(set(choices)) == len(choices)
            assert book.picture(view, state.to_move, NAMES, voice)


def test_an_illegal_or_unknown_action_is_refused(game):
    state, _ = next(positions(game, 1))
    with pytest.raises(ValueError, match="illegal"):
        play(state, [lambda seat, actions: (99, 9, 9)] * 2)
    with pytest.raises(ValueError, match="no such action"):
        state.apply((99, 9, 9))
