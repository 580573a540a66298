from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from asynctasks.api.serializers import TaskSerializer
from asynctasks.models import Task
from core.access import Permission
from core.api.fields import EnumField, IdField, MessageField
from core.api.serializers import ModelSerializer, ReasonSerializer, Serializer
from core.api.views import ApiViewSet
from core.errors import Conflict
from partners.models import DeliveryTry, ExternalLog
from partners.outcomes import LogStatus, LogType, Outcome, Shown
from payments.notices.resending import resend_notice
from payments.notices.results import notice_of
from payments.orders.models import Order


class NoticePageSerializer(ModelSerializer):
    order_id = serializers.IntegerField(source="payment_order_id", read_only=True)
    log_type = EnumField(LogType, read_only=True)
    status = EnumField(LogStatus, read_only=True)
    outcome = EnumField(Shown, source="shown", read_only=True)
    cause = MessageField(allow_null=True)

    class Meta:
        model = ExternalLog
        fields = [
            *("id", "order_id", "order_no", "partner_id", "log_type", "request_no", "page_no", "page_count"),
            *("line_count", "status", "outcome", "cause", "tried_again", "try_count", "created_at", "completed_at"),
        ]


class DeliveryTrySerializer(ModelSerializer):
    outcome = EnumField(Outcome, read_only=True, allow_null=True)
    cause = MessageField(allow_null=True)

    class Meta:
        model = DeliveryTry
        fields = ["try_no", "asked_by", "started_at", "ended_at", "outcome", "cause", "http_status", "response"]


class OrderNoticeSerializer(Serializer):
    outcome = EnumField(Shown, allow_null=True, help_text="Null where there is nothing to tell, or nothing yet.")
    page_count = serializers.IntegerField()
    delivered_pages = serializers.IntegerField()
    notice_id = serializers.IntegerField(allow_null=True, help_text="The first page with that outcome.")
    cause = MessageField(allow_null=True)
    completed_at = serializers.DateTimeField(allow_null=True)
    tried_again = serializers.BooleanField(help_text="Its task tries again by itself, while its retries last.")
    can_resend = serializers.BooleanField()


class NoticeQuery(Serializer):
    order_id = IdField(required=False, source="payment_order_id")
    partner_id = IdField(required=False)
    status = EnumField(LogStatus, required=False)


class NoticeViewSet(ApiViewSet):
    """What partners were told. A row is one page of an order's notice."""

    queryset = ExternalLog.objects.defer("packed_body")
    required = {
        **dict.fromkeys(("list", "retrieve", "tries"), Permission.VIEW),
        "resend": Permission.CONTROL_TASKS,
    }

    @extend_schema(parameters=[NoticeQuery], responses=NoticePageSerializer(many=True))
    def list(self, request: Request) -> Response:
        return self.page(NoticePageSerializer, self.get_queryset().filter(**self.query(NoticeQuery)))

    @extend_schema(responses=NoticePageSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        return self.answer(NoticePageSerializer, self.get_object())

    @extend_schema(responses=DeliveryTrySerializer(many=True))
    @action(detail=True)
    def tries(self, request: Request, pk: str) -> Response:
        return self.page(DeliveryTrySerializer, self.get_object().tries.order_by("try_no"))

    @extend_schema(request=ReasonSerializer, responses={202: TaskSerializer})
    @action(detail=True, methods=["post"])
    def resend(self, request: Request, pk: str) -> Response:
        """Send every page of this notice that was not delivered."""
        page = self.get_object()
        if page.log_type != LogType.REVIEW_RESULT:
            raise Conflict("This row is only a record, and is never sent.", code="notice_recorded_only")
        task_id = resend_notice(page.payment_order_id, actor=self.actor, **self.body(ReasonSerializer))
        return self.answer(TaskSerializer, Task.objects.get(id=task_id), 202)


class OrderNoticeViewSet(ApiViewSet):
    queryset = Order.objects.all()
    required = {"notice": Permission.VIEW}

    @extend_schema(responses=OrderNoticeSerializer)
    @action(detail=True)
    def notice(self, request: Request, pk: str) -> Response:
        """Whether the partner has been told this order's verdict."""
        return self.answer(OrderNoticeSerializer, notice_of(self.get_object()))
