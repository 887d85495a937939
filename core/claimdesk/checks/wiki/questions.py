"""Open questions, each once, on its own page."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from claimdesk.checks.scan import Scan
from claimdesk.checks.wiki.marked import Marked, marked, one_line
from claimdesk.model import Action, Item, Kind, Source
from claimdesk.sources.wiki.citations import LINK, links_in
from claimdesk.sources.wiki.library import Library
from claimdesk.sources.wiki.states import TAG
from claimdesk.sources.wiki.words import Words, fold, words_for

TAGS = {
    "now": (0.7, "The wiki may already hold its answer (#oq/now)."),
    "source": (0.5, "It needs a new source (#oq/source)."),
    "wait": (0.2, "Only time will tell (#oq/wait)."),
}
_OPENING = 32
"""So many letters of a question are enough to know a backlog's shortened copy of it."""
_FEWEST_LETTERS = 8


def items(scan: Scan, library: Library) -> Iterator[Item]:
    questions = [found for found in marked(scan) if found.mark.is_question]
    backlog = {found.claim.id for found in questions if _in_backlog(found)}
    own = [found for found in questions if backlog and found.claim.id not in backlog]
    written = "\n".join(letters for found in own for letters in _letters(found))
    for found in questions:
        openings = (letters[:_OPENING] for letters in _letters(found))
        is_repeat = found.claim.id in backlog and any(
            len(o) >= _FEWEST_LETTERS and o in written for o in openings
        )
        if not found.mark.resolved and not is_repeat and not _only_points(found, library):
            yield _item(found)


def _only_points(found: Marked, library: Library) -> bool:
    """It stands for a question that has a page of its own, or an entry in the register."""
    text, page = found.claim.text, found.page
    for target, how, link in links_in(text) if "[" in text else ():
        other = library.sources.get(library.links.resolve(target, page.path, how) or "")
        if other and other.outline and other is not page:
            is_its_page = any(m.is_question and m.shape == "page" for m in other.outline.marks)
            is_entry = "#" in target and _words(page).has(
                "questions", PurePosixPath(other.path).stem
            )
            before = fold(text[: link.start()])
            is_led = _words(page).pattern(r"^\W*$|^[^?]*<pointing>\W*$").search(before)
            if is_led and (is_its_page or is_entry):
                return True
    return False


def _words(page: Source) -> Words:
    return words_for(page.outline.vocabulary if page.outline else ())


def _in_backlog(found: Marked) -> bool:
    page, words = found.page, _words(found.page)
    name = fold(PurePosixPath(page.path).stem)
    return bool(page.generated or "backlog" in name or words.pattern("<questions>").search(name))


def _letters(found: Marked) -> Iterator[str]:
    """A backlog adds a link to the question's page, and the question may have links of its own."""
    text = TAG.sub("", found.claim.text)
    for version in (one_line(text, len(text)), LINK.sub("", text)):
        yield re.sub(r"[\W_]+", "", version.casefold())


def _item(found: Marked) -> Item:
    weight, need = next((TAGS[tag] for tag in found.mark.tags if tag in TAGS), (0.4, ""))
    return Item(
        kind=Kind.QUESTION,
        summary=found.summary,
        reason=f"{found.page.path} marks this question as open. {need}".strip(),
        claims=(found.claim,),
        actions=(Action.ANSWER, Action.DISMISS, Action.SNOOZE),
        weight=weight,
    )
