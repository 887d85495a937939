"""Which claims speak about this repository as it is now."""

import re
from itertools import pairwise

from claimdesk.checks.drift import cues
from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.statement import Statement
from claimdesk.model import UNASSERTED, Channel, Claim, Form, Source

MAX_CLAIM_CHARACTERS = 2000
# Files of past work, of plans, and about a person.
_NOT_THE_PRESENT = re.compile(
    r"\d{4}-?\d\d-?\d\d|(?<![a-z])(?:archived?|archives|changelog|decision[-_]?log|decisions|adrs?|"
    r"history|journal|logs?|sessions?|plans?|planning|roadmap|backlog|todo|tasks|reflections?|"
    r"creative|proposals?|prds?|specs?|progress|retrospectives?|daily|people)(?=[/.]|[-_]\d)"
    r"|[-_]plan\b|(?:^|/)plan[-_]|(?:^|/)user(?:\.md|_)"
    r"|(?:^|/)(?:[a-z]+-){1,4}\d{3,}\.md$|[-_](?:summary|report)\b"
)
_ARCHIVED = re.compile(r"(?:^|/)[._]?archived?s?/.+/|^[._]?archived?s?/")
# A context file may import these, though they tell of what was or will be.
_IMPORTED = re.compile(r"(?i:changelog)\.md$|(?:^|[/_])(?:PLAN|SPEC|ROADMAP)\.md$")
# What OpenSpec, BMAD, Spec Kit, SuperClaude and skill packs install is the same everywhere.
_INSTALLED = re.compile(
    r"(?:^|/)(?:openspec|\.\w+/skills/[^/]+)/AGENTS\.md$"
    r"|(?:^|/)\.[\w-]+/(?:.+/)?(?:(?:bmad|openspec|opsx|speckit)[/.-]|sc/)",
    re.IGNORECASE,
)
# Laravel Boost writes its general advice among the project's own rules, which come from `.ai/`.
_BOOST = re.compile(r"^=== (?!\.ai/).* rules ===\n(?:(?!=== |</laravel-boost).*\n)*", re.MULTILINE)
_SAMPLE = re.compile(r"[Ee]xample|[Tt]emplate|[Ss]ample|示例|模板")
_CODE_LIKE = re.compile(r"[`/_@\d]|\.\w|tabs|quotes|semicolons|npm|yarn|[Pp]oetry|[Uu]ses? ")
_FILE = re.compile(r"(?<![\w./-])[\w./-]{1,200}\.(?!md\b)[a-z]{1,5}\b", re.ASCII)


def statements_of(source: Source, project: Project) -> list[Statement]:
    is_installed = source.installed or _INSTALLED.search(source.path)
    is_of_another_time = _ARCHIVED.search(source.path) or _IMPORTED.search(source.path)
    if is_installed or source.channel is Channel.RAW or is_of_another_time:
        return []
    claims = [
        c for c in source.claims if len(c.text) <= MAX_CLAIM_CHARACTERS and c.form not in UNASSERTED
    ]
    claims = _without_samples(claims)
    if source.channel is Channel.CONTEXT and (lines := _installed_lines(project.text(source.path))):
        claims = [claim for claim in claims if claim.line not in lines]
    if source.channel is Channel.CONTEXT:
        return [Statement(c) for c in claims if not cues.PAST_DEED.match(c.text[:40].lower())]
    if _NOT_THE_PRESENT.search(source.path[len(source.scope.directory) :].lower()):
        return []
    if source.channel is Channel.WIKI and not _names_our_files(source, project):
        return []
    found = (Statement(claim) for claim in claims if _CODE_LIKE.search(claim.text))
    return [statement for statement in found if _is_about_the_present(statement)]


def _installed_lines(text: str) -> set[int]:
    sections = _BOOST.finditer(text) if "<laravel-boost-guidelines>" in text else ()
    spans = ([text.count("\n", 0, at) + 1 for at in section.span()] for section in sections)
    return {line for first, after in spans for line in range(first, after)}


def _without_samples(claims: list[Claim]) -> list[Claim]:
    """A whole document, pasted under "Example", brings its own headings and so escapes that one."""
    for earlier, claim in pairwise(claims):
        is_title = claim.form is Form.HEADING and not claim.headings
        if is_title and len(earlier.headings) > 1 and _SAMPLE.search(earlier.headings[-1]):
            return claims[: claims.index(claim)]
    return claims


def _is_about_the_present(statement: Statement) -> bool:
    text = statement.lower
    return statement.fenced or not (
        statement.claim.valid_to
        or cues.DATED.match(text)
        or cues.PAST_DEED.match(text)
        or cues.PERSONAL.search(text)
    )


def _names_our_files(source: Source, project: Project) -> bool:
    """A wiki page that names no file of ours is about the outside world."""
    text = "\n".join(
        claim.text for claim in source.claims if "`" in claim.text or "/" in claim.text
    )
    names = {name.lstrip("./") for name in _FILE.findall(text) if "raw/" not in name}
    return any(project.places.ending(name) for name in names) or any(
        "/" in name and project.former_places.ending(name) for name in names
    )
