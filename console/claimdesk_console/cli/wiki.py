"""The librarian's commands."""

from typing import Annotated

import typer

from claimdesk import Action, BadInput, Choice, Refused, Viewer
from claimdesk.model import Freshness
from claimdesk.model.bench import CitedSource, Result
from claimdesk_console.cli import output
from claimdesk_console.cli.deciding import NoCommit, if_uncommitted, show_outcome
from claimdesk_console.cli.root import Json, open_desk, wants_json

Publisher = Annotated[str | None, typer.Option(help="The sources of this publisher.")]
Type = Annotated[str | None, typer.Option("--type", help="The sources of this type.")]


def search(
    context: typer.Context,
    query: str,
    limit: Annotated[int, typer.Option(min=0, help="At most this many.")] = 20,
    user: Annotated[str | None, typer.Option(help="Only what this user may read.")] = None,
    agent: Annotated[str | None, typer.Option(help="With --user: as this agent.")] = None,
    as_json: Json = False,
) -> None:
    """Find claims in any channel, each with its tier, tensions and decisions."""
    results = open_desk(context).search(Viewer(user, agent), query, limit=limit)
    if wants_json(context, as_json):
        output.show_json([result.to_json() for result in results])
        return
    for result in results:
        _show_result(result)
    if not results:
        output.say("No claim matches.")


def cited(
    context: typer.Context,
    source: Annotated[str | None, typer.Argument(help="List the claims that rest on it.")] = None,
    publisher: Publisher = None,
    kind: Type = None,
    as_json: Json = False,
) -> None:
    """List the sources that wikis cite, the most cited unrated ones first."""
    wiki, as_json = open_desk(context).wiki, wants_json(context, as_json)
    if source is not None:
        claims = wiki.resting_on(Viewer(), source)
        if as_json:
            output.show_json([claim.to_json() for claim in claims])
        else:
            output.show("\n".join(f"{claim.place}  {claim.text}" for claim in claims))
        return
    found = _of(wiki.sources(Viewer()), publisher, kind)
    if as_json:
        output.show_json([one.to_json() for one in found])
        return
    for one in found:
        about = (output.counted(len(one.pages), "page"), one.publisher, one.type, one.incentive)
        output.show(f"{one.tier:20}  {one.name}  ({'; '.join(filter(None, about))})")
        for cause, count in one.cannot_check.items():
            output.show(f"{'':20}    cannot check {output.counted(count, 'sentence')}: {cause}")
    output.show(f"{output.counted(len(found), 'source')}.")


def rate(
    context: typer.Context,
    tier: str,
    sources: Annotated[list[str] | None, typer.Argument(help="Paths or addresses.")] = None,
    publisher: Publisher = None,
    kind: Type = None,
    incentive: Annotated[str | None, typer.Option(help="What the source stands to gain.")] = None,
    note: Annotated[str | None, typer.Option(help="Why, for the record.")] = None,
    no_commit: NoCommit = False,
    as_json: Json = False,
) -> None:
    """Give sources a tier, as one commit. Raw files are not edited."""
    if bool(sources) == bool(publisher or kind):
        raise BadInput("Name the sources to rate, or give --publisher or --type, but not both.")
    desk = open_desk(context)
    names = sources or [one.name for one in _of(desk.wiki.sources(Viewer()), publisher, kind)]
    if not names:
        raise Refused("No source has that publisher or type. `claimdesk cited` lists them.")
    choices = [Choice(name, Action.RATE, tier=tier, text=incentive, note=note) for name in names]
    outcome = desk.decide(desk.actor(), choices, if_uncommitted=if_uncommitted(no_commit, False))
    show_outcome(outcome, wants_json(context, as_json))


def questions(
    context: typer.Context,
    tag: Annotated[str | None, typer.Option(help="now, source or wait.")] = None,
    as_json: Json = False,
) -> None:
    """List open questions, with the new sources that seem to bear on them."""
    wanted = (tag or "").lower().removeprefix("#").removeprefix("oq/")
    found = [q for q in open_desk(context).wiki.questions(Viewer()) if not tag or wanted in q.tags]
    if wants_json(context, as_json):
        output.show_json([question.to_json() for question in found])
        return
    for question in found:
        asked = f"{question.asked_at:%Y-%m-%d}" if question.asked_at else ""
        about = (question.item.claims[0].place, asked, *(f"#oq/{name}" for name in question.tags))
        output.show(f"{question.item.id[:8]}  {question.item.summary}\n    {'  '.join(about)}")
        for lead in question.leads:
            output.show(f"    A new source may bear on it: {lead.path}:{lead.line}")
    output.show(f"{output.counted(len(found), 'question')}.")


def align(context: typer.Context, item: str, as_json: Json = False) -> None:
    """Show what each finding of a conflict measures. `decide --align` corrects a row."""
    rows = open_desk(context).wiki.alignment(Viewer(), item)
    if wants_json(context, as_json):
        output.show_json([row.to_json() for row in rows])
        return
    for row in rows:
        cells = " | ".join(cell or "?" for cell in row.cells)
        output.show(f"{row.name:10}  {cells}{'  (differs)' if row.differs else ''}")


def _of(sources: list[CitedSource], publisher: str | None, kind: str | None) -> list[CitedSource]:
    return [one for one in sources if one.is_of(publisher=publisher, type=kind)]


def _show_result(result: Result) -> None:
    claim = result.claim
    freshness = None if claim.freshness is Freshness.UNBOUND else claim.freshness
    about = "; ".join(filter(None, (claim.channel, claim.tier, claim.incentive, freshness)))
    lines = [f"{claim.place}  ({about})", claim.text.strip()]
    lines += (f"{item.state} {item.kind} {item.id[:8]}: {item.summary}" for item in result.items)
    for decision, ruling in result.rulings:
        said = " ".join(filter(None, (ruling.text, ruling.note)))
        when = f"{decision.recorded_at:%Y-%m-%d}"
        lines.append(f"{ruling.action} by {decision.actor}, {when}. {said}")
    output.show("\n    ".join(lines))
