import json

import pytest

from claimdesk.checks.drift.numbering import allows


def test_languages(verdicts):
    files = {
        "pyproject.toml": '[project]\nrequires-python = ">=3.11"\ndependencies = ["fastapi"]\n',
        ".nvmrc": "v22.1.0\n",
        "go.mod": "module example.com/shop\n\ngo 1.23.4\n",
        "Cargo.toml": '[package]\nedition = "2024"\nrust-version = "1.85"\n',
        "pom.xml": "<java.version>21</java.version>",
        ".ruby-version": "3.4.1\n",
        "composer.json": json.dumps({"require": {"php": "^8.3"}}),
        "App.csproj": "<TargetFramework>net9.0</TargetFramework>",
    }
    expected = {
        "We use Python 3.9.": "We use Python 3.11.",
        "需要Python 3.8以上。": "需要Python 3.11以上。",
        "**Node.js version:** 18": "**Node.js version:** 22",
        "Go 1.21+ is needed.": "Go 1.23+ is needed.",
        "Rust 2021 edition.": "Rust 2024 edition.",
        "Java 17.": "Java 21.",
        "Ruby 3.2.": "Ruby 3.4.",
        "PHP 8.1.": "PHP 8.3.",
        "It targets .NET 8.": "It targets .NET 9.",
        "Python 3.12, Node 20+ and Go 1.23 work.": None,
        "Write Python 3.10 syntax for unions.": None,
        "**FastAPI**: a framework that needs Python 3.7+.": None,
        "Go 1.22+: do not copy loop variables.": None,
        "One plug-in is incompatible with the build that ships for old systems (Java 11).": None,
        "Python 3.8 is no longer supported.": None,
    }
    assert verdicts(files, expected) == expected


def test_dependencies_and_images(verdicts):
    needs = {"react": "^19.1.0", "next": "15.2.0", "uuid": "^9.0.0", "@prisma/client": "^6"}
    files = {
        "package.json": json.dumps({"dependencies": needs}),
        "compose.yaml": "services:\n  db:\n    image: postgres:16-alpine\n",
    }
    expected = {
        "React 18 draws it.": "React 19 draws it.",
        "Next.js v14.1 serves it.": "Next.js v15.2 serves it.",
        "PostgreSQL 14 stores it.": "PostgreSQL 16 stores it.",
        "The image is `postgres:15`.": "The image is `postgres:16-alpine`.",
        "The project uses Redux.": "?",
        "The project uses Prisma, React 19 and Next.js 14+.": None,
        "Ids are UUID v4.": None,
    }
    assert verdicts(files, expected) == expected


def test_a_dropped_dependency_names_the_manifest_that_had_it(repo):
    module = "module example.com/shop\n\nrequire (\n\texample.com/x/log v1.0.0\n%s)\n"
    rules = "- Fake the API with `http-mock`.\n"
    repo.commit({"go.mod": module % "\texample.com/x/http-mock v1.2.0\n", "AGENTS.md": rules})
    repo.commit({"go.mod": module % "", "api_test.go": "// http-mock was here\n"})

    [item] = repo.queue("drift")
    assert (item.subject, item.truth) == ("http-mock", "dropped from go.mod")


@pytest.mark.parametrize(
    ("spec", "inside", "outside"),
    [
        ("^1.2.0", (1, 9), (2,)),
        ("^0.4.1", (0, 4), (0, 5)),
        ("~1.2.0", (1, 2, 7), (1, 3)),
        (">=3.9,<3.13", (3, 12), (3, 13)),
        ("~> 7.1", (7, 2), (8,)),
        ("^16 || ^18", (18,), (17,)),
        ("==2.1.0", (2,), (2, 2)),
    ],
)
def test_what_a_spec_allows(spec, inside, outside):
    assert allows(spec, inside)
    assert not allows(spec, outside)


def test_a_dropped_package_in_plain_words_or_a_command(verdicts):
    def manifest(*names):
        return json.dumps({"dependencies": dict.fromkeys(names, "^1.0.0")})

    before = {
        "package.json": manifest("zod", "moment", "debug", "jest", "kafkajs"),
        "ui/package.json": json.dumps({"name": "@shop/ui"}),
    }
    expected = {
        "Dates are handled with moment.": "?",
        "Run `npx jest`.": "?",
        "Import buttons from `@shop/ui`.": "?",
        "Wait a moment, and run it with debug output.": None,
        "`kafkajs` is not a dependency.": None,
    }
    later = {"package.json": manifest("zod"), "ui/package.json": None}
    assert verdicts(before, expected, later) == expected


def test_the_versions_of_one_manifest_can_be_corrected_together(repo):
    manifest = json.dumps({"dependencies": {"react": "^19.0.0", "vite": "^7.0.0"}})
    repo.commit({"package.json": manifest, "AGENTS.md": "- React 18\n- Vite 5\n"})

    assert [item.group for item in repo.queue("drift")] == ["versions in package.json"] * 2


def test_a_version_or_library_that_is_only_spoken_of(verdicts):
    files = {
        "package.json": '{"dependencies": {"vue": "^3.1.0", "react": "^19.0.0"}}',
        "pyproject.toml": '[project]\nrequires-python = ">=3.13"\n',
        ".editorconfig": "[*]\nindent_style = space\n",
    }
    lines = [
        "The `-P` flag (Python 3.11+) keeps the path clean.",
        "The old kit needs Vue v2, and ours Vue v3.",
        "The kit needs Vue v2, v3 is for the app.",
        "Vue 2 allows filters.",
        "The bundler has support for all and supports React with no setup.",
        "By convention, layouts (`Grid`, `Tabs`, `Wizard`) come from the kit.",
    ]
    later = {"package.json": '{"dependencies": {"vue": "^3.1.0"}}'}
    assert verdicts(files, lines, later) == dict.fromkeys(lines)


def test_a_library_that_another_brings_along_is_there(verdicts):
    files = {"package.json": '{"devDependencies": {"vite": "^6.0.0"}}'}
    expected = {"The project uses esbuild.": None, "The project uses Webpack.": "?"}
    assert verdicts(files, expected) == expected


def test_a_version_may_name_a_feature_or_a_generation(verdicts):
    files = {
        "composer.json": '{"require": {"php": ">=8.4"}}',
        "go.mod": "module shop\n\ngo 1.25\n",
        "pyproject.toml": '[project]\nrequires-python = ">=3.12"\n',
        "package.json": '{"dependencies": {"svelte": "5.37.0", "vite": "7.1.0"}}',
    }
    expected = {
        "States are PHP 8.1 enums.": None,
        "Fields are PHP 8.1 readonly properties.": None,
        "Lists use Go 1.18 generics.": None,
        "Dispatch uses Python 3.10 match statements.": None,
        "Dispatch uses Python 3.10 structural pattern matching.": None,
        "It is a Go 1.23 backend.": "It is a Go 1.25 backend.",
        "Framework: Svelte 5.0": None,
        "Framework: Svelte 5.2": "Framework: Svelte 5.37",
        "Bundler: Vite 6.0": "Bundler: Vite 7.1",
    }
    assert verdicts(files, expected) == expected
