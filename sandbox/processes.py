"""Child processes that never outlive the command that started them."""

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from sandbox.waiting import SandboxFailure

STOP_SECONDS = 20

# Joins a process group, and kills it when its own input ends. That happens when we die, even by kill -9.
GUARD = "trap '' HUP INT TERM; read -r _; kill -s KILL 0"


class Process:
    """A Python module run in its own process group, with its output appended to `<logs>/<name>.log`."""

    def __init__(
        self, name: str, arguments: Sequence[str], environment: Mapping[str, str], logs: Path, fds: Sequence[int] = ()
    ) -> None:
        self.name = name
        self.arguments = list(arguments)
        self.environment = dict(environment)
        self.log = logs / f"{name}.log"
        self._fds = fds
        self._running: tuple[subprocess.Popen[bytes], subprocess.Popen[bytes]] | None = None
        self._peak_rss_kb = 0
        self.started_at = 0.0

    def start(self) -> None:
        with self.log.open("a") as log:
            child = subprocess.Popen(
                [sys.executable, "-P", "-m", *self.arguments],
                env=self.environment,
                cwd=self.log.parent,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                pass_fds=self._fds,
                process_group=0,
            )
        guard = subprocess.Popen(["/bin/sh", "-c", GUARD], stdin=subprocess.PIPE, process_group=child.pid)
        self._running = (child, guard)
        self.started_at = time.monotonic()

    @property
    def is_started(self) -> bool:
        return self._running is not None

    def has_died(self) -> bool:
        """True if it ended without being stopped or killed from here."""
        return self._running is not None and self._running[0].poll() is not None

    def require_alive(self) -> None:
        if self.has_died():
            raise SandboxFailure(
                "The {name} process ended. Its last output:\n{output}",
                code="process_ended",
                name=self.name,
                output=self.log.read_text(errors="replace")[-3000:],
            )

    def send(self, number: signal.Signals) -> None:
        """Signal the process and its children: SIGSTOP freezes a worker, and SIGCONT wakes it."""
        for member in self.members():
            with suppress(psutil.NoSuchProcess):
                member.send_signal(number)

    def kill(self) -> None:
        """End it as a crash would."""
        if self._running is None:
            return
        self.peak_rss_mb()
        child, guard = self._running
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        child.wait()
        guard.communicate()
        self._running = None

    def stop(self) -> None:
        stop_all([self])

    def restart(self) -> None:
        """Crash it if it runs, and start it again under the same name."""
        self.kill()
        self.start()

    def members(self) -> list[psutil.Process]:
        """The process and its descendants."""
        if self._running is None or self.has_died():
            return []
        leader = psutil.Process(self._running[0].pid)
        return [leader, *leader.children(recursive=True)]

    def peak_rss_mb(self) -> int:
        """The most memory that any one member has had resident."""
        for member in self.members():
            with suppress(psutil.Error, OSError):
                self._peak_rss_kb = max(self._peak_rss_kb, peak_rss_kb(member))
        return round(self._peak_rss_kb / 1024)

    def _ask_to_stop(self) -> None:
        if self._running:
            self.peak_rss_mb()
            self.send(signal.SIGCONT)
            self._running[0].terminate()

    def _wait(self, deadline: float) -> None:
        if self._running:
            with suppress(subprocess.TimeoutExpired):
                self._running[0].wait(max(deadline - time.monotonic(), 0))


def stop_all(processes: Iterable[Process]) -> None:
    """Let them finish at a safe point, side by side, and kill what is left after the time limit."""
    processes = list(processes)
    deadline = time.monotonic() + STOP_SECONDS
    try:
        for process in processes:
            process._ask_to_stop()
        for process in processes:
            process._wait(deadline)
    finally:
        for process in processes:
            process.kill()


def peak_rss_kb(process: psutil.Process) -> int:
    """Only Linux keeps the peak; elsewhere this is the present size."""
    if sys.platform != "linux":
        return process.memory_info().rss // 1024
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(peak[1]) if peak else 0
