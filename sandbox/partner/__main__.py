"""`python -m sandbox.partner --port N --data DIR` runs the simulated partner until it is stopped."""

import argparse
from contextlib import suppress
from pathlib import Path

from sandbox.partner.server import SandboxPartner


def main() -> None:
    parser = argparse.ArgumentParser(description="A simulated partner that receives notices on loopback.")
    parser.add_argument("--data", type=Path, required=True, help="where it keeps its keys and receipts")
    parser.add_argument("--port", type=int, default=0)
    arguments = parser.parse_args()
    with SandboxPartner(arguments.data, arguments.port) as partner, suppress(KeyboardInterrupt):
        print(f"The sandbox partner listens on http://127.0.0.1:{partner.server_port}/notices", flush=True)
        partner.serve_forever()


if __name__ == "__main__":
    main()
