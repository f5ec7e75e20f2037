"""The cards form one block, and the words around it say nothing of them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from deckcheck.decklist.grammar.shapes import ShapeReader
from deckcheck.decklist.grammar.vocabulary import SIGNED, words
from deckcheck.decklist.lines import Line, Mention, Role, Unclear
from deckcheck.text import fold

_LONGEST_TITLE = 60
_LONGEST_HEADING = 20
_ONLY_A_COUNT = rf"{words('each').pattern}?{SIGNED} ?{words('each').pattern}?"
_MOST_NAMES = 200  # no deck has more, and each is looked for in each line of words
_NAME_WORD = r"[A-Za-z]{3,}|[ァ-ー]{2,}|[㐀-鿿]{2,}|^\w+$"


def _is_bare(mention: Mention) -> bool:
    """An unknown name and nothing more, as a title or a signature is too."""
    return not (mention.count or mention.cards or mention.heading or mention.unclear)


def tell_names_from_words(lines: Sequence[Line], shapes: ShapeReader) -> None:
    """Bare names are cards only in a list of such names, between lines that are surely part of it."""
    of_names = {
        shape
        for shape in {line.shape for line in lines}
        if shape.mentions and all(map(_is_bare, shape.mentions))
    }
    bare = [
        at
        for at, line in enumerate(lines)
        if line.shape in of_names and not line.is_ruled and not line.items[0].mention.count
    ]
    if not bare:
        return
    game, mentions = shapes.finder.game, [item.mention for line in lines for item in line.items]
    takes_names = game.trust_headings and not any(
        e.count and not shapes.forms.is_special(e) for e in mentions
    )
    repeated = {name for name, times in Counter(fold(each.name) for each in mentions).items() if times > 1}
    unsure = {at for at in bare if not _is_a_card(lines, at, shapes, takes_names, repeated)}
    of_a_list = (Role.CARD, Role.HEADING, Role.COUNT, Role.TOTAL)
    sure = [
        at
        for at, line in enumerate(lines)
        if at not in unsure and line.role in of_a_list and not line.is_own_box
    ]
    for at in sorted(unsure):
        line, is_inside = lines[at], bool(sure) and sure[0] < at < sure[-1]
        if takes_names and is_inside and not line.after_gap:
            continue
        line.items, line.role = [], Role.CHATTER
        if sign := shapes.words(line.shape.text).unclear:
            line.refuse(sign)
        if is_inside or (game.trust_headings and _touches(lines, at, sure)):
            line.refuse(Unclear.NO_COUNT)


def _is_a_card(
    lines: Sequence[Line], at: int, shapes: ShapeReader, takes_names: bool, repeated: set[str]
) -> bool:
    """Whether the bare name's fame, heading, bullet or repetition shows it to be one."""
    finder, line = shapes.finder, lines[at]
    heading = lines[at - 1].shape.heading if at and lines[at - 1].role is Role.HEADING else None
    if heading and (heading.kind in finder.game.set_aside or not finder.game.trust_headings):
        return True
    if len(line.items) > 1:
        return False
    name = line.items[0].mention.name
    has_the_bullet = line.shape.bullet and not (line.after_gap and line is lines[-1])
    is_marked = heading or has_the_bullet or fold(name) in repeated or shapes.headings.names_a_part(name)
    return bool((takes_names and is_marked) or finder.famous_kind(name) or finder.close(name))


def _touches(lines: Sequence[Line], at: int, sure: Sequence[int]) -> bool:
    """Whether the line goes on from the cards, or leads into them, with no gap or label between."""
    if not sure:
        return True
    if at == sure[-1] + 1:
        return not lines[at].after_gap and lines[at - 1].role is not Role.TOTAL
    return at == sure[0] - 1 and not lines[at + 1].after_gap and not lines[at + 1].shape.heading


