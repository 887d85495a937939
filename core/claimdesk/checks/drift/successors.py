"""What a script or target that is not defined may have become."""

import difflib
import re
from collections.abc import Mapping
from typing import NamedTuple

_LISTED = 12


class Successor(NamedTuple):
    certain: str | None
    nearest: str | None
    told: str
    """To follow "has no script x"."""


def successor(name: str, then: Mapping[str, object], now: Mapping[str, object]) -> Successor:
    """It is certain if it differs only in spelling, or is new and does what the former one did."""
    same = [other for other in now if _letters(other) == _letters(name)]
    heirs = [new for new in now if new not in then and then.get(name) and now[new] == then[name]]
    sure = same or heirs
    near = sure or [other for other in now if name in other.split(":")]
    near = near or difflib.get_close_matches(name, now, 1, 0.75)
    if not near:
        return Successor(None, None, "")
    verb = "it is now" if heirs and not same else "the nearest is"
    return Successor(sure[0] if len(sure) == 1 else None, near[0], f"; {verb} {near[0]}")


def listed(names: list[str]) -> str:
    return ", ".join(names[:_LISTED]) + (", …" if len(names) > _LISTED else "")


def _letters(name: str) -> str:
    return re.sub(r"[-_:]", "", name.lower())
