"""A game that is led while its window is watched. The player is asked nothing, so what has not shown is guessed."""

from dataclasses import replace

from ..games.cards import UNKNOWN
from ..games.deal import Deal
from ..games.klondike.hidden.view import View
from ..games.rules import Settings
from ..vision.recordings.following import Follower
from ..vision.recordings.recording import Recording
from ..vision.recordings.reporting import recording_of
from ..vision.recordings.watching import Watcher
from .led import LedGame
from .notes import Notes
from .pictured import plan_left


class LiveGame:
    def __init__(self, settings: Settings) -> None:
        self.watcher = Watcher(settings)
        self.recording: Recording | None = None  # what has been seen
        self.led: LedGame | None = None  # and that with its doubts guessed at, to advise on
        self.is_sure = False  # whether nothing had to be guessed
        self.games = 0  # how many there have been
        self._follower: Follower | None = None
        self._settled: object = None
        self._drawn: set[int] = set()  # the places in the first stock and waste whose cards a draw has turned

    @property
    def is_in_step(self) -> bool:
        """Whether the last frame that was looked at showed the game as it is here."""
        return bool(self._follower and self._follower.settled_at >= self.watcher.last_look)

    def update(self) -> bool:
        """Takes in what the watcher has seen, and returns whether that changes the game."""
        if not (followers := self.watcher.games.followers()) or (follower := followers[-1]).settled is self._settled:
            return False
        self._settled, self.watcher.games.ended = follower.settled, []
        if not (recording := recording_of([follower], follower.settled_at, self.watcher.remarks, self.watcher.draw)):
            return False
        if follower is not self._follower:
            self._follower, self._drawn, self.games = follower, set(), self.games + 1
        elif self.recording and (recording.deal, recording.moves) == (self.recording.deal, self.recording.moves):
            return False
        notes = self._guessed(recording)
        plan = plan_left(self.led, notes) if self.led else ()
        self.recording, self.led = recording, LedGame(Deal(notes.start.position, recording.rules), notes, plan)
        return True

    def _guessed(self, recording: Recording) -> Notes:
        """An app may not show the cards under the top of a draw. They would be drawn again for ever, to be seen."""
        start = View(replace(recording.first_table, unsure=()), recording.rules)
        notes = Notes.of(start, recording.moves)
        talon = (first := notes.positions[0]).waste + first.stock
        for move, before, after in zip(notes.moves, notes.positions, notes.positions[1:], strict=False):
            self._drawn |= set(map(talon.index, after.waste[len(before.waste) :] if move == "draw" else ()))
        guessed = {talon[place] for place in self._drawn if place < len(talon)}.intersection(start.unseen())
        self.is_sure = not (guessed or recording.unsure)
        return Notes.of(
            View(start.filled(it if it in guessed else UNKNOWN for it in start.unseen()), start.rules), notes.moves
        )
