"""The part of Cython's pure-Python mode that this project uses, which Cython does not describe to mypy."""

import builtins
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeAlias, TypeVar

_T = TypeVar("_T")

int: TypeAlias = builtins.int
long: TypeAlias = builtins.int
uchar: TypeAlias = builtins.int
uint: TypeAlias = builtins.int
ulonglong: TypeAlias = builtins.int
Py_ssize_t: TypeAlias = builtins.int
bint: TypeAlias = builtins.int
double: TypeAlias = builtins.float
float: TypeAlias = builtins.float
short: TypeAlias = builtins.int
void: TypeAlias = None
p_char: TypeAlias = Any
p_uchar: TypeAlias = Any
p_int: TypeAlias = Any
p_uint: TypeAlias = Any
p_short: TypeAlias = Any
p_float: TypeAlias = Any

compiled: bool
NULL: Any

class _NoGil(AbstractContextManager[None]):
    def __call__(self, function: _T, /) -> _T: ...
    def __exit__(self, *_: object) -> None: ...

nogil: _NoGil

def cfunc(function: _T) -> _T: ...
def inline(function: _T) -> _T: ...
def ccall(function: _T) -> _T: ...
def cclass(cls: _T) -> _T: ...
def final(cls: _T) -> _T: ...
def exceptval(value: builtins.int = ..., check: bool = ...) -> Callable[[_T], _T]: ...
def cdivision(on: bool) -> Callable[[_T], _T]: ...
def declare(kind: type[_T], value: object = ..., visibility: str = ...) -> _T: ...
def cast(kind: Any, value: object) -> Any: ...
def address(value: _T) -> _T: ...
def sizeof(kind: object) -> builtins.int: ...
