"""Whatever the API takes can be typed, without JSON."""

import pytest

from hardwon import games
from hardwon.cli import catalog
from hardwon.cli.actions import ActionCommand
from hardwon.cli.flags import Flag
from hardwon.core.field_specs import field_specs
from hardwon.ledger.views.catalog import game_of
from tests.random_play import NAMES, RandomPlay


def typed(value):
    return ",".join(map(typed, value)) if isinstance(value, list) else str(value)


def written(flag, value):
    name = flag.opts[0]
    if flag.is_flag:
        return [name if value else flag.secondary_opts[0]]
    if flag.spec.role == "traits":
        facts = (f"{trait}:{key}={fact}" for trait in value for key, fact in value[trait].items() if fact is not None)
        return [f"{name}={each}" for each in facts]
    if flag.spec.shape == "map":
        return [f"{name}={key}={typed(inner)}" for key, inner in value.items()]
    return [f"{name}={typed(value)}"]


def command_line(command, fields):
    args = []
    for flag in command.flags:
        if isinstance(flag, Flag):
            *group, name = flag.path
            if (value := (fields.get(group[0], {}) if group else fields).get(name)) not in (None, {}):
                args += written(flag, value)
    return args


def as_text(value):
    """The ledger reads a number from its digits, so only the shape and the spelling must agree."""
    if isinstance(value, dict):
        return {key: as_text(inner) for key, inner in value.items() if inner not in (None, {})}
    return list(map(as_text, value)) if isinstance(value, list) else str(value)


@pytest.mark.parametrize("game", games.names())
def test_every_field_of_every_action_has_a_flag_that_reads_it(game, ledger):
    campaign = ledger.create("Flags", game, {"accounts": ["Gold"]})
    for name in NAMES:
        campaign.do("add", character=name)
    play = RandomPlay(campaign, seed=1, tables=True)
    play.next_action()
    for verb, action in catalog.actions(game_of(campaign._access)).items():
        if verb in ("amend", "ask", "set-rules"):  # their documents are typed with --set
            continue
        command, unseen = ActionCommand(action), {spec.name for spec in field_specs(action)} - {"dice"}
        declared = set(unseen)
        for _ in range(300):
            fields = {name: value for name, value in play.fields(verb).items() if name in declared}
            given = command.make_context(verb, command_line(command, fields)).params
            assert as_text(command.fields(given, campaign._access)) == as_text(fields)
            if not (unseen := unseen - fields.keys()):
                break
        assert not unseen, f"Random play never gives these to {verb}"
