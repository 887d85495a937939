"""A stated value against the values that code sets, and its correction."""

import re

from claimdesk.checks.drift.code import occurrences
from claimdesk.checks.drift.definitions import line_around
from claimdesk.checks.drift.finding import MISLEADS, Finding
from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.roles import Role, role_of
from claimdesk.checks.drift.settings import Setting, same, value_of
from claimdesk.checks.drift.statement import Mention, Statement, words_of
from claimdesk.model.secrets import masks_in

_UNITS = {
    name: (kind, size)
    for kind, size, names in (
        ("time", 1, "ms millis milliseconds"),
        ("time", 1000, "s sec secs second seconds"),
        ("time", 60_000, "mins minute minutes"),
        ("time", 3_600_000, "h hour hours"),
        ("time", 86_400_000, "day days"),
        ("size", 1, "bytes"),
        ("size", 1024, "kb kib"),
        ("size", 1024**2, "mb mib"),
        ("size", 1024**3, "gb gib"),
    )
    for name in names.split()
}
SWITCHED = {"on": "off", "off": "on", "enabled": "disabled", "disabled": "enabled"}


def is_given_nearby(project: Project, value: str, word: str) -> bool:
    """Whether any line has both the value and the word: a setting of another name."""
    for path in project.holders(value)[:400]:
        text = project.text(path) if role_of(path) is Role.PRODUCT else ""
        for at in occurrences(value, path, text):
            if word[:4] in "".join(line_around(text, at, at)).lower():
                return True
    return False


def refuted(
    project: Project, statement: Statement, value: Mention, found: list[Setting]
) -> Finding | None:
    """A finding, if code sets a default and nowhere gives the stated value."""
    stated = value_of(value.text)
    if value.text in SWITCHED and any(isinstance(setting.value, bool) for setting in found):
        stated = value.text in ("on", "enabled")
    if any(same(stated, setting.value) for setting in found):
        return None
    defaults = [setting for setting in found if setting.is_default]
    known = [
        setting for setting in defaults if type(setting.value) is type(stated) and setting.written
    ]
    if not known or len(known) * 2 <= len(defaults):
        return None
    if any(masks_in(_line(project, setting)) for setting in known):
        return None  # the truth is a secret, and must not reach a context file
    setting = known[0]
    is_a_share = isinstance(stated, float) and 0 < stated < 1 < float(setting.value)
    if is_a_share or setting.value == "":
        return None  # another scale is another setting, and an empty default is filled in later
    truth = f"{setting.path} sets {setting.name} to {setting.written}"
    return Finding(
        claim=statement.claim,
        subject=value.text,
        truth=truth,
        summary=f"{setting.name} is {setting.written} in {setting.path}, not {value.text}",
        reason=f"The claim gives {value.text}, but {truth}, and no code gives it {value.text}.",
        cause=f"value {setting.path} {setting.name}",
        weight=MISLEADS,
        swaps=((value.start, value.end, new),)
        if (new := _rewritten(project, statement, value, known))
        else (),
        passages=tuple(project.passage(s.path, s.offset) for s in known[:2]),
    )


def _is_scaled(project: Project, setting: Setting) -> bool:
    """As `5 * time.Minute` is."""
    return bool(re.search(r"(?i)minute|hour|milli|days?\b", _line(project, setting)))


def _line(project: Project, setting: Setting) -> str:
    return "".join(line_around(project.text(setting.path), setting.offset, setting.offset))


def _rewritten(
    project: Project, statement: Statement, value: Mention, known: list[Setting]
) -> str | None:
    """The true value in the claim's spelling, if all agree on it and no unit stands in the way."""
    stated, actual, written = value_of(value.text), known[0].value, known[0].written
    if any(setting.value != actual for setting in known):
        return None
    if isinstance(actual, bool):
        if value.text in SWITCHED:
            return SWITCHED[value.text]
        return str(actual) if value.text[0].isupper() else str(actual).lower()
    if isinstance(actual, str) or not isinstance(stated, float):
        return value.text.replace(str(stated), str(actual)) if stated else None
    after = statement.lower[value.end :]
    if re.match(r"[`*]* ?\w{0,7} ?[(=] ?\d| ?(?:k|m|min)\b", after):
        return None  # it is given twice, or on another scale
    unit = re.match(r"[`*]*[ -]?([a-z]+)", after)
    stated_in = _UNITS.get(unit[1]) if unit else None
    if stated_in is None:
        return None if "*" in written else written.strip("\"'").replace("_", "")
    set_in = next((_UNITS[word] for word in words_of(known[0].name)[::-1] if word in _UNITS), None)
    is_in_seconds = stated_in == _UNITS["s"] and actual < 1000 and not _is_scaled(project, known[0])
    set_in = set_in or (stated_in if is_in_seconds else None)
    if set_in is None or set_in[0] != stated_in[0]:
        return None
    converted = actual * set_in[1] / stated_in[1]
    return f"{converted:.10g}" if converted == round(converted, 1) else None
