"""Makes every polite request to end behave as Ctrl-C, so that `finally` blocks stop what was started."""

import signal
from types import FrameType


def raise_on_first_signal() -> None:
    """Later signals are dropped: they would only cut the clean-up short."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # nohup
        numbers.append(signal.SIGHUP)

    def interrupt(_number: int, _frame: FrameType | None) -> None:
        for number in numbers:
            signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    for number in numbers:
        signal.signal(number, interrupt)
