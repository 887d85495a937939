import shutil

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from claimdesk import Viewer
from claimdesk.checks.drift import probing

CODE = "".join(f"def step_{n}():\n    return {n}\n" for n in range(9))
RULES = "- Billing is in `src/old.py`.\n"


@pytest.fixture
def renamed(repo):
    repo.commit({"src/old.py": CODE, "src/app.py": "", "AGENTS.md": RULES})
    repo.commit({"src/old.py": None, "src/billing.py": CODE})
    repo.commit({"src/billing.py": CODE + "# more\n"})
    return repo


def truths(repo):
    return [item.truth.partition(" in commit")[0] for item in repo.queue("drift")]


def test_a_file_is_followed_through_later_commits(renamed):
    assert truths(renamed) == ["renamed to src/billing.py"]

    renamed.git("mv", "src/billing.py", "src/invoices.py")
    renamed.commit()
    assert truths(renamed) == ["renamed to src/invoices.py"]

    renamed.commit({"src/invoices.py": None})
    assert truths(renamed) == ["deleted"]


def test_commits_made_in_one_second_keep_their_order(repo):
    second = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), "2025-03-01T09:00:00Z")
    steps = (
        {"src/app.py": ""},
        {"src/old.py": "class Ledger: ...\n"},
        {"AGENTS.md": "- Keep files small, like `src/old.py`.\n- Sums are kept by `Ledger`.\n"},
        {"src/old.py": None},
    )
    for files in steps:
        repo.write(files).git("add", "-A")
        repo.git("commit", "-qm", "work", **second)

    assert truths(repo) == ["deleted", "removed from src/old.py"]


def test_a_second_scan_gives_the_same_items(renamed):
    assert renamed.queue("drift") == renamed.queue("drift") != []


def test_a_shallow_clone_still_finds_it_and_learns_more_when_deepened(renamed):
    clone = renamed.clone("shallow", "--depth=1")
    assert truths(clone) == ["there is no such path"]
    assert "shallow" in clone.queue("drift")[0].reason

    clone.git("fetch", "-q", "--unshallow")
    assert truths(clone) == ["renamed to src/billing.py"]


def test_a_clone_without_old_contents_follows_a_file_that_moved_unchanged(renamed):
    renamed.git("config", "uploadpack.allowFilter", "true")
    assert truths(renamed.clone("partial", "--filter=blob:none")) == ["renamed to src/billing.py"]


def test_before_the_first_commit(repo):
    repo.write({"src/app.py": "", "AGENTS.md": RULES})
    assert truths(repo) == ["there is no such path"]


def test_a_staged_rename(repo):
    repo.commit({"src/old.py": CODE, "AGENTS.md": RULES})
    repo.git("mv", "src/old.py", "src/new.py")
    assert truths(repo) == ["renamed to src/new.py in the work tree"]


def test_ci_fails_only_on_drift_that_is_new(renamed):
    base = renamed.head()
    renamed.commit({"AGENTS.md": RULES + "- Jobs are in `src/jobs.py`.\n"})
    assert [item.subject for item in renamed.desk().check(Viewer(), base=base)] == ["src/jobs.py"]


PIECES = (
    "`|`|```\n|\n|\n- |\n| | |src/|../|/|*|**|[|](|)|(|@|mdc:|├── |app.py|old.py|npm run |make |"
    "cd |--x|Python |React |3.9|0| default: |A_B|_|=|\\|%|İ|默认|port 8080|5 workers|tabs|getX()|::"
)


@settings(suppress_health_check=list(HealthCheck), max_examples=5, phases=[Phase.generate])
@given(st.lists(st.lists(st.sampled_from([*PIECES.split("|"), "|"]), max_size=12), min_size=40))
def test_no_text_or_broken_manifest_makes_a_probe_fail(renamed, lines):
    broken = {"package.json": '{"scripts": [', "pyproject.toml": "project = 1", "Makefile": ":\n"}
    renamed.write({**broken, "AGENTS.md": "\n\n".join(map("".join, lines))})

    notices = renamed.desk().scan(Viewer()).reading.notices
    assert [notice.reason for notice in notices if "probe" in notice.reason] == []


