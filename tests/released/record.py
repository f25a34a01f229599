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
from hardwon.ledger import samples
from hardwon.ledger.admin import people
from hardwon.ledger.open_ledger import OpenLedger
from tests.random_play import ACCOUNTS, RandomPlay

MOST_OF_A_TYPE = 3
WORDED = {"progress", "pools", "badges", "derived_text"}
BY_A_PLAYER = {"add": 0.3, "buy": 0.3, "roll": 0.2, "ask": 1, "withdraw": 1}


def figures(campaign):
    """What must stay as it is. Texts may change, so they are left out."""
    return {
        "party": campaign.party().model_dump(mode="json"),
        "sheets": [sheet.model_dump(mode="json", exclude=WORDED) for sheet in campaign.sheets()],
        "log": [f"{each.entry} {each.action} {each.by} {each.at}{' struck' * each.struck}" for each in campaign.log()],
        "findings": [f"{each.entry} {each.code} {each.character}" for each in campaign.findings()],
        "sessions": [each.model_dump(mode="json") for each in campaign.sessions()],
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


def play_at_tables(campaign):
    """Two tables at once, with accounts, a shared award, a request and a debt."""
    campaign.do("set-rules", rules={"accounts": ACCOUNTS})
    for name, table in (("Gus", "North"), ("Hal", "South")):
        campaign.do("add", character=name, player="Sam", opening={"balance": 0, "accounts": {"Gold": 20}})
        campaign.do("start-session", table=table, present=[name], title="The Salt Gate", date="2026-03-04")
    hoard = campaign.do("award", amount=25, reason="The hoard", characters=["Gus", "Hal"], account="Gold", split=True)
    horse = campaign.as_player("Sam").do("charge", character="Gus", amount=30, reason="A horse", account="Gold")
    campaign.as_player("Sam").do("ask", action="award", fields={"amount": 2, "reason": "A scene in town"})
    campaign.do("end-session", table="North")
    campaign.do("strike", entry=hoard.entry)
    campaign.do("dismiss", entry=horse.entry)
    campaign.do("restore", entry=hoard.entry)


def play_every_type(ledger, game):
    """The game's demo, then random play until it has had every type of entry."""
    access = samples.play(ledger, game, name=game).access
    campaign, played = Campaign(access), Counter()
    sam = campaign.as_player("Sam")
    for name, door, answer in (("Ada", campaign, "approve"), ("Bo", campaign, "decline"), ("Cy", sam, "withdraw")):
        door.do(answer, entry=sam.do("add", character=name, key=name).entry)
    play_at_tables(campaign)
    play = RandomPlay(campaign, seed=1, tables=True)
    ledger.rng, missing = play.rng, entry_types(games.defaults(game))
    for turn in range(5_000):
        verb, fields = play.next_action()
        if not (missing := missing - {entry.fact.verb for entry in play.history.timeline.entries}):
            return access
        if play.rng.random() < 0.5:
            verb = play.rng.choice(sorted(missing))
            fields = play.fields(verb)
        door = sam if play.rng.random() < BY_A_PLAYER.get(verb, 0) else campaign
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
