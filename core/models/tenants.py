from django.db import models

from core import sql
from core.tables import CreatedAtField

DEFAULT_TENANT = "default"


class Tenant(models.Model):
    id = models.BigAutoField(primary_key=True, db_comment="Primary key.")
    code = models.CharField(max_length=40, unique=True, db_comment="The short name that commands take.")
    name = models.CharField(max_length=200, db_comment="The name that pages show.")
    maintenance = models.BooleanField(db_default=False, db_comment="Bulk refresh and new batch building wait.")
    created_at = CreatedAtField()

    class Meta:
        db_table = "sys_tenant"
        db_table_comment = "An organisation whose data is kept apart from every other's."


# A dump that is loaded makes a new table, a recovery or a failover a new timeline, a new server a new cluster.
_DATABASE_IDENTITY = """concat_ws('/', (pg_control_system()).system_identifier,
    left(pg_walfile_name(pg_current_wal_lsn()), 8), 'sys_installation'::regclass::oid)"""


class InstallationManager(models.Manager["Installation"]):
    def database_identity(self) -> str:
        return sql.value(f"SELECT {_DATABASE_IDENTITY}")

    def is_held(self) -> bool:
        """True from the first statement after a restore, before any job has noticed it."""
        return sql.value(
            f"SELECT restore_hold_since IS NOT NULL OR database_identity <> {_DATABASE_IDENTITY} FROM sys_installation",
            prepare=True,
        )


class Installation(models.Model):
    id = models.SmallIntegerField(primary_key=True, default=1, db_comment="Always 1.")
    serial_prefix = models.CharField(max_length=4, db_comment="Starts every batch number and serial sent to a bank.")
    restore_hold_since = models.DateTimeField(
        null=True, db_comment="When a restore stopped ordering, sending and cancelling; null with no hold."
    )
    database_identity = models.TextField(
        default="",
        db_comment="Cluster, timeline and table in which this row was last known to be; a restore changes it.",
    )
    created_at = CreatedAtField()

    objects = InstallationManager()

    class Meta:
        db_table = "sys_installation"
        db_table_comment = "The identity of this installation: one row."
        constraints = [models.CheckConstraint(name="installation_is_one_row", condition=models.Q(id=1))]
