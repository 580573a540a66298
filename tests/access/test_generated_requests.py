"""schemathesis sends valid and invalid requests to a local server: no 500, and no answer outside the schema.

No worker runs, so an address that a generated request stores is never connected to.
"""

import os
import subprocess
import sys
from pathlib import Path

from core.access import Role
from core.tokens import issue_token
from tests.access.world import World

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
EXAMPLES = os.environ.get("SCHEMATHESIS_EXAMPLES", "2")
PHASES = "fuzzing" if EXAMPLES == "2" else "coverage,fuzzing,stateful"


def test_generated_requests_get_answers_that_the_schema_describes(
    bank, api, person, actor, live_server, settings, tmp_path
):
    settings.REQUESTS_PER_MINUTE = 10**9
    world = World(bank, api(person("owner", "admin")))
    _, secret = issue_token("generated", [Role.ADMIN], actor=actor)
    # With the ids of real records, requests get past the 404.
    known = "".join(
        f'[[operations]]\ninclude-path-regex = "^/api/v1/{resource}/"\nparameters = {{ "path.id" = {record} }}\n'
        for resource, record in world.ids.items()
    )
    (tmp_path / "schemathesis.toml").write_text(known)
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{live_server.url}/api/v1/schema"]
    options = ["--checks", CHECKS, "--phases", PHASES, "--max-examples", EXAMPLES, "--seed", "1", "--no-shrink"]
    options += ["--header", f"Authorization: Bearer {secret}", "--suppress-health-check", "all", "--warnings", "off"]
    run = subprocess.run(command + options, cwd=tmp_path, capture_output=True, text=True, timeout=3000)
    assert run.returncode == 0, run.stdout + run.stderr
