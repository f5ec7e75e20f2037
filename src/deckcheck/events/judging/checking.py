"""From a player to their entry: which list counts, and its verdict."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from deckcheck.decklist import Judge, ListText, Report
from deckcheck.decklist.lines import SourceLine
from deckcheck.decklist.writing.changes import changes
from deckcheck.events.intake.submissions import (
    HIDDEN_EMAIL,
    Intake,
    Submission,
    list_text,
    shown_name,
    without_emails,
)
from deckcheck.events.intake.times import spaced
from deckcheck.events.judging.changed_lists import ChangeReader, with_change_in_doubt
from deckcheck.events.judging.counting import Sorted, Timeline
from deckcheck.events.judging.decisions import Action, stamp_of
from deckcheck.events.judging.entries import Entry, Rival
from deckcheck.events.judging.players import Player, flag
from deckcheck.legality import Rulings, player_key, typed_names
from deckcheck.model import CatalogueError, Game, InputError, Phrase, Problem, refuse, say
from deckcheck.text import shorten

_LISTS_TO_TELL_THE_GAME = 40


def tell_game(intake: Intake, judge: Judge) -> Game:
    """The game that was given, or else that of most lists."""
    if judge.game:
        return judge.game
    if not intake.submissions:
        raise refuse("event.no-lists")
    votes = Counter[Game]()
    for each in intake.submissions:
        if (
            2 * max(votes.values(), default=0) > _LISTS_TO_TELL_THE_GAME
            or votes.total() == _LISTS_TO_TELL_THE_GAME
        ):
            break
        if isinstance(each.text, ListText):
            lines = [*each.text.lines, SourceLine(0, each.special)]
            try:
                votes[judge.tell_game(replace(each.text, lines=lines))] += 1
            except CatalogueError:
                raise
            except InputError:
                continue
    top = votes.most_common(2)
    if not top or (len(top) > 1 and top[0][1] == top[1][1]):
        raise refuse("event.which-game", games=typed_names(judge.library.games))
    return top[0][0]


def has_real_lists(entries: Iterable[Entry]) -> bool:
    return any(each.report and each.is_deck and not each.report.practice for each in entries)


def rulings_for(entry: Entry, rulings: Mapping[str, Rulings]) -> Rulings | None:
    """Those under the player's label, or under a name that was joined to it."""
    return next(
        filter(None, (rulings.get(player_key(name)) for name in (entry.label, *entry.other_names))), None
    )


