"""How long the bot works on an interaction, of the three seconds that Discord allows: `python -m bench.discord`."""

import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

import hardwon
from hardwon.discord import completion, dispatch
from hardwon.discord.call import BotCall, Host
from hardwon.ledger.batch import batch
from hardwon.ledger.discord import places
from hardwon.ledger.discord.members import DiscordUser
from hardwon.ledger.forecasts import Runner

GM = DiscordUser("1", "robin", manages_server=True)
CHANNEL = places.Channel("2", "table", None, "3", "The Guild")


def name(number: int) -> str:
    return f"{number:05} ".ljust(200, "x")


def milliseconds(ledger: hardwon.Ledger, characters: int) -> dict[str, float]:
    access = ledger.create(f"Of {characters}", "wanderstar")._access
    with batch(access) as written:
        for number in range(characters):
            written.add("add", {"character": name(number)})
    host = Host(access.ledger, lambda: None, lambda _: nullcontext(Runner()))
    places.link(access.ledger, places.new_code(access, "Robin"), GM, CHANNEL, False, None)
    chosen = {"character": completion.shortened(name(characters - 1))}
    commands = {
        "start-session": {"present": "; ".join(map(name, range(characters - 6, characters)))},
        "roll": {**chosen, "trait": "Piloting", "outcome": "failure"},
        "sheet": chosen,
        "party": {},
        "buy": chosen,
        "award": {"amount": "1", "reason": "To all who are present"},
        "end-session": {},
    }
    spent = {}
    for command, options in commands.items():
        began = time.process_time()
        reply = dispatch.command(BotCall(host, GM, CHANNEL, command), command, options)
        spent[f"/{command}"] = time.process_time() - began
        assert not reply.refused, reply
    began = time.process_time()
    assert completion.choices(BotCall(host, GM, CHANNEL, ""), "sheet", {"character": "0"}, "character")
    spent["completing a name"] = time.process_time() - began
    return {what: 1000 * seconds for what, seconds in spent.items()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, hardwon.open(Path(folder) / "ledger.db") as opened:
        _, small, large = (milliseconds(opened, size) for size in (7, 6, 3000))  # the first only warms up
    print(f"{'CPU, in ms':20}{'6 characters':>14}{'3,000':>8}")
    for what in small:
        print(f"{what:20}{small[what]:14.0f}{large[what]:8.0f}")
