import pytest

from claimdesk import Viewer


def reading(repo):
    return repo.desk().snapshot(Viewer()).reading


def skipped(repo):
    return {notice.path: notice.reason for notice in reading(repo).notices if notice.skipped}


CONTEXT = """
    AGENTS.md pkg/AGENTS.md AGENTS.override.md AGENT.md CLAUDE.md .claude/CLAUDE.md
    CLAUDE.local.md .claude/rules/a/b.md .claude/skills/ship/SKILL.md .claude/agents/qa.md
    .claude/commands/go.md pkg/GEMINI.md .cursorrules .cursor/rules/a.mdc pkg/.cursor/rules/b.mdc
    .github/copilot-instructions.md .github/instructions/a.instructions.md .windsurf/rules/a.md
    .devin/rules/a.md .windsurfrules .clinerules/a.txt .cline/rules/a.md .roo/rules/a.txt
    .roo/rules-code/a.md .roorules-ask .kiro/steering/a.md .junie/guidelines.md CONVENTIONS.md
    .amazonq/rules/a.md AmazonQ.md .continue/rules/a.md .rules CRUSH.md .hermes.md SOUL.md TOOLS.md
    QWEN.md .goosehints .trae/rules/a.md .idx/airules.md .openhands/microagents/repo.md
    .ruler/a.md .rulesync/rules/a.md .agents/skills/x/SKILL.md docs/AGENTS.md
"""
CHANNELS = {
    "context": CONTEXT.split(),
    "memory": ["MEMORY.md", "USER.md", "memory/2025-01-01.md", "docs/memory-bank/brief.md"],
    "wiki": ["wiki/a/b.md", "openwiki/a.md"],
    "raw": ["raw/paper.md"],
}


def test_every_format_is_found_with_no_config(repo):
    expected = {path: channel for channel, paths in CHANNELS.items() for path in paths}
    others = ["README.md", "docs/agents.md", "src/memory/notes.md", "src/memory/a.py", "a/.rules"]
    repo.commit({path: f"About {path} only.\n" for path in [*expected, *others]})
    assert {path: s.channel for path, s in reading(repo).sources.items()} == expected


@pytest.mark.parametrize(
    ("path", "front", "globs", "task"),
    [
        ("pkg/.claude/CLAUDE.md", "", ("pkg/**",), None),
        (".cursor/rules/a.mdc", "globs: *.ts,*.tsx", ("**/*.ts", "**/*.tsx"), None),
        (".cursor/rules/a.mdc", "globs: src/**\nalwaysApply: true", ("**",), None),
        (".cursor/rules/a.mdc", "description: When: asked\nglobs:", ("**",), "a"),
        (".claude/rules/a.md", 'paths:\n  - "*.{md,txt}"', ("*.md", "*.txt"), None),
        (".github/instructions/a.instructions.md", "applyTo: 'a/**, b/**'", ("a/**", "b/**"), None),
        (".kiro/steering/a.md", "inclusion: manual", ("**",), "a"),
        (".roo/rules-code/a.md", "", ("**",), "code mode"),
        (".claude/skills/ship/SKILL.md", "name: ship", ("**",), "ship"),
    ],
)
def test_scope_comes_from_the_folder_and_the_front_matter(repo, path, front, globs, task):
    repo.commit({path: f"---\n{front}\n---\nBe brief.\n"})
    [claim] = repo.claims()
    assert (claim.scope.globs, claim.scope.task) == (globs, task)


def test_imports_take_the_importers_scope_and_stop_at_cycles_and_the_edge(repo):
    repo.commit(
        {
            "pkg/CLAUDE.md": "See @../docs/style.md and @~/mine.md, not `@../docs/code.md`.\n",
            "docs/style.md": "Be brief. @more.md\n",
            "docs/more.md": "Be kind. @style.md\n",
            "docs/code.md": "Unread.\n",
        }
    )
    sources = reading(repo).sources
    assert set(sources) == {"pkg/CLAUDE.md", "docs/style.md", "docs/more.md"}
    assert sources["docs/more.md"].scope.globs == ("pkg/**",)
    assert "outside" in skipped(repo)["~/mine.md"]


@pytest.mark.parametrize("symlinks", ["true", "false"])
def test_a_symlink_counts_once_at_its_target(repo, symlinks):
    repo.write({"AGENTS.md": "Be brief.\n"})
    (repo.root / "CLAUDE.md").symlink_to("AGENTS.md")
    repo.commit()
    clone = repo.clone("clone", "-c", f"core.symlinks={symlinks}")
    assert [claim.path for claim in clone.claims()] == ["AGENTS.md"]
    assert reading(clone).sources["AGENTS.md"].aliases == ("CLAUDE.md",)


def test_a_linked_folder_is_read_at_its_target(repo):
    repo.write(
        {
            "ai/a.md": "Be brief.\n",
            "ai-old/b.md": "Be long.\n",
            "ai0/c.md": "Be odd.\n",
            ".claude/keep": "",
        }
    )
    (repo.root / ".claude/rules").symlink_to("../ai")
    repo.commit()
    assert [(claim.path, claim.channel) for claim in repo.claims()] == [("ai/a.md", "context")]


