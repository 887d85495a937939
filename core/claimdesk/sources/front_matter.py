"""Front matter as people write it, which is often not YAML. It is only ever read."""

import re
from textwrap import dedent
from typing import Any

MAX_CHARACTERS = 64 * 1024
MAX_NESTING = 32

_KEY = re.compile(r"^[\"']?(\w[\w .-]*)[\"']?[:：](?!/)", re.MULTILINE)
_PLAIN = re.compile(r"\w(?:(?!: | #)[^\n])*")
_ENTRY = r"""(?:"[^"\\\n]*"|\w(?:[\w./+ -]|:(?=/))*)"""
_FLOW_LIST = re.compile(rf" +\[ *({_ENTRY}(?:, *{_ENTRY})*)\]\s*")
_BLOCK_LIST = re.compile(rf" *\n( *)- {_ENTRY}(?:\n\1- {_ENTRY})*\s*")
_QUOTED = re.compile(r' +"([^"\\\n]*)"\s*')
_ALIAS = re.compile(r"(?:^|[\s\[,])&\w+\s.*[\s\[,]\*\w", re.DOTALL)
_NESTED = re.compile(rf"(?:[\[{{][^\[\]{{}}]*){{{MAX_NESTING}}}|(?:[-?] +){{{MAX_NESTING}}}")
_COMMA = re.compile(r",(?![^{},]*(?:,[^{},]*){0,30}\})")


def parse(block: str) -> tuple[dict[str, Any], str | None]:
    """The values, as strings, lists and mappings, and what was wrong if anything was.

    Each key is read by itself, so one bad line does not cost the others.
    """
    if len(block) > MAX_CHARACTERS:
        return {}, f"its front matter is over {MAX_CHARACTERS:,} characters and was not read"
    block = block.replace("\r\n", "\n").replace("\r", "\n").expandtabs(2)
    if block.lstrip("\n").startswith(" "):
        block = dedent(block)
    keys = list(_KEY.finditer(block))
    values: dict[str, Any] = {}
    broken = []
    for key, end in zip(keys, [*(k.start() for k in keys[1:]), len(block)], strict=False):
        written = block[key.end() : end]
        value = _value(written)
        if value is None:
            broken.append(key[1])
        values[key[1].strip()] = written.strip() if value is None else value
    if broken:
        return values, f"its front matter is not YAML at {', '.join(broken)}; read as plain text"
    return values, None


def _value(written: str) -> Any:
    plain = written.strip()
    # `globs: *.ts,*.tsx` is how Cursor writes it.
    if not plain or ("\n" not in written.rstrip() and (_PLAIN.fullmatch(plain) or plain[0] == "*")):
        return plain
    # The commonest shapes are read here, since YAML's parser takes a millisecond a key.
    if quoted := _QUOTED.fullmatch(written):
        return quoted[1]
    if _FLOW_LIST.fullmatch(written) or _BLOCK_LIST.fullmatch(written):
        return [e[1:-1] if e[0] == '"' else e.rstrip() for e in re.findall(_ENTRY, written)]
    if ("&" in plain and _ALIAS.search(plain[:4096])) or _NESTED.search(plain):
        return None
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        return YAML(typ="base", pure=True).load(f"key: {written}")["key"]
    except (YAMLError, RecursionError, TypeError):
        return None


def strings(value: Any) -> list[str]:
    """A list, or one string with commas outside its braces."""
    if isinstance(value, str):
        value = _COMMA.split(value[1:-1] if value[:1] + value[-1:] == "[]" else value)
    if not isinstance(value, list):
        return []
    parts = [part for entry in value if isinstance(entry, str) for part in _COMMA.split(entry)]
    return [text for part in parts if (text := part.strip().strip("\"'“”‘’"))]
