"""Counts and ages, in words."""

from datetime import datetime

from claimdesk.model import Kind
from claimdesk.model.times import now

_UNITS = (
    ("year", 365 * 86400),
    ("month", 30 * 86400),
    ("day", 86400),
    ("hour", 3600),
    ("minute", 60),
)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def counted_kind(number: int, kind: Kind) -> str:
    said = f"{number:,} {kind}" if kind in (Kind.DRIFT, Kind.STALE) else counted(number, kind)
    return said.replace(" ", "\N{NO-BREAK SPACE}")


def age(time: datetime) -> str:
    seconds = int((now() - time).total_seconds())
    ages = (f"{counted(seconds // size, unit)} ago" for unit, size in _UNITS if seconds >= size)
    return next(ages, "just now")
