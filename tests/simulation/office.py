"""What the people of the back office can do. Each goes through the product's use case, and into the auditor's book."""

import io
from decimal import Decimal

from django.conf import settings

from core.money import from_fen, to_fen
from payments.billing.account_actions import set_hold
from payments.imports.importing import import_file
from payments.orders import follow_ups
from payments.orders.callback import Verdict, receive_verdict
from payments.orders.from_bills import order_bills
from payments.orders.from_file import PayoutFile, order_payout
from payments.orders.models import OrderLine
from payments.orders.requests import BillRequest, ReissueRequest, Terms
from payments.refresh.submit import RefreshRequest, request_refresh
from payments.rules.order_states import PaymentType, UnqualifiedReason
from tests.simulation.auditor import Approved
from tests.support.billing import CURRENT_MONTH, make_account, make_company, make_partner
from tests.support.imports import content
from tests.support.treasury import connect_bank
from treasury.cancellation import cancel_order
from treasury.models import Detail
from treasury.models.approvals import Decision
from treasury.paying import filling
from treasury.paying.controls import confirm_control, preview_control
from treasury.reconciliation.fetching import request_statements
from treasury.reconciliation.importing import upload_statement
from treasury.reversals.requests import decide_reversal, preview_reversal, propose_reversal
from treasury.rules.states import DetailStatus
from treasury.selections import Choice

RENT_FEN = 100_00
REASON = "Agreed on the telephone"


def rent_debt(station, month):
    return f"电站{station} {month}租金"


def debt_of(line):
    return rent_debt(line.station_no, line.bill_yearmonth) if line.scope_id else line.memo


