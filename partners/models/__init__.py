from partners.models.endpoint import Endpoint
from partners.models.external_log import DeliveryTry, ExternalLog
from partners.models.profile import Partner

__all__ = ["DeliveryTry", "Endpoint", "ExternalLog", "Partner"]
