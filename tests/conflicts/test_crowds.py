"""Among many claims, journals and outlines stay quiet, and whole sentences still clash."""

import pytest
from tests.conflicts.test_queue import LONG_GUIDE, bullets, conflicts

DAY, NEXT = "memory/2026-03-06.md", "memory/2026-03-07.md"


def section(heading, *lines):
    return f"# Title\n\n## {heading}\n\n{bullets(*lines)}"


def topic(point, why):
    return f"---\ntype: project\n---\n\n{point}\n\n**Why:** {why}\n"


@pytest.fixture
def crowded(repo):
    repo.commit({"AGENTS.md": LONG_GUIDE})
    return repo


QUIET = {
    "status lights": {DAY: bullets("Relay agent: ❌", "Relay agent: ✅")},
    "timed entries": {DAY: bullets("02:19 Relay auto-restart", "06:19 Relay auto-restart")},
    "two days": {
        DAY: section("Harbour sweep", "The relay queue holds 4 jobs."),
        NEXT: section("Harbour sweep", "The relay queue holds 9 jobs."),
    },
    "a journal's to-do": {
        DAY: section("Harbour set-up", "`gh` CLI not installed", "Install `gh` CLI")
    },
    "copied out of a journal": {
        DAY: bullets("The user likes green tea.", "The office is upstairs."),
        "MEMORY.md": bullets("The user likes green tea."),
    },
    "reports of two tasks": {
        "memory-bank/build-summary.md": section("Totals", "12 thorough unit tests"),
        "memory-bank/archive/old.md": section("Totals", "70 thorough unit tests"),
    },
    "a score for each run": {
        "memory/runs.md": "# Runs\n\n## 2026-03-01\n\n- Review score: 4\n\n"
        "## 2026-03-02\n\n- Review score: 5\n"
    },
    "a checklist": {".serena/memories/done.md": section("Browsers to try", "Chrome", "Firefox")},
    "sections of an outline": {
        ".serena/memories/api.md": section(
            "Test scenes", "Overlap of 2 slots", "Overlap of 3 slots"
        )
    },
    "criteria": {
        "CLAUDE.md": section("Pass", "Always meet the acceptance criteria.")
        + "\n## Fail\n\n- Do not meet the acceptance criteria.\n"
    },
    "steps of a task": {".claude/agents/a.md": section("Checklist", "Check 1", "Check 2")},
    "each file's own date": {
        "CLAUDE.md": "# A\n\n" + "Text.\n\n" * 9 + "**Last Updated:** 2026-06-11\n",
        "GEMINI.md": "# B\n\n**Last Updated:** 2026-07-17\n",
    },
    "zero": {
        "MEMORY.md": bullets("The build has 0 linter errors.", "No linter errors in the build.")
    },
    "one rule twice": {
        "CLAUDE.md": bullets(
            "`list[X]` instead of `List[X]`; `dict[K, V]` instead of `Dict[K, V]`."
        ),
        "GEMINI.md": bullets(
            "Use `list[X]` instead of `List[X]`, `dict[K, V]` instead of `Dict[K, V]`, etc."
        ),
    },
    "what a helper is not": {
        "CLAUDE.md": section("What you are NOT", "A deploy agent.", "A creative agent.")
    },
    "a log in a context file": {
        "CLAUDE.md": section("2026-03-23 08:21", "**Retry**: the relay retries after 2 hours")
        + "\n- **Retry**: the relay retries after 9 hours\n",
        "MEMORY.md": bullets("The relay retries after 5 hours."),
    },
    "a tool that is only named": {
        "CLAUDE.md": bullets("Use pnpm, never npm."),
        "GEMINI.md": bullets(
            "Call out any slow or flaky release step and mismatched gem/npm tags."
        ),
    },
    "sentences that explain a topic": {
        ".claude/memory/gates.md": topic(
            "Gates open by badge.", "Restore by recreating the gate with `--badge`."
        ),
        ".claude/memory/ramps.md": topic(
            "Ramps need a pilot.", "Do not restore a number you have not observed."
        ),
    },
    "one field of two topics": {
        ".claude/memory/gates.md": topic("Gates open by badge.", "It came up in review 12."),
        ".claude/memory/ramps.md": topic("Ramps need a pilot.", "It came up in review 14."),
    },
    "an index and its page": {
        ".claude/memory/MEMORY.md": bullets("[Gates](gates.md) — Gates open by badge"),
        ".claude/memory/gates.md": "Gates open by badge.\n",
    },
    "pointers": {"MEMORY.md": bullets("See [[harbour-gate-rules]].", "See [[harbour-gate-rules]]")},
    "a field of every section": {
        "CLAUDE.md": "".join(
            f"## {name}\n\n**Impact: {impact}**\n\n"
            for name, impact in [
                ("Images", "HIGH (reduces data transfer size)"),
                ("Fonts", "LOW (reduces file size)"),
                ("Loops", "MEDIUM (faster response times)"),
            ]
        )
    },
    "one value under two labels": {
        "CLAUDE.md": bullets("Per-source highs (2): NWS, GFS", "Per-source lows (2): NWS, GFS")
    },
    "each agent's own copy": {
        "USER.md": bullets("The user likes green tea."),
        "SOUL.md": "Be brief.\n",
        "agents/pilot/USER.md": bullets("The user likes green tea."),
        "agents/pilot/SOUL.md": "Be kind.\n",
    },
    "counts of two days": {
        DAY: "⭐ 1815 stars | 462 forks\n",
        NEXT: "⭐ 1816 stars | 470 forks\n",
    },
    "one word denied": {
        "CLAUDE.md": "Don't ask permission.\n",
        "MEMORY.md": bullets("[2026-01-31] Fixed workspace permissions"),
    },
    "a job's log": {
        DAY: bullets(*(f"The refresh ran at {n}:48 — no changes needed" for n in (7, 8)))
    },
    "a journal's refrain": {DAY: bullets(*(f"The relay queue holds {n} jobs." for n in (4, 7, 9)))},
    "each file's own reader": {
        "CLAUDE.md": "Cursor users should not rely on this file.\n\nI am an expert in Drizzle.\n",
        "GEMINI.md": "This file is for Cursor users only.\n\nI am an expert in Elysia.\n",
    },
    "each file's own sync": {
        "CLAUDE.md": section("System", "*Last synced: 2026-04-14T21:32:18Z*"),
        "GEMINI.md": "# B\n\n" + "Text.\n\n" * 9 + "*Last synced: 2026-04-14T21:32:19Z*\n",
    },
    "a qualified label": {
        "CLAUDE.md": bullets("**Page title (Primary)**: 32px", "**Page title**: 16px")
    },
    "the agent's name and the user's": {
        "SOUL.md": "Be brief.\n",
        "IDENTITY.md": bullets("**Name:** Pilot Quay"),
        "USER.md": bullets("**Name:** Dana Quay"),
    },
    "the day of each file": {
        "memory/routine.md": "**Set:** 2026-03-05\n",
        "memory/newton.md": "**Configured:** 2026-03-06\n",
    },
    "serial numbers": {
        "memory/fog.md": "Plan 024 (`plans/024-fog.md`), DONE.\n",
        "memory/glass.md": "Plan 025 (`plans/025-glass.md`), DONE.\n",
    },
    "a line that points": {
        "memory/brand.md": "Don't write new rules here; edit `writing.md`.\n",
        "memory/style.md": "Don't write new rules here; edit `writing.md`.\n",
    },
    "excerpts of journals": {
        "memory/dreaming/light/2026-03-06.md": bullets("The relay queue holds 4 jobs."),
        "memory/dreaming/light/2026-03-07.md": bullets("The relay queue holds 9 jobs."),
    },
    "a journal's news of someone": {
        "USER.md": bullets("**Name:** Halvard", "Halvard wants to sail."),
        DAY: bullets("Halvard back in Bergen since Saturday"),
    },
    "a daily count": {
        DAY: bullets("The harbour deadline is 12 days out."),
        NEXT: bullets("The harbour deadline is 11 days out."),
    },
    "a skill's own tools": {
        "CLAUDE.md": bullets("Always use pnpm."),
        ".claude/skills/deploy/SKILL.md": "```sh\nnpm install wrangler\n```\n",
    },
    "unread words": {"MEMORY.md": bullets("2 그럼 같이 가요", "3 혼자 먹어요", "8.", "9.")},
}


