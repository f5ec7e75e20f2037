"""A deck on paper."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path

from deckcheck.api.arguments import Language, checked
from deckcheck.api.common import Db, Source, opened
from deckcheck.api.deck_sources import DeckSource, read_deck
from deckcheck.api.decks import judge_for
from deckcheck.api.playable import dealt_deck
from deckcheck.decklist import Report
from deckcheck.files import UNNAMED, File
from deckcheck.messages import Voice
from deckcheck.model import MAIN, Card, refuse
from deckcheck.model.records import JsonFields
from deckcheck.printing import check_sheet, proxy_pages
from deckcheck.printing.proxies import PER_PAGE


@dataclass(frozen=True)
class Printout:
    report: Report
    html: str | None  # None if only missing cards were wanted, and none is missing
    file: Path | None
    proxies: Sequence[Card] | None  # every copy; None for the check sheet

    @property
    def pages(self) -> int:
        return 1 if self.proxies is None else ceil(len(self.proxies) / PER_PAGE)

    @property
    def without_text(self) -> list[Card]:
        return [card for card in dict.fromkeys(self.proxies or ()) if not card.catalogued]

    def json_fields(self) -> JsonFields:
        return {
            "source": self.report.source,
            "verdict": self.report.verdict,
            "file": self.file,
            "pages": self.pages,
            "proxies": None if self.proxies is None else len(self.proxies),
            "uncatalogued": self.without_text,
        }


def title_of(report: Report, voice: Voice) -> str:
    stem = voice.word(report.game.title) if report.source == UNNAMED else Path(report.source).stem
    return " / ".join(filter(None, map(report.fields.get, ("player", "name")))) or stem


@checked
def print_deck(
    deck: DeckSource,
    *,
    proxies: bool = False,
    owned: bool = False,
    out: str | Path | None = None,
    force: bool = False,
    rules: Source | None = None,
    game: str | None = None,
    lang: Language = "en",
    db: Db = None,
) -> Printout:
    """The check sheet, or `proxies` of the deck's cards: with `owned`, only of those that the collection lacks."""
    if owned and not proxies:
        raise refuse("build.owned-needs-proxies")
    with opened(db) as store:
        report = read_deck(judge_for(store, game, rules, ()), deck)
        collection = Counter({card.id: card.owned for card in store.shelf(report.game.id).collection})
    voice = Voice(lang)
    title = title_of(report, voice)
    if proxies:
        copies = Counter(dealt_deck(report, allow_illegal=True).cards)
        for each in (each for each in report.cards if each.zone != MAIN):
            copies[each.card] += each.count
        cards = [card for card, n in copies.items() for _ in range(n - (collection[card.id] if owned else 0))]
        page = proxy_pages(report.game, cards, title, voice) if cards else None
    else:
        cards, page = None, check_sheet(report, title, voice)
    if out and page:
        File(str(out)).write(page, replace=force)
    return Printout(report, page.decode() if page else None, Path(out) if out and page else None, cards)
