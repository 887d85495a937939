"""The word lists in languages/, and what a team added to them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from claimdesk.checks.conflicts.marks import Mark, Token
from claimdesk.checks.conflicts.stems import stem
from claimdesk.checks.conflicts.teaching import Teaching

_FOLDER = Path(__file__).with_name("languages")
_LANGUAGES = ("english", "chinese")
_PARTS = re.compile(r"[\s_-]+")

Meaning = tuple[Token, ...]


class Family(NamedTuple):
    section: str
    heads: tuple[str, ...]
    """The concepts that name it."""


class Lexicon:
    def __init__(self, teaching: Teaching) -> None:
        self.written: dict[str, Meaning] = {}
        self.stemmed: dict[str, Meaning] = {}
        self.longest: dict[str, int] = {}
        """For a first stem or Chinese character, the length of the longest phrase that it opens."""
        self.families: dict[str, list[Family]] = defaultdict(list)
        self.traits: dict[str, set[str]] = defaultdict(set)
        self.tokens: dict[str, Meaning] = {}
        """Single words that were already read."""
        self.openings: dict[str, set[str]] = defaultdict(set)
        """For the first stem of a phrase, the stems that can follow it."""
        self.taught: set[str] = set()
        self._load_languages()
        for group in teaching.aliases:
            meaning = (Token(Mark.WORD, self._teach(group[0])),)
            for alias in group:
                self._add(self.written, alias.lower(), meaning)
                self._add(self.stemmed, alias.lower(), meaning)
        self._load_concepts()
        self._learn(teaching)
        self.members: dict[Family, list[str]] = defaultdict(list)
        for term, families in self.families.items():
            for family in families:
                self.members[family].append(term)
        self.traits["jobs"] = set(self.members[Family("kinds", ("job",))])
        self.light, self.verbs = self.traits["light"], self.traits["verb"]
        self.one_valued, self.many_valued = self.traits["one-valued"], self.traits["many-valued"]

    def concept(self, name: str) -> str:
        """The term for a word of the lists. A phrase that is new becomes known."""
        key = " ".join(map(stem, _PARTS.split(name)))
        known = self.stemmed.get(key)
        if known and len(known) == 1 and known[0].mark is Mark.WORD:
            return known[0].term
        term = key.replace(" ", "_")
        self._add(self.stemmed, name, (Token(Mark.WORD, term),))
        return term

    def _load_languages(self) -> None:
        lines = [line for language in _LANGUAGES for line in _lines(language)]
        # Synonyms come first, so that every other meaning resolves through them.
        for section, meaning, words in sorted(lines, key=lambda line: line[0] != "any form"):
            if section == "surnames":
                self.traits[section].update(words)
                continue
            tokens = tuple(map(self._symbol, meaning))
            for word in words:
                self._add(self.stemmed if section == "any form" else self.written, word, tokens)

    def _load_concepts(self) -> None:
        for section, heads, members in _lines("concepts"):
            terms = [self.concept(member) for member in members]
            if section == "traits":
                self.traits[heads[0]].update(terms)
            else:
                family = Family(section, tuple(map(self.concept, heads)))
                for term in terms:
                    self.families[term].append(family)

    def _learn(self, teaching: Teaching) -> None:
        for group in teaching.rivals:
            terms = [self._teach(rival) for rival in group]
            family = Family("rivals", ("/".join(terms),))
            for term in terms:
                self.families[term].append(family)
        one, many = (set(map(self._teach, words)) for words in teaching[2:])
        self.traits["one-valued"] = (self.traits["one-valued"] | one) - many
        self.traits["many-valued"] = (self.traits["many-valued"] | many) - one
        self.traits["light"] -= one
        self.traits["taught one-valued"], self.traits["taught many-valued"] = one, many

    def _teach(self, words: str) -> str:
        name = words.strip().lower()
        known = self.written.get(" ".join(_PARTS.split(name)), ())
        term = known[0].term if len(known) == 1 and known[0].term else self.concept(name)
        self._add(self.written, name, (Token(Mark.WORD, term),))
        self.taught.add(term)
        return term

    def _symbol(self, symbol: str) -> Token:
        if symbol.isupper():
            return Token(Mark[symbol])
        if symbol[0] not in "#=":
            return Token(Mark.WORD, self.concept(symbol))
        dimension, size = symbol[1:].split(":")
        mark = (
            Mark.UNIT if symbol[0] == "#" else Mark.NUMBER if dimension == "number" else Mark.VALUE
        )
        return Token(mark, dimension, "", float(size))

    def _add(self, table: dict[str, Meaning], phrase: str, meaning: Meaning) -> None:
        if phrase >= "\u4e00":
            self.written[phrase] = meaning
            first, length = phrase[0], len(phrase)
        else:
            parts = _PARTS.split(phrase)
            table[" ".join(map(stem, parts) if table is self.stemmed else parts)] = meaning
            first, length = stem(parts[0].lower()), len(parts)
            if length > 1:
                self.openings[first].add(stem(parts[1].lower()))
        if length > self.longest.get(first, 1):
            self.longest[first] = length


@lru_cache(maxsize=4)
def lexicon_of(teaching: Teaching = Teaching()) -> Lexicon:  # noqa: B008
    return Lexicon(teaching)


def _lines(name: str) -> Iterator[tuple[str, list[str], list[str]]]:
    section = ""
    for line in (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("# "):
            meaning, words = line.split(" = ")
            yield section, meaning.split(), words.split()
