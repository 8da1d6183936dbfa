"""Sits beside a person who plays elsewhere: says what to do, and asks for the cards that turn up."""

from collections.abc import Sequence
from itertools import accumulate

from solitaire_solver.formats.text.narration import TURN_OVER, pile_words
from solitaire_solver.formats.text.words import CARDS, is_like_a_card
from solitaire_solver.formats.transcripts.saving import Saver
from solitaire_solver.games.cards import PACK, pretty
from solitaire_solver.games.deal import Deal
from solitaire_solver.games.outcomes import Verdict
from solitaire_solver.games.points import points_words
from solitaire_solver.guide import events
from solitaire_solver.guide.entry import COLUMN_NAMES, TABLE, Question, TableEntry, klondike_rules
from solitaire_solver.guide.guide import Guide, card_named
from solitaire_solver.guide.state import GuidedGame
from solitaire_solver.support.errors import ErrorKind, InputError, counted
from solitaire_solver.support.limits import Limits

from .session import OTHER_NAMES, Command, Say, Session
from .typed import cards_typed, moves_typed, number_typed, pile_typed, screenshot_typed

_INTRODUCTION = (
    "Type each card that turns up, such as 7h or 10s. If your app moves a card up by itself, type `up 7h`.\n"
    "`help` lists what else you can do."
)
_HOW_TO_ENTER = (
    "For each column, type how many cards lie face down, and then those face up, such as `3 9h 8s 7d`.",
    "Under the first card, suits are enough: `3 9hsd`. Enter alone is an empty pile, and `undo` goes back one.",
)
_QUESTIONS = {pile: f"Column {pile[1]}" for pile in COLUMN_NAMES} | {
    "f": "The top card of each foundation",
    "pass": "Which pass is this, of {passes}",
    "w": "The top card of the waste",
    "stock": "How many cards are left to draw",
    TABLE: "How many cards does a draw turn, 1 or 3",
}
_PILES = {pile[1]: pile for pile in COLUMN_NAMES} | {"foundations": "f", "pass": "pass", "waste": "w", "stock": "stock"}

_PILES_WORDS = "1 to 7, foundations, pass, waste or stock"

_MISTYPED = "If a card was mistyped, `fix` it; `seen` lists them."
_CHECK_THEM = "Look, if you can. Then `fix` each card that is wrong, and type `sure`."
_RESTART = "Restart the deal in your app, and type `restart` to be led from there."
_AFTER_A_LOSS: dict[Verdict | None, tuple[str, ...]] = {
    Verdict.UNWINNABLE: ("The deal is lost: no restart can win it.", _MISTYPED),
    Verdict.UNKNOWN: (f"This position is lost, but the deal may not be. {_RESTART}", _MISTYPED),
    Verdict.WINNABLE: (f"This position is lost, but the deal can be won. {_RESTART}", _MISTYPED),
}


