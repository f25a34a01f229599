"""PostgreSQL behind a real pgbouncer, which gives each transaction whichever connection is free."""

import os
import shutil
import socket
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sqlalchemy import make_url

import hardwon
from hardwon.ledger.batch import batch
from hardwon.store import engines
from tests.needs import need
from tests.store.test_store import refused
from tests.table import Table

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


@pytest.fixture
def pooled(postgres):
    """A database's URL through a pooler that forgets all that a connection was told, after each transaction."""
    need(PGBOUNCER, "pgbouncer")
    direct = make_url(postgres.new_database())
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (Path(folder) / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={direct.port} user=hardwon\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 3\nserver_reset_query_always = 1\n"
            "log_connections = 0\nlog_disconnections = 0\n"
        )
        user = "postgres" if os.geteuid() == 0 else None  # it won't run as root
        with subprocess.Popen(
            [PGBOUNCER, "pgbouncer.ini"], cwd=folder, user=user, stderr=subprocess.PIPE, text=True
        ) as pooler:
            try:
                assert any("process up" in line for line in pooler.stderr)
                yield direct.set(port=port).render_as_string()
            finally:
                pooler.kill()


def test_writes_and_their_locks_work_in_transaction_mode(pooled, monkeypatch):
    with hardwon.open(pooled) as ledger, hardwon.open(pooled) as second:
        table, again = Table(ledger.create("Deep Six", game="wanderstar")), Table(second.campaign("Deep Six"))
        table.veteran("Mara", 0)
        with ThreadPoolExecutor(4) as threads:
            list(threads.map(lambda each: each.award("Mara", 1), [table, again] * 15))
        assert table.balance("Mara") == 30
        monkeypatch.setattr(engines, "WAIT_SECONDS", 0.1)
        with batch(table._access), refused("unavailable", "locked by another program"):
            again.award("Mara", 1)