def check_block(lines: Sequence[Line]) -> None:
    """No other words stand among the cards, and one voice gives them all. A form's own box stands apart."""
    cards = [at for at, line in enumerate(lines) if line.items and not line.is_ruled and not line.is_own_box]
    if not cards:
        return
    first = lines[cards[0]]
    for line in lines[cards[0] : cards[-1] + 1]:
        is_another_voice = (line.is_quoted, line.speaker) != (first.is_quoted, first.speaker)
        if line.role is Role.CHATTER:
            line.refuse(Unclear.AMONG_CARDS)
        elif line.items and is_another_voice:
            line.refuse(Unclear.TWO_LISTS)


def check_slots(lines: Sequence[Line]) -> None:
    """With no card below it, a slot's name may itself be a card's."""
    for line, below in pairwise([*lines, None]):
        heading = line.shape.heading if line and line.role is Role.HEADING else None
        if line and heading and heading.is_slot and not (below and below.items):
            line.refuse(Unclear.HEADING_OR_CARD)


def check_comments(lines: Sequence[Line]) -> None:
    """Some comments were hardly meant as such: all of a list, the count of countless cards, or a heading of spares."""
    has_cards = any(line.items or line.is_ruled for line in lines)
    for line, below in pairwise([*lines, lines[-1]] if lines else []):
        if not (remark := line.shape.comment.strip("#/ ")) or line.role is Role.HEADING:
            continue
        cards = line.items or below.items
        is_their_count = cards and not cards[0].mention.count and re.fullmatch(_ONLY_A_COUNT, remark)
        is_a_short_heading = (
            below.items and not line.items and len(remark) <= _LONGEST_HEADING and ":" not in remark
        )
        heads_other_cards = is_a_short_heading and words("spare", "outside").within(remark)
        if is_their_count or heads_other_cards or (not has_cards and re.search(SIGNED, remark)):
            line.refuse(Unclear.NO_FORM)


def _name_words(lines: Sequence[Line]) -> set[str]:
    mentions = [item.mention for line in lines for item in line.items][:_MOST_NAMES]
    names = {each.name for each in mentions} | {
        n for each in mentions for card in each.cards for n in card.names
    }
    found = {word.lower() for name in names for word in re.findall(_NAME_WORD, name)}
    return {word for word in found if not words("prose", "leaders").fill(word)} - {"the"}


def _holds_one_of(text: str, name_words: set[str]) -> bool:
    spoken = {word.removesuffix("s") for word in re.findall("[a-z]+", text.lower())}
    return any(
        word.removesuffix("s") in spoken if word.isascii() else fold(word) in fold(text)
        for word in name_words
    )


def check_words(lines: Sequence[Line], shapes: ShapeReader) -> None:
    """Words that name a card may be about it. A title may name one, since decks are called after their cards."""
    said = [line for line in lines if line.role in (Role.CHATTER, Role.TOTAL) or line.shape.field == "note"]
    name_words = _name_words(lines) if said else set()
    for line in said:
        text = line.shape.text
        if not line.unclear and (_holds_one_of(text, name_words) or shapes.finder.shelf.named(text)):
            line.refuse(Unclear.AFTERTHOUGHT)


def speaks_of_the_cards(text: str, lines: Sequence[Line], shapes: ShapeReader) -> bool:
    """For words that stand apart from the list, such as a form's remarks."""
    is_of_cards = (
        shapes.finder.numbers(text) or shapes.inert.names_a_kind(text) or shapes.finder.famous.within(text)
    )
    is_counted = re.search(SIGNED, text) and not words("things").within(text)
    return bool(is_of_cards or is_counted or _holds_one_of(text, _name_words(lines)))


def find_title(lines: Sequence[Line]) -> None:
    """The first words, unless they are a sentence or the deck has a name of its own."""
    for line in lines:
        is_other_field = line.role is Role.FIELD and line.shape.field != "name"
        if line.role in (Role.COMMENT, Role.ENVELOPE) or is_other_field or line.is_own_box:
            continue
        is_sentence = words("greetings").within(line.text) or re.search(r"^※|。|[.,]$|です|ます", line.text)
        if (
            line.role is Role.CHATTER
            and not line.unclear
            and not is_sentence
            and len(line.text) <= _LONGEST_TITLE
        ):
            line.role = Role.TITLE
        return
