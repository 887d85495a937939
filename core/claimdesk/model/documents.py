"""Reading the JSON that claimdesk stores, which anyone may have edited since."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from claimdesk.errors import BadInput, Unreadable

T = TypeVar("T")


def loaded(path: str, text: str, noun: str, known: int, build: Callable[[Any], T]) -> T:
    """What `build` makes of a document in the `known` format. Raises `Unreadable`."""
    try:
        values = json.loads(text)
        if (version := values["format"]) == known:
            return build(values)
        if not isinstance(version, int) or version < known:
            raise ValueError(f"{str(version)[:20]!r} is not the number of a format")
    except KeyError as error:
        raise Unreadable(path, f"this {noun} lacks {error}") from None
    except (
        ArithmeticError,
        AttributeError,
        BadInput,
        RecursionError,
        TypeError,
        ValueError,
    ) as error:
        raise Unreadable(path, f"it is not a {noun}: {error}") from None
    raise Unreadable(path, f"it has format {version}; upgrade claimdesk to read it")


def string(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"expected a string, found {type(value).__name__}")
    value.encode()  # JSON can spell a lone surrogate, which nothing can print
    return value


def maybe(convert: Callable[[Any], T], value: Any) -> T | None:
    return None if value is None else convert(value)
