from core.models.audit import AuditEntry
from core.models.idempotency import IdempotencyKey
from core.models.people import Person, Token
from core.models.tenants import Installation, Tenant
from core.models.uploads import Upload, UploadChunk

__all__ = ["AuditEntry", "IdempotencyKey", "Installation", "Person", "Tenant", "Token", "Upload", "UploadChunk"]
