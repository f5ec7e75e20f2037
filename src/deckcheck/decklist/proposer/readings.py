"""A whole message as the decks that it most likely gives."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from deckcheck.decklist.grammar.clean import labelled, mention_line
from deckcheck.decklist.grammar.shapes import ShapeReader
from deckcheck.decklist.lines import SPARE, Count, Heading, Line, Mention, Role
from deckcheck.decklist.proposer.changes import apply_change, is_a_change
from deckcheck.decklist.proposer.choosing import choose
from deckcheck.decklist.proposer.deck import FEWEST_FOR_A_LIST, Entry, deck_of
from deckcheck.decklist.proposer.sentences import sentences_of
from deckcheck.decklist.proposer.spots import Sentence, Spot
from deckcheck.decklist.proposer.vocabulary import words
from deckcheck.model import Edits, Game

_MOST_SPOTS = 300  # each is weighed against the others


class Reading(NamedTuple):
    lines: Edits  # for every line, the clean lines that it means
    of_cards: frozenset[int]  # the lines that give cards
    differing: frozenset[int]  # those that the grammar refused, or read otherwise
    changed_by: Mapping[tuple[int, str], int]  # by a line and a card on it, the line that changed its count


def readings_of(lines: Sequence[Line], shapes: ShapeReader) -> list[Reading]:
    """The likeliest first. There are two where a card given again may be a correction or more copies."""
    game = shapes.finder.game
    sentences = sentences_of(lines, shapes)
    if sum(len(sentence.spots) for sentence in sentences) > _MOST_SPOTS:
        return []
    spots: list[Spot] = []
    changes: list[Sentence] = []
    for sentence in sentences:
        if is_a_change(sentence, spots):
            changes.append(sentence)
        elif _leaves_a_choice_open(sentence, spots):
            return []
        else:
            spots += [spot for spot in sentence.spots if not (spot.heading and spot.heading.zone == SPARE)]
    chosen = choose(spots, shapes)
    added, corrected = deck_of(chosen, adds_up=True), deck_of(chosen, adds_up=False)
    for sentence in changes:
        apply_change(sentence, added)
        apply_change(sentence, corrected)
    decks = [added] if added == corrected else _likeliest_first(added, corrected, lines, game)
    return [_reading(deck, lines, game) for deck in decks if deck]


def _leaves_a_choice_open(sentence: Sentence, above: Sequence[Spot]) -> bool:
    """Between two cards, neither of which the list has. No reading may choose for the player."""
    listed = {spot.key for spot in above}
    for first, second in pairwise(sentence.spots):
        between = sentence.text[len(sentence.text) - len(first.after) : len(second.before)].strip(" ,、")
        are_cards = first.is_special or bool(first.mention.cards and second.mention.cards)
        if are_cards and words("choices").fill(between) and not listed & {first.key, second.key}:
            return True
    return False


def _likeliest_first(
    added: list[Entry], corrected: list[Entry], lines: Sequence[Line], game: Game
) -> list[list[Entry]]:
    """A stated or fixed size decides. Otherwise a card or two in another group are more copies."""
    sizes = {game.most, *(size for line in lines for size in line.shape.stated)}

    def fits(deck: Sequence[Entry]) -> bool:
        return sum(entry.copies for entry in deck if not (entry.is_special and game.outside_size)) in sizes

    is_a_second_list = sum(not entry.copies for entry in corrected) >= FEWEST_FOR_A_LIST
    says_so = any(words("replaces").within(line.text) for line in lines)
    is_corrected = fits(corrected) if fits(corrected) != fits(added) else is_a_second_list or says_so
    return [corrected, added] if is_corrected else [added, corrected]


def _reading(deck: Sequence[Entry], lines: Sequence[Line], game: Game) -> Reading:
    meant: dict[int, tuple[str, ...]] = {}
    differing: set[int] = set()
    for line in lines:
        entries = [entry for entry in deck if entry.spot.line == line.number and entry.copies]
        meant[line.number] = tuple(_clean_lines(line, entries, game))
        items = [item for item in line.items if item.zone != SPARE]
        as_read = [(item.mention.ref, item.mention.copies, item.kind in game.set_aside) for item in items]
        as_meant = [(entry.spot.mention.ref, entry.copies, entry.is_special) for entry in entries]
        if line.unclear or as_read != as_meant or any(item.mention.unclear for item in items):
            differing.add(line.number)
    changed = {(each.spot.line, each.spot.mention.ref): each.changed_by for each in deck if each.changed_by}
    of_cards = frozenset(each.spot.line for each in deck if each.copies)
    return Reading(meant, of_cards, frozenset(differing), changed)


def _clean_lines(line: Line, entries: Sequence[Entry], game: Game) -> Iterator[str]:
    heading = line.shape.heading
    if line.role is Role.HEADING and heading and not heading.is_minor and not line.unclear:
        yield labelled(game, heading, "").strip()
    for entry in entries:
        yield mention_line(game, _as_mention(entry, game), line)


def _as_mention(entry: Entry, game: Game) -> Mention:
    heading = entry.spot.heading
    if entry.is_special:
        heading = Heading(game.set_aside[0])
    elif heading and heading.kind in game.set_aside:
        heading = None
    return replace(entry.spot.mention, count=Count(entry.copies), heading=heading, unclear=None)
