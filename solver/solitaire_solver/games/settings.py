"""Declares each setting once, as a field of a game's rules. Options, deal files, rows and columns follow that."""

from collections.abc import Callable, Mapping
from dataclasses import field, fields
from functools import cache
from math import inf, isnan
from types import MappingProxyType
from typing import Any, NamedTuple

from ..support.errors import InputError
from ..support.values import whole_number

YES_OR_NO = {"yes": True, "no": False, "on": True, "off": False, "true": True, "false": False}
OPEN: Any = ...  # the value of a setting that was not given, until the rules have settled it


class Setting(NamedTuple):
    name: str
    default: Any
    about: str = ""
    numbers: range | None = None
    words: Mapping[str, Any] = MappingProxyType({})  # the first word for each value is the one written
    is_newer: bool = False  # added after format 1, so its default is never written, and older files stay as they are

    @property
    def label(self) -> str:
        return self.name.replace("_", "-")

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    def spelled(self, value: Any) -> str:
        return next((word for word, meaning in self.words.items() if meaning == value), str(value))

    def plain(self, value: Any) -> Any:
        """The setting's own value for one that may come from NumPy or a data frame. Raises if there is none."""
        meant = value.item() if getattr(value, "shape", None) == () else value
        if isinstance(meant, str) and not self.is_switch:
            meant = self.words.get(meant, meant)
        elif isinstance(meant, float) and (isnan(meant) or (meant == inf and self.numbers)):
            meant = None
        for meaning in self.words.values():
            if isinstance(meant, type(meaning)) and meant == meaning:
                return meaning
        if not self.numbers:
            choices = "true or false" if self.is_switch else " or ".join(self.words)
            raise InputError(f"{self.label} must be {choices}, not {value!r}")
        return whole_number(self.label, value, self.numbers[0], self.numbers[-1])

    def in_a_table(self, value: Any) -> Any:
        """The value, but never None, as a data frame leaves rows with that out of its groups."""
        return value if value is not None else inf if self.numbers else self.spelled(value)


def setting(default: Any, about: str, is_open: bool = False, **values: Any) -> Any:
    """Declares a field of a dataclass of rules. If it `is_open`, other settings may change its default."""
    return field(default=OPEN if is_open else default, metadata={"default": default, "about": about, **values})


def _declared_in(rules_type: type) -> tuple[Setting, ...]:
    return tuple(Setting(one.name, **one.metadata) for one in fields(rules_type))


declared_in: Callable[[type], tuple[Setting, ...]] = cache(_declared_in)


def settle_settings(rules: object) -> None:
    """Gives each field of new rules its plain value, or raises."""
    for one in declared_in(type(rules)):
        object.__setattr__(rules, one.name, one.plain(getattr(rules, one.name)))


def written_settings(rules: object) -> dict[str, Any]:
    values = ((one, getattr(rules, one.name)) for one in declared_in(type(rules)))
    return {one.name: value for one, value in values if not one.is_newer or value != one.default}
