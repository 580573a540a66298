import core.clock
import core.tables
import django.contrib.postgres.fields
import django.core.serializers.json
import django.db.models.deletion
import django.db.models.functions.text
import pgtrigger.compiler
import pgtrigger.migrations
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0001_clock'),
    ]

    operations = [
        migrations.CreateModel(
            name='Tenant',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('code', models.CharField(db_comment='The short name that commands take.', max_length=40, unique=True)),
                ('name', models.CharField(db_comment='The name that pages show.', max_length=200)),
                ('maintenance', models.BooleanField(db_comment='Bulk refresh and new batch building wait.', db_default=False)),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
            ],
            options={
                'db_table': 'sys_tenant',
                'db_table_comment': "An organisation whose data is kept apart from every other's.",
            },
        ),
        migrations.CreateModel(
            name='Installation',
            fields=[
                ('id', models.SmallIntegerField(db_comment='Always 1.', default=1, primary_key=True, serialize=False)),
                ('serial_prefix', models.CharField(db_comment='Starts every batch number and serial sent to a bank.', max_length=4)),
                ('restore_hold_since', models.DateTimeField(db_comment='When a restore stopped ordering, sending and cancelling; null with no hold.', null=True)),
                ('database_identity', models.TextField(db_comment='Cluster, timeline and table in which this row was last known to be; a restore changes it.', default='')),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
            ],
            options={
                'db_table': 'sys_installation',
                'db_table_comment': 'The identity of this installation: one row.',
                'constraints': [models.CheckConstraint(condition=models.Q(('id', 1)), name='installation_is_one_row')],
            },
        ),
        migrations.CreateModel(
            name='Person',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('roles', django.contrib.postgres.fields.ArrayField(base_field=models.CharField(max_length=20), db_comment='Any of viewer, operator, reviewer, treasurer, admin.', size=None)),
                ('partner_ids', django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), db_comment='The partners that the roles apply to; null is all.', null=True, size=None)),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('username', models.CharField(db_comment='The login, unique across tenants.', max_length=100, unique=True)),
                ('display_name', models.CharField(db_comment='The name that pages show.', db_default='', max_length=100)),
                ('password', models.CharField(db_comment="Salted hash, in Django's format.", max_length=128)),
                ('last_login', models.DateTimeField(db_comment='The latest login; null before the first.', null=True)),
                ('is_active', models.BooleanField(db_comment="False ends the person's logins and tokens.", default=True)),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'sys_person',
                'db_table_comment': 'Someone who logs in. Never deleted, because the audit log names them.',
                'constraints': [models.UniqueConstraint(django.db.models.functions.text.Lower('username'), name='person_username_any_case')],
            },
        ),
        migrations.CreateModel(
            name='Token',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('roles', django.contrib.postgres.fields.ArrayField(base_field=models.CharField(max_length=20), db_comment='Any of viewer, operator, reviewer, treasurer, admin.', size=None)),
                ('partner_ids', django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), db_comment='The partners that the roles apply to; null is all.', null=True, size=None)),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('name', models.CharField(db_comment='What the token is for.', max_length=90)),
                ('digest', models.CharField(db_comment='SHA-256 of the secret, in hex.', max_length=64, unique=True)),
                ('created_by', models.CharField(db_comment='Who issued it.', max_length=100)),
                ('vouched_by', models.CharField(db_comment='Who has seen its secret, and so counts as its user; null from a command.', max_length=100, null=True)),
                ('expires_at', models.DateTimeField(db_comment='When it stops working; null is never.', null=True)),
                ('revoked_at', models.DateTimeField(db_comment='When it was revoked; null while it is not.', null=True)),
                ('person', models.ForeignKey(db_comment='Whom the token acts as; null for a service.', null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL)),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'sys_token',
                'db_table_comment': 'A bearer token. Only its digest is kept.',
            },
        ),
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('name', models.CharField(db_comment="The file's name at the sender; never used as a path.", max_length=255)),
                ('size', models.BigIntegerField(db_comment='In bytes.')),
                ('sha256', models.CharField(db_comment='The digest of the content, in hex.', max_length=64)),
                ('created_by', models.CharField(db_comment='Who sent it.', max_length=150)),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'fin_upload',
                'db_table_comment': 'A file that waits for a worker. It is deleted once it has been used, or has expired.',
            },
        ),
        migrations.CreateModel(
            name='UploadChunk',
            fields=[
                ('id', models.BigAutoField(db_comment="Primary key; it also orders an upload's chunks.", primary_key=True, serialize=False)),
                ('content', core.tables.EncryptedBinaryField(db_comment='At most 1 MiB of the file, compressed and then encrypted.')),
                ('upload', models.ForeignKey(db_comment='The upload.', on_delete=django.db.models.deletion.CASCADE, related_name='chunks', to='core.upload')),
            ],
            options={
                'db_table': 'fin_upload_chunk',
                'db_table_comment': 'A piece of an uploaded file.',
            },
        ),
        migrations.CreateModel(
            name='IdempotencyKey',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('actor', models.CharField(db_comment='Who sent the request; callers never share answers.', max_length=100)),
                ('key', models.CharField(db_comment='The Idempotency-Key header.', max_length=200)),
                ('fingerprint', models.CharField(db_comment='SHA-256 of method, address and content, in hex.', max_length=64)),
                ('status', models.SmallIntegerField(db_comment='The HTTP status of the first answer.', db_default=0)),
                ('answer', core.tables.EncryptedTextField(db_comment='The JSON of the first answer, encrypted.', db_default='')),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'sys_idempotency_key',
                'db_table_comment': 'The first successful answer to a keyed write. Commits with that write and never expires.',
                'constraints': [models.UniqueConstraint(fields=('tenant', 'actor', 'key'), name='idempotency_key_once')],
            },
        ),
        migrations.CreateModel(
            name='AuditEntry',
            fields=[
                ('id', models.BigAutoField(db_comment='Primary key.', primary_key=True, serialize=False)),
                ('created_at', core.tables.CreatedAtField(db_comment='When the row was written.', db_default=core.clock.DbNow())),
                ('actor', models.CharField(db_comment='A login, token:<name>, console or system.', max_length=100)),
                ('action', models.CharField(db_comment='What was done, such as order.cancel.', max_length=80)),
                ('target', models.CharField(db_comment='What it was done to, such as order:12.', max_length=200)),
                ('before', models.JSONField(db_comment='The values before; null if none.', encoder=django.core.serializers.json.DjangoJSONEncoder, null=True)),
                ('after', models.JSONField(db_comment='The values after; null if none.', encoder=django.core.serializers.json.DjangoJSONEncoder, null=True)),
                ('reason', models.TextField(db_comment="Why, in the actor's words.", db_default='')),
                ('correlation_id', models.CharField(db_comment='Ties a request to its tasks and logs.', db_default='', max_length=64)),
                ('tenant', models.ForeignKey(db_comment='The tenant that owns the row.', db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='core.tenant')),
            ],
            options={
                'db_table': 'sys_audit_log',
                'db_table_comment': 'Who changed what and why. Append-only; each entry commits with its change.',
                'indexes': [models.Index(fields=['target', 'id'], name='audit_by_target'), models.Index(fields=['actor', 'id'], name='audit_by_actor'), models.Index(fields=['action', 'id'], name='audit_by_action')],
            },
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='auditentry',
            trigger=pgtrigger.compiler.Trigger(name='append_only', sql=pgtrigger.compiler.UpsertTriggerSql(func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;", hash='bac0797b22d4bb8e7b949af57ecc6fa87cbdd3db', operation='UPDATE OR DELETE', pgid='pgtrigger_append_only_97da0', table='sys_audit_log', when='BEFORE')),
        ),
    ]
