"""Open questions, each with the sources that came after it and seem to bear on it."""

import os
import re
from math import ceil
from typing import NamedTuple

from claimdesk.bench.matching import densest, folded, probes
from claimdesk.checks.scan import Scan
from claimdesk.ledger import record_path
from claimdesk.model import Action, Channel, Item, Kind, Passage, Snapshot, State, secrets
from claimdesk.model.bench import OpenQuestion
from claimdesk.model.times import now
from claimdesk.sources.markdown.masking import mask
from claimdesk.sources.wiki.citations import plain
from claimdesk.sources.wiki.states import tags_in

NEWEST_SOURCES = 100
_WINDOW = 400
_SHARE = 0.6
_FEWEST_TERMS, _MOST_TERMS = 3, 8
_MOST_LEADS = 3
_PARAGRAPH = re.compile(r"\S[^\n]*(?:\n[^\S\n]*\S[^\n]*)*")
_ASKING = frozenset(
    probes(
        "open question whether would could should can will settle evidence hold holds "
        "claim if not any "
        "same than more only or but so no there much many oq need 是否 问题 如何 待解决"
    )
)


class _Added(NamedTuple):
    age: int
    """How many commits that added sources or records came later; -1 if it is not committed."""
    time: float


def open_questions(snapshot: Snapshot, leads: "Leads") -> list[OpenQuestion]:
    items = [item for item in snapshot.queue if item.kind is Kind.QUESTION]
    found = [
        OpenQuestion(
            item=item,
            pages=tuple(dict.fromkeys(p.path for p in item.passages if p.path))
            or (item.claims[0].path,),
            tags=_tags(item, snapshot),
            asked_at=item.claims[0].recorded_at,
            leads=leads.of(item),
        )
        for item in items
    ]
    today = now()
    return sorted(found, key=lambda question: (not question.leads, question.asked_at or today))


def open_tensions(snapshot: Snapshot) -> list[OpenQuestion]:
    return [
        OpenQuestion(
            item=item, pages=(item.claims[0].path,), tags=(), asked_at=item.claims[0].recorded_at
        )
        for item in snapshot.items
        if item.state is State.STAGED
        and item.kind is Kind.CONFLICT
        and Action.ANSWER in item.actions
    ]


def _tags(item: Item, snapshot: Snapshot) -> tuple[str, ...]:
    claim = item.claims[0]
    if item.opened_by:
        return tags_in(claim.text) or ("source",)
    page = snapshot.reading.sources[claim.path]
    marks = page.outline.marks if page.outline else ()
    return next((m.tags for m in marks if page.claims[m.row].id == claim.id), ())


class Leads:
    """For one scan and one viewer. Answering a question changes no other's."""

    def __init__(self, scan: Scan, snapshot: Snapshot) -> None:
        self.tree, self._scan = scan.tree, scan
        library = scan.scales.library if scan.scales else None
        raw = [
            path
            for path, source in snapshot.reading.sources.items()
            if library and source.channel is Channel.RAW and library.name_of(path) == path
        ]
        self._added = self._log(raw) if raw else {}
        self._new = sorted(raw, key=lambda path: self._when(path).age)[:NEWEST_SOURCES]
        self._texts: dict[str, str] = {}
        self._found: dict[str, tuple[Passage, ...]] = {}

    def of(self, item: Item) -> tuple[Passage, ...]:
        if item.id not in self._found:
            newer = [path for path in self._new if self._is_newer(path, item)]
            self._found[item.id] = self._among(newer, item) if newer else ()
        return self._found[item.id]

    def _among(self, paths: list[str], item: Item) -> tuple[Passage, ...]:
        asked = [
            item.summary if item.opened_by else item.claims[0].text[:400],
            *(p.text for p in item.passages),
        ]
        wordings = [
            [p for t, p in probes(plain(text)).items() if t not in _ASKING and not t[0].isdigit()]
            for text in asked
        ]
        library = self._scan.scales.library if self._scan.scales else None
        cites = library.cites.get(item.claims[0].path) if library and not item.opened_by else None
        found = []
        for path in paths:
            if not (cites and path in cites.page):
                share, at = max(self._bearing(path, wanted) for wanted in wordings)
                found += [(-share, path, at)] if share else []
        every = [probe for wanted in wordings for probe in wanted]
        return tuple(self._passage(path, at, every) for _, path, at in sorted(found)[:_MOST_LEADS])

    def _bearing(self, path: str, wanted: list[str]) -> tuple[float, int]:
        if path not in self._texts:
            self._texts[path] = folded(self._body(path))
        needed = min(
            _MOST_TERMS, max(_FEWEST_TERMS, ceil(len(wanted) * _SHARE)), max(2, len(wanted))
        )
        text = self._texts[path]
        if sum(probe in text for probe in wanted) < needed:
            return 0, 0
        count, at = densest(text, wanted, _WINDOW)
        return (count / len(wanted), at) if count >= needed else (0, 0)

    def _passage(self, path: str, at: int, wanted: list[str]) -> Passage:
        """The paragraph there that holds the most of the question's words."""
        # Folding moves offsets a little, but keeps every line end.
        text = self._texts[path]
        paragraphs = _PARAGRAPH.finditer(text, at, at + _WINDOW)
        best = max(paragraphs, key=lambda found: sum(probe in found[0] for probe in wanted))
        line = text.count("\n", 0, best.start())
        column = best.start() - text.rfind("\n", 0, best.start()) - 1
        rest = "\n".join(self._body(path).split("\n")[line : line + best[0].count("\n") + 1])
        starts = [0, *(end.end() for end in re.finditer(r"[.!?] |。", rest[:column]))]
        said = " ".join(rest[max(starts[-1], column - 120) : column + _WINDOW].split())
        return Passage(title="New source", text=secrets.mask(said), path=path, line=line + 1)

    def _body(self, path: str) -> str:
        return mask(self._scan.tree.text(path) or "").body

    def _is_newer(self, path: str, item: Item) -> bool:
        added, asked = self._when(path), item.claims[0].recorded_at
        if item.opened_by and (record := self._added.get(record_path(item.opened_by))):
            return added.age < record.age
        return asked is not None and added.time > asked.timestamp()

    def _when(self, path: str) -> _Added:
        return self._added.get(path) or _Added(-1, now().timestamp())

    def _log(self, paths: list[str]) -> dict[str, _Added]:
        git = self._scan.tree.git
        folders = {path.partition("/")[0] for path in (*paths, record_path(""))}
        asked = ("log", "-z", "--no-renames", "--diff-filter=A", "--name-only", "--format=%x01%at")
        output, _ = git.attempt(*asked, "HEAD", "--", *sorted(folders))
        added: dict[str, _Added] = {}
        for age, entry in enumerate(os.fsdecode(output).split("\x01")[1:]):
            time, *names = (field.lstrip("\n") for field in entry.split("\0"))
            for name in names if time.isdigit() else ():
                added.setdefault(name, _Added(age, int(time)))
        return added
