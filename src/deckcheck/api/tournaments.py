"""Checking all the lists of an event."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from deckcheck.api.arguments import Language, checked
from deckcheck.api.common import Db, Meter, Progress, Source, opened, other_file
from deckcheck.api.decks import judge_for
from deckcheck.decklist import Judge
from deckcheck.events.checking import Checker, tell_game
from deckcheck.events.counting import Clock
from deckcheck.events.entries import Entry, EventResults
from deckcheck.events.form import ColumnChoices
from deckcheck.events.intake import read_event
from deckcheck.events.outputs import output_files, write_outputs
from deckcheck.events.roster import read_roster
from deckcheck.events.submissions import Intake
from deckcheck.files import File
from deckcheck.legality import RulesFile
from deckcheck.messages import Voice
from deckcheck.model import Game, refuse

if TYPE_CHECKING:
    from deckcheck.events.resolving import Resolving

__all__ = ["Entry"]


@dataclass(frozen=True)
class _Inputs:
    """All that an event is checked from, so that it can be checked again under changed rules."""

    intake: Intake
    game: Game
    rules: RulesFile
    rules_file: File | None
    roster: Sequence[str] | None
    clock: Clock
    emails: bool
    db: Db

    def check(self, progress: Progress | None = None) -> "CheckedEvent":
        with opened(self.db) as store:
            judge = Judge(store, self.rules, self.game.id)
            checker = Checker(self.intake, judge, self.game, self.clock, emails=self.emails)
            results = checker.results(self.roster, Meter(progress, len(self.intake.submissions)).step)
        return CheckedEvent(
            results.entries, results.rules, results.columns, results.deadline, results.notes, self
        )

    def recheck(self, rules: RulesFile, only: Entry | None) -> "CheckedEvent":
        inputs = replace(self, rules=rules)
        if only and only.submission:
            alone = replace(self.intake, submissions=[replace(only.submission, name=only.label)])
            inputs = replace(inputs, intake=alone, roster=None, clock=Clock())
        return inputs.check()


@dataclass
class CheckedEvent(EventResults):
    _inputs: _Inputs

    @checked
    def files(self, lang: Language = "en") -> dict[str, bytes]:
        """The table, the page and the players' messages, by the names that `write` gives them."""
        return output_files(self, Voice(lang))

    @checked
    def write(self, folder: str | Path, lang: Language = "en") -> int:
        """Writes `files` in a folder, replacing only what it wrote before. Returns the number of messages."""
        return write_outputs(Path(folder), self, Voice(lang))

    @checked
    def resolve(self, lang: Language = "en") -> "Resolving[CheckedEvent]":
        """Starts settling the doubts. If the rules came from a file, each answer is saved there at once."""
        from deckcheck.events.resolving import Resolving
        from deckcheck.events.rules_edits import RulesText

        inputs = self._inputs
        if inputs.rules.ban_list:
            raise refuse("rules.ban-list-unwritable")
        with opened(inputs.db) as store:
            shelf = store.shelf(inputs.game.id)
        return Resolving(self, RulesText(inputs.rules, inputs.rules_file), inputs.recheck, shelf, Voice(lang))


@checked
def check_event(
    form: Source,
    *,
    game: str | None = None,
    rules: Source | None = None,
    ban: Iterable[str] = (),
    strict: bool = False,
    roster: Source | None = None,
    deadline: str | datetime | None = None,
    out: str | Path | None = None,
    emails: bool = False,
    player_column: Iterable[str] = (),
    list_column: Iterable[str] = (),
    time_column: str | None = None,
    email_column: str | None = None,
    card_column: str | None = None,
    date_order: str | None = None,
    timezone: str | None = None,
    progress: Progress | None = None,
    lang: Language = "en",
    db: Db = None,
) -> CheckedEvent:
    """Checks a form's export, or a zip or folder of lists. With `out`, writes the outputs there in `lang`."""
    rules_file, roster_file = (other_file(source) if source else None for source in (rules, roster))
    columns = ColumnChoices([*player_column], [*list_column], time_column, email_column, card_column)
    clock = Clock(deadline.isoformat() if isinstance(deadline, datetime) else deadline, date_order, timezone)
    with opened(db) as store:
        judge = judge_for(store, game, rules_file, ban, strict)
        not_lists = [Path(file.name) for file in (rules_file, roster_file) if file and file.is_on_disk]
        intake = read_event(other_file(form), columns, not_lists)
        names = read_roster(roster_file, (each.name for each in intake.submissions)) if roster_file else None
        inputs = _Inputs(
            intake, tell_game(intake, judge), judge.rules, rules_file, names, clock, emails, store
        )
        event = inputs.check(progress)
    # The store that was opened here is closed by now.
    event._inputs = replace(inputs, db=db)
    if out:
        event.write(out, lang)
    return event
