"""From a list's text to its report: finds the game, reads the lines, applies the rules."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from deckcheck.decklist.classifier import Classifier, Role
from deckcheck.decklist.layout import MOST_LINES, Line, apply_rulings, classify, fields, lay_out
from deckcheck.decklist.mentions import MentionReader
from deckcheck.decklist.report import Report
from deckcheck.decklist.resolver import Resolver
from deckcheck.decklist.source import ListText
from deckcheck.decklist.tally import Tally
from deckcheck.files import DECK_LIMIT, File
from deckcheck.legality import (
    HouseRules,
    RulesFile,
    Rulings,
    bundled_games,
    find_game,
    player_key,
    typed_names,
)
from deckcheck.model import PRACTICE, CatalogueError, Game, InputError, Problem, refuse, say
from deckcheck.search import Shelf, Shelves
from deckcheck.text import exact_number, fold

_PRACTICE_WORDS = frozenset(map(fold, (PRACTICE, "練習", "練習用", "練習セット")))
_LINES_TO_TELL_THE_GAME = 200


class _Desk:
    """What reads one game's lists under one set of rules. It remembers each line that it has read."""

    def __init__(self, shelf: Shelf, rules: HouseRules) -> None:
        self.rules = rules
        self.classifier = Classifier(shelf.game)
        self.practice = MentionReader(shelf, rules, practice=True)
        self.real = MentionReader(shelf, rules, practice=False)


