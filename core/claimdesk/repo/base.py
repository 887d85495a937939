"""The commit that a change is measured against."""

import shlex

from claimdesk.errors import BadInput
from claimdesk.repo.git import Git

USUAL_NAMES = ("main", "master", "trunk", "develop")
_LOCAL, _REMOTES = "refs/heads/", "refs/remotes/"
_Refs = dict[str, tuple[str, str]]
"""By ref, origin's first: its commit, and the branch that a remote's HEAD stands for."""


def default_branch(git: Git) -> tuple[str | None, tuple[str, ...]]:
    """Its name and its `tips_of`. Every approval asks, so one process mostly answers both."""
    refs = _refs(git, "HEAD", *USUAL_NAMES)
    named = [target for ref, (_, target) in refs.items() if ref.endswith("/HEAD") and target][:1]
    if named and named[0] not in USUAL_NAMES:
        refs |= _refs(git, named[0])
    known = {_name(ref) for ref in refs}
    name = next((name for name in (*named, *USUAL_NAMES) if name in known), None)
    return name, _tips(git, name, refs) if name else ()


def tips_of(git: Git, name: str) -> tuple[str, ...]:
    """The branch's newest commit, and then the remote's, if that lacks some of the local ones."""
    return _tips(git, name, _refs(git, name))


def _tips(git: Git, name: str, refs: _Refs) -> tuple[str, ...]:
    tips = {ref: tip for ref, (tip, _) in refs.items()}
    local = tips.pop(_LOCAL + name, None)
    remote = next((tip for ref, tip in tips.items() if _name(ref) == name), None)
    if not local or not remote or local == remote:
        return tuple(filter(None, [local or remote]))
    if is_ancestor(git, remote, local):
        return local, remote
    is_here = git.branch() == name and not is_ancestor(git, local, remote)
    return (local, remote) if is_here else (remote,)


def _name(ref: str) -> str:
    return ref.split("/", 2 if ref.startswith(_LOCAL) else 3)[-1]


def _refs(git: Git, *names: str) -> _Refs:
    patterns = (prefix + name for name in names for prefix in (_LOCAL, f"{_REMOTES}*/"))
    asked = ("for-each-ref", "--format=%(refname) %(objectname) %(symref:lstrip=3)", *patterns)
    rows = [row.split(" ") for row in (git.line(*asked) or "").splitlines()]
    rows.sort(key=lambda row: not row[0].startswith(f"{_REMOTES}origin/"))
    return {ref: (tip, "".join(target)) for ref, tip, *target in rows}


def is_ancestor(git: Git, older: str, newer: str) -> bool:
    return git.attempt("merge-base", "--is-ancestor", older, newer)[1]


def resolved(git: Git, ref: str) -> str:
    if commit := git.resolve(ref):
        return commit
    if git.shallow:
        raise BadInput(f"This clone is shallow and lacks {ref!r}. {_what_to_fetch(git, ref)}")
    if git.resolve(f"{_REMOTES}origin/{ref}"):
        raise BadInput(f"{ref!r} is not a commit in this repository. Try --base origin/{ref}.")
    advice = f" {_what_to_fetch(git, ref)}" if git.line("remote") else ""
    raise BadInput(f"{ref!r} is not a commit in this repository.{advice}")


def fork_point(git: Git, base: str, head: str | None, ref: str = "") -> str:
    """Where `head` left `base`. With no history in common, the base itself."""
    if head is None:
        return base
    if commit := git.line("merge-base", base, head):
        return commit
    # A forge's trial merge names the base as a parent, even where the clone has cut that off.
    header = (git.line("cat-file", "commit", head) or "").partition("\n\n")[0]
    if git.shallow and f"parent {base}" not in header.splitlines():
        raise BadInput(
            f"This clone is too shallow to show where the branch left {ref or base}. "
            + _what_to_fetch(git, ref or base)
        )
    return base


def _what_to_fetch(git: Git, ref: str) -> str:
    remotes = (git.line("remote") or "origin").splitlines()
    remote = next((name for name in remotes if ref.startswith(f"{name}/")), None)
    words = ["git", "fetch", *(["--unshallow"] if git.shallow else [])]
    words.append(remote or ("origin" if "origin" in remotes else remotes[0]))
    if remote:
        words.append(f"+{ref.removeprefix(f'{remote}/')}:refs/remotes/{ref}")
    elif len(ref) >= 40:
        words.append(ref)
    elif not any(mark in ref for mark in ("~", "^", "HEAD")) and ref != git.branch():
        words.append(f"{ref}:{ref}")
    return f"Run `{shlex.join(words)}`. With actions/checkout, set `fetch-depth: 0`."
