"""Bindings, raw sources and lifespans, for claims in any channel."""

import pytest

from claimdesk import Action, BadInput, Choice, Viewer

NET = "src/app/net.py"
NOTES = "# Notes\n\n- The plain `port` of the service is 8080.\n- Deploys happen on Tuesdays.\n"


def bind(repo, claim, *evidence):
    desk = repo.desk()
    return desk.decide(desk.actor(), [Choice(claim, Action.BIND, evidence=evidence)])


def edit(repo, path, old, new):
    return repo.commit({path: repo.read(path).replace(old, new)})


def freshness(repo, path="MEMORY.md"):
    return [claim.freshness.value for claim in repo.claims(path)]


@pytest.fixture
def notes(service):
    service.commit({"MEMORY.md": NOTES})
    return service


def test_the_command_suggests_evidence_and_binds_to_it(notes):
    best = notes.json("bind", "MEMORY.md:3")["suggestions"][0]["name"]
    assert best == f"{NET}#port"
    notes.json("bind", "MEMORY.md:3", best)
    assert notes.read("MEMORY.md") == NOTES
    assert freshness(notes) == ["fresh", "unbound"]


def test_a_corrected_claim_stays_bound(notes):
    bind(notes, "MEMORY.md:3", f"{NET}:13-16")
    edit(notes, NET, "8080", "9090")
    notes.decide(notes.queue("stale")[0], "correct", text="The port is 9090. It is not secure.")
    assert freshness(notes) == ["fresh", "fresh", "unbound"]
    edit(notes, NET, "9090", "7070")
    assert freshness(notes.clone("copy")) == ["stale", "stale", "unbound"]


def test_a_context_files_correction_holds_once_it_is_approved(service):
    service.commit({"AGENTS.md": NOTES})
    bind(service, "AGENTS.md:3", "port")
    edit(service, NET, "8080", "9090")
    service.decide(service.queue("stale")[0], "correct")
    assert freshness(service, "AGENTS.md")[0] == "stale"
    service.decide(service.queue("change")[0], "approve")
    assert freshness(service, "AGENTS.md")[0] == "fresh"


def test_a_symbol_that_grows_at_its_end_has_changed(notes):
    bind(notes, "MEMORY.md:3", f"{NET}#name")
    edit(notes, NET, '"kiln"\n', '"kiln"\n    log()\n')
    assert freshness(notes)[0] == "stale"


def test_a_binding_follows_its_file_and_doubts_an_edited_sentence(notes):
    outcome = bind(notes, "MEMORY.md:3", "port")
    notes.commit({"MEMORY.md": None, "USER.md": NOTES})
    assert freshness(notes, "USER.md") == ["fresh", "unbound"]
    notes.commit({"USER.md": None, "MEMORY.md": NOTES.replace("8080", "80")})
    assert "own words were edited" in notes.queue("stale")[0].reason
    notes.undo(outcome)
    assert freshness(notes) == ["unbound", "unbound"]


def test_a_private_claims_binding_enters_no_commit(service):
    head = service.commit({".gitignore": "MEMORY.md\n", "MEMORY.md": NOTES})
    assert bind(service, "MEMORY.md:3", "port").commit is None
    assert (service.head(), service.status()) == (head, "")
    edit(service, NET, "8080", "9090")
    assert freshness(service)[0] == "stale"


@pytest.mark.parametrize("name", ["../x.py", f"{NET}:90-99", f"{NET}#nope", "nope", "MEMORY.md"])
def test_evidence_that_cannot_be_is_refused(notes, name):
    with pytest.raises(BadInput):
        bind(notes, "MEMORY.md:3", name)


@pytest.fixture
def cited(repo):
    page = "---\nsources: [raw/kiln.md]\n---\nGlaze melts at 1200 degrees.\n\nKilns are slow.\n"
    repo.commit({"raw/kiln.md": "Glaze melts at 1200 degrees.\n", "wiki/kilns.md": page})
    return repo


