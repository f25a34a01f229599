"""Killing the browser at random moments while taps are being recorded."""

import os
import re
import signal
import threading
from contextlib import suppress
from random import Random

from playwright.sync_api import Error

# Straight to Python. The pages' outbox would send a tap again, which could hide its loss.
_TAP = """async ([address, fields]) => {
    const body = new URLSearchParams({ _fields: JSON.stringify(fields), key: fields.reason });
    return (await fetch(address, { method: "POST", body, headers: { "X-Quick": "yes" } })).status;
}"""


def award(tab, campaign, reason):
    """The status of the answer: 204 if it was recorded."""
    fields = {"characters": ["id-2"], "amount": 1, "reason": f"[{reason}]"}
    return tab.page.evaluate(_TAP, [f"{campaign}/do/award", fields])


def reasons_in(tab, campaign):
    with tab.on_a_server(campaign) as table:
        return re.findall(r"\[(.*?)\]", " ".join(entry.text for entry in table.log()))


def kill_again_and_again(phone, address, campaign, kills):
    """Gives the taps that were acknowledged, and those that are in the ledger afterwards."""
    rng, acknowledged = Random(1), []
    for kill in range(kills):
        tab = phone.open(address)
        tab.reach("started")
        assert award(tab, campaign, f"Before kill {kill}") == 204
        acknowledged.append(f"Before kill {kill}")
        killer = threading.Timer(rng.uniform(0, 1), os.killpg, [phone.process_group(), signal.SIGKILL])
        killer.start()
        with suppress(Error):  # which is the browser's end
            for reason in (f"Kill {kill}, tap {number}" for number in range(10_000)):
                assert award(tab, campaign, reason) == 204
                acknowledged.append(reason)
        killer.join()
        phone.close()
    tab = phone.open(address)
    tab.reach("started")
    return acknowledged, reasons_in(tab, campaign)
