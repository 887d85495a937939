"""A secret is shown and recorded by its hash alone.

Claims, passages and diffs pass through `mask` as they are made, so no front end meets one.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from claimdesk.model.ids import digest

MASK = re.compile(r"\[secret:[0-9a-f]{16}\]")

# By the lower-case cues without which a pattern is not worth running. Group 1 is the secret.
_TOKENS = {
    "akia asia": r"(?:AKIA|ASIA)[0-9A-Z]{16}",
    "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_": r"gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}",
    "glpat- pypi-": r"glpat-[\w-]{20,}|pypi-[\w-]{40,}",
    "sk- k_live_ k_test_": r"sk-(?=[\w-]{0,60}[\dA-Z])[\w-]{20,}|[sr]k_(?:live|test)_\w{16,}",
    "xox": r"xox[abeprs]-[\w-]{10,}",
    "aiza hf_ npm_": r"AIza[\w-]{35}|(?:hf|npm)_[A-Za-z0-9]{30,}",
    ".eyj": r"(?<![_-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}",
}
_PASSWORDS = "password|passwd|passphrase|密码"
_KEYS = "secret|token|api[ _-]?key|(?:access|secret)[ _-]?key|密钥"
_IS = r"(?: (?:for|of|to)(?: [\w.-]{1,30}){1,4}?)?[\"'`*]{0,3} ?(?:[:=：是]|is )"
_VALUE = r"[ *]{0,3}[\"'`]?(?=[^\s\"'`]{0,100}\d)([\w+/=!@#$%^&.-]{6,}[\w=!#$%&])(?![\w(\[])"
_PATTERNS = {
    **{cues: rf"(?<![A-Za-z0-9])({token})" for cues, token in _TOKENS.items()},
    "://": r"://[^\s:/@]{0,100}:([^\s/@$<{\[]{3,200})@",
    "passw passphrase 密码": rf"(?i:(?:{_PASSWORDS}){_IS}){_VALUE}",
    "secret token key bearer 密钥": rf"(?i:(?:{_KEYS}){_IS}|bearer ){_VALUE}",
}
_FINDERS = [(cues.split(), re.compile(pattern, re.ASCII)) for cues, pattern in _PATTERNS.items()]
# Ignoring case is slow, and a page about models says "token" throughout.
_IN_LOWER_CASE = {
    pattern: re.compile(pattern.replace("(?i:", "(?:"), re.ASCII)
    for pattern in _PATTERNS.values()
    if pattern.startswith("(?i:")
}
_PRIVATE_KEY = re.compile(r"BEGIN [A-Z ]{0,20}PRIVATE KEY-----([\s\w+/=]+)", re.ASCII)
# A line of a key can be a claim of its own, far from the line that names it.
_KEY_LINE = re.compile(
    r"^[ \t>]{0,40}(?=\S{0,70}[a-z])(?=\S{0,70}[G-Z])([A-Za-z0-9+/]{64}(?:[A-Za-z0-9+/]{6})?)\r?$",
    re.MULTILINE,
)
_KEY_LINE_LENGTH = 64
_SHORT = 1000
_PLACEHOLDER = re.compile(r"x{5}|your|\.\.\.|\*\*\*|placeholder|redacted", re.IGNORECASE)
_NO_SECRET = re.compile(
    r"(?i:pass(?:word|wd)?|pwd|secret|token|(?:api_?)?key|postgres|root|guest|changeme|%s)"
    r"|[\d.-]+|\d+[a-z-]+|[\w-]+-[a-z]+ed|\w+_base"  # 2025-01-31, 32-byte, base64-encoded
    r"|0x[\da-fA-F]{40}"  # the public address of a coin or a wallet
    r"|\$.*|[A-Z][A-Z\d]*(?:_[A-Z\d]+)+"  # a variable
    r"|\.{0,2}/[a-z\d_./-]*|[\w./-]+\.[A-Za-z_]+|(?:[a-z]+/)+[a-z\d_/-]*"  # a path or a dotted name
)


def _spans(text: str) -> Iterator[tuple[int, int]]:
    lowered = text.lower()
    for cues, finder in _FINDERS:
        quick = _IN_LOWER_CASE.get(finder.pattern)
        if any(map(lowered.__contains__, cues)) and (not quick or quick.search(lowered)):
            for found in finder.finditer(text):
                if not _PLACEHOLDER.search(found[1]) and not _NO_SECRET.fullmatch(found[1][:200]):
                    yield found.span(1)
    if "private key" in lowered:
        for key in _PRIVATE_KEY.finditer(text):
            # Line by line, so that the lines of a masked file keep their numbers.
            parts = re.finditer(r"[A-Za-z0-9+/=]{20,}|[A-Za-z0-9+/]{2,19}=+", key[1])
            yield from ((key.start(1) + p.start(), key.start(1) + p.end()) for p in parts)
    if len(text) >= _KEY_LINE_LENGTH:
        yield from (found.span(1) for found in _KEY_LINE.finditer(text))


def _secrets(text: str) -> Iterator[tuple[int, int]]:
    """In order, without overlaps, and without those that are masks already."""
    done = 0
    for start, end in sorted(_spans(text), key=lambda span: (span[0], -span[1])):
        if start >= done and not text.endswith("[secret:", 0, start):
            yield start, (done := end)


def _mask_of(secret: str) -> str:
    return f"[secret:{digest(secret)}]"


def mask(text: str) -> str:
    # The queue's texts are masked again after each decision.
    return _masked_lately(text) if len(text) <= _SHORT else _masked(text)


def _masked(text: str) -> str:
    parts, done = [], 0
    for start, end in _secrets(text):
        parts += [text[done:start], _mask_of(text[start:end])]
        done = end
    return "".join(parts) + text[done:] if parts else text


_masked_lately = lru_cache(maxsize=8192)(_masked)


def masks_in(text: str) -> set[str]:
    """One for each secret that the text holds."""
    return {_mask_of(text[start:end]) for start, end in _secrets(text)}


def unmask(text: str, source: str) -> str | None:
    """`text` with its secrets taken from `source`, or None if `source` no longer has them."""
    wanted = set(MASK.findall(text))
    if not wanted:
        return text
    # A claim joins wrapped lines, which can bring a secret next to the word that gives it away.
    texts = (source, " ".join(source.split()))
    known = {_mask_of(t[start:end]): t[start:end] for t in texts for start, end in _secrets(t)}
    if any(found not in known and found not in source for found in wanted):
        return None
    return MASK.sub(lambda found: known.get(found[0], found[0]), text)
