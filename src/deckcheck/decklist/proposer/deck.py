"""The deck as it stands while a message is read from the top."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckcheck.decklist.proposer.spots import Spot

FEWEST_FOR_A_LIST = 3  # cards. Fewer are an addition or a correction.


@dataclass(slots=True)
class Entry:
    spot: Spot
    copies: int
    is_special: bool  # the gear or trouble card
    changed_by: int | None = None  # a later line

    def change(self, copies: int, line: int) -> None:
        if max(0, copies) != self.copies:
            self.copies, self.changed_by = max(0, copies), line


def entry_for(spot: Spot, deck: Sequence[Entry]) -> Entry | None:
    """The latest entry of the same card."""
    same = [entry for entry in deck if entry.spot.key == spot.key]
    return same[-1] if same else None


def deck_of(chosen: Sequence[Spot], *, adds_up: bool) -> list[Entry]:
    """Unless copies add up, a card given again takes the place of the earlier one."""
    deck: list[Entry] = []
    repeats: list[Spot] = []
    for spot in chosen:
        held = entry_for(spot, deck)
        specials_beside = [each for each in spot.neighbours if each.is_special and spot.is_special]
        if _is_a_gloss(spot, specials_beside) or (held and _is_only_named_again(spot, held.spot)):
            continue
        is_apart = held and (held.spot.paragraph != spot.paragraph or spot.sentence.other_words)
        if held and is_apart and spot.amount and not adds_up:
            held.change(0, spot.line)
            repeats.append(spot)
        shares_its_count = any(not each.amount for each in specials_beside)  # `AとBの2枚`
        deck.append(Entry(spot, 1 if shares_its_count else spot.copies, spot.is_special))
    if len(repeats) >= FEWEST_FOR_A_LIST:  # a second list, which replaces the first
        for entry in deck:
            if entry.spot.paragraph < repeats[0].paragraph and not entry.is_special:
                entry.copies = 0
    return deck


def _is_a_gloss(spot: Spot, beside: Sequence[Spot]) -> bool:
    """The same name in another script, in brackets or after a slash."""
    is_in_another_script = any(each.mention.name.isascii() != spot.mention.name.isascii() for each in beside)
    return is_in_another_script and spot.before.rstrip().endswith(("(", "/"))


def _is_only_named_again(spot: Spot, earlier: Spot) -> bool:
    """The special card is often both listed and spoken of."""
    is_in_free_text = bool(spot.sentence.tokens or earlier.sentence.tokens)
    return spot.is_special and spot.copies == 1 and is_in_free_text
