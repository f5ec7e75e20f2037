"""Who is who: the players behind an event's submissions and its roster."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from deckcheck.events.intake.submissions import HIDDEN_EMAIL, Submission, shown_name, without_emails
from deckcheck.events.judging.decisions import Action, Decision, stamp_of
from deckcheck.legality import player_key
from deckcheck.messages.hints import closest
from deckcheck.model import Phrase, Problem, Severity, say
from deckcheck.text import shorten

_MOST_NAMED = 5


@dataclass(slots=True, eq=False)
class Player:
    name: str  # as it was sent
    label: str  # as it is shown, and told apart from a namesake's
    address: str = ""
    submissions: list[Submission] = field(default_factory=list)  # in the order of the input
    place: int | None = None  # on the roster
    decisions: list[Decision] = field(default_factory=list)
    lapsed: list[Decision] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)  # about who they are

    def take(self, decision: Decision) -> bool:
        """Whether the decision still stands."""
        stands = decision.stamp == stamp_of(self.submissions)
        (self.decisions if stands else self.lapsed).append(decision)
        return stands

    def decided(self, action: Action) -> Decision | None:
        return (
            next((each for each in self.decisions if each.action is action), None) if self.decisions else None
        )


def flag(code: str, severity: Severity = "warning", /, **values: object) -> Problem:
    """A problem of a player, and not of a list."""
    return Problem(code, severity, say(f"event.{code}", **values))


def players_of(
    submissions: Sequence[Submission], roster: Sequence[str] | None, decisions: Sequence[Decision]
) -> tuple[list[Player], list[Phrase]]:
    """The players, with those who sent nothing last, and notes on what fits none of them."""
    players = {player_key(each.label): each for each in _senders(submissions)}
    sent = {player_key(each.name) for each in players.values()}
    for name in roster or ():
        if player_key(name) not in sent:
            players.setdefault(player_key(shown_name(name)), Player(name, shown_name(name)))
    strays = _take_decisions(players, decisions, submissions)
    notes = [say("judge.strays", names=list(dict.fromkeys(strays)))] if strays else []
    senders = [each for each in players.values() if each.submissions]
    absent = [each for each in players.values() if not each.submissions]
    _warn_of_namesakes(senders)
    if roster is not None:
        notes += _place_on_roster(senders, absent, roster)
    return [*senders, *absent], notes


def _senders(submissions: Sequence[Submission]) -> list[Player]:
    addresses: dict[str, set[str]] = {}
    for each in submissions:
        if each.email:
            addresses.setdefault(player_key(each.name), set()).add(player_key(each.email))
    groups: dict[tuple[str, str], list[Submission]] = {}
    for each in submissions:
        name = player_key(each.name)
        groups.setdefault((name, _address(each, addresses.get(name, set()))), []).append(each)
    players, labels = [], Counter[str]()
    for (_, address), sent in groups.items():
        name = shown_name(sent[-1].name) or f"#{sent[0].source}"
        if sent[0].form and name == HIDDEN_EMAIL:
            name += f" #{sent[0].source}"
        label = name
        while labels[player_key(label)]:
            labels[player_key(name)] += 1
            label = f"{name} ({labels[player_key(name)]})"
        labels[player_key(label)] += 1
        players.append(Player(sent[-1].name, label, address, sent))
    return players


def _address(submission: Submission, of_that_name: set[str]) -> str:
    """What tells its sender from a namesake."""
    if submission.email:
        return player_key(submission.email)
    if not submission.name:  # rows without a name are one player only if they share an address
        return submission.source
    was_asked = submission.form and submission.form.columns["email"]
    return next(iter(of_that_name)) if len(of_that_name) == 1 and not was_asked else ""


def _take_decisions(
    players: dict[str, Player], decisions: Sequence[Decision], submissions: Sequence[Submission]
) -> list[str]:
    """Returns the names of those that fit no player."""
    order, strays = {each: at for at, each in enumerate(submissions)}, []
    # A join comes first, since the other decisions are about the lists that it brings together.
    for decision in sorted(decisions, key=lambda each: (each.action is not Action.SAME_AS, each.time)):
        if not (player := players.get(player_key(decision.player))):
            strays.append(decision.player)
        elif player.take(decision) and decision.action is Action.SAME_AS:
            del players[player_key(decision.player)]
            other = players.setdefault(player_key(decision.value), Player(decision.value, decision.value))
            other.submissions = sorted([*other.submissions, *player.submissions], key=order.__getitem__)
            other.address = other.address or player.address
            other.decisions += player.decisions
    return strays


def _warn_of_namesakes(senders: Sequence[Player]) -> None:
    groups: dict[tuple[str, str], list[Player]] = {}
    for player in senders:
        for code, key in (("same-name", player_key(player.name)), ("same-email", player.address)):
            if key and not player.decided(Action.DROP):
                groups.setdefault((code, key), []).append(player)
    for (code, _), group in sorted(groups.items(), key=lambda each: each[0][0] != "same-name"):
        for player in group if len(group) > 1 else ():
            others = [other.label for other in group[: _MOST_NAMED + 1] if other is not player]
            player.warnings.append(flag(code, others=others))


def _place_on_roster(
    senders: Sequence[Player], absent: Sequence[Player], roster: Sequence[str]
) -> list[Phrase]:
    places = {player_key(name): place for place, name in enumerate(roster)}
    for player in (*senders, *absent):
        player.place = places.get(player_key(player.name))
    awaited = [each.label for each in absent if not each.decisions][:500]
    unlisted = [each for each in senders if each.place is None]
    for player in unlisted:
        near = closest(player.label, awaited)
        hint = say("event.roster-near", player=player.label, name=near) if near else ""
        player.warnings.append(flag("not-on-roster", hint=hint))
    if not (roster and senders and len(unlisted) == len(senders)):
        return []
    listed = [shorten(without_emails(name), 40) for name in roster[:3]]
    return [say("event.roster-fits-nobody", listed=listed, sent=[each.label for each in senders[:3]])]
