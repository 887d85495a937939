"""Claims in any channel, each with its weight and with what was already decided."""

from collections.abc import Iterator
from functools import partial

from claimdesk import BadInput
from claimdesk.model import Freshness, Kind, State
from claimdesk.model.bench import Result
from claimdesk_console.web.deciding.offers import offer
from claimdesk_console.web.pieces import html, notices
from claimdesk_console.web.pieces.claims import place
from claimdesk_console.web.pieces.html import Html, prose, tag
from claimdesk_console.web.pieces.picks import button
from claimdesk_console.web.pieces.table import search_box
from claimdesk_console.web.pieces.tiers import tier_chip
from claimdesk_console.web.pieces.wording import age
from claimdesk_console.web.session import Session

_MOST_RESULTS = 30


def show(session: Session) -> None:
    about = "Context files, memory, wiki pages and raw sources, with any tension or decision."
    html.show(notices.heading("Search", about))
    query = search_box("claims-search", "Search claims")
    if not query.strip():
        html.show(notices.note("Press / and type a few words of the claim."))
        return
    try:
        results = session.desk.search(session.viewer, query, limit=_MOST_RESULTS)
    except BadInput as error:
        html.show(notices.warning(str(error)))
        return
    cards = [_card(session, result) for result in results]
    html.show(tag("div.results", cards) if cards else notices.note("No claim matches that search."))


def _card(session: Session, result: Result) -> Html:
    claim = result.claim
    is_doubtful = claim.freshness not in (Freshness.FRESH, Freshness.UNBOUND)
    return tag(
        "article.card.result",
        tag(
            "header",
            place(claim.path, claim.line),
            tag("span.chip", claim.channel),
            tier_chip(claim.tier, declared=claim.declared_tier == claim.tier),
            tag("span.chip.caution" if is_doubtful else "span.chip", claim.freshness),
            tag("span.soft", age(claim.recorded_at)) if claim.recorded_at else None,
        ),
        tag("p.words", claim.text),
        tag("p.remark", tag("b", "Incentive"), " ", claim.incentive) if claim.incentive else None,
        _doubts(session, result),
        tabindex=-1,
    )


def _doubts(session: Session, result: Result) -> Iterator[Html]:
    for item in result.items:
        is_tension = (item.kind, item.state) == (Kind.CONFLICT, State.STAGED)
        chip = tag(
            f"span.chip.{item.kind}", "tension" if is_tension else f"{item.state} {item.kind}"
        )
        way = button("Open", f"open-{item.id}", partial(session.open_item, item.id), look="link")
        yield tag(
            "p.known",
            chip,
            tag("span", prose(item.summary)),
            way if item.state is State.OPEN else None,
        )
    for decision, ruling in result.rulings:
        said = " ".join(filter(None, (ruling.text, ruling.note)))
        who = tag("span.soft", f" {decision.actor}, {age(decision.recorded_at)}")
        yield tag(
            "p.known",
            tag("span.chip.change", offer(ruling.action).done.lower()),
            tag("span", said, who),
        )
