"""Wiki pages whose raw sources changed. Citing a source binds the whole page to it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

from claimdesk.checks.scan import Findings, Scan
from claimdesk.checks.staleness import bindings, changes, items
from claimdesk.checks.staleness.attaching import commit_of
from claimdesk.checks.staleness.evidence import marked
from claimdesk.checks.staleness.files import File, Files
from claimdesk.checks.staleness.judging import anchored
from claimdesk.checks.staleness.past import Step, by_path
from claimdesk.checks.staleness.verdicts import Change, Evidence
from claimdesk.checks.staleness.wording import likeness, specifics, words
from claimdesk.model import PROSE, Channel, Claim, Decision, Freshness, Item, Source
from claimdesk.model.ids import digest
from claimdesk.model.terms import terms
from claimdesk.sources.markdown.masking import mask
from claimdesk.sources.openwiki import resources
from claimdesk.sources.openwiki.resources import Place
from claimdesk.sources.wiki.citations import SOURCE_KEYS

_PATH = re.compile(r"(?<![\w-])raw/([^\s`'\"|#()\[\]<>,;]{1,300})")
# It changes with every new source.
_LISTING = re.compile(r"(?i)(?:^|/)raw/(?:sources|index|readme|manifest)\.md$")
_PAGE_DOUBT = 0.2
_SPACE = "sound-citations"


class _Check(NamedTuple):
    """A person looked at one claim of the page, beside this version of a source."""

    decision: Decision
    claim: Claim
    evidence: Evidence


def find(scan: Scan, files: Files) -> Findings:
    raw = {p: s for p, s in scan.reading.sources.items() if s.channel is Channel.RAW}
    folders = {p[: f"/{p}".index("/raw/") + 3] for p in raw if "/raw/" in f"/{p}"}
    if "raw" in scan.tree.folders or (not raw and "wiki" in scan.tree.folders):
        folders.add("raw")
    return _Citations(scan, files, raw, folders).findings() if raw or folders else Findings()


class _Citations:
    def __init__(self, scan: Scan, files: Files, raw: dict[str, Source], folders: set[str]) -> None:
        self._scan, self._files, self._folders = scan, files, sorted(folders)
        self._loose = [path for path in raw if "/raw/" not in f"/{path}"]

    def findings(self) -> Findings:
        claims: list[Claim] = []
        found: list[Item] = []
        cache, sound = self._scan.cache, dict[str, bytes]()
        for page in self._scan.reading.sources.values():
            if page.channel is not Channel.WIKI or not (cited := self._cited(page)):
                continue
            own = [c for c in page.claims if c.form in PROSE and c.freshness is Freshness.UNBOUND]
            stale = {c.id: (c, list[Change]()) for c in own}
            for path in (path for path in cited if own and path in self._touched):
                key = self._key(page, own, path)
                doubts = [] if cache.get(_SPACE, [key]) else list(self._doubts(page, own, path))
                for claim, change in doubts:
                    stale[claim.id][1].append(change)
                if not doubts:
                    sound[key] = b"1"
            raised = [self._item(c, changed, cited) for c, changed in stale.values() if changed]
            is_whole = any(c.doubt > 0 for _, changed in stale.values() for c in changed)
            each = {item.claims[0].id: item.claims[0] for item in raised}
            rest = Freshness.STALE if is_whole else Freshness.FRESH
            claims += [each.get(claim.id) or marked(claim, rest) for claim in own]
            found += raised
        cache.put(_SPACE, sound)
        cache.keep(_SPACE, sound)
        return Findings(found, claims)

    def _key(self, page: Source, own: list[Claim], path: str) -> str:
        """All that the doubts of a page and a source depend on."""
        source = self._scan.reading.sources.get(path)
        return digest(
            page.path,
            page.version,
            path,
            source.version if source else self._scan.tree.files.get(path, ""),
            *(claim.id for claim in own),
            *(step.commit.id for step in self._steps_of(page.path, path)),
            *(check.decision.id for check in self._checks.get((page.path, path), [])),
        )

    def _steps_of(self, *paths: str) -> list[Step]:
        return [step for _, step in sorted(one for p in paths for one in self._log.get(p, ()))]

    @cached_property
    def _log(self) -> dict[str, list[tuple[int, Step]]]:
        """One walk for all pages and sources: each file's steps, with their places in it."""
        pages = (p for p, s in self._scan.reading.sources.items() if s.channel is Channel.WIKI)
        tops = {path.partition("/")[0] for path in (*pages, *self._folders, *self._loose)}
        found = defaultdict(list)
        for at, step in enumerate(self._files.past.log(sorted(tops) if len(tops) < 50 else ())):
            found[step.path].append((at, step))
        return found

    def _item(self, claim: Claim, changed: list[Change], cited: list[str]) -> Item:
        present = [file for change in changed if (file := self._files.now(change.path))]
        freshness = Freshness.STALE if len(present) == len(changed) else Freshness.UNRESOLVED
        versions = {file.path: anchored(file, Place(file.path), "").version for file in present}
        sources = [
            {
                "resource": resources.write(Place(c.path)),
                "version": versions.get(c.path, bindings.GONE),
            }
            for c in changed
        ]
        details = {"format": bindings.FORMAT, "sources": sources}
        advice = "The page cites it as a whole, so read the rest of the page too."
        return items.stale_item(marked(claim, freshness), changed, details, advice=advice)

    def _doubts(self, page: Source, own: list[Claim], path: str) -> Iterator[tuple[Claim, Change]]:
        """The claims to look at: those that state what the source lost, or else the closest."""
        files, now = self._files, self._files.now(path)
        checks = self._checks.get((page.path, path), [])
        current = [check for check in checks if _is_of(check.evidence, now)]
        since, is_whole = self._since(page, path, [c for c in checks if c not in current])
        old = files.then(since, path) if since else None
        if (
            old is None
            or old is now
            or _says(old) == (now and _says(now))
            or (not now and self._moved(old, since))
        ):
            return
        what = f"{path}, which the page cites, {'changed' if now else 'is gone'}"
        change = changes.compared(
            what, old, (0, len(old.lines)), now, (0, len(now.lines) if now else 0)
        )
        change = changes.blamed(change, files, since, [path], lambda v: _says(v) == _says(old))
        change = _really_lost(change, now)
        change = change._replace(doubt=_PAGE_DOUBT if is_whole and not current else 0)
        earlier = files.then(since, page.path) if since else None
        stood = " ".join(words(earlier.text)) if earlier else ""
        looked_at = {check.claim.fingerprint for check in current}
        lost = items.words_lost(change) if now else set()
        hit = [c for c in own if _states(c, lost & specifics(c.text), old)]
        hit = [
            c for c in hit if c.fingerprint not in looked_at and " ".join(words(c.text)) in stood
        ]
        if not hit and change.doubt:
            about = " ".join((*change.removed, *change.added)[:2000])
            hit = [max(own, key=lambda claim: likeness(claim.text, about))]
        yield from ((claim, change) for claim in hit)

    def _since(self, page: Source, path: str, checks: list[_Check]) -> tuple[str | None, bool]:
        """The commit to compare with, and whether the page has stood untouched since the change.

        An edit of the page counts as a check, but for sentences that it left as they were.
        """
        past = self._files.past
        steps = self._steps_of(page.path, path)
        written = [s for s in steps if s.path == page.path and s.after]
        edits = [s for s in written if s.commit.id not in past.deciding] or written[:1]
        if not edits:
            return None, False
        since, position = edits[-1].commit.id, {s.commit.id: at for at, s in enumerate(steps)}
        is_checked = (
            bool(checks) and checks[-1].decision.recorded_at.timestamp() > edits[-1].commit.time
        )
        if is_checked:
            return commit_of(checks[-1].decision, past), True
        then, now = self._files.then(since, path), self._files.now(path)
        if then and then is not now and _says(then) != (now and _says(now)):
            return since, not self._files.is_uncommitted(page.path)
        changed = [s for s in steps if s.path == path and position[s.commit.id] <= position[since]]
        last = next((s for s in reversed(changed) if self._changes_words(s)), None)
        before = [s for s in steps if last and position[s.commit.id] < position[last.commit.id]]
        return (before[-1].commit.id if before else None), False

    def _changes_words(self, step: Step) -> bool:
        old, new = (self._files.version(step.path, blob) for blob in (step.before, step.after))
        return bool(old and new and _says(old) != _says(new))

    def _moved(self, old: File, since: str | None) -> bool:
        added = (p for p, blob in self._files.past.changes(since or "").items() if blob is None)
        near = filter(None, (self._files.peek(p) for p in added if "/raw/" in f"/{p}"))
        return any(_says(file) == _says(old) for file in near)

    def _cited(self, page: Source) -> list[str]:
        if page.format != "markdown":
            return []
        stated = (str(page.front_matter.get(key, "")) for key in SOURCE_KEYS)
        texts = (*stated, *(claim.text for claim in page.claims if "raw/" in claim.text))
        tails = [tail.rstrip(".:") for text in texts for tail in _PATH.findall(text)]
        # Links are often off by a level, so a path is known by what follows `raw/`.
        paths = (f"{f}/{tail}{end}" for tail in tails for f in self._folders for end in ("", ".md"))
        library = self._scan.scales.library if self._scan.scales else None
        found = [*(library.files_cited(page) if library else ()), *paths]
        found = [path for path in dict.fromkeys(found) if not _LISTING.search(path)]
        return [path for path in found if path in self._scan.tree.files or path in self._touched]

    @cached_property
    def _touched(self) -> set[str]:
        """The raw sources that were ever changed or removed."""
        past = self._files.past
        steps = by_path(past.log([*self._folders, *self._loose]))
        return {p for p, own in steps.items() if len(own) > 1 or past.uncommitted.get(p)}

    @cached_property
    def _checks(self) -> dict[tuple[str, str], list[_Check]]:
        """By page and source, oldest first."""
        found: dict[tuple[str, str], list[_Check]] = {}
        for decision, ruling in self._scan.ledger.rulings:
            with suppress(KeyError, TypeError, ValueError, IndexError):
                for piece in bindings.evidence_in(ruling.details.get("sources", ())):
                    key = (ruling.claims[0].path, resources.parse(piece.resource).path)
                    found.setdefault(key, []).append(_Check(decision, ruling.claims[0], piece))
        return found


def _really_lost(change: Change, source: File | None) -> Change:
    """A name or a digit that the source still has elsewhere is no sign. A longer figure is."""
    kept = {w for w in words(source.text if source else "") if len(w) == 1 or not w[0].isdigit()}
    kept -= set(change.added)
    return change._replace(removed=tuple(word for word in change.removed if word not in kept))


def _states(claim: Claim, lost: set[str], source: File) -> bool:
    """A lost figure is a sign by itself. A name is one only where the source said the same."""
    if not lost or any(word[0].isdigit() for word in lost):
        return bool(lost)
    own = set(terms(claim.text))
    lines = (line for line in source.text.splitlines() if any(name in line for name in lost))
    return any(2 * len(own.intersection(terms(line))) >= len(own) for line in lines)


def _is_of(evidence: Evidence, file: File | None) -> bool:
    return bool(file.find(None, evidence.version)) if file else evidence.version == bindings.GONE


@lru_cache(maxsize=256)
def _says(file: File) -> str | bytes:
    """Its words. Rating a source in its front matter, or wrapping its lines, changes none."""
    return digest(" ".join(mask(file.text).body.split())) if file.is_text else file.data
