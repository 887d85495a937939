"""A file's scope, from where it lies and what its front matter says."""

import posixpath
import re
from collections.abc import Mapping
from typing import Any

from claimdesk.model import Scope
from claimdesk.model.globs import expand
from claimdesk.sources.context_files import Loaded
from claimdesk.sources.front_matter import strings

GLOB_KEYS = ("paths", "globs", "applyTo", "fileMatchPattern")
ASKED_FOR = frozenset({"manual", "model_decision", "auto"})
_MODE = re.compile(r"rules-([^/]+)")


def folder_scope(directory: str) -> Scope:
    return Scope(directory, (posixpath.join(directory, "**"),))


def context_scope(path: str, directory: str, loaded: Loaded, values: Mapping[str, Any]) -> Scope:
    scope = folder_scope(directory)
    if loaded is Loaded.FOR_A_MODE and (mode := _MODE.search(path)):
        return scope._replace(task=f"{mode[1]} mode")
    if loaded is Loaded.FOR_A_TASK:
        return scope._replace(task=_task(path))
    trigger = str(values.get("trigger") or values.get("inclusion") or "").lower()
    always = str(values.get("alwaysApply", "")).lower()
    if always == "true" or trigger in ("always", "always_on"):
        return scope
    is_claude = ".claude/" in path
    written = [g for key in GLOB_KEYS[: 1 if is_claude else None] for g in strings(values.get(key))]
    if written and trigger not in ASKED_FOR:
        globs = (_rooted(directory, one, is_claude) for glob in written for one in expand(glob))
        return scope._replace(globs=tuple(dict.fromkeys(globs)))
    if loaded is Loaded.ON_DEMAND or trigger in ASKED_FOR or always == "false":
        return scope._replace(task=_task(path))
    return scope


def _task(path: str) -> str:
    folder, name = posixpath.split(path)
    return posixpath.basename(folder) if name == "SKILL.md" else name.partition(".")[0]


def _rooted(directory: str, glob: str, is_claude: bool) -> str:
    # In Claude Code `*.md` means the root only; elsewhere it means any folder.
    if "/" not in glob and not is_claude and glob != "**":
        glob = f"**/{glob}"
    glob = glob.removeprefix("./").lstrip("/")
    return posixpath.join(directory, glob + "**" if glob.endswith("/") else glob)