class Judge:
    def __init__(self, library: Shelves, rules: RulesFile | None = None, game: str | None = None) -> None:
        self.library = library
        self.rules = rules or RulesFile()
        self._desks: dict[tuple[str, bool], _Desk] = {}
        given = [find_game(library.games, name) for name in (game, self.rules.game) if name]
        if len(set(given)) > 1:
            raise refuse("rules.other-game", game=given[0].title, rules=given[1].title)
        self.game = given[0] if given else None
        if self.game:
            self.house_rules(self.game)

    def house_rules(self, game: Game) -> HouseRules:
        return self._desk(game).rules

    def _desk(self, game: Game, *, house: bool = True) -> _Desk:
        house = house and self.rules.changes_anything
        if (game.id, house) not in self._desks:
            shelf = self.library.shelf(game.id)
            self._desks[game.id, house] = _Desk(shelf, self.rules.bind(shelf) if house else HouseRules(game))
        return self._desks[game.id, house]

    def check_file(self, file: File) -> Report:
        try:
            text = ListText.of(file.read(DECK_LIMIT))
        except InputError as error:
            return Report.unreadable(file.name, error)
        return self.check(text, file.name)

    def check(self, text: ListText, source: str = "-") -> Report:
        """Checks a list on its own. Rulings are those for its `Player:` or for its file's name."""
        rulings = None
        if self.rules.rulings:
            player = self.fields(text).get("player", "")
            known = self.rules.rulings
            rulings = known.get(player_key(player)) or known.get(player_key(Path(source).stem))
        return self.check_ruled(
            text, source, rulings if rulings and rulings.stamp in ("", text.stamp) else None
        )

    def check_ruled(
        self, text: ListText, source: str, rulings: Rulings | None, game: Game | None = None
    ) -> Report:
        try:
            return self._check(text, source, game or self.game or self.tell_game(text), rulings)
        except CatalogueError:
            raise
        except InputError as error:
            return Report.unreadable(source, error, text.shown)

    def fields(self, text: ListText) -> dict[str, str]:
        game = self.game or next(iter(bundled_games().values()))
        labelled = [line for line in text.lines if re.search(r"[:：】\]>》〉)）］]", line[1])][:MOST_LINES]
        return fields(classify(replace(text, lines=labelled), self._desk(game, house=False).classifier))

    def tell_game(self, text: ListText) -> Game:
        """The game that the list states, or else the one that explains most of its lines."""
        games = self.library.games
        if stated := self.fields(text).get("game"):
            return find_game(games, stated)
        text = replace(text, lines=[line for line in text.lines if line[1].strip()][:_LINES_TO_TELL_THE_GAME])
        scores = dict.fromkeys(bundled_games().values(), 0.0)
        for game in scores:
            if max(scores.values()) < 0.75 * len(text.lines):
                scores[game] = self._evidence(text, game)
        if len(games) > len(scores):
            words = {
                exact_number(word) for _, line in text.lines for word in re.split(r"[\s,;()\[\]]+", line)
            }
            holders = self.library.games_with(words)
            unexplained = 2 * max(scores.values()) <= len(text.lines)
            added = (
                game for game in games.values() if game not in scores and (unexplained or game.id in holders)
            )
            scores |= {game: self._evidence(text, game) for game in list(added)}
        if not any(scores.values()):
            scores = {game: self._near_misses(text, game) for game in scores}
        best, second = sorted(scores.values(), reverse=True)[:2]
        if best == second:
            raise refuse("deck.which-game", games=typed_names(games))
        return max(scores, key=lambda game: scores[game])

    def _evidence(self, text: ListText, game: Game) -> float:
        desk = self._desk(game, house=False)
        score = 0.0
        for line in classify(text, desk.classifier):
            shape = line.shape
            score += shape.role is Role.HEADING and shape.word in game.kinds
            if shape.text and shape.role is not Role.FIELD and not shape.fault:
                cards = desk.practice.read(shape.text)[0].cards
                if cards and cards[0].kind:
                    score += 1.01 if cards[0].catalogued else 1
                elif game.trust_headings and score:
                    score += 0.3
        return score

    def _near_misses(self, text: ListText, game: Game) -> float:
        desk = self._desk(game, house=False)
        shapes = [line.shape for line in classify(text, desk.classifier)[:30] if line.role is Role.CARD]
        reader = desk.practice
        return sum(bool(reader.close(reader.read(shape.text)[0].name)) for shape in shapes if not shape.fault)

    def _check(self, text: ListText, source: str, game: Game, rulings: Rulings | None) -> Report:
        desk = self._desk(game)
        lines = classify(text, desk.classifier)
        if rulings:
            lines = apply_rulings(lines, text, rulings, desk.classifier, desk.practice)
        stated = fields(lines)
        laid = lay_out(lines, desk.practice)
        pointing, real_number = _practice_evidence(laid)
        practice = fold(stated.get("set", "")) in _PRACTICE_WORDS or (pointing and not real_number)
        reader = desk.practice if practice else desk.real
        if not practice:
            laid = lay_out(lines, reader)
        items = [item for line in laid for item in line.items]
        # Invented cards are offered only to a list that shows no sign of being about real ones.
        suggester = (
            reader if real_number or (game.trust_headings and items and items[0].section) else desk.practice
        )
        Resolver(items, reader, suggester, self.library).resolve()
        if not any(
            item.card
            or item.mention.counted
            or item.mention.cards
            or (item.problem and item.problem.candidates)
            for item in items
        ):
            raise refuse("deck.no-deck-list")
        tally = Tally(laid, desk.rules)
        problems = [*self._other_game(laid, game), *tally.judge()]
        return Report(
            source,
            problems,
            desk.rules,
            tally.cards,
            tally.size,
            text.shown,
            laid,
            stated,
            practice,
            text.stamp,
            text.table,
        )

    def _other_game(self, lines: Sequence[Line], game: Game) -> list[Problem]:
        return [
            Problem(
                "wrong-game",
                "error",
                say("deck.says-other-game", other=other.title, game=game.title),
                (line.number,),
            )
            for line in lines
            if line.role is Role.FIELD and line.shape.word == "game" and not game.is_called(line.shape.text)
            for other in self.library.games.values()
            if other.is_called(line.shape.text)
        ]


def _practice_evidence(lines: Sequence[Line]) -> tuple[bool, bool]:
    """Whether most card lines point to practice cards, and whether any gives another set's number."""
    mentions = [item.mention for line in lines for item in line.items]
    pointing = sum(bool(each.cards) and all(card.practice for card in each.cards) for each in mentions)
    real_number = any(
        each.numbered and each.numbered.kind and not each.numbered.practice for each in mentions
    )
    return 2 * pointing > len(mentions), real_number
