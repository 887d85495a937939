"""What must hold of each parser, whatever it is given. Each may raise only the named errors."""

import json
import subprocess
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path

from claimdesk import Actor, BadInput, ClaimdeskError, Desk, Refused, Viewer, scanning
from claimdesk.checks.conflicts import statement
from claimdesk.checks.conflicts.lexicon import lexicon_of
from claimdesk.checks.drift import shell
from claimdesk.checks.drift.statement import Statement
from claimdesk.ledger import Ledger, records
from claimdesk.memory import dates
from claimdesk.memory.bridges import moments
from claimdesk.memory.bridges.export import Export
from claimdesk.memory.bridges.reader import Intake
from claimdesk.memory.bridges.readers import READERS
from claimdesk.model import Channel, Claim, Form, Origin, Scope, no_progress, secrets
from claimdesk.model.globs import matches
from claimdesk.model.memory import Memory
from claimdesk.model.times import format_time
from claimdesk.repo.edited_tree import EditedTree
from claimdesk.repo.git import Git
from claimdesk.repo.journal import Write
from claimdesk.repo.owners import Owners
from claimdesk.repo.text import Text, decode, split_lines
from claimdesk.repo.work_tree import WorkTree
from claimdesk.sources import front_matter, openwiki
from claimdesk.sources.markdown import edits
from claimdesk.sources.memories import source_of
from claimdesk.sources.openwiki import okf, resources, sidecar
from claimdesk.sources.page import Page, Provenance, parse_page
from claimdesk.sources.wiki import citations
from fuzz.seeds import FILES

Target = Callable[[bytes, Path], None]
"""It is given a folder of its own too."""
TARGETS: dict[str, Target] = {}
_CONTEXT = Provenance(Channel.CONTEXT, Origin.HUMAN, Scope())
_A_MEMORY = Memory(text="x", recorded_at=moments.moment("2025", ""))


def target(check: Callable[[Text, Path], None]) -> None:
    def run(data: bytes, folder: Path) -> None:
        with suppress(ClaimdeskError):
            text = decode("wiki/page.md", data)
            check(text, folder)

    TARGETS[check.__name__] = run


def _encodings(data: bytes, _: Path) -> None:
    try:
        text = decode("page.md", data)
    except BadInput:
        return
    assert text.encode(text.content) == data
    assert "".join(split_lines(text.content)) == text.content


TARGETS["encodings"] = _encodings


@target
def spans(text: Text, _: Path) -> None:
    """Each claim's words stand at its place, and no two places overlap."""
    page, done = parse_page(text), 0
    assert Page.from_bytes(page.to_bytes()) == page
    for claim in page.claims(_CONTEXT):
        assert done <= claim.start < claim.end <= len(text.content)
        done = claim.end
        assert len(split_lines(text.content[: claim.start + 1])) == claim.line
        assert len(split_lines(text.content[: claim.end])) == claim.end_line
        written = iter(text.content[claim.start : claim.end])
        assert all(c in written for c in "".join(secrets.MASK.sub("", claim.text).split()))


@target
def markdown_edits(text: Text, _: Path) -> None:
    """An edit names the bytes that it replaces, and touches no other claim."""
    claims = parse_page(text).claims(_CONTEXT)
    for claim in (c for c in claims[:8] if not secrets.MASK.search(c.text)):
        made = [edits.remove(text, claim)]
        assert made[0].start <= claim.start and claim.end <= made[0].end
        with suppress(Refused):
            same = edits.reword(text, claim, claim.text)
            assert same.after == same.before
            made.append(edits.reword(text, claim, f"{claim.text} zebra"))
            assert made[1].after.count("zebra") == made[1].before.count("zebra") + 1
        for edit in made:
            assert text.content[edit.start : edit.end] == edit.before
            assert [c for c in claims if c.start < edit.end and edit.start < c.end] == [claim]


@target
def front_matters(text: Text, _: Path) -> None:
    """Values are printable, and a field is written without a change to the page below."""
    values, _problem = front_matter.parse(text.content)
    json.dumps([values, *map(front_matter.strings, values.values())], ensure_ascii=False).encode()
    page = Text(text.path, f"---\n{text.content}\n---\nBody\n")
    event = {"by": "human:ana", "at": "2025-01-01"}
    for edit in (okf.with_sources(page, ["repo://a.py"]), okf.with_verified(page, ("h",), event)):
        if edit:
            assert page.content[edit.start : edit.end] == edit.before
            edited = page.content[: edit.start] + edit.after + page.content[edit.end :]
            assert okf.body_of(edited) == okf.body_of(page.content)


@target
def wiki_pages(text: Text, _: Path) -> None:
    """Marks lie on the page, and links and marks name claims that it has."""
    page, lines = parse_page(text, wiki=()), len(split_lines(text.content))
    outline = Page.from_bytes(page.to_bytes()).outlined(())
    for mark in (*outline.marks, *outline.homes):
        assert 1 <= mark.line <= mark.end_line <= lines
    rows = [mark.row for mark in outline.marks] + [link[1] for link in outline.links]
    assert all(-1 <= row < len(page.rows) for row in rows + [c[1] for c in outline.citations])
    assert len(citations.plain(text.content)) <= len(text.content)


