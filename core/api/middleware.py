import re
import uuid
from collections.abc import Callable

import structlog
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from core.api.problems import problem
from core.errors import Message

Respond = Callable[[HttpRequest], HttpResponseBase]


def correlate(respond: Respond) -> Respond:
    """One id follows a request into its logs, audit entries and tasks. A caller may bring its own."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        given = request.headers.get("X-Request-Id", "")
        correlation_id = given if re.fullmatch(r"[A-Za-z0-9_.-]{1,64}", given) else uuid.uuid4().hex
        with structlog.contextvars.bound_contextvars(correlation_id=correlation_id, source="rest"):
            response = respond(request)
        response["X-Request-Id"] = correlation_id
        return response

    return middleware


def limit_body_size(respond: Respond) -> Respond:
    """Refuses an oversized body before any of it is read."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        is_upload = request.content_type == "multipart/form-data"
        limit = settings.MAX_UPLOAD_BYTES if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > limit:
            return problem(413, "body_too_large", Message("The body is over {limit} MB.", limit=limit // 2**20))
        return respond(request)

    return middleware
