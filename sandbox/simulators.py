"""The sandbox bank and partner as processes, and the settings that point an installation at them."""

import json
import os
import secrets
import socket
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from sandbox.bank.__main__ import SECRET_VARIABLE
from sandbox.bank.control import BankControl
from sandbox.processes import Process, stop_all
from sandbox.servers.home import write_private
from sandbox.waiting import wait_until


class Simulators:
    """All that they know is kept in `folder`, so a second start has the same journal, keys and, if free, ports."""

    def __init__(self, folder: Path, logs: Path) -> None:
        path = folder / "simulators.json"
        before = json.loads(path.read_text()) if path.exists() else {"secret": secrets.token_urlsafe(32), "ports": {}}
        self.ports = _free_ports({name: before["ports"].get(name, 0) for name in ("bank", "partner")})
        self.have_moved = self.ports != before["ports"]
        write_private(path, json.dumps({**before, "ports": self.ports}))

        self.partner_folder = folder / "partner"
        self.bank = BankControl(f"http://127.0.0.1:{self.ports['bank']}", before["secret"])
        bank = ("sandbox.bank", f"--data={folder / 'bank'}", f"--port={self.ports['bank']}")
        partner = ("sandbox.partner", f"--data={self.partner_folder}", f"--port={self.ports['partner']}")
        self.processes = {
            "bank": Process("bank", bank, {**os.environ, SECRET_VARIABLE: self.bank.secret}, logs),
            "partner": Process("partner", partner, os.environ, logs),
        }

    @contextmanager
    def running(self, only: Collection[str] | None = None) -> Iterator[None]:
        """The block is entered at once, so that other things can start meanwhile."""
        try:
            for name, process in self.processes.items():
                if only is None or name in only:
                    process.start()
            yield
        finally:
            stop_all(self.processes.values())

    def wait_until_listening(self) -> None:
        wait_until(lambda: all(map(self._is_ready, self.processes.values())), "the sandbox to start")

    def _is_ready(self, process: Process) -> bool:
        process.require_alive()
        with socket.socket() as probe:
            return not process.is_started or probe.connect_ex(("127.0.0.1", self.ports[process.name])) == 0


def _free_ports(wished: dict[str, int]) -> dict[str, int]:
    listeners = {}
    for name, port in wished.items():
        try:
            listeners[name] = socket.create_server(("127.0.0.1", port))
        except OSError:
            listeners[name] = socket.create_server(("127.0.0.1", 0))
    ports = {name: listener.getsockname()[1] for name, listener in listeners.items()}
    for listener in listeners.values():
        listener.close()
    return ports
