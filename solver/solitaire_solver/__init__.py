"""An exact solver for Klondike and Moojub. These names are the public surface; every module is private."""

from importlib import import_module
from typing import TYPE_CHECKING

from .games.deal import Deal, numbered_deal
from .games.game import Game
from .games.klondike.rules import Rules
from .games.moojub.rules import MoojubRules
from .games.moves import Transcript, verify
from .games.outcomes import Verdict
from .games.result import Result
from .games.solve import solve
from .games.verification import Verification
from .support.errors import InputError, InputWarning, LimitError, SolverError
from .support.limits import Limits

if TYPE_CHECKING:
    from .analysis.analyze import Analysis, analyze, rate
    from .analysis.klondike.hints import Hint, hint
    from .formats.deals.reading import parse_deal, read_deal
    from .formats.deals.writing import format_deal
    from .formats.transcripts.reading import read_transcript
    from .formats.transcripts.writing import format_transcript
    from .guide.advice import Advice
    from .guide.guide import Guide
    from .studies.batch.solve_many import solve_many
    from .studies.tournament.play_many import play_many
    from .studies.tournament.played import PlayedGame
    from .vision.files import scan
    from .vision.recordings.recording import Recording
    from .vision.scan import Scan
else:
    # These are imported when first used, so that the command starts quickly.
    _ON_FIRST_USE = {
        **dict.fromkeys(["parse_deal", "read_deal"], ".formats.deals.reading"),
        "format_deal": ".formats.deals.writing",
        "read_transcript": ".formats.transcripts.reading",
        "format_transcript": ".formats.transcripts.writing",
        **dict.fromkeys(["Hint", "hint"], ".analysis.klondike.hints"),
        **dict.fromkeys(["Analysis", "analyze", "rate"], ".analysis.analyze"),
        "Advice": ".guide.advice",
        "Guide": ".guide.guide",
        "solve_many": ".studies.batch.solve_many",
        "play_many": ".studies.tournament.play_many",
        "PlayedGame": ".studies.tournament.played",
        "Scan": ".vision.scan",
        "Recording": ".vision.recordings.recording",
        "scan": ".vision.files",
    }

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_ON_FIRST_USE[name], __name__), name)


__all__ = [
    "Advice",
    "Analysis",
    "Deal",
    "Game",
    "Guide",
    "Hint",
    "InputError",
    "InputWarning",
    "LimitError",
    "Limits",
    "MoojubRules",
    "PlayedGame",
    "Recording",
    "Result",
    "Rules",
    "Scan",
    "SolverError",
    "Transcript",
    "Verdict",
    "Verification",
    "analyze",
    "format_deal",
    "format_transcript",
    "hint",
    "numbered_deal",
    "parse_deal",
    "play_many",
    "rate",
    "read_deal",
    "read_transcript",
    "scan",
    "solve",
    "solve_many",
    "verify",
]
