"""A list that is being typed, as on the page: checked at each change, and mended by a tap."""

from dataclasses import dataclass
from functools import cached_property

from deckcheck.api.common import Store
from deckcheck.api.links import Terms, fragment_of
from deckcheck.decklist import Judge, ListText, Report
from deckcheck.decklist.grammar.clean import practice_line, write_deck
from deckcheck.files import UNNAMED, File
from deckcheck.messages import Voice
from deckcheck.model import Card, Edits, Game, Problem, refuse

_MOST_CANDIDATES = 8
_ABOUT_A_NAME = ("unknown-card", "ambiguous-card", "name-mismatch")


class Checker:
    """Some terms, made ready once for any number of drafts."""

    def __init__(self, store: Store, terms: Terms, site_rules: str) -> None:
        self.store = store
        self.terms = terms
        self.judge = terms.judge(store, site_rules)

    def house_rules(self, voice: Voice) -> str:
        """In words, or nothing if there are none."""
        judge = self.judge
        if not judge.rules.changes_anything:
            return ""
        rules = judge.house_rules(judge.game).description if judge.game else judge.rules.name
        return voice("deck.rules", rules=rules or voice("rules.unnamed"))


def candidates(problem: Problem) -> list[Card]:
    """Those that can be put in the place of the name in doubt."""
    is_about_a_name = problem.severity == "doubt" and problem.code in _ABOUT_A_NAME and problem.card
    is_proposed = len(problem.candidates) == 1 and problem.edits is not None
    return list(problem.candidates[:_MOST_CANDIDATES]) if is_about_a_name and not is_proposed else []


@dataclass
class Draft:
    """A change returns the new text. What only a change needs is imported then, so that a first verdict comes sooner."""

    checker: Checker
    text: str
    voice: Voice

    @cached_property
    def report(self) -> Report:
        return self.checker.judge.check_file(File(UNNAMED, self.text))

    @property
    def deck(self) -> Report:
        """The report, for work that needs a list."""
        if not self.report.rules:
            raise refuse("web.no-deck")
        return self.report

    @property
    def game(self) -> Game | None:
        return self.report.game if self.report.cards else self.checker.judge.game

    def with_proposal(self, proposal: int) -> str:
        return self._mended(self.report.proposals[proposal].edits)

    def with_mend(self, problem: int, candidate: int | None) -> str:
        """With one doubt read as it proposes, or as one of its candidates."""
        from deckcheck.decklist.writing.accepting import name_as_card

        doubt = self.report.problems[problem]
        if candidate is None:
            return self._mended(doubt.edits or {})
        card = candidates(doubt)[candidate]
        return self._mended(name_as_card(self.report, doubt.lines[0], doubt.card or "", card))

    def _mended(self, edits: Edits) -> str:
        from deckcheck.decklist.writing.accepting import mended

        return mended(ListText.of(self.text), self.report, edits, self.checker.judge, self.voice)

    def with_copy(self, ref: str, game: str, *, adding: bool) -> str:
        """With one more or one fewer of a card."""
        from deckcheck.api.editing import edit_list

        judge = self.checker.judge if self.report.cards else Judge(self.checker.store, game=game)
        return edit_list(File(UNNAMED, self.text), [ref], judge, self.voice, adding=adding).text

    def by_number_alone(self, query: str) -> list[Card]:
        """A real card needs no catalogue to go into a list."""
        judge = Judge(self.checker.store, game=self.game.id if self.game else None)
        read = judge.check_file(File(UNNAMED, f"1 {query}")).cards if len(query.split()) == 1 else []
        return [each.card for each in read if each.card.number and not each.card.catalogued]

    def clean(self) -> str:
        """Of a settled list, the cards alone: a form needs no more, and its comments and fields may be private."""
        from deckcheck.decklist.writing.rewriting import rewrite

        report = self.deck
        if not report.hash:
            return rewrite(report, self.checker.judge, self.voice)[0]
        top = [practice_line(self.voice)] if report.practice_by_names else []
        return write_deck(report.game, report.cards, self.voice, top)

    def sheet(self) -> str:
        from deckcheck.api.printouts import title_of
        from deckcheck.printing import check_sheet

        return check_sheet(self.deck, title_of(self.deck, self.voice), self.voice).decode()

    def link(self) -> str:
        return fragment_of(self.clean() if self.report.hash else self.text, self.checker.terms)
