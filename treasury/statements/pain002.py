"""pain.002, the status report on our files. The most specific status wins."""

from treasury.statements.entries import Direction, Outcome, StatementEntry, bank_words, leaves_doubt, names_duplicate
from treasury.statements.iso_values import account_values, fen_of, party_values, reference_of
from treasury.statements.xml_records import Layout, Record

_REASON = {"StsRsnInf/Rsn/Cd|Prtry": "reason", "StsRsnInf/AddtlInf": "reason"}
_TRANSACTION = Layout(
    "transaction status",
    {
        "OrgnlEndToEndId": "end_to_end_id",
        "OrgnlInstrId": "instruction_id",
        "TxSts": "status",
        "AcctSvcrRef": "bank_reference",
        "OrgnlTxRef/Amt/InstdAmt": "amount",
        **_REASON,
        **account_values("OrgnlTxRef/DbtrAcct", "account"),
        **account_values("OrgnlTxRef/CdtrAcct", "card"),
        **party_values("OrgnlTxRef/Cdtr", "name"),
    },
)
_BLOCK = Layout(
    "block status",
    {"OrgnlPmtInfId": "batch", "PmtInfSts": "status", "OrgnlCtrlSum": "amount", **_REASON},
    {"TxInfAndSts": _TRANSACTION},
)
_GROUP_VALUES = {"OrgnlMsgId": "batch", "GrpSts": "status", "OrgnlCtrlSum": "amount", **_REASON}
_GROUP = Layout(
    "group status",
    {f"OrgnlGrpInfAndSts/{path}": name for path, name in _GROUP_VALUES.items()},
    {"OrgnlPmtInfAndSts": _BLOCK},
)
MESSAGES = {"CstmrPmtStsRpt": _GROUP}
KINDS = {_TRANSACTION.kind, _BLOCK.kind, _GROUP.kind}

_OUTCOMES = {
    **dict.fromkeys(["ACSC", "ACCC"], Outcome.PAID),
    **dict.fromkeys(["RJCT", "CANC"], Outcome.FAILED),
    **dict.fromkeys(["RCVD", "PDNG", "PATC", "ACTC", "ACCP", "ACFC", "ACSP", "ACWC", "ACWP"], Outcome.ACCEPTED),
}


def entry_of(record: Record, position: int) -> StatementEntry | None:
    """The entry for a transaction, or for a block or group that lists nothing below it."""
    record.parent["lists_more"] = "yes"
    if record["lists_more"]:
        return None
    levels = (record, record.parent, record.parent.parent)
    reasons = [level["reason"] for level in levels if level["reason"]]
    outcome = _OUTCOMES.get(next((level["status"] for level in levels if level["status"]), ""), Outcome.UNKNOWN)
    reference = reference_of(record)
    # Without its reference, one transaction's status would pass for that of its whole batch.
    nameless = record.kind == _TRANSACTION.kind and not reference
    if nameless or (outcome is Outcome.FAILED and any(map(names_duplicate, reasons))):
        outcome = Outcome.UNKNOWN
    return StatementEntry(
        reference=reference,
        batch_reference=next((level["batch"] for level in levels if level["batch"]), ""),
        amount_fen=fen_of(record["amount"], position) if record["amount"] else None,
        currency=record["amount@Ccy"],
        direction=Direction.DEBIT,
        outcome=outcome,
        booked=False,
        reason=bank_words(*reasons[:1]),
        bank_reference=record["bank_reference"],
        account_number=record["account"],
        payee_card=record["card"],
        payee_name=record["name"],
        doubted=outcome is Outcome.FAILED and any(map(leaves_doubt, reasons)),
        row=position,
    )
