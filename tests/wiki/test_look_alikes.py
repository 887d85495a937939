"""Lines that differ because each tells of its own section, page or year are no conflict."""

import pytest

from claimdesk import Viewer

SENTENCE = "The north kiln holds {} stoneware pots in one winter firing."


def page(title, *lines):
    return f"# {title}\n\n" + "".join(f"## Part {n}\n\n" for n in range(5)) + "\n\n".join(lines)


@pytest.mark.parametrize(
    ("line", "names", "is_conflict"),
    [
        (SENTENCE, ("Ash", "Clay"), True),
        ("- " + SENTENCE.rstrip("."), ("Ash", "Clay"), True),
        (SENTENCE, ("Report 2023", "Report 2024"), False),
        ("- Guild firing handbook section: {}", ("Ash", "Clay"), False),
        ("**Role**: the guild's stoneware firing takes {} days.", ("Ash", "Clay"), False),
        (
            "| Measure | Value |\n|---|---|\n| Peak stoneware firing heat | {}% |",
            ("Ash", "Clay"),
            False,
        ),
        (
            "| Measure | Value |\n|---|---|\n| Peak ash firing heat share | {}% |",
            ("Ash", "Clay"),
            True,
        ),
        ("This page rests on {} winter firings of the north kiln.", ("Ash", "Clay"), False),
    ],
)
def test_two_pages_disagree_only_about_one_subject(repo, line, names, is_conflict):
    pages = zip(names, (40, 65), strict=True)
    repo.commit({f"wiki/{name}.md": page(name, line.format(value)) for name, value in pages})
    assert [item.kind for item in repo.queue()] == ["conflict"] * is_conflict


@pytest.mark.parametrize(
    ("line", "is_conflict"), [(SENTENCE, True), ("**Stoneware pots per winter firing:** {}", False)]
)
def test_each_section_of_a_page_may_fill_a_field_in_its_own_way(repo, line, is_conflict):
    repo.commit(
        {"wiki/kilns.md": page("Kilns", "## Trial", line.format(40), "## Rerun", line.format(65))}
    )
    assert [item.kind for item in repo.queue()] == ["conflict"] * is_conflict


def test_a_note_of_where_a_sentence_is_from_asserts_nothing(repo):
    repo.commit({"wiki/ash.md": "It runs. (source: notes 2.txt)\n\n**Sources**: notes 3.txt\n"})
    assert [
        claim.form for claim in repo.desk().snapshot(Viewer()).reading.sources["wiki/ash.md"].claims
    ] == ["sentence", "aside", "aside"]


def test_a_sentence_that_many_pages_fill_in_is_a_form(repo):
    sizes = {"Ash": 40, "Clay": 65, "Sand": 90}
    repo.commit({f"wiki/{name}.md": page(name, SENTENCE.format(n)) for name, n in sizes.items()})
    assert repo.queue() == []


def test_a_formula_holds_no_claims(repo):
    repo.commit(
        {"wiki/heat.md": "It costs $$ a lot.\n\n$$\nq_1 = k_1\n\n+ q_2\n$$\n\nSo it goes.\n"}
    )
    assert [claim.line for claim in repo.desk().claims(Viewer())] == [1, 9]


def test_in_a_large_wiki_one_page_forbids_another_nothing(repo):
    pages = {
        "wiki/edit.md": "Never use `ctx.shell`.\n",
        "wiki/run.md": "Run it with `ctx.shell`.\n",
    }
    repo.commit(pages)
    assert len(repo.queue()) == 1
    repo.commit({"wiki/rest.md": "".join(f"- Entry {n:x}x.\n" for n in range(300))})
    assert repo.queue() == []
