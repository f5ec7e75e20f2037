"""Verdicts on whole messages. Usage: verdicts.py [--most-reviews PERCENT] [--show] CASES.jsonl...

A case has a `game`, a `text`, its `truth`, and whether it is `plain`. It may give the true `size` and `deck`, cards
to `ban`, and `needs_cards`, which are then imported from the sheet `GAME-cards.csv` beside the file.
"""

import argparse
import json
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import deckcheck

Case = dict[str, Any]


@cache
def library(sheet: Path | None, game: str) -> deckcheck.Library:
    cards = deckcheck.Library()
    if sheet:
        deckcheck.import_cards(sheet, game=game, db=cards)
    return cards


def check(case: Case, folder: Path) -> deckcheck.Report:
    sheet = folder / f"{case['game']}-cards.csv" if case.get("needs_cards") else None
    cards = library(sheet, case["game"])
    return deckcheck.validate(case["text"].encode(), game=case["game"], ban=case.get("ban", ()), db=cards)


def is_miscounted(case: Case, report: deckcheck.Report) -> bool:
    """The size must be the true one. So must each count, where the true deck is given by card numbers."""
    if report.size != case.get("size", report.size):
        return True
    if not case.get("deck") or report.in_doubt or not report.game.series:
        return False
    return {each.card.ref: each.count for each in report.cards} != case["deck"]


def outcome(case: Case, report: deckcheck.Report) -> str:
    """`right`, `wrong`, or `needless` for a plain list that is in review or refused."""
    if report.verdict in ("legal", "illegal"):
        return "wrong" if report.verdict != case["truth"] or is_miscounted(case, report) else "right"
    if case["truth"] == "review":
        return "right"
    if case["plain"]:
        return "needless"
    return "right" if report.verdict == "review" else "wrong"


def measure(path: Path, most_reviews: float, show: bool) -> bool:
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    found: Counter[tuple[str, str]] = Counter()
    for case in cases:
        report = check(case, path.parent)
        result = outcome(case, report)
        found[case["game"], result] += 1
        if show and result != "right":
            print(
                f"  {case['id']}: {result}: {report.verdict} with {report.size} cards, truly {case['truth']}"
            )
    for game in sorted({case["game"] for case in cases}):
        plain = sum(case["plain"] for case in cases if case["game"] == game)
        print(f"  {game}: {found[game, 'wrong']} wrong; {found[game, 'needless']} of {plain} plain in review")
    wrong, needless = (
        sum(n for (_, got), n in found.items() if got == each) for each in ("wrong", "needless")
    )
    plain = sum(case["plain"] for case in cases)
    met = not wrong and 100 * needless <= most_reviews * plain
    print(
        f"{'ok  ' if met else 'MISS'} {path.name}: {wrong} of {len(cases)} wrong (none allowed); {needless} of {plain}"
        f" plain in review or refused, {needless / max(1, plain):.1%} (at most {most_reviews:g}%)"
    )
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--most-reviews", type=float, default=10, metavar="PERCENT")
    parser.add_argument("--show", action="store_true", help="name each case that is not right")
    args = parser.parse_args()
    results = [measure(file, args.most_reviews, args.show) for file in args.files]
    sys.exit(not all(results))
