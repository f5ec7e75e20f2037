"""One segment as the card that it mentions, with its count, its tag and its remarks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckcheck.decklist.finder import CardFinder
from deckcheck.decklist.headings import DECK, Headings
from deckcheck.decklist.lines import Count, Form, Heading, Mention
from deckcheck.decklist.prose import (
    Trimmed,
    bare,
    is_name,
    name_at_end,
    name_at_start,
    speaks_of_change,
    without_joining_words,
)
from deckcheck.decklist.segments import WORDS, Tokens, likely_counts, of_sort, split_at
from deckcheck.decklist.tokens import Faces, Sort, Token
from deckcheck.decklist.words import words
from deckcheck.model import Card
from deckcheck.text.patterns import lazy

_MOST_COPIES_IN_PROSE = 9
_ASIDES = (*WORDS, Sort.REMARK)
# What joins names in a row without a comma: 「AとB」, 「A・B」, a space in Japanese, "A and B".
_JOINT = lazy(
    r"(?<=[^\sぁ-ゖ])と(?=[^っ])|(?<=[ぁ-ゖ]{2})と(?=[^\0-ゟ])|・|(?<=[^\0-\x7f]) +(?=[^\0-\x7f])| (?:and|And|AND|&) ",
)
_SORTS = lazy("[0-9一二三四五六七八九十]種類?$")  # 「の10種類を各2枚」
_RATIO = lazy("[0-9.]+:1")
_TWO_NAMES = lazy(r"\s*[/()]\s*")


@dataclass(frozen=True)
class Read:
    """What one segment gave."""

    mention: Mention | None = None
    count: Count | None = None  # one that has no card of its own
    scraps: Sequence[str] = ()


class MentionReader:
    def __init__(self, finder: CardFinder, headings: Headings) -> None:
        self._finder = finder
        self._headings = headings

    def read(self, text: str, segment: Tokens, is_labelled: bool) -> Read:
        tag, segment = self._tag(segment)
        numbers = [token.card for token in segment if token.card]
        if len(numbers) > 1:
            whole = _slice(text, segment)
            return Read(
                Mention(whole, named=tuple(numbers), fault="several-cards", in_prose=speaks_of_change(whole))
            )
        found = self._numbered(segment, numbers[0]) if numbers else self._named(text, segment, is_labelled)
        if not tag or not found.mention:
            return found
        is_spoken = (
            bool(words("topics").at_end(segment[0].text)) and not found.mention.count
        )  # 「先頭がギアカードです」
        return replace(
            found, mention=replace(found.mention, heading=tag, in_prose=found.mention.in_prose or is_spoken)
        )

    def _tag(self, segment: Tokens) -> tuple[Heading | None, Tokens]:
        """`(gear)`, or a kind in a column of its own, and the segment without it."""
        for at, token in enumerate(segment):
            heading = self._headings.find(token.text) if token.sort in _ASIDES else None
            rest = segment[:at] + segment[at + 1 :]
            if not heading or heading.is_minor or heading == DECK or not of_sort(rest, *WORDS, Sort.NUMBER):
                continue
            ends_a_name = token.sort is Sort.TEXT and at and segment[at - 1].sort is Sort.TEXT
            if not (ends_a_name and (heading.is_slot or heading.may_be_slot)):
                return heading, rest
        return None, segment

    def _numbered(self, segment: Tokens, card: Card) -> Read:
        place = next(at for at, token in enumerate(segment) if token.card)
        counts = [token for token in likely_counts(segment) if not _is_only_a_word(token, segment[:place])]
        counts = counts[:1] + [token for token in counts[1:] if not _is_some_of_them(token, segment)]
        for token in counts:
            at = segment.index(token)
            is_worded = (
                at > place + 1 and segment[at - 1].sort is Sort.TEXT and not is_name(segment[at - 1].text)
            )
            is_total = any(words("total").fill(each.text) for each in segment[place + 1 : at])
            is_large = bool(
                token.count
                and token.count.value > _MOST_COPIES_IN_PROSE
                and (token.count.form is Form.MARKED or is_total)
            )
            if (
                is_large
                and at > place + 1
                and (is_worded or is_total or token is not counts[0] or token is not segment[-1])
            ):  # 「T009が1枚 全部で20枚」
                label = at - 2 if is_total and segment[at - 1].sort is Sort.COLON else at - 1
                end = label if segment[label].sort is Sort.TEXT else at
                return replace(
                    self._numbered(segment[:end], card),
                    scraps=[" ".join(each.text for each in segment[end:])],
                )
        chosen, rivals = _chosen_count(segment, counts, place)
        labels: list[str] = []
        remarks: list[str] = []
        in_prose = False
        is_remark = False  # once the card and its count are both given
        for at, token in enumerate(segment):
            text = _without_particles(token, segment[at - 1] if at else None) if token.sort in _ASIDES else ""
            text = re.sub("(?<=.)(?:ちゃん|さん|くん)$", "", text)
            if token.sort is Sort.TEXT and words("column_card", "column_count", "ahead").fill(text):
                continue  # `card no. C004`
            is_set_off = at > 0 and (segment[at - 1].end < token.start or segment[at - 1].sort is Sort.COLON)
            is_remark = is_remark or (
                at > place
                and is_set_off
                and bool(chosen)
                and segment.index(counts[0]) < at
                and not is_name(text)
                and bool(text)
            )
            if (
                text
                and (token.sort is Sort.QUOTED or is_name(text) or sum(map(str.isalpha, text)) < 2)
                and not is_remark
            ):
                (remarks if token.sort is Sort.REMARK and labels else labels).append(text)
            elif text:
                remarks.append(token.text)
                in_prose = in_prose or not (is_remark or token.sort is Sort.REMARK)
        name = " ".join(labels)
        named = self._named_cards(name, *labels, *name.split()) if name else ()
        if named and any(self._finder.fits(part, card) for part in labels if card.catalogued):
            named = (card,)
        is_spoken_of = not chosen and place > 0 and bool(words("topics").at_end(segment[place - 1].text))
        in_prose = (
            in_prose
            or is_spoken_of
            or (
                card not in named
                and any(
                    speaks_of_change(token.text)
                    for token in of_sort(segment, Sort.TEXT)
                    if _without_particles(token, None) in labels
                )
            )
        )
        fault = "bad-count" if rivals or (chosen and chosen.form is Form.ODD) else ""
        if not chosen and any(
            label in ("x", "×", "*") for label in [token.text.lower() for token in segment]
        ):
            fault = "bad-count"
        if (
            not chosen
            and card.kind not in self._finder.game.set_aside
            and words("amounts").within(" ".join(remarks))
        ):
            fault = "bad-count"
        mention = Mention(
            name, chosen, card, named, rivals=rivals, remark=" ".join(remarks), fault=fault, in_prose=in_prose
        )
        return Read(mention)

    def _named(self, text: str, segment: Tokens, is_labelled: bool) -> Read:
        counts = [token for token in likely_counts(segment) if not _is_inside_a_word(token, segment)]
        if not counts:
            return self._countless(text, segment, is_labelled)
        marked = [token for token in counts if token.count and token.count.form is Form.MARKED]
        surest = (
            marked
            or [token for token in counts if token.count and token.count.form is not Form.GLUED]
            or counts
        )
        token = surest[0] if segment[0] in surest else surest[-1]
        at, count = segment.index(token), token.count
        assert count
        before, after = _name_tokens(segment[:at], last=True), _name_tokens(segment[at + 1 :], last=False)
        if len(surest) > 1:  # the others are columns, and no part of the name
            before, after = ([each for each in side if each not in surest] for side in (before, after))
        ends = _trimmed(text, before, segment, at_end=True)
        starts = _trimmed(text, after, segment, at_end=False)
        leads = bool(starts.name) and (
            not ends.name
            or (len(ends.name) == 1 and ends.name.isascii())
            or (token.faces is Faces.FORWARD and token.end < after[0].start)
            or (bool(ends.prose) and ends.name.islower() and starts.name.istitle())  # "I think 2 Pounce"
        )
        (name, cut), used = (starts, after) if leads else (ends, before)
        is_sentence_end = (
            leads
            and count.each
            and after[0].start == token.end
            and re.fullmatch("[ぁ-ゖー]+|[のでにを].*", name)
        )
        if (
            not name
            or self._is_no_card(name)
            or is_sentence_end
            or ((leads or count.value > _MOST_COPIES_IN_PROSE) and token.text.lower().endswith("cards"))
        ):
            is_lone = not of_sort(segment, Sort.QUOTED) and (
                count.each or not bare(_slice(text, of_sort(segment, *WORDS)))
            )
            scraps = (
                [each.text for each in segment if each.sort in _ASIDES]
                if is_lone
                else [_slice(text, segment)]
            )
            return Read(None, count if is_lone else None, scraps)
        earlier = [each for each in of_sort(segment[:at], *_ASIDES) if each not in used]
        later = [each for each in of_sort(segment[at + 1 :], *_ASIDES) if each not in used]
        lead_in = " ".join(each.text for each in earlier)
        is_run_on = bool(later and later[0].sort is Sort.TEXT and not leads and later[0].start == token.end)
        remark = " ".join(filter(None, (_without_particles(each, token) for each in later)))
        if words("things").within(remark) and len(remark.split()) < 3 and count.form is not Form.MARKED:
            return Read(scraps=[_slice(text, segment)])
        rivals = tuple(_placed(each, segment, segment.index(used[0])) for each in surest)
        is_unclear = len({each.value for each in rivals}) > 1
        mention = Mention(
            name,
            count._replace(leads=leads),
            named=self._named_cards(name, *_TWO_NAMES.split(name)),
            heading=self._kind_spoken_of(cut if leads else ""),
            rivals=rivals if is_unclear else (),
            remark=remark,
            fault="bad-count" if is_unclear or count.form is Form.ODD else "",
            in_prose=bool(
                cut
                or (is_run_on and remark)
                or (leads and len(without_joining_words(lead_in)) > 1 and earlier[-1].end + 1 >= token.start)
            ),
        )
        return Read(mention, None, [scrap for scrap in (lead_in, cut) if without_joining_words(scrap)])

    def _countless(self, text: str, segment: Tokens, is_labelled: bool) -> Read:
        whole = _slice(text, segment)
        fields = split_at(segment, Sort.COLON)
        is_form_answer = len(fields) > 1 and any(token.text == ":" for token in segment)
        answer = _slice(text, fields[-1]) if is_form_answer else ""
        is_about_a_part = _RATIO.match(answer) or self._headings.slots_in(
            _slice(text, fields[0] if fields else [])
        )
        if is_about_a_part and self._headings.ends_in_slot(
            answer
        ):  # `Gearing: 4:1 Gear`, 「ギア比: 標準ギア」
            fields, is_form_answer = fields[-1:], False
        is_lead_in = whole.endswith(("の", "は")) and not self._finder.famous.within(whole)
        if not of_sort(segment, *WORDS) or is_form_answer or is_lead_in:
            return Read(scraps=[whole])
        name, cut = _trimmed(text, fields[0], segment, at_end=False)
        heading = self._kind_spoken_of(cut)
        is_field = words("field_player", "field_name").fill(name)
        if not name or is_field or self._is_no_card(name) or (cut and not is_labelled and not heading):
            return Read(scraps=[whole])
        remark = " ".join([*(_slice(text, field) for field in fields[1:])])
        named = self._named_cards(name, *_TWO_NAMES.split(name))
        return Read(
            Mention(name, None, None, named, heading, remark=remark, in_prose=bool(cut)),
            None,
            [cut] if cut else [],
        )

    def _is_no_card(self, name: str) -> bool:
        heading = self._headings.find(name)
        if heading and not (heading.is_slot or heading.may_be_slot):
            return not self._finder.named(name)
        if not self._headings.without_titles(name).strip():
            return True
        is_thing = words("things").at_end(name) or (words("things").within(name) and not name.istitle())
        return bool(is_thing or _SORTS.search(name)) or words("total", "nothing", "singles").fill(name)

    def _kind_spoken_of(self, prose: str) -> Heading | None:
        """In `Gaiki as the gear card`."""
        kinds = [kind for kind in self._headings.kinds_in(prose) if kind in self._finder.game.set_aside]
        return Heading(kinds[0]) if len(kinds) == 1 and len(prose) < 30 else None

    def _named_cards(self, *names: str) -> tuple[Card, ...]:
        """The cards of the first name that any bear. Two names of different cards give them all."""
        whole, *parts = (self._finder.named(name) if name else () for name in names)
        common = [
            card for card in next(filter(None, parts), ()) if all(card in part for part in parts if part)
        ]
        return whole or tuple(common) or tuple(dict.fromkeys(card for part in parts for card in part))

    def _is_telling(self, name: str) -> bool:
        """Whether it is surely a whole card's name."""
        return bool(
            self._headings.ends_in_slot(name) or self._finder.famous_kind(name) or self._finder.named(name)
        )

    def names_in_row(self, mention: Mention, *, eagerly: bool) -> list[Mention]:
        """`A・B・C` as three cards, of which the one beside the count keeps it.

        Unless `eagerly`, the joints must be more than one name would hold.
        """
        names = [bare(name) for name in _JOINT.split(mention.name)]
        is_one = words("set_phrases").fill(mention.name) or (
            mention.cards or mention.fault or self._finder.famous_kind(mention.name) or "(" in mention.name
        )
        if is_one or len(names) < 2 or not all(len(name) > 1 and is_name(name) for name in names):
            return [mention]
        if not eagerly and sum(map(self._is_telling, names)) < 2:
            return [mention]
        is_counted_once = bool(mention.count and not mention.count.each and mention.name.isascii())
        keeper = 0 if mention.count and mention.count.leads else len(names) - 1
        return [
            replace(
                mention,
                name=name,
                named=self._finder.named(name),
                count=mention.count if at == keeper else None,
                # "Hit and Run x3" may be one card.
                is_stray=at != keeper and is_counted_once and not self._is_telling(name),
            )
            for at, name in enumerate(names)
        ]


