"""Cards written in the one form that the grammar always reads back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from deckcheck.decklist.grammar.finder import CardFinder
from deckcheck.decklist.grammar.shapes import ShapeReader
from deckcheck.decklist.lines import DECK, SPARE, Heading, Item, Line, Mention
from deckcheck.legality import HouseRules
from deckcheck.messages import Voice
from deckcheck.model import MAIN, PRACTICE, Card, Counted, Edits, Game
from deckcheck.search import Shelf
from deckcheck.text import tidy

UNHEADED = ""  # the section of lines above every heading


@lru_cache(maxsize=8)
def _without_catalogue(game: Game) -> ShapeReader:
    return ShapeReader(CardFinder(Shelf.of(game, []), HouseRules(game), practice=False))


def _count_and_name(count: int, name: str) -> str:
    """The marker keeps a name that starts or ends with a digit from being read as the count."""
    return f"{count}{'x' if any(map(str.isdigit, name)) else ''} {name}"


def name_line(game: Game, count: int, name: str) -> str:
    """For a card that no catalogue knows. Quotes keep a name whole where its words could mean anything else."""
    line = _count_and_name(count, name)
    shape = _without_catalogue(game).read(tidy(line))
    read = [(each.name, each.copies, each.heading, each.numbered) for each in shape.mentions]
    if read == [(tidy(name), count, None, None)] and not shape.comment and not shape.unclear:
        return line
    return f'{count}x "{name}"' if name.isascii() and '"' not in name else f"{count}x 「{name}」"


def card_line(game: Game, counted: Counted, voice: Voice) -> str:
    card, count = counted.card, counted.count
    name = " ".join(getattr(card.label, voice.lang).split())
    if card.number:
        is_label = card.catalogued or _without_catalogue(game).inert.is_label(name)
        return f"{count} {card.number} {name if is_label else ''}".strip()
    return _count_and_name(count, card.name) if card.catalogued else name_line(game, count, card.name)


def labelled(game: Game, heading: Heading, line: str) -> str:
    """The card's line under a label of its own, which holds whatever heading stands above it."""
    if heading.zone != MAIN or not heading.kind:
        label = game.zone_label(heading.zone)
        return f"{label.en if line.isascii() else label.ja}: {line}"
    label = game.label(heading.kind)
    return f"{label.en.capitalize()} card: {line}" if line.isascii() else f"{label.ja}カード: {line}"


def heading(game: Game, section: str, voice: Voice) -> str:
    """The section is a kind or a zone."""
    if section in game.zones:
        return voice("deck.zone-heading", zone=game.zone_label(section))
    if section == SPARE:
        return voice("deck.heading-spare" if game.other_zones else "deck.heading-outside")
    if section in (MAIN, UNHEADED):
        return voice("deck.heading-deck")
    word = voice.word(game.label(section))
    return voice("deck.heading", kind=word[:1].upper() + word[1:]) if game.words else f"[{section}]"


def section_of(game: Game, kind: str, zone: str) -> str:
    """A game with zones is written by zones, and any other by kinds."""
    return zone if game.other_zones or zone == SPARE else kind or MAIN


def practice_line(voice: Voice) -> str:
    """It says that the list's names mean invented cards."""
    return f"{voice('deck.field-set')}: {PRACTICE}"


def write_deck(game: Game, cards: Iterable[Counted], voice: Voice, top: Sequence[str] = ()) -> str:
    """The text of a deck that has no doubts and no comments."""
    lines, section = [*top, f"{voice('deck.field-game')}: {game.id}"], None
    for counted in sorted(cards, key=lambda each: (game.zone_order(each.zone), game.order(each.card))):
        if section_of(game, counted.card.kind, counted.zone) != section:
            section = section_of(game, counted.card.kind, counted.zone)
            lines += ["", heading(game, section, voice)]
        lines.append(card_line(game, counted, voice))
    return "\n".join(lines) + "\n"


def mention_line(game: Game, mention: Mention, line: Line | None) -> str:
    """The card as a line that may stand in this line's place, or above every heading."""
    card, wanted = mention.numbered, mention.heading or DECK
    if card:
        is_label = not card.catalogued and _without_catalogue(game).inert.is_label(mention.name)
        text = f"{mention.copies} {card.number} {mention.name if is_label else ''}".strip()
    else:
        text = name_line(game, mention.copies, mention.name)
    around = (
        [line.shape.heading, line.section, *(each.heading for each in line.shape.mentions)] if line else []
    )
    standing = [each for each in around if each] or [DECK]
    has_its_kind = bool(mention.cards and mention.cards[0].kind) or not game.trust_headings
    is_placed = all(
        each.zone == wanted.zone and (has_its_kind or (each.kind == wanted.kind and not each.may_be_slot))
        for each in standing
    )
    return text if is_placed else labelled(game, wanted, text)


def placed(item: Item) -> Mention:
    return replace(item.mention, heading=item.section, unclear=None)


def restated(game: Game, line: Line, changed: Mapping[Item, Sequence[Mention]]) -> Edits:
    """The line as one line a card, with some of its cards changed."""
    mentions = [each for item in line.items for each in changed.get(item, [placed(item)])]
    return {line.number: tuple(mention_line(game, each, line) for each in mentions)}


def as_card(item: Item, card: Card) -> Mention:
    """The item's copies, as copies of this card."""
    return replace(placed(item), name=card.name, numbered=card if card.number else None, named=(card,))
