"""A page against the raw source that it cites."""

import pytest

from claimdesk import Refused, Viewer
from claimdesk.checks.wiki.misreports import Original

REPORT = """We studied 1,250 teams. Median review time rose 31.4% after adoption.
Defects fell in large teams. The kiln is faster than the pit. Pass rate: 0.82.
Large teams shipped 9% more releases. A seat costs $1,204.50 a year.
Over 80% of the teams kept the tool.

[12:07] and so I think that nobody should merge
[12:11] code that nobody has read.

评审时间在采用后上升了 25%。
"""


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Median review time rose 41% after adoption.", ("number", "31.4")),
        ("The report studied 1,520 teams.", ("number", "1,250")),
        ("评审时间在采用后上升了 52%。", ("number", "25")),
        ("Median review time fell 31.4% after adoption.", ("direction", "rose")),
        ("Defects increased in large teams.", ("direction", "fell")),
        ("评审时间在采用后下降了 25%。", ("direction", "上升")),
        ('The author writes, "review is a waste of everyone\'s afternoon".', ("quotation", "")),
        ("According to Acme's yearly telemetry, median review time rose 41%.", ("number", "31.4")),
        ("Median review time went down after adoption.", ("direction", "rose")),
        ("Large teams shipped 9% fewer releases.", ("direction", "more")),
        ('"Review is a waste of everyone\'s afternoon." — the author', ("quotation", "")),
        ("Median review time rose 31% after adoption.", None),
        ("Median review time rose about 30% after adoption.", None),
        ("The pass rate was 82%.", None),
        ("A seat costs $1,204.50 a year.", None),
        ("Of the teams, 81.5% kept the tool.", None),
        ("Median build time rose 12% after adoption.", None),
        ("Defects rose in small teams.", None),
        ("The pit is slower than the kiln.", None),
        ("Defects did not rise in large teams.", None),
        ('She said "nobody should merge code that nobody has read".', None),
        ('Call it "the problem of code that nobody owns any more".', None),
    ],
)
def test_only_a_clear_misreport_is_one(claim, expected):
    found = Original(REPORT).against(claim)
    assert (found and (found.what, found.written)) == expected


def test_a_wrong_number_is_corrected_on_the_page_and_never_in_the_source(repo):
    page = "---\nsources: [raw/report.md]\n---\nMedian review time rose {}% after adoption.\n"
    repo.commit({"raw/report.md": REPORT, "wiki/review.md": page.format(41)})
    [item] = repo.queue()
    claim, passage = item.claims
    assert (item.suggestion.rule, passage.text) == (
        "raw-wins",
        "Median review time rose 31.4% after adoption.",
    )
    with pytest.raises(Refused, match="never edited"):
        repo.decide(item, "invalidate", claim=passage.id)
    repo.decide(item, "correct")
    assert repo.read(claim.path) == page.format(31.4)
    assert repo.read("raw/report.md") == REPORT
    assert repo.queue() == []


def test_what_cannot_be_checked_is_said_and_not_raised(repo):
    page = "---\nsources: [{}]\n---\nMedian review time rose 41% after adoption.\n"
    repo.commit(
        {
            ".gitignore": "raw/secret.md\n",
            "raw/report.md": REPORT,
            "raw/secret.md": REPORT + "More.\n",
            "raw/other.md": "Something else, at some length.\n",
            "raw/scan.pdf": b"%PDF\0",
            "raw/blank.md": "---\ntitle: An extract that failed\n---\n",
            "wiki/a.md": page.format("raw/report.md, raw/other.md"),
            "wiki/b.md": page.format("raw/scan.pdf"),
            "wiki/c.md": page.format("raw/secret.md"),
            "wiki/d.md": page.format("raw/blank.md"),
        }
    )
    desk = repo.desk()
    assert desk.queue(Viewer()) == []
    causes = {s.name: "".join(s.cannot_check) for s in desk.wiki.sources(Viewer())}
    assert "does not say which source" in causes["raw/report.md"]
    assert "not text" in causes["raw/scan.pdf"]
    assert "git ignores it" in causes["raw/secret.md"]
    assert "empty" in causes["raw/blank.md"]
    repo.commit(
        {"wiki/a.md": repo.read("wiki/a.md").replace("adoption.", "adoption ([[report]]).")}
    )
    assert [item.claims[0].path for item in repo.queue()] == ["wiki/a.md"]


@pytest.mark.parametrize(
    ("claim", "written"),
    [
        ("Tellingly, with retrieval the small model solves 47% of hard tasks, unlike us.", "74"),
        ("Tellingly, retrieval lets the small model solve 22% extra hard tasks, unlike us.", None),
        ("Tellingly, the small model solves 47% of our own puzzles, unlike us.", None),
    ],
)
def test_a_paraphrase_is_known_by_the_words_around_its_number(claim, written):
    source = "With retrieval, the small model solves 74% of hard tasks.\n\nAlone it gets 52%.\n"
    found = Original(source.replace("\n\n", " " + "So it goes. " * 4)).against(claim)
    assert (found and found.written) == written


def test_a_likely_passage_is_shown_but_only_a_sure_one_becomes_the_correction(repo):
    source = "With retrieval, the small model solves 74% of hard tasks.\n"
    row = "| Setting | Result |\n|---|---|\n"
    row += "| Small model, our retrieval set-up | solves 47% of hard tasks, tellingly |\n"
    repo.commit({"raw/trial.md": source, "wiki/a.md": f"**Sources**: trial.md\n\n{row}"})
    [item] = repo.queue()
    assert (item.suggestion.rule, item.suggestion.texts) == ("raw-wins", {})
    assert "nowhere in its source" in item.reason


@pytest.mark.parametrize("ending", [" (source: report.md).", ". (Sources: report.md; a call)"])
def test_a_sentence_may_name_its_source_by_file_name_alone(repo, ending):
    page = (
        f"---\nsources: [raw/other.md]\n---\nMedian review time rose 41% after adoption{ending}\n"
    )
    repo.commit({"raw/report.md": REPORT, "raw/other.md": "Something else.\n", "wiki/a.md": page})
    [item] = repo.queue()
    assert item.claims[1].path == "raw/report.md"
