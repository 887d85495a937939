"""What a file is to the product, by its name, and which of its lines are only comments."""

import re
from enum import IntEnum
from functools import lru_cache

SOURCE = frozenset(
    """astro bash c cc cjs clj cpp cs cshtml cts dart erb ex exs fs go gradle graphql groovy h hpp
    hs java js jsx kt kts lua m mjs mts php pl prisma proto ps1 py pyi r rake razor rb rs scala sh
    sql svelte swift tf ts tsx vue zig zsh""".split()
)
PAGES = frozenset("adoc markdown md mdc mdx rst txt".split())
SETTINGS = frozenset(
    """cfg conf csproj css env html ini json json5 jsonc less mod plist properties scss sln toml xml
    yaml yml""".split()
)
OPAQUE = frozenset(
    """7z a avif bin bmp class csv db dll dylib eot exe gif gz icns ico ipynb jar jpeg jpg jsonl
    lock lockb log map mo mov mp3 mp4 npy o onnx otf parquet patch pdf pkl png po pyc snap so
    sqlite sum svg tar tgz tsv ttf wasm wav webm webp woff woff2 xlsx zip""".split()
)
# Many folders have a file of these names, so finding one says nothing.
_COMMON_STEMS = frozenset(
    """__init__ agents api app base changelog claude client common components config conftest
    constants contributing controllers dockerfile error errors helpers index layout lib loading main
    makefile middleware mod models page package readme route routes schema server services settings
    setup skill test tests tsconfig types utils""".split()
)
_NOT_CODE = re.compile(
    r"(?:^|/)(?:\.claimdesk|node_modules|\.yarn|locales?|translations|\.angular|\.next|\.vite)/"
    r"|[.-]min\.\w+$|-lock\.\w+$"
)
_TEST = re.compile(
    r"(?:^|/)(?:tests?|__tests__|__mocks__|specs?|e2e|testdata|fixtures|[\w.]+\.Tests)/"
    r"|(?:^|/)(?:test_|test-(?:utils|helpers)|conftest)|[._-](?:test|spec)s?\.\w+$|[a-z]Tests?\.\w+$"
)
_ASIDE = re.compile(
    r"(?:^|/)(?:docs?|examples?|samples?|archived?|\.(?!github/|config/)[\w-]+(?=/.*\.json$))/"
    r"|[._](?:example|sample|template)(?:\.\w+)?$"
)
_COMMENT_LINE = re.compile(r"\s*(?://|/\*|\*[ /]|\*$|#(?![\[!]|define|if|include)|-- |<!--)")
_TRAILING_COMMENT = re.compile(r"\s(?://|#) [^\"'`]*$")


class Role(IntEnum):
    NONE = 0
    """Prose, or nothing that can be read."""
    ASIDE = 1
    """An example, or what goes with the docs."""
    TEST = 2
    PRODUCT = 3


def extension(path: str) -> str:
    _, dot, last = path.rpartition("/")[2].rpartition(".")
    return last.lower() if dot else ""


def is_common(path: str) -> bool:
    return path.rpartition("/")[2].partition(".")[0].lower() in _COMMON_STEMS


@lru_cache(maxsize=1 << 16)
def role_of(path: str) -> Role:
    kind = extension(path)
    is_listing = path.endswith("CMakeLists.txt") or ("requirements" in path and kind == "txt")
    if kind in OPAQUE or (kind in PAGES and not is_listing) or _NOT_CODE.search(path):
        return Role.NONE
    if _TEST.search(path):
        return Role.TEST
    is_package = "/com/example/" in path
    return Role.ASIDE if _ASIDE.search(path) and not is_package else Role.PRODUCT


def in_comment(path: str, text: str, offset: int) -> bool:
    before = text[max(text.rfind("\n", 0, offset) + 1, offset - 400) : offset]
    if _COMMENT_LINE.match(before) or _TRAILING_COMMENT.search(before):
        return True
    return path.endswith(".py") and text.count('"""', 0, offset) % 2 == 1
