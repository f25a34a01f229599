"""From the text of a flag to the value of a field. The ledger checks the value: this only gives it its shape."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import click

from hardwon.cli.pairs import commas, full_pair, laid_over, pair, parsed, put
from hardwon.core import limits
from hardwon.core.actions.roster import starting_trait
from hardwon.core.field_specs import FieldSpec, field_specs
from hardwon.core.names import fold, slug
from hardwon.core.state import AnyState

DIE = "CHARACTER:ROLL=TOTAL"
EVERYONE = "all"

_FACT = re.compile(r"(?::|,\s*)([a-z][a-z_-]*)=")  # a trait's own colon has a space or a capital after it
_STEP = re.compile(r'"([^"]+)"|((?:[^."]|\.(?=\s))+)')  # of a dotted key. "Dr. Who" is one step
_ANYTHING = FieldSpec(role="document")


@dataclass(frozen=True)
class Reader:
    """Reads the values of one flag, knowing the names in a campaign."""

    flag: str
    state: AnyState

    def field(self, spec: FieldSpec, texts: Sequence[str]) -> Any:
        """A field, from each use of its flag."""
        found: dict[str, Any] = {}
        for text in texts:
            put(found, [spec.name], self.value(spec, text), self.flag)
        return found[spec.name]

    def value(self, spec: FieldSpec, text: str) -> Any:
        if spec.shape != "one" or spec.role in ("dice", "traits"):
            if re.match(r'\s*(\{|\[\s*["\d\]{])', text):
                return parsed(text, self.flag)
            if spec.role == "dice":
                return self._die(text)
            if spec.role == "traits":
                return self._trait(text)
        if spec.shape == "list":
            assert spec.item
            whole = spec.item.role == "text" or (spec.item.role == "character" and self.state.named(text))
            return [self.value(spec.item, item) for item in ([text] if whole else commas(text))]
        if spec.shape == "map":
            assert spec.key and spec.item
            key, inner = full_pair(text, self.flag, "NAME=VALUE")
            return {name: self.value(spec.item, inner) for name in self._keys(spec.key, key)}
        if spec.choices:
            return completed(text, spec.choices)
        return _guessed(text) if spec.role in ("document", "whole", "yes-no") else text

    def changes(self, fields: Iterable[FieldSpec], texts: Sequence[str]) -> dict[str, Any]:
        """A patch for a document with these fields, from KEY=VALUE with dots in the key."""
        patch: dict[str, Any] = {}
        for text in texts:
            key, value = full_pair(text, self.flag, "KEY=VALUE")
            spec, path = FieldSpec(shape="group", parts=tuple(fields)), []
            for quoted, bare in _STEP.findall(key):
                step, spec = self._inside(spec, quoted or bare.strip())
                path.append(step)
            if not 0 < len(path) <= limits.NESTING:
                raise click.UsageError(f"{self.flag} takes a key of 1 to {limits.NESTING} parts, with dots between.")
            put(patch, path, None if value == "null" else self.value(spec, value), self.flag)
        return patch

    def _inside(self, spec: FieldSpec, step: str) -> tuple[str, FieldSpec]:
        if spec.shape == "map" and spec.item:
            return step, spec.item
        return next(((part.name, part) for part in spec.parts if slug(part.name) == slug(step)), (step, _ANYTHING))

    def _keys(self, spec: FieldSpec, key: str) -> list[str]:
        if spec.role == "character" and fold(key) == EVERYONE and not self.state.named(key):
            return [character.name for character in self.state.present() or self.state.in_play()]
        return [key]

    def _die(self, text: str) -> dict[str, dict[str, Any]]:
        whose, _, total = text.rpartition("=")
        cuts = [(whose[: colon.start()].strip(), whose[colon.end() :].strip()) for colon in re.finditer(":", whose)]
        if not cuts:
            raise click.UsageError(f'{self.flag} takes {DIE}, not "{text}".')
        character, purpose = next((cut for cut in cuts if self.state.named(cut[0])), cuts[0])
        return {character: {purpose: _guessed(total)}}

    def _trait(self, text: str) -> dict[str, dict[str, Any]]:
        head, *facts = _FACT.split(text)
        name, level = pair(head, self.flag)
        shape = FieldSpec(shape="group", parts=tuple(field_specs(starting_trait(self.state.game))))
        given: dict[str, Any] = {} if level is None else {"level": level}
        for fact, value in zip(facts[::2], facts[1::2], strict=True):
            key, spec = self._inside(shape, fact)
            put(given, [key], self.value(spec, value.strip()), self.flag)
        return {name: given}


def house_rules(given: Any, changes: Sequence[str], state: AnyState) -> Any:
    """The rules that are `given`, or those of the file that it names, with each --set laid over them."""
    from hardwon.formats import toml

    rules = toml.read(given) if isinstance(given, str) else given
    return (
        laid_over(rules, Reader("--set", state).changes(field_specs(type(state.rules)), changes)) if changes else rules
    )


def completed(text: str, choices: Iterable[str]) -> str:
    """The one choice that begins so: "f" is "failure"."""
    begun = [choice for choice in choices if slug(text) and slug(str(choice)).startswith(slug(text))]
    return begun[0] if len(begun) == 1 else text


def _guessed(text: str) -> Any:
    """A number, true or false, a list or a map where the text reads as one. Otherwise the text."""
    try:
        return json.loads(text, parse_constant=str)
    except (ValueError, RecursionError):
        return text
