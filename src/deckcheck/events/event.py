"""An event: its options, its lists and its one file. The terminal, the library and the page all drive this."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from deckcheck.decklist import Judge
from deckcheck.events.event_file import USUAL_NAME, EventFile
from deckcheck.events.intake.roster import read_roster
from deckcheck.events.intake.sources import read_sources
from deckcheck.events.intake.submissions import Intake
from deckcheck.events.judging.checking import Checker, tell_game
from deckcheck.events.judging.counting import Timeline
from deckcheck.events.judging.decisions import Decision
from deckcheck.events.judging.players import players_of
from deckcheck.events.judging.results import EventResults
from deckcheck.events.options import Options
from deckcheck.events.toml_text import Edit, TomlText
from deckcheck.files import DECK_LIMIT, File
from deckcheck.legality import RulesFile, Rulings
from deckcheck.legality.house import Additions
from deckcheck.model import Game, InputError, located, refuse
from deckcheck.search import Shelves
from deckcheck.text import printable

# Opens the cards for one piece of work, since an event may outlive its connection to the catalogue.
OpenCards = Callable[[], AbstractContextManager[Shelves]]


@dataclass(frozen=True)
class Event:
    given: Options  # for this run
    file: EventFile | None
    options: Options  # in force: the given ones over the file's
    rules: RulesFile  # with the file's answers
    intake: Intake
    roster: Sequence[str] | None
    game: Game
    open_cards: OpenCards

    @classmethod
    def open(cls, given: Options, file: EventFile | None, open_cards: OpenCards) -> "Event":
        options = given.over(file.options) if file else given
        rules = rules_of(options, file)
        others = [*options.files[len(options.lists) :], *([file.file] if file else [])]
        with open_cards() as cards:
            judge = Judge(cards, rules, options.game or None)
            intake = read_sources(file.options.lists if file else (), given.lists, options, judge, others)
            game = tell_game(intake, judge)
        sent = (each.name for each in intake.submissions)
        roster = read_roster(options.roster, sent) if options.roster else None
        return cls(
            given, file, replace(options, lists=intake.sources), rules, intake, roster, game, open_cards
        )

    @property
    def decisions(self) -> Sequence[Decision]:
        return self.file.decisions if self.file else ()

    @property
    def private_paths(self) -> list[str]:
        """The event file, the lists, the roster and the results, as far as they are on disk."""
        files = [self.file.file if self.file else None, *self.options.lists, self.options.roster]
        return [*(each.name for each in files if each and each.is_on_disk), *filter(None, [self.options.out])]

    def require_unpacked(self) -> None:
        if self.file and self.file.is_packed:
            raise refuse("event.packed")

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.intake.submissions, self.options)

    @contextmanager
    def judge(self) -> Iterator[Judge]:
        """What reads a list under the event's rules."""
        with self.open_cards() as cards:
            yield Judge(cards, self.rules, self.game.id)

    @contextmanager
    def checker(self, rulings: Mapping[str, Rulings]) -> Iterator[Checker]:
        with self.judge() as judge:
            yield Checker(judge, self.game, self.timeline, rulings, emails=self.options.emails)

    def check(self, step: Callable[[int], object] = lambda lists: None) -> EventResults:
        players, notes = players_of(self.intake.submissions, self.roster, self.decisions)
        with self.checker(self.rules.rulings) as checker:
            entries = checker.entries(players, step)
            rules = checker.judge.house_rules(self.game)
        notes = [*self.intake.notes, *self.timeline.notes(players), *notes]
        name = self.options.name or self.rules.own_name
        deadline, minute = self.timeline.shown_deadline(), self.timeline.includes_its_minute
        return EventResults(name, rules, self.intake.forms, deadline, minute, entries, notes)

    def under(self, file: EventFile) -> "Event":
        """With the event file as it now is. The lists are read again only if its options have changed."""
        if self.file and file.event_table == self.file.event_table:
            return replace(self, file=file, rules=rules_of(self.options, file))
        return self.open(self.given, file, self.open_cards)

    def saved(self, path: str | None, outputs: Options, head: str) -> tuple["Event", list[Edit]]:
        """The event in a file, which without a `path` is in memory, and what that changed in an earlier file."""
        self.require_unpacked()
        target = File(path, may_be_new=True) if path else File(USUAL_NAME, "")
        was, earlier = _earlier_at(target)
        event = self if not earlier or self._is_in(earlier) else self._over(earlier)
        options = replace(event.options, **outputs.given, game=event.game.id)
        if path and not all(each.is_on_disk for each in options.files):
            raise refuse("judge.cannot-save-input")
        if path and not options.name and not options.rules:
            options = replace(options, name=Path(target.name).stem)
        options = replace(options, name=printable(options.name or event.rules.own_name))
        if options.rules and options.rules.may_be_new and not os.path.exists(options.rules.name):
            options = replace(options, rules=None)
        start = earlier or event.file or EventFile.blank(target, head)
        edits = replace(start, file=target).edits_to(options)
        text = TomlText(start.text, None)
        text.change(edits)
        file = EventFile.parse(target, text.text)
        if path:
            target.rewrite(text.text, was)
        # What lies in memory has only its name in the file, so it still counts as given.
        given = Options() if path else options
        result = replace(event, given=given, file=file, options=options, rules=rules_of(options, file))
        return result, edits if earlier else []

    def _is_in(self, file: EventFile) -> bool:
        return bool(self.file and self.file.text == file.text and self.file.options == file.options)

    def _over(self, earlier: EventFile) -> "Event":
        is_same_file = self.file and os.path.realpath(self.file.file.name) == os.path.realpath(
            earlier.file.name
        )
        return self.open(self.given if is_same_file else self.options, earlier, self.open_cards)


def rules_of(options: Options, file: EventFile | None) -> RulesFile:
    answers = file.answers if file else {}
    more = Additions(options.ban, options.strict, options.max_copies, options.name, answers)
    return RulesFile.load(options.rules, more)


def _earlier_at(target: File) -> tuple[bytes | str, EventFile | None]:
    """What the file holds, and the event that this is. Any other file is left as it is."""
    if not target.name.lower().endswith(".toml"):
        raise refuse("judge.not-toml-name", path=target.name)
    with located(target.name):
        content = target.read(DECK_LIMIT)
    try:
        text = target.decoded(content)
        return content, EventFile.parse(target, text) if text else None
    except InputError:
        raise refuse("file.exists", path=target.name) from None
