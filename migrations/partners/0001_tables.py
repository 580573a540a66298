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
    ]
