"""Where each target starts."""

import json

from claimdesk.memory.importing import hash_of

PAGE = """\
---
title: Tools
paths: ["src/**", "*.{ts,js}"]
---
# Rules

Use pnpm. Never run `npm install`,
e.g. in CI. <!-- why: speed --> 不要用 npm。

- [ ] Run `make test` in `src/a.py`. Then `pnpm run lint`.
  - Keep MEMORY.md under 2 lines.
1. We use Node 18, Python 3.9 and React 17.
> The port is 8080. `TIMEOUT` defaults to 30 seconds.

| key | value |
|---|---|
| timeout | 2 minutes |

```sh
cd src && npm run build \\
  --watch
```

    src/
    ├── a.py
§
@docs/more.md
"""
WIKI = """\
---
type: concept
tier: vendor-claim
sources: [raw/trial.md]
---
# Checkout

Sales rose 12% in 2024 ([[raw/trial|trial]], empirical).[^1] See [other](other.md#top).

> [!warning] Tension: [[other]] says that they fell
> Status: open #oq/now

## Open questions

- Why? **Answer:** price.
- [x] ~~When?~~

## Tensions

| claim | against |
|---|---|
| up | down |

## Sources

- [[trial]] (vendor-claim; sells it) https://example.com/a

[^1]: raw/trial.md
"""
FRONT_MATTER = """\
name: "a \\u00e9"
tags: [a, "b", {c: d}]
text: >
  folded &x *x !!set
sources:
  - id: openwiki-source-1
    resource: repo://b.py
verified:
- {by: "human:bo", at: 2025-01-01}
"""
CONFIG = """\
[sources]
wiki = ["wiki/**/*.{md,txt}"]
ignore = "old/"
[origins]
web = ["MEMORY.md"]
[conflicts]
rivals = [["tea", "coffee"]]
aliases = [["pg", "postgres"]]
one_valued = ["lives in"]
[drift]
off = ["ports"]
[lifespans]
version = 90
[limits]
lines = {"MEMORY.md" = 3}
days = 30
[wiki]
tiers = ["empirical", "vendor-claim", "practitioner-opinion"]
words = {questions = ["Fragen"]}
"""
MANIFESTS = {
    "package.json": '{"scripts": {"lint": "x"}, "dependencies": {"react": "^18.2"}, '
    '"engines": {"node": ">=20 <23"}, "packageManager": "pnpm@9", "workspaces": ["src"]}',
    "pyproject.toml": '[project]\nrequires-python = ">=3.11"\ndependencies = ["react[a]~=1.2"]\n'
    "[tool.ruff]\nline-length = 100\n[dependency-groups]\ndev = ['pytest']\n",
    "Makefile": "include a.mk\nX := build\n$(X) lint: a\n\tgo\n%.o: %.c\n",
    "src/a.py": "TIMEOUT = 60 * 2\nPORT = 9090\n\n\ndef main():\n    pass\n",
}
FILES = MANIFESTS | {
    ".claimdesk/config.toml": "",
    "AGENTS.md": PAGE,
    "MEMORY.md": "- Use npm to install packages.\n- Likes tea.\n",
    "wiki/index.md": "- [[page]]\n",
    "wiki/page.md": WIKI,
    "raw/trial.md": "---\ntier: empirical\n---\nSales rose 10% in 2024.\n",
}

