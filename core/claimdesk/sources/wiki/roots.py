"""Wikis that do not lie in a folder called `wiki`: OKF bundles, vaults and compiled wikis."""

import posixpath
import re
from collections.abc import Iterator

from claimdesk.repo.tree import Tree, parents

_MANIFESTS = ("package.json", "pyproject.toml", "Cargo.toml", "go.mod", "pom.xml", "Gemfile")
_DECLARED = re.compile(r"---\s(?:.*\n){0,20}?okf_version:")
_TYPED = re.compile(r"---\s*\n(?:(?!---).*\n){0,60}?type: *\S")
_LISTED = re.compile(r"^[-*] \[[^\]\n]+\]\([^)\n]+\.md\)", re.M)
_LOGGED = re.compile(r"(?im)^(?:#+ |[-*] )?\[?\d{4}-\d\d-\d\d[^\n]{0,12}\b(?:ingest|lint|query)\b")
_NAMED = re.compile(r"(?i)(?:^|[-_ .])wiki(?:[-_ .]|$)")
_RESERVED = ("index.md", "log.md", "README.md")
_SAMPLE = 12
_FEWEST_PAGES = 3


def wiki_roots(tree: Tree, code_suffixes: tuple[str, ...]) -> frozenset[str]:
    indexed = {next(parents(p)) for p in tree.files if posixpath.basename(p) == "index.md"}
    declared = {folder for folder in indexed if _DECLARED.match(_text(tree, folder, "index.md"))}
    tops = {f for f in indexed if not f or posixpath.dirname(f) not in indexed}
    guessed = {
        *_vaults(tree, code_suffixes),
        *(folder for folder in tops if _is_compiled(tree, folder) or _is_bundle(tree, folder)),
        *(folder for folder in tops if _is_named(tree, folder)),
    }
    # Beside a `wiki` folder, the rest is its tooling.
    return frozenset(
        declared | {f for f in guessed if posixpath.join(f, "wiki") not in tree.folders}
    )


def _text(tree: Tree, folder: str, name: str) -> str:
    path = posixpath.join(folder, name)
    return (tree.text(path) or "") if path in tree.files else ""


def _vaults(tree: Tree, code_suffixes: tuple[str, ...]) -> Iterator[str]:
    """A product that someone once opened in Obsidian is no vault; a vault may have scripts."""
    for folder in tree.folders:
        vault, name = posixpath.split(folder)
        if name != ".obsidian":
            continue
        if not vault and any(manifest in tree.files for manifest in _MANIFESTS):
            shown = [path for path in tree.files if not path.startswith(".")]
            pages = sum(path.endswith(".md") for path in shown)
            if pages < 5 * max(1, sum(path.endswith(code_suffixes) for path in shown)):
                continue
        yield vault


def _is_compiled(tree: Tree, folder: str) -> bool:
    """Its compiler keeps an index of pages and a log of what it ingested."""
    return _has_index(tree, folder) and bool(_LOGGED.search(_text(tree, folder, "log.md")))


def _is_named(tree: Tree, folder: str) -> bool:
    """`wiki-en` or `team_wiki`, beside the `raw` that it was compiled from."""
    above, name = posixpath.split(folder)
    is_beside = _NAMED.search(name) and posixpath.join(above, "raw") in tree.folders
    return bool(is_beside) and _has_index(tree, folder)


def _has_index(tree: Tree, folder: str) -> bool:
    index = _text(tree, folder, "index.md")
    return index.count("[[") + len(_LISTED.findall(index)) >= _FEWEST_PAGES


def _is_bundle(tree: Tree, folder: str) -> bool:
    """OKF need not declare its version. Its index is a bare list, and every page has a `type`."""
    index = _text(tree, folder, "index.md")
    if index.startswith("---") or not _LISTED.search(index):
        return False
    start = f"{folder}/" if folder else ""
    pages = [
        path
        for path in tree.files
        if path.startswith(start) and path.endswith(".md") and not path.endswith(_RESERVED)
    ]
    sample = sorted(pages)[:: max(1, len(pages) // _SAMPLE)]
    return len(pages) >= _FEWEST_PAGES and all(_TYPED.match(tree.text(p) or "") for p in sample)
