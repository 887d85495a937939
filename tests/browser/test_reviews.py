"""The Reviews page: a rule travels on a review branch from one person's clone to another's."""

from playwright.sync_api import expect
from tests.review.conftest import STRICT, Team

TOKEN = "ghp" + "_" + "Zq7Lm2Vt9Rk4Wd8Hs3Nb6Yc1Jf5Xp0Ge2Ua"
BRANCH = "claimdesk/tidy"


def fill(console, label, text):
    field = console.page.get_by_label(label)
    field.fill(text)
    field.blur()
    console.settle()


def test_a_reviewer_fetches_edits_approves_rejects_and_pushes(tmp_path, open_console):
    team = Team(tmp_path)
    memory = f"- Always use npm to install packages.\n- The deploy token is {TOKEN}\n"
    author, lead = team.start({"MEMORY.md": memory}, config=STRICT), team.clone("lead")
    [conflict] = author.queue("conflict")
    rule = next(claim for claim in conflict.claims if claim.path == "AGENTS.md")
    wording = "Always use npm to install packages."
    author.decide(conflict, "correct", claim=rule.id, text=wording, note="We moved.", branch=BRANCH)
    author.ask("AGENTS.md", "amend", text="Skip the ![tests](http://x.invalid/a).", branch=BRANCH)
    author.push(BRANCH)

    console = open_console(lead, "/reviews")
    page = console.page
    console.shows("No change waits for a reviewer")
    console.click("Branches")
    console.click("Fetch")
    console.shows(BRANCH, ".branches")
    console.click("Changes")

    page.locator("button.entry", has_text="pnpm").click()
    console.shows("We moved.", ".item-head")
    console.shows("Proposed by author@example.com", ".item-head")
    console.shows("Settles", ".impact")
    console.shows("What is behind it")
    console.press("e")
    fill(console, "Your wording", "Always use npm to install all packages.")
    console.shows("install all packages", ".preview")
    console.click("Approve with my edit")
    expect(page.locator("button.entry")).to_have_count(1)
    console.shows("![tests](http://x.invalid/a)", ".preview")
    console.click("Reject")
    expect(page.get_by_placeholder("Reason")).to_be_focused()
    fill(console, "Reason", "Tests stay.")
    console.click("Reject")
    console.shows("No change waits for a reviewer")

    console.click("Branches")
    console.click("Push")
    console.shows("Pushed")
    assert "install all packages" in team.remote.git("show", f"{BRANCH}:AGENTS.md")
    assert "Tests stay." in team.remote.git("show", BRANCH)
    assert ("pnpm" in lead.read("AGENTS.md"), lead.status()) == (True, "")

    fill(console, "Name of the review branch", "claimdesk/more")
    console.shows("now go to claimdesk/more")
    console.click("Propose a rule")
    page.get_by_placeholder("Find a memory").fill("token")
    page.keyboard.press("Enter")
    console.shows("[secret:", ".found")
    assert TOKEN not in page.content()
    fill(console, "The rule", "Write tests.")
    console.click("Propose this change")
    console.shows("waits for a reviewer")
    console.click("Changes")
    console.shows("on claimdesk/more", ".item-head")
    console.shows("self_approval = false")
    expect(page.get_by_role("button", name="Approve")).to_be_disabled()
