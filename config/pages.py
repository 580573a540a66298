"""The operator pages are one document that routes by itself, so each of its addresses gets the same file."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

CONTENT_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'"


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    page = settings.PAGES_DIR / "index.html"
    if not page.exists():
        hint = "The pages are not built. `./dev up` builds them. The API is described at /api/v1/docs."
        return HttpResponse(hint, status=503, content_type="text/plain")
    return HttpResponse(page.read_bytes(), headers={"Content-Security-Policy": CONTENT_POLICY})
