"""What shows that a name which the code never had is meant as one of the project's own."""

import re
from collections import defaultdict

from claimdesk.checks.drift import cues, requirements, vocabulary
from claimdesk.checks.drift.definitions import definition
from claimdesk.checks.drift.naming import MAX_FILES, NAME, Name, is_composed
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.references import looks_like_a_path
from claimdesk.checks.drift.roles import SOURCE, extension
from claimdesk.checks.drift.statement import (
    Mark,
    Stance,
    is_placeholder,
    words_of,
)

_DOES = re.compile(r" +(?!is|has|as)[a-z]+s (?:the|an?|all|each|every) ")
_VARIABLE = re.compile(r"(?:(?:NEXT_|EXPO_|NUXT_)?PUBLIC_|VITE_|REACT_APP_)?+([A-Z\d]+)_[A-Z\d_]+")
_FAMILY = 4
_MANY_NAMES = 8
_MOSTLY_TRUE = 0.75


def why_it_is_ours(page: Page, name: Name, live: int, named: int) -> str | None:
    """A name that was never here is most often a library's. What shows that this one is not."""
    project, statement = page.project, name.statement
    if (
        statement.fenced
        or (name.mention.mark is not Mark.CODE and not name.text.isupper())
        or project.holders(name.text)
        or statement.stance_on(name.mention) is not Stance.ASSERTED
        or is_placeholder(name.text)
        or vocabulary.is_well_known(name.text)
        or is_read_by_a_library(project, name.text)
        or is_composed(project, name)
    ):
        return None
    if path := _file_beside(project, name):
        return f"The claim places it in {path}."
    if name.text.isupper() and (sibling := _variable_like(project, name.text)):
        return f"The project's own variables begin the same way, as in {sibling}."
    if name.mention.mark is not Mark.CODE:
        return None
    if name.owner:
        is_ours = _defining_file(project, name)
        return f"The claim makes it a member of {name.owner}, in {is_ours}." if is_ours else None
    if cues.UNREAD_SCRIPT.search(statement.text):
        return None
    if not page.source.scope.task and (peers := _defined_peers(project, name)):
        return f"It is listed with {' and '.join(peers[:2])}, which the code defines."
    return None if page.source.scope.task else _why_the_page_is_ours(page, name, live, named)


def is_read_by_a_library(project: Project, name: str) -> bool:
    """A variable that begins with the name of an SDK, or of one of the project's packages."""
    found = _VARIABLE.fullmatch(name)
    is_a_packages = found and found[1].lower() in project.learn(_package_prefixes)
    return bool(is_a_packages or vocabulary.READ_BY_AN_SDK.fullmatch(name))


def _package_prefixes(project: Project) -> set[str]:
    packages = project.learn(requirements.packages)
    return {re.split("[/-]", package.lstrip("@"))[0] for package in packages}


def _why_the_page_is_ours(page: Page, name: Name, live: int, named: int) -> str | None:
    """Weaker signs, which count in a small project or among names that are mostly right."""
    project, statement = page.project, name.statement
    is_small = project.is_small and named - live <= _MANY_NAMES + live
    is_reliable = live >= _MOSTLY_TRUE * named
    if not (is_small or live * 2 >= named):
        return None
    before, after = statement.prose[: name.mention.start], statement.prose[name.mention.end :]
    if not cues.ADVICE.search(before) and (kin := _family(project, name.text)):
        return f"Others of its kind each have a file, such as {kin}."
    if not (is_small or is_reliable):
        return None
    if vocabulary.KIND_AFTER.match(after) and (is_small or re.search(r"\bthe\W+$", before)):
        return "The claim speaks of it as part of this code."
    is_variable = name.text.isupper() and vocabulary.VARIABLE.search(statement.prose)
    is_subject = not before.strip() and _DOES.match(after)
    if is_small and (
        name.is_called or is_variable or is_subject or vocabulary.KIND_BEFORE.search(before)
    ):
        return "The claim speaks of it as part of this code."
    # Rules and lessons often name a library's API. A memory bank and a list's entries do not.
    is_described = "memory-bank/" in page.source.path or statement.opens_with(name.mention)
    if is_reliable and is_described and live >= _MANY_NAMES and not cues.ADVICE.search(before):
        return f"The code has {live} of the {named} names that this file gives."
    return None


def _defined_peers(project: Project, name: Name) -> list[str]:
    """The two or more names in one list with it, if the code defines them all."""
    peers = [peer.text.removesuffix("()") for peer in name.statement.peers(name.mention)]
    is_defined = (
        NAME.fullmatch(peer)
        and len(words_of(peer)) > 1
        and any(
            definition(peer, path, project.text(path)) is not None
            for path in project.holders(peer)[:MAX_FILES]
        )
        for peer in peers
    )
    return peers if len(peers) > 1 and all(is_defined) else []


def _family(project: Project, name: str) -> str | None:
    """A file of one of the many classes whose names end as this one does: a job, a service."""
    is_a_class = name[0].isupper() and not name.isupper() and len(words_of(name)) > 2
    kin = project.learn(_families).get(words_of(name)[-1], []) if is_a_class else []
    return kin[0] if len(kin) >= _FAMILY else None


def _families(project: Project) -> dict[str, list[str]]:
    found = defaultdict(list)
    for path in project.files:
        if (kind := vocabulary.FILE_OF_A_KIND.search(path)) and extension(path) in SOURCE:
            found[kind[1].lower()].append(path)
    return found


def _variable_like(project: Project, name: str) -> str | None:
    """A file with other variables under the same prefix, if that prefix is the project's name."""
    head = name.partition("_")[0]
    is_ours = any(
        re.search(rf'(?im)^\W*(?:name\W+|module \S*/){head}"?,?$', project.text(path))
        for path in project.named("pyproject.toml", "package.json", "Cargo.toml", "go.mod")[:3]
    )
    paths = project.files if is_ours and len(project.files) < MAX_FILES else []
    code = (path for path in paths if extension(path) in SOURCE)
    return next((path for path in code if f'"{head}_' in project.text(path)), None)


def _file_beside(project: Project, name: Name) -> str | None:
    statement = name.statement
    for other in statement.mentions:
        if extension(other.text) not in SOURCE or not looks_like_a_path(
            other.text.removeprefix("mdc:")
        ):
            continue
        follows = other.start > name.start
        first, second = (name.mention, other) if follows else (other, name.mention)
        between = statement.prose[first.end : second.start]
        tie = vocabulary.PLACED_IN if follows else vocabulary.HOLDS
        if tie.fullmatch(between):
            return next(iter(project.named(other.text.removeprefix("mdc:").lstrip("./"))), None)
    return None


def _defining_file(project: Project, name: Name) -> str | None:
    """Of its owner: a module, or a class with no parent, since those show all of their members."""
    if name.owner.islower():
        is_module = name.mention.text.startswith(f"{name.owner}::")
        return next(iter(project.named(f"{name.owner}.rs")), None) if is_module else None
    alone = re.compile(rf"class {name.owner}(?::| *\{{)")
    holders = project.holders(name.owner)[:MAX_FILES]
    return next((path for path in holders if alone.search(project.text(path))), None)
