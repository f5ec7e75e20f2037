"""What speaks for and against a spot's being a card of the deck, or its gear card.

A clue is a weight and whether it applies. The weights add up to log odds, so a sum above nought means yes.
Those for unknown names were fitted to model-labelled messages, and rounded.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from deckcheck.decklist.grammar.shapes import ShapeReader
from deckcheck.decklist.proposer.spots import Spot
from deckcheck.decklist.proposer.vocabulary import words

Clue = tuple[float, bool]

_NEAR = 16  # characters beside a name, in which a word is about it
_ROW_BEFORE = re.compile(r"(?:^|[,、・/:+→とは]|and|\ban?) ?$")
_ROW_AFTER = re.compile(r" ?(?:[,、・/+と.。]|です|and|$)")
_FOREIGN_WORDS = re.compile("[ァ-ー]{4,}|[A-Z][A-Za-z]+ [A-Z][A-Za-z]+")  # as most cards' names are
_JAPANESE_PHRASE = re.compile("(?:[ぁ-ゖ].*){4}|[てたるのねよなどらだかにはで]$")


def _is_listed(spot: Spot) -> bool:
    """It is counted, in a sentence that gives cards and little else."""
    counted = sum(bool(each.amount) for each in spot.sentence.spots)
    return bool(spot.amount) and (counted > 1 or spot.sentence.other_words < 2)


def _style(spot: Spot) -> tuple[bool, bool]:
    return spot.count_leads, bool(spot.amount and spot.amount.is_signed)


def _is_in_a_row(spot: Spot) -> bool:
    is_between_commas = _ROW_BEFORE.search(spot.before[-_NEAR:]) and _ROW_AFTER.match(spot.after)
    return bool(is_between_commas and spot.neighbours and not spot.amount)


def _is_oddly_small(spot: Spot) -> bool:
    """Whoever uses capitals gives a card's name one."""
    return spot.mention.name[:1].islower() and not spot.sentence.text.islower()


def _is_played(spot: Spot) -> bool:
    before = re.search(rf"{words('plays_before').pattern}\W*$", spot.before[-_NEAR:])
    return bool(before or words("plays_after").regex.match(spot.after.lstrip()))


def _is_denied(spot: Spot) -> bool:
    removes = words("removes").pattern
    before = re.search(rf"{removes} (?:the |\w+ )?$", spot.before[-_NEAR:])
    return bool(before or re.match(rf" ?[はをも]?{removes}(?<![a-z])| ?(?:→|->) ?[A-Z]+[0-9]", spot.after))


