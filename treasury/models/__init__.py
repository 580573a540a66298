from treasury.models.approvals import Explanation, Reversal, ReversalItem, Settlement
from treasury.models.batches import Batch
from treasury.models.breaks import Break
from treasury.models.details import Detail
from treasury.models.gateways import GatewayConfig, GatewayRequest
from treasury.models.holds import HeldBatch, RestoreHold
from treasury.models.ledger import LedgerEntry
from treasury.models.month_end import MonthEndReport, MonthEndRow
from treasury.models.selections import SelectedPart, Selection
from treasury.models.statements import BankBatch, BankEntry, BankStatement
from treasury.models.steps import BatchStep

__all__ = [
    "BankBatch",
    "BankEntry",
    "BankStatement",
    "Batch",
    "BatchStep",
    "Break",
    "Detail",
    "Explanation",
    "GatewayConfig",
    "GatewayRequest",
    "HeldBatch",
    "LedgerEntry",
    "MonthEndReport",
    "MonthEndRow",
    "RestoreHold",
    "Reversal",
    "ReversalItem",
    "SelectedPart",
    "Selection",
    "Settlement",
]
