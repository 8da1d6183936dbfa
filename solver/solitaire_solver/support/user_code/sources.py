"""Collects the source of a user's modules, which travels to the workers and is imported from memory."""

import ast
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import blake2b
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import resolve_name, spec_from_file_location
from pathlib import Path
from pkgutil import get_importer
from types import CodeType


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, source: bytes) -> None:
        super().__init__(name, path)
        self.source = source

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.source, self.path)


class Sources:
    """A finder for `sys.meta_path`. It keeps the named module, and each that it finds in the folder or below."""

    def __init__(self, module: str, folder: Path) -> None:
        self.module, self.folder = module, folder
        self.kept: dict[str, tuple[str, bytes]] = {}  # each module's path and source
        self.named: set[str] = set()  # the modules that their `import` statements name

    def folders(self) -> list[str]:
        """The current folder, and that of the module, whose neighbours it may import by their plain names."""
        return [str(self.folder), str(self.folder.joinpath(*self.module.split(".")[:-1]))]

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name not in self.kept:
            spec = PathFinder.find_spec(name, path or [str(self.folder), *sys.path])
            if not spec or not self._keep(spec):
                return spec
        file, source = self.kept[name]
        return spec_from_file_location(name, file, loader=_Loader(name, file, source))

    def _keep(self, spec: ModuleSpec) -> bool:
        """Keeps the source of a module that is the user's own. A package with no `__init__.py` gets an empty one."""
        file = Path(spec.origin or Path(next(iter(spec.submodule_search_locations or ())), "__init__.py"))
        is_own = spec.name.rpartition(".")[0] in self.kept if "." in spec.name else self._is_in_folder(file)
        if file.suffix != ".py" or not (is_own or spec.name == self.module):
            return False
        self.kept[spec.name] = str(file), file.read_bytes() if spec.origin else b""
        return True

    def _is_in_folder(self, file: Path) -> bool:
        """Whether the file is the user's, below the folder, and not part of a Python that is installed there."""
        if not file.is_relative_to(self.folder) or {"site-packages", "dist-packages"} & set(file.parts):
            return False
        return not file.is_relative_to(Path(ast.__file__).parent)

    def keep_what_may_be_imported(self) -> None:
        """Keeps the modules that loading did not reach, such as those imported inside a function."""
        read: set[str] = set()
        while unread := self.kept.keys() - read:
            read |= unread
            for name in sorted({name for module in unread for name in self._imported_by(module)}):
                self.named.add(name)
                if name not in sys.modules and name not in self.kept:
                    self._keep_unloaded(name)

    def _keep_unloaded(self, name: str) -> None:
        """Keeps a module without importing it. `PathFinder` misses namespace packages inside unloaded ones."""
        if not (parent := name.rpartition(".")[0]):
            self.find_spec(name)
        elif (file := self.kept.get(parent, ("",))[0]).endswith("__init__.py"):
            finder = get_importer(str(Path(file).parent))
            if spec := finder and finder.find_spec(name):
                self._keep(spec)

    def _imported_by(self, module: str) -> Iterator[str]:
        """Yields the name of each module that this one imports, and of the packages above it."""
        file, source = self.kept[module]
        package, names = module if file.endswith("__init__.py") else module.rpartition(".")[0], []
        with suppress(SyntaxError, ValueError, ImportError):  # the user will hear of it if it is ever imported
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Import):
                    names += [alias.name for alias in node.names]
                elif isinstance(node, ast.ImportFrom):
                    origin = resolve_name("." * node.level + (node.module or ""), package)
                    names += [f"{origin}.{alias.name}" for alias in node.names]
        return (name.rsplit(".", dots)[0] for name in names for dots in range(name.count(".") + 1))

    def digest(self) -> str:
        """A short digest of the sources. It begins with a letter, so that no spreadsheet takes it for a number."""
        lines = [(name, source.splitlines()) for name, (_, source) in sorted(self.kept.items())]
        return "x" + blake2b(repr(lines).encode(), digest_size=6).hexdigest()