class Clues:
    """For the spots of one message."""

    def __init__(self, spots: Sequence[Spot], shapes: ShapeReader) -> None:
        self._shapes = shapes
        self._spots = spots
        self._counted = list(filter(_is_listed, spots))
        self._is_bare_list = len(self._counted) < 3 and sum(spot.is_alone for spot in spots) > 5
        self._list = [spot for spot in spots if _is_listed(spot) or (self._is_bare_list and spot.is_alone)]
        self._paragraphs = Counter(spot.paragraph for spot in self._list)
        self._styles = Counter(map(_style, self._counted))
        self._by_card = defaultdict[str, list[Spot]](list)
        for spot in spots:
            self._by_card[spot.key].append(spot)

    def known_card(self, spot: Spot) -> list[Clue]:
        """It is surely a card, but may only be spoken of. Any one sign of that is enough."""
        sentence, same = spot.sentence, self._by_card[spot.key]
        is_in_prose = sentence.other_words > 1
        is_bare = not spot.amount
        is_by_number = 2 * sum(bool(each.mention.numbered) for each in self._spots) > len(self._spots)
        is_said_again = same[0].sentence is not sentence and not (
            _is_listed(spot) or sentence.ends_with_a_count
        )
        is_beside_the_list = len(self._counted) > 3 and not any(each.amount for each in sentence.spots)
        is_needed = spot.is_special and not any(each.is_special and each.is_alone for each in self._spots)
        return [
            (3, True),
            (-4, is_by_number and not spot.mention.cards),
            (-4, is_by_number and is_in_prose and is_bare and not spot.mention.numbered),
            (-4, _is_denied(spot) and not (spot.amount and len(sentence.spots) > 2)),
            (-4, is_in_prose and is_bare and words("hedges").within(sentence.text)),
            (-4, is_in_prose and is_said_again),
            (-4, is_in_prose and is_beside_the_list and not is_needed),
            (-4, is_bare and bool(sentence.tokens) and any(each.amount for each in same)),
        ]

    def unknown_name(self, spot: Spot) -> list[Clue]:
        """It may as well be a title, a signature or part of a sentence."""
        sentence, name, is_bare = spot.sentence, spot.mention.name, not spot.amount
        others = [each for each in self._by_card[spot.key] if each is not spot]
        is_headed = bool(spot.heading and spot.heading.kind) and not spot.is_special
        has_bullets = sum(each.sentence.passage.has_bullet for each in self._list) > 3
        writes_ones = any(each.copies == 1 and not each.is_special for each in self._counted)
        rest = sum(each.copies for each in self._list if each is not spot and not each.is_special)
        is_a_bare_line = is_bare and spot.is_alone
        is_among_headed_cards = is_headed and self._paragraphs[spot.paragraph] > 0
        is_one_too_many = rest == self._shapes.finder.game.most
        is_repeated = any(each.sentence is sentence or each.is_alone for each in others)
        is_a_chats_speaker = is_a_bare_line and len(others) > 1 and not self._is_bare_list
        return [
            (-3.0, True),
            # Its count
            (3.5, not is_bare and 2 * self._styles[_style(spot)] > len(self._counted)),
            (3.0, not is_bare and any(each.amount for each in spot.neighbours)),
            (1.5, spot.copies > 1),
            (-6.0, spot.copies > 5 and rest > 7),
            (-2.0, is_bare and writes_ones),
            (-2.5, is_one_too_many and not is_among_headed_cards),
            # Its name
            (3.0, self._shapes.headings.names_a_part(name)),
            (1.5, bool(_FOREIGN_WORDS.fullmatch(name))),
            (-1.0, bool(_JAPANESE_PHRASE.search(name))),
            (-4.5, words("prose").within(name)),
            (-4.5, _is_oddly_small(spot)),
            # Its sentence
            (1.5, not sentence.tokens),  # the grammar takes it for a card
            (2.5, spot.is_alone),
            (2.0, bool(spot.label) and not spot.is_special),
            (2.5, _is_in_a_row(spot)),
            (3.0, is_bare and len(spot.neighbours) > 3 and sentence.other_words < 4),
            (2.0, is_bare and is_repeated),
            (-2.0, is_a_chats_speaker),
            # Its place
            (1.0, is_a_bare_line and is_among_headed_cards),
            (5.5, is_a_bare_line and self._is_bare_list and self._paragraphs[spot.paragraph] > 3),
            (-3.5, has_bullets and not sentence.passage.has_bullet),
            (-1.5, bool(self._list) and spot.line < self._list[0].line),
            (-2.5, is_bare and spot.line == self._spots[-1].line and len(spot.neighbours) < 2),
            (-3.0, spot is self._spots[0]),
        ]

    def gear(self, spot: Spot) -> list[Clue]:
        sentence, name = spot.sentence, spot.mention.name
        is_famous = self._shapes.forms.is_special(spot.mention)
        rivals = [each for each in self._spots if each.is_special and each.key != spot.key]
        has_a_rival_beside = any(each.sentence is sentence for each in rivals)
        following = self._spots[self._spots.index(spot) + 1 :]
        is_atop_the_list = following[:1] == self._list[:1] and not sentence.other_words
        return [
            (-3.5, True),
            (5.5, is_famous),
            (2.5, spot.is_headed_as_special),
            (2.0, sentence.speaks_of_special and not has_a_rival_beside),
            (2.5, is_atop_the_list),
            (1.5, _is_played(spot) and not rivals),
            (2.0, bool(_FOREIGN_WORDS.fullmatch(name))),
            (-1.0, bool(_JAPANESE_PHRASE.search(name))),
            (-2.5, words("prose").within(name) or _is_oddly_small(spot)),
            (-6.0, self._shapes.headings.names_a_part(name)),
            (-3.0, spot.copies > 1),
            (-1.5, any(each.paragraph != spot.paragraph for each in rivals)),
            (-3.0, not is_famous and any(self._shapes.forms.is_special(each.mention) for each in rivals)),
            (-1.0, not spot.is_headed_as_special and any(each.is_headed_as_special for each in rivals)),
            (-0.5, bool(rivals) and sentence.other_words > 1 and not sentence.speaks_of_special),
            (-6, _is_denied(spot)),
        ]
