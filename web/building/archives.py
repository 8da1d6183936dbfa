"""Runs in Pyodide, and packs the library and the whole standard one. It fails if a module does not load there."""

import ast
import gzip
import json
import marshal
import re
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

STANDARD, LIBRARY, OUT = Path("/lib/python313.zip"), Path("/stage/solver"), Path("/out")
# These need packages that a browser does not have.
LEFT_OUT = (
    *("gym", "training"),  # NumPy
    *("vision.files", "vision.pictures", "vision.videos"),  # the page decodes pictures itself
    *("vision.runtime", "vision.assets"),  # and runs the networks, which it fetches only if it needs them
    *("games.klondike.cpsat", "analysis.klondike.loss_proofs", "formats.dimacs"),  # OR-Tools
    "studies.statistics.plot",  # matplotlib
    *("support.user_code.function", "support.user_code.process", "support.user_code.serving"),  # psutil
    "support.user_code.shipping",  # cloudpickle
    "support.pipes",  # the pipes of Windows
    *("support.progress", "studies.batch.solve_many"),  # tqdm
    "studies.tournament",  # those
)
# Only a process of the command's comes to these: for its memory, its open files and its locks.
OF_A_PROCESS = "psutil", "resource", "fcntl", "filelock"
FOR_COMPILERS = ".pyx", ".pxd", ".pyi", ".h", ".c"


def module_of(path: Path) -> str:
    return ".".join(path.relative_to(LIBRARY).parts).removesuffix(".py").removesuffix(".__init__")


def is_left_out(module: str) -> bool:
    return any(f"{module}.".startswith(f"solitaire_solver.{part}.") for part in LEFT_OUT)


def library_files() -> list[Path]:
    """All but the sources of what has been compiled."""
    compiled = {path.with_name(f"{path.name.partition('.')[0]}.py") for path in LIBRARY.rglob("*.so")}
    for unit in LIBRARY.rglob("*.pyx"):
        compiled |= {unit.parent / name for name in re.findall(r'(?m)^include "(.*)"', unit.read_text("utf-8"))}
    paths = (
        path for package in ("solitaire_solver", "bridge", "defusedxml") for path in (LIBRARY / package).rglob("*.*")
    )
    return sorted(
        path for path in set(paths) - compiled if path.suffix not in FOR_COMPILERS and not is_left_out(module_of(path))
    )


def imports_in(path: Path) -> Iterator[str]:
    """Those inside functions too, which would otherwise fail only in a visitor's browser."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield resolve_name("." * node.level + (node.module or ""), module_of(path.parent))


def load_all(paths: list[Path]) -> None:
    for path in paths:
        if path.suffix == ".py" and not path.is_relative_to(LIBRARY / "defusedxml"):
            for module in (module_of(path), *imports_in(path)):
                if module not in OF_A_PROCESS and not is_left_out(module):
                    import_module(module)
            if needed := sorted(filter(is_left_out, sys.modules)):
                raise ImportError(f"{module_of(path)} needs what is left out: {', '.join(needed)}")


def bytecode(source: bytes, name: str, optimize: int) -> bytes:
    """It starts several times sooner than source."""
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=optimize))


def library(paths: list[Path]) -> Iterator[tuple[str, bytes]]:
    for path in paths:
        name, content = str(path.relative_to(LIBRARY)), path.read_bytes()
        yield (f"{name}c", bytecode(content, name, 0)) if path.suffix == ".py" else (name, content)


def standard() -> Iterator[tuple[str, bytes]]:
    """What has not been loaded stays as source, which is smaller."""
    loaded = {getattr(module, "__file__", "") for module in sys.modules.copy().values()}
    with ZipFile(STANDARD) as archive:
        for name in archive.namelist():
            if f"{STANDARD}/{name}" in loaded:
                yield f"{name}c", bytecode(archive.read(name), name, 0 if "pyodide" in name else 2)
            else:
                yield name, archive.read(name)


def pack(name: str, files: Iterator[tuple[str, bytes]]) -> None:
    """With no dates, so that the same files give the same archive, which a visitor need not fetch again."""
    with ZipFile(OUT / name, "w") as archive:
        for path, content in sorted(files):
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED, 9)


def pack_for_javascript(name: str, files: Iterator[tuple[str, bytes]]) -> None:
    """A line of names and sizes, and then the files. A browser unpacks this itself, far sooner than Python does."""
    contents = dict(files)
    sizes = json.dumps([(path, len(content)) for path, content in contents.items()])
    (OUT / name).write_bytes(gzip.compress(b"".join([f"{sizes}\n".encode(), *contents.values()]), mtime=0))


def imported_by_the_bridge(paths: list[Path]) -> list[str]:
    """The standard modules that are loaded by the time that the bridge is."""
    import_module("bridge.calls")
    loaded = [path for path in paths if path.suffix == ".py" and module_of(path) in sys.modules]
    named = {module for path in loaded for module in imports_in(path)}
    return sorted(name for name in named & sys.modules.keys() if name.partition(".")[0] in sys.stdlib_module_names)


if __name__ == "__main__":
    sys.path.insert(0, str(LIBRARY))
    sys.dont_write_bytecode = True
    paths = library_files()
    imported = imported_by_the_bridge(paths) if (LIBRARY / "bridge").exists() else []
    load_all(paths)
    (OUT / "imported.txt").write_text(" ".join(imported))
    pack_for_javascript("library.bin", library(paths))
    pack("standard.zip", standard())
