"""Django finds the app's models here; each part of the app keeps its own."""

import payments.billing.models
import payments.imports.models
import payments.orders.models
import payments.refresh.models
import payments.snapshots.models  # noqa: F401
