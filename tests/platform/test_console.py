import json
import os
import re
import secrets
from pathlib import Path

from tests.support.console import fresh_environment, roofpay


def deployed(**changes):
    servers = {name: os.environ[name] for name in ("DATABASE_URL", "BROKER_URL")}
    return fresh_environment(**{**servers, "SECRET_KEY": secrets.token_urlsafe(48), **changes})


def test_help_lists_the_commands_and_touches_no_home(tmp_path):
    done = roofpay(environment=fresh_environment(ROOFPAY_HOME=tmp_path / "home"))

    assert done.returncode == 0
    assert all(f"\n  {name} " in done.stdout for name in ("up", "demo", "migrate"))
    assert not (tmp_path / "home").exists()


def test_a_mistyped_command_gets_a_suggestion_before_any_server_starts(tmp_path):
    done = roofpay("migrat", "--json", environment=fresh_environment(ROOFPAY_HOME=tmp_path))

    assert done.returncode == 2
    assert json.loads(done.stdout)["error"] == "There is no command migrat. Did you mean migrate?"
    assert not (tmp_path / "postgres").exists()


def test_a_database_without_a_secret_key_refuses_to_start():
    done = roofpay("check", environment=deployed(SECRET_KEY=""))

    assert done.returncode == 2
    assert "SECRET_KEY" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_database_that_is_down_is_one_sentence(tmp_path):
    done = roofpay("showmigrations", environment=deployed(DATABASE_URL=f"host={tmp_path} dbname=roofpay"))

    assert done.returncode == 1
    assert done.stderr.startswith("Error: The database did not answer")
    assert "Traceback" not in done.stderr


def test_the_default_settings_pass_the_deployment_checks():
    done = roofpay("check", "--deploy", "--fail-level=WARNING", environment=deployed())

    assert done.returncode == 0, done.stderr


def test_every_setting_of_the_environment_is_in_the_manual():
    root = Path(__file__).parents[2]
    names = re.findall(r'env\.\w+\(\s*"(\w+)"', (root / "config/settings.py").read_text(encoding="utf-8"))
    manual = (root / "docs/configuration.md").read_text(encoding="utf-8")

    assert "SECRET_KEY" in names
    assert [name for name in names if f"`{name}`" not in manual] == []
