"""Questions and tensions, in the forms that people write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimdesk import BadInput, Viewer
from claimdesk.decisions.wiki.labels import _languages
from claimdesk.model import Form
from claimdesk.repo.text import Text
from claimdesk.sources.page import parse_page


def marks(text, path="wiki/kiln.md"):
    """Each as `q2`, `t4-6`, or with `r` before it if resolved."""
    found = parse_page(Text(path, text), wiki=()).outlined(()).marks
    return " ".join(
        f"{'r' * m.resolved}{'q' if m.is_question else 't'}{m.line}"
        + (f"-{m.end_line}" if m.end_line > m.line else "")
        for m in found
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## Open Questions\nWe still wonder:\n- Which clay\n  holds?\n- Cost\n", "q3-4 q5"),
        ("## 4. OPEN QUESTIONS left over\n1. One\n   - detail\n2. Two\n", "q2-3 q4"),
        ("## Nyitott kerdesek\n- Egy\n## Nyitott kérdések\n- Kettő\n", "q2 q4"),
        ("## 待解决问题\n- 哪种黏土更好\n## 已解决问题\n- 温度\n", "q2 rq4"),
        ("## Open Question: Which clay?\n\nNobody knows.\n\n- a\n## Next\n", "q1-5"),
        ("> [!warning] Open Question\n> Which clay?\n", "q1-2"),
        ("> [!QUESTION]- Which clay?\n\n> [!faq] What is clay?\n> Earth.\n", "q1"),
        ("- Is it #oq/wait worth it?\n- Tag them `#oq/now`.\n", "q1"),
        ("## Open Questions\n### Glazes\n- One\n- Two\n### Why fire twice?\n- a\n", "q3 q4 q5-6"),
        ("## Open Questions\n| Question | Who |\n|---|---|\n| Which? | Us |\n", "q4"),
        ("## Open Questions\n- [x] One\n- ~~Two?~~ Yes.\n- [ ] Three\n", "rq2 rq3 q4"),
        ("## Open Questions\n- One?\n  - **Answer:** yes\n- Two?\n  - Answer: TBD\n", "rq2-3 q4-5"),
        ("## Open Questions\n- ✓ One\n- Two ✅ CLOSED 2026-01-02\n- Is it closed?\n", "rq2 rq3 q4"),
        ("## Open Questions\n- Ash. Resolved — see below\n- Clay (solved by Ana)\n", "rq2 rq3"),
        ("## Open Questions\n- The clay question is closed by the trial.\n", "rq2"),
        ("## Open Questions\n| Idea | State |\n|---|---|\n| Damp | **Ruled out** |\n", "rq4"),
        ("# Open Questions\n- Which?\n## External resources\n- The guild\n", "q2"),
        ("## Open Questions\n- One?\n### Resolved\n- Two?\n", "q2 rq4"),
        ("## Open Questions\n- Resolved tickets: do they count?\n", "q2"),
        ("## Limitations and Open Questions\n- It is slow.\n- Does it scale?\n", "q3"),
        ("## Open Questions\nNone yet.\n## Open Questions\n- [[clay]]\n", ""),
        ("## Open Source Glazes\n- One\n## No open questions\n- Two\n", ""),
        ("> [!warning] Contradiction: Fast\n> Body.\n> [!note] Tension: Slow\n", "t1-2 t3"),
        ("> [!contradiction]\n> Body.\n\n> [!warning] Hot\n> Mind your hands.\n", "t1-2"),
        ("> [!note] Aside\n> > [!warning] Tension: Heat\n> > Body.\n> More.\n", "t2-3"),
        ("> [!success] Tension: Heat\n\n> [!note] Resolved tension: Cost\n", "rt1 rt3"),
        ("## Tensions\n- One\n\n> [!note] Synthesis: ours\n\n> [!tip] Heat\n", "t2 t6"),
        ("## Tensions with other pages\n### Heat\nText.\n- a\n### Cost\nText.\n", "t2-4 t5-6"),
        ("### Tension with [[raku]]\nText.\n## Tension: Cost (resolved)\nText.\n", "t1-2 rt3-4"),
        ("## Tensions\n- One. Status: resolved\n- Two. Status: open\n", "rt2 t3"),
        ("## 矛盾\n- 甲说升，乙说降\n\n## 核心问题\n- 不是\n", "t2"),
        ("## Open Questions\n- (To be determined)\n- No study covers glazes.\n", "q3"),
        ("## Contradictions\n- None identified. " + "It extends [[clay]]. " * 9, ""),
        ("## Contradictions\nNo direct contradictions with [[a]]" + ", or with [[b]]" * 9, ""),
        ("## 矛盾\n无矛盾。" + "本文只是补充。" * 20 + "\n## 冲突和时间\n- 事实会变\n", ""),
        ("## Open Questions\n### Ash\nIt runs.\n- at cone 6\n### Q2: Salt\n- a\n", "q2-4 q5-6"),
        ("## Open Questions\n### Ash\n| Q | Who |\n|-|-|\n| One | a |\n| Two | b |\n", "q5 q6"),
        ("# Open Questions\nOurs.\n## Reading it\n- ID\n## Open\n- a\n## Resolved\n- b", "q6 rq8"),
        ("**Open questions:**\n- One\n- Two\n\nText.\n- Not one\n", "q2 q3"),
        ("⚠️ CONTRADICTION: it differs.\n\n> **Conflict:** so does this.\n\n⚠️ Hot: mind.", "t1 t3"),
        ("## Tensions\n- A\n  Resolution: B holds.\n- C\n  Resolution: pending", "rt2-3 t4-5"),
        ("## Tensions\n### Heat — RESOLVED\nText.\n## 열린 질문\n- 하나\n", "rt2-3 q5"),
        ("## Extension\n- a\n## Conflict Resolution\n- b\n## Surface Tension\n- c\n", ""),
        ("```\n> [!warning] Tension: x\n## Open Questions\n- a\n```\n%% - b #oq/now %%\n", ""),
    ],
)
def test_marks_are_found_and_look_alikes_are_not(text, expected):
    assert marks(text) == expected
    assert marks(text.replace("\n", "\r\n")) == expected


def test_a_ledger_has_entries_and_its_own_explanation_is_none():
    ledger = "wiki/contradictions.md"
    assert marks("# Ledger\n## Open\n- One\n## Resolved\n- Two\n", ledger) == "t3 rt5"
    assert (
        marks("# Ledger\n## Heat\nStatus: open\n## Cost\nStatus: resolved\n", ledger)
        == "t2-3 rt4-5"
    )
    assert (
        marks("# Ledger\nEach entry has:\n- its pages\n- Status: `open` | `resolved`\n", ledger)
        == ""
    )


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("contradictions", "## OPEN — Heat\n### Why\nText.\n## CLOSED — Cost\n", "t1-3 rt4"),
        ("contradictions", "## Heat\n- Claim A: up\n- Claim B: down\n## Notes\nText.\n", "t1-3"),
        ("contradictions", "| a | b |\n|-|-|\n| Heat | resolved |\n## Heat\n[[kiln]]\n", "rt3"),
        ("open-questions", "# Backlog\nKept by hand.\n## Glazes\n- Ash\n- Salt\n", "q4 q5"),
    ],
)
def test_registers_are_read_as_they_are_kept(name, text, expected):
    assert marks(text, f"wiki/{name}.md") == expected


def test_a_question_page_is_one_question():
    page = "---\ntype: open_question\n{}---\n# Which clay?\n\n## Evidence needed\n- A test\n"
    assert marks(page.format("")) == "q4-7"
    assert marks(page.format("status: resolved\n")) == "rq5-8"


PIECES = ["## Tensions", "## Open Questions", "# T", "- a [[b]]", "  - c", "> [!note] Tension: x"]
PIECES += ["> > [!question]", "> d", "", "```", "| a |", "|---|", "---", "## Sources", "e. #oq/now"]


@given(st.lists(st.sampled_from(PIECES), max_size=14), st.sampled_from(["a", "tensions"]))
def test_any_page_gives_marks_that_stand_where_they_say(lines, name):
    text = "\n".join(lines)
    page = parse_page(Text(f"wiki/{name}.md", text), wiki=())
    for mark in page.outlined(()).marks:
        _, _, _, line, end_line, start, end, form, *_ = page.rows[mark.row]
        assert (line, end_line) == (mark.line, mark.end_line)
        assert start <= end <= len(text)
        assert form in (Form.QUESTION, Form.TENSION, Form.RESOLVED)


def test_marked_text_is_listed_and_never_raised_again(repo):
    repo.commit({"src/old.py": "x = 1\n", "src/app.py": "y = 2\n"})
    repo.git("mv", "src/old.py", "src/new.py")
    repo.commit(
        {
            "wiki/a.md": """
                # Cache
                The query cache reduces p95 latency. It starts in `src/app.py`.

                ## Tensions
                - The query cache increases p95 latency. It is set in `src/old.py`.

                ## Open Questions
                - Is the limit in `src/old.py` too low? #oq/now

                ## Resolved Questions
                - The query cache increases p95 latency.
                """
        }
    )
    items = repo.desk().snapshot(Viewer()).items
    assert [(i.kind, i.state, i.claims[0].line) for i in items] == [
        ("question", "open", 8),
        ("conflict", "staged", 5),
    ]


def test_a_backlog_repeats_questions_and_each_counts_once(repo):
    repo.commit(
        {
            "wiki/clay.md": "## Open Questions\n"
            "- Does stoneware survive a second firing at cone ten? #oq/source\n",
            "wiki/open-questions.md": """
                # Open Questions
                - [[clay]]: Does stoneware survive a second firing at… #oq/source
                - Who will build the shed?
                """,
        }
    )
    assert {item.claims[0].place for item in repo.queue()} == {
        "wiki/clay.md:2",
        "wiki/open-questions.md:3",
    }


def test_the_config_adds_heading_words_in_any_language(repo):
    repo.commit({"wiki/savi.md": "# Savi\n\n## Avoimet kysymykset\n\n- Mikä savi kestää\n"})
    assert repo.queue() == []
    repo.commit({".claimdesk/config.toml": '[wiki.words]\nquestions = ["avoimet kysymykset"]\n'})
    [question] = repo.queue()
    repo.decide(question, "answer", text="Kivitavara.")
    assert repo.queue() == []
    repo.commit({".claimdesk/config.toml": '[wiki.words]\nquestoins = ["x"]\n'})
    with pytest.raises(BadInput, match="questoins"):
        repo.queue()


def test_a_vault_is_a_wiki_and_its_templates_are_not(repo):
    question = "## Open Questions\n- Which clay?\n"
    repo.commit(
        {"notes/.obsidian/app.json": "{}", "notes/a.md": question, "notes/templates/t.md": question}
    )
    assert [item.claims[0].path for item in repo.queue()] == ["notes/a.md"]


def test_a_wiki_is_known_by_its_index_and_a_manual_is_not(repo):
    page, names = "---\n{}: Note\n---\n## Open Questions\n- Which clay?\n", ("a", "b", "c")
    index = "# Pages\n" + "".join(f"* [{name}]({name}.md)\n" for name in names)
    for folder, key in (("bundle", "type"), ("compiled", "title"), ("manual", "title")):
        repo.write({f"{folder}/{name}.md": page.format(key) for name in names})
        repo.write({f"{folder}/index.md": index})
    repo.commit({"compiled/log.md": "## [2026-04-02] ingest | Clay\n", "manual/log.md": "Logs.\n"})
    assert {c.path.partition("/")[0] for c in repo.claims()} == {"bundle", "compiled"}


def test_front_matter_that_is_not_yaml_is_read_and_reported_once(repo):
    page = "---\nrelated: [[a]], [[b]]\nsources: [raw/r.md]\n---\nText {}.\n"
    repo.commit(
        {f"wiki/{n}.md": page.format(n) for n in range(5)}
        | {"raw/r.md": "---\ntier: empirical\n---\nSaid.\n"}
    )
    reading = repo.desk().snapshot(Viewer()).reading
    [notice] = [notice for notice in reading.notices if notice.path]
    assert "related" in notice.reason
    assert "4 more" in notice.reason
    assert {claim.tier for claim in reading.claims} == {"empirical"}


def test_what_a_decision_writes_reads_as_resolved_in_every_language():
    for labels in _languages().values():
        assert marks(f"## Tensions\n- A\n  - {labels.resolved}{labels.colon}B\n") == "rt2-3"


def test_a_pointer_to_a_question_that_is_kept_elsewhere_is_no_second_question(repo):
    repo.commit(
        {
            "wiki/open-questions.md": "# Open Questions\n\n## OQ-1\n\nWhich clay holds?\n",
            "wiki/ash.md": "---\ntype: open_question\n---\n# Does ash run?\n",
            "wiki/kiln.md": """
                ## Open Questions
                - [[open-questions#OQ-1]] is about the body.
                - The body: deferred to [[open-questions#OQ-1]].
                - See [[ash]].
                - Is it hot enough? See [[ash]] too.
                """,
        }
    )
    places = {item.claims[0].place for item in repo.queue()}
    assert places == {"wiki/open-questions.md:3", "wiki/ash.md:4", "wiki/kiln.md:5"}


def test_a_folder_named_for_a_wiki_is_one_beside_its_raw_sources(repo):
    index = "- [[kiln]]\n- [[ash]]\n- [[clay]]\n"
    repo.commit({"wiki-en/index.md": index, "wiki-en/kiln.md": "## Open Questions\n- How hot?\n"})
    assert repo.queue() == []
    repo.commit({"raw/trial.md": "We fired it.\n"})
    assert [item.summary for item in repo.queue()] == ["How hot?"]
