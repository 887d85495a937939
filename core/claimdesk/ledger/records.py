"""A decision as JSON. Every later release must read what this writes: see docs/formats.md."""

import json
from typing import Any

from claimdesk.model import (
    Action,
    Channel,
    Claim,
    Decision,
    Edit,
    Kind,
    Origin,
    Relation,
    Rule,
    Ruling,
    Scope,
    Tier,
)
from claimdesk.model.documents import loaded, maybe, string
from claimdesk.model.secrets import mask
from claimdesk.model.times import format_time, parse_time

FORMAT = 1


def dump(decision: Decision) -> str:
    record = {
        "format": FORMAT,
        "id": decision.id,
        "actor": decision.actor,
        "recorded_at": format_time(decision.recorded_at),
        "proposed": decision.proposed,
        "approved_by": decision.approved_by,
        "supersedes": decision.supersedes,
        "after": decision.after or None,
        "preview": decision.preview,
        "rulings": [_ruling_json(ruling, decision.private) for ruling in decision.rulings],
        "edits": [vars(edit) | {"derived": edit.derived or None} for edit in decision.edits],
    }
    return json.dumps(_cleaned(record), indent=2, ensure_ascii=False) + "\n"


def _ruling_json(ruling: Ruling, private: bool) -> dict[str, Any]:
    return vars(ruling) | {
        "claims": [_claim_json(claim, private) for claim in ruling.claims],
        "until": format_time(ruling.until),
        "since": format_time(ruling.since),
        "details": dict(ruling.details) or None,
    }


def _claim_json(claim: Claim, private: bool) -> dict[str, Any]:
    kept = "id text path line end_line channel origin user agent tier incentive recorded_at"
    values = claim.to_json()
    # A private record is shown to those who may see each of its claims.
    seen_by = {"shared": not claim.private or None, "readers": claim.scope.readers or None}
    own = {key: values[key] for key in (*kept.split(), "valid_from", "valid_to")}
    return own | seen_by if private else own


def _cleaned(value: Any) -> Any:
    """Without empty keys, and with no secret in any string."""
    if isinstance(value, dict):
        return {key: _cleaned(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list | tuple):
        return [_cleaned(inner) for inner in value]
    return mask(value) if isinstance(value, str) else value


def load(name: str, text: str, *, private: bool = False) -> Decision:
    return loaded(name, text, "decision record", FORMAT, lambda record: _decision(record, private))


def _decision(record: dict[str, Any], private: bool) -> Decision:
    if not record["rulings"]:
        raise KeyError("rulings")
    return Decision(
        id=string(record["id"]),
        actor=string(record["actor"]),
        recorded_at=parse_time(record["recorded_at"]),
        rulings=tuple(_ruling(ruling, private) for ruling in record["rulings"]),
        edits=tuple(map(_edit, record.get("edits", ()))),
        proposed=bool(record.get("proposed")),
        approved_by=maybe(string, record.get("approved_by")),
        supersedes=maybe(string, record.get("supersedes")),
        after=tuple(map(string, record.get("after", ()))),
        preview=string(record.get("preview", "")),
        private=private,
    )


def _ruling(values: dict[str, Any], private: bool) -> Ruling:
    return Ruling(
        item=string(values["item"]),
        kind=Kind(values["kind"]),
        action=Action(values["action"]),
        summary=string(values["summary"]),
        claims=tuple(_claim(claim, private) for claim in values["claims"]),
        targets=tuple(map(string, values.get("targets", ()))),
        relation=maybe(Relation, values.get("relation")),
        subject=maybe(string, values.get("subject")),
        rule=maybe(Rule, values.get("rule")),
        text=maybe(string, values.get("text")),
        note=maybe(string, values.get("note")),
        until=maybe(parse_time, values.get("until")),
        since=maybe(parse_time, values.get("since")),
        closes=maybe(string, values.get("closes")),
        details=_details(values.get("details", {})),
    )


def _details(values: Any) -> dict[str, Any]:
    string(json.dumps(values, ensure_ascii=False))
    return dict(values)


def _claim(values: dict[str, Any], private: bool) -> Claim:
    return Claim(
        string(values["id"]),
        string(values["text"]),
        string(values["path"]),
        int(values["line"]),
        int(values["end_line"]),
        channel=Channel(values["channel"]),
        origin=Origin(values["origin"]),
        scope=Scope(
            user=maybe(string, values.get("user")),
            agent=maybe(string, values.get("agent")),
            readers=tuple(map(string, values.get("readers", ()))),
        ),
        tier=Tier(values["tier"]),
        incentive=maybe(string, values.get("incentive")),
        private=private and not values.get("shared"),
        recorded_at=maybe(parse_time, values.get("recorded_at")),
        valid_from=maybe(parse_time, values.get("valid_from")),
        valid_to=maybe(parse_time, values.get("valid_to")),
    )


def _edit(values: dict[str, Any]) -> Edit:
    return Edit(
        path=string(values["path"]),
        start=int(values["start"]),
        before=string(values["before"]),
        after=string(values["after"]),
        claim=maybe(string, values.get("claim")),
        anchors=tuple(map(string, values.get("anchors", ()))),
        derived=bool(values.get("derived")),
    )
