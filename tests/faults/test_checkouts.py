"""The ways in which people check a repository out."""

import gc
import os
import shutil
import subprocess

import pytest
from tests.conftest import Repo

from claimdesk import IfUncommitted, Refused, Viewer

RULE, CLASH = "- Always use pnpm, never npm.\n", "- Likes tea.\n- Use npm to install packages.\n"
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a1' * 32}\nsize 12345\n"


def notices(repo):
    return {n.path: n.reason for n in repo.desk().snapshot(Viewer()).reading.notices}


def test_autocrlf(repo):
    repo.commit({"AGENTS.md": RULE, "MEMORY.md": CLASH})
    windows = repo.clone("windows", "-c", "core.autocrlf=true")
    [item] = windows.queue()
    assert item.id == repo.queue()[0].id
    outcome = windows.decide(item, "invalidate")
    assert (windows.read("MEMORY.md"), windows.status()) == ("- Likes tea.\r\n", "")
    repo.git("pull", "-q", str(windows.root), "main")
    repo.undo(outcome)
    assert repo.read("MEMORY.md") == CLASH
    windows.git("pull", "-q")
    assert windows.desk().doctor() == []
    windows.undo(windows.decide(windows.queue()[0], "invalidate"))
    assert windows.read("MEMORY.md") == CLASH.replace("\n", "\r\n")


def test_a_sparse_checkout_sees_the_whole_repository(repo):
    rules = RULE + "- The server is in `server/app.py`.\n"
    files = {"AGENTS.md": rules, "server/app.py": "x = 1\n", "web/index.js": "let x\n"}
    repo.commit(files | {"MEMORY.md": CLASH, "memory/old.md": "- Likes tea.\n"})
    repo.decide(repo.queue("conflict")[-1], "dismiss")
    sparse = repo.clone("sparse")
    sparse.git("sparse-checkout", "set", "web")
    assert [item.id for item in sparse.queue()] == [item.id for item in repo.queue()]
    assert [item.relation for item in sparse.queue()] == ["contradiction"]
    sparse.undo(sparse.decide(sparse.queue()[0], "invalidate"))
    assert (sparse.read("MEMORY.md"), sparse.status(), sparse.desk().doctor()) == (CLASH, "", [])
    assert len(sparse.desk().log(Viewer())) == 3


@pytest.mark.parametrize("initialised", [False, True])
def test_a_submodule_is_another_repository(repo, tmp_path, initialised):
    inner = Repo(tmp_path / "inner").init()
    inner.commit({"AGENTS.md": RULE, "MEMORY.md": CLASH, "lib/core.py": "x = 1\n"})
    local = ("-c", "protocol.file.allow=always")
    repo.git(*local, "submodule", "add", "-q", inner.root.as_uri(), "engine")
    repo.commit({"AGENTS.md": "- The core is in `engine/lib/core.py`.\n- Use npm.\n"})
    outer = repo if initialised else repo.clone("outer")
    assert outer.queue() == []
    if initialised:
        within = Repo(repo.root / "engine")
        within.git("config", "user.email", "maintainer@example.com")
        within.git("config", "user.name", "Maintainer")
        assert within.decide(within.queue()[0], "invalidate").commit == within.head()


def test_an_lfs_pointer_is_not_read_as_claims(repo):
    repo.commit(
        {
            "AGENTS.md": RULE + "- The weights are in `models/small.bin`.\n",
            "models/small.bin": POINTER,
            "memory/large.md": POINTER,
        }
    )
    assert repo.queue() == []
    assert "LFS" in notices(repo)["memory/large.md"]


def test_a_file_name_with_spaces_and_chinese_in_a_linked_worktree(repo, tmp_path):
    repo.commit({"AGENTS.md": RULE})
    repo.git("worktree", "add", "-q", "-b", "side", str(tmp_path / "工作 树"))
    linked = Repo(tmp_path / "工作 树").write({"memory/我的 笔记 [1].md": CLASH})
    outcome = linked.decide(
        linked.queue()[0], "invalidate", if_uncommitted=IfUncommitted.COMMIT_FIRST
    )
    linked.undo(outcome)
    assert (linked.read("memory/我的 笔记 [1].md"), linked.status()) == (CLASH, "")
    assert (linked.desk().doctor(), repo.desk().log(Viewer())) == ([], [])


@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_a_file_outside_a_sparse_checkout_can_be_decided(repo, index):
    repo.commit({"AGENTS.md": RULE, "memory/notes.md": CLASH, "web/index.js": "let x\n"})
    repo.git("sparse-checkout", "set", index, "web")
    outcome = repo.decide(repo.queue()[0], "invalidate")
    assert repo.git("show", "HEAD:memory/notes.md") == "- Likes tea."
    repo.git("sparse-checkout", "reapply")
    assert not (repo.root / "memory").exists()
    repo.undo(outcome)
    assert (repo.git("show", "HEAD:memory/notes.md") + "\n", repo.status()) == (CLASH, "")


@pytest.mark.parametrize("operation", ["merge", "rebase", "cherry-pick"])
def test_halfway_through_an_operation_markers_are_no_claims_and_nothing_is_committed(
    repo, operation
):
    repo.commit({"AGENTS.md": RULE, "MEMORY.md": CLASH})
    repo.git("switch", "-qc", "side")
    repo.commit({"MEMORY.md": f"{CLASH}\nSwims.\n"})
    repo.git("switch", "-q", "main")
    repo.commit({"MEMORY.md": f"{CLASH}Rows.\n"})
    stopped = ["git", "-c", "merge.conflictStyle=diff3", operation, "side"]
    assert subprocess.run(stopped, cwd=repo.root, capture_output=True).returncode
    marked, [item] = repo.read("MEMORY.md"), repo.queue()
    texts = {claim.text for claim in repo.claims("MEMORY.md")}
    assert texts == {"Likes tea.", "Use npm to install packages.", "Swims.", "Rows."}
    assert "merge" in notices(repo)["MEMORY.md"]
    with pytest.raises(Refused, match=f"{operation} is in progress"):
        repo.decide(item, "invalidate", if_uncommitted=IfUncommitted.COMMIT_FIRST)
    repo.decide(item, "invalidate", if_uncommitted=IfUncommitted.NO_COMMIT)
    assert repo.read("MEMORY.md") == marked.replace("- Use npm to install packages.\n", "")
    assert "UU MEMORY.md" in repo.status()


def test_a_locale_that_is_not_utf8(repo, monkeypatch):
    repo.commit({"AGENTS.md": RULE, "memory/笔记.md": CLASH})
    [item] = repo.queue()
    for name, value in {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}.items():
        monkeypatch.setenv(name, value)
    done = repo.spawn("decide", item.id, "correct", "--text", "用 pnpm。")
    assert (done.returncode, repo.read("memory/笔记.md")) == (0, "- Likes tea.\n- 用 pnpm。\n")


def test_a_home_that_cannot_be_written_to(busy, home):
    # root may write anywhere, unless it gives that up.
    modest = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []

    def run(*words):
        return subprocess.run([*modest, *busy.command(*words)], capture_output=True, text=True)

    busy.json("remember", "Does not like tea.", "--user", "ana")
    gc.collect()  # closes the store, which removes its log
    assert [file.name for file in (home / "store").iterdir()] == ["store.sqlite"]
    shutil.rmtree(home / "index")
    for folder in (home / "store", home):
        folder.chmod(0o500)
    assert "Does not like tea." in run("recall", "tea", "--user", "ana").stdout
    assert "can be written to" in run("remember", "Swims.", "--user", "ana").stderr
