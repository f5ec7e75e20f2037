"""The lines whose form the grammar knows, which keep its reading."""

import re
from collections.abc import Sequence
from dataclasses import replace

from deckcheck.decklist.grammar.shapes import ShapeReader
from deckcheck.decklist.lines import SPARE, Mark, Mention, Role, Unclear
from deckcheck.decklist.proposer.counts import Amount
from deckcheck.decklist.proposer.passages import Passage
from deckcheck.decklist.proposer.spots import Sentence, Spot
from deckcheck.decklist.proposer.vocabulary import words

_START_OF_A_REMARK = re.compile(r" -+ |←|<-|(?<=[0-9枚)]) ?(?:\.{3}|…|/ |※|//|#)|\((?![x×]?[0-9]+枚?\))")
_A_CARD_OR_COUNT = re.compile(
    r"^\W*(?:[x×]?[0-9]+枚?|[A-Z]+[0-9]{3})\W*$|[x×][0-9]|\b[0-9] [A-Z]|[0-9]{3}が[0-9]|\)[,、 ]*[0-9]"
)
# On a line with one count, `Hit and Run` is one card, which the grammar would not vouch for.
_JOINT, _STAND_IN = re.compile(r"(?<=[a-z]) (?:and|&) (?=[A-Za-z])"), "-n-"


def as_the_grammar_reads(passage: Passage, shapes: ShapeReader) -> Sentence | None:
    line = passage.line
    sentence = Sentence(passage, passage.text)
    if line.role in (Role.HEADING, Role.COUNT) and not line.unclear:  # such a count is on its cards already
        heading = line.shape.heading
        sentence.heading = heading if heading and not heading.is_minor else None
        return sentence
    is_clear = line.items and not line.unclear
    mentions = [item.mention for item in line.items] if is_clear else _before_a_remark(passage.text, shapes)
    if not mentions or any(_is_misread(each, line.text) for each in mentions):
        return None
    for mention in mentions:
        spot = Spot(sentence, mention, label=mention.heading)
        if count := mention.count:
            spot.amount, spot.count_leads = Amount(count.value, count.mark is Mark.SIGN), count.leads
        sentence.spots.append(spot)
    return sentence


def _before_a_remark(text: str, shapes: ShapeReader) -> Sequence[Mention]:
    """One counted card, whatever is said after it, unless that gives more cards or a correction."""
    card, *rest = _START_OF_A_REMARK.split(text, maxsplit=1)
    remark, shape = "".join(rest), shapes.read(_JOINT.sub(_STAND_IN, card.strip()))
    is_one_card = len(shape.mentions) == 1 and shape.mentions[0].count and not shape.unclear
    says_more = words("corrects").within(remark) or _A_CARD_OR_COUNT.search(remark)
    if not is_one_card or (says_more and not words("hedges").within(remark)):
        return ()
    (mention,), joint = shape.mentions, _JOINT.search(card)
    return [replace(mention, name=mention.name.replace(_STAND_IN, joint[0])) if joint else mention]


def _is_misread(mention: Mention, text: str) -> bool:
    """`S Tin Wheel` starts with a label, and `Side Cutter` does not."""
    first_word, _, rest = mention.name.partition(" ")
    has_a_label = rest and first_word.isupper() and words("gear_labels", "card_labels").fill(first_word)
    is_spare = mention.heading and mention.heading.zone == SPARE
    is_a_false_spare = is_spare and ":" not in text and not mention.cards
    return bool(has_a_label or is_a_false_spare or mention.unclear not in (None, Unclear.TWO_READINGS))
