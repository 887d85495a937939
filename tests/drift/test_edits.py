"""What a suggestion leaves in the file."""

import pytest

from claimdesk.model import Action, Choice, Viewer

CODE = "".join(f"def step_{n}():\n    return {n}\n" for n in range(9))
FILES = {"app/main.py": "", "app/api/routes.py": CODE, "app/jobs.py": "x = 1\n", "app/mail.py": "y"}
TREE = """\
```
app/
├── main.py        # entry
├── api/
│   └── routes.py  # HTTP
├── jobs.py        # queue
└── mail.py        # mail
```
"""


def accept_all(repo):
    desk = repo.desk()
    choices = [Choice(item.id, item.suggestion.action) for item in desk.queue(Viewer())]
    return desk.decide(desk.actor(), choices)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_tree_that_loses_its_last_entries_is_closed(repo, line_end):
    page = TREE.replace("\n", line_end)
    repo.commit({**FILES, "MEMORY.md": page.encode()})
    repo.commit({"app/jobs.py": None, "app/mail.py": None})

    outcome = accept_all(repo)
    left = "```\napp/\n├── main.py        # entry\n└── api/\n    └── routes.py  # HTTP\n```\n"
    assert repo.read("MEMORY.md") == left.replace("\n", line_end)

    repo.undo(outcome)
    assert repo.read("MEMORY.md") == page


def test_an_entry_can_be_closed_and_corrected_in_one_decision(repo):
    repo.commit({**FILES, "MEMORY.md": TREE})
    repo.commit({"app/mail.py": None, "app/jobs.py": None, "app/workers.py": "x = 1\n"})

    desk = repo.desk()
    items = {item.subject: item.id for item in desk.queue(Viewer())}
    choices = [
        Choice(items["mail.py"], Action.INVALIDATE),
        Choice(items["jobs.py"], Action.CORRECT),
    ]
    desk.decide(desk.actor(), choices)
    assert repo.read("MEMORY.md").endswith("routes.py  # HTTP\n└── workers.py     # queue\n```\n")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("```sh\n# Mail\npython app/mail.py\n\n# Run\nls\n```\n", "```sh\n# Run\nls\n```\n"),
        ("```sh\n# Run\nls\n\n# Mail\npython app/mail.py\n```\n", "```sh\n# Run\nls\n```\n"),
        ("```sh\n# Run\npython app/mail.py\nls\n```\n", "```sh\n# Run\nls\n```\n"),
        ("Hello.\n\n```sh\n# Mail\npython app/mail.py\n```\n\n# End\n", "Hello.\n\n# End\n"),
        ("- Be brief.\n- `app/mail.py`\n\n> A note.\n", "- Be brief.\n\n> A note.\n"),
        ("- [Mail](app/mail.py): sends it\n- Be brief.\n", "- Be brief.\n"),
    ],
)
def test_what_only_served_a_deleted_file_goes_with_it(repo, before, after):
    repo.commit({**FILES, "MEMORY.md": before})
    repo.commit({"app/mail.py": None})

    accept_all(repo)
    assert repo.read("MEMORY.md") == after


def test_a_new_path_is_written_as_the_old_one_was(verdicts):
    files = {"bin/Go.bat": "go\n", "app/tour.py": CODE, "docs/a.md": "a\n", "text/menu.ts": "b\n"}
    later = dict.fromkeys(files) | {
        "bin/start.bat": "go\n",
        "app/tour/stops.py": "",
        "skills/a/SKILL.md": "a\n",
        "text/menu.json": "{}\n",
    }
    expected = {
        r"Run `bin\Go.bat` first.": r"Run `bin\start.bat` first.",
        "Tours are in `app/tour.py`.": "Tours are in `app/tour/`.",
        "It is one file: `app/tour.py`.": "?",
        "See [a.md](docs/a.md) first.": "See [a/SKILL.md](skills/a/SKILL.md) first.",
        "Menus are in `text/menu.ts`.": "Menus are in `text/menu.json`.",
    }
    assert verdicts(files, expected, later) == expected


