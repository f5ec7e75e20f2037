"""An input with its name, whether it lies on disk or was handed over in memory."""

import os
from dataclasses import dataclass
from pathlib import Path

from deckcheck.files.reading import DECK_LIMIT, read_bytes, too_large
from deckcheck.files.sniffing import decode
from deckcheck.files.writing import saved_like, write_file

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
        content = self.read(limit)
        if isinstance(content, str):
            return content.removeprefix("\ufeff")
        return "" if self.may_be_new and not content.strip(_NOTHING) else decode(content)

    def rewrite(self, text: str) -> None:
        """Replaces the file on disk, saved as its editor saved it."""
        original = read_bytes(self.name, DECK_LIMIT) if os.path.exists(self.name) else b""
        write_file(Path(self.name), saved_like(original, text), replace=True)
