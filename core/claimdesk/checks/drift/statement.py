"""A claim as the probes read it: what it names, and whether it vouches for it."""

import re
from collections.abc import Iterator
from enum import Enum, IntEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from claimdesk.checks.drift import cues
from claimdesk.model import Claim, Form

_CODE = re.compile(r"(?<!`)(`{1,2})([^`]{1,400})\1")
_LINK = re.compile(
    r"\[((?:[^\[\]]|\[[^\[\]]{0,60}\]){0,300})\]"
    r"\(<?((?:[^\s()<>]|\([\w-]*\)){1,400}+)>?(?: [\"'][^()]{0,200})?\)"
)
_BOLD = re.compile(r"\*\*([!-)+-~]{2,200}?):?\*\*")
_URL = re.compile(r"(?<![a-z])[a-z]{2,12}://[!-~]+")
_WORD = re.compile(r"[\w@.~$/<{\[*#%\\][\w@.~$/<>{}\[\]*#%:+=\\-]*", re.ASCII)
_FILE = re.compile(r"(?<![\w./-])[\w./-]{1,200}\w\w\.[a-z]{2,4}\b", re.ASCII)
_CLAUSE = re.compile(
    r"[;；。|]|, (?:but|instead|use|then)\b| but |\binstead (?!of)| [—–] | - |→|->"
)
# A remark in brackets, long closed, says nothing of what follows.
_ASIDE = re.compile(r"\([^()]*\)(?= \w+ \w+ \w+)")
_CASE_CHANGE = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_OPENING = re.compile(r"[\W\d]{0,12}")
_SEPARATOR = re.compile(r"[`*]{0,4}(?:\]\([^)]*\))?\)?[`*]{0,4}\s*(?:[:：|—–#]|-+ |$)")
_LISTING = re.compile(r"`(?:, (?:and )?| and |、)`")
_NAMES = re.compile(r"§(?:[ ,]*(?:and |or )?[ ,]*§)*")
_SPACES = re.compile("  +")
_REACH = 160
_NEAR = 60
FENCED = frozenset({Form.COMMAND, Form.CODE, Form.TREE})


class Mark(Enum):
    CODE = "code"
    LINK = "link"
    BOLD = "bold"
    BARE = "bare"


class Stance(IntEnum):
    SILENT = 0
    """The thing is denied, past, planned, made later or elsewhere: its absence proves nothing."""
    TENTATIVE = 1
    """It may be an example, so only history can show that it was meant."""
    ASSERTED = 2


class Mention(NamedTuple):
    text: str
    start: int
    mark: Mark

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def folded(text: str) -> str:
    """In lower case, with every offset as it was."""
    return text.replace("İ", "i").lower()


