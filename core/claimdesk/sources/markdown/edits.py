"""The smallest edits that reword or remove a claim and leave sound Markdown."""

import difflib
import re

from claimdesk.errors import Refused
from claimdesk.model import Claim, Edit, Form
from claimdesk.repo.text import Text
from claimdesk.sources.markdown import fence_edits, openclaw

_COMMENT = re.compile(r"<!--.*?-->|%%.*?%%", re.DOTALL)
_WORD = re.compile(r"[\u2e80-\u9fff]|\w+|\s+|.")
_OPENING = re.compile(
    r"([ \t>]*)((?:(?:[-*+•]|\d{1,9}[.)])[ \t\xa0]+)*)(?:\[[ xX]\] +|#+[ \xa0]+)?"
)
_LINE_END = re.compile(r"\r\n|\r|\n|\Z")
_HERMES = ("\r\n§\r\n", "\n§\n")


def reword(text: Text, claim: Claim, wording: str) -> Edit:
    """Changes only the words that differ, so that wraps and comments inside the claim stay."""
    raw = text.content[claim.start : claim.end]
    old, new = claim.text.strip(), " ".join(wording.strip().splitlines())
    if claim.form is Form.ROW and new.count("|") < old.replace("\\|", "").count("|"):
        raise Refused(f"{claim.place} is a table row. Keep its cells and the bars between them.")
    # An earlier edit of the same decision may have redrawn the branches of a tree.
    is_drawn = claim.form is Form.TREE and len(raw) == len(old)
    offsets = list(range(len(raw) + 1)) if is_drawn else _offsets(raw, old)
    old_words, new_words = _WORD.findall(old), _WORD.findall(new)
    after, at = raw, len(old)
    matcher = difflib.SequenceMatcher(None, old_words, new_words, autojunk=False)
    for verdict, first, last, new_first, new_last in reversed(matcher.get_opcodes()):
        end, at = at, at - sum(map(len, old_words[first:last]))
        if verdict != "equal":
            start, stop = offsets[at], offsets[end]
            kept = "".join(_COMMENT.findall(raw[start:stop])) if raw != old else ""
            after = after[:start] + "".join(new_words[new_first:new_last]) + kept + after[stop:]
    return Edit(path=text.path, start=claim.start, before=raw, after=after, claim=claim.id)


def _offsets(raw: str, text: str) -> list[int]:
    """Where in `raw` each character of `text` starts. They differ in wraps and comments."""
    offsets, at = [], 0
    for index, character in enumerate(text):
        while not character.isspace() and at < len(raw):
            comment = _COMMENT.match(raw, at)
            if comment and not text.startswith(comment[0][:5], index):
                at = comment.end()
            elif raw[at] != character:
                at += 1
            else:
                break
        offsets.append(at)
        at += not character.isspace() or raw[at : at + 1] in (" ", "\t")
    return [*offsets, len(raw)]


def remove(text: Text, claim: Claim) -> Edit:
    content = text.content
    first, last = _line_start(content, claim.start), _line_end(content, claim.end)
    opening = _OPENING.fullmatch(content, first, claim.start)
    rest = content[claim.end : last.start()]
    if rest.strip() and not openclaw.is_metadata(rest):
        start, end = claim.start, last.start() - len(rest.lstrip())
    elif not opening:
        start, end = first + len(content[first : claim.start].rstrip()), claim.end
    elif opening[2] and (heir := _heir(content, last.end(), opening)) is not None:
        # The item goes on below, so its marker must stay to hold what follows.
        start, end = (claim.start, heir) if heir else (first + len(opening[0].rstrip()), claim.end)
    else:
        first, end = fence_edits.widened(content, claim, first, last.end())
        last = _line_end(content, end)
        start, end = _whole_lines(content, openclaw.entry_start(content, first), last)
    return Edit(path=text.path, start=start, before=content[start:end], after="", claim=claim.id)


def after_block(text: Text, claim: Claim, lines: list[str]) -> Edit:
    """Adds a block of its own below the paragraph, list or table that holds a claim."""
    gap = re.compile(r"(?:\r\n|\n|\r(?!\n))(?=(?:[ \t]*(?:\r\n|\n|\r(?!\n)))+[^\s]|#|\s*\Z)|\Z")
    found = gap.search(text.content, claim.end)
    at = found.start() if found else len(text.content)
    return Edit(path=text.path, start=at, before="", after=text.native("\n\n" + "\n".join(lines)))


def _line_start(content: str, at: int) -> int:
    start = content.rfind("\n", 0, at) + 1
    return max(start, content.rfind("\r", start, at) + 1)


def _line_end(content: str, at: int) -> re.Match[str]:
    end = _LINE_END.search(content, at)
    assert end is not None  # the pattern matches at the end of any text
    return end


def _heir(content: str, at: int, opening: re.Match[str]) -> int | None:
    """Where the item's next sentence starts; 0 if nested blocks follow; None if nothing does."""
    below = content[at : _line_end(content, at).start()]
    following = below if below.strip() else content[at : at + 400].lstrip("\r\n")
    inner = _OPENING.match(following)
    if not inner or len(inner[1]) <= len(opening[1]) or not following.strip():
        return None
    if following.startswith(">") and not opening[1].startswith(">"):
        return None
    if inner[2] or not below.strip() or below.lstrip().startswith(("```", "~~~", "<!--")):
        above = content[_line_start(content, max(0, opening.start() - 2)) : opening.start()]
        # A bare dash under a line of text would turn that line into a heading.
        is_text = above.strip() and above[0] not in " \t#-*+" and not above[0].isdigit()
        return None if is_text and opening.start() else 0
    return at + len(inner[1])


def _whole_lines(content: str, start: int, last: re.Match[str]) -> tuple[int, int]:
    end = last.end()
    for separator in _HERMES:
        # Hermes refuses a file with an empty entry or a stray separator.
        opens = start == 0 or content.endswith(separator, 0, start)
        if opens and content.startswith(separator, last.start()):
            return start, last.start() + len(separator)
        if opens and start and not content[end:].strip():
            return start - len(separator), last.start()
    above = content[max(0, start - 4) : start].replace("\r\n", "\n").replace("\r", "\n")
    gap = len(last[0]) or (2 if content.endswith("\r\n", 0, start) else 1)
    if not last[0]:  # the file had no final line end, and gains none
        return len(content[:start].rstrip("\r\n")), end
    if above.endswith("\n\n") or not start:
        if content.startswith(last[0], end):
            return start, end + gap
        if end == len(content) and start:
            return start - gap, end
    return start, end
