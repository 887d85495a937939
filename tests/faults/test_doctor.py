import json
import random

import pytest

from claimdesk import Viewer


@pytest.fixture
def record(busy):
    return f".claimdesk/decisions/{busy.decide(busy.queue()[0], 'dismiss').decision}.json"


def test_a_sound_repository_has_no_fault(busy, record):
    busy.commit({record: json.dumps(json.loads(busy.read(record)))}, "Run the formatter")
    assert busy.json("doctor") == []


@pytest.mark.parametrize("committed", [False, True])
def test_a_damaged_record_is_named_and_then_restored(busy, record, committed):
    sound = busy.read(record)
    (busy.commit if committed else busy.write)({record: sound[:200]})
    snapshot = busy.desk().snapshot(Viewer())
    assert (snapshot.reading.notices[0].path, len(snapshot.queue)) == (record, 1)
    [fault] = busy.desk().doctor(repair=False)
    assert (fault.path, fault.repaired, busy.read(record)) == (record, False, sound[:200])
    [fault] = busy.desk().doctor()
    assert (fault.repaired, "Commit it" in fault.remedy) == (True, committed)
    assert (busy.read(record), busy.queue(), busy.desk().doctor()) == (sound, [], [])
    [copy] = (busy.root / ".git/claimdesk/rescued").iterdir()
    assert copy.read_text() == sound[:200]


def test_a_deleted_record_is_restored(busy, record):
    busy.write({record: None})
    assert [fault.repaired for fault in busy.desk().doctor()] == [True]
    assert busy.queue() == []


def test_a_record_of_a_later_release_is_left_alone(busy):
    path = ".claimdesk/decisions/01ARZ3NDEKTSV4RRFFQ69G5FAV.json"
    busy.commit({path: '{"format": 99}'})
    [fault] = busy.desk().doctor()
    assert (fault.repaired, "upgrade" in fault.cause, busy.status()) == (False, True, "")
    assert "delete" not in fault.remedy


def test_a_journal_of_a_later_release_is_left_alone(busy):
    busy.write({(path := ".git/claimdesk/journal.json"): '{"format": 99}'})
    [fault] = busy.desk().doctor()
    assert (fault.repaired, "newer claimdesk" in fault.remedy) == (False, True)
    assert busy.read(path) == '{"format": 99}'


def test_a_record_that_was_rewritten_is_reported_and_fails_the_command(busy, record):
    busy.commit({record: busy.read(record).replace("maintainer@", "lead@")})
    done = busy.run("doctor")
    assert (done.returncode, "edited after it was committed" in done.stdout) == (1, True)


def test_an_undo_whose_decision_is_gone_is_reported(busy, record):
    desk = busy.desk()
    desk.undo(desk.actor(), desk.log(Viewer())[0].id)
    busy.commit({record: None})
    [fault] = busy.desk().doctor()
    assert "which is not here" in fault.cause


def test_damage_anywhere_in_the_index_changes_no_answer(busy, home):
    before, chance = busy.queue(), random.Random(1)
    [index] = (home / "index").iterdir()
    sound = index.read_bytes()
    used = [at for at, byte in enumerate(sound) if byte]
    for _ in range(25):
        damaged = bytearray(sound)
        for at in chance.sample(used, 3):
            damaged[at] ^= chance.randrange(1, 256)
        index.write_bytes(damaged)
        assert busy.queue() == before
    index.write_bytes(sound[:100] + b"\xff" * 5000)
    assert [fault.repaired for fault in busy.desk().doctor()] == [True]
    assert not index.exists()


def test_a_damaged_store_is_reported_and_never_touched(busy, home):
    busy.desk().memory.remember(Viewer("ana"), "Likes tea.")
    for file in (home / "store").iterdir():
        file.unlink()
    (store := home / "store/store.sqlite").write_bytes(b"not a database" * 100)
    [fault] = busy.desk().doctor()
    assert (str(store) in fault.cause, fault.repaired) == (True, False)
    assert "backup" in fault.remedy
    assert store.read_bytes() == b"not a database" * 100
