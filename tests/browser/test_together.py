"""The console, the command line and an agent, all at once on one repository."""

import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.memory.test_mcp import talk

from claimdesk import Viewer

NAMES = ("fares", "holds", "refunds", "seats")
OTHER_WORK = " M notes.txt\nA  staged.txt\n?? loose.txt"


def wait_for(file):
    for _ in range(6000):
        if file.exists():
            return
        time.sleep(0.02)
    raise TimeoutError(file)


def test_nothing_is_lost_or_done_twice(repo, open_console):
    memory = "".join(f"- The {name} are in `src/{name}.py`.\n" for name in NAMES)
    files = {f"src/{name}.py": f"{name.upper()} = {name!r}\n" for name in NAMES}
    repo.commit(files | {"MEMORY.md": memory, "AGENTS.md": "- Be brief.\n", "notes.txt": "one\n"})
    for name in NAMES:
        repo.git("mv", f"src/{name}.py", f"src/{name}_v2.py")
    start = repo.commit()
    repo.write({"staged.txt": "a\n", "notes.txt": "two\n", "loose.txt": "b\n"})
    repo.git("add", "staged.txt")
    first, second, *rest = items = repo.queue()
    [rule] = repo.claims("AGENTS.md")
    # The console's commit stays in its hook, with its edit on disk, until all the others are in.
    repo.hook("pre-commit", "touch .git/begun; until [ -e .git/go ]; do sleep 0.05; done")

    async def conversation(client, call):
        wait_for(repo.root / ".git/begun")
        kept = [await call("remember", text=f"Likes {thing}.") for thing in ("tea", "chess")]
        repo.write({".git/go": ""})
        change = await call("propose_change", target=rule.id, text="Be kind.", why="It helps.")
        return [*kept, await call("remember", text="Owns a boat.")], change

    with ThreadPoolExecutor() as pool:
        agent = pool.submit(talk, repo, conversation, "--user", "ana")
        console = open_console(repo)
        console.shows_item(first)
        console.press("Enter")
        wait_for(repo.root / ".git/begun")
        asked = [(first, "dismiss"), (second, "correct"), *((item, "correct") for item in rest)]
        commands = [repo.command("decide", item.id, action) for item, action in asked]
        runs = [pool.submit(subprocess.run, words, capture_output=True) for words in commands]
        console.shows("Corrected", ".outcome")
        console.press("Enter")  # the command line is after this item too
        (late, contested, *free), (kept, change) = [run.result() for run in runs], agent.result()
    console.settle()

    assert (late.returncode, [run.returncode for run in free]) == (3, [0, 0])
    assert contested.returncode in (0, 3)
    assert repo.read("MEMORY.md") == memory.replace(".py", "_v2.py")
    log = repo.desk().log(Viewer())
    decided = Counter(r.item for d in log if not d.proposed for r in d.rulings)
    assert decided == Counter(item.id for item in items)
    assert repo.git("rev-list", "--count", f"{start}..") == str(len(log)) == "5"
    assert [item.id for item in repo.queue()] == [change["item"]]
    stored = repo.desk().memory.browse(Viewer())
    assert sorted(one.id for one in stored) == sorted(one["claim"]["id"] for one in kept)
    assert (repo.status(), repo.read("notes.txt")) == (OTHER_WORK, "two\n")
    assert repo.json("doctor") == []
    repo.git("fsck", "--strict")
