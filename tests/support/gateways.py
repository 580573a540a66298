"""Payments to hand to a gateway, with no order behind them."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.bank import running_bank
from treasury.gateways.base import PayingAccount, Payment, Submission

ACCOUNT = PayingAccount("755900001234567", "晴川新能源有限公司", "招商银行深圳分行 308584001016")
BATCH_NO = "R7KQABCDEFGHIJK"


def payments(count=3, batch_no=BATCH_NO):
    return [
        Payment(f"{batch_no}{n:04d}", 10_000 + n, f"张{n}", f"6222020000000{n:06d}", "中国工商银行", f"S{n} 202607")
        for n in range(1, count + 1)
    ]


def submission(lines, account=ACCOUNT, valid_seconds=600):
    now = datetime.now(UTC)
    not_after = now + timedelta(seconds=valid_seconds)
    return Submission(batch_no=lines[0].serial[:15], account=account, payments=lines, sent_at=now, not_after=not_after)


def verdicts(answer):
    return [line.verdict for line in answer.lines]


@pytest.fixture
def lone_bank(tmp_path):
    """A bank for tests that need no database."""
    with running_bank(tmp_path / "bank") as control:
        yield control
