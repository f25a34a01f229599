"""A small GCS sheet to edit in tests, and the rows to edit it with."""

import hashlib


def _id(letter, *names):
    return letter + hashlib.sha256(repr(names).encode()).hexdigest()[:16]


def trait(name, points, **more):
    return {"id": _id("t", name), "name": name, "base_points": points, "calc": {"points": points}, **more}


def skill(name, difficulty, points, level, letter="s", **more):
    row = {"id": _id(letter, name, more.get("specialization")), "name": name, "difficulty": difficulty}
    return {**row, "points": points, "calc": {"level": level}, **more}


def spell(name, points, level, **more):
    return skill(name, "iq/h", points, level, **{"letter": "p", **more})


def container(name, *children, letter="T", **more):
    return {"id": _id(letter, name), "name": name, "children": list(children), **more}


def weapon(usage, *skills):
    return {
        "usage": usage,
        "defaults": [{"type": "dx", "modifier": -4}, *({"type": "skill", "name": it} for it in skills)],
    }


def sheet():
    """Brannoc has spent 75 of his 80 points."""
    attributes = [
        ("st", "ST", "Strength", 10, 1, 11),
        ("dx", "DX", "Dexterity", 20, 2, 12),
        ("iq", "IQ", "Intelligence", 20, 0, 10),
        ("per", "Per", "Perception", 5, 0, 10),
        ("basic_speed", "Basic Speed", "", 20, 0, 5.5),
    ]
    return {
        "version": 5,
        "id": _id("A", "Brannoc"),
        "total_points": 80,
        "profile": {"name": "Brannoc", "portrait": "UG9ydHJhaXQ="},
        "settings": {
            "attributes": [
                {"id": key, "type": "integer", "name": name, "full_name": full_name, "cost_per_point": cost}
                for key, name, full_name, cost, _, _ in attributes
            ]
        },
        "attributes": [
            {"attr_id": key, "adj": bought, "calc": {"value": level, "points": bought * cost}}
            for key, _, _, cost, bought, level in attributes
        ],
        "traits": [trait("Luck", 15), container("Flaws", trait("Bad Temper", -10))],
        "skills": [
            container(
                "Fighting",
                skill("Broadsword", "dx/a", 8, 14),
                skill("Shield", "dx/e", 4, 14, specialization="Buckler"),
                letter="S",
            ),
            skill("Armoury", "iq/a", 4, 13, specialization="Melee Weapons", tech_level="3"),
            skill("Tracking", "per/a", 4, 11),
        ],
        "equipment": [{"id": _id("e", "Sabre"), "description": "Sabre", "weapons": [weapon("Swing", "Broadsword")]}],
    }


def _lists(rows):
    yield rows
    for each in rows:
        yield from _lists(each.get("children", []))


def _place(document, name):
    lists = (rows for part in ("attributes", "traits", "skills", "spells") for rows in _lists(document.get(part, [])))
    return next((rows, each) for rows in lists for each in rows if name in (each.get("name"), each.get("attr_id")))


def row(document, name):
    return _place(document, name)[1]


def delete(document, name):
    rows, found = _place(document, name)
    rows.remove(found)
    return found


def spend(document, name, points, level=None):
    """Set a row's points, and what GCS would store with them."""
    found = row(document, name)
    (found if "points" in found else found["calc"])["points"] = points
    if level is not None:
        found["calc"]["value" if "attr_id" in found else "level"] = level
    return found
