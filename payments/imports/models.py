from enum import StrEnum

from django.db import models

from core import sql
from core.access import Actor
from core.tables import CreatedAtField, MoneyField, TenantModel, choices, codes, one_of


class ImportStatus(StrEnum):
    CHECKING = "CHECKING"
    CHECKED = "CHECKED"  # the preview is ready, and waits for a person
    IMPORTING = "IMPORTING"
    IMPORTED = "IMPORTED"
    REFUSED = "REFUSED"
    DISCARDED = "DISCARDED"


OPEN_STATUSES = (ImportStatus.CHECKING, ImportStatus.CHECKED, ImportStatus.IMPORTING)


class FileImportManager(models.Manager["FileImport"]):
    def visible_to(self, actor: Actor) -> models.QuerySet["FileImport"]:
        """A file may name any partner, so someone limited to a few sees only the files that they sent."""
        imports = self.filter(tenant_id=actor.tenant_id)
        return imports if actor.partner_ids is None else imports.filter(created_by=actor.name)

    def take_turn(self, tenant_id: int) -> None:
        """A tenant's imports write one at a time, so what one has checked stays true until it commits."""
        sql.execute("SELECT pg_advisory_xact_lock(hashtextextended('import', %s::bigint))", [tenant_id])


class FileImport(TenantModel):
    kind = models.CharField(max_length=20, db_comment="The kind of file, such as bills.")
    file_name = models.CharField(max_length=255, db_comment="The file's name at the sender.")
    status = models.CharField(max_length=10, choices=choices(ImportStatus), db_comment=f"{codes(ImportStatus)}.")
    upload = models.ForeignKey(
        "core.Upload", models.SET_NULL, null=True, related_name="+", db_comment="The file; null once it is not needed."
    )
    task = models.ForeignKey(
        "asynctasks.Task",
        models.SET_NULL,
        null=True,
        related_name="+",
        db_comment="The latest task that checks or imports it; null when a command did.",
    )
    rows = models.IntegerField(null=True, db_comment="The rows of data; null until checked, and when refused.")
    created = models.IntegerField(null=True, db_comment="Rows that are new; null like rows.")
    updated = models.IntegerField(null=True, db_comment="Rows that replace stored values; null like rows.")
    unchanged = models.IntegerField(null=True, db_comment="Rows that were stored already; null like rows.")
    amount = MoneyField(
        max_digits=22, null=True, db_comment="The sum of the bills or payments, in yuan; null for other kinds."
    )
    warnings = models.JSONField(default=list, db_comment="Stored messages about what was not read or is unusual.")
    error_count = models.IntegerField(default=0, db_comment="How many errors are listed for it.")
    queued_task_ids = models.JSONField(default=list, db_comment="The tasks that refresh statuses or book payments.")
    created_by = models.CharField(max_length=150, db_comment="Who sent the file.")
    created_at = CreatedAtField()
    imported_at = models.DateTimeField(null=True, db_comment="When it took effect; null unless IMPORTED.")

    objects = FileImportManager()

    class Meta:
        db_table = "fin_file_import"
        db_table_comment = "One billing file on its way in, or what became of it."
        constraints = [one_of("file_import_status_known", "status", ImportStatus)]


class ImportRowError(TenantModel):
    file_import = models.ForeignKey(FileImport, models.CASCADE, related_name="row_errors", db_comment="The import.")
    row = models.IntegerField(null=True, db_comment="The row, from 1; null for the file as a whole.")
    column = models.CharField(max_length=40, null=True, db_comment="The column's English name; null for a whole row.")
    message = models.JSONField(db_comment="The cause, as a stored message.")

    class Meta:
        db_table = "fin_file_import_error"
        db_table_comment = "Why a file was refused."
