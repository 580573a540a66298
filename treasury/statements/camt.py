"""camt.053 statements and camt.054 notifications. The rows of an entry always add up to what the bank booked."""

from collections.abc import Iterator

from core.errors import Message
from core.money import format_fen
from treasury.statements.entries import Direction, Outcome, StatementEntry, UnreadableStatement, bank_words
from treasury.statements.iso_values import account_values, day_of, fen_of, party_values, reference_of
from treasury.statements.xml_records import Layout, Record

MAX_TRANSACTIONS_PER_ENTRY = 100_000
MAX_WARNINGS = 100

_TRANSACTION = Layout(
    "transaction",
    {
        "Refs/EndToEndId": "end_to_end_id",
        "Refs/InstrId": "instruction_id",
        "Refs/PmtInfId": "batch",
        "Refs/AcctSvcrRef": "bank_reference",
        "Amt": "amount",
        "AmtDtls/TxAmt/Amt": "settled_amount",
        "AmtDtls/InstdAmt/Amt": "instructed_amount",
        "CdtDbtInd": "direction",
        "BkTxCd/Domn/Fmly/SubFmlyCd": "code",
        "RtrInf/Rsn/Cd|Prtry": "return_reason",
        "RtrInf/AddtlInf": "return_reason",
        **account_values("RltdPties/CdtrAcct", "creditor_account"),
        **account_values("RltdPties/DbtrAcct", "debtor_account"),
        **party_values("RltdPties/Cdtr", "creditor_name"),
        **party_values("RltdPties/Dbtr", "debtor_name"),
    },
)
_BATCH = Layout(
    "batch",
    {
        "Btch/PmtInfId": "batch",
        "Btch/MsgId": "message",
        "Btch/NbOfTxs": "count",
        "Btch/TtlAmt": "amount",
        "Btch/CdtDbtInd": "direction",
    },
    {"TxDtls": _TRANSACTION},
)
_ENTRY = Layout(
    "entry",
    {
        "Amt": "amount",
        "CdtDbtInd": "direction",
        "RvslInd": "reversal",
        "Sts": "status",
        "Sts/Cd|Prtry": "status",
        "BookgDt/Dt|DtTm": "day",
        "AcctSvcrRef": "bank_reference",
        "NtryRef": "entry_reference",
        "BkTxCd/Domn/Fmly/SubFmlyCd": "code",
    },
    {"NtryDtls": _BATCH},
)
_STATEMENT = Layout(
    "statement",
    {
        "Id": "id",
        "TxsSummry/TtlNtries/NbOfNtries": "count",
        "TxsSummry/TtlNtries/Sum": "sum",
        **account_values("Acct", "account"),
    },
    {"Ntry": _ENTRY},
)
MESSAGES = {
    "BkToCstmrStmt": Layout("message", {}, {"Stmt": _STATEMENT}),
    "BkToCstmrDbtCdtNtfctn": Layout("message", {}, {"Ntfctn": _STATEMENT}),
}

_DIRECTIONS = {"DBIT": Direction.DEBIT, "CRDT": Direction.CREDIT}
_NOTHING = Record("nothing", None)