def test_an_import_from_the_root_stays_one(repo):
    repo.commit({".claude/commands/prime.md": "Read @docs/old.md first.\n", "docs/old.md": "Hi.\n"})
    repo.commit({"docs/old.md": None, "docs/new.md": "Hi.\n"})

    [item] = repo.queue("drift")
    assert list(item.suggestion.texts.values()) == ["Read @docs/new.md first."]


def test_a_version_is_not_swapped_where_the_sentence_would_turn_false(verdicts):
    expected = {
        "We use httpx 0.20 for calls.": "We use httpx 0.28 for calls.",
        "It has httpx==0.20.0 for calls.": "?",
        "Keep the shim while we use httpx 0.20 here.": "?",
    }
    assert verdicts({"requirements.txt": "httpx>=0.28.0\n"}, expected) == expected


def test_a_namesake_is_no_correction_where_it_is_plainly_another_file(repo):
    repo.commit(
        {
            "web/plan.md": "",
            "docs/a.md": "",
            "docs/b.md": "",
            "docs/AGENTS.md": "- `a.md`: first\n- `b.md`: second\n- `plan.md`: third\n",
        }
    )
    [item] = repo.queue("drift")
    assert (item.subject, item.suggestion.texts) == ("plan.md", {})


def test_a_drawn_folder_goes_with_what_is_drawn_inside_it(repo):
    repo.commit({**FILES, "MEMORY.md": TREE})
    repo.commit({"app/api/routes.py": None})

    accept_all(repo)
    assert repo.read("MEMORY.md") == TREE.replace("├── api/\n│   └── routes.py  # HTTP\n", "")


def test_a_drawn_name_in_the_wrong_case_is_corrected(repo):
    repo.commit({**FILES, "MEMORY.md": TREE.replace("jobs", "Jobs")})

    accept_all(repo)
    assert repo.read("MEMORY.md") == TREE


def test_a_folder_that_was_emptied_into_another_did_not_become_it(verdicts):
    files = {"docs/drafts/a.md": "a\n", "tools/run.sh": ""}
    expected = {"Drafts are in `docs/drafts/`.": "?"}
    assert verdicts(files, expected, {"docs/drafts/a.md": None, "tools/a.md": "a\n"}) == expected


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("python tools/seed.py --all", "invalidate"),
        ("python tools/seed.py  # fills it; then log in", "invalidate"),
        ("cd tools && python seed.py", "invalidate"),
        ("make seed", "invalidate"),
        ("make seed ROWS=5", "invalidate"),
        ("make lint && python tools/seed.py", "correct"),
        ("make lint&&make seed", "correct"),
        ("make lint; make seed", "correct"),
        ("make lint / make seed", "correct"),
        ("make seed / lint", "correct"),
        ("make lint seed", "correct"),
        ("pytest tools/seed.py tools/kept.py", "correct"),
        ("ruff check tools/kept.py tools/seed.py", "correct"),
    ],
)
def test_a_line_is_not_removed_while_part_of_it_still_works(repo, line, action):
    files = {"tools/seed.py": "", "tools/kept.py": "", "Makefile": "lint:\n\ta\nseed:\n\tb\n"}
    repo.commit({**files, "AGENTS.md": f"# Commands\n\n```sh\n{line}\n```\n"})
    repo.commit({"tools/seed.py": None, "Makefile": "lint:\n\ta\n"})
    assert [item.suggestion.action for item in repo.queue("drift")] == [action]


def test_paths_in_one_folder_that_never_was_can_be_decided_together(repo):
    names = ("task/goal.md", "task/design.md", "docs/guide.md", "docs/api.md")
    page = "".join(f"- See [it]({name}).\n" for name in names)
    repo.commit({"docs/index.md": "", "app.py": "", "AGENTS.md": page})
    groups = {item.subject: item.group for item in repo.queue("drift")}
    assert groups == dict(zip(names, ["there is no task/"] * 2 + [None] * 2, strict=True))
