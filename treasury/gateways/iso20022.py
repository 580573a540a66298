"""ISO20022: pain.001 files go out through a folder, and the bank's reports come back through another."""

from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import Annotated

import msgspec

from core.errors import InvalidInput, Message
from treasury.gateways import folders, pain001
from treasury.gateways.base import (
    AccountFault,
    Answer,
    Capabilities,
    Gateway,
    GatewayKind,
    GatewaySettings,
    LineAnswer,
    NotTaken,
    OutcomeUnknown,
    PayingAccount,
    Payment,
    Submission,
    Verdict,
)
from treasury.statements.entries import Statement
from treasury.statements.reader import read_statement

# The record in sent/ never lapses, but a file that is days late should be a person's decision.
REPUBLISH_SECONDS = 86400


class IsoSettings(GatewaySettings, frozen=True, kw_only=True):
    folder: Annotated[str, msgspec.Meta(pattern=r"^/[^\x00]*$", max_length=1000)]
    version: pain001.Version = "pain.001.001.09"
    batch_booking: bool = False
    quiet_seconds: Annotated[float, msgspec.Meta(ge=0, le=86400)] = 30

    @property
    def destination(self) -> tuple[str, ...]:
        return (str(Path(self.folder)),)


class IsoGateway(Gateway):
    """Answers from its own record: ACCEPTED means that the line is in a published file. Reports tell the rest."""

    kind = GatewayKind.ISO20022

    def __init__(self, settings: IsoSettings, currency: str) -> None:
        self._settings = settings
        self._currency = currency
        self._folder = Path(settings.folder)
        self._incoming: dict[str, folders.IncomingFile] = {}
        self.capabilities = Capabilities(
            drops_repeats_seconds=REPUBLISH_SECONDS,
            failed_lines_not_debited=settings.failed_lines_not_debited,
            serves_statements=True,
        )

    def prepare(self) -> None:
        try:
            for name in folders.SUBFOLDERS:
                (self._folder / name).mkdir(exist_ok=True)
        except OSError as error:
            raise InvalidInput(self._folder_fault(error), code="gateway_folder_unusable") from error

    def submit(self, submission: Submission) -> Answer:
        if fault := pain001.fault_of_account(submission.account):
            raise AccountFault("The paying account does not fit the file: {fault}.", code="account_unfit", fault=fault)
        file = folders.OutgoingFile(self._folder, submission.batch_no)
        written = False
        try:
            with file.locked():
                if not file.is_published():
                    written = True
                    self._publish(file, submission)
                published = self._published_lines(file)
        except BlockingIOError as error:
            raise OutcomeUnknown("Another worker is publishing this batch.", code="batch_being_published") from error
        except OSError as error:
            fault_type = OutcomeUnknown if written and _may_be_published(file) else AccountFault
            raise fault_type(self._folder_fault(error), code="gateway_folder_unusable") from error
        return Answer([_answer(payment, published, Verdict.REFUSED) for payment in submission.payments])

    def query(self, account: PayingAccount, batch_no: str, payments: Sequence[Payment]) -> Answer:
        try:
            published = self._published_lines(folders.OutgoingFile(self._folder, batch_no))
        except OSError as error:
            raise NotTaken(self._folder_fault(error), code="gateway_folder_unusable") from error
        return Answer([_answer(payment, published, Verdict.FAILED) for payment in payments])

    def statements(self, account: PayingAccount, since: date, until: date) -> Iterator[Statement]:
        try:
            files = folders.finished_files(self._folder / "inbox", self._settings.quiet_seconds)
        except OSError as error:
            raise NotTaken(self._folder_fault(error), code="gateway_folder_unusable") from error
        for file in files:
            name = file.path.name.encode(errors="backslashreplace").decode()
            self._incoming[name] = file
            # Only XML shows by itself that it is whole.
            yield read_statement(file.path, name, xml_only=True)

    def acknowledge(self, statement: Statement) -> None:
        self._incoming.pop(statement.name).file_under("read")

    def set_aside(self, statement: Statement, reason: Message) -> None:
        if path := self._incoming.pop(statement.name).file_under("unreadable"):
            path.with_name(path.name + folders.REASON_SUFFIX).write_text(f"{reason}\n", encoding="utf-8")

    def _publish(self, file: folders.OutgoingFile, submission: Submission) -> None:
        if fit := [payment for payment in submission.payments if not pain001.fault_of_payment(payment)]:
            submission = msgspec.structs.replace(submission, payments=fit)
            file.publish(
                pain001.write(submission, self._settings.version, self._currency, self._settings.batch_booking)
            )

    def _published_lines(self, file: folders.OutgoingFile) -> dict[str, tuple[int, str]]:
        return pain001.read_lines(file.copy) if file.is_published() else {}

    def _folder_fault(self, error: OSError) -> Message:
        return Message("The folder {folder} cannot be used: {cause}.", folder=self._folder, cause=error.strerror)


def _may_be_published(file: folders.OutgoingFile) -> bool:
    try:
        return file.is_published()
    except OSError:
        return True


def _answer(payment: Payment, published: dict[str, tuple[int, str]], never_sent: Verdict) -> LineAnswer:
    if line := published.get(payment.serial):
        if line == (payment.amount_fen, payment.payee_card):
            return LineAnswer(payment.serial, Verdict.ACCEPTED)
        return LineAnswer(payment.serial, Verdict.MISMATCH, reason="OTHER_LINE_IN_FILE", bank_amount_fen=line[0])
    # A batch has one file, so a line that is not in it, or cannot be written, will never reach the bank.
    if reason := pain001.fault_of_payment(payment) or (published and "NOT_IN_THE_BATCH_FILE"):
        return LineAnswer(payment.serial, never_sent, reason=str(reason))
    return LineAnswer(payment.serial, Verdict.NOT_FOUND)
