"""Copies the library and the bridge to web/.stage, and there has setup.py compile its modules for WebAssembly."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import defusedxml

WEB = Path(__file__).resolve().parents[1]
ROOT, STAGE = WEB.parent, WEB / ".stage"
AS_PYODIDE = "-fPIC -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -msimd128"
CROSS = {
    "CC": "emcc",
    "CFLAGS": f"{AS_PYODIDE} -fvisibility=hidden -fwrapv -DNDEBUG -w",
    # With no -O: the objects are optimised, and this compiler's own wasm-opt is too old for them.
    "LDSHARED": "emcc -sSIDE_MODULE=1",
    "SETUPTOOLS_EXT_SUFFIX": ".cpython-313-wasm32-emscripten.so",
}


def stage() -> None:
    """The copies keep their times, so only what has changed is compiled again."""
    built = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    for folder in ("solver", "cli"):
        shutil.rmtree(STAGE / folder, ignore_errors=True)
        shutil.copytree(ROOT / folder, STAGE / folder, ignore=built)
    shutil.copytree(Path(defusedxml.__file__).parent, STAGE / "solver/defusedxml", ignore=built)
    shutil.copytree(WEB / "bridge", STAGE / "solver/bridge", ignore=built)
    for name in ("setup.py", "pyproject.toml", "README.md"):
        shutil.copy2(ROOT / name, STAGE)


if __name__ == "__main__":
    stage()
    command = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace", f"--parallel={os.cpu_count()}"]
    subprocess.run(command, cwd=STAGE, env=os.environ | CROSS, check=True)
