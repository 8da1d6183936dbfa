"""Sits beside a person who plays elsewhere: says what to do, and asks for the cards that turn up."""

from collections.abc import Iterator
from itertools import accumulate

from solitaire_solver.formats.text.narration import TURN_OVER, heading, points_words
from solitaire_solver.formats.text.words import CARDS, is_like_a_card
from solitaire_solver.formats.transcripts.saving import Saver
from solitaire_solver.games.cards import PACK, UNKNOWN, pretty
from solitaire_solver.games.deal import Deal
from solitaire_solver.games.moves import points_of
from solitaire_solver.games.outcomes import Verdict
from solitaire_solver.guide.entry import HOW, Entry
from solitaire_solver.guide.guide import Guide
from solitaire_solver.guide.steps import steps_for
from solitaire_solver.support.errors import InputError, counted
from solitaire_solver.support.limits import Limits

from .session import OTHER_NAMES, Command, Say, Session, cards_typed, moves_typed, number_up_to

INTRODUCTION = (
    "Type each card that turns up, such as 7h or 10s. If your app moves a card up by itself, type `up 7h`.\n"
    "`help` lists what else you can do."
)

_MISTYPED = "If a card was mistyped, `fix` it; `seen` lists them."
_RESTART = "Restart the deal in your app, and type `restart` to be led from there."
_AFTER_A_LOSS: dict[Verdict | None, tuple[str, ...]] = {
    Verdict.UNWINNABLE: ("The deal is lost: no restart can win it.", _MISTYPED),
    Verdict.UNKNOWN: (f"This position is lost, but the deal may not be. {_RESTART}", _MISTYPED),
    Verdict.WINNABLE: (f"This position is lost, but the deal can be won. {_RESTART}", _MISTYPED),
}


