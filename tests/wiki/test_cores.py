"""Work that is shared among cores gives what one core gives."""

import os
import time

import pytest

from claimdesk import cores


def square(job):
    """Here, it waits until a helper has done a job."""
    number, parent, signal = job
    if os.getpid() != parent:
        signal.touch()
    for _ in range(6000):
        if signal.exists():
            break
        time.sleep(0.01)
    if number < 0:
        raise ValueError("not a count")
    return number * number, os.getpid()


def shared_out(jobs):
    return cores.shared_out(square, jobs, lambda job: 0.01, lambda done: None)


@pytest.fixture
def jobs(tmp_path, monkeypatch):
    monkeypatch.setattr(cores, "_cores", lambda: 2)
    return [(number, os.getpid(), tmp_path / "signal") for number in range(420)]


def test_results_keep_their_order(jobs):
    squares, workers = zip(*shared_out(jobs), strict=True)
    assert squares == tuple(number * number for number in range(420))
    assert len(set(workers)) == 2


def test_what_fails_in_a_helper_is_raised_here(jobs):
    with pytest.raises(ValueError, match="not a count"):
        shared_out([*jobs, (-1, *jobs[0][1:])])
