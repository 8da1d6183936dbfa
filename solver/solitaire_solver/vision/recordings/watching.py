"""Takes frames or screenshots one at a time, and gives the games in them."""

from dataclasses import replace

from ...games.klondike.rules import USUAL_DRAWS, Rules
from ...games.rules import Settings, rules_from
from ...support.errors import InputError
from ..scanning import Looking
from .board import STOCK
from .doubts import close_to_the_best
from .frames import Frame, Size
from .games import Games
from .recording import Recording
from .remarks import Remarks
from .reporting import recording_of
from .sightings import Sighter, Sighting
from .stills import Stills


class Watcher:
    def __init__(self, settings: Settings) -> None:
        """The usual draws are tried even if one is given, so that a wrong one is noticed."""
        if not isinstance(given := rules_from(settings), Rules):
            raise InputError("only Klondike is read from pictures")
        self.draw = given.draw if "draw" in settings else None
        rule_sets = given, *(rules_from({**settings, "draw": draw}) for draw in USUAL_DRAWS)
        self.games = Games([rules for rules in dict.fromkeys(rule_sets) if isinstance(rules, Rules)])
        self.stills, self.sighter = Stills(), Sighter()
        self.sighting: Sighting | None = None  # of the last frame that was looked at
        self.last_look = 0.0
        self.remarks = Remarks(is_of_screenshots=False)

    def frame(self, frame: Frame) -> Looking[None]:
        """If it asks for a look, later frames are to be compared with this one."""
        table, card_area = self.sighter.watched(frame.size)
        verdict, unwatched = self.stills.verdict(frame, table, card_area), 0.0
        if verdict == "look":
            self.last_look, unwatched = frame.seconds, self.stills.looked_at(frame)
            self.sighting = yield from self.sighter.sighting(frame)
        if verdict != "skip" and self.sighting:
            is_at_rest = self.stills.is_at_rest(frame, table)
            self.games.see(replace(self.sighting, seconds=frame.seconds, unwatched=unwatched, is_at_rest=is_at_rest))

    def screenshot(self, number: int, size: Size) -> Looking[None]:
        self.last_look, self.remarks = number, Remarks(is_of_screenshots=True)
        self.games.see((yield from self.sighter.screenshot(number, size)))

    def choices(self, doubt: str, draw: int | None) -> list[int]:
        """What the `draw` may be; or for the doubt `stock`, the number of cards left to draw at the last table."""
        guesses = [
            guess for guess in self.games.followers()[-1].settled if (draw or self.draw) in (None, guess.rules.draw)
        ]
        return sorted(
            {it.rules.draw if doubt == "draw" else len(it.board.piles[STOCK]) for it in close_to_the_best(guesses)}
        )

    def recording(self, left_to_draw: int | None = None, draw: int | None = None) -> Recording:
        """The last game, with any others as `earlier`. What is given settles a doubt about its last table."""
        if not (
            game := recording_of(self.games.followers(), self.last_look, self.remarks, draw or self.draw, left_to_draw)
        ):
            raise self.sighter.refusal.within("no game could be followed")
        return game
