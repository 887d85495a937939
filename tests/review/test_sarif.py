"""Against SARIF's own object model, whose classes refuse an unknown or a missing property."""

import json

import attrs
import sarif_om

HOLDS = {
    "runs": sarif_om.Run,
    "tool": sarif_om.Tool,
    "driver": sarif_om.ToolComponent,
    "rules": sarif_om.ReportingDescriptor,
    "results": sarif_om.Result,
    "message": sarif_om.Message,
    "physicalLocation": sarif_om.PhysicalLocation,
    "artifactLocation": sarif_om.ArtifactLocation,
    "region": sarif_om.Region,
    **dict.fromkeys(("locations", "relatedLocations"), sarif_om.Location),
    **dict.fromkeys(
        ("shortDescription", "fullDescription", "help"), sarif_om.MultiformatMessageString
    ),
}


def built(kind, value):
    if isinstance(value, list):
        return [built(kind, one) for one in value]
    names = {field.metadata["schema_property_name"]: field.name for field in attrs.fields(kind)}
    return kind(**{names[k]: built(HOLDS[k], v) if k in HOLDS else v for k, v in value.items()})


def test_sarif_has_the_properties_of_its_standard(repo):
    repo.commit({"AGENTS.md": "- Always use pnpm, never npm.\n"})
    repo.commit({"MEMORY.md": "- Likes tea.\n- Use npm to install packages.\n"})
    log = built(sarif_om.SarifLog, json.loads(repo.run("check", "--format", "sarif").stdout))
    [result] = log.runs[0].results
    places = [one.physical_location for one in (*result.locations, *result.related_locations)]
    lines = {place.artifact_location.uri: place.region.start_line for place in places}
    assert (result.level, lines) == ("error", {"AGENTS.md": 1, "MEMORY.md": 2})
