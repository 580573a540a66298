"""Files on their way from a request to a worker. They travel through PostgreSQL, so the two need no shared disk."""

import hashlib
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import IO

from django.db import transaction

from core.access import Actor
from core.clock import DbNow
from core.errors import NotFound
from core.models import Upload, UploadChunk
from core.sheets.limits import MEGABYTE
from core.sheets.reader import Source, open_file

LIFETIME = timedelta(days=7)


@transaction.atomic
def store_upload(source: Source, name: str, *, actor: Actor) -> Upload:
    """Keep the file, encrypted, until `discard_upload` or the end of its lifetime. Takes no locks."""
    upload = Upload.objects.create(tenant_id=actor.tenant_id, name=name[-255:], size=0, created_by=actor.name)
    digest = hashlib.sha256()
    with open_file(source) as stream:
        while chunk := stream.read(MEGABYTE):
            UploadChunk.objects.add(upload.id, zlib.compress(chunk, level=1))
            digest.update(chunk)
            upload.size += len(chunk)
    upload.sha256 = digest.hexdigest()
    upload.save(update_fields=["size", "sha256"])
    return upload


@contextmanager
def open_upload(upload_id: int | None, *, tenant_id: int) -> Iterator[IO[bytes]]:
    """The content, in a temporary file that has no name, so that not even a crash leaves it behind."""
    upload = Upload.objects.filter(id=upload_id or 0, tenant_id=tenant_id).first()
    chunks = UploadChunk.objects.filter(upload_id=upload.id if upload else 0).order_by("id")
    with tempfile.TemporaryFile() as file:
        for chunk_id in chunks.values_list("id", flat=True):
            for content in chunks.filter(id=chunk_id).values_list("content", flat=True):
                file.write(zlib.decompress(content))
        if upload is None or file.tell() != upload.size:
            raise NotFound("The uploaded file is no longer kept. Upload it again.", code="upload_gone")
        file.seek(0)
        yield file


def discard_upload(upload_id: int | None) -> None:
    Upload.objects.filter(id=upload_id or 0).delete()


def discard_expired_uploads(tenant_id: int) -> int:
    expired = Upload.objects.filter(tenant_id=tenant_id, created_at__lt=DbNow() - LIFETIME)
    return expired.delete()[1].get(Upload._meta.label, 0)
