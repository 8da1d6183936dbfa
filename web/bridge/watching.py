"""A video, several screenshots, or a shared window, one frame at a time. The library remembers the game meanwhile."""

from base64 import b64decode
from dataclasses import dataclass, replace

from solitaire_solver.formats.text.settings import settings_from
from solitaire_solver.games.deal import doubts_in_words
from solitaire_solver.games.rules import Settings
from solitaire_solver.guide.led import LedGame
from solitaire_solver.guide.live import LiveGame
from solitaire_solver.guide.state import GuidedGame
from solitaire_solver.support.errors import InputError
from solitaire_solver.vision import refusals
from solitaire_solver.vision.recordings import frames
from solitaire_solver.vision.recordings.recording import Recording
from solitaire_solver.vision.scanning import Looking

from .advising import advice_on
from .leading import view_of
from .looking import INTERRUPTED, begun
from .saved import Fields, stored
from .words import MIRRORED

_UNPROVED = {"verdict": "unknown", "words": "No step helps, as far as the cards have shown.", "reason": ""}


@dataclass
class _Watched:
    game: LiveGame | None = None


_WATCHED = _Watched()


def _game() -> LiveGame:
    if not _WATCHED.game:
        raise InputError(INTERRUPTED)
    return _WATCHED.game


def begin(rules: Settings, screenshots: int = 0) -> Fields:
    """Gives how the page is to compare frames."""
    refusals.require_few_screenshots(screenshots)
    _WATCHED.game = LiveGame(settings_from(rules))
    return {"rate": frames.RATE, "threshold": frames.THRESHOLD}


def thumbnail(width: int, height: int, seconds: float) -> Fields:
    """For frames of this size, of a video that is at least so long."""
    refusals.require_readable_video(width, height, seconds)
    return {"size": frames.thumbnail_size((width, height))}


def screenshot(number: int, width: int, height: int, bytes: int) -> Fields:
    def steps() -> Looking[Fields]:
        yield from _game().watcher.screenshot(number, (width, height))
        return {}

    refusals.require_few_bytes(bytes)
    return begun(steps())


def frame(
    seconds: float,
    since: float,
    lasts: float,
    size: tuple[int, int],
    moved: str,
    changed: str,
    undo: bool | None = None,
) -> Fields:
    """The masks are in base 64. A live frame says whether the player can `undo`, and its result is what to show."""

    def steps() -> Looking[Fields]:
        masks = (int.from_bytes(b64decode(mask), "little") for mask in (moved, changed))
        yield from (game := _game()).watcher.frame(frames.Frame(seconds, since, lasts, (size[0], size[1]), *masks))
        if undo is None:
            return {}
        news = _news_of(game, undo) if game.update() else {}
        return news | {"isInStep": game.is_in_step}

    refusals.require_readable_video(*size, seconds if undo is None else 0)
    return begun(steps())


def _news_of(game: LiveGame, undo: bool) -> Fields:
    assert game.recording
    return {"number": game.games, "game": _stored(game.recording, undo), "view": _view_of(game)}


def _view_of(game: LiveGame) -> Fields:
    assert game.led
    view = view_of(game.led, "")
    shown = {name: view[name] for name in ("scene", "steps", "path", "won")}
    return shown | {
        "note": view["note"] if game.is_sure else "",
        "isMirrored": game.recording and game.recording.is_mirrored,
    }


def think(undo: bool, seconds: float) -> Fields:
    """The live `view` with its steps, or else an `ending`. Nothing is proved while a card or a count is guessed."""
    if not (led := (game := _game()).led):
        raise InputError(INTERRUPTED)
    advice = advice_on(led, undo, seconds)
    game.led = replace(led, plan=tuple(advice["plan"]))
    is_unproved = advice["ending"] and advice["ending"]["verdict"] == "unwinnable" and not game.is_sure
    return {"view": _view_of(game), "ending": _UNPROVED if is_unproved else advice["ending"]}


def games(undo: bool, told: dict[str, int]) -> Fields:
    """Those that were followed; or a `question` about the last table, whose answer is to be `told` under its name.

    A player who does not know answers -1.
    """
    left, draw = (number if (number := told.get(name, -1)) >= 0 else None for name in ("stock", "draw"))
    last = _game().watcher.recording(left, draw)
    if name := next((name for name in ("draw", "stock") if name in last.unsure and name not in told), None):
        return {"games": [], "question": {"name": name, "numbers": _game().watcher.choices(name, draw)}}
    return {"games": [_stored(game, undo) for game in (*last.earlier, last)]}


def _stored(game: Recording, undo: bool) -> Fields:
    notes = [remark.text for remark in game.remarks if remark.kind != "unordered"]
    notes += [f"Nothing is proved, as {doubts_in_words(game.unsure)}."] if game.unsure else []
    # A game cannot be led with no count of its stock, so the likeliest stands, and the doubt goes to its moves.
    unsure = tuple("moves" if doubt == "stock" else doubt for doubt in game.unsure)
    led = LedGame.of(replace(game.deal, piles=replace(game.first_table, unsure=unsure)), game.moves)
    name = MIRRORED if game.is_mirrored else "A recorded game"
    return stored(GuidedGame(led, may_undo=undo)) | {"name": name, "note": " ".join(notes), "remarks": " ".join(notes)}
