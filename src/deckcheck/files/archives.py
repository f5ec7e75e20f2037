"""Zip files, read in memory and refused by their unpacked size."""

import io
import zipfile
import zlib

from deckcheck.files.decoding import decode
from deckcheck.files.limits import MB
from deckcheck.model import InputError, refuse

_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)
_UTF8_NAME = 0x800
_ENCRYPTED = 0x1


def open_zip(data: bytes, limit: int) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _BROKEN:
        raise refuse("file.broken-zip") from None
    if sum(member.file_size for member in archive.infolist()) > limit:
        raise refuse("file.unpacks-too-large", mb=limit // MB)
    # Only these two methods are unpacked no further than the size that the zip states.
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in archive.infolist()):
        raise refuse("file.zip-method")
    return archive


def contents(archive: zipfile.ZipFile) -> str:
    """What the zip really is: `xlsx`, `word`, `office` or `zip`."""
    names = set(archive.namelist())
    if "xl/workbook.xml" in names:
        return "xlsx"
    if "word/document.xml" in names:
        return "word"
    return "office" if names & {"[Content_Types].xml", "mimetype", "Index/Document.iwa"} else "zip"


def member_name(member: zipfile.ZipInfo) -> str:
    """Japanese Windows stores cp932 names, and macOS UTF-8 ones, without saying so."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME and not name.isascii():
        try:
            raw = member.orig_filename.encode("cp437")
            name = raw.decode("cp932") if _is_cp932(raw) else decode(raw)
        except (UnicodeError, InputError):
            pass
    return name.replace("\\", "/")


def _is_cp932(raw: bytes) -> bool:
    return "\ufffd" in raw.decode("utf-8", "replace") and "\ufffd" not in raw.decode("cp932", "replace")


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise refuse("file.password")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except _BROKEN:
        raise refuse("file.broken-zip") from None