def _slice(text: str, tokens: Sequence[Token]) -> str:
    return text[tokens[0].start : tokens[-1].end] if tokens else ""


def _without_particles(token: Token, previous: Token | None) -> str:
    """The 「と」 after a count or a bracket joins, and starts no name."""
    text = token.text
    if (
        token.sort is Sort.TEXT
        and previous
        and previous.sort is not Sort.TEXT
        and previous.end + 1 >= token.start
    ):
        text = (
            re.sub("^(?:と(?!っ|らぶ)|[のをがはも](?![ぁ-ゖ])|で$)", "", text)
            if previous.end == token.start
            or len(text) == 1
            or (text[0] == "と" and previous.sort is Sort.NUMBER)
            else text
        )
    return without_joining_words(text) if token.sort is Sort.TEXT else text


def _name_tokens(tokens: Tokens, *, last: bool) -> Tokens:
    """The stretch between colons that is nearest the count and holds words."""
    texts = [
        (field, bare("".join(each.text for each in of_sort(field, *WORDS))))
        for field in split_at(tokens, Sort.COLON)
    ]
    fields = [field for field, text in texts if text and not words("column_count", "ahead").fill(text)]
    return (fields[-1] if last else fields[0]) if fields else []


def _trimmed(text: str, tokens: Tokens, segment: Tokens, *, at_end: bool) -> Trimmed:
    """The name that some tokens hold, and the prose around it. A name in quotes is taken whole."""
    if not tokens:
        return Trimmed("", "")
    quoted = of_sort(tokens, Sort.QUOTED)
    around = (
        " ".join(
            without_joining_words(_without_particles(each, quoted[0])) for each in of_sort(tokens, Sort.TEXT)
        )
        if quoted
        else ""
    )
    if len(quoted) == 1 and not is_name(around):
        return Trimmed(quoted[0].text, around.strip())
    plain = _slice(text, tokens)
    if (
        tokens[0].sort is Sort.TEXT
        and text[tokens[0].start - 1 : tokens[0].start].strip(" 、,/;:")
        and re.match("と(?!っ|らぶ)|に[ァ-ヶ]", plain)
    ):
        plain = plain[1:]
    remarks = of_sort(tokens[-1:], Sort.REMARK)
    if remarks and len(tokens) > 1:
        name, cut = _trimmed(text, tokens[:-1], segment, at_end=at_end)
        # The same name may come plain and with a mark such as (改), and is then two cards.
        is_part_of_name = name and not cut and is_name(remarks[0].text)
        gap = text[tokens[-2].end : remarks[0].start]
        return (
            Trimmed(f"{name}{gap}({remarks[0].text})", "")
            if is_part_of_name
            else Trimmed(name, f"{cut} ({remarks[0].text})" if cut else "")
        )
    return name_at_end(plain) if at_end else name_at_start(plain)


