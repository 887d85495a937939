"""Runs git. Reading runs none of the repository's programs, takes no lock and fetches nothing."""

import os
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from claimdesk.errors import BadInput

# A hook that calls claimdesk inherits these, and they would aim git at another index or tree.
_INHERITED = frozenset(
    {
        "GIT_ALTERNATE_OBJECT_DIRECTORIES",
        "GIT_COMMON_DIR",
        "GIT_DIR",
        "GIT_GLOB_PATHSPECS",
        "GIT_ICASE_PATHSPECS",
        "GIT_INDEX_FILE",
        "GIT_LITERAL_PATHSPECS",
        "GIT_NOGLOB_PATHSPECS",
        "GIT_OBJECT_DIRECTORY",
        "GIT_PREFIX",
        "GIT_WORK_TREE",
    }
)
_READING_ENV = {
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
_READING_CONFIG = (
    "color.ui=never",
    "core.fsmonitor=false",
    "core.quotePath=false",
    "i18n.logOutputEncoding=UTF-8",
    "log.follow=false",
    "log.showRoot=true",
    "log.showSignature=false",
)
_ON_BRANCH = "ref: refs/heads/"


class GitFailed(BadInput):
    """git exited with an error."""


def environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in _INHERITED}


def literal(path: str) -> str:
    """A pathspec that means this path, whatever characters it holds."""
    return f":(literal){path}"


def _read(folder: Path, args: tuple[str, ...], stdin: bytes) -> subprocess.CompletedProcess[bytes]:
    options = [word for setting in _READING_CONFIG for word in ("-c", setting)]
    try:
        return subprocess.run(
            ["git", "-C", str(folder), *options, *args],
            input=stdin,
            capture_output=True,
            env=environment() | _READING_ENV,
        )
    except FileNotFoundError:
        raise BadInput("git is not installed, or not on the PATH.") from None


@dataclass(frozen=True)
class Git:
    root: Path
    git_dir: Path
    common_dir: Path

    @classmethod
    def find(cls, folder: Path) -> "Git":
        if not folder.is_dir():
            raise BadInput(f"{folder} is not a directory.")
        asked = ("rev-parse", "--show-toplevel", "--absolute-git-dir", "--git-common-dir")
        done = _read(folder, asked, b"")
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip()
            if "not a git repository" in said:
                raise BadInput(
                    f"{folder.resolve()} is not a git repository. Run claimdesk inside one, "
                    "name one with -C DIR, or try `claimdesk demo`."
                )
            raise BadInput(f"{folder.resolve()} is not a git work tree that can be read: {said}")
        return cls(*((folder / line).resolve() for line in os.fsdecode(done.stdout).splitlines()))

    def read(self, *args: str, stdin: bytes = b"") -> bytes:
        done = _read(self.root, args, stdin)
        if done.returncode:
            raise GitFailed(f"git {args[0]}: {done.stderr.decode(errors='replace').strip()}")
        return done.stdout

    def attempt(self, *args: str, stdin: bytes = b"") -> tuple[bytes, bool]:
        """What git printed and whether it finished: in a partial clone it may stop halfway."""
        done = _read(self.root, args, stdin)
        return done.stdout, done.returncode == 0

    def line(self, *args: str) -> str | None:
        output, finished = self.attempt(*args)
        return (output.decode(errors="replace").strip() or None) if finished else None

    def names(self, *args: str) -> list[str]:
        """The output of a command that was given `-z`."""
        return os.fsdecode(self.read(*args)).split("\0")[:-1]

    def resolve(self, ref: str) -> str | None:
        return self.line("rev-parse", "-q", "--verify", "--end-of-options", f"{ref}^{{commit}}")

    def head(self) -> str | None:
        """None before the first commit."""
        return self.resolve("HEAD")

    def branch(self) -> str | None:
        """None on a detached head."""
        # Each preview asks. The file says it, unless the refs are kept in a reftable.
        with suppress(OSError):
            said = (self.git_dir / "HEAD").read_bytes().decode(errors="replace").strip()
            if said.startswith(_ON_BRANCH) and not said.endswith("/.invalid"):
                return said.removeprefix(_ON_BRANCH)
        return self.line("symbolic-ref", "-q", "--short", "HEAD")

    @property
    def shallow(self) -> bool:
        return (self.common_dir / "shallow").exists()
