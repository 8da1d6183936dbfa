"""The compiled modules. Everything else about the package is in pyproject.toml."""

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


class Build(build_ext):
    """No flag names a processor, as one build may be for another or for two: native.h chooses for each."""

    def build_extension(self, ext: Extension) -> None:
        if self.compiler.compiler_type != "msvc":  # which optimises fully by default
            ext.extra_compile_args = ["-O3", "-g0"]
        super().build_extension(ext)


def extension(source: str) -> Extension:
    name = ".".join([PACKAGE.name, *Path(source).with_suffix("").parts])
    return Extension(name, [str(PACKAGE / source)], include_dirs=[str(PACKAGE / "games" / "klondike" / "engine")])


setup(
    cmdclass={"build_ext": Build},
    ext_modules=cythonize(  # type: ignore[no-untyped-call]
        [extension(source) for source in COMPILED], build_dir="build", include_path=["solver"]
    ),
)
