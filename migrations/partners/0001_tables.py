import core.clock
import core.tables
import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0002_tables'),
    ]

    operations = [
        migrations.CreateModel(
            name='Partner',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('partner_no', models.CharField(db_comment="The partner's number, as files and notices give it.", max_length=64)),
                ('partner_name', models.CharField(db_comment="The partner's name.", max_length=200)),
                ('payment_cycle', models.CharField(db_comment='How the current month gives the last month due: MONTHLY_PREVIOUS, MONTHLY_CURRENT, QUARTERLY, HALF_YEARLY, YEARLY, GENERATED_BILLS, COMPOSITE.', db_default='MONTHLY_PREVIOUS', default='MONTHLY_PREVIOUS', max_length=20)),
                ('pay_months', django.contrib.postgres.fields.ArrayField(base_field=models.SmallIntegerField(), db_comment='The calendar months (1-12) in which a longer cycle pays; empty counts from January.', db_default=[], default=list, size=None)),
                ('composite_cycles', models.JSONField(db_comment='For COMPOSITE: a list of {filing_mode, share_rule, cycle}.', db_default=[], default=list)),
                ('partner_config_version', models.IntegerField(db_comment='Raised by each change of cycle.', db_default=1, default=1)),
                ('pay_without_platform_bill', models.BooleanField(db_comment="Whether a month with only the partner's bill may be paid.", db_default=False, default=False)),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fin_partner_profile',
                'db_table_comment': 'A partner that bills rent beside the platform, and its payment cycle.',
                'constraints': [models.UniqueConstraint(fields=('tenant', 'partner_no'), name='partner_no_once'), models.CheckConstraint(condition=models.Q(('payment_cycle__in', ['MONTHLY_PREVIOUS', 'MONTHLY_CURRENT', 'QUARTERLY', 'HALF_YEARLY', 'YEARLY', 'GENERATED_BILLS', 'COMPOSITE'])), name='partner_cycle_known')],
            },
        ),
        migrations.CreateModel(
            name='ExternalLog',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('log_type', models.SmallIntegerField(choices=[(30, 'UNQUALIFIED_BILLS'), (50, 'REVIEW_RESULT')], db_comment='30 UNQUALIFIED_BILLS, 50 REVIEW_RESULT.')),
                ('idempotent_key', models.TextField(db_comment='What the message is about; one row for each.', unique=True)),
                ('request_no', models.CharField(db_comment='SHA-256 of the key in hex; the same at every try.', max_length=64)),
                ('payment_order_id', models.BigIntegerField(db_comment='The order that it tells of.', db_index=True)),
                ('order_no', models.TextField(db_comment="That order's number.")),
                ('data_version', models.IntegerField(db_comment='The version of the order.')),
                ('submit_round', models.IntegerField(db_comment='The round of review.')),
                ('page_no', models.IntegerField(db_comment='Which page of the notice it is, from 1.')),
                ('page_count', models.IntegerField(db_comment='How many pages the notice has.')),
                ('line_count', models.IntegerField(db_comment='Lines on this page.')),
                ('packed_body', models.BinaryField(db_comment='The JSON before encryption, compressed with zlib. It holds no cards.')),
                ('status', models.SmallIntegerField(choices=[(10, 'WAIT_PROCESS'), (20, 'SUCCESS'), (30, 'FAIL')], db_comment='10 WAIT_PROCESS, 20 SUCCESS, 30 FAIL.', default=10)),
                ('outcome', models.CharField(choices=[('DELIVERED', 'DELIVERED'), ('SKIPPED', 'SKIPPED'), ('NOT_SENT', 'NOT_SENT'), ('REFUSED', 'REFUSED'), ('UNKNOWN', 'UNKNOWN')], db_comment='Of the last try: DELIVERED, SKIPPED, NOT_SENT, REFUSED, UNKNOWN; or null.', max_length=10, null=True)),
                ('cause', models.JSONField(db_comment='Why it was not delivered, as a stored message; else null.', null=True)),
                ('tried_again', models.BooleanField(db_comment='Its task sends it again with no person asking.', default=False)),
                ('try_count', models.IntegerField(db_comment='Tries begun so far.', default=0)),
                ('asked_by', models.TextField(db_comment='Who asked for the latest sending.', default='system')),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('completed_at', models.DateTimeField(db_comment='When the last try ended; null before any has.', null=True)),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
                ('partner', models.ForeignKey(db_column='partner_org_id', db_comment='Who is told.', on_delete=django.db.models.deletion.PROTECT, related_name='+', to='partners.partner')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_external_log',
                'db_table_comment': 'A message for a partner, or one page of it, and how its delivery stands.',
                'indexes': [models.Index(condition=models.Q(('status', 30)), fields=['tenant'], name='external_log_failed')],
                'constraints': [models.CheckConstraint(condition=models.Q(('log_type__in', [30, 50])), name='external_log_type'), models.CheckConstraint(condition=models.Q(('status__in', [10, 20, 30])), name='external_log_status'), models.CheckConstraint(condition=models.Q(('outcome__in', ['DELIVERED', 'SKIPPED', 'NOT_SENT', 'REFUSED', 'UNKNOWN'])), name='external_log_outcome'), models.CheckConstraint(condition=models.Q(models.Q(('outcome', 'DELIVERED'), _negated=True), models.Q(('status', 20), ('tried_again', False)), _connector='OR'), name='external_log_delivered_is_final')],
            },
        ),
        migrations.CreateModel(
            name='Endpoint',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('url', models.TextField(db_comment='Where notices are posted; empty if nowhere.', default='')),
                ('enabled', models.BooleanField(db_comment='When false, notices are skipped.', default=True)),
                ('idempotent', models.BooleanField(db_comment='The partner drops a repeated requestNo, so an unknown outcome may be sent again.', default=False)),
                ('org_code', models.CharField(db_comment='Our name in the envelope; empty if not set.', default='', max_length=64)),
                ('aes_key', core.tables.EncryptedTextField(db_comment='The shared key in base64, encrypted; empty if not set.', default='')),
                ('signing_key', core.tables.EncryptedTextField(db_comment='Our RSA private key in PEM, encrypted; empty if not set.', default='')),
                ('partner_public_key', core.tables.EncryptedTextField(db_comment="The partner's RSA public key in PEM, encrypted; empty if not set.", default='')),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
                ('partner', models.OneToOneField(db_column='partner_org_id', db_comment='The partner.', on_delete=django.db.models.deletion.CASCADE, related_name='+', to='partners.partner')),
            ],
            options={
                'db_table': 'fin_partner_endpoint',
                'db_table_comment': 'The one address at which a partner takes notices, and the keys for it.',
            },
        ),
        migrations.CreateModel(
            name='DeliveryTry',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('try_no', models.IntegerField(db_comment="Counts the message's tries from 1.")),
                ('asked_by', models.TextField(db_comment="'system', or the person who asked for the resend.")),
                ('started_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('ended_at', models.DateTimeField(db_comment='When its outcome was recorded; null while under way.', null=True)),
                ('outcome', models.CharField(choices=[('DELIVERED', 'DELIVERED'), ('SKIPPED', 'SKIPPED'), ('NOT_SENT', 'NOT_SENT'), ('REFUSED', 'REFUSED'), ('UNKNOWN', 'UNKNOWN')], db_comment='DELIVERED, SKIPPED, NOT_SENT, REFUSED, UNKNOWN; null while under way.', max_length=10, null=True)),
                ('cause', models.JSONField(db_comment='Why it was not delivered, as a stored message; else null.', null=True)),
                ('http_status', models.SmallIntegerField(db_comment="The answer's HTTP status; null with no answer.", null=True)),
                ('response', models.TextField(db_comment='The start of the answer, decrypted if it could be; masked.', default='')),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
                ('log', models.ForeignKey(db_comment='The message.', db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='tries', to='partners.externallog')),
            ],
            options={
                'db_table': 'fi_resident_income_payment_external_log_try',
                'db_table_comment': 'One try to deliver a message, written before the request leaves.',
                'constraints': [models.CheckConstraint(condition=models.Q(('outcome__in', ['DELIVERED', 'SKIPPED', 'NOT_SENT', 'REFUSED', 'UNKNOWN'])), name='delivery_try_outcome'), models.UniqueConstraint(fields=('log', 'try_no'), name='delivery_try_once'), models.UniqueConstraint(condition=models.Q(('outcome', None)), fields=('log',), name='delivery_one_try_at_a_time')],
            },
        ),
    ]
