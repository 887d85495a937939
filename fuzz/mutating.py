"""A changed byte seldom leaves JSON valid, so half of the changes to JSON are to one value."""

import json
from contextlib import suppress
from random import Random
from typing import Any

import atheris

_ODD = json.loads(
    r'[null, true, 0, -1, 1.5, 1e999, NaN, 99999999999999999999, "", " ", "_", "\ud800", "\u0000",'
    r' "0001-01-01T00:00+09:00", "9999-12-31T23:59:59Z", [], [[]], [null], {}, {"a": {}}]'
)


def mutated(data: bytes, most: int, seed: int) -> bytes:
    chance = Random(seed)
    with suppress(IndexError, RecursionError, ValueError):
        if chance.random() < 0.5:
            document = json.loads(data)
            places = _places(document)
            (holder, key), (other, its_key) = chance.choice(places), chance.choice(places)
            value = chance.choice([chance.choice(_ODD), other[its_key]])
            holder[key] = json.loads(json.dumps(value))
            if chance.random() < 0.1:
                del holder[key]
            return json.dumps(document).encode()[:most]
    return bytes(atheris.Mutate(data, most))


def _places(value: Any) -> list[tuple[Any, Any]]:
    keys = value if isinstance(value, dict) else range(len(value) if type(value) is list else 0)
    return [place for key in keys for place in [(value, key), *_places(value[key])]]
