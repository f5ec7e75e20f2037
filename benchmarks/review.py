"""Keys that an organizer types in `event --resolve`, for events of 32 mixed messages. Usage: review.py CASES.jsonl

The cases are those of verdicts.py, in their order. The organizer knows each true deck, takes what is right, and holds
back the rest. A list whose deck nobody but its player can tell costs nothing. One that no choice makes right needs a
typed correction, which is counted apart.
"""

import csv
import io
import json
import statistics
import sys
from pathlib import Path
from typing import NamedTuple

from harness import scratch, target
from verdicts import Case, is_true

import deckcheck

PLAYERS = 32
KEYS_A_REPLY = 2  # a letter or a number, and Enter


class Effort(NamedTuple):
    reviews: int
    replies: int
    corrections: int


def event_of(cases: list[Case]) -> deckcheck.CheckedEvent:
    export = io.StringIO()
    csv.writer(export).writerows([["Name", "Deck list"], *([each["id"], each["text"]] for each in cases)])
    return deckcheck.check_event(export.getvalue().encode(), game=cases[0]["game"], db=deckcheck.Library())


def is_right(dialogue: deckcheck.Resolving[deckcheck.CheckedEvent], case: Case) -> bool:
    report = dialogue.results.player(case["id"]).report
    return bool(report and case["truth"] != "review" and is_true(case, report))


def effort(cases: list[Case]) -> Effort:
    by_id, dialogue = {each["id"]: each for each in cases}, event_of(cases).resolve()
    reviews, replies, corrections = dialogue.place[1], 0, 0
    while dialogue.question:
        if len(readings := dialogue.readings) > 1:
            places = range(len(readings))
            dialogue.take(places)
            wrong = [at for at in places if not is_right(dialogue, by_id[readings[at].title])]
            dialogue.undo()
            dialogue.take([at for at in places if at not in wrong], wrong)
            replies += 1
            continue
        case = by_id[dialogue.lists[0].title]
        is_settled = case["truth"] != "review" and any(
            tries(dialogue, choice, case) for choice in (None, *range(len(dialogue.choices)))
        )
        if not is_settled:
            dialogue.skip()
        replies += is_settled
        corrections += not is_settled and case["truth"] != "review"
    return Effort(reviews, replies, corrections)


def tries(dialogue: deckcheck.Resolving[deckcheck.CheckedEvent], choice: int | None, case: Case) -> bool:
    """Keeps the proposal, or that choice, if it gives the true deck."""
    try:
        dialogue.accept() if choice is None else dialogue.choose(choice)
    except deckcheck.InputError:
        return False
    if not (is_kept := is_right(dialogue, case)):
        dialogue.undo()
    return is_kept


every = list(map(json.loads, Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()))
with scratch():
    for game in sorted({each["game"] for each in every}):
        own = [each for each in every if each["game"] == game]
        efforts = [effort(own[at : at + PLAYERS]) for at in range(0, len(own) - PLAYERS + 1, PLAYERS)]
        for name, figures in zip(Effort._fields, zip(*efforts, strict=True), strict=True):
            print(
                f"  {game}, {name} in {len(efforts)} events: {statistics.mean(figures):.1f}, at most {max(figures)}"
            )
        target(f"{game}, most keys to confirm", KEYS_A_REPLY * max(each.replies for each in efforts), most=15)
