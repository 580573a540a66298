"""An order's totals and company entries, from its lines."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from core.errors import InvalidInput
from core.money import ZERO, to_fen
from payments.billing.models import ProjectCompany, SplitConfig
from payments.orders.models import Order, OrderCompany
from payments.orders.models.line import LineGroup
from payments.rules.order_lines import MAX_PARTS_PER_LINE, splits_too_finely
from payments.rules.order_states import LineType, PaymentType


def total_up(order: Order, groups: Sequence[LineGroup]) -> None:
    """Before anything is paid. The caller holds the order's lock and saves it."""
    payable = [group for group in groups if group.line_type == LineType.PAYABLE]
    unqualified = [group for group in groups if group.line_type == LineType.UNQUALIFIED]
    order.payable_count, order.payable_amount = _count_and_sum(payable)
    order.unqualified_count, order.unqualified_amount = _count_and_sum(unqualified)
    order.largest_amount = max((group.largest for group in payable), default=ZERO)
    order.warning_count = sum(group.warnings for group in groups)

    by_company = defaultdict(list)
    for group in payable:
        by_company[group.company_id].append(group)
    OrderCompany.objects.filter(order=order).exclude(company_id__in=by_company).delete()
    # An entry that exists keeps the paying account that the reviewer saw.
    OrderCompany.objects.bulk_create(
        [
            _entry(order, company, by_company[company.id])
            for company in ProjectCompany.objects.filter(id__in=by_company)
        ],
        update_conflicts=True,
        unique_fields=["order", "company"],
        update_fields=["payable_count", "payable_amount"],
    )


def checked_split_amount(order: Order, largest_line: Decimal) -> Decimal | None:
    """The split amount now in force for the order. Raises if it cuts a line into too many payments."""
    if order.partner_id is None or order.payment_type == PaymentType.OFFLINE:
        return None
    split = SplitConfig.objects.filter(partner_id=order.partner_id).values_list("split_amount", flat=True).first()
    if split is not None and splits_too_finely(to_fen(largest_line), to_fen(split)):
        raise InvalidInput(
            "The split amount {split} would cut a line of {amount} into more than {limit} payments. Raise it.",
            code="split_too_fine",
            split=split,
            amount=largest_line,
            limit=MAX_PARTS_PER_LINE,
        )
    return split


def _count_and_sum(groups: Sequence[LineGroup]) -> tuple[int, Decimal]:
    return sum(group.lines for group in groups), sum((group.total for group in groups), ZERO)


def _entry(order: Order, company: ProjectCompany, groups: Sequence[LineGroup]) -> OrderCompany:
    count, amount = _count_and_sum(groups)
    return OrderCompany(
        tenant_id=order.tenant_id,
        order=order,
        company=company,
        company_no=company.company_no,
        company_name=company.company_name,
        pay_account_number=company.pay_account_number,
        pay_account_name=company.pay_account_name,
        pay_open_bank=company.pay_open_bank,
        payable_count=count,
        payable_amount=amount,
    )
