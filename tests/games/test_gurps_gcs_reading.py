"""Reading .gcs files, and a first import."""

import json
from random import Random

import pytest

import hardwon
from tests.games.gurps_sheets import container, sheet, skill, spell, spend, trait, weapon
from tests.games.gurps_tables import GcsTable


@pytest.fixture
def t(new_table, tmp_path):
    return GcsTable(new_table("gurps-learning"), tmp_path)


def crowded():
    """Brannoc with every odd kind of row."""
    made = sheet()
    fists = trait("Natural Attacks", 0, weapons=[{"usage": "Punch", "defaults": [{"type": "dx"}]}])
    made["traits"] += [
        fists,
        trait("Flight", 40),
        trait("Phobia (@Fear@)", -5, replacements={"Fear": "Bats"}),
        trait("Ally", 3, id="t1"),
        trait("Ally", 6, id="t2"),
        trait("Fit", 0, disabled=True),
        container("Wolf form", trait("Claws", 5), disabled=True),
        {"id": "TEmpty", "name": "Nothing yet"},
        container(
            "Rays", trait("Hot", 20), trait("Cold", 10), container_type="alternative_abilities", calc={"points": 22}
        ),
    ]
    made["skills"] += [
        skill("Feint", "h", 3, 16, "q", default={"type": "skill", "name": {"qualifier": "Broadsword"}}),
        skill("Sailor!", "iq/w", 6, 8),
        skill("Path of Fire", "iq/vh", 12, 11),
        skill("Ritual Magic", "iq/vh", 8, 10),
        skill("Climbing", "dx/a", 0, 7),
    ]
    made["spells"] = [
        spell("Flight", 1, 8),
        spell("Ignite", 8, 11, college=["Fire"]),
        spell("Purify", 2, 9, letter="r", base_skill="Ritual Magic", college=["Water"]),
    ]
    made["total_points"] = 200
    return made


def as_version(version):
    """The same sheet as GCS wrote it before version 5: with types, and ids that tell nothing."""
    types = {
        "t": "advantage",
        "s": "skill",
        "q": "technique",
        "p": "spell",
        "r": "ritual_magic_spell",
        "e": "equipment",
    }

    def older(node):
        if "id" in node and ("name" in node or "description" in node) and "cost_per_point" not in node:
            letter = node["id"][0]
            node |= {"type": types[letter.lower()] + "_container" * letter.isupper(), "id": f"0-{node['id']}"}
        return node.get("qualifier", node)

    made = {**json.loads(json.dumps(crowded()), object_hook=older), "version": version, "type": "character"}
    if version == 2:
        made["advantages"] = made.pop("traits")
    return made


def test_a_first_import_is_a_veteran_with_the_sheets_own_figures(t):
    receipt = t.bring(sheet())
    brannoc = t.sheet("Brannoc")
    assert (brannoc.status, brannoc.balance, brannoc.earned, brannoc.derived["point_total"]) == ("active", 5, 0, 75)
    assert {name: each.level for name, each in brannoc.traits.items()} == {
        "ST": 11,
        "DX": 12,
        "IQ": 10,
        "Per": 10,
        "Basic Speed": 5.5,
        "QN": 10,
        "Armoury (Melee Weapons)": 13,
        "Broadsword": 14,
        "Shield (Buckler)": 14,
        "Tracking": 11,
        "Luck": None,
        "Bad Temper": None,
    }
    assert [line["points"] for line in receipt.details["statement"]] == [50, 20, 15, -10]
    assert (t.option("Brannoc", "Per").price, t.option("Brannoc", "KN"), t.option("Brannoc", "Shield")) == (
        5,
        None,
        None,
    )


def test_the_portrait_is_not_stored(t, tmp_path):
    t.bring(sheet())
    t.export(tmp_path / "export.jsonl")
    stored = (tmp_path / "export.jsonl").read_text(encoding="utf-8")
    assert "Broadsword" in stored and sheet()["profile"]["portrait"] not in stored


