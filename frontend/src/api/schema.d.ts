// Generated from the OpenAPI schema by `npm run client`.

export interface paths {
    "/accounts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["accounts_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/accounts/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["accounts_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/accounts/{id}/hold": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description No order takes the account and nothing is sent for it, until it is released. */
        post: operations["accounts_hold_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/accounts/{id}/openings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The account's opening balances as they were entered. Of each kind, the latest valid entry counts. */
        get: operations["accounts_openings_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/accounts/{id}/release": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Take the account off hold. */
        post: operations["accounts_release_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/accounts/{id}/withdraw-opening": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Withdraw an opening entry, so that the one before it counts again. */
        post: operations["accounts_withdraw_opening_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/attention": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description What needs a person now, oldest first; at most 100 items of each kind. */
        get: operations["attention_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["audit_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/bank-files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The batches that wait to be taken to web banking, or for their result sheet. */
        get: operations["bank_files_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/bank-files/{id}/download": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description The batch's sheet. From here on its payments count as sent. The control totals are in the headers. */
        post: operations["bank_files_download_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/batches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["batches_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/batches/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["batches_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/batches/{id}/requests": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The calls that were made to the bank for this batch. */
        get: operations["batches_requests_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/bills": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description By account, then month. A filtered page can be short or empty before the end: follow `nextCursor`. */
        get: operations["bills_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/bills/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description A bill here is one account in one month, with the platform's and the partner's amounts. */
        get: operations["bills_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/bills/{id}/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The orders that took the bill, and every payment fact. */
        get: operations["bills_history_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/bills/{id}/note-recovery": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Say how an overpayment is recovered, which takes it off the attention list. */
        post: operations["bills_note_recovery_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/bills/reviewed": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The snapshots of bills that have been through an approved review, paged like the list. */
        get: operations["bills_reviewed_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/bills/undo-history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Take the history mark off these bills, so that they can be paid. */
        post: operations["bills_undo_history_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/breaks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Differences between the bank's word and ours. Each blocks its payment and its bill until it is resolved. */
        get: operations["breaks_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/breaks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Differences between the bank's word and ours. Each blocks its payment and its bill until it is resolved. */
        get: operations["breaks_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/breaks/{id}/entries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description What the bank has said of this payment, and of its batch as a whole. */
        get: operations["breaks_entries_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/breaks/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Differences between the bank's word and ours. Each blocks its payment and its bill until it is resolved. */
        post: operations["breaks_preview_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/breaks/resolve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Resolve open breaks of one batch. A repeat finds none, and changes nothing. */
        post: operations["breaks_resolve_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/companies": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["companies_list"];
        put?: never;
        post: operations["companies_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/companies/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["companies_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch: operations["companies_partial_update"];
        trace?: never;
    };
    "/details": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["details_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/details/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["details_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/explanations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Resolving breaks as EXPLAINED where that would let money which the bank may have paid be paid again. */
        get: operations["explanations_list"];
        put?: never;
        /** @description `reason` cites the bank's evidence. `breaks/preview` counts the choice. */
        post: operations["explanations_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/explanations/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Resolving breaks as EXPLAINED where that would let money which the bank may have paid be paid again. */
        get: operations["explanations_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/explanations/{id}/confirm": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Resolving breaks as EXPLAINED where that would let money which the bank may have paid be paid again. */
        post: operations["explanations_confirm_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/explanations/{id}/decline": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Resolving breaks as EXPLAINED where that would let money which the bank may have paid be paid again. */
        post: operations["explanations_decline_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/exports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["exports_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/exports/{kind}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["exports_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/gateways": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["gateways_list"];
        put?: never;
        /** @description Give a paying account a gateway, or change the one that it has. */
        post: operations["gateways_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/gateways/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["gateways_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/gateways/{id}/retire": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Send no new batch through this gateway. */
        post: operations["gateways_retire_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/gateways/kinds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["gateways_kinds_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/imports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["imports_list"];
        put?: never;
        /** @description Upload a file. Poll the import until it is CHECKED or REFUSED or, with `confirm`, IMPORTED. */
        post: operations["imports_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/imports/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["imports_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/imports/{id}/confirm": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Import a CHECKED file. It is checked again, against the records as they are then. */
        post: operations["imports_confirm_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/imports/{id}/discard": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        post: operations["imports_discard_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/imports/{id}/error-report": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["imports_error_report_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/imports/{id}/errors": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["imports_errors_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/jobs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Each job with its schedule and next fire times. */
        get: operations["jobs_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/jobs/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** @description Change a job's schedule. */
        patch: operations["jobs_partial_update"];
        trace?: never;
    };
    "/jobs/{name}/run": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Run the job now. The task's result is the run's report. */
        post: operations["jobs_run_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/ledger": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["ledger_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/ledger/balances": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Each company's five accounts. */
        get: operations["ledger_balances_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/maintenance": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description While it is on, bulk refresh and new batch building wait. `GET /session` shows the switch. */
        post: operations["maintenance_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/month-end-reports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Per company and partner: opening + rent - deductions - paid + returns and reversals = closing. */
        get: operations["month_end_reports_list"];
        put?: never;
        /** @description Work the month's draft out anew; poll its task. A frozen report stays as it is. */
        post: operations["month_end_reports_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/month-end-reports/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Per company and partner: opening + rent - deductions - paid + returns and reversals = closing. */
        get: operations["month_end_reports_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/month-end-reports/{id}/freeze": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Per company and partner: opening + rent - deductions - paid + returns and reversals = closing. */
        post: operations["month_end_reports_freeze_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/notices": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description What partners were told. A row is one page of an order's notice. */
        get: operations["notices_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/notices/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description What partners were told. A row is one page of an order's notice. */
        get: operations["notices_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/notices/{id}/resend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Send every page of this notice that was not delivered. */
        post: operations["notices_resend_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/notices/{id}/tries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description What partners were told. A row is one page of an order's notice. */
        get: operations["notices_tries_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/partners": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["partners_list"];
        put?: never;
        post: operations["partners_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/partners/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["partners_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch: operations["partners_partial_update"];
        trace?: never;
    };
    "/partners/{id}/announce-cycle": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Announce a change of cycle before committing it. The refresh is PREPARED until that version is stored. */
        post: operations["partners_announce_cycle_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/partners/{id}/cycle": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** @description Change the payment cycle, and refresh the partner's accounts. */
        put: operations["partners_cycle_update"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/partners/{id}/endpoint": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Where a partner takes notices, and the keys for them. */
        get: operations["partners_endpoint_retrieve"];
        /** @description Where a partner takes notices, and the keys for them. */
        put: operations["partners_endpoint_update"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/partners/{id}/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Mark the months before go-live as paid. */
        post: operations["partners_history_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/partners/{id}/history-preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description What history initialisation would mark. It reads all of the partner's accounts, so it can take a while. */
        get: operations["partners_history_preview_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-actions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Preview an action: its count and amount. No payment changes until the preview is confirmed. */
        post: operations["payment_actions_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-actions/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["payment_actions_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-actions/{id}/confirm": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Apply the action to exactly the previewed details. A repeat changes nothing. */
        post: operations["payment_actions_confirm_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-orders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Payment orders, newest first. */
        get: operations["payment_orders_list"];
        put?: never;
        /** @description Make an order of a partner's bills that are due. A large one is answered with 202 and its `task`. */
        post: operations["payment_orders_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-orders/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["payment_orders_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-orders/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Cancel an order of which nothing has been sent, and free its bills. */
        post: operations["payment_orders_cancel_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-orders/{id}/checks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Counts by batch and state, the order's sum, and our paid and reversed details against the bank's. */
        get: operations["payment_orders_checks_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-orders/{id}/companies": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Each project company's total and paying account. */
        get: operations["payment_orders_companies_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-orders/{id}/confirm-duplicate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Confirm that a suspected duplicate is meant, and send it on to review. */
        post: operations["payment_orders_confirm_duplicate_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-orders/{id}/fail-lines": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Mark lines of an offline order as failed, which frees their bills. */
        post: operations["payment_orders_fail_lines_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-orders/{id}/left-out": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The bills, file rows or old lines that did not become lines, with the reason. */
        get: operations["payment_orders_left_out_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-orders/{id}/lines": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The lines by number; the cursor is the number of the last line seen. */
        get: operations["payment_orders_lines_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-orders/{id}/notice": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Whether the partner has been told this order's verdict. */
        get: operations["payment_orders_notice_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-orders/{id}/pay-not-before": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Change the time before which nothing is sent. */
        post: operations["payment_orders_pay_not_before_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-orders/{id}/payments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Where the order's money is: by state, and batch by batch. */
        get: operations["payment_orders_payments_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-orders/{id}/reissue": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Make a follow-up order of the unpaid rest of those lines. It goes to review like any other. */
        post: operations["payment_orders_reissue_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-orders/{id}/reissue-preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description What re-issuing the order's failed, cancelled or returned lines would pay. It changes nothing. */
        post: operations["payment_orders_reissue_preview_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-orders/{id}/resubmit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Put a rejected order up for the next round, with its bills as they are now. */
        post: operations["payment_orders_resubmit_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-orders/{id}/review-log": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Every submission, verdict and cancellation, oldest first. */
        get: operations["payment_orders_review_log_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/payment-orders/payout-files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Make an order of a payout file. A file that was sent before is answered with 200 and its first order. */
        post: operations["payment_orders_payout_files_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/people": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["people_list"];
        put?: never;
        post: operations["people_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/people/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["people_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch: operations["people_partial_update"];
        trace?: never;
    };
    "/refreshes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["refreshes_list"];
        put?: never;
        /** @description Recompute the totals and statuses of a partner's accounts. Poll the refresh that is returned. */
        post: operations["refreshes_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/refreshes/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Give `queryset` (or build on `super().get_queryset()`), and the actor sees only their tenant and partners. */
        get: operations["refreshes_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/refreshes/{id}/accounts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Every account that it skipped, is retrying, or found without a cutoff. */
        get: operations["refreshes_accounts_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/refreshes/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Cancel what is left. Accounts that are done stay done. */
        post: operations["refreshes_cancel_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/refreshes/{id}/rerun-skipped": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Start a refresh of just the skipped accounts. */
        post: operations["refreshes_rerun_skipped_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/refreshes/{id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Clear stops and failures, and go on from where each task was. */
        post: operations["refreshes_resume_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/refreshes/{id}/stop": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Pause all its tasks at their next commit. */
        post: operations["refreshes_stop_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/restore-hold/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Query the banks and fetch their statements once more. */
        post: operations["restore_hold_check_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/restore-hold/confirm": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description The task asks the banks a last time, and then ends the hold. */
        post: operations["restore_hold_confirm_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/restore-hold/propose": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description After a restore, nothing is ordered, sent or cancelled until two people release the hold. */
        post: operations["restore_hold_propose_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/restore-hold/state": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description After a restore, nothing is ordered, sent or cancelled until two people release the hold. */
        get: operations["restore_hold_state_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reversals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Taking back chosen payments of one order. */
        get: operations["reversals_list"];
        put?: never;
        /** @description Taking back chosen payments of one order. */
        post: operations["reversals_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reversals/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Taking back chosen payments of one order. */
        get: operations["reversals_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reversals/{id}/confirm": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description The answer names the task that carries it out. */
        post: operations["reversals_confirm_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reversals/{id}/decline": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Taking back chosen payments of one order. */
        post: operations["reversals_decline_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reversals/{id}/items": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Taking back chosen payments of one order. */
        get: operations["reversals_items_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reversals/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Taking back chosen payments of one order. */
        post: operations["reversals_preview_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/review-callbacks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Verdicts, newest first. */
        get: operations["review_callbacks_list"];
        put?: never;
        /** @description Give the verdict for one review identity. A repeat returns the same progress record. */
        post: operations["review_callbacks_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/review-callbacks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description How far a verdict has been carried out. */
        get: operations["review_callbacks_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/review-feed": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Submissions without a verdict, oldest first. A cursor never passes one that is committed later. */
        get: operations["review_feed_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Who is calling, and what they may do. */
        get: operations["session_retrieve"];
        put?: never;
        /** @description Log in. Five wrong passwords lock a login for 15 minutes. */
        post: operations["session_create"];
        /** @description Log out. */
        delete: operations["session_destroy"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/session/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Change one's own password. Other sessions of the person end. */
        post: operations["session_password_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/settlements": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Settling unknown payments by hand, on the bank's evidence. */
        get: operations["settlements_list"];
        put?: never;
        /** @description Settling unknown payments by hand, on the bank's evidence. */
        post: operations["settlements_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/settlements/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Settling unknown payments by hand, on the bank's evidence. */
        get: operations["settlements_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/settlements/{id}/confirm": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Settling unknown payments by hand, on the bank's evidence. */
        post: operations["settlements_confirm_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/settlements/{id}/decline": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Settling unknown payments by hand, on the bank's evidence. */
        post: operations["settlements_decline_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/settlements/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Settling unknown payments by hand, on the bank's evidence. */
        post: operations["settlements_preview_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/statements": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description What banks have said. Importing a statement again, or one that overlaps another, adds nothing. */
        get: operations["statements_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/statements/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description What banks have said. Importing a statement again, or one that overlaps another, adds nothing. */
        get: operations["statements_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/statements/{id}/entries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The entries that no earlier statement had. */
        get: operations["statements_entries_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/statements/fetch": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description One task for each gateway that serves statements. */
        post: operations["statements_fetch_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/statements/upload": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Poll the statement, or its task, until it is DONE or REFUSED. */
        post: operations["statements_upload_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["tasks_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["tasks_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{id}/attempts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The attempts that have ended, newest first. A running one is described by the task itself. */
        get: operations["tasks_attempts_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Cancel at once, or at the next safe point if it is running. */
        post: operations["tasks_cancel_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{id}/rerun": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description One more run, whatever the due time and the limit. No counter or cursor is reset. */
        post: operations["tasks_rerun_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Clear the failures and a stop, and go on from the cursor. */
        post: operations["tasks_retry_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{id}/stop": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Pause at the next safe point, until a trigger or retry. */
        post: operations["tasks_stop_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{id}/trigger": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** @description Clear a stop and run now. */
        post: operations["tasks_trigger_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/templates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description Every kind of file, with its columns. */
        get: operations["templates_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/templates/{kind}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description An empty file to fill in, with headers in the request's language. */
        get: operations["templates_retrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["tokens_list"];
        put?: never;
        /** @description Issue a service's token. */
        post: operations["tokens_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tokens/{id}/revoke": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["tokens_revoke_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Account: {
            readonly id: number;
            readonly stationNo: string;
            readonly partnerId: number;
            readonly partnerNo: string;
            readonly partnerName: string;
            readonly holdReason: string | null;
            readonly heldBy: string | null;
            /** Format: date-time */
            readonly heldAt: string | null;
            readonly platformAccount: components["schemas"]["PlatformAccount"] | null;
            readonly partnerAccount: components["schemas"]["PartnerAccount"] | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Attempt: {
            readonly attempt: number;
            /**
             * @description * `SCHEDULE` - SCHEDULE
             *     * `KICK` - KICK
             *     * `MANUAL` - MANUAL
             * @enum {string}
             */
            readonly trigger: "SCHEDULE" | "KICK" | "MANUAL";
            readonly worker: string;
            /** Format: date-time */
            readonly startedAt: string;
            /** Format: date-time */
            readonly endedAt: string;
            /**
             * @description * `DONE` - DONE
             *     * `FAILED` - FAILED
             *     * `REFUSED` - REFUSED
             *     * `BLOCKED` - BLOCKED
             *     * `PAUSED` - PAUSED
             *     * `CANCELLED` - CANCELLED
             *     * `LEASE_EXPIRED` - LEASE_EXPIRED
             * @enum {string}
             */
            readonly outcome: "DONE" | "FAILED" | "REFUSED" | "BLOCKED" | "PAUSED" | "CANCELLED" | "LEASE_EXPIRED";
            readonly message: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        AttentionItem: {
            kind: string;
            key: string;
            readonly message: string;
            readonly nextAction: string;
            /** Format: date-time */
            since: string;
            /**
             * @description * `ACCOUNT` - ACCOUNT
             *     * `BREAK` - BREAK
             *     * `EXPLANATION` - EXPLANATION
             *     * `GATEWAY` - GATEWAY
             *     * `IMPORT` - IMPORT
             *     * `INSTALLATION` - INSTALLATION
             *     * `ORDER` - ORDER
             *     * `REVERSAL` - REVERSAL
             *     * `SETTLEMENT` - SETTLEMENT
             *     * `STATEMENT` - STATEMENT
             *     * `TASK` - TASK
             * @enum {string}
             */
            subject: "ACCOUNT" | "BREAK" | "EXPLANATION" | "GATEWAY" | "IMPORT" | "INSTALLATION" | "ORDER" | "REVERSAL" | "SETTLEMENT" | "STATEMENT" | "TASK";
            subjectId: number | null;
            count: number;
            /** Format: decimal */
            amount: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        AuditEntry: {
            readonly id: number;
            /** Format: date-time */
            readonly createdAt: string;
            readonly actor: string;
            readonly action: string;
            readonly target: string;
            readonly before: unknown;
            readonly after: unknown;
            readonly reason: string;
            readonly correlationId: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        BankCheck: {
            holds: boolean;
            paidCount: number;
            /** Format: decimal */
            paidAmount: string;
            bankPaidCount: number;
            /** Format: decimal */
            bankPaidAmount: string;
            reversedCount: number;
            /** Format: decimal */
            reversedAmount: string;
            bankReversedCount: number;
            /** Format: decimal */
            bankReversedAmount: string;
            openBreaks: number;
            /** @description The statements imported so far do not bear these out. */
            unconfirmedBatches: string[];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        BankEntry: {
            readonly id: number;
            readonly statementId: number;
            readonly batchNo: string;
            readonly reference: string;
            /**
             * @description * `DEBITED` - DEBITED
             *     * `CREDITED` - CREDITED
             *     * `REVERSED` - REVERSED
             *     * `REPORTED_PAID` - REPORTED_PAID
             *     * `REPORTED_FAILED` - REPORTED_FAILED
             *     * `REPORTED_RETURNED` - REPORTED_RETURNED
             *     * `REPORTED_ACCEPTED` - REPORTED_ACCEPTED
             *     * `NOTHING` - NOTHING
             * @enum {string}
             */
            readonly says: "DEBITED" | "CREDITED" | "REVERSED" | "REPORTED_PAID" | "REPORTED_FAILED" | "REPORTED_RETURNED" | "REPORTED_ACCEPTED" | "NOTHING";
            /** Format: decimal */
            readonly amount: string | null;
            readonly currency: string;
            readonly accountNumber: string;
            readonly payeeCard: string;
            readonly payeeName: string;
            readonly bankReference: string;
            /** Format: date */
            readonly bookedOn: string | null;
            readonly reason: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        BankFile: {
            readonly id: number;
            readonly batchNo: string;
            /** Format: int64 */
            readonly orderId: number;
            readonly orderNo: string;
            readonly payAccountName: string;
            /**
             * @description * `BUILDING` - BUILDING
             *     * `WAIT_PUSH` - WAIT_PUSH
             *     * `PUSH_FAIL` - PUSH_FAIL
             *     * `PUSHED` - PUSHED
             *     * `PARTLY_PUSHED` - PARTLY_PUSHED
             *     * `WAIT_DATA_FIX` - WAIT_DATA_FIX
             *     * `PAUSED` - PAUSED
             *     * `FINISHED` - FINISHED
             * @enum {string}
             */
            readonly handleStatus: "BUILDING" | "WAIT_PUSH" | "PUSH_FAIL" | "PUSHED" | "PARTLY_PUSHED" | "WAIT_DATA_FIX" | "PAUSED" | "FINISHED";
            readonly unsentCount: number;
            /** Format: decimal */
            readonly unsentAmount: string;
            /** @description With no result yet. */
            readonly sentCount: number;
            /** Format: decimal */
            readonly sentAmount: string;
            /** Format: date-time */
            readonly downloadedAt: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Batch: {
            readonly id: number;
            readonly batchNo: string;
            readonly orderId: number;
            readonly companyId: number;
            readonly companyName: string;
            readonly payAccountNumber: string;
            /**
             * @description * `TJB_PAYMENT` - TJB_PAYMENT
             *     * `BATCH_PAYMENT` - BATCH_PAYMENT
             *     * `MANUAL_FILE` - MANUAL_FILE
             *     * `ISO20022` - ISO20022
             * @enum {string|null}
             */
            readonly gatewayKind: "TJB_PAYMENT" | "BATCH_PAYMENT" | "MANUAL_FILE" | "ISO20022" | null;
            /**
             * @description * `BUILDING` - BUILDING
             *     * `WAIT_PUSH` - WAIT_PUSH
             *     * `PUSH_FAIL` - PUSH_FAIL
             *     * `PUSHED` - PUSHED
             *     * `PARTLY_PUSHED` - PARTLY_PUSHED
             *     * `WAIT_DATA_FIX` - WAIT_DATA_FIX
             *     * `PAUSED` - PAUSED
             *     * `FINISHED` - FINISHED
             * @enum {string}
             */
            readonly handleStatus: "BUILDING" | "WAIT_PUSH" | "PUSH_FAIL" | "PUSHED" | "PARTLY_PUSHED" | "WAIT_DATA_FIX" | "PAUSED" | "FINISHED";
            /**
             * @description Why its unsent details wait.
             *
             *     * `OPERATOR` - OPERATOR
             *     * `BREAKER` - BREAKER
             *     * `GATEWAY_FAILING` - GATEWAY_FAILING
             *     * `PUSH_LIMIT` - PUSH_LIMIT
             *     * `NO_GATEWAY` - NO_GATEWAY
             *     * `FUNDS` - FUNDS
             *     * `ACCOUNT_FAULT` - ACCOUNT_FAULT
             *     * `MAYBE_PAID_BEFORE` - MAYBE_PAID_BEFORE
             * @enum {string|null}
             */
            readonly stopReason: "OPERATOR" | "BREAKER" | "GATEWAY_FAILING" | "PUSH_LIMIT" | "NO_GATEWAY" | "FUNDS" | "ACCOUNT_FAULT" | "MAYBE_PAID_BEFORE" | null;
            /** Format: date-time */
            readonly stopTime: string | null;
            readonly lastError: string | null;
            /**
             * @description What the bank took, not what it paid.
             *
             *     * `NOT_PUSHED` - NOT_PUSHED
             *     * `PUSHED` - PUSHED
             *     * `PARTLY_PUSHED` - PARTLY_PUSHED
             *     * `PUSH_FAIL` - PUSH_FAIL
             * @enum {string}
             */
            readonly pushStatus: "NOT_PUSHED" | "PUSHED" | "PARTLY_PUSHED" | "PUSH_FAIL";
            /** Format: decimal */
            readonly pushSuccessAmount: string;
            readonly pushCount: number;
            readonly queryCount: number;
            /** Format: date-time */
            readonly nextHandleTime: string | null;
            /** Format: date-time */
            readonly firstPushTime: string | null;
            /** Format: date-time */
            readonly suspendedSince: string | null;
            /** Format: date-time */
            readonly createdAt: string;
            readonly totalCount: number;
            /** Format: decimal */
            readonly totalAmount: string;
            readonly heldCount: number;
            readonly states: components["schemas"]["StateTotal"][];
        };
        /** @description A batch on the map, with its count of details in each group. */
        BatchTile: {
            id: number;
            batchNo: string;
            /**
             * @description * `BUILDING` - BUILDING
             *     * `WAIT_PUSH` - WAIT_PUSH
             *     * `PUSH_FAIL` - PUSH_FAIL
             *     * `PUSHED` - PUSHED
             *     * `PARTLY_PUSHED` - PARTLY_PUSHED
             *     * `WAIT_DATA_FIX` - WAIT_DATA_FIX
             *     * `PAUSED` - PAUSED
             *     * `FINISHED` - FINISHED
             * @enum {string}
             */
            handleStatus: "BUILDING" | "WAIT_PUSH" | "PUSH_FAIL" | "PUSHED" | "PARTLY_PUSHED" | "WAIT_DATA_FIX" | "PAUSED" | "FINISHED";
            /**
             * @description * `OPERATOR` - OPERATOR
             *     * `BREAKER` - BREAKER
             *     * `GATEWAY_FAILING` - GATEWAY_FAILING
             *     * `PUSH_LIMIT` - PUSH_LIMIT
             *     * `NO_GATEWAY` - NO_GATEWAY
             *     * `FUNDS` - FUNDS
             *     * `ACCOUNT_FAULT` - ACCOUNT_FAULT
             *     * `MAYBE_PAID_BEFORE` - MAYBE_PAID_BEFORE
             * @enum {string|null}
             */
            stopReason: "OPERATOR" | "BREAKER" | "GATEWAY_FAILING" | "PUSH_LIMIT" | "NO_GATEWAY" | "FUNDS" | "ACCOUNT_FAULT" | "MAYBE_PAID_BEFORE" | null;
            totalCount: number;
            /** Format: decimal */
            totalAmount: string;
            paid: number;
            failed: number;
            unknown: number;
            inFlight: number;
            unsent: number;
            cancelled: number;
            reversed: number;
            returned: number;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Bill: {
            readonly id: number;
            readonly accountId: number;
            readonly partnerId: number;
            readonly stationNo: string;
            /** @example 202607 */
            readonly month: string;
            /**
             * Format: decimal
             * @description Null with no platform bill.
             */
            readonly rent: string | null;
            /**
             * Format: decimal
             * @description Null with no partner bill.
             */
            readonly preRent: string | null;
            /** Format: decimal */
            readonly deductionAmount: string | null;
            /** Format: decimal */
            readonly differenceAmount: string | null;
            readonly partnerBillVersion: number | null;
            /**
             * @description * `NOTHING_TO_PAY` - NOTHING_TO_PAY
             *     * `UNPAID` - UNPAID
             *     * `IN_REVIEW` - IN_REVIEW
             *     * `AWAITING_PAYMENT` - AWAITING_PAYMENT
             *     * `PAID` - PAID
             *     * `PARTLY_PAID` - PARTLY_PAID
             *     * `FAILED` - FAILED
             *     * `PARTNER_NOT_PUSHED` - PARTNER_NOT_PUSHED
             * @enum {string|null}
             */
            readonly paymentStatus: "NOTHING_TO_PAY" | "UNPAID" | "IN_REVIEW" | "AWAITING_PAYMENT" | "PAID" | "PARTLY_PAID" | "FAILED" | "PARTNER_NOT_PUSHED" | null;
            /**
             * @description * `HISTORY` - HISTORY
             *     * `LOCKED_IN_REVIEW` - LOCKED_IN_REVIEW
             *     * `LOCKED_FOR_PAYMENT` - LOCKED_FOR_PAYMENT
             *     * `PAID_OFFLINE_WITHOUT_PARTNER_BILL` - PAID_OFFLINE_WITHOUT_PARTNER_BILL
             *     * `NO_PARTNER_BILL` - NO_PARTNER_BILL
             *     * `ZERO_RENT` - ZERO_RENT
             *     * `ORDER_AWAITS_PAYMENT` - ORDER_AWAITS_PAYMENT
             *     * `PAID_IN_FULL` - PAID_IN_FULL
             *     * `PAID_IN_PART` - PAID_IN_PART
             *     * `LAST_PAYMENT_FAILED` - LAST_PAYMENT_FAILED
             *     * `NOT_PAID` - NOT_PAID
             * @enum {string|null}
             */
            readonly statusRule: "HISTORY" | "LOCKED_IN_REVIEW" | "LOCKED_FOR_PAYMENT" | "PAID_OFFLINE_WITHOUT_PARTNER_BILL" | "NO_PARTNER_BILL" | "ZERO_RENT" | "ORDER_AWAITS_PAYMENT" | "PAID_IN_FULL" | "PAID_IN_PART" | "LAST_PAYMENT_FAILED" | "NOT_PAID" | null;
            /** @description Why it has its status, in words. */
            readonly why: string;
            readonly outcomeUnknown: boolean;
            /** Format: date-time */
            readonly paymentStatusTime: string | null;
            /** Format: decimal */
            readonly paidAmount: string;
            /** Format: decimal */
            readonly cumulativePaidAmount: string;
            /** Format: decimal */
            readonly currentPaymentAmount: string | null;
            readonly overpayment: components["schemas"]["Overpayment"] | null;
            /**
             * @description * `PASSED` - PASSED
             *     * `EXCEEDS_AVAILABLE` - EXCEEDS_AVAILABLE
             *     * `SMALL_BILL_MISSING` - SMALL_BILL_MISSING
             *     * `PARTNER_BILL_MISSING` - PARTNER_BILL_MISSING
             * @enum {string|null}
             */
            readonly preRentCheckResult: "PASSED" | "EXCEEDS_AVAILABLE" | "SMALL_BILL_MISSING" | "PARTNER_BILL_MISSING" | null;
            /**
             * @description * `TO_VERIFY` - TO_VERIFY
             *     * `PASSED` - PASSED
             *     * `FAILED` - FAILED
             * @enum {string|null}
             */
            readonly partnerQueryStatus: "TO_VERIFY" | "PASSED" | "FAILED" | null;
            readonly latestPaymentOrderId: number | null;
            readonly lockedPaymentOrderId: number | null;
            readonly lockedOrderBillId: number | null;
            readonly lockedOrderNo: string | null;
            /**
             * @description * `ASSEMBLING` - ASSEMBLING
             *     * `IN_REVIEW` - IN_REVIEW
             *     * `REJECTED` - REJECTED
             *     * `WAIT_PAY` - WAIT_PAY
             *     * `PAID` - PAID
             *     * `NO_NEED_PAY` - NO_NEED_PAY
             *     * `PARTLY_PAID` - PARTLY_PAID
             *     * `PAY_FAILED` - PAY_FAILED
             *     * `CANCELLED` - CANCELLED
             * @enum {string|null}
             */
            readonly lockedOrderStatus: "ASSEMBLING" | "IN_REVIEW" | "REJECTED" | "WAIT_PAY" | "PAID" | "NO_NEED_PAY" | "PARTLY_PAID" | "PAY_FAILED" | "CANCELLED" | null;
            readonly unqualifiedFlag: boolean;
            /**
             * @description * `RENT_CHECK_FAILED` - RENT_CHECK_FAILED
             *     * `SMALL_BILL_MISSING` - SMALL_BILL_MISSING
             *     * `PAYEE_MISSING` - PAYEE_MISSING
             *     * `PAYEE_MISMATCH` - PAYEE_MISMATCH
             *     * `COMPANY_MISSING` - COMPANY_MISSING
             *     * `ACCOUNT_CAP_EXCEEDED` - ACCOUNT_CAP_EXCEEDED
             *     * `EXCLUDED_BY_REVIEWER` - EXCLUDED_BY_REVIEWER
             * @enum {string|null}
             */
            readonly unqualifiedReason: "RENT_CHECK_FAILED" | "SMALL_BILL_MISSING" | "PAYEE_MISSING" | "PAYEE_MISMATCH" | "COMPANY_MISSING" | "ACCOUNT_CAP_EXCEEDED" | "EXCLUDED_BY_REVIEWER" | null;
            readonly unqualifiedPaymentOrderId: number | null;
            /** Format: date-time */
            readonly unqualifiedTime: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        BillHistory: {
            /** @description Each order that took the bill, oldest first. */
            lines: components["schemas"]["BillLine"][];
            /** @description Oldest first. A failure is 0; a return or reversal is negative. */
            payments: components["schemas"]["Payment"][];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        BillLine: {
            readonly id: number;
            readonly orderId: number;
            readonly orderNo: string;
            /**
             * @description * `ASSEMBLING` - ASSEMBLING
             *     * `IN_REVIEW` - IN_REVIEW
             *     * `REJECTED` - REJECTED
             *     * `WAIT_PAY` - WAIT_PAY
             *     * `PAID` - PAID
             *     * `NO_NEED_PAY` - NO_NEED_PAY
             *     * `PARTLY_PAID` - PARTLY_PAID
             *     * `PAY_FAILED` - PAY_FAILED
             *     * `CANCELLED` - CANCELLED
             * @enum {string}
             */
            readonly orderStatus: "ASSEMBLING" | "IN_REVIEW" | "REJECTED" | "WAIT_PAY" | "PAID" | "NO_NEED_PAY" | "PARTLY_PAID" | "PAY_FAILED" | "CANCELLED";
            readonly lineNo: number;
            /** Format: decimal */
            readonly amount: string;
            /**
             * @description * `PAYABLE` - PAYABLE
             *     * `UNQUALIFIED` - UNQUALIFIED
             * @enum {string}
             */
            readonly lineType: "PAYABLE" | "UNQUALIFIED";
            /**
             * @description * `UNREVIEWED` - UNREVIEWED
             *     * `REVIEW_APPROVED` - REVIEW_APPROVED
             *     * `UNQUALIFIED_EFFECTIVE` - UNQUALIFIED_EFFECTIVE
             * @enum {string}
             */
            readonly lineStatus: "UNREVIEWED" | "REVIEW_APPROVED" | "UNQUALIFIED_EFFECTIVE";
            /**
             * @description * `RENT_CHECK_FAILED` - RENT_CHECK_FAILED
             *     * `SMALL_BILL_MISSING` - SMALL_BILL_MISSING
             *     * `PAYEE_MISSING` - PAYEE_MISSING
             *     * `PAYEE_MISMATCH` - PAYEE_MISMATCH
             *     * `COMPANY_MISSING` - COMPANY_MISSING
             *     * `ACCOUNT_CAP_EXCEEDED` - ACCOUNT_CAP_EXCEEDED
             *     * `EXCLUDED_BY_REVIEWER` - EXCLUDED_BY_REVIEWER
             * @enum {string|null}
             */
            readonly unqualifiedReason: "RENT_CHECK_FAILED" | "SMALL_BILL_MISSING" | "PAYEE_MISSING" | "PAYEE_MISMATCH" | "COMPANY_MISSING" | "ACCOUNT_CAP_EXCEEDED" | "EXCLUDED_BY_REVIEWER" | null;
            readonly reviewerReason: string | null;
            /**
             * @description * `PAID` - PAID
             *     * `PARTLY_PAID` - PARTLY_PAID
             *     * `FAILED` - FAILED
             *     * `CANCELLED` - CANCELLED
             *     * `REVERSED` - REVERSED
             * @enum {string|null}
             */
            readonly result: "PAID" | "PARTLY_PAID" | "FAILED" | "CANCELLED" | "REVERSED" | null;
            /** Format: decimal */
            readonly paidAmount: string;
            readonly resultReason: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        BillOrderRequest: {
            /**
             * @description SIKU_PAYMENT, the treasury, by default.
             *
             *     * `OFFLINE` - OFFLINE
             *     * `SIKU_PAYMENT` - SIKU_PAYMENT
             * @enum {string}
             */
            paymentType?: "OFFLINE" | "SIKU_PAYMENT";
            /** @description Generated unless it is given. */
            reviewPlanId?: string;
            /** Format: date-time */
            payNotBefore?: string | null;
            /** Format: int64 */
            partnerId: number;
            /**
             * @description The partner's cycle turns it into the last month that is due.
             * @example 202607
             */
            settlementMonth: string;
            /** @description Bills by id, instead of a filter. */
            scopeIds?: number[];
            stationNos?: string[];
            companyNos?: string[];
            /** @example 202607 */
            fromMonth?: string;
            /** @example 202607 */
            toMonth?: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Break: {
            readonly id: number;
            /**
             * @description * `NOT_AT_BANK` - NOT_AT_BANK
             *     * `PAID_AT_BANK` - PAID_AT_BANK
             *     * `ABSENT_HERE` - ABSENT_HERE
             *     * `UNMATCHED_CREDIT` - UNMATCHED_CREDIT
             *     * `OTHER_AMOUNT` - OTHER_AMOUNT
             *     * `OTHER_ACCOUNT` - OTHER_ACCOUNT
             *     * `PAID_TWICE` - PAID_TWICE
             *     * `CONFLICTING_ENTRIES` - CONFLICTING_ENTRIES
             *     * `ANSWER_DIFFERS` - ANSWER_DIFFERS
             *     * `ANSWER_CONTRADICTS` - ANSWER_CONTRADICTS
             *     * `OUTDATED_ORDER` - OUTDATED_ORDER
             * @enum {string}
             */
            readonly kind: "NOT_AT_BANK" | "PAID_AT_BANK" | "ABSENT_HERE" | "UNMATCHED_CREDIT" | "OTHER_AMOUNT" | "OTHER_ACCOUNT" | "PAID_TWICE" | "CONFLICTING_ENTRIES" | "ANSWER_DIFFERS" | "ANSWER_CONTRADICTS" | "OUTDATED_ORDER";
            readonly batchNo: string;
            readonly reference: string;
            readonly orderId: number | null;
            readonly batchId: number | null;
            /** Format: int64 */
            readonly detailId: number | null;
            /**
             * @description * `WAIT_PUSH` - WAIT_PUSH
             *     * `SENDING` - SENDING
             *     * `WAIT_QUERY` - WAIT_QUERY
             *     * `SUSPENDED` - SUSPENDED
             *     * `PAY_SUCCESS` - PAY_SUCCESS
             *     * `PUSH_PAY_FAIL` - PUSH_PAY_FAIL
             *     * `PAY_FAIL` - PAY_FAIL
             *     * `CLOSED` - CLOSED
             *     * `REFUNDING` - REFUNDING
             *     * `REFUNDED` - REFUNDED
             *     * `REFUND_FAILED` - REFUND_FAILED
             *     * `RETURNED` - RETURNED
             *     * `CANCELLED` - CANCELLED
             * @enum {string|null}
             */
            readonly detailStatus: "WAIT_PUSH" | "SENDING" | "WAIT_QUERY" | "SUSPENDED" | "PAY_SUCCESS" | "PUSH_PAY_FAIL" | "PAY_FAIL" | "CLOSED" | "REFUNDING" | "REFUNDED" | "REFUND_FAILED" | "RETURNED" | "CANCELLED" | null;
            /** Format: decimal */
            readonly detailAmount: string | null;
            /** Format: decimal */
            readonly amount: string;
            /** Format: decimal */
            readonly recoveredAmount: string;
            readonly evidence: string;
            /** Format: date-time */
            readonly openedAt: string;
            /** @description The resolutions that fit its kind. */
            readonly choices: string[];
            /**
             * @description * `PAID` - PAID
             *     * `RECOVERED` - RECOVERED
             *     * `EXPLAINED` - EXPLAINED
             *     * `SETTLED_BY_HAND` - SETTLED_BY_HAND
             *     * `MATCHED` - MATCHED
             * @enum {string|null}
             */
            readonly resolution: "PAID" | "RECOVERED" | "EXPLAINED" | "SETTLED_BY_HAND" | "MATCHED" | null;
            readonly resolvedBy: string | null;
            /** Format: date-time */
            readonly resolvedAt: string | null;
            readonly note: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        BreakChoiceRequest: {
            breakIds?: number[];
            /** @description In place of ids: every open break of this batch. */
            batchNo?: string;
            /**
             * @description Only the breaks of this kind.
             *
             *     * `NOT_AT_BANK` - NOT_AT_BANK
             *     * `PAID_AT_BANK` - PAID_AT_BANK
             *     * `ABSENT_HERE` - ABSENT_HERE
             *     * `UNMATCHED_CREDIT` - UNMATCHED_CREDIT
             *     * `OTHER_AMOUNT` - OTHER_AMOUNT
             *     * `OTHER_ACCOUNT` - OTHER_ACCOUNT
             *     * `PAID_TWICE` - PAID_TWICE
             *     * `CONFLICTING_ENTRIES` - CONFLICTING_ENTRIES
             *     * `ANSWER_DIFFERS` - ANSWER_DIFFERS
             *     * `ANSWER_CONTRADICTS` - ANSWER_CONTRADICTS
             *     * `OUTDATED_ORDER` - OUTDATED_ORDER
             * @enum {string}
             */
            kind?: "NOT_AT_BANK" | "PAID_AT_BANK" | "ABSENT_HERE" | "UNMATCHED_CREDIT" | "OTHER_AMOUNT" | "OTHER_ACCOUNT" | "PAID_TWICE" | "CONFLICTING_ENTRIES" | "ANSWER_DIFFERS" | "ANSWER_CONTRADICTS" | "OUTDATED_ORDER";
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        BreakPreview: {
            count: number;
            /** Format: decimal */
            amount: string;
            /** @description If so, EXPLAINED is proposed under `explanations`. */
            explainingTakesTwo: boolean;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        BreakResolutionRequest: {
            breakIds?: number[];
            /** @description In place of ids: every open break of this batch. */
            batchNo?: string;
            /**
             * @description Only the breaks of this kind.
             *
             *     * `NOT_AT_BANK` - NOT_AT_BANK
             *     * `PAID_AT_BANK` - PAID_AT_BANK
             *     * `ABSENT_HERE` - ABSENT_HERE
             *     * `UNMATCHED_CREDIT` - UNMATCHED_CREDIT
             *     * `OTHER_AMOUNT` - OTHER_AMOUNT
             *     * `OTHER_ACCOUNT` - OTHER_ACCOUNT
             *     * `PAID_TWICE` - PAID_TWICE
             *     * `CONFLICTING_ENTRIES` - CONFLICTING_ENTRIES
             *     * `ANSWER_DIFFERS` - ANSWER_DIFFERS
             *     * `ANSWER_CONTRADICTS` - ANSWER_CONTRADICTS
             *     * `OUTDATED_ORDER` - OUTDATED_ORDER
             * @enum {string}
             */
            kind?: "NOT_AT_BANK" | "PAID_AT_BANK" | "ABSENT_HERE" | "UNMATCHED_CREDIT" | "OTHER_AMOUNT" | "OTHER_ACCOUNT" | "PAID_TWICE" | "CONFLICTING_ENTRIES" | "ANSWER_DIFFERS" | "ANSWER_CONTRADICTS" | "OUTDATED_ORDER";
            /** @description Why; it goes into the audit log. */
            reason: string;
            /** @description As the preview showed it. */
            expectedCount?: number;
            /**
             * @description * `PAID` - PAID
             *     * `RECOVERED` - RECOVERED
             *     * `EXPLAINED` - EXPLAINED
             * @enum {string}
             */
            resolution: "PAID" | "RECOVERED" | "EXPLAINED";
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        BreakTotal: {
            count: number;
            /** Format: decimal */
            amount: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Caller: {
            name: string;
            displayName: string;
            tenantName: string;
            permissions: ("VIEW" | "VIEW_CARDS" | "IMPORT" | "ORDER" | "REVIEW" | "REFRESH" | "CONTROL_TASKS" | "PAY" | "ADMIN")[];
            allPartners: boolean;
            maintenance: boolean;
            restoreHold: boolean;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ChosenPaymentsRequest: {
            serials?: string[];
            detailIds?: number[];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Company: {
            readonly id: number;
            readonly companyNo: string;
            readonly companyName: string;
            readonly assetManager: string;
            readonly payAccountNumber: string;
            readonly payAccountName: string;
            readonly payOpenBank: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        CompositeCycle: {
            filingMode: string;
            shareRule: string;
            /**
             * @description * `MONTHLY_PREVIOUS` - MONTHLY_PREVIOUS
             *     * `MONTHLY_CURRENT` - MONTHLY_CURRENT
             *     * `QUARTERLY` - QUARTERLY
             *     * `HALF_YEARLY` - HALF_YEARLY
             *     * `YEARLY` - YEARLY
             *     * `GENERATED_BILLS` - GENERATED_BILLS
             *     * `COMPOSITE` - COMPOSITE
             * @enum {string}
             */
            cycle: "MONTHLY_PREVIOUS" | "MONTHLY_CURRENT" | "QUARTERLY" | "HALF_YEARLY" | "YEARLY" | "GENERATED_BILLS" | "COMPOSITE";
            /** @description Empty counts from January. */
            payMonths?: number[];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        CompositeCycleRequest: {
            filingMode: string;
            shareRule: string;
            /**
             * @description * `MONTHLY_PREVIOUS` - MONTHLY_PREVIOUS
             *     * `MONTHLY_CURRENT` - MONTHLY_CURRENT
             *     * `QUARTERLY` - QUARTERLY
             *     * `HALF_YEARLY` - HALF_YEARLY
             *     * `YEARLY` - YEARLY
             *     * `GENERATED_BILLS` - GENERATED_BILLS
             *     * `COMPOSITE` - COMPOSITE
             * @enum {string}
             */
            cycle: "MONTHLY_PREVIOUS" | "MONTHLY_CURRENT" | "QUARTERLY" | "HALF_YEARLY" | "YEARLY" | "GENERATED_BILLS" | "COMPOSITE";
            /** @description Empty counts from January. */
            payMonths?: number[];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ConfigureGatewayRequest: {
            /** @description Give this or companyNo. */
            payAccountNumber?: string;
            /** @description Stands for its paying account. */
            companyNo?: string;
            /**
             * @description * `TJB_PAYMENT` - TJB_PAYMENT
             *     * `BATCH_PAYMENT` - BATCH_PAYMENT
             *     * `MANUAL_FILE` - MANUAL_FILE
             *     * `ISO20022` - ISO20022
             * @default TJB_PAYMENT
             * @enum {string}
             */
            kind?: "TJB_PAYMENT" | "BATCH_PAYMENT" | "MANUAL_FILE" | "ISO20022";
            /** @description See gateways/kinds. What is left out stays as it is. */
            settings?: {
                [key: string]: unknown;
            };
            /**
             * @description Only the address moved: sent batches follow it.
             * @default false
             */
            sameBank?: boolean;
            maxInFlight?: number;
            maxPerSecond?: number;
            breakerPercent?: number;
            breakerMinimum?: number;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ConfirmDuplicateRequest: {
            /** @description Why; it goes into the audit log. */
            reason: string;
            /** @description Who decided; a service must say. */
            person?: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ControlRequest: {
            /** @default  */
            reason?: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        CorrectedPayeeRequest: {
            lineNo: number;
            payeeName: string;
            payeeCard: string;
            /** @default  */
            payeeBank?: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        CountCheck: {
            holds: boolean;
            batches: number;
            details: number;
            wrongBatches: string[];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Counted: {
            count: number;
            /** Format: decimal */
            amount: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        CycleAnnouncementRequest: {
            partnerConfigVersion: number;
            /** @example 202607 */
            currentMonth?: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        CycleChanged: {
            partner: components["schemas"]["Partner"];
            /** @description Null with no change, or no account to refresh. */
            refresh: components["schemas"]["Refresh"] | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        CycleRequest: {
            /**
             * @description * `MONTHLY_PREVIOUS` - MONTHLY_PREVIOUS
             *     * `MONTHLY_CURRENT` - MONTHLY_CURRENT
             *     * `QUARTERLY` - QUARTERLY
             *     * `HALF_YEARLY` - HALF_YEARLY
             *     * `YEARLY` - YEARLY
             *     * `GENERATED_BILLS` - GENERATED_BILLS
             *     * `COMPOSITE` - COMPOSITE
             * @enum {string}
             */
            paymentCycle: "MONTHLY_PREVIOUS" | "MONTHLY_CURRENT" | "QUARTERLY" | "HALF_YEARLY" | "YEARLY" | "GENERATED_BILLS" | "COMPOSITE";
            /** @description Empty counts from January. */
            payMonths?: number[];
            compositeCycles?: components["schemas"]["CompositeCycleRequest"][];
            /**
             * @description Default: the month last named for each account, or today's.
             * @example 202607
             */
            currentMonth?: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        DeliveryTry: {
            readonly tryNo: number;
            readonly askedBy: string;
            /** Format: date-time */
            readonly startedAt: string;
            /** Format: date-time */
            readonly endedAt: string | null;
            /**
             * @description * `DELIVERED` - DELIVERED
             *     * `SKIPPED` - SKIPPED
             *     * `NOT_SENT` - NOT_SENT
             *     * `REFUSED` - REFUSED
             *     * `UNKNOWN` - UNKNOWN
             * @enum {string|null}
             */
            readonly outcome: "DELIVERED" | "SKIPPED" | "NOT_SENT" | "REFUSED" | "UNKNOWN" | null;
            readonly cause: string | null;
            readonly httpStatus: number | null;
            readonly response: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Detail: {
            readonly id: number;
            readonly serial: string;
            readonly orderId: number;
            readonly batchId: number;
            readonly batchNo: string;
            readonly lineId: number;
            readonly lineNo: number;
            readonly partNo: number;
            readonly partCount: number;
            readonly scopeId: number | null;
            readonly stationNo: string;
            /** @example 202607 */
            readonly month: string | null;
            readonly payeeName: string;
            readonly payeeCard: string;
            readonly payeeBank: string;
            /** Format: decimal */
            readonly amount: string;
            /**
             * @description * `WAIT_PUSH` - WAIT_PUSH
             *     * `SENDING` - SENDING
             *     * `WAIT_QUERY` - WAIT_QUERY
             *     * `SUSPENDED` - SUSPENDED
             *     * `PAY_SUCCESS` - PAY_SUCCESS
             *     * `PUSH_PAY_FAIL` - PUSH_PAY_FAIL
             *     * `PAY_FAIL` - PAY_FAIL
             *     * `CLOSED` - CLOSED
             *     * `REFUNDING` - REFUNDING
             *     * `REFUNDED` - REFUNDED
             *     * `REFUND_FAILED` - REFUND_FAILED
             *     * `RETURNED` - RETURNED
             *     * `CANCELLED` - CANCELLED
             * @enum {string}
             */
            readonly status: "WAIT_PUSH" | "SENDING" | "WAIT_QUERY" | "SUSPENDED" | "PAY_SUCCESS" | "PUSH_PAY_FAIL" | "PAY_FAIL" | "CLOSED" | "REFUNDING" | "REFUNDED" | "REFUND_FAILED" | "RETURNED" | "CANCELLED";
            /**
             * @description * `AMOUNT_NOT_POSITIVE` - AMOUNT_NOT_POSITIVE
             *     * `MONTH_INVALID` - MONTH_INVALID
             *     * `ACCOUNT_MISSING` - ACCOUNT_MISSING
             *     * `BILL_MISSING` - BILL_MISSING
             *     * `ACCOUNT_ON_HOLD` - ACCOUNT_ON_HOLD
             *     * `LOCK_LOST` - LOCK_LOST
             *     * `PAYEE_CHANGED` - PAYEE_CHANGED
             *     * `OPEN_BREAK` - OPEN_BREAK
             *     * `OVER_LIMIT` - OVER_LIMIT
             *     * `CANCELLED_BY_OPERATOR` - CANCELLED_BY_OPERATOR
             *     * `ORDER_WITHDRAWN` - ORDER_WITHDRAWN
             *     * `BANK_REFUSED` - BANK_REFUSED
             *     * `BANK_FAILED` - BANK_FAILED
             *     * `BANK_RETURNED` - BANK_RETURNED
             *     * `NEVER_RECEIVED` - NEVER_RECEIVED
             *     * `REVERSED` - REVERSED
             *     * `NO_ANSWER` - NO_ANSWER
             *     * `INTERRUPTED` - INTERRUPTED
             *     * `NOT_FOUND` - NOT_FOUND
             *     * `ANSWER_MISMATCH` - ANSWER_MISMATCH
             *     * `QUERY_LIMIT` - QUERY_LIMIT
             *     * `RESTORED` - RESTORED
             * @enum {string|null}
             */
            readonly reason: "AMOUNT_NOT_POSITIVE" | "MONTH_INVALID" | "ACCOUNT_MISSING" | "BILL_MISSING" | "ACCOUNT_ON_HOLD" | "LOCK_LOST" | "PAYEE_CHANGED" | "OPEN_BREAK" | "OVER_LIMIT" | "CANCELLED_BY_OPERATOR" | "ORDER_WITHDRAWN" | "BANK_REFUSED" | "BANK_FAILED" | "BANK_RETURNED" | "NEVER_RECEIVED" | "REVERSED" | "NO_ANSWER" | "INTERRUPTED" | "NOT_FOUND" | "ANSWER_MISMATCH" | "QUERY_LIMIT" | "RESTORED" | null;
            readonly paused: boolean;
            readonly held: boolean;
            readonly orderNo: string;
            readonly bankReference: string | null;
            readonly bankMessage: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        DetailHistory: {
            readonly id: number;
            readonly serial: string;
            readonly orderId: number;
            readonly batchId: number;
            readonly batchNo: string;
            readonly lineId: number;
            readonly lineNo: number;
            readonly partNo: number;
            readonly partCount: number;
            readonly scopeId: number | null;
            readonly stationNo: string;
            /** @example 202607 */
            readonly month: string | null;
            readonly payeeName: string;
            readonly payeeCard: string;
            readonly payeeBank: string;
            /** Format: decimal */
            readonly amount: string;
            /**
             * @description * `WAIT_PUSH` - WAIT_PUSH
             *     * `SENDING` - SENDING
             *     * `WAIT_QUERY` - WAIT_QUERY
             *     * `SUSPENDED` - SUSPENDED
             *     * `PAY_SUCCESS` - PAY_SUCCESS
             *     * `PUSH_PAY_FAIL` - PUSH_PAY_FAIL
             *     * `PAY_FAIL` - PAY_FAIL
             *     * `CLOSED` - CLOSED
             *     * `REFUNDING` - REFUNDING
             *     * `REFUNDED` - REFUNDED
             *     * `REFUND_FAILED` - REFUND_FAILED
             *     * `RETURNED` - RETURNED
             *     * `CANCELLED` - CANCELLED
             * @enum {string}
             */
            readonly status: "WAIT_PUSH" | "SENDING" | "WAIT_QUERY" | "SUSPENDED" | "PAY_SUCCESS" | "PUSH_PAY_FAIL" | "PAY_FAIL" | "CLOSED" | "REFUNDING" | "REFUNDED" | "REFUND_FAILED" | "RETURNED" | "CANCELLED";
            /**
             * @description * `AMOUNT_NOT_POSITIVE` - AMOUNT_NOT_POSITIVE
             *     * `MONTH_INVALID` - MONTH_INVALID
             *     * `ACCOUNT_MISSING` - ACCOUNT_MISSING
             *     * `BILL_MISSING` - BILL_MISSING
             *     * `ACCOUNT_ON_HOLD` - ACCOUNT_ON_HOLD
             *     * `LOCK_LOST` - LOCK_LOST
             *     * `PAYEE_CHANGED` - PAYEE_CHANGED
             *     * `OPEN_BREAK` - OPEN_BREAK
             *     * `OVER_LIMIT` - OVER_LIMIT
             *     * `CANCELLED_BY_OPERATOR` - CANCELLED_BY_OPERATOR
             *     * `ORDER_WITHDRAWN` - ORDER_WITHDRAWN
             *     * `BANK_REFUSED` - BANK_REFUSED
             *     * `BANK_FAILED` - BANK_FAILED
             *     * `BANK_RETURNED` - BANK_RETURNED
             *     * `NEVER_RECEIVED` - NEVER_RECEIVED
             *     * `REVERSED` - REVERSED
             *     * `NO_ANSWER` - NO_ANSWER
             *     * `INTERRUPTED` - INTERRUPTED
             *     * `NOT_FOUND` - NOT_FOUND
             *     * `ANSWER_MISMATCH` - ANSWER_MISMATCH
             *     * `QUERY_LIMIT` - QUERY_LIMIT
             *     * `RESTORED` - RESTORED
             * @enum {string|null}
             */
            readonly reason: "AMOUNT_NOT_POSITIVE" | "MONTH_INVALID" | "ACCOUNT_MISSING" | "BILL_MISSING" | "ACCOUNT_ON_HOLD" | "LOCK_LOST" | "PAYEE_CHANGED" | "OPEN_BREAK" | "OVER_LIMIT" | "CANCELLED_BY_OPERATOR" | "ORDER_WITHDRAWN" | "BANK_REFUSED" | "BANK_FAILED" | "BANK_RETURNED" | "NEVER_RECEIVED" | "REVERSED" | "NO_ANSWER" | "INTERRUPTED" | "NOT_FOUND" | "ANSWER_MISMATCH" | "QUERY_LIMIT" | "RESTORED" | null;
            readonly paused: boolean;
            readonly held: boolean;
            readonly orderNo: string;
            readonly bankReference: string | null;
            readonly bankMessage: string | null;
            readonly history: components["schemas"]["DetailStep"][];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        DetailStep: {
            /** Format: date-time */
            readonly createdAt: string;
            /**
             * @description Null when it was built.
             *
             *     * `WAIT_PUSH` - WAIT_PUSH
             *     * `SENDING` - SENDING
             *     * `WAIT_QUERY` - WAIT_QUERY
             *     * `SUSPENDED` - SUSPENDED
             *     * `PAY_SUCCESS` - PAY_SUCCESS
             *     * `PUSH_PAY_FAIL` - PUSH_PAY_FAIL
             *     * `PAY_FAIL` - PAY_FAIL
             *     * `CLOSED` - CLOSED
             *     * `REFUNDING` - REFUNDING
             *     * `REFUNDED` - REFUNDED
             *     * `REFUND_FAILED` - REFUND_FAILED
             *     * `RETURNED` - RETURNED
             *     * `CANCELLED` - CANCELLED
             * @enum {string|null}
             */
            readonly fromStatus: "WAIT_PUSH" | "SENDING" | "WAIT_QUERY" | "SUSPENDED" | "PAY_SUCCESS" | "PUSH_PAY_FAIL" | "PAY_FAIL" | "CLOSED" | "REFUNDING" | "REFUNDED" | "REFUND_FAILED" | "RETURNED" | "CANCELLED" | null;
            /**
             * @description * `WAIT_PUSH` - WAIT_PUSH
             *     * `SENDING` - SENDING
             *     * `WAIT_QUERY` - WAIT_QUERY
             *     * `SUSPENDED` - SUSPENDED
             *     * `PAY_SUCCESS` - PAY_SUCCESS
             *     * `PUSH_PAY_FAIL` - PUSH_PAY_FAIL
             *     * `PAY_FAIL` - PAY_FAIL
             *     * `CLOSED` - CLOSED
             *     * `REFUNDING` - REFUNDING
             *     * `REFUNDED` - REFUNDED
             *     * `REFUND_FAILED` - REFUND_FAILED
             *     * `RETURNED` - RETURNED
             *     * `CANCELLED` - CANCELLED
             * @enum {string}
             */
            readonly toStatus: "WAIT_PUSH" | "SENDING" | "WAIT_QUERY" | "SUSPENDED" | "PAY_SUCCESS" | "PUSH_PAY_FAIL" | "PAY_FAIL" | "CLOSED" | "REFUNDING" | "REFUNDED" | "REFUND_FAILED" | "RETURNED" | "CANCELLED";
            /**
             * @description * `AMOUNT_NOT_POSITIVE` - AMOUNT_NOT_POSITIVE
             *     * `MONTH_INVALID` - MONTH_INVALID
             *     * `ACCOUNT_MISSING` - ACCOUNT_MISSING
             *     * `BILL_MISSING` - BILL_MISSING
             *     * `ACCOUNT_ON_HOLD` - ACCOUNT_ON_HOLD
             *     * `LOCK_LOST` - LOCK_LOST
             *     * `PAYEE_CHANGED` - PAYEE_CHANGED
             *     * `OPEN_BREAK` - OPEN_BREAK
             *     * `OVER_LIMIT` - OVER_LIMIT
             *     * `CANCELLED_BY_OPERATOR` - CANCELLED_BY_OPERATOR
             *     * `ORDER_WITHDRAWN` - ORDER_WITHDRAWN
             *     * `BANK_REFUSED` - BANK_REFUSED
             *     * `BANK_FAILED` - BANK_FAILED
             *     * `BANK_RETURNED` - BANK_RETURNED
             *     * `NEVER_RECEIVED` - NEVER_RECEIVED
             *     * `REVERSED` - REVERSED
             *     * `NO_ANSWER` - NO_ANSWER
             *     * `INTERRUPTED` - INTERRUPTED
             *     * `NOT_FOUND` - NOT_FOUND
             *     * `ANSWER_MISMATCH` - ANSWER_MISMATCH
             *     * `QUERY_LIMIT` - QUERY_LIMIT
             *     * `RESTORED` - RESTORED
             * @enum {string|null}
             */
            readonly reason: "AMOUNT_NOT_POSITIVE" | "MONTH_INVALID" | "ACCOUNT_MISSING" | "BILL_MISSING" | "ACCOUNT_ON_HOLD" | "LOCK_LOST" | "PAYEE_CHANGED" | "OPEN_BREAK" | "OVER_LIMIT" | "CANCELLED_BY_OPERATOR" | "ORDER_WITHDRAWN" | "BANK_REFUSED" | "BANK_FAILED" | "BANK_RETURNED" | "NEVER_RECEIVED" | "REVERSED" | "NO_ANSWER" | "INTERRUPTED" | "NOT_FOUND" | "ANSWER_MISMATCH" | "QUERY_LIMIT" | "RESTORED" | null;
            /**
             * @description * `BUILD` - BUILD
             *     * `RECHECK` - RECHECK
             *     * `PUSH` - PUSH
             *     * `PUSH_ANSWER` - PUSH_ANSWER
             *     * `INTERRUPTED` - INTERRUPTED
             *     * `QUERY_ANSWER` - QUERY_ANSWER
             *     * `RESEND_ANSWER` - RESEND_ANSWER
             *     * `QUERY_LIMIT` - QUERY_LIMIT
             *     * `OPERATOR` - OPERATOR
             *     * `STATEMENT` - STATEMENT
             *     * `MANUAL_SETTLEMENT` - MANUAL_SETTLEMENT
             *     * `BREAK_RESOLVED` - BREAK_RESOLVED
             *     * `REVERSAL` - REVERSAL
             *     * `RESTORE` - RESTORE
             * @enum {string}
             */
            readonly cause: "BUILD" | "RECHECK" | "PUSH" | "PUSH_ANSWER" | "INTERRUPTED" | "QUERY_ANSWER" | "RESEND_ANSWER" | "QUERY_LIMIT" | "OPERATOR" | "STATEMENT" | "MANUAL_SETTLEMENT" | "BREAK_RESOLVED" | "REVERSAL" | "RESTORE";
            readonly actor: string;
            readonly note: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        DownloadRequest: {
            /**
             * @description Confirms the warning `already_downloaded`.
             * @default false
             */
            again?: boolean;
            /**
             * @description Needed with `again`.
             * @default
             */
            reason?: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Endpoint: {
            url: string;
            enabled: boolean;
            idempotent: boolean;
            orgCode: string;
            /** @description The orgCode and all three keys are set. No secret is ever shown. */
            hasKeys: boolean;
            /** @description For the partner, to check our signatures with. */
            readonly ourPublicKey: string | null;
        };
        /** @description A field that is left out keeps its stored value. */
        EndpointSettingsRequest: {
            /** @description https, unless loopback. */
            url?: string;
            enabled?: boolean;
            /** @description The partner drops a repeated requestNo. */
            idempotent?: boolean;
            /** @description Our name in the envelope. */
            orgCode?: string;
            /** @description 32 bytes in base64. */
            aesKey?: string;
            /** @description Our RSA private key in PEM. Made for you if there is none. */
            signingKey?: string;
            /** @description RSA, in PEM. */
            partnerPublicKey?: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ExcludedLineRequest: {
            lineNo: number;
            /** @description The partner is told this. */
            reason: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Explanation: {
            readonly id: number;
            readonly orderId: number;
            readonly orderNo: string;
            readonly count: number;
            /** Format: decimal */
            readonly amount: string;
            readonly reason: string;
            /**
             * @description * `PROPOSED` - PROPOSED
             *     * `CONFIRMED` - CONFIRMED
             *     * `DECLINED` - DECLINED
             * @enum {string}
             */
            readonly decision: "PROPOSED" | "CONFIRMED" | "DECLINED";
            readonly proposedBy: string;
            /** Format: date-time */
            readonly createdAt: string;
            readonly decidedBy: string | null;
            /** Format: date-time */
            readonly decidedAt: string | null;
            readonly batchId: number;
            readonly batchNo: string;
            readonly breakIds: number[];
            /** @description Of the first ten breaks. */
            readonly serials: string[];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Export: {
            kind: string;
            readonly columns: string[];
            /** @description Which of partner, order and month it can be narrowed by. */
            readonly filters: string[];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        FailLinesRequest: {
            /** @description Why; it goes into the audit log. */
            reason: string;
            lineNos: number[];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Feed: {
            results: components["schemas"]["Submission"][];
            /** @description Keep it for the next call, also when there are no results. */
            nextCursor: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        FieldProblem: {
            field?: string;
            row?: number | null;
            column?: string | null;
            message: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Gateway: {
            readonly id: number;
            readonly payAccountNumber: string;
            /** @description The companies that pay from the account. */
            readonly companyNos: string[];
            /**
             * @description * `TJB_PAYMENT` - TJB_PAYMENT
             *     * `BATCH_PAYMENT` - BATCH_PAYMENT
             *     * `MANUAL_FILE` - MANUAL_FILE
             *     * `ISO20022` - ISO20022
             * @enum {string}
             */
            readonly kind: "TJB_PAYMENT" | "BATCH_PAYMENT" | "MANUAL_FILE" | "ISO20022";
            /** @description Without the secrets. */
            readonly settings: {
                [key: string]: unknown;
            };
            readonly active: boolean;
            readonly maxInFlight: number;
            readonly maxPerSecond: number;
            readonly breakerPercent: number;
            readonly breakerMinimum: number;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        GatewayKind: {
            /**
             * @description * `TJB_PAYMENT` - TJB_PAYMENT
             *     * `BATCH_PAYMENT` - BATCH_PAYMENT
             *     * `MANUAL_FILE` - MANUAL_FILE
             *     * `ISO20022` - ISO20022
             * @enum {string}
             */
            kind: "TJB_PAYMENT" | "BATCH_PAYMENT" | "MANUAL_FILE" | "ISO20022";
            /** @description The JSON Schema of its settings; secrets are writeOnly. */
            schema: {
                [key: string]: unknown;
            };
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        GatewayRequest: {
            readonly id: number;
            /**
             * @description * `PUSH` - PUSH
             *     * `RESEND` - RESEND
             *     * `QUERY` - QUERY
             *     * `BALANCE` - BALANCE
             *     * `REVERSE` - REVERSE
             *     * `STATEMENT` - STATEMENT
             * @enum {string}
             */
            readonly operation: "PUSH" | "RESEND" | "QUERY" | "BALANCE" | "REVERSE" | "STATEMENT";
            /** Format: date-time */
            readonly startTime: string;
            /** Format: double */
            readonly seconds: number | null;
            /**
             * @description Null while it is in flight.
             *
             *     * `ANSWERED` - ANSWERED
             *     * `NOT_TAKEN` - NOT_TAKEN
             *     * `UNKNOWN` - UNKNOWN
             * @enum {string|null}
             */
            readonly outcome: "ANSWERED" | "NOT_TAKEN" | "UNKNOWN" | null;
            readonly error: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        HistoryConfirmationRequest: {
            /**
             * @default 202607
             * @example 202607
             */
            cutoffMonth?: string;
            /** @description Why; it goes into the audit log. */
            reason: string;
            /** @description The preview's count. */
            expectedCount: number;
            /**
             * Format: decimal
             * @description The preview's amount.
             */
            expectedAmount: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        HistoryPreview: {
            /** @example 202607 */
            cutoffMonth: string;
            /** @description Bills that would be marked as paid. */
            count: number;
            /** Format: decimal */
            amount: string;
            /** @description Bills with a lock or a payment, which would not be marked. */
            leftToRules: number;
            unbalancedCount: number;
            /**
             * Format: decimal
             * @description The sum of the positive balances: what might be written off.
             */
            unbalancedAmount: string;
            /** @description The first 1,000. */
            unbalancedAccounts: components["schemas"]["UnbalancedAccount"][];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        HistoryUndoRequest: {
            /** @description Why; it goes into the audit log. */
            reason: string;
            billIds: number[];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        HistoryUndone: {
            /** @description How many of the bills had the mark. */
            unmarked: number;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Hold: {
            /** Format: date-time */
            readonly since: string;
            /** Format: date-time */
            readonly knownUntil: string;
            /** Format: date-time */
            readonly checkedAt: string | null;
            readonly proposedBy: string | null;
            readonly reason: string;
            readonly neverUploaded: string[];
            readonly keepPaused: boolean;
            readonly confirmedBy: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        HoldState: {
            /** @description True until every tenant has released its hold. */
            held: boolean;
            /** @description This tenant's; null once it is released. */
            hold: components["schemas"]["Hold"] | null;
            readonly obstacles: string[];
            /** @description No bank can be asked of these. */
            batchesSentByHand: string[];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Import: {
            readonly id: number;
            readonly kind: string;
            readonly fileName: string;
            /**
             * @description * `CHECKING` - CHECKING
             *     * `CHECKED` - CHECKED
             *     * `IMPORTING` - IMPORTING
             *     * `IMPORTED` - IMPORTED
             *     * `REFUSED` - REFUSED
             *     * `DISCARDED` - DISCARDED
             * @enum {string}
             */
            readonly status: "CHECKING" | "CHECKED" | "IMPORTING" | "IMPORTED" | "REFUSED" | "DISCARDED";
            /** @description What checks or imports it, with its progress. */
            readonly task: components["schemas"]["Task"] | null;
            readonly rows: number | null;
            readonly created: number | null;
            readonly updated: number | null;
            readonly unchanged: number | null;
            /** Format: decimal */
            readonly amount: string | null;
            readonly warnings: string[];
            readonly errorCount: number;
            /** @description Statuses are up to date once these have finished. */
            readonly queuedTaskIds: number[];
            readonly createdBy: string;
            /** Format: date-time */
            readonly createdAt: string;
            /** Format: date-time */
            readonly importedAt: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ImportError: {
            readonly row: number | null;
            readonly column: string | null;
            readonly message: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ImportUploadRequest: {
            /**
             * @description * `partners` - partners
             *     * `companies` - companies
             *     * `accounts` - accounts
             *     * `partner-accounts` - partner-accounts
             *     * `bills` - bills
             *     * `partner-bills` - partner-bills
             *     * `offline-payments` - offline-payments
             * @enum {string}
             */
            kind: "partners" | "companies" | "accounts" | "partner-accounts" | "bills" | "partner-bills" | "offline-payments";
            /**
             * Format: binary
             * @description CSV, xlsx or xls.
             */
            file: Blob;
            /**
             * @description Import it at once, with no preview.
             * @default false
             */
            confirm?: boolean;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        IssuedToken: {
            token: components["schemas"]["Token"];
            /** @description Shown only now. */
            secret: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        JobRunRequest: {
            /** @description As `run_job` takes them: an object, or its JSON text. */
            parameters?: unknown;
        };
        /** @description A debit balance is positive and a credit balance negative; the five add up to zero. */
        LedgerBalance: {
            companyId: number | null;
            companyNo: string | null;
            companyName: string | null;
            /** Format: decimal */
            rent: string;
            /** Format: decimal */
            payable: string;
            /** Format: decimal */
            inTransit: string;
            /** Format: decimal */
            suspense: string;
            /** Format: decimal */
            bank: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        LedgerEntry: {
            readonly id: number;
            /** Format: date-time */
            readonly createdAt: string;
            /**
             * @description * `DETAILS` - DETAILS
             *     * `OFFLINE` - OFFLINE
             *     * `BREAK` - BREAK
             * @enum {string}
             */
            readonly kind: "DETAILS" | "OFFLINE" | "BREAK";
            readonly companyId: number | null;
            readonly partnerId: number | null;
            readonly batchId: number | null;
            /** @description The details that it books, by position in the batch. */
            readonly positions: number[] | null;
            readonly sourceKey: string | null;
            readonly redLetter: boolean;
            /** Format: decimal */
            readonly rent: string;
            /** Format: decimal */
            readonly payable: string;
            /** Format: decimal */
            readonly inTransit: string;
            /** Format: decimal */
            readonly suspense: string;
            /** Format: decimal */
            readonly bank: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        LeftOut: {
            readonly id: number;
            /**
             * @description * `NO_SUCH_BILL` - NO_SUCH_BILL
             *     * `ACCOUNT_ON_HOLD` - ACCOUNT_ON_HOLD
             *     * `IN_ANOTHER_ORDER` - IN_ANOTHER_ORDER
             *     * `NOTHING_TO_PAY` - NOTHING_TO_PAY
             *     * `PARTNER_BILL_MISSING` - PARTNER_BILL_MISSING
             *     * `NO_CUTOFF` - NO_CUTOFF
             *     * `AFTER_CUTOFF` - AFTER_CUTOFF
             *     * `BAD_ROW` - BAD_ROW
             *     * `NOT_SETTLED` - NOT_SETTLED
             *     * `FOLLOWED_UP` - FOLLOWED_UP
             *     * `OPEN_BREAK` - OPEN_BREAK
             * @enum {string}
             */
            readonly reason: "NO_SUCH_BILL" | "ACCOUNT_ON_HOLD" | "IN_ANOTHER_ORDER" | "NOTHING_TO_PAY" | "PARTNER_BILL_MISSING" | "NO_CUTOFF" | "AFTER_CUTOFF" | "BAD_ROW" | "NOT_SETTLED" | "FOLLOWED_UP" | "OPEN_BREAK";
            readonly scopeId: number | null;
            readonly stationNo: string;
            readonly month: string | null;
            /** @description Of the file, or the old line's number. */
            readonly row: number | null;
            readonly column: string;
            readonly message: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ListedAccount: {
            readonly accountId: number;
            readonly stationNo: string;
            /**
             * @description * `RETRYING` - RETRYING
             *     * `SKIPPED` - SKIPPED
             *     * `NO_CUTOFF` - NO_CUTOFF
             * @enum {string}
             */
            readonly listing: "RETRYING" | "SKIPPED" | "NO_CUTOFF";
            readonly tries: number;
            readonly reason: string;
            readonly rerunDone: boolean;
            /** Format: date-time */
            readonly createdAt: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        LoginRequest: {
            username: string;
            password: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Maintenance: {
            /** @description Why; it goes into the audit log. */
            reason: string;
            on: boolean;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        MaintenanceRequest: {
            /** @description Why; it goes into the audit log. */
            reason: string;
            on: boolean;
        };
        /** @description The terms that add up to the order's total. */
        MoneyGroups: {
            paid: components["schemas"]["Counted"];
            failed: components["schemas"]["Counted"];
            unknown: components["schemas"]["Counted"];
            inFlight: components["schemas"]["Counted"];
            unsent: components["schemas"]["Counted"];
            cancelled: components["schemas"]["Counted"];
            reversed: components["schemas"]["Counted"];
            returned: components["schemas"]["Counted"];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        MoneyParts: {
            /** Format: decimal */
            paid: string;
            /** Format: decimal */
            failed: string;
            /** Format: decimal */
            unknown: string;
            /** Format: decimal */
            inFlight: string;
            /** Format: decimal */
            unsent: string;
            /** Format: decimal */
            cancelled: string;
            /** Format: decimal */
            reversed: string;
            /** Format: decimal */
            returned: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        MonthEnd: {
            readonly id: number;
            /** @example 202607 */
            readonly month: string;
            readonly taskId: number | null;
            /** Format: date-time */
            readonly computedAt: string | null;
            /** Format: date-time */
            readonly frozenAt: string | null;
            readonly frozenBy: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        MonthEndRow: {
            readonly companyNo: string;
            readonly companyName: string;
            readonly partnerNo: string;
            readonly partnerName: string;
            /** Format: decimal */
            readonly opening: string;
            /** Format: decimal */
            readonly rent: string;
            /** Format: decimal */
            readonly deductions: string;
            /** Format: decimal */
            readonly paid: string;
            /** Format: decimal */
            readonly returned: string;
            /** Format: decimal */
            readonly closing: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        MonthEndWithRows: {
            readonly id: number;
            /** @example 202607 */
            readonly month: string;
            readonly taskId: number | null;
            /** Format: date-time */
            readonly computedAt: string | null;
            /** Format: date-time */
            readonly frozenAt: string | null;
            readonly frozenBy: string | null;
            readonly rows: components["schemas"]["MonthEndRow"][];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        NewCompanyRequest: {
            companyName: string;
            assetManager?: string;
            payAccountNumber: string;
            payAccountName: string;
            payOpenBank: string;
            companyNo: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        NewMonthEndRequest: {
            /** @example 202607 */
            month: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        NewPartnerRequest: {
            partnerNo: string;
            partnerName: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        NewPersonRequest: {
            username: string;
            displayName?: string;
            password: string;
            roles: ("viewer" | "operator" | "reviewer" | "treasurer" | "admin")[];
            /** @description Null is every partner. */
            partnerIds?: number[] | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        NewReversalRequest: {
            serials?: string[];
            detailIds?: number[];
            /** @description Why; it goes into the audit log. */
            reason: string;
            /**
             * Format: decimal
             * @description As the preview showed it.
             */
            expectedAmount?: string;
        };
        /** @description `reason` cites the bank's evidence. */
        NewSettlementRequest: {
            serials?: string[];
            detailIds?: number[];
            /**
             * @description * `PAID` - PAID
             *     * `FAILED` - FAILED
             * @enum {string}
             */
            outcome: "PAID" | "FAILED";
            /** @description In place of payments: all of this batch that are open. */
            batchNo?: string;
            /** @description Why; it goes into the audit log. */
            reason: string;
            /**
             * Format: decimal
             * @description As the preview showed it.
             */
            expectedAmount?: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        NewTokenRequest: {
            name: string;
            roles: ("viewer" | "operator" | "reviewer" | "treasurer" | "admin")[];
            /** @description Null is every partner. */
            partnerIds?: number[] | null;
            /** Format: date-time */
            expiresAt?: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        NoticePage: {
            readonly id: number;
            readonly orderId: number;
            readonly orderNo: string;
            readonly partnerId: number;
            /**
             * @description * `UNQUALIFIED_BILLS` - UNQUALIFIED_BILLS
             *     * `REVIEW_RESULT` - REVIEW_RESULT
             * @enum {string}
             */
            readonly logType: "UNQUALIFIED_BILLS" | "REVIEW_RESULT";
            readonly requestNo: string;
            readonly pageNo: number;
            readonly pageCount: number;
            readonly lineCount: number;
            /**
             * @description * `WAIT_PROCESS` - WAIT_PROCESS
             *     * `SUCCESS` - SUCCESS
             *     * `FAIL` - FAIL
             * @enum {string}
             */
            readonly status: "WAIT_PROCESS" | "SUCCESS" | "FAIL";
            /**
             * @description * `UNKNOWN` - UNKNOWN
             *     * `REFUSED` - REFUSED
             *     * `NOT_SENT` - NOT_SENT
             *     * `WAITING` - WAITING
             *     * `SKIPPED` - SKIPPED
             *     * `DELIVERED` - DELIVERED
             *     * `RECORDED_ONLY` - RECORDED_ONLY
             * @enum {string}
             */
            readonly outcome: "UNKNOWN" | "REFUSED" | "NOT_SENT" | "WAITING" | "SKIPPED" | "DELIVERED" | "RECORDED_ONLY";
            readonly cause: string | null;
            readonly triedAgain: boolean;
            readonly tryCount: number;
            /** Format: date-time */
            readonly createdAt: string;
            /** Format: date-time */
            readonly completedAt: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        OpeningEntry: {
            id: number;
            /**
             * @description * `PAID` - PAID
             *     * `PARTNER_PAID` - PARTNER_PAID
             *     * `DEDUCTION` - DEDUCTION
             * @enum {string}
             */
            kind: "PAID" | "PARTNER_PAID" | "DEDUCTION";
            /** Format: decimal */
            amount: string;
            valid: boolean;
            createdBy: string;
            /** Format: date-time */
            createdAt: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        OpeningWithdrawalRequest: {
            /** @description Why; it goes into the audit log. */
            reason: string;
            /**
             * @description * `PAID` - PAID
             *     * `PARTNER_PAID` - PARTNER_PAID
             *     * `DEDUCTION` - DEDUCTION
             * @enum {string}
             */
            kind: "PAID" | "PARTNER_PAID" | "DEDUCTION";
            /** Format: int64 */
            entryId: number;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Order: {
            readonly id: number;
            readonly orderNo: string;
            /**
             * @description * `BILLS` - BILLS
             *     * `PAYOUT` - PAYOUT
             * @enum {string}
             */
            readonly kind: "BILLS" | "PAYOUT";
            readonly partnerId: number | null;
            readonly partnerNo: string;
            readonly partnerName: string;
            /** @example 202607 */
            readonly settlementMonth: string;
            /**
             * @description * `OFFLINE` - OFFLINE
             *     * `SIKU_PAYMENT` - SIKU_PAYMENT
             * @enum {string}
             */
            readonly paymentType: "OFFLINE" | "SIKU_PAYMENT";
            /**
             * @description * `ASSEMBLING` - ASSEMBLING
             *     * `IN_REVIEW` - IN_REVIEW
             *     * `REJECTED` - REJECTED
             *     * `WAIT_PAY` - WAIT_PAY
             *     * `PAID` - PAID
             *     * `NO_NEED_PAY` - NO_NEED_PAY
             *     * `PARTLY_PAID` - PARTLY_PAID
             *     * `PAY_FAILED` - PAY_FAILED
             *     * `CANCELLED` - CANCELLED
             * @enum {string}
             */
            readonly status: "ASSEMBLING" | "IN_REVIEW" | "REJECTED" | "WAIT_PAY" | "PAID" | "NO_NEED_PAY" | "PARTLY_PAID" | "PAY_FAILED" | "CANCELLED";
            readonly dataVersion: number;
            readonly reviewPlanId: string;
            readonly submitRound: number;
            readonly approvalAttempt: number | null;
            readonly lineCount: number;
            readonly payableCount: number;
            /** Format: decimal */
            readonly payableAmount: string;
            readonly settledCount: number;
            readonly paidCount: number;
            readonly cancelledCount: number;
            /** Format: decimal */
            readonly paidAmount: string;
            readonly unqualifiedCount: number;
            /** Format: decimal */
            readonly unqualifiedAmount: string;
            readonly warningCount: number;
            readonly leftOutCount: number;
            /**
             * @description What the bank took, not what it paid.
             *
             *     * `NOT_PUSHED` - NOT_PUSHED
             *     * `PUSHING` - PUSHING
             *     * `PUSHED` - PUSHED
             *     * `PARTLY_PUSHED` - PARTLY_PUSHED
             *     * `PUSH_FAILED` - PUSH_FAILED
             * @enum {string}
             */
            readonly pushStatus: "NOT_PUSHED" | "PUSHING" | "PUSHED" | "PARTLY_PUSHED" | "PUSH_FAILED";
            /** Format: decimal */
            readonly pushedAmount: string;
            /** Format: date-time */
            readonly payNotBefore: string | null;
            /** Format: decimal */
            readonly splitAmount: string | null;
            readonly followUpOfId: number | null;
            readonly fileNo: string | null;
            readonly duplicateOfId: number | null;
            readonly heldAsDuplicate: boolean;
            readonly duplicateConfirmedBy: string | null;
            /** @description Why its assembly was given up. */
            readonly failure: string | null;
            /** @description As a small order's request is refused with. */
            readonly failureCode: string | null;
            readonly createdBy: string;
            /** Format: date-time */
            readonly createdAt: string;
            /** Format: date-time */
            readonly submittedAt: string | null;
            /** Format: date-time */
            readonly approvedAt: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        OrderChecks: {
            /** @description False while the order has no batches; the checks then say nothing. */
            built: boolean;
            /** @description All three hold. */
            hold: boolean;
            counts: components["schemas"]["CountCheck"];
            total: components["schemas"]["SumCheck"];
            bank: components["schemas"]["BankCheck"];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        OrderCompany: {
            readonly id: number;
            readonly companyId: number;
            readonly companyNo: string;
            readonly companyName: string;
            readonly payAccountNumber: string;
            readonly payAccountName: string;
            readonly payOpenBank: string;
            readonly payableCount: number;
            /** Format: decimal */
            readonly payableAmount: string;
            readonly settledCount: number;
            readonly paidCount: number;
            readonly cancelledCount: number;
            /** Format: decimal */
            readonly paidAmount: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        OrderDetail: {
            readonly id: number;
            readonly orderNo: string;
            /**
             * @description * `BILLS` - BILLS
             *     * `PAYOUT` - PAYOUT
             * @enum {string}
             */
            readonly kind: "BILLS" | "PAYOUT";
            readonly partnerId: number | null;
            readonly partnerNo: string;
            readonly partnerName: string;
            /** @example 202607 */
            readonly settlementMonth: string;
            /**
             * @description * `OFFLINE` - OFFLINE
             *     * `SIKU_PAYMENT` - SIKU_PAYMENT
             * @enum {string}
             */
            readonly paymentType: "OFFLINE" | "SIKU_PAYMENT";
            /**
             * @description * `ASSEMBLING` - ASSEMBLING
             *     * `IN_REVIEW` - IN_REVIEW
             *     * `REJECTED` - REJECTED
             *     * `WAIT_PAY` - WAIT_PAY
             *     * `PAID` - PAID
             *     * `NO_NEED_PAY` - NO_NEED_PAY
             *     * `PARTLY_PAID` - PARTLY_PAID
             *     * `PAY_FAILED` - PAY_FAILED
             *     * `CANCELLED` - CANCELLED
             * @enum {string}
             */
            readonly status: "ASSEMBLING" | "IN_REVIEW" | "REJECTED" | "WAIT_PAY" | "PAID" | "NO_NEED_PAY" | "PARTLY_PAID" | "PAY_FAILED" | "CANCELLED";
            readonly dataVersion: number;
            readonly reviewPlanId: string;
            readonly submitRound: number;
            readonly approvalAttempt: number | null;
            readonly lineCount: number;
            readonly payableCount: number;
            /** Format: decimal */
            readonly payableAmount: string;
            readonly settledCount: number;
            readonly paidCount: number;
            readonly cancelledCount: number;
            /** Format: decimal */
            readonly paidAmount: string;
            readonly unqualifiedCount: number;
            /** Format: decimal */
            readonly unqualifiedAmount: string;
            readonly warningCount: number;
            readonly leftOutCount: number;
            /**
             * @description What the bank took, not what it paid.
             *
             *     * `NOT_PUSHED` - NOT_PUSHED
             *     * `PUSHING` - PUSHING
             *     * `PUSHED` - PUSHED
             *     * `PARTLY_PUSHED` - PARTLY_PUSHED
             *     * `PUSH_FAILED` - PUSH_FAILED
             * @enum {string}
             */
            readonly pushStatus: "NOT_PUSHED" | "PUSHING" | "PUSHED" | "PARTLY_PUSHED" | "PUSH_FAILED";
            /** Format: decimal */
            readonly pushedAmount: string;
            /** Format: date-time */
            readonly payNotBefore: string | null;
            /** Format: decimal */
            readonly splitAmount: string | null;
            readonly followUpOfId: number | null;
            readonly fileNo: string | null;
            readonly duplicateOfId: number | null;
            readonly heldAsDuplicate: boolean;
            readonly duplicateConfirmedBy: string | null;
            /** @description Why its assembly was given up. */
            readonly failure: string | null;
            /** @description As a small order's request is refused with. */
            readonly failureCode: string | null;
            readonly createdBy: string;
            /** Format: date-time */
            readonly createdAt: string;
            /** Format: date-time */
            readonly submittedAt: string | null;
            /** Format: date-time */
            readonly approvedAt: string | null;
            /** @description What the file held unread. */
            readonly fileNotes: string[];
            readonly followUpIds: number[];
            /** @description The latest verdict of the current round. */
            readonly review: components["schemas"]["ReviewProgress"] | null;
            /** @description The task that assembles it; null for a small order. */
            readonly task: components["schemas"]["Task"] | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        OrderLine: {
            readonly id: number;
            readonly lineNo: number;
            readonly dataVersion: number;
            /**
             * @description * `PAYABLE` - PAYABLE
             *     * `UNQUALIFIED` - UNQUALIFIED
             * @enum {string}
             */
            readonly type: "PAYABLE" | "UNQUALIFIED";
            /**
             * @description * `UNREVIEWED` - UNREVIEWED
             *     * `REVIEW_APPROVED` - REVIEW_APPROVED
             *     * `UNQUALIFIED_EFFECTIVE` - UNQUALIFIED_EFFECTIVE
             * @enum {string}
             */
            readonly status: "UNREVIEWED" | "REVIEW_APPROVED" | "UNQUALIFIED_EFFECTIVE";
            /** Format: decimal */
            readonly amount: string;
            readonly companyId: number | null;
            readonly payeeName: string;
            readonly payeeCard: string;
            readonly payeeBank: string;
            readonly memo: string;
            readonly sourceRow: number | null;
            readonly scopeId: number | null;
            readonly stationNo: string;
            readonly partnerStationNo: string;
            /** @example 202607 */
            readonly month: string | null;
            readonly rootLineId: number | null;
            /**
             * @description * `RENT_CHECK_FAILED` - RENT_CHECK_FAILED
             *     * `SMALL_BILL_MISSING` - SMALL_BILL_MISSING
             *     * `PAYEE_MISSING` - PAYEE_MISSING
             *     * `PAYEE_MISMATCH` - PAYEE_MISMATCH
             *     * `COMPANY_MISSING` - COMPANY_MISSING
             *     * `ACCOUNT_CAP_EXCEEDED` - ACCOUNT_CAP_EXCEEDED
             *     * `EXCLUDED_BY_REVIEWER` - EXCLUDED_BY_REVIEWER
             * @enum {string|null}
             */
            readonly unqualifiedReason: "RENT_CHECK_FAILED" | "SMALL_BILL_MISSING" | "PAYEE_MISSING" | "PAYEE_MISMATCH" | "COMPANY_MISSING" | "ACCOUNT_CAP_EXCEEDED" | "EXCLUDED_BY_REVIEWER" | null;
            readonly reviewerReason: string | null;
            /**
             * @description * `CARD_CHANGED` - CARD_CHANGED
             *     * `PAYEE_CORRECTED` - PAYEE_CORRECTED
             *     * `EQUAL_ROWS` - EQUAL_ROWS
             * @enum {string|null}
             */
            readonly warning: "CARD_CHANGED" | "PAYEE_CORRECTED" | "EQUAL_ROWS" | null;
            /**
             * @description * `PAID` - PAID
             *     * `PARTLY_PAID` - PARTLY_PAID
             *     * `FAILED` - FAILED
             *     * `CANCELLED` - CANCELLED
             *     * `REVERSED` - REVERSED
             * @enum {string|null}
             */
            readonly result: "PAID" | "PARTLY_PAID" | "FAILED" | "CANCELLED" | "REVERSED" | null;
            /** Format: decimal */
            readonly paidAmount: string;
            readonly resultReason: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        OrderNotice: {
            /**
             * @description Null where there is nothing to tell, or nothing yet.
             *
             *     * `UNKNOWN` - UNKNOWN
             *     * `REFUSED` - REFUSED
             *     * `NOT_SENT` - NOT_SENT
             *     * `WAITING` - WAITING
             *     * `SKIPPED` - SKIPPED
             *     * `DELIVERED` - DELIVERED
             *     * `RECORDED_ONLY` - RECORDED_ONLY
             * @enum {string|null}
             */
            outcome: "UNKNOWN" | "REFUSED" | "NOT_SENT" | "WAITING" | "SKIPPED" | "DELIVERED" | "RECORDED_ONLY" | null;
            pageCount: number;
            deliveredPages: number;
            /** @description The first page with that outcome. */
            noticeId: number | null;
            readonly cause: string | null;
            /** Format: date-time */
            completedAt: string | null;
            /** @description Its task tries again by itself, while its retries last. */
            triedAgain: boolean;
            canResend: boolean;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Overpayment: {
            /** Format: decimal */
            readonly amount: string;
            /** Format: decimal */
            readonly notedAmount: string;
            readonly recoveryNote: string | null;
            readonly notedBy: string | null;
            /** Format: date-time */
            readonly notedAt: string | null;
        };
        PaginatedAccountList: {
            results: components["schemas"]["Account"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedAttemptList: {
            results: components["schemas"]["Attempt"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedAuditEntryList: {
            results: components["schemas"]["AuditEntry"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedBankEntryList: {
            results: components["schemas"]["BankEntry"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedBankFileList: {
            results: components["schemas"]["BankFile"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedBatchList: {
            results: components["schemas"]["Batch"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedBillList: {
            results: components["schemas"]["Bill"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedBreakList: {
            results: components["schemas"]["Break"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedCompanyList: {
            results: components["schemas"]["Company"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedDeliveryTryList: {
            results: components["schemas"]["DeliveryTry"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedDetailList: {
            results: components["schemas"]["Detail"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedExplanationList: {
            results: components["schemas"]["Explanation"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedGatewayList: {
            results: components["schemas"]["Gateway"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedGatewayRequestList: {
            results: components["schemas"]["GatewayRequest"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedImportErrorList: {
            results: components["schemas"]["ImportError"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedImportList: {
            results: components["schemas"]["Import"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedLedgerEntryList: {
            results: components["schemas"]["LedgerEntry"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedLeftOutList: {
            results: components["schemas"]["LeftOut"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedListedAccountList: {
            results: components["schemas"]["ListedAccount"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedMonthEndList: {
            results: components["schemas"]["MonthEnd"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedNoticePageList: {
            results: components["schemas"]["NoticePage"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedOrderCompanyList: {
            results: components["schemas"]["OrderCompany"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedOrderLineList: {
            results: components["schemas"]["OrderLine"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedOrderList: {
            results: components["schemas"]["Order"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedPartnerList: {
            results: components["schemas"]["Partner"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedPersonList: {
            results: components["schemas"]["Person"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedRefreshList: {
            results: components["schemas"]["Refresh"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedReversalItemList: {
            results: components["schemas"]["ReversalItem"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedReversalList: {
            results: components["schemas"]["Reversal"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedReviewLogList: {
            results: components["schemas"]["ReviewLog"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedReviewProgressList: {
            results: components["schemas"]["ReviewProgress"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedReviewedBillList: {
            results: components["schemas"]["ReviewedBill"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedSettlementList: {
            results: components["schemas"]["Settlement"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedStatementList: {
            results: components["schemas"]["Statement"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedTaskList: {
            results: components["schemas"]["Task"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        PaginatedTokenList: {
            results: components["schemas"]["Token"][];
            /** @description Null on the last page. */
            nextCursor: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Partner: {
            readonly id: number;
            readonly partnerNo: string;
            readonly partnerName: string;
            readonly payWithoutPlatformBill: boolean;
            /** Format: decimal */
            readonly splitAmount: string | null;
            /**
             * @description * `MONTHLY_PREVIOUS` - MONTHLY_PREVIOUS
             *     * `MONTHLY_CURRENT` - MONTHLY_CURRENT
             *     * `QUARTERLY` - QUARTERLY
             *     * `HALF_YEARLY` - HALF_YEARLY
             *     * `YEARLY` - YEARLY
             *     * `GENERATED_BILLS` - GENERATED_BILLS
             *     * `COMPOSITE` - COMPOSITE
             * @enum {string}
             */
            readonly paymentCycle: "MONTHLY_PREVIOUS" | "MONTHLY_CURRENT" | "QUARTERLY" | "HALF_YEARLY" | "YEARLY" | "GENERATED_BILLS" | "COMPOSITE";
            readonly payMonths: number[];
            readonly compositeCycles: components["schemas"]["CompositeCycle"][];
            readonly partnerConfigVersion: number;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        PartnerAccount: {
            readonly payeeName: string;
            readonly payeeCard: string;
            readonly payeeBank: string;
            readonly companyNo: string | null;
            readonly companyName: string | null;
            /** Format: decimal */
            readonly openingPaidAmount: string;
            /** Format: decimal */
            readonly cumulativeDeductionAmount: string;
            /** Format: decimal */
            readonly paymentResultPaidAmount: string;
            /** Format: decimal */
            readonly paidAmount: string;
            /** Format: decimal */
            readonly withheldUnpaidRentAmount: string;
            readonly partnerStationNo: string;
            /** @example 202607 */
            readonly latestDeductionMonth: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        PasswordChangeRequest: {
            oldPassword: string;
            newPassword: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        PatchedCompanyChangeRequest: {
            companyName?: string;
            assetManager?: string;
            payAccountNumber?: string;
            payAccountName?: string;
            payOpenBank?: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        PatchedPartnerChangeRequest: {
            partnerName?: string;
            payWithoutPlatformBill?: boolean;
            /**
             * Format: decimal
             * @description Null pays each line whole.
             */
            splitAmount?: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        PatchedPersonChangeRequest: {
            displayName?: string;
            password?: string;
            roles?: ("viewer" | "operator" | "reviewer" | "treasurer" | "admin")[];
            /** @description Null is every partner. */
            partnerIds?: number[] | null;
            isActive?: boolean;
            reason?: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        PatchedScheduleChangeRequest: {
            enabled?: boolean;
            everySeconds?: number;
            cron?: string;
            parameters?: {
                [key: string]: unknown;
            };
            reason?: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        PayNotBeforeRequest: {
            /** @description Why; it goes into the audit log. */
            reason: string;
            /**
             * Format: date-time
             * @description Null lets it be sent now.
             */
            payNotBefore: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Payment: {
            readonly id: number;
            /**
             * @description * `TREASURY_RESERVED` - TREASURY_RESERVED
             *     * `OFFLINE_IMPORT` - OFFLINE_IMPORT
             * @enum {string}
             */
            readonly source: "TREASURY_RESERVED" | "OFFLINE_IMPORT";
            /** Format: decimal */
            readonly amount: string;
            readonly reference: string;
            readonly reason: string | null;
            readonly paymentOrderId: number | null;
            readonly orderBillId: number | null;
            /** Format: date-time */
            readonly createdAt: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        PaymentActionRequestRequest: {
            /** Format: int64 */
            orderId: number;
            /** @description Only these batches. */
            batchNos?: string[];
            /** @description Only these details. */
            serials?: string[];
            /**
             * @description * `pause` - pause
             *     * `resume` - resume
             *     * `cancel` - cancel
             *     * `close` - close
             * @enum {string}
             */
            action: "pause" | "resume" | "cancel" | "close";
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        PaymentSummary: {
            orderId: number;
            orderNo: string;
            /** @description Details built so far; a split line has several. */
            totalCount: number;
            /** Format: decimal */
            totalAmount: string;
            groups: components["schemas"]["MoneyGroups"];
            /** @description The unsent details of batches that wait for a person. */
            stopped: components["schemas"]["Counted"];
            /** @description Held back by the recheck or returned, and not closed. */
            held: components["schemas"]["Counted"];
            states: components["schemas"]["StateTotal"][];
            batches: components["schemas"]["BatchTile"][];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        PayoutOrderRequest: {
            /**
             * @description SIKU_PAYMENT, the treasury, by default.
             *
             *     * `OFFLINE` - OFFLINE
             *     * `SIKU_PAYMENT` - SIKU_PAYMENT
             * @enum {string}
             */
            paymentType?: "OFFLINE" | "SIKU_PAYMENT";
            /** @description Generated unless it is given. */
            reviewPlanId?: string;
            /** Format: date-time */
            payNotBefore?: string | null;
            /** Format: binary */
            file: Blob;
            /** @description With the pay period, the identity of the file. */
            fileNo: string;
            /** @example 202607 */
            payPeriod: string;
            /** @description The paying company. */
            companyNo: string;
            declaredCount?: number;
            /** Format: decimal */
            declaredTotal?: string;
            /**
             * @description Go on with the valid rows, and list the others.
             * @default false
             */
            skipBadRows?: boolean;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Person: {
            readonly id: number;
            readonly username: string;
            readonly displayName: string;
            readonly roles: ("viewer" | "operator" | "reviewer" | "treasurer" | "admin")[];
            readonly partnerIds: number[] | null;
            readonly isActive: boolean;
            /** Format: date-time */
            readonly lastLogin: string | null;
            /** Format: date-time */
            readonly createdAt: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        PlatformAccount: {
            readonly payeeName: string;
            readonly payeeCard: string;
            readonly payeeBank: string;
            readonly companyNo: string | null;
            readonly companyName: string | null;
            /** Format: decimal */
            readonly openingPaidAmount: string;
            /** Format: decimal */
            readonly cumulativeDeductionAmount: string;
            /** Format: decimal */
            readonly paymentResultPaidAmount: string;
            /** Format: decimal */
            readonly paidAmount: string;
            /** Format: decimal */
            readonly withheldUnpaidRentAmount: string;
            /** @example 202607 */
            readonly incomeStartMonth: string;
            /** @example 202607 */
            readonly incomeEndMonth: string | null;
            readonly filingMode: string | null;
            readonly shareRule: string | null;
            /** Format: decimal */
            readonly openingDeductionAmount: string;
            /** @example 202607 */
            readonly currentPayableCutoffMonth: string | null;
            /** Format: decimal */
            readonly currentPayableAmount: string;
            readonly billMissingFlag: boolean;
            readonly billMissingMonths: string[];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        PreviewedBreaksRequest: {
            breakIds?: number[];
            /** @description In place of ids: every open break of this batch. */
            batchNo?: string;
            /**
             * @description Only the breaks of this kind.
             *
             *     * `NOT_AT_BANK` - NOT_AT_BANK
             *     * `PAID_AT_BANK` - PAID_AT_BANK
             *     * `ABSENT_HERE` - ABSENT_HERE
             *     * `UNMATCHED_CREDIT` - UNMATCHED_CREDIT
             *     * `OTHER_AMOUNT` - OTHER_AMOUNT
             *     * `OTHER_ACCOUNT` - OTHER_ACCOUNT
             *     * `PAID_TWICE` - PAID_TWICE
             *     * `CONFLICTING_ENTRIES` - CONFLICTING_ENTRIES
             *     * `ANSWER_DIFFERS` - ANSWER_DIFFERS
             *     * `ANSWER_CONTRADICTS` - ANSWER_CONTRADICTS
             *     * `OUTDATED_ORDER` - OUTDATED_ORDER
             * @enum {string}
             */
            kind?: "NOT_AT_BANK" | "PAID_AT_BANK" | "ABSENT_HERE" | "UNMATCHED_CREDIT" | "OTHER_AMOUNT" | "OTHER_ACCOUNT" | "PAID_TWICE" | "CONFLICTING_ENTRIES" | "ANSWER_DIFFERS" | "ANSWER_CONTRADICTS" | "OUTDATED_ORDER";
            /** @description Why; it goes into the audit log. */
            reason: string;
            /** @description As the preview showed it. */
            expectedCount?: number;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Problem: {
            type: string;
            title: string;
            status: number;
            /** @description Stable: programs branch on this. */
            code: string;
            /** @description For people, in the request's language. */
            detail: string;
            errors?: components["schemas"]["FieldProblem"][];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ProposalPreview: {
            count: number;
            /** Format: decimal */
            amount: string;
            /** @description With any, the proposal is refused: choose again without them. */
            refusedCount: number;
            /** @description The first hundred. */
            refused: components["schemas"]["RefusedPayment"][];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ReasonRequest: {
            /** @description Why; it goes into the audit log. */
            reason: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Refresh: {
            id: number;
            partnerId: number;
            partnerNo: string;
            partnerName: string;
            /**
             * @description * `ACCOUNT_STAT_RECALCULATE` - ACCOUNT_STAT_RECALCULATE
             *     * `PAYMENT_FACT_CHANGE` - PAYMENT_FACT_CHANGE
             *     * `HISTORY_BILL_STATUS_INITIALIZE` - HISTORY_BILL_STATUS_INITIALIZE
             * @enum {string}
             */
            bulkType: "ACCOUNT_STAT_RECALCULATE" | "PAYMENT_FACT_CHANGE" | "HISTORY_BILL_STATUS_INITIALIZE";
            /**
             * @description * `BY_CUTOFF_CHANGE` - BY_CUTOFF_CHANGE
             *     * `PARTNER_PAYMENT_CYCLE_CHANGE` - PARTNER_PAYMENT_CYCLE_CHANGE
             *     * `FROM_MONTH` - FROM_MONTH
             *     * `EXACT_FACT_CHANGE` - EXACT_FACT_CHANGE
             * @enum {string}
             */
            strategy: "BY_CUTOFF_CHANGE" | "PARTNER_PAYMENT_CYCLE_CHANGE" | "FROM_MONTH" | "EXACT_FACT_CHANGE";
            /**
             * @description * `PARTNER_ALL` - PARTNER_ALL
             *     * `SMALL_LIST` - SMALL_LIST
             *     * `CONFIG_CHANGE_QUERY` - CONFIG_CHANGE_QUERY
             * @enum {string}
             */
            stationFilterMode: "PARTNER_ALL" | "SMALL_LIST" | "CONFIG_CHANGE_QUERY";
            cause: string;
            /** @example 202607 */
            currentMonth: string;
            /** @example 202607 */
            fromMonth: string | null;
            /**
             * @description For history only.
             * @example 202607
             */
            cutoffMonth: string | null;
            rerunOfId: number | null;
            requestedBy: string;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description * `RUNNING` - RUNNING
             *     * `FAILED` - FAILED
             *     * `PREPARED` - PREPARED
             *     * `STOPPED` - STOPPED
             *     * `PENDING` - PENDING
             *     * `CANCELLED` - CANCELLED
             *     * `SUCCESS` - SUCCESS
             * @enum {string}
             */
            status: "RUNNING" | "FAILED" | "PREPARED" | "STOPPED" | "PENDING" | "CANCELLED" | "SUCCESS";
            finished: boolean;
            /**
             * @description * `FULL_SUCCESS` - FULL_SUCCESS
             *     * `PARTIAL_SUCCESS` - PARTIAL_SUCCESS
             * @enum {string|null}
             */
            finalResult: "FULL_SUCCESS" | "PARTIAL_SUCCESS" | null;
            /** @description Accounts. */
            readonly total: number;
            /** @description Accounts. */
            readonly succeeded: number;
            /** @description Accounts. */
            readonly skipped: number;
            /** @description Accounts. */
            readonly remaining: number;
            /** @description Accounts whose cycle could not be worked out. */
            readonly withoutCutoff: number;
            /** @description Scopes looked at. */
            readonly scopesSeen: number;
            /** @description Scopes changed. */
            readonly scopesChanged: number;
            /** @description History: bills marked as paid. */
            readonly marked: number;
            /** @description History: months with only a platform bill. */
            readonly notPushed: number;
            /** @description History: bills with a lock or a payment, which were not marked. */
            readonly leftToRules: number;
            /** @description Whether skipped accounts are waiting for a rerun. */
            canRerun: boolean;
            snapshotsCaughtUp: boolean;
            /** @description Of its sibling tasks, the one that gives it its status. */
            task: components["schemas"]["Task"];
            taskIds: number[];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        RefreshRequestRequest: {
            /** Format: int64 */
            partnerId: number;
            /**
             * @description Default: the month last named for each account, or today's.
             * @example 202607
             */
            currentMonth?: string;
            /**
             * @description * `ACCOUNT_STAT_RECALCULATE` - ACCOUNT_STAT_RECALCULATE
             *     * `PAYMENT_FACT_CHANGE` - PAYMENT_FACT_CHANGE
             *     * `HISTORY_BILL_STATUS_INITIALIZE` - HISTORY_BILL_STATUS_INITIALIZE
             * @enum {string}
             */
            bulkType?: "ACCOUNT_STAT_RECALCULATE" | "PAYMENT_FACT_CHANGE" | "HISTORY_BILL_STATUS_INITIALIZE";
            /**
             * @description Default: SMALL_LIST with stationNos.
             *
             *     * `PARTNER_ALL` - PARTNER_ALL
             *     * `SMALL_LIST` - SMALL_LIST
             *     * `CONFIG_CHANGE_QUERY` - CONFIG_CHANGE_QUERY
             * @enum {string}
             */
            stationFilterMode?: "PARTNER_ALL" | "SMALL_LIST" | "CONFIG_CHANGE_QUERY";
            stationNos?: string[];
            accountIds?: number[];
            /**
             * @description * `BY_CUTOFF_CHANGE` - BY_CUTOFF_CHANGE
             *     * `PARTNER_PAYMENT_CYCLE_CHANGE` - PARTNER_PAYMENT_CYCLE_CHANGE
             *     * `FROM_MONTH` - FROM_MONTH
             *     * `EXACT_FACT_CHANGE` - EXACT_FACT_CHANGE
             * @enum {string}
             */
            strategy?: "BY_CUTOFF_CHANGE" | "PARTNER_PAYMENT_CYCLE_CHANGE" | "FROM_MONTH" | "EXACT_FACT_CHANGE";
            /** @example 202607 */
            fromMonth?: string | null;
            includePaid?: boolean;
            includeNoNeedPayWhenExpand?: boolean;
            /** @description Bill ids; alone, they name the accounts too. */
            differenceFactIds?: number[];
            /** Format: decimal */
            stationBillDeductionAfterBatch?: string;
            commitGroupSize?: number;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        RefusedPayment: {
            serial: string;
            readonly reason: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ReissueChoiceRequest: {
            /** @description By default, all that can be. */
            lineNos?: number[];
            /** @description For payout lines. A bill is paid to the payee that its account has now. */
            payees?: components["schemas"]["CorrectedPayeeRequest"][];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ReissuePreview: {
            /** @description Lines that would be paid. */
            count: number;
            /** Format: decimal */
            amount: string;
            /** @description Lines taken but not payable. */
            unqualified: {
                [key: string]: number;
            };
            /** @description Lines not taken, by reason. */
            leftOut: {
                [key: string]: number;
            };
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ReissueRequest: {
            /** @description By default, all that can be. */
            lineNos?: number[];
            /** @description For payout lines. A bill is paid to the payee that its account has now. */
            payees?: components["schemas"]["CorrectedPayeeRequest"][];
            /**
             * @description SIKU_PAYMENT, the treasury, by default.
             *
             *     * `OFFLINE` - OFFLINE
             *     * `SIKU_PAYMENT` - SIKU_PAYMENT
             * @enum {string}
             */
            paymentType?: "OFFLINE" | "SIKU_PAYMENT";
            /** @description Generated unless it is given. */
            reviewPlanId?: string;
            /** Format: date-time */
            payNotBefore?: string | null;
            /** @description Why; it goes into the audit log. */
            reason: string;
            /** @description From the preview; nothing is made if it is no longer so. */
            expectedCount: number;
            /**
             * Format: decimal
             * @description From the preview.
             */
            expectedAmount: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ReleaseProposalRequest: {
            /** @description Why; it goes into the audit log. */
            reason: string;
            /** @description Batches sent by hand that the bank never got. */
            neverUploaded?: string[];
            /** @description What goes out again first waits to be resumed. */
            keepPaused?: boolean;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ReleaseRequest: {
            /** @description Why; it goes into the audit log. */
            reason: string;
            /** @description Batches sent by hand that the bank never got. */
            neverUploaded?: string[];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ResubmitRequest: {
            /** @description Generated unless it is given. */
            reviewPlanId?: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Reversal: {
            readonly id: number;
            readonly orderId: number;
            readonly orderNo: string;
            readonly count: number;
            /** Format: decimal */
            readonly amount: string;
            readonly reason: string;
            /**
             * @description * `PROPOSED` - PROPOSED
             *     * `CONFIRMED` - CONFIRMED
             *     * `DECLINED` - DECLINED
             * @enum {string}
             */
            readonly decision: "PROPOSED" | "CONFIRMED" | "DECLINED";
            readonly proposedBy: string;
            /** Format: date-time */
            readonly createdAt: string;
            readonly decidedBy: string | null;
            /** Format: date-time */
            readonly decidedAt: string | null;
            readonly taskId: number | null;
            /** Format: date-time */
            readonly finishedAt: string | null;
            /** @description By the items' status. */
            readonly itemCounts: {
                [key: string]: number;
            };
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ReversalItem: {
            readonly id: number;
            /** Format: int64 */
            readonly detailId: number;
            readonly serial: string;
            /** Format: decimal */
            readonly amount: string;
            /**
             * @description * `WAIT_PUSH` - WAIT_PUSH
             *     * `SENDING` - SENDING
             *     * `WAIT_QUERY` - WAIT_QUERY
             *     * `SUSPENDED` - SUSPENDED
             *     * `PAY_SUCCESS` - PAY_SUCCESS
             *     * `PUSH_PAY_FAIL` - PUSH_PAY_FAIL
             *     * `PAY_FAIL` - PAY_FAIL
             *     * `CLOSED` - CLOSED
             *     * `REFUNDING` - REFUNDING
             *     * `REFUNDED` - REFUNDED
             *     * `REFUND_FAILED` - REFUND_FAILED
             *     * `RETURNED` - RETURNED
             *     * `CANCELLED` - CANCELLED
             * @enum {string}
             */
            readonly detailStatus: "WAIT_PUSH" | "SENDING" | "WAIT_QUERY" | "SUSPENDED" | "PAY_SUCCESS" | "PUSH_PAY_FAIL" | "PAY_FAIL" | "CLOSED" | "REFUNDING" | "REFUNDED" | "REFUND_FAILED" | "RETURNED" | "CANCELLED";
            readonly key: string;
            /**
             * @description * `WAITING` - WAITING
             *     * `ASKED` - ASKED
             *     * `REVERSED` - REVERSED
             *     * `REFUSED` - REFUSED
             *     * `LAPSED` - LAPSED
             * @enum {string}
             */
            readonly status: "WAITING" | "ASKED" | "REVERSED" | "REFUSED" | "LAPSED";
            readonly bankMessage: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ReviewLog: {
            readonly id: number;
            /**
             * @description * `SUBMITTED` - SUBMITTED
             *     * `APPROVED` - APPROVED
             *     * `REJECTED` - REJECTED
             *     * `CANCELLED` - CANCELLED
             * @enum {string}
             */
            readonly action: "SUBMITTED" | "APPROVED" | "REJECTED" | "CANCELLED";
            readonly dataVersion: number;
            readonly reviewPlanId: string;
            readonly submitRound: number;
            readonly person: string;
            readonly comment: string;
            /** Format: decimal */
            readonly payableAmount: string;
            /** Format: date-time */
            readonly createdAt: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ReviewProgress: {
            readonly id: number;
            readonly paymentOrderId: number;
            readonly dataVersion: number;
            readonly reviewPlanId: string;
            readonly submitRound: number;
            readonly approvalAttempt: number;
            readonly passed: boolean;
            readonly approver: string;
            readonly comment: string;
            /** Format: decimal */
            readonly expectedAmount: string | null;
            readonly excludedCount: number;
            readonly receivedFrom: string;
            /** Format: date-time */
            readonly createdAt: string;
            /**
             * @description The first phase that is not complete.
             *
             *     * `LINES` - LINES
             *     * `FINALIZE` - FINALIZE
             *     * `LOCK_RELEASE` - LOCK_RELEASE
             *     * `REFRESH` - REFRESH
             *     * `DONE` - DONE
             * @enum {string}
             */
            readonly phase: "LINES" | "FINALIZE" | "LOCK_RELEASE" | "REFRESH" | "DONE";
            /**
             * @description * `PROCESSING` - PROCESSING
             *     * `SUCCESS` - SUCCESS
             *     * `SUPERSEDED` - SUPERSEDED
             * @enum {string}
             */
            readonly mainTaskStatus: "PROCESSING" | "SUCCESS" | "SUPERSEDED";
            /** Format: date-time */
            readonly finalizeTime: string | null;
            readonly lineTotal: number;
            readonly lineSuccess: number;
            readonly lockReleaseTotal: number;
            readonly lockReleaseSuccess: number;
            readonly refreshShardTotal: number;
            readonly refreshShardSuccess: number;
            /** @description The task that carries the verdict out, up to FINALIZE. */
            readonly task: components["schemas"]["Task"] | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        ReviewedBill: {
            readonly id: number;
            readonly accountId: number;
            readonly partnerId: number;
            readonly stationNo: string;
            /** @example 202607 */
            readonly month: string;
            /** Format: decimal */
            readonly rent: string | null;
            /** Format: decimal */
            readonly preRent: string | null;
            /** Format: decimal */
            readonly deductionAmount: string | null;
            /** Format: decimal */
            readonly paidAmount: string;
            /** Format: decimal */
            readonly currentPaymentAmount: string | null;
            /**
             * @description * `NOTHING_TO_PAY` - NOTHING_TO_PAY
             *     * `UNPAID` - UNPAID
             *     * `IN_REVIEW` - IN_REVIEW
             *     * `AWAITING_PAYMENT` - AWAITING_PAYMENT
             *     * `PAID` - PAID
             *     * `PARTLY_PAID` - PARTLY_PAID
             *     * `FAILED` - FAILED
             *     * `PARTNER_NOT_PUSHED` - PARTNER_NOT_PUSHED
             * @enum {string|null}
             */
            readonly paymentStatus: "NOTHING_TO_PAY" | "UNPAID" | "IN_REVIEW" | "AWAITING_PAYMENT" | "PAID" | "PARTLY_PAID" | "FAILED" | "PARTNER_NOT_PUSHED" | null;
            /**
             * @description * `PASSED` - PASSED
             *     * `EXCEEDS_AVAILABLE` - EXCEEDS_AVAILABLE
             *     * `SMALL_BILL_MISSING` - SMALL_BILL_MISSING
             *     * `PARTNER_BILL_MISSING` - PARTNER_BILL_MISSING
             * @enum {string|null}
             */
            readonly preRentCheckResult: "PASSED" | "EXCEEDS_AVAILABLE" | "SMALL_BILL_MISSING" | "PARTNER_BILL_MISSING" | null;
            readonly latestPaymentOrderId: number | null;
            /** Format: date-time */
            readonly refreshedAt: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Schedule: {
            name: string;
            aliases: string[];
            enabled: boolean;
            everySeconds: number | null;
            /** @description In the business time zone. */
            cron: string | null;
            parameters: {
                [key: string]: unknown;
            };
            nextFireTimes: string[];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Selection: {
            readonly id: number;
            readonly action: string;
            readonly orderId: number;
            readonly count: number;
            /** Format: decimal */
            readonly amount: string;
            readonly previewedBy: string;
            /** Format: date-time */
            readonly createdAt: string;
            readonly confirmedBy: string | null;
            /** Format: date-time */
            readonly confirmedAt: string | null;
            readonly reason: string;
            readonly appliedCount: number;
            /** Format: decimal */
            readonly appliedAmount: string;
            /** Format: date-time */
            readonly finishedAt: string | null;
            /** @description What carries out a cancel or close, or wakes what was resumed. */
            readonly task: components["schemas"]["Task"] | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Session: {
            /** @description Null when nobody is logged in. */
            caller: components["schemas"]["Caller"] | null;
            /** @description A session sends this as X-CSRFToken with each write. */
            csrfToken: string;
            timeZone: string;
            currency: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Settlement: {
            readonly id: number;
            readonly orderId: number;
            readonly orderNo: string;
            readonly count: number;
            /** Format: decimal */
            readonly amount: string;
            readonly reason: string;
            /**
             * @description * `PROPOSED` - PROPOSED
             *     * `CONFIRMED` - CONFIRMED
             *     * `DECLINED` - DECLINED
             * @enum {string}
             */
            readonly decision: "PROPOSED" | "CONFIRMED" | "DECLINED";
            readonly proposedBy: string;
            /** Format: date-time */
            readonly createdAt: string;
            readonly decidedBy: string | null;
            /** Format: date-time */
            readonly decidedAt: string | null;
            /**
             * @description * `PAID` - PAID
             *     * `FAILED` - FAILED
             * @enum {string}
             */
            readonly outcome: "PAID" | "FAILED";
            readonly batchId: number;
            readonly batchNo: string;
            readonly detailIds: number[];
            readonly settledCount: number;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        SettlementChoiceRequest: {
            serials?: string[];
            detailIds?: number[];
            /**
             * @description * `PAID` - PAID
             *     * `FAILED` - FAILED
             * @enum {string}
             */
            outcome: "PAID" | "FAILED";
            /** @description In place of payments: all of this batch that are open. */
            batchNo?: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        StartedTasks: {
            tasks: components["schemas"]["Task"][];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        StateTotal: {
            count: number;
            /** Format: decimal */
            amount: string;
            /**
             * @description * `WAIT_PUSH` - WAIT_PUSH
             *     * `SENDING` - SENDING
             *     * `WAIT_QUERY` - WAIT_QUERY
             *     * `SUSPENDED` - SUSPENDED
             *     * `PAY_SUCCESS` - PAY_SUCCESS
             *     * `PUSH_PAY_FAIL` - PUSH_PAY_FAIL
             *     * `PAY_FAIL` - PAY_FAIL
             *     * `CLOSED` - CLOSED
             *     * `REFUNDING` - REFUNDING
             *     * `REFUNDED` - REFUNDED
             *     * `REFUND_FAILED` - REFUND_FAILED
             *     * `RETURNED` - RETURNED
             *     * `CANCELLED` - CANCELLED
             * @enum {string}
             */
            status: "WAIT_PUSH" | "SENDING" | "WAIT_QUERY" | "SUSPENDED" | "PAY_SUCCESS" | "PUSH_PAY_FAIL" | "PAY_FAIL" | "CLOSED" | "REFUNDING" | "REFUNDED" | "REFUND_FAILED" | "RETURNED" | "CANCELLED";
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Statement: {
            readonly id: number;
            readonly name: string;
            readonly gatewayId: number | null;
            readonly accountNumber: string;
            /** Format: date */
            readonly periodFrom: string | null;
            /** Format: date */
            readonly periodTo: string | null;
            /**
             * @description * `READING` - READING
             *     * `MATCHING` - MATCHING
             *     * `DONE` - DONE
             *     * `REFUSED` - REFUSED
             * @enum {string}
             */
            readonly status: "READING" | "MATCHING" | "DONE" | "REFUSED";
            readonly error: string | null;
            readonly rowErrors: components["schemas"]["StatementRowError"][];
            readonly warnings: string[];
            readonly entryCount: number;
            readonly foreignCount: number;
            readonly addedCount: number;
            /** @description By new state. */
            readonly changes: {
                [key: string]: number;
            };
            readonly breaksOpened: number;
            readonly taskId: number | null;
            readonly createdBy: string;
            /** Format: date-time */
            readonly createdAt: string;
            /** Format: date-time */
            readonly finishedAt: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        StatementFetchRequest: {
            /** @description Left out: every paying account. */
            accountNumber?: string;
            /**
             * Format: date
             * @description Left out: the first day that is not covered yet.
             */
            since?: string;
            /**
             * Format: date
             * @description Left out: today.
             */
            until?: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        StatementRowError: {
            row: number | null;
            column: string | null;
            readonly message: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        StatementUploadRequest: {
            /**
             * Format: binary
             * @description CSV, Excel, camt.053, camt.054 or pain.002.
             */
            file: Blob;
            /** @description The paying account. Its gateway's saved columns apply. */
            accountNumber?: string;
            /** @description Stands for its paying account. */
            companyNo?: string;
            /**
             * Format: date
             * @description The file has every booking from this day on.
             */
            periodFrom?: string;
            /** Format: date */
            periodTo?: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Submission: {
            readonly paymentOrderId: number;
            readonly dataVersion: number;
            readonly reviewPlanId: string;
            readonly submitRound: number;
            /** Format: decimal */
            readonly payableAmount: string;
            readonly submittedBy: string;
            readonly order: components["schemas"]["Order"];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        SumCheck: {
            holds: boolean;
            /** Format: decimal */
            orderAmount: string;
            parts: components["schemas"]["MoneyParts"];
            /** Format: decimal */
            difference: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Task: {
            readonly id: number;
            readonly taskType: string;
            readonly taskCode: string;
            readonly businessKey: string;
            readonly orderId: number | null;
            readonly partnerId: number | null;
            readonly actor: string;
            readonly correlationId: string;
            /**
             * @description * `PENDING` - PENDING
             *     * `RUNNING` - RUNNING
             *     * `SUCCESS` - SUCCESS
             *     * `FAILED` - FAILED
             *     * `CANCELLED` - CANCELLED
             * @enum {string}
             */
            readonly status: "PENDING" | "RUNNING" | "SUCCESS" | "FAILED" | "CANCELLED";
            readonly finished: boolean;
            /** @description It needs a person. */
            readonly exhausted: boolean;
            readonly cancelling: boolean;
            readonly prepared: boolean;
            readonly stopRequested: boolean;
            readonly rerunRequested: boolean;
            readonly runningAttempt: number;
            readonly retryCount: number;
            readonly maxRetryCount: number;
            readonly counters: {
                [key: string]: unknown;
            };
            readonly result: unknown;
            /** @description The last error, or why the task waits. */
            readonly message: string | null;
            readonly cancelReason: string | null;
            /** @description Null where the task can be cancelled. */
            readonly cancelInstead: string | null;
            /** Format: date-time */
            readonly createdAt: string;
            /** Format: date-time */
            readonly nextExecuteTime: string;
            /** Format: date-time */
            readonly waitingSince: string | null;
            /** Format: date-time */
            readonly finishedAt: string | null;
            readonly worker: string;
            /** Format: date-time */
            readonly claimedAt: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Template: {
            kind: string;
            columns: components["schemas"]["TemplateColumn"][];
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        TemplateColumn: {
            name: string;
            /** @description The other headers that it goes by. */
            headers: string[];
            optional: boolean;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        Token: {
            readonly id: number;
            readonly name: string;
            readonly roles: ("viewer" | "operator" | "reviewer" | "treasurer" | "admin")[];
            readonly partnerIds: number[] | null;
            readonly personId: number | null;
            readonly createdBy: string;
            /** Format: date-time */
            readonly createdAt: string;
            /** Format: date-time */
            readonly expiresAt: string | null;
            /** Format: date-time */
            readonly revokedAt: string | null;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        UnbalancedAccount: {
            accountId: number;
            stationNo: string;
            /**
             * Format: decimal
             * @description Payable - deduction - paid, through the cutoff.
             */
            balance: string;
        };
        /** @description `validated_data` keeps snake_case. A check of one field belongs in that field's `validators`. */
        VerdictRequest: {
            /** Format: int64 */
            paymentOrderId: number;
            dataVersion: number;
            reviewPlanId: string;
            submitRound: number;
            approvalAttempt: number;
            passed: boolean;
            /** @description A service must name the person. */
            approver?: string;
            /**
             * Format: decimal
             * @description What is to be paid, without the excluded lines. An approval needs it.
             */
            expectedAmount?: string | null;
            excludedLines?: components["schemas"]["ExcludedLineRequest"][];
            comment?: string;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    accounts_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                onHold?: boolean;
                partnerId?: number;
                /** @description The start of a station number or payee name, or a whole card. At most 1,000 matches of each. */
                search?: string;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedAccountList"];
                };
            };
        };
    };
    accounts_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
        };
    };
    accounts_hold_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
        };
    };
    accounts_openings_list: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpeningEntry"][];
                };
            };
        };
    };
    accounts_release_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
        };
    };
    accounts_withdraw_opening_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["OpeningWithdrawalRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
        };
    };
    attention_list: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AttentionItem"][];
                };
            };
        };
    };
    audit_list: {
        parameters: {
            query?: {
                /** @description An action, or its start, such as `order.`. */
                action?: string;
                /** @description The actor's name. */
                by?: string;
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
                since?: string;
                /** @description Such as `order:12`. */
                target?: string;
                until?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedAuditEntryList"];
                };
            };
        };
    };
    bank_files_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                orderId?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedBankFileList"];
                };
            };
        };
    };
    bank_files_download_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["DownloadRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv; charset=utf-8": Blob;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": Blob;
                };
            };
        };
    };
    batches_list: {
        parameters: {
            query?: {
                batchNo?: string;
                /** @description The last `nextCursor`. */
                cursor?: string;
                /**
                 * @description * `BUILDING` - BUILDING
                 *     * `WAIT_PUSH` - WAIT_PUSH
                 *     * `PUSH_FAIL` - PUSH_FAIL
                 *     * `PUSHED` - PUSHED
                 *     * `PARTLY_PUSHED` - PARTLY_PUSHED
                 *     * `WAIT_DATA_FIX` - WAIT_DATA_FIX
                 *     * `PAUSED` - PAUSED
                 *     * `FINISHED` - FINISHED
                 */
                handleStatus?: "BUILDING" | "WAIT_PUSH" | "PUSH_FAIL" | "PUSHED" | "PARTLY_PUSHED" | "WAIT_DATA_FIX" | "PAUSED" | "FINISHED";
                /** @description Rows in a page. */
                limit?: number;
                orderId?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedBatchList"];
                };
            };
        };
    };
    batches_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Batch"];
                };
            };
        };
    };
    batches_requests_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedGatewayRequestList"];
                };
            };
        };
    };
    bills_list: {
        parameters: {
            query?: {
                accountId?: number;
                /** @description The last `nextCursor`. */
                cursor?: number;
                limit?: number;
                month?: string;
                partnerId?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
                /**
                 * @description * `NOTHING_TO_PAY` - NOTHING_TO_PAY
                 *     * `UNPAID` - UNPAID
                 *     * `IN_REVIEW` - IN_REVIEW
                 *     * `AWAITING_PAYMENT` - AWAITING_PAYMENT
                 *     * `PAID` - PAID
                 *     * `PARTLY_PAID` - PARTLY_PAID
                 *     * `FAILED` - FAILED
                 *     * `PARTNER_NOT_PUSHED` - PARTNER_NOT_PUSHED
                 */
                status?: "NOTHING_TO_PAY" | "UNPAID" | "IN_REVIEW" | "AWAITING_PAYMENT" | "PAID" | "PARTLY_PAID" | "FAILED" | "PARTNER_NOT_PUSHED";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedBillList"];
                };
            };
        };
    };
    bills_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bill"];
                };
            };
        };
    };
    bills_history_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BillHistory"];
                };
            };
        };
    };
    bills_note_recovery_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bill"];
                };
            };
        };
    };
    bills_reviewed_list: {
        parameters: {
            query?: {
                accountId?: number;
                /** @description The last `nextCursor`. */
                cursor?: number;
                limit?: number;
                month?: string;
                partnerId?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
                /**
                 * @description * `NOTHING_TO_PAY` - NOTHING_TO_PAY
                 *     * `UNPAID` - UNPAID
                 *     * `IN_REVIEW` - IN_REVIEW
                 *     * `AWAITING_PAYMENT` - AWAITING_PAYMENT
                 *     * `PAID` - PAID
                 *     * `PARTLY_PAID` - PARTLY_PAID
                 *     * `FAILED` - FAILED
                 *     * `PARTNER_NOT_PUSHED` - PARTNER_NOT_PUSHED
                 */
                status?: "NOTHING_TO_PAY" | "UNPAID" | "IN_REVIEW" | "AWAITING_PAYMENT" | "PAID" | "PARTLY_PAID" | "FAILED" | "PARTNER_NOT_PUSHED";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedReviewedBillList"];
                };
            };
        };
    };
    bills_undo_history_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["HistoryUndoRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HistoryUndone"];
                };
            };
        };
    };
    breaks_list: {
        parameters: {
            query?: {
                batchNo?: string;
                /** @description The last `nextCursor`. */
                cursor?: string;
                detailId?: number;
                /**
                 * @description * `NOT_AT_BANK` - NOT_AT_BANK
                 *     * `PAID_AT_BANK` - PAID_AT_BANK
                 *     * `ABSENT_HERE` - ABSENT_HERE
                 *     * `UNMATCHED_CREDIT` - UNMATCHED_CREDIT
                 *     * `OTHER_AMOUNT` - OTHER_AMOUNT
                 *     * `OTHER_ACCOUNT` - OTHER_ACCOUNT
                 *     * `PAID_TWICE` - PAID_TWICE
                 *     * `CONFLICTING_ENTRIES` - CONFLICTING_ENTRIES
                 *     * `ANSWER_DIFFERS` - ANSWER_DIFFERS
                 *     * `ANSWER_CONTRADICTS` - ANSWER_CONTRADICTS
                 *     * `OUTDATED_ORDER` - OUTDATED_ORDER
                 */
                kind?: "NOT_AT_BANK" | "PAID_AT_BANK" | "ABSENT_HERE" | "UNMATCHED_CREDIT" | "OTHER_AMOUNT" | "OTHER_ACCOUNT" | "PAID_TWICE" | "CONFLICTING_ENTRIES" | "ANSWER_DIFFERS" | "ANSWER_CONTRADICTS" | "OUTDATED_ORDER";
                /** @description Rows in a page. */
                limit?: number;
                open?: boolean;
                orderId?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedBreakList"];
                };
            };
        };
    };
    breaks_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Break"];
                };
            };
        };
    };
    breaks_entries_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedBankEntryList"];
                };
            };
        };
    };
    breaks_preview_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["BreakChoiceRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BreakPreview"];
                };
            };
        };
    };
    breaks_resolve_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BreakResolutionRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BreakTotal"];
                };
            };
        };
    };
    companies_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedCompanyList"];
                };
            };
        };
    };
    companies_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewCompanyRequest"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Company"];
                };
            };
        };
    };
    companies_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Company"];
                };
            };
        };
    };
    companies_partial_update: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PatchedCompanyChangeRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Company"];
                };
            };
        };
    };
    details_list: {
        parameters: {
            query?: {
                batchId?: number;
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Only those held back or returned, and not closed. */
                held?: boolean;
                /** @description Rows in a page. */
                limit?: number;
                lineId?: number;
                orderId?: number;
                /** @description The payments of one bill. */
                scopeId?: number;
                /** @description A whole serial, payee name, card or station number. */
                search?: string;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
                /** @description Repeat it for several. */
                status?: ("WAIT_PUSH" | "SENDING" | "WAIT_QUERY" | "SUSPENDED" | "PAY_SUCCESS" | "PUSH_PAY_FAIL" | "PAY_FAIL" | "CLOSED" | "REFUNDING" | "REFUNDED" | "REFUND_FAILED" | "RETURNED" | "CANCELLED")[];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedDetailList"];
                };
            };
        };
    };
    details_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DetailHistory"];
                };
            };
        };
    };
    explanations_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /**
                 * @description * `PROPOSED` - PROPOSED
                 *     * `CONFIRMED` - CONFIRMED
                 *     * `DECLINED` - DECLINED
                 */
                decision?: "PROPOSED" | "CONFIRMED" | "DECLINED";
                /** @description Rows in a page. */
                limit?: number;
                orderId?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedExplanationList"];
                };
            };
        };
    };
    explanations_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PreviewedBreaksRequest"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Explanation"];
                };
            };
        };
    };
    explanations_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Explanation"];
                };
            };
        };
    };
    explanations_confirm_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Explanation"];
                };
            };
        };
    };
    explanations_decline_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Explanation"];
                };
            };
        };
    };
    exports_list: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Export"][];
                };
            };
        };
    };
    exports_retrieve: {
        parameters: {
            query?: {
                /**
                 * @description * `csv` - csv
                 *     * `xlsx` - xlsx
                 */
                format?: "csv" | "xlsx";
                month?: string;
                orderNo?: string;
                partnerNo?: string;
                /** @description Full card numbers; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                kind: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv; charset=utf-8": Blob;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": Blob;
                };
            };
        };
    };
    gateways_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedGatewayList"];
                };
            };
        };
    };
    gateways_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ConfigureGatewayRequest"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Gateway"];
                };
            };
        };
    };
    gateways_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Gateway"];
                };
            };
        };
    };
    gateways_retire_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Gateway"];
                };
            };
        };
    };
    gateways_kinds_list: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GatewayKind"][];
                };
            };
        };
    };
    imports_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /**
                 * @description * `partners` - partners
                 *     * `companies` - companies
                 *     * `accounts` - accounts
                 *     * `partner-accounts` - partner-accounts
                 *     * `bills` - bills
                 *     * `partner-bills` - partner-bills
                 *     * `offline-payments` - offline-payments
                 */
                kind?: "partners" | "companies" | "accounts" | "partner-accounts" | "bills" | "partner-bills" | "offline-payments";
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
                /**
                 * @description * `CHECKING` - CHECKING
                 *     * `CHECKED` - CHECKED
                 *     * `IMPORTING` - IMPORTING
                 *     * `IMPORTED` - IMPORTED
                 *     * `REFUSED` - REFUSED
                 *     * `DISCARDED` - DISCARDED
                 */
                status?: "CHECKING" | "CHECKED" | "IMPORTING" | "IMPORTED" | "REFUSED" | "DISCARDED";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedImportList"];
                };
            };
        };
    };
    imports_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["ImportUploadRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Import"];
                };
            };
        };
    };
    imports_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Import"];
                };
            };
        };
    };
    imports_confirm_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Import"];
                };
            };
        };
    };
    imports_discard_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Import"];
                };
            };
        };
    };
    imports_error_report_retrieve: {
        parameters: {
            query?: {
                /**
                 * @description * `csv` - csv
                 *     * `xlsx` - xlsx
                 */
                format?: "csv" | "xlsx";
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv; charset=utf-8": Blob;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": Blob;
                };
            };
        };
    };
    imports_errors_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedImportErrorList"];
                };
            };
        };
    };
    jobs_list: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Schedule"][];
                };
            };
        };
    };
    jobs_partial_update: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The job's name, or its name in XXL-Job. */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PatchedScheduleChangeRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Schedule"];
                };
            };
        };
    };
    jobs_run_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The job's name, or its name in XXL-Job. */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["JobRunRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
        };
    };
    ledger_list: {
        parameters: {
            query?: {
                companyId?: number;
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                partnerId?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedLedgerEntryList"];
                };
            };
        };
    };
    ledger_balances_list: {
        parameters: {
            query?: {
                companyId?: number;
                partnerId?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LedgerBalance"][];
                };
            };
        };
    };
    maintenance_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MaintenanceRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Maintenance"];
                };
            };
        };
    };
    month_end_reports_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedMonthEndList"];
                };
            };
        };
    };
    month_end_reports_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewMonthEndRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MonthEnd"];
                };
            };
        };
    };
    month_end_reports_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MonthEndWithRows"];
                };
            };
        };
    };
    month_end_reports_freeze_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MonthEndWithRows"];
                };
            };
        };
    };
    notices_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                orderId?: number;
                partnerId?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
                /**
                 * @description * `WAIT_PROCESS` - WAIT_PROCESS
                 *     * `SUCCESS` - SUCCESS
                 *     * `FAIL` - FAIL
                 */
                status?: "WAIT_PROCESS" | "SUCCESS" | "FAIL";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedNoticePageList"];
                };
            };
        };
    };
    notices_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NoticePage"];
                };
            };
        };
    };
    notices_resend_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
        };
    };
    notices_tries_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedDeliveryTryList"];
                };
            };
        };
    };
    partners_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                partnerNo?: string;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedPartnerList"];
                };
            };
        };
    };
    partners_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewPartnerRequest"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Partner"];
                };
            };
        };
    };
    partners_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Partner"];
                };
            };
        };
    };
    partners_partial_update: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PatchedPartnerChangeRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Partner"];
                };
            };
        };
    };
    partners_announce_cycle_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CycleAnnouncementRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refresh"];
                };
            };
        };
    };
    partners_cycle_update: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CycleRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CycleChanged"];
                };
            };
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CycleChanged"];
                };
            };
        };
    };
    partners_endpoint_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Endpoint"];
                };
            };
        };
    };
    partners_endpoint_update: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["EndpointSettingsRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Endpoint"];
                };
            };
        };
    };
    partners_history_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["HistoryConfirmationRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refresh"];
                };
            };
        };
    };
    partners_history_preview_retrieve: {
        parameters: {
            query?: {
                cutoffMonth?: string;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HistoryPreview"];
                };
            };
        };
    };
    payment_actions_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PaymentActionRequestRequest"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Selection"];
                };
            };
        };
    };
    payment_actions_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Selection"];
                };
            };
        };
    };
    payment_actions_confirm_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Selection"];
                };
            };
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Selection"];
                };
            };
        };
    };
    payment_orders_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /**
                 * @description * `BILLS` - BILLS
                 *     * `PAYOUT` - PAYOUT
                 */
                kind?: "BILLS" | "PAYOUT";
                /** @description Rows in a page. */
                limit?: number;
                partnerId?: number;
                /** @description Part of an order's or a file's number. */
                search?: string;
                settlementMonth?: string;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
                /**
                 * @description * `ASSEMBLING` - ASSEMBLING
                 *     * `IN_REVIEW` - IN_REVIEW
                 *     * `REJECTED` - REJECTED
                 *     * `WAIT_PAY` - WAIT_PAY
                 *     * `PAID` - PAID
                 *     * `NO_NEED_PAY` - NO_NEED_PAY
                 *     * `PARTLY_PAID` - PARTLY_PAID
                 *     * `PAY_FAILED` - PAY_FAILED
                 *     * `CANCELLED` - CANCELLED
                 */
                status?: "ASSEMBLING" | "IN_REVIEW" | "REJECTED" | "WAIT_PAY" | "PAID" | "NO_NEED_PAY" | "PARTLY_PAID" | "PAY_FAILED" | "CANCELLED";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedOrderList"];
                };
            };
        };
    };
    payment_orders_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BillOrderRequest"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderDetail"];
                };
            };
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderDetail"];
                };
            };
        };
    };
    payment_orders_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderDetail"];
                };
            };
        };
    };
    payment_orders_cancel_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderDetail"];
                };
            };
        };
    };
    payment_orders_checks_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderChecks"];
                };
            };
        };
    };
    payment_orders_companies_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedOrderCompanyList"];
                };
            };
        };
    };
    payment_orders_confirm_duplicate_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ConfirmDuplicateRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderDetail"];
                };
            };
        };
    };
    payment_orders_fail_lines_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FailLinesRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderDetail"];
                };
            };
        };
    };
    payment_orders_left_out_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /**
                 * @description * `NO_SUCH_BILL` - NO_SUCH_BILL
                 *     * `ACCOUNT_ON_HOLD` - ACCOUNT_ON_HOLD
                 *     * `IN_ANOTHER_ORDER` - IN_ANOTHER_ORDER
                 *     * `NOTHING_TO_PAY` - NOTHING_TO_PAY
                 *     * `PARTNER_BILL_MISSING` - PARTNER_BILL_MISSING
                 *     * `NO_CUTOFF` - NO_CUTOFF
                 *     * `AFTER_CUTOFF` - AFTER_CUTOFF
                 *     * `BAD_ROW` - BAD_ROW
                 *     * `NOT_SETTLED` - NOT_SETTLED
                 *     * `FOLLOWED_UP` - FOLLOWED_UP
                 *     * `OPEN_BREAK` - OPEN_BREAK
                 */
                reason?: "NO_SUCH_BILL" | "ACCOUNT_ON_HOLD" | "IN_ANOTHER_ORDER" | "NOTHING_TO_PAY" | "PARTNER_BILL_MISSING" | "NO_CUTOFF" | "AFTER_CUTOFF" | "BAD_ROW" | "NOT_SETTLED" | "FOLLOWED_UP" | "OPEN_BREAK";
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedLeftOutList"];
                };
            };
        };
    };
    payment_orders_lines_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description An earlier version; the current one by default. */
                dataVersion?: number;
                /** @description Rows in a page. */
                limit?: number;
                /**
                 * @description * `UNQUALIFIED` - UNQUALIFIED
                 *     * `WARNINGS` - WARNINGS
                 *     * `NOT_PAID_IN_FULL` - NOT_PAID_IN_FULL
                 */
                only?: "UNQUALIFIED" | "WARNINGS" | "NOT_PAID_IN_FULL";
                /** @description A whole name, card, station number or line number. */
                search?: string;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedOrderLineList"];
                };
            };
        };
    };
    payment_orders_notice_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderNotice"];
                };
            };
        };
    };
    payment_orders_pay_not_before_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PayNotBeforeRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderDetail"];
                };
            };
        };
    };
    payment_orders_payments_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaymentSummary"];
                };
            };
        };
    };
    payment_orders_reissue_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReissueRequest"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderDetail"];
                };
            };
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderDetail"];
                };
            };
        };
    };
    payment_orders_reissue_preview_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ReissueChoiceRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReissuePreview"];
                };
            };
        };
    };
    payment_orders_resubmit_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ResubmitRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderDetail"];
                };
            };
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderDetail"];
                };
            };
        };
    };
    payment_orders_review_log_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedReviewLogList"];
                };
            };
        };
    };
    payment_orders_payout_files_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["PayoutOrderRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderDetail"];
                };
            };
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderDetail"];
                };
            };
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderDetail"];
                };
            };
        };
    };
    people_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedPersonList"];
                };
            };
        };
    };
    people_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewPersonRequest"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Person"];
                };
            };
        };
    };
    people_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Person"];
                };
            };
        };
    };
    people_partial_update: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PatchedPersonChangeRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Person"];
                };
            };
        };
    };
    refreshes_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                partnerId?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
                /** @description The refresh that this task belongs to. */
                taskId?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedRefreshList"];
                };
            };
        };
    };
    refreshes_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RefreshRequestRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refresh"];
                };
            };
        };
    };
    refreshes_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refresh"];
                };
            };
        };
    };
    refreshes_accounts_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedListedAccountList"];
                };
            };
        };
    };
    refreshes_cancel_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refresh"];
                };
            };
        };
    };
    refreshes_rerun_skipped_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refresh"];
                };
            };
        };
    };
    refreshes_resume_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refresh"];
                };
            };
        };
    };
    refreshes_stop_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refresh"];
                };
            };
        };
    };
    restore_hold_check_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StartedTasks"];
                };
            };
        };
    };
    restore_hold_confirm_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReleaseRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
        };
    };
    restore_hold_propose_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReleaseProposalRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HoldState"];
                };
            };
        };
    };
    restore_hold_state_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HoldState"];
                };
            };
        };
    };
    reversals_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /**
                 * @description * `PROPOSED` - PROPOSED
                 *     * `CONFIRMED` - CONFIRMED
                 *     * `DECLINED` - DECLINED
                 */
                decision?: "PROPOSED" | "CONFIRMED" | "DECLINED";
                /** @description Rows in a page. */
                limit?: number;
                orderId?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedReversalList"];
                };
            };
        };
    };
    reversals_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewReversalRequest"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reversal"];
                };
            };
        };
    };
    reversals_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reversal"];
                };
            };
        };
    };
    reversals_confirm_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reversal"];
                };
            };
        };
    };
    reversals_decline_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reversal"];
                };
            };
        };
    };
    reversals_items_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedReversalItemList"];
                };
            };
        };
    };
    reversals_preview_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ChosenPaymentsRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProposalPreview"];
                };
            };
        };
    };
    review_callbacks_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                paymentOrderId?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedReviewProgressList"];
                };
            };
        };
    };
    review_callbacks_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["VerdictRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReviewProgress"];
                };
            };
        };
    };
    review_callbacks_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReviewProgress"];
                };
            };
        };
    };
    review_feed_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`; without it, from the start. */
                cursor?: number;
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Feed"];
                };
            };
        };
    };
    session_retrieve: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
        };
    };
    session_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LoginRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
        };
    };
    session_destroy: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
        };
    };
    session_password_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PasswordChangeRequest"];
            };
        };
        responses: {
            /** @description No response body */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    settlements_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /**
                 * @description * `PROPOSED` - PROPOSED
                 *     * `CONFIRMED` - CONFIRMED
                 *     * `DECLINED` - DECLINED
                 */
                decision?: "PROPOSED" | "CONFIRMED" | "DECLINED";
                /** @description Rows in a page. */
                limit?: number;
                orderId?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedSettlementList"];
                };
            };
        };
    };
    settlements_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewSettlementRequest"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Settlement"];
                };
            };
        };
    };
    settlements_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Settlement"];
                };
            };
        };
    };
    settlements_confirm_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Settlement"];
                };
            };
        };
    };
    settlements_decline_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Settlement"];
                };
            };
        };
    };
    settlements_preview_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SettlementChoiceRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProposalPreview"];
                };
            };
        };
    };
    statements_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedStatementList"];
                };
            };
        };
    };
    statements_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Statement"];
                };
            };
        };
    };
    statements_entries_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedBankEntryList"];
                };
            };
        };
    };
    statements_fetch_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["StatementFetchRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StartedTasks"];
                };
            };
        };
    };
    statements_upload_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["StatementUploadRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Statement"];
                };
            };
        };
    };
    tasks_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Only tasks that need a person. */
                exhausted?: boolean;
                /** @description Rows in a page. */
                limit?: number;
                orderId?: number;
                /** @description The start of a task code or a business key. */
                search?: string;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
                /**
                 * @description * `PENDING` - PENDING
                 *     * `RUNNING` - RUNNING
                 *     * `SUCCESS` - SUCCESS
                 *     * `FAILED` - FAILED
                 *     * `CANCELLED` - CANCELLED
                 */
                status?: "PENDING" | "RUNNING" | "SUCCESS" | "FAILED" | "CANCELLED";
                taskType?: string;
                unfinished?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedTaskList"];
                };
            };
        };
    };
    tasks_retrieve: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
        };
    };
    tasks_attempts_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedAttemptList"];
                };
            };
        };
    };
    tasks_cancel_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ControlRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
        };
    };
    tasks_rerun_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ControlRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
        };
    };
    tasks_retry_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ControlRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
        };
    };
    tasks_stop_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ControlRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
        };
    };
    tasks_trigger_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ControlRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
        };
    };
    templates_list: {
        parameters: {
            query?: {
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Template"][];
                };
            };
        };
    };
    templates_retrieve: {
        parameters: {
            query?: {
                /**
                 * @description * `csv` - csv
                 *     * `xlsx` - xlsx
                 */
                format?: "csv" | "xlsx";
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path: {
                kind: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv; charset=utf-8": Blob;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": Blob;
                };
            };
        };
    };
    tokens_list: {
        parameters: {
            query?: {
                /** @description The last `nextCursor`. */
                cursor?: string;
                /** @description Rows in a page. */
                limit?: number;
                /** @description Show cards in full; needs the right, and is audited. */
                showCards?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaginatedTokenList"];
                };
            };
        };
    };
    tokens_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewTokenRequest"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IssuedToken"];
                };
            };
        };
    };
    tokens_revoke_create: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReasonRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Token"];
                };
            };
        };
    };
}
