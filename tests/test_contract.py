"""What every engine promises, checked by seeded random play on decks drawn from all the practice cards."""

from collections import Counter
from random import Random

import pytest
from scenes import PRACTICE

from deckcheck.deal import Deck, streams
from deckcheck.engine import LAST_TURN, Seat, play
from deckcheck.games import rulebook
from deckcheck.games.toloveru.playmat import CARD
from deckcheck.messages import Voice
from deckcheck.simulation.bots import make_bot
from deckcheck.simulation.narration import tell

pytestmark = pytest.mark.parametrize("game", ["toloveru", "crushgear"])


def random_deck(game, rng):
    cards = [card for card in PRACTICE.values() if card.game == game]
    aside = [card for card in cards if card.kind in ("trouble", "gear")]
    pile = rng.choices([card for card in cards if card not in aside], k=11 if game == "crushgear" else 24)
    return Deck(game, tuple(pile), (rng.choice(aside),))


def positions(game, games):
    """Every position of some random games, the last included."""
    for seed in range(games):
        rng = Random(seed)
        decks = random_deck(game, rng), random_deck(game, rng)
        state = rulebook(game).setup(*decks).start(streams(seed, 0), None, [])
        while state.outcome is None:
            assert state.turn < LAST_TURN
            yield state, decks
            state.apply(rng.choice(state.actions()))
        yield state, decks


def all_cards(state):
    piles = [*state.deck, *state.hand, *state.discard]
    if hasattr(state, "field"):
        piles += [[piece & CARD for field in state.field for piece in field], state.trouble]
    else:
        piles += [*state.row, state.face_down, state.lineup.gears]
    owners = state.lineup.numbering.owners
    return Counter((owners[card], state.card(card)) for pile in piles for card in pile if card >= 0)


def test_games_end_cards_are_conserved_and_limits_hold(game):
    reasons = set()
    for state, decks in positions(game, 150):
        assert all_cards(state) == Counter((seat, card) for seat in (0, 1) for card in decks[seat].cards)
        owners = state.lineup.numbering.owners
        assert all(owners[card] == seat for seat in (0, 1) for card in state.hand[seat] + state.discard[seat])
        if game == "toloveru":
            assert all(
                len({state.card(piece).name for piece in field}) == len(field) <= 3 for field in state.field
            )
            assert min(state.life) >= 0
        else:
            assert all(0 <= pose < 36 for pose in state.pose) and state.quiet < 3
        if state.outcome:
            reasons.add(state.outcome.reason)
        else:
            assert 0 < len(state.actions()) == len(set(state.actions()))
    assert reasons >= ({"life", "deck-out"} if game == "toloveru" else {"damage", "ring-out", "drove-out"})


def test_a_copy_is_equal_and_independent(game):
    for state, _ in positions(game, 15):
        before, other = state.copy(), state.copy()
        for _ in range(3):
            if other.outcome is None:
                other.apply(other.actions()[0])
        assert state == before and (state.outcome or other != before)


def test_hidden_cards_change_neither_the_view_nor_a_bots_choice(game):
    book, differed = rulebook(game), 0
    for at, (state, _) in enumerate(positions(game, 25)):
        for seat in (0, 1) if state.outcome is None else ():
            twin = state.view(seat).sample(seat, Random(at))
            differed += twin.hand != state.hand
            assert twin.view(seat) == state.view(seat) and all_cards(twin) == all_cards(state)
            if seat == state.to_move and len(actions := state.actions()) > 1:
                assert twin.actions() == actions
                for name in ("greedy", "search") if at % 40 == 0 else ("greedy",):
                    first, second = (
                        make_bot(name, book, 1, 8)(Seat(each, seat), actions) for each in (state, twin)
                    )
                    assert first == second and first in actions
    assert differed > 100


def test_a_view_holds_no_hidden_card(game):
    for state, _ in positions(game, 10):
        view = state.view(0)
        known = state.shown[1] if game == "toloveru" else ()
        assert tuple(filter(None, view.hand[1] + view.deck[1])) == known
        assert list(view.deck[0]) == sorted(view.deck[0]) and view.log is None


def test_everything_can_be_put_into_words(game):
    book, names = rulebook(game), ["A", "B"]
    for at, (state, _) in enumerate(positions(game, 30)):
        voice, view = Voice(("en", "ja")[at % 2]), state.view(state.to_move)
        if state.outcome:
            assert len(list(tell(state.log, names, voice, seat=0))) >= len(state.log)
        else:
            choices = [voice.word(book.describe(view, action)) for action in state.actions()]
            assert len(set(choices)) == len(choices)
            assert book.picture(view, state.to_move, names, voice)


def test_the_loop_refuses_an_illegal_action(game):
    state, _ = next(positions(game, 1))
    with pytest.raises(ValueError, match="illegal"):
        play(state, [lambda seat, actions: (9, 9, 9)] * 2)
