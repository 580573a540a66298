"""Installs conda-forge packages: `python conda.py PREFIX CACHE SPEC...`.

It is a script so that only the first start pays for loading the solver, and so that the wheel's build can use it.
"""

import asyncio
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def install_packages(prefix: Path, cache: Path, specs: list[str]) -> None:
    records = await solve(
        ["conda-forge"], specs, gateway=Gateway(cache / "index"), virtual_packages=VirtualPackage.detect()
    )
    await install(records, prefix, cache_dir=cache / "packages", show_progress=False)


if __name__ == "__main__":
    asyncio.run(install_packages(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
