"""Good reasons for a path to be missing from the repository."""

import posixpath
import re
from collections.abc import Collection

from claimdesk.checks.drift.code import occurrences
from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.roles import PAGES, SOURCE, extension

_BUILT = frozenset(
    """.cache .git .gradle .next .nuxt .output .tox .turbo .venv __pycache__ build coverage dist
    generated htmlcov logs node_modules obj out output scratch scratchpad site-packages target
    temp tmp vendor venv""".split()
)
_FOR_MATERIAL = frozenset("archive attachments backups downloads images inbox raw uploads".split())
_LOCAL = re.compile(
    r"(?:^|/)\.(?:env(?!.*(?:example|sample|template))|lock$)|[._]local\b|[-_]state\.json$"
)
_DOT_FOLDER = re.compile(r"\.[a-z-]+(?<!rc)(?<!rules)(?<!config)(?<!version)(?<!ignore)")
_MAX_IGNORE_FILES = 50
_MAX_HOLDERS = 200


def is_made_locally(project: Project, path: str, places: Collection[str]) -> bool:
    """Build output, an ignored file, or a copy that each person makes of an example."""
    tree, name = project.tree, posixpath.basename(path)
    stem, _, kind = name.rpartition(".")
    patterns = [f"{name}.{end}" for end in ("example", "sample", "template", "dist", "in")]
    patterns += [f"{stem}{end}.{kind}" for end in (".example", ".sample", "_example", ".template")]
    ignoring = project.learn(_ignoring)
    anywhere = [posixpath.join(folder, path) for folder in ignoring if not path.startswith("..")]
    # A pattern for files fits a folder too.
    slash = "" if extension(name) in SOURCE | PAGES else "/"
    return bool(
        any(part in _BUILT and not project.places.ending(part) for part in path.split("/"))
        or _LOCAL.search(path)
        or project.named(*patterns)
        or any(tree.ignored(place + slash) for place in {*places, *anywhere})
        or ("." not in name and any(tree.ignored(f"{place}/any") for place in places))
    )


def _ignoring(project: Project) -> list[str]:
    """Folders that ignore some paths. One that ignores all, such as a cache, would excuse any."""
    folders = map(posixpath.dirname, project.named(".gitignore")[:_MAX_IGNORE_FILES])
    return [f for f in folders if not project.tree.ignored(posixpath.join(f, "any", "any"))]


def is_a_tools_own(project: Project, path: str) -> bool:
    """Editors and agents keep a dot folder, which people ignore in their own git config."""
    top = path.partition("/")[0]
    return bool(_DOT_FOLDER.fullmatch(top) and not project.places.ending(top)) and top != ".github"


def is_known_to_code(project: Project, path: str) -> bool:
    """A file that the code names is one that it writes, or finds on its user's machine."""
    name = posixpath.basename(path)
    if extension(name) in SOURCE or "*" in name:
        return False
    holders = [p for p in project.holders(name) if extension(p) in SOURCE][:_MAX_HOLDERS]
    # The code may keep a former name only to help those who still have it.
    former = re.compile(rf"(?:LEGACY|DEPRECATED|OLD)_\w+ *= *[\"']{re.escape(path)}[\"']")
    texts = (project.text(holder) for holder in holders)
    return any(_names(holder, project.text(holder), path) for holder in holders) and not any(
        former.search(text) for text in texts if path in text
    )


def _names(holder: str, text: str, path: str) -> bool:
    name = posixpath.basename(path)
    for at in occurrences(name, holder, text):
        edges = text[at - 1 : at] + text[at + len(name) : at + len(name) + 1]
        is_whole = "/" in path and text.endswith(path, 0, at + len(name))
        if "." in name or is_whole or edges in ('""', "''"):
            return True
    return False


def may_be_empty(project: Project, path: str) -> bool:
    """Git cannot hold an empty folder, and one for people's own material starts empty."""
    name = posixpath.basename(path)
    has_code = bool(SOURCE & project.places.extensions)
    return "." not in name and (name in _FOR_MATERIAL or path.startswith("raw/") or not has_code)
