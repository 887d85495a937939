"""Libraries that the project is said to use, and no manifest has."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from claimdesk.checks.drift import cues, requirements
from claimdesk.checks.drift.finding import LIKELY, MISLEADS, Finding, Probing, Search
from claimdesk.checks.drift.libraries import (
    BROUGHT_BY,
    BY_FOLDED_NAME,
    IN_CODE_ONLY,
    LIBRARIES,
    Library,
)
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.requirements import Requirement, fold
from claimdesk.checks.drift.roles import Role, in_comment, role_of
from claimdesk.checks.drift.statement import Mark, Stance, Statement
from claimdesk.repo.commit_tree import read_blobs
from claimdesk.repo.history import Change

_PACKAGE = re.compile(r"(?:@[\w-]+/)?[A-Za-z][\w-]+(?:/[\w-]+)?", re.ASCII)
_WORD = re.compile(r"(?<![\w./@-])[A-Za-z][\w-]*(?:\.(?:js|IO))?(?![\w/-]|\.\w)", re.ASCII)
_FIRST_WORDS = {name.split()[0] for name in LIBRARIES}
_STACK = cues.phrases(
    r"""stack, technolog\w+, dependenc\w+, (?<!testing )librar\w+, frameworks?, built (?:with|on),
    we use,
    (?:project|app|repo\w*|backend|frontend|service|api|tests?) (?:uses?|runs? (?:on|with))""",
    "技术栈 依赖 框架",
)
_IN_USE = cues.phrases(
    "uses?, using, used, with, via, imports?, librar\\w+, packages?, crate, gem, for, powered",
    "使用",
)
_RELIED_ON = re.compile(r"\b(?:(?:is|are) \w+ (?:with|by|using|via)|uses|runs? on)[ *`]+$")
# A word that ends its phrase: "logs go through winston, ...", but not "with debug output".
_PLAIN = re.compile(
    r"(?:\b(?:with|via|through|[Uu]ses?|using|by)|:\**) (?:the )?([A-Za-z][\w/-]{2,})"
    r"(?=$|[,;)]|\.(?!\w)| (?:for|to|and|as|in|when|only|library|package)\b| \()",
    re.ASCII,
)
_SUPPORTED = re.compile(r"\bsupports? [\w ,`*]{0,40}$")
_MEMBER = re.compile(r'"name": *"(@[\w-]+/[\w.-]+)"')
_CHOICE = re.compile(r"\bor\b|\w/\w|\betc\b|-(?:like|style|compatible)|alternativ|inspired|或")
_COMMITS, _MANIFESTS = 10, 8
_ENTRY_LENGTH = 120


class Use(NamedTuple):
    statement: Statement
    name: str
    start: int
    library: Library | None
    is_run: bool = False
    is_plain: bool = False
    """An unmarked word, which may be only English."""

    @property
    def keys(self) -> tuple[str, ...]:
        return self.library.packages if self.library else (fold(self.name),)


def probe(page: Page) -> Probing:
    project = page.project
    if not project.learn(requirements.manifests):
        return
    present, dropped = project.learn(_present), project.learn(_dropped)
    uses = [use for statement in page.statements for use in _uses(statement)]
    uses += [use for statement in page.statements for use in _plain_uses(statement, dropped)]
    uses += [
        Use(
            run.statement,
            run.program,
            run.words[0].start,
            BY_FOLDED_NAME.get(run.program),
            is_run=True,
        )
        for command in page.commands
        if (run := command.launched) != command and run.program.isalnum()
    ]
    doubted = [
        (use, former)
        for use in {(use.statement, use.start): use for use in reversed(uses)}.values()
        if all(key not in present for key in use.keys)
        for former in [next((dropped[key] for key in use.keys if key in dropped), None)]
        if (former and _meant_the_package(project, use, former[0])) or _is_listed(page, use)
    ]
    yield Search([use.name for use, _ in doubted])
    for use, former in doubted:
        if not _has_kin(use, present) and not _is_in_the_code(project, use):
            yield _finding(use, former)


def _uses(statement: Statement) -> Iterator[Use]:
    if statement.fenced:
        return
    text = statement.text
    taken: set[int] = set()
    words = list(_WORD.finditer(text)) if not _FIRST_WORDS.isdisjoint(_WORD.findall(text)) else []
    for at, word in enumerate(words):
        names = (text[word.start() : last.end()] for last in reversed(words[at : at + 3]))
        name = next((name for name in names if name in LIBRARIES), None)
        if name and word.start() not in taken and LIBRARIES[name].manifests:
            taken.update(range(word.start(), word.start() + len(name)))
            yield Use(statement, name, word.start(), LIBRARIES[name])
    for name, start, mark in statement.mentions:
        if mark in (Mark.CODE, Mark.BOLD) and start not in taken and _PACKAGE.fullmatch(name):
            library = IN_CODE_ONLY.get(name) or BY_FOLDED_NAME.get(fold(name))
            yield Use(statement, name, start, library if mark is Mark.CODE else None)


def _plain_uses(statement: Statement, dropped: Collection[str]) -> Iterator[Use]:
    for found in _PLAIN.finditer(statement.text) if dropped and not statement.fenced else ():
        if fold(found[1]) in dropped and statement.prose[found.start(1)].isalpha() != (
            "/" in found[1]
        ):
            yield Use(statement, found[1], found.start(1), None, is_plain=True)


def _members(path: str, text: str) -> list[Requirement]:
    """A package of the workspace can be imported like any other."""
    found = _MEMBER.search(text) if path.endswith("/package.json") else None
    return [Requirement(found[1], "", path, found.start(1))] if found else []


def _present(project: Project) -> set[str]:
    paths = project.learn(requirements.manifests)
    members = (member for path in paths for member in _members(path, project.text(path)))
    return {*project.learn(requirements.packages), *(fold(member.name) for member in members)}


def _dropped(project: Project) -> dict[str, tuple[Requirement, Change]]:
    """What the manifests asked for at commits spread over the past, each at its latest."""
    former = (p for name in requirements.PACKAGES for p in project.former_places.ending(name))
    paths = project.learn(requirements.manifests)[:_MANIFESTS]
    paths += sorted(former, key=lambda path: path.count("/"))[:4]
    commits = dict.fromkeys(project.history.mainline[:2] + project.history.spread(_COMMITS))
    asked = {f"{change.commit}:{path}": (path, change) for change in commits for path in paths}
    found: dict[str, tuple[Requirement, Change]] = {}
    seen = set()
    for name, data in read_blobs(project.tree.git, asked).items():
        path, change = asked[name]
        text = "" if data in seen else data.decode(errors="replace")
        for old in (*requirements.read(path, text), *_members(path, text)):
            *_, owner, last = ["", *fold(old.name).split("/")]
            keys = {fold(old.name), last, f"{owner}/{last}"}
            for key in keys if old.name[0] != "@" else [fold(old.name)]:
                found.setdefault(key, (old, change))
        seen.add(data)
    present = project.learn(_present)
    return {key: former for key, former in found.items() if key not in present}


def _is_vouched_for(use: Use) -> bool:
    stance = use.statement.stance(use.start, use.start + len(use.name), may_be_made=False)
    return stance is Stance.ASSERTED and not _SUPPORTED.search(use.statement.lower, 0, use.start)


def _is_in_a_stack(use: Use) -> bool:
    claim = use.statement.claim
    # Deep in a paragraph, a library is as often the subject of a story.
    above = [*claim.headings[-2:], *claim.lead[-1:]]
    near = claim.text[max(0, use.start - _ENTRY_LENGTH) : use.start + _ENTRY_LENGTH // 2]
    is_an_entry = use.start < _ENTRY_LENGTH
    return is_an_entry and bool(_STACK.search(" ".join([*above, near]).lower()))


def _meant_the_package(project: Project, use: Use, former: Requirement) -> bool:
    """A package's name is often a plain word, so the sentence must treat it as a library."""
    if not _is_vouched_for(use):
        return False
    is_distinct = use.library or "-" in use.name or "/" in use.name
    is_in_use = _IN_USE.search(use.statement.prose)
    if "transitive" in use.statement.prose:
        return False
    if not use.is_plain and (_is_in_a_stack(use) or (is_distinct and is_in_use)):
        return True
    is_said = use.is_plain or use.is_run or is_distinct or is_in_use
    return bool(is_said) and former.name in project.as_written(use.statement.claim, former.path)


