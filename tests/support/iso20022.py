"""A bank's side of the ISO 20022 exchange, written by hand, and the public samples where they are at hand."""

import os
from pathlib import Path

import pytest
from lxml import etree

PUBLIC = Path(os.environ.get("ISO20022_FILES") or Path(__file__).parents[3] / "shared" / "iso20022")
needs_public_files = pytest.mark.skipif(not PUBLIC.is_dir(), reason=f"no public ISO 20022 files in {PUBLIC}")


def lines_in(pain001):
    """(serial, amount, card, name) of each payment in one of our files."""
    paths = ("PmtId/EndToEndId", "Amt/InstdAmt", "CdtrAcct/Id/Othr/Id", "Cdtr/Nm")
    return [
        tuple(transfer.findtext("{*}" + path.replace("/", "/{*}")) for path in paths)
        for transfer in etree.fromstring(pain001).iter("{*}CdtTrfTxInf")
    ]


def status_report(batch_no, transactions=(), *, block="", group=""):
    """A pain.002. `block` and `group` are `status(...)` of those levels; a transaction is (serial, status, reason)."""
    listed = "".join(
        f"<TxInfAndSts><OrgnlEndToEndId>{serial}</OrgnlEndToEndId>{status('TxSts', *said)}</TxInfAndSts>"
        for serial, *said in transactions
    )
    return _document(
        "pain.002.001.10",
        f"<CstmrPmtStsRpt><OrgnlGrpInfAndSts><OrgnlMsgId>{batch_no}</OrgnlMsgId>{group}</OrgnlGrpInfAndSts>"
        f"<OrgnlPmtInfAndSts><OrgnlPmtInfId>{batch_no}</OrgnlPmtInfId>{block}{listed}</OrgnlPmtInfAndSts>"
        "</CstmrPmtStsRpt>",
    )


def status(tag, code, reason=""):
    return f"<{tag}>{code}</{tag}>" + (reason and f"<StsRsnInf><Rsn><Cd>{reason}</Cd></Rsn></StsRsnInf>")


def transaction(serial, amount="", extra=""):
    amount = amount and f'<Amt Ccy="CNY">{amount}</Amt>'
    return f"<TxDtls><Refs><EndToEndId>{serial}</EndToEndId></Refs>{amount}{extra}</TxDtls>"


def entry(amount, *details, direction="DBIT", state="BOOK", day="2026-08-03", extra=""):
    return (
        f'<Ntry><Amt Ccy="CNY">{amount}</Amt><CdtDbtInd>{direction}</CdtDbtInd><Sts><Cd>{state}</Cd></Sts>'
        f"<BookgDt><Dt>{day}</Dt></BookgDt>{extra}<NtryDtls>{''.join(details)}</NtryDtls></Ntry>"
    )


def statement(account, *entries):
    """A camt.053."""
    return _document(
        "camt.053.001.08",
        f"<BkToCstmrStmt><Stmt><Id>1</Id><Acct><Id><Othr><Id>{account}</Id></Othr></Id></Acct>{''.join(entries)}</Stmt>"
        "</BkToCstmrStmt>",
    )


def _document(version, body):
    namespace = f"urn:iso:std:iso:20022:tech:xsd:{version}"
    return f'<?xml version="1.0" encoding="UTF-8"?><Document xmlns="{namespace}">{body}</Document>'.encode()
