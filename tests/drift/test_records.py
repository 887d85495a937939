"""Memory and dated lines tell of the past, and of other systems."""

import pytest

LOG = "".join(f"- The gate was tested on 2026-03-0{day}.\n" for day in range(1, 6))
FILES = {"src/app.py": "def open_gate():\n    pass\n", "src/ramp.py": "RAMP = 1\n"}


def subjects(repo):
    return sorted(item.subject for item in repo.queue("drift"))


def test_a_record_is_held_only_to_what_was_true_when_it_was_written(repo):
    repo.commit({**FILES, "src/early.py": "EARLY = 1\n"})
    repo.git("rm", "src/early.py")
    repo.commit({})
    lines = "- See `src/early.py`.\n- See `src/never.py`.\n- See `src/ramp.py`.\n"
    repo.commit({"memory/gates.md": LOG + lines})
    repo.git("rm", "src/ramp.py")
    repo.commit({})
    assert subjects(repo) == ["src/ramp.py"]


@pytest.mark.parametrize(("name", "found"), [("reference_site", []), ("site", ["src/never.py"])])
def test_a_reference_is_to_another_system(repo, name, found):
    repo.commit({**FILES, f".claude/memory/{name}.md": "- The entry point is `src/never.py`.\n"})
    assert subjects(repo) == found


def test_a_dated_line_may_tell_of_a_loss(repo):
    repo.commit({**FILES, "AGENTS.md": "- Since 2026-01-05 ramps are in `src/ramp.py`.\n"})
    repo.git("rm", "src/ramp.py")
    repo.commit({"CLAUDE.md": "- `src/app.py` took in `src/ramp.py` on 2026-07-09.\n"})
    [item] = repo.queue("drift")
    assert [claim.path for claim in item.claims] == ["AGENTS.md"]


def test_what_only_looks_like_a_missing_path(verdicts):
    files = {
        **FILES,
        "docs/thesis/01.md": "",
        "Support/tools/other.sh": "",
        "memory/a.md": "",
        "package.json": "{}",
    }
    files |= dict.fromkeys(
        (".claude/rules/gates.md", "docs/decisions/0001-git.md", ".github/a"), ""
    )
    quiet = [
        "Chapters are in `docs/thesis/01-07`.",
        "Gates open through `src/app.open_gate`, in `src/app.py`.",
        "Run `chmod +x ~/Library/Application\\ Support/tools/tunnel.sh`.",
        "**Track your checks** in `memory/heartbeat-state.json`:",
        "It fails when `src/.lock` is in place, see `src/.lock`.",
        "`ctx.prisma` is in `src/app.py`, see `ctx.prisma`.",
        "Shared layouts are in `(group)/layout.py`.",
        "Start it with bun run src/app.py now.",
        "스토어는 `src/store/` 에 둔다.",
        "`@.claude/rules/gates.md` - see `@.claude/rules/gates.md`",
        "The limit is in `docs/decisions/0001`.",
        "未发现 `.github/copilot-instructions.md`。",
        "The job regenerates `docs/thesis/INDEX.md` nightly.",
        "A cover is in `docs/thesis/cover-1699999999.jpg`.",
        "When you write tests, add an `npm test` script.",
        "删 `src/gone.py`，不留别名。",
        "原 `src/gone.py` 的逻辑在 `src/app.py`。",
    ]
    loud = "The entry point is `src/never.py`."
    assert verdicts(files, [*quiet, loud]) == {**dict.fromkeys(quiet), loud: "?"}


@pytest.mark.parametrize(("top", "count"), [("app/{context}", 0), ("parts", 0), ("app/admin", 1)])
def test_a_tree_of_any_one_of_a_kind_may_have_parts_that_some_lack(repo, top, count):
    drawn = f"```\n{top}/\n├── events/\n├── domain/\n├── gateways/\n└── handlers/\n```\n"
    parts = {
        f"{home}/{part}/a.py": ""
        for home in ("app/admin", "a/parts", "b/parts")
        for part in ("events", "domain", "handlers")
    }
    repo.commit({**parts, "AGENTS.md": drawn})
    assert len(repo.queue("drift")) == count


def test_what_only_looks_like_a_value(verdicts):
    files = {
        "package.json": '{"dependencies": {"harbour-maps": "^4.1.0"}}',
        "src/app.py": "render_delay_ms = 66\n",
    }
    quiet = ["The bundle: harbour-maps 1.41 GB.", "`render_delay_ms` (default: 2 × tick)."]
    quiet += ["**harbour-maps** (v0.5.1)", "It is compatible with harbour-maps v2.1."]
    quiet.append("`render_delay_ms` defaults to 50-70.")
    loud = "`render_delay_ms` defaults to 2."
    expected = {**dict.fromkeys(quiet), loud: "`render_delay_ms` defaults to 66."}
    assert verdicts(files, [*quiet, loud]) == expected


