"""The options on which games of Moojub differ."""

from dataclasses import dataclass

from ..settings import setting, settle_settings


@dataclass(frozen=True, slots=True)
class MoojubRules:
    """The rules of Moojub. Under forced play every choice is made by rule; under free play the player makes them."""

    play: str = setting("forced", "who makes the choices", words={"forced": "forced", "free": "free"})
    decks: int = setting(1, "decks in the pack", numbers=range(1, 3))

    def __post_init__(self) -> None:
        settle_settings(self)

    def __str__(self) -> str:
        return f"Moojub, {self.play} play, {'one deck' if self.decks == 1 else 'two decks'}"
