import io
import json

from django.core.management import call_command


def run_command(name, *arguments):
    """The exit status, and the JSON document that the command printed."""
    output, status = io.StringIO(), 0
    try:
        call_command(name, *map(str, arguments), "--json", stdout=output, stderr=io.StringIO())
    except SystemExit as stop:
        status = stop.code
    return status, json.loads(output.getvalue())
