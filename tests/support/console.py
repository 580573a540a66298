import os
import subprocess
import sys
from pathlib import Path

import psutil

ROOFPAY = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
INSTALLATION_SETTINGS = ("DATABASE_URL", "BROKER_URL", "SECRET_KEY", "DJANGO_SETTINGS_MODULE")


def fresh_environment(**settings):
    """A user's shell, which knows nothing of the servers that the tests use."""
    kept = {name: value for name, value in os.environ.items() if name not in INSTALLATION_SETTINGS}
    return kept | {name: str(value) for name, value in settings.items()}


def roofpay(*arguments, environment=None):
    command = [*ROOFPAY, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
