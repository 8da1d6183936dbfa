"""Help with a game that is played elsewhere: its steps one by one, and the cards that they turn up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Self

from ..analysis.hints import hint
from ..api.deal import Deal
from ..api.moves import Transcript, points_of
from ..api.rules import rules_from
from ..core.cards import PACK, UNKNOWN, Card
from ..core.errors import InputError
from ..core.limits import Limits, require_few_moves
from ..core.outcomes import Verdict
from ..klondike.hidden.view import View
from ..klondike.rules import Rules
from ..play.guide import Guide
from ..play.notes import Notes, swapped
from ..play.steps import steps_for
from ..text.narration import TURN_OVER, action_words, dollars, points_words
from .entering import Ask, Tapping
from .rows import given
from .saved import Fields, game_in, refusal_of, stored
from .scenes import path_of, scene

_AFTER_A_LOSS: dict[Verdict | None, str] = {
    Verdict.UNWINNABLE: "This deal is lost: no restart can win it.",
    Verdict.UNKNOWN: "This position is lost, but the deal may not be.",
    Verdict.WINNABLE: "This position is lost, but the deal can be won.",
}


@dataclass(frozen=True)
class Led:
    """A step that turns cards up is taken only once all are given. Until then, `cards` has those that are."""

    deal: Deal
    notes: Notes
    plan: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()

    @classmethod
    def of(cls, game: Transcript, plan: Sequence[str] = (), cards: Sequence[Card] = ()) -> Self:
        notes = Notes.of(View(*Guide(*game).transcript.deal.klondike()), game.moves)
        if notes.awaited() and game.moves:  # in a file, the last move may still wait for its card
            return cls(game.deal, notes.after("undo"), game.moves[-1:])
        return cls(game.deal, notes, tuple(plan), tuple(cards))

    @property
    def game(self) -> Transcript:
        return Transcript(replace(self.deal, _start=self.notes.start.position), self.notes.moves)

    def steps(self) -> list[tuple[list[str], str]]:
        return list(steps_for(self.game, self.plan))

    def _step(self) -> list[str]:
        return next(steps_for(self.game, self.plan), ([], ""))[0]

    def _told(self, cards: Sequence[Card]) -> Notes:
        return reduce(Notes.told, cards, self.notes.after_all(self._step()))

    def awaited(self) -> list[str]:
        return self._told(()).awaited()

    def unseen(self) -> list[Card]:
        return self._told(self.cards).start.unseen()

    def after(self, tap: str) -> Self:
        """A card, `next`, a move, `undo`, `back`, or `fix WRONG RIGHT`, with `again` if WRONG has just turned up."""
        match tap.split():
            case [card] if card in PACK:
                return self._stepped((*self.cards, card))
            case ["next"]:
                return self._stepped(self.cards)
            case ["back"] if self.cards:
                return replace(self, cards=self.cards[:-1])
            case ["back" | "undo"]:
                return replace(self, notes=self.notes.after("undo"), plan=(), cards=())
            case ["fix", wrong, right, *again] if {wrong, right} <= set(PACK):
                return self._corrected(wrong, right, bool(again))
        if tap not in self.notes.now.legal_moves():
            raise InputError("that move cannot be made now")
        if self.notes.after(tap).awaited():
            return replace(self, plan=(tap,), cards=())
        require_few_moves(len(self.notes.moves) + 1)
        return replace(
            self, notes=self.notes.after(tap), plan=self.plan[1:] if self.plan[:1] == (tap,) else (), cards=()
        )

    def _stepped(self, cards: tuple[Card, ...]) -> Self:
        if (notes := self._told(cards)).awaited():
            return replace(self, cards=cards)
        require_few_moves(len(notes.moves))
        return replace(self, notes=notes, plan=self.plan[len(self._step()) :], cards=())

    def _corrected(self, wrong: Card, right: Card, has_turned_up: bool) -> Self:
        """The plan was made for other cards, so all that stays of it is a step that has been taken already."""
        try:
            notes = self.notes if wrong in self.cards else self.notes.corrected(wrong, right)
        except InputError as error:
            raise InputError(str(error).replace("only in the file", "only by changing the table")) from None
        if not has_turned_up and not self.cards:
            return replace(self, notes=notes, plan=())
        step = self._step() if wrong in self.cards else swapped(self._step(), wrong, right)
        cards = swapped(self.cards, wrong, right)
        return replace(self, notes=notes, plan=tuple(step))._stepped((*cards, wrong) if has_turned_up else cards)

    def promise(self) -> str:
        """What the plan comes to, if it turns up no more cards."""
        end = self.notes.after_all(self.plan)
        if not self.plan or end.awaited():
            return ""
        if sum(end.now.position.foundations) == len(PACK):
            return "These steps win."
        points = points_of(self.game.deal, end.moves)
        return f"This nets {dollars(points or 0)}, and no more can be had." if end.start.rules.is_for_money else ""


class Helper:
    """Takes taps: for the table until that is whole, and then for the game."""

    def __init__(self, saved: Fields) -> None:
        self.entry: Fields | None = saved.get("entry")
        self.led = (
            Led.of(game_in(saved), saved.get("plan", ()), saved.get("cards", ())) if saved["transcript"] else None
        )

    def tapping(self, taps: Sequence[str] | None = None) -> Tapping:
        assert self.entry
        rules = rules_from(given("", self.entry["rules"]).settings)
        assert isinstance(rules, Rules)
        return Tapping(rules, self.entry["isFresh"], self.entry["taps"] if taps is None else taps)

    def take(self, tap: str) -> None:
        is_at_the_start = self.led and self.entry and not (self.led.notes.moves or self.led.cards)
        if self.led and not (tap == "back" and is_at_the_start and self.led.game.deal == self.tapping().deal):
            self.led = self.led.after(tap)
            return
        assert self.entry
        match tap.split():
            case ["back"]:
                taps = self.entry["taps"][:-1]
            case ["fix", wrong, right, *again] if wrong in self.entry["taps"]:
                taps = [*swapped(self.entry["taps"], wrong, right), *([wrong] if again else [])]
            case ["fix", *_]:
                raise InputError("that card lies under the top of its foundation; correct the top card")
            case _:
                taps = [*self.entry["taps"], tap]
        deal = self.tapping(taps).deal
        self.entry, self.led = self.entry | {"taps": taps}, Led.of(Transcript(deal, ())) if deal else None


def look(saved: Fields) -> Fields:
    helper = Helper(saved)
    refusal = refusal_of(saved["inputs"], helper.take)
    view = _of_a_game(helper.led) if helper.led else _of_an_entry(helper.tapping())
    return view | {"refusal": refusal, "changes": view["changes"] | {"entry": helper.entry}}


def _of_an_entry(tapping: Tapping) -> Fields:
    table = Deal(tapping.position(), tapping.rules).solitaire
    return {
        "changes": {"summary": f"Being given · {tapping.rules}", "transcript": None, "plan": [], "cards": []},
        "scene": scene(table),
        "seen": [card for card in table.position.cards() if card != UNKNOWN],
        "ask": tapping.ask and tapping.ask._asdict(),
        "steps": [],
    }


def _of_a_game(led: Led) -> Fields:
    (start, moves), now, steps = led.game, Deal(led.notes.now.position, led.deal.rules), led.steps()
    table, piles, unseen, points = now.solitaire, led.awaited(), led.unseen(), points_of(*led.game)
    first = steps[0][0][0] if steps else "undo"
    is_turned_over = (
        not moves and start.stock and not start.klondike()[0].is_fresh() and not led.notes.start.rules.passes
    )
    return {
        "changes": stored(led.game) | {"plan": led.plan, "cards": led.cards},
        "scene": scene(table, led.notes.now.legal_moves()),
        "seen": [card for card in PACK if card not in unseen],
        "ask": Ask(_question(piles), unseen)._asdict() if piles else None,
        "turned": [*led.cards, *[UNKNOWN] * (len(piles) - len(led.cards))],
        "talon": now.waste + now.stock,
        "steps": [words.removesuffix(", turning up a new card") for _, words in steps],
        "path": None if first in ("undo", "restart") else path_of(first, table, table.picture()),
        "note": f"Before the steps: {TURN_OVER}."
        if is_turned_over and set(start.stock) == {UNKNOWN}
        else led.promise(),
        "score": None if points is None else points_words(start, points),
        "won": table.referee().is_won(),
    }


def _question(piles: Sequence[str]) -> str:
    return f"Which card turns up in {piles[0]}?" if len(piles) == 1 else f"Which {len(piles)} cards? Top one last."


def think(saved: Fields, seconds: float) -> Fields:
    """A `plan`; or if there is none, an `ending`. After a loss, `again` has the start of another try."""
    game = game_in(saved)
    advice = Guide(*game, undo=saved["undo"], limits=Limits(seconds)).advise()
    if advice.do:
        return {"plan": advice.do, "ending": None}
    if advice.status != "lost":
        return {"plan": [], "ending": {"verdict": "unknown", "words": "No step was found.", "reason": advice.reason}}
    words = "No more can be won here." if game.deal.solitaire.is_for_money else _AFTER_A_LOSS[advice.deal_verdict]
    ending: Fields = {"verdict": "unwinnable", "words": words, "reason": advice.reason}
    if advice.deal_verdict is not Verdict.UNWINNABLE:
        start = stored(Transcript(game.deal, ()))
        entry = {"isFresh": True, "rules": start["transcript"]["rules"], "taps": []}
        ending["again"] = start if game.deal.klondike()[0].is_fresh() else {"transcript": None, "entry": entry}
    return {"plan": [], "ending": ending}


def chances(saved: Fields, seconds: float) -> Fields:
    """Of each move, without undo."""
    found = hint(Guide(*game_in(saved)).position, limits=Limits(seconds))
    means = found.mean_points or {}
    rows = [
        {"words": action_words(move), "worth": dollars(float(means[move])) if means else f"{chance:.0%}"}
        for move, chance in found.options.items()
    ]
    return {"rows": rows, "limit": found.reason}
