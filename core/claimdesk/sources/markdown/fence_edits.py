"""What else must change in a fence when one of its lines is taken out."""

import re

from claimdesk.model import Claim, Edit, Form

_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_LAST_ENTRY = re.compile(r"[\s│┃|>]*?([└┗]|`(?=--))")
_FENCE = re.compile(r"[ \t>]*(?:```|~~~)")
_COMMENT = re.compile(r"[ \t>]*# ")
_CLOSED = {"├": "└", "┣": "┗", "|": "`"}
_REACH = 20_000


def widened(content: str, claim: Claim, first: int, end: int) -> tuple[int, int]:
    """An offset in the first and in the last line that go with a command.

    Its own comment goes, and the gap or the fence that would be left with nothing to set apart.
    """
    above = _lines_above(content, first) if claim.form is Form.COMMAND else []
    below, last = _LINE.match(content, end), claim.end
    if not above or not below:
        return first, last
    is_alone = not below[1].strip() or _FENCE.match(below[1])
    # Not the end of a longer comment, nor one that follows another command.
    is_apart = len(above) > 1 and (not above[1][1].strip() or _FENCE.match(above[1][1]))
    if is_alone and is_apart and _COMMENT.match(above[0][1]):
        first = above.pop(0).start()
    opens, closes = _FENCE.match(above[0][1]), _FENCE.match(below[1])
    if closes and (opens or not above[0][1].strip()):
        first = above[0].start()
    if opens and (closes or not below[1].strip()):
        last = below.start()
    return first, last


def closings(content: str, removal: Edit) -> list[Edit]:
    """When a drawn folder loses its last entry, the one before it becomes the last."""
    last = _LAST_ENTRY.match(removal.before.lstrip("\r\n"))
    if not last:
        return []
    column, edits = last.start(1), []
    for line in _lines_above(content, removal.start):
        mark, following = line[1][column : column + 1], line[1][column + 1 : column + 2]
        is_entry = mark in _CLOSED and following in ("─", "━", "-")
        if not is_entry and mark not in ("│", "┃", "|"):
            break
        new = _CLOSED[mark] if is_entry else " "
        edits.append(Edit(path=removal.path, start=line.start() + column, before=mark, after=new))
        if is_entry:
            return edits
    return []


def _lines_above(content: str, at: int) -> list[re.Match[str]]:
    """The nearest first."""
    return [line for line in _LINE.finditer(content, max(0, at - _REACH), at) if line[0]][::-1]
