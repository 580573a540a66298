from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from asynctasks.api.serializers import TaskSerializer
from asynctasks.models import Task
from core.access import Actor, Permission
from core.api.fields import MessageField
from core.api.serializers import ModelSerializer, ReasonSerializer, Serializer
from core.api.views import ApiViewSet
from core.installation import under_restore_hold
from treasury.api.statements import StartedTasksSerializer
from treasury.models import RestoreHold
from treasury.restore import hold


class HoldSerializer(ModelSerializer):
    class Meta:
        model = RestoreHold
        fields = [
            *("since", "known_until", "checked_at", "proposed_by", "reason"),
            *("never_uploaded", "keep_paused", "confirmed_by"),
        ]


class HoldStateSerializer(Serializer):
    held = serializers.BooleanField(help_text="True until every tenant has released its hold.")
    hold = HoldSerializer(allow_null=True, help_text="This tenant's; null once it is released.")
    obstacles = serializers.ListField(child=MessageField(), read_only=True)
    batches_sent_by_hand = serializers.ListField(
        child=serializers.CharField(), help_text="No bank can be asked of these."
    )


class ReleaseSerializer(ReasonSerializer):
    never_uploaded = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Batches sent by hand that the bank never got."
    )


class ReleaseProposalSerializer(ReleaseSerializer):
    keep_paused = serializers.BooleanField(required=False, help_text="What goes out again first waits to be resumed.")


def hold_state(actor: Actor) -> dict[str, Any]:
    current = hold.current_hold(actor=actor)
    return {
        "held": under_restore_hold(),
        "hold": current,
        "obstacles": list(hold.obstacles(current)) if current else [],
        "batches_sent_by_hand": hold.batches_sent_by_hand(current) if current else [],
    }


class RestoreHoldViewSet(ApiViewSet):
    """After a restore, nothing is ordered, sent or cancelled until two people release the hold."""

    required = {"state": Permission.VIEW, **dict.fromkeys(("check", "propose", "confirm"), Permission.PAY)}

    @extend_schema(responses=HoldStateSerializer)
    @action(detail=False)
    def state(self, request: Request) -> Response:
        return self.answer(HoldStateSerializer, hold_state(self.actor))

    @extend_schema(request=None, responses={202: StartedTasksSerializer})
    @action(detail=False, methods=["post"])
    def check(self, request: Request) -> Response:
        """Query the banks and fetch their statements once more."""
        tasks = Task.objects.filter(id__in=hold.check_again(actor=self.actor))
        return self.answer(StartedTasksSerializer, {"tasks": tasks}, 202)

    @extend_schema(request=ReleaseProposalSerializer, responses=HoldStateSerializer)
    @action(detail=False, methods=["post"])
    def propose(self, request: Request) -> Response:
        hold.propose_release(actor=self.actor, **self.body(ReleaseProposalSerializer))
        return self.answer(HoldStateSerializer, hold_state(self.actor))

    @extend_schema(request=ReleaseSerializer, responses={202: TaskSerializer})
    @action(detail=False, methods=["post"])
    def confirm(self, request: Request) -> Response:
        """The task asks the banks a last time, and then ends the hold."""
        task_id = hold.confirm_release(actor=self.actor, **self.body(ReleaseSerializer))
        return self.answer(TaskSerializer, Task.objects.get(id=task_id), 202)
