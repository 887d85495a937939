"""Whatever stops a decision: all of it or none, other work untouched, and advice."""

import errno
import multiprocessing
import os
import resource
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import pytest
from tests.faults.steps import FILE_STEPS, KILLED, die

from claimdesk import Action, Choice, Refused, Viewer
from claimdesk.repo import transaction

WITH, WITHOUT = "- Likes tea.\n- Use npm to install packages.\n", "- Likes tea.\n"
OTHER_WORK = " M notes.txt\nA  staged.txt\n?? loose.txt"
STEPS = (*FILE_STEPS, "subprocess.Popen")


def whole(repo, private=False):
    """Whether the decision stands. Fails if only a part of it does."""
    assert [fault for fault in repo.desk().doctor() if not fault.repaired] == []
    assert (repo.status(), repo.read("notes.txt")) == (OTHER_WORK, "two\n")
    repo.git("fsck", "--strict")
    stands = len(repo.desk().log(Viewer())) % 2 == 1  # each is followed by its undo
    assert repo.read("MEMORY.md") == (WITHOUT if stands else WITH)
    assert private or repo.git("show", "HEAD:MEMORY.md") + "\n" == repo.read("MEMORY.md")
    return stands


def decide_until(repo, step, fault):
    """Decides in a process that meets `fault` at its nth step. False if it never got so far."""

    def child():
        desk = repo.desk()
        actor, [item], steps = desk.actor(), desk.queue(Viewer()), count()
        begun = met = False

        def watch(event, args):
            nonlocal begun, met
            begun = begun or (event == "os.rename" and str(args[1]).endswith("journal.json"))
            if begun and event in STEPS and next(steps) == step:
                met = True
                fault()

        sys.addaudithook(watch)
        try:
            desk.decide(actor, [Choice(item.id, Action.INVALIDATE)])
        except Refused as error:
            assert "No space left on device. Put that right" in str(error)
        os._exit(7 if met else 0)

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    assert process.exitcode in (0, 7, KILLED)
    return process.exitcode != 0


def run_out_of_space():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize(
    ("fault", "private"), [(die, False), (die, True), (run_out_of_space, False)]
)
def test_a_fault_at_every_step(busy, fault, private):
    if private:
        busy.write({"MEMORY.md": None}).git("commit", "-qm", "Keep memory local", "MEMORY.md")
        busy.write({".git/info/exclude": "MEMORY.md\n", "MEMORY.md": WITH})
    results = []
    while decide_until(busy, len(results), fault):
        results.append(whole(busy, private))
        if results[-1]:
            desk = busy.desk()
            desk.undo(desk.actor(), desk.log(Viewer())[0].id)
    assert whole(busy, private)
    assert set(results) == {False, True}


def test_a_limit_on_file_size_is_a_clear_refusal(busy, monkeypatch):
    # Python would store bytecode that the limit cut short, and every later import would fail.
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    [item] = busy.queue()

    def limited():
        resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512))

    command = busy.command("decide", item.id, "invalidate")
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=limited)
    assert (done.returncode, "File too large" in done.stderr) == (3, True)
    assert not whole(busy)


def test_an_interrupted_edit_that_was_committed_since_is_not_taken_back(busy):
    def die_once_edited():
        sys.addaudithook(lambda event, _: event in STEPS and edited() and die())

    def edited():
        return busy.read("MEMORY.md") == WITHOUT

    decide_until(busy, 0, die_once_edited)
    busy.git("commit", "-qm", "Tidy", "MEMORY.md")
    faults = busy.desk().doctor()
    assert [fault.repaired for fault in faults] == [True, False]
    assert "not committed" in faults[1].cause
    assert (busy.read("MEMORY.md"), len(busy.desk().log(Viewer()))) == (WITHOUT, 1)


def test_a_lock_that_git_left_behind(busy, monkeypatch):
    monkeypatch.setattr(transaction, "_INDEX_LOCK_SECONDS", 0.1)
    (lock := busy.root / ".git/index.lock").touch()
    with pytest.raises(Refused, match="If no git is running, delete it"):
        busy.decide(busy.queue()[0], "invalidate")
    assert [fault.path for fault in busy.desk().doctor()] == [str(lock)]
    lock.unlink()
    assert not whole(busy)


def test_an_edit_made_while_a_hook_refuses_is_kept(busy):
    busy.hook("pre-commit", "echo '- Plays chess.' >> MEMORY.md; exit 1")
    with pytest.raises(Refused, match="edited meanwhile") as refusal:
        busy.decide(busy.queue()[0], "invalidate")
    copy = Path(str(refusal.value).rpartition(" is in ")[2].rstrip("."))
    assert copy.read_text() == WITHOUT + "- Plays chess.\n"
    assert not whole(busy)


def test_a_second_person_waits_for_a_slow_hook_and_is_told_who_decided(busy):
    started = busy.root / ".git/started"
    busy.hook("pre-commit", f"touch {started}; sleep 1")
    desk = busy.desk()
    [item] = desk.queue(Viewer())
    first = subprocess.Popen(busy.command("decide", item.id, "invalidate"))
    while not started.exists():
        assert first.poll() is None
        time.sleep(0.02)
    with pytest.raises(Refused, match=r"maintainer@example\.com"):
        desk.decide(desk.actor(), [Choice(item.id, Action.DISMISS)])
    assert first.wait() == 0
    assert whole(busy)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="only Linux has a device that is full")
def test_output_to_a_full_disk_is_a_message(busy):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(busy.command("log", "--json"), stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"No space left on device" in done.stderr
