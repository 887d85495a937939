import json

import pytest


def test_package_scripts(verdicts):
    manifest = {"scripts": {"lint": "", "type-check": ""}, "devDependencies": {"eslint": "9"}}
    files = {
        "package.json": json.dumps(manifest),
        "web/package.json": json.dumps({"name": "web", "scripts": {"dev": ""}}),
    }
    expected = {
        "Run `npm run foo`.": "?",
        "Run `npm lint`.": "Run `npm run lint`.",
        "Run `pnpm typecheck`.": "Run `pnpm type-check`.",
        "Run `cd web && npm run lint`.": "?",
        "Run `pnpm --filter admin dev`.": "?",
        "Run `pnpm lint`, `pnpm i` and `yarn eslint .` first.": None,
        "Run `pnpm --filter web dev` or `npm run <script>`.": None,
        "Do not run `npm run deploy`.": None,
    }
    assert verdicts(files, expected) == expected


def test_targets_of_make_just_and_task(verdicts):
    files = {
        "Makefile": b"include more.mk\ntest lint: deps\n\tpytest\nrun-%:\n\techo\n",
        "more.mk": "deploy:\n",
        "justfile": "alias t := test\ntest name='':\n",
        "Taskfile.yml": "version: 3\ntasks:\n  db:reset:\n    cmds: []\n",
    }
    expected = {
        "Run `make bar`.": "?",
        "Run `just fmt`.": "?",
        "Run `task db-reset`.": "Run `task db:reset`.",
        "Run `make lint deploy V=1`, `make run-api`, `just t api` and `task db:reset`.": None,
        "Always make sure that it builds.": None,
    }
    assert verdicts(files, expected) == expected


def test_the_projects_own_program_and_extras(verdicts):
    files = {
        "pyproject.toml": """
            [project]
            name = "shop"
            scripts = { shop = "shop.cli:main" }
            optional-dependencies = { test = [] }
            """,
        "shop/cli.py": 'commands.add_parser("serve").add_argument("--dry-run")\n# --fast is gone\n',
    }
    expected = {
        "Run `shop migrate`.": "?",
        "Run `shop serve --fast`.": "?",
        "Pass the `--no-cache` flag in CI.": "?",
        'Run `pip install -e ".[dev]"`.': "?",
        "Run `shop serve --dry-run` after `uv sync --extra test`.": None,
        "Run `git push --force-with-lease`.": None,
    }
    assert verdicts(files, expected) == expected


def test_the_package_manager_is_the_one_with_the_lock_file(verdicts):
    files = {
        "package.json": json.dumps({"scripts": {"build": ""}}),
        "pnpm-lock.yaml": "",
        "uv.lock": "",
    }
    expected = {
        "Run `npm install`.": "Run `pnpm install`.",
        "Run `yarn build`.": "Run `pnpm build`.",
        "We use Poetry for dependencies.": "We use uv for dependencies.",
        "Run `poetry add --group dev x`.": "?",
        "Run `npm install -g pnpm` and `pip install uv` once.": None,
        "Use pnpm, not yarn.": None,
    }
    assert verdicts(files, expected) == expected


def test_a_command_whose_build_file_is_gone(repo):
    repo.commit({"app.py": "", "Makefile": "test:\n", "AGENTS.md": "- Run `make test`.\n"})
    repo.commit({"Makefile": None})

    [item] = repo.queue("drift")
    assert (item.subject, item.truth[:20]) == ("make test", "Makefile was deleted")


def test_a_renamed_script_or_target_is_known_by_what_it_does(verdicts):
    def files(script, target, **more):
        manifest = json.dumps({"scripts": {script: "tsc", **more}})
        return {"package.json": manifest, "Makefile": f"{target}:\n\tgofmt -w .\n".encode()}

    expected = {
        "Run `npm run check-types`.": "Run `npm run verify`.",
        "Run `make fmt`.": "Run `make tidy`.",
        "Never push without running `npm run audit`.": "?",
        "To run a single test: `npm run test:one`.": "?",
        "Run the slow checks, e.g. `npm run e2e`.": "?",
        "Use what the package has, e.g. `npm run start:dev`.": None,
    }
    before, after = files("check-types", "fmt", e2e="playwright"), files("verify", "tidy")
    assert verdicts(before, expected, after) == expected


def test_what_a_command_picks(verdicts):
    files = {
        "Cargo.toml": '[package]\nname = "kit"\n[features]\ntls = []\n',
        "tests/parse.rs": "",
        "tox.ini": "[testenv:lint]\n",
        "noxfile.py": "def unit_tests(session): ...\n",
        "pom.xml": "<module>api</module>",
        "lib/tasks/data.rake": "namespace :data do\n  task :import\nend\n",
        "bin/rails": "",
    }
    expected = {
        "Run `cargo build --features tls,metrics`.": "?",
        "Run `cargo test --test render`.": "?",
        "Run `tox -e docs`.": "?",
        "Run `uv run nox -s docs`.": "?",
        "Run `mvn -pl worker verify`.": "?",
        "Run `bin/rails data:export`.": "?",
        "Run `cargo test --features tls,serde/std --test parse` and `tox -e py312,lint`.": None,
        "Run `nox -s unit-tests`, `mvn -pl api verify` and `bin/rails db:migrate`.": None,
    }
    assert verdicts(files, expected) == expected


def test_commands_that_work_although_nothing_declares_them(verdicts):
    files = {
        "Makefile": "_run:\n\t$(MAKE) -f a.mk $(MAKECMDGOALS)\n$(MAKECMDGOALS): %: _run\n",
        "shot.py": 'options.add_argument("--no-sandbox")\n',
        "old.py": 'options.add_argument("--no-sandbox")\nx = 1\n',
        "package.json": "{}",
        "pnpm-lock.yaml": "",
    }
    lines = ["Run `make lint`.", "Pass `--no-sandbox` to it.", "Hooks run during `npm install`."]
    assert verdicts(files, lines, {"old.py": None}) == dict.fromkeys(lines)


def test_a_slash_may_stand_between_commands(verdicts):
    expected = {"`make build / make lint`": None, "`make build / make docs`": "?"}
    assert verdicts({"Makefile": "build:\nlint:\n"}, expected) == expected


@pytest.mark.parametrize(
    ("remark", "count"), [("Instead of:   Use:", 0), ("Before a push:", 1), ("Daily", 1)]
)
def test_a_fence_of_what_to_write_instead_needs_no_build_file(repo, remark, count):
    page = f"# Rules\n\n```sh\n# {remark}\ncargo test   wrap cargo test\n```\n"
    repo.commit({"main.go": "", "AGENTS.md": page})
    assert len(repo.queue("drift")) == count
