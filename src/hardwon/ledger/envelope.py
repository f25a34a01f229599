"""An action as it arrives: its own fields, and the few that any action takes."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from hardwon.core import limits
from hardwon.core.fields import EntryNumber, Model, Name, SignedPoints, Whole, check_size, read
from hardwon.core.names import slug
from hardwon.core.refusal import refusal

Fields = Mapping[str, Any]


class Envelope(Model):
    """What any action takes besides its own fields."""

    key: Annotated[str, Field(min_length=1, max_length=limits.NAME, pattern=r"^[^\x00]*$")] | None = None
    """Any text. The same key again records nothing, and gives the first receipt."""
    before: EntryNumber | None = None
    """Record it late: it takes effect just before this entry."""
    session: Whole | None = None
    """The session in which it happened. Once that has ended it is recorded late, and a player's waits for the GM."""
    expect_price: SignedPoints | None = None
    """The price that you saw. Any other is refused."""
    expect: Name | None = None
    """The `digest` of the preview that you saw. It is refused if it would now do anything else."""


_EMPTY = Envelope.model_construct()


@dataclass(frozen=True)
class Call:
    verb: str
    fields: dict[str, Any]
    envelope: Envelope

    @classmethod
    def read(cls, verb: object, fields: Fields) -> "Call":
        if not isinstance(verb, str) or len(verb) > limits.NAME:
            raise refusal("invalid", "An action is named by a word, such as roll.")
        check_size([verb, fields])
        own = dict(fields)
        shared = {name: own.pop(name) for name in Envelope.model_fields if name in own}
        return cls(verb, own, read(Envelope, shared) if shared else _EMPTY)

    def fingerprint(self) -> str:
        """What tells a retry from a reused key. It is stored, so how it is made must never change."""
        given = {name: value for name, value in self.fields.items() if value is not None}
        try:
            asked = json.dumps([slug(self.verb), given, self.envelope.before], sort_keys=True, default=str)
        except TypeError:
            raise refusal("invalid", "The keys of a map must be text.") from None
        return hashlib.sha256(asked.encode()).hexdigest()[:32]
