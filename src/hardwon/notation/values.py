"""From the text of a flag to the value of a field. The ledger checks the value: this only gives it its shape."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from hardwon.core import limits
from hardwon.core.field_specs import FieldSpec
from hardwon.core.names import fold, slug
from hardwon.ledger.views import catalog, vocabulary
from hardwon.notation import NotationError
from hardwon.notation.pairs import commas, full_pair, laid_over, pair, parsed, put

if TYPE_CHECKING:
    from hardwon.ledger.access import Access

DIE = "CHARACTER:ROLL=TOTAL"
EVERYONE = "all"

_FACT = re.compile(r"(?::|,\s*)([a-z][a-z_-]*)=")  # a colon in a trait's name is followed by a space or a capital
_STEP = re.compile(r'"([^"]+)"|((?:[^."]|\.(?=\s))+)')  # of a dotted key. "Dr. Who" is one step
_ANYTHING = FieldSpec(role="document")


@dataclass(frozen=True)
class Reader:
    """Reads the values of one flag, knowing the names in a campaign."""

    flag: str
    access: "Access"
    table: str | None = None  # whose characters "all" stands for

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
            whole = spec.item.role == "text" or (spec.item.role == "character" and self._is_character(text))
            return [self.value(spec.item, item) for item in ([text] if whole else commas(text))]
        if spec.shape == "map":
            assert spec.key and spec.item
            key, inner = full_pair(text, self.flag, "NAME=VALUE")
            return {name: self.value(spec.item, inner) for name in self._keys(spec.key, key)}
        if spec.choices:
            return completed(text, spec.choices)
        return _json_or_text(text) if spec.role in ("document", "whole", "yes-no") else text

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
                raise NotationError(f"{self.flag} takes a key of 1 to {limits.NESTING} parts, with dots between.")
            put(patch, path, None if value == "null" else self.value(spec, value), self.flag)
        return patch

    def _is_character(self, name: str) -> bool:
        return vocabulary.character_named(self.access, name) is not None

    def _inside(self, spec: FieldSpec, step: str) -> tuple[str, FieldSpec]:
        if spec.shape == "map" and spec.item:
            return step, spec.item
        return next(((part.name, part) for part in spec.parts if slug(part.name) == slug(step)), (step, _ANYTHING))

    def _keys(self, spec: FieldSpec, key: str) -> list[str]:
        if spec.role == "character" and fold(key) == EVERYONE and not self._is_character(key):
            return vocabulary.everyone_present(self.access, self.table)
        return [key]

    def _die(self, text: str) -> dict[str, dict[str, Any]]:
        whose, _, total = text.rpartition("=")
        cuts = [(whose[: colon.start()].strip(), whose[colon.end() :].strip()) for colon in re.finditer(":", whose)]
        if not cuts:
            raise NotationError(f'{self.flag} takes {DIE}, not "{text}".')
        character, purpose = next((cut for cut in cuts if self._is_character(cut[0])), cuts[0])
        return {character: {purpose: _json_or_text(total)}}

    def _trait(self, text: str) -> dict[str, dict[str, Any]]:
        head, *facts = _FACT.split(text)
        name, level = pair(head, self.flag)
        shape = FieldSpec(shape="group", parts=tuple(vocabulary.starting_trait_fields(self.access)))
        given: dict[str, Any] = {} if level is None else {"level": level}
        for fact, value in zip(facts[::2], facts[1::2], strict=True):
            key, spec = self._inside(shape, fact)
            put(given, [key], self.value(spec, value.strip()), self.flag)
        return {name: given}


def house_rules(given: Any, changes: Sequence[str], access: "Access") -> Any:
    """The rules that are `given`, or those of the file that it names, with each --set laid over them."""
    from hardwon.formats import toml

    rules = toml.read(given) if isinstance(given, str) else given
    if not changes:
        return rules
    return laid_over(rules, Reader("--set", access).changes(catalog.game_of(access).rule_fields, changes))


def amendment(entry: object, changes: Sequence[str], reader: Reader) -> dict[str, Any]:
    """The patch that KEY=VALUE texts make for an entry. A bad entry number is left for the ledger to refuse."""
    known = re.fullmatch(r"\d{1,18}", str(entry))
    return reader.changes(vocabulary.amendable_fields(reader.access, int(str(entry))) if known else (), changes)


def completed(text: str, choices: Iterable[str]) -> str:
    """The one choice that begins so: "f" is "failure"."""
    begun = [choice for choice in choices if slug(text) and slug(str(choice)).startswith(slug(text))]
    return begun[0] if len(begun) == 1 else text


def _json_or_text(text: str) -> Any:
    """A number, true or false, a list or a map where the text reads as one. Otherwise the text."""
    try:
        return json.loads(text, parse_constant=str)
    except (ValueError, RecursionError):
        return text
