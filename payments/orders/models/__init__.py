from payments.orders.models.assembly import Assembly, LeftOut
from payments.orders.models.line import OrderLine
from payments.orders.models.locks import BillLock, FollowUpLock
from payments.orders.models.order import Order, OrderCompany
from payments.orders.models.review import ApprovalRecord, ReviewLog, ReviewProgress
from payments.orders.models.tally import Tally

__all__ = [
    "ApprovalRecord",
    "Assembly",
    "BillLock",
    "FollowUpLock",
    "LeftOut",
    "Order",
    "OrderCompany",
    "OrderLine",
    "ReviewLog",
    "ReviewProgress",
    "Tally",
]
