"""A page's links, and which of them name its sources."""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote

from claimdesk.model.outline import Citation
from claimdesk.sources.wiki.labels import INCENTIVE_KEYS, TIER_KEYS, label
from claimdesk.sources.wiki.words import Words

WIKILINK, MARKDOWN, PATH, URL = "wikilink", "markdown", "path", "url"
SOURCE_KEYS = tuple("sources source cites source_file source_files source_path raw".split())
DOCUMENTS = tuple(".md .markdown .txt .pdf .html .htm .docx .epub .pptx .srt .vtt".split())

LINK = re.compile(
    r"`(?P<path>[^`]{1,400})`"
    r"|(?<!\\)\[\[(?P<wikilink>[^\[\]]{1,300})\]\]"
    r"|(?<!\\)\[(?P<shown>[^\[\]]{0,300})\]\((?P<markdown><[^<>]{1,500}>|(?:[^()\s]|"
    r"\([^()\s]{0,80}\)){1,500})"
    r"(?: \"[^\"]{0,200}\")?\)"
    r"|(?P<url>https?://[^\s<>()\[\]`\"]{1,500})"
    r"|(?<![\w/.-])(?P<bare>(?:\.\./){0,4}raw/[\w./-]{1,300}\.\w{2,8})"
)
NOTE = re.compile(r"(?<!\[)\[(\^[^\[\]\s]{1,200}|\d{1,3})\](?![(:\]])")
_DEFINITION = re.compile(
    r"(?:^|(?<=\r))(?:[-*] )?\[(\^[^\[\]\s]{1,200}|\d{1,3})\]:? ([^\r\n]+)", re.M
)
_RAW = re.compile(r"(?:^|/)raw/[^*<>{}]*[^/*<>{}.]\.\w{2,8}$")
_LABEL = r"[*_]{0,2}([^():：（）*_]{2,20})[*_]{0,2}[:：][*_]{0,2} ?"
_BRACKETED = re.compile(rf"[(（]{_LABEL}((?:[^()（）]|\([^()]{{0,200}}\)){{1,600}})[)）]")
_LABELLED = re.compile(rf"[*_]?[(（]?{_LABEL}(.+)")
_SCHEME = re.compile(r"[a-zA-Z][\w+.-]{1,20}:")


def links_in(text: str, *, listed: bool = False) -> Iterator[tuple[str, str, re.Match[str]]]:
    """Each link's target, how it is written, and where. `listed` text is part of a source list."""
    for found in LINK.finditer(text):
        if name := found["wikilink"]:
            yield name.partition("|")[0].rstrip("\\").strip(), WIKILINK, found
        elif name := found["path"] or found["bare"]:
            if _RAW.search(name) or (listed and name.lower().endswith(DOCUMENTS)):
                yield name, PATH, found
        elif (name := (found["markdown"] or found["url"]).strip("<>")).startswith("http"):
            yield name.rstrip(".,;"), URL, found
        elif not _SCHEME.match(name):
            yield unquote(name), MARKDOWN, found


def plain(text: str) -> str:
    """As a reader sees it: links as their words, and no footnote marks or bold."""

    def shown(found: re.Match[str]) -> str:
        if name := found["wikilink"]:
            return name.rpartition("|")[2] if "|" in name else name.rpartition("/")[2]
        return found[0] if found["shown"] is None else found["shown"]

    return (LINK.sub(shown, NOTE.sub("", text)) if "[" in text else text).replace("**", "")


def listed(entry: str, words: Words) -> Iterator[Citation]:
    """An entry of a source list cites what it names first. The rest is a note on it."""
    found = list(links_in(entry, listed=True))
    if not found:
        return
    raw = [link for link in found if _RAW.search(link[0])]
    target, how, first = (raw or found)[0]
    tier, incentive = label(entry[: found[0][2].start()] + "·" + plain(entry[first.end() :]), words)
    if tier and not label(plain(entry[first.end() :]), words)[0]:
        incentive = incentive.rpartition("; ")[2]
    for name, way, _ in raw or [(target, how, first)]:
        yield name, -1, way, tier, incentive


def is_note(text: str, words: Words) -> bool:
    """It only says where something is from: `(source: a.pdf)`, or `**Sources**: a.pdf, b.pdf`."""
    found = _LABELLED.match(text)
    if not found or not words.has("sources", found[1]):
        return False
    bracketed = _BRACKETED.match(text)
    return not bracketed or not any(map(str.isalnum, text[bracketed.end() :]))


def files_noted(text: str, words: Words) -> Iterator[str]:
    """The files that such notes name with neither link nor backticks."""
    for found in list(_BRACKETED.finditer(text)) or filter(None, [_LABELLED.match(text)]):
        if words.has("sources", found[1]):
            names = (part.strip(" .*_") for part in re.split("[,;，；、]", LINK.sub(",", found[2])))
            yield from (name for name in names if name.lower().endswith(DOCUMENTS))


def notes(body: str, values: Mapping[str, Any], words: Words) -> dict[str, list[Citation]]:
    """What each footnote or numbered reference cites. OKF keys footnotes to its `sources`."""
    found = {name: list(listed(text, words)) for name, text in _DEFINITION.findall(body)}
    entries = values.get("sources")
    for entry in entries if isinstance(entries, list) else ():
        if isinstance(entry, dict) and isinstance(entry.get("id"), str):
            found[f"^{entry['id']}"] = list(_entry(entry, words))
    return found


def in_front_matter(values: Mapping[str, Any], words: Words) -> list[Citation]:
    listing = (value for key, value in values.items() if key.lower() in SOURCE_KEYS)
    return [found for value in listing for found in _entry(value, words)]


def _entry(value: Any, words: Words) -> Iterator[Citation]:
    if isinstance(value, list):
        yield from (found for inner in value for found in _entry(inner, words))
    elif isinstance(value, dict):
        named = (
            value[key] for key in ("resource", "path", "file", "url", "source") if key in value
        )
        tier = next((label(str(value[key]), words)[0] for key in TIER_KEYS if key in value), "")
        incentive = next((str(value[key]) for key in INCENTIVE_KEYS if key in value), "")
        yield from ((*found[:3], tier, incentive) for found in _entry(next(named, None), words))
    elif isinstance(value, str) and ("[[" in value or "](" in value):
        yield from ((target, -1, how, "", "") for target, how, _ in links_in(value))
    elif isinstance(value, str):
        parts = re.split(r",|\s+\* ", value.removeprefix("* "))
        for part in parts if all(p.strip().endswith(DOCUMENTS) for p in parts) else [value]:
            if name := part.strip("[] \"'").removeprefix("repo://"):
                yield name, -1, URL if name.startswith("http") else PATH, "", ""
