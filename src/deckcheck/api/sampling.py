"""The bundled sample decks and sample event."""

from dataclasses import dataclass
from pathlib import Path

from deckcheck.api.arguments import checked
from deckcheck.bundled import SEEDS
from deckcheck.files import write_file
from deckcheck.messages.hints import hint
from deckcheck.model import Phrase, refuse, say
from deckcheck.model.records import JsonFields


@dataclass(frozen=True)
class Sample:
    name: str
    file: str
    text: str

    @property
    def about(self) -> Phrase:
        return say(f"samples.{self.name}")

    def json_fields(self) -> JsonFields:
        return {"name": self.name, "file": self.file, "about": self.about, "text": self.text}


def samples() -> list[Sample]:
    """Every sample: the decks, then the event's form, roster and rules."""
    paths = [path for folder in ("decks", "event") for path in sorted((SEEDS / folder).glob("*.*"))]
    return [Sample(path.stem, path.name, path.read_text(encoding="utf-8")) for path in paths]


@checked
def sample(name: str, *, out: str | Path | None = None) -> Sample:
    """One sample by its name. With `out`, it is also written to that new file."""
    by_name = {each.name: each for each in samples()}
    found = by_name.get(Path(name).stem)
    if not found:
        raise refuse("deck.no-sample", name=name, hint=hint(name, by_name))
    if out:
        encoding = "utf-8-sig" if found.file.endswith(".csv") else "utf-8"
        write_file(Path(out), found.text.encode(encoding), replace=False)
    return found
