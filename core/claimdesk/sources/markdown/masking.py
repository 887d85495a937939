"""Blanks out what holds no claims. Every offset and line end stays where it was."""

import re
from typing import NamedTuple

from claimdesk.repo.text import split_lines

_FENCE = re.compile(r"[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?(`{3,}(?!.*`)|~{3,})(.*)")
_WRAPPER = re.compile(r"\s*((?:`{3,}|~{3,})[ \t]*(?:markdown|md|mdc)[ \t]*)[\r\n]", re.IGNORECASE)
_FRONT_MATTER_START = re.compile(
    r"\s*---[ \t]*(?:\r\n|\r|\n)(?=\s*(?:#.*\s+){0,5}[\w\"' -]+[:：]|---)"
)
_FRONT_MATTER_END = re.compile(r"(?<=[\r\n])(?:---|\.\.\.)[ \t]*(?=[\r\n]|\Z)")
# With no closing line, it ends where its keys do.
_KEYS = re.compile(
    r"(?:[a-z_][\w-]*+[:：](?:[ \t]*+\r?\n(?:- .*+\n)++|.*+\n)(?:[ \t]++\S.*+\n)*+)++"
)
_PAGE_BELOW = re.compile(r"\s*+#{1,6} .*+\n(?:#.*+|\s)*+\S")
_KEY_BELOW = re.compile(r"\n[a-z_][\w-]*+:")
_MERGE_MARKER = re.compile(r"^(?:(?:<{7}|\|{7}|>{7}) .*|={7}\r?)$", re.MULTILINE)
_STUCK_MARKER = re.compile(r"^([ \t>]*+(?:#{1,6}|[-*+]|\d{1,9}[.)]))\xa0", re.MULTILINE)
_EMPTY_OF_CLAIMS = re.compile(
    r"[ \t]*(?:§|\[//\]: #.*|(?:</?[A-Za-z][\w:.-]*(?:\s[^<>]*)?/?>[ \t]*)+)\s*"
)
_OPENING = re.compile(r"`[^`]*`|<!--|(?<!\S)%%")
_MAY_HIDE = re.compile(r"[<%§~`/]")
_CLOSING = {"<!--": "-->", "%%": "%%"}
_VISIBLE = re.compile(r"[^\r\n]")


class Comment(NamedTuple):
    start: int
    end: int
    text: str


class Masked(NamedTuple):
    body: str
    front_matter: str
    comments: list[Comment]
    notes: list[str]


def mask(text: str) -> Masked:
    notes: list[str] = []
    text = _repaired(text, notes)
    text, front_matter = _without_front_matter(text, notes)
    text = _unwrapped(text)
    if not front_matter:
        text, front_matter = _without_front_matter(text, notes)
    comments, other = _find_hidden(text)
    hidden = sorted([(c.start, c.end) for c in comments] + other)
    return Masked(_blanked(text, hidden), front_matter, comments, notes)


def _repaired(text: str, notes: list[str]) -> str:
    """Without what a keyboard or a merge left behind."""
    if "\xa0" in text:
        text = _STUCK_MARKER.sub(r"\1 ", text)
    marker = text.find("\n>>>>>>> ")
    if marker > 0 and "<<<<<<< " in text and text.count("```", 0, marker) % 2 == 0:
        text = _blanked(text, [found.span() for found in _MERGE_MARKER.finditer(text)])
        notes.append("it holds the markers of a merge conflict; both sides are read")
    return text.replace("\0", " ")


def _blanked(text: str, spans: list[tuple[int, int]]) -> str:
    parts, at = [], 0
    for start, end in spans:
        parts += [text[at:start], _VISIBLE.sub(" ", text[start:end])]
        at = end
    return "".join(parts) + text[at:]


def _without_front_matter(text: str, notes: list[str]) -> tuple[str, str]:
    if not (start := _FRONT_MATTER_START.match(text)):
        return text, ""
    end, keys = _FRONT_MATTER_END.search(text, start.end()), _KEYS.match(text, start.end())
    if end and not (keys and _is_page(text[keys.end() - 1 : end.start()])):
        return _blanked(text, [(0, end.end())]), text[start.end() : end.start()]
    if not keys:
        return text, ""
    notes.append("its front matter has no closing ---; read up to its last key")
    return _blanked(text, [(0, keys.end())]), keys[0]


def _is_page(rest: str) -> bool:
    """A heading with text under it and no more keys: the dashes below are only a rule."""
    return bool(_PAGE_BELOW.match(rest)) and not _KEY_BELOW.search(rest)


def _unwrapped(text: str) -> str:
    """Models often save their answer with the `markdown` fence that it came in."""
    opening = _WRAPPER.match(text)
    if not opening:
        return text
    fences, at = [], 0
    for line in split_lines(text):
        if at >= opening.end() and (fence := _FENCE.match(line)):
            fences.append((at, at + len(line), fence[2].strip()))
        at += len(line)
    if len(fences) % 2 == 0:
        return _blanked(text, [opening.span(1)])
    start, end, language = fences[-1]
    if language or len(text[end:].strip()) > start - opening.end():
        return text  # only an example at the top of the page
    return _blanked(text, [opening.span(1), (start, end)])


def _find_hidden(text: str) -> tuple[list[Comment], list[tuple[int, int]]]:
    comments: list[Comment] = []
    other: list[tuple[int, int]] = []
    if not any(sign in text for sign in ("<", "%%", "§", "[//]")):
        return comments, other
    last_closing = {opening: text.rfind(closing) for opening, closing in _CLOSING.items()}
    fence, end, resume = "", 0, 0
    for line in split_lines(text):
        start, end = end, end + len(line)
        if not _MAY_HIDE.search(line):
            continue
        if start >= resume:
            found = _FENCE.match(line)
            if fence:
                fence = (
                    "" if found and found[1].startswith(fence) and not found[2].strip() else fence
                )
                continue
            if found:
                fence = found[1]
                continue
            if _EMPTY_OF_CLAIMS.fullmatch(line):
                other.append((start, end))
                continue
        at = max(start, resume)
        while opening := _OPENING.search(text, at, end):
            at = opening.end()
            if last_closing.get(opening[0], -1) >= at:
                closing = _CLOSING[opening[0]]
                stop = text.index(closing, at)
                comments.append(
                    Comment(opening.start(), stop + len(closing), text[at:stop].strip())
                )
                at = resume = stop + len(closing)
    return comments, other
