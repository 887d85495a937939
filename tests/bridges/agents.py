"""What an agent does with each real library, in a process of its own: `agents.py STORE PATH`.

Each line that it reads is a JSON object of texts by name. It adds or rewrites those, and answers
with all that the store then holds, by name.

A library takes seconds to import, so this also leaves a `python` in its folder. That one hands its
arguments, folder, environment and pipes to a fork of this process, which has the library already.
"""

import asyncio
import gc
import importlib
import json
import marshal
import os
import select
import shlex
import socket
import sys
from datetime import UTC, datetime
from pathlib import Path

os.environ |= {
    "MEM0_TELEMETRY": "False",
    "MEM0_DIR": str(Path.cwd()),
    "GRAPHITI_TELEMETRY_ENABLED": "false",
    "PYTHON_DOTENV_DISABLED": "1",
}


def mem0(path, texts):
    from mem0 import Memory
    from mem0.embeddings.mock import MockEmbeddings
    from mem0.utils.factory import EmbedderFactory, LlmFactory

    LlmFactory.create, EmbedderFactory.create = lambda *_: None, lambda *_: MockEmbeddings()
    vectors = {"provider": "qdrant", "config": {"path": path, "embedding_model_dims": 10}}
    memory = Memory.from_config({"vector_store": vectors, "history_db_path": f"{path}.db"})

    def held():
        found = memory.get_all(filters={"user_id": "ana"}, top_k=99, show_expired=True)
        return {record["metadata"]["name"]: record for record in found["results"]}

    for name, text in texts.items():
        if name in held():
            memory.update(held()[name]["id"], text=text)
        else:
            memory.add(text, user_id="ana", metadata={"name": name}, infer=False)
    live = {record["id"] for record in memory.get_all(filters={"user_id": "ana"})["results"]}
    client = memory.vector_store.client
    return {
        name: {
            "text": record["memory"],
            "live": record["id"] in live,
            "writes": len(memory.history(record["id"])),
            "kept": round(
                client.retrieve("mem0", [record["id"]], with_vectors=True)[0].vector[0], 4
            ),
        }
        for name, record in held().items()
    }


async def _graphiti(path, texts):
    from graphiti_core.driver.kuzu_driver import KuzuDriver
    from graphiti_core.edges import EntityEdge
    from graphiti_core.nodes import EntityNode

    driver, born = KuzuDriver(db=path), datetime(2025, 1, 1, tzinfo=UTC)
    for name, text in texts.items():
        for end in ("Ana", name):
            await EntityNode(uuid=end, name=end, group_id="ana", name_embedding=[1.0]).save(driver)
        # The store has retired this one, as its contradiction step would.
        ended = datetime(2025, 6, 1, tzinfo=UTC) if name == "retired" else None
        ends = {"source_node_uuid": "Ana", "target_node_uuid": name, "name": "KNOWS"}
        times = {"created_at": born, "valid_at": born, "invalid_at": ended, "expired_at": ended}
        rest = {"fact_embedding": [0.5, 0.25], "attributes": {"mine": 1}, "group_id": "ana"}
        await EntityEdge(uuid=name, fact=text, **ends, **times, **rest).save(driver)
    edges = await EntityEdge.get_by_group_ids(driver, ["ana"], with_embeddings=True)
    return {
        edge.uuid: {
            "text": edge.fact,
            "live": not (edge.invalid_at or edge.expired_at),
            "kept": [edge.fact_embedding, edge.attributes, str(edge.valid_at)],
        }
        for edge in edges
    }


def graphiti(path, texts):
    return asyncio.run(_graphiti(path, texts))


def powermem(path, texts):
    from powermem import Memory

    memory = Memory(
        {
            "vector_store": {"provider": "sqlite", "config": {"database_path": path}},
            "llm": {"provider": "noop", "config": {}},
            "embedder": {"provider": "mock", "config": {}},
            "telemetry": {"enable_telemetry": False},
        }
    )

    def held():
        return [(one["metadata"]["name"], one) for one in memory.get_all(user_id="ana")["results"]]

    for name, text in texts.items():
        metadata = {"name": name, "category": "home"}
        if known := dict(held()).get(name):
            memory.update(known["id"], text, user_id="ana", metadata=metadata)
        else:
            memory.add(text, user_id="ana", metadata=metadata, infer=False)
    assert len(held()) == len(dict(held())), "a record was written twice"
    return {
        name: {"text": one["memory"], "live": True, "kept": [one["category"], one["created_at"]]}
        for name, one in held()
    }


LIBRARIES = {
    "mem0": (mem0, ["mem0", "qdrant_client"]),
    "graphiti": (graphiti, ["graphiti_core"]),
    "powermem": (powermem, ["powermem"]),
}


PYTHON = """#!/bin/sh
'''exec' {python} -ISB "$0" "$@"
'''
import marshal, os, socket, sys
request = marshal.dumps((sys.argv[1:], os.getcwd(), dict(os.environ)))
os.chdir(os.path.dirname(sys.argv[0]))
with socket.socket(socket.AF_UNIX) as door:
    door.connect("door")
    socket.send_fds(door, [request], [0, 1])
    door.recv(1)
"""


def as_python(caller):
    request, pipes, *_ = socket.recv_fds(caller, 1 << 20, 2)
    (flag, code, *arguments), folder, environment = marshal.loads(request)
    for number, pipe in enumerate(pipes):
        os.dup2(pipe, number)
    os.chdir(folder)
    os.environ.update(environment)
    sys.argv = [flag, *arguments]
    exec(code, {})


def main(store, path):
    """One fork at a time opens the store, so that its end frees it."""
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # the libraries print
    act, modules = LIBRARIES[store]
    for module in modules:
        importlib.import_module(module)
    gc.freeze()
    Path("python").write_text(PYTHON.format(python=shlex.quote(sys.executable)))
    Path("python").chmod(0o755)
    door = socket.create_server("door", family=socket.AF_UNIX)
    while True:
        if door in select.select([door, sys.stdin], [], [])[0]:
            with door.accept()[0] as caller:
                if not (child := os.fork()):
                    return as_python(caller)
                os.waitpid(child, 0)
        elif line := sys.stdin.readline():
            if not (child := os.fork()):
                return Path("held.json").write_text(json.dumps(act(path, json.loads(line))))
            assert os.waitpid(child, 0)[1] == 0
            print(Path("held.json").read_text(), file=answers, flush=True)
        else:
            return None


if __name__ == "__main__":
    main(*sys.argv[1:])
