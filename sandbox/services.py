"""Roofpay's own processes on one machine: the same commands that docker-compose.yml runs."""

import os
import socket
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import httpx
from django.conf import settings

from core.errors import InvalidInput
from sandbox.processes import Process, stop_all
from sandbox.waiting import wait_until

CELERY = ("celery", "--app=config.celery", "--quiet")
WORKER_OPTIONS = ("--without-gossip", "--without-mingle", "--without-heartbeat")
WORKERS = ("payments", "bulk")


class Services:
    def __init__(
        self, listener: socket.socket, logs: Path, environment: Mapping[str, str], doubled: Collection[str] = ()
    ) -> None:
        self.address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        shared = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "ALLOWED_HOSTS": ",".join(["127.0.0.1", *settings.ALLOWED_HOSTS]),
            "HTTPS": "false",
            "CELERY_SKIP_CHECKS": "true",
            "C_FORCE_ROOT": "true",
            **environment,
        }
        web = ("gunicorn", "--config=python:config.gunicorn", f"--bind=fd://{listener.fileno()}")
        self.processes: dict[str, Process] = {"web": Process("web", web, shared, logs, fds=[listener.fileno()])}
        # Each queue has its own worker, so that a long refresh never delays a payment.
        for queue, size in zip(WORKERS, (settings.PAYMENT_WORKERS, settings.BULK_WORKERS), strict=True):
            for name in _names(queue, doubled):
                worker = (*CELERY, "worker", f"--queues={queue}", f"--hostname={name}@%h", f"--concurrency={size}")
                announce = {"WORKER_READY_FILE": str(logs / f"{name}.ready")}
                self.processes[name] = Process(name, (*worker, *WORKER_OPTIONS), shared | announce, logs)
        for name in _names("beat", doubled):
            self.processes[name] = Process(name, (*CELERY, "beat"), shared, logs)
        if shared.get("KAFKA_BROKERS"):
            for name in ("outbox_relay", "kafka_consumer"):
                self.processes[name] = Process(name, ("config.console", name), shared, logs)

    @contextmanager
    def running(self, only: Collection[str] | None = None) -> Iterator[None]:
        """Start the processes side by side, and enter the block when the web server and the workers take work."""
        chosen = [process for name, process in self.processes.items() if only is None or name in only]
        try:
            for process in chosen:
                ready_file(process).unlink(missing_ok=True)
                process.start()
            wait_until(lambda: all(map(self._is_ready, chosen)), "Roofpay's processes to start", seconds=180)
            yield
        finally:
            stop_all(self.processes.values())

    def _is_ready(self, process: Process) -> bool:
        process.require_alive()
        if "WORKER_READY_FILE" in process.environment:
            return ready_file(process).exists()
        if process.name != "web":
            return True
        try:
            return httpx.get(f"{self.address}/healthz", timeout=1, trust_env=False, verify=False).is_success
        except httpx.TransportError:
            return False


def listen(port: int = 0) -> socket.socket:
    """The web server inherits this socket, so a taken port is known at once and a restart keeps the address."""
    try:
        return socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else "there is no such port"
        raise InvalidInput(
            "Cannot listen on port {port}: {cause}. Choose another with --port.",
            code="port_unusable",
            port=port,
            cause=cause,
        ) from error


def _names(name: str, doubled: Collection[str]) -> list[str]:
    return [name, f"{name}-2"] if name in doubled else [name]


def ready_file(process: Process) -> Path:
    """A worker makes this file once it takes work."""
    return process.log.with_suffix(".ready")
