"""Folding of Japanese and Latin text, and making it safe to show."""

from deckcheck.text.display import display_width, lines_with_ends, printable, shorten, split_lines
from deckcheck.text.folding import (
    exact_number,
    fold,
    loose_number,
    parted_cards,
    spellings,
    tidy,
    unpunctuated,
    whole_number,
    without_furigana,
)

__all__ = [
    "display_width",
    "exact_number",
    "fold",
    "lines_with_ends",
    "loose_number",
    "parted_cards",
    "printable",
    "shorten",
    "spellings",
    "split_lines",
    "tidy",
    "unpunctuated",
    "whole_number",
    "without_furigana",
]
