"""Memory that is too large, too old, or holds a secret."""

import pytest

from claimdesk import BadInput, Refused, Uncommitted
from claimdesk.checks.limits import prose
from claimdesk.model import Claim, IfUncommitted

CONFIG = ".claimdesk/config.toml"
# In two parts, so that no scanner takes this file for a leak.
TOKEN = "ghp" + "_" + "Zq7Lm2Vt9Rk4Wd8Hs3Nb6Yc1Jf5Xp0Ge2Ua"


def hermes(size):
    """Entries of two lines each, `size` characters in all."""
    entries = [f"Ticket {n} was about queue {n}.\nTicket {n} took {n} days." for n in range(35)]
    text = "\n§\n".join(entries) + "\n§\nThe last one is "
    return (text + "é" * (size - len(text))).encode()


def test_hermes_memory_may_hold_2200_characters_and_the_suggestion_makes_it_fit(alone):
    alone.commit({"memories/MEMORY.md": hermes(2200)})
    assert alone.queue("limit") == []
    alone.commit({"memories/MEMORY.md": hermes(2201)})

    [item] = alone.queue("limit")
    assert item.summary == "memories/MEMORY.md has 2,201 characters, and the limit is 2,200"
    outcome = alone.decide(item, item.suggestion.action)

    assert alone.read("memories/MEMORY.md") == hermes(2201).decode().split("\n§\n", 1)[1]
    assert alone.queue("limit") == []
    alone.undo(outcome)
    assert alone.read("memories/MEMORY.md") == hermes(2201).decode()
    alone.commit({"config.yaml": "memory:\n  memory_char_limit: 4000\n"})
    assert alone.queue("limit") == []


def test_a_long_memory_that_nobody_limits_raises_nothing(alone):
    alone.commit({"MEMORY.md": hermes(3000).replace("\n§\n".encode(), b"\n\n")})
    assert alone.queue("limit") == []


def test_a_context_file_sets_a_size_and_what_it_overrules_goes_before_the_oldest(alone):
    rules = "- Always use pnpm to install packages.\n\n## MEMORY.md\n\n- Keep it under 2 lines.\n"
    alone.commit({"AGENTS.md": rules, "MEMORY.md": "- The office is upstairs.\n"})
    newer = "- The ferry is blue.\n{}- Lunch is at noon.\n- Always use npm to install packages.\n"
    alone.commit({"MEMORY.md": newer.format(alone.read("MEMORY.md"))})

    [item] = alone.queue("limit")
    assert (item.passages[0].path, item.suggestion.rule) == ("AGENTS.md", "context-wins")
    alone.decide(item, "invalidate")

    assert (alone.read("MEMORY.md"), alone.queue()) == (
        "- The ferry is blue.\n- Lunch is at noon.\n",
        [],
    )


def test_the_config_sets_a_size_for_some_files(alone):
    memory = "- The office is upstairs.\n- Lunch is at noon.\n"
    limits = '[limits]\ncharacters = { "memory/team" = 30 }\n'
    alone.commit({CONFIG: limits, "memory/team/a.md": memory, "MEMORY.md": "- Be kind.\n" * 9})
    assert [item.claims[0].path for item in alone.queue("limit")] == ["memory/team/a.md"]

    alone.write({CONFIG: "[limits]\ncharacters = 0\n"})
    with pytest.raises(BadInput, match=r"limits\.characters must be a positive"):
        alone.queue()


@pytest.mark.parametrize(
    "files", [{CONFIG: "[limits]\ndays = 90\n"}, {"AGENTS.md": "Keep memories for 90 days.\n"}]
)
def test_retention_takes_only_what_is_old(alone, files):
    alone.commit(files | {"MEMORY.md": "# Memory\n\n- The office is upstairs.\n"})
    alone.write({"MEMORY.md": alone.read("MEMORY.md") + "- Lunch is at noon.\n"})
    alone.git("commit", "-q", "-a", "-m", "Today")

    [item] = alone.queue()
    alone.decide(item, item.suggestion.action)

    assert (alone.read("MEMORY.md"), alone.queue()) == ("# Memory\n\n- Lunch is at noon.\n", [])


@pytest.mark.parametrize(
    ("rule", "limits"),
    [
        ("MEMORY.md must not exceed 2,200 characters.", [("characters", 2200)]),
        ("Agent memory must stay under 2200 chars.", [("characters", 2200)]),
        ("`MEMORY.md` has a 2,200-character limit.", [("characters", 2200)]),
        ("MEMORY.md can be at most 2k characters.", [("characters", 2000)]),
        ("Keep `MEMORY.md` short (200 lines max).", [("lines", 200)]),
        ("Keep MEMORY.md to 100 lines or fewer.", [("lines", 100)]),
        ("Add a note; keep MEMORY.md under about 150 lines; if not, prune.", [("lines", 150)]),
        (
            "Keep MEMORY.md under 25 KB, and USER.md under 9 words.",
            [("bytes", 25600), ("words", 9)],
        ),
        ("MEMORY.md 不超过 2200 字符。", [("characters", 2200)]),
        ("Memory entries older than 2 weeks must be removed.", [("days", 14)]),
        ("Do not keep memories for more than 30 days.", [("days", 30)]),
        ("Keep memory under 512 KB.", []),
        ("Keep memory usage under 200 lines of output.", []),
        ("Entries of the memory cache expire after 7 days.", []),
        ("Keep each entry in MEMORY.md under 150 characters.", []),
        ("Only the first 200 lines of MEMORY.md are loaded.", []),
        ("Keep CLAUDE.md under 200 lines, and use memory for the rest.", []),
        ("Keep memories for at least 90 days.", []),
        ("Never delete memories older than 90 days.", []),
        ("Archive completed tasks from MEMORY.md after 7 days.", []),
    ],
)
def test_limits_in_words(rule, limits):
    assert [(one.unit, one.most) for one in prose.limits(Claim("", rule, "AGENTS.md"))] == limits


