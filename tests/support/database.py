"""Each test process gets its own database, copied from a template that is migrated once per schema."""

import hashlib
import uuid
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from core import sql
from core.installation import ensure_installation

MIGRATIONS = Path(__file__).parents[2] / "migrations"
KEPT_TABLES = ("django_migrations", "django_content_type", "auth_permission")


def use_database(name):
    connection.close()
    settings.DATABASES["default"]["NAME"] = connection.settings_dict["NAME"] = name


def _template(admin):
    schema = b"".join(path.read_bytes() for path in sorted(MIGRATIONS.glob("*/*.py")))
    name = f"test_template_{hashlib.sha256(schema).hexdigest()[:12]}"
    admin.execute("SELECT pg_advisory_lock(hashtext(%s))", [name])
    admin.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name])
    if not admin.fetchone():
        admin.execute(f"DROP DATABASE IF EXISTS {name}_new WITH (FORCE)")
        admin.execute(f"CREATE DATABASE {name}_new")
        use_database(f"{name}_new")
        call_command("migrate", verbosity=0, skip_checks=True)
        connection.close()
        admin.execute(f"ALTER DATABASE {name}_new RENAME TO {name}")
    admin.execute("SELECT pg_advisory_unlock_all()")
    return name


@contextmanager
def own_database():
    name = f"test_{uuid.uuid4().hex[:12]}"
    with connection._nodb_cursor() as admin:
        admin.execute("SET lock_timeout = 0")
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {_template(admin)}")
    use_database(name)
    settings.CELERY_BROKER_TRANSPORT_OPTIONS["global_keyprefix"] = f"{name}:"
    try:
        yield
    finally:
        connection.close()
        with connection._nodb_cursor() as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def empty_database():
    """Deleting from the few tables in use is much quicker than truncating all of them."""
    connection.close_if_unusable_or_obsolete()
    used = sql.column(
        """
        SELECT oid::regclass::text FROM pg_class
        WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace AND relname <> ALL(%s)
          AND pg_relation_size(oid) > 0
        """,
        [list(KEPT_TABLES)],
    )
    deletes = "".join(f"DELETE FROM {table};" for table in used)
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN; SET LOCAL session_replication_role = replica; {deletes} COMMIT")
    ensure_installation()
