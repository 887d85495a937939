"""Tensions that a wiki marks. They are read, and raised only if the other page omits them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from claimdesk.checks.scan import Scan
from claimdesk.checks.wiki.marked import Marked, marked, one_line
from claimdesk.model import (
    PROSE,
    Action,
    Claim,
    Form,
    Item,
    Kind,
    Passage,
    Relation,
    Rule,
    Source,
    State,
    Suggestion,
)
from claimdesk.sources.wiki.library import Library
from claimdesk.sources.wiki.words import words_for

ONE_WAY = "tensions that are not linked back"
_MOST_PASSAGES = 8


def items(scan: Scan, library: Library, sides: Mapping[str, list[Claim]]) -> Iterator[Item]:
    """`sides` holds, by a mark's claim, the claims that are known to be what it is about."""
    tensions = [found for found in marked(scan) if not found.mark.is_question]
    others = {
        found.claim.id: other_pages(found.page, found.mark.row, library) for found in tensions
    }
    towards: dict[tuple[str, str], list[Marked]] = defaultdict(list)
    for found in tensions:
        for path in others[found.claim.id]:
            towards[found.page.path, path].append(found)
    one_way, paired = [], set()
    for found in tensions:
        linked = others[found.claim.id]
        back = [other for path in linked for other in towards.get((path, found.page.path), ())]
        if found.mark.resolved or found.claim.id in paired:
            continue
        twins = [o for o in back if _is_twin(found, o, others) and o.claim.id not in paired]
        twins = sorted(twins, key=lambda other: _name(other) != _name(found))[:1]
        paired |= {found.claim.id, *(twin.claim.id for twin in twins)}
        about = {c.id: c for mark in (found, *twins) for c in sides.get(mark.claim.id, ())}
        claims = [*(twin.claim for twin in twins), *about.values()]
        yield _item(found, claims or _beside(found, linked, scan))
        # A ledger tells its readers of the dispute already.
        is_told = any(_keeps_tensions(library.sources[p]) for p in (found.page.path, *linked[:1]))
        if linked and not (found.mark.loose or is_told or back):
            one_way.append((found, linked[0]))
    for private in (False, True):
        if owed := [pair for pair in one_way if pair[0].page.private == private]:
            yield _one_way(owed)


def other_pages(page: Source, row: int, library: Library) -> list[str]:
    """The pages that a tension links to and that could link back, in its order."""
    links = page.outline.links if page.outline else ()
    found = (
        library.links.resolve(target, page.path, how) for target, at, how in links if at == row
    )
    pages = [
        library.sources[path] for path in dict.fromkeys(found) if path and path in library.sources
    ]
    editable = [p for p in pages if p.outline and not p.generated and p.private == page.private]
    return [p.path for p in sorted(editable, key=_is_a_name) if p.path != page.path]


def _keeps_tensions(page: Source) -> bool:
    return bool(page.outline and page.outline.is_ledger)


def _is_a_name(page: Source) -> bool:
    """A tension cites people and sources on its way to the page that it is about."""
    words = words_for(page.outline.vocabulary if page.outline else ())
    kinds = (str(page.front_matter.get("type", "")), *page.path.split("/")[-2:-1])
    return any(words.has(role, kind) for kind in kinds for role in ("people", "summaries"))


def _name(found: Marked) -> str:
    return one_line(found.mark.title, 80).rpartition(": ")[2].strip(" .:").casefold()


def _is_twin(found: Marked, other: Marked, others: dict[str, list[str]]) -> bool:
    """Two marks are one tension if they share a name, or link to nothing but each other."""
    only_each_other = len(others[found.claim.id]) == len(others[other.claim.id]) == 1
    return not other.mark.resolved and (only_each_other or _name(found) == _name(other))


def _beside(found: Marked, linked: list[str], scan: Scan) -> list[Claim]:
    """The other side is named only by page, so its title stands for it: no sentence is accused."""
    above = reversed(found.page.claims[: found.mark.row])
    near = [
        *(scan.reading.sources[linked[0]].claims[:1] if linked else ()),
        *(c for c in above if c.form is Form.HEADING),
    ]
    return [claim for claim in near if claim.form is Form.HEADING or claim.form in PROSE][:1]


def _item(found: Marked, others: list[Claim]) -> Item:
    return Item(
        kind=Kind.CONFLICT,
        state=State.STAGED,
        relation=Relation.COMPETING,
        summary=found.summary,
        reason=f"{found.page.path} marks this tension as open.",
        claims=(found.claim, *others),
        actions=(Action.ANSWER,),
        weight=0.3 if found.mark.loose else 0.5,
    )


def _one_way(owed: list[tuple[Marked, str]]) -> Item:
    count = "1 tension is" if len(owed) == 1 else f"{len(owed)} tensions are"
    return Item(
        kind=Kind.DRIFT,
        summary=f"{count} not linked back",
        reason="Each links to a page that marks no tension in return, so a reader of that page "
        "never learns that it is disputed.",
        claims=tuple(found.claim for found, _ in owed),
        subject=ONE_WAY,
        truth="the other page does not link back",
        group=ONE_WAY,
        passages=tuple(
            Passage(title="Not linked back from", text=path, path=path)
            for _, path in owed[:_MOST_PASSAGES]
        ),
        suggestion=Suggestion(
            action=Action.LINK_BACK,
            claim=None,
            rule=Rule.TIER_ORDER,
            why="A tension stands on both pages. One commit adds a pointer to each other page.",
        ),
        actions=(Action.LINK_BACK, Action.DISMISS, Action.SNOOZE),
        weight=0.1,
    )
