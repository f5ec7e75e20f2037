"""Positions set out by hand. A card is a practice number or a `Card`; seat 0 is to move."""

from deckcheck.catalogue.practice import practice_cards
from deckcheck.deal import Deck, streams
from deckcheck.engine import PASS, PICK
from deckcheck.games import rulebook
from deckcheck.games.crushgear import board
from deckcheck.games.crushgear import rules as gear_rules
from deckcheck.games.toloveru import rules as love_rules
from deckcheck.games.toloveru.faces import SUMMON
from deckcheck.games.toloveru.playmat import CARD
from deckcheck.legality import bundled_games
from deckcheck.model import Card

PRACTICE = {card.number: card for game in bundled_games().values() for card in practice_cards(game)}


def made(game, kind, name, effect="", number=None, **stats):
    number = number or name
    return Card(game, number.lower(), number, name, kind, effect=effect, stats=stats)


def character(name, atk=500, defence=500, level=1, effect="", timing="own-main", **more):
    more |= {"timing": timing} if effect else {}
    return made("toloveru", "character", name, effect, level=level, atk=atk, **{"def": defence}, **more)


def trouble(effect, timing="own-main"):
    return made("toloveru", "trouble", "Trouble", effect, timing=timing)


def gear(gear_type="neutral", fp=2, sp=1):
    return made("crushgear", "gear", "Gear", type=gear_type, fp=fp, sp=sp)


def setting(name, slot="weapon", **stats):
    return made("crushgear", "setting", name, slot=slot, **stats)


def action(effect, timing):
    return made("crushgear", "action", effect, effect, timing=timing)


FILLER = character("Filler", 0, 0, level=3)
SCRAP = made("crushgear", "action", "Scrap")


def cards(given):
    return tuple(PRACTICE.get(each, each) for each in (given.split() if isinstance(given, str) else given))


class Scene:
    def lay_out(self, game, zones, asides):
        decks = [
            Deck(
                game,
                tuple(card for pair in zones.values() for card in cards(pair[seat])),
                cards(asides[seat]),
            )
            for seat in (0, 1)
        ]
        self.book = rulebook(game)
        self.game = self.book.setup(*decks).start(streams(1, 0), 0, [])
        numbering = self.game.lineup.numbering
        self.number = {
            (owner, card): n
            for n, (owner, card) in enumerate(zip(numbering.owners, numbering.cards, strict=True))
        }
        return {
            name: [tuple(self.number[s, c] for c in cards(pair[s])) for s in (0, 1)]
            for name, pair in zones.items()
        }

    def names(self, zone, seat=0):
        return [self.game.card(each).number for each in getattr(self.game, zone)[seat]]

    def offered(self, kind):
        return [each for each in self.game.actions() if each[0] == kind]

    def offered_cards(self, kind):
        return sorted({self.game.card(each[1]).number for each in self.offered(kind)})

    def do(self, *action):
        assert action in self.game.actions()
        self.game.apply(action)
        return self

    def first(self, kind, name):
        return self.do(*next(each for each in self.offered(kind) if self.game.card(each[1]).number == name))

    def pick(self, name):
        return self.first(PICK, name)

    def passes(self):
        return self.do(*PASS)

    def bot(self):
        return self.book.greedy(self.game.view(self.game.to_move), self.game.actions())

    def bot_plays_the_turn(self):
        turn = self.game.turn
        while self.game.turn == turn and not self.game.outcome:
            actions = self.game.actions()
            self.do(*(self.bot() if len(actions) > 1 else actions[0]))
        return self


