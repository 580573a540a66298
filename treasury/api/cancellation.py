from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Permission
from core.api.serializers import ReasonSerializer
from core.api.views import ApiViewSet
from payments.orders.api.shown import OrderDetailSerializer
from payments.orders.models import Order
from treasury.cancellation import cancel_order


class OrderCancellationViewSet(ApiViewSet):
    queryset = Order.objects.all()
    required = {"cancel": Permission.ORDER}

    @extend_schema(request=ReasonSerializer, responses=OrderDetailSerializer)
    @action(["post"], detail=True)
    def cancel(self, request: Request, pk: str) -> Response:
        """Cancel an order of which nothing has been sent, and free its bills."""
        order = cancel_order(int(pk), **self.body(ReasonSerializer), actor=self.actor)
        return self.answer(OrderDetailSerializer, order)
