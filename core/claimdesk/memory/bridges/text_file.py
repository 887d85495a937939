"""A store that is one text file. It keeps its encoding and mode, and is never half written."""

from pathlib import Path

from claimdesk.errors import Refused, TextChanged
from claimdesk.repo.journal import replace_file
from claimdesk.repo.text import Text, decode


def read_text(path: Path) -> Text:
    try:
        return decode(str(path), path.read_bytes())
    except OSError as error:
        raise Refused(f"Could not read {path}: {error.strerror}.") from None


def rewrite(path: Path, before: Text, content: str) -> None:
    data = before.encode(content)
    if read_text(path) != before:
        raise TextChanged(f"{path} changed just now.")
    try:
        replace_file(path.resolve(), data)
    except OSError as error:
        raise Refused(f"Could not write {path}: {error.strerror}.") from None
