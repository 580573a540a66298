"""Batch numbers, serials and detail ids. All are derived, so a build that is redone gives the same ones."""

import base64
import hashlib

BATCH_NO_WIDTH = 15
MAX_BATCH_SIZE = 10_000
# A detail's id is its batch's id followed by its position, so the primary key also finds a batch's details.
IDS_PER_BATCH = 100_000


def batch_no(prefix: str, order_no: str, data_version: int, submit_round: int, company_no: str, index: int) -> str:
    """The installation's prefix, filled up with a digest of what identifies the batch. `index` counts from 1."""
    identity = f"{order_no}:{data_version}:{submit_round}:{company_no}:{index}"
    digest = base64.b32encode(hashlib.sha256(identity.encode()).digest()).decode()
    return (prefix + digest)[:BATCH_NO_WIDTH]


def serial_no(batch_no: str, position: int) -> str:
    return f"{batch_no}{position:04d}"


def detail_id(batch_id: int, position: int) -> int:
    return batch_id * IDS_PER_BATCH + position


def batch_of(detail_id: int) -> int:
    return detail_id // IDS_PER_BATCH


def position_of(detail_id: int) -> int:
    return detail_id % IDS_PER_BATCH


def detail_range(batch_id: int) -> tuple[int, int]:
    """The lowest and highest id that a detail of this batch can have."""
    return detail_id(batch_id, 1), detail_id(batch_id, MAX_BATCH_SIZE)