def test_a_port_under_another_service_is_not_ours(repo):
    page = "# Notes\n\n## {}\n\n- Address: http://127.0.0.1:7890\n"
    files = {"AGENTS.md": page.format("Proxy"), "CLAUDE.md": page.format("API")}
    repo.commit({**files, "api.py": "app.run(port=8100)\n"})
    [item] = repo.queue("drift")
    assert [claim.path for claim in item.claims] == ["CLAUDE.md"]


def test_a_checkout_beside_this_one_is_not_ours(repo):
    rule = """
        - See `../shop-docs/guides/plan.md`.
        - Update docs in `../shop-docs/`:
          - `guides/status.md` — the features
          - `guides/backend.md` — the steps
        - The entry point is `src/never.py`.
    """
    repo.commit({**FILES, "guides/a.md": "", ".cursor/rules/flow.mdc": rule})
    assert subjects(repo) == ["src/never.py"]


def test_a_bare_name_in_a_tools_folder_may_be_anywhere(repo):
    page = "- `test_gate.py` - the tests of the gate\n- `test_lost.py` - see `test_lost.py`\n"
    repo.commit({**FILES, "tests/cli/test_gate.py": "", ".copilot/CLAUDE.md": page})
    assert subjects(repo) == ["test_lost.py"]


def test_a_version_is_corrected_from_the_manifest_that_the_claim_names(verdicts):
    files = {
        f"apps/{app}/package.json": f'{{"dependencies": {{"next": "^{version}.1.0"}}}}'
        for app, version in (("blog", 14), ("shop", 16))
    }
    line = "`apps/shop` is built with Next.js 15."
    assert verdicts(files, [line]) == {line: line.replace("15", "16")}


def test_where_a_feature_is_available_is_no_requirement(verdicts):
    files = {"package.json": '{"engines": {"node": ">=23"}}'}
    quiet, loud = "`.toSorted()` is available in Node.js 20+.", "Requires Node.js 20+."
    tagged = "Use `findLast` (Node.js 18+) to search from the end."
    expected = {quiet: None, tagged: None, loud: "Requires Node.js 23+."}
    assert verdicts(files, [quiet, tagged, loud]) == expected


def test_no_command_is_swapped_under_words_that_name_the_old_manager(verdicts):
    files = {"package.json": "{}", "package-lock.json": "{}"}
    named, plain = "Use Bun's own installer (`bun install`).", "Install with `bun install`."
    assert verdicts(files, [named, plain]) == {named: "?", plain: "Install with `npm install`."}


@pytest.mark.parametrize(("marker", "count"), [("SOUL.md", 1), ("NOTES.md", 3)])
def test_an_assistant_remembers_other_programs(repo, marker, count):
    memory = """
        - The gateway listens on port 18789.
        - Check with `npm run check`.
        - Old notes are in `src/notes_MM-DD-YY.md`.
        - The entry point is `src/never.py`.
    """
    repo.commit({**FILES, "api.py": "app.run(port=8100)\n", marker: "Hi.\n", "MEMORY.md": memory})
    assert len(subjects(repo)) == count


def test_a_note_on_an_incident_may_be_about_another_project(repo):
    line = "The pattern is in `src/never.py`.\n"
    story = "".join(f"Then step {n} failed. " for n in range(8))
    repo.commit({**FILES, ".claude/memory/feedback_deploy.md": f"{story}\n\n{line}"})
    assert subjects(repo) == []
    repo.commit({".claude/memory/feedback_deploy.md": line})
    assert subjects(repo) == ["src/never.py"]


def test_a_table_of_a_days_activity_is_history(repo):
    rows = "| ID | Title |\n|---|---|\n| #7 | Ramps are in `src/ramp.py` |\n"
    repo.commit({**FILES, "AGENTS.md": f"# Activity\n\n### Dec 10, 2025\n\n{rows}"})
    repo.git("rm", "src/ramp.py")
    repo.commit({})
    assert subjects(repo) == []
    repo.commit({"AGENTS.md": f"# Activity\n\n### Layout\n\n{rows}"})
    assert subjects(repo) == ["src/ramp.py"]


@pytest.mark.parametrize("path", ["docs/changelog.md", "IMPLEMENTATION_PLAN.md"])
def test_an_imported_changelog_or_plan_is_of_another_time(repo, path):
    line = "- `src/ramp.py` eliminado.\n"
    repo.commit({**FILES, "CLAUDE.md": f"@{path}\n", path: line})
    repo.git("rm", "src/ramp.py")
    repo.commit({})
    assert repo.claims(path)
    assert subjects(repo) == []
