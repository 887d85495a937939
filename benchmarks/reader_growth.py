"""As `growth`, for the files that are not Markdown: does ten times the size cost ten times as much?

python -m benchmarks.reader_growth [--size 20000] [SHAPE ...]
"""

import os
import subprocess
import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from benchmarks.growth import compare

from claimdesk import Actor, BadInput, Desk, Viewer
from claimdesk.repo.owners import Owners

CONFIG, RECORD = ".claimdesk/config.toml", ".claimdesk/decisions/a.json"
SIDECAR, OWNERS = "openwiki/.claims/page.json", "CODEOWNERS"
_SIDECAR = '{"schemaVersion": 1, "pageVersion": "sha256:' + "0" * 64 + '", "claims": ['
_CITES = '"evidence": [{"resource": "repo://src/a.py", "version": "v"}]}'
_END = 'z", ' + _CITES + "]}"
_ITEM = '[{"namespace": ["a"], "key": "k", "value": {'
_RECORD = (
    '{"format": 1, "id": "a", "actor": "a", "recorded_at": "2025-01-01", "rulings": [{"item": "i", '
    '"kind": "conflict", "action": "dismiss", "summary": "s", "claims": ['
)
_CLAIM = (
    '{"id": "c@", "text": "Port @.", "path": "a.md", "line": 1, "end_line": 1, '
    '"channel": "memory", "origin": "agent", "tier": "unrated"}'
)
_EVENT = '{"memory_id": "m", "new_memory": "Has @ hats", "event": "UPDATE"}\n'
_ENTITY = '{"type": "entity", "name": "Ana", "observations": ['
# A file, its start, a piece that is repeated with its number for each @, and its end.
SHAPES = {
    "config-globs": (CONFIG, "[sources]\nignore = [", '"a@/*.md", ', "]"),
    "config-one-glob": (CONFIG, '[sources]\nignore = "', "*a", '"'),
    "config-braces": (CONFIG, '[sources]\nignore = "', "{a,b}", '"'),
    "config-rivals": (CONFIG, "[conflicts]\nrivals = [[", '"tool@", ', "]]"),
    "config-limits": (CONFIG, "[limits.lines]\n", '"m@.md" = 5\n', ""),
    "config-dotted-key": (CONFIG, "", "a.", "a = 1"),
    "config-nested": (CONFIG, "a = ", "[", ""),
    "owners-rows": (OWNERS, "", "/src/m@/ @team\n", ""),
    "owners-one-line": (OWNERS, "", "\\ a", ""),
    "sidecar-claims": (
        SIDECAR,
        _SIDECAR,
        '{"id": "c@", "statement": "Job j@ runs.", ' + _CITES + ",",
        '{"id": "z", "statement": "z", ' + _CITES + "]}",
    ),
    "sidecar-one-line": (SIDECAR, _SIDECAR + '{"id": "z", "statement": "', "w@ ", _END),
    "sidecar-nested": (SIDECAR, _SIDECAR, "[", ""),
    "record-claims": (RECORD, _RECORD, _CLAIM + ",", _CLAIM + "]}]}"),
    "record-nested": (RECORD, _RECORD, "[", ""),
    "csv-rows": ("a.csv", "user,text,date\n", "u@,Has @ hats,1 May 2025\n", ""),
    "csv-versions": ("a.csv", "id,text\n", "1,Has @ hats\n", ""),
    "csv-wide": ("a.csv", "text", ",c@", "\nSwims"),
    "csv-one-cell": ("a.csv", 'text\n"', "w@ ", '"'),
    "csv-stray-quotes": ("a.csv", "text,user\n", 'a@,"b\n', ""),
    "json-records": ("a.json", "[", '{"text": "Has @ hats"},', '"z"]'),
    "json-keys": ("a.json", "{", '"k@": {"a": 1},', '"facts": ["z"]}'),
    "json-nested": ("a.json", "", "[", ""),
    "jsonl-broken": ("a.jsonl", '{"text": "z"}\n', '{"text": "@\n', ""),
    "mem0-history": ("a.jsonl", "", _EVENT, ""),
    "langgraph-profile": ("a.json", _ITEM, '"k@": "v", ', '"z": "z"}}]'),
    "mcp-observations": ("a.jsonl", _ENTITY, '"Has @ hats", ', '"z"]}'),
    "mcp-one-name": ("a.jsonl", '{"observations": ["Swims"], "name": "', "a ", '"}'),
    "hermes-entries": ("a.md", "", "Has @ hats\n§\n", ""),
    "hermes-spaces": ("a.md", "a\n§\nb", " ", "c"),
}


def seconds(shape: str, size: int) -> float:
    path, start, piece, end = SHAPES[shape]
    pieces, length = [start], 0
    for number in count():
        pieces.append(piece.replace("@", str(number), 1 if path == OWNERS else -1))
        if (length := length + len(pieces[-1])) >= size:
            break
    text = "".join(pieces) + end
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CLAIMDESK_HOME"] = f"{folder}/home"
        root = Path(folder, "repo")
        subprocess.run(["git", "init", "-q", root], check=True)
        files = dict.fromkeys(("MEMORY.md", "openwiki/page.md", "src/a.py"), "Port 1.\n\nPort 2.\n")
        for name, content in (files | {path: text}).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(content, encoding="utf-8")
        began = time.process_time()
        with suppress(BadInput):
            if path == OWNERS:
                Owners(text).of("AGENTS.md")
            elif path.startswith("a."):
                Desk(root).memory.bridges.import_files(Actor(""), [root / path])
            else:
                Desk(root).scan(Viewer(), models=False)
        return time.process_time() - began


if __name__ == "__main__":
    compare(SHAPES, seconds, 20_000)