class Love(Scene):
    def __init__(
        self, field=(), foe=(), hand=(), foe_hand=(), deck=(FILLER,) * 9, foe_deck=(FILLER,) * 9, discard=(),
        card=(), foe_card=(), life=(3000, 3000), turn=3,
    ):  # fmt: skip
        zones = {
            "field": (field, foe),
            "hand": (hand, foe_hand),
            "deck": (deck, foe_deck),
            "discard": (discard, ()),
        }
        laid, game = self.lay_out("toloveru", zones, (card, foe_card)), self.game
        game.hand, game.deck, game.discard = laid["hand"], laid["deck"], laid["discard"]
        for seat in (0, 1):
            for each in laid["field"][seat]:
                game.enter(seat, each)
        game.life, game.turn, game.phase, game.outcome = list(life), turn, love_rules.MAIN, None

    def piece(self, name, seat):
        return next(each for each in self.game.field[seat] if self.game.card(each).number == name)

    def stats(self, name, seat=0):
        return self.game.stats(self.piece(name, seat), self.game.modifiers())

    def summon(self, name, *tributes):
        places = sum(1 << self.game.field[0].index(self.piece(each, 0)) for each in tributes)
        return self.do(
            SUMMON, next(c for c in self.game.hand[0] if self.game.card(c).number == name) & CARD, places
        )

    def use(self, name=None):
        """A character's effect, or with no name the trouble card."""
        return self.do(love_rules.USE, self.piece(name, self.game.to_move) if name else 0, 0)

    def battle(self):
        while self.game.phase != love_rules.BATTLE:
            self.passes()
        return self

    def attack(self, name, target=None):
        seat = self.battle().game.player
        return self.do(
            love_rules.ATTACK, self.piece(name, seat), self.piece(target, 1 - seat) if target else 0
        )

    def doki(self, name):
        return self.battle().do(love_rules.DOKI, self.piece(name, 0), 0)

    def end_turn(self):
        turn = self.game.turn
        while self.game.turn == turn and not self.game.outcome:
            self.passes()
        return self


def pose(text):
    return board.pose_of(text[:2], "NESW".index(text[2]))


def ending_name(ending):
    """As the rules page writes it: cell, facing, and after `~` the direction of a last step that slid."""
    slid = f"~{'NESW'[board.heading_of(ending)]}" if board.part_of(ending) == board.SIDE else ""
    return board.cell_name(ending) + "NESW"[ending & 3] + slid


class Crush(Scene):
    def __init__(
        self, at="c1N", foe_at="a3S", mine=None, theirs=None, hand=(SCRAP,), foe_hand=(SCRAP,), row=(), foe_row=(),
        deck=(SCRAP,) * 4, foe_deck=(SCRAP,) * 4, down=(SCRAP,), foe_down=(SCRAP,), discard=(), quiet=0,
    ):  # fmt: skip
        zones = {"hand": (hand, foe_hand), "row": (row, foe_row), "deck": (deck, foe_deck)}
        zones |= {"down": (down, foe_down), "discard": (discard, ())}
        laid, game = self.lay_out("crushgear", zones, ([mine or gear()], [theirs or gear()])), self.game
        game.hand, game.row = laid["hand"], laid["row"]
        game.deck, game.discard = laid["deck"], laid["discard"]
        game.face_down = [each[0] if each else -1 for each in laid["down"]]
        game.pose, game.turn, game.phase, game.quiet = [pose(at), pose(foe_at)], 3, gear_rules.PLANNING, quiet
        game.refit(0)
        game.refit(1)

    @property
    def lives(self):
        return self.game.life(0), self.game.life(1)

    @property
    def poses(self):
        return tuple(map(ending_name, self.game.pose))

    def endings(self):
        return sorted(
            ending_name(each[1]) for each in self.offered(PICK if self.game.job else gear_rules.DRIVE)
        )

    def drive(self, name):
        return self.do(
            *next(
                each
                for each in self.offered(PICK if self.game.job else gear_rules.DRIVE)
                if ending_name(each[1]) == name
            )
        )

    def penalty(self):
        while self.game.phase == gear_rules.PENALTY and not self.game.outcome:
            self.do(*self.game.actions()[-1])
        return self

    def equip(self, name):
        return self.first(gear_rules.EQUIP, name)

    def play(self, name):
        return self.first(gear_rules.PLAY, name)