class Office:
    def __init__(self, world, *, stations=2, months=(202607,), split_amount=None, batch_size=1000, **gateway):
        self.world, self.book = world, world.book
        self.maker, self.checker = world.person("maker"), world.person("checker")
        self.company = make_company(pay_account_number="110000000001")
        self.partner = make_partner(split_amount=split_amount)
        self.months, self.first_month = list(months), months[0]
        self.accounts, self.cards = {}, {}
        for number in range(1, stations + 1):
            self._open_account(f"S{number}")
        world.patch.setattr(settings, "PAYMENT_BATCH_SIZE", batch_size)
        world.patch.setattr(filling, "DETAILS_PER_STEP", 1)  # so that even these orders are filled side by side
        connect_bank(world.bank, **gateway)

    def _open_account(self, station):
        self.cards[station] = card = self._new_card()
        rents = dict.fromkeys(self.months, from_fen(RENT_FEN))
        terms = {"rents": rents, "income_start": self.first_month, "payee_name": "张三", "payee_card": card}
        self.accounts[station] = make_account(self.partner, station, **terms)
        for debt in self.debts_of(station):
            self.book.owe(debt, RENT_FEN, card)

    def _new_card(self):
        return f"6222{next(self.world.numbers):015}"

    def debts_of(self, station):
        return {rent_debt(station, month) for month in self.months}

    def _import(self, kind, *rows):
        rows = content(kind, *(f"{self.partner.partner_no},{row}" for row in rows))
        self.world.request(f"import {kind}", lambda: import_file(kind, io.BytesIO(rows), actor=self.maker))

    def import_next_month(self):
        self.months.append(month := self.months[-1] + 1)
        for kind in ("bills", "partner-bills"):
            self._import(kind, *(f"{station},{month},{from_fen(RENT_FEN)}" for station in self.accounts))
        for station, card in self.cards.items():
            self.book.owe(rent_debt(station, month), RENT_FEN, card)

    def push_bill_again(self, station, month, fen):
        self._import("partner-bills", f"{station},{month},{from_fen(fen)}")
        self.book.owe(rent_debt(station, month), fen, self.cards[station])
        if fen != RENT_FEN:
            self.book.given_up |= self.debts_of(station)

    def change_card(self, station):
        self.cards[station] = card = self._new_card()
        self._import("accounts", f"{station},{self.company.company_no},{self.first_month},张三,{card}")
        self._import("partner-accounts", f"{station},H-{station},张三,{card}")
        self.book.cards |= dict.fromkeys(self.debts_of(station), card)

    def pay_offline(self, station, month, fen):
        self._import("offline-payments", f"{station},{month},{from_fen(fen)},CHEQUE{next(self.world.numbers)}")
        self.book.paid_offline[rent_debt(station, month)] += fen
        self.book.given_up |= self.debts_of(station)

    def hold(self, station, on_hold=True):
        self.world.request("hold", set_hold, self.accounts[station], on_hold, reason=REASON, actor=self.maker)
        debts = self.debts_of(station)
        self.book.on_hold = self.book.on_hold | debts if on_hold else self.book.on_hold - debts

    def refresh(self):
        request = RefreshRequest(self.partner, CURRENT_MONTH, include_paid=True)
        self.world.request("refresh", request_refresh, request, actor=self.maker)

    def order_bills(self, *, offline=False, **choice):
        terms = Terms(payment_type=PaymentType.OFFLINE if offline else PaymentType.SIKU_PAYMENT)
        asked = (self.partner.id, CURRENT_MONTH, BillRequest(**choice), terms)
        return self.world.request("order bills", order_bills, *asked, actor=self.maker)

    def order_payout(self, amounts_fen):
        file_no, rows = f"F{next(self.world.numbers)}", ["payee_name,payee_card,amount,memo"]
        for row_no, fen in enumerate(amounts_fen, 1):
            debt, card = f"{file_no} row {row_no}", self._new_card()
            self.book.owe(debt, fen, card)
            rows.append(f"李四,{card},{from_fen(fen)},{debt}")

        def upload():
            identity = {"file_no": file_no, "pay_period": CURRENT_MONTH, "company_no": self.company.company_no}
            file = PayoutFile(source=io.BytesIO("\n".join(rows).encode()), name="payout.csv", **identity)
            return order_payout(file, Terms(), actor=self.maker).order

        return self.world.request("order payout", upload)

    def review(self, order, *, passed=True, exclude=()):
        """Returns the callback, for whoever wants to deliver it again."""
        order.refresh_from_db()
        payable = (None, UnqualifiedReason.EXCLUDED_BY_REVIEWER)
        lines = list(OrderLine.objects.current(order).order_by("line_no"))
        taken = [line for line in lines if line.unqualified_reason in payable and line.line_no not in exclude]
        identity = order.review_identity._replace(approval_attempt=(order.approval_attempt or 0) + 1)
        amount = sum((line.amount for line in taken), Decimal(0))
        verdict = Verdict(identity, passed, "checker", amount, dict.fromkeys(exclude, REASON))
        if self.world.request("approve" if passed else "reject", receive_verdict, verdict, actor=self.checker):
            by_bank = order.payment_type == PaymentType.SIKU_PAYMENT
            self.book.withdraw_approval(order.id)
            self.book.given_up |= {debt_of(line) for line in lines if line.line_no in exclude}
            for line in taken if passed else ():
                seen = Approved(order.id, debt_of(line), line.payee_card, to_fen(line.amount), by_bank)
                self.book.approved[line.id] = seen
        return verdict

    def cancel_order(self, order):
        if self.world.request("cancel order", cancel_order, order.id, reason=REASON, actor=self.maker):
            self.book.given_up |= {debt_of(line) for line in OrderLine.objects.filter(order=order)}
            self.book.withdraw_approval(order.id)

    def reissue(self, order_id):
        asked = (order_id, ReissueRequest(), Terms())
        return self.world.request("re-issue", follow_ups.reissue, *asked, reason=REASON, actor=self.maker)

    def control(self, action, order_id, serials=None):
        choice = Choice(order_id=order_id, serials=serials)
        if selection := self.world.request("preview", preview_control, action, choice, actor=self.maker):
            unsent = Detail.objects.filter(batch__order_id=order_id, status=DetailStatus.WAIT_PUSH)
            if action == "cancel":
                self._give_up(unsent.filter(serial__in=serials) if serials else unsent)
            self.world.request(action, confirm_control, selection.id, reason=REASON, actor=self.maker)

    def propose_reversal(self, serials):
        def propose():
            return propose_reversal(
                preview_reversal(actor=self.maker, serials=serials), actor=self.maker, reason=REASON
            )

        self._give_up(Detail.objects.filter(serial__in=serials))
        return self.world.request("propose reversal", propose)

    def decide_reversal(self, reversal_id, decision=Decision.CONFIRMED):
        self.world.request("decide reversal", decide_reversal, reversal_id, decision, reason=REASON, actor=self.checker)

    def fetch_statement(self):
        self.world.request("fetch statement", request_statements, actor=self.maker)

    def upload_results(self):
        sheet = self.world.bank.write_result_file(self.world.folder / "results.csv", self.world.now.date())
        self.world.request("upload results", upload_statement, sheet, sheet.name, actor=self.maker)

    def _give_up(self, details):
        self.book.given_up |= {debt_of(detail.line) for detail in details.select_related("line")}
