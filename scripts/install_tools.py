"""Installs Node and geckodriver from conda-forge into the folder given."""

import asyncio
import sys

import rattler

PACKAGES = ["geckodriver", "nodejs=26"]


async def install(folder: str) -> None:
    records = await rattler.solve(["conda-forge"], PACKAGES, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(sys.argv[1]))
