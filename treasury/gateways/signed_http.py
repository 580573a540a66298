"""TJB_PAYMENT and BATCH_PAYMENT: the bank protocol over HTTP."""

import secrets
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Annotated, ClassVar

import msgspec

from core import outbound
from core.errors import Message
from treasury.gateways import protocol, verdicts
from treasury.gateways.base import (
    AccountFault,
    Answer,
    Capabilities,
    Gateway,
    GatewayKind,
    GatewaySettings,
    NotTaken,
    OutcomeUnknown,
    PayingAccount,
    Payment,
    Reversal,
    ReversalAnswer,
    Submission,
)
from treasury.gateways.protocol import Operation
from treasury.statements.entries import Statement, StatementEntry, UnreadableStatement, bank_words, leaves_doubt

MAX_ANSWER_BYTES = 16 << 20
MAX_STATEMENT_PAGES = 10_000
ACCOUNT_FAULTS = {"INSUFFICIENT_FUNDS", "ACCOUNT_INVALID"}
PASSING_REFUSALS = {"BUSY", "EXPIRED", "INVALID_REQUEST"}

_decode_answer = msgspec.json.Decoder(protocol.BankAnswer).decode


class HttpSettings(GatewaySettings, frozen=True, kw_only=True):
    SECRETS = ("secret",)

    url: str
    client_id: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9._-]{1,64}(?!\n)$")]
    secret: Annotated[str, msgspec.Meta(min_length=32, max_length=256)]
    timeout_seconds: Annotated[float, msgspec.Meta(gt=0, le=120)] = 30
    drops_repeats_seconds: Annotated[int, msgspec.Meta(ge=0, le=366 * 86400)] = 0
    enforces_not_after: bool = False
    reverses: bool = True
    reports_balance: bool = True
    serves_statements: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        outbound.check_address(self.url)

    @property
    def destination(self) -> tuple[str, ...]:
        return self.url.rstrip("/"), self.client_id


