"""Recording what a review showed, and nothing else."""

from collections.abc import Mapping, Sequence
from typing import Any

from hardwon.ledger import recording
from hardwon.ledger.access import Access
from hardwon.ledger.recording import Step
from hardwon.ledger.results import Receipt


def expectations(preview: Receipt) -> dict[str, Any]:
    """The fields with which an action is refused as `changed`, unless it does what this preview showed."""
    price = preview.details.get("price")
    return {"expect": preview.digest, **({} if price is None else {"expect_price": price})}


def record(
    access: Access, steps: Sequence[Step], seen: Sequence[Mapping[str, Any]], key: str | None = None
) -> list[Receipt]:
    """All of the steps or none, each with its `expectations`."""
    pinned = [(verb, {**fields, **expected}) for (verb, fields), expected in zip(steps, seen, strict=True)]
    return recording.do_all(access, pinned, key)
