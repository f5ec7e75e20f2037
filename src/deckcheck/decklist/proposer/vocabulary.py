"""The proposer's word lists."""

from functools import partial

from deckcheck.decklist.words import words_in

words = partial(words_in, "proposer")
