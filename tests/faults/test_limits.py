"""Input that is huge or deep. Each of these took minutes or gigabytes, so none needs a timer."""

import pytest

from claimdesk import BadInput, Viewer
from claimdesk.config import Config
from claimdesk.memory.bridges import export
from claimdesk.model.globs import expand, matches


def test_a_glob_with_many_wildcards():
    assert not matches("a" * 100, ["*a" * 30 + "*b"])
    assert not matches("a/" * 60, ["**/a/" * 30 + "b"])
    assert matches("x/a/a/y/aab.a.b", ["**/a/**/*a*.b"])
    assert matches("src/aa/x", ["**/?**/x"])
    assert len(expand("{a,b}" * 50_000)) == 1


def test_a_config_with_an_endless_key():
    with pytest.raises(BadInput, match="nested too deeply"):
        Config.parse("a." * 200_000 + "a = 1")


def test_a_line_of_list_markers(repo):
    reading = repo.write({"MEMORY.md": b"- " * 7_000_000 + b"a"}).desk().snapshot(Viewer()).reading
    assert "nested more than" in reading.notices[0].reason


@pytest.mark.parametrize(
    ("name", "start", "row", "end"),
    [
        ("a.csv", "text,user\n", '"Has\nhats",ana\n,\n', ""),
        ("a.jsonl", "", '{"text": "Has hats"}\n\n', ""),
        ("a.json", "[", '"Has hats",', '{"user": "ana"}]'),
    ],
)
def test_the_most_rows_are_read_and_more_are_refused(tmp_path, monkeypatch, name, start, row, end):
    def rows(count):
        (tmp_path / name).write_text(start + row * (count - bool(end)) + end)
        return export.Export(tmp_path / name).rows

    monkeypatch.setattr(export, "MAX_ROWS", 100)
    assert len(rows(100)) == 100
    for count in (101, 1000):
        with pytest.raises(BadInput, match="over 100 rows"):
            rows(count)


def test_an_endless_glob_is_refused(repo):
    repo.commit({".claimdesk/config.toml": f'[sources]\nignore = "{"{a,b}" * 201}"\n'})
    with pytest.raises(BadInput, match=r"sources\.ignore .* at most 1,000 characters"):
        repo.queue()
