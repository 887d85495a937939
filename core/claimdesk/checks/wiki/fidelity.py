"""Whether a page says what the raw source that it cites says. Often that cannot be checked."""

import marshal
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from claimdesk.checks.scan import Scan
from claimdesk.checks.wiki.marked import one_line
from claimdesk.checks.wiki.misreports import Misreport, Original, is_checkable
from claimdesk.errors import Unreadable
from claimdesk.model import (
    PROSE,
    Action,
    Channel,
    Claim,
    Item,
    Kind,
    Origin,
    Passage,
    Relation,
    Rule,
    Source,
    Suggestion,
)
from claimdesk.model.ids import digest
from claimdesk.model.terms import STOP_WORDS
from claimdesk.sources import reread
from claimdesk.sources.markdown.masking import mask
from claimdesk.sources.wiki.library import Cites, Library

CHECKED = "checked"
SEVERAL = "the page does not say which source the sentence came from"
UNREADABLE = "the source is not text that can be read"
ABSENT = "the source is not in the repository, or git ignores it"
TRANSLATED = "the source is in another language"
EMPTY = "the source is all but empty"

_SPACE = "fidelity"
_FEWEST_LETTERS = 12
_HAN = re.compile("[\u4e00-\u9fff]")
# Those that other languages have too.
_ENGLISH = STOP_WORDS - set("a i in on is am me be do he as an was".split())


class Audit(NamedTuple):
    """Of one page."""

    counts: dict[tuple[str, str], int]
    """Its sentences with a number, a direction or a quotation, by source and by outcome."""
    faults: list[tuple[Any, ...]]
    """Each sentence's index, its source, the misreport, and the place of the source's sentence."""


def audits(scan: Scan, library: Library) -> dict[str, Audit]:
    sources = library.sources
    keys = {
        path: digest(
            path,
            sources[path].version,
            repr(cites.rows),
            *(f"{n}:{_state(n, scan, library)}" for n in cites.page),
        )
        for path, cites in library.cites.items()
        if sources[path].outline and not sources[path].generated
    }
    known = scan.cache.get(_SPACE, keys.values())
    missing = [path for path, key in keys.items() if key not in known]
    fresh = {
        keys[path]: marshal.dumps(tuple(a)) for path, a in _audit(missing, scan, library).items()
    }
    if fresh:
        scan.cache.put(_SPACE, fresh)
        scan.cache.keep(_SPACE, keys.values())
    known |= fresh
    return {path: Audit(*marshal.loads(known[key])) for path, key in keys.items()}


def items(scan: Scan, library: Library) -> Iterator[Item]:
    sources = scan.reading.sources
    for path, audit in audits(scan, library).items():
        for row, name, misreport, place in audit.faults:
            raw = sources[name]
            passage = Claim(*place)._replace(
                channel=Channel.RAW, origin=Origin.WEB, scope=raw.scope, **raw.rating._asdict()
            )
            if sources[path].claims[row].copy_of is None:
                yield _item(sources[path].claims[row], passage, Misreport(*misreport))


def _state(name: str, scan: Scan, library: Library) -> str:
    """The hash of a source that can be read, or else why it cannot."""
    source = library.sources.get(name)
    if source and source.channel is Channel.RAW and not source.private:
        return source.version
    return UNREADABLE if name in scan.tree.files and not source else ABSENT


def _audit(paths: list[str], scan: Scan, library: Library) -> dict[str, Audit]:
    found = {path: Audit(Counter(), []) for path in paths}
    waiting: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for path in paths:
        for row, names in _attributed(library.sources[path], library.cites[path]):
            for name in names:
                if (state := _state(name, scan, library)) in (UNREADABLE, ABSENT) or len(names) > 1:
                    found[path].counts[
                        name, state if state in (UNREADABLE, ABSENT) else SEVERAL
                    ] += 1
                else:
                    waiting[name].append((path, row))
    # One source at a time, so that only one is held in memory.
    for done, (name, places) in enumerate(waiting.items()):
        scan.progress("Comparing pages with their sources", done / len(waiting))
        _compare(library.sources[name], places, found, scan, library)
    return {path: Audit(dict(audit.counts), audit.faults) for path, audit in found.items()}


