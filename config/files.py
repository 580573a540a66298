"""Every kind of file that can be read and imported, and everything that can be exported."""

from payments.exports.definition import Export
from payments.exports.records import BILLING_EXPORTS, ORDER_EXPORTS
from payments.imports.importing import BILLING_KINDS
from payments.imports.kinds import FileKind
from treasury.exports import TREASURY_EXPORTS

KINDS: list[FileKind] = [
    *BILLING_KINDS,
]

EXPORTS: list[Export] = [*BILLING_EXPORTS, *ORDER_EXPORTS, *TREASURY_EXPORTS]
