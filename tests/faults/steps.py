"""Real processes that meet a fault at their nth step."""

import gc
import multiprocessing
import os
import resource
import shutil
import signal
import sys
import tempfile
from itertools import count
from pathlib import Path
from subprocess import CompletedProcess

from sqlalchemy import Engine, event

from claimdesk.memory.bridges.worker import Worker

FILE_STEPS = ("os.rename", "os.remove", "os.chmod")
KILLED = -signal.SIGKILL


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def fill_the_disk():
    """From here on the kernel refuses each byte for a file, SQLite's too."""
    sys.dont_write_bytecode = True
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


def _is_partial(file):
    return str(file).endswith(".claimdesk-partial")


def every_write(step):
    """Each statement that writes, each commit, and each move in replacing a file."""

    def before(_db, _cursor, statement, *_):
        if statement.lstrip().startswith(("INSERT", "UPDATE", "DELETE", "CREATE", "ALTER")):
            step()

    def watch(name, args):
        if name in (*FILE_STEPS, "open") and _is_partial(args[0]):
            step()

    event.listen(Engine, "before_cursor_execute", before)
    event.listen(Engine, "commit", lambda _: step())
    sys.addaudithook(watch)


def every_lasting_write(step):
    """Each commit, each file that is begun, and each write that a library is asked for."""
    ask = Worker.ask

    def asking(worker, method, *arguments):
        if method == "put":
            step()
        return ask(worker, method, *arguments)

    Worker.ask = asking
    sys.addaudithook(lambda name, args: name == "open" and _is_partial(args[0]) and step())
    event.listen(Engine, "commit", lambda _: step())


def run_until(repo, words, nth, fault, steps):
    """How the command ended. None if it was done before that step."""
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)

    def child():
        taken = count()
        steps(lambda: next(taken) == nth and fault())
        done = repo.run(*words)
        writer.send(done if next(taken) > nth else None)
        os._exit(0)

    process = context.Process(target=child)
    process.start()
    process.join()
    assert process.exitcode in (0, KILLED)
    return CompletedProcess(words, KILLED, "", "") if process.exitcode else reader.recv()


def at_every_step(repo, words, fault, folders, steps):
    """Runs the command once for each step, each time from what the folders hold now."""
    saved = Path(tempfile.mkdtemp(dir=repo.root.parent))
    gc.collect()  # closes the stores that this process opened
    for folder in filter(Path.exists, folders):
        shutil.copytree(folder, saved / folder.name)
    for nth in count():
        if (done := run_until(repo, words, nth, fault, steps)) is None:
            return
        yield done
        gc.collect()
        for folder in folders:
            shutil.rmtree(folder, ignore_errors=True)
            if (saved / folder.name).exists():
                shutil.copytree(saved / folder.name, folder)
