CODE = "".join(f"def step_{n}():\n    return {n}\n" for n in range(9))


def test_a_renamed_file_is_corrected_with_the_commit_that_renamed_it(repo):
    repo.commit({"src/old.py": CODE, "MEMORY.md": "- Billing lives in `src/old.py`.\n"})
    renamed = repo.commit({"src/old.py": None, "src/billing.py": CODE})

    [item] = repo.queue("drift")
    assert item.subject == "src/old.py"
    assert item.truth.startswith(f"renamed to src/billing.py in commit {renamed[:7]}")

    repo.decide(item, "correct")
    assert repo.read("MEMORY.md") == "- Billing lives in `src/billing.py`.\n"
    assert repo.queue("drift") == []


def test_a_moved_folder_is_one_item_and_one_decision(repo):
    notes = (
        "- Routes are in `lib/routes.py`.\n- See [lib/db.py](lib/db.py).\n- Read `lib/` first.\n"
    )
    repo.commit({"lib/routes.py": CODE, "lib/db.py": "URL = 1\n", "MEMORY.md": notes})
    repo.git("mv", "lib", "server")
    repo.commit()

    [item] = repo.queue("drift")
    assert (item.subject, len(item.claims)) == ("lib/", 3)

    repo.decide(item, "correct")
    assert repo.read("MEMORY.md") == notes.replace("lib/", "server/")


def test_invalidating_is_suggested_only_for_a_claim_that_is_all_about_the_deleted_file(repo):
    rules = "- `src/cache.py`: the cache.\n- Keep `src/app.py` and `src/jobs.py` small.\n"
    repo.commit({"src/cache.py": CODE, "src/jobs.py": "x\n", "src/app.py": "", "AGENTS.md": rules})
    repo.commit({"src/cache.py": None, "src/jobs.py": None})

    suggested = {item.subject: item.suggestion for item in repo.queue("drift")}
    assert suggested["src/cache.py"].action == "invalidate"
    assert (suggested["src/jobs.py"].action, suggested["src/jobs.py"].texts) == ("correct", {})


def test_paths_that_never_existed(verdicts):
    files = {"src/app.py": "", "src/core/auth.py": "", "docs/guide.md": "", ".gitignore": "var/\n"}
    expected = {
        "The entry point is `src/old.py`.": "?",
        "Logins are in `src/auth.py`.": "Logins are in `src/core/auth.py`.",
        "入口文件在`src/start.py`中。": "?",
        "Read [the guide](guide/guide.md).": "Read [the guide](docs/guide.md).",
        "Follow @docs/style.md here.": "?",
        "Open [it](mdc:src/gone.py).": "?",
        "The API is #[[file:docs/api.yaml]] in full.": "?",
        "Start with `python src/serve.py`.": "?",
        "`src/app.py:12` starts it, and `core/auth.py` checks it.": None,
        "All of `src/**/*.py` is typed, see `docs/guide.md#setup`.": None,
        "Ask @maintainer about `@types/node` and Node.js.": None,
        "Run one with `pytest src/test_file.py`.": None,
        "It follows the model of `src/volume/protection/pvc`.": None,
        "Run any with `uv run python script.py`.": None,
        "Create `src/plugin.py` for a plugin.": None,
        "Keep modules small, e.g. `src/orders.py`.": None,
        "Never add `src/utils.py`.": None,
        "不要创建`src/misc.py`。": None,
        "Read `src/local.py` if it exists.": None,
        "Tests go in `src/<name>_test.py` or `src/my_module.py`.": None,
        "State is kept in `var/state.json` and `dist/app.js`.": None,
        "Call `/api/users` or read `/etc/app/config.toml`.": None,
        "The upstream project has it in `src/parser.py`.": None,
    }
    assert verdicts(files, expected) == expected


def test_a_drawn_tree_is_read_through_its_parents(repo):
    drawing = """
        ```
        .                   # the shop
        ├── src/
        │   ├── app.py
        │   ├── cart.py     # the basket
        │   └── ...
        ├── build/          # output
        └── tools/
            └── seed.py
        ```
        """
    repo.commit({"src/app.py": "", "src/cart.py": CODE, "tools/seed.py": "", "AGENTS.md": drawing})
    repo.git("mv", "src/cart.py", "src/basket.py")
    repo.commit()

    [item] = repo.queue("drift")
    assert list(item.suggestion.texts.values()) == ["│   ├── basket.py   # the basket"]


def test_a_nested_file_names_paths_from_its_own_folder(repo):
    rules = "- Start in `src/main.ts`.\n- Types are in `../shared/types.ts`.\n- See `src/ui.ts`.\n"
    repo.commit({"web/src/main.ts": "", "shared/types.ts": "", "web/AGENTS.md": rules})

    assert [item.subject for item in repo.queue("drift")] == ["src/ui.ts"]


