"""One record of every kind, all of one tenant and partner, and a valid request to each route that names them."""

from django.core.files.uploadedfile import SimpleUploadedFile

from asynctasks.jobs.schedules import install_schedules
from asynctasks.models import Task
from core.models import Person, Token
from partners.models.external_log import ExternalLog
from payments.billing.models import Difference, ProjectCompany
from payments.billing.models.openings import OpeningPaid
from payments.orders.models import ReviewProgress
from tests.conftest import PASSWORD
from tests.support import statements
from tests.support.billing import make_accounts, make_partner
from tests.support.imports import content
from tests.support.orders import approved_order, make_order, payout_csv
from tests.support.treasury import connect_bank, run_tasks
from treasury.models import Batch, Break, Detail, GatewayConfig

REASON = {"reason": "A test"}
STATION = "STATION-OF-THE-OWNER"
PARTNER = "PARTNER-OF-THE-OWNER"
MADE_THROUGH_REST = [
    *("explanations", "imports", "month-end-reports", "payment-actions", "refreshes", "reversals", "settlements"),
]
WITHOUT_BODY = [
    *("imports/{id}/confirm", "imports/{id}/discard", "jobs/{name}/run", "payment-orders/{id}/reissue-preview"),
    *("payment-orders/{id}/resubmit", "refreshes/{id}/rerun-skipped", "restore-hold/check", "statements/fetch"),
]


class World:
    def __init__(self, bank, owner):
        install_schedules()
        self.owner = owner
        self.partner = make_partner(PARTNER)
        terms = {"rents": {202607: 100}, "income_start": 202607}
        self.account = make_accounts(self.partner, [f"{STATION}{n}" for n in range(3)], **terms)[0]
        connect_bank(bank, max_in_flight=1)
        bank.rule(positions=(2, 2), fate="REFUSE")
        bank.rule(positions=(3, 3), telling="SILENT")
        self.order = approved_order(self.partner)
        run_tasks()
        make_accounts(self.partner, [f"{STATION}3"], **terms)
        self.in_review = make_order(self.partner)
        (self.unordered,) = make_accounts(self.partner, [f"{STATION}4"], opening_paid=1, **terms)
        self.paid, self.broken, self.open = Detail.objects.order_by("id")
        self.ids = {
            "accounts": self.unordered.id,
            "bank-files": Batch.objects.get().id,
            "batches": Batch.objects.get().id,
            "bills": Difference.objects.get(account_id=self.account.id).id,
            "companies": ProjectCompany.objects.get().id,
            "details": self.paid.id,
            "gateways": GatewayConfig.objects.get().id,
            "notices": ExternalLog.objects.get().id,
            "partners": self.partner.id,
            "payment-orders": self.order.id,
            "people": Person.objects.get().id,
            "review-callbacks": ReviewProgress.objects.get().id,
            "statements": statements.upload(statements.debit(self.broken.serial, "99.00")).id,
            "breaks": Break.objects.get().id,
            "tasks": Task.objects.filter(order_id=self.order.id).earliest("id").id,
            "tokens": Token.objects.earliest("id").id,
        }
        for resource in MADE_THROUGH_REST:
            made = self.call(owner, f"POST {resource}")
            assert made.status_code < 300, made.content
            self.ids[resource] = made.json()["id"]

    def call(self, client, route, **path_values):
        method, path = route.split()
        values = {"id": self.ids.get(path.split("/")[0]), "kind": "bills", "name": "sweep", **path_values}
        address, body = f"/api/v1/{path.format(**values)}", self.bodies().get(route)
        if method == "GET":
            return client.get(address)
        is_upload = body is not None and "file" in body
        return getattr(client, method.lower())(
            address, REASON if body is None else body, "multipart" if is_upload else "json"
        )

    def bodies(self):
        return self.bodies_naming_records() | self.other_bodies()

    def bodies_naming_records(self):
        """Routes that take the record in the body, not in the address."""
        identity = self.in_review.review_identity
        reversal, settlement = {"serials": [self.paid.serial]}, {"serials": [self.open.serial], "outcome": "PAID"}
        breaks = {"breakIds": [self.ids.get("breaks")]}
        return {
            "POST bills/undo-history": {"billIds": [self.ids.get("bills")], **REASON},
            "POST breaks/preview": breaks,
            "POST breaks/resolve": {**breaks, "resolution": "EXPLAINED", **REASON},
            "POST explanations": breaks | REASON,
            "POST payment-actions": {"orderId": self.order.id, "action": "resume"},
            "POST payment-orders": {"partnerId": self.partner.id, "settlementMonth": "202608"},
            "POST refreshes": {"partnerId": self.partner.id, "currentMonth": "202608"},
            "POST reversals": reversal | REASON,
            "POST reversals/preview": reversal,
            "POST review-callbacks": {
                "paymentOrderId": self.in_review.id,
                "dataVersion": identity.data_version,
                "reviewPlanId": identity.review_plan_id,
                "submitRound": identity.submit_round,
                "approvalAttempt": 1,
                "passed": True,
                "approver": "checker",
                "expectedAmount": "100.00",
            },
            "POST settlements": settlement | REASON,
            "POST settlements/preview": settlement,
        }

    def other_bodies(self):
        def sheet(data):
            return SimpleUploadedFile("sheet.csv", data)

        opening = OpeningPaid.objects.earliest("id")
        expected = {"expectedCount": 1, "expectedAmount": "100.00", **REASON}
        company = {"companyName": "N", "payAccountNumber": "1100", "payAccountName": "N", "payOpenBank": "B"}
        payout = {"file": sheet(payout_csv([1])), "fileNo": "F", "payPeriod": "202608", "companyNo": "C001"}
        return {
            **{f"POST {path}": {} for path in WITHOUT_BODY},
            "PATCH companies/{id}": {"companyName": "N"},
            "PATCH jobs/{name}": {"enabled": False},
            "PATCH partners/{id}": {"partnerName": "N"},
            "PATCH people/{id}": {"displayName": "N"},
            "POST accounts/{id}/withdraw-opening": {"kind": "PAID", "entryId": opening.id, **REASON},
            "POST companies": {"companyNo": "C2", **company},
            "POST gateways": {"companyNo": "C001", "maxInFlight": 2},
            "POST imports": {"kind": "bills", "file": sheet(content("bills", f"{PARTNER},{STATION}0,202608,1"))},
            "POST maintenance": {"on": True, **REASON},
            "POST month-end-reports": {"month": "202608"},
            "POST partners": {"partnerNo": "P9", "partnerName": "N"},
            "POST partners/{id}/announce-cycle": {"partnerConfigVersion": 2},
            "POST partners/{id}/history": expected,
            "POST payment-orders/payout-files": payout,
            "POST payment-orders/{id}/fail-lines": {"lineNos": [1], **REASON},
            "POST payment-orders/{id}/pay-not-before": {"payNotBefore": None, **REASON},
            "POST payment-orders/{id}/reissue": expected,
            "POST people": {"username": "new", "password": PASSWORD, "roles": ["viewer"]},
            "POST statements/upload": {"file": sheet(f"{statements.BOOKINGS}\n{statements.debit('X')}".encode())},
            "POST tokens": {"name": "new", "roles": ["viewer"]},
            "PUT partners/{id}/cycle": {"paymentCycle": "YEARLY"},
            "PUT partners/{id}/endpoint": {"enabled": False},
        }
