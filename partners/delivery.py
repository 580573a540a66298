"""One try to deliver a message: begun and completed in the caller's transactions, with the request in between."""

from typing import NamedTuple

import msgspec

from core import clock, outbound
from core.errors import InvalidInput, Message
from core.masking import mask_cards_in
from partners import keys
from partners.envelope import BadEnvelope, Keys, seal, unseal
from partners.models import DeliveryTry, Endpoint, ExternalLog
from partners.outcomes import LogStatus, Outcome, status_after

LIMITS = outbound.Limits(connect_seconds=10, read_seconds=30, total_seconds=45, answer_bytes=64 * 1024)
ACCEPTED_STATE = 1
KEPT_RESPONSE_CHARACTERS = 2000


class Delivery(NamedTuple):
    outcome: Outcome
    cause: Message | None = None
    try_again: bool = False  # with no person asking
    http_status: int | None = None
    response: bytes = b""


class _Answer(msgspec.Struct, rename="camel"):
    request_no: str
    state: int
    message: str | None = None


def begin_try(log: ExternalLog) -> None:
    """Commit this before `deliver`: a try that is found open later shows that a request may have left."""
    log.try_count += 1
    log.status, log.tried_again = LogStatus.WAIT_PROCESS, False
    log.save(update_fields=["try_count", "status", "tried_again"])
    DeliveryTry.objects.create(tenant_id=log.tenant_id, log=log, try_no=log.try_count, asked_by=log.asked_by)


def interrupted_try(log: ExternalLog, endpoint: Endpoint | None) -> Delivery | None:
    """The outcome of a try whose worker never came back, if there is one."""
    if not log.tries.filter(outcome=None).exists():
        return None
    cause = Message("The worker stopped before the partner's answer was recorded.")
    return Delivery(Outcome.UNKNOWN, cause, try_again=endpoint is not None and endpoint.idempotent)


def deliver(log: ExternalLog, endpoint: Endpoint | None) -> Delivery:
    """Call it outside any transaction."""
    if endpoint is None or not endpoint.enabled or not endpoint.url.strip():
        return Delivery(Outcome.SKIPPED, Message("The partner has no enabled address."))
    if not endpoint.has_keys:
        return Delivery(Outcome.NOT_SENT, Message("The partner's orgCode or keys are missing."))
    try:
        ours = _keys_of(endpoint)
        reply = outbound.post(
            endpoint.url, seal(log.body, ours), headers={"X-Request-Id": log.request_id}, limits=LIMITS
        )
    except InvalidInput as error:
        return Delivery(Outcome.NOT_SENT, error.message)
    except outbound.NeverConnected as error:
        return Delivery(Outcome.NOT_SENT, error.message, try_again=True)
    except outbound.NoAnswer as error:
        return Delivery(Outcome.UNKNOWN, error.message, try_again=endpoint.idempotent)
    outcome, cause, response = _read_reply(reply, log.request_no, ours)
    return Delivery(outcome, cause, outcome is Outcome.UNKNOWN and endpoint.idempotent, reply.status, response)


def complete_try(log: ExternalLog, delivery: Delivery) -> None:
    now, cause = clock.now(), delivery.cause and delivery.cause.stored()
    response = mask_cards_in(delivery.response.decode(errors="replace").replace("\0", ""))
    log.tries.filter(outcome=None).update(
        ended_at=now,
        outcome=delivery.outcome,
        cause=cause,
        http_status=delivery.http_status,
        response=response[:KEPT_RESPONSE_CHARACTERS],
    )
    ExternalLog.objects.filter(id=log.id).update(
        status=status_after(delivery.outcome),
        outcome=delivery.outcome,
        cause=cause,
        tried_again=delivery.try_again,
        completed_at=now,
    )


def _keys_of(endpoint: Endpoint) -> Keys:
    return Keys(
        endpoint.org_code,
        keys.read_aes_key(endpoint.aes_key),
        keys.read_private_key(endpoint.signing_key, checked_before=True),
        keys.read_public_key(endpoint.partner_public_key),
    )


def _read_reply(reply: outbound.Reply, request_no: str, ours: Keys) -> tuple[Outcome, Message | None, bytes]:
    if not 200 <= reply.status < 300:
        return Outcome.UNKNOWN, Message("The partner answered with HTTP {status}.", status=reply.status), reply.body
    try:
        plaintext = unseal(reply.body, ours)
    except BadEnvelope as error:
        return Outcome.UNKNOWN, error.message, reply.body
    try:
        answer = msgspec.json.decode(plaintext, type=_Answer)
    except (msgspec.DecodeError, UnicodeError):
        return Outcome.UNKNOWN, Message("The partner's answer lacks a requestNo or a numeric state."), plaintext
    if answer.request_no != request_no:
        return Outcome.UNKNOWN, Message("The partner answered for another requestNo."), plaintext
    if answer.state == ACCEPTED_STATE:
        return Outcome.DELIVERED, None, plaintext
    words = (answer.message or "")[:200]
    return Outcome.REFUSED, Message("Refused with state {state}. {words}", state=answer.state, words=words), plaintext
