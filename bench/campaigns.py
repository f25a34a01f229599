"""Long campaigns for measuring, played through the real rules with a seed."""

from contextlib import suppress
from random import Random

from hardwon import Refused, games
from hardwon.core.action import find_action
from hardwon.core.fields import read
from hardwon.ledger.loaded import entry_of, new_row, replay
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.ledger.transfer import campaign_files
from hardwon.store import rows

NAME = "Long"
GAMES = ("wanderstar", "wrath-and-glory", "gurps-learning", "void-pirates", "twilight-2000")
ROLLS_A_SESSION = 80


class Table:
    """Six characters who roll 80 times a session, get an award and buy what they can. One roll in 200 is struck."""

    def __init__(self, game, first_rows):
        self.game, self.rng = game, Random(1)
        self.history, self.rows = replay(row.to_replay() for row in first_rows), []
        self.habits = {}

    def do(self, verb, /, **fields):
        """As `Campaign.do`, without a receipt or a transaction for each entry."""
        state = self.history.state
        draft = read(find_action(state.game, verb), fields, state).draft(self.history, self.rng)
        self.rows.append(new_row(len(self.history) + 1, draft.fact, None, draft.before))
        self.history.extend([entry_of(self.rows[-1], state.game)])

    def play(self, entries):
        """It stops in mid-session, ready for the next roll."""
        self.gather()
        while True:
            self.do("start-session")
            for _ in range(ROLLS_A_SESSION):
                self.do("roll", **self.roll())
                if len(self.history) >= entries:
                    return
                if self.rng.random() < 1 / 200:
                    self.do("strike", entry=len(self.history))
            self.do("award", amount=2, reason="A job well done")
            self.do("end-session", **self.answers())
            self.shop()

    def gather(self):
        """The three characters of the game's demo, twice over."""

        def add_twice(verb, /, **fields):
            for suffix in ("", " II") if verb == "add" else ():
                self.do(verb, **{**fields, "character": fields["character"] + suffix})

        games.part(self.history.state.game, "demo").play(add_twice, Random(1))
        state = self.history.state
        for character in state.characters.values():
            rolled = [trait for trait in state.traits(character) if state.kind(trait).rolled]
            owned = [trait for trait in rolled if trait.id in character.levels][-6:]
            self.habits[character.name] = [trait.name for trait in owned + self.rng.sample(rolled, 2)]

    def roll(self):
        name = self.rng.choice(list(self.habits))
        roll = {"character": name, "trait": self.rng.choice(self.habits[name])}
        if self.game == "void-pirates":
            roll["tn"] = self.rng.choice((10, 14, 14, 18, 18))
            return {**roll, "outcome": self.rng.choice(("success", "success", "partial", "failure", "failure"))}
        return {**roll, "outcome": self.rng.choice(("success", "failure"))}

    def answers(self):
        if self.game != "twilight-2000":
            return {}
        return {"answers": {name: ["new-hex", "danger"] for name in self.habits}, "rest": True}

    def shop(self):
        for name in self.habits:
            with suppress(Refused):
                self.do("buy", character=name, trait=self.rng.choice(self.habits[name]))


def make(path, game, entries):
    """Write a ledger with one campaign, and give the table that played it."""
    ledger = OpenLedger(path)
    with ledger.database as database:
        campaign = campaign_files.create(ledger, NAME, games.defaults(game), None)
        with database.writing() as connection:
            table = Table(game, rows.whole_log(connection, campaign))
            table.play(entries)
            rows.append(connection, campaign, table.rows)
    return table
