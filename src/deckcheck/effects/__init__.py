"""The effect notation: text to steps, and steps to words. It is parsed, never evaluated."""

from deckcheck.effects.parser import parse
from deckcheck.effects.steps import ALL, Criterion, Step, Verb, Vocabulary
from deckcheck.effects.wording import describe

__all__ = ["ALL", "Criterion", "Step", "Verb", "Vocabulary", "describe", "parse"]
