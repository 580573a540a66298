"""The task that assembles a large order, and gives it up cleanly when its input turns out to be bad."""

import msgspec

from asynctasks.run import Run
from asynctasks.types import Outdated
from core.errors import Conflict, InvalidInput, NotFound, RoofpayError
from core.sheets.errors import FileRefused
from core.uploads import discard_upload
from payments.orders import cancellation
from payments.orders.assembly import Steps
from payments.orders.follow_ups import assemble_follow_up
from payments.orders.from_bills import assemble_bills
from payments.orders.from_file import assemble_payout, list_bad_rows
from payments.orders.models import Assembly, Order
from payments.orders.requests import AnyRequest, BillRequest, PayoutRequest, ReissueRequest, RevisionRequest
from payments.orders.resubmission import revise
from payments.orders.superseding import SUPERSEDED
from payments.orders.tasks import AssemblyPayload
from payments.rules.order_states import OrderStatus


def assemble(run: Run[AssemblyPayload]) -> None:
    assembly = Assembly.objects.select_related("order").filter(order_id=run.payload.order_id).first()
    if assembly is None:
        raise Outdated(SUPERSEDED)
    steps = Steps(assembly.order, run.actor, run)
    request: AnyRequest = msgspec.convert(assembly.request, AnyRequest, str_keys=True)
    try:
        match request:
            case BillRequest():
                assemble_bills(steps, request)
            case PayoutRequest():
                assemble_payout(steps, request)
            case ReissueRequest():
                assemble_follow_up(steps, request)
            case RevisionRequest():
                revise(steps, request)
    except (InvalidInput, Conflict, NotFound) as refusal:
        _give_up(run, request, refusal)
        raise Outdated(refusal.message) from None


def _give_up(run: Run[AssemblyPayload], request: AnyRequest, refusal: RoofpayError) -> None:
    """Trying again cannot help, so the order is cancelled with the cause. Locks it, then its first lines' guards."""
    with run.step(must_record=True):
        order = Order.objects.lock(run.payload.order_id)
        if order.status == OrderStatus.ASSEMBLING:
            order.failure = {**refusal.message.stored(), "code": refusal.code}
            if isinstance(refusal, FileRefused):
                list_bad_rows(order, refusal.errors)
            cancellation.close(order, reason=str(refusal), actor=run.actor)
        if isinstance(request, PayoutRequest):
            discard_upload(request.upload_id)
