"""A person works through the queue with the keyboard, down to the commit."""

from playwright.sync_api import expect

from claimdesk import Action, Choice


def about(repo, word):
    return next(item for item in repo.queue() if word in item.summary)


def test_a_conflict_is_shown_accepted_and_undone(conflicting, open_console):
    repo = conflicting
    before, start = repo.read("MEMORY.md"), repo.head()
    console = open_console(repo)

    cards = console.page.locator("article.card")
    expect(cards.locator(".words mark")).to_have_text(["pnpm", "npm"])
    for said in ("AGENTS.md:3", "Be brief.", "context", "human", "unrated", "ago"):
        expect(cards.first).to_contain_text(said)
    expect(cards.last).to_contain_text("to be removed")
    console.shows("context-wins", ".suggestion")
    console.shows("One commit to main", ".preview")
    console.shows("Always use npm to install packages.", ".preview .removed")
    expect(console.page.locator(".preview .removed")).to_be_in_viewport(ratio=1)
    expect(console.page.locator("button.primary")).to_be_in_viewport(ratio=1)
    assert repo.status() == ""

    console.press("Enter")
    console.shows("The queue is empty")
    console.shows(f"Commit {repo.head()[:7]}")
    assert repo.git("rev-parse", "HEAD~") == start
    assert repo.read("MEMORY.md") == "- The office is upstairs.\n"

    console.press("u")
    console.shows("Undone")
    expect(cards).to_have_count(2)
    assert repo.read("MEMORY.md") == before
    assert repo.git("rev-parse", "HEAD~2") == start
    assert repo.status() == ""


def test_a_person_decides_against_the_suggestion_or_against_both(conflicting, open_console):
    repo = conflicting
    console = open_console(repo)

    console.press("1")
    console.shows("Always use pnpm", ".preview .removed")
    console.shows("also approves this diff")
    console.press("Enter")
    console.shows("The queue is empty")
    assert "pnpm" not in repo.read("AGENTS.md")
    assert "npm" in repo.read("MEMORY.md")
    assert repo.json("log")[0]["approved_by"] == "maintainer@example.com"

    console.press("u")
    console.shows("Both are wrong")
    console.press("0")
    expect(console.page.locator(".preview .removed")).to_have_count(2)
    console.press("Enter")
    console.shows("The queue is empty")
    assert "npm" not in repo.read("AGENTS.md") + repo.read("MEMORY.md")
    assert {"AGENTS.md", "MEMORY.md"} < set(repo.committed_paths())


def test_keys_move_and_a_double_or_held_press_decides_one_item(drifted, open_console):
    repo, (first, second, third) = drifted, drifted.queue()
    start = repo.head()
    console = open_console(repo)
    keyboard = console.page.keyboard

    for key, item in (("k", third), ("j", first), ("j", second)):
        console.press(key)
        console.shows_item(item)
    assert repo.head() == start

    # A slow hook keeps the item on screen, so that every one of these presses is aimed at it.
    repo.hook("pre-commit", "until [ -e .git/go ]; do sleep 0.05; done")
    console.press("Enter")
    keyboard.press("Enter")
    console.page.wait_for_timeout(500)
    keyboard.press("d")
    console.page.wait_for_timeout(500)
    keyboard.down("Enter")
    repo.write({".git/go": ""})
    console.shows_item(third)
    console.page.wait_for_timeout(500)
    keyboard.down("Enter")  # still held, so the browser repeats it
    keyboard.up("Enter")

    console.press("j")
    console.shows_item(first)
    assert [decision["items"] for decision in repo.json("log")] == [[second.id]]


def test_a_wording_is_edited_then_accepted_and_typing_fires_no_key(drifted, open_console):
    repo = drifted
    console = open_console(repo, f"/?item={about(repo, 'holds').id}")
    editor, start = console.page.locator("textarea"), repo.head()

    console.page.get_by_label("Note").click()
    console.page.keyboard.type("judged: dizzy, 10 r")
    console.page.keyboard.press("Escape")
    console.press("e")
    expect(editor).to_be_focused()
    expect(editor).to_have_value("Holds are in `src/holds_v2.py`.")
    console.page.keyboard.type(" Do not just zap it.")
    console.page.keyboard.press("Enter")
    console.shows("Do not just zap it.", ".preview .added")
    assert repo.head() == start

    console.press("Enter")
    console.shows("Corrected", ".outcome")
    assert "- Holds are in `src/holds_v2.py`. Do not just zap it.\n" in repo.read("MEMORY.md")
    assert [decision["note"] for decision in repo.json("log")] == ["judged: dizzy, 10 r"]

    # A click straight from the editor commits what was typed, not the wording before it.
    console.click("src/refunds.py")
    console.shows("refunds", "h1")
    console.press("e")
    editor.fill("Refunds are made by hand.")
    console.page.locator("button.primary").click()
    console.shows("refunds", ".outcome")
    assert "- Refunds are made by hand.\n" in repo.read("MEMORY.md")


