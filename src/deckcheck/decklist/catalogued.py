"""Lines that are a count and a catalogued name. The catalogue settles them before any grammar is tried."""

import re
from dataclasses import replace

from deckcheck.decklist.finder import CardFinder
from deckcheck.decklist.headings import Headings
from deckcheck.decklist.lines import Count, Form, Mention, Role, Shape
from deckcheck.decklist.tokens import counts_in
from deckcheck.model import Card
from deckcheck.text import fold, tidy


def read_catalogued(text: str, finder: CardFinder, headings: Headings) -> Shape | None:
    """A line that is a count and a catalogued name, whatever digits and signs the name holds."""
    if not finder.knows_names or len(text) > 300:
        return None
    label, colon, rest = text.partition(":")
    zone = headings.find(label) if colon and finder.game.zones else None
    if zone and not zone.kind and (shape := read_catalogued(rest.strip(), finder, headings)):
        return replace(shape, text=text, mentions=(replace(shape.mentions[0], heading=zone),), heading=zone)
    found: dict[object, Mention] = {}
    for count, name in _splits(text):
        cards = finder.named(name)
        # Folding drops signs, so `-3 ペケ` must not be taken for a name.
        if (
            count is None
            and cards
            and counts_in(name)
            and not any(counts_in(tidy(n)) for n in cards[0].names)
        ):
            cards = ()
        is_borne_out = cards and (
            not count or count.form is not Form.GLUED or cards[0].catalogued or cards[0].number
        )
        if is_borne_out:
            mention = Mention(_unwrapped(name), count, named=cards)
            found.setdefault((mention.copies, cards), mention)
        elif name.isdigit() and (numbered := finder.shelf.numbered(name)):
            found.setdefault((count, name), Mention("", count, numbered[0]))
        elif count and (both := _digits_and_name(name, finder)):
            found.setdefault((count, name), replace(both, count=count))
    mentions = [each for each in found.values() if not each.cards[0].practice] or list(found.values())
    if not mentions:
        return None
    reading = _doubted(text, finder, headings, mentions)
    return Shape(Role.CARD, text, (reading,)) if reading else None


def _digits_and_name(text: str, finder: CardFinder) -> Mention | None:
    """A number that is only digits could be a count, unless its card's name stands beside it."""
    digits, _, name = text.partition(" ")
    card = next(iter(finder.shelf.numbered(digits)), None) if digits.isdigit() else None
    return Mention(name, numbered=card, named=(card,)) if card and card in finder.named(name) else None


def _doubted(text: str, finder: CardFinder, headings: Headings, readings: list[Mention]) -> Mention | None:
    """The one reading of a line, marked if another is possible. None if it is rather a heading."""
    first = readings[0]
    cards: tuple[Card, ...] = tuple(dict.fromkeys(card for each in readings for card in each.cards))
    # "12 ブースト", where ブースト is card 12.
    is_own_number = bool(first.count and first.count.form is Form.BARE and first.copies > 1) and any(
        card in first.named for card in finder.shelf.numbered(str(first.copies))
    )
    if len(readings) > 1 or is_own_number:
        rivals = tuple(Count(each.copies) for each in readings) + ((Count(1),) if is_own_number else ())
        return replace(first, numbered=None, named=cards, rivals=rivals, fault="two-readings")
    if headings.find(first.name) and not (first.count and first.count.leads):
        is_as_named = any(tidy(name).casefold() in text.casefold() for card in cards for name in card.names)
        return replace(first, fault="heading-or-card") if is_as_named and text[0].isalnum() else None
    return first


def _splits(text: str) -> list[tuple[Count | None, str]]:
    """The whole text as a name, then the text without a count at either end."""
    text = text.strip(" ,;|、\t")
    splits: list[tuple[Count | None, str]] = [(None, text)]
    counts = [
        token for token in counts_in(text, figures=False) if token.count and token.count.form is not Form.ODD
    ]
    for token in dict.fromkeys([*counts[:1], *counts[-1:]]):
        assert token.count
        before, after = text[: token.start], text[token.end :]
        if not before.strip("([") and fold(after):
            splits.append((token.count._replace(leads=True), after.strip(" ,:;|\t-=)]")))
            if after[:1] in "xX":
                splits.append((Count(token.count.value, leads=True), after[1:]))
        if not after.strip(")]") and fold(before):
            splits.append((token.count, (before[:-1] if after else before).strip(" ,:;|\t-=.…")))
            if before[-1:] in "xX":
                splits.append((Count(token.count.value), before[:-1]))
    return splits


def _unwrapped(name: str) -> str:
    """`《ペケ》` as `ペケ`."""
    inner = re.fullmatch(r"""[《「『【\[("<]([^《》「」『』【】\[\]()"<>]+)[》」』】\])">]""", name.strip())
    return inner[1].strip() if inner else name.strip()
