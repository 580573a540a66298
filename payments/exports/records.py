"""The exports of accounts, bills and orders. Those named after a kind of file can be imported again as they are."""

from django.db.models import F

from partners.models import Partner
from payments.billing.models import (
    Account,
    Bill,
    Difference,
    PartnerAccount,
    PartnerBill,
    PaymentResult,
    ProjectCompany,
    ResultSource,
)
from payments.exports.definition import Export, amount, by, card, code, moment, named, number, text
from payments.orders.models import Order, OrderLine
from payments.rules.order_states import LineResult, LineStatus, LineType, OrderStatus, PaymentType, PushStatus

_ACCOUNT = (code("partner_no", "partner__partner_no"), code("station_no", "station__station_no"))
_SCOPE = (*_ACCOUNT, code("month", "bill_yearmonth"))
_COMPANY = code("company_no", "company__company_no")
_PAYEE = (text("payee_name"), card("payee_card"), text("payee_bank"))
_BY_MONTH = {"month": by("bill_yearmonth")}

BILLING_EXPORTS = [
    Export(
        "statuses",
        Difference.objects.order_by("pk"),
        (
            *_ACCOUNT,
            code("month", "share_month"),
            number("payment_status"),
            *map(amount, ("paid_amount", "cumulative_paid_amount", "current_payment_amount")),
            number("pre_rent_check_result"),
        ),
        filters={"month": by("share_month")},
        shows_conclusions=True,
    ),
    Export(
        "totals",
        Account.objects.order_by("pk"),
        (
            *_ACCOUNT,
            code("cutoff", "current_payable_cutoff_month"),
            amount("payable", "current_payable_amount"),
            amount("deduction", "cumulative_deduction_amount"),
            amount("paid", "paid_amount"),
            amount("withheld", "withheld_unpaid_rent_amount"),
        ),
        shows_conclusions=True,
    ),
    Export(
        "partners",
        Partner.objects.order_by("pk"),
        (
            code("partner_no"),
            text("partner_name"),
            text("payment_cycle"),
            amount("split_amount", "split__split_amount"),
        ),
        partner_field="id",
    ),
    Export(
        "companies",
        ProjectCompany.objects.order_by("pk"),
        (
            code("company_no"),
            text("company_name"),
            card("pay_account_number"),
            *map(text, ("pay_account_name", "pay_open_bank", "asset_manager")),
        ),
        partner_field=None,
    ),
    Export(
        "accounts",
        Account.objects.order_by("pk"),
        (
            *_ACCOUNT,
            _COMPANY,
            code("income_start", "income_start_month"),
            code("income_end", "income_end_month"),
            *_PAYEE,
            amount("opening_paid", "opening_paid_amount"),
            amount("opening_deduction", "opening_deduction_amount"),
            text("filing_mode"),
            text("share_rule", "share__share_rule"),
        ),
    ),
    Export(
        "partner-accounts",
        PartnerAccount.objects.order_by("pk"),
        (*_ACCOUNT, code("partner_station_no"), *_PAYEE, amount("opening_paid", "opening_paid_amount"), _COMPANY),
    ),
    Export("bills", Bill.objects.order_by("pk"), (*_SCOPE, amount("rent")), filters=_BY_MONTH),
    Export(
        "partner-bills",
        PartnerBill.objects.order_by("pk"),
        (*_SCOPE, amount("pre_rent"), amount("deduction", "deduction_amount")),
        filters=_BY_MONTH,
    ),
    Export(
        "offline-payments",
        PaymentResult.objects.filter(source=ResultSource.OFFLINE_IMPORT).order_by("pk"),
        (*_SCOPE, amount("amount"), code("reference")),
        filters=_BY_MONTH,
    ),
]

ORDER_EXPORTS = [
    Export(
        "orders",
        Order.objects.order_by("pk"),
        (
            *(code("order_no"), text("kind"), code("partner_no"), text("partner_name"), code("settlement_month")),
            *(named("payment_type", PaymentType), named("status", OrderStatus), named("push_status", PushStatus)),
            *map(number, ("data_version", "submit_round", "payable_count", "unqualified_count")),
            *map(amount, ("payable_amount", "unqualified_amount", "pushed_amount", "paid_amount")),
            *(code("file_no"), text("created_by"), moment("created_at"), moment("approved_at")),
        ),
        filters={"order": by("id"), "month": by("settlement_month")},
    ),
    Export(
        "lines",
        OrderLine.objects.filter(data_version=F("order__data_version")).order_by("order_id", "data_version", "line_no"),
        (
            *(code("order_no", "order__order_no"), number("line_no"), code("partner_no", "order__partner_no")),
            *(code("station_no"), code("partner_station_no"), code("month", "bill_yearmonth"), _COMPANY),
            *(*_PAYEE, amount("amount"), text("memo"), named("line_type", LineType), named("line_status", LineStatus)),
            *(text("unqualified_reason"), text("reviewer_reason"), text("warning")),
            *(named("result", LineResult), amount("paid_amount"), text("result_reason")),
        ),
        partner_field="order__partner_id",
        filters={"order": by("order_id"), "month": by("order__settlement_month")},
    ),
]
