"""claimdesk: the false, stale and conflicting claims in a git repository, and decisions on them.

The names in `__all__` are the public Python surface. Submodules are private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from claimdesk.errors import BadInput, ClaimdeskError, Refused, TextChanged, Uncommitted

if TYPE_CHECKING:
    from claimdesk.desk import Desk
    from claimdesk.model import Action, Actor, Choice, IfUncommitted, Viewer

__all__ = [
    "Action",
    "Actor",
    "BadInput",
    "Choice",
    "ClaimdeskError",
    "Desk",
    "IfUncommitted",
    "Refused",
    "TextChanged",
    "Uncommitted",
    "Viewer",
]


def __getattr__(name: str) -> object:
    # Late, so that `claimdesk --help` waits for none of them.
    if name not in __all__:
        raise AttributeError(f"module 'claimdesk' has no attribute {name!r}")
    return getattr(import_module("claimdesk.desk" if name == "Desk" else "claimdesk.model"), name)
