"""Files as people save them: the same result as the clean file, or a note that names the cause."""

import json
import re
from pathlib import Path

import pytest

from claimdesk import Viewer, config

RULE = ".claude/rules/api.md"
HEAD, BODY = "---\npaths:\n  - api/**\norigin: web\n", "\n# API\n\n- Be brief.\n"


def read(repo, path, content):
    reading = repo.write({path: content.encode()}).desk().snapshot(Viewer()).reading
    return reading.sources.get(path), " ".join(n.reason for n in reading.notices if n.path == path)


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (f"{HEAD}---\n{BODY}", ""),
        (f"{HEAD}---\n{BODY}".replace(":", "："), ""),
        (f"---\n  paths: api/**\n  origin: web\n---\n{BODY}", ""),
        (f"---\npaths: “api/**”\norigin: web\n---\n{BODY}", ""),
        (f"---\npaths: api/**\n\n# Who wrote it\norigin: web\n---\n{BODY}", ""),
        (f"{HEAD}---\n{BODY.replace(' ', chr(0xA0))}", ""),
        (HEAD + BODY, "no closing ---"),
        ((HEAD + BODY).replace("\n", "\r\n"), "no closing ---"),
        (f"{HEAD}{BODY}\n---\n", "no closing ---"),
    ],
)
def test_front_matter_and_markers(repo, content, note):
    source, notes = read(repo, RULE, content)
    said = [(claim.text, claim.form, claim.origin) for claim in source.claims]
    assert said == [("API", "heading", "web"), ("Be brief.", "bullet", "web")]
    assert (source.scope.globs, note in notes, bool(notes)) == (("api/**",), True, bool(note))


def test_a_rule_at_the_top_is_no_front_matter(repo):
    source, notes = read(repo, "AGENTS.md", "---\nNote: be brief.\n")
    assert ([claim.text for claim in source.claims], notes) == (["Note: be brief."], "")


def test_an_example_of_a_merge_conflict_is_none(repo):
    assert read(repo, "AGENTS.md", "```\n<<<<<<< a\n=======\n>>>>>>> b\n```\n")[1] == ""


def test_a_bullet_goes_with_the_no_break_space_after_its_marker(repo):
    repo.commit({"AGENTS.md": "- Always use pnpm, never npm.\n"})
    repo.commit({"MEMORY.md": "-\xa0Use npm to install packages.\n-\xa0Likes tea.\n"})
    repo.decide(repo.queue()[0], "invalidate")
    assert repo.read("MEMORY.md") == "-\xa0Likes tea.\n"


def test_a_misspelt_table_of_the_config_is_named(repo):
    assert "'source' is none of its tables" in read(repo, config.PATH, "[source]\nwiki = []\n")[1]
    page = (Path(__file__).parents[2] / "docs/config.md").read_text("utf-8")
    assert re.findall(r"(?m)^\| `\[(\w+)\]` \| `", page) == config.TABLES


@pytest.mark.parametrize("version", ["1", None, 0, "n/a"])
def test_a_damaged_format_number_asks_for_no_upgrade(repo, version):
    notes = read(repo, ".claimdesk/decisions/a.json", json.dumps({"format": version}))[1]
    assert notes.endswith("is not the number of a format")


def test_the_order_of_dates_can_be_given_for_any_format(repo, tmp_path):
    edge = {"uuid": "e", "fact": "Ana swims", "group_id": "ana", "valid_at": "02/04/2025"}
    (file := tmp_path / "edges.json").write_text(json.dumps([edge]))
    assert "Give --dates" in repo.json("import", file)["problems"][0]["reason"]
    repo.json("import", file, "--dates", "dmy")
    [memory] = repo.desk().memory.browse(Viewer())
    assert f"{memory.valid_from:%F}" == "2025-04-02"


def test_a_backup_whose_keys_a_tool_has_reordered(repo, tmp_path):
    repo.json("remember", "Swims.", "--user", "ana")
    saved = json.loads(repo.run("export").stdout)
    (file := tmp_path / "saved.json").write_text(json.dumps(dict(reversed(saved.items()))))
    done = repo.json("import", file)
    assert (done["formats"], done["unchanged"]) == (["claimdesk"], 1)