class Guided(Session):
    def __init__(self, guide: Guide, limits: Limits, saver: Saver, say: Say) -> None:
        super().__init__(limits, saver, say)
        self.guide = guide
        self.asks_if_fresh = set(guide.position.solitaire.position.cards()) == {UNKNOWN}
        self.entry: Entry | None = None  # while a game under way is being given
        self.commands = {
            "done": Command(self.done, "[N]", "you have taken every step, or the first N; Enter alone is one"),
            "fix": Command(self.fix, "WRONG RIGHT", "correct a card that was mistyped, however long ago"),
            "up": Command(self.went_up, "CARD [CARD] [CARD] [CARD]", "your app has moved these up by itself"),
            "seen": Command(self.show_seen, "", "every card that has been given, where it lies now"),
            "hint": Command(self.advise, "", "the steps again"),
        } | self.commands

    @property
    def position(self) -> Deal:
        return self.guide.position

    @property
    def moves(self) -> tuple[str, ...]:
        return self.guide.transcript.moves

    @property
    def points(self) -> int | None:
        return points_of(*self.guide.transcript)

    def seen(self) -> Deal:
        self._require_the_cards()
        return self.position

    def act(self, action: str) -> None:
        self.guide.play(action)

    def save(self) -> None:
        self.saver.save_known(self.guide.transcript, self.guide.is_waiting)

    def status(self) -> str:
        return self.guide.advise().status

    def open(self) -> None:
        self.say(heading(self.guide.transcript.deal), tone="heading")
        if not self.asks_if_fresh:
            self.say(INTRODUCTION)
            super().open()

    def obey(self, line: str) -> None:
        word = line.strip().lower()
        name = OTHER_NAMES.get(word, word)
        if self.entry and name == "undo":
            self.asks_if_fresh = not self.entry.answers
            self.entry.go_back()
            self.entry = None if self.asks_if_fresh else self.entry
        elif name in ("quit", "help", "seen") or not (self.entry or self.asks_if_fresh):
            super().obey(line)
        elif not self.entry:
            self._learn_if_fresh(line.strip())
        elif deal := self.entry.answer(line):
            self.say(INTRODUCTION)
            if deal.stock and self.entry.turns_over:
                self.say(f"Before the steps: {TURN_OVER}.", tone="doubt")
            self.entry, self.guide = None, Guide(deal, undo=self.guide.may_undo, limits=self.limits)

    def _learn_if_fresh(self, answer: str) -> None:
        if answer.lower() in ("n", "no"):
            self.entry = Entry(self.position.solitaire.rules)
            self.say(*HOW)
        elif answer.lower() in ("y", "yes"):
            self.say(INTRODUCTION)
        elif (words := cards_typed(answer)) and is_like_a_card(words[0]):
            self._learn(words, self.guide.advise().shows)
            self.say("These are taken for a fresh deal. If moves have been made, `quit`, and answer `n`.", tone="doubt")
        else:
            raise InputError("answer `y` or `n`")
        self.asks_if_fresh = False

    def question(self) -> str:
        if self.entry and self.entry.question:
            return f"{self.entry.question.words}> "
        if self.asks_if_fresh:
            return "Is this a fresh deal, with no move made? (y/n)> "
        piles = self.guide.awaited()
        if self.choices or not piles:
            return super().question()
        if len(piles) == 1:
            return f"The new card in {piles[0]}> "
        if len(set(piles)) == 1:
            return f"The {len(piles)} new cards in {piles[0]}, the top one last> "
        return f"The {len(piles)} face-up cards, from {piles[0]} on> "

    def completions(self) -> list[str]:
        known = self.position.solitaire.position.cards()
        unseen = [card for card in PACK if card not in known and self.guide.advise().shows]
        return [*(self.commands if self.guide.is_waiting else super().completions()), *unseen]

    def take_other(self, line: str) -> None:
        words, shows = cards_typed(line), self.guide.advise().shows
        if not line.strip():
            self.done("1")
        elif shows and words and is_like_a_card(words[0]) and (CARDS.issuperset(words) or not moves_typed(line)):
            self._learn(words, shows)
        else:
            super().take_other(line)

    def _learn(self, words: list[str], shows: int) -> None:
        if len(words) > shows:
            raise InputError(f"this is no move, and only {counted(shows, 'new card')} turned up")
        known = set(self.position.solitaire.position.cards()) - {UNKNOWN}
        try:
            self.guide.follow(words)
        except InputError as error:
            again = [card for card in words if card in known and CARDS.issuperset(words)]
            advice = [f"If it was mistyped then, `fix {card} CARD` corrects it" for card in again[:1]]
            raise InputError(". ".join([str(error), *advice])) from None

    def move(self, text: str) -> None:
        self._require_the_cards()
        super().move(text)

    def _require_the_cards(self) -> None:
        if self.guide.is_waiting:
            raise InputError("first give what has turned up; a card is its rank and suit, such as 7H, 10S or QD")

    def done(self, count: str | None = None) -> None:
        self._require_the_cards()
        if not (steps := list(self._steps())):
            raise InputError("there is no step to take")
        for actions, _ in steps[: number_up_to(len(steps), count)] if count else steps:
            for action in actions:
                self.guide.play(action)

    def went_up(self, *words: str) -> None:
        for card in cards_typed(" ".join(words)):
            ends = list(accumulate(len(actions) for actions, _ in self._steps()))
            taken = self.guide.went_up(card)
            when = f" by step {sum(end < taken for end in ends) + 1}" if taken else ""
            self.say(f"The {pretty(card)} went up{when}.")

    def restart(self) -> None:
        """After a loss it is of the deal, even if the game was given under way. Whoever can restart can go back."""
        if self.guide.advise().deal_verdict not in (Verdict.UNKNOWN, Verdict.WINNABLE):
            super().restart()
            return
        self.saver.keep_the_attempt()
        start = self.guide.transcript.deal
        self.guide = Guide(start if start.piles.is_fresh() else start.rules, undo=True, limits=self.limits)
        self.say("The deal begins again. From now on the steps may ask you to undo.")

    def fix(self, wrong: str, right: str) -> None:
        self.guide.correct(*(next(iter(cards_typed(word)), word) for word in (wrong, right)))
        self.say("Corrected.")

    def show_seen(self) -> None:
        self.say(*self.position.solitaire.board())

    def show(self) -> None:
        if self.moves or not self.guide.is_waiting:
            self.show_table()
        self.advise()

    def advise(self) -> None:
        advice = self.guide.advise()
        if advice.status == "win":
            self.say("This wins. Type `done` when you have played it:" if advice.do else "Won!", tone="good")
        elif advice.status == "lost" and advice.do:
            pays = points_words(self.position, advice.points or 0)
            self.say(f"This nets {pays}, and no more can be had. Type `done` when you have played it:", tone="doubt")
        elif advice.status != "playing":
            self.say(f"{advice.status.capitalize()}: {advice.reason}.", tone="bad")
            self.say(*_AFTER_A_LOSS.get(advice.deal_verdict, ()))
        for number, (_, words) in enumerate(self._steps(), 1):
            self.say(f"{number:4}. {words}")

    def _steps(self) -> Iterator[tuple[list[str], str]]:
        return steps_for(self.guide.transcript, self.guide.advise().do)
