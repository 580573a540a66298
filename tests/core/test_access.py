import pytest
from django.db import InternalError, ProgrammingError
from rest_framework.test import APIClient

from core import sql
from core.errors import NotConfigured
from core.models import AuditEntry, IdempotencyKey, Person, Token
from core.people import change_person
from tests.conftest import PASSWORD
from tests.support.commands import run_command
from tests.support.races import together

NEW_PERSON = {"username": "wang", "password": PASSWORD, "roles": ["viewer"]}


def browser():
    client = APIClient(enforce_csrf_checks=True)
    client.default_format = "json"
    return client


def log_in(client, username, password=PASSWORD):
    token = client.get("/api/v1/session").json()["csrfToken"]
    return client.post("/api/v1/session", {"username": username, "password": password}, headers={"X-CSRFToken": token})


def bearer(secret):
    return APIClient(headers={"Authorization": f"Bearer {secret}"})


def test_a_session_needs_its_csrf_token_to_log_in_and_to_write(person):
    person("li", "admin")
    client = browser()
    assert client.post("/api/v1/session", {"username": "li", "password": PASSWORD}).status_code == 403
    session = log_in(client, "Li").json()
    assert session["caller"]["name"] == "li"
    assert client.post("/api/v1/people", NEW_PERSON).status_code == 403
    signed = {"X-CSRFToken": session["csrfToken"]}
    assert client.post("/api/v1/people", NEW_PERSON, headers=signed).status_code == 201
    assert client.delete("/api/v1/session", headers=signed).json()["caller"] is None
    assert client.get("/api/v1/people").status_code == 401


def test_five_wrong_passwords_lock_a_login_in_any_spelling(person):
    person("li", "viewer")
    person("wang", "viewer")
    client = browser()
    assert [log_in(client, name, "wrong").status_code for name in ("li", "LI", "Li", "ｌｉ", "li")] == [400] * 4 + [429]
    assert log_in(client, "li").json()["code"] == "login_locked"
    assert log_in(client, "wang").status_code == 200


def test_a_person_who_is_made_inactive_loses_session_and_token(actor, api, person):
    li, client = person("li", "viewer"), browser()
    log_in(client, "li")
    with_token = api(li)
    change_person(li.user_id, {"is_active": False}, actor=actor)
    assert [each.get("/api/v1/tasks").status_code for each in (client, with_token)] == [401, 401]


def test_the_last_admin_stays(api, person):
    admin = person("li", "admin")
    assert api("admin").patch(f"/api/v1/people/{admin.user_id}", {"roles": ["viewer"]}).json()["code"] == "last_admin"


def test_commands_make_a_tenant_a_person_and_a_token(db, clock):
    assert run_command("create_tenant", "east")[0] == 0
    password = run_command("create_person", "li", "--role", "operator", "--tenant", "east")[1]["password"]
    assert log_in(browser(), "li", password).json()["caller"]["tenantName"] == "east"
    assert run_command("create_person", "zhao", "--role", "admin", "--as", "li")[1]["code"] == "forbidden"

    secret = run_command(
        "create_token", "script", "--role", "admin", "--person", "li", "--tenant", "east", "--days", 1
    )[1]["token"]
    assert secret not in str(Token.objects.values())
    assert [bearer(secret).get(f"/api/v1/{path}").status_code for path in ("tasks", "people")] == [200, 403]
    clock.advance(days=2)
    assert bearer(secret).get("/api/v1/tasks").status_code == 401


def test_a_revoked_token_stops_working(api):
    admin = api("admin")
    issued = admin.post("/api/v1/tokens", {"name": "review", "roles": ["reviewer"]}).json()
    assert bearer(issued["secret"]).get("/api/v1/tasks").status_code == 200
    admin.post(f"/api/v1/tokens/{issued['token']['id']}/revoke", {"reason": "leaked"})
    assert bearer(issued["secret"]).get("/api/v1/tasks").status_code == 401


def test_a_keyed_write_happens_once_even_in_a_race(api):
    clients, key = [api("admin") for _ in range(3)], {"Idempotency-Key": "k-1"}
    answers = together(*[lambda each=each: each.post("/api/v1/people", NEW_PERSON, headers=key) for each in clients])
    assert {(answer.status_code, answer.json()["id"]) for answer in answers} == {(201, Person.objects.get().id)}
    other = clients[0].post("/api/v1/people", {**NEW_PERSON, "username": "zhao"}, headers=key)
    assert (other.status_code, other.json()["code"]) == (409, "idempotency_key_reused")


def test_a_refused_write_leaves_its_key_free(api):
    admin, key = api("admin"), {"Idempotency-Key": "k-1"}
    assert admin.post("/api/v1/people", {**NEW_PERSON, "password": "short"}, headers=key).status_code == 400
    assert admin.post("/api/v1/people", NEW_PERSON, headers=key).status_code == 201


def test_errors_are_problem_documents(api, settings):
    admin = api("admin")
    answers = [
        admin.post("/api/v1/people", {**NEW_PERSON, "role": "admin"}),
        admin.post("/api/v1/people", b"{", content_type="application/json"),
        admin.post("/api/v1/people", b" " * (4 * 2**20 + 1), content_type="application/json"),
        admin.get("/api/v1/nothing"),
        admin.delete("/api/v1/people"),
    ]
    settings.REQUESTS_PER_MINUTE = 0
    answers.append(admin.get("/api/v1/people"))
    assert {answer["Content-Type"] for answer in answers} == {"application/problem+json"}
    assert [(answer.status_code, answer.json()["code"]) for answer in answers] == [
        (400, "invalid_input"),
        (400, "parse_error"),
        (413, "body_too_large"),
        (404, "not_found"),
        (405, "method_not_allowed"),
        (429, "throttled"),
    ]


def test_the_audit_log_is_searchable_masked_and_append_only(api):
    admin = api("admin")
    admin.post("/api/v1/maintenance", {"on": True, "reason": "card 6222021234567890123"})
    (entry,) = admin.get("/api/v1/audit?action=maintenance.&by=token:admin").json()["results"]
    assert (entry["after"], entry["reason"]) == ({"maintenance": True}, "card ****0123")
    assert run_command("audit", "--target", entry["target"])[1]["entries"][0]["id"] == entry["id"]
    with pytest.raises((InternalError, ProgrammingError), match="Cannot update or delete"):
        AuditEntry.objects.update(reason="")


def test_after_a_rotation_the_old_key_can_go(tenant, settings):
    settings.ENCRYPTION_KEYS = ["old"]
    IdempotencyKey.objects.create(tenant=tenant, actor="a", key="k", answer="a secret")
    assert "secret" not in sql.value("SELECT answer FROM sys_idempotency_key")
    settings.ENCRYPTION_KEYS = ["new"]
    with pytest.raises(NotConfigured):
        IdempotencyKey.objects.get()
    settings.ENCRYPTION_KEYS = ["new", "old"]
    assert run_command("rotate_keys")[0] == 0
    settings.ENCRYPTION_KEYS = ["new"]
    assert IdempotencyKey.objects.get().answer == "a secret"