def _is_only_a_word(count: Token, before_card: Tokens) -> bool:
    """In "Easy one for you: C001" a colon parts the number word from the card."""
    is_spelt = bool(count.count and count.count.form is Form.SPELT) and count in before_card
    following = before_card[before_card.index(count) + 1 :] if is_spelt else []
    return bool(of_sort(following, Sort.TEXT) and of_sort(following, Sort.COLON))


def _is_some_of_them(count: Token, segment: Tokens) -> bool:
    """In 「C012 3枚 …初手に1枚は欲しい」 the second count is part of a remark."""
    before = segment[segment.index(count) - 1]
    return before.sort is Sort.TEXT and words("finishes").within(before.text)


def _is_inside_a_word(token: Token, segment: Tokens) -> bool:
    if not token.count or token.count.form is not Form.GLUED:
        return False
    before = [each for each in of_sort(segment, Sort.TEXT) if each.end == token.start]
    after = [each for each in of_sort(segment, Sort.TEXT) if each.start == token.end]
    return bool(before and after and _without_particles(after[0], token) and after[0].text[0] not in "とで")


def _placed(token: Token, segment: Tokens, card_place: int) -> Count:
    assert token.count
    return token.count._replace(leads=segment.index(token) < card_place)


def _chosen_count(segment: Tokens, counts: Tokens, card_place: int) -> tuple[Count | None, tuple[Count, ...]]:
    """The count beside a card's number, and all that could be it if the line alone cannot tell."""
    placed = [_placed(token, segment, card_place) for token in counts]
    if not placed:
        return None, ()
    marked = [count for count in placed if count.form is Form.MARKED]
    set_off = [count for count in placed if count.form is not Form.GLUED]
    if marked:  # digits after the count are a remark, but before it they may be another count
        earlier = placed[: placed.index(marked[0])]
        options = [*(count for count in earlier if count.form is not Form.GLUED), *marked]
        if (
            len(options) == 1
            and marked[0].leads
            and segment[0].sort is Sort.TEXT
            and segment[-1] is counts[-1]
        ):
            options = set_off  # 「美柑6枚（C013が3、…」
    else:
        options = set_off or placed
    best = options[0]
    # `ララ3` may be a name, and `ララ 1000` is a stat.
    touches_number = any(segment[card_place].start == token.end for token in counts)
    is_unsure = (best.form is Form.GLUED and not touches_number) or (
        best.value > 99 and best.form is not Form.MARKED and not best.leads
    )
    is_clear = len({(count.value, count.form is Form.ODD) for count in options}) == 1 and not is_unsure
    return (options[-1], ()) if is_clear else (options[-1], tuple(options))
