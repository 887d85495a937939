"""The ten things that never break, in the order of docs/architecture.md."""

import json
import os
import shutil
import signal
import subprocess
import time

import pytest

from claimdesk import (
    Action,
    BadInput,
    Choice,
    IfUncommitted,
    Refused,
    TextChanged,
    Uncommitted,
    Viewer,
)

WITHOUT = "- Likes tea.\n- Lives in Porto.\n"


def records(repo):
    return [json.loads(f.read_text()) for f in sorted(repo.root.glob(".claimdesk/decisions/*"))]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_1_the_index_can_be_deleted_and_a_clone_shows_the_same_queue(clash, drifted, home):
    drifted.commit({"AGENTS.md": drifted.read("AGENTS.md") + "- Always use pnpm, never npm.\n"})
    drifted.decide(drifted.queue("drift")[0], "correct")
    before = drifted.json("queue")
    assert [item["kind"] for item in before] == ["change", "conflict"]
    shutil.rmtree(home / "index")
    assert json.loads(drifted.spawn("queue", "--json").stdout) == before
    assert json.loads(drifted.clone("clone").spawn("queue", "--json").stdout) == before


def test_1_a_damaged_index_is_rebuilt(clash, home):
    before = clash.queue()
    [index] = (home / "index").iterdir()
    index.write_bytes(b"not a database" * 100)
    assert clash.queue() == before
    assert index.read_bytes().startswith(b"SQLite")


def test_2_reading_never_writes(clash):
    def everything():
        return {
            f: (f.stat().st_mtime_ns, f.read_bytes()) for f in clash.root.rglob("*") if f.is_file()
        }

    [item] = clash.queue()
    os.utime(clash.root / "notes.txt")  # `git status` would now refresh the index
    before = everything()
    dry_run = ("decide", item.id, "invalidate", "--dry-run")
    for command in (("queue",), ("claims",), ("log",), ("check", "--base", "HEAD"), dry_run):
        assert clash.run(*command).returncode == 0
    assert everything() == before


def test_3_one_commit_holds_the_edit_and_the_record_and_other_work_stays(clash):
    clash.write({"staged.txt": "a\n", "notes.txt": "two\n", "loose.txt": "b\n"})
    clash.git("add", "staged.txt")
    status, head = clash.status(), clash.head()
    outcome = clash.decide(clash.queue()[0], "invalidate")
    assert (clash.git("rev-parse", "HEAD^"), outcome.commit) == (head, clash.head())
    assert clash.committed_paths() == [f".claimdesk/decisions/{outcome.decision}.json", "MEMORY.md"]
    assert clash.read("MEMORY.md") == WITHOUT
    assert clash.status() == status
    assert clash.git("log", "-1", "--format=%s") == "docs(claims): invalidate conflict in MEMORY.md"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_3_every_byte_outside_the_span_stays(clash, encoding):
    line = "- Use npm to install packages.\r\n"
    text = f"---\r\nz: 1 # café\r\na:   2\r\n---\r\n<!-- kept -->\r\n{line}- Likes tea.  "
    clash.commit({"MEMORY.md": text.encode(encoding)})
    (clash.root / "MEMORY.md").chmod(0o755)
    clash.commit()
    clash.decide(clash.queue()[0], "invalidate")
    assert (clash.root / "MEMORY.md").read_bytes() == text.replace(line, "").encode(encoding)
    assert clash.git("ls-files", "-s", "MEMORY.md").startswith("100755")


def test_3_with_uncommitted_changes_the_person_chooses(clash):
    clash.write({"MEMORY.md": clash.read("MEMORY.md") + "- Plays chess.\n"})
    [item], head = clash.queue(), clash.head()
    with pytest.raises(Uncommitted, match="MEMORY"):
        clash.decide(item, "invalidate")
    loose = clash.decide(item, "invalidate", if_uncommitted=IfUncommitted.NO_COMMIT)
    assert (loose.commit, clash.head(), clash.queue()) == (None, head, [])
    clash.undo(loose, if_uncommitted=IfUncommitted.NO_COMMIT)
    clash.decide(item, "invalidate", if_uncommitted=IfUncommitted.COMMIT_FIRST)
    assert "+- Plays chess." in clash.git("show", "HEAD^")
    assert clash.read("MEMORY.md") == WITHOUT + "- Plays chess.\n"


