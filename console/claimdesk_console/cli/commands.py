"""Every command, in the order that `--help` lists them."""

from collections.abc import Collection
from importlib import import_module

import typer

from claimdesk_console.cli.root import root

# The name, where it is written, and its line in the list.
COMMANDS = (
    ("serve", "serve.serve", "Open the console."),
    ("demo", "serve.demo", "Build a sample repository and open it."),
    ("queue", "reading.queue", "List the open items, most important first."),
    ("check", "check.check", "In CI: fail on drift and contradictions."),
    ("reviews", "reviews.reviews", "List the changes that wait for a reviewer."),
    ("claims", "reading.claims", "List claims, each with its doubts."),
    ("sources", "reading.sources", "Say what was read, what was skipped, and why."),
    ("search", "wiki.search", "Find claims in any channel."),
    ("cited", "wiki.cited", "List the sources that wikis cite."),
    ("rate", "wiki.rate", "Give sources a tier."),
    ("questions", "wiki.questions", "List open questions."),
    ("align", "wiki.align", "Show what each finding of a conflict measures."),
    ("decide", "deciding.decide", "Decide an item, as one commit."),
    ("decide-group", "batches.decide_group", "Decide every open item of a group."),
    ("stale", "binding.stale", "List the stale items."),
    ("bind", "binding.bind", "Bind a claim to evidence."),
    ("reanchor", "binding.reanchor", "Point claims at where their evidence moved."),
    ("propose", "proposing.propose", "Propose what to do with a stale claim."),
    ("accept", "batches.accept", "Accept every proposal that stands."),
    ("undo", "deciding.undo", "Reverse a decision, as a new one."),
    ("log", "reading.log", "List decisions, newest first."),
    ("history", "reporting.history", "Replay the past."),
    ("report", "reporting.report", "Write the dashboard as HTML or CSV."),
    ("remember", "remembering.remember", "Write a memory, and say what it disagrees with."),
    ("recall", "remembering.recall", "Find memories, each with its doubts."),
    ("import", "bridges.import_", "Read memories from another store's export."),
    ("import-store", "bridges.import_store", "Read memories from another store itself."),
    ("write-back", "bridges.write_back", "Send decisions back to another store."),
    ("export", "remembering.export", "Save private memories and decisions."),
    ("forget", "remembering.forget", "Erase one user's private memories and decisions."),
    ("mcp", "agents.mcp", "Serve agents over stdio."),
    ("doctor", "doctor.doctor", "Check the ledger against git, and repair it."),
    ("memory", "memory.app", "List memories, or decide on one."),
    ("models", "models.app", "Install the optional models."),
)


def application(words: Collection[str] | None = None) -> typer.Typer:
    """Given the words of a call, it imports only the commands among them and lists the rest."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(root)
    for name, place, summary in COMMANDS:
        if words is not None and name not in words:
            app.command(name, short_help=summary)(lambda: None)
            continue
        module, _, attribute = place.partition(".")
        command = getattr(import_module(f"{__package__}.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, short_help=summary)
        else:
            app.command(name, short_help=summary)(command)
    return app
