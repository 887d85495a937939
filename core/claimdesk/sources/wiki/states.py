"""Whether an entry says of itself that it is open or resolved, and how it is tagged."""

import re

from claimdesk.sources.wiki.words import Words, fold

TAG = re.compile(r"(?<![^\s(\[*_，。？])#oq/([\w/-]+)", re.IGNORECASE)
RESOLVED_CALLOUTS = frozenset({"success", "check", "done"})
CODE = re.compile(r"`[^`]*`")
_TICKED = re.compile(r"\W{0,4}(?:\[[xX]\]|[✅✔✓☑]|~~(?!.*~~.*[?？]))")
_LONGEST = 2000


def tags_in(text: str) -> tuple[str, ...]:
    """In backticks a tag is only a mention."""
    found = TAG.findall(CODE.sub(" ", text)) if "#" in text else []
    return tuple(dict.fromkeys(tag.lower() for tag in found))


def is_answered(lines: list[str], words: Words) -> bool:
    """A line below the first starts with a label such as "Resolved:"."""
    label = words.pattern(
        r"\W*<answer>(?: \(?[\d ./-]{4,12}\)?)? ?:(?! ?(?:<open>|<negations>\W*$|tbd|\W*$))"
    )
    return any(label.match(fold(line[:80])) for line in lines[1:])


def stated(lines: list[str], words: Words) -> bool | None:
    """True if it is resolved, False if it says that it is open, None if it says neither."""
    text = "\n".join(fold(line[:_LONGEST]) for line in lines)
    # `open | resolved` explains a format.
    field = words.pattern(
        r"<status> ?:\W{0,4}(?:(<resolved>)|<open>)(?! ?[|/] ?(?:<resolved>|<open>))"
    )
    cell = words.pattern(r"\|\W{0,4}(?:(<resolved>)|<open>)[^|a-z]{0,14}\|")
    if is_answered(lines, words) or words.pattern(r"\|.* — <answer>:").match(text):
        return True
    if found := field.search(text) or cell.search(text):
        return bool(found[1])
    if words.pattern(r"\W*(?:[\d./-]{4,12}\W*)?<open> ?[:(\])—–-]").match(text):
        return False
    resolution = words.pattern(
        r"\n\W*<resolution>(?: \([^()]{1,40}\))? ?:"
        r"(?!\W*(?:<open>|<negations>|<placeholders>|<undecided>))[^\w\n]*\w"
    )
    label = words.pattern(
        r"\A\W*(?:\[x\] )?<resolved>(?: [\d ./-]{4,12})? ?[:(\])—–-]"
        r"|\A.*[—–✅] ?<resolved>\W*(?:\n|\Z)|[(\[]<resolved>(?:[)\]:]| \d| by | in )"
        r"|[—–?.] ?<answer>(?::| \(?\d{4})|\A.*✅ ?<resolved>|\A[^?]*\. <resolved> [—–]"
        r"|\A[^?]*question (?:is|was) (?:now )?<resolved>"
    )
    tagged = any(words.has("resolved", tag) for tag in tags_in(" ".join(lines)))
    is_ticked = _TICKED.match(lines[0][:_LONGEST])
    return True if tagged or is_ticked or label.search(text) or resolution.search(text) else None
