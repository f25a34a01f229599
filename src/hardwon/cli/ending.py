"""`end-session`'s own options: being guided at a terminal, and the session's rewards."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

from hardwon.notation import rewards
from hardwon.notation.values import Reader

if TYPE_CHECKING:
    from hardwon.ledger.access import Access


def options() -> list[click.Option]:
    told = f'An award that is recorded with the end, or neither is: {rewards.FORM}, as "500 Gold shared".'
    return [
        click.Option(["--reward", "rewards"], multiple=True, metavar="TEXT", help=f"{told} Repeat for more."),
        click.Option(["--reward-reason"], metavar="TEXT", help="What the rewards are for."),
        click.Option(["--yes"], is_flag=True, help="Ask nothing, even at a terminal."),
    ]


def with_rewards(access: "Access", fields: dict[str, Any], given: Mapping[str, Any]) -> None:
    """Record or preview the rewards and the end together, and ask nothing."""
    from hardwon.cli import confirming
    from hardwon.ledger import recording

    key, reason = fields.pop("key", None), given["reward_reason"] or rewards.REASON
    awards = rewards.awards(given["rewards"], reason, fields.get("table"), Reader("--reward", access))
    steps = [*awards, ("end-session", fields)]
    receipts = recording.preview_all(access, steps) if given["dry_run"] else recording.do_all(access, steps, key)
    confirming.print_all(receipts, given["as_json"])
