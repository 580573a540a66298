from django.db import models

from core.tables import CreatedAtField, EncryptedTextField, TenantModel


class Endpoint(TenantModel):
    partner = models.OneToOneField(
        "partners.Partner", models.CASCADE, db_column="partner_org_id", related_name="+", db_comment="The partner."
    )
    url = models.TextField(default="", db_comment="Where notices are posted; empty if nowhere.")
    enabled = models.BooleanField(default=True, db_comment="When false, notices are skipped.")
    idempotent = models.BooleanField(
        default=False, db_comment="The partner drops a repeated requestNo, so an unknown outcome may be sent again."
    )
    org_code = models.CharField(max_length=64, default="", db_comment="Our name in the envelope; empty if not set.")
    aes_key = EncryptedTextField(default="", db_comment="The shared key in base64, encrypted; empty if not set.")
    signing_key = EncryptedTextField(default="", db_comment="Our RSA private key in PEM, encrypted; empty if not set.")
    partner_public_key = EncryptedTextField(
        default="", db_comment="The partner's RSA public key in PEM, encrypted; empty if not set."
    )
    created_at = CreatedAtField()

    class Meta:
        db_table = "fin_partner_endpoint"
        db_table_comment = "The one address at which a partner takes notices, and the keys for it."

    @property
    def has_keys(self) -> bool:
        return all((self.org_code, self.aes_key, self.signing_key, self.partner_public_key))
