"""Starts an outside store's library in a process of its own, and talks to it."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from claimdesk.errors import BadInput, Refused
from claimdesk.memory.bridges.place import Place

_START = "import sys; sys.path.append(sys.argv[2]); from libraries.serving import main; main()"
_QUIET = {
    "MEM0_TELEMETRY": "False",
    "GRAPHITI_TELEMETRY_ENABLED": "false",
    "TELEMETRY_ENABLED": "false",
    "PYTHON_DOTENV_DISABLED": "1",
}
_CLOSING_SECONDS = 30


class Worker:
    def __init__(self, system: str, place: Place, process: "subprocess.Popen[bytes]") -> None:
        self._system, self._place, self._process = system, place, process

    def open(self) -> None:
        try:
            self.ask("open", asdict(self._place))
        except Refused as error:
            advice = "See that no agent has it open and that its disk has room, and try again."
            raise Refused(f"{error} {advice}") from None

    def ask(self, method: str, *arguments: Any) -> Any:
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            self._process.stdin.write(
                json.dumps([method, *arguments], default=str).encode() + b"\n"
            )
            self._process.stdin.flush()
        try:
            answer = json.loads(self._process.stdout.readline())
        except ValueError:
            raise Refused(f"{self._place.python} stopped while it ran {self._system}.") from None
        if "error" not in answer:
            return answer["value"]
        cause = answer["error"].strip().rstrip(".")
        if answer["lacks"]:
            raise BadInput(
                f"{self._place.python} cannot run {self._system}: {cause}. Install claimdesk's "
                f"extra `{self._system}`, or name your agent's own Python with --python."
            )
        raise Refused(f"The {self._system} store at {self._place.path} cannot be used: {cause}.")


@contextmanager
def working(system: str, place: Place) -> Iterator[Worker]:
    with TemporaryDirectory(prefix="claimdesk-") as folder:
        try:
            process = subprocess.Popen(
                [place.python, "-c", _START, system, Path(__file__).parent],
                cwd=folder,
                env=os.environ | _QUIET | {"MEM0_DIR": folder},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        except OSError as error:
            raise BadInput(f"Could not start {place.python}: {error.strerror}.") from None
        try:
            worker = Worker(system, place, process)
            worker.open()
            yield worker
        finally:
            try:
                process.communicate(timeout=_CLOSING_SECONDS)  # it closes the store on its way out
            except subprocess.TimeoutExpired:
                process.kill()
                process.communicate()
