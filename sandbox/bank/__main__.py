"""`python -m sandbox.bank --data DIR [--port N]`, with the shared secret in SANDBOX_BANK_SECRET. Prints its address."""

import argparse
import contextlib
import os
from pathlib import Path

from sandbox.bank.server import BankServer

SECRET_VARIABLE = "SANDBOX_BANK_SECRET"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m sandbox.bank", description="Run the sandbox bank on loopback.")
    parser.add_argument("--data", type=Path, required=True, help="the folder of its store, made if it is missing")
    parser.add_argument("--port", type=int, default=0, help="default: any free port")
    options = parser.parse_args()
    if not (secret := os.environ.get(SECRET_VARIABLE)):
        parser.error(f"set {SECRET_VARIABLE} to the secret that the gateway signs with")
    with BankServer(options.data, secret, options.port) as server, contextlib.suppress(KeyboardInterrupt):
        print(server.url, flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
