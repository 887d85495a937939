"""Rewording and removing a claim, in its own file and in every copy."""

from collections.abc import Callable, Iterator

from claimdesk.decisions import diffs, memories, restatements
from claimdesk.decisions.openwiki import claims as sidecar_claims
from claimdesk.decisions.workspace import Workspace
from claimdesk.errors import Refused
from claimdesk.model import Claim, Form
from claimdesk.model.secrets import unmask
from claimdesk.sources import files, notes, openwiki
from claimdesk.sources.markdown import edits, fence_edits
from claimdesk.sources.memories import FORMAT as MEMORY

Editor = Callable[[Workspace, Claim, str | None], None]
"""Gives a claim a new wording; None removes it."""


def _edit_markdown(workspace: Workspace, claim: Claim, wording: str | None) -> None:
    text = workspace.text(claim.path)
    edit = edits.reword(text, claim, wording) if wording else edits.remove(text, claim)
    workspace.apply(edit)
    if not wording and claim.form is Form.TREE:
        for closing in fence_edits.closings(text.content, edit):
            workspace.apply(closing)


def _edit_sidecar(workspace: Workspace, claim: Claim, wording: str | None) -> None:
    sidecar_claims.edit(workspace, claim, wording, rewrite)


# By the format of the source.
EDITORS: dict[str, Editor] = {
    files.FORMAT: _edit_markdown,
    notes.FORMAT: _edit_markdown,
    openwiki.FORMAT: _edit_sidecar,
    MEMORY: memories.edit,
}


def rewrite(workspace: Workspace, claim: Claim, wording: str | None) -> None:
    for place in _places(workspace, claim):
        wanted = wording
        if place.id in workspace.wordings:
            earlier = workspace.wordings[place.id]
            if earlier is None:
                continue
            # One sentence can be false in two ways, and a batch may correct both.
            if wording and (wanted := diffs.combine(place.text, earlier, wording)) is None:
                raise Refused(
                    f"Two choices reword {place.place} differently. Decide them one by one."
                )
            place = place._replace(text=earlier)
        editor = EDITORS[workspace.scan.reading.sources[place.path].format]
        editor(workspace, *_as_written(workspace, place, wanted))
        workspace.wordings[place.id] = wanted
        for line, said in restatements.follow(workspace, place, wanted):
            rewrite(workspace, line, said)


def _as_written(
    workspace: Workspace, claim: Claim, wording: str | None
) -> tuple[Claim, str | None]:
    """Claims are read with their secrets masked, and a mask must never reach a file."""
    content = workspace.text(claim.path).content
    if wording and (wording := unmask(wording, content)) is None:
        raise Refused(f"The wording holds the mask of a secret that {claim.path} does not have.")
    return claim._replace(text=unmask(claim.text, content) or claim.text), wording


def _places(workspace: Workspace, claim: Claim) -> Iterator[Claim]:
    own = workspace.current(claim)
    if own.generated:
        raise Refused(
            f"{claim.place} is generated ({own.generated}), so an edit there would not last. "
            "Change its source instead."
        )
    yield own
    for copy in claim.copies:
        if copy.generated:
            workspace.notes.append(f"Regenerate {copy.path} ({copy.generated}).")
        else:
            yield workspace.current(claim._replace(id=copy.id, path=copy.path, line=copy.line))
