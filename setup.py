"""The compiled modules, and the stubs of their C types. Everything else about the package is in pyproject.toml."""

import re
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

PACKAGE = Path("solver/solitaire_solver")
COMPILED = [
    "gym/compiled.pyx",
    "games/klondike/engine/compiled.pyx",
    "games/klondike/referee.py",
    "games/moojub/compiled.pyx",
    "games/moojub/referee.py",
    "games/shuffles/generators.py",
]

# What every stub has: the functions of C and Python that the compiled files use, and the base of the structs.
STUB_HEAD = """from typing import Any, Self, TypeAlias

def malloc(size: int) -> Any: ...
def free(block: object) -> None: ...
def memcpy(target: object, source: object, size: int) -> None: ...
def memmove(target: object, source: object, size: int) -> None: ...
def memset(target: object, byte: int, size: int) -> None: ...
def PyErr_CheckSignals() -> int: ...

class _Struct:
    def __init__(self, *fields: object) -> None: ...
    def __getitem__(self, index: int) -> Self: ...
    def __setitem__(self, index: int, value: Self) -> None: ...
    def __add__(self, offset: int) -> Self: ...
    def __sub__(self, offset: int) -> Self: ...
"""


class Build(build_ext):
    """Builds with no flag that names a processor, so that a wheel runs anywhere. native.h chooses by target."""

    def build_extension(self, ext: Extension) -> None:
        if self.compiler.compiler_type != "msvc":  # which optimises fully by default
            ext.extra_compile_args = ["-O3", "-g0"]
        super().build_extension(ext)


def extension(source: str) -> Extension:
    name = ".".join([PACKAGE.name, *Path(source).with_suffix("").parts])
    return Extension(name, [str(PACKAGE / source)], include_dirs=[str(PACKAGE / "games" / "klondike" / "engine")])


def write_stub(pxd: Path) -> None:
    """Describes a .pxd file to mypy, in a .pyi beside it. A pointer to a struct, or an array of them, is the struct."""
    text = re.sub(r'(?s)""".*?"""|#[^\n]*', "", pxd.read_text("utf-8"))
    structs = re.findall(r"ctypedef struct (\w+)", text)
    lines, is_in_struct = [f"# Made by setup.py from {pxd.name}.", STUB_HEAD], False

    def annotation(c_type: str, declarator: str) -> str:
        return c_type if c_type in structs else "Any" if re.search(r"[*\[]", declarator) else "int"

    for line in filter(None, map(str.strip, text.replace("const ", "").splitlines())):
        if found := re.match(r"ctypedef struct (\w+)", line):
            lines.append(f"class {found[1]}(_Struct):")
        elif found := re.match(r"ctypedef (\w+) (\*?(\w+))", line):
            lines.append(f"{found[3]}: TypeAlias = {annotation(found[1], found[2])}")
        elif found := re.match(r"(\w+) (\*?(\w+))\((.*)\)", line):
            parameters = "".join(f"{name}: Any, " for name in re.findall(r"(\w+)(?:,|$)", found[4]))
            result = "None" if found.group(1, 2) == ("void", found[3]) else annotation(found[1], found[2])
            lines.append(f"def {found[3]}({parameters}) -> {result}: ...")
        elif found := re.match(r"from solitaire_solver\S+ cimport (.*)", line):
            lines += [f"from {line.split()[1]} import {name} as {name}" for name in found[1].split(", ")]
        elif found := re.match(r"(\w+) =", line):
            lines.append(f"{found[1]}: int")
        elif not line.startswith(("from ", "cdef ")):
            c_type, declarators = line.split(None, 1)
            for one in declarators.split(", "):
                name = one.strip("*").partition("[")[0]
                lines.append(f"{'    ' * is_in_struct}{name}: {annotation(c_type, one)}")
            continue
        is_in_struct = line.startswith("ctypedef struct")
    pxd.with_suffix(".pyi").write_text("\n".join(lines) + "\n", "utf-8")


for declarations in PACKAGE.rglob("native.pxd"):
    write_stub(declarations)

setup(
    cmdclass={"build_ext": Build},
    ext_modules=cythonize(  # type: ignore[no-untyped-call]
        [extension(source) for source in COMPILED], build_dir="build", include_path=["solver"]
    ),
)
