"""Self-contained pages to print: a deck's check sheet, and plain cards to play with."""

import io
from collections.abc import Sequence
from pathlib import Path
from types import CodeType

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket

from deckcheck.decklist import Report
from deckcheck.messages import Voice
from deckcheck.model import Card, Game, Phrase
from deckcheck.printing.proxies import PER_PAGE, proxy_of
from deckcheck.printing.sheets import SheetMaker

MARK = b'<meta name="generator" content="deckcheck">'  # by which a page is known to be one of these
CHECKER_MARK = b'id="config"'  # which only the page that checks decks has
_FOLDER = Path(__file__).parent


class _Compiled(BytecodeCache):
    """Compiling the templates takes longer than filling in a small event, so it is done once a run."""

    def __init__(self) -> None:
        self._code: dict[str, CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get(bucket.key)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.code


_COMPILED = _Compiled()


def render_page(template: Path, voice: Voice, **values: object) -> bytes:
    """Any template may use the check sheet and the styles that stand here."""
    environment = Environment(
        loader=FileSystemLoader([template.parent, _FOLDER]),
        bytecode_cache=_COMPILED,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(lang=voice.lang, say=voice, word=voice.word, sheet_of=SheetMaker(voice))
    page = io.BytesIO()
    stream = environment.get_template(template.name).stream(**values)
    stream.enable_buffering(1000)
    stream.dump(page, encoding="utf-8")
    return page.getvalue()


def check_sheet(
    report: Report, title: str, voice: Voice, verdict: str = "", notes: Sequence[Phrase] = ()
) -> bytes:
    values = {"report": report, "title": title, "verdict": verdict or report.verdict, "notes": notes}
    return render_page(_FOLDER / "deck.html.j2", voice, **values)


def proxy_pages(game: Game, cards: Sequence[Card], title: str, voice: Voice) -> bytes:
    proxies = {card: proxy_of(game, card, voice) for card in dict.fromkeys(cards)}
    faces = [proxies[card] for card in cards]
    return render_page(_FOLDER / "proxies.html.j2", voice, proxies=faces, per_page=PER_PAGE, title=title)
