"""The real console, in a real browser."""

import re
import shutil
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from tests.browser import serving

PATIENCE_MS = 120_000
# The console takes a second deciding key sooner than this for a double press.
BETWEEN_DECISIONS_MS = 400
NOTE_ACTS = """window.actedAt = -Infinity;
for (const act of ["keydown", "click", "input"])
  addEventListener(act, () => (actedAt = performance.now()), true);"""

expect.set_options(timeout=PATIENCE_MS)


class Console:
    """One tab on a server."""

    def __init__(self, address, context):
        self.outside = []
        """What the tab asked of any other host, or tried to."""
        self.page = context.new_page()
        self.page.add_init_script(NOTE_ACTS)
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("request", self._note_request)
        self.page.on("console", self._note_blocked)
        self.address = address

    def visit(self, path="/"):
        self.page.goto(self.address + path)
        self.page.wait_for_selector("body[data-listening] .whereabouts")
        self.settle()
        return self

    def go_to(self, title):
        self.page.get_by_test_id("stTopNavLink").filter(has_text=title).first.click()
        expect(self.page).to_have_title(f"{title} · claimdesk")
        self.settle()

    def settle(self):
        self.page.wait_for_function(
            """() => document.querySelector('[data-test-script-state="notRunning"]')
                && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]')"""
        )

    def press(self, key):
        self._pause()
        self.page.keyboard.press(key)

    def click(self, name):
        self._pause()
        self.page.get_by_role("button", name=name).first.click()

    def _pause(self):
        """As a person would: too late for a double press, and once the page stands still."""
        self.page.wait_for_function(f"performance.now() - actedAt > {BETWEEN_DECISIONS_MS}")
        self.settle()

    def shows(self, text, within="[data-testid=stMain]"):
        expect(self.page.locator(within).first).to_contain_text(text)

    def shows_item(self, item):
        expect(self.page.locator("[data-item]")).to_have_attribute("data-item", item.id)

    def _note_request(self, request):
        url = urlsplit(request.url)
        if url.scheme not in ("data", "blob") and url.hostname != "127.0.0.1":
            self.outside.append(request.url)

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.outside.append(message.text)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
        # With no graphics card, it would otherwise spend a core on emulating one.
        flags = ["--disable-gpu", "--disable-software-rasterizer"]
        chromium = playwright.chromium.launch(executable_path=next(found, None), args=flags)
        yield chromium
        chromium.close()


@pytest.fixture
def open_console(browser):
    """`open_console(repo, "/log")` serves a repository and returns its `Console`, on that page.

    `cold` starts a new Python, for a test of what is read while the server is imported.
    """
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    consoles = []

    def opened(repo, path="/", *, cold=False):
        printed = servers.enter_context((serving.started if cold else serving.forked)(repo))
        address = re.search(r"http://\S+", printed.readline())[0]
        consoles.append(console := Console(address, context))
        return console.visit(path)

    with ExitStack() as servers:
        yield opened
        context.close()
    assert [request for console in consoles for request in console.outside] == []


@pytest.fixture
def drifted(repo):
    """Three files were renamed. The context file names one of them, and memory the other two."""
    names = ("fares", "holds", "refunds")
    repo.commit(
        {f"src/{name}.py": f"{name.upper()} = {name!r}\n" for name in names}
        | {
            "AGENTS.md": "# Layout\n\n- Fares are in `src/fares.py`.\n",
            "MEMORY.md": "- Holds are in `src/holds.py`.\n- Refunds are in `src/refunds.py`.\n",
        }
    )
    for name in names:
        repo.git("mv", f"src/{name}.py", f"src/{name}_v2.py")
    repo.commit()
    return repo


@pytest.fixture
def conflicting(repo):
    repo.commit({"AGENTS.md": "# Rules\n\n- Always use pnpm to install packages.\n- Be brief.\n"})
    repo.commit({"MEMORY.md": "- Always use npm to install packages.\n- The office is upstairs.\n"})
    return repo
