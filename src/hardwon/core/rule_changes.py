"""What differs between two sets of rules, as data and in words."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from hardwon.core.names import label_of, listing


@dataclass(frozen=True)
class RuleChange:
    path: tuple[str, ...]
    before: Any  # None if the rule is new
    after: Any  # None if it is removed

    @property
    def label(self) -> str:
        return rule_label(self.path)

    @property
    def outcome(self) -> str:
        if self.before is None:
            return "added" if self.after == {} else f"added as {_words(self.after)}"
        if self.after is None:
            return f"removed (it was {_words(self.before)})"
        if _are_names(self.before) and _are_names(self.after) and set(self.before) != set(self.after):
            added = [name for name in self.after if name not in self.before]
            removed = [name for name in self.before if name not in self.after]
            moves = (("added", added), ("removed", removed))
            return ", and ".join(f"{verb} {listing(names)}" for verb, names in moves if names)
        return f"{_words(self.before)} → {_words(self.after)}"

    @property
    def text(self) -> str:
        return f"{self.label}: {self.outcome}"

    @property
    def undoing(self) -> dict[str, Any]:
        """The house rules that put this one back."""
        patch = self.before
        for key in reversed(self.path):
            patch = {key: patch}
        return dict(patch)


def rule_label(path: Iterable[str]) -> str:
    return " › ".join(map(label_of, path))


def rule_changes(
    old: Mapping[str, Any], new: Mapping[str, Any], stated: Mapping[str, Any], path: tuple[str, ...] = ()
) -> Iterator[RuleChange]:
    """`stated` is `new` without its defaults. A table that is new is told by that alone."""
    for key in {**old, **new}:
        before, after = old.get(key), new.get(key)
        if isinstance(before, Mapping) and isinstance(after, Mapping):
            yield from rule_changes(before, after, stated.get(key, {}), (*path, key))
        elif before is None and isinstance(after, Mapping):
            yield RuleChange((*path, key), None, stated.get(key, {}))
        elif before != after:
            yield RuleChange((*path, key), before, after)


def _are_names(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


def _words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        told = {key: inner for key, inner in value.items() if inner is not False and inner not in ([], {})}
        return "(" + "; ".join(f"{key.replace('_', ' ')} {_words(inner)}" for key, inner in told.items()) + ")"
    return ", ".join(map(_words, value)) or "none" if isinstance(value, list) else str(value)