def test_3_a_hook_that_refuses_leaves_nothing_behind(clash):
    clash.hook("pre-commit", "echo reformatted >> MEMORY.md; echo 'not today'; exit 1")
    head = clash.head()
    with pytest.raises(Refused, match="not today"):
        clash.decide(clash.queue()[0], "invalidate")
    assert (clash.head(), clash.status(), len(clash.queue())) == (head, "", 1)


def test_3_what_a_hook_adds_is_reported(clash):
    clash.hook("pre-commit", "echo 1 > stamp.txt; git add stamp.txt")
    outcome = clash.decide(clash.queue()[0], "invalidate")
    assert outcome.notes == ("A hook added stamp.txt to the commit.",)
    assert clash.status() == ""


def test_3_signing_is_honoured(clash, tmp_path):
    signer = tmp_path / "signer"
    signer.write_text(
        "#!/bin/sh\ncat >/dev/null\nprintf '\\n[GNUPG:] SIG_CREATED \\n' >&2\n"
        "printf -- '-----BEGIN PGP SIGNATURE-----\\nx\\n-----END PGP SIGNATURE-----\\n'\n"
    )
    signer.chmod(0o755)
    clash.git("config", "commit.gpgsign", "true")
    clash.git("config", "gpg.program", str(signer))
    clash.decide(clash.queue()[0], "invalidate")
    assert "gpgsig" in clash.git("cat-file", "commit", "HEAD")


@pytest.mark.parametrize("hook_exit", [0, 1])
def test_3_after_a_kill_all_of_the_decision_happened_or_none(clash, hook_exit):
    started, go = clash.root / ".git/started", clash.root / ".git/go"
    hook = clash.hook(
        "pre-commit", f"touch {started}; until [ -e {go} ]; do sleep 0.05; done; exit {hook_exit}"
    )
    [item] = clash.queue()
    process = subprocess.Popen(clash.command("decide", item.id, "invalidate"))
    wait_for(started.exists)
    process.send_signal(signal.SIGKILL)
    process.wait()
    go.touch()
    wait_for(lambda: not (clash.root / ".git/index.lock").exists())
    hook.unlink()
    assert "interrupted" in clash.run("queue").stderr
    again = clash.run("decide", item.id, "invalidate")
    assert again.returncode == (0 if hook_exit else 3)
    assert (clash.read("MEMORY.md"), clash.status(), len(records(clash))) == (WITHOUT, "", 1)


def test_4_a_claim_that_changed_since_it_was_shown_is_refused(clash):
    desk = clash.desk()
    [item] = desk.queue(Viewer())
    clash.commit({"AGENTS.md": "- Always use yarn.\n"})
    with pytest.raises(TextChanged, match=r"AGENTS\.md"):
        desk.decide(desk.actor(), [Choice(item.id, Action.INVALIDATE)])
    assert records(clash) == []


def test_4_only_the_previewed_decision_is_made_and_only_once(clash):
    desk = clash.desk()
    actor, [item] = desk.actor(), desk.queue(Viewer())
    choices = [Choice(item.id, Action.INVALIDATE)]
    seen = desk.preview(actor, choices).hash
    with pytest.raises(TextChanged):
        desk.decide(actor, [Choice(item.id, Action.DISMISS)], expect=seen)
    clash.commit({"MEMORY.md": "- Plays chess.\n" + clash.read("MEMORY.md")})
    first = desk.decide(actor, choices, expect=seen)
    assert clash.desk().decide(actor, choices, expect=seen) == first
    assert clash.read("MEMORY.md") == "- Plays chess.\n" + WITHOUT


@pytest.mark.parametrize("later", ["Use yarn", "Use pnpm at home", "Do not Use pnpm"])
def test_4_an_undo_is_refused_when_its_text_changed(clash, later):
    outcome = clash.decide(clash.queue()[0], "correct", text="Use pnpm")
    clash.commit({"MEMORY.md": clash.read("MEMORY.md").replace("Use pnpm", later)})
    with pytest.raises(TextChanged):
        clash.undo(outcome)


