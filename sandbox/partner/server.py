"""A partner's notice service on loopback, which can be told to misbehave."""

import dataclasses
import hashlib
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import msgspec

from partners.envelope import BadEnvelope, Keys, seal, unseal
from partners.keys import public_half, read_aes_key, read_private_key
from sandbox.partner.store import Receipt, Receipts, credentials_in


class Behaviour(StrEnum):
    ACCEPT = "accept"
    REFUSE = "refuse"
    SERVER_ERROR = "server-error"
    REDIRECT = "redirect"
    LOSE_ANSWER = "lose-answer"
    STAY_SILENT = "stay-silent"
    WRONG_SIGNATURE = "wrong-signature"
    OTHER_REQUEST = "other-request"
    GARBAGE = "garbage"


class _Notice(msgspec.Struct, rename="camel"):
    request_no: str
    bill_list: list[msgspec.Raw]


def endpoint_settings(folder: Path, port: int) -> dict[str, str]:
    """The arguments of `partners.endpoints.configure_endpoint` that point a partner at this sandbox."""
    credentials = credentials_in(folder)
    return {
        "url": f"http://127.0.0.1:{port}/notices",
        "org_code": credentials.org_code,
        "aes_key": credentials.aes_key,
        "signing_key": credentials.roofpay_private_key,
        "partner_public_key": public_half(credentials.partner_private_key),
    }


class SandboxPartner(ThreadingHTTPServer):
    """`POST /notices` speaks the protocol, `POST /behaviours` takes a JSON list, `GET /receipts` lists arrivals."""

    def __init__(self, folder: Path, port: int = 0) -> None:
        credentials = credentials_in(folder)
        self.keys = Keys(
            credentials.org_code,
            read_aes_key(credentials.aes_key),
            read_private_key(credentials.partner_private_key, checked_before=True),
            read_private_key(credentials.roofpay_private_key, checked_before=True).public_key(),
        )
        self.folder = folder
        self.receipts = Receipts(folder)
        self.last_notice = b""
        self._behaviours: deque[Behaviour] = deque()
        super().__init__(("127.0.0.1", port), _Handler)

    @property
    def settings(self) -> dict[str, str]:
        return endpoint_settings(self.folder, self.server_port)

    def behave(self, *behaviours: Behaviour) -> None:
        """One behaviour for each of the next notices. After them it accepts again."""
        self._behaviours.extend(behaviours)

    def next_behaviour(self) -> Behaviour:
        try:
            return self._behaviours.popleft()
        except IndexError:
            return Behaviour.ACCEPT

    @contextmanager
    def in_thread(self) -> Iterator["SandboxPartner"]:
        thread = threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True)
        thread.start()
        try:
            yield self
        finally:
            self.shutdown()
            self.server_close()
            self.receipts.close()


class _Handler(BaseHTTPRequestHandler):
    server: SandboxPartner

    def do_GET(self) -> None:
        if self.path == "/receipts":
            self._answer(HTTPStatus.OK, msgspec.json.encode(self.server.receipts.all()))
        else:
            self._answer(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            if self.path == "/notices":
                self._take_notice(body)
            elif self.path == "/behaviours":
                self.server.behave(*msgspec.json.decode(body, type=list[Behaviour]))
                self._answer(HTTPStatus.OK)
            else:
                self._answer(HTTPStatus.NOT_FOUND)
        except (BadEnvelope, msgspec.DecodeError) as error:
            self._answer(HTTPStatus.BAD_REQUEST, msgspec.json.encode({"error": str(error)}))

    def _take_notice(self, body: bytes) -> None:
        plaintext = unseal(body, self.server.keys)
        notice = msgspec.json.decode(plaintext, type=_Notice)
        digest = hashlib.sha256(plaintext).hexdigest()
        self.server.receipts.add(
            Receipt(notice.request_no, self.headers.get("X-Request-Id", ""), len(notice.bill_list), digest)
        )
        self.server.last_notice = plaintext
        self._react(self.server.next_behaviour(), notice.request_no)

    def _react(self, behaviour: Behaviour, request_no: str) -> None:
        keys = self.server.keys
        accepted = {"requestNo": request_no, "state": 1}
        match behaviour:
            case Behaviour.ACCEPT:
                self._answer_sealed(accepted, keys)
            case Behaviour.REFUSE:
                self._answer_sealed(accepted | {"state": 0, "message": "The sandbox was told to refuse."}, keys)
            case Behaviour.OTHER_REQUEST:
                self._answer_sealed(accepted | {"requestNo": request_no[::-1]}, keys)
            case Behaviour.WRONG_SIGNATURE:
                other_key = read_private_key(self.server.settings["signing_key"], checked_before=True)
                self._answer_sealed(accepted, dataclasses.replace(keys, own_private_key=other_key))
            case Behaviour.GARBAGE:
                self._answer(HTTPStatus.OK, b"<html>Please log in</html>")
            case Behaviour.SERVER_ERROR:
                self._answer(HTTPStatus.INTERNAL_SERVER_ERROR)
            case Behaviour.REDIRECT:
                self._answer(HTTPStatus.TEMPORARY_REDIRECT)
            case Behaviour.STAY_SILENT:
                self.rfile.read(1)  # Returns when the caller gives up and hangs up.
            case Behaviour.LOSE_ANSWER:
                pass

    def _answer_sealed(self, answer: dict[str, object], keys: Keys) -> None:
        self._answer(HTTPStatus.OK, seal(msgspec.json.encode(answer), keys))

    def _answer(self, status: HTTPStatus, body: bytes = b"{}") -> None:
        self.send_response(status)
        if status == HTTPStatus.TEMPORARY_REDIRECT:
            self.send_header("Location", self.path)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """The receipts are the log."""