def test_a_rescan_probes_only_what_changed_and_agrees_with_a_first_scan(repo, home, monkeypatch):

    probed, probe_all = [], probing.probe_all

    def watched(scan, sources, off):
        probed[:] = [source.path for source in sources]
        return probe_all(scan, sources, off)

    monkeypatch.setattr(probing, "probe_all", watched)
    pages = {name: f"- {name} is in `src/a.py`.\n" for name in ("AGENTS.md", "MEMORY.md")}
    repo.commit(pages | {"src/a.py": "a = 1\n", "src/b.py": "b = 2\n"})
    repo.commit({"src/a.py": None})
    repo.queue()
    for change, files, again in [
        (repo.write, {"MEMORY.md": "- Fares are in `src/b.py`.\n"}, ["MEMORY.md"]),
        (repo.commit, {}, ["MEMORY.md"]),
        (repo.commit, {"src/b.py": None}, ["AGENTS.md", "MEMORY.md"]),
    ]:
        change(files)
        warm = [item.to_json() for item in repo.queue("drift")]
        assert sorted(probed) == again
        shutil.rmtree(home / "index")
        assert [item.to_json() for item in repo.queue("drift")] == warm != []


MODULE = "".join(f"def step_{n}():\n    return {n}\n" for n in range(20))
COPY, DELETE = {"lib/billing.py": MODULE + "# moved\n"}, {"src/old.py": None}
OTHER_WORK = [{"src/app.py": f"x = {n}\n"} for n in range(4)]


@pytest.mark.parametrize(
    ("code", "steps", "truth"),
    [
        (MODULE, [COPY, DELETE], "renamed to lib/billing.py"),
        (MODULE, [COPY, OTHER_WORK[0], DELETE, *OTHER_WORK[1:]], "renamed to lib/billing.py"),
        (MODULE, [DELETE, COPY], "renamed to lib/billing.py"),
        (MODULE, [COPY, *OTHER_WORK, DELETE], "deleted"),
        (MODULE, [{"lib/billing.py": MODULE[:420] + "y = 2\n" * 30}, DELETE], "deleted"),
        ("import app\n", [{"lib/billing.py": "import app\n"}, DELETE], "deleted"),
    ],
    ids=["copy first", "work between", "delete first", "long apart", "half alike", "boilerplate"],
)
def test_a_move_may_take_several_commits(repo, code, steps, truth):
    repo.commit({"src/old.py": code, "src/app.py": "", "AGENTS.md": RULES})
    for files in steps:
        repo.commit(files)
    assert truths(repo) == truths(repo) == [truth]
    corrections = list(repo.queue("drift")[0].suggestion.texts.values())
    assert corrections == ["Billing is in `lib/billing.py`."] * (truth != "deleted")


TERMS = [
    "Copyright 2025 The Authors",
    "",
    *(f"Term {n} of the licence applies." for n in range(30)),
]
HEADERS = [
    "".join(f"# {line}\n" for line in TERMS),
    "/*\n" + "".join(f"   {line}\n" for line in TERMS) + "*/\n",
]


@pytest.mark.parametrize("header", HEADERS, ids=["lines", "block"])
@pytest.mark.parametrize("is_one_commit", [True, False])
@pytest.mark.parametrize(
    ("old", "new", "truth"),
    [("RATE = 3\n", "import mail\n", "deleted"), (MODULE, MODULE, "renamed to lib/billing.py")],
    ids=["other code", "same code"],
)
def test_a_licence_does_not_make_two_files_one(repo, header, is_one_commit, old, new, truth):
    repo.commit({"src/old.py": header + old, "src/app.py": "", "AGENTS.md": RULES})
    (repo.write if is_one_commit else repo.commit)({"lib/billing.py": f"{header}{new}\n"})
    repo.commit(DELETE)
    assert truths(repo) == [truth]
