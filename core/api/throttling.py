import time
from typing import Any

from django.conf import settings
from django.core.cache import cache
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from core.access import Actor


class CallerThrottle(BaseThrottle):
    """Counts a caller's requests per minute in each web process, so that it needs no broker to be up.

    DRF's own throttles copy a list of every request's time on each call, which is slow at this rate.
    """

    def allow_request(self, request: Request, view: Any) -> bool:
        actor = request.auth
        caller = (actor.user_id, actor.token_id) if isinstance(actor, Actor) else (request.META.get("REMOTE_ADDR"),)
        key = ":".join(map(str, ["requests", int(time.time() // 60), *caller]))
        cache.add(key, 0, timeout=120)
        return cache.incr(key) <= settings.REQUESTS_PER_MINUTE

    def wait(self) -> float:
        return 60 - int(time.time() % 60)
