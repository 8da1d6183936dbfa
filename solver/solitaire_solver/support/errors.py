"""What can go wrong, by whose fault it is."""


class InputError(ValueError):
    """A deal, transcript, result file or option cannot be used. The message says why."""


class InputWarning(UserWarning):
    """Part of an input was left out. The message names the lines."""


class IllegalMoveError(ValueError):
    """A move breaks a rule. The message names the rule."""


class LimitError(Exception):
    """A limit left a question open. The message names the limit."""


class SolverError(RuntimeError):
    """A fault of the program, such as a line that the referee rejects."""


def rejection(name: str, reason: str) -> SolverError:
    return SolverError(f"the referee rejects the line found for {name}: {reason}")


def require_whole(name: str, value: object, lowest: int, highest: int) -> None:
    if type(value) is not int or not lowest <= value <= highest:
        raise InputError(f"{name} must be a whole number from {lowest} to {highest}, not {value!r}")


def require_extra(module: str, extra: str, purpose: str) -> None:
    from importlib.util import find_spec

    if find_spec(module) is None:
        raise InputError(f'{purpose} needs the optional extra `{extra}`: in a checkout, pip install ".[{extra}]"')


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())


def quoted(word: str) -> str:
    return repr(word if len(word) <= 30 else word[:30] + "...")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
