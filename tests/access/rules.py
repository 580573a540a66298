"""Who may call each route. A route that is in the schema and not here fails the walk."""

PUBLIC = {"GET session", "POST session", "DELETE session"}
OWN_LOGIN = {"POST session/password"}

EVERY_ROLE = {"viewer", "operator", "reviewer", "treasurer", "admin"}

_ROUTES_BY_ROLES = {
    "viewer operator reviewer treasurer admin": """
        GET accounts, accounts/{id}, accounts/{id}/openings, attention, bank-files,
            batches, batches/{id}, batches/{id}/requests, bills, bills/{id}, bills/{id}/history, bills/reviewed,
            breaks, breaks/{id}, breaks/{id}/entries, companies, companies/{id}, details, details/{id},
            explanations, explanations/{id},
            exports, exports/{kind}, imports, imports/{id}, imports/{id}/error-report, imports/{id}/errors, jobs,
            ledger, ledger/balances, month-end-reports, month-end-reports/{id}, notices, notices/{id},
            notices/{id}/tries, partners, partners/{id}, partners/{id}/history-preview, payment-actions/{id},
            payment-orders, payment-orders/{id}, payment-orders/{id}/checks, payment-orders/{id}/companies,
            payment-orders/{id}/left-out, payment-orders/{id}/lines, payment-orders/{id}/notice,
            payment-orders/{id}/payments, payment-orders/{id}/review-log, refreshes, refreshes/{id},
            refreshes/{id}/accounts, restore-hold/state, reversals, reversals/{id}, reversals/{id}/items,
            review-callbacks, review-callbacks/{id}, settlements, settlements/{id}, statements, statements/{id},
            statements/{id}/entries, tasks, tasks/{id}, tasks/{id}/attempts, templates, templates/{kind}
    """,
    "operator admin": """
        POST accounts/{id}/hold, accounts/{id}/release, accounts/{id}/withdraw-opening, bills/{id}/note-recovery,
            imports, imports/{id}/confirm, imports/{id}/discard, partners/{id}/announce-cycle, payment-orders,
            payment-orders/payout-files, payment-orders/{id}/cancel, payment-orders/{id}/confirm-duplicate,
            payment-orders/{id}/pay-not-before, payment-orders/{id}/reissue, payment-orders/{id}/reissue-preview,
            payment-orders/{id}/resubmit, refreshes, refreshes/{id}/rerun-skipped
    """,
    "reviewer admin": "GET review-feed; POST review-callbacks",
    "operator treasurer admin": """
        POST jobs/{name}/run, notices/{id}/resend, refreshes/{id}/cancel, refreshes/{id}/resume, refreshes/{id}/stop,
            tasks/{id}/cancel, tasks/{id}/rerun, tasks/{id}/retry, tasks/{id}/stop, tasks/{id}/trigger
    """,
    "treasurer admin": """
        POST bank-files/{id}/download, breaks/preview, breaks/resolve, explanations,
            explanations/{id}/confirm, explanations/{id}/decline, month-end-reports,
            month-end-reports/{id}/freeze, payment-actions, payment-actions/{id}/confirm,
            payment-orders/{id}/fail-lines, restore-hold/check, restore-hold/confirm, restore-hold/propose, reversals,
            reversals/preview, reversals/{id}/confirm, reversals/{id}/decline, settlements, settlements/preview,
            settlements/{id}/confirm, settlements/{id}/decline, statements/fetch, statements/upload
    """,
    "admin": """
        GET audit, gateways, gateways/{id}, gateways/kinds, partners/{id}/endpoint, people, people/{id}, tokens;
        POST bills/undo-history, companies, gateways, gateways/{id}/retire, maintenance, partners,
            partners/{id}/history, people, tokens, tokens/{id}/revoke;
        PUT partners/{id}/cycle, partners/{id}/endpoint;
        PATCH companies/{id}, jobs/{name}, partners/{id}, people/{id}
    """,
}


def _routes(listed):
    for group in listed.split(";"):
        method, paths = group.split(maxsplit=1)
        yield from (f"{method} {path.strip()}" for path in paths.split(","))


ROLES_BY_ROUTE = {route: set(roles.split()) for roles, listed in _ROUTES_BY_ROLES.items() for route in _routes(listed)}

# These concern all partners, so a caller who is limited to some is refused.
ACROSS_PARTNERS = {"audit", "gateways", "maintenance", "month-end-reports", "people", "statements", "tokens"}
# These belong to no partner, and everyone in the tenant may read them.
SHARED_READS = {"GET companies", "GET companies/{id}"}
# These hold nobody's records.
NO_RECORDS = {"GET exports", "GET gateways/kinds", "GET jobs", "GET templates", "GET templates/{kind}"}
