"""The judge's last word on one player of a saved event."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from deckcheck.api.arguments import Language, checked
from deckcheck.api.common import Db, Source
from deckcheck.api.deck_sources import DeckSource, deck_file, read_deck
from deckcheck.api.editing import edit_list
from deckcheck.api.tournaments import CheckedEvent, check_event
from deckcheck.decklist import ListText
from deckcheck.decklist.grammar.clean import labelled, write_deck
from deckcheck.decklist.lines import Heading, Role
from deckcheck.decklist.writing.changes import CountChange, changes
from deckcheck.events.event_file import decision_edits
from deckcheck.events.intake.submissions import without_emails
from deckcheck.events.judging.decisions import SET_VERDICTS, Action, Decision, now
from deckcheck.events.judging.entries import Entry
from deckcheck.events.judging.players import Player
from deckcheck.files import DECK_LIMIT, UNNAMED, File
from deckcheck.legality import player_key
from deckcheck.messages import Voice, templates
from deckcheck.model import Game, located, refuse, say
from deckcheck.model.records import JsonFields
from deckcheck.text import fold, printable

__all__ = ["SET_VERDICTS"]


@dataclass(frozen=True)
class Judged:
    entry: Entry
    event: CheckedEvent  # with the decision
    changes: Sequence[CountChange] = ()  # that a new list made to the one that counted until then

    def json_fields(self) -> JsonFields:
        return self.entry.json_fields() | {"changed_now": self.changes}


@checked
def judge(
    event: Source | CheckedEvent,
    player: str,
    *,
    list: DeckSource | None = None,
    add: Iterable[str] = (),
    remove: Iterable[str] = (),
    accept_late: bool = False,
    drop: bool = False,
    same_as: str | None = None,
    verdict: str | None = None,
    clear: bool = False,
    reason: str = "",
    lang: Language = "en",
    db: Db = None,
) -> Judged:
    """Makes one decision, or with `clear` takes back all of a player's. An event file on disk is saved at once."""
    add, remove = tuple(add), tuple(remove)
    if sum(map(bool, (list is not None, add or remove, accept_late, drop, same_as, verdict, clear))) != 1:
        raise refuse("judge.one-action")
    if not isinstance(event, CheckedEvent):
        event = check_event(event, db=db)
    if not event.event.file:
        raise refuse("judge.needs-event-file")
    if clear:
        return _cleared(event, player)
    entry = event.player(player)
    if same_as:
        action, value = Action.SAME_AS, _other_name(event, entry, same_as)
    elif verdict:
        action, value = Action.VERDICT, _verdict(verdict)
    elif drop:
        action, value = Action.DROP, ""
    elif accept_late:
        if not entry.is_late:
            raise refuse("judge.not-late", player=entry.label)
        action, value = Action.ACCEPT_LATE, ""
    else:
        action = Action.LIST
        value = _edited(event, entry, add, remove, Voice(lang)) if list is None else _list(event, list)
    decision = Decision(entry.label, action, value, now(), printable(" ".join(reason.split())), entry.stamp)
    # A list of the judge's would hide the late one that is now to count.
    replaced = [action, Action.LIST] if action is Action.ACCEPT_LATE else [action]
    old = [each for each in (*entry.decisions, *entry.lapsed) if each.action in replaced]
    old = [each for each in old if player_key(each.player) == player_key(entry.label)]
    changed = _decided(event, old, [decision])
    after = changed.player(value if same_as else entry.label)
    if action is Action.LIST and entry.report and entry.is_deck and after.report and after.is_deck:
        return Judged(after, changed, changes(entry.report, after.report))
    return Judged(after, changed)


def _decided(before: CheckedEvent, old: Sequence[Decision], new: Sequence[Decision]) -> CheckedEvent:
    event = before.event
    event.require_unpacked()
    assert event.file
    return CheckedEvent.of(event.under(event.file.edited(decision_edits(old, new))))


def _cleared(event: CheckedEvent, name: str) -> Judged:
    """By a name that was joined to another, only that name's own decisions are cleared."""
    own = [each for each in event.event.decisions if player_key(each.player) == player_key(name)]
    if any(player_key(each.label) == player_key(name) for each in event.entries) or not own:
        entry = event.player(name)
        own, name = [*entry.decisions, *entry.lapsed], entry.label
    if not own:
        raise refuse("judge.nothing-to-clear", player=name)
    changed = _decided(event, own, [])
    is_gone = not any(player_key(each.label) == player_key(name) for each in changed.entries)
    return Judged(
        Entry(name, Player(name, name), status="missing") if is_gone else changed.player(name), changed
    )


def _other_name(event: CheckedEvent, entry: Entry, name: str) -> str:
    if (other := event.player(name)) is entry:
        raise refuse("judge.same-player", player=entry.label)
    if not entry.submission:
        raise refuse("judge.join-reversed", player=entry.label, other=other.label)
    return other.label


def _verdict(text: str) -> str:
    for verdict in SET_VERDICTS:
        if fold(text) in map(fold, (verdict, *templates("deck")[verdict])):
            return verdict
    raise refuse("judge.bad-verdict", text=text, verdicts=[say(f"deck.{each}") for each in SET_VERDICTS])


def _plain(text: ListText) -> str:
    """A workbook or an XML file is kept as the lines that were read from it."""
    return "".join("\t".join(map(printable, line.text.split("\t"))) + "\n" for line in text.lines)


def _list(event: CheckedEvent, deck: DeckSource) -> str:
    file = deck_file(deck)
    with located(file.name):
        content = file.read(DECK_LIMIT)
        text = _plain(ListText.of(content))
    with event.event.judge() as reader:
        read_deck(reader, File(file.name, text))
    return text


def _edited(
    event: CheckedEvent, entry: Entry, add: Sequence[str], remove: Sequence[str], voice: Voice
) -> str:
    if not entry.report or not entry.report.hash:
        raise refuse("judge.cannot-edit", player=entry.label)
    text = write_deck(entry.report.game, entry.cards, voice)
    with event.event.judge() as reader:
        for cards, adding in ((remove, False), (add, True)):
            if cards:
                text = edit_list(File(UNNAMED, text), cards, reader, voice, adding=adding).text
    return text


def list_to_edit(entry: Entry, game: Game, voice: Voice) -> str:
    """The list for the judge to change: as far as it is settled, and with the card from the form's own box."""
    report = entry.report
    if report and report.hash:
        return report.clean_text(voice)
    box = without_emails(entry.submission.special) if entry.submission else ""
    if not report or not report.lines:
        return labelled(game, Heading(game.set_aside[0]), box) if box and game.set_aside else box
    lines: dict[int, list[str]] = {}
    for line in report.lines:
        if line.is_ruled:
            lines.setdefault(line.number, []).extend([] if line.role is Role.COMMENT else [line.text])
        else:
            is_labelled = line.is_own_box and game.set_aside
            lines[line.number] = [
                labelled(game, Heading(game.set_aside[0]), box) if is_labelled else line.typed
            ]
    return "\n".join(text for texts in lines.values() for text in texts)
