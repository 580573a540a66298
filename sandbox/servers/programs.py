"""The programs that Roofpay fetches from conda-forge on first use. All homes of one user share them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from core.errors import NotConfigured
from sandbox.servers.locks import locked

# A data folder can only be opened by the major version of PostgreSQL that made it.
SERVERS = ("postgresql-18", ["postgresql 18.*", "valkey-server >=8"])
NODE = ("node-22", ["nodejs 22.*"])


def program_folder(bundle: tuple[str, list[str]], home: Path) -> Path:
    """Install the bundle unless it is there, and return its `bin` folder."""
    name, specs = bundle
    cache = _cache_folder(home)
    prefix = cache / name
    with locked(cache / "install.lock"):
        if not (prefix / "complete").exists():
            _install(prefix, cache / "downloads", specs)
            (prefix / "complete").touch()
    return prefix / "bin"


def _cache_folder(home: Path) -> Path:
    # Root runs the servers as an unprivileged user, who cannot reach root's own folders.
    is_root = os.geteuid() == 0
    cache = platformdirs.site_cache_path("roofpay") if is_root else platformdirs.user_cache_path("roofpay")
    try:
        cache.mkdir(parents=True, exist_ok=True)
    except OSError:
        cache = home / "programs"  # A service account often has no folder of its own.
        cache.mkdir(exist_ok=True)
    if is_root:
        cache.chmod(0o755)
    return cache


def _install(prefix: Path, downloads: Path, specs: list[str]) -> None:
    names = ", ".join(spec.split()[0] for spec in specs)
    print(f"Installing {names} from conda-forge into {prefix}", file=sys.stderr)
    shutil.rmtree(prefix, ignore_errors=True)
    script = Path(__file__).with_name("conda.py")
    done = subprocess.run(
        [sys.executable, "-P", script, prefix, downloads, *specs], umask=0o022, capture_output=True, text=True
    )
    if done.returncode:
        raise NotConfigured(
            "Could not install {names} from conda-forge: {cause}",
            code="install_failed",
            names=names,
            cause=done.stderr.strip().rpartition("\n")[2],
        )
