import os
import signal
import stat

import psycopg
import pytest

from core.errors import NotConfigured
from sandbox.servers.home import Home

pytestmark = pytest.mark.stack


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Behind a folder that only its owner may enter, and too deep to hold a socket."""
    private = tmp_path_factory.mktemp("private")
    private.chmod(0o700)
    return Home(private / ("很长的名字 " * 10) / "home")


def query(home, statement):
    with psycopg.connect(home.addresses()["DATABASE_URL"]) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchone()[0] if cursor.description else None


def test_the_last_user_stops_the_servers_and_a_second_start_has_the_data(home):
    first, second = home.servers(), Home(home.folder).servers()
    first.__enter__()
    with second:
        query(home, "CREATE TABLE kept AS SELECT '屋顶' AS word")
        first.__exit__(None, None, None)
        assert home.postgres.answers()
        assert home.valkey.answers()
    assert not home.postgres.is_alive()
    assert not home.valkey.is_alive()
    assert not home.sockets.exists()

    with home.servers():
        assert query(home, "SELECT word FROM kept") == "屋顶"


def test_the_database_is_durable_and_off_the_network(home):
    with home.servers():
        assert [query(home, f"SHOW {name}") for name in ("fsync", "synchronous_commit")] == ["on", "on"]
        assert query(home, "SHOW listen_addresses") == ""
        assert stat.S_IMODE(home.sockets.stat().st_mode) == 0o700


def test_killed_servers_come_back_with_what_was_committed(home):
    with home.servers():
        query(home, "CREATE TABLE committed AS SELECT 7 AS number")
        home.postgres.send(signal.SIGKILL)
        home.valkey.send(signal.SIGKILL)
        with Home(home.folder).servers():
            assert query(home, "SELECT number FROM committed") == 7
            assert home.valkey.answers()


def test_each_home_keeps_its_own_private_key_and_addresses(tmp_path, monkeypatch):
    monkeypatch.delenv("SECRET_KEY")
    one, other = Home(tmp_path / "one"), Home(tmp_path / "other")

    assert one.environment() == Home(tmp_path / "one").environment()
    for name in ("SECRET_KEY", "DATABASE_URL", "BROKER_URL"):
        assert one.environment()[name] != other.environment()[name]
    assert stat.S_IMODE((one.folder / "secret-key").stat().st_mode) == 0o600


def test_a_socket_folder_that_others_can_enter_is_refused(tmp_path):
    home = Home(tmp_path)
    home.sockets.mkdir()
    os.chmod(home.sockets, 0o777)

    with pytest.raises(NotConfigured, match="not private"), home.servers():
        pass
    assert not home.postgres.folder.exists()
