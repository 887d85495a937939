"""Guesses at grammar: a word's sense among its neighbours, a claim's subject, what goes unsaid."""

from claimdesk.checks.conflicts.clauses import PREDICATES
from claimdesk.checks.conflicts.lexicon import Lexicon
from claimdesk.checks.conflicts.marks import CONTENT, SAID, Mark, Token

PREPOSITIONS = frozenset({Mark.PREP, Mark.FOR, Mark.TO, Mark.FROM, Mark.OVER})
_LINKS = frozenset({Mark.LINK, Mark.AUX, Mark.MUST, Mark.MAY, Mark.COLON})
_TWO_SENSES = frozenset({Mark.LIKE, Mark.OFF, Mark.OVER, Mark.FREE, Mark.PAST, Mark.VALUE})
_COMMON_ENDINGS = ("s", "ing", "ed", "tion", "ly", "ment", "ity", "al", "ive")
_MEASURES = {"age": "age", "mass": "weigh", "length": "height", "number": "age"}


def settled(tokens: list[Token], lexicon: Lexicon) -> list[Token]:
    """Decides the words of two senses, and drops those that say nothing."""
    kept: list[Token] = []
    skip = Mark.SKIP
    for at, token in enumerate(tokens):
        if at and token.mark not in _TWO_SENSES:
            if token.mark is not skip:
                kept.append(token)
            continue
        before = kept[-1].mark if kept else Mark.SELF
        if token.mark is Mark.LIKE:
            is_verb = before in (Mark.SELF, Mark.NOT, Mark.AUX, Mark.END, Mark.PAST)
            token = Token(Mark.WORD if is_verb else Mark.EXAMPLE, "like", token.shown)
        elif token.mark is Mark.OFF or (token.mark is Mark.OVER and before is Mark.LINK):
            token = _particle(token, before, tokens[at + 1 : at + 2])
        elif token.mark is Mark.FREE and (not kept or tokens[at - 1].mark not in CONTENT):
            token = Token(Mark.WORD, lexicon.concept("gratis"), token.shown)
        elif token.mark is Mark.PAST and before in (Mark.LINK, Mark.WAS, Mark.AUX):
            token = Token(Mark.WORD, "use", token.shown) if " " in token.shown else token
        elif token.mark is Mark.VALUE and [t.shown for t in kept[-2:]] == ["after"] * 2:
            del kept[-2:]  # "expires after an hour" states no condition
        elif not at and token.mark is Mark.WORD and _opens_with_name(tokens, lexicon):
            token = token._replace(mark=Mark.NAME)
        if token.mark is not skip:
            kept.append(token)
    return _completed(kept, lexicon)


def _particle(token: Token, before: Mark, after: list[Token]) -> Token:
    """ "Is off" denies and "is over" ends; "takes off at six" and "is over Zoom" do neither."""
    if token.mark is Mark.OVER:
        return token if after and after[0].mark is not Mark.BREAK else token._replace(mark=Mark.END)
    return token._replace(mark=Mark.NOT if before is Mark.LINK or not after else Mark.SKIP)


def _opens_with_name(tokens: list[Token], lexicon: Lexicon) -> bool:
    first, after = tokens[0], tokens[min(1, len(tokens) - 1)]
    if not first.shown.istitle() or first.term in lexicon.stemmed:
        return False
    is_acting = after.mark in PREDICATES or after.term in lexicon.verbs
    return after.mark is Mark.NAME or (is_acting and not first.shown.endswith(_COMMON_ENDINGS))


def _completed(tokens: list[Token], lexicon: Lexicon) -> list[Token]:
    """Adds the relation that goes unsaid in "moved to Oslo", "is 41" and "is a nurse"."""
    said = [at for at, t in enumerate(tokens) if t.mark in SAID]
    if not said or len(said) > 8:
        return tokens
    for at in said:
        token = tokens[at]
        if token.term == "manager" and (at == said[0] or tokens[at - 1].mark not in CONTENT):
            tokens[at] = token._replace(term="boss")
        elif token.term == "work" and _is_employer(tokens[max(at - 4, 0) : at], lexicon):
            tokens[at] = token._replace(term="work_at")
    first = tokens[said[0]]
    before = {token.mark for token in tokens[: said[0]]}
    implied = ""
    if Mark.MOVE in before or (
        any(t.mark is Mark.MOVE for t in tokens[1:3]) and first.mark is Mark.NAME
    ):
        implied = "live"
    elif first.mark is Mark.VALUE and (len(said) == 1 or first.term == "age"):
        implied = _MEASURES.get(first.term, "")
    elif Mark.LINK in before and len(said) < 4 and tokens[said[-1]].term in lexicon.traits["jobs"]:
        implied = "job"
    if implied:
        at = said[0] + (first.mark is Mark.NAME and Mark.MOVE not in before)
        tokens.insert(at, Token(Mark.WORD, lexicon.concept(implied)))
    return tokens


def _is_employer(before: list[Token], lexicon: Lexicon) -> bool:
    """在某某工作 names an employer, unless it names a city."""
    is_in = any(token.shown == "在" or token.shown.endswith("到") for token in before)
    return is_in and before[-1].mark in CONTENT and before[-1].term not in lexicon.families


def subject_end(tokens: list[Token], verbs: set[str]) -> int:
    """How many of a main clause's tokens are its subject. The user, as a subject, has none."""
    marks = [token.mark for token in tokens]
    is_chinese = not tokens[-1].shown.isascii()
    if marks[0] in PREPOSITIONS or (tokens[0].shown.lower() in ("user", "the user", "i", "we")):
        return 0
    end = next((at for at, mark in enumerate(marks) if mark in _LINKS), None)
    if end is not None and PREDICATES.isdisjoint(marks[:end]):
        return end
    for at, token in enumerate(tokens):
        is_verb = token.mark is Mark.WORD and token.term in verbs
        # In "Builds run on…" and "Deploys need…" the first word is a noun.
        is_noun = not at and len(tokens) > 1 and tokens[1].term in verbs and not is_chinese
        is_noun = is_noun or (at > 0 and tokens[at - 1].shown in ("'s", "的"))
        is_adjunct = is_chinese and token.mark in PREPOSITIONS
        if token.mark in PREDICATES or (is_verb and not is_noun) or is_adjunct:
            return at
    ends = (at for at, mark in enumerate(marks) if mark is Mark.VALUE or mark in PREPOSITIONS)
    return next(ends, 1)
