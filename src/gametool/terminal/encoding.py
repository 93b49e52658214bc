"""What stdout and stderr are written in, whatever the locale."""

import codecs
import io
import sys

LOOKALIKES = {
    **dict.fromkeys("█▉▊▋▌▇▆▅■", "#"),
    **dict.fromkeys("▍▎▏·", "."),
    **dict.fromkeys("▄▃▂▁", "_"),
    **dict.fromkeys("│┃║┤", "|"),
    **dict.fromkeys("─━", "-"),
    **dict.fromkeys("●•", "*"),
    "═": "=",
    "└": "+",
    "±": "~",
    "…": "~",
    "µ": "u",
}


def settle_encodings() -> None:
    """Files and pipes get UTF-8. A terminal that cannot show our drawings gets ASCII ones."""
    codecs.register_error("gametool.lookalike", _lookalike)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="gametool.lookalike")


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(LOOKALIKES.get(character, "?") for character in missing), error.end
