import pytest
from django.db import connection

from core import sql


@pytest.fixture
def behind_tls(settings):
    settings.SECURE_SSL_REDIRECT = True


def test_probes_answer_over_plain_http_under_any_host_name(db, behind_tls, client):
    assert client.get("/healthz", headers={"Host": "web-7f9c:8000"}).json() == {"status": "ok"}
    assert client.get("/readyz").json() == {"status": "ok", "database": "ok", "broker": "ok"}
    assert client.get("/api/v1/schema").status_code == 301


def test_a_lost_broker_is_reported_and_the_server_stays_in_service(db, client, settings, tmp_path):
    settings.CELERY_BROKER_URL = f"redis+socket://{tmp_path}/gone"

    answer = client.get("/readyz")

    assert (answer.status_code, answer.json()["status"], answer.json()["broker"]) == (200, "degraded", "unreachable")


def test_a_server_without_its_database_is_alive_and_not_ready(db, client, monkeypatch, tmp_path):
    connection.close()
    monkeypatch.setitem(connection.settings_dict, "HOST", str(tmp_path))

    answer = client.get("/readyz")

    assert (answer.status_code, answer.json()["database"]) == (503, "unreachable")
    assert client.get("/healthz").status_code == 200


def test_a_server_that_is_ahead_of_its_database_is_not_ready(db, client):
    sql.execute("UPDATE django_migrations SET app = 'hidden' WHERE app = 'core'")
    try:
        answer = client.get("/readyz")
    finally:
        sql.execute("UPDATE django_migrations SET app = 'core' WHERE app = 'hidden'")

    assert (answer.status_code, answer.json()["database"]) == (503, "not migrated")


def test_every_page_address_gets_the_one_document_and_an_unknown_api_address_does_not(client, settings, tmp_path):
    settings.PAGES_DIR = tmp_path
    assert client.get("/").status_code == 503

    (tmp_path / "index.html").write_text("<div id=app></div>")

    assert client.get("/orders/7").content == b"<div id=app></div>"
    assert client.get("/api/v1/nothing").status_code == 404
