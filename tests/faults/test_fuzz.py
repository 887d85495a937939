"""The fuzzer's seeds, and what it has found, without the fuzzer."""

import pytest
from fuzz.seeds import SEEDS
from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_each_target_holds_of_its_seeds(name, tmp_path):
    for seed in SEEDS[name]:
        TARGETS[name](seed.encode(), tmp_path)


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("exports", "\x1a"),
        ("decisions", SEEDS["decisions"][0].replace('{"a": "b"}', r'{"a": "\ud800"}')),
        ("decisions", SEEDS["decisions"][0].replace('"line": 1', '"line": 1e999')),
        ("backups", SEEDS["backups"][0].replace('"system": "hermes"', '"system": []')),
        ("backups", SEEDS["backups"][0].replace(r"\"file\"", r"\"f\"").replace("active", "ended")),
    ],
    ids=lambda value: value[:10],
)
def test_what_was_found_holds_now(name, found, tmp_path):
    TARGETS[name](found.encode(), tmp_path)
