"""Links that go nowhere and are worth a person's time. A link to a page not yet written is not."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from claimdesk.checks.scan import Scan
from claimdesk.model import PROSE, Action, Claim, Form, Item, Kind, Rule, Source, Suggestion
from claimdesk.repo.history import History
from claimdesk.repo.tree import inside, parents
from claimdesk.sources.wiki.citations import (
    DOCUMENTS,
    MARKDOWN,
    PATH,
    URL,
    WIKILINK,
    links_in,
    plain,
)
from claimdesk.sources.wiki.library import Library
from claimdesk.sources.wiki.links import Links

_MARKS = (Form.TENSION, Form.QUESTION)
_IN_RAW = re.compile(r"(?:^|/)raw/")
# A lint report lists dead links on purpose, and an old log tells what was there then.
_RECORD = re.compile(
    r"(?i)(?:^|/)(?:lint(?:[-_ ]?reports?|[-_ ]\d|/)|logs?(?:[-_ ]?archives?|[-_ ]\d|/))"
)
_PLACEHOLDER = re.compile(r"[<>{}*$…]|\.\.\.|^[\d\s,.+-]*$")


class Dead(NamedTuple):
    claim: Claim
    target: str
    how: str


class Fault(NamedTuple):
    truth: str
    successor: str | None = None
    deleted: str = ""
    """The change that deleted its page."""
    is_misspelt: bool = False


def items(scan: Scan, library: Library) -> Iterator[Item]:
    judge = _Judge(scan, library.links)
    raised = {(c.id, i.subject) for i in scan.found if i.kind is Kind.DRIFT for c in i.claims}
    raised_claims = {claim for claim, _ in raised}
    groups: dict[tuple[str, Fault, bool, bool], dict[str, Dead]] = defaultdict(dict)
    for dead in _unresolved(scan, library.links):
        is_raised = dead.how != WIKILINK and dead.claim.id in raised_claims
        if (
            not is_raised
            and (dead.claim.id, dead.target) not in raised
            and (fault := judge.of(dead))
        ):
            name = _page_name(dead.target) if fault.successor or fault.deleted else dead.target
            goes = bool(fault.deleted) and not fault.successor and _only_points(dead)
            groups[name, fault, goes, dead.claim.private].setdefault(dead.claim.id, dead)
    for (target, fault, *_), found in groups.items():
        yield _item(target, fault, list(found.values()), library.links)


def _page_name(target: str) -> str:
    return target.partition("#")[0]


def _unresolved(scan: Scan, links: Links) -> Iterator[Dead]:
    for path, page in scan.reading.sources.items():
        if page.outline is None or page.generated or _RECORD.search(path):
            continue
        listed = [link[:3] for link in page.outline.citations if link[1] >= 0]
        for target, row, how in (*page.outline.links, *listed):
            if how == URL or (claim := page.claims[row]).form is Form.RESOLVED or claim.copy_of:
                continue
            found = links.resolve(target, path, how)
            is_pointed = claim.form is Form.TENSION and "#" in target and how == WIKILINK
            if found is None or (
                is_pointed and not _has_heading(scan.reading.sources.get(found), target)
            ):
                yield Dead(claim, target, how)


def _has_heading(page: Source | None, target: str) -> bool:
    def key(text: str) -> str:
        return re.sub(r"[\W_]+", "", text.casefold())

    wanted = target.rpartition("#")[2]
    if page is None or page.outline is None or wanted.startswith("^"):
        return True
    titles = [c.text for c in page.claims if c.form is Form.HEADING] + [
        m.title for m in page.outline.marks
    ]
    # A register's entries are linked by their numbers, though a row is no heading.
    titles += [c.text.split("|")[1] for c in page.claims if c.text.startswith("|")]
    return any(key(wanted) in (key(title), key(plain(title))) for title in titles)


class _Judge:
    def __init__(self, scan: Scan, links: Links) -> None:
        self._scan, self._links = scan, links

    def of(self, dead: Dead) -> Fault | None:
        page, name = dead.claim.path, _page_name(dead.target)
        if found := self._links.resolve(dead.target, page, dead.how):
            return Fault(f"{found} has no such heading")
        if _PLACEHOLDER.search(name) or self._is_elsewhere(name, page):
            return None
        if former := self._former.resolve(name, page, dead.how):
            fate = self._history.fate(former)
            if fate and fate.successor:
                return Fault(f"renamed to {fate.successor} {fate.change}", fate.successor)
            if fate and not self._scan.tree.ignored(former):
                return Fault(
                    f"{former} was deleted {fate.change}", self._links.meant(name), str(fate.change)
                )
        if dead.how != PATH and (meant := self._links.meant(name)) and meant != page:
            return Fault(f"no file has that name; the page is {meant}", meant, is_misspelt=True)
        if dead.claim.form is Form.TENSION and dead.how != PATH:
            return Fault("no such page, so the tension has no other side")
        is_cited = dead.claim.form is Form.CITATION or dead.how == PATH
        if is_cited and _IN_RAW.search(name) and self._keeps_raw:
            return Fault("the cited source is not in the repository")
        return None

    def _is_elsewhere(self, name: str, page: str) -> bool:
        """A folder, a symlink, a submodule's file, or one that git ignores."""
        tree = self._scan.tree
        places = [inside(folder, name.lstrip("/")) for folder in parents(page)]
        return any(
            tree.exists(place)
            or tree.ignored(place)
            or any(p in tree.submodules or p in tree.links for p in parents(place))
            for place in places
            if place is not None
        )

    @cached_property
    def _keeps_raw(self) -> bool:
        """Where most cited files are absent, the team keeps them elsewhere."""
        library = self._scan.scales.library if self._scan.scales else None
        cited = (
            {n for c in library.cites.values() for n in c.page if _IN_RAW.search(n)}
            if library
            else set()
        )
        absent = sum(name not in self._scan.tree.files for name in cited)
        return absent < len(cited) and (absent <= 3 or absent * 4 <= len(cited))

    @cached_property
    def _history(self) -> History:
        return History(self._scan.tree, self._scan.cache)

    @cached_property
    def _former(self) -> Links:
        return Links(self._history.removed, {})


