"""Game files and house rules as people type and save them."""

import pytest

import hardwon
from hardwon.formats import toml

CLEAN = 'name = "L\'Œil noir"\n\n[costs]\nrank = 8\n'


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}").encode(),
    ],
)
def test_however_it_was_saved(tmp_path, saved):
    (file := tmp_path / "house.toml").write_bytes(saved)
    assert toml.read(file) == {"name": "L'Œil noir", "costs": {"rank": 8}}


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("name = “Test”", "Use straight quotes"),
        ('name = "Test”', "Use straight quotes"),
        ("name = Test", "Put quotes around text"),
        ("dice = 1d100", "Put quotes around text"),
        ('name = "Test', "Close the quotes"),
        ("rolled = True", "Write true or false"),
        ("rolled = yes", "Write true or false"),
        ("at = [0, 14,000]", "no comma inside"),
        ("price = 2,5", "no comma inside"),
        ("cap: 5", "Write = between"),
        ("Spot Hidden = 25", "quotes around a name with spaces"),
        ("[traits.Épée]", "quotes around a name with spaces or accents"),
        ('traits = ["A" "B"]', "Put a comma between"),
        ("price = { base = 1,", "Close the { on the same line"),
        ("first = 2", "there already"),
        ("```toml", "Remove the lines that start with"),
        (r"{\rtf1\ansi", "Save it as plain text"),
    ],
)
def test_a_slip_is_shown_with_its_line_and_its_mend(line, mend):
    with pytest.raises(hardwon.Refused) as refused:
        toml.parse(f"first = 1\n{line}\nlast = 1\n", "mine.toml")
    assert all(part in str(refused.value) for part in ("mine.toml", "line 2", f"`{line}`", mend))


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("a = " + "[" * 5000 + "]" * 5000, "nested more than"),
        ("#" * 1_000_001, "over the limit"),
        ("a = " + "9" * 5000, "not valid TOML"),
    ],
    ids=["deep", "long", "huge number"],
)
def test_past_a_limit(text, saying):
    with pytest.raises(hardwon.Refused, match=saying):
        toml.parse(text, "mine.toml")
