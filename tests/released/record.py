"""Record what this release stores, for every later one to open: `python -m tests.released.record FOLDER`.

Do it once for each new format, and never change a folder that has been released.
"""

import json
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

from hardwon import Campaign, Refused, games
from hardwon.core.action import actions_of
from hardwon.ledger import people, samples
from hardwon.ledger.open_ledger import OpenLedger
from tests.random_play import RandomPlay

MOST_OF_A_TYPE = 3


def figures(campaign):
    """What must stay as it is. Texts may change, so they are left out."""
    return {
        "party": campaign.party().model_dump(mode="json"),
        "sheets": [sheet.model_dump(mode="json", exclude={"progress"}) for sheet in campaign.sheets()],
        "log": [f"{each.entry} {each.action} {each.by} {each.at}{' struck' * each.struck}" for each in campaign.log()],
        "findings": [f"{each.entry} {each.code} {each.character}" for each in campaign.findings()],
        "requests": [each.entry for each in campaign.requests()],
    }


def entry_types(rulebook):
    """The types of entry that these rules can record."""
    useless = {
        "adjust": not rulebook.game.meters(rulebook.rules),
        "buy": all(kind.never_sold for kind in rulebook.kinds.values()),
        "roll": not any(kind.rolled for kind in rulebook.kinds.values()),
    }
    return {verb for verb in (*actions_of(rulebook.game), "request") if not useless.get(verb)}


def play_every_type(ledger, game):
    """The game's demo, then random play until it has had every type of entry."""
    access = samples.play(ledger, game, name=game).access
    campaign, played = Campaign(access), Counter()
    for name, answer in (("Ada", "approve"), ("Bo", "decline")):
        campaign.do(answer, entry=campaign.as_player("Sam").do("add", character=name, key=name).entry)
    play = RandomPlay(campaign, seed=1)
    ledger.rng, missing = play.rng, entry_types(games.defaults(game))
    for turn in range(5_000):
        verb, fields = play.next_action()
        if not (missing := missing - {entry.fact.verb for entry in play.history.timeline.entries}):
            return access
        if play.rng.random() < 0.5:
            verb = play.rng.choice(sorted(missing))
            fields = play.fields(verb)
        door = campaign.as_player("Sam") if verb in ("add", "buy") and play.rng.random() < 0.3 else campaign
        if verb in missing or (verb != "retire" and played[verb] < MOST_OF_A_TYPE + turn // 200):
            with suppress(Refused):
                door.do(verb, **fields)
                played[verb] += 1
    raise SystemExit(f"{game} never recorded {sorted(missing)}.")


def record(folder):
    folder.mkdir()
    ledger = OpenLedger(folder / "ledger.sqlite")
    with ledger.database:
        for game in games.names():
            access = play_every_type(ledger, game)
            Campaign(access).export(folder / f"{game}.jsonl")
            expected = {"token": people.invite(access, "Sam"), **figures(Campaign(access))}
            (folder / f"{game}.json").write_text(json.dumps(expected, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
