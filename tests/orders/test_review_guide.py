import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from core.access import Role
from core.tokens import issue_token
from payments.rules.order_states import OrderStatus
from tests.support.billing import MAY_TO_AUGUST, make_account, make_partner
from tests.support.orders import make_order, run_order_tasks

GUIDE = Path(__file__).parents[2] / "docs" / "review-service.md"


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="the guide's calls need curl and jq")
def test_the_calls_in_the_review_services_guide_approve_an_order(actor, live_server, tmp_path):
    order = make_order(make_account(make_partner(), rents=MAY_TO_AUGUST).partner)
    _, token = issue_token("review-service", [Role.REVIEWER], actor=actor)
    *calls, follow = re.findall(r"```sh\n(.*?)```", GUIDE.read_text(), re.DOTALL)

    def run(*blocks):
        environment = {"PATH": os.environ["PATH"], "ROOFPAY": live_server.url, "TOKEN": token}
        subprocess.run(["sh", "-ec", "".join(blocks)], cwd=tmp_path, env=environment, check=True)

    def saved(name):
        return json.loads((tmp_path / name).read_text())

    run(*calls, calls[-1], calls[0].splitlines()[0])
    assert (len(saved("lines.json")["results"]), saved("feed.json")["results"]) == (3, [])
    run_order_tasks()
    run(follow)

    order.refresh_from_db()
    assert (saved("progress.json")["mainTaskStatus"], saved("progress.json")["phase"]) == ("SUCCESS", "DONE")
    assert (order.status, order.payable_amount) == (OrderStatus.WAIT_PAY, 200)
