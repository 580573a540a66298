"""Backups as PostgreSQL's own archives, made and loaded by pg_dump and pg_restore."""

import os
import shutil
import subprocess
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from psycopg import sql as quoting
from psycopg.conninfo import make_conninfo

from core import audit
from core.access import Actor, Permission
from core.errors import Conflict, InvalidInput, NotConfigured, RoofpayError
from treasury.restore.hold import BACKUP_ACTION, notice_restore

_NOT_FOR_LIBPQ = ("cursor_factory", "context", "prepare_threshold", "options", "password", "dbname")


def back_up(path: Path, *, actor: Actor) -> None:
    """Write every tenant's data and the installation's identity, as of one moment. Work can go on meanwhile."""
    actor.require(Permission.ADMIN)
    actor.require_all_partners()
    if path.exists():
        raise InvalidInput("{path} exists. A backup never replaces a file.", code="backup_exists", path=path)
    notice_restore()
    try:
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.") as draft:
            # Written first, so that the backup itself tells a later restore when it was taken.
            audit.record(BACKUP_ACTION, actor=actor, target="installation", after={"file": path.name})
            _run("pg_dump", "--format=custom", f"--file={draft.name}", database=connection.settings_dict["NAME"])
            os.link(draft.name, path)
    except OSError as error:
        raise InvalidInput(
            "Cannot write {path}: {cause}.", code="backup_unwritable", path=path, cause=error.strerror
        ) from None


def restore(path: Path) -> str:
    """Load the backup beside the present database, then swap the two. Returns the name under which that one is kept."""
    _require_backup(path)
    name = connection.settings_dict["NAME"]
    loaded, kept = f"{name[:40]}_restoring", f"{name[:40]}_until_{datetime.now(UTC):%Y%m%d_%H%M%S}"
    _administer(("DROP DATABASE IF EXISTS {}", loaded))
    _administer(("CREATE DATABASE {} TEMPLATE template0", loaded))
    try:
        _run("pg_restore", "--exit-on-error", "--no-owner", "--no-privileges", str(path.absolute()), database=loaded)
        connection.close()
        _administer(("ALTER DATABASE {} RENAME TO {}", name, kept), ("ALTER DATABASE {} RENAME TO {}", loaded, name))
    finally:
        _administer(("DROP DATABASE IF EXISTS {}", loaded))
    call_command("migrate", verbosity=0, skip_checks=True)
    notice_restore()
    return kept


def _require_backup(path: Path) -> None:
    if not path.is_file():
        raise InvalidInput("There is no file {path}.", code="not_a_backup", path=path)
    try:
        contents = _run("pg_restore", "--list", str(path.absolute()))
    except NotConfigured:
        raise
    except RoofpayError as error:
        raise InvalidInput(
            "{path} is not a readable backup. {cause}", code="not_a_backup", path=path, cause=error.message
        ) from None
    if " sys_installation " not in contents:
        raise InvalidInput("{path} is not a backup of Roofpay.", code="not_a_backup", path=path)


def _administer(*statements: tuple[str, ...]) -> None:
    """Run statements on whole databases, each with the names that follow it, all or none."""
    script = quoting.SQL("; ").join(
        quoting.SQL(statement).format(*map(quoting.Identifier, names)) for statement, *names in statements
    )
    try:
        with connection._nodb_cursor() as cursor:
            cursor.execute(script.as_string())
    except DatabaseError as error:
        raise Conflict(
            "Nothing was restored: {cause}. Stop the web server and the workers first; "
            "the database's user also needs the right to create databases.",
            code="restore_refused",
            cause=str(error).partition("\n")[0],
        ) from None


def _run(program: str, *arguments: str, database: str | None = None) -> str:
    found = shutil.which(program, path=settings.PG_BIN or None)
    if found is None:
        raise NotConfigured(
            "{program} was not found. Set PG_BIN to its folder.", code="program_missing", program=program
        )
    ours = connection.get_connection_params()
    server = {name: value for name, value in ours.items() if name not in _NOT_FOR_LIBPQ}
    target = ["--no-password", f"--dbname={make_conninfo(dbname=database, **server)}"] if database else []
    # The password stays out of the process list.
    environment = os.environ | ({"PGPASSWORD": ours["password"]} if ours.get("password") else {})
    done = subprocess.run(
        [found, *target, *arguments], env=environment, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        cause = done.stderr.strip().partition("\n")[0]
        raise RoofpayError("{program} failed: {cause}", code="program_failed", program=program, cause=cause)
    return done.stdout