def test_uncommitted_changes_are_the_persons_choice(drifted, open_console):
    repo, start = drifted, drifted.head()
    repo.write({"MEMORY.md": repo.read("MEMORY.md") + "- A new thought.\n"})
    console = open_console(repo, f"/?item={about(repo, 'holds').id}")

    console.shows("Uncommitted changes in MEMORY.md", ".preview")
    console.press("Enter")
    console.shows("Commit those changes first")
    console.press("Escape")
    expect(console.page.locator(".held")).to_have_count(0)
    assert "holds_v2" not in repo.read("MEMORY.md")

    console.press("Enter")
    console.shows("Apply without committing")
    console.press("w")
    console.shows("Not committed", ".outcome")
    assert "holds_v2" in repo.read("MEMORY.md")
    assert repo.head() == start

    console.click("src/refunds.py")
    console.shows("refunds", "h1")
    console.press("Enter")
    console.shows("Commit those changes first")
    console.press("f")
    console.shows("refunds", ".outcome")
    assert repo.git("rev-parse", "HEAD~2") == start
    assert "A new thought" in repo.git("show", "HEAD~")
    assert "A new thought" not in repo.git("show", "-U0", "HEAD")


def test_an_edit_that_needs_another_reviewer_is_proposed_then_approved(drifted, open_console):
    repo = drifted
    repo.commit({".claimdesk/config.toml": "[approval]\nself_approval = false\n"})
    console = open_console(repo, f"/?item={about(repo, 'fares').id}")

    console.shows("someone else must approve", ".preview")
    console.click("Propose this change")
    console.shows("waits for a reviewer", ".outcome")
    console.shows("1 new item at the end")
    expect(console.page.locator(".entry").last).to_contain_text("change")
    assert "fares_v2" not in repo.read("AGENTS.md")

    repo.git("config", "user.email", "reviewer@example.com")
    console.visit(f"/?item={repo.queue('change')[0].id}")
    console.shows("fares_v2", ".preview .added")
    console.press("Enter")
    console.shows("Approved", ".outcome")
    assert "fares_v2" in repo.read("AGENTS.md")


def test_a_claim_that_changed_under_the_person_is_shown_again(conflicting, open_console):
    repo = conflicting
    console = open_console(repo)
    console.shows("Always use npm", ".preview")
    start = repo.commit({"MEMORY.md": "- Always use yarn to install packages.\n"})

    console.press("Enter")

    console.shows("changed since it was shown", ".outcome")
    console.shows("Always use yarn", ".preview")
    assert repo.head() == start


def test_one_claim_of_a_cause_is_corrected_and_the_rest_stay_in_place(repo, open_console):
    repo.commit(
        {
            "src/old/a.py": "A = 1\n",
            "src/old/b.py": "B = 2\n",
            "MEMORY.md": "- Fares are in `src/old/a.py`.\n- Holds are in `src/old/b.py`.\n",
        }
    )
    repo.git("mv", "src/old", "src/new")
    repo.commit()
    console = open_console(repo)
    expect(console.page.locator(".preview .added")).to_have_count(2)

    console.press("2")
    expect(console.page.locator(".preview .added")).to_have_count(1)
    console.press("Enter")

    console.shows("Corrected", ".outcome")
    console.shows("src/new/a.py", ".preview .added")
    expect(console.page.locator(".chip.new")).to_have_count(0)
    assert "`src/old/a.py`.\n- Holds are in `src/new/b.py`" in repo.read("MEMORY.md")


def test_stale_claims_of_one_cause_are_one_decision(repo, open_console):
    code = "def fare():\n    return 5\n\n\ndef hold():\n    return 10\n"
    repo.commit({"app.py": code, "MEMORY.md": "- Fares are flat.\n- Holds are short.\n"})
    for claim, lines in zip(repo.claims(), ("app.py:1-2", "app.py:5-6"), strict=True):
        desk = repo.desk()
        desk.decide(desk.actor(), [Choice(claim.id, Action.BIND, evidence=(lines,))])
    start = repo.commit({"app.py": code.replace("5", "6").replace("10", "15")})
    console = open_console(repo)
    console.shows("return 6", ".backing .added")

    console.press("g")
    expect(console.page.locator("article.card")).to_have_count(2)
    console.press("t")

    console.shows("Re-verified 2 items")
    assert repo.git("rev-parse", "HEAD~") == start
    assert repo.queue() == []


def test_links_search_and_filters(drifted, open_console):
    repo, items = drifted, drifted.queue()
    console = open_console(repo, f"/?item={items[2].id}")
    rows = console.page.locator(".entry")
    console.shows_item(items[2])
    console.press("k")
    expect(console.page).to_have_url(f"{console.address}/?item={items[1].id}")

    console.click("memory 2")
    expect(rows).to_have_count(2)
    console.press("/")
    console.page.keyboard.type("refunds")
    expect(rows).to_have_count(1)
    console.page.keyboard.type(" zzz")
    console.click("Show the whole queue")
    expect(rows).to_have_count(3)

    repo.decide(items[0], "dismiss")
    console.visit(f"/?item={items[0].id}")
    console.shows("was decided by maintainer@example.com: dismiss")


def test_the_fault_in_a_long_claim_is_in_view_and_typing_replaces_it(repo, open_console):
    filler = "and then " + "the crew checks each of the many gangways, " * 80
    repo.commit(
        {"src/gate.py": "", "MEMORY.md": f"- Boarding starts {filler}as `src/gate.py` says.\n"}
    )
    repo.git("rm", "src/gate.py")
    repo.commit({"src/ramp.py": "OPEN = True\n"})
    console = open_console(repo)
    expect(console.page.locator(".words mark")).to_be_in_viewport()

    console.press("e")
    expect(console.page.locator("textarea")).to_be_focused()
    console.page.keyboard.type("src/ramp.py")
    console.press("Enter")
    added = console.page.locator(".preview .added")
    expect(added).to_contain_text("as `src/ramp.py` says.")
    assert len(added.inner_text()) < 200
    for _ in range(5):
        console.page.keyboard.press("PageDown")
    expect(added).to_be_in_viewport(ratio=1)
