"""Each store's export: its scopes, times and history are kept, and a second import adds nothing."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from claimdesk import BadInput, Viewer


@pytest.fixture(params=["sqlite", "postgresql"])
def on_both(request, home, monkeypatch):
    if request.param == "postgresql":
        monkeypatch.setenv("CLAIMDESK_STORE", request.getfixturevalue("postgresql"))


def day(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def counts(done):
    return done.added, done.updated, done.unchanged, len(done.skipped)


def database(path, table, rows):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(f"CREATE TABLE {table} ({', '.join(rows[0])})")
        marks = ", ".join("?" * len(rows[0]))
        db.executemany(f"INSERT INTO {table} VALUES ({marks})", [[*row.values()] for row in rows])


def record(name, text, at="2025-01-01", **rest):
    return {"id": name, "memory": text, "hash": "", "created_at": at, "updated_at": at, **rest}


def event(name, kind, old, new, at):
    said = {"old_memory": old, "new_memory": new, "event": kind}
    return {"memory_id": name, **said, "created_at": "2025-01-01", "updated_at": at}


PORT = record("port", "Staging listens on port 9000", "2025-06-01", user_id="ana")
EVENTS = [
    event("port", "ADD", None, "Staging listens on port 8000", "2025-01-01"),
    event("port", "UPDATE", "Staging listens on port 8000", PORT["memory"], "2025-06-01"),
    event("gone", "ADD", None, "Has a secret hobby", "2025-01-01"),
    event("gone", "DELETE", "Has a secret hobby", None, "2025-03-01"),
]


def test_mem0_keeps_scopes_and_expiry_and_its_conflicts_reach_queue_and_recall(bridge):
    results = [
        record("1", "Ana lives in Oslo", user_id="ana"),
        record("2", "Ana moved to Bergen", "2025-05-01", user_id="ana"),
        record("3", "Ana has a trial pass", user_id="ana", expiration_date="2025-02-01"),
        record("4", "Deploys happen at noon", user_id="ana", agent_id="ops"),
        record("5", "Deploys need a ticket", agent_id="ops"),
        record("6", "Deploys of this run failed", run_id="7"),
        record("7", "Bo lives in Tromsø", user_id="bo", metadata={"origin": "human"}, role="user"),
    ]
    done = bridge.take("all.json", {"results": results})
    assert (done.formats, counts(done)) == (["mem0"], (7, 0, 0, 0))
    assert counts(bridge.take("all.json")) == (0, 0, 7, 0)

    pairs = [[claim.text for claim in item.claims] for item in bridge.repo.queue()]
    assert ["Ana lives in Oslo", "Ana moved to Bergen"] in pairs
    assert bridge.recall("ana", "Where does Ana live?")[0] == "Ana moved to Bergen"
    assert bridge.recall("bo", "lives") == ["Bo lives in Tromsø"]
    assert bridge.recall("ana", "deploys") == []
    assert len(bridge.recall("ana", "deploys", "ops")) == 2
    assert bridge.recall("bo", "deploys", "ops") == ["Deploys need a ticket"]
    assert bridge.recall("ana", "trial pass") == []
    assert bridge.recall("ana", "trial pass", as_of=day("2025-02-01T23:00")) != []
    assert {memory.origin for memory in bridge.all().values()} == {"agent"}
    assert bridge.repo.status() == ""


@pytest.mark.parametrize("order", ["listing first", "history first", "side by side"])
def test_mem0_history_joins_its_memories_in_any_order(on_both, bridge, order):
    listing = "get_all.json" if order == "side by side" else "elsewhere/get_all.json"
    bridge.file(listing, {"results": [PORT]})
    database(bridge.folder / "history.db", "history", EVENTS)
    names = ["history.db", listing] if order == "history first" else [listing, "history.db"]
    for name in names:
        bridge.take(name)
        assert bridge.recall("bo", "staging hobby", known_at=day("2025-02-01")) == []

    assert bridge.recall("ana", "staging") == [PORT["memory"]]
    then = bridge.recall("ana", "staging", known_at=day("2025-02-01"))
    assert then == ["Staging listens on port 8000"]
    assert len(bridge.versions(PORT["memory"])) == 2
    deleted = bridge.all()["Has a secret hobby"]
    assert (deleted.status, deleted.user) == ("retracted", "(unknown)")
    assert [counts(bridge.take(name))[:2] for name in names] == [(0, 0), (0, 0)]


def test_a_newer_export_adds_a_version_and_an_older_one_changes_nothing(on_both, bridge):
    old = record("port", "Staging listens on port 8000", user_id="ana")
    bridge.take("old.json", [old], origin="web")
    assert counts(bridge.take("new.json", [PORT], origin="human")) == (0, 1, 0, 0)
    assert counts(bridge.take("old.json")) == (0, 0, 1, 0)
    versions = [(v.at, v.memory.origin) for v in bridge.versions(PORT["memory"])]
    assert versions == [(day("2025-01-01"), "web"), (day("2025-06-01"), "web")]


def test_a_decision_outlasts_another_import(bridge):
    bridge.take("all.json", [PORT])
    bridge.retract(PORT["memory"])
    touched = PORT | {"updated_at": "2025-07-01", "metadata": {"seen": 1}}
    assert counts(bridge.take("all.json", [touched])) == (0, 0, 1, 0)
    assert bridge.recall("ana", "staging") == []


def test_graphiti_brings_both_times_its_nodes_and_its_episodes(bridge):
    common = {"group_id": "ana", "source_node_uuid": "a", "name": "LIVES_IN", "episodes": ["e"]}
    oslo = {"uuid": "1", "fact": "Ana lives in Oslo", "target_node_uuid": "o", **common}
    times = {"valid_at": "2020-01-01", "invalid_at": "2024-01-01", "expired_at": "2025-03-01"}
    nodes = [{"uuid": n[0].lower(), "name": n, "labels": []} for n in ("Ana", "Oslo")]
    bridge.file("nodes.json", nodes)
    bridge.file(
        "episodes.json", [{"uuid": "e", "content": "Hi from Oslo", "source_description": ""}]
    )
    assert counts(bridge.take("nodes.json")) == (0, 0, 0, 2)
    bridge.take("edges.json", [{**oslo, **times, "created_at": "2025-01-01T00:00:00"}])

    memory = bridge.all()["Ana lives in Oslo"]
    assert (memory.edge, memory.source) == (("Ana", "LIVES_IN", "Oslo"), "Hi from Oslo")
    assert bridge.recall("ana", "Oslo") == []
    assert bridge.recall("ana", "Oslo", as_of=day("2022-01-01")) == [memory.text]
    assert bridge.recall("ana", "Oslo", known_at=day("2025-02-01")) == [memory.text]
    bridge.roll_back(memory.text)
    assert bridge.recall("ana", "Oslo") == [memory.text]
    assert counts(bridge.take(".")) == (0, 0, 1, 0)


def test_zep_names_the_ends_and_the_user_on_the_edge(bridge):
    ends = {"source_node_name": "Ana", "name": "LIKES", "target_node_name": "Tea"}
    edge = {"uuid": "1", "fact": "Ana likes tea", "user_uuid": "u-1", **ends}
    bridge.take("zep.json", {"items": [edge], "next_cursor": None}, format="zep")
    memory = bridge.all()["Ana likes tea"]
    assert (memory.user, memory.edge) == ("u-1", ("Ana", "LIKES", "Tea"))


def test_powermem_reads_alike_from_json_and_its_database_and_its_csv_is_refused(bridge):
    names, scope = (2**60 + 1, 2**60 + 2), {"user_id": "ana", "run_id": None, "category": ""}
    listed = [{"id": n, "memory": f"Owns locker {n}", **scope, "metadata": {"a": 1}} for n in names]
    done = bridge.take("export.json", listed)
    assert (done.formats, done.added) == (["powermem"], 2)
    payloads = (json.dumps({"data": f"Owns locker {n}", **scope}) for n in names)
    rows = [{"id": n, "vector": "[]", "payload": p} for n, p in zip(names, payloads, strict=True)]
    database(bridge.folder / "p.db", "memories", [*rows, {"id": 3, "vector": "", "payload": "{"}])
    done = bridge.take("p.db")
    assert counts(done) == (0, 0, 2, 1)
    assert done.skipped == [("p.db", "row 3", "its payload is not valid JSON")]
    with pytest.raises(BadInput, match="neither the text nor the owner"):
        bridge.take("p.csv", "id,content,role,metadata,created_at,updated_at\n1,,user,{},,\n")


def test_langgraph_namespaces_are_owners_and_never_mix(bridge):
    items = {
        ("memories", "ana"): {"content": "Likes tea"},
        ("memories", "anabel"): {"kind": "Memory", "content": {"content": "Likes chess"}},
        ("users", "bo", "agents", "ops"): {"home_town": "Oslo"},
        ("acme", "ana"): {"content": {"subject": "Ana", "predicate": "owns", "object": "a boat"}},
    }
    bridge.take("i.json", [{"namespace": n, "key": "k", "value": v} for n, v in items.items()])
    assert {text: (m.user, m.agent) for text, m in bridge.all().items()} == {
        "Likes tea": ("ana", None),
        "Likes chess": ("anabel", None),
        "Home town: Oslo": ("bo", "ops"),
        "Ana owns a boat": ("acme/ana", None),
    }
    rows = [
        {"prefix": ".".join(n), "key": "k", "value": json.dumps(v).encode()}
        for n, v in items.items()
    ]
    database(bridge.folder / "store.db", "store", rows)
    assert counts(bridge.take("store.db")) == (0, 0, 4, 0)


def test_an_mcp_observation_gets_its_subject(bridge):
    said = ["Likes tea", "Is not tall", "Ana swims", "Birthday is in May", "Keys are upstairs", {}]
    entity = {"name": "Ana", "entityType": "person", "observations": said}
    relation = {"from": "Ana", "to": "Acme", "relationType": "works_at"}
    done = bridge.take("memory.json", f"{json.dumps(entity)}\n{json.dumps(relation)}", user="ana")
    assert done.skipped == [("memory.json", "line 1, observation 6", "its text is not a string")]
    assert list(bridge.all())[::-1] == [
        "Ana likes tea",
        "Ana is not tall",
        "Ana swims",
        "Ana: Birthday is in May",
        "Ana: Keys are upstairs",
        "Ana works at Acme",
    ]
    graph = {"entities": [entity], "relations": [relation]}
    assert counts(bridge.take("graph.json", graph, user="ana")) == (0, 0, 6, 1)


def test_our_own_export_is_restored_with_its_links(bridge, monkeypatch, tmp_path):
    bridge.take("all.json", [PORT])
    bridge.retract(PORT["memory"])
    bridge.file("saved.json", bridge.memory.export())
    monkeypatch.setenv("CLAIMDESK_HOME", str(tmp_path / "another"))
    other = type(bridge)(bridge.repo, bridge.folder)
    assert counts(other.take("saved.json")) == (1, 0, 0, 0)
    assert counts(other.take("all.json")) == (0, 0, 1, 0)
    assert other.all() == bridge.all()


def test_the_command_line_counts_and_names(bridge):
    file = bridge.file("m.jsonl", '{"text": "Likes tea", "user": "ana"}\n{"text": \n')
    done = bridge.repo.run("import", str(file), "--origin", "tool", "--json")
    assert json.loads(done.stdout).items() >= {"added": 1, "unchanged": 0, "skipped": 1}.items()
    assert "m.jsonl, line 2: it is not valid JSON" in done.stderr
    assert bridge.all()["Likes tea"].origin == "tool"


@pytest.mark.parametrize("damage", [{"claimdesk_export": 99}, {"memories": [{}]}])
def test_an_export_of_ours_that_cannot_be_restored_is_named_and_stops_no_other(
    repo, tmp_path, damage
):
    desk = repo.desk()
    (ours := tmp_path / "ours.json").write_text(json.dumps(desk.memory.export() | damage))
    (other := tmp_path / "other.csv").write_text("text,user\nLikes tea,ana\n")
    done = desk.memory.bridges.import_files(desk.actor(), [ours, other])
    assert (done.added, [Path(one.file).name for one in done.skipped]) == (1, ["ours.json"])


def test_a_decision_on_a_relation_of_mem0_waits_for_no_write_back(bridge):
    listed = [{"id": "1", "memory": "Swims", "user_id": "ana"}]
    relations = [{"source": "Ana", "relationship": "knows", "target": "Bo"}]
    bridge.take("get_all.json", {"results": listed, "relations": relations})
    bridge.retract("Ana knows Bo")
    assert bridge.bridges.waiting(Viewer()) == {}
