import re
import shlex
from pathlib import Path

import yaml

from sandbox.services import Services, listen

COMPOSE = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())["services"]


def command_of(service):
    """With the default of each variable, and without the address, which differs on purpose."""
    words = shlex.split(re.sub(r"\$\{\w+:-([^}]*)\}", r"\1", COMPOSE[service]["command"]))
    return without_address(["config.console" if word == "roofpay" else word for word in words])


def without_address(words):
    return [word for word in words if not word.startswith("--bind=")]


def test_containers_run_the_very_commands_that_the_stack_tests_run(tmp_path):
    with listen() as listener:
        processes = Services(listener, tmp_path, {"KAFKA_BROKERS": "kafka:9092"}).processes

    containers = ["web", "payments", "bulk", "beat", "kafka-relay", "kafka-consumer"]
    assert list(map(command_of, containers)) == [without_address(process.arguments) for process in processes.values()]


def test_only_the_web_server_is_published_and_only_on_loopback():
    published = {name: service["ports"] for name, service in COMPOSE.items() if "ports" in service}

    assert published == {"web": ["127.0.0.1:${PORT:-8000}:8000"]}
