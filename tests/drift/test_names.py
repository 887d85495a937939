def test_a_name_that_survives_only_in_tests_and_comments_is_gone(repo):
    rules = "- Totals come from `sum_cart`.\n"
    repo.commit({"src/cart.py": "def sum_cart(items):\n    pass\n", "AGENTS.md": rules})
    repo.commit({"src/cart.py": "# sum_cart was slow\n", "tests/test_cart.py": "sum_cart([])\n"})

    [item] = repo.queue("drift")
    assert (item.subject, item.truth) == ("sum_cart", "removed from src/cart.py")
    assert item.passages[0].text == "def sum_cart(items):"


def test_a_renamed_function_is_corrected_even_before_the_commit(repo):
    code = "export function %s(id: string) {\n  return db.find(id);\n}\n"
    repo.commit({"src/users.ts": code % "getUser", "AGENTS.md": "- Call `getUser(id)` first.\n"})
    repo.write({"src/users.ts": code % "findUser"})

    [item] = repo.queue("drift")
    assert list(item.suggestion.texts.values()) == ["Call `findUser(id)` first."]


def test_a_librarys_name_that_fell_out_of_use_is_not_ours(repo):
    rules = "- Group rows with `groupBy`.\n"
    repo.commit({"a.js": "import { groupBy } from 'rows';\ngroupBy(x);\n", "AGENTS.md": rules})
    repo.commit({"a.js": "run();\n"})

    assert repo.queue("drift") == []


def test_names_with_no_history(verdicts):
    code = """
        import os
        def load_settings(provider):
            return os.environ[f"{provider}_BASE_URL"], os.getenv("SHOP_TOKEN")
        """
    expected = {
        "Call `read_config()` at start-up.": "?",
        "`PriceTable` in `src/settings.py` holds prices.": "?",
        "Set `SHOP_SECRET` first.": "?",
        "Call `load_settings()`, and set `SHOP_TOKEN` and `ACME_BASE_URL`.": None,
        "Call `isinstance()` sparingly.": None,
        "Never call `drop_all()`.": None,
        "Name functions in snake_case: `fetch_rows()`.": None,
    }
    assert verdicts({"src/settings.py": code}, expected) == expected


def test_a_plain_word_counts_if_it_was_ours_when_the_claim_was_written(verdicts):
    code = "pub trait Plugin {}\npub enum Mode {\n    Fast,\n    DryRun,\n}\n"
    java = "class BillingService {\n  public User findByEmail(String e);\n  public void purge();\n}"
    expected = {
        "Implement the `Plugin` trait.": "?",
        "`Mode::DryRun` writes nothing.": "?",
        "BillingService charges cards.": "?",
        "`BillingService.purge` runs nightly.": "?",
        "Never call `findByEmail()` outside a transaction.": "?",
        "Never call `findByEmail()`.": None,
        "Return a `Result`, and call `cache.purge` on GitHub.": None,
    }
    later = {"lib.rs": "pub enum Mode {\n    Fast,\n}\n", "Billing.java": None}
    assert verdicts({"lib.rs": code, "Billing.java": java}, expected, later) == expected


def test_a_variable_that_became_a_field_of_the_settings_is_still_read(verdicts):
    before = {"app.py": 'ttl = os.getenv("CACHE_TTL")\nkey = os.getenv("SIGNING_KEY")\n'}
    later = {"app.py": "class Settings(BaseSettings):\n    cache_ttl: int\n"}
    expected = {"Set `CACHE_TTL` first.": None, "Set `SIGNING_KEY` first.": "?"}
    assert verdicts(before, expected, later) == expected


def test_a_list_of_another_systems_names_is_left_alone(verdicts):
    expected = dict.fromkeys(f"`crm_{name}()`: a procedure." for name in ("add", "find", "drop"))
    assert verdicts({"app.py": ""}, expected) == expected


def test_what_only_the_tests_ever_had_lives_while_they_have_it(verdicts):
    code = 'RETRY_ERRORS = (OSError,)\nmode = os.environ.get("LANE_MODE", "fast")\n'
    expected = {"Waits catch `RETRY_ERRORS`, and `LANE_MODE` picks the lane.": None}
    assert verdicts({"tests/waits.py": code}, expected, {"tests/waits.py": code + "\n"}) == expected


def test_a_library_reads_its_own_variables(verdicts):
    files = {
        "package.json": '{"dependencies": {"@clerk/nextjs": "6", "stripe": "1"}}',
        "pay.js": "pay(process.env.STRIPE_HOOK_KEY)\n",
        "tests/login.js": "login(process.env.CLERK_SECRET_KEY, process.env.SEED_USER_KEY)\n",
    }
    expected = {
        "Set `CLERK_SECRET_KEY` first.": None,
        "Set the `NEXT_PUBLIC_CLERK_PUBLISHABLE_KEY` variable first.": None,
        "Set the `NEXT_PUBLIC_SHOP_TITLE` variable first.": "?",
        "Set `SEED_USER_KEY` first.": "?",
        "Set `STRIPE_HOOK_KEY` first.": "?",
    }
    assert verdicts(files, expected, {"tests/login.js": None, "pay.js": "pay()\n"}) == expected


def test_a_rule_for_names_may_show_a_former_one(verdicts):
    code = "class PaymentFrame: ...\nclass OrderList: ...\n"
    expected = {
        "Class names should be generic: `PaymentFrame`, not `AcmePaymentFrame`.": None,
        "Orders are shown by `OrderList`.": "?",
    }
    assert verdicts({"app.py": code}, expected, {"app.py": ""}) == expected
