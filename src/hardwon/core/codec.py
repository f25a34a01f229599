"""Facts to JSON text and back."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import msgspec

from hardwon.core.fact import Enclosed, Fact
from hardwon.core.points import Points, as_stored, exact
from hardwon.core.refusal import refusal


def _encode_other(value: object) -> object:
    if isinstance(value, Enclosed):
        return {"type": value.fact.verb, "version": value.fact.version, "fact": value.fact}
    if isinstance(value, Fraction):
        return as_stored(value)
    raise TypeError(f"A fact can't hold a {type(value).__name__}")


_ENCODER = msgspec.json.Encoder(enc_hook=_encode_other)


def encode(fact: Fact) -> str:
    return _ENCODER.encode(fact).decode()


class _Envelope(msgspec.Struct):
    type: str
    version: int
    fact: dict[str, Any]


class Decoder:
    """Reads one game's facts. Text that isn't such a fact raises `msgspec.DecodeError`."""

    def __init__(self, facts: Mapping[str, type[Fact]]) -> None:
        self._facts = facts
        self._current: dict[tuple[str, int], msgspec.json.Decoder[Fact]] = {}

    def decode(self, verb: str, version: int, text: str) -> Fact:
        if decoder := self._current.get((verb, version)):
            return decoder.decode(text)
        fact = self._fact_type(verb, version)
        if version < fact.version:
            return self._convert(_Envelope(verb, version, msgspec.json.decode(text, type=dict[str, Any])))
        self._current[verb, version] = msgspec.json.Decoder(fact, dec_hook=self._decode_other)
        return self.decode(verb, version, text)

    def _fact_type(self, verb: str, version: int) -> type[Fact]:
        fact = self._facts.get(verb)
        if fact is None or version > fact.version:
            what = f"an entry ({verb}, version {version}) that this release doesn't know"
            raise refusal("invalid", f"The campaign holds {what}. Please upgrade Hardwon.")
        return fact

    def _convert(self, stored: _Envelope) -> Fact:
        fact = self._fact_type(stored.type, stored.version)
        fields = stored.fact if stored.version == fact.version else fact.upgrade(stored.version, stored.fact)
        return msgspec.convert(fields, fact, dec_hook=self._decode_other)

    def _decode_other(self, wanted: type, value: Any) -> Points | Enclosed:
        if wanted is Enclosed:
            return Enclosed(self._convert(msgspec.convert(value, _Envelope)))
        if type(value) is int:
            return value
        above, below = map(int, str(value).split("/"))
        if below <= 0:
            raise ValueError(f"{value} is not a number of points")
        return exact(Fraction(above, below))
