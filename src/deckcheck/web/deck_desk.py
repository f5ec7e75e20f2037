"""What the page's Deck side asks for. Each call is given the list, and keeps nothing."""

from typing import TYPE_CHECKING, Any

import deckcheck
from deckcheck.api.common import Store
from deckcheck.decklist import Judge, ListText, Report
from deckcheck.decklist.grammar.clean import write_deck
from deckcheck.decklist.verdict.report import GENERAL_CODES
from deckcheck.decklist.writing.wording import (
    other_reading,
    own_proposal,
    proposal_notes,
    proposed_rows,
    set_label,
    would_be,
)
from deckcheck.files import UNNAMED, File
from deckcheck.messages import Voice
from deckcheck.model import Card, Game, Problem, refuse, say
from deckcheck.showing.cards import show_stats, stat_line
from deckcheck.web.blocks import Blocks, View, marked_lines
from deckcheck.web.links import Terms, fragment_of

if TYPE_CHECKING:
    from deckcheck.api.common import Progress

_MOST_PROBLEMS, _MOST_CANDIDATES, _MOST_HITS, _TURNS = 50, 8, 20, 3


class DeckDesk:
    def __init__(
        self, store: Store, judge: Judge, terms: Terms, text: str, voice: Voice, progress: "Progress"
    ) -> None:
        self._store = store
        self._judge = judge
        self._terms = terms
        self._text = text
        self._voice = voice
        self._progress = progress

    def _report(self) -> Report:
        return self._judge.check_file(File(UNNAMED, self._text))

    def check(self) -> View:
        report, voice = self._report(), self._voice
        zones = report.zone_sizes if report.rules else {}
        facts: list[object] = [
            say("deck.cards" if report.hash else "web.perhaps", n=report.likeliest.size),
            *(say("deck.zone-and-size", zone=report.game.zone_label(zone), n=n) for zone, n in zones.items()),
        ]
        return {
            "verdict": report.verdict,
            "word": voice(f"deck.{report.verdict}"),
            "facts": voice.word(facts) if report.rules else "",
            "rules": voice("deck.rules", rules=report.rules.description) if report.rules else "",
            "code": f"{voice('event.col-deck-code')} {report.hash}" if report.hash else "",
            "problems": [self._problem(report, each) for each in report.problems[:_MOST_PROBLEMS]],
            "proposed": self._proposed(report) if report.proposed else None,
            "lines": marked_lines(report, voice) if report.rules else [],
            "counts": {f"{each.card.game} {each.card.id}": each.count for each in reversed(report.cards)},
            "game": report.rules.game.id if report.rules else "",
            "json": report.to_json(Voice(voice.lang)),
        }

    def _proposed(self, report: Report) -> View:
        voice, (first, *others) = self._voice, report.proposals
        return {
            "would_be": voice.word(would_be(first)),
            "rows": [row._asdict() for row in proposed_rows(first, voice)],
            "notes": list(map(voice.word, proposal_notes(first))),
            "others": [voice.word(other_reading(first, other)) for other in others],
        }

    def _problem(self, report: Report, problem: Problem) -> View:
        voice, proposed = self._voice, own_proposal(report, problem)
        lines = () if problem.code in GENERAL_CODES else problem.lines[:12]
        return {
            "severity": problem.severity,
            "where": voice("event.lines", lines=lines) if lines else "",
            "text": voice.word(problem.phrase),
            "proposal": voice.word(proposed) if proposed else "",
            "candidates": [
                {"name": voice.word(card), "about": stat_line(voice, report.game, card)}
                for card in _candidates(report, problem)
            ],
        }

    def take(self, proposal: int) -> str:
        """The list as one of its proposals reads it."""
        from deckcheck.decklist.writing.accepting import mended

        report = self._report()
        return mended(
            ListText.of(self._text), report, report.proposals[proposal].edits, self._judge, self._voice
        )

    def mend(self, problem: int, candidate: int | None = None) -> str:
        """The list, with one doubt read as it proposes or as one of its candidates."""
        from deckcheck.decklist.writing.accepting import mended, name_as_card

        report = self._report()
        doubt = report.problems[problem]
        edits = doubt.edits or {}
        if candidate is not None:
            edits = name_as_card(
                report, doubt.lines[0], doubt.card or "", _candidates(report, doubt)[candidate]
            )
        return mended(ListText.of(self._text), report, edits, self._judge, self._voice)

    def search(self, query: str) -> View:
        report, voice = self._report(), self._voice
        game = report.game if report.cards else self._judge.game
        found = deckcheck.search_cards(
            query, game=game.id if game else None, limit=_MOST_HITS, db=self._store
        )

        def shown(card: Card) -> View:
            own = self._store.games[card.game]
            about = [
                own.label(card.kind),
                stat_line(voice, own, card),
                set_label(card) if card.practice else "",
            ]
            return {
                "key": f"{card.game} {card.id}",
                "game": card.game,
                "ref": card.ref,
                "name": voice.word(card),
                "about": "  ".join(filter(None, map(voice.word, about))),
                "text": (card.text_en or card.text) if voice.lang == "en" else (card.text or card.text_en),
            }

        numbered = self._by_number_alone(query, game)
        cards = [*numbered, *found.cards]
        summary = voice(
            "web.found" if cards else "web.none-found", n=len(cards), total=found.total + len(numbered)
        )
        return {"summary": summary, "cards": list(map(shown, cards))}

    def _by_number_alone(self, query: str, game: Game | None) -> list[Card]:
        """A real card needs no catalogue to go into a list."""
        judge = Judge(self._store, game=game.id if game else None)
        read = judge.check_file(File(UNNAMED, f"1 {query}")).cards if len(query.split()) == 1 else []
        return [each.card for each in read if each.card.number and not each.card.catalogued]

    def change(self, ref: str, game: str, adding: bool) -> str:
        from deckcheck.api.editing import edit_list

        judge = self._judge if self._report().cards else Judge(self._store, game=game)
        return edit_list(File(UNNAMED, self._text), [ref], judge, self._voice, adding=adding).text

    def _played(self) -> dict[str, Any]:
        """The deck as the house rules read it, for calls that know no house rules."""
        from deckcheck.api.playable import dealt_deck

        report = self._report()
        if not report.rules:
            raise refuse("web.no-deck")
        dealt_deck(report, allow_illegal=True)
        top = ["Set: practice"] if report.practice else []
        return {
            "deck": write_deck(report.game, report.cards, Voice(), top),
            "game": report.game.id,
            "db": self._store,
        }

    def stats(self) -> list[View]:
        surface, result = Blocks(self._voice), deckcheck.deck_stats(**self._played())
        show_stats(surface, result)
        surface.lines(each.phrase for each in result.warnings)
        return surface.blocks

    def deal(self) -> list[View]:
        from deckcheck.showing.playtests import show_deal

        surface = Blocks(self._voice)
        show_deal(surface, deckcheck.draw(turns=_TURNS, allow_illegal=True, **self._played()), _TURNS)
        return surface.blocks

    def odds(self, want: str) -> list[View]:
        from deckcheck.showing.playtests import show_odds

        surface = Blocks(self._voice)
        show_odds(surface, deckcheck.odds(wants=[want], allow_illegal=True, **self._played()))
        return surface.blocks

    def goldfish(self, games: int) -> list[View]:
        from deckcheck.showing.playtests import percent, show_turns

        surface = Blocks(self._voice)
        result = deckcheck.goldfish(
            games=games, allow_illegal=True, progress=self._progress, **self._played()
        )
        assert isinstance(result, deckcheck.Goldfish)
        surface.say("web.goldfished", n=result.games)
        show_turns(surface, result)
        surface.say("sim.no-play", share=percent(result.no_play))
        surface.lines(result.caveats.notes)
        return surface.blocks

    def clean(self) -> str:
        from deckcheck.decklist.writing.rewriting import rewrite

        if not (report := self._report()).rules:
            raise refuse("web.no-deck")
        if report.hash:  # a form needs the cards, and none of the comments
            return write_deck(
                report.game,
                report.cards,
                self._voice,
                [f"{self._voice('deck.field-set')}: practice"] * report.practice_by_names,
            )
        return rewrite(report, self._judge, self._voice)[0]

    def sheet(self) -> str:
        from deckcheck.printing import check_sheet

        if not (report := self._report()).rules:
            raise refuse("web.no-deck")
        title = " / ".join(filter(None, map(report.fields.get, ("player", "name"))))
        return check_sheet(report, title or self._voice.word(report.game.title), self._voice).decode()

    def link(self) -> str:
        """Of a settled list, the cards alone: its comments and fields may be private."""
        return fragment_of(self.clean() if self._report().hash else self._text, self._terms)


def _candidates(report: Report, problem: Problem) -> list[Card]:
    """Those that a tap can put in the place of the name in doubt."""
    is_about_a_name = problem.severity == "doubt" and problem.code in (
        "unknown-card",
        "ambiguous-card",
        "name-mismatch",
    )
    is_proposed = len(problem.candidates) == 1 and problem.edits is not None
    return (
        list(problem.candidates[:_MOST_CANDIDATES])
        if is_about_a_name and problem.card and not is_proposed
        else []
    )
