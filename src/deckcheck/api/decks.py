"""Checking, tidying and comparing deck lists."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from deckcheck.api.arguments import Language, checked
from deckcheck.api.common import Db, Source, Store, opened, other_file
from deckcheck.api.deck_sources import DeckSource, checked_deck, deck_file, read_deck
from deckcheck.decklist import Judge, Report
from deckcheck.decklist.writing.changes import CountChange, changes
from deckcheck.files import DECK_LIMIT, File
from deckcheck.legality import RulesFile
from deckcheck.legality.house import Additions
from deckcheck.messages import Voice
from deckcheck.model import located, refuse
from deckcheck.model.records import JsonFields

if TYPE_CHECKING:
    from deckcheck.decklist.writing.accepting import Accepted


def judge_for(
    store: Store,
    game: str | None,
    rules: Source | None,
    ban: Iterable[str],
    strict: bool = False,
    owned: bool = False,
) -> Judge:
    file = other_file(rules) if rules else None
    return Judge(store, RulesFile.load(file, Additions(tuple(ban), strict, owned=owned)), game)


@checked
def validate(
    deck: DeckSource,
    *,
    game: str | None = None,
    rules: Source | None = None,
    ban: Iterable[str] = (),
    strict: bool = False,
    owned: bool = False,
    db: Db = None,
) -> Report:
    """Checks one list. Input that is no deck list gets the verdict `unreadable`, and does not raise."""
    (report,) = validate_all([deck], game=game, rules=rules, ban=ban, strict=strict, owned=owned, db=db)
    return report


@checked
def validate_all(
    decks: Iterable[DeckSource],
    *,
    game: str | None = None,
    rules: Source | None = None,
    ban: Iterable[str] = (),
    strict: bool = False,
    owned: bool = False,
    db: Db = None,
) -> Iterator[Report]:
    """Checks many lists under the same rules, which is much faster than a `validate` for each.

    The reports come one by one, and so bad rules raise only when the first is asked for.
    """
    with opened(db) as store:
        judge = judge_for(store, game, rules, ban, strict, owned)
        for deck in decks:
            yield checked_deck(judge, deck)


@dataclass(frozen=True)
class Formatted:
    source: str
    text: str
    written: bool
    is_sorted: bool  # not where sorting would change how the list reads
    kept_lines: Sequence[int]  # those in doubt, which stay as they were typed
    accepted: Sequence["Accepted"] = ()
    has_proposals: bool = False  # which `accept` would take

    def json_fields(self) -> JsonFields:
        return {
            "source": self.source,
            "text": self.text,
            "written": self.written,
            "sorted": self.is_sorted,
            "kept_lines": self.kept_lines,
            "accepted": self.accepted,
        }


@checked
def fmt(
    deck: DeckSource,
    *,
    write: bool = False,
    accept: bool = False,
    to: str | None = None,
    game: str | None = None,
    lang: Language = "en",
    db: Db = None,
) -> Formatted:
    """The list in one clean form that reads back as the same deck.

    With `accept`, the proposed reading is taken, and `kept_lines` are lines of the new text. With `write`, the
    list's file is rewritten. With `to`, the text is in that one of the game's formats, and has no comments.
    """
    from deckcheck.decklist.writing.accepting import accept_proposal
    from deckcheck.decklist.writing.converting import convert
    from deckcheck.decklist.writing.rewriting import rewrite

    file = deck_file(deck)
    with opened(db) as store:
        judge = Judge(store, game=game)
        with located(file.name):
            content = file.read(DECK_LIMIT)
        report = read_deck(judge, File(file.name, content))
        if write and to:
            raise refuse("deck.to-not-write")
        if write and Path(file.name).suffix.lower() in (".ydk", ".dek", ".cod"):
            raise refuse("deck.fmt-program-file")
        if write and (report.is_table or not file.is_on_disk):
            raise refuse("deck.fmt-table")
        accepted: Sequence[Accepted] = ()
        if accept:
            report, accepted = accept_proposal(report, judge, Voice(lang))
        text, is_sorted = (convert(report, judge, to), True) if to else rewrite(report, judge, Voice(lang))
    if write:
        file.rewrite(text, content)
    has_proposals = not accept and bool(report.proposals)
    return Formatted(file.name, text, write, is_sorted, report.doubtful_lines, accepted, has_proposals)


@dataclass(frozen=True)
class Difference:
    old: Report
    new: Report
    changes: Sequence[CountChange]

    @property
    def unsure(self) -> list[Report]:
        """The lists with lines in doubt, which were not compared."""
        return [report for report in (self.old, self.new) if not report.hash]

    @property
    def same(self) -> bool | None:
        """None where only lines in doubt could differ."""
        return None if self.unsure and not self.changes else not self.changes

    def json_fields(self) -> JsonFields:
        return {"old": self.old.source, "new": self.new.source, "same": self.same, "changes": self.changes}


@checked
def diff(old: DeckSource, new: DeckSource, *, game: str | None = None, db: Db = None) -> Difference:
    """The cards whose counts differ between two lists of one game."""
    with opened(db) as store:
        judge = Judge(store, game=game)
        before, after = read_deck(judge, old), read_deck(judge, new)
    if before.game.id != after.game.id:
        raise refuse("deck.diff-games", old=before.game.title, new=after.game.title)
    return Difference(before, after, changes(before, after))
