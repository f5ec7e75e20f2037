"""An input with its name, whether it lies on disk or was handed over in memory."""

import os
from dataclasses import dataclass
from pathlib import Path

from deckcheck.files.decoding import decode
from deckcheck.files.limits import DECK_LIMIT, too_large
from deckcheck.files.reading import read_bytes
from deckcheck.files.saving import saved_like
from deckcheck.files.writing import writable, write_file

UNNAMED = "-"
_NOTHING = b"\xef\xbb\xbf \t\r\n"  # what an editor may save for an empty file


@dataclass(frozen=True)
class File:
    """Content with the name that results call it by. Without content, the name is the path to read.

    A file that `may_be_new` counts as empty until it is written.
    """

    name: str
    content: bytes | str | None = None
    may_be_new: bool = False

    @property
    def is_on_disk(self) -> bool:
        return self.content is None and self.name != UNNAMED

    @property
    def is_folder(self) -> bool:
        return self.is_on_disk and os.path.isdir(self.name)

    def read(self, limit: int) -> bytes | str:
        if self.content is None:
            is_new = self.may_be_new and not os.path.exists(self.name)
            return b"" if is_new else read_bytes(self.name, limit)
        if len(self.content) > limit:
            raise too_large(limit)
        return self.content

    def text(self, limit: int = DECK_LIMIT) -> str:
        return self.decoded(self.read(limit))

    def decoded(self, content: bytes | str) -> str:
        if isinstance(content, str):
            return content.removeprefix("\ufeff")
        return "" if self.may_be_new and not content.strip(_NOTHING) else decode(content)

    def require_writable(self, *, replace: bool) -> None:
        """So that a long run is refused before it starts."""
        writable(Path(self.name), replace=replace)

    def write(self, data: bytes, *, replace: bool) -> None:
        write_file(Path(self.name), data, replace=replace)

    def rewrite(self, text: str, was: bytes | str) -> bytes:
        """Replaces what was read from the file, saved as its editor saved it. A change made since is kept."""
        data = saved_like(_as_bytes(was), text)
        self.replace_content(data, was)
        return data

    def replace_content(self, data: bytes, was: bytes | str) -> None:
        write_file(Path(self.name), data, replace=True, expected=_as_bytes(was))


def _as_bytes(content: bytes | str) -> bytes:
    return content.encode() if isinstance(content, str) else content
