"""Runs every benchmark of speed, beside its peers, and writes the table in docs/speed.md.

    python -m benchmarks.speed [NAME ...] [--cases FILE --repos FOLDER] [--checker COMMAND] [--mem0]

A benchmark that is not named, or that lacks its input, keeps its row.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/speed.md"
HEAD = "| benchmark | aim | result |\n|---|---|---|\n"


class Benchmark(NamedTuple):
    name: str
    aim: str
    arguments: list[str] | None
    """None if it cannot run."""


def benchmarks(options: argparse.Namespace) -> list[Benchmark]:
    cases = [options.cases, options.repos] if options.cases and options.repos else None
    checker = ["--checker", options.checker] if options.checker else []
    return [
        Benchmark("start_up", "`--help` under 150 ms", []),
        Benchmark("queue_speed", "5,000 files: 3 s cold, 1.5 s warm", []),
        Benchmark("check_speed", "`check --base` on 5,000 files: 3 s", []),
        Benchmark("key_press", "Enter to the next item, with its commit: 200 ms", []),
        Benchmark("peers", "six public repositories, nothing cached", cases),
        Benchmark("conflict_scale", "100,000 claims: 60 s and 1 GB; a rescan in 2 s", []),
        Benchmark("staleness_speed", "a tenth of OpenWiki's time; a rescan in 2 s", checker),
        Benchmark("wiki_scale", "5,000 pages: 15 s cold, 2 s warm", []),
        Benchmark(
            "memory_speed",
            "100,000 memories, p95: `recall` 30 ms, `remember` 50 ms",
            ["--mem0", sys.executable] if options.mem0 else [],
        ),
        Benchmark("many_deciders", "20 people: p95 under 1 s", []),
        Benchmark("many_repositories", "50 repositories: 2 s", []),
        Benchmark("growth", "ten times the text costs about ten times as much", ["--summary"]),
        Benchmark("reader_growth", "the same, for every other kind of file", ["--summary"]),
    ]


def result(benchmark: Benchmark) -> str:
    command = [sys.executable, "-m", f"benchmarks.{benchmark.name}", *(benchmark.arguments or ())]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
    print(done.stdout, end="", flush=True)
    lines = [" ".join(line.split()) for line in done.stdout.splitlines() if line.strip()]
    return "<br>".join([*lines, *(["**It failed.**"] if done.returncode else [])])


def write(benchmark: Benchmark, cell: str, order: list[str]) -> None:
    before, _, after = PAGE.read_text("utf-8").partition(HEAD)
    table, _, rest = after.partition("\n\n")
    rows = {row[1]: row[0] for row in re.finditer(r"^\| `(\w+)` \|.*$", table, re.MULTILINE)}
    rows[benchmark.name] = f"| `{benchmark.name}` | {benchmark.aim} | {cell} |"
    table = "\n".join(rows[name] for name in order if name in rows)
    PAGE.write_text(f"{before}{HEAD}{table}\n\n{rest}", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--cases", help="the labelled lines that real_repos.py takes")
    parser.add_argument("--repos", help="the folder that holds their repositories")
    parser.add_argument("--checker", help="OpenWiki's checker, as a command")
    parser.add_argument("--mem0", action="store_true", help="also time mem0's local store")
    options = parser.parse_args()
    known = {benchmark.name: benchmark for benchmark in benchmarks(options)}
    if unknown := set(options.names) - known.keys():
        parser.error(f"there is no benchmark {min(unknown)}; use {', '.join(known)}")
    for benchmark in (known[name] for name in options.names or known):
        print(f"== {benchmark.name}", flush=True)
        if benchmark.arguments is not None:
            write(benchmark, result(benchmark), list(known))


if __name__ == "__main__":
    main()
