"""What a file's bytes are: text in which encoding, or something else."""

import re
import unicodedata
from typing import NamedTuple

from deckcheck.model import refuse

_SIGNATURES = {
    "file.picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP|II\*\0|MM\0\*"
    rb"|....ftyp(?:hei|mif|avif)",
    "file.pdf": rb"%PDF-",
    "file.old-office": rb"\xd0\xcf\x11\xe0",
    "file.word": rb"\{\\rtf",
    "file.link": rb"L\0\0\0\x01\x14\x02|(?i:\[InternetShortcut\])|\[\{000214A0",
    "file.archive": rb"PK[\3\5]|Rar!\x1a|7z\xbc\xaf|\x1f\x8b",
    "file.web-page": rb"\s{0,9}(?i:<!doctype html|<html)",
}
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp932",
    "euc_jis_2004",
    "iso2022_jp_2",
)
# chardet takes a list of few different characters, such as `3 ララ` or `C001 3枚`, for Windows-1252. These bytes of
# kana and Japanese marks rule that out.
_JAPANESE = {"cp932": rb"[\x81-\x83\x87]", "euc_jis_2004": rb"[\xa1\xa3-\xa5][\xa1-\xfe]"}
# UTF-8's own mark, once it was decoded as cp932, Windows-1252, cp437 or cp850 and saved again.
_GARBLED_BOMS = ("・ｿ", "\ufffdｿ", "\ufffdｻｿ", "?ｿ", "ï»¿", "∩╗┐", "´╗┐")
_CONTROLS = re.compile("[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_COMBINING = re.compile("[\u0300-\u036f\u3099\u309a]")
_SAMPLE = 20_000


class Saved(NamedTuple):
    """A text just as it was saved, for a change that must leave the rest of the file alone."""

    text: str
    encoding: str
    bom: str

    @classmethod
    def of(cls, content: bytes | str) -> "Saved":
        text, encoding = (content, "utf-8") if isinstance(content, str) else _decode(content)
        return cls(text.removeprefix("\ufeff"), encoding, "\ufeff" * text.startswith("\ufeff"))

    def can_hold(self, text: str) -> bool:
        return text.encode(self.encoding, "replace").decode(self.encoding) == text

    def encoded(self, text: str) -> bytes:
        return (self.bom + text).encode(self.encoding)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def decode(data: bytes) -> str:
    """The text of a file however it was saved. Anything but text is refused by what it is."""
    for key, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            raise refuse(key)
    text = Saved.of(data).text.rstrip("\x1a\0").lstrip("\ufeff")
    sample = text[:_SAMPLE]
    if "\0" in text or len(_CONTROLS.findall(sample)) > 4 + len(sample) // 20:
        raise refuse("file.binary")
    if text.startswith(_GARBLED_BOMS):
        raise refuse("file.garbled")
    if _COMBINING.search(text):  # as macOS writes accents and voiced kana
        text = unicodedata.normalize("NFC", text)
    if text.lstrip().startswith("```") and text.rstrip().endswith("```"):  # pasted from a chat
        text = re.sub(r"\A(\s*)```[a-z]*", r"\1", text.rstrip()[:-3])
    if not text.strip():
        raise refuse("file.empty")
    return text


def _decode(data: bytes) -> tuple[str, str]:
    """The text and its encoding."""
    text = data.decode("utf-8", "replace")
    faults = text.count("\ufffd") - data.count("\ufffd".encode())
    # Nearly every file is UTF-8, and loading chardet would make a `validate` take a third longer.
    if not faults and "\0" not in text and "\x1b$" not in text:
        return text, "utf-8"
    is_mostly_utf8 = len(text) - len(text.encode("ascii", "ignore")) > 5 * faults
    if faults and is_mostly_utf8:
        raise refuse("file.damaged-text", line=text.count("\n", 0, text.index("\ufffd")) + 1)
    import chardet

    usual = next((name for name, sign in _JAPANESE.items() if re.search(sign, data)), "cp1252")
    found = chardet.detect(
        data,
        include_encodings=(*_ENCODINGS, usual),
        no_match_encoding=usual,
        compat_names=False,
        max_bytes=len(data),
    )
    encoding = found["encoding"] or "utf-8"
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        raise refuse("file.unknown-encoding" if found["encoding"] else "file.binary") from None
