from payments.refresh.models.guards import PartnerGuard, RefreshSlot
from payments.refresh.models.requests import ListedAccount, Listing, Refresh, RefreshPart

__all__ = ["ListedAccount", "Listing", "PartnerGuard", "Refresh", "RefreshPart", "RefreshSlot"]