def test_a_python_module_is_followed_by_its_dotted_name(repo):
    rules = "- Start with `python -m shop.server`.\n- `shop.version` is a string.\n"
    repo.commit({"shop/server.py": CODE, "shop/__init__.py": "", "AGENTS.md": rules})
    repo.git("mv", "shop/server.py", "shop/web.py")
    repo.commit()

    [item] = repo.queue("drift")
    assert list(item.suggestion.texts.values()) == ["Start with `python -m shop.web`."]


def test_a_bare_name_in_a_nested_file_means_the_file_beside_it(repo):
    rules = "- Requests go through `router.py` first.\n"
    repo.commit({"api/router.py": CODE, "web/router.py": "", "api/AGENTS.md": rules})
    repo.git("mv", "api/router.py", "api/dispatch.py")
    repo.commit()

    [item] = repo.queue("drift")
    assert list(item.suggestion.texts.values()) == ["Requests go through `dispatch.py` first."]


def test_paths_as_each_ecosystem_spells_them(verdicts):
    before = {
        "go.mod": "module example.com/shop\n",
        "internal/auth/jwt.go": CODE,
        "src/hooks/useCart.ts": CODE + "cart\n" * 40,
        "java/com/shop/mail/Sender.java": "class Sender {}\n" * 9,
        "docs/setup.md": "# Set-up\n\n## Install `uv`\n",
        "docs/deploy.md": "Ship it.\n",
        "tests/test_db.py": "def test_save(): ...\n",
        "cmd/shop/main.go": "",
    }
    moves = {
        "internal/auth/jwt.go": "internal/login/jwt.go",
        "src/hooks/useCart.ts": "src/state/useCart.ts",
        "java/com/shop/mail/Sender.java": "java/com/shop/post/Sender.java",
    }
    later = dict.fromkeys(moves) | {new: before[old] for old, new in moves.items()}
    later |= {"docs/deploy.md": None, "docs/ops/deploy.md": "All is new here.\n"}
    expected = {
        "internal/auth checks tokens.": "internal/login checks tokens.",
        "Import `example.com/shop/internal/auth`.": "Import `example.com/shop/internal/login`.",
        "Import `@/hooks/useCart`.": "Import `@/state/useCart`.",
        "Mail is in `com.shop.mail`.": "Mail is in `com.shop.post`.",
        "See [deploy.md](docs/deploy.md).": "See [deploy.md](docs/ops/deploy.md).",
        "See `docs/Setup.md`.": "See `docs/setup.md`.",
        "See [how](docs/setup.md#database).": "?",
        "Run `pytest tests/test_db.py::test_load`.": "?",
        "Run `go build -o bin/shop ./cmd/api`.": "?",
        "Lint rules are in `.golangci.yml`.": "?",
        "See [how](docs/setup.md#install-uv) and `tests/test_db.py::test_save`.": None,
        "Logins use Passport.js for read/write access.": None,
        "Run `bun build <a.html|b.ts>` on the branch `docs/fix-typo`.": None,
    }
    assert verdicts(before, expected, later) == expected


def test_entries_for_what_one_commit_deleted_share_a_group(repo):
    rules = "- `src/cache.py`: the cache.\n- `src/jobs.py`: jobs.\n- `web/js/`: the bundle.\n"
    files = {"src/cache.py": CODE, "src/jobs.py": "x\n", "web/js/app.js": "y\n"}
    repo.commit({**files, "src/app.py": "", "AGENTS.md": rules + "- Notes are in `.notes/all/`.\n"})
    deleting = repo.commit({**dict.fromkeys(files), ".gitignore": "web/js/*\n"})

    assert [item.group for item in repo.queue("drift")] == [f"deleted in commit {deleting[:7]}"] * 2
    assert repo.queue("drift")[0].group  # from the index, this time


def test_many_entries_that_never_existed_are_one_item(repo):
    lines = "".join(f"├── {name}.py\n" for name in [*"abcdefghijklmnop", "qq", "rr", "ss", "tt"])
    files = {f"src/{name}.py": "" for name in "abcdefghijklmnop"}
    repo.commit({**files, "AGENTS.md": f"```\nsrc/\n{lines}```\n"})

    [item] = repo.queue("drift")
    assert item.summary == "4 entries of the drawn tree are not there"
    assert (item.suggestion.action, len(item.claims)) == ("invalidate", 4)


def test_a_claim_that_tells_of_the_deletion_is_true(verdicts):
    expected = dict.fromkeys(
        ["The server (`old.py`, one file) was **deleted**.", "`old.py` was slow."]
    )
    assert verdicts({"old.py": CODE, "app.py": ""}, expected, {"old.py": None}) == expected


def test_a_module_that_became_a_folder_is_corrected_to_it(verdicts):
    later = {"src/state.py": None, "src/state/idle.py": "idle\n", "src/state/busy.py": "busy\n"}
    expected = {"`src/state.py`: the states.": "`src/state/`: the states."}
    assert verdicts({"src/state.py": CODE}, expected, later) == expected


