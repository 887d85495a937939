"""A port that nothing in the repository listens on or publishes."""

import re

from claimdesk.checks.drift.cues import UNREAD_SCRIPT
from claimdesk.checks.drift.finding import MISLEADS, Finding, Probing, Search
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.roles import Role, in_comment, role_of
from claimdesk.checks.drift.statement import Stance
from claimdesk.model import Form

_STATED = re.compile(
    r"(?:(?<![a-z_-])port(?: is| number| defaults to)?[ :*`(]{1,5}|(?:localhost|127\.0\.0\.1):"
    r"|(?<= on ):|(?<= on `):|端口[为是号:： *`]{0,4})(\d{4,5})(?![\d-])"
)
_SET = re.compile(
    r"(?:(?<![a-z])(?<![a-z]_)(?:(?:default|server|http|app|api|listen)_?)?port\b[^\n\d]{0,50}?"
    r"|\blisten\w*\([^\n\d]{0,12}|\bexpose |\b(?:dev|start|serve\w*) -p "
    r"|addr\w*\W{1,8}(?:[\d.]{7,9}|localhost)?:)(\d{4,5})\b",
    re.IGNORECASE,
)
# A command that picks a port of its own, or frees one.
_CHOSEN = re.compile(r"lsof |--port|(?<![\w-])-p \d|port=\d")
_SETTING_WORDS = ("port", "default_port", "server_port", "http_port", "app_port", "api_port",
                  "listen_port", "listen", "ListenAndServe", "expose", "addr")  # fmt: skip
# Other programs' own ports, which no file need repeat.
SERVICES = frozenset(
    "1025 1433 3306 4317 4318 5432 5672 6333 6379 8025 9092 9200 9222 9229 11211 11434 27017 "
    "54321 54322 54323 1234 6274".split()
)
_OF_A_SERVICE = re.compile(
    r"\b(?:db|database|postgres\w*|redis|mysql|mongo\w*|proxy|tunnel|ollama|debug\w*)\b|代理|数据库"
)
# What a framework listens on unless it is told otherwise.
USUAL = {
    "3000": ("next", "react-scripts", "rails", "nuxt", "docusaurus", "remix", "mintlify"),
    "4173": ("vite",), "4200": ("angular",), "4321": ("astro",), "5000": ("flask",),
    "5173": ("vite",), "5555": ("prisma", "flower"), "6006": ("storybook",), "4983": ("drizzle",),
    "8000": ("uvicorn", "django", "laravel", "mkdocs", "gunicorn"), "8081": ("expo",),
    "8080": ("webpack", "springframework"), "8501": ("streamlit",), "8787": ("wrangler",),
    "8888": ("jupyter",), "7860": ("gradio",),
}  # fmt: skip


def probe(page: Page) -> Probing:
    stated = [
        (statement, found)
        for statement in page.statements
        if statement.claim.form is not Form.CODE
        and not _CHOSEN.search(statement.lower)
        and not UNREAD_SCRIPT.search(statement.text)
        for found in _STATED.finditer(statement.lower)
        if found[1] not in SERVICES
        and not _OF_A_SERVICE.search(statement.lower, max(0, found.start() - 40), found.start())
        and not _OF_A_SERVICE.search("".join(statement.claim.headings[1:][-1:]).lower())
        and statement.stance(*found.span(1), may_be_made=False) is Stance.ASSERTED
    ]
    if not stated or page.source.scope.task:
        return
    ports = {found[1] for _, found in stated}
    yield Search([*_SETTING_WORDS, *ports, *(tool for p in ports for tool in USUAL.get(p, ()))])
    project = page.project
    for statement, found in stated:
        port = found[1]
        offered = [other[1] for s, other in stated if s is statement and " or " in s.lower]
        if any(_is_used(project, one) for one in (port, *offered)) or not (
            known := project.learn(_ports)
        ):
            continue
        tools = [tool for tool in USUAL.get(port, ()) if project.holders(tool)]
        path, _ = next(iter(known.values()))
        if tools and (len(known) > 1 or len(tools) > 1 or not _overrides(project, tools[0], path)):
            continue
        is_only, actual = len(known) == 1, ", ".join(list(known)[:4])
        yield Finding(
            claim=statement.claim,
            subject=port,
            truth=f"{path} sets the port to {actual}" if is_only else f"the ports set are {actual}",
            summary=f"the port is {actual} in {path}, not {port}"
            if is_only
            else f"nothing uses port {port}",
            reason=f"No code or settings file holds {port}. The ports that they set: {actual}.",
            cause=f"port {port}",
            weight=MISLEADS,
            swaps=((*found.span(1), actual),) if is_only else (),
            passages=tuple(project.passage(*place) for place in list(known.values())[:3]),
        )


def _is_used(project: Project, port: str) -> bool:
    paths = (path for path in project.holders(port) if role_of(path) is not Role.TEST)
    return project.has(port, paths)


def _overrides(project: Project, tool: str, path: str) -> bool:
    """Whether the one port that is set is that tool's, and not another server's."""
    if re.search("Dockerfile|compose", path):  # a developer's own run is not affected
        return False
    is_config = re.search(r"config|settings|\.env|application\.", path)
    is_python = path.endswith(".py") == (tool in ("uvicorn", "django", "flask", "gunicorn"))
    return tool in (path + project.text(path)).lower() or bool(is_config and is_python)


def _ports(project: Project) -> dict[str, tuple[str, int]]:
    """Each port that the product sets, and where."""
    holders = {path for word in _SETTING_WORDS for path in project.holders(word)}
    found: dict[str, tuple[str, int]] = {}
    holders.update(project.named("package.json"))
    for path in sorted(p for p in holders if role_of(p) is Role.PRODUCT)[:300]:
        text = project.text(path)
        for setting in _SET.finditer(text):
            if setting[1] not in SERVICES and not in_comment(path, text, setting.start()):
                found.setdefault(setting[1], (path, setting.start()))
    return found
