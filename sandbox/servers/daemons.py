"""One PostgreSQL or Valkey server. It may outlive the command that started it, and be stopped by another."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import psycopg

from sandbox.servers.locks import is_locked, locked
from sandbox.servers.programs import SERVERS, program_folder
from sandbox.waiting import SandboxFailure, wait_until

START_SECONDS = 300  # Crash recovery may have gigabytes of log to replay.
STOP_SECONDS = 120

# Durability is left at PostgreSQL's defaults: fsync, synchronous_commit and full_page_writes are on.
POSTGRES_SETTINGS = {
    "listen_addresses": "",
    "max_connections": "200",
    "shared_buffers": "1GB",
    "work_mem": "32MB",
    "maintenance_work_mem": "256MB",
    "wal_buffers": "64MB",
    "max_wal_size": "8GB",
    "checkpoint_timeout": "15min",
    "jit": "off",
    "random_page_cost": "1.1",
    "autovacuum_naptime": "15s",
    "autovacuum_vacuum_cost_limit": "1000",
    # Statements and the details of errors can hold card numbers.
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
}


def server_user() -> tuple[int, int]:
    """The user and group ids that the servers run with. PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return os.geteuid(), os.getegid()
    nobody = pwd.getpwnam("nobody")
    return nobody.pw_uid, nobody.pw_gid


class Daemon(ABC):
    """A server holds `NAME.lock` in all its processes, so the lock tells whether any of them lives."""

    name: str
    stop_signal: signal.Signals

    def __init__(self, home: Path, sockets: Path) -> None:
        self.home = home
        self.sockets = sockets
        self.folder = home / self.name
        self.log = home / "logs" / f"{self.name}.log"
        self._lock = home / f"{self.name}.lock"
        self._child: subprocess.Popen[bytes] | None = None

    @abstractmethod
    def answers(self) -> bool: ...

    @abstractmethod
    def _prepare(self) -> list[str]:
        """Make the server's folder ready, and return its command line."""

    def is_alive(self) -> bool:
        return is_locked(self._lock)

    def start(self) -> None:
        """Return once the server answers, whoever started it."""
        self._wait_for_answer_or_exit()
        if self.is_alive():
            return
        command = self._prepare()
        with locked(self._lock) as lock, self.log.open("w") as log:
            self._child = subprocess.Popen(
                command, stdout=log, pass_fds=[lock.fileno()], start_new_session=True, **self._options(self.folder)
            )
            lock.truncate(0)
            lock.write(str(self._child.pid))
        self._wait_for_answer_or_exit()
        if not self.is_alive():
            raise self._failure(self.log.read_text(errors="replace"))

    def send(self, number: signal.Signals) -> None:
        if self.is_alive():
            with suppress(ProcessLookupError):
                os.kill(int(self._lock.read_text()), number)

    def stop(self, number: signal.Signals | None = None) -> None:
        self.send(number or self.stop_signal)
        wait_until(lambda: not self.is_alive(), f"{self.name} to stop", seconds=STOP_SECONDS)
        if self._child:
            self._child.wait()

    def _wait_for_answer_or_exit(self) -> None:
        wait_until(lambda: not self.is_alive() or self.answers(), f"{self.name} to start", seconds=START_SECONDS)

    def _program(self, name: str) -> str:
        return str(program_folder(SERVERS, self.home) / name)

    def _options(self, folder: Path) -> dict[str, Any]:
        # A clean environment, so that PGPORT, PGDATA and their like cannot redirect the server.
        environment = {"PATH": os.defpath, "LC_ALL": "C"}
        options = {"cwd": folder, "env": environment, "stdin": subprocess.DEVNULL, "stderr": subprocess.STDOUT}
        if os.geteuid() != 0:
            return options
        user, group = server_user()
        return options | {"user": user, "group": group, "extra_groups": []}

    def _make_folder(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, exist_ok=True)
        os.chown(folder, *server_user())

    def _failure(self, output: str) -> SandboxFailure:
        return SandboxFailure(
            "The local {name} did not start:\n{output}", code="server_failed", name=self.name, output=output[-2000:]
        )


class Postgres(Daemon):
    name = "postgres"
    stop_signal = signal.SIGINT  # Fast shutdown. SIGQUIT stops it as a power cut would.

    def url(self, database: str) -> str:
        return f"postgres://roofpay@{quote(str(self.sockets), safe='')}:5432/{database}"

    def answers(self) -> bool:
        try:
            psycopg.connect(self.url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def _prepare(self) -> list[str]:
        if not self.folder.exists():
            self._create_cluster()
        # No server lives, but PostgreSQL would believe these files if their process id were in use again.
        (self.folder / "postmaster.pid").unlink(missing_ok=True)
        (self.sockets / ".s.PGSQL.5432.lock").unlink(missing_ok=True)
        return [self._program("postgres"), "-D", _from_inside(self.folder), "-k", str(self.sockets)]

    def _create_cluster(self) -> None:
        """The folder gets its name last, so an interrupted first start leaves nothing that looks like data."""
        draft = self.folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        self._make_folder(draft)
        command = [self._program("initdb"), "-D", _from_inside(draft), "--username=roofpay", "--auth=trust"]
        command += ["--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, **self._options(draft))
        if done.returncode:
            raise self._failure(done.stdout)
        with (draft / "postgresql.conf").open("a") as configuration:
            configuration.writelines(f"{name} = '{value}'\n" for name, value in POSTGRES_SETTINGS.items())
        draft.rename(self.folder)


class Valkey(Daemon):
    name = "valkey"
    stop_signal = signal.SIGTERM

    @property
    def socket_path(self) -> Path:
        return self.sockets / "valkey.sock"

    def url(self) -> str:
        return f"redis+socket://{self.socket_path}"

    def answers(self) -> bool:
        # By hand, because loading the client would slow every command down.
        with suppress(OSError), socket.socket(socket.AF_UNIX) as probe:
            probe.settimeout(5)
            probe.connect(str(self.socket_path))
            probe.sendall(b"PING\r\n")
            return probe.recv(16).startswith(b"+PONG")
        return False

    def _prepare(self) -> list[str]:
        self._make_folder(self.folder)
        # Messages are only wake-ups, so nothing is kept on disk.
        return [self._program("valkey-server"), "--port", "0", "--unixsocket", str(self.socket_path), "--save", ""]


def _from_inside(folder: Path) -> str:
    """The folder's name for a process that was started in it, and may not be allowed to pass its parents."""
    return "/proc/self/cwd" if os.geteuid() == 0 and sys.platform == "linux" else str(folder)
