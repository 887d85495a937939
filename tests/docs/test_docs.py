"""The commands, Python and config that the docs show work on the sample repository."""

import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest
from tests.conftest import Repo
from typer.main import get_command
from typer.testing import CliRunner

from claimdesk import Viewer
from claimdesk_console.cli.commands import application
from claimdesk_console.demo import build

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMAND = re.compile(r"^(?:\$ | {4})?claimdesk (?=[a-z-])(.*)$", re.MULTILINE)
EXAMPLE_ID = re.compile(r"(?=.*\d)[0-9a-f]{4,16}")
# These serve, download or need an outside file, so only their arguments are checked here.
ONLY_PARSED = re.compile(r"^(?:serve|demo|models|import|write-back|mcp)\b|--from\b")


def blocks(page, *languages):
    text = page.read_text("utf-8")
    fenced = re.findall(r"^```(\w*)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    return [body for language, body in fenced if language in languages]


def commands(page):
    indented = [line for line in page.read_text("utf-8").splitlines() if line.startswith("    ")]
    return COMMAND.findall("\n".join([*blocks(page, "sh", "console"), *indented]))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return {"folder": tmp_path_factory.mktemp("docs") / "sample"}


@pytest.fixture
def sample(built, tmp_path, monkeypatch):
    if not built["folder"].exists():
        build(built["folder"])
    repo = Repo(shutil.copytree(built["folder"], tmp_path / "sample"))
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    monkeypatch.chdir(repo.root)
    return repo


def with_real_ids(words, repo):
    """An example's id becomes that of an item on which the command can act."""
    if len(words) < 2 or not EXAMPLE_ID.fullmatch(words[1]):
        return words
    action = {"decide": words[2:3], "reviews": ["approve"], "propose": ["reverify"]}[words[0]]
    return [words[0], next(i.id for i in repo.queue() if action[0] in i.actions), *words[2:]]


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p)], ids=lambda page: page.name)
def test_the_commands_run(page, sample):
    for line in commands(page):
        words = shlex.split(line, comments=True)
        if ONLY_PARSED.search(line):
            command = get_command(application())
            while hasattr(command, "commands"):
                command = command.commands[words.pop(0)]
            command.make_context(line, words)
        else:
            done = CliRunner().invoke(
                application(), with_real_ids(words, sample), catch_exceptions=False
            )
            assert done.exit_code == 0, f"{line}\n{done.output}"


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_the_python_runs(page, sample):
    before = sample.head(), sample.desk().memory.export()["memories"]
    for block in blocks(page, "python"):
        exec(block, {})
    assert (sample.head(), sample.desk().memory.export()["memories"]) != before


def test_each_example_config_is_accepted(repo):
    repo.commit({"AGENTS.md": "- Be brief.\n", "MEMORY.md": "- Likes tea.\n", "wiki/a.md": "A.\n"})
    users_own = {"server", "sign_in", "store", "stores"}
    shown = [b for page in PAGES for b in blocks(page, "toml")]
    for block in [block for block in shown if users_own.isdisjoint(tomllib.loads(block))]:
        repo.write({".claimdesk/config.toml": block})
        assert repo.desk().snapshot(Viewer()).reading.sources, block


def test_every_command_is_in_the_reference():
    reference = (ROOT / "docs/commands.md").read_text("utf-8")
    assert [
        name for name in get_command(application()).commands if f"`{name}" not in reference
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
            assert anchor in slugs, f"{target}#{anchor}"


def test_claimdesk_finds_nothing_false_in_its_own_docs(repo):
    # A copy, so that the result does not depend on how deep this checkout is.
    made = shutil.ignore_patterns(".git", ".venv", ".*_cache", ".hypothesis", "__pycache__")
    shutil.copytree(ROOT, repo.root, ignore=made, dirs_exist_ok=True)
    repo.commit()
    done = repo.run("check")
    assert done.returncode == 0, done.stdout
    repo.write({"core/claimdesk/checks/__init__.py": None, "Makefile": "all:\n"})
    assert "AGENTS.md" in repo.run("check").stdout