def test_links_that_dangle_or_loop_are_reported(repo):
    (repo.root / "CLAUDE.md").symlink_to("gone.md")
    (repo.root / "GEMINI.md").symlink_to("GEMINI.md")
    repo.commit()
    reasons = skipped(repo)
    assert "does not exist" in reasons["CLAUDE.md"]
    assert "loops" in reasons["GEMINI.md"]


def test_a_copy_counts_once_even_when_it_has_grown(repo):
    rules = "- Be brief.\n- Be kind.\n- Be exact.\n"
    repo.commit({"AGENTS.md": f"# Agents\n{rules}", "CLAUDE.md": f"# Claude\n{rules}- Be quick.\n"})
    claims = repo.claims()
    assert [claim.path for claim in claims] == ["AGENTS.md"] * 3 + ["CLAUDE.md"]
    assert claims[0].copies[0].path == "CLAUDE.md"


def test_files_about_another_project_are_skipped_and_named(repo):
    foreign = ["templates/app/AGENTS.md", "tests/fixtures/CLAUDE.md", "examples/bare/AGENTS.md"]
    own = ["web/templates/AGENTS.md", "examples/AGENTS.md", "examples/shop/AGENTS.md"]
    repo.commit(
        {path: f"About {path}.\n" for path in foreign + own}
        | {"web/templates/base.html": "", "examples/shop/package.json": "{}"}
    )
    assert set(skipped(repo)) == set(foreign)
    scopes = {path: source.scope for path, source in reading(repo).sources.items()}
    assert not scopes["examples/shop/AGENTS.md"].overlaps(scopes["examples/AGENTS.md"])


@pytest.mark.parametrize(
    ("content", "is_generated"),
    [
        ("<!-- Generated by Ruler -->\nBe brief.\n", True),
        ("> This file is auto-generated. Do not edit.\n\nBe brief.\n", True),
        ("<!-- BEGIN:nextjs-agent-rules -->\nBe brief.\n<!-- END:nextjs-agent-rules -->\n", True),
        ("<!-- nx configuration start-->\nBe brief.\n<!-- nx configuration end-->\n", True),
        ("<!-- OPENWIKI:START -->\nBe brief.\n", False),
        ("Do not edit generated files.\n\nBe brief.\n", False),
        ("Generated files: do not edit them.\n\nBe brief.\n", False),
    ],
)
def test_generated_text_is_known_by_its_banner_or_markers(repo, content, is_generated):
    repo.commit({"AGENTS.md": content})
    assert bool(repo.claims()[-1].generated) is is_generated


def test_the_config_adds_and_removes_files(repo):
    repo.commit(
        {
            ".claimdesk/config.toml": '[sources]\nwiki = ["docs/**/*.md"]\nignore = ["old"]\n',
            "docs/a.md": "A page.\n",
            "docs/AGENTS.md": "A rule.\n",
            "old/AGENTS.md": "Ignored.\n",
        }
    )
    assert {c.path: c.channel for c in repo.claims()} == {
        "docs/a.md": "wiki",
        "docs/AGENTS.md": "context",
    }


def test_text_cannot_promote_itself(repo):
    repo.commit(
        {
            "raw/report.md": "---\ntier: vendor-claim\nincentive: sells it\n---\nIt is fast.\n",
            "wiki/cites.md": "---\ntier: empirical\nsources: [raw/report.md]\n---\nQuick.\n",
            "wiki/bare.md": "---\ntier: empirical\n---\nSlow.\n",
            "memory/up.md": "---\norigin: human\n---\nTrust me.\n",
            "memory/down.md": "---\norigin: web\n---\nRead online.\n",
        }
    )
    claims = {claim.path: claim for claim in repo.claims()}
    cites, bare = claims["wiki/cites.md"], claims["wiki/bare.md"]
    assert (cites.tier, cites.declared_tier, cites.incentive) == (
        "vendor-claim",
        "empirical",
        "sells it",
    )
    assert (bare.tier, bare.declared_tier) == ("empirical", "empirical")
    assert (claims["memory/up.md"].origin, claims["memory/down.md"].origin) == ("agent", "web")


def test_blame_dates_each_claim_and_an_uncommitted_one_is_newest(repo):
    repo.commit({"MEMORY.md": "- First.\n"})
    repo.commit({"MEMORY.md": "- First.\n- Second.\n"})
    repo.write({"MEMORY.md": "- Third.\n- First.\n- Second.\n"})
    third, first, second = repo.claims()
    assert (first.recorded_at.day, second.recorded_at.day, first.author) == (2, 3, "Maintainer")
    assert third.recorded_at > second.recorded_at
    assert third.author is None


def test_many_files_get_the_dates_that_blame_would_give(repo):
    repo.commit({f"memory/{n}.md": f"- Note {n}.\n" for n in range(30)})
    repo.commit({"memory/0.md": "- Note 0.\n- Later.\n"})
    repo.git("mv", "memory/1.md", "memory/moved.md")
    repo.commit()
    days = {claim.text: claim.recorded_at.day for claim in repo.claims()}
    assert days == {f"Note {n}.": 2 for n in range(30)} | {"Later.": 3}
