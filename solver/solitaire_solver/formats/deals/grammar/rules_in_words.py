"""Rules that are written in words, such as `Klondike draw 1`, and not as settings.

A statement is *plain* if it holds nothing but phrases of the table below, and then it sets what they say. Any other
that speaks of a rule sets nothing, and is refused unless something else has settled that rule.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ....games.klondike.rules import VEGAS_PASSES
from ....games.registry import DEFAULT_GAME, SETTINGS, is_foreign
from ....games.rules import Settings, settings_in_force, with_defaults
from ....support.errors import InputError, printable, quoted
from ...text.labels import STOCK_ORDERS, nearest
from ...text.lines import Line
from ...text.settings import KNOWN_SETTINGS, SETTING_LABELS, has_the_form_of_a_rule, setting_named, takes
from ...text.skipped_lines import SkippedLines

LONGEST = 2000  # characters of a line that are looked at
_LACKING, _ORDER = "a rule that we lack", "the order of the cards"

_REWRITTEN = {  # applied in order; no phrase matches across a `_`
    r"^\W*#.*|(#(?!\d)|(?<!:)//).*": "",
    r"(?<=[a-z])(?=\d)|(?<=[0-9])(?=[a-z]{2})|_": " ",
    r"#\d+|\bgame \d+|^\W*deal \d+(?! card| at a)|[][()]": " _ ",
    r"\b(by|in) (one|1'?)s\b|\bsingly\b": " draw 1 ",
    r"\b(by|in) (three|3'?)s\b": " draw 3 ",
    r"\b(by|in) twos\b": " draw 2 ",
    r"\b(10|[2-9jqk])[cdhs]\b|\w+[♠♥♦♣]": " _ ",
    r"\W+": " ",
    r"\bre (?=deal|cycl)": "re",
    r"\b(infinite|endless)\b": "unlimited",
}
_NUMBERS = {"one": "1", "single": "1", "two": "2", "three": "3", "triple": "3", "four": "4", "five": "5"}
_NUMBERS |= {"once": "1 time", "twice": "2 times", "thrice": "3 times"}
_STOCK, _SPACE = "(?: the)?(?: (?:deck|stock|pack|talon))", "(?:empty (?:col|pile|space)|space|gap)[a-z]*"
_TURN, _REDEALS = "(?:draw|turn|flip)", "(?:redeal|recycle)s?"
_PHRASES: list[tuple[str, str, Callable[[str], Any]]] = [
    ("passes", rf"(\d+) (?:pass(?:es)?(?: through{_STOCK}?)?|times? through{_STOCK}?)", int),
    ("passes", rf"(\d+) {_REDEALS}", lambda count: int(count) + 1),
    ("passes", rf"(no|without) {_REDEALS}", lambda _: 1),
    ("passes", rf"(unlimited) (?:pass(?:es)?|{_REDEALS})", lambda _: None),
    ("draw", r"(?:draw(?: count| mode)?|(?:turn|flip)(?= [13]\b)) (\d+)(?! time)(?: cards?)?(?: at a time)?", int),
    ("draw", rf"(?:deal )?(\d)(?: cards? (?:per )?{_TURN}|(?: cards?)? at a time)", int),
    ("draw", r"([13]) cards?(?: deals?| dealing|(?= (?:klondike|solitaire)))", int),
    ("draw", r"deal(?:ing|s)? ([13]) cards?", int),
    ("worry_back", r"(no |without |)worry(?:ing)? ?back", lambda denial: not denial),
    ("spaces", rf"(any) card (?:in|into|on|fills)(?: an?)? {_SPACE}", str),
    ("spaces", "(kings only|only kings)", lambda _: "kings"),
    ("game", "(moojub)", str),
    ("play", "(forced|free) play", str),
    ("scoring", "(?:las )?(vegas)", str),
    ("scoring", "(standard)(?= scoring)", str),
]
_FILLER = (
    r"(?:(?:_|klondike|solitaire|patience|game|rules?|variant|mode|style|scoring|options?|settings?|i|we|play(?:ed)?"
    r"|this|is|it|my|the|a|at|with|and|only|allowed|stock|deck|talon|tableau|moves) ?)*"
)
_OTHER_GAMES = "yukon|spider|canfield|whitehead|easthaven|westcliff|agnes|free ?cell|double klondike|thumb and pouch"
_A_PILE = r"\b(stock|deck|pack|talon|waste|cards?|columns?|piles?|tableau|order)\b"
_MENTIONS = {
    "draw": (
        r"\b(dr[ae]w|flip|turn|deal)\w*( \w+){0,3} [13]\b(?! times?)|\bdraw ?(count|mode|size|i+)\b"
        r"|\b[13] (card|draw)\b|\b1 by 1\b|\bcards at a time"
        rf"|^{_FILLER}({_TURN} [2-5]( times?)?|{_TURN} 1 time|by \d|[13] cards) ?{_FILLER}$"
    ),
    "passes": (
        rf"\bpasses\b|\bpass limit|\b(no|without)\b.* pass\b|\b(redeal|recycl|reshuffl|resets?\b)|\bthrough{_STOCK}"
        rf"|\b\d (cycles?|rounds?|deals|times? a?round)\b|\b(rounds|only) [13]( deal)?$|^{_FILLER}casino ?{_FILLER}$"
        rf"|{_A_PILE}.* ([13] times?$|not turned)"
    ),
    "worry_back": (
        r"\b(worry\w*|moves?|moving) back|\b(from|off)( the)? foundation"
        r"|\bfoundations?\b.* (back|return\w*|locked|final|tableau)\b"
    ),
    "spaces": (
        rf"\bany card\b|\b{_SPACE}.* (any\w*|fill\w*|takes?|accepts?)\b|\b(any\w*|fill\w*) .*\b{_SPACE}"
        rf"|\bkings? (is |are )?not (required|needed)|^{_FILLER}relaxed ?{_FILLER}$"
    ),
    "decks": r"\b[2-9] (deck|pack)s?\b|\bdouble deck",
    _LACKING: (
        r"\bbuil\w+ .*\b(same|by|any|in|of) (suit|colou?r)|^(same|any) suit|\b(jokers?|wild ?cards?|free ?cells)\b"
        rf"|^{_FILLER}({_OTHER_GAMES}) ?{_FILLER}$|\bno partial|\bwhole (pile|stack|run|column)s? only"
    ),
    _ORDER: (
        rf"^(?=.*{_A_PILE}).*\b(reverse|backward)|\b(top|face up|visible|exposed)( card)? first\b"
        r"|\b(drawn|dealt) from (the|its) end|\b(stock|deck|talon)\b.* bottom (to top|first|up)|\bfirst card .* face up"
    ),
}
_ADVICE = {
    "draw": "`draw: 1` or `draw: 3`",
    "passes": "`passes: 1`, `passes: 3` or `passes: unlimited`",
    "worry_back": "`worry-back: no` or `worry-back: yes`",
    "spaces": "`spaces: any` or `spaces: kings`",
    "play": "`play: forced` or `play: free`",
    "game": "`game: moojub` or `game: klondike`",
    "decks": "`decks: 2` or `decks: 1`",
}

_SUBJECTS = {
    "passes": "redeal|cycle|pass|vegas",
    "draw": "draw|turn|flip|deal count",
    "spaces": "space|gap|empty|fill",
    "worry_back": "worry|foundation",
}


class RuleStatement(NamedTuple):
    line: Line
    rules: set[str]  # every rule that it mentions
    values: dict[str, Any]  # the values that its phrases give
    is_plain: bool

    def doubted(self) -> "RuleStatement":
        return self._replace(is_plain=False)

    def require_a_setting_for_it(self) -> None:
        for rule in self.rules & {_LACKING, _ORDER}:
            raise self.error(rule)

    def error(self, rule: str) -> InputError:
        if rule == _ORDER:
            advice = f"write each pile with its top card last, and the stock {STOCK_ORDERS}"
            return self.line.error(f"this says that cards are in reverse; {advice}")
        what = quoted(self.line.label or printable(self.line.text[:200]))
        if rule == _LACKING:
            return self.line.error(f"{what} is not a setting; they are {KNOWN_SETTINGS}, and `#` begins a comment")
        setting = SETTINGS.get(rule)
        said = setting and rule in self.values and f"`{setting.label}: {setting.spelled(self.values[rule])}`"
        advice = f"write the rule as in {said or _ADVICE[rule]}, or put `#` before these words if they are no rule"
        return self.line.error(f"{what} is not a setting; {advice}")


def statement_in(line: Line, text: str | None = None) -> RuleStatement | None:
    """Reads the rules that a line states in words, or None. `text` limits that to a part of the line."""
    words = unicodedata.normalize("NFKC", (line.text if text is None else text)[:LONGEST])
    words = re.sub("(?<=[a-z])(?=[A-Z])", " ", words).lower()
    for pattern, replacement in _REWRITTEN.items():
        words = re.sub(pattern, replacement, words)
    rest, values, agree = " ".join(_NUMBERS.get(word, word) for word in words.split()), dict[str, Any](), True
    for rule, phrase, meaning in _PHRASES:
        for found in re.finditer(pattern := rf"\b{phrase}\b", rest):
            agree &= values.setdefault(rule, meaning(found[1][:9])) == meaning(found[1][:9])
        rest = re.sub(pattern, "_", rest)
    rules = {"passes" if value == "vegas" else rule for rule, value in values.items()}
    rules |= {rule for rule, mention in _MENTIONS.items() if re.search(mention, rest)}
    if text is None and (near := _rule_in_place_of_a_setting(line.label, line.words)):
        return RuleStatement(line, rules or {near}, values, False)
    return RuleStatement(line, rules, values, agree and bool(re.fullmatch(_FILLER, rest))) if rules else None


def _rule_in_place_of_a_setting(label: str | None, words: list[str]) -> str | None:
    """The rule that is meant by such a line as `redeals: 2`, `drwa 1` or `build: any suit`."""
    name, value = ("".join(words[:1]).lower(), words[1:]) if label is None else (label, words)
    if 0 < len(value) < 3 and len(name) < 30:
        for near in map(setting_named, nearest(name, SETTING_LABELS)):
            if near and takes(near, " ".join(value)) and (label or near in ("draw", "passes", "worry_back")):
                return near if near in _ADVICE else _LACKING
    if not has_the_form_of_a_rule(label, words):
        return None
    return next((rule for rule, subject in _SUBJECTS.items() if re.search(subject, name)), _LACKING)


class StatedRules(NamedTuple):
    """Everything that a deal, or the top of a file of many deals, says about the rules."""

    settings: Settings
    statements: Iterable[RuleStatement] = ()

    def values(self) -> Settings:
        """The settings, with what plain statements add to them. Statements that disagree add nothing."""
        said = {pair for one in self.statements if one.is_plain for pair in one.values.items()}
        names = [name for name, _ in said]
        return {name: value for name, value in said if names.count(name) == 1} | dict(self.settings)


def settled(own: StatedRules, header: StatedRules, overrides: Settings, left_out: SkippedLines) -> Settings:
    """A deal's final settings. Raises if a statement mentions a rule that no setting or override decides."""
    settings = dict(with_defaults(own.values(), header.values()))
    in_force = settings_in_force(settings, overrides)
    game, draw = in_force.get("game", DEFAULT_GAME), in_force.get("draw", SETTINGS["draw"].default)
    says_vegas = any(one.is_plain and "vegas" in one.values.values() for one in (*own.statements, *header.statements))
    if says_vegas and draw in VEGAS_PASSES and not is_foreign("passes", game):
        settings.setdefault("passes", VEGAS_PASSES[draw])
    stated = {*own.settings, *header.settings}
    settings = {name: value for name, value in settings.items() if name in stated or not is_foreign(name, game)}
    in_force = settings_in_force(settings, overrides)
    for statement in (*own.statements, *header.statements):
        for rule in sorted(statement.rules - in_force.keys() - {"scoring"}):
            if not is_foreign(rule, game):
                raise statement.error(rule)
        if not statement.is_plain or not statement.values.items() <= in_force.items():
            left_out.remark("rule", f"line {statement.line.number} sets no rule: a setting or an option has settled it")
    return settings
