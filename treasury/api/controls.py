"""Pause, resume, cancel and close: a preview first, then its confirmation."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from asynctasks.api.serializers import TaskSerializer
from asynctasks.models import Task
from core.access import Permission
from core.api.fields import IdField
from core.api.serializers import ModelSerializer, ReasonSerializer, Serializer
from core.api.views import ApiViewSet
from treasury.models import Selection
from treasury.paying.controls import ACTIONS, confirm_control, preview_control
from treasury.selections import MAX_NAMED, Choice


class ChoiceSerializer(Serializer):
    order_id = IdField()
    batch_nos = serializers.ListField(
        child=serializers.CharField(max_length=15),
        required=False,
        max_length=MAX_NAMED,
        help_text="Only these batches.",
    )
    serials = serializers.ListField(
        child=serializers.CharField(max_length=20),
        required=False,
        max_length=MAX_NAMED,
        help_text="Only these details.",
    )


class PaymentActionRequestSerializer(ChoiceSerializer):
    action = serializers.ChoiceField(list(ACTIONS))


class SelectionSerializer(ModelSerializer):
    task = serializers.SerializerMethodField(help_text="What carries out a cancel or close, or wakes what was resumed.")

    class Meta:
        model = Selection
        fields = [
            *("id", "action", "order_id", "count", "amount", "previewed_by", "created_at"),
            *("confirmed_by", "confirmed_at", "reason", "applied_count", "applied_amount", "finished_at", "task"),
        ]

    @extend_schema_field(TaskSerializer(allow_null=True))
    def get_task(self, selection: Selection) -> Any:
        task = Task.objects.filter(id=selection.task_id).first() if selection.task_id else None
        return task and TaskSerializer(task).data


class PaymentActionViewSet(ApiViewSet):
    queryset = Selection.objects.filter(action__in=ACTIONS)
    serializer_class = SelectionSerializer
    partner_field = "order__partner_id"
    required = {"create": Permission.PAY, "retrieve": Permission.VIEW, "confirm": Permission.PAY}

    @extend_schema(request=PaymentActionRequestSerializer, responses={201: SelectionSerializer})
    def create(self, request: Request) -> Response:
        """Preview an action: its count and amount. No payment changes until the preview is confirmed."""
        asked = self.body(PaymentActionRequestSerializer)
        name = asked.pop("action")
        return self.answer(SelectionSerializer, preview_control(name, Choice(**asked), actor=self.actor), 201)

    def retrieve(self, request: Request, pk: str) -> Response:
        return self.answer(SelectionSerializer, self.get_object())

    @extend_schema(request=ReasonSerializer, responses={200: SelectionSerializer, 202: SelectionSerializer})
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, pk: str) -> Response:
        """Apply the action to exactly the previewed details. A repeat changes nothing."""
        selection = confirm_control(int(pk), actor=self.actor, **self.body(ReasonSerializer))
        return self.answer(SelectionSerializer, selection, 200 if selection.finished_at else 202)
