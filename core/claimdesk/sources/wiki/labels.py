"""The tier and the incentive that front matter, tags or a label on a source list state."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from claimdesk.config import Config
from claimdesk.model import TIERS, Tier
from claimdesk.model.outline import Rating
from claimdesk.model.tier import ranked
from claimdesk.sources.front_matter import strings
from claimdesk.sources.wiki.words import Words

TIER_KEYS = ("tier", "evidence_tier", "evidence-tier", "evidence", "source_tier")
INCENTIVE_KEYS = ("incentive", "incentives", "incentive_note", "incentive-note")
TAG_KEYS = ("tags", "tag")
# As tags these are topics, so they count only where a tier is expected.
SHORT_NAMES = {
    "vendor": "vendor-claim",
    "practitioner": "practitioner-opinion",
    "opinion": "practitioner-opinion",
}
_NONE = Rating()
_NAME = re.compile(r"[^\W_][\w-]{0,39}")
_TIER_PREFIX = re.compile(r"^#?(?:(?:evidence|tier|evidence-tier|source)[/:]-?)?")
_PART = re.compile(r"[^`*()\[\];,|—–·；，（）]+")
_EDGES = " \t`*;,:|—–·-；，：。."


def tier_order(config: Config) -> tuple[Tier, ...]:
    table = config.table("wiki", "tiers", "words")
    names = table.strings("tiers")
    is_sound = all(_NAME.fullmatch(name) and name == _spelt(name) for name in names)
    if names and not (
        is_sound and len(set(names)) == len(names) and {*names, "unrated"} >= set(TIERS)
    ):
        wanted = (
            "lower-case names, best first, each once, with " + ", ".join(TIERS[:-1]) + " among them"
        )
        raise table.wrong("tiers", wanted)
    return ranked(names) if names else TIERS


def stated(values: Mapping[str, Any], tiers: Iterable[Tier]) -> Rating:
    """What front matter says. Of several tiers, the lowest."""
    values = {key.lower(): value for key, value in values.items()}
    written = (name for key in TIER_KEYS if key in values for name in _notes(values[key]))
    keyed = [_spelt(name.strip("`.。“”")) for name in written]
    names = {SHORT_NAMES.get(name, name) for name in keyed}
    if not names.intersection(tiers):
        tags = (tag for key in TAG_KEYS if key in values for tag in _tags(values[key]))
        names = set(map(_tagged, tags))
    if names.isdisjoint(tiers) and values.keys().isdisjoint(INCENTIVE_KEYS):
        return _NONE
    tier = min((t for t in tiers if t in names), key=lambda t: t.rank, default=Tier.UNRATED)
    notes = [note for key in INCENTIVE_KEYS if key in values for note in _notes(values[key])]
    return Rating(tier, None, " ".join("; ".join(notes).split()) or None)


def label(text: str, words: Words) -> tuple[str, str]:
    """The tier and the incentive in what follows a source's name. A tier in a sentence is none."""
    names, tier, rest = {*TIERS, *words.tiers}, "", ""
    lower = text.lower()
    if (
        ":" not in text
        and "：" not in text
        and not any(n.partition("-")[0] in lower for n in names)
    ):
        return "", ""
    text = re.sub(r" - |(?= #\w)|(?<=\w)\. ", "·", text[:1000])
    for part in _PART.finditer(text):
        written, _, note = part[0].partition(": ")
        for said, end in ((part[0], part.end()), (written, part.end() - len(note))):
            if not tier and (name := _TIER_PREFIX.sub("", _spelt(said.strip(_EDGES)))) in names:
                tier, rest = name, text[end:]
    if noted := re.search(r"([^\W\d][\w -]{1,30}?)\**[:：]", rest or text):
        last_words = (" ".join(noted[1].split()[-count:]) for count in (1, 2, 3))
        if any(words.has("incentive", key) for key in last_words):
            rest = (rest or text)[noted.end() :]
    rest = rest.replace("·", "; ").lstrip(_EDGES + ")]）(（").rstrip(_EDGES)
    return tier, " ".join(
        rest.removesuffix(")" if rest.count(")") > rest.count("(") else "").split()
    )


@lru_cache(maxsize=4096)
def _tagged(tag: str) -> str:
    return _TIER_PREFIX.sub("", _spelt(tag))


def _spelt(name: str) -> str:
    return "-".join(name.lower().replace("_", " ").split())


def _tags(value: Any) -> list[str]:
    if isinstance(value, list):
        return [tag for tag in value if isinstance(tag, str)]
    return [part for tag in strings(value) for part in (tag, *tag.split())]


def _notes(value: Any) -> list[str]:
    return [
        note for note in (value if isinstance(value, list) else [value]) if isinstance(note, str)
    ]
