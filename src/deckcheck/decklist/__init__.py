"""Deck lists: lines to entries to cards, and the verdict on them."""

from deckcheck.decklist.judge import Judge
from deckcheck.decklist.report import Report
from deckcheck.decklist.source import ListText

__all__ = ["Judge", "ListText", "Report"]