def test_a_secret_is_in_no_output_record_or_message(strict, home):
    strict.commit(
        {
            "AGENTS.md": strict.read("AGENTS.md") + "- Never store secrets in memory.\n",
            "MEMORY.md": f"- The deploy token is {TOKEN} for `src/fares.py`.\n- Be kind.\n",
            "CLAUDE.md": f"- Log in with {TOKEN}.\n",
            "implementation-notes.md": f"## Deviations\n\n- Used {TOKEN} to deploy. It worked.\n",
            "src/fares.py": None,
        }
    )
    leak = strict.head()
    item = next(i for i in strict.queue("limit") if i.claims[0].path == "MEMORY.md")
    assert "AGENTS.md:10 forbids secrets" in item.reason
    commands = (
        ("queue", "--all"),
        ("claims", "--json"),
        ("decide", item.id, "correct", "--dry-run"),
        ("check", "--base", "origin/main", "--format", "sarif"),
        ("check", "--base", "origin/main", "--format", "json"),
    )
    for done in (strict.run(*command) for command in commands):
        assert "[secret:" in done.stdout.replace("\\", "")
        assert TOKEN[4:16] not in done.stdout + done.stderr
    assert ("limit", "warning") in [(found.kind, found.severity) for found in strict.check()]

    strict.decide(strict.queue("question")[0], "dismiss")
    strict.ask("CLAUDE.md:1", "amend", text="Log in with your own token.")
    with pytest.raises(Refused, match="holds a secret"):
        strict.ask("MEMORY.md:1", "promote")
    outcome = strict.decide(item, "correct", note=f"Rotated {TOKEN}")

    assert strict.read("MEMORY.md").startswith("- The deploy token is (removed) for")
    written = strict.git("log", "-p", f"{leak}..", "--", ".claimdesk")
    assert written.count("[secret:") > 3
    assert TOKEN[4:16] not in written
    assert not [f for f in home.rglob("*") if f.is_file() and TOKEN.encode() in f.read_bytes()]
    with pytest.raises(Refused, match="held a secret"):
        strict.undo(outcome)


def test_a_secret_that_no_commit_has_is_not_committed_first(alone):
    alone.commit({"MEMORY.md": "- Be kind.\n"})
    alone.write({"MEMORY.md": f"- Be kind.\n\n```sh\nexport GH_TOKEN={TOKEN}\n```\n"})
    [item], head = alone.queue(), alone.head()

    with pytest.raises(Uncommitted):
        alone.decide(item, "correct")
    with pytest.raises(Refused, match="holds a secret"):
        alone.decide(item, "correct", if_uncommitted=IfUncommitted.COMMIT_FIRST)
    alone.decide(item, "correct", if_uncommitted=IfUncommitted.NO_COMMIT)

    assert (alone.head(), TOKEN in alone.read("MEMORY.md")) == (head, False)


def test_talk_of_secrets_is_no_secret(alone):
    memory = """
        - The API key is in `OPENAI_API_KEY`; the token is base64-encoded.
        - Locally the database is postgres://postgres:postgres@localhost:5432/app.
        - Set `GH_TOKEN=ghp_xxxxxxxxxxxxxxxxxxxxxxxx` and `password: ${DB_PASSWORD}`.
        - Commit 3f2a9c1d5e7b8a6f4c0d2e1b9a8f7c6d5e4b3a21 fixed the token: 2025-01-31.
        - Swap with `fromToken: '0x52908400098527886E0F7030069857D2E4169EE7'`.
    """
    alone.commit({"MEMORY.md": memory})
    assert alone.queue("limit") == []


def test_one_secret_in_many_files_is_one_group(alone):
    line = "- In {}, the gateway token: {}\n".format
    memory = {"MEMORY.md": "k3y9a7c5e1", "memory/a.md": "k3y9a7c5e1", "memory/b.md": "z8x6w4v2u0"}
    alone.commit({path: line(path, secret) for path, secret in memory.items()})
    groups = {item.claims[0].path: item.group for item in alone.queue("limit")}
    assert groups["MEMORY.md"] == groups["memory/a.md"] != groups["memory/b.md"]
    alone.run("decide-group", groups["MEMORY.md"], "correct")
    assert [item.claims[0].path for item in alone.queue("limit")] == ["memory/b.md"]


def test_a_secret_in_the_code_or_a_heading_is_masked_too(alone):
    alone.commit(
        {
            "AGENTS.md": "- `DEPLOY_TOKEN` defaults to `none`.\n",
            "src/config.py": 'DEPLOY_TOKEN = "none"\n',
            "MEMORY.md": f"# Login {TOKEN}\n\n| what | value |\n|---|---|\n| key | {TOKEN} |\n",
        }
    )
    alone.commit({"src/config.py": f'DEPLOY_TOKEN = "{TOKEN}"\n'})

    assert len(alone.queue("limit")) == 2
    assert TOKEN[4:16] not in repr((alone.queue(), alone.claims()))
