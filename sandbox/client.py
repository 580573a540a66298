"""A client of Roofpay's REST API, for the demo, the drills and the benchmarks."""

import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx

from core.errors import RoofpayError
from sandbox.waiting import SandboxFailure, wait_until

Document = dict[str, Any]


class Refused(RoofpayError):
    """The API answered with a problem document."""

    def __init__(self, response: httpx.Response) -> None:
        self.status = response.status_code
        self.problem: Document = response.json() if "json" in response.headers.get("Content-Type", "") else {}
        super().__init__(
            "{method} {path} answered {status}: {detail}",
            code=self.problem.get("code"),
            method=response.request.method,
            path=response.request.url.path,
            status=self.status,
            detail=self.problem.get("detail", response.reason_phrase),
        )


class Client:
    """Paths are relative to /api/v1/. Every write gets its own Idempotency-Key."""

    def __init__(self, address: str, token: str, name: str) -> None:
        self.name = name
        self.token = token
        self.http = httpx.Client(
            base_url=f"{address}/api/v1/",
            headers={"Authorization": f"Bearer {token}"},
            timeout=300,
            # The server is on loopback without TLS, so there is neither a proxy nor a certificate to load.
            trust_env=False,
            verify=False,
            limits=httpx.Limits(keepalive_expiry=1),
        )

    def get(self, path: str, **query: Any) -> Any:
        return self.request("GET", path, params=query)

    def post(self, path: str, body: Document | None = None) -> Any:
        return self.request("POST", path, json=body or {})

    def put(self, path: str, body: Document) -> Any:
        return self.request("PUT", path, json=body)

    def patch(self, path: str, body: Document) -> Any:
        return self.request("PATCH", path, json=body)

    def upload(self, path: str, file: Path, **fields: Any) -> Any:
        with file.open("rb") as content:
            return self.request("POST", path, files={"file": (file.name, content)}, data=fields)

    def request(self, method: str, path: str, **options: Any) -> Any:
        headers = {} if method == "GET" else {"Idempotency-Key": uuid.uuid4().hex}
        response = self.http.request(method, path, headers=headers, **options)
        if response.is_error:
            raise Refused(response)
        return response.json() if response.content else None

    def each(self, path: str, **query: Any) -> Iterator[Document]:
        """Every row of a list, page by page."""
        while True:
            page = self.get(path, limit=1000, **query)
            yield from page["results"]
            if page["nextCursor"] is None:
                return
            query["cursor"] = page["nextCursor"]

    def wait_for_task(self, task: Document, *, seconds: float = 600) -> Document:
        """Poll a task that a request started. Its first failure is an error here, though it would be retried."""

        def ended() -> Document | None:
            current = self.get(f"tasks/{task['id']}")
            return current if current["status"] in ("SUCCESS", "FAILED", "CANCELLED") else None

        finished = wait_until(ended, f"task {task['id']}", seconds=seconds)
        if finished["status"] != "SUCCESS":
            raise SandboxFailure(
                "Task {task} ended as {status}: {error}",
                code="task_failed",
                task=task["id"],
                status=finished["status"],
                error=finished["message"] or finished["cancelReason"],
            )
        return finished
