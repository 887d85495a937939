"""The rules on two bare sentences: a few of each kind that the docs promise."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimdesk.checks.conflicts.judge import judge
from claimdesk.checks.conflicts.lexicon import lexicon_of
from claimdesk.checks.conflicts.statement import read
from claimdesk.checks.conflicts.stems import stem
from claimdesk.checks.conflicts.verdict import CLASHES

PAIRS = {
    "contradiction": """
        User likes olives. | User dislikes olives.
        Always sign release tags. | Never sign release tags.
        Never deploy on Fridays. | Deploy to production every Friday.
        Never force-push. | Force-push after rebasing.
        The wiki is public. | The wiki is private.
        The timeout is 30 seconds. | The timeout is 30 minutes.
        Requires Python 3.10. | Requires Python 3.1.
        We use Node 18.2.1. | We use Node 18.2.7.
        The launch is on 2026-03-01. | The launch is on 2026-04-01.
        Line length is 100 characters. | Max line length is 120 characters.
        Use pnpm. | Use npm.
        Use `uv` for Python dependencies. | Install packages with `pip install`.
        Use Vitest for tests. | Tests are written with Jest.
        Indent with tabs. | Indent with spaces.
        用户喜欢吃香菜。 | 用户不喜欢吃香菜。
        超时时间是三十秒。 | 超时时间是 60 秒。
        User likes coffee. | 用户不喜欢咖啡。
        Remote work increases productivity. | Remote work decreases productivity.
    """,
    "evolution": """
        The retro is on Fridays. | The retro moved to Tuesdays.
        User drinks coffee. | User no longer drinks coffee.
        The timeout is 30 seconds. | The timeout is now 60 seconds.
        User lives in Berlin. | User moved to Lisbon.
        数据库使用 MySQL。 | 数据库改为 PostgreSQL。
        用户喝咖啡。 | 用户不再喝咖啡。
    """,
    "duplicate": """
        The timeout is 60 seconds. | The timeout is 1 minute.
        User likes coffee. | 用户喜欢咖啡。
        The deploy branch is not main. | The deploy branch isn’t main.
        The deploy job does not run tests. | The deploy job doesn't run tests.
        PRs need a description. | Pull requests need a description.
    """,
    "competing": """
        Ana reports to Boris. | Ana reports to Chen.
        User lives in Berlin. | User lives in Paris.
        The keeper of Skerry Light is Mara Voss. | The keeper of Skerry Light is Ian Roe.
        张三向李四汇报。 | 张三向王五汇报。
    """,
    "not-comparable": """
        The cache cut median latency by 30%. | The cache raised p99 latency by 20%.
        The tool made junior developers 20% faster. | The tool made senior developers 10% slower.
    """,
    "coexistence": """
        User speaks French. | User speaks German.
        User uses Python. | User uses Rust.
        Ana travelled to Paris. | Ana travelled to Berlin.
        Ana is responsible for Billing. | Ana is responsible for Search.
        The loader depends on Pillow. | The loader depends on Jinja.
        Ana lives in Oslo. | Boris lives in Rome.
        The mayor of Old Harwick is Ida Bell. | The mayor of Brenton is Tom Reed.
        Log level is TRACE in staging. | Log level is INFO in production.
        Use tabs in Makefiles. | Use spaces in Python files.
        Never push to main. | Never push to main, except for release tags.
        User likes Italian food. | User eats vegetarian lately.
        User used to live in Berlin. | User lives in Paris.
        Ana reports to Boris. | Ana's manager works in Legal.
        Mira likes tea | Mira moved to Porto in March 2026
        Shared helpers live in `lib/common`. | Just moved to Bristol
        Drinks coffee | Rarely drinks coffee
        Table names are plural. | 用户名叫韩雨桐
        Has a parrot named Mango | User's name is Ingrid
        The banner raised sign-ups by 4%. | After the upgrade, p99 latency fell by 20%.
        测试环境的超时时间是 5 秒。 | 生产环境的超时时间是 30 秒。
    """,
}


def verdict(older, newer):
    return judge(read(older, lexicon_of()), read(newer, lexicon_of()))


@pytest.mark.parametrize("relation", PAIRS)
def test_each_kind_of_pair_gets_its_relation(relation):
    lines = [line.strip() for line in PAIRS[relation].strip().splitlines()]
    judged = {line: verdict(*line.split(" | ")).relation for line in lines}
    assert {line: said for line, said in judged.items() if said != relation} == {}


@pytest.mark.parametrize(
    ("older", "newer", "quoted"),
    [
        ("The timeout is 30 seconds.", "The timeout is 45 seconds.", ["30 seconds", "45 seconds"]),
        ("Use pnpm.", "Use npm.", ["“pnpm”", "“npm”"]),
        ("用户喝咖啡。", "用户不再喝咖啡。", ["咖啡", "“不再”"]),
        ("The cache cut median latency by 9%.", "The cache raised p99 latency by 5%.", ["“p99”"]),
    ],
)
def test_the_reason_quotes_the_words_at_issue(older, newer, quoted):
    assert [words for words in quoted if words not in verdict(older, newer).reason] == []


@pytest.mark.parametrize("forms", ["install installs installed installing", "movie movies"])
def test_the_forms_of_a_word_are_one(forms):
    assert len(set(map(stem, forms.split()))) == 1


_PIECES = (
    "use not never 's the manager is in of to , ( ) `x` 3 % 1.2.3 2026-01-01 张 三 的 不 万 Ana"
)
_TEXTS = st.text(max_size=40) | st.lists(st.sampled_from(_PIECES.split()), max_size=9).map(" ".join)


@given(_TEXTS, _TEXTS)
def test_any_two_texts_are_judged_and_a_clash_has_a_reason(older, newer):
    said = verdict(older, newer)
    assert said.reason or said.relation not in CLASHES


@given(_TEXTS)
def test_no_text_clashes_with_itself(text):
    assert verdict(text, text).relation not in CLASHES
