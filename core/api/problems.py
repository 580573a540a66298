"""Every error is an RFC 9457 problem document with a stable `code`."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, SuspiciousOperation
from django.db import OperationalError
from django.http import Http404, HttpRequest, JsonResponse
from rest_framework import exceptions, serializers

from core import sql
from core.api.fields import translated
from core.api.serializers import Serializer
from core.errors import Message, RoofpayError
from core.masking import mask_cards_in

MEDIA_TYPE = "application/problem+json"


class FieldProblemSerializer(Serializer):
    field = serializers.CharField(required=False)
    row = serializers.IntegerField(required=False, allow_null=True)
    column = serializers.CharField(required=False, allow_null=True)
    message = serializers.CharField()


class ProblemSerializer(Serializer):
    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    code = serializers.CharField(help_text="Stable: programs branch on this.")
    detail = serializers.CharField(help_text="For people, in the request's language.")
    errors = FieldProblemSerializer(many=True, required=False)  # type: ignore[assignment]


def problem(status: int, code: str, detail: Message | str, **more: Any) -> JsonResponse:
    document = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status, "code": code}
    return JsonResponse(_readable({**document, "detail": detail, **more}), status=status, content_type=MEDIA_TYPE)


def as_problem(error: Exception, context: dict[str, Any]) -> JsonResponse | None:
    """None leaves the error to Django, which logs it and answers through `server_error`."""
    if isinstance(error, RoofpayError):
        return problem(error.http_status, error.code, error.message, **error.details())
    if isinstance(error, Http404 | ObjectDoesNotExist):
        return not_found()
    if isinstance(error, exceptions.ValidationError):
        errors = list(_field_errors(error.detail, ""))[:100]
        detail = " ".join(f"{each['field']}: {each['message']}".removeprefix(": ") for each in errors[:5])
        return problem(400, "invalid_input", detail, errors=errors)
    if isinstance(error, exceptions.APIException):
        response = problem(error.status_code, str(error.get_codes()), mask_cards_in(str(error.detail)))
        if challenge := getattr(error, "auth_header", None):
            response["WWW-Authenticate"] = challenge
        if seconds := getattr(error, "wait", None):
            response["Retry-After"] = int(seconds)
        return response
    if isinstance(error, SuspiciousOperation):
        return bad_request()
    if isinstance(error, OperationalError) and sql.is_contention(error):
        return problem(409, "busy", Message("Other work holds these records. Nothing changed; try again."))
    return None


def bad_request(request: HttpRequest | None = None, exception: Exception | None = None) -> JsonResponse:
    return problem(400, "bad_request", Message("The request could not be understood."))


def not_found(request: HttpRequest | None = None, exception: Exception | None = None) -> JsonResponse:
    return problem(404, "not_found", Message("There is no such record."))


def server_error(request: HttpRequest) -> JsonResponse:
    return problem(500, "server_error", Message("The server failed. Check whether the action took effect."))


def _readable(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _readable(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [_readable(inner) for inner in value]
    return translated(value) if isinstance(value, Message) else value


def _field_errors(detail: Any, path: str) -> Iterator[dict[str, str]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _field_errors(inner, path if name == "non_field_errors" else f"{path}.{name}".lstrip("."))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _field_errors(inner, path if isinstance(inner, str) else f"{path}.{index}")
    else:
        yield {"field": path, "message": mask_cards_in(str(detail))}
