"""A claim on screen: its words, its place, the lines around it, and where it comes from."""

from collections.abc import Iterator

from claimdesk.model import Claim, Form, Freshness, Passage
from claimdesk_console.web.pieces.diffs import diff_view
from claimdesk_console.web.pieces.html import Child, Html, tag
from claimdesk_console.web.pieces.wording import age

_MOST_COPIES = 3
_LITERAL = (Form.COMMAND, Form.TREE, Form.CODE)
_LONG = 300


def claim_card(
    claim: Claim,
    text: Html | None = None,
    *,
    surroundings: Passage | None = None,
    lead: Child = None,
    fate: str | None = None,
    compact: bool = False,
    **attributes: str | int | None,
) -> Html:
    """`text` is the claim's text with marks. `fate` says what a decision would do to it."""
    classes = f"{'.target' if fate else ''}{'.compact' if compact else ''}"
    return tag(
        f"article.card{classes}",
        tag(
            "header", lead, place(claim.path, claim.line), tag("span.fate", fate) if fate else None
        ),
        tag(f"p.words.{_look(claim)}", text or claim.text),
        numbered(surroundings, range(claim.line, claim.end_line + 1)) if surroundings else None,
        tag("footer", tag("dl", _facts(claim)), _remarks(claim)),
        **attributes,
    )


def passage_view(passage: Passage) -> Html:
    repeats = (passage.path, f"{passage.path}:{passage.line}")
    is_repeat = passage.title in repeats or passage.title.startswith(f"{repeats[1]}-")
    title = None if is_repeat else tag("span", passage.title)
    where = place(passage.path, passage.line) if passage.path else None
    body = diff_view(passage.text) if passage.is_diff else numbered(passage)
    return tag("div.passage", tag("header", title, where), body)


def place(path: str, line: int | None = None) -> Html:
    folder, slash, name = path.rpartition("/")
    line = None if "//" in path else line  # a stored memory has no lines
    parts = (tag("span", folder + slash), tag("b", name), tag("i", f":{line}" if line else ""))
    return tag("span.place", parts, title=path)


def numbered(passage: Passage, own: range | None = None) -> Html:
    """With `own`, those lines stand out and every line is cut to one row."""
    lines = enumerate(passage.text.splitlines(), passage.line or 1)
    return tag(
        "div.lines.surroundings" if own else "div.lines",
        (
            tag(
                "div.line.own" if own and number in own else "div.line",
                tag("i", number if passage.line else None),
                tag("span", text, title=text if own else None),
            )
            for number, text in lines
        ),
    )


def _look(claim: Claim) -> str:
    return "literal" if claim.form in _LITERAL else "long" if len(claim.text) > _LONG else ""


def _facts(claim: Claim) -> Iterator[Html]:
    def fact(name: str, value: str, title: str | None = None) -> Html:
        return tag("div", tag("dt", name), tag("dd", value), title=title)

    yield fact("Channel", claim.channel)
    yield fact("Origin", claim.origin)
    declared = ", declared" if claim.declared_tier == claim.tier else ""
    yield fact("Tier", claim.tier + declared, "empirical > vendor-claim > practitioner-opinion")
    if claim.recorded_at:
        by = f" by {claim.author}" if claim.author else ""
        yield fact("Written", age(claim.recorded_at), f"{claim.recorded_at:%Y-%m-%d %H:%M}{by}")
    if claim.freshness is not Freshness.UNBOUND:
        yield fact("Evidence", claim.freshness)


def _remarks(claim: Claim) -> Iterator[Html]:
    copies = [f"{copy.path}:{copy.line}" for copy in claim.copies[:_MOST_COPIES]]
    if len(claim.copies) > _MOST_COPIES:
        copies.append(f"{len(claim.copies) - _MOST_COPIES} more")
    scope = claim.scope.describe()
    overstated = claim.declared_tier not in (None, claim.tier)
    remarks = {
        "Incentive": claim.incentive,
        "Declares": overstated and f"{claim.declared_tier}, which its sources do not back",
        "Applies to": scope != "everywhere" and scope,
        "Also in": ", ".join(copies),
        "Generated": claim.generated and f"({claim.generated}), so change its source",
        "Private": claim.private and "none of its text enters a commit",
    }
    return (tag("p.remark", tag("b", name), " ", said) for name, said in remarks.items() if said)
