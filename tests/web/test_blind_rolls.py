"""Twin campaigns differ only in how some blind rolls went. No page, route or feed tells a player which is which.

The addresses come from the app's own routes, so a new one is covered as soon as it is added.
"""

import json
import re

import pytest
from fastapi.routing import iter_route_contexts

from hardwon import games
from hardwon.ledger import end_signal
from hardwon.ledger.views import declarations
from hardwon.web import rendering
from hardwon.web.pages import forecasts

pytestmark = pytest.mark.slow

# A trait whose rolls teach, and what else such a roll needs.
ROLLS = {
    "wanderstar": {"trait": "Piloting"},
    "twilight-2000": {"trait": "CUF"},
    "void-pirates": {"trait": "Melee", "tn": 18},
    "gurps-learning": {"trait": "Riding"},
    "wrath-and-glory": {"trait": "Strength"},
    "dungeon-world": {"trait": "STR"},
    "call-of-cthulhu": {"trait": "Accounting"},
    "forbidden-lands": {"trait": "Scouting"},
}
# What differs between any two campaigns.
NOISE = r'Campaign \d+|\d{4}-\d\d-\d\d[T ][\d:]+Z?|(name="csrf" value|data-csrf)="\w+"'
# What speaks of outcomes in general: a menu's help, a formula on a page or in the API, and a game's title.
RULES_TOLD = r'(?s)<details id="more">.*?</details>|<p class="note">.*?</p>|"entry":null.*?}|GURPS, learning by failure'


class Twin:
    """Sam plays Mara, who rolls blind five times. The GM strikes and restores one, and asks for the players' dice."""

    def __init__(self, server, new_table, game, outcome):
        self.server, self.roll = server, {"character": "Mara", **ROLLS[game]}
        self.table = table = new_table(game, accounts=["Gold"])
        table.veteran("Mara", 9, {"Piloting": "Trained"} if game == "wanderstar" else None, player="Sam")
        table.veteran("Jun", 0, player="Kim")
        self.start = table.start(dice=self.loaded_dice("start-session")).entry
        self.rolls = [table.do("roll", **self.roll, outcome=outcome, blind=True) for _ in range(5)]
        table.strike(self.rolls[0])
        table.restore(self.rolls[0])
        table.as_player("Sam").do("ask", action="award", fields={"amount": 1, "reason": "A scene"})
        end_signal.set_asked(server.access(table), self.start, True)
        self.clients = {gm: server.client(server.token(table, "Robin" if gm else "Sam", gm)) for gm in (False, True)}

    def loaded_dice(self, verb):
        dice = {}
        for die in self.table.preview(verb).details.get("dice_due", []):
            dice.setdefault(die["character"], {})[die["purpose"]] = die["lowest"]
        return dice or None

    def addresses(self):
        """Every address of the campaign that can be read, with each value that its parts might have."""
        sheet, trait = self.table.sheet("Mara"), self.roll["trait"]
        verbs = [action.verb for action in declarations.actions(self.server.access(self.table))]
        entries = [
            self.rolls[0].entry,
            self.rolls[-1].entry,
            *range(self.rolls[-1].entry + 1, len(self.table.log()) + 1),
        ]
        values = {
            "campaign": [self.table.id],
            "character": ["id-2"],
            "verb": verbs,
            "number": entries,
            "entry": entries,
        }
        asked = {"character": "id-2", "goal": trait, "sessions": 1, "runs": 10, "seed": 1}
        asked |= {"after": 0, "once": "true", "cards": "true"}  # for the streams
        for route in iter_route_contexts(self.server.app.routes):
            if "{campaign" not in route.path or "GET" not in route.methods:
                continue
            paths = [route.path]
            for placeholder, name in re.findall(r"({(\w+)[^}]*})", route.path):
                paths = [path.replace(placeholder, str(each)) for path in paths for each in values.get(name, ["csv"])]
            subjects = [trait]
            if route.path.endswith("/why"):
                subjects += [None, "earned", *sheet.derived]
            for path in paths:
                for subject in subjects:
                    yield path, {**asked, **({"trait": subject, "of": subject} if subject else {})}

    def previews(self):
        yield from ({"do": "roll", **self.roll, "outcome": outcome} for outcome in ("success", "failure"))
        yield {"do": "strike", "entry": self.rolls[1].entry}
        yield {"do": "answer", "character": "Mara", "roll": True}
        yield {"do": "ask", "action": "award", "fields": {"amount": 2, "reason": "Another"}}

    def told(self, gm=False, only=""):
        """All that a player, or the GM, is told."""
        client, answers = self.clients[gm], {}
        for path, query in self.addresses():
            if path.endswith(only):
                answers[path.replace(self.table.id, ""), query.get("of")] = client.get(path, params=query)
        for action in self.previews() if not only else ():
            api, fields = f"/api/v1/campaigns/{self.table.id}/actions", {k: v for k, v in action.items() if k != "do"}
            answers["preview", str(action)] = client.post(api, params={"preview": "true"}, json=action)
            review = {"_step": "review", "_fields": json.dumps(fields)}
            answers["review", str(action)] = client.get(f"/c/{self.table.id}/do/{action['do']}", params=review)
        assert all(answer.status_code < 500 for answer in answers.values())
        return {
            key: (answer.status_code, re.sub(NOISE, "", answer.text.replace(self.table.id, "")).splitlines())
            for key, answer in answers.items()
        }


@pytest.fixture
def twins(server, new_table, monkeypatch):
    monkeypatch.setitem(rendering.templates.globals, "new_key", lambda: "key")
    monkeypatch.setattr(forecasts, "FORECAST_RUNS", 10)
    return lambda game: [Twin(server, new_table, game, outcome) for outcome in ("success", "failure")]


def test_every_game_in_which_anything_is_rolled_has_its_twins():
    assert set(ROLLS) == {
        name for name in games.names() if any(kind.rolled for kind in games.defaults(name).kinds.values())
    }


@pytest.mark.parametrize("game", ROLLS)
def test_a_player_cannot_tell_the_twins_apart(twins, game):
    good, bad = twins(game)
    assert good.told(gm=True, only="/log") != bad.told(gm=True, only="/log")

    theirs, others = good.told(), bad.told()
    for key in theirs:
        (status, lines), (other_status, other_lines) = theirs[key], others[key]
        assert lines == other_lines and status == other_status, key
    answered = {path.rpartition("/")[2] for (path, _), (status, _) in theirs.items() if status == 200}
    assert answered >= {"id-2", "party", "roster", "history", "why", "log", "feed", "updates", "sheets", "options"}


@pytest.mark.parametrize("game", ["dungeon-world", "void-pirates", "gurps-learning", "wanderstar"])
def test_afterwards_nothing_names_the_outcome(twins, game):
    for twin in twins(game):
        twin.table.end(dice=twin.loaded_dice("end-session"))
        for ending in ("id-2", "/history", "/why", "/log", "/feed", f"/recap/{len(twin.table.log())}"):
            for key, (_, lines) in twin.told(only=ending).items():
                told = re.sub(RULES_TOLD, "", "\n".join(lines))
                assert not re.findall(r"(?i).{0,40}(?:fail|succe).{0,40}", told), key
