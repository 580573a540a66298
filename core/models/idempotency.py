from django.db import models

from core.tables import CreatedAtField, EncryptedTextField, TenantModel


class IdempotencyKey(TenantModel):
    actor = models.CharField(max_length=100, db_comment="Who sent the request; callers never share answers.")
    key = models.CharField(max_length=200, db_comment="The Idempotency-Key header.")
    fingerprint = models.CharField(max_length=64, db_comment="SHA-256 of method, address and content, in hex.")
    status = models.SmallIntegerField(db_default=0, db_comment="The HTTP status of the first answer.")
    answer = EncryptedTextField(db_default="", db_comment="The JSON of the first answer, encrypted.")
    created_at = CreatedAtField()

    class Meta:
        db_table = "sys_idempotency_key"
        db_table_comment = "The first successful answer to a keyed write. Commits with that write and never expires."
        constraints = [models.UniqueConstraint(name="idempotency_key_once", fields=["tenant", "actor", "key"])]
