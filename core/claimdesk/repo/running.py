"""Runs a git command that writes."""

import os
import re
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from claimdesk.errors import Refused
from claimdesk.model import Actor
from claimdesk.model.secrets import mask
from claimdesk.repo.git import Git, environment

# A session of its own has no terminal, so ssh cannot ask either.
_NO_PROMPTS = {
    "GCM_INTERACTIVE": "never",
    "GIT_ASKPASS": "",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
    "SSH_ASKPASS_REQUIRE": "never",
}
_CREDENTIALS = re.compile(r"(?<=://)[^\s/]{1,400}@")
_MOST_SAID = 2000


def authored_by(actor: Actor) -> dict[str, str]:
    named = {"GIT_AUTHOR_EMAIL": actor.email, "GIT_AUTHOR_NAME": actor.name}
    return {variable: value for variable, value in named.items() if value}


class Ended(NamedTuple):
    status: int
    printed: str
    said: str


def apart(
    git: Git,
    args: Sequence[str],
    variables: Mapping[str, str],
    stdin: bytes | None = None,
    seconds: float | None = None,
) -> Ended:
    """In a session of its own, so that git and its hooks end cleanly even if we die."""
    # Files, not pipes: a credential cache or an ssh master would hold a pipe open.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            ["git", *args],
            cwd=git.root,
            env=environment() | dict(variables),
            stdin=subprocess.PIPE if stdin else subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            start_new_session=True,
        )
        try:
            process.communicate(stdin or None, timeout=seconds)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGTERM) if os.name == "posix" else process.terminate()
            process.wait()
            raise Refused(
                f"git gave no answer in {seconds:.0f} seconds, and was stopped."
            ) from None
        output.seek(0)
        errors.seek(0)
        printed, said = (file.read().decode(errors="replace").strip() for file in (output, errors))
    return Ended(process.returncode, printed, said)


def run(
    git: Git,
    *args: str,
    stdin: bytes = b"",
    variables: Mapping[str, str] | None = None,
    seconds: float | None = None,
) -> str:
    """Its standard output. Raises `Refused`, with what git said, if it fails or takes too long."""
    status, printed, said = apart(git, args, _NO_PROMPTS | dict(variables or {}), stdin, seconds)
    if status:
        told = _CREDENTIALS.sub("", f"{said}\n{printed}".strip())
        raise Refused(f"git refused: {mask(told)[-_MOST_SAID:]}")
    return printed
