import atexit
from contextlib import ExitStack

from sandbox.interrupts import raise_on_first_signal
from sandbox.servers.home import servers_unless_configured

# Before the settings read the environment. Parallel test processes inherit it, and so share these servers.
raise_on_first_signal()
_servers = ExitStack()
atexit.register(_servers.close)
_servers.enter_context(servers_unless_configured())

from config.settings import *  # noqa: E402, F403

ALLOWED_HOSTS = ["testserver", "localhost", "127.0.0.1"]
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
KICKS_ENABLED = False  # tests that want a broker switch this on; the others call `drain()`
