"""An installation with many accounts, one order over them all that broke off half way, and a payroll as long."""

from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.loaded.copies import MAX_COPIES, multiply
from benchmarks.loaded.sample import SAMPLE_SIZE, Orders, run_sample
from core.errors import InvalidInput
from sandbox.processes import stop_all
from sandbox.stack import Stack, throwaway_stack


@contextmanager
def loaded_stack(size: int) -> Iterator[tuple[Stack, Orders]]:
    """Only the web server still runs, since the sandbox bank knows nothing of the copied payments."""
    copies, rest = divmod(size, SAMPLE_SIZE)
    if rest or copies > MAX_COPIES:
        raise InvalidInput(
            "--size must be a multiple of {step}, up to {most}.", step=SAMPLE_SIZE, most=SAMPLE_SIZE * MAX_COPIES
        )
    # One caller asks faster than the default limit allows.
    with throwaway_stack(environment={"REQUESTS_PER_MINUTE": "1000000"}) as stack:
        orders = run_sample(stack)
        stop_all([process for name, process in stack.processes.items() if name != "web"])
        multiply(copies)
        yield stack, orders
