"""Text to tokens: the longest phrase that the lexicon knows, else the word itself."""

import re
import unicodedata

from claimdesk.checks.conflicts.han import han_tokens
from claimdesk.checks.conflicts.lexicon import Lexicon, Meaning
from claimdesk.checks.conflicts.marks import Mark, Token
from claimdesk.checks.conflicts.stems import stem

_LETTER = "A-Za-z\u00c0-\u024f\u0370-\u052f\u1e00-\u1eff"
_RAW = re.compile(
    r"`[^`]+`|\d{4}-\d\d-\d\d|\d\d?:\d\d|[\u4e00-\u9fff]+"
    rf"|v?\d+(?:,\d{{3}})*(?:\.\d+)*(?:st\b|nd\b|rd\b|th\b)?"
    rf"|(?:(?<![\w.])[@.~/]+)?[{_LETTER}_][{_LETTER}\d_]*"
    rf"(?:(?:[./'@]|-(?=[{_LETTER}-]{{0,30}}(?:\d|\.\w)))[{_LETTER}\d_]+)*(?:\+\+|#)?"
    r"|[;,:()\[\]—–$€£¥%°。、❌🚫]| - "
)
_LINK = re.compile(r"\[([^\[\]]{0,200})\]\([^()\s]{0,300}\)")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]]{0,200})\]\]")
_EMPHASIS = re.compile(r"\*+|(?<!\w)_{1,2}(?=[A-Za-z]+ )|^\[[ xX]\]")
_ARGUMENT = re.compile(r"[^\s\"'()=,;]+")
_SIGNS = {
    **dict.fromkeys(";—–。", Mark.BREAK),
    " - ": Mark.BREAK,
    ",": Mark.COMMA,
    "、": Mark.AND,
    ":": Mark.COLON,
    **dict.fromkeys("([", Mark.OPEN),
    **dict.fromkeys(")]", Mark.CLOSE),
    **dict.fromkeys("$€£¥", Mark.CURRENCY),
    **dict.fromkeys("❌🚫", Mark.NOT),
    "%": Mark.PERCENT,
    "°": Mark.SKIP,
}
_OPENING = frozenset({*":;(—❌", " - "})
_MAX_REMEMBERED = 200_000


def plain(text: str) -> str:
    """Without Markdown's links and emphasis, and with one kind of digit, comma and apostrophe."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("’", "'")
    if "[" in text:
        text = _LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", text))
    return _EMPHASIS.sub("", text).strip()


def tokens_of(text: str, lexicon: Lexicon) -> list[Token]:
    raw = _RAW.findall(text)
    stems = [*map(stem, map(str.lower, raw)), ""]
    openings, known = lexicon.openings, lexicon.tokens
    tokens: list[Token] = []
    end, opening = 0, True
    for at, word in enumerate(raw):
        if at < end:
            continue
        if stems[at + 1] in openings.get(stems[at], ()) and (
            found := _phrase(raw, stems, at, lexicon)
        ):
            end = at + found[0]
            tokens += found[1]
        elif "\u4e00" <= word[0] <= "\u9fff":
            tokens += han_tokens(word, lexicon)
        else:
            key = " " + word if opening else word
            tokens += known.get(key) or _remembered(key, _single(word, opening, lexicon), lexicon)
        opening = word in _OPENING
    return tokens


def _phrase(
    raw: list[str], stems: list[str], at: int, lexicon: Lexicon
) -> tuple[int, list[Token]] | None:
    for end in range(min(at + lexicon.longest[stems[at]], len(raw)), at + 1, -1):
        shown = " ".join(raw[at:end])
        meaning = lexicon.written.get(shown.lower()) or lexicon.stemmed.get(" ".join(stems[at:end]))
        if meaning:
            return end - at, _shown(meaning, shown)
    return None


def _shown(meaning: Meaning, shown: str) -> list[Token]:
    return [Token(token.mark, token.term, shown, token.value) for token in meaning]


def _remembered(key: str, tokens: list[Token], lexicon: Lexicon) -> Meaning:
    if len(lexicon.tokens) > _MAX_REMEMBERED:
        lexicon.tokens.clear()
    known = lexicon.tokens[key] = tuple(tokens)
    return known


def _single(word: str, opening: bool, lexicon: Lexicon) -> list[Token]:
    if word in _SIGNS:
        return [Token(_SIGNS[word], "", word)]
    if word[0] == "`":
        return [_code(part, lexicon) for part in _ARGUMENT.findall(word[1:-1])]
    if word.removeprefix("v")[:1].isdigit():
        return _numeric(word)
    lower = word.lower()
    meaning = (not opening and lexicon.written.get(word)) or lexicon.written.get(lower)
    if not meaning and lower.endswith("'s"):
        return [*_single(word[:-2], False, lexicon), Token(Mark.OF, "", "'s")]
    if not meaning and len(word) == 3 and word[:2].isupper() and word[2] == "s":
        return [token._replace(shown=word) for token in _single(word[:2], opening, lexicon)]
    is_name = not word.islower() and not (opening and word.istitle())
    if meaning := meaning or lexicon.stemmed.get(stem(lower).replace("_", " ")):
        tokens = _shown(meaning, word)
        is_one_word = len(tokens) == 1 and tokens[0].mark is Mark.WORD
        return [tokens[0]._replace(mark=Mark.NAME)] if is_name and is_one_word else tokens
    if not lower.replace("'", "").isalpha():
        return [Token(Mark.CODE, lower, word)]
    return [Token(Mark.NAME if is_name else Mark.WORD, stem(lower), word)]


def _code(part: str, lexicon: Lexicon) -> Token:
    """In code no word is a mark: `--no-verify` denies nothing."""
    if part.replace(".", "").isdecimal():
        return _numeric(part)[0]
    name = part.lower().removeprefix("./").rstrip("/") or part
    titled = lexicon.written.get(part.title()) if part.islower() else None
    meaning = titled or lexicon.stemmed.get(" ".join(map(stem, name.replace("-", "_").split("_"))))
    is_concept = meaning and len(meaning) == 1 and meaning[0].mark is Mark.WORD
    return Token(Mark.CODE, meaning[0].term if meaning and is_concept else stem(name), part)


def _numeric(word: str) -> list[Token]:
    if word.count("-") == 2:
        parts = zip(("year", "month", "day"), word.split("-"), strict=True)
        return [Token(Mark.VALUE, name, word, int(part)) for name, part in parts]
    if ":" in word:
        hours, minutes = map(int, word.split(":"))
        return [Token(Mark.NUMBER, "clock", word, hours + minutes / 60)]
    found = re.match(r"v?([\d,]{1,24}(?:\.\d{1,24})?)", word)
    if not found or found.end() + 2 < len(word.split(".")[0]):
        return [Token(Mark.CODE, word.lower(), word)]
    is_rank = word[-2:] in ("st", "nd", "rd", "th")
    return [Token(Mark.NUMBER, "rank" if is_rank else "", word, float(found[1].replace(",", "")))]
