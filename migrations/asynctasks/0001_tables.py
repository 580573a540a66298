import core.clock
import core.tables
import django.db.models.deletion
import django.db.models.lookups
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0002_tables'),
    ]

    operations = [
        migrations.CreateModel(
            name='OutboxRecord',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key; records are sent in this order.', primary_key=True, serialize=False)),
                ('topic', models.CharField(db_comment='The Kafka topic.', max_length=200)),
                ('key', models.CharField(db_comment="The message's key.", max_length=200)),
                ('message', models.JSONField(db_comment="The message's value.")),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('sent_at', models.DateTimeField(db_comment='When the broker acknowledged it; null until then.', null=True)),
            ],
            options={
                'db_table': 'sys_outbox',
                'db_table_comment': 'A Kafka message, written in the transaction that it announces.',
                'indexes': [models.Index(condition=models.Q(('sent_at', None)), fields=['id'], name='outbox_unsent')],
            },
        ),
        migrations.CreateModel(
            name='RejectedMessage',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('topic', models.CharField(db_comment='The Kafka topic.', max_length=200)),
                ('partition', models.IntegerField(db_comment="The topic's partition.")),
                ('offset', models.BigIntegerField(db_comment="The message's offset in that partition.")),
                ('excerpt', models.TextField(db_comment='The start of the message, masked.')),
                ('cause', models.JSONField(db_comment='Why it could not be used.')),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
            ],
            options={
                'db_table': 'sys_rejected_message',
                'db_table_comment': 'A Kafka message that the consumer passed over.',
                'constraints': [models.UniqueConstraint(fields=('topic', 'partition', 'offset'), name='rejected_message_once')],
            },
        ),
        migrations.CreateModel(
            name='Task',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('task_type', models.CharField(db_collation='C', db_comment='Picks the handler from a fixed table.', max_length=80)),
                ('task_code', models.TextField(db_collation='C', db_comment='From the business identity: one request, one task.')),
                ('business_key', models.CharField(db_collation='C', db_comment='What operators search by; not unique.', max_length=128)),
                ('task_data', models.JSONField(db_comment='The typed payload, at most 16 KiB.')),
                ('task_data_version', models.SmallIntegerField(db_comment="The version of the payload's type.", db_default=1)),
                ('order_id', models.BigIntegerField(db_comment='The payment order that the task serves; null if none.', null=True)),
                ('partner_id', models.BigIntegerField(db_column='partner_org_id', db_comment='The partner that the task serves; null if none or several.', null=True)),
                ('task_status', models.SmallIntegerField(db_comment='0 PENDING, 1 RUNNING, 2 SUCCESS, 3 FAILED, 4 CANCELLED', db_default=0)),
                ('next_execute_time', models.DateTimeField(db_comment='Due from this time on.', db_default=core.clock.DbNow())),
                ('retry_count', models.IntegerField(db_comment='Failures so far.', db_default=0)),
                ('max_retry_count', models.IntegerField(db_comment='Failures in all after which a person is needed.', db_default=3)),
                ('prepared', models.BooleanField(db_comment='PREPARED: not to be claimed until it is activated.', db_default=False)),
                ('stop_requested', models.BooleanField(db_comment='Pauses at the next safe point until cleared.', db_default=False)),
                ('cancel_reason', models.JSONField(db_comment='Why it is or was to be cancelled; null if it is not.', null=True)),
                ('rerun_requested', models.BooleanField(db_comment='A person allowed one run past the limit.', db_default=False)),
                ('request_generation', models.IntegerField(db_comment='Raised by each repeated request.', db_default=1)),
                ('running_generation', models.IntegerField(db_comment='The request that the cursor belongs to.', db_default=0)),
                ('running_attempt', models.IntegerField(db_comment='The fencing token: +1 at each claim, never reset.', db_default=0)),
                ('progress_attempt', models.IntegerField(db_comment='The last attempt that committed progress.', db_default=0)),
                ('worker', models.CharField(db_comment='Host and process of the latest attempt.', db_default='', max_length=100)),
                ('trigger', models.CharField(db_comment='Of the latest attempt: SCHEDULE, KICK, MANUAL.', db_default='', max_length=10)),
                ('claimed_at', models.DateTimeField(db_comment='When the latest attempt began; null before the first.', null=True)),
                ('lease_expires_at', models.DateTimeField(db_comment='When it may be taken over; null unless RUNNING.', null=True)),
                ('waiting_since', models.DateTimeField(db_comment='Since when it is blocked; null if it is not.', null=True)),
                ('cursor', models.JSONField(db_comment='Where the handler goes on; null at the start.', null=True)),
                ('counters', models.JSONField(db_comment='Progress, counted in the commits that made it.', db_default={})),
                ('result', models.JSONField(db_comment='What the handler reported; null until then.', null=True)),
                ('message', models.JSONField(db_comment='The masked error or the reason for waiting; null if none.', null=True)),
                ('actor', models.CharField(db_comment='Who asked for the task.', max_length=100)),
                ('actor_user_id', models.BigIntegerField(db_comment='That person; null for a service or the system.', null=True)),
                ('actor_token_id', models.BigIntegerField(db_comment='The token that was used; null if none.', null=True)),
                ('source', models.CharField(db_comment='The way in: rest, command, schedule or task.', db_default='', max_length=40)),
                ('correlation_id', models.CharField(db_comment='Of the request that caused it.', db_default='', max_length=64)),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('finished_at', models.DateTimeField(db_comment='When it succeeded or was cancelled; null until then.', null=True)),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fi_async_task',
                'db_table_comment': 'The only record of what has to be done. Finished rows stay: their codes stop repeats.',
                'indexes': [models.Index(condition=models.Q(('prepared', False), ('stop_requested', False), ('task_status__in', [0, 3]), models.Q(('retry_count__lt', models.F('max_retry_count')), ('rerun_requested', True), _connector='OR')), fields=['task_type', 'tenant', 'next_execute_time', 'retry_count', 'id'], name='task_claimable'), models.Index(condition=models.Q(('task_status__in', [0, 1, 3])), fields=['task_status', 'id'], name='task_unfinished'), models.Index(fields=['business_key'], name='task_by_business_key'), models.Index(condition=models.Q(('order_id__isnull', False)), fields=['order_id'], name='task_by_order')],
                'constraints': [models.UniqueConstraint(fields=('task_code', 'tenant'), name='task_code_once'), models.CheckConstraint(condition=models.Q(('task_status__range', (0, 4))), name='task_status_known'), models.CheckConstraint(condition=django.db.models.lookups.Exact(models.Q(('task_status', 1)), models.Q(('lease_expires_at__isnull', False))), name='task_leased_while_running'), models.CheckConstraint(condition=django.db.models.lookups.Exact(models.Q(('task_status__in', [2, 4])), models.Q(('finished_at__isnull', False))), name='task_finish_is_dated'), core.tables.Storage(autovacuum_vacuum_scale_factor=0, autovacuum_vacuum_threshold=20000, fillfactor=85, name='task_storage', vacuum_index_cleanup=1)],
            },
        ),
        migrations.CreateModel(
            name='TaskAttempt',
            fields=[
                ('pk', models.CompositePrimaryKey('task_id', 'attempt', blank=True, editable=False, primary_key=True, serialize=False)),
                ('attempt', models.IntegerField(db_comment="The task's running_attempt at the time.")),
                ('trigger', models.CharField(db_comment='SCHEDULE, KICK, MANUAL', max_length=10)),
                ('worker', models.CharField(db_comment='Host and process.', max_length=100)),
                ('started_at', models.DateTimeField(db_comment='When it was claimed.')),
                ('ended_at', models.DateTimeField(db_comment='When it ended, or was found lost.', db_default=core.clock.DbNow())),
                ('outcome', models.CharField(db_comment='DONE, FAILED, REFUSED, BLOCKED, PAUSED, CANCELLED, LEASE_EXPIRED', max_length=20)),
                ('message', models.JSONField(db_comment='The masked error or the reason; null if none.', null=True)),
                ('task', models.ForeignKey(db_comment='The task.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='attempts', to='asynctasks.task')),
            ],
            options={
                'db_table': 'fi_async_task_attempt',
                'db_table_comment': 'One ended attempt at a task, kept for TASK_ATTEMPT_RETENTION_DAYS.',
                'indexes': [models.Index(condition=models.Q(('outcome', 'LEASE_EXPIRED')), fields=['ended_at'], name='attempt_lost')],
            },
        ),
        migrations.CreateModel(
            name='Alert',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('kind', models.CharField(db_comment='The kind of attention item.', max_length=60)),
                ('key', models.TextField(db_comment='Tells items of one kind apart.')),
                ('document', models.JSONField(db_comment='What the webhook is sent; masked.')),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('delivered_at', models.DateTimeField(db_comment='When the webhook took it; null until then, or if none.', null=True)),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'sys_alert',
                'db_table_comment': 'An attention item that has been announced. The row goes when the item does.',
                'constraints': [models.UniqueConstraint(fields=('tenant', 'kind', 'key'), name='alert_once')],
            },
        ),
        migrations.CreateModel(
            name='StoredFinding',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('rule', models.CharField(db_comment='The rule that fired.', max_length=100)),
                ('message', models.JSONField(db_comment='Its first finding.')),
                ('count', models.IntegerField(db_comment='How many findings it listed.')),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'sys_verify_finding',
                'db_table_comment': 'A rule that fired in the latest run of the verify job.',
                'constraints': [models.UniqueConstraint(fields=('tenant', 'rule'), name='finding_once_per_rule')],
            },
        ),
    ]
