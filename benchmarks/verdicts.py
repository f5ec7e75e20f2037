"""Verdicts and proposals on whole messages. Usage: verdicts.py [--show] CASES.jsonl...

A case has a `game`, a `text`, its `truth`, and whether it is `plain`. It may give the true `size` and `deck`, say that
it is a `form` answer, name cards to `ban`, and say `needs_cards`, which are then imported from the sheet
`GAME-cards.csv` beside the file. All the files are measured as one set.
"""

import argparse
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import deckcheck
from deckcheck.text import fold

Case = dict[str, Any]


class Result(NamedTuple):
    case: Case
    is_wrong: bool  # the verdict, or the cards that it rests on
    is_decided: bool
    is_well_proposed: bool


@cache
def library(sheet: Path | None, game: str) -> deckcheck.Library:
    cards = deckcheck.Library()
    if sheet:
        deckcheck.import_cards(sheet, game=game, db=cards)
    return cards


def reports_of(cases: Sequence[Case], folder: Path) -> Iterator[tuple[Case, deckcheck.Report]]:
    """Those of one game, catalogue and ban are checked together, as an event's are."""
    groups = defaultdict(list)
    for case in cases:
        groups[case["game"], bool(case.get("needs_cards")), tuple(case.get("ban", ()))].append(case)
    for (game, needs_cards, ban), group in groups.items():
        cards = library(folder / f"{game}-cards.csv" if needs_cards else None, game)
        texts = [case["text"].encode() for case in group]
        yield from zip(group, deckcheck.validate_all(texts, game=game, ban=ban, db=cards), strict=True)


def tally(cards: Iterable[tuple[str, int]]) -> Counter[str]:
    """A gloss in brackets after a name, as in `Gaiki (鎧輝)`, is left out on both sides."""
    counts = Counter[str]()
    for name, count in cards:
        counts[fold(re.sub(r"(?<=\S) ?[(（][^()（）]*[)）]$", "", name))] += count
    return counts


def is_true(case: Case, reading: deckcheck.Report | deckcheck.Proposal) -> bool:
    """The verdict and the size, and every card and count where the case gives its deck."""
    if reading.verdict != case["truth"] or reading.size != case.get("size", reading.size):
        return False
    if not case.get("deck"):
        return True
    true = tally(case["deck"].items())
    read = [
        (next((name for name in each.card.names if fold(name) in true), each.card.ref), each.count)
        for each in reading.cards
    ]
    return tally(read) == true


def result_of(case: Case, report: deckcheck.Report) -> Result:
    is_decided = report.verdict in ("legal", "illegal")
    if is_decided and report.in_doubt:  # illegal however the doubts are read, so no deck is claimed
        is_wrong = case["truth"] != "illegal"
    elif is_decided:
        is_wrong = not is_true(case, report)
    else:
        is_wrong = report.verdict == "unreadable" and case["truth"] != "review"
    return Result(case, is_wrong, is_decided, bool(report.proposed and is_true(case, report.proposed)))


def results_of(path: Path) -> list[Result]:
    cases = list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))
    return [result_of(case, report) for case, report in reports_of(cases, path.parent)]


def measure(results: Sequence[Result]) -> bool:
    plain = [each for each in results if each.case["plain"]]
    forms = [each for each in plain if each.case.get("form")]
    reviewed = [each for each in plain if not each.is_decided]
    figures = [
        ("wrong verdicts, or right ones on wrong cards", [each.is_wrong for each in results], 0, 0),
        ("plain form answers sent to review", [not each.is_decided for each in forms], 0, 5),
        ("plain messages sent to review", [not each.is_decided for each in plain], 0, 35),
        ("of those, first proposal exactly right", [each.is_well_proposed for each in reviewed], 90, 100),
    ]
    met = []
    for name, hits, least, most in (figure for figure in figures if figure[1]):
        percent = 100 * sum(hits) / len(hits)
        met.append(least <= percent <= most)
        target = f"at least {least}%" if least else f"at most {most}%"
        print(
            f"{'ok  ' if met[-1] else 'MISS'} {name}: {sum(hits)} of {len(hits)}, {percent:.1f}% ({target})"
        )
    return all(met)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true", help="name each case that is wrong or badly proposed")
    args = parser.parse_args()
    found = [result for file in args.files for result in results_of(file)]
    for each in found if args.show else ():
        if each.is_wrong or (each.case["plain"] and not each.is_decided and not each.is_well_proposed):
            print(f"{each.case['id']}: {'wrong' if each.is_wrong else 'badly proposed'}")
    for game in sorted({each.case["game"] for each in found}):
        print(game)
        measure([each for each in found if each.case["game"] == game])
    print("both games")
    sys.exit(not measure(found))
