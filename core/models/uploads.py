from django.db import models

from core import sql
from core.encryption import encrypt
from core.tables import CreatedAtField, EncryptedBinaryField, TenantModel


class Upload(TenantModel):
    name = models.CharField(max_length=255, db_comment="The file's name at the sender; never used as a path.")
    size = models.BigIntegerField(db_comment="In bytes.")
    sha256 = models.CharField(max_length=64, db_comment="The digest of the content, in hex.")
    created_by = models.CharField(max_length=150, db_comment="Who sent it.")
    created_at = CreatedAtField()

    class Meta:
        db_table = "fin_upload"
        db_table_comment = "A file that waits for a worker. It is deleted once it has been used, or has expired."


class UploadChunkManager(models.Manager["UploadChunk"]):
    def add(self, upload_id: int, content: bytes) -> None:
        # The ORM would write the bytes into the statement as hex, which takes the server longer to parse than to store.
        statement = f"INSERT INTO {self.model._meta.db_table} (upload_id, content) VALUES (%s, %s)"
        sql.execute(statement, [upload_id, encrypt(content)])


class UploadChunk(models.Model):
    id = models.BigAutoField(primary_key=True, db_comment="Primary key; it also orders an upload's chunks.")
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="chunks", db_comment="The upload.")
    content = EncryptedBinaryField(db_comment="At most 1 MiB of the file, compressed and then encrypted.")

    objects = UploadChunkManager()

    class Meta:
        db_table = "fin_upload_chunk"
        db_table_comment = "A piece of an uploaded file."
