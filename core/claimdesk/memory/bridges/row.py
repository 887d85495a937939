"""One record of an export, and its values as text, objects and times."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from claimdesk.errors import BadInput
from claimdesk.memory.bridges.moments import moment
from claimdesk.memory.drafting import checked_text


class Row(NamedTuple):
    place: str
    values: Mapping[str, Any]
    group: str = ""
    """The key of the list that holds it."""
    fault: str | None = None
    """Why it has no values."""
    dates: str | None = None
    """Whether day or month comes first, if that is known."""

    def text(self, *keys: str) -> str | None:
        """The first of these that is not blank."""
        for key in keys:
            value = self.values.get(key)
            if isinstance(value, bytes):
                value = value.decode(errors="surrogateescape")
            if isinstance(value, dict | list | bool):
                raise BadInput(f"its {key} is not a string")
            if isinstance(value, float) and value.is_integer():
                value = int(value)
            is_blank = value is None or value != value  # NaN
            if not is_blank and (text := str(value).rstrip("\0").strip()):
                return checked_text(text, f"its {key}", len(text))
        return None

    def needed(self, *keys: str) -> str:
        if (text := self.text(*keys)) is None:
            raise BadInput(f"it has no {keys[0]}")
        return text

    def time(self, *keys: str) -> datetime | None:
        return next(filter(None, (moment(self.text(key), key, self.dates) for key in keys)), None)

    def owner(self) -> tuple[str | None, str | None]:
        """The user and agent, as mem0 and PowerMem name them. A run stands in for both."""
        user, agent, run = (self.text(f"{name}_id") for name in ("user", "agent", "run"))
        return user, agent or (f"run {run}" if run and not user else None)

    def parsed(self, key: str) -> Any:
        """A value that a database or a CSV file holds as JSON text."""
        value = self.values.get(key)
        if not isinstance(value, str | bytes):
            return value
        try:
            return json.loads(value) if value.strip() else None
        except (RecursionError, ValueError):
            raise BadInput(f"its {key} is not valid JSON") from None
