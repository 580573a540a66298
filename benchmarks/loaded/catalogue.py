"""The reads to time: every GET in the API's schema, alone and with each value of each of its parameters."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import httpx
from drf_spectacular.generators import SchemaGenerator

from benchmarks.loaded.sample import Orders
from benchmarks.paying.shared import MONTH
from core.months import add_months
from payments.orders.models import OrderLine
from payments.rules.scopes import account_of
from sandbox.client import Client, Document
from treasury.models import BankEntry, Detail

PREFIX = "/api/v1/"
OUTSIDE_THE_SCHEMA = ("../../metrics",)
# These go through all the rows: `bench export` times downloads, and the preview is timed with the other actions.
TIMED_ELSEWHERE = ("exports/{kind}", "templates/{kind}", "imports/{id}/error-report", "partners/{id}/history-preview")
PASSED_OVER = ("showCards", "limit", "cursor")
FROM_THE_END = 20

Values = Mapping[str, Sequence[object]]


def reads(client: Client, orders: Orders) -> list[str]:
    """Paths with their queries. A parameter that has no values here is an error, so that none goes untimed."""
    last = Detail.objects.select_related("batch__order", "line").latest("id")
    values, found = _values(last), list(OUTSIDE_THE_SCHEMA)
    for full_path, operations in SchemaGenerator().get_schema(public=True)["paths"].items():
        template = full_path.removeprefix(PREFIX)
        if "get" not in operations or template in TIMED_ELSEWHERE:
            continue
        parameters = [each for each in operations["get"].get("parameters", []) if each["in"] == "query"]
        for path in _paths(template, client, last, orders):
            queries = [*_queries(parameters, values), *_last_pages(template, last)]
            found += [str(httpx.URL(path, params=query or None)) for query in queries]
    return found


def _values(last: Detail) -> Values:
    """They name the last rows, which a scan would reach last. Searches also match everything, and nothing."""
    line: OrderLine = last.line
    words = (line.payee_name, line.payee_card, line.station_no, line.partner_station_no, line.line_no, last.serial)
    months = (line.bill_yearmonth, add_months(MONTH, -60))
    return {
        "search": (*words, last.batch.order.order_no, "S", line.payee_name[0], "nobody"),
        "month": months,
        **dict.fromkeys(("orderId", "paymentOrderId"), (line.order_id,)),
        **dict.fromkeys(("since", "until"), ("2000-01-01T00:00:00Z",)),
        **dict.fromkeys(("action", "by", "target", "partnerNo", "taskType"), ("nothing",)),
        **dict.fromkeys(("taskId", "dataVersion"), (1,)),
        "settlementMonth": (MONTH,),
        "partnerId": (line.partner_org_id,),
        "companyId": (line.company_id,),
        "accountId": (account_of(line.scope_id or 0),),
        "scopeId": (line.scope_id,),
        "lineId": (line.id,),
        "batchId": (last.batch_id,),
        "batchNo": (last.batch.batch_no,),
        "detailId": (last.id,),
    }


def _paths(template: str, client: Client, last: Detail, orders: Orders) -> list[str]:
    collection, has_id, _ = template.partition("/{id}")
    if not has_id:
        return [template]
    known: Values = {
        "payment-orders": orders,
        "accounts": [account_of(last.scope_id or 0)],
        "bills": [last.scope_id],
        "details": [last.id],
        "payment-actions": [],  # it has no list
    }
    ids = known[collection] if collection in known else [row["id"] for row in client.get(collection)["results"][:1]]
    return [template.format(id=each) for each in ids]


def _queries(parameters: Sequence[Document], values: Values) -> Iterator[dict[str, Any]]:
    """The pages mostly filter within an order or a partner, so each filter is also tried within one."""
    yield {}
    names = [each["name"] for each in parameters]
    within = {name: values[name][0] for name in ("orderId", "partnerId") if name in names}
    for parameter in parameters:
        if (name := parameter["name"]) in PASSED_OVER:
            continue
        schema = parameter["schema"].get("items", parameter["schema"])
        for value in schema.get("enum") or ([True] if schema.get("type") == "boolean" else values[name]):
            yield {name: value}
            if within and name not in within:
                yield {**within, name: value}


def _last_pages(template: str, last: Detail) -> list[dict[str, Any]]:
    """A list runs up or down its key, so a cursor near either end of the keys is tried."""
    ends = {
        "accounts": account_of(last.scope_id or 0),
        "bills": last.scope_id,
        "bills/reviewed": last.scope_id,
        "details": last.id,
        "batches": last.batch_id,
        "tasks": None,
        "ledger": None,
        "payment-orders/{id}/lines": last.line.line_no,
        "statements/{id}/entries": BankEntry.objects.latest("id").id,
    }
    if template not in ends:
        return []
    return [{"cursor": FROM_THE_END}, {"cursor": max((ends[template] or 0) - FROM_THE_END, 1)}]
