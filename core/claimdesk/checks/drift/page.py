"""One file's statements, with the project that they are about."""

import re
from dataclasses import dataclass
from functools import cached_property
from posixpath import join

from claimdesk.checks.drift import cues
from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.roles import SOURCE, extension, is_common
from claimdesk.checks.drift.shell import Command, commands
from claimdesk.checks.drift.statement import Statement
from claimdesk.model import Channel, Source
from claimdesk.repo.tree import parents
from claimdesk.sources.context_files import WORKSPACE_FILES

_BRIEF = 30
_MANY_DATES = 4
_A_NOTE = 6
_LIST_OF_NOTES = re.compile(r"(?i)//|(?:^|/)(?:\.claimdesk/|memory\.md$)")
# Claude Code names its notes so. They tell of incidents, and often of other projects.
_ANECDOTES = re.compile(r"(?:^|/)(?:reference|feedback|project)_[^/]*$")
_RULE_FILE = re.compile(r"(?:rules|/instructions|/steering)/")
_PATH = re.compile(r"(?<![\w./:~-])(?:[\w.-]{1,80}/){1,12}[\w.-]{1,80}\.[a-z]{1,5}\b", re.ASCII)


@dataclass
class Page:
    source: Source
    statements: list[Statement]
    project: Project

    @property
    def folder(self) -> str:
        return self.source.path.rpartition("/")[0]

    @property
    def directory(self) -> str:
        """The folder that it speaks for."""
        return self.source.scope.directory

    @cached_property
    def bases(self) -> tuple[str, ...]:
        """Where its relative paths may start, the likeliest first."""
        above = (self.directory, *parents(self.directory), self.folder, *parents(self.folder))
        return tuple(dict.fromkeys(folder for folder in above if self.project.holds(folder)))

    @cached_property
    def is_portable(self) -> bool:
        """A long command, skill or subagent that names few of our files would fit any project.

        So would a long file in a folder of rules that names none.
        """
        is_task = bool(self.source.scope.task)
        if not (is_task or _RULE_FILE.search(self.source.path)) or len(self.statements) <= _BRIEF:
            return False
        words = {word for s in self.statements if "/" in s.text for word in _PATH.findall(s.text)}
        paths = [word.removeprefix("./") for word in words if not word.startswith("..")]
        here = [found[0] for path in paths if (found := self.project.places.ending(path))]
        # Such files come in packs, and name each other.
        ours = [
            p for p in here if not p.startswith(".") and p not in self.project.scan.reading.sources
        ]
        if is_task:
            return len(ours) < max(2, len(paths) // 3)
        return not ours and not self._names_a_place

    @cached_property
    def is_discursive(self) -> bool:
        """A long wiki page tells of plans and other code too, as does any beside a submodule."""
        is_long = len(self.statements) > _BRIEF
        return self.source.channel is Channel.WIKI and (
            is_long or bool(self.project.tree.submodules)
        )

    @cached_property
    def is_a_record(self) -> bool:
        """A memory that tells of dated work, or of another system, names what was never here."""
        source = self.source
        if source.channel is not Channel.MEMORY or _LIST_OF_NOTES.search(source.path):
            return False
        dated = sum(bool(cues.DAY.search(claim.text)) for claim in source.claims)
        is_long = len(source.claims) > _BRIEF
        is_told = len(source.claims) > _A_NOTE or "reference_" in source.path
        is_told &= ".serena/" not in source.path
        return dated >= _MANY_DATES - is_long or bool(_ANECDOTES.search(source.path) and is_told)

    @cached_property
    def is_of_an_assistant(self) -> bool:
        """An assistant's workspace tells of its machine and of other projects."""
        name, base = self.source.path.rpartition("/")[2], self.directory
        is_workspace = any(self.project.tree.exists(join(base, n)) for n in WORKSPACE_FILES[:2])
        return is_workspace and (self.source.channel is Channel.MEMORY or name in WORKSPACE_FILES)

    @property
    def _names_a_place(self) -> bool:
        """Of ours, now or once. Every project has a `src/` and an `index.ts`."""
        project = self.project
        words = {mention.text for s in self.statements for mention in s.mentions}
        words |= {word for s in self.statements if s.fenced for word in s.text.split()}
        named = (word.removeprefix("mdc:").removeprefix("./").strip("/") for word in words)
        telling = (
            name
            for name in named
            if "/" in name or (extension(name) in SOURCE and not is_common(name))
        )
        return any(project.places.ending(n) or project.former_places.ending(n) for n in telling)

    def warns_in(self, statement: Statement) -> bool:
        """Whether it stands in a fence that shows what not to write."""
        return statement.fenced and statement.claim.block in self._warning_blocks

    @cached_property
    def _warning_blocks(self) -> set[int]:
        fenced = (statement for statement in self.statements if statement.fenced)
        return {s.claim.block for s in fenced if cues.WARNING.search(s.lower)}

    @cached_property
    def commands(self) -> list[Command]:
        return list(commands(self.statements))
