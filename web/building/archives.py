"""Runs in Pyodide, and packs the library and the standard one. Bytecode starts several times sooner than source."""

import marshal
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

STANDARD, LIBRARY, OUT = Path("/lib/python313.zip"), Path("/stage/solver"), Path("/out")
# Nothing in a browser comes to these, but for any module of them that is loaded at the start.
UNUSED = (
    *("_pydatetime", "_pyio", "_pyrepl", "argparse", "asyncio", "bdb", "concurrent", "configparser", "dbm", "difflib"),
    *("doctest", "email", "ftplib", "http", "imaplib", "logging", "mailbox", "multiprocessing", "optparse", "pdb"),
    *("pickletools", "plistlib", "poplib", "profile", "pstats", "pydoc", "smtplib", "sqlite3", "tomllib", "trace"),
    *("ctypes", "encodings", "tarfile", "unittest", "urllib", "wsgiref", "xml", "xmlrpc", "zoneinfo"),
)
CODECS = "ascii", "cp437", "latin_1", "utf_8_sig", *(f"utf_{n}{end}" for n in (16, 32) for end in ("", "_le", "_be"))
NOT_IN_A_BROWSER = "cpsat", "gym", "own_code", "training", "workers", "batches", "studies", "proofs", "result_files"


def bytecode(source: bytes, name: str, optimize: int) -> bytes:
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=optimize))


def pack(name: str, files: dict[str, bytes]) -> None:
    """With no dates, so that the same files give the same archive, which a visitor need not fetch again."""
    with ZipFile(OUT / name, "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED, 9)


def load_all() -> None:
    """What cannot be imported here is the compiled code's own source, or a job of the command's."""
    for path in (LIBRARY / "solitaire_solver").rglob("*.py"):
        if not set(NOT_IN_A_BROWSER) & set(path.parts):
            with suppress(ImportError):
                import_module(".".join(path.relative_to(LIBRARY).with_suffix("").parts).removesuffix(".__init__"))
    for name in ("defusedxml.ElementTree", *(f"encodings.{codec}" for codec in CODECS)):  # loaded on first use
        import_module(name)


def library(loaded: set[str]) -> dict[str, bytes]:
    files = {}
    for path in LIBRARY.rglob("*.*"):
        name = str(path.relative_to(LIBRARY))
        if path.suffix in (".so", ".network") and not set(NOT_IN_A_BROWSER) & set(path.parts):
            files[name] = path.read_bytes()
        elif str(path) in loaded:
            files[f"{name}c"] = bytecode(path.read_bytes(), name, 0)
    return files


def standard(loaded: set[str]) -> dict[str, bytes]:
    files = {}
    with ZipFile(STANDARD) as archive:
        for name in archive.namelist():
            if f"{STANDARD}/{name}" in loaded:
                files[f"{name}c"] = bytecode(archive.read(name), name, 0 if "pyodide" in name else 2)
            elif name.split("/")[0].removesuffix(".py") not in UNUSED:
                files[name] = archive.read(name)
    return files


if __name__ == "__main__":
    sys.path.insert(0, str(LIBRARY))
    sys.dont_write_bytecode = True
    load_all()
    in_use = {getattr(module, "__file__", "") for module in sys.modules.copy().values()}
    pack("library.zip", library(in_use))
    pack("standard.zip", standard(in_use))