def test_odd_rows_keep_their_points_and_levels(t):
    t.bring(crowded())
    usual = {"ST", "DX", "IQ", "Per", "Basic Speed", "QN", "Broadsword", "Tracking", "Luck", "Bad Temper"}
    traits = t.sheet("Brannoc").traits
    assert {name: (each.kind, each.points, each.level) for name, each in traits.items() if name not in usual} == {
        "Armoury (Melee Weapons)": ("skill", 4, 13),
        "Shield (Buckler)": ("skill", 4, 14),
        "Climbing": ("skill", 0, None),
        "Feint": ("skill", 3, 16),
        "Sailor!": ("skill", 6, 8),
        "Ritual Magic": ("skill", 8, 10),
        "Path of Fire": ("path", 12, 11),
        "Flight": ("spell", 1, 8),
        "Ignite": ("spell", 8, 11),
        "Purify": ("spell", 2, 9),
        "Ally": ("advantage", 3, None),
        "Ally #2": ("advantage", 6, None),
        "Flight #2": ("advantage", 40, None),
        "Natural Attacks": ("advantage", 0, None),
        "Rays": ("advantage", 22, None),
        "Phobia (Bats)": ("disadvantage", -5, None),
    }
    assert (traits["Climbing"].default, traits["Ignite"].path) == (7, "Path of Fire")


def test_an_imported_skill_climbs_its_own_ladder_and_keeps_its_bonus(t):
    t.bring(crowded())
    t.award("Brannoc", 100)
    names = ("Armoury", "Feint", "Sailor", "Broadsword", "Ritual Magic", "DX")
    assert [t.buy("Brannoc", name).details["price"] for name in names] == [4, 1, 6, 4, 4, 20]
    assert [t.level("Brannoc", name) for name in ("Armoury (Melee Weapons)", "Feint", "Sailor!", "Purify")] == [
        14,
        19,
        9,
        10,
    ]


def test_a_large_character_pays_less_for_strength(t):
    giant = sheet()
    giant["profile"]["SM"] = 2
    giant["settings"]["attributes"][0]["cost_adj_percent_per_sm"] = 10
    spend(giant, "st", 8)
    t.bring(giant)
    assert t.option("Brannoc", "ST").price == 8


def test_rolls_go_by_the_names_that_players_type(t):
    made = crowded()
    made["equipment"].append({"description": "Spear", "weapons": [weapon("Thrust", "Spear", "Broadsword")]})
    t.bring(made)
    t.start()
    for typed, meant in {
        "shield": "Shield (Buckler)",
        "Armoury/TL3 (Melee Weapons)": "Armoury (Melee Weapons)",
        "Perception": "Per",
        "Feint (Broadsword)": "Feint",
        "sailor": "Sailor!",
        "Flight": "Flight",
        "Sabre": "Broadsword",
        "Sabre (Swing)": "Broadsword",
        "Punch": "DX",
        "Natural Attacks": "DX",
        "Spear": "Spear",
    }.items():
        assert (
            t.preview("roll", character="Brannoc", trait=typed, outcome="success").text
            == f"Brannoc rolls {meant}: success"
        )


def test_two_specializations_must_be_told_apart_and_a_spell_from_its_skill(t):
    made = sheet()
    made["skills"].append(skill("Shield", "dx/e", 1, 12, specialization="Force"))
    made["spells"] = [spell("Tracking", 1, 8)]
    t.bring(made)
    t.start()
    with t.refused("invalid", saying="Shield (Buckler) or Shield (Force)"):
        t.roll("Brannoc", "Shield", "failure")
    t.roll("Brannoc", "Tracking", "failure", kind="spell")
    assert (t.marks("Brannoc", "Tracking"), t.marks("Brannoc", "Tracking #2")) == (0, 1)


