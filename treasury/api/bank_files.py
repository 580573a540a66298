from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.fields import AmountField, EnumField, IdField
from core.api.files import SHEET_RESPONSES, download
from core.api.serializers import ModelSerializer, Serializer
from core.api.views import ApiViewSet
from core.money import format_fen
from treasury import bank_files
from treasury.models import Batch
from treasury.rules.states import HandleStatus


class BankFileSerializer(ModelSerializer):
    order_id = IdField(read_only=True)
    order_no = serializers.CharField(source="order.order_no", read_only=True)
    handle_status = EnumField(HandleStatus, read_only=True)
    unsent_count = serializers.IntegerField(source="wait_push_count", read_only=True)
    unsent_amount = AmountField(source="wait_push_amount", read_only=True)
    sent_count = serializers.IntegerField(source="sending_count", read_only=True, help_text="With no result yet.")
    sent_amount = AmountField(source="sending_amount", read_only=True)
    downloaded_at = serializers.DateTimeField(source="first_push_time", read_only=True, allow_null=True)

    class Meta:
        model = Batch
        fields = [
            *("id", "batch_no", "order_id", "order_no", "pay_account_name", "handle_status"),
            *("unsent_count", "unsent_amount", "sent_count", "sent_amount", "downloaded_at"),
        ]


class BankFileQuerySerializer(Serializer):
    order_id = IdField(required=False)


class DownloadSerializer(Serializer):
    again = serializers.BooleanField(default=False, help_text="Confirms the warning `already_downloaded`.")
    reason = serializers.CharField(max_length=500, default="", allow_blank=True, help_text="Needed with `again`.")


class BankFileViewSet(ApiViewSet):
    queryset = Batch.objects.all()
    serializer_class = BankFileSerializer
    required = {"list": Permission.VIEW, "download": Permission.PAY}

    @extend_schema(parameters=[BankFileQuerySerializer])
    def list(self, request: Request) -> Response:
        """The batches that wait to be taken to web banking, or for their result sheet."""
        batches = bank_files.batches_sent_by_hand(self.actor).filter(**self.query(BankFileQuerySerializer))
        return self.page(BankFileSerializer, batches.select_related("order"))

    @extend_schema(request=DownloadSerializer, responses=SHEET_RESPONSES)
    @action(detail=True, methods=["post"])
    def download(self, request: Request, pk: str) -> StreamingHttpResponse:
        """The batch's sheet. From here on its payments count as sent. The control totals are in the headers."""
        body = self.body(DownloadSerializer)
        if body["again"]:
            file = bank_files.download_batch_again(int(pk), reason=body["reason"], actor=self.actor)
        else:
            file = bank_files.download_batch(int(pk), actor=self.actor)
        response = download(file.name, file.format, [file.content])
        response["X-Control-Count"], response["X-Control-Amount"] = file.count, format_fen(file.total_fen)
        return response
