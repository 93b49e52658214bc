"""Reading a user's file, or standard input, as bounded bytes or as text in any usual encoding."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from gametool.core.errors import InputError

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 16 * MEGABYTE
MAX_LINE_CHARACTERS = 4 * MEGABYTE

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
END_OF_FILE_MARK = "\x1a"  # left by Windows' `copy` and some old editors


def _read_as_windows(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 nearly always come from Windows' Western code page."""
    assert isinstance(error, UnicodeDecodeError)
    stray = error.object[error.start : error.end]
    return stray.decode("cp1252", "replace"), error.end


codecs.register_error("gametool.windows", _read_as_windows)


def is_stdin(path: Path) -> bool:
    return str(path) == "-"


def source_name(path: Path) -> str:
    """What a message calls this file."""
    return "standard input" if is_stdin(path) else str(path)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """All of a file, or of standard input for `-`, refused if it is over `limit` bytes."""
    with _opened(path) as stream:
        content = stream.read(limit + 1)
    if len(content) > limit:
        raise InputError(
            f"larger than the limit of {limit / MEGABYTE:g} MB",
            where=source_name(path),
            hint="Check that this is the right file, or split it.",
        )
    return content


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """A file's text, whatever its encoding, with each line ending as a line feed."""
    return decode(read_bytes(path, limit), source_name(path))


def decode(content: bytes, source: str) -> str:
    text = _as_text(io.BytesIO(content), content[:4]).read()
    return _checked(text, source).removesuffix(END_OF_FILE_MARK)


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line of a file of any length with its number, as it arrives and without its ending."""
    source = source_name(path)
    with _opened(path) as stream:
        start = stream.peek(4)[:4] if isinstance(stream, io.BufferedReader) else b""
        text = _as_text(stream, start)
        try:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS), ""), 1):
                if len(line) == MAX_LINE_CHARACTERS:
                    raise InputError(
                        f"longer than the limit of {MAX_LINE_CHARACTERS:,} characters",
                        where=f"{source}, line {number}",
                        hint="Check that this is the right file.",
                    )
                yield number, _checked(line, source).rstrip("\n" + END_OF_FILE_MARK)
        finally:
            if not stream.closed:
                text.detach()  # or it would close standard input


def _as_text(stream: IO[bytes], start: bytes) -> io.TextIOWrapper:
    for mark, encoding in BYTE_ORDER_MARKS:
        if start.startswith(mark):
            return io.TextIOWrapper(stream, encoding, "replace")
    if start[:2].count(0) == 1:  # UTF-16 with no mark: half of a Latin letter is zero
        return io.TextIOWrapper(stream, "utf-16-be" if start[0] == 0 else "utf-16-le", "replace")
    return io.TextIOWrapper(stream, "utf-8-sig", "gametool.windows")


def _checked(text: str, source: str) -> str:
    if "\0" in text:
        raise InputError("not a text file", where=source, hint="Save it as plain text (UTF-8).")
    return text


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    if is_stdin(path):
        yield sys.stdin.buffer
        return
    try:
        stream = path.open("rb")
    except FileNotFoundError:
        raise InputError("no such file", where=str(path), hint=_nearest_file(path)) from None
    except OSError as error:
        problem = "a folder, not a file" if path.is_dir() else f"cannot be read: {error.strerror}"
        raise InputError(problem, where=str(path), hint="Name a file that you may read.") from None
    with stream:
        yield stream


def _nearest_file(path: Path) -> str:
    from difflib import get_close_matches

    names = [each.name for each in path.parent.glob("*")]
    near = get_close_matches(path.name, names, n=1, cutoff=0.8)
    return f"Did you mean {path.with_name(near[0])}?" if near else "Check its name and folder."
