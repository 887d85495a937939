"""Does ten times the text cost about ten times as much, whatever its shape?

    python -m benchmarks.growth [--size 4000] [SHAPE ...]

Each shape is written as a context file, a memory file and a wiki page, and scanned with no index.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Collection
from itertools import count
from pathlib import Path

from claimdesk import Desk, Viewer

FILES = ("AGENTS.md", "MEMORY.md", "wiki/page.md")
# Each makes the nth piece of a text.
SHAPES: dict[str, Callable[[int], str]] = {
    "bullets": lambda n: f"- Service s{n} listens on port {n}.\n",
    "one-sentence-repeated": lambda n: "- Always use npm, never pnpm.\n",
    "one-point-many-values": lambda n: f"- The timeout is {n} seconds.\n",
    "one-line-of-sentences": lambda n: f"Team t{n} owns `src/m{n}.py`. ",
    "one-line-of-words": lambda n: f"word{n} and ",
    "one-word": lambda n: "a",
    "digits": lambda n: "1.",
    "spaces": lambda n: " " if n else "a",
    "slashes": lambda n: "a/",
    "chinese": lambda n: "用户喜欢咖啡但是不喜欢茶",
    "backticks": lambda n: "`" * (n % 40 + 1) + "a",
    "open-brackets": lambda n: "[a](",
    "open-wikilinks": lambda n: "[[a ",
    "wikilinks": lambda n: f"- See [[page {n}]].\n",
    "emphasis": lambda n: "*a **b ",
    "open-comments": lambda n: "<!-- %% ",
    "at-signs": lambda n: "@a:b",
    "headings": lambda n: f"## Open questions {n}\n- Why {n}?\n",
    "callouts": lambda n: f"> [!warning] Tension {n}\n> Body.\n\n",
    "wide-table": lambda n: "| a " if n else "| h |\n|---|\n",
    "long-table": lambda n: f"| k{n} | {n} |\n" if n else "| h | v |\n|---|---|\n",
    "fences": lambda n: f"```sh\nnpm run s{n}\n```\n",
    "drawn-tree": lambda n: f"├── f{n}.py\n" if n else "```\nsrc/\n",
    "front-matter": lambda n: f"k{n}: [a, {{b: \n" if n else "---\n",
}


def seconds(shape: str, size: int) -> float:
    pieces, length = [], 0
    for piece in map(SHAPES[shape], count()):
        pieces.append(piece)
        if (length := length + len(piece)) >= size:
            break
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CLAIMDESK_HOME"] = f"{folder}/home"
        root = Path(folder, "repo")
        subprocess.run(["git", "init", "-q", root], check=True)
        texts = dict.fromkeys(FILES, "".join(pieces) + "z\n")
        for path, text in (texts | {"package.json": '{"scripts": {}}', "src/a.py": ""}).items():
            (root / path).parent.mkdir(exist_ok=True)
            (root / path).write_text(text, encoding="utf-8")
        start = time.process_time()
        Desk(root).scan(Viewer(), models=False)
        return time.process_time() - start


def compare(shapes: Collection[str], seconds: Callable[[str, int], float], size: int) -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=", ".join(shapes))
    parser.add_argument("--size", type=int, default=size, help="characters of the smaller text")
    parser.add_argument("--summary", action="store_true", help="print only the median and worst")
    options = parser.parse_args()
    ratios = {}
    for shape in options.shapes or shapes:
        seconds(shape, 100)  # imports
        small, large = (seconds(shape, options.size * times) for times in (1, 10))
        ratios[shape] = large / small
        if not options.summary:
            print(f"{shape:24} {small:6.2f} s {large:6.2f} s of CPU", flush=True)
    worst = max(ratios, key=ratios.__getitem__)
    print(
        f"{len(ratios)} shapes, {options.size:,} to {10 * options.size:,} characters: median "
        f"{statistics.median(ratios.values()):.1f} times, worst {ratios[worst]:.1f} ({worst})"
    )


if __name__ == "__main__":
    compare(SHAPES, seconds, 4000)
