from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from core.tables import CreatedAtField, TenantModel, append_only


class AuditEntry(TenantModel):
    created_at = CreatedAtField()
    actor = models.CharField(max_length=100, db_comment="A login, token:<name>, console or system.")
    action = models.CharField(max_length=80, db_comment="What was done, such as order.cancel.")
    target = models.CharField(max_length=200, db_comment="What it was done to, such as order:12.")
    before = models.JSONField(null=True, encoder=DjangoJSONEncoder, db_comment="The values before; null if none.")
    after = models.JSONField(null=True, encoder=DjangoJSONEncoder, db_comment="The values after; null if none.")
    reason = models.TextField(db_default="", db_comment="Why, in the actor's words.")
    correlation_id = models.CharField(max_length=64, db_default="", db_comment="Ties a request to its tasks and logs.")

    class Meta:
        db_table = "sys_audit_log"
        db_table_comment = "Who changed what and why. Append-only; each entry commits with its change."
        indexes = [
            models.Index(name="audit_by_target", fields=["target", "id"]),
            models.Index(name="audit_by_actor", fields=["actor", "id"]),
            models.Index(name="audit_by_action", fields=["action", "id"]),
        ]
        triggers = [append_only()]