class SignedHttpGateway(Gateway):
    mode: ClassVar[protocol.Mode]

    def __init__(self, settings: HttpSettings, currency: str) -> None:
        self._settings = settings
        self._currency = currency
        self.call_seconds = seconds = settings.timeout_seconds
        self._limits = outbound.Limits(min(10, seconds), seconds, seconds, MAX_ANSWER_BYTES)
        self.capabilities = Capabilities(
            drops_repeats_seconds=settings.drops_repeats_seconds,
            enforces_not_after=settings.enforces_not_after,
            failed_lines_not_debited=settings.failed_lines_not_debited,
            reverses=settings.reverses,
            reports_balance=settings.reports_balance,
            serves_statements=settings.serves_statements,
        )

    def query(self, account: PayingAccount, batch_no: str, payments: Sequence[Payment]) -> Answer:
        request = protocol.QueryRequest(account.number, batch_no, [payment.serial for payment in payments])
        answer = self._call(Operation.QUERY, request)
        return Answer(verdicts.of_lines(payments, answer.lines, verdicts.AFTER_QUERY), answer.bank_time)

    def reverse(self, account: PayingAccount, reversals: Sequence[Reversal]) -> list[ReversalAnswer]:
        return self._call_reversals(Operation.REVERSE, account, reversals)

    def query_reversals(self, account: PayingAccount, reversals: Sequence[Reversal]) -> list[ReversalAnswer]:
        return self._call_reversals(Operation.QUERY_REVERSALS, account, reversals)

    def balance(self, account: PayingAccount) -> int:
        if not self.capabilities.reports_balance:
            raise self._unsupported(Message("a balance"))
        available_fen = self._call(Operation.BALANCE, protocol.Request(account.number)).available_fen
        if available_fen is None:
            raise OutcomeUnknown("The bank's answer cannot be read.", code="bank_answer_unreadable")
        return available_fen

    def statements(self, account: PayingAccount, since: date, until: date) -> Iterator[Statement]:
        if not self.capabilities.serves_statements:
            raise self._unsupported(Message("statements"))
        entries = self._entries(protocol.StatementRequest(account.number, since, until))
        return iter([Statement(f"{self.kind} {since}/{until}", entries)])

    def _entries(self, request: protocol.StatementRequest) -> Iterator[StatementEntry]:
        row = 0
        for _ in range(MAX_STATEMENT_PAGES):
            page = self._call(Operation.STATEMENT, request)
            for entry in page.entries:
                row += 1
                yield verdicts.of_entry(entry, request.account, self._currency, row)
            if not page.next_cursor:
                return
            if page.next_cursor == request.cursor:
                break
            request.cursor = page.next_cursor
        raise UnreadableStatement("The bank's statement has no last page.", code="statement_endless")

    def _send(self, submission: Submission) -> protocol.BankAnswer:
        lines = [
            protocol.PaymentLine(p.serial, p.amount_fen, p.payee_name, p.payee_card, p.payee_bank, p.memo)
            for p in submission.payments
        ]
        request = protocol.SubmitRequest(
            account=submission.account.number,
            account_name=submission.account.name,
            batch_no=submission.batch_no,
            mode=self.mode,
            currency=self._currency,
            not_after=submission.not_after,
            count=len(lines),
            total_fen=sum(line.amount_fen for line in lines),
            lines=lines,
        )
        return self._call(Operation.SUBMIT, request)

    def _call_reversals(
        self, operation: Operation, account: PayingAccount, reversals: Sequence[Reversal]
    ) -> list[ReversalAnswer]:
        if not self.capabilities.reverses:
            raise self._unsupported(Message("reversals"))
        lines = [protocol.ReversalLine(r.key, r.serial, r.bank_reference, r.amount_fen) for r in reversals]
        answer = self._call(operation, protocol.ReversalRequest(account.number, lines))
        return verdicts.of_reversals(reversals, answer.reversals)

    def _call(self, operation: Operation, request: protocol.Request) -> protocol.BankAnswer:
        try:
            answer = _decode_answer(self._exchange(operation, msgspec.json.encode(request)))
        except (msgspec.DecodeError, UnicodeError):
            raise OutcomeUnknown("The bank's answer cannot be read.", code="bank_answer_unreadable") from None
        if answer.code == "OK":
            return answer
        said = bank_words(answer.code, answer.message)
        if answer.code in ACCOUNT_FAULTS:
            raise AccountFault("The paying account cannot pay: {said}", code="paying_account_fault", said=said)
        if answer.code in PASSING_REFUSALS and not (answer.code == "INVALID_REQUEST" and leaves_doubt(answer.message)):
            raise NotTaken("The bank did not take the request: {said}", code="bank_did_not_take", said=said)
        raise OutcomeUnknown("The bank answered with an unknown code: {said}", code="bank_code_unknown", said=said)

    def _exchange(self, operation: Operation, body: bytes) -> bytes:
        """The answer's body, once it is proved to be the bank's answer to this very request."""
        settings, request_id = self._settings, secrets.token_hex(16)
        signature = protocol.sign_request(settings.secret, operation, settings.client_id, request_id, body)
        headers = {
            protocol.CLIENT_HEADER: settings.client_id,
            protocol.REQUEST_HEADER: request_id,
            protocol.SIGNATURE_HEADER: signature,
        }
        address = f"{settings.url.rstrip('/')}/{operation}"
        try:
            reply = outbound.post(address, body, headers=headers, limits=self._limits)
        except outbound.NeverConnected as error:
            raise NotTaken(
                "The bank cannot be reached: {cause}", code="bank_unreachable", cause=error.message
            ) from error
        except outbound.NoAnswer as error:
            raise OutcomeUnknown("The bank did not answer: {cause}", code="bank_silent", cause=error.message) from error
        if reply.status == 401:
            raise OutcomeUnknown("The bank answered 401: check the gateway's client id and secret.", code="bank_keys")
        if reply.status != 200:
            raise OutcomeUnknown("The bank answered with HTTP {status}.", code="bank_http_error", status=reply.status)
        expected = protocol.sign_answer(settings.secret, signature, reply.body)
        if not protocol.same_signature(expected, reply.headers.get(protocol.SIGNATURE_HEADER, "")):
            raise OutcomeUnknown("The answer does not carry the bank's signature.", code="bank_signature_wrong")
        return reply.body


class PerLineGateway(SignedHttpGateway):
    """The bank accepts or refuses each line."""

    kind = GatewayKind.TJB_PAYMENT
    mode = "PER_LINE"

    def submit(self, submission: Submission) -> Answer:
        answer = self._send(submission)
        return Answer(verdicts.of_lines(submission.payments, answer.lines, verdicts.AFTER_SUBMIT), answer.bank_time)


class WholeBatchGateway(SignedHttpGateway):
    """The bank accepts or refuses the batch whole. A query then tells of each line."""

    kind = GatewayKind.BATCH_PAYMENT
    mode = "WHOLE"

    def submit(self, submission: Submission) -> Answer:
        answer = self._send(submission)
        return Answer(verdicts.of_batch(submission.payments, answer.batch), answer.bank_time)
