"""git's file names are UTF-8, and Python reads names in the locale's encoding."""

import os
import sys


def restart_in_utf8() -> None:
    """Does not return if the locale has another encoding. The terminal keeps its own."""
    if (encoding := sys.getfilesystemencoding()) == "utf-8":
        return

    def passed_on(word: str) -> bytes:
        is_path = os.path.lexists(word)
        return os.fsencode(word) if is_path else word.encode(errors="surrogateescape")

    if encoding != "ascii":
        os.environ.setdefault("PYTHONIOENCODING", encoding)
    os.execv(sys.executable, [sys.executable, "-Xutf8", *map(passed_on, sys.orig_argv[1:])])
