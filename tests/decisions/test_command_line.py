import json
import subprocess
import sys

import claimdesk
from claimdesk_console.cli.commands import COMMANDS


def test_from_the_queue_to_a_commit_and_back(clash):
    [item] = clash.json("queue", "--kind", "conflict", "--limit", "5")
    memory = next(claim for claim in item["claims"] if claim["channel"] == "memory")
    assert (
        item["suggestion"].items()
        >= {"action": "invalidate", "claim": memory["id"], "rule": "context-wins"}.items()
    )
    assert (memory["line"], memory["origin"], memory["disputed_by"]) == (2, "agent", [item["id"]])
    preview = clash.json("decide", item["id"][:6], "invalidate", "--dry-run")
    assert "-- Use npm to install packages.\n" in preview["diff"]
    outcome = clash.json("decide", item["id"][:6], "invalidate", "--expect", preview["hash"])
    assert (outcome["status"], outcome["commit"], outcome["change"]) == (
        "applied",
        clash.head(),
        None,
    )
    clash.json("undo", outcome["decision"])
    assert [entry["action"] for entry in clash.json("log")] == ["undo", "invalidate"]


def test_exit_codes(clash):
    assert clash.spawn("check").returncode == 1
    assert clash.run("decide", "feed", "explode").returncode == 2
    assert clash.run("claims", "notes.txt").returncode == 2
    refused = clash.spawn("decide", "0123456789abcdef", "dismiss", "--json")
    assert (refused.returncode, refused.stdout) == (3, "")
    assert "no open item" in refused.stderr


def test_an_empty_queue_says_what_was_read(repo):
    assert "Read nothing" in repo.run("queue").stderr
    repo.commit({"AGENTS.md": "Be kind.\n", "vendor/x/AGENTS.md": "Be quick.\n"})
    said = repo.run("queue").stderr
    assert "Read 1 file (1 context)" in said
    assert "Skipped vendor/x/AGENTS.md" in said
    assert [source["path"] for source in repo.json("sources")["read"]] == ["AGENTS.md"]


def test_check_against_a_base_fails_only_for_what_is_new(drifted):
    drifted.commit({"AGENTS.md": "- Be exact.\n" + drifted.read("AGENTS.md")})
    assert drifted.run("check", "--base", "HEAD~1").returncode == 0
    sarif = drifted.run("check", "--base", "HEAD~2", "--format", "sarif")
    [result] = json.loads(sarif.stdout)["runs"][0]["results"]
    assert (
        sarif.returncode,
        result["locations"][0]["physicalLocation"]["region"]["startLine"],
    ) == (1, 5)
    assert drifted.run("check", "--format", "github").stdout.startswith(
        "::error file=AGENTS.md,line=5,"
    )


def test_every_public_name_can_be_imported():
    assert [name for name in claimdesk.__all__ if not hasattr(claimdesk, name)] == []


def test_help_lists_every_command_whole_and_imports_none():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "claimdesk_console", "--help"],
        capture_output=True,
        text=True,
    )
    listed = " ".join(done.stdout.split())
    assert [name for name, _, summary in COMMANDS if f"{name} {summary}" not in listed] == []
    assert "claimdesk.errors" in done.stderr
    assert "claimdesk.model" not in done.stderr
