"""A campaign behind short words, so that a test reads like an evening at the table."""

from contextlib import contextmanager

import pytest

import hardwon


class Table:
    def __init__(self, campaign):
        self.campaign = campaign

    def __getattr__(self, name):
        return getattr(self.campaign, name)

    def as_player(self, name):
        return Table(self.campaign.as_player(name))

    def add(self, character, traits=None, **fields):
        return self.do("add", character=character, traits=traits, **fields)

    def veteran(self, character, balance=0, traits=None, **fields):
        return self.add(character, traits, opening={"balance": balance}, **fields)

    def start(self, **fields):
        return self.do("start-session", **fields)

    def end(self, **fields):
        return self.do("end-session", **fields)

    def play(self, **fields):
        """A whole session in which nothing happens. The fields are for its end."""
        self.start()
        return self.end(**fields)

    def roll(self, character, trait, outcome, **fields):
        return self.do("roll", character=character, trait=trait, outcome=outcome, **fields)

    def award(self, character, amount, **fields):
        return self.do("award", characters=[character], amount=amount, reason="Well played", **fields)

    def buy(self, character, trait, **fields):
        return self.do("buy", character=character, trait=trait, **fields)

    def grant(self, character, trait, level=None, **fields):
        return self.do("grant", character=character, trait=trait, level=level, reason="The story", **fields)

    def strike(self, receipt):
        return self.do("strike", entry=receipt.entry)

    def restore(self, receipt):
        return self.do("restore", entry=receipt.entry)

    def amend(self, receipt, **fields):
        return self.do("amend", entry=receipt.entry, fields=fields)

    def balance(self, character):
        return self.sheet(character).balance

    def derived(self, character):
        return self.sheet(character).derived

    def trait(self, character, name):
        """The trait's row, or None if the sheet leaves it out."""
        return self.sheet(character).traits.get(name)

    def level(self, character, name):
        return (row := self.trait(character, name)) and row.level

    def marks(self, character, name):
        return row.marks if (row := self.trait(character, name)) else 0

    def option(self, character, trait):
        return next((option for option in self.options(character) if option.trait == trait), None)

    def finding_codes(self):
        return sorted(finding.code for finding in self.findings())

    def snapshot(self):
        return (
            self.party(),
            self.sheets(),
            self.findings(),
            [request.entry for request in self.requests()],
            self.sessions(),
        )

    @contextmanager
    def refused(self, *codes, saying=""):
        """The block is refused for exactly these reasons, and leaves no trace."""
        before = self.snapshot(), len(self.log())
        with pytest.raises(hardwon.Refused) as refusal:
            yield
        assert {reason.code for reason in refusal.value.reasons} == set(codes), refusal.value
        assert saying in str(refusal.value)
        assert (self.snapshot(), len(self.log())) == before
