"""One suite for both databases."""

import multiprocessing
import shutil
import sqlite3
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing, contextmanager
from importlib import resources

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

import hardwon
from hardwon.ledger import open_ledger
from hardwon.ledger.admin import people
from hardwon.ledger.batch import batch
from hardwon.ledger.transfer import integrity
from hardwon.ledger.views.feed import feed
from hardwon.store import engines, maintenance, rows, schema
from hardwon.store.database import Database
from tests.store import racers
from tests.table import Table


def execute(where, sql):
    with Database(where) as database, database.writing() as connection:
        connection.execute(text(sql))


@contextmanager
def refused(code, saying):
    with pytest.raises(hardwon.Refused, match=saying) as refusal:
        yield
    assert [reason.code for reason in refusal.value.reasons] == [code]


def faults(where):
    with hardwon.open(where) as ledger:
        return {verdict.campaign: verdict.faults for verdict in integrity.check(ledger._ledger) if verdict.faults}


def test_the_migrations_make_the_schema(where):
    with maintenance.open_database(where) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_a_campaign_reopens_with_its_text_keys_and_notices(t, where):
    awkward = 'Zoë\'s 100% "loot"; DROP TABLE entries; -- \x00 🎲'
    first = t.do("award", amount="10/3", reason=awkward, key="tap")
    t.buy("Mara", "Recon")
    with hardwon.open(where) as ledger:
        again = Table(ledger.campaign("DEEP SIX"))
        assert again.do("award", amount="10/3", reason=awkward, key="tap") == first
        assert (again.snapshot(), again.why("Mara")[1].text) == (t.snapshot(), awkward)
        assert [item.notices for item in feed(again._access, after=2)] == [[], ["Mara buys Recon Trained"]]


def test_one_handle_sees_anothers_corrections(t, where):
    award = t.award("Mara", 5)
    with hardwon.open(where) as ledger:
        ledger.campaign("Deep Six").do("strike", entry=award.entry)
    assert t.balance("Mara") == 10


def test_threads_sharing_a_ledger_record_a_key_once(t):
    with ThreadPoolExecutor(8) as pool:
        receipts = list(pool.map(lambda turn: t.award("Mara", 1, key=f"tap {turn % 4}"), range(32)))
    assert (len({receipt.entry for receipt in receipts}), t.balance("Mara")) == (4, 14)


def race(racer, where, processes):
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(processes, context) as pool:
        gate = manager.Barrier(processes)
        return sorted(pool.map(racer, [where] * processes, [gate] * processes, range(processes)))


def test_of_eight_processes_racing_for_the_same_points_one_wins(t, where):
    assert race(racers.buy_a_rank, where, 8) == ["bought"] + ["cannot-afford"] * 7
    assert (t.balance("Mara"), len(t.log())) == (0, 3)


def test_two_processes_starting_on_an_empty_database_both_work(where):
    assert race(racers.begin_a_campaign, where, 2) == ["Campaign 0", "Campaign 1"]
    assert faults(where) == {}


def test_a_locked_campaign_says_so_and_then_carries_on(t, where, monkeypatch):
    monkeypatch.setattr(engines, "WAIT_SECONDS", 0.1)
    with hardwon.open(where) as ledger:
        waiting = Table(ledger.campaign("Deep Six"))
        with batch(t._access), refused("unavailable", "locked by another program"):
            waiting.award("Mara", 1)
        waiting.award("Mara", 1)
    assert t.balance("Mara") == 11


def test_the_threads_of_a_process_take_turns_to_write_to_sqlite(ledger, monkeypatch):
    monkeypatch.setattr(engines, "WAIT_SECONDS", 0.05)
    with ThreadPoolExecutor() as threads, ledger._ledger.database.writing(), refused("unavailable", "too busy"):
        threads.submit(ledger.create, "Second", "wanderstar").result()
    assert ledger.create("Second", "wanderstar").name == "Second"


@pytest.mark.parametrize(
    ("version", "is_safe"),
    {"3.44.5": False, "3.44.6": True, "3.46.1": False, "3.50.7": True, "3.51.2": False, "3.53.0": True}.items(),
)
def test_the_versions_of_sqlite_that_several_workers_can_share(ledger, monkeypatch, version, is_safe):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", tuple(map(int, version.split("."))))
    assert ledger._ledger.is_safe_to_share == is_safe


