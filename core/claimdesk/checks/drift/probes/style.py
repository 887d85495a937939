"""Style rules that the formatter's own config undoes."""

import re
from collections.abc import Iterator

from claimdesk.checks.drift import cues, formatters
from claimdesk.checks.drift.finding import MISLEADS, Finding, Probing
from claimdesk.checks.drift.formatters import Style
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.statement import Stance, Statement

_TOPIC = re.compile(r"tab|space|quot|semicolon|line|col|char|width|缩进|引号|分号|行")
_USE = r"(?:(?<![a-z])(?:uses?|using|prefer|with|always)|^|[:,(]|使用)[ *`]*"
RULES = (
    (
        "indent",
        rf"{_USE}(?:hard )?(?P<value>tabs?|spaces)"
        r"(?=[ *`]*(?:$|\.(?!\w)|[,;)(]|for|to indent|not|over|instead|rather|only|indent|缩进))",
    ),
    ("width", r"(?<![\d.-])(?P<value>[248])(?:[ -]spaces?\b| ?个?空格)"),
    (
        "length",
        r"(?:line[ -](?:length|width)|print ?width|行[宽长])[^\d.;]{0,25}(?P<value>\d{2,3})\b",
    ),
    ("length", r"(?<![\d-])(?P<value>\d{2,3})[ -](?:char|col)[a-z]*(?: per| max)? line"),
    ("length", r"\blines\b[a-z ]{1,25} (?P<value>\d{2,3}) (?:char|col)"),
    ("length", r"(?<![\d-])(?P<value>\d{2,3})[ -](?:char|col)[a-z]* (?:limit|max|width)"),
    ("quotes", r"(?P<value>single|double|单|双)(?:[ -]quot(?:es|ed strings)|引号)"),
    (
        "semicolons",
        r"(?P<value>(?:no|without|omit|avoid|(?:never|do not|don't) use|use|with|require)"
        r" semicolons|semicolons(?: are)?:? (?:required|always))",
    ),
)
LANGUAGES = {
    "python": cues.phrases("python, py, pep ?8, ruff, black"),
    "js": cues.phrases("javascript, typescript, js, ts, tsx, prettier, biome, react, frontend"),
    "rust": cues.phrases("rust, rustfmt"),
    "ruby": cues.phrases("ruby, rubocop, rails"),
    "other": cues.phrases(
        r"""go, gofmt, makefiles?, ya?ml, json, markdown, md, sql, shell, bash, html, css, jsx,
        toml, commit\w*, subject, body, comments?, docstrings?, docs?, front ?matter, php,
        java, c#, swift, attributes?, titles?, descriptions?, prose, messages?, output, csv,
        mermaid, args?, arguments?, paths?, commands?, escap\w+, quer(?:y|ies), ui"""
    ),
}
_OF_STYLE = re.compile(r"indent|style|format|convention|standard|lint|缩进|风格|规范|格式")
_OF_LAYOUT = re.compile(
    r"indent|\btabs?\b.*\bspaces|\bspaces.*\btabs?\b|quot|semicolon|format|缩进"
)
_TERSE = 25
_OF_A_FORMATTER = re.compile(r"ruff|black|prettier|biome|rustfmt|rubocop|flake8|行")
_EXTENSIONS = {
    "ruby": {"rb"},
    "python": {"py"},
    "js": {"js", "ts", "tsx"},
    "rust": {"rs"},
    "go": {"go"},
}
_CHINESE = {"单": "single", "双": "double", "tab": "tabs"}


def probe(page: Page) -> Probing:
    for statement in page.statements:
        if statement.fenced or not _TOPIC.search(statement.lower):
            continue
        for aspect, value, span in _rules(statement):
            known = _relevant(page, statement, aspect)
            if known and all(style.value != value for style in known):
                yield _finding(page, statement, span, known)


def _rules(statement: Statement) -> Iterator[tuple[str, str, tuple[int, int]]]:
    claim = statement.claim
    for aspect, pattern in RULES:
        found = re.search(pattern, statement.lower)
        if not found or statement.stance(*found.span("value")) is not Stance.ASSERTED:
            continue
        setting = " ".join([*claim.headings, *claim.lead, claim.text]).lower()
        if aspect == "indent" and not _is_of_indentation(statement):
            continue
        is_short = len(claim.text) < 2 * _TERSE
        is_of_lines = aspect == "length" and "line" in found[0]
        is_terse = is_short and (aspect != "length" or _OF_A_FORMATTER.search(setting))
        if is_of_lines or is_terse or _OF_STYLE.search(setting):
            value = _CHINESE.get(found["value"], found["value"])
            if aspect == "semicolons":
                value = "no" if re.match("no|without|omit|avoid|never|do", value) else "yes"
            yield aspect, value, found.span("value")


def _is_of_indentation(statement: Statement) -> bool:
    """A screen has tabs too."""
    claim = statement.claim
    near = " ".join([*claim.headings[-1:], *claim.lead[-1:], claim.text]).lower()
    return len(claim.text) < _TERSE or bool(_OF_LAYOUT.search(near))


def _relevant(page: Page, statement: Statement, aspect: str) -> list[Style]:
    """What the configs say for the language that the rule is about."""
    claim = statement.claim
    named: set[str] = set()
    for text in (claim.text, *claim.lead[::-1], *claim.headings[::-1], page.source.path[:-3]):
        named = named or {name for name, words in LANGUAGES.items() if words.search(text.lower())}
    if "other" in named:
        return []
    every = page.project.learn(formatters.styles)
    if aspect == "width" and {s.value for s in every if s.aspect == "indent"} == {"tabs"}:
        aspect = "indent"
    known = [s for s in every if s.aspect == aspect and (not named or s.language in (*named, ""))]
    if named:
        return known
    # A rule that names no language may be meant for one that has no config here.
    used = {name for name, kinds in _EXTENSIONS.items() if kinds & page.project.places.extensions}
    covered = {style.language for style in known}
    return known if used <= covered or ("" in covered and "go" not in used) else []


def _finding(
    page: Page, statement: Statement, span: tuple[int, int], known: list[Style]
) -> Finding:
    style = min(known, key=lambda style: style.offset is None)
    said = {
        "indent": f"indents with {style.value}",
        "width": f"indents by {style.value} spaces",
        "length": f"limits lines to {style.value} characters",
        "quotes": f"uses {style.value} quotes",
        "semicolons": "writes semicolons" if style.value == "yes" else "omits semicolons",
    }[style.aspect]
    written = statement.text[slice(*span)]
    # "Tabs, not spaces" cannot be mended by changing one word.
    names_both = re.search(r"tab.*space|space.*tab|single.*double|double.*single", statement.lower)
    is_swap = written.isdigit() == style.value.isdigit() and style.aspect != "semicolons"
    is_certain = len({other.value for other in known}) == 1 and written.isascii()
    new = style.value.capitalize() if written[0].isupper() else style.value
    how = "by default" if style.offset is None else f"as {style.path} sets"
    return Finding(
        claim=statement.claim,
        subject=written,
        truth=f"{style.formatter} {said}",
        summary=f"{style.formatter} {said}, against this rule",
        reason=f"{style.formatter} {said}, {how}, so it undoes what this rule asks for.",
        cause=f"style {style.aspect} {style.path}",
        weight=MISLEADS,
        swaps=((*span, new),) if is_swap and is_certain and not names_both else (),
        passages=(page.project.passage(style.path, style.offset or 0),),
    )
