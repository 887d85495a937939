"""The stated value of a named setting, against the code that sets it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from claimdesk.checks.drift import cues
from claimdesk.checks.drift.finding import Probing, Search
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.refuting import refuted
from claimdesk.checks.drift.settings import LITERAL, NUMBER, Setting, settings
from claimdesk.checks.drift.statement import Mark, Mention, Stance, Statement, words_of
from claimdesk.model import Form

_NAME = re.compile(r"(?:--?|\$|(?:\w+\.)*)([A-Za-z][\w-]{2,60})(?: [<\[A-Z]\S*)?", re.ASCII)
_VALUE = (
    rf"[`*]*(?P<value>{NUMBER}(?![\d.,]*\d|[-–/x%])|{LITERAL}|(?<=`)[a-z][\w.-]*(?=`))"
    r"(?! ?[-–*] ?\d| ?×)"  # a range or a product
)
_DEFAULT = re.compile(
    rf"(?:(?i:\bdefaults?(?: value)?(?: is| to| of)?)|默认值?[为是]?)[ :=：*]*{_VALUE}", re.ASCII
)
_IS = re.compile(
    rf"[`*]* ?(?:(?:is(?: set to)?|=|为|是) ?|\((?=`?\d[\d.,_]*`?\w{{0,3}}\))){_VALUE}"
)
_CONSTANT = re.compile(
    rf"(?:(?:export|const|static|final|pub) )*(?P<name>[A-Z][A-Z0-9_]{{3,60}})(?:: ?\w+)? = "
    rf"(?P<value>{NUMBER}|[Tt]rue|[Ff]alse);?(?: +(?:#|//).*)?"
)
_FENCED = re.compile(r"(?:export |# ?)?(?P<name>[A-Za-z_]\w{3,60}) ?[=:]")
_CELL = re.compile(rf" *{_VALUE}[`*]* ?[a-z]{{0,7}} *")
_DEFAULT_OF = re.compile(r"[Dd]efault (?:value )?(?:for |of )?`?$")
_BY_DEFAULT = re.compile(r"[`*]*(?: ?[a-z]{1,8})? by default")
_SWITCHED = re.compile(r"[`*]* is (?P<value>on|off|enabled|disabled) by default")
_GLOSSED = re.compile(rf"(?<![\w.,/~<>–-])(?P<value>{NUMBER})[*`]* ?(?:[A-Za-z]+ ){{0,2}}\(`$")
_ADJACENT = 12
_MENTIONS_A_DEFAULT = re.compile(r"[Dd]efault|默认")


class Claimed(NamedTuple):
    statement: Statement
    name: str
    value: Mention


def probe(page: Page) -> Probing:
    claimed = [one for s in page.statements for one in (_in_a_fence if s.fenced else _in_prose)(s)]
    if not claimed:
        return
    tails = [one.name.partition("_")[2] for one in claimed if one.name.isupper()]
    yield Search([*tails, *(name for one in claimed for name in _spellings(one.name))])
    for one in claimed:
        statement, value = one.statement, one.value
        needed = Stance.ASSERTED if statement.fenced else Stance.TENTATIVE
        if statement.setting < needed or statement.lower.startswith("if "):
            continue
        found = _most_relevant(statement, settings(page.project, _spellings(one.name)), one.name)
        found = found or _under_a_prefix(page.project, one.name)
        if f"--{one.name}" in statement.text and not _is_our_flag(page.project, one.name, found):
            continue
        if finding := refuted(page.project, statement, value, found):
            yield finding


def _is_our_flag(project: Project, name: str, found: list[Setting]) -> bool:
    """Another tool's `--limit` has nothing to do with our constant of that name."""
    texts = (project.text(setting.path) for setting in found)
    return "-" in name or any(
        f"--{name}" in text or f'"{name}"' in text or "#[arg(" in text for text in texts
    )


def _spellings(name: str) -> tuple[str, ...]:
    return name, f"default_{name}", f"{name}_default"


