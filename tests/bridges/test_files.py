"""Stores that are files: read and edited in place, or written back to where they lie."""

import json

import pytest

from claimdesk import BadInput, Refused, TextChanged, Viewer
from claimdesk.memory import importing
from claimdesk.memory.bridges import writing
from claimdesk.memory.bridges.stores import mcp_memory
from claimdesk.model import Actor, Member, Role

ANA = '{"type":"entity","name":"Ana","entityType":"person","observations":[%s]}'
SAID = '"Lives in Oslo","Likes tea","Lives in Rome"'
OTHER = '{"type": "entity", "name": "Bo", "observations": ["Swims"], "extra": 1}'
OLD = "<!-- observed: 2024-01-01 | status: superseded -->"
NEW = "<!-- observed: 2025-01-01 | status: active -->"
WORK = '{"type":"relation","from":"Ana","to":"Acme","relationType":"works_at"}'


@pytest.fixture
def graph(bridge):
    file = bridge.file("memory.jsonl", f"{ANA % SAID}\r\n{OTHER}\r\n{WORK}")
    bridge.take(file.name)
    return file


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        (
            ".hermes/memories/USER.md",
            "Likes coffee.\n§\nWrites Go.\nUses vim.\n§\nDoes not like coffee.",
            "Writes Go.\nUses vim.\n§\nDoes not like coffee.",
        ),
        (
            "USER.md",
            f"{OLD}\n- Hates coffee.\n  Always has.\n\n{NEW}\n\n- Likes coffee.\n\n"
            f"{NEW}\n- Does not like coffee.\n",
            f"{OLD}\n- Hates coffee.\n  Always has.\n\n{NEW}\n- Does not like coffee.\n",
        ),
        (
            "memory/2025-01-05.md",
            "# Notes\n\n- Likes coffee. <!-- importance: 3 -->\n- Does not like coffee.\n",
            "# Notes\n\n- Does not like coffee.\n",
        ),
    ],
    ids=["hermes", "openclaw profile", "openclaw notes"],
)
def test_memory_files_in_the_repository_are_edited_in_place(bridge, owner, path, before, after):
    repo = bridge.repo
    repo.commit({path: before.encode()})
    with pytest.raises(BadInput, match="needs no import"):
        bridge.bridges.import_files(owner, [repo.root / path])
    [item] = repo.queue("conflict")
    [old] = [claim for claim in item.claims if claim.text != "Does not like coffee."]
    repo.decide(item, "invalidate", claim=old.id)
    assert repo.read(path) == after


@pytest.mark.parametrize(
    ("action", "text", "topic", "index"),
    [
        (
            "correct",
            "Use pnpm.",
            'description: "Use pnpm."\nx: 1\n---\n\nUse pnpm.\n',
            " — Use pnpm.",
        ),
        ("invalidate", None, 'description: ""\nx: 1\n---\n', ""),
    ],
)
def test_claude_codes_description_and_index_line_follow(bridge, action, text, topic, index):
    repo, said, line = bridge.repo, "Always use npm to install packages", "- [Tools](tools.md)"
    before = f"---\nname: tools\ndescription: {said}\nx: 1\n---\n\n{said}.\n\nBe kind.\n"
    repo.commit({"AGENTS.md": "- Always use pnpm to install packages.\n"})
    repo.commit({"memory/tools.md": before, "memory/MEMORY.md": f"{line} — {said}\n"})
    [item] = repo.queue("conflict")
    claim = next(claim for claim in item.claims if claim.path == "memory/tools.md")
    outcome = repo.decide(item, action, claim=claim.id, text=text)
    assert repo.read("memory/tools.md") == f"---\nname: tools\n{topic}\nBe kind.\n"
    assert repo.read("memory/MEMORY.md") == f"{line}{index}\n"
    repo.undo(outcome)
    assert repo.read("memory/tools.md") == before


