from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from asynctasks.api.serializers import TaskSerializer
from asynctasks.controls import control_task
from asynctasks.models import Task
from core.access import Permission
from core.api.fields import AmountField, EnumField, IdField, MessageField, MonthField
from core.api.serializers import ModelSerializer, ReasonSerializer, Serializer
from core.api.views import ApiViewSet
from partners.models import Partner
from payments.refresh.models import ListedAccount, Listing, Refresh
from payments.refresh.progress import RefreshStatus, progress_of
from payments.refresh.submit import MAX_GROUP_SIZE, RefreshRequest, request_refresh
from payments.refresh.targets import chosen_accounts, rerun_skipped
from payments.rules.scopes import account_of
from payments.rules.strategies import BulkType, FinalResult, StationFilter, Strategy

MAX_TARGETS = 50_000


def _count(name: str, help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(source=f"counters.{name}", read_only=True, help_text=help_text)


class RefreshSerializer(Serializer):
    id = serializers.IntegerField(source="refresh.id")
    partner_id = serializers.IntegerField(source="refresh.partner_id")
    partner_no = serializers.CharField(source="refresh.partner.partner_no")
    partner_name = serializers.CharField(source="refresh.partner.partner_name")
    bulk_type = EnumField(BulkType, source="refresh.bulk_type")
    strategy = EnumField(Strategy, source="refresh.strategy")
    station_filter_mode = EnumField(StationFilter, source="refresh.station_filter_mode")
    cause = serializers.CharField(source="refresh.cause")
    current_month = MonthField(source="refresh.current_month")
    from_month = MonthField(source="refresh.from_month", allow_null=True)
    cutoff_month = MonthField(source="refresh.cutoff_month", allow_null=True, help_text="For history only.")
    rerun_of_id = serializers.IntegerField(source="refresh.rerun_of_id", allow_null=True)
    requested_by = serializers.CharField(source="refresh.requested_by")
    created_at = serializers.DateTimeField(source="refresh.created_at")
    status = EnumField(RefreshStatus)
    finished = serializers.BooleanField()
    final_result = EnumField(FinalResult, allow_null=True)
    total = _count("total", "Accounts.")
    succeeded = _count("succeeded", "Accounts.")
    skipped = _count("skipped", "Accounts.")
    remaining = _count("remaining", "Accounts.")
    without_cutoff = _count("withoutCutoff", "Accounts whose cycle could not be worked out.")
    scopes_seen = _count("scopesSeen", "Scopes looked at.")
    scopes_changed = _count("scopesChanged", "Scopes changed.")
    marked = _count("marked", "History: bills marked as paid.")
    not_pushed = _count("notPushed", "History: months with only a platform bill.")
    left_to_rules = _count("leftToRules", "History: bills with a lock or a payment, which were not marked.")
    can_rerun = serializers.BooleanField(help_text="Whether skipped accounts are waiting for a rerun.")
    snapshots_caught_up = serializers.BooleanField()
    task = TaskSerializer(help_text="Of its sibling tasks, the one that gives it its status.")
    task_ids = serializers.ListField(child=serializers.IntegerField())


class RefreshRequestSerializer(Serializer):
    partner_id = IdField()
    current_month = MonthField(required=False, help_text="Default: the month last named for each account, or today's.")
    bulk_type = EnumField(BulkType, required=False)
    station_filter_mode = EnumField(StationFilter, required=False, help_text="Default: SMALL_LIST with stationNos.")
    station_nos = serializers.ListField(child=serializers.CharField(), required=False, max_length=MAX_TARGETS)
    account_ids = serializers.ListField(child=IdField(), required=False, max_length=MAX_TARGETS)
    strategy = EnumField(Strategy, required=False)
    from_month = MonthField(required=False, allow_null=True)
    include_paid = serializers.BooleanField(required=False)
    include_no_need_pay_when_expand = serializers.BooleanField(required=False)
    difference_fact_ids = serializers.ListField(
        child=IdField(),
        required=False,
        max_length=MAX_TARGETS,
        help_text="Bill ids; alone, they name the accounts too.",
    )
    station_bill_deduction_after_batch = AmountField(required=False, min_value=0)
    commit_group_size = serializers.IntegerField(required=False, min_value=1, max_value=MAX_GROUP_SIZE)


class RefreshQuerySerializer(Serializer):
    partner_id = IdField(required=False)
    task_id = IdField(required=False, help_text="The refresh that this task belongs to.")


class ListedAccountSerializer(ModelSerializer):
    station_no = serializers.CharField(source="account.station.station_no", read_only=True)
    listing = EnumField(Listing, read_only=True)
    reason = MessageField()

    class Meta:
        model = ListedAccount
        fields = ["account_id", "station_no", "listing", "tries", "reason", "rerun_done", "created_at"]


def refresh_answer(view: ApiViewSet, refresh: Refresh, status: int = 202) -> Response:
    return view.answer(RefreshSerializer, progress_of([refresh])[0], status)


class RefreshViewSet(ApiViewSet):
    queryset = Refresh.objects.exclude(parts=None).select_related("partner").defer("difference_fact_ids")
    serializer_class = RefreshSerializer
    required = {
        **dict.fromkeys(["list", "retrieve", "accounts"], Permission.VIEW),
        **dict.fromkeys(["create", "rerun_skipped"], Permission.REFRESH),
        **dict.fromkeys(["stop", "resume", "cancel"], Permission.CONTROL_TASKS),
    }

    @extend_schema(parameters=[RefreshQuerySerializer])
    def list(self, request: Request) -> Response:
        query = self.query(RefreshQuerySerializer)
        if "task_id" in query:
            query["parts"] = query.pop("task_id")
        page = self.paginate_queryset(self.get_queryset().filter(**query)) or []
        return self.get_paginated_response(self.answer(RefreshSerializer, progress_of(page), many=True).data)

    def retrieve(self, request: Request, pk: str) -> Response:
        return refresh_answer(self, self.get_object(), 200)

    @extend_schema(request=RefreshRequestSerializer, responses={202: RefreshSerializer})
    def create(self, request: Request) -> Response:
        """Recompute the totals and statuses of a partner's accounts. Poll the refresh that is returned."""
        wanted = self._request(self.body(RefreshRequestSerializer))
        return refresh_answer(self, request_refresh(wanted, actor=self.actor))

    @extend_schema(responses=ListedAccountSerializer(many=True))
    @action(detail=True)
    def accounts(self, request: Request, pk: str) -> Response:
        """Every account that it skipped, is retrying, or found without a cutoff."""
        listed = self.get_object().listed.select_related("account__station").order_by("account_id")
        return self.page(ListedAccountSerializer, listed)

    @extend_schema(request=None, responses={202: RefreshSerializer})
    @action(["post"], detail=True, url_path="rerun-skipped")
    def rerun_skipped(self, request: Request, pk: str) -> Response:
        """Start a refresh of just the skipped accounts."""
        return refresh_answer(self, rerun_skipped(self.get_object(), actor=self.actor))

    @extend_schema(request=ReasonSerializer)
    @action(["post"], detail=True)
    def stop(self, request: Request, pk: str) -> Response:
        """Pause all its tasks at their next commit."""
        return self._control("stop")

    @extend_schema(request=ReasonSerializer)
    @action(["post"], detail=True)
    def resume(self, request: Request, pk: str) -> Response:
        """Clear stops and failures, and go on from where each task was."""
        return self._control("retry")

    @extend_schema(request=ReasonSerializer)
    @action(["post"], detail=True)
    def cancel(self, request: Request, pk: str) -> Response:
        """Cancel what is left. Accounts that are done stay done."""
        return self._control("cancel")

    def _control(self, control: str) -> Response:
        refresh, reason = self.get_object(), self.body(ReasonSerializer)["reason"]
        with transaction.atomic():
            unfinished = (refresh.tasks() & Task.objects.unfinished()).select_for_update(no_key=True).order_by("id")
            for task_id in unfinished.values_list("id", flat=True):
                control_task(control, task_id, actor=self.actor, reason=reason)
        return refresh_answer(self, refresh, 200)

    def _request(self, body: dict[str, Any]) -> RefreshRequest:
        partners = self.actor.visible(Partner.objects.all(), partner_field="id")
        partner = get_object_or_404(partners, id=body.pop("partner_id"))
        station_nos, account_ids = body.pop("station_nos", None), body.pop("account_ids", None)
        default_filter = StationFilter.PARTNER_ALL if station_nos is None else StationFilter.SMALL_LIST
        station_filter = body.pop("station_filter_mode", default_filter)
        if station_nos is None and account_ids is None and body.get("difference_fact_ids"):
            account_ids = set(map(account_of, body["difference_fact_ids"]))
        accounts = chosen_accounts(partner, station_filter, station_nos, account_ids)
        return RefreshRequest(partner, station_filter=station_filter, account_ids=accounts, **body)
