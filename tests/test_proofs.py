"""What must hold of every verdict and proposal. These need no labels."""

import random

import pytest
from support import PLAIN_NAMES, counts

import deckcheck
from deckcheck.text import fold

NAME_PARTS = [
    "ドリル", "モーター", "突撃", "二枚", "刃", "タイプ", "2", "3", "の", "と", "は",
    "なし", "ギア", "くん", "！", "ー", "一", "改",
    "Ram", " Wheel", " and ", "Out", " X", "4WD ", "Mk-2", " 360", "Two ", "Gear", "The ", "'s", "(改)", "・", "：",
]  # fmt: skip
FORMS = [
    "{n} {c}", "{n}x {c}", "{n}枚 {c}", "{c} x{n}", "{c}×{n}", "{c} {n}", "{c}　{n}枚", "・{c} ×{n}", "- {n}x {c}",
    "{c} ({n})", "{c} …… {n}", "{c}\n{n}枚", "「{c}」{n}枚", "{n},{c}",
]  # fmt: skip
OPENINGS = [
    "",
    "Hi, here is my list!\n",
    "こんにちは、サンプルです。\n\n",
    "Player: Sample\nDeck name: Rush\n",
]
CLOSINGS = ["", "\nよろしくお願いします", "\n\nThanks!\nSample", "\nTotal: {size}"]
INTRUDERS = [
    "C077",
    "T021",
    "x2",
    "×2",
    "2枚",
    "2 copies",
    "actually",
    "instead",
    "やっぱり",
    "抜き",
    "変更",
    "→",
]


def random_deck(rng, name=None):
    """The game, the special card, and the other cards' counts."""
    if not name and rng.random() < 0.5:
        return "toloveru", "T009", {f"C{n:03}": rng.choice([2, 3, 3]) for n in rng.sample(range(1, 61), 9)}
    names = dict.fromkeys(name() for _ in range(5)) if name else rng.sample(PLAIN_NAMES, 5)
    return "crushgear", "雷神丸", dict(zip(names, rng.sample([3, 3, 2, 2, 1], 5), strict=False))


def written(rng, game, special, cards):
    form, label = rng.choice(FORMS), "Trouble" if game == "toloveru" else "Gear card"
    lines = [f"{label}: {special}", *(form.format(c=card, n=n) for card, n in cards.items())]
    size = sum(cards.values()) + (game == "toloveru")
    return rng.choice(OPENINGS) + "\n".join(lines) + rng.choice(CLOSINGS).format(size=size)


def intruded(rng, text, words):
    at = rng.choice([0, len(text), *(at for at, char in enumerate(text) if char in " \n")])
    return text[:at] + rng.choice([f" {words} ", f"\n{words}\n"]) + text[at:]


@pytest.mark.parametrize("seed", range(4))
def test_a_number_a_count_or_a_change_put_anywhere_is_never_passed_over(check, seed):
    rng, decided = random.Random(seed), 0
    for _ in range(250):
        game, special, cards = random_deck(rng)
        text, words = written(rng, game, special, cards), rng.choice(INTRUDERS)
        before = check(text, game=game)
        decided += bool(before.hash)
        after = check(changed := intruded(rng, text, words), game=game)
        if before.hash and after.hash:
            is_in_a_card = any(
                words in card for card in counts(after)
            )  # as a number, or inside a quoted name
            assert is_in_a_card or ("2" in words and after.hash != before.hash), changed
    assert decided > 200


@pytest.mark.parametrize("seed", range(4))
def test_any_names_in_any_form_read_back_or_need_review(check, seed):
    rng, decided = random.Random(seed), 0

    def name():
        is_odd = rng.random() < 0.3
        return (
            "".join(rng.sample(NAME_PARTS, rng.randint(2, 3))).strip() if is_odd else rng.choice(PLAIN_NAMES)
        )

    for _ in range(400):
        game, special, cards = random_deck(rng, name)
        report = check(text := written(rng, game, special, cards), game=game)
        if report.hash:
            decided += 1
            read = {fold(name): n for name, n in counts(report).items()}
            assert read == {fold(name): n for name, n in {**cards, special: 1}.items()}, text
        else:
            assert report.in_doubt, text
    assert decided > 100


@pytest.mark.parametrize("seed", range(4))
def test_a_proposal_once_taken_reads_as_the_cards_that_it_showed(check, seed):
    rng, library, proposed = random.Random(seed), deckcheck.Library(), 0
    for _ in range(60):
        game, special, cards = random_deck(rng)
        card = rng.choice(list(cards))
        words = rng.choice(
            [*INTRUDERS, f"やっぱり{card}を1枚減らします", f"no {card} this time", f"{card} x1", "and"]
        )
        text = intruded(rng, written(rng, game, special, cards), words)
        text = text.replace("\n", rng.choice(["\n", "\n", "、", ". "]))
        if proposal := check(text, game=game).proposed:
            proposed += 1
            for taken in (proposal.text, deckcheck.fmt(text, accept=True, game=game, db=library).text):
                report = check(taken, game=game)
                assert (report.verdict, counts(report)) == (proposal.verdict, counts(proposal)), text
    assert proposed > 30
