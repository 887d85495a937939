"""A wiki page's spans, with each marked question or tension as one, and its outline."""

import posixpath
import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from itertools import accumulate, groupby
from typing import Any

from claimdesk.model import PROSE, Form
from claimdesk.model.outline import Citation, Link, Mark, Outline, Vocabulary
from claimdesk.repo.text import split_lines
from claimdesk.sources.front_matter import strings
from claimdesk.sources.markdown.masking import Comment
from claimdesk.sources.markdown.sentences import MAX_CHARACTERS, unwrapped
from claimdesk.sources.markdown.spans import Span
from claimdesk.sources.wiki import citations, states
from claimdesk.sources.wiki.marks import KEEPS, Marks, bare
from claimdesk.sources.wiki.words import Words, words_for

STAGED = "claimdesk:tension"
"""The comment that ends a staged tension's question, followed by the item's id."""
_STAGED = re.compile(rf"{STAGED} ([0-9a-f]{{16}})")
_MAY_MARK = re.compile(
    r"\[!|#oq/|[⚠❓⚡]|\*\*[^*\r\n]{0,30}(?:uestion|ension|ontradiction|onflict|问题|問題|矛盾)",
    re.I,
)
_CODE_FILE = re.compile(r"[\w-]\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|cpp|sh|ya?ml|json|toml)\b")
_FORMULA = re.compile(r"^[ \t]{0,8}\$\$[^$`]{1,2000}\$\$(?=[ \t]*\r?$)", re.M)
_WORD = re.compile(r"[^\W_]")
_CITING_WORDS = re.compile(r"(?i)\b(?:sources?|see|via|per|from)\b|来源")


def outlined(
    path: str,
    body: str,
    comments: list[Comment],
    values: Mapping[str, Any],
    spans: list[Span],
    vocabulary: Vocabulary,
) -> tuple[list[Span], Outline]:
    words = words_for(vocabulary)
    spans = [span for span in spans if span.form is not Form.CODE]
    for formula in _FORMULA.finditer(body) if "$$" in body else ():
        first, last = (bisect_left(spans, at, key=lambda s: s.start) for at in formula.span())
        del spans[first:last]
    *folders, name = posixpath.splitext(path)[0].split("/")
    kinds = [str(values.get("type", "")), *folders[-1:]]
    is_ledger = any(words.has("tensions", k) for k in (kinds[0], name))
    is_register = words.has("questions", name)
    headings = [span for span in spans if span.form is Form.HEADING]
    roles = {words.heading(span.text).role for span in headings}
    outline = Outline(
        is_ledger=is_ledger,
        is_summary=any(words.has("summaries", kind) for kind in kinds),
    )
    if roles & {"sources", "related"}:
        spans = _with_lists(spans, words)
    page = _own_page(kinds, name, values, headings, body, words) if not is_ledger else None
    if page:
        title = headings[0]
        rest = [
            s._replace(form=Form.ASIDE) if s.form in PROSE else s for s in spans if s is not title
        ]
        spans = [title._replace(form=_form(page), end_line=page.end_line), *rest]
        outline = outline._replace(marks=[page._replace(row=0)])
    elif is_ledger or is_register or roles & set(KEEPS) or _MAY_MARK.search(body):
        spans, outline = _with_marks(body, comments, spans, outline, words, is_register)
    links, cited = _links(body, values, spans, words)
    spans = [s._replace(form=Form.ASIDE) if _is_note(s, words) else s for s in spans]
    return spans, outline._replace(links=links, citations=cited)


def _with_lists(spans: list[Span], words: Words) -> list[Span]:
    def form_of(span: Span) -> Form:
        role = words.heading(span.headings[-1]).role if span.headings else ""
        if span.form not in PROSE or role not in ("sources", "related"):
            return span.form
        if role == "related":
            return Form.LINK if span.form is not Form.SENTENCE else span.form
        return Form.LINK if _CODE_FILE.search(span.text) else Form.CITATION

    return [
        span if (form := form_of(span)) is span.form else span._replace(form=form) for span in spans
    ]


def _own_page(
    kinds: list[str],
    name: str,
    values: Mapping[str, Any],
    headings: list[Span],
    body: str,
    words: Words,
) -> Mark | None:
    """The mark of a page that is one question or one tension."""
    kind, folder = kinds[0], kinds[-1]
    if not headings or words.has("questions", name) or words.has("questions", headings[0].text):
        return None
    state = str(values.get("status") or values.get("state") or "")
    is_asked = kind.lower() == "question" and words.has("open", state)
    is_question = is_asked or words.has("question", kind) or words.has("questions", folder)
    if name.lower() == "readme" or not (
        is_question or words.has("tension", kind) or (not kind and words.has("tensions", folder))
    ):
        return None
    lines = split_lines(body.rstrip())
    resolved = words.has("resolved", state) or states.is_answered(lines, words)
    listed = ("#" + tag.lstrip("#") for tag in strings(values.get("tags")))
    tags = states.tags_in(" ".join([body, *listed]))
    return Mark(
        is_question, resolved, "page", headings[0].text, headings[0].line, len(lines), tags=tags
    )


def _form(mark: Mark) -> Form:
    return Form.RESOLVED if mark.resolved else Form.QUESTION if mark.is_question else Form.TENSION