@pytest.mark.parametrize("name", QUIET)
def test_look_alikes_are_left_alone(crowded, name):
    assert conflicts(crowded, QUIET[name]) == []


@pytest.mark.parametrize(
    ("path", "heading"), [(DAY, "Evening chat"), (DAY, "Notes"), ("memory/home.md", "Harbour")]
)
def test_a_whole_sentence_meets_long_term_memory(crowded, path, heading):
    old, new = "The mail relay listens on port 3000.", "The mail relay listens on port 4000."
    [item] = conflicts(crowded, {"MEMORY.md": section("Servers", old), path: section(heading, new)})
    assert {claim.text for claim in item.claims} == {old, new}


@pytest.mark.parametrize(
    ("point", "why"),
    [
        ("The mail relay listens on port 4000.", "It was busy."),
        ("Mail goes through the relay.", "It is quick. The mail relay listens on port 4000."),
    ],
)
def test_a_topic_file_meets_other_memory(crowded, point, why):
    old = "The mail relay listens on port 3000."
    files = {"MEMORY.md": bullets(old), "memory/relay.md": topic(point, why)}
    [item] = conflicts(crowded, files)
    assert {claim.text for claim in item.claims} == {old, "The mail relay listens on port 4000."}


def test_a_ban_binds_a_skill_too(crowded):
    skill = {".claude/skills/deploy/SKILL.md": "```sh\nnpm install wrangler\n```\n"}
    assert len(conflicts(crowded, {"CLAUDE.md": bullets("Never use npm."), **skill})) == 1


def test_plain_notes_of_two_days_are_compared(crowded):
    files = {DAY: bullets("The user likes olives."), NEXT: bullets("The user dislikes olives.")}
    assert len(conflicts(crowded, files)) == 1


def test_a_line_written_forty_times_is_a_few_items(repo):
    items = conflicts(repo, {"MEMORY.md": bullets(*["The user likes green tea."] * 40)})
    assert 1 <= len(items) < 10
    assert max(len(item.claims) for item in items) > 5


def test_the_breaches_of_one_ban_are_one_group_that_names_each_claim(crowded):
    uses = [f"Run `npm run {script}` first." for script in ("build", "lint", "docs", "pack")]
    bans = ["Never use npm.", "Always use bun for packages, not npm."]
    files = {"CLAUDE.md": bullets(bans[0]), "GEMINI.md": bullets(bans[1])}
    items = conflicts(crowded, {**files, "MEMORY.md": bullets(*uses)})
    assert {claim.text for item in items for claim in item.claims} == {*uses, *bans}
    assert len(items) <= 5
    [group] = {item.group for item in items}
    crowded.run("decide-group", group, "dismiss")
    assert crowded.queue("conflict") == []
