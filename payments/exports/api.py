"""REST: downloading exports."""

from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.fields import MonthField
from core.api.files import SHEET_RESPONSES, FormatQuery, download
from core.api.serializers import Serializer
from core.api.views import ApiViewSet
from core.sheets.writer import Format, write_sheet
from payments.exports.definition import Export, all_exports, find_export
from payments.exports.exporting import export_rows


class ExportSerializer(Serializer):
    kind = serializers.CharField(source="name")
    columns = serializers.SerializerMethodField()
    filters = serializers.SerializerMethodField(help_text="Which of partner, order and month it can be narrowed by.")

    def get_columns(self, export: Export) -> list[str]:
        return [field.title for field in export.fields]

    def get_filters(self, export: Export) -> list[str]:
        return list(export.all_filters)


class ExportQuery(FormatQuery):
    partner_no = serializers.CharField(required=False, max_length=64)
    order_no = serializers.CharField(required=False, max_length=64)
    month = MonthField(required=False)
    show_cards = serializers.BooleanField(
        required=False, help_text="Full card numbers; needs the right, and is audited."
    )


class ExportViewSet(ApiViewSet):
    required = dict.fromkeys(("list", "retrieve"), Permission.VIEW)
    pagination_class = None
    lookup_field = "kind"
    lookup_value_regex = "[a-z-]+"

    @extend_schema(responses=ExportSerializer(many=True))
    def list(self, request: Request) -> Response:
        return self.answer(ExportSerializer, all_exports(), many=True)

    @extend_schema(parameters=[ExportQuery], responses=SHEET_RESPONSES)
    def retrieve(self, request: Request, kind: str) -> StreamingHttpResponse:
        query = self.query(ExportQuery)
        file_format = Format(query.pop("format"))
        query.pop("show_cards", None)
        exported = export_rows(find_export(kind), actor=self.actor, full_cards=self.show_cards, **query)
        return download(kind, file_format, write_sheet(file_format, *exported))
