"""python -m fuzz TARGET [FOLDER] [libFuzzer's flags]. FOLDER keeps what it learns and finds."""

import os
import re
import sys
import tempfile
from pathlib import Path

import atheris

from fuzz.mutating import mutated

# A scan imports its parts as it needs them, so the whole run stays inside this block.
with atheris.instrument_imports(include=["claimdesk"]), tempfile.TemporaryDirectory() as scratch:
    from fuzz.seeds import SEEDS
    from fuzz.targets import TARGETS

    name, *rest = sys.argv[1:] or [""]
    if name not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    folder = Path(rest.pop(0) if rest and rest[0][0] != "-" else tempfile.mkdtemp()).absolute()
    (corpus := folder / name).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS[name]):
        (corpus / f"seed-{number}").write_bytes(seed.encode())
    # Coverage does not see into a regular expression, so the seeds' words are offered as well.
    words = {*re.findall(r"\w{2,20}|[^\w\s]{1,5}", " ".join(SEEDS[name])), "1e999", r"\ud800"}
    spelt = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in sorted(words))
    (dictionary := folder / f"{name}.dict").write_text("".join(f'"{word}"\n' for word in spelt))
    os.environ["CLAIMDESK_HOME"] = f"{scratch}/home"
    usual = ["-max_total_time=90", "-timeout=10", "-max_len=2000", f"-dict={dictionary}"]
    flags = [*usual, f"-artifact_prefix={folder}/{name}-", *rest]
    target = TARGETS[name]
    atheris.Setup(
        [sys.argv[0], *flags, str(corpus)],
        lambda data: target(data, Path(scratch)),
        custom_mutator=mutated,
    )
    atheris.Fuzz()