def test_5_the_record_keeps_the_claim_and_undo_restores_the_bytes(clash):
    before = clash.read("MEMORY.md")
    outcome = clash.decide(clash.queue()[0], "invalidate", note="We moved to pnpm.")
    [record] = records(clash)
    [ruling] = record["rulings"]
    [claim] = [claim for claim in ruling["claims"] if claim["id"] in ruling["targets"]]
    assert (record["format"], record["actor"]) == (1, "maintainer@example.com")
    assert (claim["text"], claim["line"]) == ("Use npm to install packages.", 2)
    assert ruling["note"] == "We moved to pnpm."
    clash.undo(outcome)
    assert (clash.read("MEMORY.md"), len(records(clash)), len(clash.queue())) == (before, 2, 1)


def test_5_a_secret_is_recorded_by_its_hash_alone(repo):
    secret = "ghp_" + "a1B2" * 9
    repo.commit(
        {"src/old.py": "print(1)\n", "MEMORY.md": f"- `src/old.py` logs in with {secret}.\n"}
    )
    repo.git("mv", "src/old.py", "src/new.py")
    repo.commit()
    corrected = repo.decide(repo.queue("drift")[0], "correct")
    assert secret not in json.dumps(records(repo))
    repo.undo(corrected)
    assert repo.read("MEMORY.md") == f"- `src/old.py` logs in with {secret}.\n"
    removed = repo.decide(repo.queue("drift")[0], "invalidate")
    assert secret not in json.dumps(records(repo))
    with pytest.raises(Refused, match="secret"):
        repo.undo(removed)


def test_6_a_context_file_changes_only_by_an_approved_diff(drifted):
    before = drifted.read("AGENTS.md")
    outcome = drifted.decide(drifted.queue()[0], "correct")
    [change] = drifted.queue()
    assert (outcome.status, outcome.change, change.kind) == ("proposed", change.id, "change")
    assert drifted.read("AGENTS.md") == before
    assert "+- The entry point is `src/new.py`." in change.diff
    drifted.commit({"AGENTS.md": before.replace("Be brief", "Be very brief")})
    drifted.decide(change, "approve")
    assert drifted.read("AGENTS.md") == before.replace("old", "new").replace("brief", "very brief")
    assert drifted.queue() == []


def test_6_a_change_lapses_when_its_span_changes(drifted):
    drifted.decide(drifted.queue()[0], "correct")
    [change] = drifted.queue()
    drifted.commit({"AGENTS.md": drifted.read("AGENTS.md").replace("entry point", "server")})
    assert [item.kind for item in drifted.queue()] == ["drift"]
    with pytest.raises(Refused):
        drifted.decide(change, "approve")


def test_6_generated_text_is_never_edited(clash):
    block = "<!-- OPENWIKI:START -->\n- Always use pnpm, never npm.\n<!-- OPENWIKI:END -->\n"
    clash.commit({"AGENTS.md": block})
    [item] = clash.queue()
    rule = next(claim for claim in item.claims if claim.path == "AGENTS.md")
    with pytest.raises(Refused, match="OPENWIKI"):
        clash.decide(item, "invalidate", claim=rule.id, approve=True)


@pytest.fixture
def private(repo):
    repo.commit(
        {".gitignore": "MEMORY.md\n", "AGENTS.md": "- Be kind.\n- Always use pnpm, never npm.\n"}
    )
    return repo.write({"MEMORY.md": "- Use npm to install packages.\n"})


def test_7_a_decision_on_private_memory_stays_local(private):
    head = private.head()
    outcome = private.decide(private.queue()[0], "invalidate")
    assert (outcome.commit, private.head(), private.status()) == (None, head, "")
    assert (private.read("MEMORY.md"), records(private)) == ("", [])
    assert private.desk().log(Viewer("someone-else")) == []
    private.undo(outcome)
    assert private.read("MEMORY.md") == "- Use npm to install packages.\n"
    assert private.desk().queue(Viewer("someone-else")) == []
    assert [c.path for c in private.desk().claims(Viewer("someone-else"))] == ["AGENTS.md"] * 2


def test_7_a_shared_edit_made_for_a_private_claim_commits_none_of_it(private):
    [item] = private.queue()
    rule = next(claim for claim in item.claims if not claim.private)
    private.decide(item, "invalidate", claim=rule.id, approve=True)
    assert private.committed_paths() == ["AGENTS.md"]
    assert "install packages" not in private.git("show", "HEAD")
    assert "MEMORY" not in private.git("show", "HEAD")