_TIME = "2025-01-02T03:04:05Z"
_TIMES = {"created_at": _TIME, "updated_at": _TIME}
_CLAIM = {"id": "c", "text": "Swims.", "path": "a.md", "line": 1, "end_line": 1, "tier": "unrated"}
_RULING = {"item": "i", "kind": "conflict", "action": "dismiss", "summary": "s", "until": _TIME}
_RULING |= {"claims": [_CLAIM | {"channel": "memory", "origin": "agent"}], "details": {"a": "b"}}
_RECORD = {"format": 1, "id": "d", "actor": "a", "recorded_at": _TIME, "rulings": [_RULING]}
_RECORD |= {"edits": [{"path": "a.md", "start": 0, "before": "a", "after": "", "anchors": ["b"]}]}
_MEMORY = {"format": 1, "id": "m", "text": "Swims", "status": "active", "origin": "agent"}
_MEMORY |= {"recorded_at": _TIME, "valid_to": _TIME, "user": "ana", "dates": {"today": "2025"}}
_VERSIONS = [{"at": _TIME, "actor": "a", "decision": None, "memory": _MEMORY}] * 2
_HELD = {"text": "Swims", "file": "USER.md"}
_LINK = {"system": "hermes", "outside_id": "o", "hash": hash_of(_HELD), "synced_version": 1}
_LINK |= {"details": json.dumps({"format": 1, "held": _HELD})}
_BACKUP = {"claimdesk_export": 1, "memories": [{"versions": _VERSIONS, "imported": _LINK}]}
_EVIDENCE = [{"resource": f"repo://{one}", "version": "v"} for one in ("a%20b/../c#L1-L2", "d")]
_SIDECAR = {"schemaVersion": 1, "pageVersion": "sha256:" + "0" * 64}
_SIDECAR |= {"claims": [{"id": "a", "statement": "It holds.", "evidence": _EVIDENCE}]}
_EDGE = {"uuid": "e", "fact": "Swims", "name": "IS", "source_node_uuid": "n", "episodes": ["n"]}
_EXPORTS = [
    {"results": [{"id": "1", "memory": "Swims", "user_id": "a", "expiration_date": _TIME}]},
    [{"memory_id": "1", "old_memory": "a", "new_memory": "b", "event": "DELETE", **_TIMES}],
    [_EDGE | {"invalid_at": _TIME, "valid_at": 1735787045}, {"uuid": "n", "name": "Ana"}],
    [{"namespace": ["users", "a"], "key": "k", "value": {"content": {"b": ["c"]}}, **_TIMES}],
    [{"id": 1, "content": "Swims", "category": "", "run_id": "r", "metadata": {}}],
    {"user": "a", "facts": ["Swims", {"subject": "a", "relation": "b", "object": "c"}]},
]

SEEDS = {
    "encodings": ["\ufeffa\r\nb\rcafé 咖啡", "a\0b\0"],
    "spans": [PAGE, WIKI],
    "markdown_edits": [PAGE, "One.\r\n§\r\nTwo. Three\r\n", "- a\n  b. C.\n  - d\n\n> e\n===\n"],
    "front_matters": [FRONT_MATTER],
    "wiki_pages": [WIKI],
    "sidecars": [json.dumps(_SIDECAR)],
    "decisions": [json.dumps(_RECORD)],
    "memories": [json.dumps(_MEMORY)],
    "codeowners": ["* @a\n/docs/a\\ b/** @b # c\n^[Team][2] @d\n*.{md,txt}\n!a/?/*/\n"],
    "commands": ["Run `cd a && X=1 uv run pytest -k 'b c' > <file>`, or npm run lint # d"],
    "times": [
        "due in 3 days, next Friday 下月",
        "14/03/25 9:30 pm +01:00",
        "3 May 2025",
        "45000.5",
    ],
    "quantities": ["At most twenty five MB per 2.5 hours, $3M, 10% or v1.2.3 at 3 pm 下午三点半"],
    "masks": ["password: hunter2hunter2 at https://a:b9c8d7e6f@example.com, token=abc123def456ghi"],
    "exports": [
        *map(json.dumps, _EXPORTS),
        '{"name":"Ana","observations":["Swims"]}\n{"from":"a","to":"b","relationType":"c"}',
        'Title\nid;text;date;until;status;metadata\n1;"a\nb";1.2.2025;now;ended;{"user":"a"}',
        "Swims\n§\nRows",
    ],
    "backups": [json.dumps(_BACKUP | {"decisions": [_RECORD]})],
    "configs": [CONFIG],
    "manifests": [f"{name}\n{content}" for name, content in MANIFESTS.items()],
    "scans": [PAGE, WIKI],
}
