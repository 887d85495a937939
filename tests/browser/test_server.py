"""A team on one server, signed in through a real OIDC provider."""

import re
import subprocess
import sys

import pytest
from oidc_provider_mock import User, run_server_in_thread
from playwright.sync_api import expect
from tests.browser.conftest import NOTE_ACTS, PATIENCE_MS, Console

from claimdesk import Viewer

# The provider's use of Authlib, not ours.
pytestmark = pytest.mark.filterwarnings("ignore:get_jwt_config:DeprecationWarning")

CONFIG = """
[sign_in]
issuer = "http://localhost:{port}"
client_id = "desk"

[roles]
reviewers = ["ana@example.com", "group:leads"]
viewers = ["*@example.com"]

[repositories]
shop.path = "../repo"
docs.path = "../docs"
payroll = {{ path = "../payroll", reviewers = ["group:leads"] }}
"""
PEOPLE = {
    "ana": {},
    "ben": {"groups": ["leads"]},
    "guest": {},
    "unverified": {"email": "ana@example.com", "email_verified": False},
}


class Tab(Console):
    """One person's browser, at a server that others use too."""

    def __init__(self, browser, address):
        self.address = address
        self.page = browser.new_page(viewport={"width": 1440, "height": 900})
        self.page.add_init_script(NOTE_ACTS)
        self.page.set_default_timeout(PATIENCE_MS)
        # The provider's pages name a stylesheet on the web.
        self.page.route(re.compile("^https:"), lambda route: route.abort())

    def sign_in(self, name, path="/"):
        self.page.goto(self.address + path)
        self.page.wait_for_selector("body[data-listening] .door")
        assert "shop" not in self.page.inner_text("body")
        self.click("Sign in")
        self.page.get_by_role("button", name=name, exact=True).first.click()
        return self


@pytest.fixture
def address(drifted, home, monkeypatch):
    drifted.commit({".claimdesk/config.toml": "[approval]\nself_approval = false\n"})
    drifted.clone("docs"), drifted.clone("payroll")
    drifted.desk().memory.remember(Viewer("ana@example.com", "coder"), "Likes quokka tea.")
    users = [
        User(
            sub=name,
            claims={"email": f"{name}@example.com", "email_verified": True, "name": name.title()}
            | claims,
        )
        for name, claims in PEOPLE.items()
    ]
    monkeypatch.setenv("CLAIMDESK_CLIENT_SECRET", "secret")
    # The account's own Streamlit settings would let a header say who is signed in.
    monkeypatch.setenv("STREAMLIT_SERVER_TRUSTED_USER_HEADERS", '{"Accept-Language": "email"}')
    command = [sys.executable, "-m", "claimdesk_console", "serve", "--port=0", "--no-browser"]
    with run_server_in_thread(user_claims=users, require_nonce=True) as provider:
        (home / "config.toml").write_text(CONFIG.format(port=provider.server_port))
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield re.search(r"http://\S+", server.stdout.readline())[0]
            finally:
                server.terminate()


def test_one_proposes_a_second_approves_and_a_viewer_changes_nothing(drifted, address, browser):
    repo, items = drifted, {item.subject: item for item in drifted.queue()}
    fares, holds = items["src/fares.py"], items["src/holds.py"]

    def last_author():
        return repo.git("log", "-1", "--format=%an <%ae>")

    # A link survives the sign-in. Ana may review, but not her own change.
    ana = Tab(browser, address).sign_in("ana", f"/?repo=shop&item={fares.id}")
    ana.shows_item(fares)
    ana.click("Propose this change")
    ana.shows("waits for a reviewer", ".outcome")
    proposed = repo.head()
    assert last_author() == "Ana <ana@example.com>"
    ana.go_to("Reviews")
    ana.shows("someone else must approve")
    expect(ana.page.get_by_role("button", name="Approve")).to_be_disabled()
    expect(ana.page).to_have_url(f"{address}/reviews?repo=shop")
    ana.go_to("Memory")
    ana.shows("Likes quokka tea.")

    guest = Tab(browser, address).sign_in("guest")
    expect(guest.page.locator("table.repositories .load b")).to_have_text(["3", "3"])
    expect(guest.page.locator("table.repositories td:first-child")).to_have_text(["docs", "shop"])
    guest.visit("/?repo=payroll").shows("No repository named payroll is open to you")
    guest.page.locator(".switcher summary").click()
    guest.page.locator(".switcher").get_by_role("link", name="shop").click()
    guest.shows("You are a viewer", ".outcome")
    for key in ("Enter", "x", "j", "Enter", "d"):
        guest.press(key)
    for title in ("Batch", "Memory", "Reviews", "Log"):
        guest.go_to(title)
        expect(guest.page.locator("[data-decides]:enabled")).to_have_count(0)
        assert "quokka" not in guest.page.content()
    expect(guest.page.get_by_role("button", name="Undo")).to_be_disabled()
    assert (repo.head(), repo.status()) == (proposed, "")

    guest.page.locator(".account summary").click()
    guest.click("Sign out")
    guest.page.wait_for_url(re.compile("end_session"))
    guest.sign_in("unverified").shows("does not say that ana@example.com is verified")
    guest.page.close()

    ben = Tab(browser, address).sign_in("ben", "/reviews?repo=shop")
    ben.shows("ana@example.com")
    ben.click("Approve")
    ben.shows("Commit", ".outcome")
    assert "src/fares_v2.py" in repo.read("AGENTS.md")
    assert last_author() == "Ben <ben@example.com>"

    for tab in (ana, ben):
        tab.visit(f"/?repo=shop&item={holds.id}").shows_item(holds)
    ben.press("Enter")
    ben.shows("Commit", ".outcome")
    decided = repo.head()
    ana.press("d")
    ana.shows("ben@example.com already decided", ".outcome")
    assert repo.head() == decided
