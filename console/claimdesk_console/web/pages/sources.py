"""Every cited source, beside the one to rate. A digit rates it and moves on to the next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st

from claimdesk import Action, Choice
from claimdesk.model.bench import CitedSource
from claimdesk_console.web.deciding import asking
from claimdesk_console.web.deciding.outcome import outcome
from claimdesk_console.web.pieces import html, notices
from claimdesk_console.web.pieces.claims import place
from claimdesk_console.web.pieces.html import Child, Html, tag
from claimdesk_console.web.pieces.picks import button, on_pick
from claimdesk_console.web.pieces.table import MOST_ROWS, matches, row, search_box, table
from claimdesk_console.web.pieces.tiers import tier_chip
from claimdesk_console.web.pieces.wording import counted
from claimdesk_console.web.session import Session

_MOST_CLAIMS = 30
_HINT = "A rating is one commit. Raw files are never edited."


@dataclass
class _State:
    listed: Sequence[CitedSource] = ()
    current: str | None = None
    reach: str | None = None
    """`publisher` or `type`, to rate all that share the current source's."""

    def select(self, name: str | None) -> None:
        self.current, self.reach = name, None


def show(session: Session) -> None:
    state = session.state(_State)
    state.listed = session.once(_sources)
    if not state.listed:
        advice = "Files in raw/ are listed here, with whatever else a wiki's pages cite."
        html.show(notices.empty("No sources", tag("p", advice)))
        return
    unrated = sum(not source.tier.rank for source in state.listed)
    order = " The most cited of those come first." if unrated else ""
    about = f"{counted(len(state.listed), 'source')}, {unrated:,} unrated.{order}"
    html.show(notices.heading("Sources", about))
    left, right = st.columns([11, 9])
    with left:
        query = search_box("sources-search", "Search names, publishers, types and tiers")
        found = [
            s for s in state.listed if matches(query, s.name, s.title, s.publisher, s.type, s.tier)
        ]
        current = next((s for s in found if s.name == state.current), found[0] if found else None)
        if current is None:
            html.show(notices.note("No source matches that search."))
            return
        rows = [_row(state, source, source is current) for source in found[:MOST_ROWS]]
        html.show(table("cited", ("Source", "Tier", "Pages", "Claims"), rows, len(found)))
    with right, st.container(key="detail", gap="xsmall"):
        reaches = list(_reaches(state, current))
        html.show(_about(current), tag("div.actions", reaches) if len(reaches) > 1 else None)
        st.text_input(
            "Incentive",
            current.incentive or "",
            key=_incentive_key(current),
            placeholder="Incentive: what does it stand to gain? (optional)",
            label_visibility="collapsed",
        )
        html.show(tag("div.buttons", _tiers(session, state, current)), outcome(session, _HINT))
        html.show(_checks(current), _claims(session, current))


def _sources(session: Session) -> list[CitedSource]:
    return session.desk.wiki.sources(session.viewer)


def _row(state: _State, source: CitedSource, is_current: bool) -> Html:
    name = on_pick(f"source-{source.name}", partial(state.select, source.name))
    said = " · ".join(filter(None, (source.publisher, source.type, source.incentive)))
    return row(
        (tag("button.name", source.title or source.name, data_pick=name), tag("p.soft", said)),
        tier_chip(source.tier),
        f"{len(source.pages):,}",
        f"{source.claims:,}",
        data_pick=name,
        aria_current="true" if is_current else None,
    )


def _about(source: CitedSource) -> Html:
    by = f"{'rated by' if source.confirmed else 'as stated in'} {source.rated_by}"
    return tag(
        "header.about",
        tag("h3", source.title or source.name.rpartition("/")[2] or source.name),
        tag("p", tag("code.path", source.name)),
        tag("p.soft", f"Counted once with {', '.join(source.copies)}") if source.copies else None,
        tag("p", tier_chip(source.tier), " ", tag("span.soft", by) if source.rated_by else None),
    )


def _peers(state: _State, source: CitedSource, reach: str | None) -> list[CitedSource]:
    if not reach or not (shared := getattr(source, reach)):
        return [source]
    return [other for other in state.listed if other.is_of(**{reach: shared})]


def _reaches(state: _State, source: CitedSource) -> Iterator[Html]:
    def choose(reach: str | None) -> None:
        state.current, state.reach = source.name, reach

    yield button(
        "This source", f"one-{source.name}", partial(choose, None), pressed=not state.reach
    )
    for reach, word, key in (("publisher", "from", "P"), ("type", "of type", "T")):
        if (count := len(_peers(state, source, reach))) > 1:
            label = f"All {count:,} {word} {getattr(source, reach)}"
            pressed = state.reach == reach
            yield button(
                label,
                f"{reach}-{source.name}",
                partial(choose, reach),
                shortcut=key,
                pressed=pressed,
            )


def _incentive_key(source: CitedSource) -> str:
    return f"incentive-{source.name}-{source.incentive}"


def _tiers(session: Session, state: _State, source: CitedSource) -> Iterator[Html]:
    rated = _peers(state, source, state.reach)

    def rate(tier: str) -> None:
        typed = str(st.session_state.get(_incentive_key(source)) or "").strip()
        # An untouched note leaves each source's own as it is.
        incentive = None if typed == (source.incentive or "") else typed
        choices = [Choice(s.name, Action.RATE, tier=tier, text=incentive) for s in rated]
        what = source.name if len(rated) == 1 else counted(len(rated), "source")
        said = f"Rated {what} as {tier}."
        asking.decide(session, choices, said=said, then=partial(state.select, None))

    for number, tier in enumerate(session.desk.wiki.tiers(), 1):
        key = f"rate-{source.name}-{state.reach}-{tier}"
        shortcut = str(number) if number < 10 else None
        yield button(tier, key, partial(rate, tier), shortcut=shortcut, decides=True)


def _checks(source: CitedSource) -> Iterator[Child]:
    if source.checked or source.cannot_check:
        yield tag("h2", "Numbers, directions and quotations")
    if source.checked:
        yield tag("p", f"{counted(source.checked, 'sentence')} compared with it.")
    for cause, count in source.cannot_check.items():
        yield tag("p", tag("b", f"Cannot check {counted(count, 'sentence')}: "), f"{cause}.")


def _claims(session: Session, source: CitedSource) -> Iterator[Child]:
    claims = session.desk.wiki.resting_on(session.viewer, source.name)
    yield tag("h2", "Claims that rest on it")
    for claim in claims[:_MOST_CLAIMS]:
        yield tag("p.resting", place(claim.path, claim.line), claim.text)
    if not claims:
        yield notices.note("No page cites it.")
    elif len(claims) > _MOST_CLAIMS:
        yield notices.note(f"And {counted(len(claims) - _MOST_CLAIMS, 'more claim')}.")
