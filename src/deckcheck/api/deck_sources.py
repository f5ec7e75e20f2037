"""How a call takes a deck: as a list in any form, or as the report of one that was checked before."""

import os

from deckcheck.api.common import Source, file_of
from deckcheck.decklist import Judge, Report
from deckcheck.files import File
from deckcheck.messages import Voice
from deckcheck.model import InputError, in_file, say

DeckSource = Source | Report


def deck_file(deck: DeckSource) -> File:
    """A checked deck stands for its cards as they were read, or while it is in doubt for its lines."""
    if isinstance(deck, Report):
        return File(deck.source, deck.clean_text(Voice()) if deck.hash else deck.typed_text)
    return file_of(deck)


def checked_deck(judge: Judge, deck: DeckSource) -> Report:
    """One that was checked before keeps its verdict, unless it is now to be judged by other rules."""
    if isinstance(deck, Report):
        is_of_another_game = deck.rules and judge.game and judge.game.id != deck.game.id
        if not deck.rules or not (judge.rules.changes_anything or is_of_another_game):
            return deck
    return judge.check_file(deck_file(deck))


def read_deck(judge: Judge, deck: DeckSource) -> Report:
    """The report of a deck list. Anything else is refused."""
    report = checked_deck(judge, deck)
    if report.rules:
        return report
    causes = [in_file(report.source, each.phrase) for each in report.problems]
    if isinstance(deck, str) and os.path.isfile(deck):
        causes.append(say("call.path-as-text", path=deck))
    raise InputError(*causes)