def words_of(name: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", _CASE_CHANGE.sub(" ", name).lower())


def is_placeholder(name: str) -> bool:
    spaced = _CASE_CHANGE.sub(" ", name).lower()
    return bool(cues.PLACEHOLDER.search(spaced) or cues.NUMBERED_FILE.search(name))


class Statement:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.text = claim.text
        self.fenced = claim.form in FENCED

    @cached_property
    def lower(self) -> str:
        return folded(self.text)

    @cached_property
    def spans(self) -> list[Mention]:
        """Its code spans."""
        if self.fenced or "`" not in self.text:
            return []
        return [
            Mention(found[2].strip(), found.end(2) - len(found[2].lstrip()), Mark.CODE)
            for found in _CODE.finditer(self.text)
        ]

    @cached_property
    def mentions(self) -> list[Mention]:
        """Links, code spans, bold words, and bare words that look like code."""
        return [] if self.fenced else sorted(self._mentions(), key=lambda mention: mention.start)

    def _mentions(self) -> Iterator[Mention]:
        rest = _blanked(self.text, [(span.start, span.end) for span in self.spans], "`")
        links = list(_LINK.finditer(rest)) if "](" in rest else []
        yield from (Mention(self.text[slice(*k.span(2))], k.start(2), Mark.LINK) for k in links)
        yield from (s for s in self.spans if not any(k.start() < s.start < k.end() for k in links))
        rest = _blanked(rest, [found.span() for found in (*links, *_URL.finditer(rest))], " ")
        bold = [found for found in _BOLD.finditer(rest) if "`" not in found[1]]
        yield from (Mention(found[1], found.start(1), Mark.BOLD) for found in bold)
        for found in _WORD.finditer(_blanked(rest, [found.span() for found in bold], " ")):
            word = found[0].rstrip(".:*")
            if "/" in word or "." in word or "_" in word:
                start = found.start() + len(word) - len(word.lstrip("*"))
                yield Mention(word.lstrip("*"), start, Mark.BARE)

    @cached_property
    def prose(self) -> str:
        """The lower-case text with its code blanked, so that no name is taken for a cue."""
        if self.fenced:
            comment = re.search(r"(?:^|\s)(?:#|//|←|<-)", self.lower)
            return _blanked(self.lower, [(0, comment.start() if comment else len(self.text))], "§")
        named = [m for m in self.mentions if m.mark is Mark.LINK or _is_code(m)] + self.spans
        return re.sub(r"[`*]", " ", _blanked(self.lower, [(m.start, m.end) for m in named], "§"))

    def stance(self, start: int, end: int, *, may_be_made: bool = True) -> Stance:
        """Towards what stands between two offsets. A file may be made later; a command is not."""
        prose = self.prose
        before = prose[max(0, start - _REACH) : start]
        clause = _NAMES.sub("§", _CLAUSE.split(_ASIDE.sub("", before))[-1] + "§")
        presupposed = cues.PRESUPPOSED.search(clause)
        clause = clause[presupposed.end() :] if presupposed else clause
        near = max(0, len(clause) - _NEAR)
        is_made = may_be_made and cues.MADE_BEFORE.search(clause, near)
        is_qualified = cues.FORBIDDEN.search(clause.rstrip()) and cues.QUALIFIED.match(prose, end)
        if (
            (cues.DENIED_BEFORE.search(clause, near) and not is_qualified)
            or cues.SUPPOSED_BEFORE.search(clause)
            or (is_made and not cues.MEANS.search(clause))
            or cues.NAMING.search(before, max(0, len(before) - 2 * _NEAR))
            or cues.CASES.search(self.lower, max(0, start - _REACH), start)
            or cues.DENIED_AFTER.search(_SPACES.sub(" ", prose[end : end + _REACH]))
            or cues.ELSEWHERE.search(prose[max(0, start - _REACH) : end + _REACH])
            or re.match(r"[§ ]*(?:→|->|=>) *§", prose[end : end + _REACH])
            or prose.lstrip().startswith(("❌", "~~", "✗"))
        ):
            return Stance.SILENT
        setting = _setting(self.claim.headings, self.claim.lead, may_be_made)
        is_recipe = may_be_made and cues.RECIPE.search(before)
        is_mapped = re.search(r"§ *(?:→|->|=>) *$", before)
        is_illustrated = is_recipe or is_mapped or cues.ILLUSTRATED_BEFORE.search(before)
        if is_made or is_qualified or is_illustrated:
            return min(setting, Stance.TENTATIVE)
        return setting

    @cached_property
    def setting(self) -> Stance:
        """What its headings and lead-ins allow."""
        return _setting(self.claim.headings, self.claim.lead, True)

    def stance_on(self, mention: Mention) -> Stance:
        return self.stance(mention.start, mention.end)

    def opens_with(self, mention: Mention) -> bool:
        """Whether it is an entry for this thing: "`name`: what it does"."""
        opening, start = _OPENING.match(self.text), mention.start
        if mention.mark is Mark.LINK and (link := _LINK.search(self.text)):
            start = link.start() if link.start(2) <= start < link.end(2) else start
        return (
            self.claim.form in (Form.BULLET, Form.ROW)
            and bool(opening and opening.end() >= start)
            and bool(_SEPARATOR.match(self.text, mention.end))
        )

    def peers(self, mention: Mention) -> list[Mention]:
        """The code spans that are listed together with this one: "`a`, `b` and `c`"."""
        run: list[Mention] = []
        for span in self.spans:
            if run and not _LISTING.fullmatch(self.text, run[-1].end, span.start):
                if span.start > mention.start:
                    break
                run = []
            run.append(span)
        others = [span for span in run if span.start != mention.start]
        return others if len(others) < len(run) else []


def _is_code(mention: Mention) -> bool:
    return mention.text.lower() not in ("e.g", "i.e", "n/a") and not mention.text.isalpha()


@lru_cache(maxsize=4096)
def _setting(headings: tuple[str, ...], lead: tuple[str, ...], may_be_made: bool) -> Stance:
    titles = [_CODE.sub("§", heading).lower() for heading in headings[len(headings) > 1 :]]
    titles = [_FILE.sub("§", title) for title in titles]
    leads = [re.split(r"(?<=[a-z§)])\. ", _CODE.sub("§", text).lower())[-1] for text in lead]
    leads = [text for text in leads if text.rstrip("* ").endswith((":", "：")) or len(text) < 40]
    labels = [text for text in leads if len(text) < 40 and not text.startswith("|")]
    if (
        any(
            cues.PAST_OR_PLANNED.search(text)
            for text in (*titles, *labels)
            if "before " not in text
        )
        or any(cues.DENIED_ABOVE.search(text) for text in (*titles[-1:], *leads[-1:]))
        or any(cues.ELSEWHERE.search(text) for text in (*titles[-1:], *leads))
    ):
        return Stance.SILENT
    doubts = (cues.ILLUSTRATED_ABOVE, cues.RECIPE_ABOVE)[: 1 + may_be_made]
    if any(doubt.search(text) for doubt in doubts for text in (*titles, *leads)):
        return Stance.TENTATIVE
    return Stance.ASSERTED


def _blanked(text: str, spans: list[tuple[int, int]], filler: str) -> str:
    if not spans:
        return text
    characters = list(text)
    for start, end in spans:
        characters[start:end] = filler * (end - start)
    return "".join(characters)
