"""A write with an Idempotency-Key happens once: the key and its answer commit together with the write."""

import hashlib
import json
from collections.abc import Callable

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import HttpResponseBase
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Actor
from core.errors import Conflict, InvalidInput, RoofpayError
from core.models import IdempotencyKey

HEADER = "Idempotency-Key"
MAX_KEY_LENGTH = 200


def answer_once(request: Request, actor: Actor, write: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """A refused write leaves no key, so it can be mended and sent again. A racing repeat waits for the first.

    What a use case finishes before it refuses is committed, as it is without a key.
    """
    key = request.headers[HEADER]
    if not 1 <= len(key) <= MAX_KEY_LENGTH or not key.isprintable():
        raise InvalidInput("An Idempotency-Key has 1 to 200 printable characters.", code="invalid_idempotency_key")
    fingerprint = _fingerprint(request)
    with transaction.atomic():
        stored, is_first = IdempotencyKey.objects.get_or_create(
            tenant_id=actor.tenant_id, actor=actor.name, key=key, defaults={"fingerprint": fingerprint}
        )
        if not is_first:
            return _repeat(stored, fingerprint)
        try:
            return _keep(stored, write())
        except RoofpayError as error:
            if transaction.get_rollback():
                raise
            stored.delete()
            refusal = error
    raise refusal


def _keep(stored: IdempotencyKey, response: HttpResponseBase) -> HttpResponseBase:
    if isinstance(response, Response) and response.status_code < 300:
        stored.status, stored.answer = response.status_code, JSONRenderer().render(response.data).decode()
        stored.save(update_fields=["status", "answer"])
    else:
        stored.delete()
    return response


def _repeat(stored: IdempotencyKey, fingerprint: str) -> Response:
    if stored.fingerprint != fingerprint:
        raise Conflict("This Idempotency-Key was used for another request.", code="idempotency_key_reused")
    first_answer = json.loads(stored.answer) if stored.answer else None
    return Response(first_answer, stored.status, headers={"Idempotent-Replayed": "true"})


def _fingerprint(request: Request) -> str:
    content = dict(request.data.lists()) if hasattr(request.data, "lists") else request.data
    described = json.dumps([request.method, request.get_full_path(), content], sort_keys=True, default=_file_digest)
    return hashlib.sha256(described.encode()).hexdigest()


def _file_digest(upload: UploadedFile) -> str:
    digest = hashlib.sha256()
    for chunk in upload.chunks():
        digest.update(chunk)
    upload.seek(0)
    return digest.hexdigest()
