"""Files in requests and answers."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from rest_framework import parsers, serializers

from core.api.serializers import Serializer
from core.sheets import limits
from core.sheets.errors import file_too_large
from core.sheets.writer import Format

SHEET_RESPONSES = {(200, file_format.content_type): OpenApiTypes.BINARY for file_format in Format}


class UploadParser(parsers.MultiPartParser):
    """Refuses a file past the size limit before any of it is received."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        length = parser_context["request"].META.get("CONTENT_LENGTH") if parser_context else None
        if int(length or 0) > limits.MAX_BYTES + limits.MEGABYTE:
            raise file_too_large()
        return super().parse(stream, media_type, parser_context)


class FormatQuery(Serializer):
    format = serializers.ChoiceField(list(Format), default=Format.XLSX)


def download(name: str, file_format: Format, content: Iterable[bytes]) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, f"{name}.{file_format}")
    headers = {"Content-Disposition": str(disposition), "Cache-Control": "no-store"}
    return StreamingHttpResponse(content, content_type=file_format.content_type, headers=headers)
