"""Deck lists. A message passes through `intake`, `grammar`, `proposer` and `verdict`, and `writing` gives it back."""

from deckcheck.decklist.intake.text import ListText
from deckcheck.decklist.verdict.judge import Judge
from deckcheck.decklist.verdict.report import Proposal, Report

__all__ = ["Judge", "ListText", "Proposal", "Report"]
