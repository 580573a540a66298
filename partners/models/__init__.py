from partners.models.profile import Partner

__all__ = ["Partner"]
