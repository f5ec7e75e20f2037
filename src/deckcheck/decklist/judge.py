"""From a message to its report: finds the game, reads the lines, applies the rules."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from deckcheck.decklist.amendments import Amender, Amendments
from deckcheck.decklist.inspection import Findings, Inspector
from deckcheck.decklist.lines import Belief, Item, Line, Mention, Role
from deckcheck.decklist.reader import MOST_LINES, MessageReader, fields, is_exported
from deckcheck.decklist.report import Report
from deckcheck.decklist.resolver import Resolver
from deckcheck.decklist.source import LONGEST_LINE, ListText
from deckcheck.decklist.tally import Tally
from deckcheck.decklist.words import words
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
from deckcheck.search import Shelves
from deckcheck.text import exact_number, fold, tidy

_PRACTICE_WORDS = frozenset(map(fold, (PRACTICE, "練習", "練習用", "練習セット")))
_LINES_TO_TELL_THE_GAME = 200
_MAY_BE_FIELD = re.compile(r"(?!//|SB:)(?![0-9]+ .*\]$).*[:：】\]>》〉］]")


class Practice(Enum):
    """What shows a list to be one of invented cards."""

    NOTHING = auto()
    NAMES_ALONE = auto()
    NUMBERS_OR_FIELD = auto()


class Judge:
    def __init__(self, library: Shelves, rules: RulesFile | None = None, game: str | None = None) -> None:
        self.library = library
        self.rules = rules or RulesFile()
        self._house_rules: dict[str, HouseRules] = {}
        self._readers: dict[tuple[str, bool, bool], MessageReader] = {}
        given = [find_game(library.games, name) for name in (game, self.rules.game) if name]
        if len(set(given)) > 1:
            raise refuse("rules.other-game", game=given[0].title, rules=given[1].title)
        self.game = given[0] if given else None
        if self.game:
            self.house_rules(self.game)

    def house_rules(self, game: Game) -> HouseRules:
        if game.id not in self._house_rules:
            bind = self.rules.bind if self.rules.changes_anything else HouseRules.standard
            self._house_rules[game.id] = bind(self.library.lazy_shelf(game.id))
        return self._house_rules[game.id]

    def _reader(self, game: Game, *, practice: bool = True, house: bool = True) -> MessageReader:
        """Without `house`, for a game that the rules file may not be meant for."""
        key = game.id, practice, house and (self.rules.changes_anything or game.id not in bundled_games())
        if key not in self._readers:
            rules = self.house_rules(game) if house else HouseRules(game)
            self._readers[key] = MessageReader(self.library.lazy_shelf(game.id), rules, practice)
        return self._readers[key]

    def check_file(self, file: File) -> Report:
        try:
            text = ListText.of(file.read(DECK_LIMIT))
        except InputError as error:
            return Report.unreadable(file.name, error)
        return self.check(text, file.name)

    def check(self, text: ListText, source: str = "-") -> Report:
        """Checks a list on its own. Rulings are those for its `Player:` or for its file's name."""
        rulings = None
        if by_player := self.rules.rulings:
            player = self._fields(text).get("player", "")
            rulings = by_player.get(player_key(player)) or by_player.get(player_key(Path(source).stem))
        return self.check_ruled(
            text, source, rulings if rulings and rulings.stamp in ("", text.stamp) else None
        )

    def check_ruled(
        self,
        text: ListText,
        source: str,
        rulings: Rulings | None,
        game: Game | None = None,
        *,
        among_real_lists: bool = False,
    ) -> Report:
        try:
            return self._check(
                text, source, game or self.game or self.tell_game(text), rulings, among_real_lists
            )
        except CatalogueError:
            raise
        except InputError as error:
            return Report.unreadable(source, error, text.shown)

    def mentions(self, text: str, game: Game, *, practice: bool) -> Sequence[Mention]:
        """The cards that one line gives, judged on its own."""
        return self._reader(game, practice=practice).shapes.read(tidy(text[:LONGEST_LINE])).mentions

    def famous_kind(self, name: str, game: Game) -> str:
        return self._reader(game).finder.famous_kind(name)

    def _fields(self, text: ListText) -> dict[str, str]:
        labelled = [line for line in text.lines if _MAY_BE_FIELD.match(line.text)][:MOST_LINES]
        if not labelled:
            return {}
        game = self.game or next(iter(bundled_games().values()))
        return fields(self._reader(game, house=False).lines(replace(text, lines=labelled)))

    def tell_game(self, text: ListText) -> Game:
        """The game that the list states, or else the one that explains most of its lines."""
        games = self.library.games
        if stated := self._fields(text).get("game"):
            return find_game(games, stated)
        text = replace(
            text, lines=[line for line in text.lines if line.text.strip()][:_LINES_TO_TELL_THE_GAME]
        )
        if exporting := self._game_of_export(text, by_cards=True):
            return exporting
        scores = dict.fromkeys(bundled_games().values(), 0.0)
        for game in scores:
            if max(scores.values()) < 0.75 * len(text.lines) or max(scores.values()) < 5:
                scores[game] = self._evidence(text, game)
        if len(games) > len(scores):
            parts = {
                exact_number(word) for line in text.lines for word in re.split(r"[\s,;()\[\]]+", line.text)
            }
            holders = self.library.games_with(parts)
            is_unexplained = 2 * max(scores.values()) <= len(text.lines)
            added = [
                game
                for game in games.values()
                if game not in scores and (is_unexplained or game.id in holders)
            ]
            scores |= {game: self._evidence(text, game) for game in added}
        if not any(scores.values()):
            if exporting := self._game_of_export(text, by_cards=False):
                return exporting
            scores = {game: self._near_misses(text, game) for game in scores}
        best, second = sorted(scores.values(), reverse=True)[:2]
        if best == second:
            raise refuse("deck.which-game", games=typed_names(games))
        return max(scores, key=lambda game: scores[game])

    def _game_of_export(self, text: ListText, *, by_cards: bool) -> Game | None:
        """The game whose formats give most lines, and `by_cards` whose catalogue holds them. No shelf is loaded."""
        for game in (each for each in self.library.games.values() if each.formats):
            from deckcheck.decklist.exported import entry_of, exact_card

            if text.is_xml and not {"dek", "cod"} & set(game.formats):
                continue
            shelf, sample = self.library.lazy_shelf(game.id), text.lines[:30]
            entries = filter(None, (line.entry or entry_of(tidy(line.text)[:300], game) for line in sample))
            fitting = [exact_card(entry, shelf) if by_cards else entry.is_unmistakable for entry in entries]
            if 2 * sum(map(bool, fitting)) > len(sample):
                return game
        return None

    def _evidence(self, text: ListText, game: Game) -> float:
        reader, score = self._reader(game, house=False), 0.0
        for line in reader.lines(text):
            heading = line.shape.heading
            if heading and heading.kind:
                score += 1
            for mention in line.shape.mentions:
                if mention.cards and mention.cards[0].kind:
                    score += 1.01 if mention.cards[0].catalogued else 1
                elif game.trust_headings and not mention.numbered:
                    is_telling = reader.finder.famous_kind(
                        mention.name
                    ) or reader.shapes.headings.ends_in_slot(mention.name)
                    score += 1 if is_telling else 0.3 if score else 0
        return score

    def _near_misses(self, text: ListText, game: Game) -> float:
        reader = self._reader(game, house=False)
        mentions = [mention for line in reader.lines(text)[:30] for mention in line.shape.mentions[:1]]
        return sum(bool(reader.finder.close(mention.name)) for mention in mentions if not mention.fault)

    def _check(
        self, text: ListText, source: str, game: Game, rulings: Rulings | None, among_real_lists: bool
    ) -> Report:
        reader = self._reader(game)
        lines = reader.lines(text, rulings)
        practice = _practice_evidence(lines)
        is_practice = practice is Practice.NUMBERS_OR_FIELD or (
            practice is Practice.NAMES_ALONE and not among_real_lists
        )
        if is_practice:
            reader.lay_out(lines)
        if not is_practice or (practice is Practice.NAMES_ALONE and _has_other_cards(lines)):
            practice, reader = Practice.NOTHING, self._reader(game, practice=False)
            lines = reader.lines(text, rulings)
            reader.lay_out(lines)
        if game.famous:
            from deckcheck.decklist.spoken_gear import SpokenGear

            SpokenGear(lines, reader.shapes).adopt()
        Resolver(lines, reader.finder, self.library).resolve()
        findings, amendments = Findings(), Amendments()
        if not is_exported(lines):
            findings = Inspector(lines, reader.shapes).inspect()
            _require_a_list(lines, findings, game)
            amendments = Amender(lines, reader.shapes).amend(findings.concerns)
        tally = Tally(lines, reader.finder, findings, amendments)
        return Report(
            source=source,
            problems=[*self._other_game(lines, game), *tally.judge()],
            rules=reader.finder.rules,
            cards=tally.cards,
            size=tally.size,
            shown=text.shown,
            lines=lines,
            fields=fields(lines),
            practice=practice is not Practice.NOTHING,
            practice_by_names=practice is Practice.NAMES_ALONE,
            stamp=text.stamp,
            is_table=text.is_table,
        )

    def _other_game(self, lines: Sequence[Line], game: Game) -> Iterator[Problem]:
        for line in lines:
            if line.role is Role.FIELD and line.shape.field == "game" and not game.is_called(line.shape.text):
                for other in self.library.games.values():
                    if other.is_called(line.shape.text):
                        phrase = say("deck.says-other-game", other=other.title, game=game.title)
                        yield Problem("wrong-game", "error", phrase, (line.number,))


