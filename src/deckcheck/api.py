"""The library API, exported from `deckcheck`."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from deckcheck.catalogue import Catalogue, default_path
from deckcheck.decklist import Judge, ListText, Report
from deckcheck.legality import RulesFile, find_game
from deckcheck.messages import Voice
from deckcheck.model import Card, InputError, Problem
from deckcheck.search.query import Searcher

__all__ = ["Card", "InputError", "Problem", "Report", "find_cards", "to_json", "validate"]


@contextmanager
def _catalogue(db: str | Path | None) -> Iterator[Catalogue]:
    try:
        catalogue = Catalogue.open(Path(db) if db else default_path())
        with closing(catalogue.connection):
            yield catalogue
    except InputError as error:
        error.args = (Voice().explain(error),)
        raise


def validate(
    deck: str | bytes | Path,
    *,
    game: str | None = None,
    rules: str | Path | None = None,
    ban: Iterable[str] = (),
    strict: bool = False,
    db: str | Path | None = None,
) -> Report:
    """Checks a list given as its text, its bytes or a `Path`. A bad game, rules file or catalogue raises."""
    with _catalogue(db) as catalogue:
        judge = Judge(catalogue, RulesFile.load(rules, bans=ban, strict=strict), game)
        if isinstance(deck, Path):
            return judge.check_file(deck)
        try:
            text = ListText.of(deck)
        except InputError as error:
            return Report.unreadable("-", error)
        return judge.check(text)


def find_cards(
    query: str, *, game: str | None = None, limit: int = 20, db: str | Path | None = None
) -> list[Card]:
    """The cards that fit words and filters, best first."""
    with _catalogue(db) as catalogue:
        games = [find_game(catalogue.games, game).id] if game else list(catalogue.games)
        return [hit.card for hit in Searcher([catalogue.shelf(each) for each in games]).search(query)[:limit]]


def to_json(report: Report, lang: str = "en") -> dict[str, object]:
    """The object that `validate --json` prints."""
    return report.to_json(Voice(lang))
