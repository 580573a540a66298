from django.db import models

from core.tables import CreatedAtField, TenantModel


class Alert(TenantModel):
    kind = models.CharField(max_length=60, db_comment="The kind of attention item.")
    key = models.TextField(db_comment="Tells items of one kind apart.")
    document = models.JSONField(db_comment="What the webhook is sent; masked.")
    created_at = CreatedAtField()
    delivered_at = models.DateTimeField(null=True, db_comment="When the webhook took it; null until then, or if none.")

    class Meta:
        db_table = "sys_alert"
        db_table_comment = "An attention item that has been announced. The row goes when the item does."
        constraints = [models.UniqueConstraint(name="alert_once", fields=["tenant", "kind", "key"])]


class StoredFinding(TenantModel):
    rule = models.CharField(max_length=100, db_comment="The rule that fired.")
    message = models.JSONField(db_comment="Its first finding.")
    count = models.IntegerField(db_comment="How many findings it listed.")
    created_at = CreatedAtField()

    class Meta:
        db_table = "sys_verify_finding"
        db_table_comment = "A rule that fired in the latest run of the verify job."
        constraints = [models.UniqueConstraint(name="finding_once_per_rule", fields=["tenant", "rule"])]
