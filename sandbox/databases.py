"""Throwaway databases on the configured server. While one is open, this process's ORM and kicks point at it."""

import hashlib
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import ProgrammingError, connection, connections
from django.db.backends.utils import CursorWrapper
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from core.errors import NotConfigured

ROOT = Path(__file__).parents[1]


@contextmanager
def throwaway_database(*, keep_template: bool = True) -> Iterator[str]:
    """Yield the URL of a new, migrated database, and drop it afterwards.

    A template is migrated once per schema and stays on the server, because copying it is much quicker.
    """
    name = f"roofpay_throwaway_{uuid.uuid4().hex[:12]}"
    try:
        with _administration() as admin:
            if template := _template(admin, create=keep_template):
                admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
            else:
                _create_migrated(admin, name)
        with pointed_at(_url_of(name)):
            yield _url_of(name)
    finally:
        with _administration() as admin:
            admin.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


@contextmanager
def pointed_at(database_url: str, broker_url: str | None = None) -> Iterator[None]:
    """Use another database, and perhaps another broker, here and in child processes."""
    before = os.environ["DATABASE_URL"], os.environ["BROKER_URL"]
    _point_at(database_url, broker_url or before[1])
    try:
        yield
    finally:
        _point_at(*before)


def _point_at(database_url: str, broker_url: str) -> None:
    connections.close_all()
    database = {"dbname": "roofpay", **conninfo_to_dict(database_url)}
    # Every thread's connection reads this one dictionary.
    server = {key.upper(): database.get(key, "") for key in ("user", "password", "host", "port")}
    connection.settings_dict.update(server, NAME=database["dbname"])
    settings.CELERY_BROKER_URL = broker_url
    settings.CELERY_BROKER_TRANSPORT_OPTIONS["global_keyprefix"] = f"{database['dbname']}:"
    os.environ.update(DATABASE_URL=database_url, BROKER_URL=broker_url)


def _url_of(name: str) -> str:
    return make_conninfo(os.environ["DATABASE_URL"], dbname=name)


@contextmanager
def _administration() -> Iterator[CursorWrapper]:
    with connection._nodb_cursor() as admin:
        admin.execute("SET lock_timeout = 0")
        yield admin


def _template(admin: CursorWrapper, *, create: bool) -> str | None:
    # `migrate` also creates the schedules, so they are part of what a template holds.
    sources = [*sorted(ROOT.glob("migrations/*/*.py")), *ROOT.glob("config/jobs.py")]
    name = f"roofpay_template_{hashlib.sha256(b''.join(path.read_bytes() for path in sources)).hexdigest()[:12]}"
    admin.execute("SELECT pg_advisory_lock(hashtext(%s))", [name])
    admin.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name])
    exists = bool(admin.fetchone())
    if create and not exists:
        admin.execute(f"DROP DATABASE IF EXISTS {name}_new WITH (FORCE)")
        _create_migrated(admin, f"{name}_new")
        admin.execute(f"ALTER DATABASE {name}_new RENAME TO {name}")
    admin.execute("SELECT pg_advisory_unlock_all()")
    return name if create or exists else None


def _create_migrated(admin: CursorWrapper, name: str) -> None:
    try:
        admin.execute(f"CREATE DATABASE {name}")
    except ProgrammingError as error:
        raise NotConfigured(
            "Could not create a throwaway database: {cause}. Unset DATABASE_URL to use local servers.",
            code="cannot_create_database",
            cause=error,
        ) from error
    with pointed_at(_url_of(name)):
        call_command("migrate", verbosity=0, skip_checks=True)
