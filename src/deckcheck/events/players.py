"""Who is who: the players behind an event's submissions and its roster."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from deckcheck.events.decisions import Action, Decision, stamp_of
from deckcheck.events.submissions import HIDDEN_EMAIL, Intake, Submission, without_emails
from deckcheck.legality import player_key
from deckcheck.text import shorten


@dataclass(slots=True, eq=False)
class Player:
    name: str  # as it was sent
    label: str  # as it is shown, and told apart from a namesake's
    address: str = ""
    submissions: list[Submission] = field(default_factory=list)  # in the order of the input
    place: int | None = None  # on the roster
    decisions: list[Decision] = field(default_factory=list)
    lapsed: list[Decision] = field(default_factory=list)

    def take(self, decision: Decision) -> bool:
        """Whether the decision still stands."""
        stands = decision.stamp == stamp_of(self.submissions)
        (self.decisions if stands else self.lapsed).append(decision)
        return stands


def shown_name(name: str) -> str:
    return shorten(without_emails(name), 100)


def players_of(
    intake: Intake, roster: Sequence[str], decisions: Sequence[Decision]
) -> tuple[list[Player], list[Decision]]:
    """The players, with those who sent nothing last, and the decisions that fit none of them."""
    players = {player_key(each.label): each for each in _senders(intake)}
    places = {player_key(name): place for place, name in enumerate(roster)}
    sent = {player_key(each.name) for each in players.values()}
    for name in roster:
        if player_key(name) not in sent:
            players.setdefault(player_key(shown_name(name)), Player(name, shown_name(name)))
    order, strays = {each: at for at, each in enumerate(intake.submissions)}, []
    # A join comes first, since the other decisions are about the lists that it brings together.
    for decision in sorted(decisions, key=lambda each: (each.action is not Action.SAME_AS, each.time)):
        if not (player := players.get(player_key(decision.player))):
            strays.append(decision)
        elif player.take(decision) and decision.action is Action.SAME_AS:
            del players[player_key(decision.player)]
            other = players.setdefault(player_key(decision.value), Player(decision.value, decision.value))
            other.submissions = sorted([*other.submissions, *player.submissions], key=order.__getitem__)
            other.address = other.address or player.address
            other.decisions += player.decisions
    for player in players.values():
        player.place = places.get(player_key(player.name))
    return sorted(players.values(), key=lambda each: not each.submissions), strays


def _senders(intake: Intake) -> list[Player]:
    groups: dict[tuple[str, str], list[Submission]] = {}
    for each in intake.submissions:
        # Rows without a name are one player only if they share an address.
        address = player_key(each.email) or ("" if each.name else each.source)
        groups.setdefault((player_key(each.name), address), []).append(each)
    players, labels = [], Counter[str]()
    for (_, address), submissions in groups.items():
        name = shown_name(submissions[-1].name) or f"#{submissions[0].source}"
        name += f" #{submissions[0].source}" * (intake.is_form and name == HIDDEN_EMAIL)
        label = name
        while labels[player_key(label)]:
            labels[player_key(name)] += 1
            label = f"{name} ({labels[player_key(name)]})"
        labels[player_key(label)] += 1
        players.append(Player(submissions[-1].name, label, address, submissions))
    return players
