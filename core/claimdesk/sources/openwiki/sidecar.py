"""A claim sidecar: `openwiki/.claims/a/b.json` holds the claims of `openwiki/a/b.md`."""

import json
import re
from typing import Any

from claimdesk.errors import Unreadable
from claimdesk.sources.openwiki import resources

FOLDER = "openwiki/.claims/"
MANIFEST = "openwiki/.page-manifest.json"
LAST_RUN = "openwiki/.last-update.json"
# ECMAScript's, which is not Python's.
WHITE_SPACE = (
    "\t\n\v\f\r \xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)

_KEYS = {"schemaVersion", "pageVersion", "claims"}
_CLAIM_KEYS = {"id", "statement", "evidence"}
_EVIDENCE_KEYS = {"resource", "version"}
_PAGE_VERSION = re.compile(r"sha256:[0-9a-f]{64}")
SURROGATE = re.compile("[\ud800-\udfff]")

Document = dict[str, Any]


def is_sidecar(path: str) -> bool:
    return path.endswith(".json") and f"/{FOLDER}" in f"/{path}"


def root_of(path: str) -> str:
    """The folder that holds the wiki, with its slash. Resources start there."""
    return path[: f"/{path}".index(f"/{FOLDER}")]


def page_of(path: str) -> str:
    root = root_of(path)
    return f"{root}openwiki/{path[len(root + FOLDER) :].removesuffix('.json')}.md"


def owner_of(page: str) -> str | None:
    """The path that a page's sidecar would have."""
    above, folder, name = f"/{page}".partition("/openwiki/")
    return f"{above}/{FOLDER}{name[:-3]}.json"[1:] if folder and name.endswith(".md") else None


def load(path: str, content: str) -> Document:
    """The sidecar, if OpenWiki would accept it. Raises `Unreadable`."""
    try:
        document: Document = json.loads(content)
        _check(document)
    except (RecursionError, ValueError) as error:
        raise Unreadable(path, f"it is not a valid OpenWiki sidecar: {error}") from None
    return document


def dump(value: Any) -> str:
    text = json.dumps(value, indent=2, ensure_ascii=False)
    return SURROGATE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _check(document: Any) -> None:
    if not isinstance(document, dict):
        raise ValueError("it is not a JSON object")
    if (version := document.get("schemaVersion")) != 1 or version is True:
        raise ValueError(f"its schemaVersion is {version!r}, and only 1 is known")
    _check_keys(document, _KEYS | (document.keys() & {"verification"}), "the sidecar")
    if not _PAGE_VERSION.fullmatch(str(document["pageVersion"])):
        raise ValueError("its pageVersion is not sha256: and 64 hex digits")
    if "verification" in document:
        _check_keys(document["verification"], {"by", "at"}, "its verification")
        _check_strings(*document["verification"].values())
    if not isinstance(document["claims"], list):
        raise ValueError("its claims are not a list")
    for claim in document["claims"]:
        _check_claim(claim)
    if len({claim["id"] for claim in document["claims"]}) < len(document["claims"]):
        raise ValueError("two claims have one id")


def _check_claim(claim: Any) -> None:
    _check_keys(claim, _CLAIM_KEYS, "a claim")
    _check_strings(claim["id"], claim["statement"])
    evidence = claim["evidence"]
    if not evidence or not isinstance(evidence, list):
        raise ValueError(f"{claim['id']!r} has no evidence")
    for piece in evidence:
        _check_keys(piece, _EVIDENCE_KEYS, "a piece of evidence")
        _check_strings(piece["resource"], piece["version"])
        try:
            resources.parse(piece["resource"])
        except ValueError as error:
            raise ValueError(f"it cites {piece['resource'][:200]!r}, but {error}") from None
    if len(evidence) > 1 and len({piece["resource"] for piece in evidence}) < len(evidence):
        raise ValueError(f"{claim['id']!r} cites one resource twice")


def _check_keys(value: Any, keys: set[str], what: str) -> None:
    if not isinstance(value, dict) or value.keys() != keys:
        raise ValueError(f"{what} must have exactly the keys {', '.join(sorted(keys))}")


def _check_strings(first: Any, second: Any) -> None:
    for value in (first, second):
        if not value or not isinstance(value, str) or value.strip(WHITE_SPACE) != value:
            raise ValueError(f"{str(value)[:80]!r} is empty, not a string, or padded with spaces")