def test_decisions_reach_the_mcp_file_and_so_does_their_undoing(bridge, graph, owner):
    before = graph.read_bytes()
    bridge.correct("Ana lives in Oslo", "Ana lived in Oslo as a child")
    bridge.retract("Ana works at Acme")
    plan = bridge.bridges.preview(owner, "mcp", path=str(graph))
    assert [step.changes for step in plan.steps] == [
        ["text: Lives in Oslo → Lived in Oslo as a child"],
        ["delete"],
    ]
    assert graph.read_bytes() == before

    bridge.bridges.write_back(owner, "mcp", path=str(graph), expect=plan.hash)
    said = SAID.replace("Lives in Oslo", "Lived in Oslo as a child")
    assert graph.read_bytes().decode() == f"{ANA % said}\r\n{OTHER}"
    assert bridge.bridges.waiting(Viewer()) == {}
    done = bridge.take(graph.name)
    assert (done.added, done.updated) == (0, 0)

    bridge.roll_back("Ana lived in Oslo as a child")
    bridge.roll_back("Ana works at Acme")
    bridge.bridges.write_back(owner, "mcp", path=str(graph))
    assert graph.read_bytes() == before


def test_hermes_outside_the_repository_is_named_by_the_users_config_only(bridge, owner, home):
    file = bridge.file("memories/USER.md", "Likes tea.\n§\nWrites Go.\nUses vim.\n§\nSwims.")
    config = f"[stores.hermes]\npath = {json.dumps(str(file.parent))}\nuser = 'ana'\n"
    bridge.repo.commit({".claimdesk/config.toml": config})
    with pytest.raises(BadInput, match="Where is the hermes store"):
        bridge.bridges.import_store(owner, "hermes")
    home.mkdir(exist_ok=True)
    (home / "config.toml").write_text(config)
    assert bridge.bridges.import_store(owner, "hermes").added == 3
    assert bridge.recall("bo", "tea") == []

    bridge.retract("Likes tea.")
    assert bridge.repo.json("write-back", "hermes")["written"] == 1
    assert file.read_text() == "Writes Go.\nUses vim.\n§\nSwims."


def test_only_what_was_previewed_is_written(bridge, graph, owner):
    before = graph.read_bytes()
    bridge.retract("Ana likes tea")
    plan = bridge.bridges.preview(owner, "mcp", path=str(graph))
    bridge.retract("Ana lives in Oslo")
    with pytest.raises(TextChanged, match="no longer the one previewed"):
        bridge.bridges.write_back(owner, "mcp", path=str(graph), expect=plan.hash)
    assert graph.read_bytes() == before


def test_the_wrong_store_is_left_alone_and_the_decision_goes_on_waiting(bridge, graph, owner):
    other = bridge.file("other.jsonl", OTHER)
    bridge.retract("Ana likes tea")
    done = bridge.bridges.write_back(owner, "mcp", path=str(other))
    assert [step.state for step in done.steps] == ["missing"]
    assert other.read_text() == OTHER
    assert list(bridge.bridges.waiting(Viewer())) == ["mcp-memory"]


def test_a_member_who_does_not_own_the_server_is_refused(bridge, graph):
    actor = Actor("bo@example.com", viewer=Member("bo@example.com", role=Role.REVIEWER))
    with pytest.raises(Refused):
        bridge.bridges.import_files(actor, [graph])
    for method in (bridge.bridges.import_store, bridge.bridges.preview, bridge.bridges.write_back):
        with pytest.raises(Refused):
            method(actor, "mcp", path=str(graph))


@pytest.mark.parametrize(
    ("where", "name"), [(importing, "note"), (mcp_memory, "rewrite"), (importing, "mark_written")]
)
def test_a_decision_can_be_undone_after_its_write_back_was_cut_off(
    bridge, graph, owner, monkeypatch, where, name
):
    def die(*_, **__):
        raise KeyboardInterrupt

    before = graph.read_bytes()
    bridge.retract("Ana lives in Rome")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(where, name, die)
        bridge.bridges.write_back(owner, "mcp", path=str(graph))
    bridge.roll_back("Ana lives in Rome")
    done = bridge.bridges.write_back(owner, "mcp", path=str(graph))
    assert done.count(writing.State.WRITTEN) == (name == "mark_written")
    assert graph.read_bytes() == before
    assert bridge.bridges.waiting(Viewer()) == {}
