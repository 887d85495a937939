"""The version of a dependency, a container image or a CI action, against the file that sets it."""

import re
from collections.abc import Iterator

from claimdesk.checks.drift import numbering, requirements
from claimdesk.checks.drift.finding import LIKELY, MISLEADS, Finding, Probing
from claimdesk.checks.drift.libraries import BY_FOLDED_NAME
from claimdesk.checks.drift.manifests import folder_of, own
from claimdesk.checks.drift.numbering import Stated, agree, allows, parse
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.requirements import Requirement, fold
from claimdesk.checks.drift.runtimes import RUNTIMES
from claimdesk.checks.drift.statement import Stance, Statement
from claimdesk.model import Form

_NUMBERED = re.compile(rf"(?<=[A-Za-z]){numbering.STATED}")
_NAME_BEFORE = re.compile(r"(?:[A-Z][\w.]* ){0,2}@?[A-Za-z][\w./-]*$", re.ASCII)
_TAG = re.compile(r"(?<![\w./-])([a-z][\w./-]{1,80}):(\d+(?:\.\d+)*(?:-[a-z][\w.]*\w)*)(?![\w/:])")
_RUNTIME_KEYS = {key for runtime in RUNTIMES.values() for key in runtime.keys.split("|")}
# Their numbers are those of a standard, whatever the package of that name has.
_STANDARDS = frozenset(
    "uuid oauth http ip tls sha md5 json yaml toml semver openapi graphql".split()
)
_CURRENT = re.compile(r"(?i)\W*(?:the )?current version(?: is)?[ :*`v]+(\d+\.\d+\.\d+)(?![\w-])")
_VERSION = re.compile(r'^(?:  "version":|version =) "(\d+\.\d+\.\d+)"', re.MULTILINE)
_DIGIT = re.compile(r"\d")


def probe(page: Page) -> Probing:
    for statement in page.statements:
        if statement.claim.form in (Form.CODE, Form.TREE) or not _DIGIT.search(statement.text):
            continue
        yield from _tags(page.project, statement)
        yield from _own_version(page, statement)
        for found in [] if statement.fenced else _NUMBERED.finditer(statement.text):
            name, declared = _named(page.project, statement, found)
            stated = declared and numbering.stated(statement, found.start() - len(name), found)
            if not stated or any(_is_compared(statement, name, r.spec) for r in declared):
                continue
            if not any(_bears_out(page.project, r, stated) for r in declared):
                named = [r for r in declared if "" != folder_of(r.path) in statement.text]
                near = [r for r in declared if r.path.startswith(page.directory)]
                yield _finding(page.project, stated, named or near or declared)


def _is_compared(statement: Statement, name: str, spec: str) -> bool:
    """A claim that also gives the true version compares the two."""
    if spec.count(".") > 1 and spec.lstrip("^~") in statement.text:
        return True
    major = (
        rf"(?:{re.escape(name)} v?|(?:[(,]|\b(?:for|to|than|and|in) ) ?v){parse(spec)[0]}\b(?!\.\d)"
    )
    return bool(re.search(major, statement.text))


def _named(
    project: Project, statement: Statement, found: re.Match[str]
) -> tuple[str, list[Requirement]]:
    """The longest name before a number that is a dependency."""
    before = _NAME_BEFORE.search(statement.text[max(0, found.start() - 80) : found.start()])
    if not before or found["gap"] in ("", ":", "v"):
        return "", []
    is_marked = "." in found["number"] or "v" in found["gap"] or bool(found["sign"])
    words = before[0].split(" ")
    for name in (" ".join(words[cut:]) for cut in range(len(words))):
        library = BY_FOLDED_NAME.get(fold(name))
        is_plain = found["gap"].strip("*` ") == "" and not name.islower()
        is_cell = "|" in found["gap"] and "version" in "".join(statement.claim.lead[-1:]).lower()
        if fold(name) in _RUNTIME_KEYS | _STANDARDS or not (
            is_marked or (library and (is_plain or is_cell))
        ):
            continue
        is_image = bool(library and not library.manifests)
        sources = [project.learn(requirements.tools)]
        if not is_image:
            sources = [project.learn(requirements.packages), *sources * ("-" in name)]
        keys = library.packages if library else (fold(name),)
        declared = next((known[key] for known in sources for key in keys if key in known), [])
        if declared or library:
            return name, [requirement for requirement in declared if parse(requirement.spec)]
    return "", []