def test_a_write_that_fails_at_the_last_moment_leaves_nothing(t, monkeypatch):
    def fail(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(rows, "keep_receipts", fail)
        t.buy("Mara", "Recon")
    assert (t.balance("Mara"), t.buy("Mara", "Recon").entry) == (10, 3)


@pytest.mark.parametrize(
    ("damage", "saying"),
    [
        ("UPDATE entries SET fact = '{\"charac' WHERE number = 2", "Entry 2 of this campaign is damaged"),
        (
            "UPDATE entries SET fact = replace(fact, '10', '\"ten\"') WHERE number = 2",
            "Entry 2 of this campaign is damaged",
        ),
        ("DELETE FROM entries WHERE number = 2", "Entry 2 of this campaign is damaged: it is missing"),
    ],
)
def test_a_damaged_row_is_named_and_other_campaigns_go_on(t, where, damage, saying):
    t.award("Mara", 1)
    execute(where, damage)
    with hardwon.open(where) as ledger:
        with refused("unavailable", saying):
            ledger.campaign("Deep Six").sheet("Mara")
        assert ledger.create("Other", game="wanderstar").do("add", character="Jun").entry == 2
    assert list(faults(where)) == ["Deep Six"]


def test_a_file_that_is_damaged_in_the_middle_of_a_log_is_refused(tmp_path):
    path = tmp_path / "ledger.db"
    with hardwon.open(path) as ledger:
        campaign = ledger.create("Deep Six", game="wanderstar")
        campaign.do("add", character="Mara", opening={"balance": 0})
        for number in range(100):
            campaign.do("award", amount=1, reason=f"Scene {number} {'x' * 100}")
    size, stored = 4096, path.read_bytes()
    pages = [stored[start : start + size] for start in range(0, len(stored), size)]
    path.write_bytes(b"".join(bytes(size) if b"Scene 60 " in page else page for page in pages))
    with hardwon.open(path) as ledger, refused("unavailable", "is damaged. Restore it from a backup"):
        ledger.campaign("Deep Six").party()


def test_check_finds_damage_that_still_parses(t, where):
    assert faults(where) == {}
    execute(where, "UPDATE entries SET fact = replace(fact, '10', '70') WHERE number = 2")
    assert faults(where) == {"Deep Six": ["Entry 2 is not as it was written."]}


def test_a_database_put_back_to_an_earlier_day_is_read_afresh(t, where):
    t.award("Mara", 5)
    execute(where, "DELETE FROM entries WHERE number = 3")
    assert (t.award("Mara", 1).entry, t.balance("Mara")) == (3, 11)


def test_a_ledger_from_a_newer_release_is_left_alone(t, where):
    execute(where, "UPDATE alembic_version SET version_num = '9999'")
    with refused("invalid", "upgrade Hardwon"):
        hardwon.open(where)


def test_another_programs_database_is_left_alone(where):
    execute(where, "CREATE TABLE recipes (name TEXT)")
    with refused("invalid", "not a Hardwon ledger"):
        hardwon.open(where)


def test_a_backup_of_a_ledger_in_use_is_whole(t, tmp_path):
    people.invite(t._access, "Sam")
    done = threading.Event()

    def keep_writing():
        for turn in range(2_000):
            t.award("Mara", 1, key=str(turn))
            if done.is_set():
                break

    with ThreadPoolExecutor(1) as pool:
        t.award("Mara", 1, key="first")
        writer = pool.submit(keep_writing)
        maintenance.back_up(t._access.ledger.database, tmp_path / "copy" / "backup.db")
        done.set()
        writer.result()
    assert [path.name for path in (tmp_path / "copy").iterdir()] == ["backup.db"]
    with hardwon.open(tmp_path / "copy" / "backup.db") as ledger:
        copy = Table(ledger.campaign(t.id))
        assert copy.log() == t.log()[: len(copy.log())]
        assert [invitation.name for invitation in people.invitations(copy._access)] == ["Sam"]
        awards = len(copy.log()) - 2
    with closing(sqlite3.connect(tmp_path / "copy" / "backup.db")) as connection:
        assert connection.execute("SELECT count(*) FROM receipts").fetchone() == (awards,)
    with refused("duplicate", "never replaces"):
        maintenance.back_up(t._access.ledger.database, tmp_path / "copy" / "backup.db")


def test_a_ledger_moves_into_postgresql(t, postgres):
    target = postgres.new_database()
    maintenance.back_up(t._access.ledger.database, target)
    with hardwon.open(target) as ledger:
        ledger.create("Another", game="wanderstar")
        assert ledger.campaign("Deep Six").sheets() == t.sheets()
    with refused("duplicate", "not empty"):
        maintenance.back_up(t._access.ledger.database, target)


def test_a_migration_is_preceded_by_a_backup(t, where, tmp_path, monkeypatch):
    later = shutil.copytree(resources.files("hardwon.store") / "migrations", tmp_path / "migrations")
    (later / "versions" / "next.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9000', '{schema.REVISION}'\n"
        "def upgrade():\n    op.execute('CREATE TABLE extras (name TEXT)')\n"
    )
    with monkeypatch.context() as patch:
        patch.setattr(maintenance, "MIGRATIONS", str(later))
        patch.setattr(schema, "REVISION", "9000")
        for _ in range(2):
            with hardwon.open(where) as ledger:
                assert ledger.campaign("Deep Six").sheet("Mara").balance == 10
    execute(where, "DELETE FROM extras")
    [backup] = tmp_path.glob("*.backup")
    with hardwon.open(backup) as ledger:
        assert ledger.campaign("Deep Six").sheets() == t.sheets()


@pytest.mark.parametrize(("limit", "most"), [("MOST_CAMPAIGNS", 3), ("MOST_ENTRIES", 4)])
def test_the_campaigns_in_memory_are_bounded(where, monkeypatch, limit, most):
    monkeypatch.setattr(open_ledger, limit, most)
    with hardwon.open(where) as ledger:
        tables = [Table(ledger.create(f"Campaign {number}", game="wanderstar")) for number in range(6)]
        for table in tables:
            table.veteran("Mara", 7)
        assert len(ledger._ledger._loaded) == 3
        assert [table.balance("Mara") for table in tables] == [7] * 6
