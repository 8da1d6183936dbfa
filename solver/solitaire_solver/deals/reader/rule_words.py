"""Whether a line that is none of our settings is meant as a rule: surely, which is an error, or maybe."""

import re
from functools import lru_cache

from ...formats.labels import bare, nearest
from ..settings import SETTING_LABELS, setting_named, takes

_ONLY_A_RULE = r"build(s|ing)?|spaces?|gaps?|empty|fill|redeals?|(re)?cycles?|jokers?|(free)?cells?|wild|wrap|removable"
_OFTEN_A_RULE = (
    r"(draw|turn|flip|deck|suit|rule|variant|king|group|sequence|colou?r|foundation)s?|pass(es)?|worry(back)?"
    r"|reserve|vegas|thoughtful|partial|scoring"
)
_RULES_VALUE = (
    r"\d|yes|true|one|two|three|none|unlimited|vegas|(down |up )?(any|same|by|in|regardless)\b.*|.*\ballowed|whole.*"
)
_OUR_OWN_VALUE = r"(down )?(in |by )?(alternat\w+|opposite|red.black)( colou?rs?)?|(only )?kings?( only)?"
_USUAL = r"klondike|standard|normal|usual|default|classic"
_IN_A_LABEL = (
    r"(draw|turn|flip)\w*\W{0,3}(\d|one|two|three|four|five|single)|\b(\d|one|two|three|single)\W(card|deck)"
    r"|\bpass(es)?\b|redeal|worry|vegas|moojub|any (card|suit)|(same|by) suit|empty (col|pile|space)"
)
_OF_ORDER = r"revers|backward|(top|bottom|card) (first|last)"
_IN_PROSE = rf"{_IN_A_LABEL}|\b({_ONLY_A_RULE}|{_OFTEN_A_RULE}|through|allowed|undo)\b|{_OF_ORDER}"


def names_a_rule(label: str | None, words: list[str]) -> bool:
    value = " ".join(words).lower()
    if label is None:
        return (
            bool(re.fullmatch(rf"({_ONLY_A_RULE})( (col|pile|space)\w*)? ({_RULES_VALUE})", value)) and len(words) < 7
        )
    parts = re.findall(r"\w+", bare(label))
    if not words or not 0 < len(parts) <= 6 or re.fullmatch(_OUR_OWN_VALUE, value):
        return False
    if any(re.fullmatch(_ONLY_A_RULE, part) for part in parts):
        return True
    if parts[-1] in ("rule", "rules", "variant"):
        return len(words) <= 3 and not re.search(_USUAL, value)
    if any(re.fullmatch(_OFTEN_A_RULE, part) for part in parts) and re.fullmatch(_RULES_VALUE, value):
        return True
    if value in ("no", "false") and {"worry", "worryback", "foundations", "group", "groups", "partial"} & set(parts):
        return True
    if value.isdigit() and ({"columns", "piles"} & set(parts) or parts[-2:] == ["deal", "count"]):
        return True
    return any(takes(setting_named(near) or "", value) for near in nearest(label, SETTING_LABELS))


def label_speaks_of_rules(label: str) -> bool:
    return bool(re.search(_IN_A_LABEL, label))


def prose_speaks_of_rules(text: str) -> bool:
    return bool(re.search(_IN_PROSE, text.lower()))


@lru_cache(256)
def is_like_a_setting(word: str) -> bool:
    return bool(nearest(word, SETTING_LABELS)) or word.startswith(SETTING_LABELS)
