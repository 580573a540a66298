"""pain.001, the credit transfer file, in versions .09 and .03."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from lxml import etree

from core.money import format_fen
from treasury.gateways.base import PayingAccount, Payment, Submission
from treasury.statements.iso_values import account_values, fen_of
from treasury.statements.xml_records import Layout, read_records

Version = Literal["pain.001.001.09", "pain.001.001.03"]

MAX_TEXT_LENGTH = 140
MAX_ACCOUNT_LENGTH = 34
MAX_ID_LENGTH = 35

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_IBAN = re.compile(r"[A-Z]{2}[0-9]{2}[A-Z0-9]{11,30}")
_BIC = re.compile(r"[A-Z]{6}[A-Z2-9][A-NP-Z0-9](?:[A-Z0-9]{3})?")
_CLEARING_CODE = re.compile(r"(?<![0-9])[0-9]{12}(?![0-9])")  # a branch's number in CNAPS
_SENT_LINE = Layout(
    "line", {"PmtId/EndToEndId": "serial", "Amt/InstdAmt": "amount", **account_values("CdtrAcct", "card")}
)


def fault_of_payment(payment: Payment) -> str:
    """Why a payment cannot be written, or nothing. No name or number is ever cut to fit."""
    return (
        _fault("SERIAL", payment.serial, MAX_ID_LENGTH)
        or _fault("PAYEE_NAME", payment.payee_name, MAX_TEXT_LENGTH)
        or _fault("PAYEE_CARD", payment.payee_card, MAX_ACCOUNT_LENGTH)
        or (payment.payee_bank and _fault("PAYEE_BANK", payment.payee_bank, MAX_TEXT_LENGTH))
        or (payment.memo and _fault("MEMO", payment.memo, 10 * MAX_TEXT_LENGTH))
    )


def fault_of_account(account: PayingAccount) -> str:
    return (
        _fault("ACCOUNT_NAME", account.name, MAX_TEXT_LENGTH)
        or _fault("ACCOUNT_NUMBER", account.number, MAX_ACCOUNT_LENGTH)
        or (account.bank and _fault("ACCOUNT_BANK", account.bank, MAX_TEXT_LENGTH))
    )


def write(submission: Submission, version: Version, currency: str, batch_booking: bool) -> bytes:
    """The file for payments and an account that have no fault. The batch number names the message and its block."""
    namespace = f"urn:iso:std:iso:20022:tech:xsd:{version}"
    document = etree.Element("Document", xmlns=namespace)
    message, account = _add(document, "CstmrCdtTrfInitn"), submission.account

    header = _add(message, "GrpHdr")
    _add(header, "MsgId", submission.batch_no)
    _add(header, "CreDtTm", submission.sent_at.isoformat(timespec="seconds"))
    _add_totals(header, submission.payments)
    _add(header, "InitgPty/Nm", account.name)

    block = _add(message, "PmtInf")
    _add(block, "PmtInfId", submission.batch_no)
    _add(block, "PmtMtd", "TRF")
    _add(block, "BtchBookg", str(batch_booking).lower())
    _add_totals(block, submission.payments)
    _add(block, "ReqdExctnDt" if version.endswith("03") else "ReqdExctnDt/Dt", str(submission.sent_at.date()))
    _add(block, "Dbtr/Nm", account.name)
    _add(_add_account(block, "DbtrAcct", account.number), "Ccy", currency)
    _add_bank(block, "DbtrAgt", account.bank, version)
    for payment in submission.payments:
        _add_payment(block, payment, version, currency)
    return etree.tostring(document, xml_declaration=True, encoding="UTF-8", pretty_print=True)


def read_lines(path: Path) -> dict[str, tuple[int, str]]:
    """The fen and the card of each serial in a file that we wrote."""
    with path.open("rb") as file:
        records = read_records(file, {"CdtTrfTxInf": _SENT_LINE})
        return {line["serial"]: (fen_of(line["amount"], at), line["card"]) for at, line in enumerate(records, 1)}


def _fault(field: str, text: str, limit: int) -> str:
    if not text:
        return f"{field}_MISSING"
    if len(text) > limit:
        return f"{field}_LONGER_THAN_{limit}"
    return f"{field}_HAS_CONTROL_CHARACTER" if _NOT_XML.search(text) else ""


def _add(parent: etree._Element, path: str, text: str | None = None) -> etree._Element:
    for name in path.split("/"):
        parent = etree.SubElement(parent, name)
    parent.text = text
    return parent


def _add_totals(parent: etree._Element, payments: Sequence[Payment]) -> None:
    _add(parent, "NbOfTxs", str(len(payments)))
    _add(parent, "CtrlSum", format_fen(sum(payment.amount_fen for payment in payments)))


def _add_payment(block: etree._Element, payment: Payment, version: Version, currency: str) -> None:
    transfer = _add(block, "CdtTrfTxInf")
    ids = _add(transfer, "PmtId")
    _add(ids, "InstrId", payment.serial)
    _add(ids, "EndToEndId", payment.serial)
    _add(transfer, "Amt/InstdAmt", format_fen(payment.amount_fen)).set("Ccy", currency)
    if payment.payee_bank:
        _add_bank(transfer, "CdtrAgt", payment.payee_bank, version)
    _add(transfer, "Cdtr/Nm", payment.payee_name)
    _add_account(transfer, "CdtrAcct", payment.payee_card)
    if payment.memo:
        remittance = _add(transfer, "RmtInf")
        for start in range(0, len(payment.memo), MAX_TEXT_LENGTH):
            _add(remittance, "Ustrd", payment.memo[start : start + MAX_TEXT_LENGTH])


def _add_account(parent: etree._Element, role: str, number: str) -> etree._Element:
    account = _add(parent, role)
    _add(account, "Id/IBAN" if _IBAN.fullmatch(number) else "Id/Othr/Id", number)
    return account


def _add_bank(parent: etree._Element, role: str, bank: str, version: Version) -> None:
    """A bank is given as a BIC, or as a name, a 12-digit clearing code, or both."""
    institution = _add(parent, f"{role}/FinInstnId")
    if _BIC.fullmatch(bank):
        _add(institution, "BIC" if version.endswith("03") else "BICFI", bank)
        return
    if code := _CLEARING_CODE.search(bank):
        member = _add(institution, "ClrSysMmbId")
        _add(member, "ClrSysId/Cd", "CNAPS")
        _add(member, "MmbId", code[0])
        bank = re.sub(rf"[ ,:/(（]*{code[0]}[ ,:/)）]*", " ", bank).strip()
    if bank:
        _add(institution, "Nm", bank)
    elif not code:
        _add(institution, "Othr/Id", "NOTPROVIDED")
