"""Any item on screen, whatever its kind: why it is here, its claims and what backs it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from claimdesk.model import Claim, Item, Kind, Passage, Relation
from claimdesk_console.web.pieces import marking
from claimdesk_console.web.pieces.claims import claim_card, passage_view
from claimdesk_console.web.pieces.html import Child, Html, join, prose, tag
from claimdesk_console.web.pieces.picks import on_pick
from claimdesk_console.web.pieces.wording import counted

_MOST_SIDE_BY_SIDE = 3
_MOST_CLAIMS = 60
_CONFLICTS = {
    Relation.CONTRADICTION: "cannot hold together",
    Relation.EVOLUTION: "tell of something that changed",
    Relation.DUPLICATE: "say the same thing",
    Relation.COMPETING: "compete, and nothing says which is right",
    Relation.NOT_COMPARABLE: "look opposed, but measure different things",
}


def kind_chip(item: Item) -> Html:
    return tag(f"span.chip.{item.kind}", item.relation or item.kind)


def item_head(item: Item, position: Child = None) -> Html:
    recurring = f"recurring: invalidated {counted(item.recurring, 'time')} before"
    cause = item.group if item.group and item.group not in item.summary else None
    return tag(
        "header.item-head",
        tag(
            "div.eyebrow",
            tag(f"span.chip.{item.kind}", item.kind, item.relation and f" · {item.relation}"),
            tag("span.chip.caution", recurring) if item.recurring else None,
            tag("span", counted(len(item.claims), "claim")) if len(item.claims) > 2 else None,
            tag("span.chip", "private") if item.private else None,
            tag("span.cause", "Cause: ", prose(cause)) if cause else None,
            tag("span.position", position),
            tag("a", "Copy link", href=f"/?item={item.id}", data_copy=""),
        ),
        tag("h1", _title(item), title=item.summary),
        tag("p.reason", prose(item.reason)),
        data_item=item.id,
        data_subject=None if item.suggestion and item.suggestion.texts else item.subject,
    )


def evidence(
    items: Sequence[Item],
    surroundings: Callable[[Claim], Passage | None],
    fates: Mapping[str, str],
    *,
    pick: Callable[[str], None] | None = None,
) -> Html:
    """The claims of one item or of a group. `pick` is told the id of a claim that is clicked."""
    first = items[0]
    claims = list({c.id: (item, c) for item in items for c in item.claims}.values())
    backing = _backing(first) if len(items) == 1 else None
    are_sides = first.kind is Kind.CONFLICT or not (backing or first.truth)
    is_list = len(claims) > (_MOST_SIDE_BY_SIDE if are_sides else 1)

    def cards() -> Iterator[Html]:
        for number, (item, claim) in enumerate(claims[:_MOST_CLAIMS], 1):
            in_full = not is_list or list(fates) == [claim.id]
            name = pick and on_pick(f"claim-{item.id}-{claim.id}", partial(pick, claim.id))
            yield claim_card(
                claim,
                _marked(item, claim),
                surroundings=surroundings(claim) if in_full else None,
                lead=name and _number(number, name),
                fate=fates.get(claim.id),
                compact=is_list,
                data_pick=name,
            )
        if len(claims) > _MOST_CLAIMS:
            yield tag("p.note", f"And {len(claims) - _MOST_CLAIMS:,} more claims.")

    shown = tag("div.stack", cards()) if is_list else join(cards())
    return tag("div.evidence", shown, backing)


def _number(number: int, name: str) -> Html:
    key, label = number if number < 10 else None, f"Act on claim {number}"
    return tag("button.number", number, data_pick=name, data_key=key, aria_label=label, title=label)


def _title(item: Item) -> Html:
    # A conflict's summary only quotes the claims, which stand right below.
    if item.relation in _CONFLICTS and len(item.claims) > 1:
        count = "Two" if len(item.claims) == 2 else f"{len(item.claims):,}"
        return join(f"{count} claims {_CONFLICTS[item.relation]}")
    return prose(item.summary)


def _marked(item: Item, claim: Claim) -> Html:
    if item.kind is Kind.CONFLICT:
        return marking.against(claim.text, (c.text for c in item.claims if c.id != claim.id))
    if item.subject and item.subject in claim.text:
        return marking.around(claim.text, item.subject)
    ready = item.suggestion.texts.get(claim.id) if item.suggestion else None
    return marking.changed(claim.text, ready)[0] if ready else join(claim.text)


def _backing(item: Item) -> Html | None:
    # The head has said most truths already.
    truth = item.truth if item.truth and item.truth not in item.summary + item.reason else None
    if not truth and not item.passages:
        return None
    return tag(
        "aside.card.backing",
        tag("header", tag("b", "What the repository says" if item.truth else "Evidence")),
        tag("p.words", prose(truth)) if truth else None,
        map(passage_view, item.passages),
    )
