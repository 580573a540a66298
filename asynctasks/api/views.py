from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from asynctasks.api.serializers import (
    AttemptSerializer,
    AttentionItemSerializer,
    JobRunSerializer,
    ScheduleChangeSerializer,
    ScheduleSerializer,
    TaskQuerySerializer,
    TaskSerializer,
)
from asynctasks.attention import attention_list
from asynctasks.controls import CONTROLS, control_task
from asynctasks.jobs.definition import find_job
from asynctasks.jobs.durable import request_job
from asynctasks.jobs.parameters import read_parameters
from asynctasks.jobs.schedules import all_schedules, change_schedule
from asynctasks.listing import find_tasks
from asynctasks.models import Task
from core.access import Permission
from core.api.serializers import Serializer
from core.api.views import ApiViewSet


class ControlSerializer(Serializer):
    reason = serializers.CharField(max_length=500, default="", allow_blank=True)


def _control(name: str) -> Any:
    def control(view: ApiViewSet, request: Request, pk: str) -> Response:
        task = control_task(name, view.get_object().id, actor=view.actor, **view.body(ControlSerializer))
        return view.answer(TaskSerializer, task, 202)

    control.__name__, control.__doc__ = name, CONTROLS[name].__doc__
    return extend_schema(request=ControlSerializer, responses={202: TaskSerializer})(action(["post"], True)(control))


class TaskViewSet(mixins.RetrieveModelMixin, ApiViewSet):
    queryset = Task.objects.all()
    serializer_class = TaskSerializer
    required = {
        **dict.fromkeys(["list", "retrieve", "attempts"], Permission.VIEW),
        **dict.fromkeys(CONTROLS, Permission.CONTROL_TASKS),
    }
    rerun, stop, trigger, retry, cancel = map(_control, ["rerun", "stop", "trigger", "retry", "cancel"])

    @extend_schema(parameters=[TaskQuerySerializer])
    def list(self, request: Request) -> Response:
        return self.page(TaskSerializer, find_tasks(self.actor, **self.query(TaskQuerySerializer)))

    @extend_schema(responses=AttemptSerializer(many=True))
    @action(detail=True)
    def attempts(self, request: Request, pk: str) -> Response:
        """The attempts that have ended, newest first. A running one is described by the task itself."""
        return self.page(AttemptSerializer, self.get_object().attempts.order_by("-attempt"))


_JOB_NAME = OpenApiParameter("name", str, "path", description="The job's name, or its name in XXL-Job.")


class JobViewSet(ApiViewSet):
    serializer_class = ScheduleSerializer
    pagination_class = None
    lookup_field = "name"
    lookup_value_regex = "[A-Za-z-]+"
    required = {"list": Permission.VIEW, "partial_update": Permission.ADMIN, "run": Permission.CONTROL_TASKS}

    def list(self, request: Request) -> Response:
        """Each job with its schedule and next fire times."""
        return self.answer(ScheduleSerializer, all_schedules(), many=True)

    @extend_schema(parameters=[_JOB_NAME], request=ScheduleChangeSerializer)
    def partial_update(self, request: Request, name: str) -> Response:
        """Change a job's schedule."""
        changed = change_schedule(find_job(name), actor=self.actor, **self.body(ScheduleChangeSerializer))
        return self.answer(ScheduleSerializer, changed)

    @extend_schema(parameters=[_JOB_NAME], request=JobRunSerializer, responses={202: TaskSerializer})
    @action(["post"], detail=True)
    def run(self, request: Request, name: str) -> Response:
        """Run the job now. The task's result is the run's report."""
        job = find_job(name)
        parameters = read_parameters(self.body(JobRunSerializer).get("parameters"), job.parameters)
        return self.answer(TaskSerializer, Task.objects.get(id=request_job(job, parameters, actor=self.actor)), 202)


class AttentionViewSet(ApiViewSet):
    serializer_class = AttentionItemSerializer
    pagination_class = None
    required = {"list": Permission.VIEW}

    def list(self, request: Request) -> Response:
        """What needs a person now, oldest first; at most 100 items of each kind."""
        return self.answer(AttentionItemSerializer, attention_list(self.actor), many=True)