def _practice_evidence(lines: Sequence[Line]) -> Practice:
    if fold(fields(lines).get("set", "")) in _PRACTICE_WORDS:
        return Practice.NUMBERS_OR_FIELD
    mentions = [
        each
        for line in lines
        for each in line.shape.mentions
        if each.cards or (each.count and not each.in_prose)
    ]
    numbers = [each.numbered for each in mentions if each.numbered and each.numbered.kind]
    pointing = [each for each in mentions if each.cards and all(card.practice for card in each.cards)]
    if numbers:
        is_practice = all(card.practice for card in numbers) and 2 * len(pointing) >= len(mentions)
        return Practice.NUMBERS_OR_FIELD if is_practice else Practice.NOTHING
    bare_names = [
        each
        for line in lines
        if line is not lines[0]
        for each in line.shape.mentions
        if not each.count and not each.cards and not each.in_prose
    ]
    names_one_each = len(pointing) == len(mentions) > len(bare_names) and all(
        len(each.cards) == 1 for each in pointing
    )
    return Practice.NAMES_ALONE if names_one_each and len(mentions) > 1 else Practice.NOTHING


def _has_other_cards(lines: Sequence[Line]) -> bool:
    """Only the layout tells which names in a sentence are cards."""
    items = [item for line in lines for item in line.items if item.belief is not Belief.UNLIKELY]
    return any(not item.mention.cards for item in items)


def _is_card_like(item: Item) -> bool:
    mention = item.mention
    is_only_a_size = mention.copies > 8 and item.belief is Belief.LIKELY  # 「11枚＋ギア」
    return bool(mention.count or mention.cards or mention.fault or item.card) and not is_only_a_size


def _is_recognized(item: Item) -> bool:
    problem = item.problem
    return bool(
        item.card or item.mention.cards or (problem and (problem.candidates or problem.code == "wrong-game"))
    )


def _require_a_list(lines: Sequence[Line], findings: Findings, game: Game) -> None:
    """A picture or a link is no list, even with a trouble card beside it."""
    items = [item for line in lines for item in line.items if item.belief is not Belief.UNLIKELY]
    cards = [item for item in items if item.kind not in game.set_aside and _is_card_like(item)]
    if cards or sum(bool(aside.counts) for aside, _ in findings.concerns) > 1:
        return
    text = " ".join(line.text for line in lines)
    if "://" in text:
        raise refuse("file.link")
    if words("pictures").within(text):
        raise refuse("file.picture")
    if not findings.concerns and not any(map(_is_recognized, items)):
        raise refuse(
            "deck.no-deck-list", example=say("deck.example-number" if game.series else "deck.example-name")
        )