class LedSession(Session):
    """Leads a player at the prompt through a game that they play elsewhere."""

    def __init__(self, guide: Guide, limits: Limits, saver: Saver, say: Say, as_read: Sequence[str] = ()) -> None:
        super().__init__(limits, saver, say)
        self.guide, self.as_read = guide, as_read
        self.is_scanned = bool(guide.state.entry and not guide.state.entry.is_fresh)
        self.asks_if_fresh = not guide.state.game and not self.is_scanned
        self.commands = {
            "done": Command(self.done, "[N]", "you have taken every step, or the first N; Enter alone is one"),
            "fix": Command(self.fix, "WRONG RIGHT", "correct a card that was mistyped, however long ago"),
            "retype": Command(self.retype, "PILE", f"give a pile of the first table again: {_PILES_WORDS}"),
            "up": Command(self.went_up, "CARD [CARD] [CARD] [CARD]", "your app has moved these up by itself"),
            "scan": Command(
                self.scan, "FILE", "a screenshot of your game stands for every move and card since the last"
            ),
            "sure": Command(self.confirm, "", "all that pictures left unsure is as read, and this is the first pass"),
            "seen": Command(self.show_seen, "", "every card that has been given, where it lies now"),
            "hint": Command(self.advise, "", "the steps again"),
        } | self.commands

    @property
    def state(self) -> GuidedGame:
        return self.guide.state

    def apply(self, *said: events.Event) -> None:
        self.guide.apply(*said)
        if dropped := self.state.dropped:
            self.say(f"Your last {counted(len(dropped), 'move')} did not fit the corrected table.", tone="doubt")

    def seen(self) -> Deal:
        self._require_the_cards()
        return self.position

    def save(self) -> None:
        self.saver.save_known(self.guide.transcript, self.guide.is_waiting)

    def status(self) -> str:
        return "playing" if self.guide.is_waiting else self.guide.advise().status

    def open(self) -> None:
        if self.as_read:
            self.say(*self.as_read, "", "If a card is wrong, `fix` it, or `retype` its pile.")
        if self.is_scanned and self._open_question():
            self._take_what_follows(is_first_time=True)
            self.save()
            self.advise()
            return
        self.say(self.guide.transcript.deal.heading, tone="heading")
        if not self.asks_if_fresh:
            self.say(_INTRODUCTION)
            super().open()

    def _open_question(self) -> tuple[TableEntry, Question] | None:
        """A game under way that is being entered, and what is asked of it. A fresh deal's cards just turn up."""
        entry = self.state.entry
        return (entry, question) if entry and not entry.is_fresh and (question := entry.question()) else None

    def _awaited(self) -> list[str]:
        """The pile of each card that is asked for, once the steps are taken."""
        if game := self.state.led:
            return game.notes.after_all(self.guide.advise().do).awaited()
        return [f"column {number}" for number, column in enumerate(self.position.columns, 1) if column[-1] not in PACK]

    def question(self) -> str:
        if asked := self._open_question():
            if likely := asked[1].likely:
                choices = "; ".join(f"({number}) {pile_words(pile)}" for number, pile in enumerate(likely, 1))
                return f"{_QUESTIONS[asked[1].pile]} is unsure: {choices}; or (0) something else> "
            return f"{_QUESTIONS[asked[1].pile].format(passes=asked[0].rules.passes)}> "
        if self.asks_if_fresh:
            return "Is this a fresh deal, with no move made? (y/n)> "
        if self.choices or not (piles := self._awaited()):
            return super().question()
        if len(piles) == 1:
            return f"The new card in {piles[0]}> "
        if len(set(piles)) == 1:
            return f"The {len(piles)} new cards in {piles[0]}, the top one last> "
        return f"The {len(piles)} face-up cards, from {piles[0]} on> "

    def completions(self) -> list[str]:
        known = self.position.solitaire.position.cards()
        unseen = [card for card in PACK if card not in known] if self._open_question() or self._awaited() else []
        return [*(self.commands if self.guide.is_waiting else super().completions()), *unseen]

    def obey(self, line: str) -> None:
        word, asked = next(iter(line.lower().split()), ""), self._open_question()
        name = OTHER_NAMES.get(word, word)
        if path := screenshot_typed(line):
            self.scan(path)
        elif name in ("quit", "help", "seen", "fix", "retype") or not (asked or self.asks_if_fresh):
            super().obey(line)
        elif not asked:
            self._learn_if_fresh(line.strip())
        elif name == "undo":
            self._go_back(asked[0])
        else:
            self._enter(line, asked[1])

    def words_for(self, error: InputError) -> str:
        card, entry = error.facts.get("card"), self.state.entry
        if error.kind is ErrorKind.SEEN_ALREADY and card in self.position.solitaire.position.cards():
            return f"{error}. If it was mistyped then, `fix {card} CARD` corrects it"
        remedies = {
            ErrorKind.TABLE_TOO_SMALL: "`undo` goes back to the columns, or `retype 3` to column 3",
            ErrorKind.FIRST_FOUNDATIONS: "`retype foundations` corrects them" if entry else "change it in the file",
        }
        return f"{error}; {remedies[error.kind]}" if error.kind in remedies else str(error)

    def _learn_if_fresh(self, answer: str) -> None:
        if answer.lower() in ("n", "no"):
            self._begin(is_fresh=False)
            self.say(*_HOW_TO_ENTER)
        elif answer.lower() in ("y", "yes"):
            self.say(_INTRODUCTION)
        elif (words := cards_typed(answer)) and is_like_a_card(words[0]):
            self._learn(words)
            self.say("These are taken for a fresh deal. If moves have been made, `quit`, and answer `n`.", tone="doubt")
        else:
            raise InputError("answer `y` or `n`")
        self.asks_if_fresh = False

    def _begin(self, is_fresh: bool) -> None:
        self.guide.state = GuidedGame.entering(self.position.rules, is_fresh, self.state.may_undo)

    def _go_back(self, entry: TableEntry) -> None:
        if pile := entry.last_pile():
            self.apply(events.ReenterPile(pile))
        elif not entry.answers:
            self._begin(is_fresh=True)
            self.asks_if_fresh = True

    def _enter(self, line: str, question: Question) -> None:
        is_first_time = not self.saver.game
        self.apply(*pile_typed(line, question))
        if question.likely and line.strip() == "0" and question.pile in COLUMN_NAMES:
            self.say(*_HOW_TO_ENTER)
        self._take_what_follows(is_first_time)

    def _take_what_follows(self, is_first_time: bool) -> None:
        """At draw 1, the waste is turned over, not counted. Under any other rules, that may cost the win."""
        rules, asked = klondike_rules(self.position.rules), self._open_question()
        is_of_the_waste = bool(asked and not asked[1].likely and asked[1].pile == ("stock" if self.is_scanned else "w"))
        if turns_over := rules.draw == 1 and not rules.passes and is_first_time and is_of_the_waste:
            self.apply(events.EndPile())
        if self.state.game and is_first_time:
            if self.is_scanned:
                self.say(self.guide.transcript.deal.heading, tone="heading")
            self.say(_INTRODUCTION)
            if turns_over and self.position.stock:
                self.say(f"Before the steps: {TURN_OVER}.", tone="doubt")

    def take_other(self, line: str) -> None:
        words = cards_typed(line)
        is_of_cards = words and is_like_a_card(words[0]) and (CARDS.issuperset(words) or not moves_typed(line))
        if not line.strip():
            self.done("1")
        elif is_of_cards and self._awaited():
            self._learn(words)
        else:
            super().take_other(line)

    def _learn(self, words: list[str]) -> None:
        if len(words) > (shows := len(self._awaited())):
            raise InputError(f"this is no move, and only {counted(shows, 'new card')} turned up")
        self.apply(*(events.GiveCard(card_named(word)) for word in words))

    def move(self, text: str) -> None:
        self._require_the_cards()
        super().move(text)

    def _require_the_cards(self) -> None:
        if self.guide.is_waiting:
            raise InputError("first give what has turned up; a card is its rank and suit, such as 7H, 10S or QD")

    def done(self, count: str | None = None) -> None:
        self._require_the_cards()
        if not (steps := self._steps()):
            raise InputError("there is no step to take")
        self.apply(events.TakeSteps(number_typed(count, range(1, len(steps) + 1)) if count else None))

    def went_up(self, *words: str) -> None:
        for card in cards_typed(" ".join(words)):
            ends = list(accumulate(len(actions) for actions, _ in self._steps()))
            taken = self.guide.went_up(card)
            when = f" by step {sum(end < taken for end in ends) + 1}" if taken else ""
            self.say(f"The {pretty(card)} went up{when}.")

    def restart(self) -> None:
        """Goes back to the start: after a loss, to the deal's first move, even if play began later than that."""
        if self.guide.is_waiting or self.guide.advise().deal_verdict not in (Verdict.UNKNOWN, Verdict.WINNABLE):
            super().restart()
            return
        self.saver.keep_the_attempt()
        self.apply(events.DealAgain())
        self.say("The deal begins again. From now on the steps may ask you to undo.")

    def fix(self, wrong: str, right: str) -> None:
        self.guide.correct(*(next(iter(cards_typed(word)), word) for word in (wrong, right)))
        self.say("Corrected.")

    def scan(self, path: str) -> None:
        from solitaire_solver.guide.pictured import after_a_screenshot, what_it_added
        from solitaire_solver.vision.files import picture_of
        from solitaire_solver.vision.runtime import run

        picture, before = picture_of(path), self.state.transcript
        self.guide.take_over(run(after_a_screenshot(self.state, picture.size), lambda: picture))
        self.say(what_it_added(before, self.state.transcript))

    def confirm(self) -> None:
        if not (self.state.led and self.state.led.notes.unsure):
            raise InputError("nothing is unsure")
        self.apply(events.ConfirmCards())

    def retype(self, pile: str) -> None:
        if pile not in _PILES:
            raise InputError(f"a pile is {_PILES_WORDS}")
        has_moves = bool(self.moves)
        self.apply(events.ReenterPile(_PILES[pile]))
        if has_moves:
            self.saver.keep_the_attempt()
            self.say("Give it as it lay at the start. Your moves since then are replayed.")

    def show_seen(self) -> None:
        self.say(*self.position.solitaire.board())

    def show(self) -> None:
        if self.moves or not self.guide.is_waiting:
            self.show_table()
        self.advise()

    def advise(self) -> None:
        if self.guide.is_waiting:
            return
        advice = self.guide.advise()
        if advice.status == "win":
            self.say("This wins. Type `done` when you have played it:" if advice.do else "Won!", tone="good")
        elif advice.status == "lost" and advice.do:
            pays = points_words(self.position, advice.points or 0)
            self.say(f"This nets {pays}, and no more can be had. Type `done` when you have played it:", tone="doubt")
        elif advice.status != "playing":
            self.say(f"{advice.status.capitalize()}: {advice.reason}.", tone="bad")
            is_unsure = advice.status == "unknown" and advice.deal_verdict
            self.say(*([_CHECK_THEM] if is_unsure else _AFTER_A_LOSS.get(advice.deal_verdict, ())))
        for number, (_, words) in enumerate(self._steps(), 1):
            self.say(f"{number:4}. {words}")

    def _steps(self) -> list[tuple[list[str], str]]:
        self.guide.advise()
        return self.state.led.steps() if self.state.led else []
