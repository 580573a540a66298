import core.clock
import core.tables
import django.contrib.postgres.fields
import django.db.models.deletion
import django.db.models.expressions
import django.db.models.functions.datetime
import pgtrigger.compiler
import pgtrigger.migrations
from decimal import Decimal
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0002_tables'),
        ('partners', '0001_tables'),
        ('payments', '0001_tables'),
    ]

    operations = [
        migrations.CreateModel(
            name='Batch',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('data_version', models.PositiveIntegerField(db_comment='The version of the order that it was built from.')),
                ('submit_round', models.PositiveIntegerField(db_comment='The review round that it was built from.')),
                ('batch_index', models.PositiveIntegerField(db_comment="Its place among the company's batches of the order, from 1.")),
                ('batch_no', models.CharField(db_comment='Derived from the order, version, round, company and index.', max_length=15)),
                ('pay_account_number', models.CharField(db_comment='The account that the money leaves.', max_length=64)),
                ('pay_account_name', models.TextField(db_comment="That account's holder.")),
                ('pay_open_bank', models.TextField(db_comment="That account's bank.")),
                ('handle_status', models.SmallIntegerField(choices=[(0, 'BUILDING'), (10, 'WAIT_PUSH'), (20, 'PUSH_FAIL'), (30, 'PUSHED'), (40, 'PARTLY_PUSHED'), (50, 'WAIT_DATA_FIX'), (60, 'PAUSED'), (70, 'FINISHED')], db_comment='What it is waiting for: 0 BUILDING, 10 WAIT_PUSH, 20 PUSH_FAIL, 30 PUSHED, 40 PARTLY_PUSHED, 50 WAIT_DATA_FIX, 60 PAUSED, 70 FINISHED.', default=0)),
                ('stop_reason', models.CharField(choices=[('OPERATOR', 'OPERATOR'), ('BREAKER', 'BREAKER'), ('GATEWAY_FAILING', 'GATEWAY_FAILING'), ('PUSH_LIMIT', 'PUSH_LIMIT'), ('NO_GATEWAY', 'NO_GATEWAY'), ('FUNDS', 'FUNDS'), ('ACCOUNT_FAULT', 'ACCOUNT_FAULT')], db_comment='Why its unsent details wait for a person: OPERATOR, BREAKER, GATEWAY_FAILING, PUSH_LIMIT, NO_GATEWAY, FUNDS, ACCOUNT_FAULT; null if they do not.', max_length=20, null=True)),
                ('stop_time', models.DateTimeField(db_comment='When that wait began; null with no stop_reason.', null=True)),
                ('last_error', models.JSONField(db_comment='Why the latest request got no answer or was not made, as a stored message; else null.', null=True)),
                ('push_status', models.SmallIntegerField(choices=[(0, 'NOT_PUSHED'), (1, 'PUSHED'), (2, 'PARTLY_PUSHED'), (3, 'PUSH_FAIL')], db_comment='What the bank took, paid or not: 0 NOT_PUSHED, 1 PUSHED, 2 PARTLY_PUSHED, 3 PUSH_FAIL.', default=0)),
                ('push_success_count', models.PositiveIntegerField(db_comment='Details that the bank took.', default=0)),
                ('push_success_amount', core.tables.MoneyField(db_comment='The amount that the bank took.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('push_count', models.PositiveSmallIntegerField(db_comment='Pushes since it was built or resumed.', default=0)),
                ('query_count', models.PositiveSmallIntegerField(db_comment='Queries since it was sent or resumed.', default=0)),
                ('next_handle_time', models.DateTimeField(db_comment='When the next push or query is due; else null.', null=True)),
                ('first_push_time', models.DateTimeField(db_comment='When the first request that the bank may have taken was made; null if none.', null=True)),
                ('open_since', models.DateTimeField(db_comment='When the oldest request that may still be open was made; resends count from here.', null=True)),
                ('last_not_after', models.DateTimeField(db_comment='The latest notAfter of any request; null if none.', null=True)),
                ('first_query_time', models.DateTimeField(db_comment='When the first of query_count was made.', null=True)),
                ('outcome_time', models.DateTimeField(db_comment='When a detail last became paid, failed or unknown; null if none has.', null=True)),
                ('suspended_since', models.DateTimeField(db_comment='Since when it holds unknown outcomes; else null.', null=True)),
                ('accepted_bad_count', models.PositiveIntegerField(db_comment='Failed and unknown outcomes that a person has resumed past; the breaker leaves them out.', default=0)),
                ('held_count', models.PositiveIntegerField(db_comment='Details that the recheck held back and that no person has closed yet.', default=0)),
                ('held_amount', core.tables.MoneyField(db_comment='Their amount.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('line_count', models.PositiveIntegerField(db_comment='Lines whose first part is in it.', default=0)),
                ('total_count', models.PositiveIntegerField(db_comment='All its details.', default=0)),
                ('total_amount', core.tables.MoneyField(db_comment='The amount of all its details.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('wait_push_count', models.PositiveIntegerField(db_comment='Details in WAIT_PUSH.', default=0)),
                ('wait_push_amount', core.tables.MoneyField(db_comment='The amount in WAIT_PUSH.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('sending_count', models.PositiveIntegerField(db_comment='Details in SENDING.', default=0)),
                ('sending_amount', core.tables.MoneyField(db_comment='The amount in SENDING.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('wait_query_count', models.PositiveIntegerField(db_comment='Details in WAIT_QUERY.', default=0)),
                ('wait_query_amount', core.tables.MoneyField(db_comment='The amount in WAIT_QUERY.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('suspended_count', models.PositiveIntegerField(db_comment='Details in SUSPENDED.', default=0)),
                ('suspended_amount', core.tables.MoneyField(db_comment='The amount in SUSPENDED.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('pay_success_count', models.PositiveIntegerField(db_comment='Details in PAY_SUCCESS.', default=0)),
                ('pay_success_amount', core.tables.MoneyField(db_comment='The amount in PAY_SUCCESS.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('push_pay_fail_count', models.PositiveIntegerField(db_comment='Details in PUSH_PAY_FAIL.', default=0)),
                ('push_pay_fail_amount', core.tables.MoneyField(db_comment='The amount in PUSH_PAY_FAIL.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('pay_fail_count', models.PositiveIntegerField(db_comment='Details in PAY_FAIL.', default=0)),
                ('pay_fail_amount', core.tables.MoneyField(db_comment='The amount in PAY_FAIL.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('closed_count', models.PositiveIntegerField(db_comment='Details in CLOSED.', default=0)),
                ('closed_amount', core.tables.MoneyField(db_comment='The amount in CLOSED.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('refunding_count', models.PositiveIntegerField(db_comment='Details in REFUNDING.', default=0)),
                ('refunding_amount', core.tables.MoneyField(db_comment='The amount in REFUNDING.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('refunded_count', models.PositiveIntegerField(db_comment='Details in REFUNDED.', default=0)),
                ('refunded_amount', core.tables.MoneyField(db_comment='The amount in REFUNDED.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('refund_failed_count', models.PositiveIntegerField(db_comment='Details in REFUND_FAILED.', default=0)),
                ('refund_failed_amount', core.tables.MoneyField(db_comment='The amount in REFUND_FAILED.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('returned_count', models.PositiveIntegerField(db_comment='Details in RETURNED.', default=0)),
                ('returned_amount', core.tables.MoneyField(db_comment='The amount in RETURNED.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('cancelled_count', models.PositiveIntegerField(db_comment='Details in CANCELLED.', default=0)),
                ('cancelled_amount', core.tables.MoneyField(db_comment='The amount in CANCELLED.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('company', models.ForeignKey(db_comment='The project company that pays.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='payments.projectcompany')),
                ('order', models.ForeignKey(db_comment='The order that it pays.', db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='payments.order')),
                ('partner', models.ForeignKey(db_column='partner_org_id', db_comment="The order's partner; null for a payout file.", db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='partners.partner')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_push_batch',
                'db_table_comment': 'Details of one order and company that go to the bank in one request, counted by state.',
            },
        ),
        migrations.CreateModel(
            name='BatchStep',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('from_status', models.SmallIntegerField(choices=[(20, 'WAIT_PUSH'), (25, 'SENDING'), (30, 'WAIT_QUERY'), (35, 'SUSPENDED'), (40, 'PAY_SUCCESS'), (50, 'PUSH_PAY_FAIL'), (55, 'PAY_FAIL'), (60, 'CLOSED'), (70, 'REFUNDING'), (72, 'REFUNDED'), (74, 'REFUND_FAILED'), (80, 'RETURNED'), (90, 'CANCELLED')], db_comment='The state that they left; null when they were built.', null=True)),
                ('to_status', models.SmallIntegerField(choices=[(20, 'WAIT_PUSH'), (25, 'SENDING'), (30, 'WAIT_QUERY'), (35, 'SUSPENDED'), (40, 'PAY_SUCCESS'), (50, 'PUSH_PAY_FAIL'), (55, 'PAY_FAIL'), (60, 'CLOSED'), (70, 'REFUNDING'), (72, 'REFUNDED'), (74, 'REFUND_FAILED'), (80, 'RETURNED'), (90, 'CANCELLED')], db_comment='The state that they entered: 20 WAIT_PUSH, 25 SENDING, 30 WAIT_QUERY, 35 SUSPENDED, 40 PAY_SUCCESS, 50 PUSH_PAY_FAIL, 55 PAY_FAIL, 60 CLOSED, 70 REFUNDING, 72 REFUNDED, 74 REFUND_FAILED, 80 RETURNED, 90 CANCELLED.')),
                ('reason', models.CharField(choices=[('AMOUNT_NOT_POSITIVE', 'AMOUNT_NOT_POSITIVE'), ('MONTH_INVALID', 'MONTH_INVALID'), ('ACCOUNT_MISSING', 'ACCOUNT_MISSING'), ('BILL_MISSING', 'BILL_MISSING'), ('ACCOUNT_ON_HOLD', 'ACCOUNT_ON_HOLD'), ('LOCK_LOST', 'LOCK_LOST'), ('PAYEE_CHANGED', 'PAYEE_CHANGED'), ('OPEN_BREAK', 'OPEN_BREAK'), ('OVER_LIMIT', 'OVER_LIMIT'), ('CANCELLED_BY_OPERATOR', 'CANCELLED_BY_OPERATOR'), ('ORDER_WITHDRAWN', 'ORDER_WITHDRAWN'), ('BANK_REFUSED', 'BANK_REFUSED'), ('BANK_FAILED', 'BANK_FAILED'), ('BANK_RETURNED', 'BANK_RETURNED'), ('NEVER_RECEIVED', 'NEVER_RECEIVED'), ('REVERSED', 'REVERSED'), ('NO_ANSWER', 'NO_ANSWER'), ('INTERRUPTED', 'INTERRUPTED'), ('NOT_FOUND', 'NOT_FOUND'), ('ANSWER_MISMATCH', 'ANSWER_MISMATCH'), ('QUERY_LIMIT', 'QUERY_LIMIT'), ('RESTORED', 'RESTORED')], db_comment='The reason that they were given; null if none.', max_length=24, null=True)),
                ('positions', django.contrib.postgres.fields.ArrayField(base_field=models.SmallIntegerField(), db_comment='The positions of the details in the batch.', size=None)),
                ('count', models.PositiveIntegerField(db_comment='How many they are.')),
                ('amount', core.tables.MoneyField(db_comment='Their amount.', decimal_places=2, max_digits=18)),
                ('cause', models.CharField(choices=[('BUILD', 'BUILD'), ('RECHECK', 'RECHECK'), ('PUSH', 'PUSH'), ('PUSH_ANSWER', 'PUSH_ANSWER'), ('INTERRUPTED', 'INTERRUPTED'), ('QUERY_ANSWER', 'QUERY_ANSWER'), ('RESEND_ANSWER', 'RESEND_ANSWER'), ('QUERY_LIMIT', 'QUERY_LIMIT'), ('OPERATOR', 'OPERATOR'), ('STATEMENT', 'STATEMENT'), ('MANUAL_SETTLEMENT', 'MANUAL_SETTLEMENT'), ('BREAK_RESOLVED', 'BREAK_RESOLVED'), ('REVERSAL', 'REVERSAL'), ('RESTORE', 'RESTORE')], db_comment='BUILD, RECHECK, PUSH, PUSH_ANSWER, INTERRUPTED, QUERY_ANSWER, RESEND_ANSWER, QUERY_LIMIT, OPERATOR, STATEMENT, MANUAL_SETTLEMENT, BREAK_RESOLVED, REVERSAL, RESTORE.', max_length=20)),
                ('actor', models.TextField(db_comment="Who moved them; 'system' for a worker.")),
                ('note', models.TextField(db_comment='What the person gave as the reason or evidence; empty if nothing.')),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('batch', models.ForeignKey(db_comment='The batch of the details.', on_delete=django.db.models.deletion.PROTECT, related_name='steps', to='treasury.batch')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_push_batch_step',
                'db_table_comment': 'The history of details: one row for those of a batch that made the same move together.',
            },
        ),
        migrations.CreateModel(
            name='Detail',
            fields=[
                ('id', models.BigIntegerField(db_comment='batch_id * 100000 + the position in the batch, from 1.', primary_key=True, serialize=False)),
                ('scope_id', models.BigIntegerField(db_comment="The line's account and month; null for a payout line.", null=True)),
                ('status', models.SmallIntegerField(choices=[(20, 'WAIT_PUSH'), (25, 'SENDING'), (30, 'WAIT_QUERY'), (35, 'SUSPENDED'), (40, 'PAY_SUCCESS'), (50, 'PUSH_PAY_FAIL'), (55, 'PAY_FAIL'), (60, 'CLOSED'), (70, 'REFUNDING'), (72, 'REFUNDED'), (74, 'REFUND_FAILED'), (80, 'RETURNED'), (90, 'CANCELLED')], db_comment='20 WAIT_PUSH, 25 SENDING, 30 WAIT_QUERY, 35 SUSPENDED, 40 PAY_SUCCESS, 50 PUSH_PAY_FAIL, 55 PAY_FAIL, 60 CLOSED, 70 REFUNDING, 72 REFUNDED, 74 REFUND_FAILED, 80 RETURNED, 90 CANCELLED.', db_default=20)),
                ('part_no', models.SmallIntegerField(db_comment='Which part of the line it is, from 1.')),
                ('part_count', models.SmallIntegerField(db_comment='How many parts the line was split into.')),
                ('taken', models.BooleanField(db_comment='The bank has acknowledged this serial at some time.', db_default=False)),
                ('paused', models.BooleanField(db_comment='Unsent, and left out of pushes until it is resumed.', db_default=False)),
                ('held', models.BooleanField(db_comment='Held back by the recheck, and not yet closed by a person.', db_default=False)),
                ('result_synced', models.BooleanField(db_comment='Its payment result is written, which happens in the transaction that settles it.', db_default=False)),
                ('amount', core.tables.MoneyField(db_comment='The amount to pay.', decimal_places=2, max_digits=18)),
                ('serial', models.CharField(db_collation='C', db_column='external_request_serial_no', db_comment='What the bank knows it by: batch_no and the position. It never changes.', max_length=20)),
                ('reason', models.CharField(choices=[('AMOUNT_NOT_POSITIVE', 'AMOUNT_NOT_POSITIVE'), ('MONTH_INVALID', 'MONTH_INVALID'), ('ACCOUNT_MISSING', 'ACCOUNT_MISSING'), ('BILL_MISSING', 'BILL_MISSING'), ('ACCOUNT_ON_HOLD', 'ACCOUNT_ON_HOLD'), ('LOCK_LOST', 'LOCK_LOST'), ('PAYEE_CHANGED', 'PAYEE_CHANGED'), ('OPEN_BREAK', 'OPEN_BREAK'), ('OVER_LIMIT', 'OVER_LIMIT'), ('CANCELLED_BY_OPERATOR', 'CANCELLED_BY_OPERATOR'), ('ORDER_WITHDRAWN', 'ORDER_WITHDRAWN'), ('BANK_REFUSED', 'BANK_REFUSED'), ('BANK_FAILED', 'BANK_FAILED'), ('BANK_RETURNED', 'BANK_RETURNED'), ('NEVER_RECEIVED', 'NEVER_RECEIVED'), ('REVERSED', 'REVERSED'), ('NO_ANSWER', 'NO_ANSWER'), ('INTERRUPTED', 'INTERRUPTED'), ('NOT_FOUND', 'NOT_FOUND'), ('ANSWER_MISMATCH', 'ANSWER_MISMATCH'), ('QUERY_LIMIT', 'QUERY_LIMIT'), ('RESTORED', 'RESTORED')], db_comment='Why it is held back, failed or unknown: AMOUNT_NOT_POSITIVE, MONTH_INVALID, ACCOUNT_MISSING, BILL_MISSING, ACCOUNT_ON_HOLD, LOCK_LOST, PAYEE_CHANGED, OPEN_BREAK, OVER_LIMIT, CANCELLED_BY_OPERATOR, ORDER_WITHDRAWN, BANK_REFUSED, BANK_FAILED, BANK_RETURNED, NEVER_RECEIVED, REVERSED, NO_ANSWER, INTERRUPTED, NOT_FOUND, ANSWER_MISMATCH, QUERY_LIMIT, RESTORED; else null.', max_length=24, null=True)),
                ('bank_reference', models.TextField(db_comment="The bank's own reference; null until it gives one.", null=True)),
                ('bank_message', models.TextField(db_comment="The bank's words on the reason, cards masked; else null.", null=True)),
                ('batch', models.ForeignKey(db_comment='The batch that carries it.', db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='treasury.batch')),
                ('line', models.ForeignKey(db_column='order_bill_id', db_comment='The order line that it pays, which holds the payee.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='payments.orderline')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_push_batch_detail',
                'db_table_comment': 'One payment to one payee: an order line, or a part of one.',
            },
        ),
        migrations.CreateModel(
            name='Break',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('NOT_AT_BANK', 'NOT_AT_BANK'), ('PAID_AT_BANK', 'PAID_AT_BANK'), ('ABSENT_HERE', 'ABSENT_HERE'), ('UNMATCHED_CREDIT', 'UNMATCHED_CREDIT'), ('OTHER_AMOUNT', 'OTHER_AMOUNT'), ('OTHER_ACCOUNT', 'OTHER_ACCOUNT'), ('PAID_TWICE', 'PAID_TWICE'), ('CONFLICTING_ENTRIES', 'CONFLICTING_ENTRIES'), ('ANSWER_DIFFERS', 'ANSWER_DIFFERS'), ('ANSWER_CONTRADICTS', 'ANSWER_CONTRADICTS'), ('OUTDATED_ORDER', 'OUTDATED_ORDER')], db_comment='NOT_AT_BANK, PAID_AT_BANK, ABSENT_HERE, UNMATCHED_CREDIT, OTHER_AMOUNT, OTHER_ACCOUNT, PAID_TWICE, CONFLICTING_ENTRIES, ANSWER_DIFFERS, ANSWER_CONTRADICTS, OUTDATED_ORDER.', max_length=20)),
                ('batch_no', models.TextField(db_collation='C', db_comment='The batch number under which the bank knows it.')),
                ('reference', models.TextField(db_collation='C', db_comment='The serial; the batch number if it is about the batch.')),
                ('scope_id', models.BigIntegerField(db_comment='The bill that it blocks; null with no detail or no bill.', null=True)),
                ('root_line_id', models.BigIntegerField(db_comment='The first line of the chain of follow-ups that it blocks; null with no detail.', null=True)),
                ('amount', core.tables.MoneyField(db_comment='The amount in question, as the bank has it. For PAID_TWICE, the duplicates alone.', decimal_places=2, max_digits=18)),
                ('recovered_amount', core.tables.MoneyField(db_comment='How much of a duplicate debit has come back; else 0.', db_default=Decimal('0.00'), decimal_places=2, max_digits=18)),
                ('evidence', models.TextField(db_comment="A gateway's words, cards masked; empty for a statement's.", db_default='')),
                ('opened_at', models.DateTimeField(db_comment='When it was last opened.', db_default=core.clock.DbNow())),
                ('resolution', models.CharField(choices=[('PAID', 'PAID'), ('RECOVERED', 'RECOVERED'), ('EXPLAINED', 'EXPLAINED'), ('SETTLED_BY_HAND', 'SETTLED_BY_HAND'), ('MATCHED', 'MATCHED')], db_comment='PAID, RECOVERED, EXPLAINED, SETTLED_BY_HAND, MATCHED; null while open.', max_length=20, null=True)),
                ('resolved_by', models.TextField(db_comment='Who resolved it; null while open.', null=True)),
                ('resolved_at', models.DateTimeField(db_comment='When; null while open.', null=True)),
                ('note', models.TextField(db_comment='The reason that was given for the resolution; may be empty.', db_default='')),
                ('batch', models.ForeignKey(db_comment='Null if there is none here.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='breaks', to='treasury.batch')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
                ('detail', models.ForeignKey(db_comment='Null if it is about none.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='breaks', to='treasury.detail')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_break',
                'db_table_comment': "A difference between the bank's word and ours. It blocks its payment until it is resolved.",
            },
        ),
        migrations.CreateModel(
            name='GatewayConfig',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('pay_account_number', models.CharField(db_comment='The paying account that it serves.', max_length=64)),
                ('kind', models.CharField(choices=[('TJB_PAYMENT', 'TJB_PAYMENT'), ('BATCH_PAYMENT', 'BATCH_PAYMENT'), ('MANUAL_FILE', 'MANUAL_FILE'), ('ISO20022', 'ISO20022')], db_comment='TJB_PAYMENT, BATCH_PAYMENT, MANUAL_FILE, ISO20022.', max_length=20)),
                ('settings', core.tables.EncryptedTextField(db_comment='The settings of its kind as JSON, keys included; encrypted.')),
                ('active', models.BooleanField(db_comment='False once replaced. It then serves only the batches that it has already sent.', default=True)),
                ('max_in_flight', models.PositiveSmallIntegerField(db_comment="Requests that may be under way at once. With 1, an order's batches go in order.", default=4)),
                ('max_per_second', models.PositiveSmallIntegerField(db_comment='Requests that may start in a second.', default=50)),
                ('breaker_percent', models.PositiveSmallIntegerField(db_comment='An order pauses when more than this share of recent outcomes is failed or unknown.', default=20)),
                ('breaker_minimum', models.PositiveIntegerField(db_comment='Fewer failed or unknown outcomes than this never pause an order.', default=20)),
                ('resumed_time', models.DateTimeField(db_comment='When a person last resumed sending; earlier failures trip no breaker. Null if never.', null=True)),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_gateway',
                'db_table_comment': 'How a paying account reaches its bank, and how hard it may be driven.',
            },
        ),
        migrations.AddField(
            model_name='batch',
            name='gateway',
            field=models.ForeignKey(db_comment='Its gateway, fixed from the first request that the bank may have taken; null until one is chosen.', db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='treasury.gatewayconfig'),
        ),
        migrations.CreateModel(
            name='GatewayRequest',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('operation', models.CharField(choices=[('PUSH', 'PUSH'), ('RESEND', 'RESEND'), ('QUERY', 'QUERY'), ('BALANCE', 'BALANCE'), ('REVERSE', 'REVERSE'), ('STATEMENT', 'STATEMENT')], db_comment='PUSH, RESEND, QUERY, BALANCE, REVERSE, STATEMENT.', max_length=10)),
                ('start_time', models.DateTimeField(db_comment='When it was admitted.', db_default=core.clock.DbNow())),
                ('wall_time', models.DateTimeField(db_comment="The same on the server's own clock, for the rate limit.", db_default=django.db.models.functions.datetime.Now())),
                ('deadline', models.DateTimeField(db_comment='When it stops counting as in flight, even with no outcome.')),
                ('outcome', models.CharField(choices=[('ANSWERED', 'ANSWERED'), ('NOT_TAKEN', 'NOT_TAKEN'), ('UNKNOWN', 'UNKNOWN')], db_comment='ANSWERED, NOT_TAKEN, UNKNOWN; null while in flight.', max_length=10, null=True)),
                ('seconds', models.FloatField(db_comment='How long the call took; null if its end was not seen.', null=True)),
                ('error', models.JSONField(db_comment='Why there was no answer, as a stored message; else null.', null=True)),
                ('batch', models.ForeignKey(db_comment='Null if about no batch.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='requests', to='treasury.batch')),
                ('gateway', models.ForeignKey(db_comment='The gateway that was called.', db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='treasury.gatewayconfig')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_gateway_request',
                'db_table_comment': 'One call to a bank. The limits per gateway, the breaker and the latency metric read it.',
            },
        ),
        migrations.CreateModel(
            name='LedgerEntry',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('DETAILS', 'DETAILS'), ('OFFLINE', 'OFFLINE'), ('BREAK', 'BREAK')], db_comment='DETAILS, OFFLINE, BREAK.', max_length=10)),
                ('source_key', models.TextField(db_comment="What an entry of another kind books, such as 'result:12'; null with a step.", null=True)),
                ('rent', core.tables.MoneyField(db_comment='Rent or other payouts, as expense. In all five accounts a debit is positive.', decimal_places=2, max_digits=18)),
                ('payable', core.tables.MoneyField(db_comment='Approved and not yet sent.', decimal_places=2, max_digits=18)),
                ('in_transit', core.tables.MoneyField(db_comment='Sent and not yet paid.', decimal_places=2, max_digits=18)),
                ('suspense', core.tables.MoneyField(db_comment='Sent with an unknown outcome, or debited with no explanation.', decimal_places=2, max_digits=18)),
                ('bank', core.tables.MoneyField(db_comment='The paying account.', decimal_places=2, max_digits=18)),
                ('red_letter', models.BooleanField(db_comment='It takes back rent that was booked, or money that was paid.')),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('company', models.ForeignKey(db_comment='Whose books it is in; null for an offline payment on an account that names no company.', db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='payments.projectcompany')),
                ('partner', models.ForeignKey(db_column='partner_org_id', db_comment='The partner; null for a payout file.', db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='partners.partner')),
                ('step', models.OneToOneField(db_comment='The batch step that it books, which names the details; null for other kinds.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='entry', to='treasury.batchstep')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_ledger_entry',
                'db_table_comment': 'Double-entry ledger, append-only. One row is one entry, with a column for each account.',
            },
        ),
        migrations.CreateModel(
            name='Selection',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('action', models.CharField(db_comment='What is to be done, such as pause, resume, cancel or close.', max_length=20)),
                ('count', models.PositiveIntegerField(db_comment='Details that the preview showed.', default=0)),
                ('amount', core.tables.MoneyField(db_comment='Their amount.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('previewed_by', models.TextField(db_comment='Who asked for the preview.')),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('confirmed_by', models.TextField(db_comment='Who confirmed it; null while it is only a preview.', null=True)),
                ('confirmed_at', models.DateTimeField(db_comment='When; null while it is only a preview.', null=True)),
                ('reason', models.TextField(db_comment="Why, in that person's words.", default='')),
                ('task_id', models.BigIntegerField(db_comment='The task that carries it out; null if it needs none.', null=True)),
                ('applied_count', models.PositiveIntegerField(db_comment='Details changed so far. One that left its state since the preview is passed over.', default=0)),
                ('applied_amount', core.tables.MoneyField(db_comment='Their amount.', decimal_places=2, default=Decimal('0.00'), max_digits=18)),
                ('finished_at', models.DateTimeField(db_comment='When it was carried out in full; null until then.', null=True)),
                ('order', models.ForeignKey(db_comment="The details' order.", on_delete=django.db.models.deletion.PROTECT, related_name='+', to='payments.order')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_selection',
                'db_table_comment': 'The exact details that a person saw counted before confirming an action on them.',
            },
        ),
        migrations.CreateModel(
            name='SelectedPart',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('positions', django.contrib.postgres.fields.ArrayField(base_field=models.SmallIntegerField(), db_comment='The positions of the details in the batch.', size=None)),
                ('whole', models.BooleanField(db_comment='The batch was chosen as a whole, not detail by detail.')),
                ('batch', models.ForeignKey(db_comment='The batch of the details.', db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='treasury.batch')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
                ('selection', models.ForeignKey(db_comment='The selection.', db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='parts', to='treasury.selection')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_selection_part',
                'db_table_comment': "A selection's details in one batch.",
            },
        ),
        migrations.AddConstraint(
            model_name='batchstep',
            constraint=models.CheckConstraint(condition=models.Q(('cause__in', ['BUILD', 'RECHECK', 'PUSH', 'PUSH_ANSWER', 'INTERRUPTED', 'QUERY_ANSWER', 'RESEND_ANSWER', 'QUERY_LIMIT', 'OPERATOR', 'STATEMENT', 'MANUAL_SETTLEMENT', 'BREAK_RESOLVED', 'REVERSAL', 'RESTORE'])), name='batch_step_cause'),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='batchstep',
            trigger=pgtrigger.compiler.Trigger(name='append_only', sql=pgtrigger.compiler.UpsertTriggerSql(func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;", hash='3be5c5a7e45d78632cdc62fda2615500df2f559a', operation='UPDATE OR DELETE', pgid='pgtrigger_append_only_6b6a5', table='fi_resident_income_payment_push_batch_step', when='BEFORE')),
        ),
        migrations.AddConstraint(
            model_name='detail',
            constraint=core.tables.Storage(fillfactor=33, name='detail_storage'),
        ),
        migrations.AddConstraint(
            model_name='detail',
            constraint=models.UniqueConstraint(fields=('serial',), name='detail_serial_unique'),
        ),
        migrations.AddConstraint(
            model_name='detail',
            constraint=models.UniqueConstraint(fields=('line', 'part_no'), name='detail_part_built_once'),
        ),
        migrations.AddConstraint(
            model_name='detail',
            constraint=models.CheckConstraint(condition=models.Q(('batch', django.db.models.expressions.CombinedExpression(models.F('id'), '/', models.Value(100000)))), name='detail_id_in_batch'),
        ),
        migrations.AddConstraint(
            model_name='detail',
            constraint=models.CheckConstraint(condition=models.Q(('status__in', [20, 25, 30, 35, 40, 50, 55, 60, 70, 72, 74, 80, 90])), name='detail_status'),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='detail',
            trigger=pgtrigger.compiler.Trigger(name='allowed_moves_only', sql=pgtrigger.compiler.UpsertTriggerSql(condition="WHEN (OLD.status <> NEW.status AND OLD.status * 100 + NEW.status <> ALL ('{2025, 2035, 2090, 2520, 2530, 2535, 2540, 2550, 2555, 3035, 3040, 3055, 3520, 3530, 3540, 3555, 4070, 4080, 5040, 5060, 5540, 5560, 6040, 7072, 7074, 7080, 7470, 7480}'::int[]))", func="RAISE check_violation USING MESSAGE = 'A detail cannot go from state ' || OLD.status || ' to ' || NEW.status;", hash='9c144e02913d2e3a9a5faf5af63016733202ba11', operation='UPDATE', pgid='pgtrigger_allowed_moves_only_a38ca', table='fi_resident_income_payment_push_batch_detail', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='detail',
            trigger=pgtrigger.compiler.Trigger(name='paid_after_failure_needs_break', sql=pgtrigger.compiler.UpsertTriggerSql(condition='WHEN (NEW.status = 40 AND OLD.status IN (50, 55, 60))', func="\n                    IF NOT EXISTS (\n                        SELECT FROM fi_resident_income_payment_break\n                        WHERE detail_id = NEW.id AND resolved_at IS NOT NULL\n                    ) THEN\n                        RAISE check_violation USING MESSAGE = 'A failed detail is paid only through a resolved break';\n                    END IF;\n                    RETURN NULL;\n                ", hash='ebf2dd8504ee08a126699ce0d920e25fdd54ecb4', operation='UPDATE', pgid='pgtrigger_paid_after_failure_needs_break_cfd38', table='fi_resident_income_payment_push_batch_detail', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='detail',
            trigger=pgtrigger.compiler.Trigger(name='payment_is_fixed', sql=pgtrigger.compiler.UpsertTriggerSql(func="RAISE check_violation USING MESSAGE = 'A detail keeps its serial, line and amount for good';", hash='14b1a890f8198fa35b7fe3d401845f5225982f76', operation='UPDATE OF "id", "external_request_serial_no", "order_bill_id", "part_no", "amount" OR DELETE', pgid='pgtrigger_payment_is_fixed_4460a', table='fi_resident_income_payment_push_batch_detail', when='AFTER')),
        ),
        migrations.AddIndex(
            model_name='break',
            index=models.Index(condition=models.Q(('resolved_at', None)), fields=['tenant', 'id'], name='break_open'),
        ),
        migrations.AddIndex(
            model_name='break',
            index=models.Index(condition=models.Q(('resolved_at', None)), fields=['scope_id'], name='break_open_by_scope'),
        ),
        migrations.AddIndex(
            model_name='break',
            index=models.Index(condition=models.Q(('resolved_at', None)), fields=['root_line_id'], name='break_open_by_line'),
        ),
        migrations.AddConstraint(
            model_name='break',
            constraint=models.CheckConstraint(condition=models.Q(('kind__in', ['NOT_AT_BANK', 'PAID_AT_BANK', 'ABSENT_HERE', 'UNMATCHED_CREDIT', 'OTHER_AMOUNT', 'OTHER_ACCOUNT', 'PAID_TWICE', 'CONFLICTING_ENTRIES', 'ANSWER_DIFFERS', 'ANSWER_CONTRADICTS', 'OUTDATED_ORDER'])), name='break_kind'),
        ),
        migrations.AddConstraint(
            model_name='break',
            constraint=models.CheckConstraint(condition=models.Q(('resolution__in', ['PAID', 'RECOVERED', 'EXPLAINED', 'SETTLED_BY_HAND', 'MATCHED'])), name='break_resolution'),
        ),
        migrations.AddConstraint(
            model_name='break',
            constraint=models.UniqueConstraint(fields=('tenant', 'batch_no', 'reference', 'kind'), name='break_once'),
        ),
        migrations.AddConstraint(
            model_name='break',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('resolution', None), ('resolved_at', None), ('resolved_by', None)), models.Q(('resolution__isnull', False), ('resolved_at__isnull', False), ('resolved_by__isnull', False)), _connector='OR'), name='break_resolved_whole'),
        ),
        migrations.AddConstraint(
            model_name='break',
            constraint=models.CheckConstraint(condition=models.Q(('recovered_amount__range', (0, models.F('amount')))), name='break_recovers_within_amount'),
        ),
        migrations.AddConstraint(
            model_name='gatewayconfig',
            constraint=models.CheckConstraint(condition=models.Q(('kind__in', ['TJB_PAYMENT', 'BATCH_PAYMENT', 'MANUAL_FILE', 'ISO20022'])), name='gateway_kind'),
        ),
        migrations.AddConstraint(
            model_name='gatewayconfig',
            constraint=models.UniqueConstraint(condition=models.Q(('active', True)), fields=('tenant', 'pay_account_number'), name='gateway_one_per_account'),
        ),
        migrations.AddConstraint(
            model_name='gatewayconfig',
            constraint=models.CheckConstraint(condition=models.Q(('breaker_minimum__gte', 1), ('max_in_flight__gte', 1), ('max_per_second__gte', 1), ('breaker_percent__lte', 100)), name='gateway_limits'),
        ),
        migrations.AddIndex(
            model_name='batch',
            index=models.Index(fields=['order', 'outcome_time'], name='batch_recent_outcomes'),
        ),
        migrations.AddIndex(
            model_name='batch',
            index=models.Index(condition=models.Q(('handle_status', 70), _negated=True), fields=['tenant', 'id'], name='batch_unfinished'),
        ),
        migrations.AddIndex(
            model_name='batch',
            index=models.Index(condition=models.Q(('held_count__gt', 0), ('push_pay_fail_count__gt', 0), ('pay_fail_count__gt', 0), _connector='OR'), fields=['tenant', 'id'], name='batch_to_close'),
        ),
        migrations.AddConstraint(
            model_name='batch',
            constraint=core.tables.Storage(fillfactor=50, name='batch_storage'),
        ),
        migrations.AddConstraint(
            model_name='batch',
            constraint=models.UniqueConstraint(fields=('batch_no',), name='batch_no_unique'),
        ),
        migrations.AddConstraint(
            model_name='batch',
            constraint=models.UniqueConstraint(fields=('order', 'data_version', 'submit_round', 'company', 'batch_index'), name='batch_built_once'),
        ),
        migrations.AddConstraint(
            model_name='batch',
            constraint=models.CheckConstraint(condition=models.Q(('handle_status__in', [0, 10, 20, 30, 40, 50, 60, 70])), name='batch_handle_status'),
        ),
        migrations.AddConstraint(
            model_name='batch',
            constraint=models.CheckConstraint(condition=models.Q(('push_status__in', [0, 1, 2, 3])), name='batch_push_status'),
        ),
        migrations.AddConstraint(
            model_name='batch',
            constraint=models.CheckConstraint(condition=models.Q(('stop_reason__in', ['OPERATOR', 'BREAKER', 'GATEWAY_FAILING', 'PUSH_LIMIT', 'NO_GATEWAY', 'FUNDS', 'ACCOUNT_FAULT'])), name='batch_stop_reason'),
        ),
        migrations.AddConstraint(
            model_name='batch',
            constraint=models.CheckConstraint(condition=models.Q(('batch_no__regex', '^[A-Z0-9]{15}$')), name='batch_no_shape'),
        ),
        migrations.AddConstraint(
            model_name='batch',
            constraint=models.CheckConstraint(condition=models.Q(('total_count__lte', 10000)), name='batch_size'),
        ),
        migrations.AddConstraint(
            model_name='batch',
            constraint=models.CheckConstraint(condition=models.Q(('total_count', django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(models.F('wait_push_count'), '+', models.F('sending_count')), '+', models.F('wait_query_count')), '+', models.F('suspended_count')), '+', models.F('pay_success_count')), '+', models.F('push_pay_fail_count')), '+', models.F('pay_fail_count')), '+', models.F('closed_count')), '+', models.F('refunding_count')), '+', models.F('refunded_count')), '+', models.F('refund_failed_count')), '+', models.F('returned_count')), '+', models.F('cancelled_count')))), name='batch_counts_add_up'),
        ),
        migrations.AddConstraint(
            model_name='batch',
            constraint=models.CheckConstraint(condition=models.Q(('total_amount', django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(models.F('wait_push_amount'), '+', models.F('sending_amount')), '+', models.F('wait_query_amount')), '+', models.F('suspended_amount')), '+', models.F('pay_success_amount')), '+', models.F('push_pay_fail_amount')), '+', models.F('pay_fail_amount')), '+', models.F('closed_amount')), '+', models.F('refunding_amount')), '+', models.F('refunded_amount')), '+', models.F('refund_failed_amount')), '+', models.F('returned_amount')), '+', models.F('cancelled_amount')))), name='batch_amounts_add_up'),
        ),
        migrations.AddIndex(
            model_name='gatewayrequest',
            index=models.Index(fields=['gateway', 'wall_time'], name='gateway_request_recent'),
        ),
        migrations.AddIndex(
            model_name='gatewayrequest',
            index=models.Index(condition=models.Q(('outcome', None)), fields=['gateway'], name='gateway_request_in_flight'),
        ),
        migrations.AddConstraint(
            model_name='gatewayrequest',
            constraint=models.CheckConstraint(condition=models.Q(('operation__in', ['PUSH', 'RESEND', 'QUERY', 'BALANCE', 'REVERSE', 'STATEMENT'])), name='gateway_request_operation'),
        ),
        migrations.AddConstraint(
            model_name='ledgerentry',
            constraint=models.CheckConstraint(condition=models.Q(('kind__in', ['DETAILS', 'OFFLINE', 'BREAK'])), name='ledger_kind'),
        ),
        migrations.AddConstraint(
            model_name='ledgerentry',
            constraint=models.CheckConstraint(condition=models.Q(('rent', django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(models.Value(0), '-', models.F('payable')), '-', models.F('in_transit')), '-', models.F('suspense')), '-', models.F('bank')))), name='ledger_entry_balances'),
        ),
        migrations.AddConstraint(
            model_name='ledgerentry',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('kind', 'DETAILS'), ('source_key', None), ('step__isnull', False)), models.Q(models.Q(('kind', 'DETAILS'), _negated=True), ('source_key__isnull', False), ('step', None)), _connector='OR'), name='ledger_entry_has_source'),
        ),
        migrations.AddConstraint(
            model_name='ledgerentry',
            constraint=models.UniqueConstraint(fields=('tenant', 'source_key'), name='ledger_source_booked_once'),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='ledgerentry',
            trigger=pgtrigger.compiler.Trigger(name='append_only', sql=pgtrigger.compiler.UpsertTriggerSql(func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;", hash='0a3d33cac258384b0ed76b4f260a5eab4ea23590', operation='UPDATE OR DELETE', pgid='pgtrigger_append_only_080b9', table='fi_resident_income_payment_ledger_entry', when='BEFORE')),
        ),
        migrations.AddConstraint(
            model_name='selectedpart',
            constraint=models.UniqueConstraint(fields=('selection', 'batch'), name='selection_part_once'),
        ),
    ]
