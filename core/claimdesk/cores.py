"""Shares a long computation among the machine's cores.

`multiprocessing` would either fork a process that has threads, or run the caller's script again.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import accumulate, groupby
from typing import IO, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_BATCH_SECONDS = 0.04
_SECONDS_A_HELPER = 0.6
"""Less is done before a helper has started."""
_MOST_HELPERS = 7
_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as cores; cores.serve()"


def shared_out(
    work: Callable[[T], R],
    jobs: Sequence[T],
    seconds: Callable[[T], float],
    progress: Callable[[float], None],
) -> list[R]:
    """`[work(job) for job in jobs]`, for a pure `work` that pickle can name.

    `seconds` is a guess at what a job takes. What a helper fails to do is done here, so errors
    are raised as they would be without it.
    """
    ends = list(accumulate(map(seconds, jobs), initial=0.0))
    by_start = groupby(zip(ends, jobs, strict=False), lambda pair: pair[0] // _BATCH_SECONDS)
    batches = [[job for _, job in batch] for _, batch in by_start]
    waiting = deque(range(len(batches)))
    done: dict[int, list[R]] = {}

    def feed() -> None:
        command = [sys.executable, "-P", "-c", _START, *sys.path]
        with (
            suppress(OSError, EOFError, IndexError, pickle.PickleError),
            subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            ) as helper,
        ):
            assert helper.stdin is not None
            assert helper.stdout is not None
            # An empty batch first, so that none waits for the helper's imports.
            _send((work, []), helper.stdin)
            pickle.load(helper.stdout)
            while True:
                at = waiting.pop()
                _send((work, batches[at]), helper.stdin)
                done[at] = pickle.load(helper.stdout)

    worth = min(int(ends[-1] / _SECONDS_A_HELPER), len(batches) - 1, _MOST_HELPERS)
    count = min(_cores() - 1, worth) if sys.executable else 0
    feeders = [threading.Thread(target=feed, daemon=True) for _ in range(count)]
    for feeder in feeders:
        feeder.start()
    try:
        while (at := _first(waiting)) is not None:
            progress(len(done) / len(batches))
            done[at] = [work(job) for job in batches[at]]
    finally:
        waiting.clear()
        for feeder in feeders:
            feeder.join()
    return [result for at, own in enumerate(batches) for result in done.get(at) or map(work, own)]


def serve() -> None:
    """A helper's whole life: it ends when its input does."""
    gc.disable()  # it keeps little, and lives for seconds
    # Under PYTHONUNBUFFERED a signal can cut a write to sys.stdout short, and both would wait.
    with suppress(EOFError), os.fdopen(sys.stdout.fileno(), "wb", closefd=False) as results:
        while True:
            work, jobs = pickle.load(sys.stdin.buffer)
            _send([work(job) for job in jobs], results)


def _send(value: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def _first(waiting: deque[int]) -> int | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
