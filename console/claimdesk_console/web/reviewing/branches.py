"""Where this tab's decisions go, and fetch, merge and push."""

import re
from collections.abc import Callable, Iterator
from functools import partial

import streamlit as st

from claimdesk import ClaimdeskError
from claimdesk.model import Decision
from claimdesk.model.review import Branch
from claimdesk.model.times import now
from claimdesk_console.web.pieces import html, notices
from claimdesk_console.web.pieces.diffs import edits_view
from claimdesk_console.web.pieces.html import Child, Html, join, prose, tag
from claimdesk_console.web.pieces.picks import button
from claimdesk_console.web.pieces.table import row, table
from claimdesk_console.web.pieces.wording import age, counted
from claimdesk_console.web.session import Message, Session

_NAME = "review-branch"
_MOST_DECISIONS = 20
_ABOUT = (
    "On a review branch, decisions leave your files and your index alone, ready to push for a "
    "pull request. Its commits are signed like your others, but no commit hook runs for them."
)


def show(session: Session) -> None:
    branches = session.desk.reviews.branches()
    html.show(tag("h2", "Where decisions go"), notices.note(_ABOUT))
    with st.container(horizontal=True, vertical_alignment="center", key="verdict"):
        html.show(tag("div.actions", _destinations(session)))
        name = session.review_branch or _usual_name(session)
        st.text_input(
            "Name of the review branch",
            name,
            key=_NAME,
            label_visibility="collapsed",
            on_change=partial(_attempt, session, partial(_step_aside, session)),
        )
    remote = next((branch.remote for branch in branches if branch.remote), None)
    fetch = partial(_attempt, session, partial(_fetch, session))
    fetching = "Nothing is fetched or pushed until you ask."
    if branches and not remote:
        fetching = "This repository has no remote."
    elif fetched := session.repository.fetched_at:
        fetching = f"Fetched {age(fetched)}."
    html.show(
        tag("h2", "Branches"),
        tag(
            "div.buttons.fetching",
            button("Fetch", "fetch", fetch if remote or not branches else None, decides=True),
            notices.note(fetching),
        ),
        table(
            "branches",
            ("Branch", "Decisions that the current branch lacks", "Remote", ""),
            [_row(session, branch) for branch in branches],
        ),
    )


def _usual_name(session: Session) -> str:
    who = "" if session.missing_identity() else session.actor().email.partition("@")[0]
    return f"claimdesk/{re.sub(r'[^A-Za-z0-9]+', '-', who) or 'review'}-{now():%Y-%m-%d}"


def _destinations(session: Session) -> Iterator[Html]:
    def here() -> None:
        session.review_branch = session.message = None

    aside = partial(_attempt, session, partial(_step_aside, session))
    chosen = session.review_branch is not None
    yield button("The current branch", "here", here, pressed=not chosen)
    yield button("A review branch", "aside", aside, pressed=chosen)


def _step_aside(session: Session) -> str:
    name = st.session_state[_NAME].strip()
    session.desk.reviews.check_name(name)
    session.review_branch = name
    return f"Decisions in this tab now go to `{name}`."


def _row(session: Session, branch: Branch) -> Html:
    def push() -> str:
        remote = session.desk.reviews.push(session.actor(), branch.name)
        return f"Pushed `{branch.name}` to {remote}."

    def merge() -> str:
        session.desk.reviews.merge(session.actor(), branch.name)
        session.scan()
        return f"Merged what was fetched into `{branch.name}`."

    def act(label: str, work: Callable[[], str]) -> Html:
        key = f"{label}-{branch.name}"
        return button(label, key, partial(_attempt, session, work), decides=True)

    waits = {"to push": branch.ahead, "to merge": branch.behind}
    told = ", ".join(f"{counted(n, 'commit')} {what}" for what, n in waits.items() if n)
    return row(
        (tag("code", branch.name), tag("span.chip", "current") if branch.is_current else None),
        _decisions(branch.decisions),
        tag("span.soft", told or ("Nothing to push" if branch.remote else "None")),
        tag(
            "div.buttons",
            act("Merge", merge) if branch.behind else None,
            act("Push", push) if branch.ahead else None,
        ),
    )


def _decisions(decisions: tuple[Decision, ...]) -> Child:
    def told(decision: Decision) -> Html:
        state = " (proposed)" if decision.proposed else ""
        said = join(tag("b", decision.action, state), f" by {decision.actor}: ")
        summary = tag("summary", said, prose(decision.summary))
        edits = edits_view(decision.edits) if decision.edits else notices.note("It edits no file.")
        return tag("details", summary, tag("div.record", edits))

    more = len(decisions) - _MOST_DECISIONS
    rest = notices.note(f"And {more:,} earlier.") if more > 0 else None
    return [*map(told, reversed(decisions[-_MOST_DECISIONS:])), rest]


def _fetch(session: Session) -> str:
    remote = session.desk.reviews.fetch(session.actor())
    session.repository.fetched_at = now()
    return f"Fetched from {remote}."


def _attempt(session: Session, work: Callable[[], str]) -> None:
    try:
        session.message = Message(work())
    except ClaimdeskError as error:
        session.message = Message(str(error), failed=True)
