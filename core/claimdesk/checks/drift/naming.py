"""The functions, classes and variables that a statement names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.references import EXTENSIONS
from claimdesk.checks.drift.roles import Role, role_of
from claimdesk.checks.drift.statement import (
    Mark,
    Mention,
    Statement,
    words_of,
)

MAX_FILES = 150
NAME = re.compile(
    r"(?:(?:new|await|CALL|class|def|func|fn|function) |[@$<]|export )?"
    r"((?:[A-Za-z_]\w*(?:\.|::|#|->))*)([A-Za-z_]\w{3,80})(!?\(.*\)|<.*>|=\S*| ?/?>|[?!])?;?",
    re.ASCII,
)
_HUMPED = re.compile(r"(?<![\w./-])[A-Z][a-z]+(?:[A-Z][a-z]+)+(?![\w/-]|\.\w)", re.ASCII)
_IMPORT = re.compile(r"from [\w.]+ import ([\w, ]+)|import (?:type )?\{([\w, ]+)\} from [\"'][.@~]")


class Name(NamedTuple):
    statement: Statement
    mention: Mention
    text: str
    start: int
    owner: str
    """The object or module before it."""
    is_called: bool

    @property
    def is_plain(self) -> bool:
        """One word, or two humps outside code marks: it may be English, or a product."""
        needed = 3 if self.mention.mark is Mark.BARE and self.text.isalpha() else 2
        return not self.is_called and len(words_of(self.text)) < needed

    @property
    def subject(self) -> str:
        return self.mention.text if self.mention.text.endswith("()") else self.text


def names_in(statement: Statement) -> Iterator[Name]:
    humped = [] if statement.fenced else _HUMPED.finditer(statement.text)
    mentions = [mention for mention in statement.mentions if mention.mark is not Mark.LINK]
    mentions += [
        Mention(found[0], found.start(), Mark.BARE)
        for found in humped
        if not any(m.start <= found.start() < m.end for m in statement.mentions)
    ]
    if statement.fenced and (imported := _IMPORT.match(statement.text)):
        words = re.compile(r"(?<!as )\b\w+").finditer(
            statement.text, *imported.span(imported.lastindex or 0)
        )
        mentions = [Mention(word[0], word.start(), Mark.CODE) for word in words]
    for mention in mentions:
        found = NAME.fullmatch(mention.text)
        if not found or (found[1] and found[2] in EXTENSIONS):
            continue
        is_called = (found[3] or statement.text[mention.end :]).startswith("(")
        is_marked = mention.mark is Mark.CODE and not statement.fenced
        is_a_member_or_type = is_marked and (
            found[1] or (found[2].istitle() and "<" not in (found[3] or ""))
        )
        if is_called or is_a_member_or_type or len(words_of(found[2])) > 1:
            owner = re.split(r"\W+", found[1].rstrip(".:#->"))[-1]
            yield Name(
                statement, mention, found[2], mention.start + found.start(2), owner, is_called
            )


def pieces(name: Name) -> list[str]:
    """Of a variable: each way to cut it in two."""
    parts = name.text.split("_") if name.text.isupper() else []
    return ["_".join(p) for cut in range(1, len(parts)) for p in (parts[:cut], parts[cut:])]


def is_composed(project: Project, name: Name) -> bool:
    """Whether the code may put the variable's name together at run time."""
    parts = name.text.split("_") if name.text.isupper() else []
    for cut in range(1, len(parts)):
        head, rest = "_".join(parts[:cut]), "_".join(parts[cut:]).lstrip("_")
        holders = [path for path in project.holders(rest) if role_of(path) is Role.PRODUCT]
        if not rest or not holders:
            continue
        ending = re.compile(rf"_{rest}\b(?<=[}}\"'`s]_{rest})")
        if any(ending.search(project.text(path)) for path in holders[:MAX_FILES]):
            return True
        known = project.learn(_prefixes)
        if head not in known:
            known[head] = _is_a_prefix(project, head)
        if known[head]:
            return True
    return False


def _prefixes(project: Project) -> dict[str, bool]:
    return {}


def _is_a_prefix(project: Project, head: str) -> bool:
    # Two patterns that each begin with fixed text are far quicker than one with both.
    joined = re.compile(rf"{head}_+[\"'`{{$%]")
    declared = re.compile(rf"(?:refix|REFIX)\w*\W{{1,12}}(?i:{head})_*[\"']")
    texts = (project.text(path) for path in project.holders(head)[:MAX_FILES])
    return any(joined.search(text) or declared.search(text) for text in texts)
