"""Names as people type them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from hardwon.core.refusal import Refused, refusal

T = TypeVar("T")
_ABBREVIATIONS = {"xp", "cp", "tn", "gm", "npc"}


# Letters that draw nothing. Joiners, selectors and tags do shape other scripts and emoji, so they stay after those.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164\ufeff\uffa0]"
)
_IDLE_SHAPER = re.compile(r"(?:^|(?<=[\x00-\u036f]))[\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e01ef]+(?!\u20e3)")


def tidy(name: str) -> str:
    """A name without the spacing and the invisible letters that would let two names look alike."""
    if not name.isascii():
        name = unicodedata.normalize("NFC", _IDLE_SHAPER.sub("", _INVISIBLE.sub("", " ".join(name.split()))))
    return " ".join(name.split())


@lru_cache(maxsize=1_000)
def fold(name: str) -> str:
    """What two spellings of a name share, whatever their letter case, spacing or Unicode form."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).replace("’", "'")
    return " ".join(name.lower().split())


def slug(choice: str) -> str:
    """A keyword, however its words are joined: "Very Hard" and "very_hard" are `very-hard`."""
    return fold(choice.replace("_", " ").replace("-", " ")).replace(" ", "-")


def label_of(keyword: str) -> str:
    """A verb, a field's name or a choice, as people see it: "career_xp" is "Career XP"."""
    if keyword != keyword.lower():
        return keyword
    words = keyword.replace("_", " ").replace("-", " ").split()
    text = " ".join(word.upper() if word in _ABBREVIATIONS else word for word in words)
    return text[:1].upper() + text[1:]


def spelling(table: Mapping[str, object], name: str) -> str:
    """A name as one of the rules' tables has it, or else as it was given."""
    return name if name in table else next((key for key in table if slug(key) == slug(name)), name)


def look_up(table: Mapping[str, T], name: str | None) -> T | None:
    return None if name is None else table.get(spelling(table, name))


def split_bracket(name: str) -> tuple[str, str]:
    """A name and the one bracket that ends it, with a space before: "Science(Botany)" is "Science" and " (Botany)"."""
    parts = re.fullmatch(r"([^()]*[^() ]) ?(\([^()]+\))", name)
    return (parts[1], f" {parts[2]}") if parts else (name, "")


def listing(words: Iterable[str], joint: str = "and") -> str:
    """Words as a sentence has them: "Mara, Jun and Oz"."""
    *rest, last = [*words] or ["nobody"]
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def suggestion(given: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest names, with a space before it. Empty if none is near."""
    by_key = {fold(name): name for name in names}
    wanted = fold(given)
    begun = [key for key in by_key if f" {wanted}" in f" {key}"]
    near = begun[:3] or get_close_matches(wanted, by_key, 3, cutoff=0.7) or [key for key in by_key if wanted in key][:3]
    return f" Did you mean {listing((by_key[key] for key in near), 'or')}?" if near else ""


def nearest_or_all(given: str, names: Collection[str], most: int = 12) -> str:
    """A `suggestion`, or failing that all the names if they are few."""
    return suggestion(given, names) or (f" There is {listing(names)}." if 0 < len(names) <= most else "")


def unknown(what: str, given: str, names: Iterable[str], advice: str = "", most: int = 12) -> Refused:
    offer = nearest_or_all(given, list(names), most)
    return refusal("unknown", f'There is no {what} called "{given}".{offer} {advice}'.rstrip())


def pick(given: str, choices: Iterable[str], what: str) -> str:
    """The choice that was meant, in its own spelling."""
    choices = list(choices)
    for choice in choices:
        if slug(choice) == slug(given):
            return choice
    offer = f"Choose {listing(choices, 'or')}." if choices else "These rules have none."
    raise refusal("invalid", f'"{given}" is not {what}. {offer}')


def pick_all(given: Iterable[str], choices: Collection[str], what: str) -> tuple[str, ...]:
    """The choices that were meant, each once."""
    return tuple(dict.fromkeys(pick(each, choices, what) for each in given))
