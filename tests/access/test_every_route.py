"""Walks every route of the OpenAPI schema as nobody, as each role, and as a stranger to the records."""

import pytest
from django.db import transaction
from drf_spectacular.generators import SchemaGenerator
from rest_framework.test import APIClient

from config.files import EXPORTS
from core import sql
from core.people import create_tenant
from payments.imports.uploaded import IMPORT_FILE
from tests.access import rules
from tests.access.world import PARTNER, STATION, World
from tests.support.billing import make_partner
from tests.support.treasury import run_tasks

ROUTES = sorted(rules.ROLES_BY_ROUTE)


@pytest.fixture
def world(bank, api, person):
    return World(bank, api(person("owner", "admin")))


def call_and_undo(world, client, route):
    if route.startswith("GET"):
        return world.call(client, route)
    with transaction.atomic():
        answer = world.call(client, route)
        transaction.set_rollback(True)
    return answer


def body_of(answer):
    return b"".join(answer.streaming_content) if answer.streaming else answer.content


def names_a_record(world, route):
    return "{id}" in route or route in world.bodies_naming_records()


def rows_of(tenant_id):
    tables = sql.column("SELECT table_name::text FROM information_schema.columns WHERE column_name = 'tenant_id'")
    digest = "SELECT md5(string_agg(t::text, '' ORDER BY t::text)) FROM {} t WHERE tenant_id = %s"
    return {table: sql.value(digest.format(table), [tenant_id]) for table in tables}


def test_every_route_has_a_rule_and_the_schema_has_no_warning(capsys):
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    routes = {f"{method.upper()} {path.removeprefix('/api/v1/')}" for path in paths for method in paths[path]}
    assert routes == {*ROUTES, *rules.PUBLIC, *rules.OWN_LOGIN}
    assert capsys.readouterr().err == ""


def test_a_route_admits_its_roles_and_nobody_else(world, api):
    assert {world.call(APIClient(), route).status_code for route in [*ROUTES, *rules.OWN_LOGIN]} == {401}
    wrong = {}
    for role in rules.EVERY_ROLE:
        client = api(role)
        for route in ROUTES:
            answer = call_and_undo(world, client, route)
            # A 409 shows as well as a 2xx that the caller was let in and the record was found.
            expected = {200, 201, 202, 409} if role in rules.ROLES_BY_ROUTE[route] else {403}
            if answer.status_code not in expected:
                wrong[route, role] = body_of(answer)[:200]
    assert wrong == {}


def walk_as_stranger(world, stranger, refused=(), readable=()):
    """The routes that show or touch what they should not."""
    wrong = {}
    for export in EXPORTS:
        for query in ("", f"&partnerNo={PARTNER}", f"&orderNo={world.order.order_no}", "&month=202608"):
            answer = stranger.get(f"/api/v1/exports/{export.name}?format=csv{query}")
            rows = body_of(answer).splitlines()[1:]
            if answer.status_code == 200 and rows and export.name not in readable:
                wrong[export.name + query] = rows[0]
    for route in ROUTES:
        if route in rules.NO_RECORDS or route in readable:
            continue
        answer = world.call(stranger, route)
        body = body_of(answer)
        if route.split()[1].split("/")[0] in refused:
            is_right = answer.status_code == 403
        elif names_a_record(world, route):
            is_right = answer.status_code == 404 or (answer.status_code == 403 and "companies" in route and refused)
        elif route.startswith("GET") and not answer.streaming and answer.status_code == 200:
            is_right = not any(row in listed(world.call(world.owner, route)) for row in listed(answer))
        else:
            is_right = answer.status_code < 500
        if not is_right or any(
            secret.encode() in body
            for secret in (STATION, world.order.order_no, world.paid.serial)
            if route.startswith("GET")
        ):
            wrong[route] = (answer.status_code, body[:200])
    return wrong


def listed(answer):
    document = answer.json()
    return document.get("results", []) if isinstance(document, dict) else document


def test_another_tenant_sees_and_changes_nothing(world, api, tenant):
    stranger = api("admin", tenant_id=create_tenant("other", "Other").id)
    before = rows_of(tenant.id)
    assert walk_as_stranger(world, stranger) == {}
    assert rows_of(tenant.id) == before


def test_someone_limited_to_another_partner_sees_and_changes_nothing(world, api, tenant):
    run_tasks(IMPORT_FILE)
    stranger = api("admin", partner_ids=[make_partner("OTHER", current_month=None).id])
    before = rows_of(tenant.id)
    assert (
        walk_as_stranger(
            world, stranger, rules.ACROSS_PARTNERS, {*rules.SHARED_READS, "GET partners", "companies", "partners"}
        )
        == {}
    )
    run_tasks(IMPORT_FILE)
    changed = {table for table, digest in rows_of(tenant.id).items() if digest != before[table]}
    # Their own upload is all that is left of the walk, and it was refused.
    assert changed <= {"fin_upload", "fin_file_import", "fin_file_import_error", "fi_async_task", "sys_audit_log"}
    assert [each["status"] for each in listed(stranger.get("/api/v1/imports"))] == ["REFUSED"]