class Checker:
    def __init__(
        self, judge: Judge, game: Game, timeline: Timeline, rulings: Mapping[str, Rulings], *, emails: bool
    ) -> None:
        self.judge = judge
        # Among real lists, names that only happen to be those of practice cards are real cards' names.
        self.among_real_lists = False
        self._game = game
        self._timeline = timeline
        self._rulings = rulings
        self._emails = emails
        self._changes = ChangeReader(judge.grammar(game), lru_cache(maxsize=8)(self._report))

    def entries(self, players: Sequence[Player], step: Callable[[int], object]) -> list[Entry]:
        entries = []
        for player in players:
            entries.append(self.entry(player))
            step(len(player.submissions))
        self.among_real_lists = has_real_lists(entries)
        return [
            self.entry(each.sender)
            if self.among_real_lists and each.report and each.report.practice_by_names
            else each
            for each in entries
        ]

    def entry(self, player: Player) -> Entry:
        shown = shown_name(player.name)
        entry = Entry(
            player.name if self._emails else player.label if shown in ("", HIDDEN_EMAIL) else shown, player
        )
        entry.flags += [
            Problem(
                "decision-lapsed", "warning", say("judge.lapsed", time=spaced(each.time)[:16], what=each.what)
            )
            for each in player.lapsed
        ]
        runs = self._timeline.runs(player.submissions)
        if player.decided(Action.ACCEPT_LATE):
            runs = [Sorted(each.in_time + each.late, []) for each in runs]
        if replacement := player.decided(Action.LIST):
            self._take_judges_list(entry, replacement.value, runs)
        elif not runs:
            entry.status = "missing"
            entry.flags.append(flag("missing", "doubt"))
        elif found := runs[0] if len(runs) == 1 else self._among_several(entry, runs):
            self._take_own_list(entry, found)
        entry.flags += player.warnings
        return entry

    def _text_of(self, submission: Submission) -> ListText | InputError:
        """The list, with the card from its own column as one more line."""
        text, game = submission.text, self._game
        if isinstance(text, InputError) or not (submission.special and submission.form):
            return text
        kind = game.label(game.set_aside[0]).en + " card" if game.set_aside else "Deck"
        number, card = max(text.shown, default=0) + 1, without_emails(submission.special).replace("\0", "")
        line = SourceLine(number, f"{kind}: {card}", is_own_box=True)
        # Where headings tell what a card is, it goes first: the lines after it are then deck cards.
        lines = [line, *text.lines] if game.trust_headings else [*text.lines, line]
        header = without_emails(submission.form.columns["special"][0])
        return replace(text, shown={**text.shown, number: f"{shorten(header, 30)}: {card}"}, lines=lines)

    def _report(self, submission: Submission, rulings: Rulings | None = None) -> Report:
        text, source = self._text_of(submission), without_emails(submission.source)
        if isinstance(text, InputError):
            return Report.unreadable(source, text)
        report = self.judge.check_ruled(
            text, source, rulings, self._game, among_real_lists=self.among_real_lists
        )
        return with_change_in_doubt(report, submission.change_lines) if submission.change_lines else report

    def _among_several(self, entry: Entry, runs: Sequence[Sorted]) -> Sorted | None:
        """No time puts the runs in order. So unless they end in the same deck, the organizer must choose."""
        choice = entry.decided(Action.CHOOSE)
        rivals = []
        for run in runs:
            last, lists = run.considered[-1], self._with_what_it_changes(run, runs)
            if choice and choice.value == stamp_of([last]):
                return Sorted(lists, run.late if run.in_time else [])
            rivals.append(Rival(last, self._place(run), self._report(self._changes.as_meant(lists))))
        places = [each.place for each in rivals]
        is_one_deck = len({each.report.hash or each.submission.stamp for each in rivals}) == 1
        if is_one_deck and all(run.counts for run in runs):
            entry.flags.append(flag("same-list-twice", files=places))
            return runs[0]
        entry.submission, entry.rivals = rivals[-1].submission, rivals
        self._note_sender(entry, rivals[0].submission)
        entry.flags.append(flag("several-lists", "doubt", files=places))
        return None

    def _with_what_it_changes(self, run: Sorted, runs: Sequence[Sorted]) -> list[Submission]:
        """A message that gives only a change is read under the player's other lists."""
        if any(map(self._changes.is_whole, run.considered)):
            return run.considered
        return [each for other in runs if other is not run for each in other.considered] + run.considered

    def _place(self, run: Sorted) -> Phrase | str:
        last = run.considered[-1]
        if not last.form:
            return without_emails(last.source)
        when = without_emails(spaced(self._timeline.shown(last))) or say("event.no-time")
        return say(
            "event.form-list" if run.counts else "event.late-form-list", name=last.form.name, time=when
        )

    def _take_judges_list(self, entry: Entry, text: str, runs: Sequence[Sorted]) -> None:
        entry.submission = Submission(entry.player, "judge", list_text(text))
        entry.report = self._report(entry.submission, self._standing_rulings(entry, entry.submission))
        if runs:
            self._note_sender(entry, runs[0].considered[-1])
            self._note_changes(entry, runs[0].considered)

    def _note_sender(self, entry: Entry, submission: Submission) -> None:
        entry.submitted = without_emails(self._timeline.shown(submission))
        addresses = (each.email for each in (submission, *entry.submissions) if each.email)
        entry.email = next(addresses, "") if self._emails else ""

    def _note_changes(self, entry: Entry, earlier: Sequence[Submission]) -> None:
        sent = self._changes.as_meant(earlier)
        rulings = self._standing_rulings(entry, sent)
        before = self._report(sent, rulings if rulings and rulings.stamp else None)
        entry.changes = (
            changes(before, entry.report) if before.rules and entry.report and entry.is_deck else None
        )

    def _take_own_list(self, entry: Entry, found: Sorted) -> None:
        *earlier, last = found.considered
        self._note_sender(entry, last)
        counts = entry.submission = self._changes.as_meant(found.considered)
        rulings = self._standing_rulings(entry, counts, earlier)
        entry.report = self._report(counts, rulings)
        if (
            not rulings
            and entry.report.shown
            and (lapsed := rulings_for(entry, self._rulings))
            and lapsed.meanings
        ):
            entry.flags.append(flag("ruling-lapsed", stamp=entry.report.stamp))
        if earlier:
            entry.replaced = [
                without_emails(self._timeline.shown(each) or f"#{each.source}") for each in earlier
            ]
            self._note_changes(entry, earlier)
        if not found.counts:
            entry.status = "late"
            entry.flags.append(flag("late", "doubt", time=entry.time))
        elif found.late:
            entry.flags.append(flag("late-resubmission", time=spaced(self._timeline.shown(found.late[-1]))))
        if unclear := self._timeline.unclear(entry.submissions):
            entry.flags.append(flag("unknown-time", "doubt", row=unclear[0].source))
        if counts.strays and not counts.change_lines:
            entry.flags.append(flag("other-column", "doubt", headers=counts.strays))
        if not counts.name and not entry.other_names:
            entry.flags.append(flag("no-name", row=counts.source))

    def _standing_rulings(
        self, entry: Entry, submission: Submission, earlier: Sequence[Submission] = ()
    ) -> Rulings | None:
        """The player's rulings, unless they were made on another list."""
        rulings = rulings_for(entry, self._rulings) if self._rulings else None
        if not rulings or isinstance(text := self._text_of(submission), InputError):
            return None
        if rulings.stamp:
            return rulings if rulings.stamp == text.stamp else None
        # Written by hand: they may be about any list that they fit.
        others = [each for each in earlier if each.stamp != submission.stamp]
        return None if any(self._report(each, rulings).ruled_lines for each in others) else rulings
