"""Structured logs. Each line carries the request's or task's context, and no card number."""

import uuid
from collections.abc import MutableMapping
from typing import Any

import structlog

from core.masking import mask_cards_in


def correlation_id() -> str:
    """The id of the request or task in hand, or a new one."""
    return structlog.contextvars.get_contextvars().get("correlation_id") or uuid.uuid4().hex


def _mask_cards(_logger: object, _method: str, event: MutableMapping[str, Any]) -> MutableMapping[str, Any]:
    return {
        name: value if value is None or isinstance(value, int | float) else mask_cards_in(str(value))
        for name, value in event.items()
    }


def logging_config(*, level: str, as_json: bool) -> dict[str, Any]:
    """Send structlog and the standard library's loggers through one formatter, to standard error."""
    structlog.configure(
        processors=[structlog.stdlib.filter_by_level, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
        cache_logger_on_first_use=True,
    )
    renderer = (
        structlog.processors.JSONRenderer(ensure_ascii=False)
        if as_json
        else structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback)
    )
    processors = [
        structlog.contextvars.merge_contextvars,
        structlog.stdlib.add_log_level,
        structlog.stdlib.add_logger_name,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
        structlog.stdlib.ProcessorFormatter.remove_processors_meta,
        _mask_cards,
        renderer,
    ]
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"structured": {"()": structlog.stdlib.ProcessorFormatter, "processors": processors}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "structured"}},
        "root": {"handlers": ["stderr"], "level": level},
        "loggers": {
            "django": {"handlers": [], "level": level},
            **{name: {"level": "WARNING"} for name in ("axes", "celery", "django_celery_beat", "httpx", "kafka")},
        },
    }
