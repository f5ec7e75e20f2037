"""What the page's Deck side asks for. Each call is given the list, and keeps nothing."""

import deckcheck
from deckcheck.api.common import Progress
from deckcheck.api.drafts import Draft, candidates
from deckcheck.model import Card, say
from deckcheck.showing.cards import set_label, stat_line
from deckcheck.showing.dealing import show_deal, show_odds
from deckcheck.showing.playtests import percent, show_turns
from deckcheck.showing.problems import ShownProblem, shown_problems
from deckcheck.showing.proposals import ShownProposal
from deckcheck.showing.reports import zones_and_sizes
from deckcheck.showing.statistics import show_stats
from deckcheck.web.blocks import Blocks, View, line_views, problem_view

_MOST_HITS, _TURNS = 20, 3


class DeckDesk:
    def __init__(self, draft: Draft, progress: Progress) -> None:
        self._draft = draft
        self._store = draft.checker.store
        self._voice = draft.voice
        self._progress = progress

    def check(self) -> View:
        report, voice = self._draft.report, self._voice
        size = say("deck.cards" if report.hash else "web.perhaps", n=report.likeliest.size)
        return {
            "verdict": report.verdict,
            "word": voice(f"deck.{report.verdict}"),
            "facts": voice.word([size, *zones_and_sizes(report)]) if report.rules else "",
            "rules": voice("deck.rules", rules=report.rules.description) if report.rules else "",
            "code": f"{voice('event.col-deck-code')} {report.hash}" if report.hash else "",
            "problems": list(map(self._problem, shown_problems(report, report.problems, voice))),
            "proposed": self._proposed() if report.proposed else None,
            "lines": line_views(report, voice) if report.rules else [],
            "counts": {_key(each.card): each.count for each in reversed(report.cards)},
            "game": report.rules.game.id if report.rules else "",
            "json": deckcheck.to_json(report, voice.lang),
        }

    def _proposed(self) -> View:
        shown = ShownProposal.of(self._draft.report, self._voice)
        return shown._asdict() | {"rows": [row._asdict() for row in shown.rows]}

    def _problem(self, shown: ShownProblem) -> View:
        cards = [
            {"name": self._voice.word(card), "about": stat_line(self._voice, self._draft.report.game, card)}
            for card in candidates(shown.problem)
        ]
        return problem_view(shown) | {"candidates": cards}

    def take(self, proposal: int) -> str:
        return self._draft.with_proposal(proposal)

    def mend(self, problem: int, candidate: int | None = None) -> str:
        return self._draft.with_mend(problem, candidate)

    def change(self, ref: str, game: str, adding: bool) -> str:
        return self._draft.with_copy(ref, game, adding=adding)

    def search(self, query: str) -> View:
        game, numbered = self._draft.game, self._draft.by_number_alone(query)
        found = deckcheck.search_cards(
            query, game=game.id if game else None, limit=_MOST_HITS, db=self._store
        )
        cards = [*numbered, *found.cards]
        key = "web.found" if cards else "web.none-found"
        summary = self._voice(key, n=len(cards), total=found.total + len(numbered))
        return {"summary": summary, "cards": list(map(self._card, cards))}

    def _card(self, card: Card) -> View:
        voice, game = self._voice, self._store.games[card.game]
        about = [
            game.label(card.kind),
            stat_line(voice, game, card),
            set_label(card) if card.practice else "",
        ]
        return {
            "key": _key(card),
            "game": card.game,
            "ref": card.ref,
            "name": voice.word(card),
            "about": "  ".join(filter(None, map(voice.word, about))),
            "text": (card.text_en or card.text) if voice.lang == "en" else (card.text or card.text_en),
        }

    def stats(self) -> list[View]:
        surface, result = Blocks(self._voice), deckcheck.deck_stats(self._draft.deck, db=self._store)
        show_stats(surface, result)
        surface.lines(each.phrase for each in result.warnings)
        return surface.blocks

    def deal(self) -> list[View]:
        surface = Blocks(self._voice)
        deal = deckcheck.draw(self._draft.deck, turns=_TURNS, allow_illegal=True, db=self._store)
        show_deal(surface, deal, _TURNS)
        return surface.blocks

    def odds(self, want: str) -> list[View]:
        surface = Blocks(self._voice)
        show_odds(surface, deckcheck.odds(self._draft.deck, [want], allow_illegal=True, db=self._store))
        return surface.blocks

    def goldfish(self, games: int) -> list[View]:
        """Without the command's further tables, which a phone has no room for."""
        surface = Blocks(self._voice)
        result = deckcheck.goldfish(
            self._draft.deck, games=games, allow_illegal=True, progress=self._progress, db=self._store
        )
        surface.say("web.goldfished", n=result.games)
        show_turns(surface, result)
        surface.say("sim.no-play", share=percent(result.no_play))
        surface.lines(result.caveats.notes)
        return surface.blocks

    def clean(self) -> str:
        return self._draft.clean()

    def sheet(self) -> str:
        return self._draft.sheet()

    def link(self) -> str:
        return self._draft.link()


def _key(card: Card) -> str:
    return f"{card.game} {card.id}"
