"""From a reading to judged pairs: keys, candidates, verdicts and chains."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from itertools import islice

import numpy as np

from claimdesk.checks.conflicts.candidates import Mask, candidates
from claimdesk.checks.conflicts.chains import chains_from, placed_twice
from claimdesk.checks.conflicts.documents import FEW_CLAIMS
from claimdesk.checks.conflicts.edges import Edges
from claimdesk.checks.conflicts.genres import is_journal, is_note, is_record
from claimdesk.checks.conflicts.judge import UNRELATED, judge
from claimdesk.checks.conflicts.keys import ROLE, Keys, keys_of
from claimdesk.checks.conflicts.lexicon import lexicon_of
from claimdesk.checks.conflicts.postings import File, Numbers, code, postings_of
from claimdesk.checks.conflicts.reach import Reach, meet, place_of
from claimdesk.checks.conflicts.statement import (
    MAX_LENGTH,
    Statement,
    Wording,
    statement_of,
    worded,
    wording_of,
)
from claimdesk.checks.conflicts.teaching import Teaching
from claimdesk.checks.conflicts.verdict import CLASHES, Verdict
from claimdesk.checks.conflicts.verdicts import Judged, Rows, judged, rows_of
from claimdesk.checks.conflicts.write_ups import WriteUps
from claimdesk.cores import shared_out
from claimdesk.model import PROSE, Cache, Channel, Claim, Form, Progress, Reading, Relation, Source
from claimdesk.model.ids import digest

_FEW = 2000
"""Up to this many claims, harmless pairs are kept too."""
_MOST_ROLES = 200
_MOST_LINKS = 12
_PLACED_TWICE = Verdict(Relation.COMPETING, "That puts one person in two places.", 0.8)

_Job = tuple[Wording, Wording, bool]
"""Two claims, and whether they may be judged quickly."""


class Search:
    def __init__(
        self, reading: Reading, teaching: Teaching, cache: Cache, progress: Progress
    ) -> None:
        self.teaching, self._cache, self._progress = teaching, cache, progress
        self._version = digest(repr(teaching))
        self._lexicon = lexicon_of(teaching)
        sources = (source for source in reading.sources.values() if not source.installed)
        files = [File(s.path, self._version + s.version, _compared(s)) for s in sources]
        files = sorted(file for file in files if file.claims)
        self.claims = [claim for file in files for claim in file.claims]
        self._postings = postings_of(
            files, partial(_keys, teaching), cache, lambda s, done: progress(s, done / 2)
        )
        self._edges = Edges(reading, self.claims, self._lexicon)
        self.write_ups = WriteUps(reading)
        self.reach = Reach(self.claims)
        self.counted: Mask = np.array([claim.copy_of is None for claim in self.claims], bool)
        self.private: Mask = np.array([claim.private for claim in self.claims], bool)
        self._shared_count = int((self.counted & ~self.private).sum())

    def statement(self, at: int) -> Statement:
        return statement_of(self.claims[at], self._lexicon)

    def crowd(self, *claims: Claim) -> int:
        """How many claims these stand among. Private ones never count for shared ones."""
        return len(self.claims) if any(claim.private for claim in claims) else self._shared_count

    def candidates(self) -> Numbers:
        """Private claims are searched apart, so that they cannot crowd out a shared pair."""
        pairs = candidates(self._postings, self.counted & ~self.private, self.reach.comparable)
        if not self.private.any():
            return pairs
        mixed = candidates(self._postings, self.counted, self.reach.comparable)
        return np.concatenate(
            [pairs, mixed[self.private[mixed >> 32] | self.private[mixed & 0xFFFFFFFF]]]
        )

    def judged(self, focus: Callable[[Claim], bool] | None = None) -> list[Judged]:
        version = f"{self._version}-{self._shared_count <= _FEW}-{self._shared_count < FEW_CLAIMS}"
        pairs = self._around(focus) if focus else self.candidates()
        found = judged(pairs, self._postings.signatures, self._judge_all, self._cache, version)
        listed, by_edges = list(found), list(self._edges.rivals())
        clashing = {frozenset(o[:2]) for o in listed if by_edges and o.forward.relation in CLASHES}
        added = {frozenset(o[:2]): o for o in by_edges if frozenset(o[:2]) not in clashing}
        return [o for o in listed if not added or frozenset(o[:2]) not in added] + [*added.values()]

    def chained(self) -> Iterator[tuple[Judged, Claim]]:
        """Clashes that appear through a third claim, each with that claim."""
        asking = [at for at in self._postings.having(code(ROLE)).tolist() if self._is_memory(at)]
        for at in sorted(asking, key=lambda at: self.claims[at].private)[:_MOST_ROLES]:
            for link, resolved, other in chains_from(self.statement(at), partial(self._having, at)):
                if other == at or not meet(*(place_of(self.claims[n]) for n in (other, link))):
                    continue
                wordings = (self.statement(other), *self._edges.statements(other))
                if verdict := _through(self.claims[link], resolved, wordings):
                    yield Judged(at, other, verdict, verdict), self.claims[link]

    def _around(self, focus: Callable[[Claim], bool]) -> Numbers:
        """The pairs among these claims and their partners, so that a group is found whole."""
        pairs = self.candidates()
        first, second = pairs >> 32, pairs & 0xFFFFFFFF
        near: Mask = np.array([focus(claim) for claim in self.claims], bool)
        touched = near[first] | near[second]
        near[first[touched]] = near[second[touched]] = True
        return np.compress(near[first] & near[second], pairs)

    def _is_memory(self, at: int) -> bool:
        return bool(self.counted[at]) and self.claims[at].channel is Channel.MEMORY

    def _having(self, asking: int, terms: set[str]) -> Iterator[tuple[int, Statement]]:
        """The claims with all these terms that are read together with `asking`."""
        place = place_of(self.claims[asking])

        def is_met(at: int) -> bool:
            return bool(self.counted[at]) and meet(place, place_of(self.claims[at]))

        lists = [set(self._postings.having(code(term)).tolist()) for term in terms]
        found = sorted(reduce(set.intersection, lists), key=lambda n: (self.claims[n].private, n))
        yield from ((at, self.statement(at)) for at in islice(filter(is_met, found), _MOST_LINKS))
        yield from ((at, said) for at, said in self._edges.having(terms) if is_met(at))

    def _judge_all(self, pairs: list[tuple[int, int]]) -> list[Rows | None]:
        claims, is_crowded = self.claims, self._shared_count >= FEW_CLAIMS

        def job(a: Claim, b: Claim) -> _Job:
            are_notes = Channel.MEMORY in (a.channel, b.channel) and is_note(a) and is_note(b)
            return wording_of(a), wording_of(b), is_crowded and not are_notes

        return shared_out(
            partial(_judge, self.teaching, self._shared_count <= _FEW),
            [job(claims[first], claims[second]) for first, second in pairs],
            lambda job: 1.5e-4 if job[2] else 4e-4,
            lambda done: self._progress("Comparing claims", 0.5 + done / 2),
        )


def _judge(teaching: Teaching, keeps_harmless: bool, job: _Job) -> Rows | None:
    """Which is older is not known yet, so try the order in which a change would show."""
    lexicon, quick = lexicon_of(teaching), job[2]
    a, b = worded(job[0], lexicon), worded(job[1], lexicon)
    is_reversed = a.news > b.news
    verdict = judge(*((b, a) if is_reversed else (a, b)), quick=quick, terse=not keeps_harmless)
    if verdict is UNRELATED:
        return None
    if verdict.relation is Relation.COEXISTENCE:
        return rows_of(verdict, verdict)
    return rows_of(judge(a, b), verdict) if is_reversed else rows_of(verdict, judge(b, a))


def _through(link: Claim, resolved: Statement, wordings: Iterable[Statement]) -> Verdict | None:
    """How a claim, in any of its wordings, clashes with one that `link` helped to resolve."""
    for said in () if resolved.change else wordings:
        verdict = judge(said, resolved)
        if verdict.relation not in CLASHES and placed_twice(said, resolved):
            verdict = _PLACED_TWICE
        if verdict.relation in CLASHES:
            chain = f"With “{link.text}”, one of them says “{resolved.text.rstrip('.。')}”."
            return verdict._replace(relation=Relation.COMPETING, reason=f"{chain} {verdict.reason}")
    return None


def _keys(teaching: Teaching, wording: Wording) -> Keys:
    keys = keys_of(worded(wording, lexicon_of(teaching)))
    return keys._replace(exact=set(), sought=set()) if wording[1] else keys


def _compared(source: Source) -> list[Claim]:
    forms = PROSE if source.channel in (Channel.WIKI, Channel.RAW) else PROSE | {Form.COMMAND}
    claims = [c for c in source.claims if c.form in forms and len(c.text) <= MAX_LENGTH]
    is_long_journal = len(claims) >= FEW_CLAIMS and is_journal(claims[0])
    return [c for c in claims if not is_record(c)] if is_long_journal else claims
