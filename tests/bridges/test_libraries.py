"""Write-back against the real mem0, Graphiti and PowerMem."""

import json
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest
from tests.faults.steps import at_every_step, die, every_lasting_write

from claimdesk import BadInput, Refused, TextChanged

TEXTS = {
    "oslo": "Ana lives in Oslo",
    "rome": "Ana lives in Rome",
    "tea": "Ana likes tea",
    "boat": "Ana owns a boat",
    "retired": "Ana plays chess",
}


def states(plan):
    return {step.link.latest.text: step.state for step in plan.steps}


def texts(held):
    return {name: one["text"] for name, one in held.items() if one["live"]}


@pytest.fixture
def agent(bridge, store):
    script, path = Path(__file__).with_name("agents.py"), bridge.folder / "data/store"
    path.parent.mkdir()
    command = [sys.executable, script, store, path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=bridge.folder, **pipes) as process:

        def write(**texts):
            print(json.dumps(texts), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield write


@pytest.mark.parametrize("store", ["mem0", "graphiti", "powermem"])
def test_decisions_go_back_once_and_only_to_records_as_they_were_read(
    bridge, owner, home, store, agent
):
    path, bridges, repo = bridge.folder / "data/store", bridge.bridges, bridge.repo
    kept = {name: one["kept"] for name, one in agent(**TEXTS).items()}
    home.mkdir(exist_ok=True)
    history = f"history = '{path}.db'" if store == "mem0" else ""
    python = f"python = '{bridge.folder}/python'"
    (home / "config.toml").write_text(f"[stores.{store}]\npath = '{path}'\n{python}\n{history}")
    cold = sys.executable if store == "mem0" else None
    assert bridges.import_store(owner, store, python=cold).added == len(TEXTS)
    assert {memory.user for memory in bridge.all().values()} == {"ana"}
    bridge.correct(TEXTS["oslo"], "Ana lived in Oslo")
    bridge.retract(TEXTS["tea"], until=datetime(2025, 3, 1, tzinfo=UTC))
    bridge.retract(TEXTS["boat"])

    agent(boat="Ana owns two boats")
    with pytest.raises(TextChanged, match=r"two boats.*Nothing was written"):
        bridges.write_back(owner, store)
    assert bridges.import_store(owner, store).updated == 1
    if store == "graphiti":
        assert bridge.all()[TEXTS["retired"]].edge == ("Ana", "KNOWS", "retired")
        bridge.roll_back(TEXTS["retired"])
    done = bridges.write_back(owner, store)
    assert set(states(done).values()) == {"written"}
    live = TEXTS | {"oslo": "Ana lived in Oslo", "boat": "Ana owns two boats"}
    assert texts(agent()) == {name: text for name, text in live.items() if name != "tea"}

    bridge.roll_back(TEXTS["tea"])
    bridge.retract(TEXTS["rome"])
    del live["rome"], bridges
    bridge.close()
    words, left = ("write-back", store), []
    for _ in at_every_step(repo, words, die, [home / "store", path.parent], every_lasting_write):
        left.append([step["state"] for step in repo.json(*words)["steps"]])
        after = agent()
        assert texts(after) == live
        assert [after["tea"].get("writes", 3), after.get("rome", {}).get("writes", 2)] == [3, 2]
        assert {name: one["kept"] for name, one in after.items()}.items() <= kept.items()
    # Before the intent is saved, before the write, and before it is recorded.
    last = [["written"], ["written"], ["already"]]
    assert left == [[*one, "written"] for one in last] + last
    if store == "powermem":  # it has a new id there now
        assert repo.json("import-store", store)["unchanged"] == len(live)
    assert (repo.json(*words)["steps"], repo.status()) == ([], "")


def test_a_store_that_cannot_be_opened_is_not_created(bridge, owner, tmp_path):
    bridges, other = bridge.bridges, bridge.file("notes.txt", "hello")
    with pytest.raises(BadInput, match="does not exist"):
        bridges.import_store(owner, "mem0", path=str(bridge.folder / "qdrant"))
    with pytest.raises(BadInput, match="not a PowerMem database"):
        bridges.import_store(owner, "powermem", path=str(other))
    with pytest.raises(Refused, match="not a Kuzu database"):
        bridges.import_store(owner, "graphiti", path=str(other))
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    with pytest.raises(BadInput, match=r"No module named 'mem0'.*extra `mem0`"):
        bridges.import_store(owner, "mem0", path=str(other), python=f"{tmp_path}/bare/bin/python")
    assert [(file, file.read_text()) for file in bridge.folder.iterdir()] == [(other, "hello")]
