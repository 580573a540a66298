from django.db import connection

from core import sql
from core.installation import ensure_installation

KEPT_TABLES = ("django_migrations", "django_content_type", "auth_permission")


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
