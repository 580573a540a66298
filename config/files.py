"""Every kind of file that can be read and imported, and everything that can be exported."""

from payments.exports.definition import Export
from payments.exports.records import BILLING_EXPORTS, ORDER_EXPORTS
from payments.imports.importing import BILLING_KINDS
from payments.imports.kinds import FileKind
from payments.orders.terminal import PAYOUT_KIND
from treasury.exports import TREASURY_EXPORTS
from treasury.reconciliation.file_kind import add_statement_options, load_statement
from treasury.statements.preview import STATEMENT_TEMPLATE, statement_rows

KINDS: list[FileKind] = [
    *BILLING_KINDS,
    FileKind("statement", STATEMENT_TEMPLATE, load_statement, add_statement_options, statement_rows),
    PAYOUT_KIND,
]

EXPORTS: list[Export] = [*BILLING_EXPORTS, *ORDER_EXPORTS, *TREASURY_EXPORTS]
