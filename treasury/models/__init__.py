from treasury.models.batches import Batch, BatchStep
from treasury.models.breaks import Break
from treasury.models.details import Detail
from treasury.models.gateways import GatewayConfig, GatewayRequest
from treasury.models.ledger import LedgerEntry
from treasury.models.selections import SelectedPart, Selection

__all__ = [
    "Batch",
    "BatchStep",
    "Break",
    "Detail",
    "GatewayConfig",
    "GatewayRequest",
    "LedgerEntry",
    "SelectedPart",
    "Selection",
]