def _with_marks(
    body: str,
    comments: list[Comment],
    spans: list[Span],
    outline: Outline,
    words: Words,
    is_register: bool,
) -> tuple[list[Span], Outline]:
    ended = split_lines(body)
    lines, offsets = [line.rstrip("\r\n") for line in ended], [0, *accumulate(map(len, ended))]
    found = Marks(lines, words, is_ledger=outline.is_ledger, is_register=is_register)
    staged = {
        bisect_right(offsets, comment.start): name[1]
        for comment in comments
        if (name := _STAGED.fullmatch(comment.text))
    }
    marks = [each for mark in found.marks for each in _with_question(mark, staged, lines, words)]
    starts = [span.line for span in spans]
    covered = {line for mark in marks for line in range(mark.line, mark.end_line + 1)}
    kept = {line for home in found.homes for line in range(home.line + 1, home.end_line + 1)}
    placed: list[tuple[Span, Mark | None]] = [
        (span._replace(form=Form.ASIDE) if is_aside else span, None)
        for span in spans
        if span.line not in covered
        for is_aside in [span.form in PROSE and (outline.is_ledger or span.line in kept)]
    ]
    for mark in marks:
        near = spans[max(0, bisect_right(starts, mark.line) - 1)] if spans else None
        first, last = lines[mark.line - 1], lines[mark.end_line - 1]
        text = unwrapped("\n".join(filter(None, map(bare, lines[mark.line - 1 : mark.end_line]))))
        start = offsets[mark.line - 1] + max(0, first.find(bare(first)))
        place = (mark.line, mark.end_line, start, offsets[mark.end_line - 1] + len(last.rstrip()))
        text = text if len(text) <= MAX_CHARACTERS else text[: MAX_CHARACTERS - 1] + "…"
        span = Span(
            text or first.strip(),
            *place,
            _form(mark),
            near.headings if near else (),
            (),
            mark.line,
            "",
        )
        placed.append((span, mark))
    placed.sort(key=lambda pair: pair[0].start)
    numbered = [mark._replace(row=row) for row, (_, mark) in enumerate(placed) if mark]
    return [span for span, _ in placed], outline._replace(marks=numbered, homes=found.homes)


def _with_question(
    mark: Mark, staged: dict[int, str], lines: list[str], words: Words
) -> list[Mark]:
    """A staged tension holds the question that it opened."""
    at = next((line for line in staged if mark.line <= line <= mark.end_line), None)
    if at is None:
        return [mark]
    # What it quotes cannot close it.
    is_answered = states.is_answered(lines[at - 1 : mark.end_line], words)
    said = is_answered or states.stated(
        [bare(lines[mark.line - 1]), *lines[at : mark.end_line]], words
    )
    by_place = mark.resolved and not states.stated(lines[mark.line - 1 : at], words)
    tension = mark._replace(is_question=False, staged=staged[at], resolved=bool(said) or by_place)
    if tension.resolved:
        return [tension]
    title = bare(lines[at - 1])
    return [
        tension,
        tension._replace(is_question=True, shape="paragraph", title=title, line=at, end_line=at),
    ]


def _links(
    body: str, values: Mapping[str, Any], spans: list[Span], words: Words
) -> tuple[list[Link], list[Citation]]:
    links: list[Link] = []
    cited = citations.in_front_matter(values, words)
    notes = citations.notes(body, values, words) if "]" in body else {}
    cited += (found for each in notes.values() for found in each)
    for row, span in enumerate(spans):
        text = body[span.start : span.end] if span.text.endswith("…") else span.text
        may_note = span.form in PROSE and (":" in text or "：" in text)
        if span.form is Form.CITATION or not (may_note or "[" in text or "raw/" in text):
            continue
        owner = row - 1 if _only_cites(span, spans[row - 1], words) else row
        found = citations.links_in(text)
        links += [(target, owner, how) for target, how, _ in found if how != citations.URL]
        noted = citations.files_noted(span.text, words) if may_note else ()
        cited += [(name, owner, citations.PATH, "", "") for name in noted]
        for name in citations.NOTE.findall(text) if notes and span.form in PROSE else ():
            cited += [(each[0], owner, *each[2:]) for each in notes.get(name, ())]
    entries = (pair for pair in enumerate(spans) if pair[1].form is Form.CITATION)
    for _, entry in groupby(
        entries, lambda pair: pair[1].line if pair[1].text[0] == "|" else pair[1].block
    ):
        rows = list(entry)
        text = " ".join(span.text for _, span in rows)
        cited += [(each[0], rows[0][0], *each[2:]) for each in citations.listed(text, words)]
    return links, list(dict.fromkeys(cited))


def _is_note(span: Span, words: Words) -> bool:
    """One that names code is left for the probes."""
    is_note = span.form in PROSE and citations.is_note(span.text, words)
    return is_note and not _CODE_FILE.search(span.text)


def _only_cites(span: Span, before: Span, words: Words) -> bool:
    """A citation after the full stop belongs to the sentence before it."""
    if span.block != before.block or span.start <= before.start or span.form is Form.ROW:
        return False
    if _is_note(span, words):
        return True
    if not span.text.lstrip("(（").lower().startswith(("[", "`", "source", "see", "via", "来源")):
        return False
    rest = _CITING_WORDS.sub("", citations.LINK.sub("", citations.NOTE.sub("", span.text)))
    return span.form in PROSE and not _WORD.search(rest)
