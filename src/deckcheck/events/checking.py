"""Submissions to entries: who is who, which list counts, and its verdict."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from deckcheck.decklist import Judge, ListText, Report
from deckcheck.decklist.changes import changes
from deckcheck.decklist.lines import SourceLine
from deckcheck.events.counting import Clock, Sorted, Timeline
from deckcheck.events.entries import Entry, EventResults
from deckcheck.events.submissions import HIDDEN_EMAIL, Intake, Submission, without_emails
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
        self.timeline = Timeline(intake.submissions, clock)
        self.deadline = self.timeline.shown_deadline() or clock.deadline

    def results(
        self, roster: Sequence[str] | None, step: Callable[[int], object] = lambda n: None
    ) -> EventResults:
        players: dict[tuple[str, str], list[Submission]] = {}
        for each in self.intake.submissions:
            # Rows without a name are one player only if they share an address.
            address = player_key(each.email)
            players.setdefault(
                (player_key(each.name), address or ("" if each.name else each.source)), []
            ).append(each)
        entries, labels = [], Counter[str]()
        sorted_lists = self.timeline.sort(list(players.values()))
        for submissions, found in zip(players.values(), sorted_lists, strict=True):
            name = shorten(without_emails(submissions[-1].name), 100) or f"#{submissions[0].source}"
            name += f" #{submissions[0].source}" * (self.intake.is_form and name == HIDDEN_EMAIL)
            label = name
            while labels[player_key(label)]:
                labels[player_key(name)] += 1
                label = f"{name} ({labels[player_key(name)]})"
            labels[player_key(label)] += 1
            entries.append(
                self._entry(Entry(submissions[-1].name if self.emails else name, label), submissions, found)
            )
            step(len(submissions))
        if any(entry.is_deck and entry.report and not entry.report.practice for entry in entries):
            self._read_as_real(entries, list(players.values()), sorted_lists)
        self._flag_namesakes(dict(zip(players, entries, strict=True)))
        notes = []
        if roster and entries and not {name for name, _ in players} & set(map(player_key, roster)):
            listed = [shorten(without_emails(name), 40) for name in roster[:3]]
            notes.append(
                say("event.roster-fits-nobody", listed=listed, sent=[each.player for each in entries[:3]])
            )
        if roster is not None:
            entries += self._against_roster(dict(zip(players, entries, strict=True)), roster)
        return EventResults(
            entries, self.judge.house_rules(self.game), self.intake.columns, self.deadline, notes
        )

    def _read_as_real(
        self, entries: list[Entry], lists: Sequence[list[Submission]], found: Sequence[Sorted]
    ) -> None:
        """Among real lists, names that only happen to be those of practice cards are real cards' names."""
        self.has_real_lists = True
        for at, entry in enumerate(entries):
            if entry.report and entry.report.practice_by_names:
                entries[at] = self._entry(Entry(entry.player, entry.label), lists[at], found[at])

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
        return self.judge.check_ruled(text, source, rulings, self.game, among_real_lists=self.has_real_lists)

    def _entry(self, entry: Entry, submissions: Sequence[Submission], found: Sorted) -> Entry:
        counts = entry.submission = found.counts or found.late[-1]
        entry.submitted = without_emails(self.timeline.shown(counts))
        entry.email = counts.email if self.emails else ""
        earlier = (found.in_time or found.late)[:-1]
        if not self.intake.is_form and earlier:
            files = [without_emails(each.source) for each in submissions]
            hashes = {self.report(each).hash for each in submissions}
            if None in hashes or len(hashes) > 1:
                entry.flags.append(_flag("several-lists", "doubt", files=files))
                return entry
            entry.flags.append(_flag("same-list-twice", files=files))
            earlier = []
        entry.report = self.report(counts, self._rulings(entry, counts, earlier))
        if earlier:
            entry.replaced = [
                without_emails(self.timeline.shown(each)) or f"#{each.source}" for each in earlier
            ]
            before = self.report(earlier[-1])
            entry.changes = changes(before, entry.report) if before.rules and entry.report.rules else None
        if not found.counts:
            entry.status = "late"
            entry.flags.append(_flag("late", "doubt", time=entry.time))
        elif found.late:
            entry.flags.append(_flag("late-resubmission", time=spaced(self.timeline.shown(found.late[-1]))))
        if unclear := self.timeline.is_unclear(submissions):
            entry.flags.append(_flag("unknown-time", "doubt", row=unclear[0].source))
        if counts.strays:
            entry.flags.append(_flag("other-column", "doubt", headers=counts.strays))
        if not counts.name:
            entry.flags.append(_flag("no-name", row=counts.source))
        return entry

    def _rulings(self, entry: Entry, counts: Submission, earlier: Sequence[Submission]) -> Rulings | None:
        """The player's rulings, unless they were made on another list."""
        rulings, text = self.judge.rules.rulings.get(player_key(entry.label)), self.text_of(counts)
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

    def _flag_namesakes(self, entries: dict[tuple[str, str], Entry]) -> None:
        for part, code in ((0, "same-name"), (1, "same-email")):
            groups: dict[str, list[Entry]] = {}
            for key, entry in entries.items():
                if key[part]:
                    groups.setdefault(key[part], []).append(entry)
            for group in groups.values():
                for entry in group if len(group) > 1 else ():
                    others = [other.label for other in group[: _MOST_NAMED + 1] if other is not entry]
                    entry.flags.append(_flag(code, others=others))

    def _against_roster(self, entries: dict[tuple[str, str], Entry], roster: Sequence[str]) -> list[Entry]:
        """Flags those who are not on it, and returns an entry for each who has no list."""
        listed, handed_in = set(map(player_key, roster)), {name for name, _ in entries}
        missing = [shorten(without_emails(name), 100) for name in roster if player_key(name) not in handed_in]
        for (name, _), entry in entries.items():
            if name not in listed:
                near = closest(entry.player, missing[:500])
                entry.flags.append(
                    _flag("not-on-roster", hint=say("event.roster-near", name=near) if near else "")
                )
        return [Entry(name, name, status="missing", flags=[_flag("missing", "doubt")]) for name in missing]
