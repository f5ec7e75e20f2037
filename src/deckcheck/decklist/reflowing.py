"""Layouts in which one card spans several lines, rewritten so that it stands on one.

Each takes the lines' texts and changes them in place. A line whose text has gone to another becomes None.
"""

import re

from deckcheck.decklist.words import words
from deckcheck.text.patterns import lazy

Texts = list[str | None]

_LAST_CLAUSE = lazy(r"(?P<head>.*[,.:;]) (?P<tail>(?:[\w']+ ){0,8}[\w']+)")
_STARTS_ANEW = lazy(r".{0,30}:|\w{1,2}[.)] |\w+ - |.*\.{4}")  # with a speaker, a label or a letter
_SHORTEST_WRAPPED = 60
_FEWEST_CARDS = 3


def unwrap(texts: Texts, starts_message: set[int]) -> None:
    """Where a mail program broke a sentence, the two parts of a card come together again."""
    for at in range(len(texts) - 1):
        line, below = texts[at], texts[at + 1]
        if line and below and at + 1 not in starts_message:
            texts[at : at + 2] = _english_unwrapped(line, below) or _japanese_unwrapped(line, below)


def _japanese_unwrapped(line: str, below: str) -> tuple[str, str]:
    count = None
    if line.endswith(("が", "を")):
        count = re.match("[0-9]枚", below)
    elif line[-1].isdigit():
        count = re.match("枚(?![数目])", below)
    elif "枚、" in line and line[-1] not in "、。枚":
        count = re.match("[0-9]枚(?=、)", below)
    return (line + count[0], below[count.end() :]) if count else (line, below)


def _english_unwrapped(line: str, below: str) -> tuple[str, str] | None:
    is_wrapped = _SHORTEST_WRAPPED <= len(line) < 2 * _SHORTEST_WRAPPED and line.isascii()
    goes_on = below[0].isalnum() and ("," in below or below.endswith("."))
    found = is_wrapped and goes_on and not _STARTS_ANEW.match(below) and _LAST_CLAUSE.fullmatch(line)
    if not found or (re.search("[0-9]", found["tail"]) and below[0].isdigit()):  # the tail is a whole card
        return None
    return found["head"], f"{found['tail']} {below}"


def unstack(texts: Texts) -> None:
    """A form's receipt gives each card as four lines: 「カード名」, the name, 「枚数」 and the count."""
    places = [
        at
        for at in range(len(texts) - 3)
        if (texts[at + 3] or "").removesuffix("枚").isdigit()
        and _is_label(texts[at + 2], "column_count")
        and _is_label(texts[at], "column_card")
    ]
    for at in places if len(places) >= _FEWEST_CARDS else ():
        texts[at : at + 4] = None, f"{texts[at + 1]} ×{texts[at + 3]}", None, None


def untranspose(texts: Texts) -> None:
    """A table whose cards run across, with their counts in a row below."""
    rows = {
        at: text.split("\t") for at, text in enumerate(texts) if text and text.count("\t") > _FEWEST_CARDS
    }
    counts = next((at for at, row in rows.items() if _is_label(row[0], "column_count")), None)
    if counts is None or not all(cell.isdigit() for cell in rows[counts][1:]):
        return
    table = [at for at, row in rows.items() if len(row) == len(rows[counts]) and abs(at - counts) < 4]
    cards = [at for at in table if _is_label(rows[at][0], "column_card")]
    kinds = [at for at in table if _is_label(rows[at][0], "column_kind")]
    if cards:
        columns = zip(*(rows[at][1:] for at in (cards[0], counts, *kinds[:1])), strict=True)
        row = "; ".join(
            f"{card} ×{count}" + "".join(f" ({each})" for each in kind) for card, count, *kind in columns
        )
        for at in (*cards, *kinds, counts):
            texts[at] = row if at == cards[0] else None


def pair_rows(texts: Texts) -> None:
    """Names in one row and their counts under them, with no label for either row."""
    for at in range(len(texts) - 1):
        if "\t" not in (texts[at] or ""):
            continue
        names, counts = ((text or "").split("\t") for text in texts[at : at + 2])
        is_aligned = len(names) == len(counts) and all(names) and not any(map(str.isdigit, names))
        last = counts[-_FEWEST_CARDS - 1 :]
        if is_aligned and len(last) > _FEWEST_CARDS and all(cell.isdigit() for cell in last):
            cells = zip(names, counts, strict=True)
            cards = [
                f"{name} ×{cell}" if cell.isdigit() else f"{name}: {cell}"
                for name, cell in cells
                if cell.isdigit() or not words("field_player", "field_other").fill(name)
            ]
            texts[at : at + 2] = "; ".join(cards), None


def _is_label(text: str | None, column: str) -> bool:
    return bool(text) and words(column).fill(re.sub("[0-9:]+$", "", text or ""))
