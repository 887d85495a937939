"""The two optional configs. Only the user's can name anything outside a repository."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import Any, TypeVar

from claimdesk.errors import BadInput
from claimdesk.homes import config_file

_LONGEST_GLOB = 1000
PATH = ".claimdesk/config.toml"
TABLES = (
    "sources origins approval check commit conflicts drift lifespans limits memory wiki".split()
)
T = TypeVar("T")
# The parser's time and memory grow with the square of a dotted key's parts.
_DEEP_KEY = re.compile(r"(?:\.[\w-]++){64}")
_TYPE_NAMES = {bool: "true or false", str: "a string", int: "a whole number", float: "a number"}


@dataclass(frozen=True)
class Config:
    """A table of the config. Each feature reads its own, and so checks its own keys."""

    values: Mapping[str, Any] = field(default_factory=dict)
    name: str = ""
    file: str = PATH

    @classmethod
    def parse(cls, text: str, file: str = PATH) -> "Config":
        try:
            if not _DEEP_KEY.search(text):
                return cls(tomllib.loads(text), file=file)
        except ValueError as error:  # also for a number of thousands of digits
            raise BadInput(f"{file} is not valid TOML: {error}") from None
        except RecursionError:
            pass
        raise BadInput(f"{file} is nested too deeply.")

    def unused(self) -> str | None:
        """Of a repository's config. It is no error, since a later release may know the table."""
        if not (unknown := [name[:40] for name in self.values if name not in TABLES]):
            return None
        return f"{unknown[0]!r} is none of its tables, so it is ignored. Use: {', '.join(TABLES)}"

    def wrong(self, key: str, expected: str) -> BadInput:
        return BadInput(f"{self.file}: {self._qualified(key)} must be {expected}.")

    def table(self, key: str, *known: str) -> "Config":
        """A table below this one. If `known` keys are given, any other is taken for a typo."""
        values = self.values.get(key, {})
        if not isinstance(values, dict):
            raise self.wrong(key, "a table")
        name = self._qualified(key)
        if known and (unknown := sorted(set(values) - set(known))):
            use = ", ".join(known)
            raise BadInput(f"{self.file}: [{name}] has no key {unknown[0]!r}. Use: {use}.")
        return Config(values, name, self.file)

    def value(self, key: str, default: T) -> T:
        value = self.values.get(key, default)
        if not isinstance(value, type(default)):
            raise self.wrong(key, _TYPE_NAMES.get(type(default), f"a {type(default).__name__}"))
        return value

    def strings(self, key: str, default: tuple[str, ...] = ()) -> tuple[str, ...]:
        value = self.values.get(key, default)
        if isinstance(value, str):
            return (value,)
        if not isinstance(value, list | tuple) or not all(isinstance(v, str) for v in value):
            raise self.wrong(key, "a list of strings")
        return tuple(value)

    def globs(self, key: str) -> tuple[str, ...]:
        globs = [glob.replace("\\", "/").removeprefix("./") for glob in self.strings(key)]
        for glob in globs:
            if len(glob) > _LONGEST_GLOB:
                raise self.wrong(key, f"globs of at most {_LONGEST_GLOB:,} characters")
            if (
                glob.startswith(("/", "~"))
                or PureWindowsPath(glob).drive
                or ".." in glob.split("/")
            ):
                raise self.wrong(key, f"inside the repository, which {glob!r} is not")
        # A folder's name stands for all that it holds.
        return tuple(g for glob in globs for g in (glob, glob.rstrip("/") + "/**"))

    def _qualified(self, key: str) -> str:
        return f"{self.name}.{key}" if self.name else key


def user_config() -> Config:
    file = config_file()
    try:
        return Config.parse(file.read_text("utf-8-sig"), str(file))
    except (FileNotFoundError, NotADirectoryError):
        return Config(file=str(file))
    except (OSError, UnicodeDecodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
        raise BadInput(f"{file} cannot be read: {cause}.") from None
