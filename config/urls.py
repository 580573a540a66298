from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from asynctasks.api.views import AttentionViewSet, JobViewSet, TaskViewSet
from config import pages
from config.metrics import MetricsView
from core.api.administration import AuditViewSet, MaintenanceViewSet, PersonViewSet, TokenViewSet
from core.api.sessions import PasswordView, SessionView
from partners.api.endpoints import EndpointViewSet
from payments.billing.api.accounts import AccountViewSet
from payments.billing.api.companies import CompanyViewSet
from payments.billing.api.partners import PartnerViewSet
from payments.exports.api import ExportViewSet
from payments.imports.api import ImportViewSet, TemplateViewSet
from payments.notices.api import NoticeViewSet, OrderNoticeViewSet
from payments.orders.api.orders import PaymentOrderViewSet
from payments.orders.api.review import ReviewCallbackViewSet, ReviewFeedViewSet
from payments.refresh.api import RefreshViewSet
from treasury.api.bank_files import BankFileViewSet
from treasury.api.batches import BatchViewSet, OrderPaymentsViewSet
from treasury.api.bills import BillViewSet
from treasury.api.breaks import BreakViewSet
from treasury.api.cancellation import OrderCancellationViewSet
from treasury.api.controls import PaymentActionViewSet
from treasury.api.details import DetailViewSet
from treasury.api.gateways import GatewayViewSet
from treasury.api.ledger import LedgerViewSet
from treasury.api.month_end import MonthEndViewSet
from treasury.api.proposals import ExplanationViewSet, ReversalViewSet, SettlementViewSet
from treasury.api.reissue import ReissueViewSet
from treasury.api.restore_hold import RestoreHoldViewSet
from treasury.api.statements import OrderChecksViewSet, StatementViewSet

api = SimpleRouter(trailing_slash=False)
api.register("accounts", AccountViewSet)
api.register("attention", AttentionViewSet, "attention")
api.register("audit", AuditViewSet)
api.register("bank-files", BankFileViewSet, "bank-file")
api.register("batches", BatchViewSet)
api.register("bills", BillViewSet)
api.register("breaks", BreakViewSet)
api.register("companies", CompanyViewSet)
api.register("details", DetailViewSet)
api.register("exports", ExportViewSet, "export")
api.register("gateways", GatewayViewSet, "gateway")
api.register("imports", ImportViewSet)
api.register("jobs", JobViewSet, "job")
api.register("ledger", LedgerViewSet)
api.register("maintenance", MaintenanceViewSet, "maintenance")
api.register("month-end-reports", MonthEndViewSet)
api.register("notices", NoticeViewSet)
api.register("partners", PartnerViewSet)
api.register("partners", EndpointViewSet, "partner-endpoint")
api.register("payment-actions", PaymentActionViewSet)
api.register("payment-orders", OrderPaymentsViewSet, "order-payments")
api.register("payment-orders", PaymentOrderViewSet)
api.register("payment-orders", OrderCancellationViewSet, "order-cancellation")
api.register("payment-orders", ReissueViewSet, "reissue")
api.register("payment-orders", OrderNoticeViewSet, "order-notice")
api.register("payment-orders", OrderChecksViewSet, "order-checks")
api.register("people", PersonViewSet)
api.register("refreshes", RefreshViewSet)
api.register("restore-hold", RestoreHoldViewSet, "restore-hold")
api.register("reversals", ReversalViewSet)
api.register("review-callbacks", ReviewCallbackViewSet)
api.register("review-feed", ReviewFeedViewSet)
api.register("explanations", ExplanationViewSet)
api.register("settlements", SettlementViewSet)
api.register("statements", StatementViewSet)
api.register("tasks", TaskViewSet)
api.register("templates", TemplateViewSet, "template")
api.register("tokens", TokenViewSet)

urlpatterns = [
    path("api/v1/schema", SpectacularAPIView.as_view(), name="schema"),
    path("api/v1/docs", SpectacularSwaggerSplitView.as_view(url_name="schema")),
    path("api/v1/session", SessionView.as_view()),
    path("api/v1/session/password", PasswordView.as_view()),
    path("api/v1/", include(api.urls)),
    path("metrics", MetricsView.as_view({"get": "list"})),
    re_path(r"^(?!api/|assets/|static/)", pages.index),
]

handler400 = "core.api.problems.bad_request"
handler404 = "core.api.problems.not_found"
handler500 = "core.api.problems.server_error"
