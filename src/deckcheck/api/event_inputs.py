"""All that an event is checked from, so that it can be checked again under changed rules or decisions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from deckcheck.api.common import Db, Meter, Progress, Store, opened
from deckcheck.decklist import Judge
from deckcheck.events.checking import Checker, tell_game
from deckcheck.events.counting import Clock
from deckcheck.events.decisions import Decision
from deckcheck.events.entries import Entry, EventResults
from deckcheck.events.event_file import EventFile, Options
from deckcheck.events.form import ColumnChoices
from deckcheck.events.intake import read_event
from deckcheck.events.roster import read_roster
from deckcheck.events.submissions import Intake
from deckcheck.files import File
from deckcheck.legality import RulesFile
from deckcheck.legality.house import NAMES_FILE, Additions
from deckcheck.model import Game


class Sources(NamedTuple):
    lists: File | None
    rules: File | None
    roster: File | None


@dataclass(frozen=True)
class Inputs:
    options: Options
    intake: Intake
    game: Game
    rules: RulesFile
    rules_file: File | None
    roster: Sequence[str] | None
    db: Db
    sources: Sources  # those that were given, and not named by the event file
    event: File | None = None
    event_text: str | None = None
    decisions: Sequence[Decision] = ()

    @classmethod
    def read(
        cls, store: Store, given: Options, sources: Sources, event: File | None, text: str | None
    ) -> "Inputs":
        saved = (
            EventFile.parse(text, event.name) if event and text is not None else EventFile(Options(), (), {})
        )
        names = {key: file.name for key, file in sources._asdict().items() if file}
        options = replace(given, **names).over(saved.options)
        rules_file = sources.rules or (File(options.rules) if options.rules else None)
        if rules_file and rules_file.name.endswith(NAMES_FILE):
            rules_file = replace(rules_file, may_be_new=True)
        roster_file = sources.roster or (File(options.roster) if options.roster else None)
        more = Additions(options.ban, options.strict, options.max_copies, options.name, saved.rules)
        judge = Judge(store, RulesFile.load(rules_file, more), options.game or None)
        columns = ColumnChoices(
            options.player_column, options.list_column, options.time_column or None, options.email_column or None,
            options.card_column or None,
        )  # fmt: skip
        not_lists = [Path(file.name) for file in (rules_file, roster_file, event) if file and file.is_on_disk]
        intake = read_event(sources.lists or File(options.lists), columns, not_lists)
        roster = read_roster(roster_file, (each.name for each in intake.submissions)) if roster_file else None
        game = tell_game(intake, judge)
        return cls(
            options, intake, game, judge.rules, rules_file, roster, store, sources, event, text, saved.decisions
        )  # fmt: skip

    def check(self, progress: Progress | None = None) -> EventResults:
        options = self.options
        clock = Clock(options.deadline or None, options.date_order or None, options.timezone or None)
        with opened(self.db) as store:
            judge = Judge(store, self.rules, self.game.id)
            checker = Checker(self.intake, judge, self.game, clock, emails=options.emails)
            return checker.results(
                self.roster, self.decisions, Meter(progress, len(self.intake.submissions)).step
            )

    def with_event(self, text: str | None) -> "Inputs":
        """Under the decisions and rulings of the event file's new text."""
        if text is None or not self.event:
            return self
        saved = EventFile.parse(text, self.event.name)
        rules = self.rules.with_text(self.rules.text, saved.rules)
        return replace(self, event_text=text, decisions=saved.decisions, rules=rules)

    def only(self, entries: Sequence[Entry], rules: RulesFile) -> "Inputs":
        """Just the lists that count for some players."""
        lists = [replace(each.submission, name=each.label, remarks=()) for each in entries if each.submission]
        options = replace(self.options, deadline="")
        intake = replace(self.intake, submissions=lists)
        return replace(self, options=options, intake=intake, rules=rules, roster=None, decisions=())
