"""What the review service uses: the feed of orders that await it, and the callback."""

from drf_spectacular.helpers import forced_singular_serializer
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.views import ApiViewSet
from payments.orders.api.asked import FeedQuery, VerdictQuery, VerdictSerializer
from payments.orders.api.shown import FeedSerializer, ReviewProgressSerializer
from payments.orders.callback import Verdict, receive_verdict
from payments.orders.models import ReviewLog, ReviewProgress
from payments.rules.side_effects import ReviewIdentity


class ReviewFeedViewSet(ApiViewSet):
    queryset = ReviewLog.objects.awaiting_review().select_related("order")
    partner_field = "order__partner_id"
    pagination_class = None
    required = {"list": Permission.REVIEW}

    @extend_schema(parameters=[FeedQuery], responses=forced_singular_serializer(FeedSerializer))
    def list(self, request: Request) -> Response:
        """Submissions without a verdict, oldest first. A cursor never passes one that is committed later."""
        query = self.query(FeedQuery)
        cursor = query.get("cursor", 0)
        submissions = list(self.get_queryset().filter(id__gt=cursor).order_by("id")[: query["limit"]])
        next_cursor = submissions[-1].id if submissions else cursor
        return self.answer(FeedSerializer, {"results": submissions, "next_cursor": next_cursor})


class ReviewCallbackViewSet(ApiViewSet):
    queryset = ReviewProgress.objects.all()
    partner_field = "order__partner_id"
    required = {"create": Permission.REVIEW, "list": Permission.VIEW, "retrieve": Permission.VIEW}

    @extend_schema(request=VerdictSerializer, responses={202: ReviewProgressSerializer})
    def create(self, request: Request) -> Response:
        """Give the verdict for one review identity. A repeat returns the same progress record."""
        body = self.body(VerdictSerializer)
        verdict = Verdict(
            ReviewIdentity(*(body[name] for name in ReviewIdentity._fields)),
            passed=body["passed"],
            approver=body.get("approver", self.actor.name if self.actor.user_id else ""),
            expected_amount=body.get("expected_amount"),
            excluded_lines={line["line_no"]: line["reason"] for line in body.get("excluded_lines", [])},
            comment=body.get("comment", ""),
        )
        return self.answer(ReviewProgressSerializer, receive_verdict(verdict, actor=self.actor), 202)

    @extend_schema(parameters=[VerdictQuery], responses=ReviewProgressSerializer(many=True))
    def list(self, request: Request) -> Response:
        """Verdicts, newest first."""
        order_id = self.query(VerdictQuery).get("payment_order_id")
        verdicts = self.get_queryset()
        return self.page(ReviewProgressSerializer, verdicts.filter(order_id=order_id) if order_id else verdicts)

    @extend_schema(responses=ReviewProgressSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        """How far a verdict has been carried out."""
        return self.answer(ReviewProgressSerializer, self.get_object())
