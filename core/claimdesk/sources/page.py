"""One file's text, parsed. This part depends on nothing else, so the index keeps it."""

import marshal
import re
from bisect import bisect_left
from typing import Any, NamedTuple

from claimdesk.errors import Unreadable
from claimdesk.model import Channel, Claim, Form, Origin, Scope, Tier, secrets
from claimdesk.model.ids import claim_id, normalise
from claimdesk.model.outline import Home, Mark, Outline, Vocabulary
from claimdesk.repo.text import Text
from claimdesk.sources import front_matter, generated
from claimdesk.sources.markdown.masking import mask
from claimdesk.sources.markdown.openclaw import without_superseded
from claimdesk.sources.markdown.spans import Span, find_spans
from claimdesk.sources.markdown.tokens import MAX_NESTING, TooDeep

_CODE = re.compile(r"`[^`]*`")
_LFS_POINTER = "version https://git-lfs.github.com/spec/"
_IMPORT = re.compile(r"(?<![^\s(*])@((?:[\w.~/-]|\\ )*[\w/])")
_FORMS = {form.value: form for form in Form}


class Provenance(NamedTuple):
    """What all claims of a file share. Its fields are a claim's, from `channel` to `private`."""

    channel: Channel
    origin: Origin
    scope: Scope
    tier: Tier = Tier.UNRATED
    declared_tier: Tier | None = None
    incentive: str | None = None
    private: bool = False


class Page(NamedTuple):
    rows: list[tuple[Any, ...]]
    """Each claim's own fields, from `id` to `generated`, as plain values."""
    front_matter: dict[str, Any]
    imports: list[str]
    generated: str | None
    notes: list[str]
    outline: tuple[Any, ...] | None = None
    """Of a wiki page, as plain values."""

    def outlined(self, vocabulary: Vocabulary) -> Outline | None:
        if self.outline is None:
            return None
        marks, homes, *rest = self.outline
        return Outline._make(
            ([*map(Mark._make, marks)], [*map(Home._make, homes)], *rest, vocabulary)
        )

    def claims(self, provenance: Provenance) -> tuple[Claim, ...]:
        rest = (*provenance, *Claim("", "", "")[Claim._fields.index("private") + 1 :])
        skipped = Form.CODE.value if provenance.channel in (Channel.WIKI, Channel.RAW) else None
        return tuple(
            [
                tuple.__new__(Claim, (*row[:7], _FORMS[row[7]], *row[8:], *rest))
                for row in self.rows
                if row[7] != skipped
            ]
        )

    def to_bytes(self) -> bytes:
        return marshal.dumps(tuple(self))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Page":
        return cls(*marshal.loads(data))


def parse_page(text: Text, *, with_claims: bool = True, wiki: Vocabulary | None = None) -> Page:
    """`wiki` holds the config's words, for a wiki page."""
    if text.content.startswith(_LFS_POINTER):
        raise Unreadable(text.path, "it is a Git LFS pointer; fetch it with `git lfs pull`")
    body, block, comments, notes = mask(text.content)
    values, problem = front_matter.parse(block)
    try:
        spans = _without_secrets(find_spans(body), body) if with_claims else []
    except TooDeep:
        cause = f"its lists or quotes are nested more than {MAX_NESTING // 2 - 1} deep"
        raise Unreadable(text.path, cause) from None
    spans, outline = without_superseded(spans, comments, text.content), None
    if wiki is not None:
        from claimdesk.sources.wiki.outline import outlined

        spans, found = outlined(text.path, body, comments, values, spans, wiki)
        spans = _without_secrets(spans, body) if found.marks else spans
        outline = ([*map(tuple, found.marks)], [*map(tuple, found.homes)], *found[2:-1])
    owner = generated.file_owner(body, comments)
    owners = [owner] * len(spans)
    starts = [span.start for span in spans]
    for start, end, name in generated.owned_blocks(comments, len(body)):
        first, last = bisect_left(starts, start), bisect_left(starts, end)
        owners[first:last] = [name] * (last - first)
    seen: dict[str, int] = {}
    rows = []
    for span, owned_by in zip(spans, owners, strict=True):
        plain = normalise(span.text)
        seen[plain] = occurrence = seen.get(plain, -1) + 1
        name = claim_id(text.path, plain, occurrence)
        rows.append((name, span.text, text.path, *span[1:5], str(span.form), *span[6:], owned_by))
    notes += [problem] if problem else []
    if not text.encoding.startswith("utf"):
        notes.append(f"it is not UTF-8; read as {text.encoding}")
    return Page(rows, values, _imports(spans), owner, notes, outline)


def _without_secrets(spans: list[Span], body: str) -> list[Span]:
    # The second form joins wrapped lines, as a claim does.
    if not secrets.masks_in(f"{body}\n{' '.join(body.split())}"):
        return spans
    return [
        span._replace(
            text=secrets.mask(span.text),
            headings=tuple(map(secrets.mask, span.headings)),
            lead=tuple(map(secrets.mask, span.lead)),
        )
        for span in spans
    ]


def _imports(spans: list[Span]) -> list[str]:
    prose = (s.text for s in spans if "@" in s.text and s.form in (Form.SENTENCE, Form.BULLET))
    found = (name for text in prose for name in _IMPORT.findall(_CODE.sub(" ", text)))
    return list(dict.fromkeys(name.replace("\\ ", " ") for name in found))
