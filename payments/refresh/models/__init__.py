from payments.refresh.models.requests import Refresh

__all__ = ["Refresh"]
