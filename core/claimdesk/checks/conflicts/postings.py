"""Every claim's keys as arrays of numbers, kept by file, so that only changed claims are read."""

import marshal
from array import array
from collections.abc import Callable, Sequence
from functools import partial
from hashlib import blake2b
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from claimdesk.checks.conflicts.genres import is_note
from claimdesk.checks.conflicts.keys import Keys
from claimdesk.checks.conflicts.statement import Wording, wording_of
from claimdesk.cores import shared_out
from claimdesk.model import Cache, Claim, Progress

Numbers = NDArray[np.int64]
_Job = tuple[list[tuple[bytes, Wording]], list[bytes]]
"""A file's claims, each with its signature, and the file's postings before its last edit."""
LOOSE, EXACT, SOUGHT = range(3)
KINDS = 4
_SPACE = "conflict-keys"


class File(NamedTuple):
    path: str
    version: str
    claims: Sequence[Claim]


class Postings(NamedTuple):
    signatures: Numbers
    """For each claim, a hash of all that its statement depends on."""
    entries: Numbers
    """For each key of each claim, `code << 32 | the claim's number`, sorted."""

    def having(self, wanted: int) -> Numbers:
        start, end = np.searchsorted(self.entries, [wanted << 32, (wanted << 32) + 0xFFFFFFFF])
        return self.entries[start:end] & 0xFFFFFFFF


def code(key: str, kind: int = LOOSE) -> int:
    """31 bits. Two keys that collide only bring a needless comparison."""
    return (crc32(key.encode("utf-8", "replace")) >> 3) * KINDS + kind


def postings_of(
    files: Sequence[File], keys_of: Callable[[Wording], Keys], cache: Cache, progress: Progress
) -> Postings:
    kept = cache.get(_SPACE, [file.path for file in files])
    parts: list[list[bytes]] = []
    jobs: dict[int, _Job] = {}
    total = sum(len(file.claims) for file in files)
    for at, file in enumerate(files):
        version, *arrays = (
            marshal.loads(kept[file.path]) if file.path in kept else ("", b"", b"", b"")
        )
        if version != file.version or len(arrays[0]) != 8 * len(file.claims):
            before = arrays if version[:16] == file.version[:16] else []
            jobs[at] = [(_signature(claim), wording_of(claim)) for claim in file.claims], before
        parts.append(arrays)
    work, told = partial(_encoded, keys_of), partial(progress, "Looking for conflicts")
    encoded = shared_out(work, list(jobs.values()), _seconds, told)
    for at, arrays in zip(jobs, encoded, strict=True):
        parts[at] = arrays
    fresh = {files[at].path: marshal.dumps((files[at].version, *parts[at])) for at in jobs}
    cache.put(_SPACE, fresh)
    if fresh.keys() - kept.keys():
        cache.keep(_SPACE, [file.path for file in files])
    signatures, counts, codes = (b"".join([part[at] for part in parts]) for at in range(3))
    owners = np.repeat(np.arange(total), np.frombuffer(counts, np.int32))
    entries = np.frombuffer(codes, np.int32).astype(np.int64) << 32 | owners
    entries.sort()
    return Postings(np.frombuffer(signatures, np.int64), entries)


def _seconds(job: _Job) -> float:
    wordings, before = job
    return 0 if before else sum([2e-5 + 6e-7 * len(wording[0]) for _, wording in wordings])


def _encoded(keys_of: Callable[[Wording], Keys], job: _Job) -> list[bytes]:
    """The claims' signatures, their numbers of keys, and the keys' codes."""
    wordings, before = job
    known, at = {}, 0
    for number, count in enumerate(array("i", before[1]) if before else ()):
        known[before[0][8 * number : 8 * number + 8]] = before[2][at : at + 4 * count]
        at += 4 * count
    signatures = [signature for signature, _ in wordings]
    for signature, wording in wordings:
        if signature not in known:
            codes = {code(key, kind) for kind, keys in enumerate(keys_of(wording)) for key in keys}
            known[signature] = array("i", codes).tobytes()
    rows = [known[signature] for signature in signatures]
    return [b"".join(signatures), array("i", [len(r) // 4 for r in rows]).tobytes(), b"".join(rows)]


def _signature(claim: Claim) -> bytes:
    kind = claim.channel if is_note(claim) else ""
    text = "\0".join((claim.text, claim.form, kind, *claim.lead[-1:], "", *claim.headings[-1:]))
    return blake2b(text.encode("utf-8", "replace"), digest_size=8).digest()
