"""Installs the compiler, Node and a Python like the browser's, from conda-forge, in the folder that is named."""

import asyncio
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import rattler

# Emscripten and Python must be those with which the Pyodide of package.json was built.
PROGRAMS = ["emscripten=4.0.9", "clang=21.1.8", "python=3.13.16", "nodejs=22.22.3", "pip"]
PACKAGES = ["Cython==3.3.2", "setuptools==80.9.0", "defusedxml==0.7.1"]


async def install(prefix: Path) -> None:
    records = await rattler.solve(["conda-forge"], PROGRAMS, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, target_prefix=prefix, show_progress=False)


def for_32_bits(header: Path) -> None:
    """This Python's headers serve only to compile for WebAssembly."""
    sizes = r"(SIZEOF_(?:VOID_P|LONG|SIZE_T|UINTPTR_T|PTHREAD_T)|ALIGNOF_(?:LONG|SIZE_T)) 8"
    text = re.sub(r"#define HAVE_GCC_ASM_FOR_X.*", "", re.sub(sizes, r"\1 4", header.read_text()))
    header.unlink()  # it is a hard link into a cache that other environments share
    header.write_text(text)


def keep_licences(prefix: Path) -> None:
    """For the site's credits. A package leaves its licence in the cache, which may be cleared."""
    for path in (prefix / "conda-meta").glob("*.json"):
        package = json.loads(path.read_text("utf-8"))
        if (licences := Path(package["extracted_package_dir"], "info/licenses")).is_dir():
            shutil.copytree(licences, prefix.parent / "licences" / package["name"])


if __name__ == "__main__":
    prefix = Path(sys.argv[1]).resolve()
    asyncio.run(install(prefix))
    keep_licences(prefix)
    subprocess.run(
        [prefix / "bin/python", "-m", "pip", "install", "-q", "--root-user-action=ignore", *PACKAGES], check=True
    )
    for_32_bits(prefix / "include/python3.13/pyconfig.h")
