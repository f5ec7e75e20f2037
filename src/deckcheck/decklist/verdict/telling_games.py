"""Which game a list is for, where nobody has said."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from deckcheck.decklist.grammar.exported import entry_of, exact_card
from deckcheck.decklist.grammar.message import Grammar
from deckcheck.decklist.intake.text import ListText
from deckcheck.legality import bundled_games, typed_names
from deckcheck.model import Card, Game, refuse
from deckcheck.search import Shelves
from deckcheck.text import exact_number, tidy

_MOST_LINES = 200
_SAMPLE = 30


def likeliest_game(text: ListText, library: Shelves, grammar_of: Callable[[Game], Grammar]) -> Game:
    """The game that explains most of the lines."""
    games = library.games
    text = replace(text, lines=[line for line in text.lines if line.text.strip()][:_MOST_LINES])
    if exporting := _game_of_export(text, library, by_cards=True):
        return exporting
    scores = dict.fromkeys(bundled_games().values(), 0.0)
    decisive = max(5, 0.75 * len(text.lines))
    for game in scores:
        if max(scores.values()) < decisive:
            plain = _plain_cards(text, grammar_of(game))
            scores[game] = plain if plain >= decisive else _evidence(text, grammar_of(game))
    if len(games) > len(scores):
        parts = {exact_number(word) for line in text.lines for word in re.split(r"[\s,;()\[\]]+", line.text)}
        holders, is_unexplained = library.games_with(parts), 2 * max(scores.values()) <= len(text.lines)
        added = [
            game for game in games.values() if game not in scores and (is_unexplained or game.id in holders)
        ]
        scores |= {game: _evidence(text, grammar_of(game)) for game in added}
    if not any(scores.values()):
        if exporting := _game_of_export(text, library, by_cards=False):
            return exporting
        scores = {game: _near_misses(text, grammar_of(game)) for game in scores}
    best, second = sorted(scores.values(), reverse=True)[:2]
    if best == second:
        raise refuse("deck.which-game", games=typed_names(games))
    return max(scores, key=lambda game: scores[game])


def _game_of_export(text: ListText, library: Shelves, *, by_cards: bool) -> Game | None:
    """The game whose formats give most lines, and `by_cards` whose catalogue holds them. No shelf is loaded."""
    for game in (each for each in library.games.values() if each.formats):
        if text.is_xml and not {"dek", "cod"} & set(game.formats):
            continue
        shelf, sample = library.lazy_shelf(game.id), text.lines[:_SAMPLE]
        entries = filter(None, (line.entry or entry_of(tidy(line.text)[:300], game) for line in sample))
        fitting = [exact_card(entry, shelf) if by_cards else entry.is_unmistakable for entry in entries]
        if 2 * sum(map(bool, fitting)) > len(sample):
            return game
    return None


def _plain_cards(text: ListText, grammar: Grammar) -> float:
    """The evidence of lines that are read on their own, which is quick and settles most lists."""
    shapes = (grammar.shapes.read(tidy(line.text)) for line in text.lines)
    return _points([card for shape in shapes for each in shape.mentions for card in each.cards[:1]])


def _points(cards: Iterable[Card]) -> float:
    """A catalogued card breaks a tie."""
    return sum(1.01 if card.catalogued else 1 for card in cards if card.kind)


def _evidence(text: ListText, grammar: Grammar) -> float:
    """A point for each known card and each word of the game's own."""
    finder, headings, score = grammar.finder, grammar.shapes.headings, 0.0
    for line in grammar.lines(text):
        mentions, words = line.shape.mentions, line.text[:2000]
        cards = [card for each in mentions for card in each.cards[:1]] or [
            n.card for n in finder.numbers(words)
        ]
        score += _points(cards)
        if not cards:
            score += bool(headings.kind_words.within(words) or headings.titles.within(words))
            score += finder.famous.within(words) or headings.slot_words.within(words)
    return score


def _near_misses(text: ListText, grammar: Grammar) -> float:
    names = [each.name for line in grammar.lines(text)[:_SAMPLE] for each in line.shape.mentions[:1]]
    return sum(bool(grammar.finder.close(name)) for name in names)