@pytest.mark.parametrize("version", [2, 3, 4])
def test_an_older_file_and_its_conversion_are_the_same_sheet(t, version):
    t.bring(as_version(version), character="Old")
    t.bring(crowded(), character="New")
    assert t.sheet("Old").traits == t.sheet("New").traits
    receipt = t.bring(crowded(), character="Old")
    assert (receipt.changes, receipt.findings, receipt.details["statement"]) == ([], [], [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_and_crlf_make_no_difference(t, encoding):
    t.bring(sheet())
    assert t.bring(json.dumps(sheet(), indent=1).replace("\n", "\r\n").encode(encoding)).changes == []


def test_numbers_may_be_spelt_as_text_or_with_a_point(t):
    t.bring(sheet())
    for spelling in (str, float):
        assert t.bring(json.loads(json.dumps(sheet()), parse_int=spelling)).changes == []


def test_any_text_in_gcs_becomes_a_name(t):
    made = sheet()
    made["traits"] += [trait("Talks\tand\x07talks " * 40, -1), trait("", -1), trait("me@home", -1)]
    t.bring(made)
    quirks = [name for name, each in t.sheet("Brannoc").traits.items() if each.points == -1]
    assert [name[:15] for name in quirks] == ["me@home", "Talks and talks", "Unnamed"]


def nested(depth):
    rows = json.dumps(trait("Luck", 15)).join(['{"children": [' * (depth - 1), "]}" * (depth - 1)])
    return json.dumps({**sheet(), "traits": ["here"]}).replace('"here"', rows).encode()


def test_a_hundred_levels_of_containers_are_read(t):
    t.bring(nested(100))
    assert t.points("Luck") == 15


def test_a_file_that_cannot_be_used_gets_the_cause_and_a_way_out(t):
    whole = json.dumps(sheet()).encode()
    for given, cause in [
        (b'<?xml version="1.0"?>\r\n<character version="2">', "GCS 4.22"),
        ({**sheet(), "version": 1}, "GCS 4.37"),
        ({**sheet(), "version": 6}, "Upgrade Hardwon"),
        (b"", "cut short"),
        (whole[: len(whole) // 2], "cut short"),
        (whole.replace(b'"version": 5,', b'"version": 5,,'), "damaged at line 1"),
        (whole.replace(b"Luck", b"L\xfcck"), "UTF-8"),
        (b"%PDF-1.7", "not a GCS character sheet"),
        (b"[]", "not a GCS character sheet"),
        ({"version": 5, "rows": []}, "not a GCS character sheet"),
        ({**sheet(), "type": "template"}, "not a GCS character sheet"),
        ({**sheet(), "skills": [skill("Bow", "dx/a", "many", 9)]}, "skills[0].points"),
        ({**sheet(), "skills": [skill("Bow", "dx/a", -1, 9)]}, "Bow"),
        ({**sheet(), "traits": [{"id": "t1", "name": "Luck"}]}, "figures that GCS stores for Luck"),
        ({**sheet(), "profile": {}}, "no name"),
        ({**sheet(), "skills": [{}] * 5_001}, "5,000 rows"),
        (nested(101), "100 levels"),
        (nested(50_000), "100 levels"),
        (b" " * 20_000_001, "20 MB"),
    ]:
        with t.refused("invalid", saying=cause):
            t.bring(given)


JUNK = [None, True, -1, 0, 0.5, 1e300, float("nan"), 10**30, "", "@", "Magery", "Path of ", "x" * 300, "\ud800", [], {}]


def mutated(rng):
    made = rng.choice([crowded, lambda: as_version(2)])()
    for _ in range(rng.randint(1, 4)):
        places, unseen = [], [made]
        while unseen:
            inside = unseen.pop()
            keys = list(inside) if isinstance(inside, dict) else range(len(inside))
            places += [(inside, key) for key in keys]
            unseen += [inside[key] for key in keys if isinstance(inside[key], dict | list)]
        (inside, key), (other, other_key) = rng.sample(places, 2)
        if (draw := rng.random()) < 0.3:
            del inside[key]
        else:
            inside[key] = json.loads(json.dumps(rng.choice(JUNK) if draw < 0.7 else other[other_key]))
    data = json.dumps(made).encode()
    if rng.random() < 0.1:
        at = rng.randrange(len(data))
        return data[:at] + rng.randbytes(2) + data[at + rng.randint(0, 40) :]
    return data


def test_a_mutated_file_is_refused_or_comes_in_whole(t):
    rng, taken = Random(7), 0
    t.bring(crowded())
    for number in range(100):
        data, name = mutated(rng), rng.choice(["Brannoc", f"Copy {number}"])
        try:
            t.bring(data, character=name)
        except hardwon.Refused as refused:
            assert {reason.code for reason in refused.reasons} == {"invalid"}
        else:
            taken += 1
            assert t.bring(data, character=name, preview=True).changes == []
    assert 15 < taken < 85, "the files were neither all spoilt nor all harmless"
