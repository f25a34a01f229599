"""In every game, a player's own answers and dice end a session just as the GM's would."""

import pytest

from hardwon import games

# A character's traits, its roll, and then what its player gives.
PARTS = {
    "wanderstar": ({"Recon": "Trained"}, ("Recon", "failure"), {"dice": {"Recon": 12}}),
    "twilight-2000": ({}, ("CUF", "success"), {"answers": ["danger"], "dice": {"CUF": 1, "EMP": 8}}),
    "dungeon-world": ({}, ("STR", "failure"), {"answers": ["bond"]}),
    "forbidden-lands": ({}, ("Lore", "success"), {"answers": ["site", "pride"]}),
    "call-of-cthulhu": ({}, ("Listen", "success"), {"dice": {"Listen": 90, "Listen gain": 7}}),
}
AT_EACH_END = {"call-of-cthulhu": {"kinds": {"skill": {"marks": {"when": "session-end"}}}}}


def in_session(new_table, game, table=None, **rules):
    traits, roll, _ = PARTS[game]
    t = new_table(game, **rules)
    t.veteran("Ada", 0, traits, player="Sam")
    t.start(table=table, present=["Ada"])
    t.roll("Ada", *roll)
    return t


@pytest.mark.parametrize("table", [None, "Red"])
@pytest.mark.parametrize("game", PARTS)
def test_a_players_part_is_the_same_as_the_gms(new_table, game, table):
    given = PARTS[game][2]
    by_player, by_gm = (in_session(new_table, game, table, **AT_EACH_END.get(game, {})) for _ in range(2))
    before = by_player.sheet("Ada")
    by_player.as_player("Sam").do("answer", character="Ada", **given)
    assert (by_player.sheet("Ada"), by_player.preview("end-session").details["dice_needed"]) == (before, {})
    by_player.end()
    by_gm.end(**{field: {"Ada": value} for field, value in given.items()})
    assert by_player.sheet("Ada") == by_gm.sheet("Ada") != before


def test_players_roll_for_development_once_the_gm_has_called_for_it(new_table):
    t = in_session(new_table, "call-of-cthulhu")
    own = {"character": "Ada", **PARTS["call-of-cthulhu"][2]}
    with t.refused("invalid", saying="No Listen roll is due"):
        t.as_player("Sam").do("answer", **own)
    t.do("develop", at_end=True)
    t.as_player("Sam").do("answer", **own)
    t.end()
    t.start()
    t.roll("Ada", "Listen", "success")
    t.end()
    assert (t.level("Ada", "Listen"), t.marks("Ada", "Listen")) == (27, 1)


@pytest.mark.parametrize("game", sorted(set(games.names()) - set(PARTS)))
def test_a_game_that_asks_players_nothing_refuses_answers(new_table, game):
    t = new_table(game)
    t.veteran("Ada")
    t.start()
    with t.refused("invalid"):
        t.do("answer", character="Ada", answers=["danger"])


def test_a_die_that_may_become_due_can_be_given_ahead_but_is_not_rolled(new_table):
    t = in_session(new_table, "twilight-2000")
    sam = t.as_player("Sam")
    assert sam.preview("answer", character="Ada", roll=True).details["dice_needed"] == {"Ada": ["CUF"]}
    sam.do("answer", character="Ada", dice={"CUF": 3, "EMP": 8})
    t.end()
    assert (t.level("Ada", "CUF"), t.level("Ada", "EMP")) == ("D", "C")


def test_development_can_be_called_for_in_a_reopened_session(new_table):
    t = in_session(new_table, "call-of-cthulhu")
    t.strike(t.end())
    t.do("develop", at_end=True)
    t.end(dice={"Ada": PARTS["call-of-cthulhu"][2]["dice"]})
    assert (t.level("Ada", "Listen"), t.finding_codes()) == (27, [])
