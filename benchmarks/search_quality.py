"""Search on 13,801 real names, beside plain rapidfuzz. Usage: search_quality.py DATA_FOLDER [SEED]

Each query is made from one card. It counts if it names that card alone: no other card has it as a name
(or, for a part, inside a name; or, for a typo, as near). That is judged here without deckcheck's code.
"""

import random
import re
import string
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import jaconv
from harness import output, read_tsv, scratch, stopwatch, target
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from deckcheck.catalogue import Catalogue, default_path
from deckcheck.search.query import Searcher

RULES = 'id = "ygo"\nname = "Real names"\nkinds = ["Monster", "Spell", "Trap"]\n'
NAMES = ("name_ja", "reading", "romaji", "name_en")
PER_KIND = 150
Row = dict[str, str]


def plain(text: str) -> str:
    return "".join(filter(str.isalnum, jaconv.kata2hira(unicodedata.normalize("NFKC", text)).lower()))


def respelt(text: str, pairs: str) -> str:
    for pair in pairs.split():
        text = text.lower().replace(*pair.split(">"))
    return text


def with_typos(text: str, n: int, rng: random.Random) -> str:
    letters = string.ascii_lowercase if text.isascii() else [chr(code) for code in range(0x30A2, 0x30F3)]
    for _ in range(n):
        at = rng.randrange(len(text) - 1)
        new = rng.choice(["", rng.choice(letters), text[at] + rng.choice(letters), None])
        text = text[:at] + (text[at + 1] + text[at] + text[at + 2 :] if new is None else new + text[at + 1 :])
    return text


def part(text: str, rng: random.Random) -> str:
    words = text.split()
    if text.isascii():
        size = rng.randrange(1, len(words)) if len(words) > 1 else 0
        start = rng.randrange(len(words) - size + 1)
        return " ".join(words[start : start + size])
    size = max(2, len(text) * 2 // 3)
    start = rng.randrange(max(1, len(text) - size + 1))
    return text[start : start + size]


def reordered(text: str, rng: random.Random) -> str:
    words = text.split()
    at = rng.randrange(1, len(words)) if len(words) > 1 else 0
    return " ".join(words[at:] + words[:at]) if at else ""


def alias(row: Row) -> str:
    """The data has no nicknames, so each long English name is given a clipped one."""
    words = re.findall("[A-Za-z]{3,}", row["name_en"])
    return "".join(word[:3] for word in words) if len(words) > 2 else ""


KINDS: dict[str, Callable[[Row, random.Random], str]] = {
    "kanji": lambda row, rng: row["name_ja"],
    "hiragana": lambda row, rng: jaconv.kata2hira(row["reading"]),
    "katakana": lambda row, rng: jaconv.hira2kata(row["reading"]),
    "half-width kana": lambda row, rng: jaconv.z2h(jaconv.hira2kata(row["reading"])),
    "romaji with macrons": lambda row, rng: row["romaji"],
    "romaji, short vowels": lambda row, rng: respelt(row["romaji"], "ā>a ī>i ū>u ē>e ō>o"),
    "romaji, doubled vowels": lambda row, rng: respelt(row["romaji"], "ā>aa ī>ii ū>uu ē>ee ō>ou"),
    "romaji, kunrei": lambda row, rng: respelt(
        row["romaji"], "shi>si sh>sy chi>ti ch>ty tsu>tu fu>hu ji>zi j>zy"
    ),
    "English": lambda row, rng: row["name_en"].lower(),
    "alias": lambda row, rng: alias(row),
    "sloppy number": lambda row, rng: re.sub("(?<=[a-z-])0+(?=[0-9])", "", row["number"].lower()).replace(
        "-", rng.choice(["", " ", "-"])
    ),
    "part, English": lambda row, rng: part(row["name_en"], rng),
    "part, Japanese": lambda row, rng: part(row["name_ja"], rng),
    "other word order": lambda row, rng: reordered(row["name_en"], rng),
    "typo, English": lambda row, rng: with_typos(row["name_en"], 1, rng) if len(row["name_en"]) > 3 else "",
    "typo, Japanese": lambda row, rng: with_typos(row["name_ja"], 1, rng) if len(row["name_ja"]) > 3 else "",
    "typos, two": lambda row, rng: with_typos(row["name_en"], 2, rng) if len(row["name_en"]) > 7 else "",
}


def load(rows: list[Row], file: Path) -> None:
    lines = ["\t".join([*rows[0], "aliases"]), *("\t".join([*row.values(), alias(row)]) for row in rows)]
    file.write_text("\n".join(lines), encoding="utf-8")
    Path("ygo.toml").write_text(RULES, encoding="utf-8")
    output("games", "add", "ygo.toml")


def main(data: Path, seed: int) -> None:
    rows, rng = read_tsv(data / "ygo_names.tsv"), random.Random(seed)
    load(rows, Path("cards.tsv"))
    print(output("cards", "import", "cards.tsv", "--game", "ygo").splitlines()[-1])
    names = [(name, row["number"]) for row in rows for name in (*map(row.get, NAMES), alias(row)) if name]
    keys, texts = [plain(name) for name, _ in names], [name for name, _ in names]

    def names_one_card(kind: str, query: str, number: str) -> bool:
        key = plain(query)
        if kind.startswith("typo"):
            near = process.extract(key, keys, scorer=OSA.distance, score_cutoff=2, limit=None)
            return {names[at][1] for _, distance, at in near if distance == near[0][1]} <= {number}
        fits = (lambda other: key in other) if kind.startswith("part") else key.__eq__
        return bool(key) and {names[at][1] for at, other in enumerate(keys) if fits(other)} <= {number}

    queries = []
    for kind, make in KINDS.items():
        made = ((make(row, rng), row["number"]) for row in rng.sample(rows, len(rows)))
        usable = (
            (kind, query, number) for query, number in made if query and names_one_card(kind, query, number)
        )
        queries += [next(usable) for _ in range(PER_KIND)]

    searcher = Searcher([Catalogue.open(default_path()).shelf("ygo")])
    with stopwatch() as ours:
        firsts = [[hit.card.number for hit in searcher.search(query)[:1]] for _, query, _ in queries]
    sample = queries[::5]
    with stopwatch() as theirs:
        plain_firsts = [
            names[process.extractOne(query, texts, scorer=fuzz.WRatio)[2]][1] for _, query, _ in sample
        ]
    right = defaultdict(int)
    for (kind, query, number), first in zip(queries, firsts, strict=True):
        right[kind] += first == [number]
        if first != [number]:
            print(f"    missed {kind}: {query!r} is {number}, got {first}")
    for kind, n in right.items():
        print(f"  {kind}: {n} of {PER_KIND}")
    plain_right = sum(first == number for first, (_, _, number) in zip(plain_firsts, sample, strict=True))
    each, plain_each = ours[0] / len(queries), theirs[0] / len(sample)
    print(f"  deckcheck: {each * 1000:.1f} ms a query, indexing included")
    print(
        f"  extractOne with WRatio, on every fifth: {plain_right / len(sample):.1%} at {plain_each * 1000:.0f} ms"
    )
    target(f"right card first, % of {len(queries)}", 100 * sum(right.values()) / len(queries), least=98)
    target("times faster than extractOne", plain_each / each, least=5)
    nonsense = ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(6, 14))) for _ in range(300)]
    print(f"  random letters that find nothing: {sum(not searcher.search(each) for each in nonsense)} of 300")


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    with scratch():
        main(folder, int(sys.argv[2]) if sys.argv[2:] else 1)