@target
def sidecars(text: Text, _: Path) -> None:
    """Each claim's place holds its statement, and each resource is written as it is read."""
    document = sidecar.load(text.path, text.content)
    claims = openwiki.reread(source_of(_A_MEMORY), text)
    for claim, stored in zip(claims, document["claims"], strict=True):
        assert json.loads(text.content[claim.start : claim.end]) == stored["statement"]
        for place in (resources.parse(piece["resource"]) for piece in stored["evidence"]):
            assert ".." not in place.path.split("/")
            assert resources.parse(resources.write(place)) == place
    assert json.loads(sidecar.dump(document).encode()) == document


@target
def decisions(text: Text, _: Path) -> None:
    """A record that loads can be folded, printed and loaded again."""
    decision = records.load(text.path, text.content)
    Ledger([decision]).about(Claim("", "", ""))
    again = records.load(text.path, records.dump(decision).encode().decode())
    assert (again.recorded_at, len(again.claims)) == (decision.recorded_at, len(decision.claims))


@target
def memories(text: Text, _: Path) -> None:
    memory = Memory.load(text.content)
    assert memory.claim.text or not memory.text
    assert Memory.load(memory.dump().encode().decode()) == memory


@target
def codeowners(text: Text, _: Path) -> None:
    for path in ("AGENTS.md", "docs/a b/c.md", "a/" * 20 + "a" * 40):
        assert all(owner in text.content for owner in Owners(text.content).of(path))
        matches(path, text.content.split()[:20])


@target
def commands(text: Text, _: Path) -> None:
    """Each word of a command stands where it is said to."""
    for form in (Form.COMMAND, Form.SENTENCE):
        for command in shell.commands([Statement(Claim("", text.content, "", form=form))]):
            assert all(text.content.startswith(word.text, word.start) for word in command.words)
            assert set(command.launched.operands()) <= set(command.words)


@target
def times(text: Text, _: Path) -> None:
    """A relative date is in the text, and a time that is read survives being stored."""
    meant = dates.resolved(text.content, date(2025, 3, 14))
    assert all(said in text.content for said in meant)
    assert len(dates.spelled_out(text.content, meant)) >= len(text.content)
    for order in moments.ORDERS:
        time = moments.moment(text.content, "time", order)
        assert moments.moment(format_time(time), "time") == time


@target
def quantities(text: Text, _: Path) -> None:
    assert all(q.equals(q) for q in statement.read(text.content, lexicon_of()).quantities)


@target
def masks(text: Text, _: Path) -> None:
    """A mask can be taken off again."""
    if not secrets.MASK.search(text.content):
        assert secrets.unmask(secrets.mask(text.content), text.content) == text.content


@target
def exports(text: Text, folder: Path) -> None:
    """Whatever a reader gives can be stored."""
    file = folder / ("export.md" if "§" in text.content else "export")
    file.write_text(text.content, "utf-8")
    export = Export(file)
    reader = next((reader for reader in READERS if reader.recognises(export)), None)
    for record in reader.read(export, Intake()) if reader else ():
        json.dumps([record.outside_id, record.held], ensure_ascii=False).encode()
        for _, memory in record.history:
            assert json.loads(memory.dump().encode())["text"] == memory.text


@target
def backups(text: Text, folder: Path) -> None:
    """After any import of claimdesk's own export, the store can still be read."""
    (file := folder / "backup.json").write_text(text.content, "utf-8")
    memory = _desk(folder).memory
    try:
        memory.bridges.import_files(Actor(""), [file], format="claimdesk")
    except BadInput as error:
        assert "The store" not in str(error)
        return
    try:
        memory.bridges.waiting(Viewer())
        json.dumps(memory.export(), ensure_ascii=False).encode()
    except ClaimdeskError as error:
        raise AssertionError from error
    finally:
        with _desk(folder)._store.writing() as db:
            for table in ("memory", "memory_event", "memory_import", "posting", "private_decision"):
                db.exec_driver_sql(f"DELETE FROM {table}")


@target
def configs(text: Text, folder: Path) -> None:
    _scan(folder, text, ".claimdesk/config.toml")


@target
def manifests(text: Text, folder: Path) -> None:
    """The files against which claims are checked. The first line names one."""
    name, _, content = text.content.partition("\n")
    if name in FILES:
        _scan(folder, Text(name, content), name)


@target
def scans(text: Text, folder: Path) -> None:
    """Every check, on one text in three channels."""
    _scan(folder, text, "AGENTS.md", "MEMORY.md", "wiki/page.md")


class _NoCache:
    def get(self, *_: object) -> dict[str, bytes]:
        return {}

    put = keep = get


def _scan(folder: Path, text: Text, *paths: str) -> None:
    tree = EditedTree(_tree(folder), [Write(path, None, text.content.encode()) for path in paths])
    found = scanning.scan(tree, Ledger(), _NoCache(), no_progress).found
    json.dumps([item.to_json() for item in found])


@cache
def _tree(folder: Path) -> WorkTree:
    root = folder / "repo"
    subprocess.run(["git", "init", "-q", root], check=True)
    for path, content in FILES.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(content, "utf-8")
    return WorkTree(Git.find(root))


@cache
def _desk(folder: Path) -> Desk:
    return Desk(_tree(folder).git.root)
