"""A filter means the same in a search and in an effect."""

from dataclasses import replace

import pytest

import deckcheck
from deckcheck.games import effect_of, effect_words
from deckcheck.messages import Voice

LIBRARY = deckcheck.Library()
FILTERS = {
    ("toloveru", "C909", "character"): [
        "level:1", "level=1,3", "level:1|3", "level!=1|3", "level:2..", "not:level:..2", "-level<=2", "atk>=1,000",
        "atk:500,600", "atk:1,000",
        "doki2:none", "not:sex:female", "name==Peke|Celine", "レベル:2~3",
    ],
    ("crushgear", "A901", "setting"): ["slot:motor,wheel", "slot:motor|wheel", "!slot:motor", "slot!=motor,wheel"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("game", "number", "kind", "text"), [(*key, each) for key, texts in FILTERS.items() for each in texts]
)
def test_a_search_and_an_effect_keep_the_same_cards(game, number, kind, text):
    card = replace(
        deckcheck.show_card(number, game=game, db=LIBRARY).card, effect=f"search 1 kind:{kind} {text}"
    )
    card = replace(card, stats={**card.stats, "timing": "attack"}) if game == "crushgear" else card
    cards, (step,) = deckcheck.list_cards(game=game, db=LIBRARY), effect_of(card)
    found = deckcheck.find_cards(f"kind:{kind} {text}", game=game, limit=0, db=LIBRARY)
    assert set(filter(step.filter.passes, cards)) == set(found)
    assert 0 < len(found) < sum(each.kind == kind for each in cards)
    assert Voice("ja").word(effect_words(card)) != Voice("en").word(effect_words(card))


@pytest.mark.parametrize("text", ["level>none", "level:3..1"])
def test_a_filter_without_sense_is_refused(text):
    with pytest.raises(deckcheck.InputError, match="level"):
        deckcheck.find_cards(text, db=LIBRARY)
