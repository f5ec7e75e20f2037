"""The one place where a failure to read or write becomes a refusal that names its true cause."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager

from deckcheck.messages import Phrase, say
from deckcheck.model.errors import InputError, refuse

_BY_ERRNO = {
    errno.ENOSPC: "file.why-full",
    errno.EDQUOT: "file.why-full",
    errno.EFBIG: "file.why-too-large",
    errno.EROFS: "file.why-read-only-disk",
    errno.EACCES: "file.why-denied",
    errno.EPERM: "file.why-denied",
    errno.ENAMETOOLONG: "file.why-long-name",
    errno.ENOENT: "file.why-no-folder",
    errno.ENOTDIR: "file.why-not-a-folder",
    errno.EEXIST: "file.why-not-a-folder",
    errno.EISDIR: "file.why-a-folder",
    errno.EPIPE: "file.why-closed",
    errno.EBADF: "file.why-closed",
    errno.EIO: "file.why-disk",
}
# Windows reports a file that another program holds as one that is denied.
_ON_WINDOWS = {errno.EACCES: "file.why-in-use", errno.EINVAL: "file.why-bad-name"}


def why(error: OSError | ValueError) -> Phrase | str:
    """A `ValueError` is what Python raises for a name or text that the system cannot take."""
    if isinstance(error, UnicodeError):
        return say("file.why-bad-text")
    if isinstance(error, ValueError):
        return say("file.why-bad-name")
    keys = _BY_ERRNO | _ON_WINDOWS if os.name == "nt" else _BY_ERRNO
    key = keys.get(error.errno or 0)
    return say(key) if key else error.strerror or str(error)


def cannot_write(path: object, reason: Phrase | str) -> InputError:
    return refuse("file.cannot-write", path=str(path), why=reason)


@contextmanager
def reading() -> Iterator[None]:
    """Its refusals name no file, since `located` does that."""
    try:
        yield
    except (FileNotFoundError, NotADirectoryError):
        raise refuse("file.missing") from None
    except (OSError, ValueError) as error:
        raise refuse("file.cannot-read", why=why(error)) from None


@contextmanager
def writing(path: object) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise cannot_write(path, why(error)) from None
