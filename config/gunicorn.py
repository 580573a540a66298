"""The web server's settings: `gunicorn --config python:config.gunicorn`."""

import os

wsgi_app = "config.wsgi:application"
bind = "127.0.0.1:8000"
workers = int(os.environ.get("WEB_CONCURRENCY", "2"))
# With threads, a long upload or download neither blocks other requests nor counts as a hung worker.
worker_class = "gthread"
threads = 4
preload_app = True
graceful_timeout = 10
control_socket_disable = True
loglevel = "warning"
