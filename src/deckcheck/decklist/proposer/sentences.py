"""A message as sentences, whose cards also have the headings and counts that other lines give them."""

import re
from collections.abc import Iterator, Sequence

from deckcheck.decklist.grammar.shapes import ShapeReader
from deckcheck.decklist.lines import SPARE, Heading, Line
from deckcheck.decklist.proposer.counts import Amount
from deckcheck.decklist.proposer.known_forms import as_the_grammar_reads
from deckcheck.decklist.proposer.labels import give_labels
from deckcheck.decklist.proposer.pairing import Pairing
from deckcheck.decklist.proposer.passages import Passage, passages_of
from deckcheck.decklist.proposer.spots import Sentence, Spot
from deckcheck.decklist.proposer.tokens import Scanner, Sort, Token
from deckcheck.decklist.proposer.vocabulary import words

_MOST_WORDS_IN_A_HEADING = 4
_PARTICLE = re.compile(" ?(?:[ぁ-ゖ]|です) ?")


def sentences_of(lines: Sequence[Line], shapes: ShapeReader) -> list[Sentence]:
    scanner = Scanner(shapes)
    sentences: list[Sentence] = []
    section: Heading | None = None
    for passage in passages_of(lines):
        text = shapes.finder.with_letters(passage.text, section.kind if section else "")
        as_read = as_the_grammar_reads(passage, shapes)
        for sentence in [as_read] if as_read else _scanned(passage, text, scanner, shapes):
            section = _follow_headings(sentence, section, shapes)
            sentences.append(sentence)
    _share_loose_counts(sentences)
    return sentences


def _scanned(passage: Passage, text: str, scanner: Scanner, shapes: ShapeReader) -> Iterator[Sentence]:
    start, run = 0, list[Token]()
    for token in (*scanner.tokens(text), Token(Sort.STOP, len(text), len(text))):
        if token.sort is not Sort.STOP:
            run.append(token._replace(start=token.start - start, end=token.end - start))
            continue
        if run:
            sentence = Sentence(passage, text[start : token.end], run)
            _find_spots(sentence, shapes)
            yield sentence
        start, run = token.end, []


def _find_spots(sentence: Sentence, shapes: ShapeReader) -> None:
    """In a sentence that gives numbers, names only say whose cards they are."""
    game, text = shapes.finder.game, sentence.text
    is_by_number = game.series and any(each.mention and each.mention.numbered for each in sentence.tokens)
    spots: dict[int, Spot] = {}
    for at, token in enumerate(sentence.tokens):
        if token.mention and (token.mention.numbered or not is_by_number):
            spots[at] = Spot(sentence, token.mention, text[: token.start], text[token.end :])
            spots[at].is_special = shapes.forms.is_special(token.mention)
        elif token.sort is Sort.WORD and not _PARTICLE.fullmatch(text, token.start, token.end):
            sentence.other_words += 1
    sentence.spots = list(spots.values())
    give_labels(sentence, spots, game)
    Pairing(sentence, spots).give_counts()


def _follow_headings(sentence: Sentence, section: Heading | None, shapes: ShapeReader) -> Heading | None:
    """Puts the sentence's cards in the section, and gives the section that the next sentence is in."""
    set_aside = shapes.finder.game.set_aside
    for spot in sentence.spots:
        spot.section = section
        spot.is_headed_as_special = spot.heading is not None and spot.heading.kind in set_aside
        is_so_by_heading = spot.is_headed_as_special and not spot.mention.cards
        spot.is_special = is_so_by_heading or shapes.forms.is_special(spot.mention)
    if sentence.heading:
        is_a_heading = sentence.other_words <= _MOST_WORDS_IN_A_HEADING and not sentence.spots
        return sentence.heading if is_a_heading or sentence.text.endswith((":", "?")) else None
    if not section or not sentence.spots:
        return section
    zones = {spot.label.zone for spot in sentence.spots if spot.label}
    ends_the_spares = section.zone == SPARE and zones - {SPARE}
    may_have_another = all(spot.amount and spot.copies == 1 and spot.is_alone for spot in sentence.spots)
    return None if ends_the_spares or (section.kind in set_aside and not may_have_another) else section


def _share_loose_counts(sentences: Sequence[Sentence]) -> None:
    """A count without a card is for the countless cards above it, or else heads those below."""
    above: list[Spot] = []
    standing: Amount | None = None
    for sentence in sentences:
        if sentence.other_words > 1 and any(spot.amount for spot in sentence.spots):
            above, standing = [], None
        for spot in filter(_is_listed, sentence.spots):
            if not spot.amount and not spot.is_special:
                spot.amount = standing
                above += [] if standing else [spot]
        amount = next((each for each in sentence.loose if not each.may_be_a_total), None)
        if not amount:
            continue
        is_for_each = amount.is_for_each or words("each").within(sentence.text)
        is_alone = not sentence.spots and sentence.other_words < 2
        may_look_back = above and not standing and not sentence.text.rstrip().endswith(":")
        if may_look_back and (len(above) > 2 if is_for_each else is_alone):
            for spot in above if is_for_each else above[-1:]:
                spot.amount = amount
        elif is_for_each or (is_alone and amount.is_signed):
            standing = amount if amount.value > 1 else None
        else:
            continue
        above = []


def _is_listed(spot: Spot) -> bool:
    """It stands in a list, and not in a sentence."""
    is_terse = spot.sentence.other_words < 2
    if spot.mention.cards:
        return is_terse or not spot.before.strip()
    return spot.is_alone or (is_terse and len(spot.neighbours) > 3)
