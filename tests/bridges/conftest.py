import json

import pytest

from claimdesk import Actor, Viewer

OWNER = Actor("")


class Bridge:
    """One desk, and a folder outside its repository for other stores."""

    def __init__(self, repo, folder):
        self.repo, self.folder = repo, folder
        self.desk = repo.desk()
        self.memory, self.bridges = self.desk.memory, self.desk.memory.bridges

    def close(self):
        """Lets go of the store, so that its files can be copied."""
        del self.desk, self.memory, self.bridges

    def file(self, name, content):
        if not isinstance(content, str | bytes):
            content = json.dumps(content, indent=1)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def take(self, name, content=None, **options):
        path = self.folder / name if content is None else self.file(name, content)
        return self.bridges.import_files(OWNER, [path], **options)

    def all(self):
        return {memory.text: memory for memory in self.memory.browse(Viewer())}

    def recall(self, user, query, agent=None, **options):
        return [one.claim.text for one in self.memory.recall(Viewer(user, agent), query, **options)]

    def versions(self, text):
        return self.memory.versions(Viewer(), self.all()[text].id)

    def retract(self, text, **options):
        return self.memory.invalidate(self.desk.actor(), self.all()[text].id, **options)

    def roll_back(self, text, version=1):
        return self.memory.roll_back(self.desk.actor(), self.all()[text].id, version)

    def correct(self, text, wording):
        """Through the item that disputes it, as a person would."""
        name = self.all()[text].id
        item = next(i for i in self.repo.queue() if name in [claim.id for claim in i.claims])
        outcome = self.repo.decide(item, "correct", claim=name, text=wording)
        self.memory.refresh()
        return outcome


@pytest.fixture
def bridge(repo, tmp_path):
    repo.commit({"README.md": "A project.\n"})
    (tmp_path / "outside").mkdir()
    return Bridge(repo, tmp_path / "outside")


@pytest.fixture
def owner():
    return OWNER
