"""Submissions to entries: who is who, which list counts, and its verdict."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from deckcheck.decklist import Judge, ListText, Report
from deckcheck.decklist.lines import SourceLine
from deckcheck.decklist.writing.changes import changes
from deckcheck.events.changed_lists import ChangeReader, with_change_in_doubt
from deckcheck.events.counting import Clock, Sorted, Timeline
from deckcheck.events.decisions import Action, Decision
from deckcheck.events.entries import Entry, EventResults
from deckcheck.events.players import Player, players_of, shown_name
from deckcheck.events.submissions import HIDDEN_EMAIL, Intake, Submission, list_text, without_emails
from deckcheck.events.times import spaced
from deckcheck.legality import Rulings, player_key, typed_names
from deckcheck.model import CatalogueError, Game, InputError, Problem, Severity, refuse, say
from deckcheck.search import closest
from deckcheck.text import shorten

_LISTS_TO_TELL_THE_GAME = 40
_MOST_NAMED = 5


def tell_game(intake: Intake, judge: Judge) -> Game:
    """The game that was given, or else that of most lists."""
    if judge.game:
        return judge.game
    if not intake.submissions:
        raise refuse("event.no-lists")
    votes = Counter[Game]()
    for each in intake.submissions:
        if isinstance(each.text, ListText) and votes.total() < _LISTS_TO_TELL_THE_GAME:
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


def _flag(code: str, severity: Severity = "warning", /, **values: object) -> Problem:
    return Problem(code, severity, say(f"event.{code}", **values))


class Checker:
    def __init__(
        self, intake: Intake, judge: Judge, game: Game, clock: Clock, *, emails: bool = False
    ) -> None:
        self.intake = intake
        self.judge = judge
        self.game = game
        self.emails = emails
        self.has_real_lists = False
        self._changes = ChangeReader(judge.grammar(game), lru_cache(maxsize=8)(self.report))
        self.timeline = Timeline(intake.submissions, clock)
        self.deadline = self.timeline.shown_deadline() or clock.deadline

    def results(
        self, roster: Sequence[str] | None, decisions: Sequence[Decision], step: Callable[[int], object]
    ) -> EventResults:
        players, strays = players_of(self.intake, roster or (), decisions)
        sorted_lists, entries = self.timeline.sort([each.submissions for each in players]), []
        for player, found in zip(players, sorted_lists, strict=True):
            entries.append(self._entry(player, found))
            step(len(player.submissions))
        if any(entry.is_deck and entry.report and not entry.report.practice for entry in entries):
            # Among real lists, names that only happen to be those of practice cards are real cards' names.
            self.has_real_lists = True
            for at, entry in enumerate(entries):
                if entry.report and entry.report.practice_by_names:
                    entries[at] = self._entry(players[at], sorted_lists[at])
        senders = {each: entry for each, entry in zip(players, entries, strict=True) if each.submissions}
        _flag_namesakes(senders)
        notes = [say("judge.strays", names=list(dict.fromkeys(e.player for e in strays)))] if strays else []
        if roster is not None:
            _flag_unlisted(senders, [entry.label for entry in entries if entry.verdict == "missing"])
            if roster and senders and all(each.place is None for each in senders):
                listed = [shorten(without_emails(name), 40) for name in roster[:3]]
                notes.append(
                    say("event.roster-fits-nobody", listed=listed, sent=[e.player for e in entries[:3]])
                )
        rules, name = (
            self.judge.house_rules(self.game),
            self.judge.rules.more.name or self.judge.rules.own_name,
        )
        minute = self.timeline.includes_its_minute
        return EventResults(entries, rules, self.intake.columns, self.deadline, notes, name, minute)

    def text_of(self, submission: Submission) -> ListText | InputError:
        """The list, with the card from its own column as one more line."""
        text = submission.text
        if isinstance(text, InputError) or not submission.special:
            return text
        kind = self.game.label(self.game.set_aside[0]).en + " card" if self.game.set_aside else "Deck"
        number, card = max(text.shown, default=0) + 1, without_emails(submission.special).replace("\0", "")
        line = SourceLine(number, f"{kind}: {card}", is_own_box=True)
        # Where headings tell what a card is, it goes first: the lines after it are then deck cards.
        lines = [line, *text.lines] if self.game.trust_headings else [*text.lines, line]
        header = without_emails(self.intake.columns["special"][0])
        return replace(text, shown={**text.shown, number: f"{shorten(header, 30)}: {card}"}, lines=lines)

    def report(self, submission: Submission, rulings: Rulings | None = None) -> Report:
        text, source = self.text_of(submission), without_emails(submission.source)
        if isinstance(text, InputError):
            return Report.unreadable(source, text)
        report = self.judge.check_ruled(
            text, source, rulings, self.game, among_real_lists=self.has_real_lists
        )
        return with_change_in_doubt(report, submission.change_lines) if submission.change_lines else report

    def _entry(self, player: Player, found: Sorted) -> Entry:
        shown = shown_name(player.name)
        name = player.name if self.emails else player.label if shown in ("", HIDDEN_EMAIL) else shown
        entry = Entry(
            name, player.label, decisions=player.decisions, lapsed=player.lapsed, place=player.place
        )
        entry.submissions = player.submissions
        entry.flags += [
            Problem(
                "decision-lapsed", "warning", say("judge.lapsed", time=spaced(each.time)[:16], what=each.what)
            )
            for each in player.lapsed
        ]
        if entry.decided(Action.ACCEPT_LATE):
            found = Sorted(found.in_time + found.late, [])
        if replacement := entry.decided(Action.LIST):
            self._take_judges_list(entry, replacement.value, found)
        elif player.submissions:
            self._take_own_list(entry, found)
        else:
            entry.status = "missing"
            entry.flags.append(_flag("missing", "doubt"))
        return entry

    def _take_judges_list(self, entry: Entry, text: str, found: Sorted) -> None:
        entry.submission = Submission(entry.player, "judge", list_text(text))
        entry.report = self.report(entry.submission, self._rulings(entry, entry.submission, []))
        if sent := found.in_time or found.late:
            self._note_sender(entry, sent[-1])
            before = self.report(self._changes.as_meant(sent))
            entry.changes = changes(before, entry.report) if before.rules and entry.report.rules else None

    def _note_sender(self, entry: Entry, submission: Submission) -> None:
        entry.submitted = without_emails(self.timeline.shown(submission))
        entry.email = submission.email if self.emails else ""

    def _take_own_list(self, entry: Entry, found: Sorted) -> None:
        *earlier, last = found.in_time or found.late
        entry.submission = last
        self._note_sender(entry, last)
        if not self.intake.is_form and earlier:
            files = [without_emails(each.source) for each in entry.submissions]
            hashes = {self.report(each).hash for each in entry.submissions}
            if None in hashes or len(hashes) > 1:
                entry.flags.append(_flag("several-lists", "doubt", files=files))
                return
            entry.flags.append(_flag("same-list-twice", files=files))
            earlier = []
        counts = entry.submission = self._changes.as_meant([*earlier, last])
        entry.report = self.report(counts, self._rulings(entry, counts, earlier))
        if earlier:
            entry.replaced = [
                without_emails(self.timeline.shown(each)) or f"#{each.source}" for each in earlier
            ]
            before = self.report(self._changes.as_meant(earlier))
            entry.changes = changes(before, entry.report) if before.rules and entry.report.rules else None
        if not found.counts:
            entry.status = "late"
            entry.flags.append(_flag("late", "doubt", time=entry.time))
        elif found.late:
            entry.flags.append(_flag("late-resubmission", time=spaced(self.timeline.shown(found.late[-1]))))
        if unclear := self.timeline.is_unclear(entry.submissions):
            entry.flags.append(_flag("unknown-time", "doubt", row=unclear[0].source))
        if counts.strays and not counts.change_lines:
            entry.flags.append(_flag("other-column", "doubt", headers=counts.strays))
        if not counts.name and not entry.other_names:
            entry.flags.append(_flag("no-name", row=counts.source))

    def _rulings(self, entry: Entry, counts: Submission, earlier: Sequence[Submission]) -> Rulings | None:
        """The player's rulings, unless they were made on another list."""
        by_name = (
            self.judge.rules.rulings.get(player_key(name)) for name in (entry.label, *entry.other_names)
        )
        rulings, text = next(filter(None, by_name), None), self.text_of(counts)
        if not rulings or isinstance(text, InputError):
            return None
        if rulings.stamp:
            lapsed = rulings.stamp != text.stamp
        else:
            # Written by hand: it may be about any list that it fits.
            others = [
                each
                for each in earlier
                if isinstance(t := self.text_of(each), ListText) and t.stamp != text.stamp
            ]
            lapsed = any(self.report(each, rulings).ruled_lines for each in others)
        if lapsed and rulings.meanings:
            entry.flags.append(_flag("ruling-lapsed", stamp=text.stamp))
        return None if lapsed else rulings


def _flag_namesakes(entries: Mapping[Player, Entry]) -> None:
    groups: dict[tuple[str, str], list[Entry]] = {}
    for player, entry in entries.items():
        for code, key in (("same-name", player_key(player.name)), ("same-email", player.address)):
            if key and entry.verdict != "dropped":
                groups.setdefault((code, key), []).append(entry)
    for (code, _), group in sorted(groups.items(), key=lambda each: each[0][0] != "same-name"):
        for entry in group if len(group) > 1 else ():
            others = [other.label for other in group[: _MOST_NAMED + 1] if other is not entry]
            entry.flags.append(_flag(code, others=others))


def _flag_unlisted(entries: Mapping[Player, Entry], missing: Sequence[str]) -> None:
    for player, entry in entries.items():
        if player.place is None:
            near = closest(entry.player, missing[:500])
            entry.flags.append(
                _flag("not-on-roster", hint=say("event.roster-near", name=near) if near else "")
            )
