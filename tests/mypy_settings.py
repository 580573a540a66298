"""mypy's Django plugin loads the settings, and connects to nothing."""

import os
import secrets

os.environ.update(DATABASE_URL="dbname=unused", BROKER_URL="redis://unused", SECRET_KEY=secrets.token_urlsafe(48))

from config.settings import *  # noqa: F403