def _relinked(dead: Dead, successor: str, links: Links) -> str:
    text = dead.claim.text
    for target, how, found in reversed(list(links_in(text, listed=True))):
        if _page_name(target) != _page_name(dead.target):
            continue
        link = links.written(successor, dead.claim.path, how, folders=min(1, target.count("/")))
        part = target[len(_page_name(target)) :]
        if how == WIKILINK and link.startswith("[["):
            name = link[2:-2]
            is_named = "|" in found[0] or " " not in target
            bar = "\\|" if dead.claim.form is Form.ROW else "|"
            link = found[0].replace(target, name + part + ("" if is_named else bar + target), 1)
        elif how == MARKDOWN:
            link = f"[{found['shown']}]({link.rpartition('](')[2][:-1]}{part})"
        text = text[: found.start()] + link + text[found.end() :]
    return text


def _unlinked(dead: Dead) -> str:
    """In a sentence, the link's words stay. A citation or an embed is nothing without its file."""
    text = dead.claim.text
    for target, how, found in reversed(list(links_in(text))):
        is_named = how in (WIKILINK, MARKDOWN) and _page_name(target) == _page_name(dead.target)
        if is_named and not text[: found.start()].endswith("!") and not _IN_RAW.search(target):
            text = text[: found.start()] + plain(found[0]) + text[found.end() :]
    return text


def _corrected(dead: Dead, fault: Fault, links: Links) -> str:
    if dead.claim.text.endswith("…") or dead.claim.generated:
        return dead.claim.text
    if fault.successor:
        return _relinked(dead, fault.successor, links)
    is_prose = dead.claim.form in (*PROSE, Form.LINK)
    return _unlinked(dead) if fault.deleted and is_prose else dead.claim.text


def _only_points(dead: Dead) -> bool:
    """An entry of a list of related pages, which is nothing without its page."""
    links = [found for *_, found in links_in(dead.claim.text)]
    is_listed = dead.claim.form is Form.LINK or (
        dead.claim.form is Form.BULLET and any(link[0] == dead.claim.text for link in links)
    )
    return is_listed and len(links) == 1 and not dead.claim.text[: links[0].start()].strip("*_ ")


def _remedy(fault: Fault, found: list[Dead], links: Links) -> tuple[Suggestion, str | None]:
    """The suggestion, and the cause that it shares with other items."""
    corrected = {dead.claim.id: _corrected(dead, fault, links) for dead in found}
    texts = {
        d.claim.id: corrected[d.claim.id] for d in found if corrected[d.claim.id] != d.claim.text
    }
    action, why, group = Action.CORRECT, "No file answers to the link.", None
    if fault.is_misspelt:
        why, group = "One page has nearly that name.", "links that misspell a page's name"
    elif fault.successor:
        why, group = (
            "The repository shows where the link should lead.",
            f"links to {fault.successor}",
        )
    elif texts:
        why, group = (
            "The page is gone. The link's words stay.",
            f"links to pages deleted {fault.deleted}",
        )
        if all(map(_only_points, found)):
            action, why, texts = (
                Action.INVALIDATE,
                "The page is gone, and the line only points to it.",
                {},
            )
    first, *others = texts or corrected
    others = others if action is Action.INVALIDATE else []
    rule = Rule.GROUND_TRUTH
    return Suggestion(
        action=action, claim=first, others=tuple(others), rule=rule, why=why, texts=texts
    ), group


def _item(target: str, fault: Fault, found: list[Dead], links: Links) -> Item:
    suggestion, group = _remedy(fault, found, links)
    is_marked = any(dead.claim.form in _MARKS for dead in found)
    is_file = target.lower().endswith(DOCUMENTS)
    name = (posixpath.basename(target) if is_file else "") or target
    is_cited = all(dead.how == PATH for dead in found)
    return Item(
        kind=Kind.DRIFT,
        summary=f"The cited {name} is not there"
        if is_cited
        else f"The link to {name} goes nowhere",
        reason=f"{target}: {fault.truth}.",
        claims=tuple(dead.claim for dead in found),
        subject=target,
        truth=fault.truth,
        group=group,
        suggestion=suggestion,
        actions=(
            Action.CORRECT,
            *(() if is_marked else (Action.INVALIDATE,)),
            Action.DISMISS,
            Action.SNOOZE,
        ),
        weight=0.4 if is_marked else 0.25,
    )
