"""`hardwon plan`"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from hardwon.cli import completion, simulating
from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import Piece, Span, heading, print_json, say, table
from hardwon.core.refusal import Reason, Refused, besides_price

if TYPE_CHECKING:
    from hardwon.ledger.forecasts import Plan


@click.command("plan", cls=Command, section="Advance", example='plan Mara "Threads the Needle"')
@click.argument("character", shell_complete=completion.characters)
@click.argument("goal", nargs=-1, required=True, shell_complete=completion.traits)
@click.option("--kind", metavar="KIND", help="The kind of a goal that is new to the campaign.")
@click.option("--price", metavar="POINTS", help="Its price, where the rules list none.")
@click.option("--buy", is_flag=True, help="Buy all of its steps now, or none. A terminal asks first.")
@simulating.roll_option
@simulating.simulation_options(runs="up to 1,000")
@json_option
def command(
    goal: Sequence[str],
    kind: str | None,
    price: str | None,
    buy: bool,
    rolls: Sequence[str],
    rules: str | None,
    changes: Sequence[str],
    processes: int,
    as_json: bool,
    **asked: Any,
) -> None:
    """Plan the way to a goal: its purchases, cost and sessions.

    A goal is a trait, a trait with a level, or a derived number, and several may be joined:
    "Toughness 5 and Stealth 2", "Level 3". Nothing is recorded, but with --buy.
    """
    from hardwon.ledger import forecasts

    asked |= {"rolls": simulating.read_rolls(rolls), "rules": simulating.read_rules(rules, changes)}
    # Toughness=5 Stealth=2 are two goals, and Threads the Needle is one.
    text = " ".join(f"{word}," if "=" in word else word for word in goal).removesuffix(",")
    with simulating.working(processes) as runner:
        plan = forecasts.plan(here().access, {**asked, "goal": forecasts.GoalText(text, kind, price)}, runner)
    if buy:
        _buy(plan, as_json)
        return
    if as_json:
        print_json(plan)
        return
    heading(f"{plan.character}: {plan.goal}", f"{plan.runs:,} runs with seed {plan.seed}")
    say()
    _print_steps(plan)
    _print_totals(plan)
    if asked["rules"] and not plan.without:
        say("Without the house rules, this goal can't be reached.")
    for reason in plan.reasons:
        say(Span(reason.message, "warn"))
    if plan.purchases:
        say(Span("All of it can be bought now: add --buy.", "good"))
    simulating.print_assumed(plan.assumed)


def _buy(plan: "Plan", as_json: bool) -> None:
    from hardwon.cli import confirming
    from hardwon.ledger import recording

    if not plan.purchases:
        reasons = [reason for step in plan.steps for reason in step.reasons]
        raise Refused(*reasons or [Reason("wrong-time", f"{plan.goal} can't be bought outright now. See the plan.")])
    if as_json or not confirming.at_a_terminal():
        priced = [(step.action, {**step.fields, "expect_price": step.price}) for step in plan.steps]
        confirming.print_all(recording.do_all(here().access, priced), as_json)
    elif not confirming.confirm(here().access, [(each.action, each.fields) for each in plan.purchases]):
        say("Nothing was recorded.")


def _print_steps(plan: "Plan") -> None:
    from hardwon.ledger.views.changes import in_words

    rows: list[list[Piece]] = []
    for number, step in enumerate(plan.steps, 1):
        needs = [reason.message for reason in besides_price(step.reasons)]
        to = "" if step.to is None else str(step.to)
        notes = "\n".join([*needs, *step.warnings])
        bought = step.trait if step.action == "buy" else f"{step.trait} ({step.action})"
        rows.append([str(number), Span(bought, "bold"), to, in_words(step.price), notes])
    table(rows, ["", "Buy", "To", plan.currency, ""], right=[0, 3])
    table([need] for need in plan.needs)
    if rows or plan.needs:
        say()


def _print_totals(plan: "Plan") -> None:
    from hardwon.ledger.forecasts.charts import wait_words
    from hardwon.ledger.views.changes import in_words

    sides = [plan, plan.without] if plan.without else [plan]
    rows = [
        ["Cost", *(f"{in_words(side.cost)} {side.currency}" for side in sides)],
        ["Short by", *(f"{in_words(side.short)} {side.currency}" for side in sides)],
        ["Time", *(str(wait_words(side.sessions, side.horizon)) for side in sides)],
    ]
    table(rows, ["", "With the house rules", "Without"] if plan.without else ())
