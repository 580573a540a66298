import core.clock
import core.tables
import django.contrib.postgres.fields
import django.db.models.deletion
import django.db.models.expressions
import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0002_tables'),
        ('partners', '0001_tables'),
    ]

    operations = [
        migrations.CreateModel(
            name='AccountGuard',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('hold_reason', models.TextField(db_comment='Why nothing is ordered or sent; null when not on hold.', null=True)),
                ('held_by', models.CharField(db_comment='Who put it on hold; null when not on hold.', max_length=150, null=True)),
                ('held_at', models.DateTimeField(db_comment='Since when it is on hold; null when not on hold.', null=True)),
                ('partner', models.ForeignKey(db_column='partner_org_id', db_comment='The partner.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='partners.partner')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_status_refresh_account_guard',
                'db_table_comment': 'One row per station and partner, locked by every writer of its bills, locks or totals.',
            },
        ),
        migrations.CreateModel(
            name='Account',
            fields=[
                ('payee_name', models.CharField(db_collation='C', db_comment='Who is paid; empty if not known.', max_length=200)),
                ('payee_card', models.CharField(db_collation='C', db_comment="The payee's card; empty if not known.", max_length=64)),
                ('payee_bank', models.CharField(db_comment="The payee's bank; empty if not known.", db_default='', max_length=200)),
                ('opening_paid_amount', core.tables.MoneyField(db_comment='The latest valid opening paid entry, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('cumulative_deduction_amount', core.tables.MoneyField(db_comment='Opening deduction + the deductions of all partner bills, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('payment_result_paid_amount', core.tables.MoneyField(db_comment='The net sum of payment results, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('paid_amount', core.tables.MoneyField(db_comment='Opening paid + payment results, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('withheld_unpaid_rent_amount', core.tables.MoneyField(db_comment='Payable - deduction - paid, at least 0, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('guard', models.OneToOneField(db_column='id', db_comment='The account id: that of its guard.', on_delete=django.db.models.deletion.PROTECT, primary_key=True, related_name='account', serialize=False, to='payments.accountguard')),
                ('income_start_month', core.tables.MonthField(db_comment='The first month with rent, yyyymm.')),
                ('income_end_month', core.tables.MonthField(db_comment='The last month with rent, yyyymm; null while it runs on.', null=True)),
                ('filing_mode', models.CharField(db_comment='How the station is filed, for COMPOSITE cycles; null if not known.', max_length=64, null=True)),
                ('opening_deduction_amount', core.tables.MoneyField(db_comment='The latest valid opening deduction, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('current_payable_cutoff_month', core.tables.MonthField(db_comment='The last month due, yyyymm; null before a refresh or where it cannot be worked out.', null=True)),
                ('current_payable_amount', core.tables.MoneyField(db_comment='Gross rent from income start to cutoff, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('bill_missing_flag', models.BooleanField(db_comment='Whether a month due has no platform bill.', db_default=False)),
                ('bill_missing_months', models.TextField(db_comment='Those months, joined by commas; null with none.', null=True)),
            ],
            options={
                'db_table': 'fi_customer_account',
                'db_table_comment': "The platform's account of one station under one partner, with its totals.",
            },
        ),
        migrations.CreateModel(
            name='PartnerAccount',
            fields=[
                ('payee_name', models.CharField(db_collation='C', db_comment='Who is paid; empty if not known.', max_length=200)),
                ('payee_card', models.CharField(db_collation='C', db_comment="The payee's card; empty if not known.", max_length=64)),
                ('payee_bank', models.CharField(db_comment="The payee's bank; empty if not known.", db_default='', max_length=200)),
                ('opening_paid_amount', core.tables.MoneyField(db_comment='The latest valid opening paid entry, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('cumulative_deduction_amount', core.tables.MoneyField(db_comment='Opening deduction + the deductions of all partner bills, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('payment_result_paid_amount', core.tables.MoneyField(db_comment='The net sum of payment results, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('paid_amount', core.tables.MoneyField(db_comment='Opening paid + payment results, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('withheld_unpaid_rent_amount', core.tables.MoneyField(db_comment='Payable - deduction - paid, at least 0, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('guard', models.OneToOneField(db_column='id', db_comment='The account id: that of its guard.', on_delete=django.db.models.deletion.PROTECT, primary_key=True, related_name='partner_account', serialize=False, to='payments.accountguard')),
                ('partner_station_no', models.CharField(db_collation='C', db_comment="The station's number at the partner.", max_length=64)),
                ('latest_deduction_month', core.tables.MonthField(db_comment='The latest month with a deduction; null with none.', null=True)),
            ],
            options={
                'db_table': 'fi_customer_account_partner',
                'db_table_comment': "The partner's account of one station. Its payee is the one who is paid.",
            },
        ),
        migrations.CreateModel(
            name='Bill',
            fields=[
                ('id', models.BigIntegerField(db_comment='The scope: account id * 1,000,000 + yyyymm.', primary_key=True, serialize=False)),
                ('locked_payment_order_id', models.BigIntegerField(db_comment='The order with a live lock; or null.', null=True)),
                ('locked_order_bill_id', models.BigIntegerField(db_comment="That order's line; or null.", null=True)),
                ('payment_status_time', models.DateTimeField(db_comment='When the status last changed; null with none.', null=True)),
                ('payment_status', models.SmallIntegerField(choices=[(10, 'NOTHING_TO_PAY'), (20, 'UNPAID'), (30, 'IN_REVIEW'), (40, 'AWAITING_PAYMENT'), (50, 'PAID'), (60, 'PARTLY_PAID'), (70, 'FAILED'), (99, 'PARTNER_NOT_PUSHED')], db_comment='10 NOTHING_TO_PAY, 20 UNPAID, 30 IN_REVIEW, 40 AWAITING_PAYMENT, 50 PAID, 60 PARTLY_PAID, 70 FAILED, 99 PARTNER_NOT_PUSHED; null before the first refresh.', null=True)),
                ('status_rule', models.SmallIntegerField(choices=[(0, 'HISTORY'), (1, 'LOCKED_IN_REVIEW'), (2, 'LOCKED_FOR_PAYMENT'), (3, 'PAID_OFFLINE_WITHOUT_PARTNER_BILL'), (4, 'NO_PARTNER_BILL'), (5, 'ZERO_RENT'), (6, 'ORDER_AWAITS_PAYMENT'), (7, 'PAID_IN_FULL'), (8, 'PAID_IN_PART'), (9, 'LAST_PAYMENT_FAILED'), (10, 'NOT_PAID')], db_comment='Why: 0 HISTORY, 1 LOCKED_IN_REVIEW, 2 LOCKED_FOR_PAYMENT, 3 PAID_OFFLINE_WITHOUT_PARTNER_BILL, 4 NO_PARTNER_BILL, 5 ZERO_RENT, 6 ORDER_AWAITS_PAYMENT, 7 PAID_IN_FULL, 8 PAID_IN_PART, 9 LAST_PAYMENT_FAILED, 10 NOT_PAID; null with no status.', null=True)),
                ('paid_amount', core.tables.MoneyField(db_comment='The net payment results of this month, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('bill_yearmonth', core.tables.MonthField(db_comment='The month billed, yyyymm.')),
                ('rent', core.tables.MoneyField(db_comment="The month's gross rent, in yuan.", decimal_places=2, max_digits=18)),
                ('partner', models.ForeignKey(db_column='partner_org_id', db_comment='The partner.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='partners.partner')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fi_customer_bill',
                'db_table_comment': "The platform's bill for one account and month.",
            },
        ),
        migrations.CreateModel(
            name='ProjectCompany',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('company_no', models.CharField(db_comment="The company's number, as files give it.", max_length=64)),
                ('company_name', models.CharField(db_comment="The company's name.", max_length=200)),
                ('asset_manager', models.CharField(blank=True, db_comment='Who manages its assets; empty if unknown.', db_default='', default='', max_length=200)),
                ('pay_account_number', models.CharField(db_comment='The bank account that pays the rent.', max_length=64)),
                ('pay_account_name', models.CharField(db_comment='The holder of the paying account.', max_length=200)),
                ('pay_open_bank', models.CharField(db_comment='The bank that keeps the paying account.', max_length=200)),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fin_project_company_archives',
                'db_table_comment': 'A project company, which owns stations and pays their rent.',
            },
        ),
        migrations.CreateModel(
            name='Refresh',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('request_key', models.CharField(db_comment='Type, partner, month, digest of the targets and cause.', max_length=128)),
                ('bulk_type', models.CharField(choices=[('ACCOUNT_STAT_RECALCULATE', 'ACCOUNT_STAT_RECALCULATE'), ('PAYMENT_FACT_CHANGE', 'PAYMENT_FACT_CHANGE'), ('HISTORY_BILL_STATUS_INITIALIZE', 'HISTORY_BILL_STATUS_INITIALIZE')], db_comment='ACCOUNT_STAT_RECALCULATE, PAYMENT_FACT_CHANGE, HISTORY_BILL_STATUS_INITIALIZE', max_length=40)),
                ('cause', models.CharField(db_comment='The period, import, config version or request behind it.', max_length=60)),
                ('station_filter_mode', models.CharField(choices=[('PARTNER_ALL', 'PARTNER_ALL'), ('SMALL_LIST', 'SMALL_LIST'), ('CONFIG_CHANGE_QUERY', 'CONFIG_CHANGE_QUERY')], db_comment='PARTNER_ALL, SMALL_LIST, CONFIG_CHANGE_QUERY', max_length=20)),
                ('whole_partner', models.BooleanField(db_comment='Whether it takes every account of the partner.')),
                ('current_month', core.tables.MonthField(db_comment='The month it works from, yyyymm, fixed when it was requested.')),
                ('names_month', models.BooleanField(db_comment='Whether later refreshes of its accounts keep to current_month.')),
                ('strategy', models.CharField(choices=[('BY_CUTOFF_CHANGE', 'BY_CUTOFF_CHANGE'), ('PARTNER_PAYMENT_CYCLE_CHANGE', 'PARTNER_PAYMENT_CYCLE_CHANGE'), ('FROM_MONTH', 'FROM_MONTH'), ('EXACT_FACT_CHANGE', 'EXACT_FACT_CHANGE')], db_comment='BY_CUTOFF_CHANGE, PARTNER_PAYMENT_CYCLE_CHANGE, FROM_MONTH, EXACT_FACT_CHANGE', max_length=30)),
                ('from_month', core.tables.MonthField(db_comment='For FROM_MONTH, yyyymm; null is every month.', null=True)),
                ('include_paid', models.BooleanField(db_comment='Whether paid scopes are candidates too.')),
                ('include_no_need_pay_when_expand', models.BooleanField(db_comment='Whether scopes with nothing to pay are candidates in months that become due.')),
                ('difference_fact_ids', django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), db_comment='For EXACT_FACT_CHANGE: the difference rows that changed.', default=list, size=None)),
                ('station_bill_deduction_after_batch', core.tables.MoneyField(db_comment="Stands in for the bills' deductions in the rent check, in yuan; or null.", decimal_places=2, max_digits=18, null=True)),
                ('cutoff_month', core.tables.MonthField(db_comment='The last month of history, yyyymm; null for other types.', null=True)),
                ('expected_config_version', models.IntegerField(db_comment='The partner_config_version that a PREPARED refresh waits for; or null.', null=True)),
                ('requested_by', models.CharField(db_comment='Who asked for it.', max_length=150)),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('partner', models.ForeignKey(db_column='partner_org_id', db_comment='The partner.', on_delete=django.db.models.deletion.PROTECT, related_name='+', to='partners.partner')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_status_refresh_request',
                'db_table_comment': 'A request for a bulk status refresh or a history initialisation.',
            },
        ),
        migrations.AddField(
            model_name='accountguard',
            name='named_refresh',
            field=models.ForeignKey(db_comment='The latest bulk refresh that listed this account and named a month; or null.', db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='payments.refresh'),
        ),
        migrations.CreateModel(
            name='ScopeGuard',
            fields=[
                ('id', models.BigIntegerField(db_comment='The scope: account id * 1,000,000 + yyyymm.', primary_key=True, serialize=False)),
                ('version', models.BigIntegerField(db_comment="Raised when the scope's amounts or conclusions change.", db_default=1)),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_status_refresh_scope_guard',
                'db_table_comment': 'The version of a scope, by which a snapshot knows that it is behind.',
            },
        ),
        migrations.CreateModel(
            name='SnapshotProgress',
            fields=[
                ('task_id', models.BigIntegerField(db_comment='The snapshot task.', primary_key=True, serialize=False)),
                ('running_generation', models.IntegerField(db_comment='The generation of the request that the cursor belongs to.')),
                ('last_scope_id', models.BigIntegerField(db_comment='The last scope done in that generation.')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_snapshot_refresh_progress',
                'db_table_comment': 'How far a snapshot task has come.',
            },
        ),
        migrations.CreateModel(
            name='SplitConfig',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('split_amount', core.tables.MoneyField(db_comment='The largest single payment, in yuan; a larger line is paid in parts.', decimal_places=2, max_digits=18)),
                ('partner', models.OneToOneField(db_column='partner_org_id', db_comment='The partner.', on_delete=django.db.models.deletion.PROTECT, related_name='split', to='partners.partner')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fin_rent_payment_split_config',
                'db_table_comment': "How a partner's lines are split into payments. Without a row they are paid whole.",
            },
        ),
        migrations.CreateModel(
            name='Station',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('station_no', models.CharField(db_collation='C', db_comment="The station's number on the platform.", max_length=64)),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fi_station',
                'db_table_comment': "A solar station on a resident's roof.",
            },
        ),
        migrations.CreateModel(
            name='Snapshot',
            fields=[
                ('id', models.BigIntegerField(db_comment='The scope: account id * 1,000,000 + yyyymm.', primary_key=True, serialize=False)),
                ('scope_version', models.BigIntegerField(db_comment='The version of the scope that is shown.')),
                ('latest_payment_order_id', models.BigIntegerField(db_comment='The latest approved order; or null.', null=True)),
                ('refreshed_at', models.DateTimeField(db_comment='When the row was last written.', db_default=core.clock.DbNow())),
                ('bill_yearmonth', core.tables.MonthField(db_comment='The month, yyyymm.')),
                ('payment_status', models.SmallIntegerField(choices=[(10, 'NOTHING_TO_PAY'), (20, 'UNPAID'), (30, 'IN_REVIEW'), (40, 'AWAITING_PAYMENT'), (50, 'PAID'), (60, 'PARTLY_PAID'), (70, 'FAILED'), (99, 'PARTNER_NOT_PUSHED')], db_comment='10 NOTHING_TO_PAY, 20 UNPAID, 30 IN_REVIEW, 40 AWAITING_PAYMENT, 50 PAID, 60 PARTLY_PAID, 70 FAILED, 99 PARTNER_NOT_PUSHED; null with none yet.', null=True)),
                ('pre_rent_check_result', models.SmallIntegerField(choices=[(10, 'PASSED'), (20, 'EXCEEDS_AVAILABLE'), (30, 'SMALL_BILL_MISSING'), (40, 'PARTNER_BILL_MISSING')], db_comment='10 PASSED, 20 EXCEEDS_AVAILABLE, 30 SMALL_BILL_MISSING, 40 PARTNER_BILL_MISSING; null where there is no check.', null=True)),
                ('rent', core.tables.MoneyField(db_comment="The platform's rent, in yuan; null with no platform bill.", decimal_places=2, max_digits=18, null=True)),
                ('pre_rent', core.tables.MoneyField(db_comment="The partner's amount, in yuan; null with no partner bill.", decimal_places=2, max_digits=18, null=True)),
                ('deduction_amount', core.tables.MoneyField(db_comment="The partner's deduction, in yuan; null with no partner bill.", decimal_places=2, max_digits=18, null=True)),
                ('paid_amount', core.tables.MoneyField(db_comment='The net payment results of this month, in yuan.', decimal_places=2, max_digits=18)),
                ('current_payment_amount', core.tables.MoneyField(db_comment='pre_rent - paid, in yuan; null with no partner bill.', decimal_places=2, max_digits=18, null=True)),
                ('partner', models.ForeignKey(db_column='partner_org_id', db_comment='The partner.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='partners.partner')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
                ('station', models.ForeignKey(db_comment='The station.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='payments.station')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_bill_dimension_snapshot',
                'db_table_comment': 'What the bill list shows for a scope that has been through an approved review.',
            },
        ),
        migrations.CreateModel(
            name='PaymentResult',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('scope_id', models.BigIntegerField(db_comment='The scope paid; null for a payout line.', null=True)),
                ('payment_order_id', models.BigIntegerField(db_comment='The order; null for a payment outside any.', null=True)),
                ('order_bill_id', models.BigIntegerField(db_comment="The order's line; null with no order.", null=True)),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('bill_yearmonth', core.tables.MonthField(db_comment='The month paid, yyyymm; null for a payout line.', null=True)),
                ('source', models.CharField(choices=[('TREASURY_RESERVED', 'TREASURY_RESERVED'), ('OFFLINE_IMPORT', 'OFFLINE_IMPORT')], db_comment='TREASURY_RESERVED, OFFLINE_IMPORT', max_length=20)),
                ('idempotent_key', models.CharField(db_collation='C', db_comment='The same fact has the same key.', max_length=200)),
                ('amount', core.tables.MoneyField(db_comment='In yuan: paid if positive, reversed or returned if negative, 0 for a failure.', decimal_places=2, max_digits=18)),
                ('reference', models.CharField(db_comment='The serial, or the reference of an offline payment.', max_length=128)),
                ('reason', models.TextField(db_comment='Why it failed or came back; null for a payment.', null=True)),
                ('partner', models.ForeignKey(db_column='partner_org_id', db_comment='The partner.', db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='partners.partner')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
                ('station', models.ForeignKey(db_comment='The station.', db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='payments.station')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_result',
                'db_table_comment': 'Every payment fact, append-only. A reversal or return is a negative row.',
            },
        ),
        migrations.CreateModel(
            name='PartnerBill',
            fields=[
                ('id', models.BigIntegerField(db_comment='The scope: account id * 1,000,000 + yyyymm.', primary_key=True, serialize=False)),
                ('locked_payment_order_id', models.BigIntegerField(db_comment='The order with a live lock; or null.', null=True)),
                ('locked_order_bill_id', models.BigIntegerField(db_comment="That order's line; or null.", null=True)),
                ('payment_status_time', models.DateTimeField(db_comment='When the status last changed; null with none.', null=True)),
                ('payment_status', models.SmallIntegerField(choices=[(10, 'NOTHING_TO_PAY'), (20, 'UNPAID'), (30, 'IN_REVIEW'), (40, 'AWAITING_PAYMENT'), (50, 'PAID'), (60, 'PARTLY_PAID'), (70, 'FAILED'), (99, 'PARTNER_NOT_PUSHED')], db_comment='10 NOTHING_TO_PAY, 20 UNPAID, 30 IN_REVIEW, 40 AWAITING_PAYMENT, 50 PAID, 60 PARTLY_PAID, 70 FAILED, 99 PARTNER_NOT_PUSHED; null before the first refresh.', null=True)),
                ('status_rule', models.SmallIntegerField(choices=[(0, 'HISTORY'), (1, 'LOCKED_IN_REVIEW'), (2, 'LOCKED_FOR_PAYMENT'), (3, 'PAID_OFFLINE_WITHOUT_PARTNER_BILL'), (4, 'NO_PARTNER_BILL'), (5, 'ZERO_RENT'), (6, 'ORDER_AWAITS_PAYMENT'), (7, 'PAID_IN_FULL'), (8, 'PAID_IN_PART'), (9, 'LAST_PAYMENT_FAILED'), (10, 'NOT_PAID')], db_comment='Why: 0 HISTORY, 1 LOCKED_IN_REVIEW, 2 LOCKED_FOR_PAYMENT, 3 PAID_OFFLINE_WITHOUT_PARTNER_BILL, 4 NO_PARTNER_BILL, 5 ZERO_RENT, 6 ORDER_AWAITS_PAYMENT, 7 PAID_IN_FULL, 8 PAID_IN_PART, 9 LAST_PAYMENT_FAILED, 10 NOT_PAID; null with no status.', null=True)),
                ('paid_amount', core.tables.MoneyField(db_comment='The net payment results of this month, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('bill_yearmonth', core.tables.MonthField(db_comment='The month billed, yyyymm.')),
                ('pre_rent', core.tables.MoneyField(db_comment='What the partner proposes to pay, net of deductions, in yuan.', decimal_places=2, max_digits=18)),
                ('deduction_amount', core.tables.MoneyField(db_comment='What the partner deducts this month, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('version', models.IntegerField(db_comment='Raised each time the partner pushes other amounts.', db_default=1)),
                ('history_paid', models.BooleanField(db_comment='Marked as paid before go-live.', db_default=False)),
                ('partner', models.ForeignKey(db_column='partner_org_id', db_comment='The partner.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='partners.partner')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
                ('station', models.ForeignKey(db_comment='The station.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='payments.station')),
                ('account', models.ForeignKey(db_comment='The partner account.', db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='payments.partneraccount')),
            ],
            options={
                'db_table': 'fi_customer_bill_partner',
                'db_table_comment': "The partner's bill for one account and month.",
            },
        ),
        migrations.CreateModel(
            name='Overpayment',
            fields=[
                ('id', models.BigIntegerField(db_comment='The scope: account id * 1,000,000 + yyyymm.', primary_key=True, serialize=False)),
                ('amount', core.tables.MoneyField(db_comment='How much was paid above pre_rent, in yuan.', decimal_places=2, max_digits=18)),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('noted_amount', core.tables.MoneyField(db_comment='The amount that the recovery note covers, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('recovery_note', models.TextField(db_comment='How the money is recovered; null until someone says.', null=True)),
                ('noted_by', models.CharField(db_comment='Who wrote the note; null with none.', max_length=150, null=True)),
                ('noted_at', models.DateTimeField(db_comment='When the note was written; null with none.', null=True)),
                ('partner', models.ForeignKey(db_column='partner_org_id', db_comment='The partner.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='partners.partner')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
                ('station', models.ForeignKey(db_comment='The station.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='payments.station')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_overpayment',
                'db_table_comment': 'A scope that is paid above its pre_rent. The row goes when that is no longer so.',
            },
        ),
        migrations.CreateModel(
            name='Difference',
            fields=[
                ('id', models.BigIntegerField(db_comment='The scope: account id * 1,000,000 + yyyymm.', primary_key=True, serialize=False)),
                ('locked_payment_order_id', models.BigIntegerField(db_comment='The order with a live lock; or null.', null=True)),
                ('locked_order_bill_id', models.BigIntegerField(db_comment="That order's line; or null.", null=True)),
                ('payment_status_time', models.DateTimeField(db_comment='When the status last changed; null with none.', null=True)),
                ('payment_status', models.SmallIntegerField(choices=[(10, 'NOTHING_TO_PAY'), (20, 'UNPAID'), (30, 'IN_REVIEW'), (40, 'AWAITING_PAYMENT'), (50, 'PAID'), (60, 'PARTLY_PAID'), (70, 'FAILED'), (99, 'PARTNER_NOT_PUSHED')], db_comment='10 NOTHING_TO_PAY, 20 UNPAID, 30 IN_REVIEW, 40 AWAITING_PAYMENT, 50 PAID, 60 PARTLY_PAID, 70 FAILED, 99 PARTNER_NOT_PUSHED; null before the first refresh.', null=True)),
                ('status_rule', models.SmallIntegerField(choices=[(0, 'HISTORY'), (1, 'LOCKED_IN_REVIEW'), (2, 'LOCKED_FOR_PAYMENT'), (3, 'PAID_OFFLINE_WITHOUT_PARTNER_BILL'), (4, 'NO_PARTNER_BILL'), (5, 'ZERO_RENT'), (6, 'ORDER_AWAITS_PAYMENT'), (7, 'PAID_IN_FULL'), (8, 'PAID_IN_PART'), (9, 'LAST_PAYMENT_FAILED'), (10, 'NOT_PAID')], db_comment='Why: 0 HISTORY, 1 LOCKED_IN_REVIEW, 2 LOCKED_FOR_PAYMENT, 3 PAID_OFFLINE_WITHOUT_PARTNER_BILL, 4 NO_PARTNER_BILL, 5 ZERO_RENT, 6 ORDER_AWAITS_PAYMENT, 7 PAID_IN_FULL, 8 PAID_IN_PART, 9 LAST_PAYMENT_FAILED, 10 NOT_PAID; null with no status.', null=True)),
                ('paid_amount', core.tables.MoneyField(db_comment='The net payment results of this month, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('share_month', core.tables.MonthField(db_comment='The month, yyyymm.')),
                ('difference_amount', core.tables.MoneyField(db_comment='rent - pre_rent - deduction_amount, in yuan; null when a bill is missing.', decimal_places=2, max_digits=18, null=True)),
                ('cumulative_paid_amount', core.tables.MoneyField(db_comment='Opening paid + results through this month, in yuan.', db_default=0, decimal_places=2, max_digits=18)),
                ('current_payment_amount', core.tables.MoneyField(db_comment='pre_rent - paid, in yuan; negative when overpaid, null with no partner bill.', decimal_places=2, max_digits=18, null=True)),
                ('pre_rent_check_result', models.SmallIntegerField(choices=[(10, 'PASSED'), (20, 'EXCEEDS_AVAILABLE'), (30, 'SMALL_BILL_MISSING'), (40, 'PARTNER_BILL_MISSING')], db_comment='10 PASSED, 20 EXCEEDS_AVAILABLE, 30 SMALL_BILL_MISSING, 40 PARTNER_BILL_MISSING; null for history or an unknown cycle.', null=True)),
                ('partner_query_status', models.SmallIntegerField(choices=[(10, 'TO_VERIFY'), (20, 'PASSED'), (30, 'FAILED')], db_comment='10 TO_VERIFY, 20 PASSED, 30 FAILED; null before the first refresh.', null=True)),
                ('latest_payment_order_id', models.BigIntegerField(db_comment='The latest approved order; or null.', null=True)),
                ('unqualified_flag', models.BooleanField(db_comment='Whether an unqualified verdict stands.', db_default=False)),
                ('unqualified_reason', models.CharField(db_comment="That line's reason code; or null.", max_length=40, null=True)),
                ('unqualified_payment_order_id', models.BigIntegerField(db_comment="That verdict's order; or null.", null=True)),
                ('unqualified_time', models.DateTimeField(db_comment='When that verdict was given; or null.', null=True)),
                ('account', models.ForeignKey(db_comment='The account.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='payments.accountguard')),
                ('bill', models.ForeignKey(db_comment="The platform's bill; null when there is none.", db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='payments.bill')),
                ('partner', models.ForeignKey(db_column='partner_org_id', db_comment='The partner.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='partners.partner')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
                ('partner_bill', models.ForeignKey(db_comment="The partner's bill; null when there is none.", db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='payments.partnerbill')),
                ('station', models.ForeignKey(db_comment='The station.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='payments.station')),
            ],
            options={
                'db_table': 'fi_monthly_income_difference',
                'db_table_comment': 'One scope: both bills, their difference, and the checks on what is to be paid.',
            },
        ),
        migrations.AddField(
            model_name='bill',
            name='station',
            field=models.ForeignKey(db_comment='The station.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='payments.station'),
        ),
        migrations.AddField(
            model_name='accountguard',
            name='station',
            field=models.ForeignKey(db_comment='The station.', db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='payments.station'),
        ),
        migrations.CreateModel(
            name='ShareRule',
            fields=[
                ('account', models.OneToOneField(db_comment='The platform account.', on_delete=django.db.models.deletion.PROTECT, primary_key=True, related_name='share', serialize=False, to='payments.account')),
                ('share_rule', models.CharField(db_comment="The rule's name, as the partner's cycle table gives it.", max_length=64)),
            ],
            options={
                'db_table': 'fi_customer_share_rule',
                'db_table_comment': "How an account's income is shared. With the filing mode, it picks a COMPOSITE cycle.",
            },
        ),
        migrations.AddField(
            model_name='bill',
            name='account',
            field=models.ForeignKey(db_comment='The platform account.', db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='payments.account'),
        ),
        migrations.AddField(
            model_name='account',
            name='company',
            field=models.ForeignKey(db_comment='The project company that pays.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='payments.projectcompany'),
        ),
        migrations.AddField(
            model_name='account',
            name='partner',
            field=models.ForeignKey(db_column='partner_org_id', db_comment='The partner.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='partners.partner'),
        ),
        migrations.AddField(
            model_name='account',
            name='station',
            field=models.ForeignKey(db_comment='The station.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='payments.station'),
        ),
        migrations.AddField(
            model_name='account',
            name='tenant',
            field=models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant'),
        ),
        migrations.AddField(
            model_name='partneraccount',
            name='company',
            field=models.ForeignKey(db_comment='The company that pays months with no platform bill; null if not given.', db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='payments.projectcompany'),
        ),
        migrations.AddField(
            model_name='partneraccount',
            name='partner',
            field=models.ForeignKey(db_column='partner_org_id', db_comment='The partner.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='partners.partner'),
        ),
        migrations.AddField(
            model_name='partneraccount',
            name='station',
            field=models.ForeignKey(db_comment='The station.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='payments.station'),
        ),
        migrations.AddField(
            model_name='partneraccount',
            name='tenant',
            field=models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant'),
        ),
        migrations.CreateModel(
            name='OpeningDeduction',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('side', models.CharField(choices=[('PLATFORM', 'PLATFORM'), ('PARTNER', 'PARTNER')], db_comment='Whose account: PLATFORM, PARTNER.', max_length=10)),
                ('amount', core.tables.MoneyField(db_comment='The balance at go-live, in yuan.', decimal_places=2, max_digits=18)),
                ('valid', models.BooleanField(db_comment='False once the entry has been withdrawn.', db_default=True)),
                ('created_by', models.CharField(db_comment='Who entered it.', max_length=150)),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('account', models.ForeignKey(db_comment='The account.', on_delete=django.db.models.deletion.PROTECT, related_name='+', to='payments.accountguard')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fi_customer_deduction_opening_balance',
                'db_table_comment': "What was deducted before go-live. An account's latest valid entry counts.",
                'constraints': [models.CheckConstraint(condition=models.Q(('side__in', ['PLATFORM'])), name='opening_deduction_side_known')],
            },
        ),
        migrations.CreateModel(
            name='OpeningPaid',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('side', models.CharField(choices=[('PLATFORM', 'PLATFORM'), ('PARTNER', 'PARTNER')], db_comment='Whose account: PLATFORM, PARTNER.', max_length=10)),
                ('amount', core.tables.MoneyField(db_comment='The balance at go-live, in yuan.', decimal_places=2, max_digits=18)),
                ('valid', models.BooleanField(db_comment='False once the entry has been withdrawn.', db_default=True)),
                ('created_by', models.CharField(db_comment='Who entered it.', max_length=150)),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('account', models.ForeignKey(db_comment='The account.', on_delete=django.db.models.deletion.PROTECT, related_name='+', to='payments.accountguard')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fi_resident_income_paid_opening_balance',
                'db_table_comment': "What was paid before go-live. An account's latest valid entry counts.",
                'constraints': [models.CheckConstraint(condition=models.Q(('side__in', ['PLATFORM', 'PARTNER'])), name='opening_paid_side_known')],
            },
        ),
        migrations.AddConstraint(
            model_name='projectcompany',
            constraint=models.UniqueConstraint(fields=('tenant', 'company_no'), name='company_no_once'),
        ),
        migrations.AddIndex(
            model_name='refresh',
            index=models.Index(condition=models.Q(('names_month', True), ('whole_partner', True)), fields=['partner', '-id'], name='refresh_naming_month'),
        ),
        migrations.AddConstraint(
            model_name='refresh',
            constraint=models.UniqueConstraint(fields=('tenant', 'request_key'), name='refresh_request_once'),
        ),
        migrations.AddConstraint(
            model_name='refresh',
            constraint=models.CheckConstraint(condition=models.Q(('bulk_type__in', ['ACCOUNT_STAT_RECALCULATE', 'PAYMENT_FACT_CHANGE', 'HISTORY_BILL_STATUS_INITIALIZE'])), name='refresh_type_known'),
        ),
        migrations.AddConstraint(
            model_name='refresh',
            constraint=models.CheckConstraint(condition=models.Q(('strategy__in', ['BY_CUTOFF_CHANGE', 'PARTNER_PAYMENT_CYCLE_CHANGE', 'FROM_MONTH', 'EXACT_FACT_CHANGE'])), name='refresh_strategy_known'),
        ),
        migrations.AddConstraint(
            model_name='scopeguard',
            constraint=core.tables.Storage(fillfactor=45, name='scope_guard_storage'),
        ),
        migrations.AddConstraint(
            model_name='splitconfig',
            constraint=models.CheckConstraint(condition=models.Q(('split_amount__gt', 0)), name='split_amount_positive'),
        ),
        migrations.AddConstraint(
            model_name='station',
            constraint=models.UniqueConstraint(fields=('tenant', 'station_no'), name='station_no_once'),
        ),
        migrations.AddConstraint(
            model_name='snapshot',
            constraint=core.tables.Storage(fillfactor=45, name='snapshot_storage'),
        ),
        migrations.AddIndex(
            model_name='paymentresult',
            index=models.Index(condition=models.Q(('scope_id__isnull', False)), fields=['scope_id'], name='payment_result_by_scope'),
        ),
        migrations.AddConstraint(
            model_name='paymentresult',
            constraint=models.UniqueConstraint(fields=('tenant', 'idempotent_key'), name='payment_result_once'),
        ),
        migrations.AddConstraint(
            model_name='paymentresult',
            constraint=models.CheckConstraint(condition=models.Q(('source__in', ['TREASURY_RESERVED', 'OFFLINE_IMPORT'])), name='payment_result_source_known'),
        ),
        migrations.AddConstraint(
            model_name='paymentresult',
            constraint=models.CheckConstraint(condition=models.Q(('scope_id__isnull', True), ('station__isnull', False), _connector='OR'), name='payment_result_has_account'),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='paymentresult',
            trigger=pgtrigger.compiler.Trigger(name='append_only', sql=pgtrigger.compiler.UpsertTriggerSql(func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;", hash='0be5641b48e69eafb740b608ea0420aa0041782d', operation='UPDATE OR DELETE', pgid='pgtrigger_append_only_8c52c', table='fi_resident_income_payment_result', when='BEFORE')),
        ),
        migrations.AddIndex(
            model_name='overpayment',
            index=models.Index(condition=models.Q(('amount__gt', models.F('noted_amount'))), fields=['tenant', 'id'], name='overpayment_unnoted'),
        ),
        migrations.AddConstraint(
            model_name='difference',
            constraint=models.CheckConstraint(condition=models.Q(('id', django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(models.F('account'), '*', models.Value(1000000)), '+', models.F('share_month')))), name='difference_id_is_scope'),
        ),
        migrations.AddConstraint(
            model_name='difference',
            constraint=models.CheckConstraint(condition=models.Q(('payment_status__in', [10, 20, 30, 40, 50, 60, 70, 99])), name='difference_status_known'),
        ),
        migrations.AddConstraint(
            model_name='difference',
            constraint=core.tables.Storage(fillfactor=45, name='difference_storage'),
        ),
        migrations.AddIndex(
            model_name='accountguard',
            index=models.Index(fields=['partner', 'id'], name='account_guard_by_partner'),
        ),
        migrations.AddIndex(
            model_name='accountguard',
            index=models.Index(condition=models.Q(('hold_reason__isnull', False)), fields=['id'], name='account_guard_on_hold'),
        ),
        migrations.AddConstraint(
            model_name='accountguard',
            constraint=models.UniqueConstraint(fields=('station', 'partner'), name='account_guard_once'),
        ),
        migrations.AddConstraint(
            model_name='accountguard',
            constraint=core.tables.Storage(fillfactor=90, name='account_guard_storage'),
        ),
        migrations.AddField(
            model_name='sharerule',
            name='tenant',
            field=models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant'),
        ),
        migrations.AddConstraint(
            model_name='bill',
            constraint=models.CheckConstraint(condition=models.Q(('id', django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(models.F('account'), '*', models.Value(1000000)), '+', models.F('bill_yearmonth')))), name='bill_id_is_scope'),
        ),
        migrations.AddConstraint(
            model_name='bill',
            constraint=models.CheckConstraint(condition=models.Q(('payment_status__in', [10, 20, 30, 40, 50, 60, 70, 99])), name='bill_status_known'),
        ),
        migrations.AddConstraint(
            model_name='bill',
            constraint=core.tables.Storage(fillfactor=45, name='bill_storage'),
        ),
        migrations.AddIndex(
            model_name='account',
            index=models.Index(fields=['payee_name'], name='account_by_payee_name'),
        ),
        migrations.AddIndex(
            model_name='account',
            index=models.Index(fields=['payee_card'], name='account_by_payee_card'),
        ),
        migrations.AddConstraint(
            model_name='account',
            constraint=models.CheckConstraint(condition=models.Q(('income_end_month__gte', models.F('income_start_month'))), name='account_income_period'),
        ),
        migrations.AddConstraint(
            model_name='account',
            constraint=core.tables.Storage(fillfactor=45, name='account_storage'),
        ),
        migrations.AddIndex(
            model_name='partnerbill',
            index=models.Index(condition=models.Q(('deduction_amount', 0), _negated=True), fields=['id'], name='partner_bill_deducting'),
        ),
        migrations.AddConstraint(
            model_name='partnerbill',
            constraint=models.CheckConstraint(condition=models.Q(('id', django.db.models.expressions.CombinedExpression(django.db.models.expressions.CombinedExpression(models.F('account'), '*', models.Value(1000000)), '+', models.F('bill_yearmonth')))), name='partner_bill_id_is_scope'),
        ),
        migrations.AddConstraint(
            model_name='partnerbill',
            constraint=models.CheckConstraint(condition=models.Q(('payment_status__in', [10, 20, 30, 40, 50, 60, 70, 99])), name='partner_bill_status_known'),
        ),
        migrations.AddConstraint(
            model_name='partnerbill',
            constraint=core.tables.Storage(fillfactor=45, name='partner_bill_storage'),
        ),
        migrations.AddIndex(
            model_name='partneraccount',
            index=models.Index(fields=['partner_station_no'], name='partner_account_by_station'),
        ),
        migrations.AddIndex(
            model_name='partneraccount',
            index=models.Index(fields=['payee_name'], name='partner_account_by_name'),
        ),
        migrations.AddIndex(
            model_name='partneraccount',
            index=models.Index(fields=['payee_card'], name='partner_account_by_card'),
        ),
        migrations.AddConstraint(
            model_name='partneraccount',
            constraint=core.tables.Storage(fillfactor=45, name='partner_account_storage'),
        ),
    ]
