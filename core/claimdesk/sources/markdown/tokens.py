"""A page's block tokens. Plain headings, paragraphs and flat lists spare the parser its cost."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MAX_NESTING = 100
# Text that starts so can open no other kind of block.
_TEXT = r"""(?:[^\W\d_]|\*\*[^\s*]|\[\[|`[^`]|["“(（]|\d+[^\d.)\r\n])"""
_PLAIN = re.compile(rf"(?:(#{{1,6}}) |([-*+] )|(\d{{1,9}}[.)] ))?(?={_TEXT})")
_ENDLESS = re.compile(r"(?:[ \t>]*+(?:[-*+]|\d{1,9}[.)])[ \t]){1000}")


class Token(NamedTuple):
    type: str
    line: int
    """Counted from 0."""
    content: str = ""
    """Of a heading, a paragraph or a block of code."""
    tag: str = ""
    markup: str = ""
    info: str = ""


class TooDeep(Exception):
    """Past its limit the parser would drop text in silence."""


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # With HTML off, Markdown inside <rules> or <details> is read, as an agent reads it.
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": MAX_NESTING})
    return parser.enable("table").disable(["inline", "text_join"])


def parsed(lines: list[str], first: int, end: int) -> list[Token]:
    """By the full parser. `lines` keep their ends."""
    if any(len(line) > 2000 and _ENDLESS.match(line) for line in lines[first:end]):
        raise TooDeep  # the parser would read the whole line again at each level
    tokens, found = _parser().parse("".join(lines[first:end])), []
    for at, token in enumerate(tokens):
        if token.level >= MAX_NESTING - 1:
            raise TooDeep
        content = (tokens[at + 1] if token.nesting == 1 else token).content
        line = first + (token.map[0] if token.map else 0)
        found.append(Token(token.type, line, content, token.tag, token.markup, token.info))
    return found


def tokens_of(lines: list[str]) -> list[Token]:
    found: list[Token] = []
    done = 0
    for first, end in _stretches(lines):
        if plain := _plain(lines, first, end):
            found += parsed(lines, done, first) + plain if done < first else plain
            done = end
        elif done == first and not "".join(lines[first:end]).strip(" \t\r\n"):
            done = end
    return found + parsed(lines, done, len(lines)) if done < len(lines) else found


def _stretches(lines: list[str]) -> Iterator[tuple[int, int]]:
    """After a blank line, text in the first column closes every block but a fence."""
    first, is_after_blank = 0, False
    for number, line in enumerate(lines):
        if is_after_blank and line[0] not in " \t\r\n":
            yield first, number
            first = number
        if "```" in line or "~~~" in line:
            return
        is_after_blank = not line.strip(" \t\r\n")
    yield first, len(lines)


def _plain(lines: list[str], first: int, end: int) -> list[Token] | None:
    found: list[Token] = []
    text: list[str] = []
    start, is_item = first, False
    for number in range(first, end + 1):
        line = lines[number].rstrip(" \t\r\n") if number < end else ""
        kind = _PLAIN.match(line) if line else None
        if line and (kind is None or line[-1] == "#" or "\0" in line):
            return None
        if kind and kind[3] and text and not is_item:
            return None  # only some numbers may interrupt a paragraph
        if text and (kind is None or kind.end()):
            found.append(Token("paragraph_open", start, "\n".join(text).strip()))
            found += [Token("list_item_close", start)] if is_item else []
            text = []
        if kind and kind[1]:
            content = line[kind.end() :].strip()
            found.append(Token("heading_open", number, content, f"h{len(kind[1])}", kind[1]))
        elif kind:
            if not text:
                start, is_item = number, kind.end() > 0
                found += [Token("list_item_open", number)] if is_item else []
            text.append(line[kind.end() :])
    return found
