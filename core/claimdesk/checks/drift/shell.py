"""The commands that a page tells its reader to run."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from claimdesk.checks.drift import cues
from claimdesk.checks.drift.statement import Mark, Mention, Stance, Statement
from claimdesk.model import Form

_TOKEN = re.compile(r"""(?:"[^"]*"|'[^']*'|<[\w .|/-]+>|\\ (?=\S)|[^\s;&|()])+|&&|\|\|?|[;&()]""")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
_BREAKS = frozenset({"&&", "||", "|", ";", "&", "(", ")"})
_PREFIXES = frozenset({"$", ">", "sudo", "time", "env", "exec", "corepack"})
_UNMARKED = re.compile(
    r"(?<![\w`/-])(?:(?:npm|pnpm|yarn|bun) run [a-z][\w:-]*+(?<=\w)(?!/|\.\w)"
    r"|(?<=[Rr]un )make (?!sure)[a-z][\w-]*)",
    re.ASCII,
)
_LAUNCHERS = [
    launcher.split()
    for launcher in "npx, bunx, pnpm exec, uv run, poetry run, pdm run, pipenv run, bundle exec, "
    "python -m, python3 -m".split(", ")
]
_LEAVES = re.compile(r"git clone|(?:npx|npm|pnpm|yarn|bun|bunx) (?:create|init)|cargo new|uv init")


class Command(NamedTuple):
    statement: Statement
    words: tuple[Mention, ...]
    folder: str | None
    """Where an earlier `cd` went."""

    @property
    def program(self) -> str:
        return self.words[0].text

    @property
    def texts(self) -> list[str]:
        return [word.text for word in self.words]

    @property
    def stance(self) -> Stance:
        return self.statement.stance(self.words[0].start, self.words[-1].end, may_be_made=False)

    @property
    def stance_on_files(self) -> Stance:
        """A recipe means its command, but may only illustrate the files that it is given."""
        is_recipe = cues.RECIPE.search(self.statement.prose)
        return min(
            self.stance, self.statement.setting, Stance.TENTATIVE if is_recipe else self.stance
        )

    @property
    def launched(self) -> "Command":
        """What `npx`, `uv run` and the like are asked to run."""
        words = self.words
        for launcher in _LAUNCHERS:
            if len(words) > len(launcher) and all(
                w.text == x for w, x in zip(words, launcher, strict=False)
            ):
                words = words[len(launcher) :]
        return self._replace(words=words)

    @property
    def is_entry(self) -> bool:
        """Whether the claim is only this command, and perhaps what it does."""
        statement, spans = self.statement, self.statement.spans
        is_listed = statement.fenced or (len(spans) == 1 and statement.opens_with(spans[0]))
        return is_listed and is_one_command(statement)

    def up_to(self, word: Mention) -> str:
        return self.statement.text[self.words[0].start : word.end]

    def option(self, *names: str) -> str | None:
        texts = self.texts
        for text, following in zip(texts, [*texts[1:], ""], strict=True):
            name, equals, value = text.partition("=")
            if name in names:
                return (value if equals else following).strip("\"'")
        return None

    def operands(self, valued: frozenset[str] = frozenset()) -> list[Mention]:
        """What is neither the program, an option, nor the value of one of these options."""
        found = []
        for earlier, word in zip(self.words, self.words[1:], strict=False):
            if word.text == "--" or word.text.lstrip("12").startswith(">"):
                break
            if not word.text.startswith("-") and earlier.text not in valued and word.text != "\\":
                found.append(word)
        return found


def commands(statements: list[Statement]) -> Iterator[Command]:
    block, folder, has_left = 0, None, False
    for statement in statements:
        claim = statement.claim
        if claim.block != block or not statement.fenced:
            block, folder, has_left = claim.block, None, False
        for line in _lines(statement):
            for words in _split(line):
                if words[0].text == "cd" and len(words) > 1:
                    folder = posixpath.normpath(posixpath.join(folder or "", words[1].text))
                elif not (has_left and folder):
                    yield Command(statement, words, folder)
            has_left = has_left or bool(_LEAVES.match(line.text))


def is_one_command(statement: Statement) -> bool:
    """Apart from `cd`. In `make lint / test`, a slash sets a second beside it."""
    run = [words for line in _lines(statement) for words in _split(line) if words[0].text != "cd"]
    return len(run) == 1 and all(word.text != "/" for word in run[0])


def _lines(statement: Statement) -> list[Mention]:
    if statement.claim.form is Form.COMMAND:
        return [Mention(statement.text, 0, Mark.CODE)]
    if statement.fenced:
        return []
    lines = [span for span in statement.spans if " " in span.text]
    if "run " in statement.lower:
        for found in _UNMARKED.finditer(statement.text):
            if not any(span.start <= found.start() < span.end for span in lines):
                lines.append(Mention(found[0], found.start(), Mark.BARE))
    return lines


def _split(line: Mention) -> Iterator[tuple[Mention, ...]]:
    words: list[Mention] = []
    for found in _TOKEN.finditer(line.text):
        text = found[0]
        if text.startswith("#"):
            break
        if text in _BREAKS:
            if words:
                yield tuple(words)
            words = []
        elif len(words) > 2 and (words[-1].text, text) == ("/", words[0].text):
            yield tuple(words[:-1])  # make lint / make test
            words = [Mention(text, line.start + found.start(), line.mark)]
        elif words or not (text in _PREFIXES or _ASSIGNMENT.match(text)):
            words.append(Mention(text, line.start + found.start(), line.mark))
    if words:
        yield tuple(words)
