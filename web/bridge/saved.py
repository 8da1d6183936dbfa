"""A game as the browser stores it: a transcript in JSON, and the taps that have not yet gone into that."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from solitaire_solver.formats.transcripts.reading import transcript_from
from solitaire_solver.formats.transcripts.writing import played_fields
from solitaire_solver.games.moves import Transcript, referee_after
from solitaire_solver.support.errors import InputError, counted

Fields = dict[str, Any]


def game_in(saved: Fields) -> Transcript:
    return transcript_from(json.dumps(saved["transcript"]), {})


def stored(game: Transcript) -> Fields:
    """With words for the list of games, which shows before the library has loaded."""
    standing = "Won" if referee_after(*game).is_won() else counted(len(game.moves), "move") if game.moves else "New"
    return {"transcript": played_fields(*game), "summary": f"{standing} · {game.deal.rules}"}


def refusal_of(inputs: Iterable[str], take: Callable[[str], None]) -> str | None:
    """Takes them as far as the first that cannot be, and gives the cause. The rest were meant to follow that one."""
    try:
        for one in inputs:
            take(one)
    except InputError as error:
        return str(error)
    return None