def _attributed(page: Source, cites: Cites) -> Iterator[tuple[int, dict[str, None]]]:
    for row, claim in enumerate(page.claims):
        if claim.form in PROSE and is_checkable(claim.text):
            yield row, cites.rows.get(row, cites.page)


def _compare(
    raw: Source,
    places: list[tuple[str, int]],
    found: dict[str, Audit],
    scan: Scan,
    library: Library,
) -> None:
    try:
        text = scan.tree.decoded(raw.path)
    except Unreadable:
        return
    head = mask(text.content[:100_000]).body if raw.front_matter else text.content[:100_000]
    start = len(head) - len(head.lstrip())
    original, language = Original(text.content, start), _language(head[start : start + 20_000])
    is_empty = len(re.findall(r"\w", head[start : start + 2000])) < _FEWEST_LETTERS
    languages: dict[str, str] = {}
    passages: tuple[Claim, ...] | None = None
    for path, row in places:
        claims = library.sources[path].claims
        if path not in languages:
            languages[path] = _language(" ".join(c.text for c in claims[:60] if c.form in PROSE))
        is_foreign = language and languages[path] and language != languages[path]
        outcome = EMPTY if is_empty else TRANSLATED if is_foreign else CHECKED
        found[path].counts[raw.path, outcome] += 1
        if outcome != CHECKED or not (misreport := original.against(claims[row].text)):
            continue
        if misreport.what == "quotation" and _is_elsewhere(
            claims, row, library.cites[path], library
        ):
            continue
        try:
            passages = reread(raw, text) if passages is None else passages
        except Unreadable:
            passages = ()
        if passage := next((c for c in passages if c.end > misreport.at), None):
            found[path].faults.append((row, raw.path, tuple(misreport), tuple(passage[:7])))


def _is_elsewhere(claims: tuple[Claim, ...], row: int, cites: Cites, library: Library) -> bool:
    """A sentence that links to another page, and names no source, may be quoting that page's."""
    outline = library.sources[claims[row].path].outline
    links = outline.links if outline and row not in cites.rows else ()
    return any(claims[at].block == claims[row].block for _, at, _ in links)


def _language(text: str) -> str:
    """Only as far as is needed to tell a translation; nothing if the text is too short to say."""
    said = text.lower().split()
    if len(_HAN.findall(text)) * 8 > len(text):
        return "Chinese"
    if len(said) < 60:
        return "English" if not _ENGLISH.isdisjoint(said) else ""
    return "English" if sum(word in _ENGLISH for word in said) * 20 > len(said) else "another"


def _item(claim: Claim, passage: Claim, misreport: Misreport) -> Item:
    what, _, said, written, is_sure = misreport
    if what == "quotation":
        reason = (
            f"The quotation “{one_line(said)}” is not in {passage.path}. "
            "Its nearest passage is shown."
        )
    elif not is_sure:
        reason = (
            f"The page says “{said}”, which is nowhere in its source. "
            f"The likeliest passage, {passage.place}, says “{written}”."
        )
    else:
        reason = f"The page says “{said}” where its source, {passage.place}, says “{written}”."
    places = list(
        re.finditer(rf"(?<![A-Za-z0-9.,/-]){re.escape(said)}(?![A-Za-z0-9]|[.,]\d)", claim.text)
    )
    # Another verb may not fit the sentence, so only a number gets a ready wording.
    ready = {}
    if what == "number" and is_sure and len(places) == 1:
        ready[claim.id] = claim.text[: places[0].start()] + written + claim.text[places[0].end() :]
    return Item(
        kind=Kind.CONFLICT,
        relation=Relation.CONTRADICTION,
        summary=f"A {what} differs from its source: {one_line(claim.text, 100)}",
        reason=reason,
        claims=(claim, passage),
        passages=(
            Passage(title="The source", text=passage.text, path=passage.path, line=passage.line),
        ),
        suggestion=Suggestion(
            action=Action.CORRECT,
            claim=claim.id,
            rule=Rule.RAW_WINS,
            why="A page must agree with the source that it cites. Raw sources are never edited.",
            texts=ready,
        ),
        actions=(Action.CORRECT, Action.INVALIDATE, Action.DISMISS, Action.SNOOZE),
        weight=0.7 if what == "quotation" else 0.9,
    )
