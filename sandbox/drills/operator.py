"""A person on call who does what the attention list asks for, over REST, and nothing else."""

from collections import Counter
from http import HTTPStatus

from sandbox.client import Document, Refused
from sandbox.stack import Stack

REASON = {"reason": "The attention list asks for it"}


class Operator:
    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        self.actions: Counter[str] = Counter()

    def attention(self) -> list[Document]:
        return self.stack.admin.get("attention")

    def attend(self, *, nothing_moves: bool) -> None:
        """Unknown outcomes are left to Roofpay's own queries for as long as anything moves."""
        remedies = {
            "paused_order": ("resumePausedOrder", self._resume),
            "exhausted_task": ("retryTask", self._retry),
            "undelivered_notice": ("resendNotice", self._resend),
        }
        if nothing_moves:
            remedies["unknown_payments"] = ("askBankAgain", self._resume)
        for item in self.attention():
            if item["kind"] not in remedies:
                continue
            name, remedy = remedies[item["kind"]]
            try:
                remedy(item["subjectId"])
            except Refused as refusal:
                # The cause went away meanwhile, or a frozen worker holds its rows. The list will say if it is left.
                if refusal.status not in (HTTPStatus.CONFLICT, HTTPStatus.SERVICE_UNAVAILABLE):
                    raise
            else:
                self.actions[name] += 1

    def _resume(self, order_id: int) -> None:
        preview = self.stack.treasurer.post("payment-actions", {"action": "resume", "orderId": order_id})
        self.stack.treasurer.post(f"payment-actions/{preview['id']}/confirm", REASON)

    def _retry(self, task_id: int) -> None:
        self.stack.admin.post(f"tasks/{task_id}/retry", REASON)

    def _resend(self, order_id: int) -> None:
        notice = self.stack.admin.get(f"payment-orders/{order_id}/notice")
        if notice["canResend"]:
            self.stack.admin.post(f"notices/{notice['noticeId']}/resend", REASON)
