"""play."""

from collections.abc import Sequence
from typing import Annotated

from deckcheck.cli.console import Console
from deckcheck.cli.goldfish import DummyOption, FirstOption, SecondOption, dummy_card, starter
from deckcheck.cli.lookup import show_whole
from deckcheck.cli.options import GameOption, argument, commands
from deckcheck.cli.sim_decks import (
    AllowOption,
    DeckArgument,
    IterationsOption,
    OpponentBotOption,
    SeedOption,
    blank_cards,
    bot_named,
    engine_deck,
    seed_or_new,
)
from deckcheck.deal import BOT_STREAMS, streams
from deckcheck.decklist import Judge
from deckcheck.engine import Action, Event, Player, Rulebook, Seat, State
from deckcheck.engine import play as play_game
from deckcheck.games import effect_words, rulebook
from deckcheck.model import Phrase, refuse, say
from deckcheck.search import Shelf
from deckcheck.search.query import meant
from deckcheck.simulation.bots import DUMMY, ITERATIONS, make_bot
from deckcheck.simulation.narration import ending, tell
from deckcheck.text import tidy, whole_number

_WORDS = {
    "undo": ("u", "undo", "戻す", "もどす", "待った"),
    "hint": ("h", "hint", "ヒント"),
    "card": ("c", "card", "t", "text", "カード"),
    "board": ("b", "board", "盤面"),
    "quit": ("q", "quit", "exit", "終了"),
}


class _Undo(Exception):
    pass


class _Quit(Exception):
    pass


class _Person:
    """The seat at the terminal. It is given what a bot is given, and the log as that seat may hear it."""

    def __init__(self, console: Console, book: Rulebook, names: Sequence[Phrase], adviser: Player) -> None:
        self.console = console
        self.book = book
        self.names = names
        self.adviser = adviser
        self.log: list[Event] = []
        self.can_undo = False

    def catch_up(self) -> None:
        for line in tell(self.log, self.names, self.console.voice, seat=0):
            self.console.line(line)
        self.log.clear()

    def show(self, view: State, actions: Sequence[Action]) -> None:
        console = self.console
        console.line()
        for line in self.book.picture(view, 0, self.names, console.voice):
            console.line(line)
        console.line()
        for number, action in enumerate(actions, 1):
            console.line(f"{number:3}. {console.voice.word(self.book.describe(view, action))}".rstrip())

    def __call__(self, seat: Seat, actions: Sequence[Action]) -> Action:
        console, view = self.console, seat.view()
        self.catch_up()
        self.show(view, actions)
        while True:
            answer = console.ask(console.voice("play.prompt", n=len(actions)))
            word, _, rest = tidy("q" if answer is None else answer).partition(" ")
            command = next((name for name, words in _WORDS.items() if word.lower() in words), None)
            number = None if rest else whole_number(word.rstrip("."))
            if number and 1 <= number <= len(actions):
                return actions[number - 1]
            if command == "quit":
                raise _Quit
            if command == "undo" and self.can_undo:
                raise _Undo
            if command == "hint":
                best = self.adviser(seat, actions)
                console.say("play.hint", n=actions.index(best) + 1, choice=self.book.describe(view, best))
            elif command == "card":
                self.show_cards(view, rest)
            elif command == "board":
                self.show(view, actions)
            else:
                console.say("play.nothing-to-undo" if command else "play.help", n=len(actions))

    def show_cards(self, view: State, query: str) -> None:
        console, visible = self.console, view.visible()
        if not query.strip():
            for card in visible:
                console.say("play.card-text", card=card, text=effect_words(card) or say("play.no-effect"))
            for side in (1, 0):
                console.say(
                    "play.discards", who=self.names[side], cards=view.discards_of(side) or say("play.none")
                )
            return
        if not visible:
            console.say("play.no-such-card", name=query)
            return
        hits = Shelf.of(console.catalogue.games[visible[0].game], visible).ranker.search(query, text=False)
        for hit in meant(hits, any_set=True) or hits[:3]:
            show_whole(console, hit.card)
            console.line()
        if not hits:
            console.say("play.no-such-card", name=query)


class _Record:
    """The choices made so far. An undo starts the game again and makes all but the last of the person's."""

    def __init__(self, person: _Person) -> None:
        self.person = person
        self.choices: list[tuple[int, Action]] = []
        self.at = 0

    def recording(self, player: Player) -> Player:
        def choose(seat: Seat, actions: Sequence[Action]) -> Action:
            if self.at == len(self.choices):
                self.person.can_undo = any(who == 0 for who, _ in self.choices)
                self.choices.append((seat.number, player(seat, actions)))
            else:
                self.person.log.clear()  # already told
            self.at += 1
            return self.choices[self.at - 1][1]

        return choose

    def undo(self) -> None:
        while self.choices.pop()[0] != 0:
            pass
        self.at = 0
        self.person.log.clear()


def play(
    console: Console,
    file: DeckArgument,
    other: Annotated[str | None, argument("opponent", "[OTHER]")] = None,
    opponent_bot: OpponentBotOption = "greedy",
    iterations: IterationsOption = None,
    first: FirstOption = False,
    second: SecondOption = False,
    dummy: DummyOption = None,
    seed: SeedOption = None,
    game: GameOption = None,
    allow_illegal: AllowOption = False,
) -> None:
    if console.as_json or "-" in (file, other):
        raise refuse("play.needs-person")
    bot, seat, seed = bot_named(opponent_bot), starter(first, second), seed_or_new(seed)
    deck = engine_deck(console, Judge(console.catalogue, game=game).check_file(file), allow_illegal)
    foes = (
        [engine_deck(console, Judge(console.catalogue, game=deck.game).check_file(other), allow_illegal)]
        if other
        else []
    )
    book, seeds, effort = rulebook(deck.game), streams(seed, 0), iterations or ITERATIONS
    setup = book.setup(deck, foes[0] if foes else dummy_card(console, deck, dummy))
    bot = bot if foes else DUMMY
    names = [say("play.you"), say("play.opponent" if foes else "play.dummy")]
    person = _Person(console, book, names, make_bot("search", book, seeds[BOT_STREAMS[0]], effort, bot))
    record = _Record(person)
    players = [record.recording(person), record.recording(make_bot(bot, book, seeds[BOT_STREAMS[1]], effort))]
    blank_cards(console, deck, *foes)
    console.say("sim.seed", seed=seed)
    console.say("play.keys")
    while True:
        state = setup.start(seeds, seat, person.log)
        try:
            play_game(state, players)
        except _Undo:
            record.undo()
            console.say("play.undone")
            continue
        except _Quit:
            console.say("play.left")
            return
        break
    person.catch_up()
    console.line()
    console.line(console.voice.word(ending(state.outcome, names)))


APPS = commands(play=play)
