"""Functions, classes, constants and environment variables that the code does not have."""

import re
from collections import Counter

from claimdesk.checks.drift import vocabulary
from claimdesk.checks.drift.definitions import definition
from claimdesk.checks.drift.finding import LIKELY, Finding, Probing, Search, SearchPast
from claimdesk.checks.drift.naming import MAX_FILES, Name, is_composed, names_in, pieces
from claimdesk.checks.drift.own_names import is_read_by_a_library, why_it_is_ours
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.past import Trace
from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.roles import Role, role_of
from claimdesk.checks.drift.statement import (
    Mark,
    Mention,
    Stance,
    words_of,
)
from claimdesk.checks.drift.traces import gone

_SETS = re.compile(r"[\"'](?:\] = |, [\"'])")
_DEFINES_A_TYPE = re.compile(
    r"\b(?:class|struct|trait|interface|enum|type|record|module|object|model|function|const) "
)


def probe(page: Page) -> Probing:
    project = page.project
    names = [name for s in page.statements for name in names_in(s) if not page.warns_in(s)]
    if not names:
        return
    yield Search([part for name in names for part in (name.text, name.owner, *pieces(name))])
    live = {text for text in {name.text for name in names} if _is_live(project, text)}
    spelt = {name.text for name in names if not name.is_plain}
    missing = [
        name
        for name in names
        if name.text not in live and name.statement.stance_on(name.mention) > Stance.SILENT
    ]
    # A list that the code mostly lacks is another system's: its tables, its API.
    lists: Counter[tuple[str, ...]] = Counter()
    for name in names:
        if name.statement.opens_with(name.mention):
            lists[_list_of(name)] += 1 if name.text in live else -1
    yield SearchPast([(name.text, name.statement.claim) for name in missing])
    for name in missing:
        trace = project.past.traces.get(name.text)
        if trace and project.holds(trace.path) and _is_meant(name):
            if (
                _is_a_field_now(project, name, trace)
                or _outlives_its_test(project, name, trace)
                or is_composed(project, name)
                or (name.is_plain and not _was_meant(project, name, trace))
            ):
                continue
            at = Mention(name.text, name.start, name.mention.mark)
            is_entry = name.statement.opens_with(name.mention)
            yield gone(name.statement, at, name.subject, trace, is_entry)
        elif lists[_list_of(name)] < -1:
            continue
        elif not name.is_plain and (
            why := why_it_is_ours(page, name, len(live & spelt), len(spelt))
        ):
            yield _unknown(name, why)


def _list_of(name: Name) -> tuple[str, ...]:
    return *name.statement.claim.headings, *name.statement.claim.lead


def _is_live(project: Project, name: str) -> bool:
    """In the product, outside comments; or defined by a test or an example for its own use."""
    if project.places.with_stem(name) or project.places.ending(name):
        return True
    for path in sorted(project.holders(name), key=role_of, reverse=True)[:200]:
        text = project.text(path)
        if role_of(path) is Role.PRODUCT:
            if project.has(name, [path]):
                return True
            continue
        at = definition(name, path, text)
        # A test that only sets a variable does not show that anything reads it.
        if at is None:
            continue
        is_assigned = text.endswith("env.", 0, at) and text.startswith((" = ", ";"), at + len(name))
        if not (is_assigned or _SETS.match(text, at + len(name))):
            return True
    return False


def _is_meant(name: Name) -> bool:
    """An example counts too, if it was plainly taken from this code."""
    is_distinct = name.mention.mark is Mark.CODE and len(words_of(name.text)) > 1
    is_asserted = name.statement.stance_on(name.mention) is Stance.ASSERTED
    return (is_asserted or is_distinct) and not vocabulary.is_well_known(name.text)


def _outlives_its_test(project: Project, name: Name, trace: Trace) -> bool:
    """What only the tests ever had lives for as long as they name it, or a library reads it."""
    return role_of(trace.path) is Role.TEST and (
        project.has(name.text, project.holders(name.text)[:MAX_FILES])
        or is_read_by_a_library(project, name.text)
    )


def _is_a_field_now(project: Project, name: Name, trace: Trace) -> bool:
    """Settings libraries read `CACHE_TTL` from the environment into a field `cache_ttl`."""
    field = name.text.lower()
    paths = project.holders(field) if name.text.isupper() and "env" in trace.line.lower() else []
    product = (path for path in paths[:MAX_FILES] if role_of(path) is Role.PRODUCT)
    return project.has(field, product)


def _was_meant(project: Project, name: Name, trace: Trace) -> bool:
    """A plain word must have named a type, or a member of its owner, when the claim was written."""
    then = project.as_written(name.statement.claim, trace.path)
    if definition(name.text, trace.path, then) is None:
        return False
    if not name.owner:
        return bool(_DEFINES_A_TYPE.search(trace.line))
    return any(word in f"{trace.path} {then}".lower() for word in words_of(name.owner)[-1:])


def _unknown(name: Name, why: str) -> Finding:
    return Finding(
        claim=name.statement.claim,
        subject=name.subject,
        truth=f"the code has no {name.text}",
        reason=f"No code, test or settings file holds {name.text}, in any spelling. {why}",
        cause=f"name {name.text}",
        weight=LIKELY,
    )
