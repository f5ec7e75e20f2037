"""Standard output and error, set up so that no failure to write goes unnoticed."""

import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

_SHOW_COLOURS = 0x4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


class OutputLost(Exception):
    """No `OSError`, since typer would end a broken pipe with the status that means "illegal"."""

    def __init__(self, error: OSError) -> None:
        super().__init__(error)
        self.error = error


class _Watched:
    """A stream, or its buffer, whose failures are `OutputLost`. A stream that was closed from the start is None."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._stream or io.TextIOWrapper(io.BytesIO(), "utf-8"), name)
        return _Watched(self._stream and found) if name == "buffer" else found

    def write(self, data: str | bytes) -> int:
        if self._stream is None:
            raise OutputLost(OSError(errno.EBADF, ""))
        try:
            return int(self._stream.write(data))
        except OSError as error:
            raise self._lost(error) from None

    def flush(self) -> None:
        try:
            if self._stream:
                self._stream.flush()
        except OSError as error:
            raise self._lost(error) from None

    def _lost(self, error: OSError) -> OutputLost:
        # Python flushes once more as it exits, and would report that failure itself.
        with suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self._stream.fileno())
        is_closed_pipe = os.name == "nt" and error.errno == errno.EINVAL
        return OutputLost(OSError(errno.EPIPE, "") if is_closed_pipe else error)


def _prepared(stream: TextIO | None) -> Any:
    if isinstance(stream, io.TextIOWrapper):
        # Characters that the console lacks are spelt out instead of ending the program.
        stream.reconfigure(errors="backslashreplace")
        if isinstance(
            stream.buffer, io.FileIO
        ):  # with PYTHONUNBUFFERED, which drops the rest of a short write
            return open(stream.fileno(), "w", 1, stream.encoding, stream.errors, closefd=False)
    return stream


@contextmanager
def watched_streams() -> Iterator[None]:
    before = sys.stdout, sys.stderr
    sys.stdout = _Watched(_prepared(sys.stdout))
    sys.stderr = _Watched(_prepared(sys.stderr) or io.StringIO())
    try:
        yield
    finally:
        sys.stdout, sys.stderr = before


def shows_colours() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        # Even Windows Terminal prints the codes themselves until a program asks for colours.
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        return bool(
            kernel.GetConsoleMode(console, ctypes.byref(mode))
            and kernel.SetConsoleMode(console, mode.value | _SHOW_COLOURS)
        )
    return True


def may_be_garbled() -> bool:
    """PowerShell before 7.4 passes even `>` through a pipe, and decodes it in the console's code page."""
    try:
        return os.name == "nt" and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    except (OSError, ValueError):
        return False
