"""Each game's sample campaign, through every kind of page that links lead to."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from hardwon import games
from hardwon.core.action import actions_of
from hardwon.ledger.access import Person
from hardwon.ledger.deciding import may_do

SKIPPED = re.compile(r"/(plan|forecast|pace)\b|_before=")  # slow, or the same forms again
VISITS = [(game, "gm") for game in games.names()] + [("gurps-learning", "player"), ("twilight-2000", "player")]


def kind_of(address):
    """Pages that differ only in their numbers, or in which trait they are about, are of one kind."""
    parts = urlsplit(address)
    query = parse_qs(parts.query)
    fields = json.loads(query.get("_fields", ["{}"])[0])
    return (
        re.sub(r"\d+", "", parts.path),
        *sorted(query.keys() - {"_next", "_fields"}),
        *sorted(fields.keys() - {"character"}),
    )


def wander(page):
    seen, waiting = set(), [page]
    while waiting:
        yield (page := waiting.pop())
        for link in page.root.iter("a"):
            address = link.get("href")
            skipped = not address.startswith("/c/") or "download" in link.attrib or SKIPPED.search(address)
            if not skipped and kind_of(address) not in seen:
                seen.add(kind_of(address))
                waiting.append(page.open(address))


def verbs_offered(page):
    addresses = (each.get(name, "") for each in page.root.iter() for name in ("href", "action", "formaction"))
    places = {"/rules": "set-rules", "/amend": "amend", "/sheet-file": "import-sheet"}
    for path in (urlsplit(address).path for address in addresses):
        yield from re.findall(r"/do/([\w-]+)$", path)
        yield from (verb for ending, verb in places.items() if path.endswith(ending))


@pytest.mark.parametrize(("game", "role"), VISITS)
def test_every_link_leads_somewhere_and_every_action_is_reached(server, sample, visit, game, role):
    table, gm = sample(game), role == "gm"
    table.start()
    offered = set()
    for page in wander(visit(table, "Sam", gm)):
        assert page.status == 200 or (page.status, "_step" in page.url.params) == (422, True), page.url
        ids = [each.get("id") for each in page.root.iter() if each.get("id")]
        assert len(ids) == len(set(ids)), page.url
        offered.update(verbs_offered(page))
    with server.access(table).reading() as history:
        state = history.state
    actions = actions_of(state.game).values()
    allowed = {action.verb for action in actions if action.askable or may_do(action, state, Person("Sam", gm))}
    # These are offered beside the entry, request or finding that they settle, and are tried there.
    occasional = {"strike", "restore", "amend", "approve", "decline", "withdraw", "dismiss", "ask", "answer"}
    useless = {action.verb for action in actions if not action.is_useful(state)}
    assert allowed - occasional - useless <= offered
    assert offered - {"set-rules"} <= allowed  # anyone may read the rules


@pytest.mark.parametrize("game", games.names())
def test_each_form_reads_back_what_it_shows(sample, visit, game):
    """An amendment left as it is must change nothing, or a real one would change more than was meant."""
    table = sample(game)
    gm = visit(table)
    # The first of each kind, and the last end, which has the most dice.
    standing = [entry for entry in table.log() if not entry.struck]
    numbers = {entry.action: entry.entry for entry in reversed(standing)}
    numbers["last end"] = max(entry.entry for entry in standing if entry.action == "end-session")
    forms = [gm.open(f"/c/{table.id}/log/{number}/amend") for number in numbers.values()]
    forms = [form for form in forms if form.status == 200]
    assert len(forms) >= 4
    for form in forms:
        assert "Nothing was changed" in (after := form.press("Review")).alert, after.alert or after.values("_fields")
    assert "No rule was changed" in gm.open(f"/c/{table.id}/rules").press("Review").alert
