"""A home: one folder with a local installation's keys, data and logs, and the servers that belong to it."""

import hashlib
import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
import psycopg

from core.errors import NotConfigured
from sandbox.servers.daemons import Postgres, Valkey, server_user
from sandbox.servers.locks import is_locked, locked

DATABASE_NAME = "roofpay"


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.expanduser().resolve()
        self.logs = self.folder / "logs"
        # A socket's path is limited to about 100 bytes, which a home's path may exceed on its own.
        digest = hashlib.sha256(os.fsencode(self.folder)).hexdigest()[:16]
        self.sockets = Path("/tmp") / f"roofpay-{os.geteuid()}-{digest}"
        self.postgres = Postgres(self.folder, self.sockets)
        self.valkey = Valkey(self.folder, self.sockets)

    @classmethod
    def current(cls) -> "Home":
        return cls(Path(os.environ.get("ROOFPAY_HOME") or platformdirs.user_data_path("roofpay")))

    def create(self) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.logs.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise NotConfigured(
                "Cannot keep data in {folder}: {cause}. Set ROOFPAY_HOME to a folder that you can write.",
                code="home_unusable",
                folder=str(self.folder),
                cause=error.strerror,
            ) from error

    def addresses(self) -> dict[str, str]:
        """The settings that lead to this home's servers, whether or not they are up."""
        return {"DATABASE_URL": self.postgres.url(DATABASE_NAME), "BROKER_URL": self.valkey.url()}

    def environment(self) -> dict[str, str]:
        """The settings of this local installation. It serves on loopback only, so without TLS."""
        key = self._secret_key()
        defaults = {"SECRET_KEY": key, "ENCRYPTION_KEYS": key, "HTTPS": "false", "LOG_FORMAT": "text"}
        return {name: os.environ.get(name) or value for name, value in defaults.items()} | self.addresses()

    def _secret_key(self) -> str:
        self.create()
        path = self.folder / "secret-key"
        with locked(self.folder / "gate.lock"):
            if not path.exists():
                write_private(path, secrets.token_urlsafe(48))
        return path.read_text().strip()

    @contextmanager
    def servers(self) -> Iterator[None]:
        """Keep both servers up for the block. Commands share them, and the last one to leave stops them."""
        self.create()
        gate, users = self.folder / "gate.lock", self.folder / "users.lock"
        try:
            with locked(users, shared=True):
                with locked(gate):
                    self._start()
                yield
        finally:
            with locked(gate):
                if not is_locked(users):
                    self._stop()

    def _start(self) -> None:
        self._make_socket_folder()
        self.valkey.start()
        self.postgres.start()
        with psycopg.connect(self.postgres.url("postgres"), autocommit=True) as connection:
            if not connection.execute("SELECT 1 FROM pg_database WHERE datname = %s", [DATABASE_NAME]).fetchone():
                connection.execute(f"CREATE DATABASE {DATABASE_NAME}")

    def _stop(self) -> None:
        self.valkey.send(self.valkey.stop_signal)
        self.postgres.stop()
        self.valkey.stop()
        shutil.rmtree(self.sockets, ignore_errors=True)

    def _make_socket_folder(self) -> None:
        """The servers ask for no password: being able to enter this folder is the credential."""
        user, group = server_user()
        self.sockets.mkdir(mode=0o700, exist_ok=True)
        found = self.sockets.lstat()
        if not stat.S_ISDIR(found.st_mode) or found.st_uid not in (user, os.geteuid()) or found.st_mode & 0o077:
            raise NotConfigured(
                "{folder} is not private to you. Remove it and try again.",
                code="sockets_not_private",
                folder=str(self.sockets),
            )
        os.chown(self.sockets, user, group, follow_symlinks=False)


@contextmanager
def servers_unless_configured() -> Iterator[None]:
    """For work in throwaway databases: unless DATABASE_URL is set, use the current home's servers."""
    if os.environ.get("DATABASE_URL"):
        yield
        return
    home = Home.current()
    os.environ.update(home.addresses(), SECRET_KEY=secrets.token_urlsafe(48))
    with home.servers():
        yield


def write_private(path: Path, text: str) -> None:
    """Write a file that only its owner can read, whole or not at all."""
    draft = path.with_suffix(".new")
    with open(draft, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
