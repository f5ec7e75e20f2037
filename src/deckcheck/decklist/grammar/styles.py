"""A list is written in one style. A line in another may be something else than one of its cards."""

import re
from collections import Counter
from collections.abc import Sequence

from deckcheck.decklist.grammar.marks import PICTURES
from deckcheck.decklist.lines import Heading, Item, Line, Unclear
from deckcheck.model import Game

_FEWEST_FOR_A_STYLE = 3
_MOST_WEIGHED = 100  # a longer list is too large whichever lines are no cards
_MAY_BE_A_SIGN = re.compile(r"[-*]\S")  # a minus, or a chat's mark of a correction
_UNTICKED = ("☐", "□", "○", "◇")


def check_bullets(lines: Sequence[Line], game: Game) -> None:
    """A bullet that sets a card apart from those above it may say something of it."""
    first: dict[Heading | None, str] = {}
    for line in lines:
        if not line.items or line.shape.heading or line.items[0].section != line.section:
            continue
        bullet, is_special = line.shape.bullet, line.items[0].kind in game.set_aside
        if bullet in _UNTICKED and any(each and each not in _UNTICKED for each in first.values()):
            line.refuse(Unclear.CHANGE)
        is_new = not is_special and first.setdefault(line.section, bullet) != bullet
        if is_new and _MAY_BE_A_SIGN.match(line.text):
            line.refuse(Unclear.CHANGE)


def check_labels(lines: Sequence[Line], game: Game) -> None:
    """Words beside a number are its card's name only where their place, or the list's style, shows so."""
    cards = [(line, item) for line in lines for item in line.items]
    labelled = [
        (at, line, item)
        for at, (line, item) in enumerate(cards)
        if _is_labelled(item) and not line.shape.is_row
    ]
    strays = {item.mention.stray for _, _, item in labelled} - {""}
    names_lead = 2 * sum(_name_leads(line, item) for _, line, item in labelled) > len(cards)
    is_countless_list = 2 * sum(not item.mention.count for _, _, item in labelled) > max(2, len(cards) - 1)
    for at, line, item in labelled:
        mention, is_special = item.mention, item.kind in game.set_aside
        is_in_style = len(strays) >= _FEWEST_FOR_A_STYLE or (names_lead and _name_leads(line, item))
        if mention.stray and not is_in_style and not (is_special and mention.heading):
            line.refuse(Unclear.NO_FORM)
        if mention.count or mention.heading or mention.cards[0].catalogued or is_countless_list:
            continue
        # Without a count it may be an address, as `C204 Science Hall` is.
        is_headed = item.section and item.section.kind == item.kind
        may_be_a_title = at == 0 and not line.shape.text.startswith(mention.ref)
        is_in_place = not mention.stray and not may_be_a_title and (0 < at < len(cards) - 1 or is_special)
        if line.after_gap or not (is_headed or is_in_place):
            line.refuse(Unclear.NO_COUNT)


def _name_leads(line: Line, item: Item) -> bool:
    """It stands before the number, and is no label with a colon."""
    before = line.shape.text.partition(item.mention.ref)[0]
    return bool(item.mention.name) and item.mention.name in before and not before.rstrip().endswith(":")


def _is_labelled(item: Item) -> bool:
    mention = item.mention
    return bool(mention.numbered and (mention.name or mention.stray) and not mention.unclear)


def check_last_card(lines: Sequence[Line], game: Game) -> None:
    """Apart from a list of counted cards, a number alone may be a room's or an entry's."""
    cards = [line for line in lines if line.items]
    if len(cards) < _FEWEST_FOR_A_STYLE or not cards[-1].after_gap:
        return
    item = cards[-1].items[0]
    is_ordinary = item.mention.numbered and item.kind not in game.set_aside and not cards[-1].shape.heading
    if is_ordinary and not item.mention.count and any(each.mention.count for each in cards[1].items):
        cards[-1].refuse(Unclear.NO_COUNT)


def odd_cards(lines: Sequence[Line], game: Game) -> list[Item]:
    """The uncatalogued cards that look like something else: a subheading, a form's field or a footer."""
    cards = [
        (line, item) for line in lines if not line.is_ruled for item in line.items if _is_on_trust(item, game)
    ]
    if not _FEWEST_FOR_A_STYLE <= len(cards) <= _MOST_WEIGHED:
        return []
    if not any(item.mention.count for _, item in cards):
        return [item for line, item in cards if _is_alone(item, cards) and not line.shape.ordinal]
    ((style, _),) = Counter(_style(line, item) for line, item in cards).most_common(1)
    (first, _), (second, _), *_, (last, _) = cards
    copies = [item.mention.copies for _, item in cards]
    between = [line for line in lines if first.number < line.number <= second.number]
    at_the_edges = {first} if any(each.after_gap for each in between) and not first.section else set()
    at_the_edges |= {last} if last.after_gap and not last.shape.heading else set()
    return [
        item
        for at, (line, item) in enumerate(cards)
        if _style(line, item) not in (style, ()) or line in at_the_edges or _may_be_a_sum(at, copies, game)
    ]


def _is_on_trust(item: Item, game: Game) -> bool:
    return item.card is not None and not item.card.catalogued and item.kind not in game.set_aside


def _is_alone(item: Item, cards: Sequence[tuple[Line, Item]]) -> bool:
    return sum(other.mention.name == item.mention.name for _, other in cards) == 1


def _style(line: Line, item: Item) -> tuple[str, ...]:
    """The line's bullet, and what stands around its count."""
    if line.shape.is_row or len(line.items) > 1 or line.shape.heading:
        return ()
    bullet = "" if line.shape.ordinal else re.sub(f"[{PICTURES}]+", "*", line.shape.bullet)
    rest = line.shape.text.replace(item.mention.name, "\0").replace(item.mention.remark, "")
    return bullet, re.sub(r'[0-9\s"「」]|\(\)|(?<=[0-9])x', "", rest)


def _may_be_a_sum(at: int, copies: Sequence[int], game: Game) -> bool:
    """Of the whole deck, or of the cards below it in a list that is about twice too large."""
    sums = {sum(copies[at + 1 : end]) for end in range(at + 2, min(len(copies), at + game.most) + 1)}
    return copies[at] >= game.most or (copies[at] in sums and sum(copies) > 1.5 * game.most)
