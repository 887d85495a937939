"""Links resolve as in Obsidian, and only those worth a person's time become items."""

import pytest

from claimdesk import Action, Choice, Viewer
from claimdesk.sources.wiki.links import Links

FILES = [
    "wiki/tools/Kiln.md",
    "wiki/handoff.md",
    "docs/HANDOFF.md",
    "raw/a b.md",
    "raw/p.pdf",
    "wiki/窑.md",
]


@pytest.mark.parametrize(
    ("target", "path"),
    [
        ("kiln", "wiki/tools/Kiln.md"),
        ("Kiln.md#Firing#Cooling", "wiki/tools/Kiln.md"),
        ("tools/KILN#^peak-1", "wiki/tools/Kiln.md"),
        ("ols/Kiln", None),
        ("handoff", "wiki/handoff.md"),
        ("docs/handoff", "docs/HANDOFF.md"),
        ("../../raw/a b.md", "raw/a b.md"),
        ("p.pdf#page=3", "raw/p.pdf"),
        ("p", None),
        ("窑", "wiki/窑.md"),
        ("#Firing", "wiki/page.md"),
    ],
)
def test_a_link_resolves(target, path):
    assert Links(FILES, {}).resolve(target, "wiki/page.md") == path


def test_a_page_not_yet_written_is_no_item_but_a_tension_with_one_is(repo):
    repo.commit(
        {
            "wiki/kiln.md": "---\naliases: [Oven]\n---\n# Kiln\n\n## Firing\n\nHot.\n",
            "wiki/a.md": """
                # A
                See [[KILN|it]], [[Oven]], [[kiln#firing]] and [[someday]].

                > [!warning] Tension: Heat
                > [[raku]] disagrees.
                """,
        }
    )
    [item] = repo.queue()
    assert (item.kind, item.subject, item.claims[0].line) == ("drift", "raku", 4)


def test_links_to_a_renamed_page_are_one_item_with_their_correction(repo):
    repo.commit(
        {
            "wiki/oven.md": "# Oven\n\n## Firing\n\nIt is built of brick and it burns wood.\n",
            "wiki/a.md": "Use [[oven#Firing|the oven]] today.\n",
            "wiki/b.md": "Or the [[oven]], or [[Wood Ash]].\n",
            "wiki/wood-ash.md": "A glaze.\n",
        }
    )
    repo.git("mv", "wiki/oven.md", "wiki/kiln.md")
    repo.commit()
    for subject in ("oven", "Wood Ash"):
        [item] = [item for item in repo.queue() if item.subject == subject]
        repo.decide(item, "correct")
    assert repo.read("wiki/a.md") == "Use [[kiln#Firing|the oven]] today.\n"
    assert repo.read("wiki/b.md") == "Or the [[kiln]], or [[wood-ash|Wood Ash]].\n"
    assert repo.queue() == []


def test_a_missing_source_is_an_item_unless_git_ignores_it(repo):
    sources = "## Sources\n- `raw/a.md`\n- `raw/gone.md`\n- `raw/big.pdf`\n"
    repo.commit({".gitignore": "*.pdf\n", "raw/a.md": "Text.\n", "wiki/a.md": sources})
    assert [item.subject for item in repo.queue()] == ["raw/gone.md"]


def test_tensions_that_are_not_linked_back_are_one_decision(repo):
    page = "# {}\n\nText.\n\n> [!warning] Contradiction: {}\n> [[{}]] says otherwise.\n"
    repo.commit(
        {
            "wiki/a.md": page.format("A", "Heat", "c"),
            "wiki/b.md": page.format("B", "Cost", "c"),
            "wiki/c.md": "# C\n\nOther text.\n\n## Sources\n\n- A talk\n",
            "wiki/d.md": page.format("D", "Time", "e"),
            "wiki/e.md": page.format("E", "Time", "d"),
        }
    )
    desk = repo.desk()
    [item] = desk.queue(Viewer())
    assert [claim.path for claim in item.claims] == ["wiki/a.md", "wiki/b.md"]
    assert desk.check(Viewer()) == []
    repo.decide(item, "link-back")
    assert repo.read("wiki/c.md") == (
        "# C\n\nOther text.\n\n> [!warning] Contradiction: Heat\n> See [[a]].\n\n"
        "> [!warning] Contradiction: Cost\n> See [[b]].\n\n## Sources\n\n- A talk\n"
    )
    items = repo.desk().snapshot(Viewer()).items
    assert [(item.state, len(item.claims)) for item in items] == [("staged", 2)] * 3


def test_a_link_to_a_deleted_page_is_corrected_to_its_words(repo):
    page = "Fire it in [[pit|the pit]], or the [[shed]] to come.\n"
    repo.commit({"wiki/pit.md": "A hole in the ground.\n", "wiki/a.md": page})
    repo.commit({"wiki/pit.md": None, "wiki/lint-report.md": "The link [[pit]] is dead.\n"})
    [item] = repo.queue()
    repo.decide(item, "correct")
    assert repo.read("wiki/a.md") == "Fire it in the pit, or the [[shed]] to come.\n"


def test_a_line_that_only_points_to_a_deleted_page_goes_and_an_old_log_stays(repo):
    kiln = "# Kiln\n\n## Related\n\n- [[clay]]\n"
    repo.commit(
        {
            "wiki/ash.md": "# Ash\n",
            "wiki/kiln.md": kiln + "- [[ash]] for glazes\n",
            "wiki/log-archive/may.md": "Added [[ash]] today.\n",
        }
    )
    repo.git("rm", "wiki/ash.md")
    repo.commit()
    [item] = repo.queue()
    repo.decide(item, item.suggestion.action)
    assert repo.read("wiki/kiln.md") == kiln
    assert repo.queue() == []


def test_misspelt_links_share_a_cause_and_a_file_is_not_the_page_about_it(repo):
    repo.commit(
        {
            "wiki/wood-ash.md": "---\ntitle: shop/NOTES.md\n---\n# Ash\n",
            "wiki/red-clay.md": "# Clay\n\n| Id | Matter |\n|---|---|\n| OQ-1 | Its source |\n",
            "wiki/kiln.md": """
                Mix [[Wood Ash]] and [[Red Clay]], as in [[shop/NOTES.md]].

                > [!note] Departure: [[red-clay#OQ-1]] doubts it.
                """,
        }
    )
    items = repo.queue()
    assert {item.subject for item in items} == {"Wood Ash", "Red Clay"}
    assert len({item.group for item in items}) == 1
    repo.desk().decide(repo.desk().actor(), [Choice(item.id, Action.CORRECT) for item in items])
    assert "Mix [[wood-ash|Wood Ash]] and [[red-clay|Red Clay]]," in repo.read("wiki/kiln.md")


def test_a_ledger_owes_no_link_back(repo):
    tension = "> [!warning] Tension: Heat\n> The trials differ: see [[contradictions]].\n"
    repo.commit({"wiki/contradictions.md": "# Contradictions\n", "wiki/kiln.md": tension})
    assert repo.queue() == []