class CamtReader:
    def __init__(self, warnings: list[Message]) -> None:
        self._warnings = warnings
        self._parts: list[Record] = []  # of the entry being read: its transactions, and batches that list none
        self._count = self._sum_fen = 0  # of the statement being read

    def entries_of(self, record: Record, position: int) -> Iterator[StatementEntry]:
        if record.kind == _ENTRY.kind:
            parts, self._parts = self._parts, []
            yield from self._split(record, parts, position)
        elif record.kind == _STATEMENT.kind:
            self._check_summary(record, position)
        elif record.kind in (_TRANSACTION.kind, _BATCH.kind) and not record["lists_more"]:
            record.parent["lists_more"] = "yes"
            self._parts.append(record)
            if len(self._parts) > MAX_TRANSACTIONS_PER_ENTRY:
                raise UnreadableStatement(
                    "Entry {position} has more than {limit} transactions.",
                    code="statement_entry_too_large",
                    position=position,
                    limit=MAX_TRANSACTIONS_PER_ENTRY,
                )

    def _split(self, entry: Record, parts: list[Record], position: int) -> Iterator[StatementEntry]:
        fen, direction = fen_of(entry["amount"], position), _direction(entry["direction"], position)
        self._count += 1
        self._sum_fen += fen
        if not parts or (len(parts) == 1 and _stands_alone(parts[0])):
            yield _entry(entry, parts[0] if parts else _NOTHING, fen, direction, position)
        elif shares := _shares(entry, parts, fen, position):
            for offset, (part, share) in enumerate(zip(parts, shares, strict=True)):
                yield _entry(entry, part, *share, position + offset)
        else:
            self._warn(
                Message(
                    "Entry {position}: its {count} transactions do not add up to it, so it is read as one.",
                    position=position,
                    count=len(parts),
                )
            )
            whole, batches = Record(_BATCH.kind, None), {_batch_of(part) for part in parts}
            whole["batch"] = batches.pop() if len(batches) == 1 else ""
            yield _entry(entry, whole, fen, direction, position)

    def _check_summary(self, statement: Record, position: int) -> None:
        count, sum_fen, self._count, self._sum_fen = self._count, self._sum_fen, 0, 0
        count_differs = statement["count"] and statement["count"].lstrip("0") != str(count).lstrip("0")
        if count_differs or (statement["sum"] and fen_of(statement["sum"], position) != sum_fen):
            self._warn(
                Message(
                    "Statement {statement_no} holds {count} entries of {amount} in all, "
                    "but its summary says {stated_count} of {stated_amount}.",
                    statement_no=statement["id"][:35],
                    count=count,
                    amount=format_fen(sum_fen),
                    stated_count=statement["count"][:15] or "?",
                    stated_amount=statement["sum"][:20] or "?",
                )
            )

    def _warn(self, warning: Message) -> None:
        if len(self._warnings) < MAX_WARNINGS:
            self._warnings.append(warning)


def _stands_alone(part: Record) -> bool:
    """False for a transaction that is the only one listed of a larger batch."""
    return part.kind == _BATCH.kind or part.parent["count"] in ("", "1")


def _shares(entry: Record, parts: list[Record], fen: int, position: int) -> list[tuple[int, Direction]] | None:
    """Each part's amount and direction, if all have one in the entry's currency and they add up to the entry."""
    shares, net_fen = [], 0
    for part in parts:
        names = ("amount", "settled_amount", "instructed_amount")
        name = next((name for name in names if part[name] and part[f"{name}@Ccy"] == entry["amount@Ccy"]), None)
        if name is None:
            return None
        share_fen, indicator = fen_of(part[name], position), part["direction"] or entry["direction"]
        net_fen += share_fen if indicator == entry["direction"] else -share_fen
        shares.append((share_fen, _direction(indicator, position)))
    return shares if net_fen == fen else None


def _direction(indicator: str, position: int) -> Direction:
    if indicator not in _DIRECTIONS:
        raise UnreadableStatement(
            "Entry {position} is marked neither as a debit nor as a credit.",
            code="statement_bad_direction",
            position=position,
        )
    return _DIRECTIONS[indicator]


def _batch_of(part: Record) -> str:
    batch = part.parent if part.kind == _TRANSACTION.kind else part
    return part["batch"] or batch["batch"] or batch["message"]


def _outcome(entry: Record, part: Record, direction: Direction) -> Outcome:
    if entry["status"] in ("PDNG", "FUTR", "INFO"):
        return Outcome.ACCEPTED if direction is Direction.DEBIT and entry["status"] != "INFO" else Outcome.OTHER
    if entry["status"] != "BOOK":
        return Outcome.UNKNOWN
    if entry["reversal"] in ("true", "1") or part["return_reason"] or "RRTN" in (entry["code"], part["code"]):
        return Outcome.RETURNED
    return Outcome.PAID if direction is Direction.DEBIT else Outcome.OTHER


def _entry(entry: Record, part: Record, fen: int, direction: Direction, position: int) -> StatementEntry:
    account, outcome = entry.parent["account"], _outcome(entry, part, direction)
    # On a return, some banks keep the parties of the original payment and some swap them.
    keeps_parties = outcome is Outcome.RETURNED and part["debtor_account"] in ("", account)
    side = "creditor" if direction is Direction.DEBIT or keeps_parties else "debtor"
    card = part[f"{side}_account"]
    return StatementEntry(
        reference=reference_of(part),
        batch_reference=_batch_of(part),
        amount_fen=fen,
        currency=entry["amount@Ccy"],
        direction=direction,
        outcome=outcome,
        booked=entry["status"] == "BOOK",
        reason=part["return_reason"] and bank_words(part["return_reason"]),
        bank_reference=part["bank_reference"] or entry["bank_reference"] or entry["entry_reference"],
        booked_on=day_of(entry["day"], position),
        account_number=account,
        payee_card="" if card == account else card,
        payee_name=part[f"{side}_name"],
        row=position,
    )
