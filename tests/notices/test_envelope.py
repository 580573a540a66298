import base64
import hashlib
import json
import re
from pathlib import Path

import pytest

from core import sql
from partners import keys
from partners.envelope import BadEnvelope, Keys, seal, unseal
from partners.models import Endpoint
from payments.notices.pages import BillVerdict, Page
from tests.support.billing import make_partner
from tests.support.commands import run_command

PAGE = Path(__file__).parents[2] / "docs" / "partner-protocol.md"
VECTORS = json.loads(re.search(r"```json\n(.*)```", PAGE.read_text(encoding="utf-8"), re.S)[1])


def reader_of(vector):
    return Keys(
        "ROOFPAY-TEST", keys.read_aes_key(VECTORS["aesKey"]), None, keys.read_public_key(vector["signerPublicKey"])
    )


@pytest.mark.parametrize("name", ["request", "answer"])
def test_the_published_vectors_open_to_their_plaintext(name):
    vector = VECTORS[name]
    plaintext = unseal(json.dumps(vector["envelope"]).encode(), reader_of(vector))
    assert plaintext.decode() == vector["plaintext"]
    assert json.loads(plaintext)["requestNo"] == hashlib.sha256(VECTORS["key"].encode()).hexdigest()


def test_the_published_request_has_the_fields_that_are_sent():
    request = json.loads(VECTORS["request"]["plaintext"])
    assert tuple(request) == Page.__struct_encode_fields__
    assert set(request["billList"][1]) | {"remark"} == set(BillVerdict.__struct_encode_fields__)


@pytest.mark.parametrize(
    "change",
    [
        {"orgCode": "OTHER"},
        {"msg": VECTORS["answer"]["envelope"]["msg"]},
        {"sign": "AAAA"},
        {"sign": "???"},
        {"msg": 1},
    ],
)
def test_a_changed_envelope_is_refused(change):
    vector = VECTORS["request"]
    with pytest.raises(BadEnvelope):
        unseal(json.dumps(vector["envelope"] | change).encode(), reader_of(vector))


def test_the_same_text_is_sealed_under_a_new_nonce_each_time(partner_server):
    nonces = {base64.b64decode(json.loads(seal(b"{}", partner_server.keys))["msg"])[:12] for _ in range(3)}
    assert len(nonces) == 3


def test_keys_are_stored_encrypted_and_never_returned(api, partner_server):
    partner, given = make_partner(), partner_server.settings
    body = {
        "url": given["url"],
        "orgCode": "US",
        "aesKey": given["aes_key"],
        "partnerPublicKey": given["partner_public_key"],
    }
    address = f"/api/v1/partners/{partner.id}/endpoint"

    assert api("operator").put(address, body).status_code == 403
    answer = api("admin").put(address, body)
    assert (answer.status_code, answer.json()["hasKeys"]) == (200, True)
    assert api("admin").put(address, {"enabled": False}).json() == answer.json() | {"enabled": False}

    stored = Endpoint.objects.get()
    assert answer.json()["ourPublicKey"] == keys.public_half(stored.signing_key)
    seen = (
        answer.content.decode()
        + str(sql.rows("SELECT * FROM fin_partner_endpoint"))
        + api().get("/api/v1/audit").content.decode()
    )
    assert given["aes_key"] not in seen
    assert "PRIVATE" not in seen


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"url": "http://partner.example/notices"}, "invalid_address"),
        ({"aesKey": "c2hvcnQ="}, "bad_aes_key"),
        ({"signingKey": "not a key"}, "bad_signing_key"),
        ({"partnerPublicKey": "not a key"}, "bad_partner_key"),
        ({"orgCode": "two words"}, "bad_org_code"),
    ],
)
def test_a_bad_setting_is_refused_and_stores_nothing(api, body, code):
    answer = api("admin").put(f"/api/v1/partners/{make_partner().id}/endpoint", body)
    assert (answer.status_code, answer.json()["code"]) == (400, code)
    assert not Endpoint.objects.exists()


def test_the_command_takes_keys_from_files(db, tmp_path, partner_server):
    make_partner()
    for name in ("aes_key", "signing_key", "partner_public_key"):
        (tmp_path / name).write_text(partner_server.settings[name] + "\n")
    files = [
        f"--{name.replace('_', '-')}={tmp_path / name}" for name in ("aes_key", "signing_key", "partner_public_key")
    ]
    status, shown = run_command("endpoint", "P001", "--url=https://partner.example/n", "--org-code=US", *files)
    assert (status, shown["hasKeys"], shown["url"]) == (0, True, "https://partner.example/n")
    assert run_command("endpoint", "P001") == (0, shown)
    assert run_command("endpoint", "P999")[0] == 2
