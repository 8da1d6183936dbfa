"""The compiled modules. Everything else about the package is in pyproject.toml."""

import platform
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

PACKAGE = Path("solver/solitaire_solver")
COMPILED = [
    "klondike/engine.pyx",
    "klondike/referee.py",
    "moojub/engine.pyx",
    "moojub/referee.py",
    "shuffles/generators.py",
]

# POPCNT is in every x86-64 processor since 2008; nothing newer is assumed.
FLAGS = [] if sys.platform == "win32" else ["-O3", "-g0", *(["-mpopcnt"] if platform.machine() == "x86_64" else [])]


def extension(source: str) -> Extension:
    name = ".".join([PACKAGE.name, *Path(source).with_suffix("").parts])
    return Extension(name, [str(PACKAGE / source)], include_dirs=[str(PACKAGE / "klondike")], extra_compile_args=FLAGS)


setup(
    ext_modules=cythonize(  # type: ignore[no-untyped-call]
        [extension(source) for source in COMPILED], build_dir="build", include_path=["solver"]
    )
)
