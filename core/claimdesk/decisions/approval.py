"""Who may approve a diff to a context file. The base branch says, so no change can."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache

from claimdesk import config as configuration
from claimdesk.config import Config
from claimdesk.errors import BadInput
from claimdesk.repo import base, owners
from claimdesk.repo.commit_tree import read_blobs
from claimdesk.repo.git import Git
from claimdesk.repo.owners import Owners
from claimdesk.repo.text import decode

_KEYS = ("reviewers", "self_approval", "required", "base", "people")
_GITHUB_ADDRESS = re.compile(r"(?:\d+\+)?([\w-]+)@users\.noreply\.github\.com")


@dataclass(frozen=True)
class Policy:
    """The config and CODEOWNERS of one commit."""

    commit: str | None
    config: Config
    owners: Owners
    pushed: "Policy | None" = None
    """The remote's, while the base branch has commits here that are not pushed."""

    @property
    def _table(self) -> Config:
        return self.config.table("approval", *_KEYS)

    @property
    def base(self) -> str:
        return self._table.value("base", "")

    @property
    def is_required(self) -> bool:
        """Whether CI asks for an approval of every edit to a context file."""
        is_strict = self._table.strings("reviewers") or not self._table.value("self_approval", True)
        return self._table.value("required", bool(is_strict))

    def objection(
        self, email: str, proposers: Collection[str], paths: Collection[str]
    ) -> str | None:
        """Why this person may not approve, if they may not."""
        own = email.casefold() in (proposer.casefold() for proposer in proposers)
        if own and not self._table.value("self_approval", True):
            return (
                "The config sets self_approval = false, so someone else must approve this change."
            )
        for path in paths:
            allowed = self.reviewers(path)
            if allowed and self._names(email).isdisjoint(name.casefold() for name in allowed):
                return f"Only {', '.join(allowed)} may approve a change to {path}."
        why = self.pushed.objection(email, proposers, paths) if self.pushed else None
        return why and f"{why} That is the rule on the remote; yours counts once it is pushed."

    def reviewers(self, path: str) -> tuple[str, ...]:
        """Empty if anyone may approve."""
        named, people = self._table.strings("reviewers"), self._table.table("people")
        allowed = tuple(dict.fromkeys((*named, *self.owners.of(path))))
        known = {handle.casefold() for handle in people.values}
        # Offline, nothing says who a handle or a team is; the forge enforces those.
        checkable = named or any(n[0] != "@" or n.casefold() in known for n in allowed)
        return allowed if checkable else ()

    def _names(self, email: str) -> set[str]:
        email, people = email.casefold(), self._table.table("people")
        names = {email} | {f"@{handle}" for handle in _GITHUB_ADDRESS.findall(email)}
        return names | {
            handle.casefold()
            for handle in people.values
            if email in (address.casefold() for address in people.strings(handle))
        }


@lru_cache(maxsize=64)
def policy_at(git: Git, commit: str | None) -> Policy:
    asked = ("ls-tree", "-z", "--name-only", str(commit), "--", configuration.PATH, *owners.PLACES)
    paths = git.names(*asked) if commit else []
    blobs = read_blobs(git, (f"{commit}:{path}" for path in paths))
    if lacking := [path for path in paths if f"{commit}:{path}" not in blobs]:
        raise BadInput(
            f"This clone lacks a file of the base. Run `git show {commit}:{lacking[0]}`."
        )
    texts = {path: decode(path, blobs[f"{commit}:{path}"]).content for path in paths}
    listing = next((texts[path] for path in owners.PLACES if path in texts), "")
    return Policy(commit, Config.parse(texts.get(configuration.PATH, "")), Owners(listing))


def base_policy(git: Git) -> Policy:
    """That of the default branch, or of the branch which its config names as the base."""
    name, tips = base.default_branch(git)
    policy = _policy_of(git, tips) if name else policy_at(git, git.head())
    named = (policy.pushed or policy).base
    if named in ("", name):
        return policy
    if tips := base.tips_of(git, named):
        return _policy_of(git, tips)
    raise BadInput(
        f"{configuration.PATH} names the base branch {named!r}, which this clone lacks. Fetch it."
    )


def _policy_of(git: Git, tips: tuple[str, ...]) -> Policy:
    newest, *pushed = (policy_at(git, tip) for tip in tips)
    return replace(newest, pushed=pushed[0]) if pushed else newest
