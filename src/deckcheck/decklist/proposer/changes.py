"""A sentence that changes the list above it."""

import re
from collections.abc import Sequence

from deckcheck.decklist.proposer.deck import FEWEST_FOR_A_LIST, Entry, entry_for
from deckcheck.decklist.proposer.spots import Sentence, Spot
from deckcheck.decklist.proposer.vocabulary import words

_ARROW = re.compile("[→⇒➡]|[-=]>")
# What follows a card whose count is to be set, and not added or taken away.
_NEW_COUNT = re.compile(
    r"(?<![0-9A-Z])[0-9一二三]枚?(?:に|でした|しか)|\b(?:to|be|only|just) (?:[0-9]|one|two|three|x)|(?:→|->) ?[x×]?[0-9]\b"
)


def is_a_change(sentence: Sentence, above: Sequence[Spot]) -> bool:
    """It has a word of change, and is about a card that the list above it gives."""
    has_a_sign = words("removes", "adds", "replaces").within(sentence.text) or _ARROW.search(sentence.text)
    if not sentence.tokens or not has_a_sign:
        return False
    listed = {spot.key for spot in above if spot.amount or spot.heading or spot.mention.cards}
    new = [spot for spot in sentence.spots if spot.amount and spot.key not in listed]
    corrects_the_last = sentence.loose and words("corrects").within(sentence.text) and not sentence.spots
    is_about_the_list = corrects_the_last or any(spot.key in listed for spot in sentence.spots)
    return bool(is_about_the_list) and len(listed) > 1 and len(new) < FEWEST_FOR_A_LIST


def apply_change(sentence: Sentence, deck: list[Entry]) -> None:
    line = sentence.passage.line.number
    ordinary = [entry for entry in deck if not entry.is_special]
    if words("hedges").within(sentence.text) or not ordinary:
        return
    if not sentence.spots:
        ordinary[-1].change(sentence.loose[-1].value, line)
        return
    spots = [spot for spot in sentence.spots if spot.amount or spot.mention.cards or entry_for(spot, deck)]
    spots = [spot for spot in spots if not _has_verb(spot, "keeps")]
    if leaving := _leaving(spots, deck):
        others = [spot for spot in sentence.spots if spot.key not in {each.key for each in leaving}]
        _swap(leaving, [spot for spot in others if spot in spots or _is_brought_in(spot)], deck)
        return
    for spot in spots:
        held = entry_for(spot, deck)
        if held and spot.amount and (_NEW_COUNT.search(spot.after) or not _has_verb(spot, "adds")):
            held.change(_last_count(spot), line)
        elif spot.amount or _has_verb(spot, "adds"):
            _add(spot, spot.copies, deck, is_special=False)


def _swap(leaving: Sequence[Spot], coming: Sequence[Spot], deck: list[Entry]) -> None:
    """A card without a count of its own has that of the card for which it is swapped."""
    taken, is_special = 0, False
    for spot in leaving:
        if entry := entry_for(spot, deck):
            taken = next((each.copies for each in (spot, *coming) if each.amount), entry.copies)
            is_special = entry.is_special
            entry.change(entry.copies - taken, spot.line)
    for spot in coming:
        _add(spot, spot.copies if spot.amount else taken, deck, is_special=is_special)


def _leaving(spots: Sequence[Spot], deck: Sequence[Entry]) -> list[Spot]:
    """The listed cards that are taken out, or the one that another takes the place of."""
    held = [spot for spot in spots if entry_for(spot, deck) and not _NEW_COUNT.search(spot.after)]
    removed = [spot for spot in held if _has_verb(spot, "removes")]
    replaced = [spot for spot in held if _is_replaced(spot)]
    is_for_each = any(spot.amount and spot.amount.is_for_each for spot in removed)
    return removed if is_for_each else (removed or replaced)[:1]


def _is_replaced(spot: Spot) -> bool:
    sentence = spot.sentence
    has_a_rival = any(
        each.key != spot.key and (each.mention.cards or _is_brought_in(each)) for each in sentence.spots
    )
    return has_a_rival and bool(words("replaces").within(sentence.text) or _ARROW.search(spot.after))


def _is_brought_in(spot: Spot) -> bool:
    """`swap A for B`, or `AをBに変更`."""
    in_english = re.search(r"(?:\b(?:for|with|to)(?: \w+)?|[→>]) ?$", spot.before[-16:])
    in_japanese = re.match(r"(?:[0-9]枚)?に[変か替換交し]", spot.after)
    return bool(in_japanese or (in_english and spot.mention.name[:1].isupper()))


def _has_verb(spot: Spot, kind: str) -> bool:
    """An English verb comes before its card, and a Japanese one after it."""
    verbs = words("removes", "adds", "replaces", "keeps").regex
    if spot.sentence.text.isascii():
        nearest = verbs.findall(spot.before[-24:])[-1:] or verbs.findall(spot.after[:12])[:1]
    else:
        nearest = verbs.findall(spot.after[:16])[:1]
    return any(map(words(kind).fill, nearest))


def _last_count(spot: Spot) -> int:
    """`C012 from 3 to 2` ends on the new count, and `2 C012, not 3` does not."""
    loose = spot.sentence.loose
    return loose[-1].value if loose and not re.search(r"\bnot\b", spot.after) else spot.copies


def _add(spot: Spot, copies: int, deck: list[Entry], *, is_special: bool) -> None:
    if held := entry_for(spot, deck):
        held.change(held.copies + copies, spot.line)
    else:
        deck.append(Entry(spot, copies, is_special))
