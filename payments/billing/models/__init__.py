from payments.billing.models.accounts import Account, AccountGuard, PartnerAccount, ShareRule
from payments.billing.models.bills import Bill, Difference, Overpayment, PartnerBill, ScopeGuard
from payments.billing.models.openings import OpeningDeduction, OpeningPaid
from payments.billing.models.parties import ProjectCompany, SplitConfig, Station
from payments.billing.models.results import PaymentFact, PaymentResult, ResultSource

__all__ = [
    "Account",
    "AccountGuard",
    "Bill",
    "Difference",
    "OpeningDeduction",
    "OpeningPaid",
    "Overpayment",
    "PartnerAccount",
    "PartnerBill",
    "PaymentFact",
    "PaymentResult",
    "ProjectCompany",
    "ResultSource",
    "ScopeGuard",
    "ShareRule",
    "SplitConfig",
    "Station",
]
