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
    words = [sys.executable, "-Xutf8", *sys.orig_argv[1:]]
    os.execv(sys.executable, list(map(passed_on, words)))
