"""What people and the review service do to get a month paid, done over REST."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from pathlib import Path

from django.db.models import F, Q

from asynctasks.models import Task
from asynctasks.states import TaskStatus
from core.clock import DbNow
from core.errors import InvalidInput, Message
from partners.models import Partner
from payments.imports.importing import LOADERS
from sandbox.client import Document, Refused
from sandbox.stack import Stack
from sandbox.waiting import SandboxFailure, wait_until

SUFFIXES = (".csv", ".xlsx", ".xls")
APPROVER = "周敏"
LONGEST_STEP_SECONDS = 3600
# Work that is planned for later than this, such as tomorrow's query, is not waited for.
NEAR_FUTURE = timedelta(minutes=2)
LONGEST_BLOCK = timedelta(minutes=5)


class FileNotImported(InvalidInput):
    def __init__(self, path: Path, errors: list[Document]) -> None:
        self.errors = errors
        super().__init__("{file} was refused, and nothing was paid.", code="file_refused", file=path.name)

    def details(self) -> Document:
        return {"errors": self.errors}


class OrderNotMade(InvalidInput):
    def __init__(self, cause: str, code: str) -> None:
        super().__init__("No order was made: {cause}", code=code, cause=cause)


def files_in(folder: Path) -> dict[str, Path]:
    """The folder's `<kind>.csv`, `.xlsx` and `.xls` files by kind, in the order in which they are imported."""
    try:
        sheets = sorted(path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES and path.is_file())
    except OSError as error:
        raise InvalidInput("Cannot read the folder {folder}: {cause}.", folder=folder, cause=error.strerror) from error
    files = {}
    for kind in (*LOADERS, "payout"):
        found = [path for path in sheets if path.stem.lower().replace("_", "-") == kind]
        if len(found) > 1:
            raise InvalidInput("Keep only one of {files}.", files=", ".join(path.name for path in found))
        if found:
            files[kind] = found[0]
    if not files:
        names = ", ".join(f"{kind}.csv" for kind in (*LOADERS, "payout"))
        raise InvalidInput("{folder} holds none of {names}.", code="no_files", folder=folder, names=names)
    return files


def import_folder(stack: Stack, folder: Path, *, month: int | None = None) -> None:
    """Import the billing files, and wait for their statuses. These are as of `month`, or else of today."""
    for kind, path in files_in(folder).items():
        if kind in LOADERS:
            import_file(stack, kind, path)
        if kind == "partners" and month:
            # Later refreshes keep to the month of a partner's latest bulk refresh.
            for partner_id in partner_ids(stack):
                stack.maker.post("refreshes", {"partnerId": partner_id, "currentMonth": str(month)})
    wait_until_idle(stack)


def import_file(stack: Stack, kind: str, path: Path) -> Document:
    started = stack.admin.upload("imports", path, kind=kind, confirm="true")
    record = _wait_while(stack, f"imports/{started['id']}", "CHECKING", "IMPORTING")
    if record["status"] != "IMPORTED":
        raise FileNotImported(path, list(stack.admin.each(f"imports/{record['id']}/errors")))
    return record


def partner_ids(stack: Stack) -> list[int]:
    return list(stack.actor.visible(Partner.objects.order_by("id"), partner_field="id").values_list("id", flat=True))


def order_bills(stack: Stack, partner_id: int, month: int) -> Document | None:
    """Return the order once it is in review, or None if the partner has nothing to order."""
    request = {"partnerId": partner_id, "settlementMonth": str(month)}
    try:
        return _assembled(stack, lambda: stack.maker.post("payment-orders", request))
    except OrderNotMade as refusal:
        if refusal.code == "nothing_to_order":
            return None
        raise


def order_payout(stack: Stack, path: Path, company_no: str, month: int, file_no: str = "PAYOUT-1") -> Document:
    """Return the order once it is in review."""
    fields = {"fileNo": file_no, "payPeriod": str(month), "companyNo": company_no}
    return _assembled(stack, lambda: stack.maker.upload("payment-orders/payout-files", path, **fields))


def approve(stack: Stack, order: Mapping[str, object], *, attempt: int = 1) -> Document:
    identity = {name: order[name] for name in ("dataVersion", "reviewPlanId", "submitRound")}
    verdict = {
        "approvalAttempt": attempt,
        "passed": True,
        "approver": APPROVER,
        "expectedAmount": order["payableAmount"],
    }
    return stack.reviewer.post("review-callbacks", {"paymentOrderId": order["id"], **identity, **verdict})


def wait_until_idle(stack: Stack, *, seconds: float = LONGEST_STEP_SECONDS, allow_failures: bool = False) -> None:
    """Wait until no task runs or is soon due: whatever could be paid is paid, written back and in the snapshots."""
    waiting = Q(stop_requested=False, prepared=False, next_execute_time__lt=DbNow() + NEAR_FUTURE)
    active = Task.objects.unfinished().filter(Q(task_status=TaskStatus.RUNNING) | waiting)

    def is_idle() -> bool:
        if allow_failures:
            return not active.exclude(task_status=TaskStatus.FAILED, retry_count__gte=F("max_retry_count")).exists()
        # In this order, or a task that fails between the two looks would be missed.
        idle = not active.exists()
        require_no_trouble(stack)
        return idle

    wait_until(is_idle, "the workers to finish", seconds=seconds)


def _assembled(stack: Stack, request_order: Callable[[], Document]) -> Document:
    """A small order is refused in the answer, and a large one by the task that assembles it."""
    try:
        order = _wait_while(stack, f"payment-orders/{request_order()['id']}", "ASSEMBLING")
    except Refused as refusal:
        if refusal.status not in (400, 409):
            raise
        raise OrderNotMade(refusal.problem["detail"], refusal.code) from None
    if order["status"] != "IN_REVIEW":
        raise OrderNotMade(order["failure"], order["failureCode"])
    return order


def _wait_while(stack: Stack, path: str, *statuses: str) -> Document:
    def moved_on() -> Document | None:
        document = stack.admin.get(path)
        if document["status"] not in statuses:
            return document
        require_no_trouble(stack)
        return None

    return wait_until(moved_on, path, seconds=LONGEST_STEP_SECONDS)


def require_no_trouble(stack: Stack) -> None:
    """Where nothing was meant to go wrong, a failure is reported at once instead of being waited out."""
    for process in stack.processes.values():
        process.require_alive()
    troubled = Q(task_status=TaskStatus.FAILED) | Q(waiting_since__lt=DbNow() - LONGEST_BLOCK)
    if task := Task.objects.unfinished().filter(troubled).order_by("id").first():
        cause = Message.from_stored(task.message) if task.message else ""
        raise SandboxFailure("The task {type} got no further: {cause}", type=task.task_type, cause=cause)
