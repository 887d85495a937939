"""One cause is one item, and so one decision."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime

from claimdesk.checks.drift.finding import Finding, Swap
from claimdesk.model import Action, Cause, Claim, Form, Item, Kind, Rule, Suggestion

_EDITING = (Action.CORRECT, Action.INVALIDATE)
_SETTLING = (Action.DISMISS, Action.SNOOZE)
_MAX_PASSAGES = 3
_MAX_LISTED = 8
_GAP = re.compile(r"(?<=\S) {2,}(?=#|//|←|<-)")


def gather(findings: Iterable[Finding]) -> list[Item]:
    causes: dict[tuple[object, ...], list[Finding]] = defaultdict(list)
    for finding in findings:
        claim = finding.claim
        owner = (claim.scope.user, claim.scope.agent) if claim.private else None
        causes[finding.cause, owner, finding.generator or claim.generated].append(finding)
    return list({item.id: item for item in map(_item, causes.values())}.values())


def _item(findings: list[Finding]) -> Item:
    findings.sort(key=lambda finding: (finding.claim.path, finding.claim.start))
    chief = max(findings, key=lambda finding: (finding.weight, len(finding.subject)))
    claims = tuple({finding.claim.id: finding.claim for finding in findings}.values())
    subject, truth, reason, summary = chief.subject, chief.truth, chief.reason, chief.summary
    if chief.shared and len({finding.changed for finding in findings}) > 1:
        written = list(dict.fromkeys(finding.subject for finding in findings))
        folder = posixpath.commonpath([name.lstrip("/") for name in written])
        subject, truth = f"{folder}/" if folder else subject, chief.shared
        summary = f"files {truth}" if truth.startswith("moved") else None if folder else truth
        listed = ", ".join(written[:_MAX_LISTED]) + (" and more" * (len(written) > _MAX_LISTED))
        reason = f"These are no longer there: {listed}. Git shows one cause: {truth}."
    generator = chief.generator or claims[0].generated
    if generator and not chief.generator:
        reason += f" This text is generated ({generator}): correct its source and regenerate it."
    passages = dict.fromkeys(p for finding in (chief, *findings) for p in finding.passages)
    return Item(
        kind=Kind.DRIFT,
        summary=summary
        or (
            truth
            if truth.endswith(f" {subject}") or truth.startswith(f"{subject} ")
            else f"{subject}: {truth}"
        ),
        reason=reason,
        claims=claims,
        subject=subject,
        truth=truth,
        causes=tuple(dict.fromkeys(filter(None, map(_cause, findings)))),
        group=_group(findings),
        passages=tuple(passages)[:_MAX_PASSAGES],
        actions=_SETTLING if generator else _EDITING + _SETTLING,
        suggestion=None if generator else _suggestion(findings, claims),
        weight=min(1.0, chief.weight + 0.01 * min(len(claims) - 1, 5)),
    )


def _group(findings: list[Finding]) -> str | None:
    """Entries for what one commit deleted can all go in one decision."""
    if len(named := {finding.group for finding in findings}) == 1 and None not in named:
        return named.pop()
    changes = {finding.change if finding.void else None for finding in findings}
    change = changes.pop() if len(changes) == 1 else None
    return f"deleted in commit {change[0][:7]}" if change else None


def _cause(finding: Finding) -> Cause | None:
    if not finding.changed:
        proofs = (p for p in finding.passages if p.path and p.path != finding.claim.path)
        return next((Cause(proof.path, clue=proof.text.strip()) for proof in proofs), None)
    commit, time = finding.change or (None, 0)
    at = datetime.fromtimestamp(time, UTC) if commit else None
    return Cause(finding.changed, commit, at, finding.lost, finding.claim.id)


def _suggestion(findings: list[Finding], claims: tuple[Claim, ...]) -> Suggestion:
    swaps: dict[str, set[Swap]] = defaultdict(set)
    for finding in findings:
        swaps[finding.claim.id].update(finding.swaps)
    texts = {c.id: _corrected(c, swaps[c.id]) for c in claims if swaps[c.id]}
    if not texts and all(finding.void for finding in findings):
        return Suggestion(
            action=Action.INVALIDATE,
            claim=claims[0].id,
            others=tuple(claim.id for claim in claims[1:]),
            rule=Rule.GROUND_TRUTH,
            why="The repository is the ground truth, and what this describes is gone.",
        )
    return Suggestion(
        action=Action.CORRECT,
        claim=next(iter(texts), claims[0].id),
        rule=Rule.GROUND_TRUTH,
        why="The repository is the ground truth."
        + ("" if texts else " It does not settle the new wording."),
        texts=texts,
    )


def _corrected(claim: Claim, swaps: set[Swap]) -> str:
    text, limit = claim.text, len(claim.text)
    for start, end, new in sorted(swaps, reverse=True):
        if end <= limit:
            text, limit = text[:start] + new + text[end:], start
    old, gap = _GAP.search(claim.text), _GAP.search(text)
    if old and gap and claim.form in (Form.TREE, Form.COMMAND):  # remarks stand in a column
        return text[: gap.start()].ljust(old.end() - 2) + "  " + text[gap.end() :]
    return text
