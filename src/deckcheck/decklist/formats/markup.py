"""Deck files in XML. No document type is taken, so no entity can be declared, expanded or fetched."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from xml.parsers import expat

from deckcheck.decklist.formats.mtgo import spellings_of
from deckcheck.decklist.lines import Entry, Role
from deckcheck.model import refuse
from deckcheck.text import tidy, whole_number

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
_DEEPEST = 20


@dataclass
class Element:
    tag: str
    attributes: Mapping[str, str]
    line: int
    text: str = ""


ElementReader = Callable[[Element, Mapping[str, str]], Entry | None]


def quoted(text: str) -> str:
    return '"' + escape(text, quote=False).replace('"', "&quot;") + '"'


def card_entry(element: Element, count_key: str, name_key: str, zone: str) -> Entry:
    copies, name = whole_number(element.attributes.get(count_key, "")), element.attributes.get(name_key, "")
    if copies is None or copies < 0 or not (name := " ".join(tidy(name).split())):
        raise refuse("deck.bad-xml", line=element.line)
    return Entry(Role.CARD, zone, copies, names=spellings_of(name), is_unmistakable=True)


def read_entries(text: str, read_element: ElementReader) -> dict[int, Entry]:
    """By line. Where several stand on one line, each takes the next free number."""
    parser, opened, entries = expat.ParserCreate(), list[Element](), dict[int, Entry]()

    def refuse_here(*_: object) -> None:
        raise refuse("deck.bad-xml", line=parser.CurrentLineNumber)

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(opened) > _DEEPEST:
            refuse_here()
        opened.append(Element(tag, attributes, parser.CurrentLineNumber))

    def characters(data: str) -> None:
        opened[-1].text += data

    def end(tag: str) -> None:
        element = opened.pop()
        element.text = " ".join(element.text.split())
        if opened and (entry := read_element(element, opened[-1].attributes)):
            entries[max(element.line, next(reversed(entries), 0) + 1)] = entry

    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse_here
    parser.StartElementHandler, parser.CharacterDataHandler, parser.EndElementHandler = start, characters, end
    try:
        parser.Parse(text.lstrip(), True)
    except (expat.ExpatError, UnicodeError):
        refuse_here()
    return entries
