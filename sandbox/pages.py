"""Builds the pages from `frontend/` into `config/static/`. A wheel has them built already, and no `frontend/`.

`python -m sandbox.pages [npm arguments]` builds them, and then runs npm as told.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from sandbox.servers.locks import locked
from sandbox.servers.programs import NODE, program_folder
from sandbox.waiting import SandboxFailure

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "frontend"
OUTPUT = ROOT / "config" / "static"
STAMPS = SOURCE / "node_modules"
OLDEST_NODE = (20, 19)


def build_pages_if_stale(home: Path) -> None:
    if not (SOURCE / "package.json").exists():
        return
    with locked(SOURCE / ".build.lock"):
        sources = _digest(*SOURCE.glob("*.*"), *SOURCE.glob("src/**/*"), *SOURCE.glob("public/**/*"))
        if (OUTPUT / "index.html").exists() and _stamp("built") == sources:
            return
        print("Building the pages", file=sys.stderr)
        packages = _digest(SOURCE / "package-lock.json")
        if _stamp("installed") != packages:
            npm(home, "ci", "--include=dev", "--no-audit", "--no-fund")
            (STAMPS / ".installed").write_text(packages)
        npm(home, "run", "build")
        (STAMPS / ".built").write_text(sources)


def npm(home: Path, *arguments: str) -> None:
    """Run the npm on PATH, or conda-forge's if there is none or its Node is too old for Vite."""
    path = os.environ.get("PATH", os.defpath)
    if not _has_usable_node():
        path = f"{program_folder(NODE, home)}{os.pathsep}{path}"
    done = subprocess.run(
        ["npm", *arguments],
        cwd=SOURCE,
        env={**os.environ, "PATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode:
        raise SandboxFailure(
            "npm {arguments} failed:\n{output}",
            code="pages_not_built",
            arguments=" ".join(arguments),
            output=done.stdout[-3000:],
        )


def _has_usable_node() -> bool:
    if not (shutil.which("npm") and shutil.which("node")):
        return False
    version = subprocess.run(["node", "--version"], capture_output=True, text=True).stdout
    return tuple(int(part) for part in version.strip("v\n").split(".") if part.isdecimal()) >= OLDEST_NODE


def _digest(*paths: Path) -> str:
    files = sorted(path for path in paths if path.is_file())
    return hashlib.sha256(b"".join(path.name.encode() + path.read_bytes() for path in files)).hexdigest()


def _stamp(name: str) -> str | None:
    path = STAMPS / f".{name}"
    return path.read_text() if path.exists() else None


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            build_pages_if_stale(Path(scratch))
            if sys.argv[1:]:
                npm(Path(scratch), *sys.argv[1:])
        except SandboxFailure as failure:
            sys.exit(str(failure))


if __name__ == "__main__":
    main()
