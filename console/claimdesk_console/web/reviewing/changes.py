"""The waiting changes beside the one under review: its diff, its cause, and the verdict."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from claimdesk import Action, Choice, ClaimdeskError
from claimdesk.model.review import Impact, Review
from claimdesk_console.web.deciding import asking
from claimdesk_console.web.deciding.asking import Previewed
from claimdesk_console.web.deciding.previews import preview_view
from claimdesk_console.web.pieces import html, notices
from claimdesk_console.web.pieces.diffs import diff_view
from claimdesk_console.web.pieces.html import Html, join, prose, tag
from claimdesk_console.web.pieces.picks import button, on_pick
from claimdesk_console.web.reviewing import grounds
from claimdesk_console.web.session import Message, Session


@dataclass
class _State:
    as_of: tuple[object, ...] = ()
    reviews: list[Review] = field(default_factory=list)
    impacts: dict[tuple[str, str | None], Impact] = field(default_factory=dict)
    current: str | None = None
    editing: bool = False

    def select(self, name: str) -> None:
        self.current, self.editing = name, False

    def toggle_editor(self) -> None:
        self.editing = not self.editing


def show(session: Session) -> None:
    state = _caught_up(session)
    if not state.reviews:
        advice = (
            "A decision that would edit a context file opens a change here. "
            "To see your team's review branches, fetch them under Branches."
        )
        html.show(notices.empty("No change waits for a reviewer", tag("p", advice)))
        return
    review = next((r for r in state.reviews if r.item.id == state.current), state.reviews[0])
    if review.item.id != state.current:
        state.select(review.item.id)
    listing, pane = st.columns((1, 3), gap="medium")
    with listing:
        html.show(tag("nav.list", (_entry(state, one, one is review) for one in state.reviews)))
    with pane:
        _show_review(session, state, review)


def _caught_up(session: Session) -> _State:
    # Listing reads every review branch, so it is done again only when something has happened.
    state, snapshot = session.state(_State), session.snapshot
    opened = [item.id for item in snapshot.queue if item.diff]
    as_of = (snapshot.scanned_at, session.message, opened, session.repository.fetched_at)
    if as_of != state.as_of:
        state.reviews, state.impacts = session.desk.reviews.waiting(session.viewer), {}
        state.as_of = as_of
    return state


def _entry(state: _State, review: Review, is_current: bool) -> Html:
    item = review.item
    return tag(
        "button.entry",
        tag("span.chip.change", "proposed" if item.opened_by else "hand edit"),
        tag("i", review.branch),
        tag("p", item.summary.replace("`", "")),
        data_pick=on_pick(f"review-{item.id}", partial(state.select, item.id)),
        aria_current="true" if is_current else None,
    )


def _show_review(session: Session, state: _State, review: Review) -> None:
    item, wording = review.item, None
    html.show(grounds.head(review))
    if state.editing:
        label = "Your wording. Esc shows its diff."
        with st.container(key="editor"):
            st.text_area(label, review.wording, height="content", key=f"wording-{item.id}")
        wording = _wording(state, review)
    seen = _preview(session, review, Choice(item.id, Action.APPROVE, text=wording))
    has_diff = seen.preview and seen.preview.diff
    html.show(
        preview_view(seen) if has_diff else diff_view(item.diff or ""),
        notices.warning(prose(seen.problem)) if seen.problem else None,
    )
    hint = "Reason: needed to reject, optional to approve"
    with st.container(horizontal=True, vertical_alignment="center", key="verdict"):
        html.show(tag("div.buttons", _buttons(session, state, review, seen, wording)))
        st.text_input(hint, key=f"reason-{item.id}", placeholder=hint, label_visibility="collapsed")
    slot = st.empty()
    html.show(grounds.behind(review))
    with slot:
        if (item.id, wording) not in state.impacts:
            html.show(tag("h2", "What it would do"), notices.note("Running the checks…"))
        try:
            html.show(grounds.impact_view(_impact(session, state, review, wording)))
        except ClaimdeskError as error:
            html.show(notices.note(prose(str(error))))


def _wording(state: _State, review: Review) -> str | None:
    written = st.session_state.get(f"wording-{review.item.id}") if state.editing else None
    return None if written == review.wording else written


def _preview(session: Session, review: Review, choice: Choice) -> Previewed:
    return asking.preview_on(session, [choice], review.branch)


def _impact(session: Session, state: _State, review: Review, wording: str | None) -> Impact:
    key = (review.item.id, wording)
    if key not in state.impacts:
        state.impacts[key] = session.desk.reviews.impact(session.viewer, review, wording=wording)
    return state.impacts[key]


def _buttons(
    session: Session, state: _State, review: Review, seen: Previewed, wording: str | None
) -> Html:
    name, is_free = review.item.id, session.held is None

    def decide(action: Action) -> None:
        reason = (st.session_state.get(f"reason-{name}") or "").strip()
        if action is Action.REJECT and not reason:
            session.message = Message("Write the reason, then reject.", failed=True)
            return
        # A click straight from the editor brings a wording that is newer than the preview.
        text = _wording(state, review) if action is Action.APPROVE else None
        choice = Choice(name, action, text=text)
        is_seen = action is Action.APPROVE and text == wording
        shown = seen if is_seen else _preview(session, review, choice)
        if shown.preview:
            asking.decide(session, [choice], seen=shown, note=reason)
        else:
            session.message = Message(shown.problem or "", failed=True)

    approve = partial(decide, Action.APPROVE) if is_free and seen.preview else None
    reject = partial(decide, Action.REJECT) if is_free else None
    label = "Approve with my edit" if state.editing else "Approve"
    editor = button(
        "Edit", f"edit-{name}", state.toggle_editor, shortcut="E", pressed=state.editing
    )
    return join(
        button(label, f"approve-{name}", approve, shortcut="A", look="primary", decides=True),
        editor if review.wording else None,
        button("Reject", f"reject-{name}", reject, shortcut="X", decides=True, needs_text=True)
        if Action.REJECT in review.item.actions
        else None,
    )
