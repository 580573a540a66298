"""The bank's HTTP server on loopback: the protocol under /, and the controls under /control/."""

import contextlib
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from sandbox.bank.script import Behaviour, Fate, Fault, Rule, Telling, Totals
from sandbox.bank.store import Store
from sandbox.bank.teller import Teller
from treasury.gateways import protocol
from treasury.gateways.protocol import Operation

CLIENT_ID = "sandbox"
CONTROL_HEADER = "X-Control-Secret"
MAX_REQUEST_BYTES = 32 << 20

_OPERATIONS: dict[str, tuple[type[protocol.Request], Callable[..., protocol.BankAnswer]]] = {
    Operation.SUBMIT: (protocol.SubmitRequest, Teller.submit),
    Operation.QUERY: (protocol.QueryRequest, Teller.query),
    Operation.REVERSE: (protocol.ReversalRequest, Teller.reverse),
    Operation.QUERY_REVERSALS: (protocol.ReversalRequest, Teller.query_reversals),
    Operation.BALANCE: (protocol.Request, Teller.balance),
    Operation.STATEMENT: (protocol.StatementRequest, Teller.statement),
}


class Response(NamedTuple):
    status: int
    body: bytes = b""
    signature: str = ""


class BankServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(
        self, folder: Path, secret: str, port: int = 0, clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    ) -> None:
        self.secret = secret
        self._teller = Teller(Store(folder), clock)
        self._lock = threading.Lock()
        self._rules: list[Rule] = []
        self._held: list[Callable[[], protocol.BankAnswer]] = []
        self._requests: Counter[str] = Counter()
        self._faults: Counter[str] = Counter()
        self._last_response = Response(500)
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"

    @contextlib.contextmanager
    def in_thread(self) -> Iterator[None]:
        thread = threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True)
        thread.start()
        try:
            yield
        finally:
            self.shutdown()
            thread.join()
            self.server_close()

    def server_close(self) -> None:
        super().server_close()
        with self._lock:
            self._teller.store.db.close()

    def serve(self, operation: Operation, body: bytes, signature: str) -> Response | None:
        """The response to a request whose signature is good; None breaks the connection instead."""
        try:
            request = msgspec.json.decode(body, type=_OPERATIONS[operation][0])
        except msgspec.DecodeError as error:
            return self._signed(
                msgspec.json.encode(self._teller.answer("INVALID_REQUEST", message=str(error))), signature
            )
        with self._lock, self._teller.store.db:
            self._requests[operation] += 1
            rules = self._rules_for(operation, request)
            response = self._respond(operation, request, rules, signature)
        time.sleep(sum(rule.delay_seconds for rule in rules))
        return response

    def control(self, command: str, argument: Any) -> Any:
        teller, store = self._teller, self._teller.store
        commands: dict[str, Callable[[], Any]] = {
            "behave": lambda: self._behave(argument),
            "add-rule": lambda: self._rules.append(msgspec.convert(argument, Rule)),
            "clear-rules": self._rules.clear,
            "release-held": self._release_held,
            "settle": teller.settle,
            "return": lambda: teller.return_payments(argument["serials"], argument["reason"]),
            "pay-again": lambda: teller.pay_again(argument),
            "void": lambda: teller.void(argument),
            "today": lambda: teller.now().date(),
            "journal": lambda: store.journal_page(argument),
            "results": lambda: store.results_page(date.fromisoformat(argument["day"]), argument["after"]),
            "totals": lambda: Totals(*store.totals(), dict(self._requests)),  # type: ignore[call-arg,arg-type]
            "faults": lambda: dict(self._faults),
            "double-payments": store.double_payments,
        }
        with self._lock, store.db:
            return commands[command]()

    def _rules_for(self, operation: Operation, request: protocol.Request) -> list[Rule]:
        if not self._rules:
            return []
        lines: list[tuple[str, str]] = []
        if isinstance(request, protocol.SubmitRequest):
            lines = [(line.serial, line.payee_card) for line in request.lines]
        elif isinstance(request, protocol.QueryRequest | protocol.ReversalRequest):
            serials = (
                request.serials if isinstance(request, protocol.QueryRequest) else [r.serial for r in request.reversals]
            )
            cards = {serial: found.card or "" for serial, found in self._teller.store.find(serials).items()}
            lines = [(serial, cards.get(serial, "")) for serial in serials]
        return [rule for rule in self._rules if rule.fires(operation, getattr(request, "batch_no", ""), lines)]

    def _respond(
        self, operation: Operation, request: protocol.Request, rules: list[Rule], signature: str
    ) -> Response | None:
        fault = next((rule.fault for rule in rules if rule.fault), None)
        line_rules = [rule for rule in rules if (rule.fate, rule.telling) != (Fate.PAY, Telling.TRUTH)]

        def act() -> protocol.BankAnswer:
            return _OPERATIONS[operation][1](self._teller, request, line_rules)

        if fault:
            self._faults[fault.value] += 1
        if fault is Fault.HOLD_REQUEST:
            self._held.append(act)
        if fault in (Fault.HOLD_REQUEST, Fault.LOSE_REQUEST):
            return None
        if fault is Fault.ERROR_BEFORE:
            return Response(503)
        answer = self._teller.answer("BUSY") if fault is Fault.BUSY else act()
        if fault is Fault.LOSE_ANSWER:
            return None
        if fault is Fault.ERROR_AFTER:
            return Response(500)
        if fault is not Fault.REPEAT_ANSWER:
            body = b"<html>\xff" if fault is Fault.GARBAGE else msgspec.json.encode(answer)
            self._last_response = self._signed(body, signature)
        return self._last_response

    def _signed(self, body: bytes, request_signature: str) -> Response:
        return Response(200, body, protocol.sign_answer(self.secret, request_signature, body))

    def _behave(self, changes: dict[str, Any]) -> Behaviour:
        self._teller.behaviour = msgspec.convert(msgspec.to_builtins(self._teller.behaviour) | changes, Behaviour)
        return self._teller.behaviour

    def _release_held(self) -> list[str]:
        held, self._held = self._held, []
        return [act().code for act in held]


class _Handler(BaseHTTPRequestHandler):
    server: BankServer
    disable_nagle_algorithm = True
    timeout = 30

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal() or int(length) > MAX_REQUEST_BYTES:
            response: Response | None = Response(413)
        else:
            folder, _, name = self.path.rpartition("/")
            body = self.rfile.read(int(length))
            response = self._control(name, body) if folder == "/control" else self._protocol(name, body)
        if response:
            with contextlib.suppress(ConnectionError):  # The caller may have given up.
                self.send_response(response.status)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(response.body)))
                self.send_header(protocol.SIGNATURE_HEADER, response.signature)
                self.end_headers()
                self.wfile.write(response.body)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are counted, not logged."""

    def _protocol(self, operation: str, body: bytes) -> Response | None:
        if operation not in _OPERATIONS:
            return Response(404)
        request_id = self.headers.get(protocol.REQUEST_HEADER, "")
        signature = protocol.sign_request(self.server.secret, operation, CLIENT_ID, request_id, body)
        if not protocol.same_signature(signature, self.headers.get(protocol.SIGNATURE_HEADER, "")):
            return Response(401)
        return self.server.serve(Operation(operation), body, signature)

    def _control(self, command: str, body: bytes) -> Response:
        if not protocol.same_signature(self.server.secret, self.headers.get(CONTROL_HEADER, "")):
            return Response(401)
        try:
            return Response(200, msgspec.json.encode(self.server.control(command, msgspec.json.decode(body))))
        except (KeyError, ValueError, msgspec.DecodeError) as error:
            return Response(400, repr(error).encode())