def _under_a_prefix(project: Project, name: str) -> list[Setting]:
    """Settings libraries read `SHOP_CACHE_TTL` into `cache_ttl`, given the prefix `SHOP_`."""
    head, _, rest = name.partition("_")
    if not name.isupper() or not rest or project.holders(name):
        return []
    prefix = re.compile(rf"(?i)prefix\W{{1,6}}{head}_?[\"']")
    return [s for s in settings(project, [rest]) if prefix.search(project.text(s.path))]


def _in_a_fence(statement: Statement) -> Iterator[Claimed]:
    text = statement.text
    if statement.claim.form is Form.CODE and (found := _CONSTANT.fullmatch(text)):
        yield _one(statement, found["name"], found)
    elif (named := _FENCED.match(text)) and (found := _DEFAULT.search(text, named.end())):
        if "..." in found["value"]:
            return
        yield _one(statement, named["name"], found)


def _in_prose(statement: Statement) -> Iterator[Claimed]:
    text = statement.text
    for span in statement.spans:
        found = _CONSTANT.fullmatch(text, span.start, span.end)
        if found and statement.stance_on(span) is Stance.ASSERTED:
            yield _one(statement, found["name"], found)
    names = [
        (mention, found[1])
        for mention in statement.mentions
        if mention.mark is not Mark.LINK and (found := _NAME.fullmatch(mention.text))
        if mention.mark is Mark.CODE or "_" in mention.text
    ]
    for mention, name in names:
        found = _IS.match(text, mention.end)
        is_fixed = found and (
            name.isupper()
            or (len(words_of(name)) > 1 and not cues.NOT_THE_VALUE.search(statement.prose))
            or _DEFAULT_OF.search(text, 0, mention.start)
            or _BY_DEFAULT.match(text, found.end())
        )
        found = found if is_fixed else _SWITCHED.match(text, mention.end) or _before(text, mention)
        if found and statement.stance_on(mention) is Stance.ASSERTED:
            yield _one(statement, name, found)
    if names and (found := _in_a_column(statement)):
        yield _one(statement, names[0][1], found)
    for found in _DEFAULT.finditer(text) if names else ():
        earlier = [(m, name) for m, name in names if m.end <= found.start()]
        entries = [(m, name) for m, name in earlier if statement.opens_with(m)]
        is_next = earlier and found.start() - earlier[-1][0].end < _ADJACENT
        if chosen := earlier[-1:] if is_next or len(earlier) == 1 else entries:
            yield _one(statement, chosen[0][1], found)


def _before(text: str, mention: Mention) -> re.Match[str] | None:
    """As in "locks after 3 logins (`MAX_LOGINS`)"."""
    if len(words_of(mention.text)) < 2 or not text.startswith("`)", mention.end):
        return None
    return _GLOSSED.search(text, max(0, mention.start - 40), mention.start)


def _one(statement: Statement, name: str, found: re.Match[str]) -> Claimed:
    return Claimed(statement, name, Mention(found["value"], found.start("value"), Mark.BARE))


def _in_a_column(statement: Statement) -> re.Match[str] | None:
    if statement.claim.form is not Form.ROW:
        return None
    header = statement.claim.lead[-1].split("|")
    column = next((at for at, cell in enumerate(header) if _MENTIONS_A_DEFAULT.search(cell)), None)
    cells = statement.text.split("|")
    if column is None or len(cells) != len(header):
        return None
    start = sum(len(cell) + 1 for cell in cells[:column])
    return _CELL.fullmatch(statement.text, start, start + len(cells[column]))


def _most_relevant(statement: Statement, found: list[Setting], name: str) -> list[Setting]:
    """One name may be set in many places. The headings say which is meant."""
    claim = statement.claim
    words = set(words_of(" ".join([*claim.headings, *claim.lead[-1:]])))
    folders = [set(setting.path.lower().rpartition(".")[0].split("/")) for setting in found]
    shared = set.intersection(*folders) if folders else set()
    near = [s for s, parts in zip(found, folders, strict=True) if words & (parts - shared)]
    if any(setting.is_default for setting in near):
        return near
    is_vague = len(words_of(name)) == 1 and len({setting.path for setting in found}) > 2
    return [] if is_vague else found
