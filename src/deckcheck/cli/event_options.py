"""The options of `event`, by the job that they serve. Its help has a section for each."""

from typing import Annotated, NamedTuple

from deckcheck.cli.options import BanOption, GameOption, RulesOption, StrictOption, option

_Text = str | None
_Texts = list[str] | None


class HouseRules(NamedTuple):
    name: Annotated[_Text, option("event-name", "--name", metavar="NAME")] = None
    game: GameOption = None
    rules: RulesOption = None
    ban: BanOption = None
    max_copies: Annotated[int | None, option("max-copies", metavar="N")] = None
    strict: StrictOption = False
    roster: Annotated[_Text, option("roster", metavar="FILE")] = None
    deadline: Annotated[_Text, option("deadline", metavar="TIME")] = None


class Saving(NamedTuple):
    save: Annotated[_Text, option("event-save", "--save", metavar="FILE")] = None
    out: Annotated[_Text, option("event-out", "--out", "-o", metavar="FOLDER")] = None
    emails: Annotated[bool, option("emails")] = False


class Doubts(NamedTuple):
    resolve: Annotated[bool, option("resolve")] = False
    keep_names: Annotated[_Text, option("keep-names", metavar="FILE")] = None


class OnePlayer(NamedTuple):
    player: Annotated[_Text, option("one-player", "--player", metavar="NAME")] = None
    against: Annotated[_Text, option("physical-deck", "--against", metavar="FILE")] = None


class Publishing(NamedTuple):
    publish: Annotated[_Text, option("publish", metavar="FOLDER")] = None
    standings: Annotated[_Text, option("standings", metavar="FILE")] = None
    public_column: Annotated[_Text, option("public-column", metavar="COLUMN")] = None
    no_names: Annotated[bool, option("no-names", "--no-names")] = False


class FormColumns(NamedTuple):
    player_column: Annotated[_Texts, option("player-column", metavar="COLUMN")] = None
    list_column: Annotated[_Texts, option("list-column", metavar="COLUMN")] = None
    time_column: Annotated[_Text, option("time-column", metavar="COLUMN")] = None
    email_column: Annotated[_Text, option("email-column", metavar="COLUMN")] = None
    card_column: Annotated[_Text, option("card-column", metavar="COLUMN")] = None
    date_order: Annotated[_Text, option("date-order", metavar="mdy|dmy")] = None
    timezone: Annotated[_Text, option("timezone", metavar="+09:00")] = None
