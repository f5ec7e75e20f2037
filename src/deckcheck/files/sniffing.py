"""What a file's bytes are: text in which encoding, or something else."""

import codecs
import re
import unicodedata
from typing import NamedTuple

from deckcheck.model import refuse
from deckcheck.text.patterns import lazy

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
_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# UTF-8's own mark, once it was decoded as cp932, Windows-1252, cp437 or cp850 and saved again.
_GARBLED_BOMS = ("・ｿ", "\ufffdｿ", "\ufffdｻｿ", "?ｿ", "ï»¿", "∩╗┐", "´╗┐")
_CONTROLS = lazy("[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_COMBINING = lazy("[\u0300-\u036f\u3099\u309a]")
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
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), None) or _bare_utf16(data)
    if b"\x1b$B" in data and data.isascii():
        encoding = "iso2022_jp_ext"
    try:
        return data.decode(encoding or "utf-8"), encoding or "utf-8"
    except UnicodeDecodeError as error:
        if not encoding and b"\0" in data:
            raise refuse("file.binary") from None
        if encoding or _mostly_utf8(data):
            raise refuse("file.damaged-text", line=data.count(b"\n", 0, error.start) + 1) from None
    readings = []
    for legacy in ("cp932", "euc_jp", "euc_jis_2004", "cp1252"):
        try:
            text = data.decode(legacy)
        except UnicodeDecodeError:
            continue
        readings.append(
            (_likelihood("".join(re.findall(".?[^\0-\x7f]+", text[: 50 * _SAMPLE]))), text, legacy)
        )
    score, text, legacy = max(readings, key=lambda reading: reading[0], default=(-1, "", ""))
    if score < 0:
        raise refuse("file.unknown-encoding")
    return text, legacy


def _bare_utf16(data: bytes) -> str | None:
    """UTF-16 without a BOM shows as a zero byte beside each ASCII character."""
    sample = data[:_SAMPLE]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if len(data) % 2 or max(even, odd) < max(2, len(sample) // 16, 3 * min(even, odd)):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _mostly_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    return len(text) - len(text.encode("ascii", "ignore")) > 5 * text.count("\ufffd")


def _likelihood(text: str) -> int:
    """How much the non-ASCII characters look like something a person typed."""
    score = 0
    for before, char in zip(" " + text, text[:_SAMPLE], strict=False):
        if char.isascii():
            continue
        if "\u3000" <= char <= "\u30ff" or "\uff01" <= char <= "\uff5e":
            score += 6
        elif "ｦ" <= char <= "ﾟ":
            score += 2 if "ｦ" <= before <= "ﾟ" else 1
        elif "\u4e00" <= char <= "\u9fff":
            common = b"\x88" <= char.encode("cp932", "ignore") < b"\x98\x9f"
            score += 4 if common and not before.islower() else 0
        elif "À" <= char <= "ÿ" or char in "\xa0’‘“”–—•…":
            score += 2 if before.isascii() else -1
        elif "※" <= char <= "⛿":
            score += 3
        else:
            score -= 2
    return score
