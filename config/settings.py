"""Every setting that differs between installations comes from the environment; docs/configuration.md lists them."""

from datetime import timedelta
from pathlib import Path

import environ
from django.core.exceptions import ImproperlyConfigured
from psycopg.conninfo import conninfo_to_dict

from core.logs import logging_config

env = environ.Env()
CONFIG_DIR = Path(__file__).resolve().parent

# Security

SECRET_KEY = env.str("SECRET_KEY", "")
if len(SECRET_KEY) < 32:
    raise ImproperlyConfigured("Set SECRET_KEY to a random text of at least 50 characters.")
ENCRYPTION_KEYS = env.list("ENCRYPTION_KEYS", default=[]) or [SECRET_KEY]
ALLOWED_HOSTS = env.list("ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
HTTPS = env.bool("HTTPS", True)
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_HSTS_SECONDS = 365 * 86400 if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SESSION_COOKIE_AGE = 12 * 3600
DATA_UPLOAD_MAX_MEMORY_SIZE = 4 * 2**20
MAX_UPLOAD_BYTES = 501 * 2**20  # the largest file, and the form around it
AUTH_USER_MODEL = "core.Person"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
# Behind a proxy everyone shares an address, so failures are counted by login.
AXES_LOCKOUT_PARAMETERS = ["username"]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_CALLABLE = "core.api.sessions.locked_out"
SILENCED_SYSTEM_CHECKS = ["axes.W006"]  # asks for the address among the parameters above
REQUESTS_PER_MINUTE = env.int("REQUESTS_PER_MINUTE", 6000)
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "core.people.LongEnoughPassword", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]

# The business

TIME_ZONE = env.str("BUSINESS_TIME_ZONE", "Asia/Shanghai")
CURRENCY = env.str("CURRENCY", "CNY")
PAYMENT_BATCH_SIZE = env.int("PAYMENT_BATCH_SIZE", 1000)
if not 1 <= PAYMENT_BATCH_SIZE <= 10_000:
    raise ImproperlyConfigured("PAYMENT_BATCH_SIZE must be between 1 and 10000.")
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LOCALE_PATHS = [CONFIG_DIR / "locale"]

# Django

OWN_APPS = ["core", "asynctasks", "partners", "payments", "treasury"]
INSTALLED_APPS = [
    *OWN_APPS,
    "sandbox",
    "axes",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_celery_beat",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "pgtrigger",
    "rest_framework",  # for its translations
]
MIGRATION_MODULES = {app: f"migrations.{app}" for app in OWN_APPS}
MIDDLEWARE = [
    "config.health.answer_probes",
    "core.api.middleware.correlate",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "core.api.middleware.limit_body_size",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # the API docs' files are served from their package, with no collectstatic
PAGES_DIR = CONFIG_DIR / "static"
WHITENOISE_ROOT = PAGES_DIR if PAGES_DIR.exists() else None
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/assets/"  # Vite names these by their content
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LOGGING = logging_config(level=env.str("LOG_LEVEL", "INFO"), as_json=env.str("LOG_FORMAT", "json") == "json")

_database = conninfo_to_dict(env.str("DATABASE_URL"))
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.postgresql",
        **{name.upper(): _database.pop(name, "") for name in ("user", "password", "host", "port")},
        "NAME": _database.pop("dbname", "roofpay"),
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {
            "connect_timeout": 10,
            # Only statements that ask for it are prepared: a kept plan suits few set-based ones.
            "prepare_threshold": 2**31,
            # Compiling a plan takes longer than any of our steps runs.
            "options": "-c jit=off -c lock_timeout=30s -c idle_in_transaction_session_timeout=10min",
            **_database,
        },
    }
}

PG_BIN = env.str("PG_BIN", "")  # the folder of pg_dump and pg_restore; empty looks on PATH

# REST

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "core.api.authentication.BearerAuthentication",
        "core.api.authentication.SessionAuthentication",
    ],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_THROTTLE_CLASSES": ["core.api.throttling.CallerThrottle"],
    "DEFAULT_PAGINATION_CLASS": "core.api.paging.KeysetPagination",
    "DEFAULT_SCHEMA_CLASS": "core.api.schema.AutoSchema",
    "EXCEPTION_HANDLER": "core.api.problems.as_problem",
    "URL_FORMAT_OVERRIDE": None,
    "COERCE_BIGINT_TO_STRING": False,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Roofpay",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # Enums stay inline: many fields share a name such as `status` and mean different things.
    "POSTPROCESSING_HOOKS": [],
}

# Tasks

TASK_HANDLERS = "config.handlers.HANDLERS"
KAFKA_RECEIVERS = "config.handlers.KAFKA_RECEIVERS"
JOBS = "config.jobs.JOBS"
FILE_KINDS = "config.files.KINDS"
EXPORTS = "config.files.EXPORTS"
VERIFY_RULES = "config.checks.VERIFY_RULES"
ATTENTION_SOURCES = "config.checks.ATTENTION_SOURCES"
OPEN_BREAKS = "config.checks.OPEN_BREAKS"
PAYMENT_WORKERS = env.int("PAYMENT_WORKERS", 4)
BULK_WORKERS = env.int("BULK_WORKERS", 2)
TASK_LEASE_SECONDS = env.int("TASK_LEASE_SECONDS", 60)
TASK_RETRY_BASE_SECONDS = env.int("TASK_RETRY_BASE_SECONDS", 60)
TASK_WAIT_ALERT_SECONDS = env.int("TASK_WAIT_ALERT_SECONDS", 3600)
TASK_ATTEMPT_RETENTION_DAYS = env.int("TASK_ATTEMPT_RETENTION_DAYS", 90)
BULK_REFRESH_QUOTA = env.int("BULK_REFRESH_QUOTA", 2)
KICKS_ENABLED = env.bool("KICKS_ENABLED", True)
KICK_STAGES_OFF = env.list("KICK_STAGES_OFF", default=[])
KICK_STAGE_PERCENT = env.dict("KICK_STAGE_PERCENT", cast={"value": int}, default={})
ALERT_WEBHOOK_URL = env.str("ALERT_WEBHOOK_URL", "")
KAFKA_BROKERS = env.list("KAFKA_BROKERS", default=[])
KAFKA_OPTIONS = env.json("KAFKA_OPTIONS", default={})

CELERY_BROKER_URL = env.str("BROKER_URL")
CELERY_BROKER_TRANSPORT_OPTIONS = {
    # Installations that share a broker never take each other's wake-ups.
    "global_keyprefix": f"{DATABASES['default']['NAME']}:",
    # Wake-ups need no redelivery, and each ack that failed to reach the broker would cost its worker a place for good.
    "ack_emulation": False,
    "priority_steps": [0],  # one list for each queue
    # Without these, a broker that vanishes in mid-answer holds a worker or the scheduler for good.
    "socket_timeout": 10,
    "socket_connect_timeout": 10,
}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "payments"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_ACKS_LATE = True  # with the multiplier below, a busy worker holds no wake-up that an idle one could use
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_POOL = "asynctasks.pool:TaskPool"
# Celery lowers the count after a lost connection, and takes timed wake-ups for restored places as it raises it again.
CELERY_WORKER_ENABLE_PREFETCH_COUNT_REDUCTION = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_DB_REUSE_MAX = 100_000
CELERY_TIMEZONE = TIME_ZONE
CELERY_BEAT_SCHEDULER = "asynctasks.jobs.beat:PatientScheduler"