def _bears_out(project: Project, declared: Requirement, stated: Stated) -> bool:
    version, floor = stated.version, parse(declared.spec)
    if version[0] == 0 and floor[0] > 1:  # the project's own package for that framework
        return True
    if version[0] and version[1:] == (0,):  # "2.0" is how people name the second generation
        version = version[:1]
    if allows(declared.spec, version) or (stated.is_minimum and agree(version[:1], floor)):
        return True
    if stated.is_minimum and version < floor:
        return not declared.spec.startswith(">")
    if declared.path.startswith(
        ".github/"
    ):  # it may be the version of the tool that the action runs
        given = project.text(declared.path)[declared.offset : declared.offset + 300]
        return any(agree(version, parse(v)) for v in re.findall(r"version: *\S+", given))
    return declared.path.endswith("go.mod") and version[0] > 1 and agree(version[:1], floor)


def _finding(project: Project, stated: Stated, declared: list[Requirement]) -> Finding:
    source, truth = declared[0], parse(declared[0].spec)
    precision = len(stated.version)
    is_certain = len({parse(r.spec)[:precision] for r in declared}) == 1
    is_action = source.path.startswith(".github/") and precision > len(truth)
    # `==0.111.0` cannot become a range by a change of number.
    is_certain &= not ("==" in stated.written and source.spec.startswith((">", "<", "~", "^")))
    is_major = not agree(stated.version[: 1 if truth[0] else 2], truth)
    truth_said = f"{source.path} has {source.name} {source.spec}"
    return Finding(
        claim=stated.statement.claim,
        subject=stated.written,
        truth=truth_said,
        summary=f"{truth_said}, not {numbering.dotted(stated.version)}",
        reason=f"The claim gives {numbering.dotted(stated.version)}, but {source.path} asks for "
        f"{source.name} {source.spec}.",
        cause=f"version {source.name} {source.path}",
        group=f"versions in {source.path}" if is_certain and not is_action else None,
        weight=MISLEADS if is_major else LIKELY - 0.2,
        swaps=stated.corrected(truth) if is_certain and not is_action else (),
        passages=(project.passage(source.path, source.offset),),
    )


def _own_version(page: Page, statement: Statement) -> Iterator[Finding]:
    found = _CURRENT.match(statement.text)
    if (
        not found
        or page.source.scope.task
        or statement.stance(*found.span()) is not Stance.ASSERTED
    ):
        return
    paths = own(page.project, "package.json", "pyproject.toml", "Cargo.toml")
    given = [(path, at) for path in paths if (at := _VERSION.search(page.project.text(path)))]
    near = [(path, at) for path, at in given if folder_of(path) == page.directory]
    # A manifest that was never raised is not where releases are numbered.
    if (
        near
        and all(at[1] != found[1] for _, at in given)
        and parse(near[0][1][1]) > parse(found[1])
    ):
        path, actual = near[0]
        yield Finding(
            claim=statement.claim,
            subject=found[1],
            truth=f"{path} has version {actual[1]}",
            summary=f"the version is {actual[1]} in {path}, not {found[1]}",
            reason=f"The claim gives {found[1]} as current, but {path} has {actual[1]}.",
            cause=f"version {path}",
            weight=LIKELY,
            swaps=((*found.span(1), actual[1]),),
            passages=(page.project.passage(path, actual.start(1)),),
        )


def _tags(project: Project, statement: Statement) -> Iterator[Finding]:
    for found in [] if statement.fenced else _TAG.finditer(statement.text):
        used = project.learn(requirements.tools).get(fold(found[1]), [])
        used = [image for image in used if parse(image.spec)]
        if not used or any(agree(parse(found[2]), parse(image.spec)) for image in used):
            continue
        if statement.stance(*found.span(), may_be_made=False) is Stance.ASSERTED:
            image, is_certain = used[0], len({image.spec for image in used}) == 1
            yield Finding(
                claim=statement.claim,
                subject=found[0],
                truth=f"{image.path} uses {image.name}:{image.spec}",
                reason=f"No Dockerfile, Compose file or workflow uses the tag {found[2]}.",
                cause=f"image {image.name}",
                weight=LIKELY,
                swaps=((*found.span(2), image.spec),) if is_certain else (),
                passages=(project.passage(image.path, image.offset),),
            )
