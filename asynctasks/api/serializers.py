from rest_framework import serializers

from asynctasks import registry
from asynctasks.attention import Subject
from asynctasks.models import Task, TaskAttempt
from asynctasks.states import Outcome, TaskStatus, Trigger
from core.api.fields import AmountField, EnumField, IdField, MessageField, translated
from core.api.serializers import ModelSerializer, Serializer


class TaskSerializer(ModelSerializer):
    status = EnumField(TaskStatus, source="task_status", read_only=True)
    finished = serializers.BooleanField(source="is_finished", read_only=True)
    exhausted = serializers.BooleanField(source="is_exhausted", read_only=True, help_text="It needs a person.")
    cancelling = serializers.BooleanField(source="is_cancelling", read_only=True)
    message = MessageField(allow_null=True, help_text="The last error, or why the task waits.")
    cancel_reason = MessageField(allow_null=True)
    cancel_instead = serializers.SerializerMethodField(help_text="Null where the task can be cancelled.")
    counters = serializers.DictField(read_only=True)

    class Meta:
        model = Task
        fields = [
            *("id", "task_type", "task_code", "business_key", "order_id", "partner_id", "actor", "correlation_id"),
            *("status", "finished", "exhausted", "cancelling", "prepared", "stop_requested", "rerun_requested"),
            *("running_attempt", "retry_count", "max_retry_count", "counters", "result"),
            *("message", "cancel_reason", "cancel_instead"),
            *("created_at", "next_execute_time", "waiting_since", "finished_at", "worker", "claimed_at"),
        ]

    def get_cancel_instead(self, task: Task) -> str | None:
        task_type = registry.task_types().get(task.task_type)
        return translated(task_type.cancel_instead) if task_type and task_type.cancel_instead else None


class AttemptSerializer(ModelSerializer):
    trigger = EnumField(Trigger, read_only=True)
    outcome = EnumField(Outcome, read_only=True)
    message = MessageField(allow_null=True)

    class Meta:
        model = TaskAttempt
        fields = ["attempt", "trigger", "worker", "started_at", "ended_at", "outcome", "message"]


class TaskQuerySerializer(Serializer):
    status = EnumField(TaskStatus, required=False)
    task_type = serializers.CharField(required=False)
    search = serializers.CharField(required=False, help_text="The start of a task code or a business key.")
    order_id = IdField(required=False)
    exhausted = serializers.BooleanField(required=False, help_text="Only tasks that need a person.")
    unfinished = serializers.BooleanField(required=False)


class ScheduleSerializer(Serializer):
    name = serializers.CharField(source="job.name")
    aliases = serializers.ListField(source="job.aliases", child=serializers.CharField())
    enabled = serializers.BooleanField()
    every_seconds = serializers.IntegerField(allow_null=True)
    cron = serializers.CharField(allow_null=True, help_text="In the business time zone.")
    parameters = serializers.DictField()
    next_fire_times = serializers.ListField(child=serializers.DateTimeField())


class ScheduleChangeSerializer(Serializer):
    enabled = serializers.BooleanField(required=False)
    every_seconds = serializers.IntegerField(required=False, min_value=1, max_value=86400)
    cron = serializers.CharField(required=False, max_length=60)
    parameters = serializers.DictField(required=False)
    reason = serializers.CharField(required=False, max_length=500)


class JobRunSerializer(Serializer):
    parameters = serializers.JSONField(
        required=False, help_text="As `run_job` takes them: an object, or its JSON text."
    )


class AttentionItemSerializer(Serializer):
    kind = serializers.CharField()
    key = serializers.CharField()
    message = MessageField()
    next_action = MessageField()
    since = serializers.DateTimeField()
    subject = EnumField(Subject)
    subject_id = serializers.IntegerField(allow_null=True)
    count = serializers.IntegerField()
    amount = AmountField(allow_null=True)
