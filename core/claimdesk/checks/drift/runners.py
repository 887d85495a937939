"""What script runners understand without being told, from their own help."""

from typing import NamedTuple


class Runner(NamedTuple):
    manifest: str
    builtins: frozenset[str]
    runs_binaries: bool = False
    """`yarn eslint` runs a dependency's program, if no script has that name."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SHARED = """add audit bin cache config create dedupe exec help i info init install link list login
logout ls outdated pack publish rebuild remove rm uninstall unlink up update upgrade version view
whoami why"""
RUNNERS = {
    "npm": Runner(
        "package.json",
        _words(
            f"""{_SHARED} access adduser approve-scripts author bugs c ci cit clean-install
            completion ddp deprecate diff dist-tag dist-tags docs doctor edit explain explore find
            find-dupes fund get help-search home hook in install-ci-test install-test it la ll ln
            org owner ping pkg prefix profile prune query r rb repo restart root s sbom se search
            set show shrinkwrap star stars stop team token trust un undeprecate unpublish unstar
            v x"""
        ),
    ),
    "pnpm": Runner(
        "package.json",
        _words(
            f"""{_SHARED} approve-builds c cat-file cat-index ci deploy deprecate dist-tag dlx
            doctor env fetch find-hash get ignored-builds import install-test it licenses ll ln m
            multi patch patch-commit patch-remove pkg prune rb recursive root self-update server
            set setup store un"""
        ),
        runs_binaries=True,
    ),
    "yarn": Runner(
        "package.json",
        _words(
            f"""{_SHARED} autoclean check constraints dlx explain global import licenses node npm
            owner patch patch-commit plugin policies search set stage tag team unplug
            upgrade-interactive versions workspaces"""
        ),
        runs_binaries=True,
    ),
    "bun": Runner(
        "package.json",
        _words(f"{_SHARED} a build c ci feedback patch pm repl test x"),
        runs_binaries=True,
    ),
}
RUN = frozenset({"run", "run-script"})
NPM_SHORTCUTS = {"test": "test", "t": "test", "tst": "test", "start": "start"}
SELECTORS = ("--filter", "-F", "--workspace", "-w", "--prefix", "-C", "--dir", "--cwd")
EVERYWHERE = frozenset({"-r", "--recursive", "--workspaces", "-ws"})
# Programs that are not named after the package that brings them.
BINARIES = _words(
    """tsc tsserver tsgo playwright biome changeset nx ng sb cap vsce commitlint node svelte-kit
    rollup wrangler nest tauri lint-staged cz ncu dotenv run-s run-p"""
)
