"""Discord's limits, from its API documentation. The simulator checks those of messages, but not those of commands."""

import re
from pathlib import Path
from random import Random

import pytest

from hardwon import games
from hardwon.discord import commands, completion, registration, text
from hardwon.discord.text import Line
from hardwon.ledger.batch import batch
from hardwon.ledger.discord import places
from tests.discord.community import controls_of

GAME_FILES = sorted((Path(__file__).parent.parent / "games/custom/others").glob("*.toml"))


def letters(command):
    """Its size, once each limit on it and on all that it holds has been checked."""
    options = command.get("options", [])
    assert re.fullmatch(r"[-_'a-z0-9]{1,32}", command["name"])
    assert 1 <= len(command["description"]) <= 100
    assert len(options) == len({option["name"] for option in options}) <= 25
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    return len(command["name"] + command["description"]) + sum(map(letters, options))


def test_the_commands_of_each_game_and_of_all_in_one_server(ledger, monkeypatch):
    played = [*games.names(), *map(str, GAME_FILES)]
    accesses = [ledger.create(f"No. {at}", game, {"accounts": ["Gold"]})._access for at, game in enumerate(played)]
    for together in (*([each] for each in accesses), accesses):
        monkeypatch.setattr(places, "campaigns_in", lambda *_, linked=together: [each.campaign for each in linked])
        listed = [*registration.everywhere(), *registration.of_server(accesses[0].ledger, "1")]
        assert 10 < len(listed) <= (100 if together is accesses else 20)
        assert max(map(letters, listed)) <= 8000


@pytest.mark.slow
@pytest.mark.parametrize("game", games.names())
def test_every_command_answers_whatever_is_typed_and_every_button_works(community, gm, new_table, game):
    table, rng = new_table(game, accounts=["Gold"]), Random(1)
    table.veteran("Mara", 50, player="Sam")
    table.start()
    community.link(table)
    sam, done = community.player("Sam"), len(table.log())
    for name, command in sorted(commands.of_campaign(table._access).items(), key=lambda each: "retire" in each[0]):
        who, path = sam if name.startswith(("ask", "do")) else gm, " ".join(command.path)
        given = {}
        for option, field in command.options.items():
            if field.spec.required or option == "character" or rng.random() < 0.15:
                offered = who.completions(path, option) if completion.completes(command, field.spec) else []
                typed = rng.choice(offered)["value"] if offered else rng.choice(["2", "2", "2", "a=b; =", " "])
                given[option] = True if field.spec.role == "yes-no" else typed
        answer = who(path, **given) if name != "plan" else who(path, goal="balance 1", character="Mara")
        for _ in range(8):
            if answer.buttons:
                answer = who.press(answer, "Next" if "Next" in answer.buttons else answer.buttons[0])
    assert len(table.log()) > done + 3


def long_name(number):
    return f"{'🐉*_' * 65}{number:05}"


@pytest.mark.slow
def test_three_thousand_characters_with_names_of_200_letters(community, gm, new_table):
    table = new_table("twilight-2000")
    with batch(table._access) as written:
        for number in range(3000):
            written.add("add", {"character": long_name(number), "player": "Sam" if number < 30 else None})
    community.link(table)
    sam = community.player("Sam")
    offered = gm.completions("sheet", "character", "0299")
    assert [len(gm.completions("sheet", "character")), len(offered)] == [25, 11]
    assert all(text.length(each[part]) <= 100 for each in offered for part in ("name", "value"))
    assert long_name(2999) in gm("sheet", character=offered[-1]["value"]).text
    assert "3,000 characters are in play" in gm("party").text

    everyone = gm("award", amount=1, reason="A holiday")
    assert (everyone.public, everyone.private.attachments[0].filename) == (None, "hardwon.txt")
    started = gm("start-session", present=offered[0]["value"])
    for _ in range(6):
        choosing = sam.press(started, "Join")
        menu = controls_of(choosing.private)[0]
        sam._answer(sam.actor.select(choosing.private, [menu["options"][0]["value"]]))
    for name in table.party().present:
        table.roll(name, "CUF", "success")
    page = gm("end-session")
    assert "For whom?" in sam.press(page, "My part").text
    while "Next" in page.buttons:
        page = gm.type(page, "Type totals", *[2] * 5) if "Type totals" in page.buttons else gm.press(page, "Next")
    gm.confirm(gm.press(page, "Review"))
    assert (len(table.sessions()[0].present), table.party().in_session) == (7, False)


MARKUP = "@everyone <@&1> <#2> **b** __u__ ~~s~~ ||p|| `c` [x](https://e.example) :tada: \\*\n# h\n> q\n- l\n1. n\n-# s"


def test_users_text_stays_text(community, crew, gm):
    awarded = gm("award", amount=1, reason=MARKUP)
    assert MARKUP in awarded.said
    assert not re.search(r"[@<*_~|`\[]|://|:\w|^[#>-]|^\d\.", re.sub(r"\\.", " ", awarded.public.embeds[0].description))
    sent = [each.json["data"] for each in community.env.http_requests if each.path.endswith("/callback")]
    assert {str(each["allowed_mentions"]) for each in sent} == {"{'parse': []}"}


@pytest.mark.parametrize("letter", ["a", "*", "🐉", "\\", "@ "])
def test_a_long_line_is_cut_into_embeds_without_loss(letter):
    pages = text.pages([Line(letter * 5000 + "!")])
    assert max(map(text.length, pages)) <= 4096
    assert re.sub(r"\\(.)", r"\1", "".join(pages)).replace("\n", "") == letter * 5000 + "!"
