"""Globs as rule files write them: `*` stays in a folder, `**` does not, `{a,b}` is either."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest

MAX_EXPANSIONS = 1000
_LONGEST_EXPANDED = 1000

_BRACES = re.compile(r"\{([^{}]*,[^{}]*)\}")
_DEEP = re.compile(r"((?:\*\*+/)+|\*\*+)")
_WILDCARD = re.compile(r"[*?\[\]]")


def expand(glob: str) -> list[str]:
    """One glob for each choice of its braces."""
    done: list[str] = []
    waiting = [glob]
    while waiting and len(done) < MAX_EXPANSIONS:
        current = waiting.pop()
        if len(current) <= _LONGEST_EXPANDED and (braces := _BRACES.search(current)):
            head, tail = current[: braces.start()], current[braces.end() :]
            waiting.extend(head + choice.strip() + tail for choice in braces[1].split(",")[::-1])
        else:
            done.append(current)
    return done


def to_regex(glob: str) -> str:
    return "|".join(map(_one_regex, expand(glob)))


def _one_regex(glob: str) -> str:
    """Each wildcard but the last keeps its first fit, or `*a*a*a*b` would try every split."""
    first, *rest = _DEEP.split(glob)
    regex = _flat_regex(first)
    for deep, flat, following in zip_longest(rest[::2], rest[1::2], rest[2::2], fillvalue="/"):
        part = ("(?:.*?/)??" if deep.endswith("/") else ".*?") + _flat_regex(flat)
        # In `a**/`, as at the end, a later fit may be the only one.
        is_open = following == "/" or (following.endswith("/") and not flat.endswith("/"))
        regex += part if is_open else f"(?>{part})"
    return regex


def _flat_regex(glob: str) -> str:
    first, *rest = (re.escape(fixed).replace(r"\?", "[^/]") for fixed in glob.split("*"))
    parts = [f"[^/]*?{fixed}" for fixed in rest]
    return "".join([first, *(f"(?>{part})" for part in parts[:-1]), *parts[-1:]])


@lru_cache(maxsize=1024)
def _compiled(globs: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(to_regex, globs)) or "(?!)", re.DOTALL)


def matches(path: str, globs: Iterable[str]) -> bool:
    return _compiled(tuple(globs)).fullmatch(path) is not None


@lru_cache(maxsize=65536)
def may_overlap(first: str, second: str) -> bool:
    """Whether one path could fit both. Only the fixed start and end of each are compared."""
    a, b = _WILDCARD.split(first), _WILDCARD.split(second)
    if len(a) == 1 or len(b) == 1:
        return matches(first, [second]) or matches(second, [first])
    # The slash after a `**` may match nothing.
    a_end, b_end = a[-1].lstrip("/"), b[-1].lstrip("/")
    return (a[0].startswith(b[0]) or b[0].startswith(a[0])) and (
        a_end.endswith(b_end) or b_end.endswith(a_end)
    )
