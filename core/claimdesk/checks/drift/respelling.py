"""The correction of a path that has moved, written the way that the old one was."""

import posixpath
import re
from urllib.parse import quote

from claimdesk.checks.drift import absences
from claimdesk.checks.drift.absences import Absence
from claimdesk.checks.drift.finding import Swap
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.references import Reference
from claimdesk.checks.drift.roles import is_common
from claimdesk.checks.drift.statement import Mark
from claimdesk.repo.tree import inside

_CALLED_A_FILE = re.compile(r"\bfile\W*$")


def swaps(page: Page, reference: Reference, absence: Absence) -> tuple[Swap, ...]:
    """The path's, and then its link label's. None unless the new place is certain."""
    statement, mention = reference.statement, reference.mention
    if not absence.successor or (absence.fate and not absences.is_followed(page.project, absence)):
        return ()
    new = _respelt(page, reference, absence)
    if not new or (not absence.fate and _is_another_file(page, reference, absence.successor)):
        return ()
    if absences.has_grown(page.project, absence) and "." in posixpath.basename(reference.path):
        is_given = reference.is_run or statement.text.startswith(":", mention.end)
        if is_given or _CALLED_A_FILE.search(statement.lower, 0, mention.start):
            return ()
        new += "/"
    if "\\" in mention.text:
        new = new.replace("/", "\\")
    return (mention.start, mention.end, new), *_label(reference, new)


def _is_another_file(page: Page, reference: Reference, namesake: str) -> bool:
    """With no history to go by: one that lies outside the page's folder, or has its own entry."""
    if not namesake.startswith(page.directory) and "/" not in reference.path:
        return True
    beside = (s for s in page.statements if s.claim.headings == reference.statement.claim.headings)
    return any(m.text == namesake and s.opens_with(m) for s in beside for m in s.mentions)


def _label(reference: Reference, new: str) -> tuple[Swap, ...]:
    """A link's label often repeats its path, or the name at the end of it."""
    text, mention, path = reference.statement.text, reference.mention, reference.path
    opening = text.rfind("[", 0, mention.start)
    if mention.mark is not Mark.LINK or opening < 0 or "." not in path:
        return ()
    name, new_name = posixpath.basename(path), posixpath.basename(new.rstrip("/"))
    if new_name != name and is_common(new_name):
        new_name = "/".join(new.split("/")[-2:])
    for old, shown in [(path, new)] * (name != path) + [(name, new_name)]:
        if (at := text.find(old, opening, mention.start)) >= 0:
            return ((at, at + len(old), shown),)
    return ()


def _respelt(page: Page, reference: Reference, absence: Absence) -> str | None:
    """The new path, from where the old one started."""
    written = reference.mention.text.replace("\\", "/")
    path, new = reference.path, absence.successor or ""
    if "*" in path:
        folder, pattern = posixpath.split(path)
        glob = f"{posixpath.dirname(new)}/{pattern}"
        return glob if "*" not in folder and page.project.places.matching(glob) else None
    if reference.mention.mark is Mark.LINK and reference.folder == "":
        return new
    if path.startswith("/"):
        return f"/{new}"
    slash = "/" * written.endswith("/")
    # Some write an import from the root, wherever its page lies.
    is_rooted = absence.fate and absence.path == path != inside(page.folder, path)
    if (reference.loaded and not is_rooted) or path.startswith(".."):
        relative = posixpath.relpath(f"/{new}", f"/{page.folder}") + slash
        dot = "./" * (written.startswith("./") and not relative.startswith(".."))
        return dot + (quote(relative) if " " in relative else relative)
    if not absence.path.endswith(path) and absence.fate:  # an import leaves out the extension
        absence = absence._replace(path=absence.path.rpartition(".")[0])
        new = new.rpartition(".")[0]
    name = posixpath.basename(new)
    if "/" not in written and name != path and page.project.places.ending(name) == [new]:
        return name
    start = absence.path.removesuffix(path)
    if not absence.fate:
        at = f"/{new}".find(f"/{path.partition('/')[0]}/")
        start = new[: max(at, 0)]
    is_lost = not (start and new.startswith(start))
    if is_lost and (reference.folder or ("/" not in path and slash and absence.path != path)):
        return None
    prefix = written[: len(written) - len(path) - len(slash)]
    if new.startswith(start):
        return prefix + new[len(start) :] + slash
    return None if prefix else new + slash
