from django.db import migrations


class Migration(migrations.Migration):
    operations = [
        migrations.RunSQL(
            """
            CREATE FUNCTION roofpay_now() RETURNS timestamptz LANGUAGE sql STABLE PARALLEL SAFE
                RETURN statement_timestamp();
            COMMENT ON FUNCTION roofpay_now() IS 'The business clock: every due time, lease and timestamp reads it.';
            """,
            "DROP FUNCTION roofpay_now()",
        ),
    ]
