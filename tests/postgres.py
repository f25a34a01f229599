"""A real PostgreSQL of the tests' own, on loopback."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path


def programs():
    """The folder that holds PostgreSQL's server programs, or None. Debian keeps them off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    return found[0] and Path(found[0]).resolve().parent


class Postgres:
    def __init__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="hardwon-postgres-"))
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it won't run as root
        self._names = (f"ledger_{number}" for number in itertools.count())
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]

    def __enter__(self):
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run(
            "initdb", "-D", "data", "-U", "hardwon", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        settings = f"-p {self._port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", settings, "--wait", "start")

    def stop(self):
        """Without a clean shutdown, as in a crash."""
        self._run("pg_ctl", "-D", "data", "--mode=immediate", "--wait", "stop")

    def new_database(self):
        name = next(self._names)
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self._port), "-U", "hardwon", name)
        return f"postgresql://hardwon@127.0.0.1:{self._port}/{name}"

    def _run(self, program, *arguments):
        command = [programs() / program, *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL, timeout=120)
