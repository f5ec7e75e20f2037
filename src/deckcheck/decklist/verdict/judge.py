"""From a message to its report: finds the game, reads the lines, applies the rules, and tries the proposals."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from deckcheck.decklist.grammar.message import MOST_LINES, Grammar, fields
from deckcheck.decklist.grammar.rulings import with_edits
from deckcheck.decklist.grammar.vocabulary import SIGNED, words
from deckcheck.decklist.intake.text import ListText
from deckcheck.decklist.lines import Line, Role, Shape
from deckcheck.decklist.verdict.lookup import Lookup
from deckcheck.decklist.verdict.report import Report
from deckcheck.decklist.verdict.tally import Tally
from deckcheck.decklist.verdict.telling_games import likeliest_game
from deckcheck.files import DECK_LIMIT, File
from deckcheck.legality import HouseRules, RulesFile, Rulings, bundled_games, find_game, player_key
from deckcheck.model import PRACTICE, CatalogueError, Edits, Game, InputError, Problem, refuse, say
from deckcheck.search import Shelves
from deckcheck.text import fold

_PRACTICE_WORDS = frozenset(map(fold, (PRACTICE, "練習", "練習用", "練習セット")))
_FEWEST_BESIDE_A_PICTURE = 3  # cards or counts, for the words to be a list of their own
_MAY_BE_FIELD = re.compile(r"(?!//|SB:)(?![0-9]+ .*\]$).{0,40}[:：】\]>》〉］]")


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
        self._grammars: dict[tuple[str, bool, bool], Grammar] = {}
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

    def grammar(self, game: Game, *, practice: bool = True, house: bool = True) -> Grammar:
        """Without `house`, for a game that the rules file may not be meant for."""
        key = game.id, practice, house and (self.rules.changes_anything or game.id not in bundled_games())
        if key not in self._grammars:
            rules = self.house_rules(game) if house else HouseRules(game)
            self._grammars[key] = Grammar(self.library.lazy_shelf(game.id), rules, practice)
        return self._grammars[key]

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
            chosen = game or self.game or self.tell_game(text)
            report = self._read(text, source, chosen, rulings, among_real_lists)
            if report.in_doubt:
                report = self._with_proposals(
                    report,
                    lambda edits: self._read(
                        text, source, chosen, with_edits(rulings, edits), among_real_lists
                    ),
                )
            _require_a_list(report)
        except CatalogueError:
            raise
        except InputError as error:
            return Report.unreadable(source, error, text.shown)
        return report

    def _fields(self, text: ListText) -> dict[str, str]:
        labelled = [line for line in text.lines if _MAY_BE_FIELD.match(line.text)][:MOST_LINES]
        if not labelled:
            return {}
        game = self.game or next(iter(bundled_games().values()))
        return fields(self.grammar(game, house=False).lines(replace(text, lines=labelled)))

    def tell_game(self, text: ListText) -> Game:
        if stated := self._fields(text).get("game"):
            return find_game(self.library.games, stated)
        return likeliest_game(text, self.library, lambda game: self.grammar(game, house=False))

    def _read(
        self, text: ListText, source: str, game: Game, rulings: Rulings | None, among_real_lists: bool
    ) -> Report:
        lines = self.grammar(game).lines(text, rulings)
        shapes = {line.shape for line in lines}
        practice = _practice_evidence(lines, shapes)
        if practice is Practice.NAMES_ALONE and among_real_lists:
            practice = Practice.NOTHING
        grammar = self.grammar(game, practice=practice is not Practice.NOTHING)
        may_rest_on_practice = any(
            shape.unclear or any(each.named for each in shape.mentions) for shape in shapes
        )
        if may_rest_on_practice and not grammar.finder.practice:
            lines = grammar.lines(text, rulings)
        grammar.read_together(lines)
        Lookup(lines, grammar.finder, self.library).settle()
        tally = Tally(lines, grammar.shapes)
        return Report(
            source=source,
            problems=[*self._other_game(lines, game), *tally.problems()],
            rules=grammar.finder.rules,
            cards=tally.cards,
            size=tally.size,
            unread=tally.unread,
            shown=text.shown,
            lines=lines,
            fields=fields(lines),
            practice=practice is not Practice.NOTHING,
            practice_by_names=practice is Practice.NAMES_ALONE,
            is_table=text.is_table,
        )

    def _with_proposals(self, report: Report, read: Callable[[Edits], Report]) -> Report:
        from deckcheck.decklist.verdict.proposing import with_proposals

        # Until a message has a real card's number, the names in its sentences may be those of practice cards.
        is_real = (
            any(each.card.number and not each.card.practice for each in report.cards)
            or report.game.trust_headings
        )
        return with_proposals(
            report, self.grammar(report.game, practice=report.practice or not is_real).shapes, read
        )

    def _other_game(self, lines: Sequence[Line], game: Game) -> Iterator[Problem]:
        for line in lines:
            if line.role is Role.FIELD and line.shape.field == "game" and not game.is_called(line.shape.text):
                for other in self.library.games.values():
                    if other.is_called(line.shape.text):
                        phrase = say("deck.says-other-game", other=other.title, game=game.title)
                        yield Problem("wrong-game", "error", phrase, (line.number,))


def _practice_evidence(lines: Sequence[Line], shapes: set[Shape]) -> Practice:
    if fold(fields(lines).get("set", "")) in _PRACTICE_WORDS:
        return Practice.NUMBERS_OR_FIELD
    every = [each for shape in shapes for each in shape.mentions]
    mentions = [each for each in every if each.cards or each.count or each.heading]
    numbers = [each.numbered for each in mentions if each.numbered and each.numbered.kind]
    pointing = [each for each in mentions if each.cards and all(card.practice for card in each.cards)]
    if numbers:
        is_practice = all(card.practice for card in numbers) and 2 * len(pointing) >= len(mentions)
        return Practice.NUMBERS_OR_FIELD if is_practice else Practice.NOTHING
    # Of the other bare names, one may be a title. More of them are rather real cards.
    are_all_practice = len(pointing) == len(mentions) > 1 and len(every) - len(mentions) < 2
    is_clear = are_all_practice and all(len(each.cards) == 1 for each in pointing)
    return Practice.NAMES_ALONE if is_clear else Practice.NOTHING


def _require_a_list(report: Report) -> None:
    """A picture or a link is no list, even with a trouble card or a few words beside it."""
    game = report.game
    if any(item.kind not in game.set_aside for line in report.lines for item in line.items):
        return
    text = " ".join(line.text for line in report.lines)
    if max(len(report.likeliest.cards), len(re.findall(SIGNED, text))) >= _FEWEST_BESIDE_A_PICTURE:
        return
    if "://" in text:
        raise refuse("file.link")
    if words("pictures").within(text):
        raise refuse("file.picture")
    counts = re.compile(f"[0-9]|{words('amounts').pattern}")
    if not any(line.items or (line.unclear and counts.search(line.text)) for line in report.lines):
        raise refuse(
            "deck.no-deck-list", example=say("deck.example-number" if game.series else "deck.example-name")
        )
