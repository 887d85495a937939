"""Whatever stops an import or a write-back, each file or record is whole and a rerun finishes."""

import json

import pytest
from tests.faults.steps import (
    KILLED,
    at_every_step,
    die,
    every_lasting_write,
    every_write,
    fill_the_disk,
)

OTHER_WORK = " M notes.txt\nA  staged.txt\n?? loose.txt"
# A disk that fills between two lasting writes is met at the second.
KILL, FULL = (die, every_write), (fill_the_disk, every_lasting_write)
ENTITY = '{"type":"entity","name":"Ana","entityType":"person","observations":[%s]}\n'
# What the store's file holds after none, one and both of the decisions.
STORES = {
    "mcp-memory": [
        ENTITY % '"Ana swims","Ana rows","Ana sings"',
        ENTITY % '"Ana rows","Ana sings"',
        ENTITY % '"Ana rows"',
    ],
    "hermes": ["Ana swims\n§\nAna rows\n§\nAna sings", "Ana rows\n§\nAna sings", "Ana rows"],
}


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "outside").mkdir()
    return tmp_path / "outside"


def histories(repo):
    memories = json.loads(repo.run("export").stdout)["memories"]
    return [[version["memory"]["text"] for version in one["versions"]] for one in memories]


def assert_advised(done, advice):
    if done.returncode != KILLED:
        assert (done.returncode in (2, 3), advice in done.stderr) == (True, True), done.stderr


def assert_unharmed(repo):
    assert (repo.status(), repo.desk().doctor()) == (OTHER_WORK, [])
    repo.git("fsck", "--strict")


@pytest.mark.parametrize(("fault", "steps"), [KILL, FULL])
def test_an_import(busy, home, outside, fault, steps):
    first, second = outside / "first.csv", outside / "second.jsonl"
    first.write_text("id,text,user\n1,Swims,ana\n")
    busy.json("import", first)
    first.write_text("id,text,user\n1,Rows,ana\n2,Sings,ana\n")
    second.write_text('{"text": "Skis", "user": "bo"}\n{"text": "Runs", "user": "bo"}\n')
    half = [["Swims", "Rows"], ["Sings"]]
    stages, met = [[["Swims"]], half, [*half, ["Skis"], ["Runs"]]], set()
    for done in at_every_step(busy, ("import", first, second), fault, [home / "store"], steps):
        assert_advised(done, "has room and can be written to, and try again")
        met.add(stages.index(histories(busy)))
        busy.json("import", first, second)
        assert histories(busy) == stages[-1]
    assert met == {0, 1}
    assert_unharmed(busy)


def test_an_import_that_is_killed_while_it_makes_the_store(busy, home, outside):
    (file := outside / "first.csv").write_text("text,user\nSwims,ana\n")
    kills = 0
    for _ in at_every_step(busy, ("import", file), die, [home / "store"], every_write):
        kills += 1
        assert busy.json("import", file)["added"] == 1
    assert kills > 10
    assert_unharmed(busy)


@pytest.mark.parametrize(
    ("store", "fault", "steps"),
    [("mcp-memory", *KILL), ("hermes", die, every_lasting_write), ("hermes", *FULL)],
)
def test_a_write_back_to_a_file(busy, home, outside, store, fault, steps):
    stages, met = STORES[store], set()
    (file := outside / "MEMORY.md").write_text(stages[0], "utf-8")
    busy.json("import-store", store, "--path", file, "--user", "ana")
    swims, _, sings = (one["id"] for one in json.loads(busy.run("export").stdout)["memories"])
    for memory in (swims, sings):
        busy.json("memory", "invalidate", memory)
    words = ("write-back", store, "--path", file)
    for done in at_every_step(busy, words, fault, [home / "store", outside], steps):
        assert_advised(done, "of 2 records were done. Run it again")
        met.add(stage := stages.index(file.read_text("utf-8")))
        assert busy.json(*words)["written"] == 2 - stage
        assert (file.read_text("utf-8"), busy.json(*words)["steps"]) == (stages[-1], [])
        assert not list(outside.glob("*partial"))
    assert met == {0, 1, 2}
    assert_unharmed(busy)
