"""Which side effects an approval has, and the keys that make each of them happen once."""

import hashlib
from enum import StrEnum
from typing import NamedTuple

from payments.rules.order_states import OrderKind, PaymentType

MAX_BUSINESS_KEY_LENGTH = 128


class SideEffectType(StrEnum):
    PARTNER_BILL_REVIEW_RESULT_PUSH = "PARTNER_BILL_REVIEW_RESULT_PUSH"
    PAYMENT_RESULT_BASE_DATA_BUILD = "PAYMENT_RESULT_BASE_DATA_BUILD"
    UNQUALIFIED_PARTNER_BILL_PUSH = "UNQUALIFIED_PARTNER_BILL_PUSH"


# The third effect exists only where the rebuild job was asked for it.
WRITTEN_BY_FINALIZE = (SideEffectType.PARTNER_BILL_REVIEW_RESULT_PUSH, SideEffectType.PAYMENT_RESULT_BASE_DATA_BUILD)


class ReviewIdentity(NamedTuple):
    payment_order_id: int
    data_version: int
    review_plan_id: str
    submit_round: int
    approval_attempt: int


class Approved(NamedTuple):
    """What FINALIZE found in an order."""

    kind: str
    payment_type: int
    payable_count: int
    unqualified_count: int


class SideEffectKeys(NamedTuple):
    key: str
    task_code: str
    business_key: str


def side_effect_keys(identity: ReviewIdentity, effect: SideEffectType) -> SideEffectKeys:
    key = ":".join(map(str, ("REVIEW_CALLBACK_SIDE_EFFECT", *identity, effect)))
    digest = hashlib.md5(key.encode(), usedforsecurity=False).hexdigest()
    business_key = key if len(key) <= MAX_BUSINESS_KEY_LENGTH else f"RIPRCSE_BK:{digest}"
    return SideEffectKeys(key, f"RIPRCSE:{digest}", business_key)


def applies(effect: SideEffectType, order: Approved) -> bool:
    match effect:
        case SideEffectType.PARTNER_BILL_REVIEW_RESULT_PUSH:
            return order.kind == OrderKind.BILLS and order.payable_count + order.unqualified_count > 0
        case SideEffectType.PAYMENT_RESULT_BASE_DATA_BUILD:
            return order.payment_type == PaymentType.SIKU_PAYMENT and order.payable_count > 0
        case SideEffectType.UNQUALIFIED_PARTNER_BILL_PUSH:
            return order.kind == OrderKind.BILLS and order.unqualified_count > 0
