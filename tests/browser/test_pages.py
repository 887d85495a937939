"""The batch table, the log, the list of files, and what the console says when it cannot work."""

from playwright.sync_api import expect


def test_a_batch_is_one_commit_which_the_log_undoes(drifted, open_console):
    repo, start = drifted, drifted.head()
    before = repo.read("MEMORY.md")
    console = open_console(repo, "/batch")

    console.press("a")
    console.shows("3 items ticked")
    console.press("j")
    expect(console.page.get_by_role("checkbox", name="src/fares.py")).to_be_focused()
    console.press("Space")
    console.shows("2 items ticked")
    console.press("z")
    console.shows("No file is edited")
    console.press("g")
    expect(console.page.locator(".preview .added")).to_have_count(2)
    console.press("Enter")
    console.shows("Corrected 2 items", ".outcome")
    assert repo.git("rev-parse", "HEAD~") == start
    assert repo.read("MEMORY.md").count("_v2") == 2
    assert "_v2" not in repo.read("AGENTS.md")

    console.page.set_viewport_size({"width": 420, "height": 800})
    for title in ("Queue", "Files", "Log"):
        console.press("[")
        expect(console.page).to_have_title(f"{title} · claimdesk")
    expect(console.page.locator("table").get_by_role("button", name="Undo")).to_be_in_viewport()
    console.page.set_viewport_size({"width": 1440, "height": 900})
    console.shows("maintainer@example.com", "table")
    console.page.locator("table").get_by_role("button", name="Undo").click()
    console.shows("undone", "table")
    assert repo.read("MEMORY.md") == before

    console.go_to("Batch")
    console.page.get_by_role("row", name="src/holds.py").get_by_role("button", name="Open").click()
    console.shows("src/holds.py", ".item-head")


def test_questions_are_answered_and_set_aside_by_keyboard_alone(repo, open_console):
    asked = "- Does the cache help?\n- Is the ramp too steep?\n- Who locks the gate?\n"
    repo.commit({"wiki/a.md": f"# Harbour\n\n## Open questions\n\n{asked}"})
    console = open_console(repo, "/questions")

    console.press("?")
    expect(console.page.get_by_text("Next row, previous row")).to_be_visible()
    console.press("Escape")
    console.press("j")
    console.shows("ramp", ".asked")
    console.press("Enter")
    expect(console.page.get_by_placeholder("The answer", exact=True)).to_be_focused()
    console.page.keyboard.type("No, it was rebuilt.")
    console.press("Enter")
    console.shows("rebuilt", ".preview")
    console.press("Enter")
    console.shows("Answered: Is the ramp", ".outcome")
    assert "No, it was rebuilt." in repo.read("wiki/a.md")

    console.press("z")
    console.shows("Snoozed: Who locks the gate", ".outcome")

    console.go_to("Log")
    for key in ("j", "j", "Enter"):
        console.press(key)
    expect(console.page.locator("details[open] .record")).to_contain_text("it was rebuilt")


def test_an_empty_queue_says_what_was_read_and_what_is_missing(repo, open_console):
    repo.commit({"main.py": "x = 1\n"})
    console = open_console(repo)
    console.shows("Nothing was read")

    repo.commit({"AGENTS.md": "- Be brief.\n", "memory/broken.md": b"\0\1\2\0\0\0\xff"})
    console.press("r")
    console.shows("The queue is empty")
    console.shows("Read 1 claim in 1 file (1 context) and skipped 1 file.")
    console.shows("Add the models")

    console.go_to("Files")
    console.shows("memory/broken.md", "table.notices")
    console.shows("AGENTS.md", "table.sources")


def test_a_broken_config_a_missing_identity_and_a_hook_are_explained(conflicting, open_console):
    repo = conflicting
    repo.write({".claimdesk/config.toml": "[sources\n"})
    console = open_console(repo)
    console.shows("The scan failed")
    console.shows(".claimdesk/config.toml")

    repo.write({".claimdesk/config.toml": None})
    repo.git("config", "--unset", "user.email")
    console.press("r")
    console.shows("Always use npm", ".preview")
    console.shows("git has no identity here", ".outcome")

    repo.git("config", "user.email", "maintainer@example.com")
    repo.hook("pre-commit", "echo 'lint says no' >&2; exit 1")
    console.press("Enter")
    console.shows("lint says no", ".outcome")
    assert repo.status() == ""
    assert repo.json("log") == []


def test_the_item_is_usable_in_a_narrow_dark_window(conflicting, open_console):
    console = open_console(conflicting)
    card = console.page.locator("article.card").first
    expect(card).to_have_css("background-color", "rgb(255, 255, 255)")

    console.page.set_viewport_size({"width": 420, "height": 800})
    console.page.emulate_media(color_scheme="dark")

    expect(card).to_have_css("background-color", "rgb(28, 34, 38)")
    expect(card).to_be_in_viewport(ratio=1)
    expect(console.page.locator("button.primary")).to_be_in_viewport(ratio=1)
    console.click("Dismiss")
    console.shows("The queue is empty")
