"""The fuzzer's seeds, and what it has found, without the fuzzer."""

import pytest
from fuzz.seeds import SEEDS
from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_each_target_holds_of_its_seeds(name, tmp_path):
    for seed in SEEDS[name]:
        TARGETS[name](seed.encode(), tmp_path)