def _is_listed(page: Page, use: Use) -> bool:
    """A well-known library, given as part of the stack, in an ecosystem that the project has."""
    if (
        not use.library
        or use.is_run
        or page.source.scope.task
        or not page.project.named(*use.library.manifests)
    ):
        return False
    end = use.start + len(use.name)
    has_version = re.match(r"[*`]* v?\d", use.statement.text[end:])
    is_offered = _CHOICE.search(use.statement.lower, max(0, use.start - 30), end + 30)
    is_relied_on = _RELIED_ON.search(use.statement.lower, 0, use.start)
    return (
        bool(has_version or is_relied_on or _is_in_a_stack(use))
        and not is_offered
        and _is_vouched_for(use)
    )


def _has_kin(use: Use, present: set[str]) -> bool:
    """`@prisma/client` stands for Prisma. `@tanstack/react-router` is not React Router."""
    names = {*use.keys, fold(use.name)}
    if any(bringer in present for name in names for bringer in BROUGHT_BY.get(name, ())):
        return True
    return any(
        package.lstrip("@").startswith(name) or (package[0] != "@" and name in package)
        for package in present
        for name in names
    )


def _is_in_the_code(project: Project, use: Use) -> bool:
    """It may come with another package, or from a CDN; or the name may now be the project's own."""
    spelt = re.escape(use.name.removesuffix(".js")).replace(r"\ ", "[ -]?")
    scoped = r"(?<![a-z]/)" if " " in use.name else ""
    pattern = re.compile(rf"{scoped}(?<![\w-]){spelt}(?![\w-])", re.IGNORECASE)
    for path in project.holders(use.name)[:200]:
        text = project.text(path) if role_of(path) >= Role.TEST else ""
        if any(not in_comment(path, text, found.start()) for found in pattern.finditer(text)):
            return True
    name = use.name.lower()
    configs = (f"{name}.config", f".{name}rc", use.name)
    return any(project.places.ending(file) or project.places.with_stem(file) for file in configs)


def _finding(use: Use, former: tuple[Requirement, Change] | None) -> Finding:
    statement, end = use.statement, use.start + len(use.name)
    version = re.match(r" v?\d[\d.]*\d| v?\d", statement.text[end:])
    told = f" {former[0].path} had {former[0].name} {former[1]}." if former else ""
    return Finding(
        claim=statement.claim,
        subject=use.name + (version[0] if version else ""),
        truth=f"dropped from {former[0].path}" if former else "no manifest has it",
        is_proven=bool(former),
        changed=former[0].path if former else None,
        lost=former[0].name if former else None,
        reason=f"No manifest has {use.name}, and no code names it outside comments.{told}",
        cause=f"dependency {use.keys[0]}",
        weight=MISLEADS if former else LIKELY,
        void=bool(former)
        and any(m.start == use.start and statement.opens_with(m) for m in statement.mentions),
    )