def test_8_text_stays_text(clash):
    hostile = "Use npm to install packages \x1b]0;owned\x07 $(touch pwned) Signed-off-by: X"
    clash.commit({"MEMORY.md": f"- {hostile}\n"})
    shown = clash.spawn("claims").stdout
    assert "\\u001b]0;owned" in shown
    assert "\x1b" not in shown
    assert clash.json("claims", "MEMORY.md")[0]["text"] == hostile
    clash.commit({"MEMORY.md": "- Use npm to install packages.\n"})
    clash.decide(
        clash.queue()[0],
        "correct",
        text=hostile.replace("\x1b", "").replace("\x07", ""),
        note="x\n\nAcked-by: Y",
    )
    assert clash.git("log", "-1", "--format=%(trailers:keyonly)").split() == ["Claimdesk-Decision"]
    assert not list(clash.root.rglob("pwned"))


def test_9_reading_runs_nothing(clash, tmp_path):
    clash.commit({".gitattributes": "*.md filter=spy diff=spy\n"})
    for key in ("core.fsmonitor", "filter.spy.clean", "diff.spy.textconv", "diff.external"):
        clash.git("config", key, f"touch {tmp_path}/ran #")
    clash.write({"MEMORY.md": clash.read("MEMORY.md") + "- Reads `src/gone.py` daily.\n"})
    item = clash.queue("conflict")[0]
    assert clash.run("decide", item.id, "invalidate", "--dry-run").returncode == 0
    assert clash.claims()
    assert not (tmp_path / "ran").exists()


def test_9_no_path_or_symlink_leads_out(clash, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "notes.md").write_text("- From outside.\n")
    clash.commit({"memory/notes.md": "- Inside.\n"})
    shutil.rmtree(clash.root / "memory")
    for link, target in {"memory": outside, "CLAUDE.md": outside / "notes.md"}.items():
        (clash.root / link).symlink_to(target)
    assert "From outside." not in [claim.text for claim in clash.claims()]
    (clash.root / ".claimdesk").symlink_to(outside)
    with pytest.raises(Refused, match="leads out"):
        clash.decide(clash.queue()[0], "dismiss")
    assert [file.name for file in outside.iterdir()] == ["notes.md"]
    (clash.root / ".claimdesk").unlink()
    clash.write({".claimdesk/config.toml": '[sources]\nmemory = ["../outside/*.md"]\n'})
    with pytest.raises(BadInput, match="inside the repository"):
        clash.queue()


def test_9_a_forged_record_cannot_edit_code(drifted):
    drifted.decide(drifted.queue()[0], "correct")
    [file] = drifted.root.glob(".claimdesk/decisions/*")
    record = json.loads(file.read_text())
    record["edits"] = [{"path": "src/new.py", "start": 0, "before": "print", "after": "exec"}]
    file.write_text(json.dumps(record))
    assert drifted.queue("change") == []


def test_10_a_dismissal_holds_wherever_the_lines_move_until_a_text_changes(clash):
    clash.decide(clash.queue()[0], "dismiss")
    clash.commit(
        {"MEMORY.md": None, "memory/tools.md": "# Tools\n\nUse npm to\ninstall packages.\n"}
    )
    assert clash.queue() == []
    clash.commit({"memory/tools.md": "Use npm to install all packages.\n"})
    assert len(clash.queue()) == 1


def test_10_an_invalidated_claim_that_is_written_again_is_recurring(clash):
    before = clash.read("MEMORY.md")
    clash.decide(clash.queue()[0], "invalidate")
    clash.commit({"MEMORY.md": before})
    assert [item.recurring for item in clash.queue()] == [1]


def test_6_no_edit_is_suggested_to_generated_text(repo):
    banner = "<!-- Generated by the memory service. Do not edit. -->\n\n"
    repo.commit({"MEMORY.md": banner + "- The user likes tea.\n- The user does not like tea.\n"})
    [item] = repo.queue()
    assert item.suggestion is None
    assert {"invalidate", "merge", "correct"}.isdisjoint(item.actions)
    assert "correct its source" in item.reason
    repo.decide(item, "dismiss")
    assert repo.queue() == []
