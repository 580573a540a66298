"""REST: uploading billing files, their previews and errors, and the templates of every kind."""

from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils.translation import get_language, gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from asynctasks.api.serializers import TaskSerializer
from core.access import Permission
from core.api.fields import EnumField, MessageField, translated
from core.api.files import SHEET_RESPONSES, FormatQuery, UploadParser, download
from core.api.serializers import ModelSerializer, Serializer
from core.api.views import ApiViewSet
from core.errors import Message
from core.sheets.styles import Heading, Style
from core.sheets.writer import Format, write_sheet
from payments.imports.importing import LOADERS
from payments.imports.kinds import all_kinds, find_kind
from payments.imports.models import FileImport, ImportRowError, ImportStatus
from payments.imports.uploaded import confirm_import, discard_import, receive_file


class ImportSerializer(ModelSerializer):
    status = EnumField(ImportStatus, read_only=True)
    task = TaskSerializer(read_only=True, allow_null=True, help_text="What checks or imports it, with its progress.")
    warnings = serializers.ListField(child=MessageField(), read_only=True)
    queued_task_ids = serializers.ListField(
        child=serializers.IntegerField(), read_only=True, help_text="Statuses are up to date once these have finished."
    )

    class Meta:
        model = FileImport
        fields = [
            *("id", "kind", "file_name", "status", "task", "rows", "created", "updated", "unchanged", "amount"),
            *("warnings", "error_count", "queued_task_ids", "created_by", "created_at", "imported_at"),
        ]


class ImportErrorSerializer(ModelSerializer):
    message = MessageField()

    class Meta:
        model = ImportRowError
        fields = ["row", "column", "message"]


class ImportUploadSerializer(Serializer):
    kind = serializers.ChoiceField(list(LOADERS))
    file = serializers.FileField(allow_empty_file=True, help_text="CSV, xlsx or xls.")
    confirm = serializers.BooleanField(default=False, help_text="Import it at once, with no preview.")


class ImportQuery(Serializer):
    kind = serializers.ChoiceField(list(LOADERS), required=False)
    status = EnumField(ImportStatus, required=False)


class TemplateColumnSerializer(Serializer):
    name = serializers.CharField()
    headers = serializers.ListField(child=serializers.CharField(), help_text="The other headers that it goes by.")
    optional = serializers.BooleanField()


class TemplateSerializer(Serializer):
    kind = serializers.CharField(source="name")
    columns = TemplateColumnSerializer(source="layout.columns", many=True)


class ImportViewSet(ApiViewSet):
    queryset = FileImport.objects.all()
    serializer_class = ImportSerializer
    partner_field = None
    required = {
        **dict.fromkeys(("list", "retrieve", "errors", "error_report"), Permission.VIEW),
        **dict.fromkeys(("create", "confirm", "discard"), Permission.IMPORT),
    }

    def get_parsers(self) -> list[Any]:
        return [UploadParser(), *super().get_parsers()]

    def get_queryset(self) -> QuerySet[FileImport]:
        if getattr(self, "swagger_fake_view", False):
            return super().get_queryset()
        return FileImport.objects.visible_to(self.actor).select_related("task")

    @extend_schema(parameters=[ImportQuery], responses=ImportSerializer(many=True))
    def list(self, request: Request) -> Response:
        return self.page(ImportSerializer, self.get_queryset().filter(**self.query(ImportQuery)))

    def retrieve(self, request: Request, pk: str) -> Response:
        return self.answer(ImportSerializer, self.get_object())

    @extend_schema(request={"multipart/form-data": ImportUploadSerializer}, responses={202: ImportSerializer})
    def create(self, request: Request) -> Response:
        """Upload a file. Poll the import until it is CHECKED or REFUSED or, with `confirm`, IMPORTED."""
        body = self.body(ImportUploadSerializer)
        file = body["file"]
        record = receive_file(body["kind"], file, file.name, actor=self.actor, confirmed=body["confirm"])
        return self.answer(ImportSerializer, record, 202)

    @extend_schema(request=None, responses={202: ImportSerializer})
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, pk: str) -> Response:
        """Import a CHECKED file. It is checked again, against the records as they are then."""
        return self.answer(ImportSerializer, confirm_import(self.get_object().id, actor=self.actor), 202)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def discard(self, request: Request, pk: str) -> Response:
        return self.answer(ImportSerializer, discard_import(self.get_object().id, actor=self.actor))

    @extend_schema(responses=ImportErrorSerializer(many=True))
    @action(detail=True)
    def errors(self, request: Request, pk: str) -> Response:
        return self.page(ImportErrorSerializer, self.get_object().row_errors.order_by("id"))

    @extend_schema(parameters=[FormatQuery], responses=SHEET_RESPONSES)
    @action(detail=True, url_path="error-report")
    def error_report(self, request: Request, pk: str) -> StreamingHttpResponse:
        record, file_format = self.get_object(), Format(self.query(FormatQuery)["format"])
        headings = [Heading(gettext("Row"), Style.NUMBER), Heading(gettext("Column")), Heading(gettext("Cause"))]
        rows = [
            (error.row, error.column, translated(Message.from_stored(error.message)))
            for error in record.row_errors.order_by("id")
        ]
        return download(f"import-{record.id}-errors", file_format, write_sheet(file_format, headings, rows))


class TemplateViewSet(ApiViewSet):
    required = dict.fromkeys(("list", "retrieve"), Permission.VIEW)
    pagination_class = None
    lookup_field = "kind"
    lookup_value_regex = "[a-z-]+"

    @extend_schema(responses=TemplateSerializer(many=True))
    def list(self, request: Request) -> Response:
        """Every kind of file, with its columns."""
        return self.answer(TemplateSerializer, all_kinds(), many=True)

    @extend_schema(parameters=[FormatQuery], responses=SHEET_RESPONSES)
    def retrieve(self, request: Request, kind: str) -> StreamingHttpResponse:
        """An empty file to fill in, with headers in the request's language."""
        file_format = Format(self.query(FormatQuery)["format"])
        headings = find_kind(kind).template_headings(chinese=get_language().startswith("zh"))
        return download(f"{kind}-template", file_format, write_sheet(file_format, headings, []))
