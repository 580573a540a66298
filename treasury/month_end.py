"""The month-end report: opening + rent - deductions - paid + returns and reversals = closing."""

from datetime import datetime
from decimal import Decimal

from django.db import transaction
from django.utils import timezone

from asynctasks.enqueue import enqueue
from asynctasks.run import Run
from asynctasks.types import Payload, Queue, TaskType
from core import audit, clock
from core.access import Actor, Permission
from core.errors import Conflict, InvalidInput, NotFound
from core.models import Tenant
from core.months import add_months
from partners.models import Partner
from payments.billing.models import ProjectCompany
from treasury.models import MonthEndReport, MonthEndRow
from treasury.models.month_end import Owner, ToDate

READ_SECONDS = 1800


class ReportPayload(Payload, frozen=True):
    report_id: int


COMPUTE_REPORT = TaskType("RESIDENT_INCOME_PAYMENT_MONTH_END_REPORT", ReportPayload, queue=Queue.BULK)


@transaction.atomic
def request_report(month: int, *, actor: Actor) -> MonthEndReport:
    """Have the month's draft worked out anew. A frozen report is returned as it is. Locks the report, last."""
    actor.require(Permission.PAY)
    actor.require_all_partners()
    if month > clock.current_month():
        raise InvalidInput("The month {month} has not begun.", code="month_not_begun", month=month)
    report, _ = MonthEndReport.objects.get_or_create(tenant_id=actor.tenant_id, month=month)
    if report.frozen_at is None:
        key = f"MONTH_END_REPORT:{month}"
        task_id = enqueue(COMPUTE_REPORT, ReportPayload(report.id), code=key, business_key=key, actor=actor, rearm=True)
        MonthEndReport.objects.filter(id=report.id, frozen_at=None).update(task_id=task_id, computed_at=None)
        report.refresh_from_db()
    return report


def compute_report(run: Run[ReportPayload]) -> None:
    """Reads outside any transaction, then locks the report to replace its rows."""
    report = MonthEndReport.objects.get(id=run.payload.report_id)
    read_at = clock.now()
    with run.remote_call(seconds=READ_SECONDS):
        before = _sums_through(report.tenant_id, add_months(report.month, -1))
        after = _sums_through(report.tenant_id, report.month)
    with run.step() as step:
        report = MonthEndReport.objects.select_for_update().get(id=report.id)
        if report.frozen_at is None:
            report.rows.all().delete()
            MonthEndRow.objects.bulk_create(_rows(report, before, after))
            report.computed_at = read_at
            report.save(update_fields=["computed_at"])
        step.finish({"reportId": report.id})


@transaction.atomic
def freeze_report(month: int, *, actor: Actor, reason: str) -> MonthEndReport:
    """Freeze the draft as it reads now. Locks the tenant, so that months are frozen in order, then the report."""
    actor.require(Permission.PAY)
    actor.require_all_partners()
    Tenant.objects.select_for_update(no_key=True).get(id=actor.tenant_id)
    reports = MonthEndReport.objects.filter(tenant_id=actor.tenant_id)
    report = reports.select_for_update().filter(month=month).first()
    if report is None:
        raise NotFound("There is no draft for {month}. Make one first.", code="report_missing", month=month)
    if report.frozen_at:
        return report
    if _end_of(month) > clock.now():
        raise Conflict("The month {month} is not over.", code="month_not_over", month=month)
    last = reports.exclude(frozen_at=None).order_by("-month").first()
    if last and last.month != add_months(month, -1):
        raise Conflict(
            "Months are frozen in order, and the last was {last}.", code="month_out_of_order", last=last.month
        )
    settled_at = max(_end_of(month), last.frozen_at) if last and last.frozen_at else _end_of(month)
    if report.computed_at is None or report.computed_at < settled_at:
        raise Conflict("The draft is out of date. Make it again, read it, and then freeze it.", code="draft_outdated")
    report.frozen_at, report.frozen_by = clock.now(), actor.name
    report.save()
    audit.record("month_end.freeze", actor=actor, target=report, after={"month": month}, reason=reason)
    return report


def _sums_through(tenant_id: int, month: int) -> dict[Owner, ToDate]:
    """A frozen month's own figures, so that whatever was changed in it afterwards shows in the month that follows."""
    frozen = MonthEndReport.objects.filter(tenant_id=tenant_id, month=month).exclude(frozen_at=None).first()
    if frozen is None:
        return MonthEndReport.objects.sums_to_date(tenant_id, month, _end_of(month))
    return {(row.company_id, row.partner_id): ToDate(*map(Decimal, row.to_date)) for row in frozen.rows.all()}


def _rows(report: MonthEndReport, before: dict[Owner, ToDate], after: dict[Owner, ToDate]) -> list[MonthEndRow]:
    companies = ProjectCompany.objects.filter(tenant_id=report.tenant_id).in_bulk()
    partners = Partner.objects.filter(tenant_id=report.tenant_id).in_bulk()
    rows = []
    for company_id, partner_id in before.keys() | after.keys():
        start, end = (sums.get((company_id, partner_id), ToDate()) for sums in (before, after))
        company, partner = companies.get(company_id), partners.get(partner_id)
        rows.append(
            MonthEndRow(
                tenant_id=report.tenant_id,
                report=report,
                company_id=company_id,
                company_no=company.company_no if company else "",
                company_name=company.company_name if company else "",
                partner_id=partner_id,
                partner_no=partner.partner_no if partner else "",
                partner_name=partner.partner_name if partner else "",
                opening=start.balance,
                closing=end.balance,
                to_date=[str(amount) for amount in end],
                **{name: late - early for name, early, late in zip(ToDate._fields, start, end, strict=True)},
            )
        )
    return sorted(rows, key=lambda row: (row.company_no, row.partner_no))


def _end_of(month: int) -> datetime:
    year, number = divmod(add_months(month, 1), 100)
    return datetime(year, number, 1, tzinfo=timezone.get_default_timezone())