def test_a_page_goes_stale_with_its_raw_source(cited):
    cited.commit({"raw/kiln.md": "---\ntier: empirical\n---\nGlaze melts\nat 1200 degrees.\n"})
    assert freshness(cited, "wiki") == ["fresh", "fresh"]
    commit = edit(cited, "raw/kiln.md", "1200", "1100")
    assert freshness(cited, "wiki") == ["stale", "stale"]
    (item,) = cited.queue("stale")
    assert commit[:8] in item.reason
    cited.decide(item, "correct", text="Glaze melts at 1100 degrees.")
    assert freshness(cited, "wiki") == ["fresh", "fresh"]
    edit(cited, "raw/kiln.md", "1100", "1000")
    assert len(cited.queue("stale")) == 1


def test_editing_another_sentence_does_not_clear_a_lost_number(cited):
    edit(cited, "raw/kiln.md", "1200", "1100")
    edit(cited, "wiki/kilns.md", "slow", "hot")
    assert freshness(cited, "wiki") == ["stale", "fresh"]
    cited.decide(cited.queue("stale")[0], "reverify")
    assert freshness(cited, "wiki") == ["fresh", "fresh"]


def test_a_name_that_the_source_still_has_raises_no_sentence_of_its_own(repo):
    page = "---\nsources: [raw/kiln.md]\n---\nThe API is slow.\n\nThe API is old.\n"
    repo.commit({"raw/kiln.md": "The API is slow and old.\n\n[API]--[DB]\n", "wiki/kilns.md": page})
    edit(repo, "raw/kiln.md", "[API]--[DB]", "See the figure.")
    (item,) = repo.queue("stale")
    assert "no longer have" not in item.reason


def test_a_lost_name_raises_only_the_sentences_that_came_from_it(repo):
    said = ["The GlazeCo kiln fires in one night.", "Potters file their bugs with GlazeCo online."]
    page = "---\nsources: [raw/kiln.md]\n---\n" + "\n\n".join(said) + "\n"
    repo.commit({"raw/kiln.md": "A GlazeCo kiln fires within a night.\n", "wiki/kilns.md": page})
    edit(repo, "raw/kiln.md", "GlazeCo", "wood")
    assert [item.claims[0].text for item in repo.queue("stale")] == said[:1]


def test_the_list_of_sources_is_no_source(repo):
    page = "Glaze melts; see `raw/SOURCES.md`.\n"
    repo.commit({"raw/SOURCES.md": "- kiln\n", "raw/kiln.md": "Hot.\n", "wiki/kilns.md": page})
    edit(repo, "raw/SOURCES.md", "- kiln", "- kiln\n- glaze trial")
    assert repo.queue("stale") == []


def test_claims_expire_by_kind_until_they_are_reverified(repo):
    memory = "- The team plan costs $40 a month.\n- We plan to move offices.\n- Tea is at 4.\n"
    repo.commit({"MEMORY.md": memory, ".claimdesk/config.toml": "[lifespans]\nprice = 30\n"})
    assert freshness(repo) == ["expired", "unbound", "unbound"]
    repo.decide(repo.queue("stale")[0], "reverify")
    assert repo.queue("stale") == []
    repo.write({".claimdesk/config.toml": "[lifespans]\nprice = 0\n"})
    with pytest.raises(BadInput, match="number of days"):
        repo.queue()


def test_stale_after_expires_a_page_unless_it_is_deprecated(repo):
    page = "---\ntype: Note\nstale_after: 2020-01-01T00:00:00Z\n---\nKilns are slow.\n"
    retired = page.replace("type: Note", "status: deprecated").replace("slow", "old")
    repo.commit({"wiki/a.md": page, "wiki/b.md": retired})
    (item,) = repo.queue("stale")
    repo.decide(item, "reverify")
    assert "2020" not in repo.read("wiki/a.md")
    assert [c.freshness for c in repo.desk().claims(Viewer())] == ["unbound", "expired"]
