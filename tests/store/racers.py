"""What racing processes do, once all have reached the gate."""

import hardwon


def buy_a_rank(where, gate, _):
    with hardwon.open(where) as ledger:
        campaign = ledger.campaign("Deep Six")
        campaign.sheet("Mara")
        gate.wait(120)
        try:
            campaign.do("buy", character="Mara", trait="Recon")
        except hardwon.Refused as refused:
            return refused.reasons[0].code
        return "bought"


def begin_a_campaign(where, gate, number):
    open_ledger = hardwon.open  # imported before the gate, so that the race is a close one
    gate.wait(120)
    with open_ledger(where) as ledger:
        return ledger.create(f"Campaign {number}", game="wanderstar").name