def test_what_only_looks_like_a_path_of_ours(verdicts):
    files = {
        "src/kernel/types.ts": "",
        "src/engine.cpp": "",
        "build.sh": "",
        "Acme/Auth/Login.php": "x",
        "cards/Big Deck 2.txt": "",
        "jobs/run-1/a.yml": "a",
        "jobs/keep.yml": "b",
    }
    lines = [
        "Import from `kernel/types.js`.",
        "The backend is in llama.cpp for now.",
        "The build is in build.ps1/build.sh today.",
        r"Use `Acme\Auth\Login.php\Trait` or `Acme\Auth`.",
        "Edit `cards/Big Deck 2.txt` with care.",
        "The script sweeps `jobs/run-*` each night.",
    ]
    later = {"Acme/Auth/Login.php": None, "jobs/run-1/a.yml": None}
    assert verdicts(files, lines, later) == dict.fromkeys(lines)


def test_a_folder_that_ignores_everything_excuses_no_path_elsewhere(verdicts):
    files = {"app/main.php": "", "storage/cache/.gitignore": "*\n!.gitignore\n"}
    expected = {"Jobs are in `app/jobs.php`.": "?", "Views are in `storage/cache/views/`.": None}
    assert verdicts(files, expected) == expected


def test_the_one_missing_member_of_a_list(verdicts):
    files = {"src/core/auth/a.ts": "export function useUser() {}\nexport function useTeam() {}\n"}
    files |= {f"src/core/chat/part{n}.ts": "" for n in range(41)}
    expected = {
        "It has helpers (`rehype/`, `auth/`, `chat/`).": "?",
        "Hooks (`useUser`, `useThread`, `useTeam`) come first.": "?",
        "So do `useUser`, `useFancy` and `useOther`.": None,
    }
    assert verdicts(files, expected) == expected


def test_a_file_that_code_and_fixtures_keep_only_as_a_legacy_is_gone(verdicts):
    files = {
        ".shopconfig": "a\n",
        "tests/fixtures/.shopconfig": "b\n",
        "paths.js": "const LEGACY_FILE = '.shopconfig';\n",
    }
    expected = {"Settings (excluding keys) are managed in the `.shopconfig` file.": "?"}
    assert verdicts(files, expected, {".shopconfig": None}) == expected


def test_a_drawing_of_imports_or_of_a_missing_folder_is_not_placed_elsewhere(repo):
    imports = "```\njs/\n├── api.ts\n│   └── cart.ts\n└── cart.ts\n```\n"
    missing = "```\njs/remote/\n├── api.ts\n├── cart.ts\n└── types.ts\n```\n"
    repo.commit({"js/api.ts": "", "js/cart.ts": "", "AGENTS.md": f"{imports}\n{missing}"})
    assert repo.queue("drift") == []


def test_what_may_be_empty_or_only_shows_a_mapping(verdicts):
    lines = [
        "Pictures live in `shop/images/`.",
        "Names mirror the source: `shop/a.py` → `shop/a_spec.py`.",
        "Run `python -m shop.demoB_flat` to see it.",
    ]
    assert verdicts({"shop/demoB_flat.py": ""}, lines) == dict.fromkeys(lines)


def test_a_report_that_a_file_is_absent_is_true(verdicts):
    rules = "`.github/copilot-instructions.md`"
    absent = (
        f"Copilot rules: none found in {rules}.",
        f"Nothing is in {rules}.",
        f"{rules}: none.",
        f"{rules}: not found.",
        f"{rules} — absent.",
        f"Copilot rules in {rules} were not found.",
        f"Copilot rules ({rules}): none present.",
        f"Checked {rules} (missing).",
        f"Copilot rules in {rules}: N/A",
    )
    expected = dict.fromkeys(absent) | {
        "See `.github/errors.md` for each not found error.": "?",
        "`.github/gaps.md`: missing features.": "?",
        "`.github/strict.md`: none of the rules may be skipped.": "?",
    }
    files = {".github/CODEOWNERS": "", "app.py": ""}
    for line, verdict in expected.items():
        assert verdicts(files, [line]) == {line: verdict}


def test_a_tools_config_in_another_language_is_offered(verdicts):
    expected = {"Budgets are in `next.config.js`.": "Budgets are in `next.config.ts`."}
    assert verdicts({"next.config.ts": "", "app.js": ""}, expected) == expected


def test_a_drawn_folder_may_only_hold_a_place(repo):
    remarks = {
        "a": "placeholder",
        "b": "reserved for hooks",
        "c": "单元测试占位",
        "d": "unit tests",
    }
    drawn = "".join(f"├── {name}/  # {remark}\n" for name, remark in remarks.items())
    there = "".join(f"├── part{n}.py\n" for n in range(16))
    files = {f"app/part{n}.py": "" for n in range(16)}
    repo.commit({**files, "AGENTS.md": f"```\napp/\n{drawn}{there}```\n"})
    assert [item.subject for item in repo.queue("drift")] == ["d/"]
