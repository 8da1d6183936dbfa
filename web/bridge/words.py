"""The library's terms in a player's words."""

from solitaire_solver.games.outcomes import SEARCHED

PROGRAMS: dict[str | None, str] = {
    "pysolfc": "PySolFC",
    "pysolfc-ms": "PySolFC, after #ms",
    "kpat": "KPat",
    "greenfelt": "Green Felt",
    "microsoft": "Microsoft",
    "solvitaire": "Solvitaire",
    "klondike-solver": "Klondike-Solver",
}
_TERMS = {
    SEARCHED: "every way to play it was tried, and none wins",
    "with worry-back": "with cards coming back from the foundations",
}


def plain(reason: str) -> str:
    """A verdict's reason, which the library gives as a sentence because files store it so."""
    for term, words in _TERMS.items():
        reason = reason.replace(term, words)
    return reason


MIRRORED = "Column 1 is on your right"
