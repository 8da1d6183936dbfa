"""Turns each game that was followed into a Recording: its best guess, with the doubts and the remarks."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ...games.cards import PACK
from ...games.deal import Deal
from ...games.klondike.hidden.view import View
from ...support.errors import InputError
from .board import STOCK
from .doubts import close_to_the_best, doubts_between, unordered_in
from .finishing import finishing_moves, was_finishing
from .following import Follower
from .guesses import Guess
from .recording import Recording
from .remarks import Remarks
from .transcribing import Transcribed, pile_name, transcribed

_GUESSES_NAMED = 5
_SECONDS_TO_STOP = 10  # in which a player may leave the game to end the recording


def recording_of(
    followers: Sequence[Follower], last_look: float, remarks: Remarks, draw: int | None, left_to_draw: int | None = None
) -> Recording | None:
    """The last game, with the others as `earlier`. A table on which no move was made counts only if it is the last."""
    found: list[tuple[Follower, Recording]] = []
    for follower in followers:
        is_last = follower is followers[-1]
        guesses = _as_told(follower.settled, draw, left_to_draw if is_last else None)
        game = _game_of(follower, guesses, last_look if is_last else math.inf, remarks)
        # A table with no card face down, after a finish that was filled in, is a glimpse of that finish.
        is_of_a_finish = found and any(remark.kind == "finish" for remark in found[-1][1].remarks)
        if game and (game.moves or is_last) and not (is_of_a_finish and not any(game.first_table.face_down)):
            found.append((follower, game))
    if not found:
        return None
    earlier = (_before_another(*one, later, remarks) for one, (_, later) in pairwise(found))
    return replace(_at_the_end(*found[-1], last_look, remarks), earlier=tuple(earlier))


def _as_told(guesses: list[Guess], draw: int | None, count: int | None) -> list[Guess]:
    if not (of_the_draw := [guess for guess in guesses if draw in (None, guess.rules.draw)]):
        raise InputError(f"the pictures show a game at draw {guesses[0].rules.draw}, not at draw {draw}")
    if not (fitting := [guess for guess in of_the_draw if count in (None, len(guess.board.piles[STOCK]))]):
        counts = sorted({len(guess.board.piles[STOCK]) for guess in close_to_the_best(of_the_draw)})
        raise InputError(f"the last table has {' or '.join(map(str, counts))} cards left to draw, not {count}")
    return fitting


def _best_transcribed(guesses: Sequence[Guess]) -> Transcribed | None:
    """The best whose cards can be named to its end; or failing that, the one that can be named furthest."""
    tried: list[Transcribed] = []
    for guess in guesses[:_GUESSES_NAMED]:
        if game := transcribed(guess):
            if game.guess.history is guess.history:
                return game
            tried.append(game)
    return max(tried, key=lambda game: len(game.moves), default=None)


def _game_of(follower: Follower, guesses: list[Guess], last_look: float, remarks: Remarks) -> Recording | None:
    if not (game := _best_transcribed(guesses)):
        return None
    guess, line, spans = game.guess, game.guess.history.from_the_start(), unordered_in(game)
    is_whole = any(guess.history is other.history for other in guesses)
    said = [remarks.unordered(first, last, line[last].seconds or 0) for first, last in spans]
    said += [remarks.unclear(times)] if (times := [*guess.strained, *follower.detours]) else []
    unsure = [*game.unsure, *doubts_between(guess, close_to_the_best(guesses) if is_whole else ())]
    unsure += [pile_name(part, guess.is_mirrored) for part in sorted(follower.settled_doubts)]
    unsure += ["moves"] * (bool(times) or not is_whole)
    unsure += ["pass"] * ((guess.rules.passes or 1) > 1 and not game.start.is_fresh())
    deal = Deal(replace(game.start, unsure=tuple(dict.fromkeys(unsure)), unordered=tuple(spans)), guess.rules)
    ends = follower.settled_at if is_whole else guess.history.seconds or follower.began
    found = Recording(deal, game.moves, tuple(said), follower.began, ends, guess.is_mirrored)
    return _finished(found, remarks) if is_whole and was_finishing(follower, last_look) else found


def _finished(game: Recording, remarks: Remarks) -> Recording:
    view, made = View(game.first_table, game.rules), len(game.moves)
    view = View(view.filled(), game.rules) if len(view.unseen()) == 1 else view
    if not (finish := finishing_moves(view.later(game.moves))):
        return game
    # The piles that last looked wrong had cards going up from them.
    unsure = tuple(doubt for doubt in game.unsure if doubt in PACK or len(doubt) > 2)
    start = replace(view.position, unsure=unsure, unordered=(*game.deal.unordered, (made + 1, made + len(finish))))
    said = *game.remarks, remarks.finish(len(finish), game.ends)
    return replace(game, deal=Deal(start, game.rules), moves=(*game.moves, *finish), remarks=said)


def _missed_any(follower: Follower, before: float, remarks: Remarks) -> bool:
    """Whether the table went on changing after it was last explained. In a video, once may be a menu."""
    return sum(at < before for at in follower.unexplained) > (not remarks.is_of_screenshots)


def _before_another(follower: Follower, game: Recording, later: Recording, remarks: Remarks) -> Recording:
    is_new = later.first_table.is_fresh()
    is_cut = game.ends < follower.settled_at or _missed_any(follower, later.begins, remarks)
    if game.is_won or (is_new and not is_cut):
        return game
    return replace(game, remarks=(*game.remarks, remarks.lost(game.ends, None if is_new else later.begins)))


def _at_the_end(follower: Follower, game: Recording, last_look: float, remarks: Remarks) -> Recording:
    if game.is_won or last_look <= game.ends:
        return game
    is_stale = _missed_any(follower, math.inf, remarks) or last_look > game.ends + _SECONDS_TO_STOP
    start = replace(game.first_table, unsure=tuple(dict.fromkeys((*game.unsure, *["moves"] * is_stale))))
    return replace(game, deal=Deal(start, game.rules), remarks=(*game.remarks, remarks.lost(game.ends, None)))
