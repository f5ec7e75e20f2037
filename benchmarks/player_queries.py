"""Search as players type it, on 2,684 real One Piece cards and the practice set. Usage: player_queries.py DATA_FOLDER [SEED]

Each query comes with a test of its results, which is written here without deckcheck's code.
"""

import random
import re
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from harness import read_tsv, scratch, target
from search_quality import PER_KIND, plain

import deckcheck
from deckcheck import Card

KINDS = {"Leader": "リーダー", "Character": "キャラ", "Event": "イベント", "Stage": "ステージ"}
LABELS = {**KINDS, "cost": "コスト", "power": "パワー"}
STATS = 'cost.type = "number"\npower.type = "number"\ncolors.type = "text"\ntypes.type = "text"\n'
RULES = f'id = "op"\nname = "Real cards"\nkinds = {list(KINDS)}\n[stats]\n{STATS}[words]\n' + "".join(
    f'{word} = ["{word}", "{label}"]\n' for word, label in LABELS.items()
)
SHOWN = 20


class Query(NamedTuple):
    kind: str
    text: str
    is_right: Callable[[Sequence[Card]], bool]
    game: str = "op"


def first(kind: str, text: str, test: Callable[[Card], object], game: str = "op") -> Query:
    return Query(kind, text, lambda found: bool(found and test(found[0])), game)


def words_of(name: str) -> set[str]:
    return set(map(plain, re.split(r"[^\w'’-]+", unicodedata.normalize("NFKC", name)))) - {""}


def by_word(cards: Sequence[Card]) -> Iterator[Query]:
    bearers: dict[str, set[str]] = defaultdict(set)
    typed = {}
    for card in cards:
        for name in (card.name, card.name_en):
            typed |= {plain(word): word.lower() for word in re.split(r"[^\w'’-]+", name)}
            for word in words_of(name) | {plain(name)}:
                bearers[word].add(card.name)
    keys = {plain(name): card.name for card in cards for name in (card.name, card.name_en)}
    printings = Counter(card.name for card in cards)
    for word, names in sorted(bearers.items()):
        if word not in typed or len(word) < (3 if word.isascii() else 2) or word.isdigit():
            continue
        query = first("whole word", typed[word], lambda card, names=names: card.name in names)
        yield query
        if any(key.startswith(word) and name not in names for key, name in keys.items()):
            yield query._replace(kind="whole word, and a prefix of another name")
        if 1 < len(names) <= 5 and sum(printings[name] for name in names) > SHOWN:
            yield Query("no name buried", typed[word], lambda found, n=names: n <= {c.name for c in found})


def respelt(cards: Sequence[Card]) -> Iterator[Query]:
    for name in sorted({name for card in cards for name in (card.name, card.name_en)}):
        spellings = {
            "no punctuation": " ".join(re.sub(r"[^\w\s]", "" if not name.isascii() else " ", name).split()),
            "no punctuation, run together": re.sub(r"[^\w\s]", "", name),
            "and for &": re.sub(" ?[&＆] ?", " and ", name),
            "the other star": name.translate(str.maketrans("★☆", "☆★")),
        }
        for kind, text in spellings.items():
            if text != name:
                yield first(kind, text, lambda card, name=name: plain(name) in map(plain, card.names))


def with_filters(cards: Sequence[Card]) -> Iterator[Query]:
    for card in cards:

        def is_alike(other: Card, card: Card = card) -> bool:
            return plain(card.name) in plain(other.name) or plain(card.name_en) in plain(other.name_en)

        for text in (f"{card.name} {KINDS[card.kind]}", f"{card.name_en} {card.kind}".lower()):
            yield first(
                "name and kind", text, lambda c, alike=is_alike, k=card.kind: alike(c) and c.kind == k
            )
        for stat in ("cost", "power"):
            if isinstance(n := card.stats.get(stat), int):

                def has(other: Card, stat: str = stat, n: int = n) -> bool:
                    return other.stats.get(stat) == n

                for text in (f"{card.name} {LABELS[stat]}{n}", f"{card.name_en} {stat} {n}"):
                    yield first(
                        "name and figure", text, lambda c, alike=is_alike, has=has: alike(c) and has(c)
                    )
                yield first(
                    "at least", f"{LABELS[stat]}{n}以上", lambda c, s=stat, n=n: c.stats.get(s, -1) >= n
                )
        for stat in ("colors", "types"):
            if value := str(card.stats.get(stat, "")):
                # A value that is also a card's whole name may find that card.
                yield first(
                    "displayed value",
                    value,
                    lambda c, s=stat, v=value: v in str(c.stats.get(s)) or plain(v) in map(plain, c.names),
                )


def on_the_practice_set(library: deckcheck.Library) -> Iterator[Query]:
    for game in (each.game for each in deckcheck.list_games(db=library) if each.game.id != "op"):
        for card in deckcheck.list_cards(game=game.id, db=library):
            for name, value in [("kind", card.kind), *card.stats.items()]:
                if isinstance(value, int):
                    texts = [f"{label}{gap}{value}" for label in game.label(name) for gap in ("", " ")]
                else:
                    texts = list(game.label(value)) if name != "effect_name" else []
                for text in texts:
                    yield first(
                        "practice value", text, lambda c, v=value: v in (c.kind, *c.stats.values()), game.id
                    )
            if card.practice and game.id == "toloveru" and card.kind == "character":
                yield first("own before invented", card.name, lambda c: not c.practice, game.id)


def main(data: Path, seed: int) -> None:
    library, rng = deckcheck.Library(), random.Random(seed)
    deckcheck.add_game(RULES.encode(), db=library)
    deckcheck.import_cards(data / "onepiece" / "cards.tsv", game="op", db=library)
    cards = deckcheck.list_cards(game="op", db=library)
    assert len(cards) == len(read_tsv(data / "onepiece" / "cards.tsv"))
    names = sorted(
        {card.name for card in deckcheck.find_cards("kind:character", game="toloveru", limit=999, db=library)}
    )
    own = "number,name\n" + "".join(f"C{at:03},{name}（見本）\n" for at, name in enumerate(names, 1))
    deckcheck.import_cards(own.encode(), game="toloveru", db=library)
    kinds: dict[str, dict[str, Query]] = defaultdict(dict)
    for query in (*by_word(cards), *respelt(cards), *with_filters(cards), *on_the_practice_set(library)):
        kinds[query.kind][query.text] = query
    right = asked = 0
    for kind, queries in kinds.items():
        sample = rng.sample(list(queries.values()), min(PER_KIND, len(queries)))
        found = [deckcheck.find_cards(q.text, game=q.game, limit=SHOWN, db=library) for q in sample]
        missed = [(q, hits) for q, hits in zip(sample, found, strict=True) if not q.is_right(hits)]
        for query, hits in missed:
            print(f"    missed {query.text!r}: got {[card.name for card in hits[:2]]}")
        print(f"  {kind}: {len(sample) - len(missed)} of {len(sample)}")
        right, asked = right + len(sample) - len(missed), asked + len(sample)
    target(f"right card first, % of {asked}", 100 * right / asked, least=98)


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    with scratch():
        main(folder, int(sys.argv[2]) if sys.argv[2:] else 1)
