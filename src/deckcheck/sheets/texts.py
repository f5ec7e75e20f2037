"""A card's effect from its sentences, whether they stand in its text or in its effect's own column."""

from dataclasses import dataclass, replace

from deckcheck.games import WITH_ENGINE, effect_of, effect_words, with_effect_read
from deckcheck.model import Card, InputError, Phrase, say
from deckcheck.model.records import JsonFields

_MOST_TEXTS = 1000  # in one import, since each takes some milliseconds; neither game has that many cards


@dataclass(frozen=True)
class ReadText:
    card: Card

    @property
    def does(self) -> Phrase:
        return effect_words(self.card) or say("cards.in-the-columns")

    def json_fields(self) -> JsonFields:
        card = self.card
        return {
            "card": card,
            "text": text_of(card),
            "effect": card.effect,
            "timing": card.stats.get("timing"),
            "does": self.does,
        }


@dataclass(frozen=True)
class UnreadText:
    card: Card
    error: InputError

    def json_fields(self) -> JsonFields:
        return {
            "card": self.card,
            "text": text_of(self.card),
            "code": self.error.code,
            "message": self.error.worded,
        }


def text_of(card: Card) -> str:
    return card.text or card.text_en


def with_effect_written(card: Card) -> Card:
    """Its effect's column may hold the short notation or sentences, which are stored as the notation."""
    if not card.effect:
        return _as_it_is(card)
    is_prose = (
        card.effect.endswith(("。", ".", ")", "）")) and ";" not in card.effect and card.game in WITH_ENGINE
    )
    try:
        return with_effect_read(card, card.effect) if is_prose else _as_it_is(card)
    except InputError as first:
        try:
            return _as_it_is(card) if is_prose else with_effect_read(card, card.effect)
        except InputError:
            raise first from None


def _as_it_is(card: Card) -> Card:
    effect_of(card)
    return card


class Texts:
    """Those of one import."""

    def __init__(self) -> None:
        self.read: list[ReadText] = []
        self.unread: list[UnreadText] = []

    def with_effect(self, card: Card, base: Card | None) -> Card:
        """An effect that came from the earlier text goes with that text. One that the user wrote stays."""
        if card.game not in WITH_ENGINE or card.practice:
            return card
        if (
            base
            and card.effect
            and card.effect == base.effect
            and text_of(card) != text_of(base)
            and _is_from_text(base)
        ):
            card = replace(card, effect="")
        if card.effect or not text_of(card):
            return card
        try:
            if len(self.read) + len(self.unread) >= _MOST_TEXTS:
                raise InputError(say("cards.too-many-texts", most=_MOST_TEXTS))
            card = _from_text(card)
        except InputError as error:
            self.unread.append(UnreadText(card, error))
        else:
            self.read.append(ReadText(card))
        return card


def _from_text(card: Card) -> Card:
    return with_effect_read(replace(card, effect=""), text_of(card), may_repeat_columns=True)


def _is_from_text(card: Card) -> bool:
    try:
        return bool(text_of(card)) and _from_text(card).effect == card.effect
    except InputError:
        return False
