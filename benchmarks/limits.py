"""Input at and beyond the limits, each run with its memory capped at 500 MB. Usage: limits.py [refused | linear]"""

import sys
import zipfile
from collections.abc import Callable
from itertools import count
from pathlib import Path
from random import Random

from harness import DECKCHECK, DECKS, cost, output, scratch, target

CAP_MB = 500
DECK = "3 C001\n3 C006\n3 C012\n3 C017\n3 C023\n3 C031\n2 C040\n1 T009"
_catalogues = count()
Call = list[str | Path]


def capped(call: Call) -> Call:
    """A run that meets the cap says so, and is then taken for a crash."""
    line = f'ulimit -v {CAP_MB * 1024}; yes y | "$@" >out.txt 2>&1; status=$?;'
    line += ' grep -q "out of memory" out.txt && exit 9; exit $status'
    return ["/bin/sh", "-c", line, "-", *DECKCHECK, *call]


def saved(name: str, text: str) -> str:
    Path(name).write_text(text, encoding="utf-8")
    return name


def workbook(rows: str, shared: str = "", sheets: int = 1) -> str:
    header = "".join(f'<c t="inlineStr"><is><t>{name}</t></is></c>' for name in ("number", "name", "kind"))
    listed = "".join(f'<sheet name="{n}" id="1"/>' for n in range(sheets))
    link = '<Relationship Id="1" Type="worksheet" Target="1.xml"/>'
    with zipfile.ZipFile("book.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/workbook.xml", f"<workbook><sheets>{listed}</sheets></workbook>")
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{link}</Relationships>")
        book.writestr("xl/sharedStrings.xml", f"<sst><si><t>{shared}</t></si></sst>")
        book.writestr("xl/1.xml", f"<worksheet><sheetData><row>{header}</row>{rows}</sheetData></worksheet>")
    return "book.xlsx"


def importing(file: str) -> Call:
    return ["cards", "import", file, "--game", "crushgear", "--db", f"{next(_catalogues)}.db"]


def ruled(rules: str) -> Call:
    return ["validate", saved("deck.txt", DECK), "--rules", saved("rules.toml", rules)]


def form(rows: list[str], *options: str) -> Call:
    return [
        "event",
        saved("form.csv", "Timestamp,Name,Deck list\n" + "\n".join(rows)),
        "-g",
        "toloveru",
        *options,
    ]


def zipped(lists: list[str]) -> Call:
    with zipfile.ZipFile("lists.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, text in enumerate(lists):
            archive.writestr(f"{number}.txt", text)
    return ["event", "lists.zip", "-g", "toloveru"]


def overlapping_wants() -> Call:
    rng, letters = Random(1), "abcdefghijklmn"
    rows = [f"O-{n},{n},action,{' '.join(3 * c for c in letters if rng.random() < 0.3)}" for n in range(600)]
    output(
        "cards", "import", saved("odd.csv", "number,name,kind,text\n" + "\n".join(rows)), "-g", "crushgear"
    )
    deck = saved("odd.txt", "Game: crushgear\n" + "".join(f"1 O-{n}\n" for n in range(600)))
    return ["odds", deck, "--allow-illegal", *(f"--want=text:{3 * c}" for c in letters)]


def random_deck(rng: Random) -> str:
    return "".join(f"{rng.randint(1, 3)} C{n:03}\n" for n in rng.sample(range(1, 900), 17)) + "1 T009"


def resolving(players: int) -> Call:
    Path("answers.toml").unlink(missing_ok=True)
    return form(
        [f',Player {n},"{DECK}\n-1 C050"' for n in range(players)], "--save", "answers.toml", "--resolve"
    )


REFUSED: dict[str, Callable[[], Call]] = {
    "one long text in 100,000 cells": lambda: importing(
        workbook(("<row>" + '<c t="s"><v>0</v></c>' * 100 + "</row>") * 1000, "x" * 30_000)
    ),
    "a row of 20,000,000 cells": lambda: importing(workbook("<row>" + "<c/>" * 20_000_000 + "</row>")),
    "2,000 sheets": lambda: importing(workbook("", sheets=2000)),
    "a CSV of 90 MB": lambda: importing(saved("wide.csv", "number,name\n" + ("ab," * 1000 + "\n") * 30_000)),
    "a CSV of 9,000,000 cells": lambda: importing(
        saved("wide.csv", "number,name\n" + ("ab," * 300 + "\n") * 30_000)
    ),
    "a key of 30,000 parts": lambda: ruled("a." * 30_000 + "a = 1"),
    "400,000 quote marks": lambda: ruled("name = " + '\\"' * 400_000),
    "ten lists of 1 MB": lambda: zipped(["3 C001\n" * 149_000] * 10),
    "14 wants that overlap in 600 cards": overlapping_wants,
    "10,000,000,000 games": lambda: ["tune", DECKS / "toloveru-rush.txt", "-n", "10000000000"],
}
# Each with a size near its limit.
LINEAR: dict[str, tuple[int, Callable[[int], Call]]] = {
    "rows with a formatted cell in the last column": (
        200_000,
        lambda n: importing(workbook('<row><c r="XFD1"/></row>' * n)),
    ),
    "sheets with a cell in the last row": (
        1000,
        lambda n: importing(workbook('<row r="1048576"><c r="D1"><v>1</v></c></row>', sheets=n)),
    ),
    "cards of 19 cells and 99 characters": (
        200_000,
        lambda n: importing(
            saved(
                "cards.csv",
                "number,name,kind,text" + ",memo" * 15 + "\n"
                + "".join(f"X-{at},Card {at},action,{'語' * 26}{',ab' * 15}\n" for at in range(n)),
            )
        ),
    ),
    "rulings in a rules file": (
        20_000,
        lambda n: ruled("".join(f'[rulings.P{at}]\n"-1 C050" = "ignore"\n' for at in range(n))),
    ),
    "late lists of one player": (
        40_000,
        lambda n: form([f'2026-11-27 10:00,A,"{DECK}"'] * n, "--deadline", "2026-11-26 13:00"),
    ),
    "players with lists of 18 lines": (
        20_000,
        lambda n: form([f',Player {at},"{random_deck(Random(at))}"' for at in range(n)]),
    ),
    "lists of 3,000 cards on ten lines": (
        140,
        lambda n: zipped([("C001, " * 300 + "\n") * 10] * n),
    ),
    "answers to --resolve": (1200, resolving),
}  # fmt: skip


def refused() -> None:
    usual = cost(capped(["validate", saved("deck.txt", DECK)])).seconds
    for name, make in REFUSED.items():
        seconds, mb = cost(capped(make()), statuses=[2])
        print(f"  {mb:.0f} MB: {Path('out.txt').read_text()[:110].strip()}")
        target(f"{name}, refused / one validate", seconds / usual, most=10)


def linear() -> None:
    for name, (size, make) in LINEAR.items():
        quarter, whole = (cost(capped(make(n))) for n in (size // 4, size))
        print(f"  {whole.seconds:.1f} s, {whole.mb:.0f} MB")
        target(f"{size:,} {name} / a quarter of them", whole.seconds / quarter.seconds, most=5)


if __name__ == "__main__":
    with scratch():
        for part in sys.argv[1:] or ("refused", "linear"):
            {"refused": refused, "linear": linear}[part]()
