"""A team: one bare remote on disk, and a clone for each person."""

import pytest
from tests.conftest import Repo

from claimdesk import Action, Choice, Viewer

RULES = "# Rules\n\n- Always use pnpm to install packages.\n- Be brief.\n\n## Layout\n\n{}"
FILES = {
    "AGENTS.md": RULES.format("- Fares are in `src/fares.py`.\n- Money is whole cents.\n"),
    "MEMORY.md": "- The office is upstairs.\n",
    "src/fares.py": "FARES = {'adult': 12}\n",
}
STRICT = '[approval]\nreviewers = ["lead@example.com"]\nself_approval = false\n'


class Clone(Repo):
    def ask(self, name, action, *, approve=False, branch=None, **choice):
        """Decides on an id, a file or a place."""
        desk = self.desk()
        choices = [Choice(name, Action(action), **choice)]
        return desk.decide(desk.actor(), choices, approve=approve, branch=branch)

    def fetch(self):
        desk = self.desk()
        desk.reviews.fetch(desk.actor())

    def push(self, branch="main"):
        desk = self.desk()
        desk.reviews.push(desk.actor(), branch)

    def waiting(self):
        return self.desk().reviews.waiting(Viewer())

    def check(self, base="origin/main", **options):
        return self.desk().check(Viewer(), base=base, **options)

    def edit(self, path, old, new):
        assert old in self.read(path)
        return self.commit({path: self.read(path).replace(old, new).encode()})

    def become(self, name):
        self.git("config", "user.name", name.capitalize())
        self.git("config", "user.email", f"{name}@example.com")
        return self


class Team:
    def __init__(self, folder):
        self.remote = Repo(folder / "remote.git")
        self.remote.root.mkdir()
        self.remote.git("init", "-q", "--bare", "-b", "main")

    def start(self, files=None, *, config=None):
        """The first commit, pushed. Returns the clone that made it."""
        first = self.clone("author")
        first.git("symbolic-ref", "HEAD", "refs/heads/main")
        first.commit(FILES | (files or {}) | ({".claimdesk/config.toml": config} if config else {}))
        first.git("push", "-q", "-u", "origin", "main")
        return first

    def clone(self, name, *options):
        return Clone(self.remote.clone(name, *options).root).become(name)


@pytest.fixture
def team(tmp_path):
    return Team(tmp_path)


@pytest.fixture
def alone(tmp_path):
    """A repository with no remote and no commit."""
    return Clone(tmp_path / "alone").init().become("author")


@pytest.fixture
def strict(team):
    """The author's clone, where only the lead approves, and never their own change."""
    return team.start(config=STRICT)
